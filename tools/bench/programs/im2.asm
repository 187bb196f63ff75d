; The Spectrum's interrupts go to `interrupt`, by a table in bank 2.
take_interrupts:
        ld hl,$be00
        ld de,$be01
        ld bc,256
        ld (hl),$bd
        ldir
        ld a,$c3
        ld ($bdbd),a
        ld hl,interrupt
        ld ($bdbe),hl
        ld a,$be
        ld i,a
        im 2
        ei
        ret
