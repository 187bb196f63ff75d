# The towers of Hanoi: subroutines that call themselves, and computed jumps.
10 DIM f(9): DIM t(9): LET d=1: LET f(1)=1: LET t(1)=3: LET moves=0
20 GO SUB 100
30 PRINT moves: GO TO 999
100 GO TO 110+40*(d=9)
110 LET f(d+1)=f(d): LET t(d+1)=6-f(d)-t(d): LET d=d+1: GO SUB 100: LET d=d-1
120 GO SUB 150
130 LET f(d+1)=6-f(d)-t(d): LET t(d+1)=t(d): LET d=d+1: GO SUB 100: LET d=d-1
140 RETURN
150 LET moves=moves+1: RETURN
