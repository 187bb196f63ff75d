; INT, and the whole numbers that statements want.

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
        ld l,a
        ld a,c
        sub $81
        cp $8f-$81
        ld a,l
        jr nc,.any
        inc c                   ; here adding a half is exact, so it is enough to count halves
        call whole_part
        jr nz,.up
        bit 7,b
        jr nz,.halve
.up     inc de
.halve  srl d
        rr e
        ld a,b
        add a,a
        sbc a,a
        and a
        ret
.any    ld hl,half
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
