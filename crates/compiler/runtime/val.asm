; VAL and VAL$.

; Hands the statement to the ROM if VAL of this string could leave something on the calculator's stack.
        part
check_val:
        push de
        push bc
.byte   ld a,b
        or c
        jr z,.clean
        ld a,(de)
        inc de
        dec bc
        cp T_FN
        jr c,.byte
        push bc
        ld hl,.risky
        ld bc,5
        cpir
        pop bc
        jr nz,.byte
        jp restart
.clean  pop bc
        pop de
        ret
.risky  db T_STR,T_SCREEN,T_FN,T_VAL,T_VAL_S

        part
val:    push de
        push bc
        ld a,c
        dec a
        and $fc
        or b
        jr nz,.any
        ld h,a                  ; up to four digits need no help
        ld l,a
.digit  ld a,(de)
        sub '0'
        cp 10
        jr nc,.any
        push de
        add hl,hl
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        ld d,b
        ld e,a
        add hl,de
        pop de
        inc de
        dec c
        jr nz,.digit
        pop af
        pop af
        ex de,hl
        jp small
.any    pop bc
        pop de
        call STK_ST_0
        ld ixl,F_VAL
        jp rom_number

        part
val_string:
        call STK_ST_0
        ld ixl,F_VAL_S
        jp rom_string
