; Arithmetic on X and the number at HL. Two small integers give a small integer if the ROM's would.

        part
plus:   resolve
add_at: ex af,af'
        ld a,c
        or (hl)
        jp nz,add_aside
        inc hl
        inc hl
        ld a,e
        add a,(hl)
        ld e,a
        inc hl
        ld a,d
        adc a,(hl)
        ld d,a
        dec hl
        dec hl
        ld a,b
        adc a,(hl)
        jr nz,.signed
        ld b,a
        ret
.signed inc a
        jr nz,.too_big
        ld b,255
        ret
.too_big inc hl
        ld a,e
        sub (hl)
        ld e,a
        inc hl
        ld a,d
        sbc a,(hl)
        ld d,a
        dec hl
        dec hl
        dec hl
        jp add_aside

        part
increment:
        ld l,a
        ld a,b
        or c
        jr nz,.any
        inc e
        ret nz
        inc d
        ret nz
        dec de
.any    ld a,l
        ld hl,one
        jp add_at

; In both forms: see `float_operand`.
        part
one:    db 0,0,1,0,255,$81,0,0,0,0
        part
minus_one: db 0,255,255,255,255,$81,$80,0,0,0

        part
minus:  resolve
subtract_at:
        unsigned_or subtract_any
        ld a,e
        sub (hl)
        ld e,a
        inc hl
        ld a,d
        sbc a,(hl)
        ld d,a
        sbc a,a
        ld b,a
        xor a
        ret
; The same, where `unsigned_or` has jumped.
subtract_any:
        dec hl
        ex af,af'
        inc c
        dec c
        jr z,.ready
        inc (hl)
        dec (hl)
        call z,float_operand
.ready  call swap
; The number at HL, less X.
subtract_from:
        call negate
        jp add_at

; Keeps HL.
        part
negate: inc c
        dec c
        jr z,.whole
        rl b
        ccf
        rr b
        ret
.whole  ld a,b
        or d
        or e
        ret z
        ld a,b
        cpl
        ld b,a
        call negate_de
        xor a
        ret

; Gives in DE the size of a small integer.
        part
magnitude:
        bit 7,b
        ret z
negate_de:
        xor a
        sub e
        ld e,a
        sbc a,a
        sub d
        ld d,a
        ret

        part
abs:    bit 7,b
        ret z
        jp negate

        part
sgn:    call test
        ret z
        bit 7,b
        jp z,true
        call true
        jp negate

; HL times DE, with carry if it overflows. Keeps BC.
        part
times:  inc h
        dec h
        jr z,.byte
        ex de,hl
        inc h
        dec h
        scf
        ret nz
.byte   ld a,l
        ld l,h
.bit    srl a
        jr nc,.clear
        add hl,de
        ret c
.clear  and a
        ret z
        ex de,hl
        add hl,hl
        ex de,hl
        jr nc,.bit
        ret

        part
multiply:
        resolve
multiply_at:
        ex af,af'
        ld a,c
        or (hl)
        jr nz,.floats
        push hl
        push de
        push bc
        call magnitude
        push de
        ld a,b
        inc hl
        ld b,(hl)
        xor b
        ld c,a
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        call magnitude
        pop hl
        call times
        jr c,.too_big
        ex de,hl
        pop hl
        pop hl
        pop hl
        xor a
        inc c
        ld b,a
        ld c,a
        ret nz
        jp negate
.too_big pop bc
        pop de
        pop hl
.floats ex af,af'
        jp multiply_floats

; INT (X/(HL)). For small integers the ROM's quotient is never so near a whole number as to round up.
        part
int_divide:
        resolve
        ex af,af'
        push hl
        ld a,(hl)
        inc hl
        or (hl)
        or b
        or c
        jr nz,.any
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        jr z,.any
        pop af
        ld a,d                  ; the dividend turns into the quotient in A and C
        ld c,e
        ex de,hl
        ld hl,0
        ld b,16
        and a
        jr nz,.bit
        ld a,c
        ld c,h
        ld b,8
.bit    sla c
        rla
        adc hl,hl
        sbc hl,de
        jr nc,.fits
        add hl,de
        djnz .bit
        jr .done
.fits   inc c
        djnz .bit
.done   ld d,a
        ld e,c
        jp small
.any    pop hl
        ex af,af'
        call divide_at
        jp int
