; RND.

; The seed becomes 75*(seed+1) mod 65537, less one.
        part
rnd:    ld hl,(SEED)
        ld d,h
        ld e,l
        xor a
        ld bc,$0600+%00101100   ; the bits of 75 after the first
.bit    add hl,hl
        rla
        sla c
        jr nc,.clear
        add hl,de
        adc a,0
.clear  djnz .bit
        ld c,75
        add hl,bc
        adc a,b
        ld c,a
        sbc hl,bc
        jr c,.seed
        dec hl
.seed   ld (SEED),hl
        ex de,hl
        ld c,b
        call to_float
        inc c
        dec c
        ret z
        ld a,c
        sub 16
        ld c,a
        xor a
        ret
