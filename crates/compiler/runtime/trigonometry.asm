; SIN, COS, TAN and their inverses. See series.asm.

; Brings an angle into -1 to 1, in quarter turns. Returns NZ if it had to be reflected.
        part
reduce: with multiply_at,.per_turn
        with less_whole,half
        call twice
        call twice
        ld l,a
        ld a,c
        dec a
        cp $80
        ld a,l
        jr c,.small
        push_x
        call abs
        call less_one
        bit 7,b
        jr nz,.within
        call test
        jr z,.within
        call less_one
        pop hl
        bit 7,h
        call z,negate
        pop hl
        pop hl
        ld l,1
        inc l
        ret
.within pop bc
        pop de
        pop af
.small  cp a
        ret
.per_turn db $7e,$22,$f9,$83,$6e

cos:    remember 3
        call reduce
        push af
        call abs
        call less_one
        ex af,af'
        pop af
        jr nz,.reflected
        ex af,af'
        call negate
        jr sine
.reflected ex af,af'
        jr sine
sin:    remember 4
        call reduce
sine:   ld hl,.series
        jp odd_series
.series db 6
        db $64,$e6,$00,$00,$00
        db $6c,$1f,$0b,$00,$00
        db $73,$8f,$38,$ee,$00
        db $79,$15,$63,$bb,$23
        db $7e,$92,$0d,$cd,$ed
        db $81,$23,$5d,$1b,$ea

        part
tan:    with store_at,.angle
        call sin
        push_x
        with load_at,.angle
        call cos
        call pop_left
        jp divide_at
.angle  ds 5

        part
atn:    inc c
        dec c
        call z,to_float
        ld l,a
        ld a,c
        cp $81
        ld a,l
        jr nc,.steep
        with odd_series,.series
        ld hl,.zero
        jp add_at
.steep  with swap,minus_one
        call divide_at
        push bc
        with odd_series,.series
        pop hl
        bit 7,h
        ld hl,half_pi
        jp nz,add_at
        jp subtract_at
.zero   db 0,0,0,0,0
.series db 12
        db $60,$b2,$00,$00,$00
        db $63,$0e,$00,$00,$00
        db $65,$e4,$8d,$00,$00
        db $68,$39,$bc,$00,$00
        db $6b,$98,$fd,$00,$00
        db $6e,$00,$36,$75,$00
        db $70,$db,$e8,$b4,$00
        db $73,$42,$c4,$00,$00
        db $76,$b5,$09,$36,$be
        db $79,$36,$73,$1b,$5d
        db $7c,$d8,$de,$63,$be
        db $80,$61,$a1,$b3,$0c

        part
half_pi: db $81,$49,$0f,$da,$a2

        part
asn:    push_x
        call square
        call less_one
        call negate
        call sqr
        with add_at,one
        call pop_left
        call divide_at
        call atn
        jp twice

        part
acs:    call asn
        with subtract_at,half_pi
        jp negate
