# Straight lines that make curves
#! dialect sinclair

10 BORDER 1: PAPER 1: INK 7: CLS
20 FOR i=0 TO 170 STEP 10
30   LET x=i*1.5
40   PLOT 0,175-i: DRAW x,i-175
50   PLOT 255,i: DRAW -x,175-i
60   BEEP .02,i/10
70 NEXT i
80 CIRCLE 128,88,30
