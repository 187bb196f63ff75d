; The ROM's functions. To give its results to the last bit they take the same steps, with the same
; Chebyshev coefficients, but on our arithmetic.

push_x  macro
        push af
        push de
        push bc
        endm

; Does an operation on X and the number at an address.
with    macro operation,address
        ld hl,address
        call operation
        endm

        part
one:    db 0,0,1,0,0

; Gives 2X, and 2X-1.
        part
twice:  ld hl,operand
        call store_at
        ld hl,operand
        jp add_at
twice_less_one:
        call twice
less_one:
        ld hl,one
        jp subtract_at

        part
square: ld hl,operand
        call store_at
        ld hl,operand
        jp multiply_at

; Sums the series at HL, which is a count and the coefficients, for X. Each sum is 2X times the last,
; less the one before that, plus a coefficient. The result is the last less the last but two.
        part
series: push hl
        call twice
        with store_at,.twice
        call false
        with store_at,.first
        ld hl,.first
        ld (.older+1),hl
        ld hl,.second
        ld (.oldest+1),hl
        pop hl
        ld a,(hl)
        dec a
        ld (.count),a
        inc hl
        call load_at            ; the first sum is just its coefficient
        inc hl
.term   push hl
.older  ld hl,0                 ; the two earlier sums are kept negated, and take turns
        push hl
.oldest ld hl,0
        ld (.older+1),hl
        call store_at
        inc c
        dec c
        ld hl,(.older+1)
        inc hl
        jr z,.zero
        rl (hl)
        ccf
        rr (hl)
.zero   with multiply_floats,.twice
        pop hl
        ld (.oldest+1),hl
        call add_at
        pop hl
        push hl
        call add_floats
        pop hl
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        push hl
        ld hl,.count
        dec (hl)
        pop hl
        jr nz,.term
        ld hl,(.oldest+1)
        jp add_at
.count  db 0
.twice  ds 5
.first  ds 5
.second ds 5

; X times the series at HL for 2X*X-1.
        part
odd_series:
        push_x
        push hl
        call square
        call twice_less_one
        pop hl
        call series
        call pop_left
        jp multiply_at

; X less the whole number below X+(HL), or below X. That number is left in `whole`.
        part
less_whole:
        push_x
        call add_at
        jr less_int
fraction:
        push_x
less_int:
        call int
        with store_at,whole
        call pop_left
        jp subtract_at
whole:  ds 5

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
ln:     inc c
        dec c
        call z,to_float
        inc c
        dec c
        jr z,.invalid
        bit 7,b
        jr z,.valid
.invalid report INVALID_ARGUMENT
.valid  push bc
        ld c,$80
        with store_at,.mantissa
        with greater_at,.four_fifths
        pop de
        ld d,0
        jr nz,.reduced
        ld hl,.mantissa
        inc (hl)
        dec e
.reduced call small
        with subtract_at,.bias
        with multiply_at,.ln_2
        push_x
        with load_at,.mantissa
        with subtract_at,half
        with subtract_at,half
        push_x
        with multiply_at,.scale
        with subtract_at,half
        with series,.series
        call pop_left
        call multiply_at
        call pop_left
        jp add_at
.mantissa ds 5
.four_fifths db $80,$4c,$cc,$cc,$cd
.bias   db 0,0,128,0,0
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
        ld hl,half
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

; Brings an angle into -1 to 1, in quarter turns. Returns NZ if it had to be reflected.
        part
reduce: with multiply_at,.per_turn
        with less_whole,half
        call twice
        call twice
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
        cp a
        ret
.per_turn db $7e,$22,$f9,$83,$6e

cos:    call reduce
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
sin:    call reduce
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
.steep  with swap,.minus_one
        call divide_at
        push bc
        with odd_series,.series
        pop hl
        bit 7,h
        ld hl,half_pi
        jp nz,add_at
        jp subtract_at
.zero   db 0,0,0,0,0
.minus_one db 0,255,255,255,0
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

; The seed becomes 75*(seed+1) mod 65537, less one.
        part
rnd:    ld hl,(SEED)
        ld d,h
        ld e,l
        xor a
        ld bc,$0600+%00101100   ; the bits of 75 after the first
.bit    add hl,hl
        rla
        sla c
        jr nc,.clear
        add hl,de
        adc a,0
.clear  djnz .bit
        ld c,75
        add hl,bc
        adc a,b
        ld c,a
        sbc hl,bc
        jr c,.seed
        dec hl
.seed   ld (SEED),hl
        ex de,hl
        ld c,b
        call to_float
        inc c
        dec c
        ret z
        ld a,c
        sub 16
        ld c,a
        xor a
        ret
