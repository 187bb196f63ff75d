; Assignments to strings.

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
