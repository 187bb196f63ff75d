; EXP, LN, SQR and powers. See series.asm.

        part
exp:    with multiply_at,.log2_e
        call fraction
        call twice_less_one
        with series,.series
        push_x
        with load_at,whole
        push bc
        call signed_byte
        pop af
        pop bc
        pop de
        rla
        jr c,.smaller
        ld a,c
        add a,l
        jr c,.too_big
        bit 7,h
        jr z,.scaled
.too_big report NUMBER_TOO_BIG
.smaller ld a,c
        sub l
        jr c,.zero
        jr z,.zero
        bit 7,h
        jr nz,.zero
.scaled ld c,a
        pop af
        ret
.zero   pop af
        jp false
.log2_e db $81,$38,$aa,$3b,$29
.series db 8
        db $63,$36,$00,$00,$00
        db $68,$65,$66,$00,$00
        db $6d,$78,$65,$40,$00
        db $72,$60,$32,$c9,$00
        db $77,$21,$f7,$af,$24
        db $7b,$2f,$b0,$b0,$14
        db $7e,$7e,$bb,$94,$58
        db $81,$3a,$7e,$f8,$cf

        part
ln:     remember 1
logarithm:
        inc c
        dec c
        call z,to_float
        inc c
        dec c
        jr z,.invalid
        bit 7,b
        jr z,.valid
.invalid report INVALID_ARGUMENT
.valid  ld h,c
        ld c,$80
        ld l,a
        ld a,$cd                ; is the mantissa over four fifths?
        cp l
        ld a,$cc
        sbc a,d
        ld a,$cc
        sbc a,e
        ld a,$4c
        sbc a,b
        ld a,l
        jr c,.reduced
        inc c
        dec h
.reduced ld (.mantissa),bc
        ld (.mantissa+2),de
        ld (.mantissa+4),a
        ld a,h
        sub $80
        ld e,a
        sbc a,a
        ld d,a
        ld b,a
        xor a
        ld c,a
        with multiply_at,.ln_2
        push_x
        with load_at,.mantissa
        with add_at,.minus_half
        with add_at,.minus_half
        push_x
        with multiply_at,.scale
        with add_at,.minus_half
        with series,.series
        call pop_left
        call multiply_at
        call pop_left
        jp add_at
.mantissa ds 5
.minus_half db $80,$80,0,0,0
.ln_2   db $80,$31,$72,$17,$f8
.scale  db $82,$20,0,0,0
.series db 12
        db $61,$ac,$00,$00,$00
        db $64,$09,$00,$00,$00
        db $66,$da,$a5,$00,$00
        db $69,$30,$c5,$00,$00
        db $6c,$90,$aa,$00,$00
        db $6e,$70,$6f,$61,$00
        db $71,$cb,$da,$96,$00
        db $74,$31,$9f,$b4,$00
        db $77,$a0,$fe,$5c,$fc
        db $7a,$1b,$43,$ca,$36
        db $7d,$a7,$9c,$7e,$5e
        db $80,$6e,$23,$80,$93

        part
sqr:    call test
        ret z
        remember 2
        call logarithm
        with multiply_at,half
        jp exp

        part
power:  resolve
        push hl
        call test
        pop hl
        ld ixl,F_POWER
        jp z,rom_binary
        call swap
        push_x
        call load_at
        call ln
        call pop_left
        call multiply_at
        jp exp
