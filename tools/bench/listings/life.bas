# Conway's Life on a grid of 16 by 16: an array of two dimensions.
10 DIM a(18,18): DIM b(18,18): RANDOMIZE 1
20 FOR y=2 TO 17: FOR x=2 TO 17: LET a(y,x)=RND<.35: NEXT x: NEXT y
30 FOR g=1 TO 3: LET alive=0
40 FOR y=2 TO 17: FOR x=2 TO 17
50 LET n=a(y-1,x-1)+a(y-1,x)+a(y-1,x+1)+a(y,x-1)+a(y,x+1)+a(y+1,x-1)+a(y+1,x)+a(y+1,x+1)
60 LET b(y,x)=n=3 OR n=2 AND a(y,x)
70 NEXT x: NEXT y
80 FOR y=2 TO 17: FOR x=2 TO 17
90 LET a(y,x)=b(y,x): LET alive=alive+a(y,x): PRINT AT y,x;" O"(1+a(y,x))
100 NEXT x: NEXT y: NEXT g
110 PRINT alive
