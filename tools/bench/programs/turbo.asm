; A turbo loader for either machine, with stripes in the border. The first block is a picture, and
; each of the others takes the place of the last. A block is a pilot tone, two short pulses, the
; bytes and their sum; a wrong sum ends the program.
BLOCKS  equ 12
LENGTH  equ 6144
; Reads of the port: in two pulses of the pilot tone, in one of them, and in a bit that is set.
PILOT   equ 46
HALF    equ 16
ONE     equ 23

        if CPC
SCREEN  equ $c000
PORT    equ $f500
SIGNAL  equ $80
        else
SCREEN  equ $4000
PORT    equ $7ffe
SIGNAL  equ $40
        endif

        org $8000
start:  di
        if CPC
        ld bc,$f610             ; the motor
        out (c),c
        ld bc,$7f10             ; the border's pen
        out (c),c
        endif
        ld ix,SCREEN
.block  call load
        call count_lap
        ld ix,level
        ld a,l
        cp BLOCKS
        jr nz,.block
        jr $

load:   ld h,0
.pilot  ld b,0
        call edge
        call edge
        ld a,b
        cp PILOT
        jr c,load
        dec h
        jr nz,.pilot
.sync   ld b,0
        call edge
        ld a,b
        cp HALF
        jr nc,.sync
        call edge
        ld de,LENGTH
.data   call byte
        ld (ix+0),l
        ld a,h
        add a,l
        ld h,a
        inc ix
        dec de
        ld a,d
        or e
        jr nz,.data
        call byte
        ld a,h
        cp l
        jr nz,$
        ret

byte:   ld l,1
.bit    ld b,0
        call edge
        call edge
        ld a,ONE
        cp b
        rl l
        jr nc,.bit
        ret

; Counts in B until the signal is no longer as C has it, or B runs out.
edge:   ld a,8
.settle dec a
        jr nz,.settle
.read   inc b
        ret z
        ld a,high PORT
        in a,(low PORT)
        xor c
        and SIGNAL
        jr z,.read
        ld a,c
        xor SIGNAL|7
        ld c,a
        and 7
        if CPC
        or $48
        push bc
        ld b,$7f
        out (c),a
        pop bc
        else
        out (254),a
        endif
        ret

        include "lap.asm"
level:
