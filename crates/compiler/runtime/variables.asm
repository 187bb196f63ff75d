; Variables lie where the ROM keeps them, in its format and its order. A slot remembers where.

        part
forget_slots:
        ld hl,0
        ld (highest),hl
        ld hl,number_slots
        call .table
        ld hl,string_slots
.table  ld a,(hl)
        and a
        ret z
        ld b,a
        inc hl
        inc hl
        ld de,4
.slot   ld (hl),d
        add hl,de
        djnz .slot
        ret
; No slot but a string's points above this.
highest: dw 0

; Fills the slot at HL, and gives its content in HL. If there is no such variable, sets carry and
; gives the name's address in DE.
        part
search: push hl
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,(VARS)
.entry  ld a,(hl)
        cp $80
        jr z,.absent
        ld a,(de)
        xor (hl)
        add a,a                 ; bit 7 marks a FOR variable or a string array
        jr nz,.other
        ld a,(de)
        and $e0
        cp $a0
        jr nz,.found
        push hl
        push de
.letter inc hl
        inc de
        ld a,(de)
        cp (hl)
        jr nz,.differs
        add a,a
        jr nc,.letter
        pop de
        pop af
        jr .found
.differs pop de
        pop hl
.other  push de
        call NEXT_ONE
        ex de,hl
        pop de
        jr .entry
.absent pop hl
        scf
        ret
.found  inc hl
        ld a,(de)
        ex de,hl
        pop hl
        ld (hl),e
        inc hl
        ld (hl),d
        and $e0
        cp $40
        jr z,.done
        ld hl,(highest)
        and a
        sbc hl,de
        jr nc,.done
        ld (highest),de
.done   ex de,hl
        and a
        ret

; Gives in HL the slot that was loaded just before the call to our caller's caller.
        part
callers_slot:
        ld hl,4
        add hl,sp
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,-5
        add hl,de
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; For `resolve`. Keeps X.
        part
find_variable:
        exx
        ex af,af'
        call callers_slot
        call search
        jr nc,found_variable
        report NOT_FOUND
found_variable:
        push hl
        ex af,af'
        exx
        pop hl
        ret

; The same, but it makes a numeric variable that is not there.
        part
make_variable:
        exx
        ex af,af'
        call callers_slot
        push hl
        call search
        jr nc,.there
        push de
        ld bc,1
        ld a,(de)
        add a,a
        jr nc,.sized
.letter inc bc
        inc de
        ld a,(de)
        add a,a
        jr nc,.letter
.sized  push bc
        ld hl,5
        add hl,bc
        ld b,h
        ld c,l
        ld hl,(E_LINE)
        dec hl
        push hl
        call MAKE_ROOM
        pop de
        pop bc
        pop hl
        ldir
        pop hl
        push hl
        call search
.there  pop de
        jp found_variable

; Routines whose names end in `_at` take the address of a number in HL. Those without take a slot's
; content, or any other address.

        part
load:   resolve
; Leaves HL at the last byte.
load_at:
        fetch_x
        ret

        part
store:  inc h
        dec h
        call z,make_variable
; Keeps X, and leaves HL at the last byte.
store_at:
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),a
        ret

; Makes X the right operand, at HL, and takes the left one from the stack.
        part
pop_left:
        ld (operand),bc
        ld (operand+2),de
        ld (operand+4),a
        pop hl
        pop bc
        pop de
        pop af
        push hl
        ld hl,operand
        ret

        part
operand: ds 5

; Exchanges X and the number at HL, which is left as it was: HL is given a copy. It must not be the
; copy from last time.
        part
swap:   ld (.copy),bc
        ld (.copy+2),de
        ld (.copy+4),a
        fetch_x
        ld hl,.copy
        ret
.copy   ds 5
