# A small game, with labels for line numbers: O and P move the bat
#! dialect sinclair

10 BORDER 5: PAPER 7: INK 0: CLS
   LET bat=14: LET score=0: LET lives=3

@drop: LET x=1+INT (RND*30)
   PRINT AT 0,0;"Score ";score;TAB 12;"Keys O P";TAB 25;"Lives ";lives
   FOR y=2 TO 20
     PRINT AT y-1,x;" ";AT y,x;INK 2;"*"
     LET k$=INKEY$
     LET bat=bat+2*(k$="p" AND bat<26)-2*(k$="o" AND bat>0)
     PRINT AT 21,0;TAB bat;PAPER 1;"      ";PAPER 7;TAB 31;" "
   NEXT y
   PRINT AT 20,x;" "
   IF x>=bat AND x<bat+6 THEN LET score=score+1: BEEP .05,20: GO TO @drop
   LET lives=lives-1: BEEP .3,-10
   IF lives>0 THEN GO TO @drop
   PRINT AT 0,31;0;AT 10,11;FLASH 1;"GAME OVER"
