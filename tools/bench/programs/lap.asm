; The benchmark reads `laps` to see that the work was done.
count_lap:
        ld hl,(laps)
        inc hl
        ld (laps),hl
        ret

laps    dw 0
