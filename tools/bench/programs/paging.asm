; A 128K demo: pictures from five banks are merged into the hidden one of two screens, under a
; plasma of attributes, while the interrupt plays a tune on the AY.
STRIP   equ $b000               ; in bank 2, which is always there
MARK    equ $ffff               ; each bank's own number
ROM_48  equ 16

        org $8000
start:  di
        ld sp,$bd00
        ld ix,banks
        ld e,5
.bank   ld a,(ix+0)
        call page
        ld a,(ix+0)
        ld (MARK),a
        ld hl,$c000
.byte   ld a,l
        and h
        xor (ix+0)
        rlca
        ld (hl),a
        inc hl
        bit 5,h
        jr z,.byte
        inc ix
        dec e
        jr nz,.bank
        call take_interrupts
.lap    ld b,6
.strip  push bc
        call merge
        pop bc
        djnz .strip
        call plasma
        call count_lap
        halt
        ld hl,shown
        ld a,(hl)
        xor 8
        ld (hl),a
        call page_hidden
        jr .lap

; The next 256 bytes of the next bank's picture. A wrong bank ends the program.
merge:  ld hl,(source)
        ld a,(hl)
        inc hl
        or a
        jp p,.found
        ld hl,banks
        ld a,(hl)
        inc hl
.found  ld (source),hl
        ld e,a
        call page
        ld a,(MARK)
        cp e
        jr nz,$
        ld a,(place)
        inc a
        cp $d7
        jr c,.within
        sub 23
.within ld (place),a
        ld h,a
        ld l,0
        ld de,STRIP
        ld bc,256
        ldir
        call page_hidden
        dec h
        dec d
.byte   ld a,(de)
        xor (hl)
        ld (hl),a
        inc e
        inc l
        jr nz,.byte
        ret

plasma: ld de,$d800
        ld h,high wave
        ld a,(laps)
        ld c,a
.row    ld l,c
        ld a,(laps)
        add a,(hl)
        ld l,a
        ld b,32
.cell   ld a,(hl)
        add a,c
        and $38
        or $47
        ld (de),a
        inc de
        inc l
        inc l
        djnz .cell
        inc c
        ld a,d
        cp $db
        jr nz,.row
        ret

page_hidden:
        ld a,(shown)
        rrca
        rrca
        xor 7
page:   ld bc,(shown)
        or c
        or ROM_48
        ld bc,$7ffd
        out (c),a
        ret

; A bass on an envelope, an arpeggio that fades, and a drum.
interrupt:
        irp pair,af,bc,de,hl
        push pair
        endm
        ld hl,beat
        inc (hl)
        ld c,(hl)
        ld a,c
        rept 4
        rrca
        endm
        ld e,a
        call note
        add hl,hl
        add hl,hl
        ld (sound+0),hl
        ld a,c
        and 3
        add a,e
        call note
        ld (sound+2),hl
        inc hl
        ld (sound+4),hl
        ld a,c
        cpl
        and 15
        ld (sound+9),a
        ld (sound+6),a
        add a,a
        and 15
        ld (sound+10),a
        ld hl,sound+12
        ld a,12
        ld c,$fd
.send   ld b,$ff
        out (c),a
        ld b,$c0
        outd
        dec a
        jp p,.send
        ld b,$ff
        ld a,13
        out (c),a
        ld a,(beat)
        and 15
        jr nz,.done
        ld b,$bf
        ld a,10
        out (c),a
.done   irp pair,hl,de,bc,af
        pop pair
        endm
        ei
        reti

note:   and 7
        add a,low notes
        ld l,a
        ld h,high notes
        ld l,(hl)
        ld h,0
        ret

banks   db 0,1,3,4,6,255
source  dw banks
place   db $c0
shown   db 0
beat    db 0
sound   db 0,0,0,0,0,0,0,%00011000,16,0,0,40,0

        include "im2.asm"
        include "lap.asm"

        align 256
wave    rept 256,n
        db n%128*(128-n%128)/40
        endm
notes   db 252,212,168,126,189,159,141,106
