; Draws strings. Plain characters on the screen take a short way, which leaves the system variables
; as the ROM's would. Anything else goes to the ROM: other channels, tokens, `scroll?`, INK 9.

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
        jr z,.new_row
        inc a
        jr nz,.not_here
        dec b
        ld c,33
.new_row bit 0,(iy+Y_TV_FLAG)   ; at the start of a row the screen may have to scroll
        jr nz,.not_here
        ld a,(DF_SZ)
        cp b
        jr c,.placed
        ld a,b
        call scroll
        jr nz,.not_here
        ld bc,3*256+33
.placed call locate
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
