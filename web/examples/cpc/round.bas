# Frere Jacques as a round, on three sound channels
#! dialect locomotive

10 MODE 1:PRINT "Frere Jacques, in three voices":PRINT
20 ENV 1,1,14,1,7,-1,4
30 DIM tone(63):n=0
40 FOR phrase=1 TO 4
50   FOR i=0 TO 7
60     READ tone(n+i):tone(n+i+8)=tone(n+i)
70   NEXT i
80   n=n+16
90 NEXT phrase

100 FOR beat=0 TO 95
110   FOR voice=0 TO 2
120     at=beat-16*voice:t=0
130     IF at>=0 AND at<64 THEN t=tone(at)
140     IF t THEN SOUND 2^voice,t,24,0,1:PEN voice+1:PRINT CHR$(237); ELSE SOUND 2^voice,0,24,0
150   NEXT voice
160 NEXT beat
170 PEN 1:PRINT

# Tone periods, eight half-beats to a phrase. 0 is a rest.
180 DATA 239,0,213,0,190,0,239,0
190 DATA 190,0,179,0,159,0,0,0
200 DATA 159,142,159,179,190,0,239,0
210 DATA 239,0,319,0,239,0,0,0
