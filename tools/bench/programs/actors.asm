; Things that bounce about in an area of MAX_X by MAX_Y.
X       equ 0
Y       equ 2
SPEED   equ 1                   ; after each of those
ACTOR   equ 4

; Moves the actor at IX.
move:   ld b,MAX_X
        call .axis
        push ix
        inc ix
        inc ix
        ld b,MAX_Y
        call .axis
        pop ix
        ret
.axis   ld a,(ix+0)
        add a,(ix+SPEED)
        cp b
        jr nc,.turn
        ld (ix+0),a
        ret
.turn   ld a,(ix+SPEED)
        neg
        ld (ix+SPEED),a
        ret

actors  rept ACTORS,n
        db n*53 % MAX_X,1+n%3,n*37 % MAX_Y,1+n/3%3
        endm
