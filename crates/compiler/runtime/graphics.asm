; Pixels, lines and attributes.

; Starts PLOT or DRAW, which leave the paper as it is unless they name one.
        part
begin_drawing:
        call screen_colours
        ld hl,ATTR_T+1
        ld a,(hl)
        or %11111000
        ld (hl),a
        res 6,(iy+Y_P_FLAG)
        ret

; These take a pair in DE and HL.

        part
plot:   call pair
        call PLOT_SUB
        jp TEMPS

        part
point:  call pair
        call PIXEL_ADD
        ld c,(hl)
.bit    sla c                   ; A counts the pixels to the left of ours
        dec a
        jp p,.bit
        ld a,0
        rla
        jp small_byte

; Neither is checked: rows repeat after 32, and a column past 31 flips bits of the row.
        part
attr:   call pair
        ld a,c
        and 31
        ld l,a
        ld h,0
        rept 5
        add hl,hl
        endm
        ld a,b
        xor l
        ld l,a
        ld de,$5800
        add hl,de
        ld a,(hl)
        jp small_byte

        part
screen: call pair
        call READ_SCREEN
        jp string_from_calculator

        part
draw:   call draw_line
        jp TEMPS
; A line that stays on the screen is drawn by stepping an address; any other goes to the ROM.
draw_line:
        call pair
        ld a,d
        add a,a
        cpl
        add a,2
        ld e,a                  ; the signs, as 1 or -1
        ld a,h
        add a,a
        cpl
        add a,2
        ld d,a
        ld hl,(COORDS)
        ld a,h
        cp 176
        jr nc,.by_rom
        bit 7,d
        jr z,.upward
        sub b
        jr .row
.upward add a,b
.row    jr c,.by_rom
        cp 176
        jr nc,.by_rom
        ld h,a
        ld a,l
        bit 7,e
        jr z,.rightward
        sub c
        jr .column
.rightward add a,c
.column jr nc,.fits
.by_rom jp DRAW_LINE
.fits   ld l,a
        ld ix,(COORDS)
        ld (COORDS),hl
        ld hl,.right
        dec e
        jr z,.across
        ld hl,.left
.across dec d
        ld de,.up
        jr z,.along
        ld de,.down
.along  ld a,c
        cp b
        jr c,.ordered
        ld c,b
        ld b,a
        ex de,hl
.ordered ld (.major+1),de       ; B steps are taken one way, and C the other
        ld (.minor+1),hl
        ld a,b
        and a
        ret z
        ld (.length+1),a
        ld (.less+1),a
        ld a,c
        ld (.slope+1),a
        ld c,b
        srl c
        push bc
        push ix
        pop bc
        call PIXEL_ADD
        ld b,a
        inc b
        ld de,$0101             ; E is the pixel, and D is not 0 in a cell that is yet to be coloured
.mask   rrc e
        djnz .mask
        push hl
        ld a,(P_FLAG)
        ld b,a
        ld hl,$b600             ; NOP and OR (HL)
        rra
        jr nc,.opaque
        ld h,$ae                ; XOR (HL), for OVER
.opaque bit 2,b
        jr z,.mixed
        ld hl,$a62f             ; CPL and AND (HL), for INVERSE
        jr nc,.mixed
        ld h,$7e                ; LD A,(HL), for both
.mixed  ld (.mix),hl
        ld hl,(ATTR_T)
        ld a,h
        ld (.kept+1),a
        cpl
        and l
        ld (.given+1),a
        ld hl,.colour
        ld a,b
        and %01010000           ; INK 9 or PAPER 9
        jr z,.plain
        ld hl,.contrast
.plain  ld (.cell+1),hl
        pop hl
        pop bc
.step   ld a,c
.slope  add a,0
        jr c,.less
.length cp 0
        ld c,a
        jr c,.major
.less   sub 0
        ld c,a
.minor  call 0
.major  call 0
        ld a,e
.mix    nop
        or (hl)
        ld (hl),a
        inc d
        dec d
.cell   jp nz,.colour
        djnz .step
        ret
.colour ld d,h
        ld a,h
        rrca
        rrca
        rrca
        and 3
        or $58
        ld h,a
        ld a,(hl)
.kept   and 0
.given  or 0
        ld (hl),a
        ld h,d
.coloured ld d,0
        djnz .step
        ret
.contrast push hl
        push de
        call PO_ATTR
        pop de
        pop hl
        jr .coloured
.right  rrc e
        ret nc
        inc l
        inc d
        ret
.left   rlc e
        ret nc
        dec l
        inc d
        ret
.up     ld a,h
        dec h
        and 7
        ret nz
        inc d
        ld a,l
        sub 32
        ld l,a
        ret c
        ld a,h
        add a,8
        ld h,a
        ret
.down   inc h
        ld a,h
        and 7
        ret nz
        inc d
        ld a,l
        add a,32
        ld l,a
        ret c
        ld a,h
        sub 8
        ld h,a
        ret

        part
border: call byte
        jp SET_BORDER

; The stack pointer fills all but the first bytes of the screen, which leave room for an interrupt.
        part
cls:    ld hl,0
        ld (COORDS),hl
        res 0,(iy+Y_FLAGS2)
        call RESET_LOWER
        ld a,-2
        call CHAN_OPEN
        call TEMPS
        ld a,(ATTR_P)
        bit 0,(iy+Y_TV_FLAG)
        jr z,.chosen
        ld a,(BORDCR)
.chosen ld d,a
        ld e,a
        ld (.stack+1),sp
        ld sp,$5b00
        ld bc,(768/32)*256+2
.fill   rept 16
        push de
        endm
        djnz .fill
        ld d,b
        ld e,b
        ld b,(6144-128)/32
        dec c
        jr nz,.fill
.stack  ld sp,0
        ld hl,$4000
.first  ld (hl),c
        inc l
        jp p,.first
        call HOME_UPPER
        ld a,(DF_SZ)
        cp 2
        jp nz,CLS_LOWER
        ld hl,TV_FLAG           ; the lower screen now lacks only its colour
        res 5,(hl)
        set 0,(hl)
        call TEMPS
        ld hl,$5b00-64
        ld a,(BORDCR)
.lower  ld (hl),a
        inc l
        jr nz,.lower
        jp RESET_LOWER
