; The eight digits of a float, scaled and rounded as the ROM does it. Where room is short, the
; compiler puts a `ret` here, and the ROM prints such numbers.

; Gives them as a string, and Z. Leaves the odd small integer as it is.
        part
float_digits:
        inc c
        dec c
        jr nz,.float
        bit 7,b
        ret
.float  ld hl,.text
        ld (hl),'-'
        bit 7,b
        jr z,.signed
        inc hl
        res 7,b
.signed push hl
        ld hl,.point
        ld (hl),0
        ld l,a
        ld a,c
        cp $7e
        jr nc,.shrink
        cpl
        add a,$7e+1
        call .tens
        inc a
        ld h,a
        neg
        ld (.point),a
        ld ix,multiply_at
        jr .scale
.shrink cp $9c
        jr c,.scaled
        ld a,l
        call int
        ld l,a
        ld a,c
        sub $80
        call .tens
        sub 7
        ld h,a
        ld a,(.point)
        add a,h
        ld (.point),a
        ld ix,divide_at
; Does IX with ten to the power H, a bit of H at a time.
.scale  ld (.operation+1),ix
        ld a,h
        ld (.bits),a
        ld a,l
        ld hl,.powers
.power  push hl
        ld hl,.bits
        srl (hl)
        pop hl
        push hl
.operation call c,0
        pop hl
        rept 5
        inc hl
        endm
        ex af,af'
        ld a,(.bits)
        and a
        jr z,.done
        ex af,af'
        jr .power
.done   ex af,af'
        ld l,a
        ld a,c
        jr .shrink

; The mantissa goes to HL' and DE'. HL is the first digit, and C counts them.
.scaled ld a,e
        ld e,l
        ld l,a
        ld h,b
        set 7,h
        ld a,c
        sub $80
        jr z,.aligned
        jr nc,.whole
.right  srl h
        rr l
        rr d
        rr e
        inc a
        jr nz,.right
        ld bc,0
        ex de,hl
        adc hl,bc
        ex de,hl
        adc hl,bc
.aligned exx
        ld hl,.units
        ld c,0
        jr .counted
.whole  exx
        ld d,a
        ld c,0
.bit    exx
        xor a
        call .double
        exx
        rra
        ld hl,.units
        ld b,c
        inc b
        jr .carry
.digit  ld a,(hl)
        adc a,a
        cp 10
        jr c,.small
        sub 10
.small  ccf
        ld (hl),a
        dec hl
.carry  djnz .digit
        jr nc,.doubled
        ld (hl),1
        dec hl
        inc c
.doubled dec d
        jr nz,.bit
.counted inc hl
        push hl
        ld a,(.point)
        add a,c
        ld e,a                  ; how many digits come before the point
        ld hl,.units+1
        ld a,8
        sub c
        jr z,.next_bit
        jr nc,.fraction
        dec hl
        ld a,4
        cp (hl)
        jr .round
.fraction ld b,a
.tenth  exx
        push hl
        push de
        xor a
        call .double
        call .double
        pop bc
        ex de,hl
        add hl,bc
        ex de,hl
        pop bc
        adc hl,bc
        adc a,0
        call .double
        exx
        ld (hl),a
        inc hl
        djnz .tenth
.next_bit exx
        add hl,hl
        exx
.round  ld b,8                  ; B becomes the count without zeros at the end
        jr c,.nine
.zero   dec hl
        ld a,(hl)
        and a
        jr nz,.rounded
        djnz .zero
.nine   dec hl
        inc (hl)
        ld a,(hl)
        cp 10
        jr nz,.rounded
        djnz .nine
        ld (hl),1
        inc b
        inc e
.rounded ld c,e
        pop hl
        pop de
        ld a,c
        add a,4
        cp 9+4
        jr nc,.exponent
        call .write
.written ex de,hl
        ld de,.text
        ld a,l
        sub e
        ld c,a
        xor a
        ld b,a
        ret
.exponent push bc
        ld c,1
        call .write
        ld a,'E'-'0'
        call .put
        pop bc
        dec c
        ld a,'+'-'0'
        jp p,.sign
        xor a
        sub c
        ld c,a
        ld a,'-'-'0'
.sign   call .put
        xor a
.ten    ld b,a
        ld a,c
        sub 10
        jr c,.last
        ld c,a
        ld a,b
        inc a
        jr .ten
.last   ld a,b
        and a
        call nz,.put
        ld a,c
        call .put
        jr .written

; Writes at DE the B digits from HL, with C places before the point.
.write  xor a
        or c
        jp m,.dot
        call z,.put
        inc c
.place  dec c
        jr z,.dot
        xor a
        cp b
        jr z,.padded
        ld a,(hl)
        inc hl
        dec b
.padded call .put
        jr .place
.dot    ld a,b
        and a
        ret z
        ld a,'.'-'0'
.leading call .put
        xor a
        bit 7,c
        jr z,.rest
        inc c
        jr .leading
.rest   ld a,(hl)
        inc hl
        call .put
        djnz .rest
        ret
.put    add a,'0'
        ld (de),a
        inc de
        ret

.double ex de,hl
        add hl,hl
        ex de,hl
        adc hl,hl
        rla
        ret

; Gives INT (A*LN 2/LN 10). Keeps the other registers.
.tens   exx
        ld b,a
        xor a
        ld h,a
        ld l,a
        ld de,19728
.sum    add hl,de
        adc a,0
        djnz .sum
        exx
        ret

.powers db $84,$20,$00,$00,$00  ; 10, and each the square of the last
        db $87,$48,$00,$00,$00
        db $8e,$1c,$40,$00,$00
        db $9b,$3e,$bc,$20,$00
        db $b6,$0e,$1b,$c9,$bf
        db $eb,$1d,$c5,$ad,$a8
.bits   db 0
.point  db 0
        ds 8
.units  ds 9
.text   ds 14
