; The parameters of FN, which are kept in the DEF FN, as by the ROM.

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
