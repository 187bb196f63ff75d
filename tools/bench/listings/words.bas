# Reads words, sorts them and enciphers them: DATA, a string array, and slices.
10 DIM w$(20,8): FOR i=1 TO 20: READ w$(i): NEXT i
20 FOR i=2 TO 20: LET k$=w$(i)
30 FOR j=i-1 TO 1 STEP -1: IF w$(j)>k$ THEN LET w$(j+1)=w$(j): NEXT j
40 LET w$(j+1)=k$: NEXT i
50 FOR s=1 TO 4: FOR i=1 TO 20: LET c$=""
60 FOR j=1 TO 8: LET c=CODE w$(i,j)
70 IF c>96 THEN LET c$=c$+CHR$ (c+s-26*(c+s>122))
80 NEXT j: PRINT AT i,8*s-8;c$: NEXT i: NEXT s
90 DATA "tape","loader","border","pixel","sprite","cursor","joystick","beeper","rubber","keyword"
95 DATA "listing","magazine","poke","peek","stream","channel","screen","printer","array","string"
