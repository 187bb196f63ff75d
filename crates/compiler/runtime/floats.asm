; Floating point that gives the ROM's results to the last bit. Near the ends of the exponent's
; range, where the ROM has ways of its own, the ROM does the sum.
;
; While a result is made, its mantissa is in B, E, D and C, its exponent in H and its sign in L.

; Turns a small integer into a float. Keeps HL.
        part
to_float:
        bit 7,b
        call nz,negate_de
        ld a,d
        and a
        jr z,.byte
        ld c,$91
.long   dec c
        sla e
        rla
        jr nc,.long
        rr b
        rra
        rr e
        ld b,a
        xor a
        ld d,a
        ret
.byte   or e
        jr z,.packed
        ld e,d
        ld c,$89
        cp 16
        jr nc,.short
        ld c,$85
        rept 4
        add a,a
        endm
.short  dec c
        add a,a
        jr nc,.short
        rr b
        rra
.packed ld b,a
        xor a
        ret

; The same for the small integer at HL. Keeps X.
; The compiler sets the last byte of a constant one to 255, and puts its float after it.
float_operand:
        inc hl
        inc hl
        inc hl
        inc hl
        bit 7,(hl)
        inc hl
        ret nz
        push_x
        dec hl
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        dec hl
        ld b,(hl)
        ld c,0
        call to_float
        ld (.float),bc
        ld (.float+2),de
        ld hl,.float
        pop_x
        ret
.float  ds 5

; Makes floats of both operands.
floats  macro
        inc c
        dec c
        call z,to_float
        inc (hl)
        dec (hl)
        call z,float_operand
        endm

left_into_a macro
        sla c
        rl d
        rl e
        rl b
        rla
        endm

; The ROM adds in two's complement, and rounds up each time that it shifts right. So the size of a
; negative number is rounded down from a half. It keeps no guard bit.
        part
add_floats:
        ex af,af'
; The same with X's last byte in A'.
add_aside:
        ld a,(hl)
        and a
        jr z,.convert
        inc c
        dec c
        jr nz,.floats
.convert ex af,af'
        floats
        ex af,af'
        ld a,(hl)
.floats cp c
        jr nc,.ordered
        ex af,af'
        ld (larger),bc
        ld (larger+2),de
        ld (larger+4),a
        fetch_x
        ex af,af'
        ld hl,larger
        ld a,(hl)
.ordered sub $22                ; X is now the one to shift
        cp $fe-$22
        jr c,.usual
        ex af,af'
        ld ixl,F_ADD
        jp rom_binary
.usual  ld a,(hl)
        sub c
        cp 33
        jp nc,load_at
        ex af,af'
        ld c,a
        inc hl
        ld a,(hl)
        xor b
        ex af,af'               ; F' says whether the signs differ
        bit 7,b
        set 7,b
        jr z,.align
        and a
        jr z,.aligned
        inc c
        dec c
        jr nz,.less_c
        inc d
        dec d
        jr nz,.less_d
        inc e
        dec e
        jr nz,.less_e
        dec b
.less_e dec e
.less_d dec d
.less_c dec c
.align  cp 6
        jr c,.bits
        sub 8
        jr z,.eight
        jr c,.back
        ld c,d
        ld d,e
        ld e,b
        ld b,0
        jr .align
.back   inc a                   ; for six places or seven, it is quicker to go left and drop a byte
        ld a,0
        jr z,.seven
        left_into_a
.seven  left_into_a
.eight  sla c
        ld c,d
        ld d,e
        ld e,b
        ld b,a
        jp .aligned
.bits   and a
        jr z,.aligned
.bit    srl b
        rr e
        rr d
        rr c
        dec a
        jp nz,.bit
.aligned inc hl                 ; carry is the rounding
        inc hl
        inc hl
        ex af,af'
        jp m,.differ
        ex af,af'
        ld a,(hl)
        adc a,c
        ld c,a
        dec hl
        ld a,(hl)
        adc a,d
        ld d,a
        dec hl
        ld a,(hl)
        adc a,e
        ld e,a
        dec hl
        ld a,(hl)
        set 7,a
        adc a,b
        ld b,a
        ld a,(hl)
        dec hl
        ld h,(hl)
        ld l,a
        jp nc,pack
        rr b
        rr e
        rr d
        rr c
        inc h
        bit 7,l
        jr nz,pack
        jr round_and_pack
.differ ex af,af'
        ld a,(hl)
        sbc a,c
        ld c,a
        dec hl
        ld a,(hl)
        sbc a,d
        ld d,a
        dec hl
        ld a,(hl)
        sbc a,e
        ld e,a
        dec hl
        ld a,(hl)
        set 7,a
        sbc a,b
        ld b,a
        ld a,(hl)
        dec hl
        ld h,(hl)
        ld l,a
        jr nc,.sized
        cpl
        ld l,a
        xor a
        sub c
        ld c,a
        ld a,0
        sbc a,d
        ld d,a
        ld a,0
        sbc a,e
        ld e,a
        sbc a,a
        sub b
        ld b,a
.sized  ld a,b
        or c
        or d
        or e
        ret z
.bytes  ld a,b
        and a
        jr nz,.top
        ld b,e
        ld e,d
        ld d,c
        ld c,a
        ld a,h
        sub 8
        ld h,a
        jr .bytes
.left   dec h
        sla c
        rl d
        rl e
        adc a,a
.top    jp p,.left
        ld b,a
        jr pack
larger: ds 5

; Carry is the next bit of the result.
round_and_pack:
        jr nc,pack
        inc c
        jr nz,pack
        inc d
        jr nz,pack
        inc e
        jr nz,pack
        inc b
        jr nz,pack
        ld b,$80
        inc h
pack:   ld a,l
        or $7f
        and b
        ld b,a
        ld a,c
        ld c,h
        ret
