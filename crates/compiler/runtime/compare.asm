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

; Returns Z if X is zero. Keeps X.
        part
test:   ld l,a
        ld a,c
        or b
        or d
        or e
        ld a,l
        ret
