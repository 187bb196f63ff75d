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
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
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

; Exchanges X and the number at HL, which is left as it was: HL is given a copy.
        part
swap:   push bc
        push de
        push af
        call load_at
        pop hl
        ld (operand+3),hl
        pop hl
        ld (operand+2),hl
        pop hl
        ld (operand),hl
        ld hl,operand
        ret

; Only makes sure that the variable is there, as the ROM does before it reads a subscript.
        part
exists: resolve
        ret

; For an array of one dimension, goes on with element X's offset, in numbers, in DE, and the first
; element's address in HL.
find_element macro
        resolve
        ex af,af'
        ld a,b
        or c
        jr z,.whole
        ex af,af'
        push hl
        call word
        pop hl
.whole  inc hl
        inc hl
        ld a,(hl)
        dec a
        jp nz,subscript_wrong
        inc hl
        dec de
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jp nc,subscript_wrong
        inc hl
        endm

; Moves HL on by DE numbers.
step_over macro
        add hl,de
        ex de,hl
        add hl,hl
        add hl,hl
        add hl,de
        endm

; Gives element X's address in HL, or its value in X.
        part
element:
        find_element
        step_over
        ret

        part
load_element:
        find_element
        step_over
        jp load_at

; While subscripts are read, the stack holds how many are still to come (A), the address of the next
; dimension (HL), and the index so far (BC).

        part
array:  resolve
        inc hl
        inc hl
        ld a,(hl)
        inc hl
begin_subscripts:
        pop ix
        ld bc,0
keep_subscripts:
        push af
        push hl
        push bc
        jp (ix)

; Takes in subscript DE. Returns Z if it was the last.
        part
take_subscript:
        push af
        dec de
        push de
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ex (sp),hl
        push hl
        and a
        sbc hl,de
        jp nc,subscript_wrong
        ld h,b
        ld l,c
        call times
        pop bc
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        pop af
        dec a
        ret

; DE is a subscript that a comma follows.
        part
subscript:
        pop ix
        pop bc
        pop hl
        pop af
        call take_subscript
        jp nz,keep_subscripts
        jp subscript_wrong

; DE is the last. Gives the element in HL.
last_subscript:
        pop ix
        pop bc
        pop hl
        pop af
        call take_subscript
        jp nz,subscript_wrong
        ld d,b
        ld e,c
        step_over
        jp (ix)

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
