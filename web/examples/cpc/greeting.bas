# Big coloured letters in mode 0
#! dialect locomotive

10 MODE 0:BORDER 0:INK 0,0
20 m$="HELLO FROM THE CPC"
30 FOR row=2 TO 22 STEP 2
40   FOR i=1 TO LEN(m$)
50     PEN 1+(i+row\2) MOD 4
60     LOCATE i+1,row:PRINT MID$(m$,i,1)
70   NEXT i
80 NEXT row
90 PEN 1
