# A planet's path: floating point, SQR and PLOT.
10 LET x=60: LET y=0: LET u=0: LET v=1.1
20 FOR t=1 TO 300
30 LET r=x*x+y*y: LET f=90/(r*SQR r)
40 LET u=u-f*x: LET v=v-f*y: LET x=x+u: LET y=y+v
50 PLOT 128+x,88+y
60 NEXT t
