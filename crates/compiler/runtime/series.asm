; What the functions share. To give the ROM's results to the last bit they take its steps, with its
; Chebyshev coefficients, but on our arithmetic.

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
