; What the functions share. To give the ROM's results to the last bit they take its steps, with its
; Chebyshev coefficients, but on our arithmetic.

; Gives 2X, and 2X-1.
        part
twice:  inc c
        jr z,.by_sum
        dec c
        jr z,.summed
        inc c
        ret
.by_sum dec c
.summed ld hl,operand
        call store_at
        ld hl,operand
        jp add_at
twice_less_one:
        call twice
less_one:
        ld hl,minus_one
        jp add_at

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
        ld (.twice),bc
        ld (.twice+2),de
        ld (.twice+4),a
        pop hl
        ld a,(hl)
        inc hl
        ld (.count),a
        fetch_x                 ; the first sum is just its coefficient
        inc hl
        ld (.coefficient+1),hl
        ld hl,.count
        dec (hl)
        ld hl,.sums
        ld (hl),0
        push hl
        ld hl,.sums+5
; The two earlier sums are kept negated, and take turns. HL is the one to replace.
.term   ld (hl),c
        inc hl
        ld (hl),b
        inc c
        dec c
        jr z,.kept
        rl (hl)
        ccf
        rr (hl)
.kept   inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),a
        dec hl
        dec hl
        dec hl
        dec hl
        push hl
        with multiply_floats,.twice
        pop hl
        ex (sp),hl
        push hl
        inc (hl)
        dec (hl)
        call nz,add_floats
.coefficient ld hl,0
        call add_floats
        ex af,af'
        ld hl,.coefficient+1
        ld a,(hl)
        add a,5
        ld (hl),a
        jr nc,.counted
        inc hl
        inc (hl)
.counted ex af,af'
        ld hl,.count
        dec (hl)
        pop hl
        jr nz,.term
        inc sp
        inc sp
        jp add_at
.count  db 0
.twice  ds 5
.sums   ds 10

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

; Gives function IX of X, which H numbers from 1. Programs often ask the same again, so each result
; is kept, in one of sixteen places, after its X and H. Where room is short, this is just a jump.
        part
remembered:
        ld l,a
        push hl
        push de
        push bc
        add a,h
        add a,b
        add a,c
        add a,d
        add a,e
        ld l,a
        rept 4
        rrca
        endm
        xor l
        and 15
        ld l,a
        add a,a
        add a,a
        add a,l
        add a,a
        add a,l
        ld e,a
        ld d,0
        ld hl,.places
        add hl,de
        push hl
        ex de,hl
        ld hl,2
        add hl,sp
        ld b,6
.byte   ld a,(de)
        cp (hl)
        jr nz,.new
        inc de
        inc hl
        djnz .byte
        ld sp,hl
        ex de,hl
        jp load_at
.new    ld hl,2
        add hl,sp
        call load_at
        call .jump
        exx
        pop de
        ld hl,0
        add hl,sp
        ld bc,6
        ldir
        ld sp,hl
        push de
        exx
        pop hl
        jp store_at
.jump   jp (ix)
.places ds 16*11

; Starts a function whose results are remembered.
remember macro number
        ld h,number
        ld ix,$+7
        jp remembered
        endm
