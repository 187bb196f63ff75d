; A 48K demo: the border changes six times in each line of the picture, and a text scrolls.
        org $8000
start:  di
        ld sp,$bd00
        call take_interrupts
.lap    halt
        ld a,16                 ; a buzz, for as long as the scrolling takes
        out (254),a
        call scroll
        ld a,(laps)
        ld l,a
        ld h,high colours
        ld b,240
.line   rept 6
        ld a,(hl)
        out (254),a
        inc l
        nop
        nop
        endm
        ld a,l
        sub 5
        ld l,a
        ex af,af'               ; with these, a line takes 224 T-states
        ex af,af'
        nop
        nop
        djnz .line
        call count_lap
        jr .lap

; Moves a row of characters left by a pixel, and brings in the ROM's letters.
scroll: ld a,(laps)
        ld c,a
        and $f8
        ld e,a
        ld d,$3e
        ld a,c
        and 7
        inc a
        ld c,a
        ld h,$48
.row    ld a,(de)
        ld b,c
.pixel  rla
        djnz .pixel
        ld l,$7f
        rept 32
        rl (hl)
        dec l
        endm
        inc e
        inc h
        bit 4,h
        jp z,.row
        ret

interrupt:
        ei
        ret

        include "im2.asm"
        include "lap.asm"

        align 256
colours rept 256,n
        db (n+n/8)%8
        endm
