; CIRCLE, and DRAW with an angle. Both are runs of short lines, each turned a little from the last.
; To light the ROM's pixels they take its steps, on our arithmetic. Both find x and y on the stack.

get     macro address
        with load_at,address
        endm

put     macro address
        with store_at,address
        endm

; Puts the product of two numbers in X.
product macro first,second
        get first
        with multiply_at,second
        endm

        part
circle: call begin_curve
        call abs
        inc c
        dec c
        call z,to_float
        put curve_size
        ld a,c
        cp $81
        jr c,.dot
        get .turn
        put curve_angle
        call plan_curve
        product curve_size,half_sine
        ld l,a
        ld a,c
        cp $80
        jr c,.dot
        ld a,l
        inc c
        put step_y
        dec c
        call negate
        with add_at,end_y
        put end_y
        put pen_y
        call byte
        push af
        get end_x
        with add_at,curve_size
        put end_x
        put pen_x
        call byte
        pop hl
        ld l,a
        ld (COORDS),hl
        call false
        put step_x
        jp draw_curve
.dot    call end_pair
        jp plot
.turn   db $83,$49,$0f,$da,$a2

        part
arc:    call begin_curve
        put curve_angle
        with multiply_at,half
        call sin
        put .sine
        call test
        jp z,.straight
        get end_x
        call abs
        push_x
        get end_y
        call sum_of_sizes
        with divide_at,.sine
        call abs
        put curve_size
        ld a,c
        cp $81
        jp c,.straight
        call plan_curve
        get half_sine           ; the first step is the chord, shortened and turned
        with divide_at,.sine
        put pen_y
        with multiply_at,end_x
        put step_y
        product end_y,pen_y
        put step_x
        get curve_angle
        with subtract_at,step_angle
        with multiply_at,half
        push_x
        call sin
        put .sine
        pop_x
        call cos
        put .cosine
        product step_x,.sine
        put pen_x
        product step_y,.cosine
        with add_at,pen_x
        push_x
        product step_y,.sine
        put pen_x
        product step_x,.cosine
        with subtract_at,pen_x
        put step_y
        pop_x
        put step_x
        call abs
        push_x
        get step_y
        call sum_of_sizes
        ld a,c
        cp $81
        jr c,.straight
        ld a,(COORDS)
        call small_byte
        put pen_x
        with add_at,end_x
        put end_x
        ld a,(COORDS+1)
        call small_byte
        put pen_y
        with add_at,end_y
        put end_y
        jp draw_curve
.straight call end_pair
        jp draw
.sine   ds 5
.cosine ds 5

; The number on the stack plus ABS X.
sum_of_sizes:
        call abs
        pop ix
        call pop_left
        push ix
        jp add_at

; Takes x and y from under the caller's return address. Keeps X.
        part
begin_curve:
        exx
        ex af,af'
        pop ix
        pop hl
        ld (.back+1),hl
        pop_x
        put end_y
        pop_x
        put end_x
.back   ld hl,0
        push hl
        ex af,af'
        exx
        jp (ix)

; Gives them as a pair.
end_pair:
        with load_signed_byte,end_x
        push hl
        with load_signed_byte,end_y
        pop de
        ret

; Chooses the number of steps from the size and the angle, and finds the turn between two.
plan_curve:
        get curve_size
        call sqr
        with swap,.two
        call divide_at
        with swap,curve_angle
        call divide_at
        call abs
        call signed_byte
        ld a,l
        or 3
        inc a
        jr z,.most
        bit 7,h
        jr z,.counted
.most   ld a,252
.counted dec a
        ld (steps),a            ; all but the last, which goes to the end
        inc a
        call small_byte
        with swap,curve_angle
        call divide_at
        put step_angle
        call sin
        put step_sine
        product step_angle,half
        call sin
        put half_sine
        call square
        call twice_less_one
        call negate
        ld hl,step_cosine
        jp store_at
.two    db $82,0,0,0,0

turn_step:
        product step_y,step_sine
        put curve_size
        product step_x,step_cosine
        with subtract_at,curve_size
        push_x
        product step_x,step_sine
        put curve_size
        product step_y,step_cosine
        with add_at,curve_size
        put step_y
        pop_x
        put step_x
draw_curve:
        get step_x
        with add_at,pen_x
        put pen_x
        get step_y
        with add_at,pen_y
        put pen_y
        ld hl,pen_x
        call .line
        ld hl,steps
        dec (hl)
        jp nz,turn_step
        ld hl,end_x
        call .line
        jp TEMPS
; Draws to the x and y at HL.
.line   ld a,(COORDS)
        call .distance
        push de
        ld a,(COORDS+1)
        call .distance
        ex de,hl
        pop de
        jp draw_line
.distance call small_byte
        push hl
        call subtract_from
        call signed_byte
        ex de,hl
        pop hl
        ld bc,5
        add hl,bc
        ret

end_x:  ds 5
end_y:  ds 5
pen_x:  ds 5
pen_y:  ds 5
step_x: ds 5
step_y: ds 5
step_angle: ds 5
step_sine: ds 5
step_cosine: ds 5
half_sine: ds 5
curve_size: ds 5
curve_angle: ds 5
steps:  db 0
