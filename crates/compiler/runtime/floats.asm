; Floating point that gives the ROM's results to the last bit. Near the ends of the exponent's
; range, where the ROM has ways of its own, the ROM does the sum.
;
; While a result is made, its mantissa is in B, E, D and C, its exponent in H and its sign in L.

; Turns a small integer into a float. Keeps HL.
        part
to_float:
        call magnitude
        ld a,d
        or e
        jr nz,.nonzero
        ld b,a
        ret
.nonzero ex de,hl
        ld c,$91
        xor a
        cp h
        jr nz,.scale
        ld h,l
        ld l,a
        ld c,$89
.scale  dec c
        add hl,hl
        jr nc,.scale
        rr b
        rr h
        rr l
        ex de,hl
        ld b,d
        ld d,a
        ret

; Makes floats of both operands.
floats: inc c
        dec c
        call z,to_float
; The compiler sets the last byte of a constant small integer to 255, and puts its float after it.
float_operand:
        inc (hl)
        dec (hl)
        ret nz
        push af
        push de
        push bc
        call load_at
        inc a
        jr z,.ready
        call to_float
        call pop_left
        ret
.ready  inc hl
        pop bc
        pop de
        pop af
        ret

; The ROM adds in two's complement, and rounds up each time that it shifts right. So the size of a
; negative number is rounded down from a half. It keeps no guard bit.
        part
add_floats:
        call floats
        ex af,af'
        ld a,(hl)
        cp c
        jr nc,.ordered
        ex af,af'
        call swap
        ex af,af'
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
.align  cp 9
        jr c,.bits
        ld c,d
        ld d,e
        ld e,b
        ld b,0
        sub 8
        jr .align
.bits   and a
        jr z,.aligned
.bit    srl b
        rr e
        rr d
        rr c
        dec a
        jr nz,.bit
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
        jr nc,pack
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

; Finishes a product or a quotient, whose next bits are in A.
normalise:
        bit 7,b
        jr nz,.normal
        add a,a
        rl c
        rl d
        rl e
        rl b
        dec h
.normal add a,a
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
