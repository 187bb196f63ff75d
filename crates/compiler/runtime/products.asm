; Floating-point products and quotients. The registers are as in floats.asm.

; Returns Z if the float at IX is a power of two. Keeps A in A'.
        part
is_power_of_two:
        ex af,af'
        ld a,(ix+1)
        add a,a
        ret nz
        or (ix+2)
        or (ix+3)
        or (ix+4)
        ret
; So X needs only the sign of that.
scaled: ld a,(ix+1)
        xor b
        ld b,a
        ex af,af'
        ret

; The product is exact before it is rounded.
        part
multiply_floats:
        call floats
        push af
        or d
        jr nz,.chosen
        pop af                  ; zero bytes in the multiplier cost nothing
        call swap
        push af
.chosen ld a,c
        and a
        jr z,.zero
        ld a,(hl)
        and a
        jr z,.zero
        add a,c
        push af
        rra
        sub $42
        cp $be-$42
        jr nc,.by_rom
        pop af
        sub $80
        ld c,a
        pop af
        push hl
        pop ix
        dec c
        call is_power_of_two
        jp z,scaled
        inc c
        ex af,af'
        ld h,b
        ld l,e
        ld e,a
        ld a,(ix+1)
        xor b
        ld b,c
        ld c,a
        push bc
        set 7,h
        push hl
        ld hl,0                 ; the low halves of the sum and the multiplicand
        exx
        pop de
        ld hl,0                 ; and their high halves
        exx
        ld a,(ix+4)
        call .byte
        ld a,(ix+3)
        call .byte
        ld a,(ix+2)
        call .byte
        ld a,(ix+1)
        or $80
        call .byte
        exx
        push hl
        exx
        pop bc
        ld e,c
        ld d,h
        ld c,l
        pop hl
        jp normalise
.zero   pop af
        jp false
.by_rom pop af
        pop af
        ld ixl,F_MULTIPLY
        jp rom_binary
.skip   ld l,h
        exx
        ld a,l
        ld l,h
        ld h,0
        exx
        ld h,a
        ret
.byte   and a
        jr z,.skip
        rra
        rept 8
        jr nc,$+7
        add hl,de
        exx
        adc hl,de
        exx
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        rra
        endm
        ret

; The ROM finds 33 bits of the quotient, so one that needs a shift is never rounded up.
        part
divide: resolve
divide_at:
        call floats
        push af
        ld a,(hl)
        and a
        jr z,.by_rom
        ld a,c
        and a
        jr z,.zero
        sub (hl)
        push af
        rra
        add a,$3c
        cp $78
        jr nc,.far
        pop af
        add a,$81
        ld c,a
        pop af
        push hl
        pop ix
        call is_power_of_two
        jp z,scaled
        ex af,af'
        ld l,a
        ld h,d
        ld a,(ix+1)
        xor b
        ld d,b
        ld b,c
        ld c,a
        push bc
        set 7,d
        push de
        ld d,(ix+3)             ; the low halves of the remainder and the divisor
        ld e,(ix+4)
        exx
        pop hl
        ld d,(ix+1)             ; and their high halves
        ld e,(ix+2)
        set 7,d
        exx
        and a
        call .byte
        push af
        call .byte
        push af
        call .byte
        push af
        call .byte
        ld c,a
        ld b,1
        call .bit
        rrca
        and $80
        pop de
        pop hl
        ld e,h
        pop hl
        ld b,h
        pop hl
        jp normalise
.zero   pop af
        ret
.far    pop af
.by_rom pop af
        ld ixl,F_DIVIDE
        jp rom_binary
; Gives eight more bits in A. Carry is the top bit of the remainder, before and after.
.byte   ld b,8
        jr c,.goes
        ld a,h
        or l
        exx
        or h
        or l
        exx
        ret z
.bit    jr c,.goes
        sbc hl,de
        exx
        sbc hl,de
        jr nc,.known
        exx
        add hl,de
        exx
        adc hl,de
.known  exx
        rla
        add hl,hl
        exx
        adc hl,hl
        exx
        djnz .bit
        cpl
        ret
.goes   and a
        sbc hl,de
        exx
        sbc hl,de
        and a
        jr .known
