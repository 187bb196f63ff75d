; Arithmetic on X and the number at HL. Two small integers give a small integer if the ROM's would.

; Goes on with HL at the second operand's value if both are small integers and neither is negative.
unsigned_or macro otherwise
        ex af,af'
        ld a,(hl)
        inc hl
        or (hl)
        or b
        or c
        jr nz,otherwise
        inc hl
        endm

        part
plus:   resolve
add_at: ex af,af'
        ld a,c
        or (hl)
        jr nz,.floats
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
.floats ex af,af'
        jp add_floats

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
        ld hl,.one
        jp add_at
.one    db 0,0,1,0,255,$81,0,0,0,0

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
        call nz,float_operand
        call swap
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

; Comparisons and logic give X, and Z if that is zero. The ROM compares by subtracting, which
; rounds and can overflow.

        part
greater:
        resolve
greater_at:
        unsigned_or .any
        ld a,(hl)
        sub e
        inc hl
        ld a,(hl)
        sbc a,d
        jp c,true
        jp false
.any    call subtract_any
        jp is_positive

        part
at_most:
        resolve
        call greater_at
        jp when_z

        part
less:   resolve
less_at:
        unsigned_or .any
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jp c,true
        jp false
.any    dec hl
        ex af,af'
        call subtract_from
        jp is_positive

        part
at_least:
        resolve
        call less_at
        jp when_z

        part
equal:  resolve
equal_at:
        unsigned_or .any
        ld a,e
        cp (hl)
        jp nz,false
        inc hl
        ld a,d
        cp (hl)
        jp z,true
        jp false
.any    call subtract_any
        jp is_zero

        part
unequal:
        resolve
        call equal_at
        jp when_z

        part
is_positive:
        bit 7,b
        jr nz,false
        ld a,c
        or b
        or d
        or e
; These give 1 if the flags are as they say.
when_nz:
        jr z,false
true:   xor a
        ld b,a
        ld c,a
        ld d,a
        ld e,a
        inc e
        ret
is_zero:
        ld a,c
        or b
        or d
        or e
when_z: jr z,true
false:  xor a
        ld b,a
        ld c,a
        ld d,a
        ld e,a
        ret
when_c: jr c,true
        jr false
when_nc:
        jr nc,true
        jr false
when_above:
        jr c,false
        jr when_nz
when_not_above:
        jr c,true
        jr when_z

        part
both:   resolve
        call is_zero_at
        jp z,false
        ex af,af'
        jp test
either: resolve
        call is_zero_at
        jp nz,true
        ex af,af'
        jp test
; Leaves A in A'.
is_zero_at:
        ex af,af'
        ld a,(hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        inc hl
        or (hl)
        ret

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

; For a float under 65536, gives the size of its whole part in DE, and NZ if there is a fraction.
; Keeps B.
        part
whole_part:
        or d
        ld l,a
        ld d,b
        set 7,d
        ld a,$90
        sub c
        jr z,.done
        cp 17
        jr c,.bytes
        ld a,16
.bytes  cp 8
        jr c,.bits
        ld h,a
        ld a,l
        or e
        ld l,a
        ld e,d
        ld d,0
        ld a,h
        sub 8
        jr z,.done
.bits   srl d
        rr e
        jr nc,.clear
        set 0,l
.clear  dec a
        jr nz,.bits
.done   ld a,l
        and a
        ret

        part
int:    inc c
        dec c
        jr nz,.float
        bit 7,b
        ret z
        ld a,d
        or e
        ld a,c
        ret nz
.by_rom ld ixl,F_INT
        jp rom_unary
.float  ld l,a
        ld a,c
        cp $91
        ld a,l
        jr nc,.by_rom
        call whole_part
        jr z,.exact
        bit 7,b
        jp z,small
        inc de
.exact  bit 7,b
        jp z,small
        call negate_de
        xor a
        ld bc,$ff00
        ret

; Makes X from A, or from DE.
        part
small_byte:
        ld e,a
        ld d,0
small:  xor a
        ld b,a
        ld c,a
        ret

; Gives in DE the size of the nearest whole number: NZ if it is negative, and carry if it is too big.
        part
round:  inc c
        dec c
        jr z,.whole
        ld hl,half
        call add_at
        call int
        inc c
        dec c
        scf
        ret nz
.whole  call magnitude
        ld a,b
        and a
        ret

        part
half:   db $80,0,0,0,0

; Gives in DE a variable's value, or X, which must round to 0 to 65535.
        part
load_word:
        resolve
        call load_at
word:   ld l,a
        ld a,b
        or c
        ret z
        ld a,l
        call round
        ret z
        jp out_of_range

; Gives in A a number that must round to 0 to 255.
        part
byte:   call word
        ld a,d
        and a
        ld a,e
        ret z
        jp out_of_range

; The ROM works out both of a pair of numbers before it refuses either. So this gives X's size in L,
; and in H either 1 for a minus sign, or 128 if it is past 255.
        part
load_signed_byte:
        resolve
        call load_at
signed_byte:
        ld l,a
        ld a,b
        or c
        or d
        jr nz,.any
        ex de,hl
        ret
.any    ld a,l
        call round
        ld l,e
        ld h,128
        ret c
        inc d
        dec d
        ret nz
        and 1
        ld h,a
        ret

; Checks the pair in DE and HL, and gives their sizes in C and B.
        part
pair:   ld a,d
        or h
        ld b,l
        ld c,e
        ret p
        jp out_of_range
