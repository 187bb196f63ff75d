; Lines, jumps, subroutines and loops. The ROM's own records are kept throughout: PPC and SUBPPC,
; the GO SUB stack, and the line and statement in a FOR variable.

        part
start:  ld sp,(ERR_SP)
        call SET_MIN            ; `let_string` counts on an empty edit line
        call forget_slots
        call forget_loops
        ld hl,(first_line)
        ld de,0
        ld (first_line),de
        jp go_to_line

; Runs off the end of the program.
        part
finish: ld sp,(ERR_SP)
        ret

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

; FOR, with the first value and the limit on the stack, the step in X, and a slot in HL.
; Returns NZ if there are no laps to run.
        part
for:    inc h
        dec h
        call z,make_variable
        pop ix
        push af
        push de
        push bc
        ld bc,5
        dec hl
        bit 7,(hl)
        set 7,(hl)
        inc hl
        add hl,bc
        jr nz,.ready
        push hl
        ld c,13
        call MAKE_ROOM
        call forget_slots
        pop hl
.ready  ld bc,12
        add hl,bc
        ld a,(SUBPPC)
        inc a
        ld (hl),a
        dec hl
        ld de,(PPC)
        ld (hl),d
        dec hl
        ld (hl),e
        ld a,3
.field  ex af,af'
        pop bc
        pop de
        pop af
        dec hl
        ld (hl),a
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        ex af,af'
        dec a
        jr nz,.field
        ex af,af'
        push ix
        ld (new_loop),hl
        jp is_past_limit

; A loop's record comes after five more bytes: a 0 if the others are good, the step and the limit.
; They are good if both are small integers and not negative, and only compiled code has run since.

; Fills in those at HL for the FOR that has just run, whose first lap follows the call.
mark:   ex de,hl
        ld ix,0
new_loop equ $-2
        ld a,(ix+5)
        or (ix+6)
        or (ix+10)
        or (ix+11)
        ld (de),a
        inc de
        push ix
        pop hl
        ld bc,12
        add hl,bc
        ldi
        ldi
        ld bc,-7
        add hl,bc
        ldi
        ldi
        ex de,hl
        pop bc
        push bc
        jp record

; Keeps BC.
        part
forget_loops:
        ld hl,loops
        ld a,(hl)
        inc hl
        ld de,10
.loop   and a
        ret z
        ld (hl),e
        add hl,de
        dec a
        jr .loop

; Returns NZ if X, the value of the FOR variable at HL, is past its limit.
        part
is_past_limit:
        push de
        ld de,11
        add hl,de
        bit 7,(hl)
        pop de
        dec hl
        dec hl
        dec hl
        dec hl
        dec hl
        dec hl
        jp z,greater_at
        jp less_at

; NEXT, with a slot in HL and what `mark` filled in at DE. It returns only when the loop is over.
        part
next:   resolve
        dec hl
        bit 7,(hl)
        jr z,.no_loop
        inc hl
        ld a,(de)
        or (hl)
        inc hl
        or (hl)
        jr nz,.any
        inc hl
        inc de
        ld a,(de)
        add a,(hl)
        ld c,a
        inc hl
        inc de
        ld a,(de)
        adc a,(hl)
        jr c,.too_big
        ld (hl),a
        ld b,a
        dec hl
        ld (hl),c
        ex de,hl
        inc hl
        ld a,(hl)
        sub c
        inc hl
        ld a,(hl)
        sbc a,b
        ret c
        pop af
        inc hl
        ld c,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        jp resume_known
.too_big dec de
        dec de
        dec hl
        dec hl
.any    dec hl
        push de
        push hl
        call load_at
        push de
        ld de,6
        add hl,de
        pop de
        call add_at
        pop hl
        push hl
        call store_at
        pop hl
        push hl
        call is_past_limit
        pop hl
        pop de
        ret nz
        pop af
        ld bc,17
        add hl,bc
        ld c,(hl)
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        ex de,hl
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        jp resume
.no_loop report NEXT_WITHOUT_FOR

; Passes over a loop with no laps, whose NEXT is statement A of line HL.
        part
skip_loop:
        ld (PPC),hl
        ld (SUBPPC),a
        jp forget_loops

; Returns Z if X is zero. Keeps X.
        part
test:   ld l,a
        ld a,c
        or b
        or d
        or e
        ld a,l
        ret

; Makes the parameters at HL those that VAL and machine code see. The function ends by
; jumping to `leave_function`.
        part
enter_function:
        ld de,(DEFADD)
        ld (DEFADD),hl
        pop hl
        push de
        jp (hl)
leave_function:
        pop hl
        ld (DEFADD),hl
        ret

        part
out_of_range:
        report OUT_OF_RANGE
subscript_wrong:
        report SUBSCRIPT_WRONG
nonsense:
        report NONSENSE
