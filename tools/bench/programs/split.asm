; A CPC demo in overscan: masked sprites on a 32K screen, which the six interrupts split into bands
; of their own modes and inks. One band has an ink for each line, and one plays the AY.
ACTORS  equ 8
WIDTH   equ 6                   ; of a sprite, in bytes
HEIGHT  equ 24
MAX_X   equ 96-WIDTH
MAX_Y   equ 256-HEIGHT
NO_ROMS equ $8c

        org $4000
start:  di
        ld sp,$4000
        ld bc,$7f00+NO_ROMS
        out (c),c
        ld a,$c3
        ld ($38),a
        ld hl,interrupt
        ld ($39),hl
        ld hl,overscan
        ld e,6
.crtc   ld b,$bd
        outi
        ld b,$be
        outi
        dec e
        jr nz,.crtc
        ld hl,$8000
.clear  ld (hl),0
        inc hl
        bit 7,h
        jr nz,.clear
        xor a
.line   push af
        ld bc,96
        ld e,b
        call restore
        pop af
        inc a
        jr nz,.line
        ei
.lap    ld b,$f5
        in a,(c)
        rra
        jr nc,.lap
        ld ix,actors
        ld b,ACTORS
.actor  push bc
        call erase
        call move
        call draw
        ld bc,ACTOR
        add ix,bc
        pop bc
        djnz .actor
        call count_lap
        jr .lap

; DE becomes the address of column E in line A.
locate: ld l,a
        ld h,high lines
        ld a,(hl)
        add a,e
        ld e,a
        inc h
        ld a,(hl)
        adc a,0
        ld d,a
        ret

; Puts back BC bytes of the background, from column E in line A.
restore:
        push af
        push de
        call locate
        pop hl
        pop af
        and 31
        add a,l
        ld l,a
        ld h,high background
        ldir
        ret

erase:  ld a,(ix+Y)
        ld b,HEIGHT
.line   push bc
        push af
        ld e,(ix+X)
        ld bc,WIDTH
        call restore
        pop af
        pop bc
        inc a
        djnz .line
        ret

draw:   ld bc,sprite
        ld a,(ix+Y)
        ld iyl,HEIGHT
.line   push af
        ld e,(ix+X)
        call locate
        ld h,high masks
        rept WIDTH
        ld a,(bc)
        ld l,a
        ld a,(de)
        and (hl)
        or l
        ld (de),a
        inc bc
        inc de
        endm
        pop af
        inc a
        dec iyl
        jr nz,.line
        ret

interrupt:
        irp pair,af,bc,de,hl
        push pair
        endm
        ld hl,band
        inc (hl)
        ld b,$f5
        in a,(c)
        rra
        jr nc,.band
        ld (hl),0
.band   ld e,(hl)
        ld b,$7f
        ld a,e                  ; mode 1 in the top band, then mode 0
        cp 1
        ld a,NO_ROMS
        adc a,0
        out (c),a
        ld a,e
        add a,a
        add a,a
        ld l,a
        ld h,high inks
        ld c,3
.pen    out (c),c
        ld a,(hl)
        out (c),a
        inc l
        dec c
        jp p,.pen
        ld a,e
        or a
        call z,play
        ld a,(band)
        cp 3
        call z,bars
        irp pair,hl,de,bc,af
        pop pair
        endm
        ei
        ret

; Pen 0 changes in each of 48 lines.
bars:   ld a,(beat)
        ld l,a
        ld e,48
.line   ld a,(hl)
        out (c),a
        inc l
        ld a,12                 ; with this wait, a line takes 64 microseconds
.wait   dec a
        jr nz,.wait
        nop
        nop
        nop
        nop
        dec e
        jr nz,.line
        ret

play:   ld hl,beat
        inc (hl)
        ld a,(hl)
        and $3c
        add a,100
        ld (sound+0),a
        srl a
        ld (sound+2),a
        ld a,(hl)
        cpl
        and 15
        ld (sound+9),a
        ld hl,sound
        xor a
.send   ld b,$f4
        out (c),a
        ld bc,$f6c0
        out (c),c
        ld c,0
        out (c),c
        dec b
        outi
        ld bc,$f680
        out (c),c
        ld c,0
        out (c),c
        inc a
        cp 11
        jr nz,.send
        ret

; 48 by 34 characters, from $8020 on into the next 16K, so that no row lies in both.
overscan db 1,48,2,50,6,34,7,35,12,$2c,13,16
band    db 0
beat    db 0
sound   db 0,1,0,0,0,0,0,%00111100,12,0,0

        include "actors.asm"
        include "lap.asm"

sprite  rept HEIGHT,row
        rept WIDTH,column
        db (row*(HEIGHT-1-row)/24+column*(WIDTH-1-column))<6 ? 0 : row&4 ? $cc : $0c
        endm
        endm

        align 256
lines   irp part,0,8
        rept 256,n
        db ((n<168 ? $8020 : $b820)+n/8*96+n%8*2048)>>part & 255
        endm
        endm
masks   rept 256,n
        db (n&$aa ? 0 : $aa)|(n&$55 ? 0 : $55)
        endm
inks    rept 256,n
        db $40+n*7%32
        endm
background rept 128,n
        db n&12 ? 0 : $c0
        endm
