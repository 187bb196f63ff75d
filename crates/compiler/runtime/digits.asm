; The digits of a number, for PRINT and STR$.

; Gives X's digits as a string, and Z; or keeps X, for the ROM.
        part
digits: call whole_digits
        ret z
        jp float_digits

; The same only for a whole number of at most 65535.
whole_digits:
        inc c
        dec c
        jr nz,.float
        call magnitude
        ld a,d
        or e
        jr nz,.whole
        or b
        ld a,c
        ret nz
        jr .whole
.float  push_x
        ld l,a
        ld a,$90
        cp c
        ld a,l
        call nc,whole_part
        jr z,.exact
        pop bc
        pop de
        pop hl
        ld a,h
        ret
.exact  pop af
        pop af
        pop af
.whole  ex de,hl
        ld de,.buffer
        bit 7,b
        jr z,.unsigned
        ld a,'-'
        ld (de),a
        inc de
.unsigned ld ixl,'0'            ; the digit not to write
        ld a,h
        and a
        jr z,.short
        ld bc,-10000
        call .digit
        ld bc,-1000
        call .digit
.short  ld bc,-100
        call .digit
        ld c,-10
        call .digit
        ld a,l
        add a,'0'
        ld (de),a
        ex de,hl
        ld de,.buffer
        ld a,l
        sub e
        inc a
        ld c,a
        xor a
        ld b,a
        ret
.digit  ld a,'0'-1
.count  inc a
        add hl,bc
        jr c,.count
        sbc hl,bc
        cp ixl
        ret z
        ld (de),a
        inc de
        ld ixl,0
        ret
.buffer ds 6

; For a number between -1 and 1 the ROM's STR$ leaves a zero on the calculator's stack, which takes
; the place of any operand that is waiting. Only the ROM can make that mistake just as it does.
        part
str_or_restart:
        ld l,a
        ld a,c
        cp $81
        ld a,l
        jr nc,str
        call whole_digits
        jr z,str_of_digits
        jp restart
str:    call digits
        jr z,str_of_digits
        call to_calculator
        ld ixl,F_STR
        jp rom_string
str_of_digits:
        push bc
        ld hl,(CURCHL)          ; the ROM opens the channel anew, and so ends temporary colours
        push de
        call CHAN_FLAG
        pop de
        pop bc
        jp copy_to_workspace
