; Memory, ports and machine code.

        part
usr:    push_x
        call note_variables
        pop bc
        pop de
        pop af
        ld ixl,F_USR
        call rom_unary
        push_x
        call check_variables
        pop bc
        pop de
        pop af
        ret

        part
usr_string:
        call STK_ST_0
        ld ixl,F_USR_S
        jp rom_number

; These take an address or a port in DE.

        part
peek:   set 6,(iy+Y_FLAGS)      ; the ROM has just read a number, and FLAGS would show that
        ld a,(de)
        jp small_byte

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

; The code lies within the program, so a POKE there must stop it.
        part
poke:   call address_and_byte
        ld hl,(PROG)
        scf
        sbc hl,bc
        jr nc,.below
        ld hl,(VARS)
        scf
        sbc hl,bc
        jr nc,.refused
        ld (bc),a
        ld hl,(E_LINE)
        sbc hl,bc
        ret c
        jp forget_loops
.below  ld (bc),a
        jp check_jump
.refused report RAMTOP_NO_GOOD
