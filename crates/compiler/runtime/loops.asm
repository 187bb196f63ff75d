; FOR and NEXT, on the ROM's own FOR variables.

; FOR, with the first value and the limit on the stack, the step in X, and a slot in HL.
; Returns NZ if there are no laps to run.
        part
for:    inc h
        dec h
        call z,make_variable
        pop ix
        push af
        push de
        push bc
        ld bc,5
        dec hl
        bit 7,(hl)
        set 7,(hl)
        inc hl
        add hl,bc
        jr nz,.ready
        push hl
        ld c,13
        call MAKE_ROOM
        call forget_slots
        pop hl
.ready  ld bc,12
        add hl,bc
        ld a,(SUBPPC)
        inc a
        ld (hl),a
        dec hl
        ld de,(PPC)
        ld (hl),d
        dec hl
        ld (hl),e
        ld a,3
.field  ex af,af'
        pop bc
        pop de
        pop af
        dec hl
        ld (hl),a
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        dec hl
        ld (hl),b
        dec hl
        ld (hl),c
        ex af,af'
        dec a
        jr nz,.field
        ex af,af'
        push ix
        ld (new_loop),hl
        jp is_past_limit

; A loop's record comes after five more bytes: a 0 if the others are good, the step and the limit.
; They are good if both are small integers and not negative, and only compiled code has run since.

; Fills in those at HL for the FOR that has just run, whose first lap follows the call.
mark:   ex de,hl
        ld ix,0
new_loop equ $-2
        ld a,(ix+5)
        or (ix+6)
        or (ix+10)
        or (ix+11)
        ld (de),a
        inc de
        push ix
        pop hl
        ld bc,12
        add hl,bc
        ldi
        ldi
        ld bc,-7
        add hl,bc
        ldi
        ldi
        ex de,hl
        pop bc
        push bc
        jp record

; Keeps BC.
        part
forget_loops:
        ld hl,loops
        ld a,(hl)
        inc hl
        ld de,10
.loop   and a
        ret z
        ld (hl),e
        add hl,de
        dec a
        jr .loop

; Returns NZ if X, the value of the FOR variable at HL, is past its limit.
        part
is_past_limit:
        push de
        ld de,11
        add hl,de
        bit 7,(hl)
        pop de
        dec hl
        dec hl
        dec hl
        dec hl
        dec hl
        dec hl
        jp z,greater_at
        jp less_at

; NEXT, with a slot in HL and what `mark` filled in at DE. It returns only when the loop is over.
        part
next:   resolve
        dec hl
        bit 7,(hl)
        jr z,.no_loop
        inc hl
        ld a,(de)
        or (hl)
        inc hl
        or (hl)
        jr nz,.any
        inc hl
        inc de
        ld a,(de)
        add a,(hl)
        ld c,a
        inc hl
        inc de
        ld a,(de)
        adc a,(hl)
        jr c,.too_big
        ld (hl),a
        ld b,a
        dec hl
        ld (hl),c
        ex de,hl
        inc hl
        ld a,(hl)
        sub c
        inc hl
        ld a,(hl)
        sbc a,b
        ret c
        pop af
        inc hl
        ld c,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        jp resume_known
.too_big dec de
        dec de
        dec hl
        dec hl
.any    dec hl
        push de
        push hl
        call load_at
        push de
        ld de,6
        add hl,de
        pop de
        call add_at
        pop hl
        push hl
        call store_at
        pop hl
        push hl
        call is_past_limit
        pop hl
        pop de
        ret nz
        pop af
        ld bc,17
        add hl,bc
        ld c,(hl)
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        ex de,hl
        inc hl
        inc hl
        inc hl
        inc hl
        inc hl
        jp resume
.no_loop report NEXT_WITHOUT_FOR

; Passes over a loop with no laps, whose NEXT is statement A of line HL.
        part
skip_loop:
        ld (PPC),hl
        ld (SUBPPC),a
        jp forget_loops
