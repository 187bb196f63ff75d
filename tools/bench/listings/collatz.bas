# The longest Collatz chain from under 100: division, and whole numbers that become floats.
10 DEF FN m(a,b)=a-b*INT (a/b): LET best=0
20 FOR s=1 TO 99: LET n=s: LET steps=0
30 IF n=1 THEN GO TO 70
40 LET steps=steps+1
50 IF FN m(n,2) THEN LET n=3*n+1: GO TO 30
60 LET n=n/2: GO TO 30
70 IF steps>best THEN LET best=steps: LET from=s
80 NEXT s
90 PRINT from;" ";best
