; Memory, ports and machine code.

        part
usr:    push_x
        call word
        call guard
        call note_variables
        pop_x
        ld ixl,F_USR
        call rom_unary
        push_x
        call check_variables
        pop_x
        ret

        part
usr_string:
        call STK_ST_0
        ld ixl,F_USR_S
        jp rom_number

; These take an address or a port in DE.

        part
peek_known:
        set 6,(iy+Y_FLAGS)      ; the ROM has just read a number, and FLAGS would show that
        ld a,(de)
        jp small_byte

; Stops the program if the interpreter would have found something else there.
        part
peek:   ld a,d
        cp high PROG
        jp c,peek_known
        call z,check_system
        call guard
        jp peek_known

; Stops if DE is in what the compiler has changed or moved. Sets carry if it is above that.
; Keeps BC and DE.
        part
guard:  ld hl,(PROG)
        scf
        sbc hl,de
        ret nc
        call guarded_end
        scf
        sbc hl,de
        ret c
        report RAMTOP_NO_GOOD

; Stops if E is the low byte of a system variable that only the interpreter keeps. Keeps C and DE.
        part
check_system:
        ld hl,.unkept
        ld b,9
        jr .each
; The same for those that steer it through the text.
.steering ld hl,.pointers
        ld b,3
.each   ld a,e
        sub (hl)
        inc hl
        cp (hl)
        inc hl
        jr c,.refused
        djnz .each
        ret
.refused report RAMTOP_NO_GOOD
.unkept db low DEFADD,2,low NEWPPC,2,low DEST,2,low BREG,1,low STRLEN,4,low MEMBOT,30
.pointers db low NXTLIN,2,low CH_ADD,2,low PROG,2

        part
port_in:
        ld b,d
        ld c,e
        in a,(c)
        jp small_byte

; Gives X in DE, and NZ if it is no address. POKE and OUT keep both on the stack.
        part
address:
        ld l,a
        ld a,b
        or c
        ret z
        ld a,l
        jp round

; Takes that address into BC, and the signed byte in HL into A.
        part
address_and_byte:
        pop ix
        pop de
        pop bc
        pop af
        push de
        jp nz,out_of_range
        ld a,l
        dec h
        jr z,.negative
        inc h
        jp nz,out_of_range
        jp (ix)
.negative neg
        jp (ix)

        part
port_out:
        call address_and_byte
        out (c),a
        ret

        part
poke:   call address_and_byte
        ld d,a
        ld a,b
        cp high PROG
        ld a,d
        jr nc,.checked
        ld (bc),a
        ret
.checked call guarded_poke
        jr nc,.system
        ld hl,(E_LINE)
        sbc hl,de
        ret c
.forget call forget_slots       ; it may have renamed a variable, or changed a loop
        jp forget_loops
.system ld a,e
        sub low VARS
        cp CH_ADD-VARS
        jr c,.forget
        jp check_jump

; Puts A at BC, and gives that in DE, with the flags of `guard`.
        part
guarded_poke:
        ld d,b
        ld e,c
        ld c,a
        ld a,d
        cp high PROG
        call z,check_system.steering
        call guard
        ld a,c
        ld (de),a
        ret
