; Lines, jumps and subroutines. The ROM's own records are kept throughout: PPC and SUBPPC, and the
; GO SUB stack.

        part
start:  ld sp,(ERR_SP)
        call SET_MIN            ; `let_string` counts on an empty edit line
        call forget_slots
        call forget_loops
        ld hl,(first_line)
        ld de,0
        ld (first_line),de
        jp go_to_line

; Starts line HL.
        part
line:   ld (PPC),hl
        ld (iy+Y_SUBPPC),1
        ret

; Looks at BREAK before a jump to line HL. Every loop passes through this, `resume` or the ROM.
        part
check_break:
        call BREAK_KEY
        ret c
        xor a
; BREAK was pressed on the way to statement A of line HL, which is where CONTINUE will go.
broken: ld (NEWPPC),hl
        ld (NSPPC),a
        report BREAK

; Gives in HL the entry in `lines` for line HL, or for the first after it. BC is left as the number.
        part
find_line:
        ld b,h
        ld c,l
        ld de,(lines)
        ld hl,lines+2
.halve  ld a,d                  ; it is among the DE entries from HL, or just after them
        or e
        ret z
        srl d
        rr e
        push af
        push hl
        add hl,de
        add hl,de
        add hl,de
        add hl,de
        push hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(hl)
        cp b
        jr nz,.known
        inc hl
        ld a,(hl)
        cp c
.known  pop hl
        jr c,.later
        pop hl
        pop af
        jr .halve
.later  inc hl
        inc hl
        inc hl
        inc hl
        pop af
        pop af
        jr c,.halve
        dec de
        jr .halve

; Gives in HL what to jump to for GO TO X.
        part
target: call word
        ex de,hl
        ld a,h
        cp $f0
        jp nc,out_of_range
        call check_break
; The same for line HL.
line_target:
        ld (NEWPPC),hl
        bit 7,h
        jr nz,.direct
        call find_line
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        ret nz
        ld (.cold+1),de
        ld hl,.cold
        ret
.cold   ld hl,0
        jp interpret_line
.direct ld hl,.by_rom           ; the ROM takes such a number for the edit line
        ret
.by_rom ld (iy+Y_NSPPC),0
        jp TAKE_JUMP
go_to_line:
        call line_target
        jp (hl)

; A record spares a search when a loop or a subroutine comes back. It holds a statement's number,
; its line, and the address of its code.

; Makes the record at HL stand for the next statement, whose code is at BC.
        part
record: ld a,(SUBPPC)
        inc a
        ld (hl),a
        inc hl
        ld de,(PPC)
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        ret

; Goes to statement C of line DE, by the record at HL if that still stands for it.
        part
resume: ld a,(hl)
        cp c
        jr nz,search_for_it
        inc hl
        ld a,(hl)
        cp e
        jr nz,search_for_it
        inc hl
        ld a,(hl)
        cp d
        jr nz,search_for_it
resume_known:
        call BREAK_KEY
        ld a,c
        jr nc,.broken
        ld (PPC),de
        dec a
        ld (SUBPPC),a
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        jp (hl)
.broken ex de,hl
        jp broken
search_for_it:
        ex de,hl
        ld a,c
        jp go_to_statement

; Gives in HL the record for the top of the GO SUB stack. Keeps BC and DE.
        part
call_record:
        ld a,(ERR_SP)
        and 7
        ld l,a
        add a,a
        add a,a
        add a,l
        ld hl,.records
        add a,l
        ld l,a
        ret nc
        inc h
        ret
.records ds 8*5

; Calls the subroutine whose code is at HL.
        part
go_sub: pop bc
        pop de                  ; the ROM's error handler stays on top
        ld a,(SUBPPC)
        inc a
        push af
        inc sp
        ld ix,(PPC)
        push ix
        push de
        ld (ERR_SP),sp
        push hl
        call call_record
        call record
        ld hl,(STKEND)
        inc h
        sbc hl,sp
        ret c
        report OUT_OF_MEMORY

; GO SUB X. The way back is stacked before the line is checked, and before BREAK is.
        part
go_sub_x:
        exx
        ex af,af'
        ld hl,.stacked
        jp go_sub
.stacked exx
        ex af,af'
        call target
        jp (hl)

        part
return: call call_record
        pop ix
        pop de
        ld a,d
        cp $3e                  ; the mark under the GO SUB stack
        jr z,.empty
        dec sp
        pop bc
        ld c,b
        push ix
        ld (ERR_SP),sp
        jp resume
.empty  push de
        push ix
        report RETURN_WITHOUT

        part
out_of_range:
        report OUT_OF_RANGE
subscript_wrong:
        report SUBSCRIPT_WRONG
nonsense:
        report NONSENSE
