; The run-time library of compiled Sinclair BASIC. A tape that holds parts of it may be copied, sold
; and changed freely, with no notice or credit.
;
; Each `part` goes on a tape only if something refers to it. So no code runs on from one part into
; the next, no `jr` leaves its part, and an address is only ever used whole.
;
; A number is the ROM's five bytes, in C, B, E, D and A. It is called X. So a small integer has C and
; A zero, its sign (0 or 255) in B, and its value in DE; a float has its exponent in C. The ROM has
; one odd number, the small integer -65536, which some of its routines read as zero. So do ours.
; A string is its address in DE and its length in BC.
;
; Between statements the stack is as the ROM leaves it, with SP equal to ERR_SP. IY stays the ROM's.
; A routine may change any other register unless it says otherwise.

part    macro
        org $+GAP
        endm

; Stops with a report.
report  macro code
        rst 8
        db code-1
        endm

; Follows `ld hl,(slot)` and a call: if the slot is empty, looks for the variable.
resolve macro
        inc h
        dec h
        call z,find_variable
        endm

push_x  macro
        push af
        push de
        push bc
        endm

pop_x   macro
        pop bc
        pop de
        pop af
        endm

; Loads X from HL, and leaves that at the last byte.
fetch_x macro
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
        endm

; Does an operation on X and the number at an address.
with    macro operation,address
        ld hl,address
        call operation
        endm

; Goes on with HL at the second operand's value if both are small integers and neither is negative.
unsigned_or macro otherwise
        ex af,af'
        ld a,(hl)
        inc hl
        or (hl)
        or b
        or c
        jr nz,otherwise
        inc hl
        endm

NEXT_WITHOUT_FOR equ 1
NOT_FOUND       equ 2
SUBSCRIPT_WRONG equ 3
OUT_OF_MEMORY   equ 4
NUMBER_TOO_BIG  equ 6
RETURN_WITHOUT  equ 7
INVALID_ARGUMENT equ 10
OUT_OF_RANGE    equ 11
NONSENSE        equ 12
OUT_OF_DATA     equ 14
BREAK           equ 21
RAMTOP_NO_GOOD  equ 22
STATEMENT_LOST  equ 23
INVALID_STREAM  equ 24

; System variables
DEFADD  equ 23563
TVDATA  equ 23566
STREAM_2 equ 23578
CHARS   equ 23606
FLAGS   equ 23611
TV_FLAG equ 23612
ERR_SP  equ 23613
NEWPPC  equ 23618
NSPPC   equ 23620
PPC     equ 23621
SUBPPC  equ 23623
BORDCR  equ 23624
VARS    equ 23627
DEST    equ 23629
CHANS   equ 23631
CURCHL  equ 23633
PROG    equ 23635
NXTLIN  equ 23637
DATADD  equ 23639
E_LINE  equ 23641
CH_ADD  equ 23645
WORKSP  equ 23649
STKBOT  equ 23651
STKEND  equ 23653
BREG    equ 23655
DF_SZ   equ 23659
STRLEN  equ 23666
SEED    equ 23670
UDG     equ 23675
COORDS  equ 23677
DF_CC   equ 23684
S_POSN  equ 23688
SCR_CT  equ 23692
ATTR_P  equ 23693
ATTR_T  equ 23695
P_FLAG  equ 23697
MEMBOT  equ 23698

; Some of them as offsets from IY
Y_FLAGS  equ 1
Y_TV_FLAG equ 2
Y_NSPPC  equ 10
Y_SUBPPC equ 13
Y_FLAGS2 equ 48
Y_DF_SZ  equ 49
Y_P_FLAG equ 87

; Tokens
T_SCREEN equ $aa
T_AT    equ $ac
T_TAB   equ $ad
T_VAL_S equ $ae
T_VAL   equ $b0
T_FN    equ $a8
T_STR   equ $c1
T_THEN  equ $cb
T_INK   equ $d9
T_READ  equ $e3
T_DATA  equ $e4
T_DIM   equ $e9
T_REM   equ $ea
T_INPUT equ $ee
T_LOAD  equ $ef
T_LET   equ $f1
T_NEXT  equ $f3
T_POKE  equ $f4
T_IF    equ $fa
T_RETURN equ $fe
HIDDEN_NUMBER equ 14
ENTER   equ 13

; The ROM's routines, and places within them
KEY_SCAN        equ $028e
K_TEST          equ $031e
K_DECODE        equ $0333
PRINT_OUT       equ $09f4
PO_STORE        equ $0adc
PO_FETCH        equ $0b03
PO_GR_1         equ $0b38
PO_ATTR         equ $0bdb
AFTER_SCROLL    equ $0cd5
TEMPS           equ $0d4d
CLS_LOWER       equ $0d6e
RESET_LOWER     equ $0d94
HOME_UPPER      equ $0dc9
CL_LINE         equ $0e44
CHAN_OPEN       equ $1601
CHAN_FLAG       equ $1615
MAKE_ROOM       equ $1655
SET_MIN         equ $16b0
SET_WORK        equ $16bf
LINE_ADDR       equ $196e
EACH_STMT       equ $198b
NEXT_ONE        equ $19b8
RUN_AND_GO_ON   equ $1b3d
RUN_COMMAND     equ $1b41
TAKE_JUMP       equ $1b7d
EXPT_2NUM       equ $1c7a
EXPT_1NUM       equ $1c82
KEEP_COLOURS    equ $1cad
LOOK_PROG       equ $1d86
TWO_PARAM       equ $1e85
TEST_ROOM       equ $1f05
BREAK_KEY       equ $1f54
SET_COLOUR      equ $2211
SET_BORDER      equ $2297
PIXEL_ADD       equ $22aa
PLOT_SUB        equ $22e5
DRAW_LINE       equ $24ba
SCANNING        equ $24fb
READ_SCREEN     equ $2538
STK_ST_0        equ $2ab1
STK_FETCH       equ $2bf1
PRINT_FP        equ $2de3

; The calculator's operations
F_MULTIPLY equ $04
F_DIVIDE equ $05
F_POWER equ $06
F_ADD   equ $0f
F_VAL_S equ $18
F_USR_S equ $19
F_READ_IN equ $1a
F_VAL   equ $1d
F_INT   equ $27
F_USR   equ $2d
F_STR   equ $2e
F_END   equ $38
F_BY_B  equ $3b

; What the compiler supplies.

; A count, then for each line the address of its text, and that of its code or 0. One more entry
; stands for all that is past the last line.
        part
lines:

; A count, then a slot for each numeric variable and array: the address just past its name, with a
; high byte of 0 while that is not known, and the address of its name as the ROM would store it.
        part
number_slots:

; The same for strings.
        part
string_slots:

; A count, then ten bytes for each letter that has a loop. See `mark`.
        part
loops:

; The line to start at. After that it is 0, for RUN.
        part
first_line:

; The token for LOAD if the program can load another over itself, or else 0.
        part
last_command:

; A routine that gives in HL the end of what PEEK, POKE and USR may not reach.
        part
guarded_end:
