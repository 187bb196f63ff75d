; A 48K game: tiles and masked sprites are drawn in a buffer, which is copied to the screen.
; The buffer, the graphics and the code that draws them are in contended memory.
BUFFER  equ $7000               ; 128 rows of 32 bytes
ACTORS  equ 12
MAX_X   equ 232
MAX_Y   equ 112

        org $6000
start:  jp main

; Each row of the map is 16 tiles of 16 by 16 pixels. It scrolls by a tile at a time.
draw_map:
        ld hl,BUFFER
        ld a,(laps)
        rrca
        rrca
        ld c,a
.tile   push hl
        ld a,c
        and $7f
        ld e,a
        ld d,high map
        ld a,(de)
        ld e,a
        ld d,high tiles
        ld b,16
.row    ld a,(de)
        ld (hl),a
        inc e
        inc l
        ld a,(de)
        ld (hl),a
        inc e
        ld a,l
        add a,31
        ld l,a
        jr nc,.next
        inc h
.next   djnz .row
        pop hl
        inc c
        inc l
        inc hl
        ld a,l
        and 31
        jr nz,.tile
        ld de,15*32
        add hl,de
        bit 7,h
        jr z,.tile
        ret

; The actor at IX. Each row's mask and ink are shifted as they are drawn.
draw_sprite:
        ld l,(ix+Y)
        ld h,0
        rept 5
        add hl,hl
        endm
        ld a,(ix+X)
        rept 3
        rrca
        endm
        and 31
        ld e,a
        ld d,high BUFFER
        add hl,de
        ld a,(ix+X)
        and 7
        ld (.steps+1),a
        ld iy,ball
        ld b,16
.row    push bc
        ld d,(iy+0)
        ld e,(iy+1)
        call .spread
        irp part,d,e,c
        ld a,part
        cpl
        and (hl)
        ld (hl),a
        inc l
        endm
        ld d,(iy+2)
        ld e,(iy+3)
        call .spread
        irp part,c,e,d
        dec l
        ld a,part
        or (hl)
        ld (hl),a
        endm
        ld bc,32
        add hl,bc
        ld c,4
        add iy,bc
        pop bc
        djnz .row
        ret
.spread ld c,0
.steps  ld a,0
        or a
.bit    ret z
        srl d
        rr e
        rr c
        dec a
        jr .bit

ball    irp row,$07e0,$1ff8,$3ffc,$7ffe,$7ffe,$ffff,$ffff,$ffff,$ffff,$ffff,$ffff,$7ffe,$7ffe,$3ffc,$1ff8,$07e0
        db high row,low row,high (row & row<<2 & row>>2),low (row & row<<2 & row>>2 & $ffcf)
        endm

        align 256
tiles   ds 32
        rept 32,n
        db n%8<2 ? $ff : n&8 ? $80 : $08
        endm
        rept 32,n
        db n&2 ? $aa : $55
        endm
        rept 32,n
        db 1<<n/2%8
        endm
        align 256
map     rept 128,n
        db (n*n/7+n/16)%4*32
        endm

        org $8000
main:   di
        ld sp,$bd00
        ld hl,$5800
.colour ld a,l
        rlca
        rlca
        and 3
        add a,$44
        ld (hl),a
        inc hl
        ld a,h
        cp $5b
        jr nz,.colour
        call take_interrupts
.lap    call steer
        call draw_map
        ld ix,actors
        ld b,ACTORS
.actor  push bc
        call move
        call collide
        call draw_sprite
        ld bc,ACTOR
        add ix,bc
        pop bc
        djnz .actor
        call count_lap
        halt
        call show
        call print_score
        jr .lap

; O and P steer the first actor.
steer:  ld a,$df
        in a,(254)
        cpl
        and 3
        ret z
        add a,a
        cpl
        add a,4
        ld (actors+X+SPEED),a
        ret

; An actor that touches the first one scores, and starts a sound.
collide:
        ld a,b
        cp ACTORS
        ret z
        irp axis,X,Y
        ld a,(actors+axis)
        sub (ix+axis)
        add a,15
        cp 31
        ret nc
        endm
        ld a,24
        ld (pitch),a
        ld hl,score+2
        ld b,3
        scf
.digits ld a,(hl)
        adc a,0
        daa
        ld (hl),a
        dec hl
        djnz .digits
        ret

show:   ld hl,BUFFER
        ld de,$4000
.row    push de
        rept 32
        ldi
        endm
        pop de
        inc d
        ld a,d
        and 7
        jr nz,.next
        ld a,e
        add a,32
        ld e,a
        jr c,.next
        ld a,d
        sub 8
        ld d,a
.next   bit 7,h
        jr z,.row
        ret

print_score:
        ld hl,score
        ld de,$504d
        ld b,3
.pair   ld a,(hl)
        rept 4
        rrca
        endm
        call .digit
        ld a,(hl)
        call .digit
        inc hl
        djnz .pair
        ret
.digit  push hl
        push de
        and 15
        rept 3
        add a,a
        endm
        add a,$80               ; the ROM's figures
        ld l,a
        ld h,$3d
.line   ld a,(hl)
        ld (de),a
        inc l
        inc d
        bit 3,d
        jr z,.line
        pop de
        pop hl
        inc e
        ret

; Plays a little of the sound, which rises until it ends.
interrupt:
        push af
        push bc
        ld a,(pitch)
        or a
        jr z,.done
        dec a
        ld (pitch),a
        ld c,16
.wave   ld a,c
        rrca
        sbc a,a
        and 16
        out (254),a
        ld a,(pitch)
        add a,8
        ld b,a
        djnz $
        dec c
        jr nz,.wave
.done   pop bc
        pop af
        ei
        reti

pitch   db 0
score   db 0,0,0

        include "actors.asm"
        include "im2.asm"
        include "lap.asm"
