; The items of PRINT: channels, places and colours.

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
        jr c,.foot
        cp 24
        jr nc,.by_rom
.moved  ld b,a
        ld c,33
        jp locate
.foot   inc a
        call scroll
        ld a,2
        jr z,.moved
.by_rom ld a,ENTER
        rst $10
        ret

; Scrolls the screen if the ROM's row A is just past the foot of the usual upper screen, and there
; is no need to ask. Then returns Z. Keeps DE.
        part
scroll: cp 2
        ret nz
        cp (iy+Y_DF_SZ)
        ret nz
        bit 4,(iy+Y_TV_FLAG)
        ret nz
        ld hl,SCR_CT
        ld a,(hl)
        dec a
        jr nz,.quiet
        inc a
        ret
.quiet  ld (hl),a
        push de
        ld de,$4000
.line   ld h,d                  ; one line of pixels in each row of a third
        ld l,32
        ld bc,7*32
        call .copy
        ld a,d
        cp $50
        jr nc,.next
        add a,8
        ld h,a
        ld c,32
        call .copy
        dec d
.next   inc d
        ld e,c
        bit 3,d
        jr z,.line
        bit 4,d
        jr z,.line
        ld hl,$5820
        ld bc,23*32
        call .copy
        inc b
        call CL_LINE
        call AFTER_SCROLL
        pop de
        xor a
        ret
.copy   rept 32
        ldi
        endm
        jp pe,.copy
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
