; Strings. One that waits for an operation is on the stack, as DE and then BC were pushed. New ones
; go in the ROM's workspace, which a statement that makes any starts by emptying.

        part
clear_workspace:
        ld hl,(WORKSP)
        ld (STKBOT),hl
        ld (STKEND),hl
        ret

; Gives in HL room for BC bytes. Keeps BC and DE.
        part
allocate:
        ld hl,(STKBOT)
        push hl
        add hl,bc
        jr c,out_of_memory
        ld (STKBOT),hl
        ld (STKEND),hl
        inc h
        jr z,out_of_memory
        sbc hl,sp
        pop hl
        ret c
out_of_memory:
        report OUT_OF_MEMORY

; Copies BC bytes, which may be none, from HL to DE.
        part
copy:   ld a,b
        or c
        ret z
        ldir
        ret

        part
copy_to_workspace:
        call allocate
        push hl
        push bc
        ex de,hl
        call copy
        pop bc
        pop de
        ret

; For the string or string array at HL, gives in A the number of its subscripts, and in HL the
; address of the first's limit. The length of a row follows the limits.
        part
shape:  dec hl
        bit 7,(hl)
        inc hl
        ld a,0
        ret z
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        dec a
        ret

        part
string: resolve
string_at:
        call shape
        jp nz,subscript_wrong
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ex de,hl
        ret

; Starts on the subscripts of what may be an array. They are kept as a numeric array's are.
        part
string_array:
        resolve
        call shape
        jp begin_subscripts

; DE is a subscript that a comma follows.
string_subscript:
        pop ix
        pop bc
        pop hl
        pop af
        and a
        jp z,nonsense
        call take_subscript
        jp keep_subscripts

; DE is the last, and picks either a row or one of its characters.
last_string_subscript:
        pop ix
        pop bc
        pop hl
        pop af
        push ix
        and a
        jr nz,.row
        push de
        call row_at
        pop hl
        jp character_at
.row    call take_subscript
        jr is_row

; There are no more subscripts: gives the row.
row:    pop ix
        pop bc
        pop hl
        pop af
        push ix
        and a
is_row: jp nz,subscript_wrong
row_at: ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        push hl
        ld h,b
        ld l,c
        call times
        pop de
        add hl,de
        ex de,hl
        pop bc
        ret

; Character DE of the waiting string.
        part
character:
        pop hl
        pop bc
        ex (sp),hl
        ex de,hl
; Character HL of the string.
character_at:
        dec hl
        ld a,l
        sub c
        ld a,h
        sbc a,b
        jp nc,subscript_wrong
        add hl,de
        ex de,hl
        ld bc,1
        ret

; A slice of the waiting string, from the number on top of it to its end, or to DE.
        part
slice_to_end:
        ld hl,4
        add hl,sp
        ld e,(hl)
        inc hl
        ld d,(hl)
slice:  pop ix
        pop bc
        pop hl
        and a
        sbc hl,de
        sbc a,a                 ; not 0 if it goes past the end
        ex de,hl
        and a
        sbc hl,bc
        pop de
        push ix
        jr c,empty
        and a
        jp nz,subscript_wrong
        or b
        or c
        jp z,subscript_wrong
        ex de,hl
        add hl,bc
        dec hl
        ex de,hl
        ld b,h
        ld c,l
        inc bc
        ret
empty:  ld bc,0
        ret

; The waiting string AND X.
        part
string_and:
        call test
        pop hl
        pop bc
        pop de
        jr nz,.kept
        ld bc,0
.kept   jp (hl)

; The waiting string plus this one.
        part
join:   pop ix
        ld (.second+1),de
        ld (.length+1),bc
        pop hl
        push hl
        add hl,bc
        jp c,out_of_memory
        ld b,h
        ld c,l
        call allocate
        ld (.result+1),hl
        ex de,hl
        ld h,b
        ld l,c
        pop bc
        ex (sp),hl
        call copy
.second ld hl,0
.length ld bc,0
        call copy
.result ld de,0
        pop bc
        jp (ix)

; Compares the waiting string with this one: Z if they are equal, and carry if it comes first.
        part
compare:
        pop ix
        pop hl
        push hl
        and a
        sbc hl,bc
        pop hl
        jr nc,.shorter
        ld b,h
        ld c,l
.shorter ex af,af'              ; the lengths decide if nothing else does
        pop hl
        ex de,hl
.byte   ld a,b
        or c
        jr z,.same
        ld a,(de)
        cp (hl)
        jr nz,.known
        inc de
        inc hl
        dec bc
        jr .byte
.same   ex af,af'
.known  jp (ix)

; Writes this string over the waiting one, cut or padded to fit.
        part
overwrite:
        pop ix
        pop hl
        ex (sp),ix
        and a
        sbc hl,bc
        jr nc,.fits
        add hl,bc
        ld b,h
        ld c,l
        ld hl,0
.fits   push hl                 ; the padding
        push ix
        pop hl
        and a
        sbc hl,de
        jr c,.apart
        sbc hl,bc
        call c,copy_to_workspace
.apart  push ix
        pop hl
        ex de,hl
        call copy
        pop bc
.pad    ld a,b
        or c
        ret z
        ld a,' '
        ld (de),a
        inc de
        dec bc
        jr .pad

; Gives the string to the variable whose slot is at HL. As in the ROM, it then comes last.
        part
let_string:
        ld (.slot+1),hl
        push de
        push bc
        call TEST_ROOM
.slot   ld hl,0
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        inc d
        dec d
        jr nz,.there
        call search
        ex de,hl
        jr nc,.there
        ld de,(E_LINE)
        dec de
        jp .append
.there  ex de,hl
        dec hl
        bit 7,(hl)
        jr z,.simple
        inc hl
        call string_at
        pop hl
        pop ix
        push de
        push bc
        push ix
        pop de
        ld b,h
        ld c,l
        call overwrite
        ret
.simple pop bc
        pop de
        push hl
        and a
        sbc hl,de
        jr nc,.safe
        ld hl,(WORKSP)
        scf
        sbc hl,de
        call nc,copy_to_workspace ; it is among the variables that will move
.safe   pop hl
        push de
        push bc
        push hl
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        add hl,bc
        ex de,hl
        ld hl,(E_LINE)
        scf
        sbc hl,de
        jr z,.is_last
        inc bc
        inc bc
        inc bc
        ld (.size+1),bc
        ld b,h
        ld c,l
        ex de,hl
        pop de
        push de
        ldir
        ex de,hl
        ex (sp),hl
        ex de,hl                ; DE is the old place, and the new one is on the stack
        ld hl,(highest)
        sbc hl,de
        jr c,.strings
        call forget_slots
        jr .is_last
.strings ld hl,string_slots
        ld b,(hl)
.each   inc hl
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,.stays
        push de
.size   ld de,0
        dec hl
        ld a,(hl)
        sub e
        ld (hl),a
        inc hl
        ld a,(hl)
        sbc a,d
        ld (hl),a
        pop de
.stays  inc hl
        inc hl
        djnz .each
.is_last pop de
.append ld hl,(.slot+1)
        inc de
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(hl)
        ex de,hl
        dec hl
        ld (hl),a
        inc hl
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        pop de
        ex de,hl
        call copy
        ex de,hl
        ld (hl),$80
        inc hl
        ld (E_LINE),hl
        ld (hl),ENTER
        inc hl
        ld (hl),$80
        inc hl
        ld (WORKSP),hl
        jp clear_workspace

        part
len:    ld d,b
        ld e,c
        jp small

        part
code:   ld a,b
        or c
        jr z,.known
        ld a,(de)
.known  jp small_byte

        part
chr:    call byte
character_a:
        ld bc,1
        call allocate
        ld (hl),a
        ex de,hl
        ret

; A function's string parameter, at HL.
        part
store_parameter:
        ld (hl),0
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        ret
load_parameter:
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        ret

; If X is a whole number of at most 65535, gives its digits as a string, and Z. Otherwise keeps X.
        part
digits: inc c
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
        call digits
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
