; The program's text is still in memory, so the ROM can run any statement, on the same variables.
; This drives it one statement at a time, and goes back to compiled code as soon as it can.

; Runs the one statement whose text is at HL. If it jumps, this does not return.
        part
by_rom: pop de                  ; GO SUB and CLEAR expect nothing else on the stack
        ld (.back+1),de
        ld (CH_ADD),hl
        call before_command
        call run_command
        call after_command
        jp z,take_jump
.back   jp 0

; Gives the command's token in A, and B as the ROM wants it.
before_command:
        call SET_WORK
        call note_variables
        rst $18
        ld (token),a
        ld b,0
        ret

; The ROM's own POKE could write over the code.
run_command:
        cp T_POKE
        jp nz,RUN_COMMAND
        rst $20
        call EXPT_2NUM
        call TWO_PARAM
        jp guarded_poke

; Returns Z if the command asked for a jump.
after_command:
        call SET_WORK
        call is_rom_needed
        jr c,leave_for_good
        ld a,0
token   equ $-1
        ld hl,.movers
        ld bc,6
        cpir
        call z,forget_slots
        call BREAK_KEY
        jr c,check_variables
        report BREAK
; These can move or rename variables, and leave their total size the same.
.movers db T_LET,T_DIM,T_READ,T_INPUT,T_LOAD,T_POKE

note_variables:
        ld hl,(E_LINE)
        ld (old_end),hl
        ret

; Returns Z if a jump has been asked for.
check_variables:
        call forget_loops
        ld de,0
old_end equ $-2
        ld hl,(E_LINE)
        and a
        sbc hl,de
        call nz,forget_slots
        bit 7,(iy+Y_NSPPC)
        ret

; Sets carry if the program has made errors come back into the interpreter's own frames on the stack,
; or has made DEFADD lend it variables. It must be two calls deep.
is_rom_needed:
        ld a,(DEFADD+1)
        add a,255
        ret c
        ld hl,(ERR_SP)
        sbc hl,sp
        ld de,16
        add hl,de
        ld a,h
        and a
        ret nz
        ld a,l
        cp 16+3
        ret

; Lets the ROM's own loop go on from the next statement. Only RUN comes back to compiled code.
leave_for_good:
        pop hl
        bit 7,(iy+Y_NSPPC)
        jp z,TAKE_JUMP
        ld hl,(PPC)
        ld (NEWPPC),hl
        ld a,(SUBPPC)
        inc a
        ld (NSPPC),a
        jp TAKE_JUMP

; Follows a statement that may have written to the system variables, such as NSPPC for a jump.
        part
check_jump:
        call is_rom_needed
        jp c,leave_for_good
        bit 7,(iy+Y_NSPPC)
        ret nz
        pop hl
        jp take_jump

; Goes where NEWPPC and NSPPC say.
        part
take_jump:
        ld hl,(NEWPPC)
        ld a,(NSPPC)
        bit 7,h
        jp nz,TAKE_JUMP
        ld (iy+Y_NSPPC),255
; Goes to statement A of line HL. For 0, any later line will do.
go_to_statement:
        and a
        jp z,go_to_line
        push af
        call find_line
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        ld a,(hl)
        cp b
        jr nz,lost
        inc hl
        ld a,(hl)
        dec hl
        cp c
        jr nz,lost
        pop af
        dec a
        ld e,':'                ; the ROM cannot jump to just after THEN
        jr nz,interpret_after
        ld h,b
        ld l,c
        jp go_to_line
lost:   report STATEMENT_LOST

; Interprets the rest of this line, from the start of the statement that has begun.
interpret_rest:
        ld hl,(PPC)
        call find_line
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,(SUBPPC)
        dec a
        ld e,T_THEN
        jr interpret_after

; Interprets the line whose text is at HL.
interpret_line:
        xor a
; The same, after its first A statements. The last of them may end in E.
interpret_after:
        ld ixl,e
        ld d,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld (PPC),de
        ld (SUBPPC),a
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld (CH_ADD),hl
        push hl
        inc hl
        add hl,bc
        ld (NXTLIN),hl
        pop hl
        and a
        jr z,.step
        ld d,a
        inc d
        ld e,0
        call EACH_STMT
        jr nz,lost
        cp ixl
        jr z,.step
.ended  rst $18
        cp ENTER
        jr z,.line_over
        cp ':'
        jp nz,nonsense
.step   rst $20
.begin  inc (iy+Y_SUBPPC)
        jp m,nonsense
        call before_command
        cp ':'
        jr z,.step
        cp ENTER
        jr z,.line_over
        cp T_REM                ; the ROM would not come back from these
        jr z,.line_over
        cp T_IF
        jr z,.condition
        ld hl,last_command
        cp (hl)
        jp z,RUN_AND_GO_ON
        cp T_RETURN
        jp z,return
        call run_command
        call after_command
        jr nz,.ended
        ld a,(token)
        cp T_NEXT
        ld hl,(NEWPPC)
        call z,LINE_ADDR        ; only so that a loop takes as long as it always did
        jp take_jump
.condition
        rst $20
        call EXPT_1NUM
        rst $18
        cp T_THEN
        jp nz,nonsense
        rst $20
        call check_variables
        call from_calculator
        call test
        jr nz,.begin
.line_over
        ld hl,(NXTLIN)
        ld a,(hl)
        inc a
        ret z                   ; off the end of the program
        ld d,(hl)
        inc hl
        ld e,(hl)
        ex de,hl
        jp go_to_line

; Starts a statement that may yet be handed to the ROM by `restart`.
        part
may_restart:
        pop hl
        ld (restart+1),sp
        jp (hl)
restart:
        ld sp,0
        jp interpret_rest
