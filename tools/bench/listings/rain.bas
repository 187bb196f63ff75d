# Drops that fall on a bat: RND, colours, PRINT AT, POKE and the keyboard.
10 DIM x(8): DIM y(8): RANDOMIZE 1: LET bat=14: LET score=0
20 FOR t=1 TO 80: FOR i=1 TO 8
30 PRINT AT y(i),x(i);" "
40 LET y(i)=y(i)+1: IF y(i)<20 THEN GO TO 70
50 IF ABS (x(i)-bat)<9 THEN LET score=score+10: PRINT AT 21,0;"Score ";score
60 LET y(i)=INT (RND*9): LET x(i)=INT (RND*32)
70 PRINT AT y(i),x(i);INK i-1;"\a": POKE 22528+32*y(i),8*(i-1)
80 NEXT i
90 LET bat=bat+(INKEY$="8")-(INKEY$="5"): PRINT AT 20,bat;" ▀▀▀ "
100 NEXT t
