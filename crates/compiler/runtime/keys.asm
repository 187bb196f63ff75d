; INKEY$.

; HL is just past INKEY$ in the text. An emulator that types for its user looks there.
        part
inkey:  ld (CH_ADD),hl
        xor a
        ld b,a
        ld c,a
        in a,(254)
        cpl
        and 31
        ret z
        call KEY_SCAN
        ld bc,0
        ret nz
        call K_TEST
        ld c,0
        jr c,.pressed
        ld b,c
        ret
.pressed dec d
        ld e,a
        call K_DECODE
        jp character_a

        part
inkey_stream:
        call to_calculator
        ld ixl,F_READ_IN
        jp rom_string
