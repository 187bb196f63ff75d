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
        and a
        jr nz,.chosen
        inc d
        dec d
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
        inc hl
        ld a,(hl)
        add a,a
        call z,is_power_of_two
        jp z,scaled
        ld a,(hl)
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
        ex af,af'
        ld d,b                  ; and the other way about
        ld a,(ix+4)
        call .by_byte
        ld c,a
        ex af,af'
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
        ld c,l
        add a,a
        jr c,.top
        ret z
        jp .second_bit
.top    add hl,de
        add hl,hl
.second_bit rla
        jr nc,$+4
        add hl,de
        adc a,c
        rept 6
        add hl,hl
        rla
        jr nc,$+4
        add hl,de
        adc a,c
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
        jp z,.by_rom
        ld a,c
        and a
        jp z,.zero
        sub (hl)
        push af
        rra
        add a,$3c
        cp $78
        jp nc,.far
        pop af
        add a,$81
        ld c,a
        pop af
        push hl
        pop ix
        ex af,af'
        call is_power_of_two
        jp z,scaled
        ld a,(ix+1)
        ld h,c
        xor b
        ld l,a
        push hl
        xor b
        or $80
        ld (.top+1),a           ; the divisor is in the code and DE, and the remainder in A, C and HL
        ld (.first+1),a
        ld a,(ix+2)
        ld (.second+1),a
        ld (.tie+1),a
        ex af,af'
        ld l,a
        ld h,d
        ld c,e
        ld a,b
        or $80
        ld d,(ix+3)
        ld e,(ix+4)
        ld b,1
        call .top
        push bc
        call .byte
        push bc
        call .byte
        push bc
        call .byte
        push bc
        ld b,$80
        call .bit
        ld a,b
        cpl
        rrca
        and $80
        ld l,a
        pop af
        cpl
        ld c,a
        pop af
        cpl
        ld d,a
        pop af
        cpl
        ld e,a
        pop af
        cpl
        ld b,a
        ld a,l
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
; Gives eight more bits in B, inverted.
.byte   ld b,a
        or c
        or h
        or l
        ld a,b
        ld b,255
        ret z
        ld b,1
.bit    add hl,hl
        rl c
        rla
        jr c,.goes
.top    cp 0
        jr c,.known
        jr z,.close
.goes   and a
        sbc hl,de
        ld ixl,a
        ld a,c
.second sbc a,0
        ld c,a
        ld a,ixl
.first  sbc a,0
        and a
.known  rl b
        jp nc,.bit
        ret
.close  push hl
        sbc hl,de
        pop hl
        ld ixl,a
        ld a,c
.tie    sbc a,0
        ld a,ixl
        jr c,.known
        jr .goes
