; READ and RESTORE.

; Gives in HL the start of the next item of DATA.
        part
next_datum:
        ld hl,(DATADD)
        ld a,(hl)
        cp ','
        ld e,T_DATA
        call nz,LOOK_PROG
        inc hl
        ret nc
        report OUT_OF_DATA

; Has the ROM work out the item at HL. Returns Z if it is a string.
evaluate_datum:
        ld (CH_ADD),hl
        call SCANNING
        rst $18
        bit 6,(iy+Y_FLAGS)
        ret

        part
read_number:
        call next_datum
        ld a,(hl)
        sub '0'
        cp 10
        jr nc,.any
        push hl
        ld a,HIDDEN_NUMBER
        ld b,h
        cpir
        call load_at
        inc hl
        ex af,af'
        ld a,(hl)
        cp ','
        jr z,.plain
        cp ENTER
        jr z,.plain
        pop hl
.any    call evaluate_datum
        jp z,nonsense
        ld (DATADD),hl
        jp from_calculator
.plain  ld (DATADD),hl
        ex af,af'
        pop hl
        ret

        part
read_string:
        call next_datum
        call evaluate_datum
        jp nz,nonsense
        ld (DATADD),hl
        jp string_from_calculator

; RESTORE DE
        part
restore:
        ex de,hl
        call find_line
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec de
        ld (DATADD),de
        ret
