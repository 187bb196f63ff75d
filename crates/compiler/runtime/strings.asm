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
