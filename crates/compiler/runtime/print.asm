; Printing. Plain characters on the screen take a short way, which leaves the system variables as
; the ROM's would. Anything else goes to the ROM: other channels, tokens, scrolling, INK 9.

        part
open_screen:
        ld hl,(STREAM_2)
        ld de,(CHANS)
        add hl,de
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        cp 'S'
        ld a,2
        jr nz,open_for_print
        ld de,-4
        add hl,de
        ld (CURCHL),hl
        res 4,(iy+Y_FLAGS2)
        res 1,(iy+Y_FLAGS)
; Takes up the permanent colours.
screen_colours:
        res 0,(iy+Y_TV_FLAG)
        ld hl,(ATTR_P)
        ld (ATTR_T),hl
        ld hl,P_FLAG
        ld a,(hl)
        and %10101010
        ld (hl),a
        rrca
        or (hl)
        ld (hl),a
        ret
open_printer:
        ld a,3
open_for_print:
        call CHAN_OPEN
        jp TEMPS

        part
open_stream:
        call byte
        cp 16
        jp c,CHAN_OPEN
        report INVALID_STREAM

; These return Z if the next code will go to the screen, with no control code waiting for it.
; They keep BC and DE.
        part
is_upper_screen:
        bit 0,(iy+Y_TV_FLAG)
        ret nz
is_screen:
        ld hl,(CURCHL)
        ld a,(hl)
        cp low PRINT_OUT
        ret nz
        inc hl
        ld a,(hl)
        cp high PRINT_OUT
        ret nz
        bit 1,(iy+Y_FLAGS)
        ret

; Moves to the place on the upper screen that the ROM calls BC, and gives its address in HL.
        part
locate: ld (S_POSN),bc
        ld a,24
        sub b
        ld h,a
        rrca
        rrca
        rrca
        and $e0
        add a,33
        sub c
        ld l,a
        ld a,h
        and $18
        or $40
        ld h,a
        ld (DF_CC),hl
        ret

; AT, with a pair in DE and HL.
        part
print_at:
        call pair
        call is_upper_screen
        jr nz,.by_rom
        ld a,c
        cp 22
        jr nc,.by_rom
        ld h,a
        ld l,22
        ld (TVDATA),hl
        ld a,23
        sub c
        cp (iy+Y_DF_SZ)
        jr c,.by_rom
        inc a
        ld d,a
        ld a,31
        sub b
        jr c,.by_rom
        add a,2
        ld c,a
        ld b,d
        jp locate
.by_rom ld a,22
send_three:
        rst $10
        ld a,c
        rst $10
        ld a,b
        rst $10
        ret

; Sends the control code L, which is INK to OVER, with X.
        part
colour: push hl
        call byte
        pop de
        ld d,a
; The same with the code in E and its number in D.
send_colour:
        call is_screen
        ld a,e
        jr nz,.by_rom
        ld (TVDATA),a
        jp SET_COLOUR
.by_rom rst $10
        ld a,d
        rst $10
        ret

; Makes the temporary colours permanent.
        part
keep_colours:
        jp KEEP_COLOURS

        part
new_line:
        call is_upper_screen
        jr nz,.by_rom
        ld a,(S_POSN+1)
        dec a
        cp (iy+Y_DF_SZ)
        jr c,.by_rom
        cp 24
        jr nc,.by_rom
        ld b,a
        ld c,33
        jp locate
.by_rom ld a,ENTER
        rst $10
        ret

; TAB DE
        part
tab:    call is_screen
        ld b,d
        ld c,e
        ld a,23
        jp nz,send_three
        ld h,e
        ld l,a
        ld (TVDATA),hl
        call PO_FETCH
        ld a,e
.fill   add a,c
        dec a
        and 31
        ret z
        ld c,a
        ld b,0
        ld de,.spaces
        set 0,(iy+Y_FLAGS)
        jp print_string
.spaces ds 31,' '

comma:  call is_screen
        ld a,6
        jp nz,$10
        call PO_FETCH
        ld a,c
        sub 2
        and 16
        jr tab.fill

        part
print_number:
        call digits
        jp z,print_string
        call to_calculator
        call PRINT_FP
        jp clear_calculator

; Copies the eight bytes at HL down a cell at DE, and leaves DE at its last row.
glyph   macro
        rept 7
        ld a,(hl)
        ld (de),a
        inc hl
        inc d
        endm
        ld a,(hl)
        ld (de),a
        endm

; A few plain characters are drawn one by one, which is quicker than setting up a run.
        part
print_string:
        ld a,c
        dec a
        and %11111100
        or b
        jp nz,print_runs
        ld a,(P_FLAG)
        and %01010101
        call z,is_upper_screen
        jp nz,print_runs
.each   ld hl,S_POSN
        ld a,(hl)
        sub 2
        cp 31
        jp nc,print_runs
        ld a,(de)
        sub ' '
        cp 128-' '
        jr nc,.graphic
        dec (hl)
        exx
        ld de,(CHARS)
        inc d
        ld hl,FLAGS
        res 0,(hl)
        and a
        jr nz,.draw
        set 0,(hl)
.draw   add a,a
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,de
        ex de,hl
        ld hl,(DF_CC)
        inc hl
        ld (DF_CC),hl
        dec hl
        ex de,hl
        glyph
        ld a,d
        rrca
        rrca
        rrca
        and 3
        or $58
        ld d,a
        ld hl,(ATTR_T)
        ld a,(de)
        xor l
        and h
        xor l
        ld (de),a
        exx
        inc de
        dec c
        jr nz,.each
        ret
.graphic sub 144-' '
        cp 165-144
        jp nc,print_runs
        dec (hl)
        exx
        ld de,(UDG)
        res 0,(iy+Y_FLAGS)
        jr .draw

        part
print_runs:
        ld a,b
        or c
        ret z
        call is_screen
        jr nz,.by_rom
        ld a,(de)
        cp ' '
        jr c,.control
        cp 165
        jr nc,.by_rom
        ld a,(P_FLAG)
        and %01010000           ; INK 9 or PAPER 9
        jr nz,.by_rom
        push bc
        call PO_FETCH
        ld a,c
        sub 2
        cp 31
        jr c,.run
        jr nz,.not_here
        bit 0,(iy+Y_TV_FLAG)    ; at the start of a row the screen may have to scroll
        jr nz,.not_here
        ld a,(DF_SZ)
        cp b
        jr nc,.not_here
        call locate
        jr .run
.not_here pop bc
.by_rom ld a,(de)
        rst $10
.sent   inc de
        dec bc
        jr print_runs
.control sub 16
        cp 6
        jr nc,.by_rom
        dec bc
        ld a,b
        or c
        inc bc
        jr z,.by_rom
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec bc
        push hl
        push bc
        call send_colour
        pop bc
        pop de
        jr .sent

; HL and BC are the place on the screen, DE is the string, and its length is on the stack.
.run    ld (.place+1),bc
        ld (.cell+1),hl
        push hl
        exx
        pop de
        ld bc,(CHARS)
        exx
        pop hl
        push hl
        dec c
        ld a,h
        and a
        jr nz,.counted
        ld a,l
        cp c
        jr nc,.counted
        ld c,l
.counted ld b,c                 ; at most this many fit in the row
        push bc
        ld ix,.plain
        ld a,(P_FLAG)
        and %00000101
        call nz,.set_masks
        ld c,0                  ; the last character that is no block graphic
        ex de,hl
.next  ld a,(hl)
        add a,a
        jr c,.graphic
        cp ' '*2
        jr c,.stop
        ld c,(hl)
        exx
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,bc
        jp (ix)
.plain  glyph
.drawn  ld a,d
        sub 7
        ld d,a
        inc de
        exx
        inc hl
        djnz .next
.stop   ld a,c                  ; a keyword after a space needs none of its own
        and a
        jr z,.flagged
        res 0,(iy+Y_FLAGS)
        cp ' '
        jr nz,.flagged
        set 0,(iy+Y_FLAGS)
.flagged pop af
        sub b                   ; how many were drawn
        ex de,hl
        pop hl
        ld c,a
        ld b,0
        sbc hl,bc
        push hl
        push de
        ld b,a
.cell   ld hl,0
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or $58
        ld h,a
        ld de,(ATTR_T)
.colour ld a,(hl)
        xor e
        and d
        xor e
        ld (hl),a
        inc l
        djnz .colour
.place  ld hl,0
        ld a,l
        sub c
        ld c,a
        ld b,h
        exx
        push de
        exx
        pop hl
        call PO_STORE
        pop de
        pop bc
        jp print_runs
.graphic cp (165-128)*2
        jr nc,.stop
        sub (144-128)*2
        jr c,.block
        ld c,(hl)
        exx
        add a,a
        add a,a
        ld hl,(UDG)
        add a,l
        ld l,a
        jr nc,.found
        inc h
.found  jp (ix)
.block  ld a,(hl)
        exx
        push bc
        ld b,a
        call PO_GR_1
        pop bc
        ld hl,MEMBOT
        jp (ix)
.set_masks
        ld ix,.masked
        rra
        ld c,a
        sbc a,a
        ld (.over+1),a
        ld a,c
        rra
        rra
        sbc a,a
        ld (.inverse+1),a
        ret
.masked push bc
        ld b,8
.row    ld a,(de)
.over   and 0
        xor (hl)
.inverse xor 0
        ld (de),a
        inc hl
        inc d
        djnz .row
        dec d
        pop bc
        jp .drawn

; Prints B items straight from the program's text at HL. They hold only plain strings and small
; integers. A semicolon is not counted.
        part
print_text:
        ld a,(hl)
        inc hl
        cp '"'
        jr z,.string
        cp T_AT
        jr nc,.keyword
        ld de,comma
        cp ','
        jr z,.mark
        cp "'"
        jr nz,print_text
        ld de,new_line
.mark   push de
        pop ix
.item   push hl
        push bc
        call .jump
.done   pop bc
        pop hl
        djnz print_text
        ret
.jump   jp (ix)
.string push bc
        ld d,h
        ld e,l
        ld bc,0
        cpir
        ld a,b
        cpl
        ld b,a
        ld a,c
        cpl
        ld c,a
        ex (sp),hl
        push hl
        call print_string
        jr .done
.keyword ld c,a
        call .number
        ld ix,tab
        ld a,c
        cp T_TAB
        jr z,.item
        jr c,.at
        sub T_INK-16
        ld d,e
        ld e,a
        ld ix,send_colour
        jr .item
.at     push de
        call .number
        ex (sp),hl
        ex de,hl
        push bc
        call print_at
        jr .done
.number ld a,(hl)
        inc hl
        cp HIDDEN_NUMBER
        jr nz,.number
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        inc hl
        ret
