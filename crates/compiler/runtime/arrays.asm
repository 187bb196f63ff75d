; The elements of arrays, and the rows of string arrays.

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
