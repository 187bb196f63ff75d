# Draw once, then move it by changing the inks
#! dialect locomotive

10 MODE 0:BORDER 0:DEFINT a-z
20 FOR i=0 TO 49
30   x=i*6:y=i*4:p=1+i MOD 12
40   MOVE x,y:DRAW 639-x,y,p:DRAW 639-x,399-y
50   DRAW x,399-y:DRAW x,y
60 NEXT i

70 DIM c(11):FOR i=0 TO 11:READ c(i):NEXT i
80 INK 0,0
90 WHILE INKEY$=""
100   t=(t+1) MOD 12
110   FOR i=0 TO 11:INK i+1,c((i+t) MOD 12):NEXT i
120 WEND
130 DATA 1,2,11,14,23,26,25,24,15,6,3,0
