# A first program: change it, then press Ctrl+Enter
#! dialect sinclair

10 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS
20 LET m$="HELLO FROM THE SPECTRUM"
30 FOR i=1 TO LEN m$
40   PRINT AT 4,3+i;INK 2+i-6*INT (i/6);m$(i)
50 NEXT i

60 REM ---- A rainbow, one ink to each band ----
70 FOR b=0 TO 3
80   READ colour
90   FOR y=8 TO 21
100     PRINT AT y,20+2*b-(y-8);PAPER colour;"  "
110   NEXT y
120 NEXT b
130 DATA 2,6,4,5
