# Buy chips and charge for them, until the others run out of bytes
#
# A reconstruction of J. Fletcher's board game (Protek Computing, 1983), with
# computer players added. The numbers to tune come first.
#
#   players alive humans   how many began, are still in, and are people
#   n                      whose go it is, 1 to 4; n$ is that player's letter, u$ counter
#   b(4) p(4) m(4)         balance; square (41 the CPU, 0 out); 1 to miss a go
#   s                      the square in question, 1 to 40
#   t(40)                  its set, 1 to 10, or 11 ?, 12 *, 13 to the CPU, 14 rest
#   o(40) v(40)            its owner or 0, and its level, 1 to 3
#   r(41) c(41) k(40)      its row, column and colour
#   s$(10) w(10) q(10,4)   a set's name, price and squares (40 where it has fewer)
#   d1 d2                  the dice
#   round rate             rounds begun, and what bills are multiplied by
#   fast                   1 leaves out the hops, tunes and pauses

#! dialect sinclair
#! name speculator
#! loading-screen speculator/loading.png border=0

# ---- Numbers to tune ---------------------------------------------------------
# The bytes to share, the pay for passing the start, the CPU's cut (a sixth)
10 LET bank=1800: LET wage=100: LET cut=6
# One throw in this many is made a double. Bills go up every so many rounds.
  LET match=12: LET rise=10
# What a computer player likes to keep in hand, and the pause after a go, in frames
  LET spare=150: LET linger=70
# Whether anyone is on square s
  DEF FN o(s)=s=p(1) OR s=p(2) OR s=p(3) OR s=p(4)
  GO TO @title

# ---- Setting up ----------------------------------------------------------------
# BASIC finds lines and variables by searching from the first, so loops and the
# busiest names come early.
@set_up:
  LET n=0: LET s=0: LET i=0: LET k=0: LET w=0: LET a=0: LET t=0: LET fast=0
  LET round=0: DIM e$(14)
  RESTORE @graphics
  FOR j=USR "a" TO USR "q" STEP 32
    GO SUB @progress
    FOR i=j TO j+31: READ k: POKE i,k: NEXT i
  NEXT j
  DIM d$(6,9): FOR i=1 TO 6: READ d$(i): NEXT i: GO SUB @progress
# Each side has ten squares of two cells by two.
  DIM r(41): DIM c(41)
  FOR i=1 TO 10
    LET k=i+i: LET r(i)=20: LET c(i)=20-k: LET r(i+10)=20-k
    LET c(i+20)=k: LET r(i+30)=k: LET c(i+30)=20
  NEXT i
  LET r(41)=18: LET c(41)=27
  RETURN
@progress:
  PRINT #1;PAPER 1;BRIGHT 1;"    ";: RETURN
# Reads the squares, and draws each as it comes.
@squares:
  DIM s$(10,4): DIM w(10): DIM q(10,4): DIM t(40): DIM k(40): RESTORE @square_data
  FOR t=1 TO 14
    READ a$,k,w
    IF t<11 THEN READ s$(t),w(t): LET q(t,4)=40: LET q(t,3)=40
    FOR i=1 TO w
      READ s: LET t(s)=t: LET k(s)=k: IF t<11 THEN LET q(t,i)=s
      PRINT PAPER k;INK 7*(k<4);AT r(s),c(s);a$;INK 0;AT r(s)+1,c(s);"\c\d"
    NEXT i
  NEXT t
  RETURN

# ---- Helpers -------------------------------------------------------------------
# Takes the last key pressed, in lower case, as k$. The ROM keeps it at 23560, so
# a tap is not missed while the program is busy. F switches fast play.
@key:
  LET k=PEEK 23560: IF k=0 THEN GO TO @key
  POKE 23560,0: LET k$=CHR$ (k+32*(k>64 AND k<91)): RETURN
@switch_fast:
  LET fast=NOT fast: POKE 23560,0
@show_fast:
  PRINT #1;AT 1,7;INK 5;"F fast play: ";"on " AND fast;"off" AND NOT fast;: RETURN
# Shows the prompt p$.
@prompt:
  PRINT #1;AT 0,0;PAPER 1;BRIGHT 1;TAB 16-LEN p$/2;p$;TAB 31;" ";: RETURN
# Shows it and waits for one of the keys in o$. It is number k of them.
@choose:
  GO SUB @prompt
@listen:
  GO SUB @key: IF k$="f" AND round THEN GO SUB @switch_fast
  FOR k=1 TO LEN o$: IF k$<>o$(k) THEN NEXT k: GO TO @listen
  PRINT #1;AT 0,0;TAB 31;" ";: BEEP .004,24: RETURN
# Asks p$, and sets yes.
@ask:
  LET p$=p$+" (Y/N)": LET o$="yn": GO SUB @choose: LET yes=k=1: RETURN
# Plays t$: a letter for each note, with M for middle C.
@tune:
  IF NOT fast THEN FOR i=1 TO LEN t$: BEEP .07,CODE t$(i)-77: NEXT i
  RETURN
# Makes player n the one in question.
@turn_to:
  LET n$=CHR$ (64+n): LET u$="\q\r\s\t"(n): LET w=n: RETURN
# Adds a to player w's balance, and shows it.
@credit:
  LET b(w)=b(w)+a: LET a$=STR$ b(w): PRINT AT 2*w,26;e$( TO 6-LEN a$);a$: RETURN
# Draws the dice.
@dice: PRINT PAPER 7;INK 0;BRIGHT 1;AT 6,7;d$(d1, TO 3);AT 7,7;d$(d1,4 TO 6);AT 8,7;d$(d1,7 TO );\
    AT 6,12;d$(d2, TO 3);AT 7,12;d$(d2,4 TO 6);AT 8,12;d$(d2,7 TO ): RETURN
# Moves player n's counter, the graphic u$, to square s. On the start and in the CPU there is a
# place for each player.
@move:
  GO SUB @lift: LET p(n)=s
@counter:
  IF s<40 THEN PRINT AT r(s)+1,c(s)+1;INK 7-n;BRIGHT 1;u$: RETURN
  PRINT AT r(s)+(n>2),c(s)+(n=2 OR n=4);INK 7-n;BRIGHT 1;u$: RETURN
# Lifts the counter off the board.
@lift:
  LET i=p(n): IF i<40 THEN PRINT AT r(i)+1,c(i)+1;PAPER k(i);INK 0;"\d": RETURN
  PRINT AT r(i)+(n>2),c(i)+(n=2 OR n=4);PAPER 4-2*(i=41);INK 0;"GO\l\d    "(n+4*(i=41))
  RETURN
# Shows the owner of square s: on white, or red if doubled, or blue if trebled.
@owner:
  PRINT AT r(s)+1,c(s);PAPER VAL "721"(v(s));INK 9;BRIGHT 1;CHR$ (64+o(s)): RETURN
# Surveys set t for player w: how many chips are held, the sum of their levels,
# and the lowest of those.
@survey:
  LET held=0: LET sum=0: LET low=3
  FOR i=1 TO 4
    LET k=q(t,i)
    IF o(k)=w THEN LET held=held+1: LET sum=sum+v(k): IF v(k)<low THEN LET low=v(k)
  NEXT i
  RETURN

# ---- A round -----------------------------------------------------------------
200 @round: LET round=round+1: LET rate=1+INT (round/rise): LET n=0
  PRINT INK 5;AT 11,29;round;AT 13,30;rate
@next_player:
  LET n=n+1: IF n>players THEN GO TO @round
  IF p(n)=0 THEN GO TO @next_player

# ---- A go --------------------------------------------------------------------
300 GO SUB @turn_to: IF PEEK 23560=102 OR PEEK 23560=70 THEN GO SUB @switch_fast
  PRINT AT 2*n,23;INK 7-n;BRIGHT 1;"\k";AT 10,4;e$;AT 11,4;e$;AT 13,4;e$;AT 14,4;e$;\
      AT 15,4;e$;AT 17,4;e$
  IF m(n) THEN LET m(n)=0: PRINT AT 10,4;INK 7-n;BRIGHT 1;n$;" misses a go": LET t$="JH":\
      GO TO @end_of_go
  IF n>humans THEN GO TO @throw
  LET s=p(n): FLASH 1: GO SUB @counter: FLASH 0
  LET p$="Player "+n$+": press T to throw": LET o$="t": GO SUB @choose
  GO SUB @counter
@throw:
  IF NOT fast THEN FOR j=1 TO 3: LET d1=7-d1: LET d2=j+j: GO SUB @dice: BEEP .005,j*7: NEXT j
350 LET d1=1+INT (RND*6): LET d2=1+INT (RND*6): IF RND*match<1 THEN LET d2=d1
360 GO SUB @dice: PRINT AT 10,4;INK 7-n;BRIGHT 1;n$;" throws ";d1+d2
370 IF p(n)=41 THEN GO TO @in_cpu
  LET s=p(n)+d1+d2: IF s>40 THEN LET s=s-40

# ---- Moving to square s, unless someone is there -------------------------------
400 @advance: IF NOT FN o(s) THEN GO TO @light
  PRINT AT 13,4;"That square is";AT 14,4;"occupied, so  ";AT 15,4;n$;" stays put.  "
  LET t$="AA": GO TO @end_of_go
@light:
  IF fast THEN GO TO @wage
# A light runs along the squares, by their attribute bytes.
  LET j=p(n)
@hop:
  LET j=j+1-40*(j=40): LET i=22529+32*r(j)+c(j): LET k=PEEK i: LET a=PEEK (i-1)
  POKE i,120: POKE i-1,120: BEEP .02,12
  POKE i,k: POKE i-1,a: IF j<>s THEN GO TO @hop
@wage:
  IF s<40 AND (s>p(n) OR p(n)=40) THEN GO TO @land
  PRINT AT 11,4;INK 4;BRIGHT 1;"Start: +";wage: LET a=wage: GO SUB @credit
  LET t$="QTY": GO SUB @tune
@land:
  GO SUB @move: LET t=t(s): LET t$=""
  IF t=14 THEN GO TO @end_of_go
  IF t=13 THEN PRINT AT 13,4;"Interrupt!": GO TO @into_cpu
  IF t>10 THEN GO TO @event

# ---- A chip: buy it, raise it or pay for it ------------------------------------
500 LET cost=w(t): LET c$=s$(t, TO 4-(t>7)): PRINT AT 13,4;INK k(s);BRIGHT 1;c$;" chip"
  IF o(s)=n THEN GO TO @raise
  IF o(s) THEN GO TO @rent
  PRINT AT 14,4;"Price ";cost: LET p$="Buy "+c$: LET v$=" buys it.": GO TO @offer
# An owner's own chip can be raised when none of a whole set of three is lower.
@raise:
  GO SUB @survey: PRINT AT 14,4;n$;" owns it."
  IF t>8 OR held<3 OR v(s)>low OR low=3 THEN GO TO @end_of_go
  LET cost=cost*low: LET p$="Double "+c$: LET v$=" doubles it."
  IF low=2 THEN LET p$="Treble "+c$: LET v$=" trebles it."
  PRINT AT 14,4;p$( TO 7);"for ";cost
@offer:
  IF cost>b(n) THEN PRINT AT 15,4;n$;" cannot pay.": GO TO @end_of_go
  IF n>humans THEN LET yes=b(n)-cost>=spare: GO TO @decide
  LET p$=p$+" for "+STR$ cost+"?": GO SUB @ask
@decide:
  IF NOT yes THEN PRINT AT 15,4;n$;" leaves it.": GO TO @end_of_go
  LET o(s)=n: LET v(s)=v(s)+1: LET a=-cost: GO SUB @credit: GO SUB @owner
  PRINT AT 15,4;n$;v$: LET t$="MQTY": GO TO @end_of_go
@rent:
  LET w=o(s): GO SUB @survey: LET a=cost*sum/2
  PRINT AT 14,4;CHR$ (64+w);" owns it.";AT 15,4;INK 6;n$;" pays ";CHR$ (64+w);" ";a
  GO SUB @credit: LET w=n: LET a=-a: GO SUB @credit: LET t$="YVTRQOM"
  GO TO @end_of_go

# ---- An event: a card from the ? pile or the * pile ----------------------------
# A card of kind k is played at line 710+10*k.
700 @event: LET card=1+INT (RND*8)
705 RESTORE @cards+100*(t=12)+10*(card-1): READ a$,c$,k,a
  PRINT PAPER 6-(t=12);INK 0;BRIGHT 1;AT 13,4;a$;TAB 18;AT 14,4;c$;TAB 18
  GO TO 710+10*k
720 @gain: PRINT AT 15,4;INK 4;BRIGHT 1;n$;" gains ";a: GO SUB @credit: LET t$="TY]"
  GO TO @end_of_go
730 LET a=a*rate: PRINT AT 15,4;INK 6;n$;" pays ";a: LET a=-a: GO SUB @credit
  LET t$="PONM": GO TO @end_of_go
740 LET sum=0
  FOR i=1 TO 39
    IF o(i)=n THEN LET sum=sum+v(i)
  NEXT i
  IF sum THEN LET a=a*sum: GO TO @gain
  PRINT AT 15,4;n$;" has no chip.": LET t$="JH": GO TO @end_of_go
750 LET m(n)=1: PRINT AT 15,4;"Miss a go.": LET t$="JH": GO TO @end_of_go
760 LET t$="MOQR": GO SUB @tune: LET s=40: IF NOT fast THEN PAUSE 1: PAUSE linger
  GO TO @advance
770 IF NOT fast THEN PAUSE 1: PAUSE linger/2

# ---- The CPU: a double is the only way out -------------------------------------
780 @into_cpu: LET s=41: GO SUB @move: PRINT AT 15,4;INK 6;"Into the CPU.": LET t$="YSMGA"
  GO TO @end_of_go
@in_cpu:
  IF d1=d2 THEN GO TO @out_of_cpu
  LET a=INT (b(n)-b(n)/cut)-b(n)
  PRINT AT 13,4;"No double. The";AT 14,4;"CPU takes ";-a
  GO SUB @credit: LET t$="HHHD": GO TO @end_of_go
# Out to the first free corner. With four corners, there always is one.
@out_of_cpu:
  FOR s=10 TO 30 STEP 10: IF FN o(s) THEN NEXT s
  GO SUB @move: PRINT AT 13,4;"A double, so";AT 14,4;n$;" is free.": LET t$="MQTYTY"

# ---- The end of a go: its tune t$, and whether the player is out ---------------
900 @end_of_go: GO SUB @tune: IF b(n)>=0 THEN GO TO @linger
  GO SUB @lift: LET p(n)=0: LET alive=alive-1
  PRINT AT 17,4;PAPER 2;BRIGHT 1;"  ";n$;" is out!   ";AT 2*n,26;PAPER 0;INK 2;"   OUT"
  FOR s=1 TO 39
    IF o(s)=n THEN LET o(s)=0: LET v(s)=0: PRINT AT r(s)+1,c(s);PAPER k(s);INK 0;"\c"
  NEXT s
  LET t$="OOOORQQOONO": GO SUB @tune
# The pause is shorter after a long tune.
@linger:
  IF NOT fast THEN PAUSE 1: PAUSE 1+(linger-3*LEN t$ AND linger>3*LEN t$)
  PRINT AT 2*n,23;" ": IF alive>1 THEN GO TO @next_player

# ---- The last player left wins -------------------------------------------------
1000 FOR n=1 TO 3: IF p(n)=0 THEN NEXT n
  FOR i=10 TO 17: PRINT AT i,4;PAPER 7-n;BRIGHT 1;e$: NEXT i
  PRINT PAPER 7-n;INK 0;BRIGHT 1;AT 11,4;FLASH 1;"Player ";CHR$ (64+n);" wins!";FLASH 0;\
      AT 13,5;"with ";b(n);AT 14,5;"bytes, after";AT 15,5;round;" rounds"
  LET fast=0: LET round=0: LET t$="MQTYYTYY]]": GO SUB @tune
  PRINT #1;AT 1,0;TAB 31;: LET p$="Another game?": GO SUB @ask
  IF yes THEN GO TO @new_game
  POKE 23561,35: POKE 23562,5: STOP

# ---- Drawing the board ---------------------------------------------------------
7000 @board: CLS: GO SUB @squares: PRINT PAPER 4;INK 0;AT 20,20;"GO";AT 21,20;"\l\d"
# The sets' names, beside their squares
  PRINT BRIGHT 1;AT 19,12;INK k(1);"BEEP 20";AT 19,3;INK k(6);"SAVE 30"
  PRINT BRIGHT 1;AT 2,3;INK k(21);"LOAD 60";AT 2,12;INK k(26);"READ 70"
  FOR i=1 TO 4
    PRINT BRIGHT 1;AT 13+i,2;INK k(11);s$(3,i);AT 3+i,2;INK k(16);s$(4,i)
    PRINT BRIGHT 1;AT 3+i,19;INK k(31);s$(7,i);AT 13+i,19;INK k(36);s$(8,i)
  NEXT i
  PRINT AT 4,6;BRIGHT 1;"SPECULATOR": LET d1=5: LET d2=6: GO SUB @dice
  PRINT INK 0;BRIGHT 1;PAPER 6;AT 6,4;"\e\e";AT 7,4;"??";AT 8,4;"\e\e";PAPER 5;\
      AT 6,16;"\e\e";AT 7,16;"**";AT 8,16;"\e\e"
# The panel, and the CPU
  PRINT AT 0,23;PAPER 1;BRIGHT 1;"  BYTES  ";AT 11,23;PAPER 0;INK 5;BRIGHT 0;"Round";\
      AT 13,23;"Bills x"
  PRINT AT 15,25;"\o\o\o\o\o\o\o";AT 21,25;"\p\p\p\p\p\p\p"
  FOR i=16 TO 20: PRINT AT i,25;PAPER 2;e$( TO 7): NEXT i
  PRINT AT 17,27;PAPER 2;INK 6;"CPU"
  LET s=40: LET a=0
  FOR n=1 TO players
    GO SUB @turn_to: GO SUB @counter: GO SUB @credit
    PRINT AT 2*n,24;INK 7-n;BRIGHT 1;"\m\n"(1+(n>humans));n$;AT 2*n+1,25;u$
  NEXT n
  GO TO @show_fast

# ---- Title -------------------------------------------------------------------
# Keys are slowed from repeating, so that one held down counts once.
8000 @title: BORDER 0: PAPER 0: INK 7: BRIGHT 0: CLS: POKE 23560,0: POKE 23561,255
  POKE 23562,255
  PRINT BRIGHT 1;AT 2,1;INK 6;"▟▀▘█▜▖█▀▘▟▀▘█▐▌█  ▟▜▖▀▛▘▟▜▖█▜▖";\
     AT 3,1;"▝▜▖█▀ █▀ █  █▐▌█  █▜▌ ▌ █▐▌█▜▖";\
     AT 4,1;INK 2;"▀▀ ▀  ▀▀▘▝▀▘▝▀ ▀▀▘▀▝▘ ▘ ▝▀ ▀▝▘"
  PRINT AT 6,1;"SPECULATOR - a reconstruction";INK 5;AT 17,2;"After J. Fletcher's game for";\
      AT 18,5;"Protek Computing, 1983";AT 20,2;INK 4;"For 2 to 4, human or computer"
  FOR i=1 TO 4
    PRINT AT 9,7*i-5;"▗▗▗▗▗▗";AT 13,7*i-5;"▝▝▝▝▝▝"
    PRINT PAPER 2+i;INK 0;BRIGHT 1;AT 10,7*i-5;"      ";\
        AT 11,7*i-5;" ";"BEEPPEEKLOADPOKE"(4*i-3 TO 4*i);" ";AT 12,7*i-5;"      "
  NEXT i
  PRINT #1;AT 0,0;: GO SUB @set_up
  LET p$="Instructions? (Y/N)": GO SUB @prompt
  LET t$="MTQTRVTY"
  FOR i=1 TO LEN t$
    IF PEEK 23560=0 THEN BEEP .07,CODE t$(i)-77: PAUSE 2: NEXT i
    LET o$="yn": GO SUB @listen: RANDOMIZE: IF k=2 THEN GO TO @new_game

# ---- Instructions: pages of DATA, in which a line that starts with > is a heading
8100 RESTORE @instructions
  FOR j=1 TO 3
    CLS: READ a$: PRINT PAPER 1;BRIGHT 1;TAB 16-LEN a$/2;a$;TAB 31;" "
@page_line:
    READ a$: IF a$="" THEN GO TO @page_end
    IF a$(1)=">" THEN PRINT 'INK 6;BRIGHT 1;a$(2 TO ): GO TO @page_line
    PRINT a$: GO TO @page_line
@page_end:
    LET p$="Press any key": GO SUB @prompt: GO SUB @key
  NEXT j

# ---- A new game ----------------------------------------------------------------
8200 @new_game: CLS
  PRINT PAPER 1;BRIGHT 1;TAB 11;"SPECULATOR";TAB 31;" ";AT 7,0;PAPER 0;"How many players? ";
  LET p$="Press 2, 3 or 4": LET o$="234": GO SUB @choose: LET players=k+1
  PRINT INK 6;players
  PRINT AT 10,0;"How many of them are played"'"by the computer? ";
  LET p$="Press 0 to "+STR$ players: LET o$="01234"( TO players+1): GO SUB @choose
  LET humans=players+1-k: PRINT INK 6;k-1
  DIM b(4): DIM p(4): DIM m(4): DIM o(40): DIM v(40): LET alive=players
  FOR n=1 TO players: LET b(n)=bank/players: LET p(n)=40: NEXT n
  GO SUB @board: GO TO @round

# ---- Graphics ------------------------------------------------------------------
# a b a chip; c d a square's edges; e a card's back; f g ROM; h i RAM
9200 @graphics: DATA 0,42,127,127,63,127,127,42, 1,169,253,253,253,253,253,169
  DATA 0,0,0,0,0,0,0,255, 1,1,1,1,1,1,1,255, 129,66,36,24,24,36,66,129
  DATA 0,0,51,42,50,42,43,0, 1,1,169,185,185,169,169,1
  DATA 0,0,49,42,51,42,42,0, 1,1,41,185,185,169,169,1
# j a pip; k l arrows; m a person; n a computer; o p pins
  DATA 0,0,28,62,62,62,28,0, 0,8,12,126,126,12,8,0, 0,16,48,126,48,16,0,255
  DATA 0,56,56,16,124,56,40,40, 0,254,130,130,254,56,254,0
  DATA 0,0,0,0,60,60,60,60, 60,60,60,60,0,0,0,0
# q r s t the four counters: a pawn, a diamond, a triangle and a star
  DATA 24,60,60,24,24,60,126,0, 16,56,124,254,124,56,16,0
  DATA 16,16,56,56,124,124,254,0, 16,16,254,124,56,108,68,0
# The faces of a die, row by row
  DATA "    \j    ","\j       \j","\j   \j   \j","\j \j   \j \j","\j \j \j \j \j","\j \j\j \j\j \j"

# ---- The squares: picture, colour, how many, a set's name and price, and where -
9300 @square_data: DATA "\a\b",3,3,"BEEP",20, 1,2,4
  DATA "\a\b",6,3,"SAVE",30, 6,8,9
  DATA "\a\b",5,3,"PEEK",40, 11,12,14
  DATA "\a\b",3,3,"DATA",50, 16,17,19
  DATA "\a\b",6,3,"LOAD",60, 21,22,24
  DATA "\a\b",5,3,"READ",70, 26,27,29
  DATA "\a\b",3,3,"POKE",80, 31,32,34
  DATA "\a\b",4,3,"RUN",100, 36,37,39
  DATA "\f\g",7,4,"ROM",50, 5,15,25,35
  DATA "\h\i",2,2,"RAM",150, 13,33
  DATA "? ",1,3, 3,18,28
  DATA "* ",1,3, 7,23,38
  DATA "\k\k",2,1, 30
  DATA "Zz",1,3, 10,20,40

# ---- The cards: two lines of 14 letters, a kind and an amount -------------------
# Kinds: 1 gain, 2 a bill, 3 a gain for each level of each chip, 4 miss a go,
# 5 on to the start, 6 into the CPU. Bills are multiplied by the rate.
# The ? pile
9510 @cards: DATA "A magazine has","your listing.",1,100
9520 DATA "Chip shortage!","Each one earns",3,15
9530 DATA "Your RAM pack","wobbles.",2,30
9540 DATA "The dog chews","your tapes.",2,20
9550 DATA "Heatwave! Buy","a bigger fan.",2,25
9560 DATA "Tape loading","error.",4,0
9570 DATA "GO TO the","start.",5,0
9580 DATA "Stuck in an","endless loop!",6,0
# The * pile
9610 DATA "Royalties on","all your chips",3,15
9620 DATA "A school hires","your chips.",3,10
9630 DATA "The phone bill","has come.",2,40
9640 DATA "Tea spilt on","the keyboard!",2,25
9650 DATA "Power surge!","A fuse blows.",2,30
9660 DATA "The family","wants the TV.",4,0
9670 DATA "A bug eats","your stack.",2,10
9680 DATA "Your order is","28 days late.",2,35

# ---- The instructions: a title, lines, and "" to end each page -----------------
9700 @instructions: DATA "HOW TO PLAY",">The aim","Be the last player with any","bytes left. All start with an","equal share of 1800."
  DATA ">Moving","Press T to throw the dice.","Passing the start pays 100. If","your square is occupied, you","stay put and get nothing."
  DATA ">Going out","Below zero you are out, and your","chips are free again. Chips can","never be sold."
  DATA ">In a hurry?","F switches fast play on and off.",""
  DATA "CHIPS",">Buying","Land on a free chip to buy it.","Your letter then marks it."
  DATA ">Raising","Own a whole set of three, and","you may double the chip that you","land on (red), for its price.","With all three doubled, treble","it (blue), for twice its price.","ROM and RAM cannot be raised."
  DATA ">Paying","On another's chip you pay half","its price for each level that","its owner has in that set: 1 for","a plain chip, 2 for a doubled","one and 3 for a trebled one.",""
  DATA "HAZARDS",">The CPU","The red corner sends you into","the CPU. Throw a double to get","out. Any other throw costs you","a sixth of your bytes."
  DATA ">? and *","Take a card. Some pay you for","each chip that you own. Bills","go up every ten rounds."
  DATA ">Prices","BEEP 20   LOAD 60    ROM  50","SAVE 30   READ 70    RAM 150","PEEK 40   POKE 80","DATA 50   RUN 100",""
