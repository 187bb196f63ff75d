; Hands operations to the ROM's calculator.

; Puts X on the calculator's stack.
        part
to_calculator:
        ld hl,(STKEND)
        call store_at
        inc hl
        ld (STKEND),hl
        ret

; Takes X from the calculator's stack, and drops whatever the ROM left under it.
        part
from_calculator:
        ld hl,(STKEND)
        ld de,-5
        add hl,de
        call load_at
clear_calculator:
        ld hl,(STKBOT)
        ld (STKEND),hl
        ret

; Has the ROM do operation IXL on X and the number at HL.
        part
rom_binary:
        push hl
        call to_calculator
        pop hl
        call load_at
; The same on X alone.
rom_unary:
        call to_calculator
; The same on what is on the calculator's stack.
rom_number:
        call calculate
        jp from_calculator

        part
calculate:
        ld b,ixl
        rst $28
        db F_BY_B,F_END
        ret

; Has the ROM do operation IXL, which gives a string.
        part
rom_string:
        call calculate
string_from_calculator:
        call STK_FETCH
        jp clear_calculator
