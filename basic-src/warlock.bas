# Find all the Warlock's gold, then escape from his mansion
#
# A reconstruction of Hugh Walker's game (ZX Computing, April/May 1984). The
# code is new, but keeps his names and line numbers. Lines 30-38 hold the odds.
# The subroutines that he did not have go by @labels.
#
#   hi hr hq ded   high score, rating, hero-quotient, foes beaten
#   ht blo mn      force of a blow, endurance that it takes, index of the foe
#   str wl         strength, loss to a beam
#   tres tr        total gold, all-found flag
#   csh cn         gold held, this find or loss
#   ky wy fl bp    keys, index of the place, level, +1 up or -1 down
#   en             what is left of this foe's endurance
#   held           1 while the key that struck the last blow is still down
#   c r pc         the choice made, a scratch number, the picture to draw
#   grid           1 in the second mode, where each level is a grid
#   row col        the hero's square; xr xc xl are the exit's square and level
#   f i h          loop counters

#! dialect sinclair
#! name warlock
#! autostart 20
#! entry 9000
#! loading-screen warlock/loading.png

20 LET hi=0
# Keys are slowed from repeating, so that one held down counts once.
22 POKE 23560,0: POKE 23561,255: POKE 23562,255
# BASIC finds a variable sooner the earlier it was made, so the busiest come first.
25 LET c=0: LET h=0: LET r=0: LET pc=0: LET wy=0: LET csh=0: LET ky=0: LET str=0
26 LET mn=0: LET held=0: LET b$="\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j\j"

# ---- Numbers to tune ---------------------------------------------------------
# Strength at the start, the hardest blow, the worst beam, the shortest rest
30 LET full=500: LET force=40: LET bump=30: LET nap=40
# Gold: the lowest total, how much more it may be, the richest find on level 0
32 LET least=1500: LET extra=1000: LET hoard=260
# Odds of a low beam, a locked door, a foe on leaving, gold after a victory
34 LET beam=.4: LET lock=.35: LET risk=.25: LET loot=.7
# Odds of a theft, the Warlock's spell, and being trapped or dropping gold on the run
36 LET thief=.15: LET spell=.12: LET trap=.3: LET drop=.35
# What turns up, one letter drawn at random, on exploring (e$) and behind a door
# (d$): gold, key, rest, monster, another place, nothing
38 LET e$="gggkrmmmpn": LET d$="ggggkrmmmn"

# ---- New game ----------------------------------------------------------------
50 GO SUB 3500: GO SUB 5000
60 GO SUB @start_values: GO TO 100

# ---- Helpers, kept near the top, where BASIC finds them soonest --------------
# Reads the user-defined graphics.
62 @graphics: FOR f=12 TO 21: LET h=USR "a"+8*(f-12)
64 FOR i=h TO h+7: READ r: POKE i,r: NEXT i: GO SUB @progress: NEXT f: RETURN
# A bar that grows with f, up to 21
66 @progress: PRINT #1;AT 1,0;PAPER 1;BRIGHT 1;TAB 1.45*f;: RETURN
# Shows the prompt p$ and waits for a choice, c: a digit, or one of the initials
# in o$. With no initials, any key will do.
70 @choose: GO SUB @prompt
71 @listen: GO SUB @key: IF o$="" THEN GO TO @wipe
72 IF c>48 AND c<=48+LEN o$ THEN LET c=c-48: GO TO @wipe
74 LET i$=CHR$ (c+32*(c>64 AND c<91))
76 FOR c=1 TO LEN o$: IF i$<>o$(c) THEN NEXT c: GO TO @listen
# Wipes the text at a stroke: INPUT clears the lower screen, here made 8 rows tall.
80 @wipe: POKE 23659,8: INPUT "": PRINT AT 16,0;: RETURN
# Waits for a key, and gives its code in c. The ROM keeps the last key at 23560,
# so one that is pressed while a picture is being drawn is not lost.
# The POKEs put off its repeat, for as long as it is held.
81 @key: POKE 23554,255: POKE 23558,255: LET c=PEEK 23560: IF c=0 THEN GO TO @key
82 POKE 23560,0: RETURN
83 @prompt: PRINT #1;AT 1,0;PAPER 1;BRIGHT 1;TAB 15.5-LEN p$/2;p$;TAB 31;" ": RETURN
# Draws picture pc with the caption c$. Rows 16-18 say what came of the last
# choice, and rows 19-21 what the hero faces now.
85 @scene: GO SUB @walls+10*pc
86 PRINT AT 14,9;PAPER 1;TAB 16-LEN c$/2;c$;TAB 24;AT 19,0;: RETURN
# The figures above the picture, and those below it
90 @figures: PRINT PAPER 1;AT 0,9;str;TAB 12;AT 0,19;csh;TAB 23;AT 0,30;ky;" " AND ky<10;\
     AT 16,0;: RETURN
92 @level: PRINT PAPER 1;INK 5;AT 14,0;"Level ";INK 7;fl;" " AND fl>-10;INK 5;\
     AT 14,25;"Foes ";INK 7;ded: RETURN
# Goes to whatever a letter drawn from t$ stands for.
95 @draw_lots: LET t$=t$(1+INT (RND*LEN t$))
96 IF t$="p" THEN PRINT INK 6;"You find a secret passage.": GO TO 100
97 GO TO (1000 AND t$="m")+(1100 AND t$="g")+(1200 AND t$="k")+(1300 AND t$="n")+(1400 AND t$="r")

# ---- Main loop: the rating, then one of three places, each told in four ways -
100 LET hr=csh+5*ky+hq
110 LET r=INT (RND*12)
120 IF grid AND tr THEN IF fl=xl AND row=xr AND col=xc AND RND<.5 THEN LET r=4
130 LET wy=1+INT (r/4): LET pc=wy: LET c$=a$(wy): GO SUB @scene
140 RESTORE 7600+r: READ t$,u$: PRINT t$'u$
150 GO TO 100+100*wy

# ---- Hallway -----------------------------------------------------------------
200 LET p$="1 Move  2 Explore  3 Status": LET o$="mes"
210 GO SUB @choose
220 GO TO 400+100*c

# ---- Door --------------------------------------------------------------------
300 LET p$="1 Open  2 Leave": LET o$="ol"
310 GO SUB @choose
320 IF c=1 THEN GO TO 800
330 GO TO 8000

# ---- Stairway: which way it runs is hidden until tried -----------------------
400 LET p$="1 Up  2 Down  3 Leave": LET o$="udl": GO SUB @choose
410 IF c=3 THEN GO TO 8000
420 LET bp=1-2*(RND<.5)
430 IF bp<>3-2*c THEN PRINT INK 6;"These stairs only go ";"up." AND bp=1;"down." AND bp=-1:\
     BEEP .05,-12: GO TO 8000
440 LET fl=fl+bp: GO SUB @level
450 PRINT AT 16,0;INK 6;"You go ";"up" AND bp=1;"down" AND bp=-1;" to level ";fl;".":\
     GO SUB @stairs_sound
460 GO TO 100

# ---- Move: only forwards is safe ---------------------------------------------
500 IF grid THEN GO TO 530
505 PRINT AT 19,0;"Move which way?"
507 LET p$="1 Forward 2 Backward 3 Sideways": LET o$="fbs": GO SUB @choose
510 RESTORE 7650+c: READ t$: PRINT INK 6;t$: IF c=1 THEN GO TO 100
515 IF RND>=beam THEN GO TO 100
520 LET wl=1+INT (RND*bump): PRINT INK 3;"Ouch! A low beam: strength -";wl
525 LET r=wl: GO SUB @weaken: IF str=0 THEN GO TO 2000
527 GO TO 100
# On the grid, a move is from square to square.
530 GO SUB @map: PRINT "Move which way? Left and Right"'"go sideways."
535 LET p$="1 Forward 2 Back 3 Left 4 Right": LET o$="fblr": GO SUB @choose
540 LET i=row+(c=1)-(c=2): LET h=col+(c=4)-(c=3)
550 IF i<1 OR i>5 OR h<1 OR h>5 THEN PRINT INK 6;"The outer wall is in your way.":\
     BEEP .05,-12: GO TO 200
560 LET row=i: LET col=h: LET c=c-(c=4): GO TO 510

# ---- Explore -----------------------------------------------------------------
600 LET t$=e$: GO TO @draw_lots

# ---- Status ------------------------------------------------------------------
700 PRINT INK 5;"Strength ";str,"Level ";fl
710 PRINT INK 6;"Gold ";csh,"Keys ";ky
720 PRINT INK 4;"Foes beaten ";ded,"Rating ";hr
730 PRINT INK 4;"Hero-quotient ";hq'"High score ";hi
740 IF tr THEN PRINT "The way out is on level ";xl;"."
745 IF NOT tr THEN PRINT "You carry a sword and a shield."
750 IF grid THEN GO SUB @map: GO TO 780
760 LET pc=9: LET c$="Status": GO SUB @scene
780 GO TO 200
# The map. It marks the exit once the gold is found and the level is right.
790 @map: LET pc=20: LET c$="Row "+STR$ row+" Column "+STR$ col: GO SUB @scene
792 IF tr AND fl=xl THEN PRINT AT 13-2*xr,9+2*xc;INK 4;"\h"
794 PRINT AT 13-2*row,9+2*col;INK 6;"\i";AT 19,0;: RETURN

# ---- Open: locked or not -----------------------------------------------------
800 IF RND<lock THEN GO TO 1500
810 GO TO 1600

# ---- Meeting a foe -----------------------------------------------------------
1000 LET mn=1+INT (RND*9): LET en=n(mn): LET held=0
1010 LET pc=10+mn: LET c$=m$(mn, TO g(mn)): GO SUB @scene
1020 RESTORE 7500+mn: READ t$,r,r,t$: PRINT t$: GO SUB @foe_sound
1030 IF csh THEN IF RND<thief THEN GO TO 6000
# Each round of the fight starts here.
1040 IF mn=9 THEN IF RND<spell THEN GO TO 1700
1050 LET r=1+INT (31*en/n(mn)): IF r>32 THEN LET r=32
1055 PRINT AT 20,0;INK 2;b$( TO r);INK 1;b$(r+1 TO );\
     INK 5;"Resistance ";m(mn);TAB 19;"Endurance ";en;
1060 LET p$="1 Hit  2 Run": LET o$="hr": GO SUB @prompt
1062 IF held THEN GO SUB @still_held
1064 IF held THEN GO SUB @wipe: GO TO 3000
1066 GO SUB @listen
1070 IF c=1 THEN GO TO 3000
1080 GO TO 8500
# A held key fights on, until the next blow could be the hero's last. The ROM
# keeps a count of 5, at 23553 or 23557, for a key that is down.
1085 @still_held: LET held=(PEEK 23553=5 OR PEEK 23557=5) AND str>force
1090 IF held THEN LET held=NOT PEEK 23560
1095 RETURN

# ---- Gold: finds shrink as the hoard empties, and grow away from level 0 -----
1100 IF tr THEN GO TO 1300
1110 LET r=ABS fl: IF r>5 THEN LET r=5
1120 LET cn=20+INT ((1+RND)/2*hoard*(1-csh/tres)*(1+r/10))
1125 IF cn>tres-csh THEN LET cn=tres-csh
1130 LET csh=csh+cn: GO SUB @figures: LET pc=4: LET c$="Gold": GO SUB @scene
1140 PRINT "You find ";cn;" gold piece";"s" AND cn>1;"!": GO SUB @find_sound: GO SUB 5500
1150 IF csh>=tres THEN GO TO 2500
1160 GO TO 100

# ---- A key (99 is all that a hero can carry) ---------------------------------
1200 LET ky=ky+(ky<99): GO SUB @figures: LET pc=5: LET c$="Key": GO SUB @scene
1210 PRINT "You find a key. It will fit any"'"lock, but only once.": GO SUB @find_sound
1220 GO SUB 5500: GO TO 100

# ---- Nothing -----------------------------------------------------------------
1300 PRINT INK 6;"You find nothing but cobwebs.": GO TO 100

# ---- A rest ------------------------------------------------------------------
1400 LET r=nap+INT (RND*nap): IF r>full-str THEN LET r=full-str
1410 LET str=str+r: GO SUB @figures
1420 LET pc=6: LET c$="Rest": GO SUB @scene
1430 PRINT "You find a bed and take a rest."
1440 IF r THEN PRINT "Your strength rises by ";r;"."
1450 GO SUB @lullaby
1460 GO SUB 5500: GO TO 100

# ---- A locked door -----------------------------------------------------------
1500 BEEP .02,-20: BEEP .02,-24
1510 IF NOT ky THEN PRINT INK 6;"It is locked. You have no key.": GO TO 8000
1520 LET pc=7: LET c$="Locked": GO SUB @scene: PRINT "The door is locked. Use a key?"
1530 LET p$="Y Yes  N No": LET o$="yn": GO SUB @choose
1540 IF c=2 THEN GO TO 8000
1550 LET ky=ky-1: GO SUB @figures: PRINT INK 6;"The key turns, and crumbles."

# ---- An open door ------------------------------------------------------------
1600 PRINT INK 6;"The door creaks open."
1610 BEEP .02,-6: BEEP .02,-3: BEEP .02,-5
1630 IF tr AND fl=xl AND row=xr AND col=xc THEN GO TO 1800
1650 LET t$=d$: GO TO @draw_lots

# ---- Ending: magic -----------------------------------------------------------
1700 PRINT AT 20,0;INK 3;"He raises his staff..."
1710 FOR f=1 TO 21: BORDER f-7*INT (f/7): BEEP .02,48-2*f: NEXT f: PAUSE 25
1720 GO SUB @wipe: LET r=1+INT (RND*3): LET c$="a "+k$(r)
1730 IF c$(LEN c$)=" " THEN LET c$=c$( TO LEN c$-1): GO TO 1730
1740 LET pc=20+r: GO SUB @scene
1750 PRINT AT 16,0;INK 3;"The Warlock has turned you into"'c$;". Your rating is wiped."
1760 GO SUB @dirge
1770 LET hr=0: GO TO 1900

# ---- Ending: escape ----------------------------------------------------------
1800 GO SUB @wipe
1810 LET pc=24: LET c$="Daylight!": GO SUB @scene
1820 PRINT AT 16,0;INK 6;"You have escaped with all ";csh'"pieces of the Warlock's gold!"
1830 GO SUB 4000
1880 LET hr=csh+5*ky+hq

# ---- High score, and another game --------------------------------------------
1900 IF hr>hi THEN LET hi=hr: PRINT AT 20,0;INK 4;FLASH 1;"A new high score!"
1910 PRINT AT 19,0;INK 5;"Rating ";hr,"High score ";hi
1920 PRINT AT 21,0;"Play again?";: LET p$="Y Yes  N No  M Change mode": GO SUB @prompt
# Only a letter answers here, lest a key meant for the fight skip the rating.
1922 GO SUB @key: LET i$=CHR$ (c+32*(c>64 AND c<91))
1924 LET c=(i$="y")+2*(i$="n")+3*(i$="m")
1926 IF c=0 THEN GO TO 1922
1928 GO SUB @wipe
1930 IF c=2 THEN GO TO 6500
1940 IF c=3 THEN GO SUB 3500
1950 GO TO 60

# ---- Ending: no strength -----------------------------------------------------
2000 PAUSE 40: GO SUB @wipe
2010 LET pc=25: LET c$="Game over": GO SUB @scene
2020 PRINT AT 16,0;INK 3;"Your strength is gone. You will"'"never leave the mansion."
2030 GO SUB @dirge
2050 GO TO 1880

# ---- All the gold is found ---------------------------------------------------
2500 LET tr=1
2510 LET pc=10: LET c$="All the gold!": GO SUB @scene
2520 PRINT AT 16,0;INK 6;"You have found all the gold!"
2530 PRINT INK 6;"You are on level ";fl;"."
2540 PRINT '"Now get out! The way out is a"'"door on level ";xl;"."
2550 IF grid THEN PRINT "There, the map marks its square.";
2560 GO SUB 4000
2570 GO SUB 5500: GO TO 100

# ---- A blow: it costs as much strength as it has force -----------------------
# A held key is kept from repeating, as in @key, so that it stops with the fight.
3000 LET ht=1+INT (RND*force): LET held=1: POKE 23554,255: POKE 23558,255
3010 PRINT INK 6;"You hit with a force of ";ht;"."
3020 LET r=ht: GO SUB @weaken: IF str=0 THEN GO TO 2000
3030 IF ht>m(mn) THEN GO TO 3050
3040 PRINT AT 17,0;"The ";c$;" shrugs it off."'INK 5;"You duck behind your shield.": GO TO 1040

# ---- Damage, and victory -----------------------------------------------------
3050 LET blo=ht-m(mn): IF blo>en THEN LET blo=en
3060 LET en=en-blo: BEEP .02,12
3070 IF en THEN PRINT AT 17,0;INK 4;"The ";c$;" reels! Endurance"'"falls by ";blo;".":\
     GO TO 1040
3080 LET ded=ded+1: LET r=g(mn)*(5+INT (RND*6)): LET hq=hq+r: LET held=0
3085 GO SUB @level
3090 PRINT AT 17,0;INK 4;"You chase the ";c$;" away!"'"Your hero-quotient rises by ";r;"."
3100 BEEP .04,12: BEEP .04,16: BEEP .07,19
3120 IF NOT tr THEN IF RND<loot THEN GO TO 1100
3130 GO TO 1200
# Takes r from the hero's strength.
3200 @weaken: BORDER 2: BEEP .03,-18: BORDER 0: LET str=(str-r) AND str>r: GO TO @figures

# ---- Title. The time that the first key takes seeds the game. ----------------
3500 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS: GO SUB @warlock
3510 PRINT AT 15,0;INK 6;\
  " ▐▌  █ ▟█▖▐▛▜▙▐▌  ▗█▜▙▗█▜▙▐▌▗▛  "'\
  " ▐▌▟▖█▐▌ █▐▌▗█▐▌  ▐▌ █▐▌ ▀▐▙▛   "'INK 2;\
  " ▐█▛██▐███▐▛█▘▐▌  ▐▌ █▐▌ ▄▐▛▙   "'\
  " ▐▛ ▝█▐▌ █▐▌▝▙▐███▝█▟▛▝█▟▛▐▌▝▙  "
3520 PRINT #1;AT 1,1;INK 6;BRIGHT 1;"1 Classic game  2 Grid mansion"
3530 PRINT AT 20,0;INK 5;" Hugh Walker, ZX Computing 1984";AT 0,3;\
     INK 7;"WARLOCK - a reconstruction"
3540 GO SUB @key
3550 RANDOMIZE: LET grid=c=CODE "2": RETURN

# ---- Tunes and beeps ---------------------------------------------------------
# The tune, and its note f. The ROM is deaf during a BEEP, so each is shorter than
# a tap of a key, and a PAUSE makes up the rest.
4000 FOR f=1 TO 11: GO SUB @note: PRINT #1;AT 1,3*f-3;INK 6;"*": NEXT f: RETURN
4010 @note: BEEP .07,y(f): PAUSE 50*z(f)-4: RETURN
# Stairs, rising or falling
4100 @stairs_sound: BEEP .03,12-6*bp: BEEP .03,12-2*bp: BEEP .03,12+2*bp: BEEP .03,12+6*bp:\
     RETURN
# A foe: the bigger, the deeper
4200 @foe_sound: BEEP .04,6-2*mn: BEEP .06,-2*mn: RETURN
# A find
4300 @find_sound: BEEP .03,31: BEEP .06,36: RETURN
# A lullaby
4400 @lullaby: BEEP .07,7: BEEP .07,4: BEEP .07,0: RETURN
# A dirge
4500 @dirge: BEEP .3,-10: BEEP .2,-10: BEEP .1,-7: BEEP .2,-8: BEEP .2,-11: BEEP .5,-10: RETURN

# ---- Instructions, with the arrays and graphics set up while they are read ---
5000 CLS: PRINT PAPER 1;TAB 12;"WARLOCK";TAB 31;" "
5010 PRINT '"The Warlock is away. Search his"'"mansion for ALL of his gold,"'\
     "then find the door that leads"'\
     "out, on ";"level 0." AND NOT grid;"a secret level." AND grid
5020 PRINT 'INK 6;"Explore hallways and open doors."'"Stairs lead to richer levels."
5030 PRINT 'INK 5;"You have a sword and a shield."'"Each blow costs you strength,"'\
     "and hurts a foe only if it"'"beats his resistance."'"Hold the key down to fight on."
5040 PRINT 'INK 4;"To choose, press the number or"'"the first letter of your choice."''\
     INK 3;"Beware: he may come home early."
5050 DIM m$(9,9): DIM a$(3,9): DIM k$(3,6)
5055 DIM m(9): DIM n(9): DIM g(9): DIM z(11): DIM y(11)
5060 RESTORE 7501: FOR f=1 TO 9: READ t$,m(f),n(f),u$: LET m$(f)=t$: LET g(f)=LEN t$: NEXT f
5070 FOR f=1 TO 3: READ a$(f),k$(f): NEXT f
5080 RESTORE 7700: FOR f=1 TO 11: READ z(f),y(f): GO SUB @note: GO SUB @progress: NEXT f
5090 GO SUB @graphics
5100 GO TO 5500

# ---- Start values, and the walls around the picture --------------------------
5150 @start_values: LET str=full: LET tres=least+INT (RND*(extra+1))
5155 LET csh=0: LET tr=0: LET ky=0: LET hq=0: LET ded=0: LET fl=0
5160 LET row=1: LET col=3: LET xr=row: LET xc=col: LET xl=0
5170 IF grid THEN LET xr=1+INT (RND*5): LET xc=1+INT (RND*5): LET xl=INT (RND*11)
5180 CLS: PRINT PAPER 1;INK 5;"Strength      Gold       Keys   ": GO SUB @figures:\
     GO SUB @walls: GO SUB @level
5190 PRINT AT 16,0;INK 6;"You creep in. Behind you, the"'"front door slams shut."'\
     "You grip your sword and shield.": RETURN

# ---- "Continue" prompt -------------------------------------------------------
5500 LET p$="Press any key to continue": LET o$="": GO TO @choose

# ---- Theft -------------------------------------------------------------------
6000 LET cn=1+INT (csh*(.03+RND*.07))
6010 PRINT INK 3;"It steals " AND mn<9;"He steals " AND mn=9;cn;" gold and is gone!"
6020 GO SUB @lose_gold: BEEP .04,24: BEEP .04,18: BEEP .04,12
6030 GO SUB 5500: GO TO 100
# The hero loses cn gold.
6040 @lose_gold: LET csh=csh-cn: IF tr THEN LET tr=0: PRINT AT 21,0;\
     INK 6;"The search is on again.";
6050 GO TO @figures

# ---- "No" --------------------------------------------------------------------
6500 PRINT "Farewell. RUN starts a new game.": POKE 23561,35: POKE 23562,5: STOP
6510 POKE 23561,255: POKE 23562,255: GO TO 60

# ---- Pictures: 16 cells by 12, at line @walls+10*pc ----------------------------
# Spaces printed OVER a picture change only its colours.
# The walls and torches around them all
7000 @walls: PRINT AT 1,0;: FOR f=1 TO 7: PRINT BRIGHT 0;\
  INK 2;"\a\b\a\b\a\b";INK 7;"\c";AT 2*f-1,25;"\c";\
  INK 2;"\a\b\a\b\a\b\b\a\b\a\b\a";INK 7;"\c";AT 2*f,25;"\c";INK 2;"\b\a\b\a\b\a": NEXT f
7002 FOR f=2 TO 28 STEP 26: PRINT AT 5,f;"  ";AT 6,f;INK 6;"\d\e";AT 7,f;INK 7;"\f\g";\
     AT 8,f;"  ": NEXT f
7004 PRINT AT 14,0;PAPER 1;TAB 31;" ": RETURN
# Hallway
7010 PRINT INK 5;\
  AT  2,8;"▝▚▖          ▗▞▘";\
  AT  3,8;"▖ ▝▚▖      ▗▞▘ ▗";\
  AT  4,8;"█▙▖ ▐▀▀▀▀▀▀▌ ▗▟█";\
  AT  5,8;"▛▀▜▐▐  ▄▄  ▌▌▛▀▜";\
  AT  6,8;"▌█▐▐▐ ▞  ▚ ▌▌▌█▐";\
  AT  7,8;"▌█▐▐▐ ▌  ▐ ▌▌▌█▐";\
  AT  8,8;"▌▀▐▐▐ ▌  ▐ ▌▌▌▀▐";\
  AT  9,8;"███▐▐▄▌  ▐▄▌▌███";\
  AT 10,8;"██▛   ▗██▖   ▜██";\
  AT 11,8;"▛▘   ▗████▖   ▝▜";\
  AT 12,8;"    ▗██████▖    ";\
  AT 13,8;"   ▗████████▖   ";OVER 1;\
  INK 2;AT 10,14;"    ";AT 11,13;"      ";AT 12,12;"        ";AT 13,11;"          ": RETURN
# Door
7020 PRINT INK 7;\
  AT  2,8;"    ▄▖█▌▐█▗▄    ";\
  AT  3,8;"  ▄▝█▘    ▝█▘▄  ";\
  AT  4,8;" ▐█▘ ▖█▌██▗ ▝█▌ ";\
  AT  5,8;" ▄▄ █▌█▌██▐█ ▄▄ ";\
  AT  6,8;" ██ ▖▖▖▖▖▄ █ ██ ";\
  AT  7,8;" ▄▄ ▄▖▄▖▄▄▗█ ▄▄ ";\
  AT  8,8;" ██ █▌█▌█▀▝█ ██ ";\
  AT  9,8;" ▄▄ █▌█▌█▐▌█ ▄▄ ";\
  AT 10,8;" ██ █▌█▌█▄▗█ ██ ";\
  AT 11,8;" ▄▄ ▖▖▖▖▖▄ █ ▄▄ ";\
  AT 12,8;" ██ ▄▖▄▖▄▄▗█ ██ ";\
  AT 13,8;"▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄";OVER 1;\
  INK 6;AT 4,12;"        ";AT 5,12;"        ";AT 6,12;"        ";AT 7,12;"        ";\
  AT 8,12;"        ";AT 9,12;"        ";AT 10,12;"        ";AT 11,12;"        ";\
  AT 12,12;"        ": RETURN
# Stairway
7030 PRINT INK 1;\
  AT  2,8;"      ▄▄▄▄      ";\
  AT  3,8;"     ▗▄▄▄▄▖     ";\
  AT  4,8;"     ▄▄▄▄▄▄     ";\
  AT  5,8;"     ▀▀▀▀▀▀     ";INK 5;\
  AT  6,8;"▟▖  ▐██████▌  ▗▙";\
  AT  7,8;"▐   ▄▄▄▄▄▄▄▄   ▌";\
  AT  8,8;"█▌  ▀▀▀▀▀▀▀▀  ▐█";\
  AT  9,8;"█▌ ██████████ ▐█";INK 7;\
  AT 10,8;"█▌▄▄▄▄▄▄▄▄▄▄▄▄▐█";\
  AT 11,8;"█▌▀▀▀▀▀▀▀▀▀▀▀▀▐█";\
  AT 12,8;"▀▙▄▄▄▄▄▄▄▄▄▄▄▄▟▀";\
  AT 13,8;"████████████████";OVER 1;\
  INK 6;AT 6,8;"  ";AT 6,22;"  ": RETURN
# Gold
7040 PRINT INK 6;\
  AT  2,8;"                ";\
  AT  3,8;"    ▝▄▄▙▄▄▄▘    ";\
  AT  4,8;"  ▖  ▝████▘  ▟▖ ";\
  AT  5,8;" ▝▛   ▝▀▀▘   ▝  ";\
  AT  6,8;"     ▗▟██▙▖     ";\
  AT  7,8;"    ▟██▛▀██▙    ";\
  AT  8,8;"   ▟███▐█▟██▙   ";\
  AT  9,8;"   ███▄▗▟████   ";\
  AT 10,8;"▗▄ ███▀▝▀▜███ ▀▘";\
  AT 11,8;"▗▄ ▝████████▘ ▀▘";\
  AT 12,8;"▗▄▗▄ ▝▀▀▀▀▘▄▞▘▀▘";\
  AT 13,8;"                ": RETURN
# Key
7050 PRINT INK 5;\
  AT  2,8;"                ";\
  AT  3,8;"          ▟▖    ";\
  AT  4,8;" ▄██▙▖    ▝     ";\
  AT  5,8;"▐█▘ ▜█▗         ";\
  AT  6,8;"█▌   ██████████▙";\
  AT  7,8;"▜▙  ▗█▜▀▀▀▀█▛▜█▘";\
  AT  8,8;"▝█▙▄█▛     █▙▟█ ";\
  AT  9,8;"  ▀▀▘      ▀▝▘▀ ";\
  AT 10,8;"      ▗▙        ";\
  AT 11,8;"       ▘        ";\
  AT 12,8;"                ";\
  AT 13,8;"                ": RETURN
# Rest
7060 PRINT INK 5;\
  AT  2,8;"           ▀▜▘  ";\
  AT  3,8;"        ▀▛ ▗▘   ";\
  AT  4,8;"     ▝▛ ▟▄ ▀▀▘  ";\
  AT  5,8;"█    ▝▀         ";INK 7;\
  AT  6,8;"█ ▗█▙           ";\
  AT  7,8;"█▗▞█▛         ▐▌";INK 2;\
  AT  8,8;"█▐█▙▗█████▄██▄▐▌";\
  AT  9,8;"█▗▄▄██████████▐▌";\
  AT 10,8;"█▝▀▀▀▀▀▀▀▀▀▀▀▀▐▌";INK 6;\
  AT 11,8;"███████████████▌";\
  AT 12,8;"█             ▐▌";\
  AT 13,8;"                ";OVER 1;\
  INK 6;AT 5,8;" ";AT 6,8;" ";AT 7,8;" ";AT 7,22;"  ";\
  AT 8,8;" ";AT 8,22;"  ";AT 9,8;" ";AT 9,22;"  ";\
  AT 10,8;" ";AT 10,22;"  ";INK 7;AT 8,9;"   ": RETURN
# Padlock
7070 PRINT INK 7;\
  AT  2,8;"      ▄▄▄▄      ";\
  AT  3,8;"    ▗█▀▀▀▀█▖    ";\
  AT  4,8;"    ▟▌    ▐▙    ";\
  AT  5,8;"    █▌    ▐█    ";INK 6;\
  AT  6,8;"  ▐▜████████▛▌  ";\
  AT  7,8;"  ▐████▀▀████▌  ";\
  AT  8,8;"  ▐███▌  ▐███▌  ";\
  AT  9,8;"  ▐████▖▗████▌  ";\
  AT 10,8;"  ▐████  ████▌  ";\
  AT 11,8;"  ▐███▙▄▄▟███▌  ";\
  AT 12,8;"  ▝▟████████▙▘  ";\
  AT 13,8;"                ": RETURN
# Running away
7080 PRINT INK 6;\
  AT  2,8;"                ";\
  AT  3,8;"         ▟█▙    ";\
  AT  4,8;"         ██▟    ";\
  AT  5,8;"     ▗▄▄▖▝▀▘ ▗█ ";\
  AT  6,8;" ▀▀ ▗█▀▜██▙▄▄█▘ ";\
  AT  7,8;"▄▄▖ ▐▌ ██▛▝▀▀▘  ";\
  AT  8,8;"      ▐██▘      ";\
  AT  9,8;" ▀▀▀  ████▄     ";\
  AT 10,8;"  ▄▖ ▟█▘▝▀█▌    ";\
  AT 11,8;" ▐▛▜██▘   █▌    ";\
  AT 12,8;" ▝        █▙▖   ";\
  AT 13,8;"                ": RETURN
# Hero
7090 PRINT INK 7;\
  AT  2,8;"      ▗▄▄▖  ▗▙  ";INK 6;\
  AT  3,8;"      ▛██▜  ▐█  ";\
  AT  4,8;"      █▛▜█  ▐█  ";\
  AT  5,8;"      ▝██▘  ▐█  ";INK 5;\
  AT  6,8;" █▛▜█▐█▄▄█▙▗▟█▄ ";\
  AT  7,8;" ▛▘▝▜▐███▛█▙▄▙▖ ";\
  AT  8,8;" █▌▐█▐███▌▝▀▀▛▘ ";\
  AT  9,8;" ▝██▘▝▀▀▀▘      ";\
  AT 10,8;"  ▝▘ ▐████      ";INK 2;\
  AT 11,8;"     ▐█▘▜█      ";\
  AT 12,8;"     ▐█ ▐█      ";INK 7;\
  AT 13,8;"    ▗██ ▐█▙     ";OVER 1;\
  INK 2;AT 6,9;"    ";AT 7,9;"    ";AT 8,9;"    ";AT 9,9;"    ";\
  AT 10,9;"    ";INK 7;AT 3,20;"   ";AT 4,20;"   ";AT 5,20;"   ";\
  AT 6,20;"   ": RETURN
# All the gold
7100 PRINT INK 6;\
  AT  2,8;"  ▗    ▐▌    ▖  ";\
  AT  3,8;"   ▚   ▄▄   ▞   ";\
  AT  4,8;"▄    ▄▛██▜▄    ▄";\
  AT  5,8;" ▀ ▗█▙█▜▛█▟█▖ ▀ ";\
  AT  6,8;"  ▟█▟▜█▜▛█▛▙█▙  ";\
  AT  7,8;" ▝▀▀▀▀▀▀▀▀▀▀▀▀▘ ";INK 2;\
  AT  8,8;" █▜█▛█▛▀▀▜█▜█▛█ ";\
  AT  9,8;" █▐█▌█▌▛▜▐█▐█▌█ ";\
  AT 10,8;" █▐█▌█▌▙▟▐█▐█▌█ ";\
  AT 11,8;" █▐█▌█▙▄▄▟█▐█▌█ ";\
  AT 12,8;" ▜█▀▀▀▀▀▀▀▀▀▀█▛ ";\
  AT 13,8;"                ";OVER 1;\
  INK 6;AT 9,15;"  ";AT 10,15;"  ": RETURN
# Bat
7110 PRINT INK 3;\
  AT  2,8;"                ";\
  AT  3,8;"                ";\
  AT  4,8;" ▗▙   ▙  ▟   ▟▖ ";\
  AT  5,8;"▗██▙▖▗████▖▗▟██▖";\
  AT  6,8;"▟████▟▀██▀▙████▙";\
  AT  7,8;"██████▙██▟██████";\
  AT  8,8;"█▜█▛██▞▝▘▚██▜█▛█";\
  AT  9,8;"▌ ▛ ▝▛████▜▘ ▜ ▐";\
  AT 10,8;"  ▘  ▘▜██▛▝  ▝  ";\
  AT 11,8;"      ▟▝▘▙      ";\
  AT 12,8;"                ";\
  AT 13,8;"                ";OVER 1;\
  INK 3;PAPER 6;AT 6,14;" ";AT 6,17;" ";AT 7,14;" ";AT 7,17;" ": RETURN
# Snake
7120 PRINT INK 4;\
  AT  2,8;"     ▄▄▄        ";\
  AT  3,8;"   ▗█▀███▖      ";\
  AT  4,8;"   ███▛███      ";\
  AT  5,8;"▚▄▄ ▀▀ ▐██      ";\
  AT  6,8;"▘   ▜█▄██▛      ";\
  AT  7,8;"     ▟██▀      ▖";\
  AT  8,8;"    ▟█▛       ▗▌";\
  AT  9,8;"    ██▙▄████▄ ▟▌";\
  AT 10,8;"   ▄▝▜█▙▙▙▙██▌█▌";\
  AT 11,8;" ▗██▜▗▗▗▗▗▗▗▗▟█▌";\
  AT 12,8;" ▝████████████▛ ";\
  AT 13,8;"   ▀▀▀▀▀▀▀▀▀▀▘  ";OVER 1;\
  INK 2;AT 5,8;"   ";AT 6,8;" ";INK 4;PAPER 2;AT 3,13;" ": RETURN
# Ghost
7130 PRINT INK 7;\
  AT  2,8;"     ▄████▄     ";\
  AT  3,8;"    ▟██████▙    ";\
  AT  4,8;" ▖  █ ▐██▌ █  ▗ ";\
  AT  5,8;"▟█  █▙▟██▙▟█  █▙";\
  AT  6,8;"▐█▙ ███▀▀███ ▟█▌";\
  AT  7,8;" █████▌  ▐█████ ";\
  AT  8,8;" ▝████▙  ▟████▘ ";\
  AT  9,8;"  ▝██████████▘  ";INK 5;\
  AT 10,8;"   ▐████████▌   ";\
  AT 11,8;"   ▟████████▙   ";\
  AT 12,8;"  ▗█▀▝█▛▜█▘▀█▖  ";\
  AT 13,8;"  ▝   ▝  ▘   ▘  ": RETURN
# Spider
7140 PRINT INK 7;\
  AT  2,8;"       ▐▌       ";\
  AT  3,8;"       ▐▌       ";\
  AT  4,8;"       ▐▌       ";INK 3;\
  AT  5,8;" ▗▀▚  ▟██▙  ▞▀▖ ";\
  AT  6,8;"▗▘▄▖▚▐█▛▜█▌▞▗▄▝▖";\
  AT  7,8;"▞▐ ▝▖▜█▖▗█▛▗▘ ▌▚";\
  AT  8,8;"▘▌▗▄▝▚▜██▛▞▘▄▖▐▝";\
  AT  9,8;"▗▘▌ ▀▜████▛▀ ▐▝▖";\
  AT 10,8;"▝▐ ▗▀▜ ██ ▛▀▖ ▌▘";\
  AT 11,8;" ▞ ▌ ▝████▘ ▐ ▚ ";\
  AT 12,8;"   ▌  ▚  ▞  ▐   ";\
  AT 13,8;"  ▝          ▘  ";OVER 1;\
  INK 3;PAPER 2;AT 6,15;"  ";AT 7,15;"  ";PAPER 6;AT 10,14;" ";AT 10,17;" ": RETURN
# Goblin
7150 PRINT INK 4;\
  AT  2,8;"     ▗▄▄▄▄▖     ";\
  AT  3,8;"▙▖  ▟██████▙  ▗▟";\
  AT  4,8;"▐▛▙▄▀██████▀▄▟▜▌";\
  AT  5,8;" ▜▟██ ▜██▛ ██▙▛ ";\
  AT  6,8;"  ▝▀███▘▝███▀▘  ";\
  AT  7,8;"    ▙▀▀▀▀▀▀▟    ";\
  AT  8,8;"    ▝▙▙▙▟▟▟▘    ";\
  AT  9,8;"      ▀▀▀▀      ";INK 2;\
  AT 10,8;"  ▗▟████████▙▖  ";\
  AT 11,8;" ▗█▘███▛▜███▝█▖ ";\
  AT 12,8;" ▟▙ ██▀▀▀▀██ ▟▙ ";INK 4;\
  AT 13,8;" ▘▘▗▟█    █▙▖▝▝ ";OVER 1;\
  INK 4;AT 12,9;"  ";AT 12,21;"  ";PAPER 2;AT 5,13;"  ";AT 5,17;"  ": RETURN
# Cyclops
7160 PRINT INK 7;\
  AT  2,8;"       ▟▙       ";INK 6;\
  AT  3,8;"    ▄██████▄    ";\
  AT  4,8;"   ▐█▄    ▄█▌   ";\
  AT  5,8;"  ▐██▘▟▛▜▙▝██▌  ";\
  AT  6,8;"  ▝██▖▜▙▟▛▗██▘  ";\
  AT  7,8;"   ▐██▄▄▄▄██▌   ";\
  AT  8,8;"   ▐▛██▙▟██▜▌   ";\
  AT  9,8;"   ▐▌▘▄▗▖▄▝▐▌   ";\
  AT 10,8;" ▗▄▖▜▄▄▄▄▄▄▛▗▄▖ ";\
  AT 11,8;"▟███▙▞▀▀▀▀▚▟███▙";\
  AT 12,8;"██▜██████████▛██";\
  AT 13,8;"██▝██▘▜▌▐▛▝██▘██";OVER 1;\
  INK 7;AT 5,14;"    ";AT 6,14;"    ": RETURN
# Skeleton
7170 PRINT INK 7;\
  AT  2,8;"     ▄████▄     ";\
  AT  3,8;"    ▐██████▌    ";\
  AT  4,8;"    ▐ ▐██▌ ▌    ";\
  AT  5,8;"    ▝▙█▘▝█▟▘    ";\
  AT  6,8;" ▗▗   ▛▛▜▜   ▖▖ ";\
  AT  7,8;" ▝▛   ▖▖▗▗   ▜▘ ";\
  AT  8,8;"  ▌   ▀▀▀▀   ▐  ";\
  AT  9,8;"  ▜▄▛▀▀▐▌▀▀▜▄▛  ";\
  AT 10,8;"    ▗▀▀▜▛▀▀▖    ";\
  AT 11,8;"    ▗▀▀▜▛▀▀▖    ";\
  AT 12,8;"     ▝▀▜▛▀▘     ";\
  AT 13,8;"     ▜▙██▟▛     ": RETURN
# Werewolf
7180 PRINT INK 5;\
  AT  2,8;"  ▐▖        ▗▌  ";\
  AT  3,8;"  ▐▜▖      ▗▛▌  ";\
  AT  4,8;"  ▐▖█▄▟▟▙▙▄█▗▌  ";\
  AT  5,8;"  ▟██████████▙  ";\
  AT  6,8;" ▟██▖▀████▀▗██▙ ";\
  AT  7,8;" ▄███▄████▄███▄ ";\
  AT  8,8;"▝▜███▛▟▀▀▙▜███▛▘";\
  AT  9,8;" ▀███▌█▙▟█▐███▀ ";\
  AT 10,8;" ▝▜██▌▖▖▗▗▐██▛▘ ";\
  AT 11,8;"   ▀█▌▘  ▝▐█▀   ";\
  AT 12,8;"    ▝█▟▄▄▙█▘    ";\
  AT 13,8;"      ▀▀▀▀      ";OVER 1;\
  INK 7;AT 10,14;"    ";AT 11,14;"    ";INK 5;PAPER 2;AT 6,12;"  ";AT 6,18;"  ";\
  AT 7,13;" ";AT 7,18;" ": RETURN
# Warlock
7190 @warlock: PRINT INK 3;\
  AT  2,8;"       ▗█     ▗ ";\
  AT  3,8;"      ▗▛█▖   ▚▝▗";\
  AT  4,8;"      ▟▖▟▙   ▖█▌";\
  AT  5,8;"   ▗▄██████▄▖ ▜▘";INK 6;\
  AT  6,8;"     ▐▖▐▌▗▌   ▐ ";\
  AT  7,8;"▖▌▌  ▝█▛▜█▘   ▐ ";INK 7;\
  AT  8,8;"▝█▌  ▐▄▞▚▄▌  ▐█▌";\
  AT  9,8;" ██▄█▐████▌█▄██ ";\
  AT 10,8;" ▜███ ████ ███▜ ";\
  AT 11,8;" ▝███▌▐██▌▐██▛▐ ";\
  AT 12,8;"  ▀▐██▖▜▛▗██▌▘▐ ";INK 3;\
  AT 13,8;"  ▗████▄▄████▖▐ ";OVER 1;\
  INK 3;AT 9,9;"    ";AT 9,19;"    ";AT 10,9;"    ";AT 10,19;"    ";\
  AT 11,9;"     ";AT 11,18;"     ";AT 12,10;"    ";AT 12,18;"     ";\
  INK 5;AT 2,21;"   ";AT 3,21;"   ";AT 4,21;"   ";AT 5,22;" ";\
  INK 6;AT 8,9;"  ";AT 8,21;"   ";PAPER 2;AT 6,14;" ";AT 6,17;" ": RETURN
# Map
7200 PRINT INK 5;\
  AT  2,8;" ▗▄▄▄▄▄▄▄▄▄▄▄▖  ";\
  AT  3,8;" ▐ + + + + + ▌  ";\
  AT  4,8;" ▐           ▌  ";\
  AT  5,8;" ▐ + + + + + ▌  ";\
  AT  6,8;" ▐           ▌  ";\
  AT  7,8;" ▐ + + + + + ▌  ";\
  AT  8,8;" ▐           ▌  ";\
  AT  9,8;" ▐ + + + + + ▌  ";\
  AT 10,8;" ▐           ▌  ";\
  AT 11,8;" ▐ + + + + + ▌  ";\
  AT 12,8;" ▝▀▀▀▀▀▀▀▀▀▀▀▘  ";\
  AT 13,8;"                ": RETURN
# Toad
7210 PRINT INK 4;\
  AT  2,8;"                ";\
  AT  3,8;"                ";\
  AT  4,8;"    ▟█▖  ▗█▙    ";\
  AT  5,8;"    ▌▐▙▄▄▟▌▐    ";\
  AT  6,8;"   ▟███▜▛███▙   ";\
  AT  7,8;"   ▙▀▀▀▀▀▀▀▀▟   ";\
  AT  8,8;" ▄▖▝████████▘▗▄ ";\
  AT  9,8;"▐██▞█▜████▛█▚██▌";\
  AT 10,8;" ▜█▌█▐████▌█▐█▛ ";\
  AT 11,8;"▗▄█▚█▖▀▀▀▀▗█▞█▄▖";\
  AT 12,8;"▘▘▘▘▘▘    ▝▝▝▝▝▝";\
  AT 13,8;"                ": RETURN
# Mouse
7220 PRINT INK 7;\
  AT  2,8;"                ";\
  AT  3,8;"                ";\
  AT  4,8;"                ";\
  AT  5,8;"   ▞▀▖          ";\
  AT  6,8;" ▞▚▌ ▌ ▄▄▄▄     ";\
  AT  7,8;" ▚▟██▗██████▖   ";\
  AT  8,8;" ▟▙██████████   ";\
  AT  9,8;"▜████████████▌ ▖";\
  AT 10,8;"  ▀▀▜████████▌ ▐";\
  AT 11,8;"    ▄▛  ▄█▛▀▀▀▄▘";\
  AT 12,8;"                ";\
  AT 13,8;"                ": RETURN
# Beetle
7230 PRINT INK 2;\
  AT  2,8;"                ";\
  AT  3,8;"     ▗▀  ▀▖     ";\
  AT  4,8;"     ▝▙▘▝▟▘     ";\
  AT  5,8;"   ▝▖ ▟██▙ ▗▘   ";\
  AT  6,8;"    ▝▄▄▄▄▄▄▘    ";\
  AT  7,8;"  ▗▖ ▝▀▀▀▀▘ ▗▖  ";\
  AT  8,8;"   ▝▀██▌▐██▀▘   ";\
  AT  9,8;"   ▄▄█▟▌▐▙█▄▄   ";\
  AT 10,8;"  ▐  █▛▌▐▜█  ▌  ";\
  AT 11,8;"    ▞▜█▌▐█▛▚    ";\
  AT 12,8;"   ▗▘ ▀▘▝▀ ▝▖   ";\
  AT 13,8;"                ": RETURN
# Sunrise
7240 PRINT INK 6;\
  AT  2,8;"   ▗   ▐▌   ▖   ";\
  AT  3,8;"    ▚  ▐▌  ▞    ";\
  AT  4,8;" ▚▖  ▘    ▝  ▗▞ ";\
  AT  5,8;"  ▝▚ ▗▟██▙▖ ▞▘  ";\
  AT  6,8;"    ▗██████▖    ";\
  AT  7,8;"▀▀▄ ████████ ▄▀▀";\
  AT  8,8;"   ▐████████▌   ";\
  AT  9,8;"   ▝▀▀▀▀▀▀▀▀▘   ";INK 4;\
  AT 10,8;"███████▌▐███████";\
  AT 11,8;"██████▛  ▜██████";\
  AT 12,8;"████▛▘    ▝▜████";\
  AT 13,8;"██▛▘        ▝▜██": RETURN
# Grave
7250 PRINT INK 7;\
  AT  2,8;"      ▄▄▄▄      ";\
  AT  3,8;"    ▗██▛▜██▖    ";\
  AT  4,8;"    ██▛▘▝▜██    ";\
  AT  5,8;"    ███▌▐███    ";\
  AT  6,8;"    ████████    ";\
  AT  7,8;"    ▌▞█▐█▗▜█    ";\
  AT  8,8;"    ▌▞█▐█▗██    ";\
  AT  9,8;"    ▙▙█▟█▟██    ";\
  AT 10,8;"    ██████▚█    ";\
  AT 11,8;"   ▄██████▙█▄   ";INK 4;\
  AT 12,8;"▐▗▘▖▗  ▗ ▗ ▖▗▗▐▗";\
  AT 13,8;"████████████████": RETURN

# ---- DATA --------------------------------------------------------------------
# The foes: name, resistance, endurance, entrance. Worth is the name's length.
7501 DATA "Bat",4,10,"A Bat swoops out of the dark!"
7502 DATA "Snake",8,16,"A Snake rears up, hissing!"
7503 DATA "Ghost",16,12,"A Ghost drifts through the wall!"
7504 DATA "Spider",10,24,"A Spider drops on its thread!"
7505 DATA "Goblin",12,30,"A Goblin leaps out, grinning!"
7506 DATA "Cyclops",18,40,"A Cyclops has its eye on you!"
7507 DATA "Skeleton",15,34,"A Skeleton rattles towards you!"
7508 DATA "Werewolf",20,44,"A Werewolf bares its fangs!"
7509 DATA "Warlock",30,60,"The Warlock himself is back!"
# The places, centred for their captions, and the small creatures
7550 DATA " Hallway","toad","  Door","mouse","Stairway","beetle"
# Four hallways, four doors, four stairways
7600 DATA "You are in a long hallway.","The portraits watch you pass."
7601 DATA "You are in a dusty hallway.","Something has left tracks here."
7602 DATA "You are in a gloomy hallway.","Far off, a clock strikes 13."
7603 DATA "You are in a narrow hallway.","A floorboard groans behind you."
7604 DATA "You come to a heavy door.","A cold draught blows under it."
7605 DATA "You come to an oak door.","It is scored with claw marks."
7606 DATA "You come to a studded door.","Light glints in the keyhole."
7607 DATA "You come to an ancient door.","All is quiet. Too quiet."
7608 DATA "You reach a dark stairway.","Does it go up, or down?"
7609 DATA "You reach a winding stairway.","Mist hides which way it runs."
7610 DATA "You reach a crooked stairway.","It seems to shift as you look."
7611 DATA "You reach a stone stairway.","Echoes come from above or below."
# The ways to move
7651 DATA "You stride forwards."
7652 DATA "You edge backwards."
7653 DATA "You shuffle sideways."
# The tune: length and pitch of each note
7700 DATA .1,2,.1,5,.1,9,.2,14,.1,13,.1,9,.2,10,.1,7,.1,4,.1,1,.3,2
# User-defined graphics
# a: brick, left half
7710 DATA 127,127,125,127,111,127,85,0
# b: brick, right half
7720 DATA 255,254,255,238,255,254,85,0
# c: pillar
7730 DATA 189,186,189,186,189,186,189,186
# d: flame, left
7740 DATA 1,3,3,11,15,30,28,12
# e: flame, right
7750 DATA 0,0,144,208,224,240,112,96
# f: bracket, left
7760 DATA 63,31,7,3,3,11,7,1
# g: bracket, right
7770 DATA 248,240,192,128,128,160,192,0
# h: exit
7780 DATA 60,126,255,255,253,255,255,255
# i: hero
7790 DATA 24,24,126,189,60,36,36,102
# j: a notch of the foe's endurance
7800 DATA 0,254,254,254,254,254,0,0

# ---- Leaving, and its risk ---------------------------------------------------
8000 PRINT INK 6;"You leave the ";"door." AND wy=2;"stairway." AND wy=3
8200 IF RND<risk THEN GO TO 1000
8210 GO TO 100

# ---- Running away ------------------------------------------------------------
8500 LET hq=hq-10: LET held=0
8505 PRINT INK 6;PAPER 2;FLASH 1;" COWARD ";FLASH 0;PAPER 0;" Hero-quotient -10":\
     BEEP .05,6: BEEP .07,0
8510 IF RND<trap THEN PRINT "You are trapped! The ";c$'"bars your way.": GO TO 1040
8520 LET pc=8: LET c$="Run!": GO SUB @scene: PRINT "You get away."
8530 IF csh=0 THEN GO TO 8540
8531 IF RND>=drop THEN GO TO 8540
8533 LET cn=10+INT (RND*50): IF cn>csh THEN LET cn=csh
8536 PRINT INK 3;"You drop ";cn;" gold as you run.": GO SUB @lose_gold
8540 GO SUB 5500: GO TO 100

# ---- Saves the program: press BREAK, then GO TO 9000 -------------------------
9000 CLEAR
9010 PRINT "Saving Warlock."
9020 SAVE "warlock" LINE 20
9030 PRINT '"Saved. To check it, rewind the"'"tape and enter VERIFY """"."
9050 STOP
