; Floating-point products and quotients. The registers are as in floats.asm.

; Returns Z if the float at IX is a power of two.
        part
is_power_of_two:
        ld a,(ix+1)
        add a,a
        ret nz
        or (ix+2)
        or (ix+3)
        or (ix+4)
        ret
; So X, whose last byte is in A', needs only the sign of that.
scaled: ld a,(ix+1)
        xor b
        ld b,a
        ex af,af'
        ret

; Doubles the result, taking in the next bits from A.
shift_up macro
        add a,a
        rl c
        rl d
        rl e
        rl b
        dec h
        endm

; The ROM rounds the exact product. Of the sixteen products of bytes, we leave out the three least:
; together they are under 2 in the byte after the result. If that could tip it, the ROM does the sum.
        part
multiply_floats:
        floats
        ld (.x),bc
        ld (.x+2),de
        ld (.x+4),a
        or d
        ld a,(.x+4)
        jr nz,.chosen
        fetch_x                 ; zero bytes in the multiplier cost little
        ld hl,.x
.chosen ex af,af'
        ld a,c
        and a
        jp z,false
        ld a,(hl)
        and a
        jp z,false
        add a,c
        rra
        sub $42
        cp $be-$42
        jp nc,.far
        push hl
        pop ix
        ld a,(hl)
        add a,c
        sub $81
        ld c,a
        call is_power_of_two
        jp z,scaled
        ld a,(ix+1)
        xor b
        ld l,a
        ld h,c
        inc h
        push hl
        set 7,b
        push de
        ex af,af'               ; X's last byte, times the multiplier's first two
        exx
        ld d,(ix+1)
        ld e,(ix+2)
        set 7,d
        call .by_byte
        push hl
        exx
        ld c,a
        ld d,b                  ; and the other way about
        ld a,(ix+4)
        call .by_byte
        pop de
        add hl,de
        adc a,c
        pop de
        ld c,d
        ld d,e
        ld e,c
        ld c,(ix+3)
        jr nc,.within
        call .step
        inc a
        jr nz,.second
        pop hl
        jr .by_rom
.within call .step
.second ld c,(ix+2)
        call .step
        ex af,af'
        ld a,c
        ex af,af'
        ld c,(ix+1)
        set 7,c
        call .bits
        ld b,a
        ld e,h
        ld d,l
        pop hl
        ex af,af'
        bit 7,b
        jr nz,.normal
        shift_up
        cp -4
        jp pe,.in_doubt
        add a,a
        jp round_and_pack
.normal cp -2
        jp pe,.in_doubt
.sure   add a,a
        jp round_and_pack
.in_doubt ld a,(ix+3)
        or (ix+4)
        jr z,.sure              ; nothing was left out
.by_rom ld hl,.x
        call load_at
        push ix
        pop hl
        ex af,af'
.far    ex af,af'
        ld ixl,F_MULTIPLY
        jp rom_binary
.x      ds 5
; Adds C times B, D and E to A, H and L. Moves the sum down a byte, into C.
.step   inc c
        dec c
        jr z,.skip
.bits   rr c
        rept 8
        jr nc,$+4
        add hl,de
        adc a,b
        rra
        rr h
        rr l
        rr c
        endm
        ret
.skip   ld c,l
        ld l,h
        ld h,a
        xor a
        ret
; Gives A times DE in A, H and L.
.by_byte ld hl,0
        add a,a
        jr c,.top
        ret z
        jp .second_bit
.top    add hl,de
        add hl,hl
.second_bit rla
        jr nc,$+5
        add hl,de
        adc a,0
        rept 6
        add hl,hl
        rla
        jr nc,$+5
        add hl,de
        adc a,0
        endm
        ret

; The ROM finds 33 bits of the quotient, so one that needs a shift is never rounded up.
        part
divide: resolve
divide_at:
        floats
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
        ex af,af'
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
        bit 7,b
        jr nz,.normal
        shift_up
.normal add a,a
        jp round_and_pack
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
