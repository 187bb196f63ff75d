# Borrow, hire, and trek to a lost city for its gold
#
# A reconstruction of Michael Duboy's joystick game. The code is new, but keeps
# his names. The prices and the odds come first, and the map last, at @map.
#
#   hp hpc hpb   strength of the hero and the companion; the foes' damage
#   gd f w wt    gold, food, water (in days for one person), their weight
#   x y gx gy    the hero's place, and the place moved to
#   s            the stick: 1 right, 2 left, 4 down, 8 up, 16 fire
#   rd b dec     the odds of an event, foes, foes killed
#   it itc ity   the loan to repay, the debt to companions, no further loan
#   guess t      time on one spot, and the scale of the gold found
#   mv day       moves made today, and the day
#   who          the companion: 1 porter, 2 psychic, 3 warrior
#   wet fx fy    moves until the flood drains, and its place
#   a$ q() v()   the shuffled alphabet, each stone's number, the numbers found
#   m$() t$()    the map, and how each of its characters is drawn; "@", 64, is the hero
#   g$ h$ e()    the ground ahead and underfoot, and the line for each kind

#! dialect sinclair
#! name adventure
#! autostart 10
#! loading-screen adventure/loading.png

# BASIC finds a variable sooner the earlier it was made, so the busiest come first.
10 DIM t$(126,5): DIM r$(32): LET s=0: LET key=0: LET joy=1: LET i=0: LET o=0
  LET since=0: LET n=0: LET r=0: LET f=0: LET w=0
  LET hpc=0: LET hp=0: LET x=0: LET y=0: LET gx=0: LET gy=0: DIM g$(1): DIM h$(1)
  LET rep=0: LET gd=0: LET wt=0: DIM m$(13,32)

# ---- Numbers to tune ---------------------------------------------------------
# Gold at the start, Abdul's loan and what he wants back, a day's food and water
20 LET purse=50: LET loan=250: LET owed=375: LET pf=4: LET pw=1
# What one person can carry, the weight of a day's food and water, coins to a unit
  LET pack=100: LET wf=1: LET ww=2: LET coins=25
# Full strength, and what a day adds to it, or takes without food or water
  LET full=100: LET heal=2: LET hunger=10: LET thirst=20
# The strength that a wrong guess takes, once the food or the water is gone
  LET toil=4
# Odds, for each move, of bandits in the forest and on the trail, of a storm and
# of drowning; of getting away from a fight; and of spirits, for each guess made
  LET wood=.35: LET road=.07: LET storm=.04: LET sea=.6: LET flee=.6: LET haunt=.008

# ---- Set-up, kept near the top, where loops run fastest ----------------------
# With no interface, port 31 gives whatever is on the bus, which is mostly 255.
  FOR i=1 TO 16: LET joy=joy AND IN 31<32: NEXT i: DIM j$(255)
# Keys are slowed from repeating, since @push does that.
  POKE 23560,0: POKE 23561,255: POKE 23562,255
  GO SUB @title: GO SUB @instructions: DIM e(126): DIM c(3): DIM q(9)
# While the instructions are read: the keys, the kinds of ground, the graphics
  RESTORE @keys
  FOR k=1 TO 5: READ s,u$
    FOR i=1 TO LEN u$: LET j$(CODE u$(i))=CHR$ s: NEXT i: GO SUB @progress: NEXT k
  FOR k=1 TO 15: READ g$,u$,n,r,e(CODE g$)
    LET t$(CODE g$)=CHR$ 16+CHR$ n+CHR$ 17+CHR$ r+u$: GO SUB @progress: NEXT k
  FOR i=USR "a" TO USR "h"+7: READ n: POKE i,n: NEXT i: GO SUB @any_push

# ---- New game ----------------------------------------------------------------
70 @new_game: CLS
  PRINT INK 5;"Strength          Companion"'"Food     Water        Gold";\
      AT 15,0;"Day     Weight         Debt"'INK 7;"Unrolling the map..."
  LET hp=full: LET hpc=0: LET who=0: LET gd=purse: LET f=1: LET w=1: LET it=0
  LET itc=0: LET ity=0
  LET day=1: LET mv=0: LET dec=0: LET wet=0: LET guess=0: LET x=2: LET y=6
  GO SUB @debts
# Shuffles the alphabet. The eight stones and the seal share four of its letters.
  DIM v(26)
  FOR i=1 TO 26: LET n=1+INT (RND*i): LET r$(i)=r$(n): LET r$(n)=CHR$ (64+i): NEXT i
  LET a$=r$( TO 26)
  FOR k=1 TO 9: PRINT AT 16,19+k;".": LET e(48+k)=@stone
    IF k>4 THEN LET n=1+INT (RND*4): LET q(k)=q(n): LET t$(48+k)=t$(48+n): NEXT k:\
        GO TO @draw_map
    LET q(k)=1+INT (RND*26): LET t$(48+k)=CHR$ 16+CHR$ 0+CHR$ 17+CHR$ 6+CHR$ (151+k)
# A letter's symbol is one of six tops on one of five bottoms, in graphics i to l.
    LET n=CODE a$(q(k))-65: LET r=INT (n/6): LET t=USR CHR$ (151+k)
    RESTORE @tops+n-6*r: FOR i=t TO t+3: READ n: POKE i,n: NEXT i
    RESTORE @bottoms+r: FOR i=t+4 TO t+7: READ n: POKE i,n: NEXT i: NEXT k
# Draws the map, a note of the tune to each row.
@draw_map:
  RESTORE @map: PRINT AT 2,0;
  FOR k=1 TO 13: READ r$,n: LET m$(k)=r$: BEEP .04,n
    FOR i=1 TO 32 STEP 4:\
        PRINT t$(CODE r$(i));t$(CODE r$(i+1));t$(CODE r$(i+2));t$(CODE r$(i+3));: NEXT i: NEXT k
  PRINT AT y+1,x-1;t$(64): GO SUB @wipe
  PRINT "You stand below the C of CITY."'"Go up to see Abdul.": GO TO @legend

# ---- The stick, or keys in its place -----------------------------------------
# Shows the prompt p$, q$ and waits for a new push.
100 @ask: LET rep=256
@prompt:
  PRINT #1;AT 0,0;PAPER 1;BRIGHT 1;p$;TAB 31;" ";q$;TAB 31;" "
# Waits for a push, s. The ROM keeps the last key at 23560, so one that is pressed
# while the game is drawing is not lost. o is the push that may still be held: the
# stick, or -1 for a key, which is down while the ROM's count at 23553 or 23557 is 5.
@push:
  IF o THEN GO TO @held
@idle:
  LET s=IN 31*joy: LET key=PEEK 23560: IF NOT s+key THEN GO TO @idle
@new_push:
  LET o=s: IF key THEN POKE 23560,0: LET s=CODE j$(key): LET o=-1
  LET rep=52: LET since=PEEK 23672: RETURN
# A push that is held counts again after rep frames, by the ROM's clock.
@held:
  LET i=IN 31*joy: LET key=PEEK 23560
  IF key OR i AND i<>o THEN LET s=i: GO TO @new_push
  IF NOT i THEN IF o>0 OR PEEK 23553<>5 AND PEEK 23557<>5 THEN LET o=0: GO TO @idle
  POKE 23554,255: POKE 23558,255: LET i=PEEK 23672-since
  IF i+(256 AND i<0)<rep THEN GO TO @held
  LET rep=8: LET since=PEEK 23672: RETURN
# Right (s=1) for yes, left (s=2) for no
@yes_or_no:
  LET p$="Right (P or Y): yes": LET q$="Left (O or N): no": GO SUB @ask
@answer:
  IF s>2 THEN LET rep=256: GO SUB @push: GO TO @answer
# Wipes the text at a stroke: INPUT clears the lower screen, here made 8 rows tall.
160 @wipe: POKE 23659,8: INPUT "": PRINT AT 16,0;: LET news=1: RETURN
# Any push or key
@any_push:
  LET p$="Press fire or any key": LET q$="": GO SUB @ask: GO TO @wipe
# An amount n, from lo to hi, typed or counted. Left cancels it, and leaves s=2.
@amount:
  LET typed=0: PRINT AT 21,0;INK 6;u$;n;" "
  LET p$="Type it, or up, down (Q, A)": LET q$="Fire (SPACE): OK  Left (O): no"
  GO SUB @ask
@amount_push:
  IF key>47 AND key<58 THEN LET typed=10*typed+key-48: GO TO @typed
  IF key=12 THEN LET typed=INT (n/10): GO TO @typed
  IF s=2 OR s=16 AND n>=lo THEN GO TO @wipe
# A held push counts in fives, and from 20 in tens.
  LET typed=0: LET stride=1: IF rep=8 THEN LET stride=5+(5 AND n>=20)
  IF s=8 THEN LET n=stride*INT (n/stride+1)
  IF s=4 THEN LET n=stride*INT ((n-1)/stride)
  IF n<lo THEN LET n=lo
  GO TO @show_amount
@typed:
  LET n=typed: LET rep=256: IF n>hi THEN LET typed=0
@show_amount:
  IF n>hi THEN LET n=hi
  PRINT AT 21,LEN u$;INK 6;n;"  ": GO SUB @push: GO TO @amount_push
# One more step of a bar, while the game is being set up
@progress:
  PRINT #1;PAPER 1;" ";: RETURN

# ---- Walking -----------------------------------------------------------------
# news is 1 after an event, which stops a held stick, and 2 on new ground.
200 @walk: IF NOT news THEN GO SUB @push: GO TO @aim
  LET rep=52+(256 AND news=1): LET news=0: LET p$="Move with the stick, or keys:"
  LET q$="Q up  A down  O left  P right": GO SUB @prompt
@aim:
  LET gx=x+(s=1)-(s=2): LET gy=y+(s=4)-(s=8)
  IF s>8 OR gx=x AND gy=y OR gx<1 OR gx>32 OR gy>13 THEN GO TO @walk
# A held stick walks on only while the ground stays the same.
  LET g$=m$(gy,gx): IF g$=h$ THEN GO TO @step
  IF rep=8 THEN GO TO @walk
  GO SUB @wipe: LET news=2
  IF g$="^" OR g$="#" OR g$="H" THEN PRINT "You cannot go that way.": BEEP .05,-12:\
      LET h$="": GO TO @walk
  IF g$="O" THEN GO TO @arch
  IF g$="=" THEN PRINT INK 5;"The trail is flooded."'"You wait for it to drain.": LET gx=x:\
      LET gy=y
# The step. On a letter of CITY, the letter flashes in place of the hero.
@step:
  PRINT AT y+1,x-1;t$(CODE m$(y,x)): LET x=gx: LET y=gy: LET h$=m$(y,x): LET guess=0
  IF h$>"B" AND h$<"Z" THEN PRINT AT y+1,x-1;FLASH 1;t$(CODE h$): GO TO @drain
  PRINT AT y+1,x-1;t$(64): BEEP .004,0
@drain:
  IF wet THEN LET wet=wet-1: IF NOT wet THEN LET m$(fy,fx)=".": PRINT AT fy+1,fx-1;t$(CODE ".")
  LET mv=mv+1: IF mv=3 THEN GO SUB @day_ends: IF hp=0 THEN GO TO @starved
  GO TO e(CODE g$)

# ---- The trail: long, but safer ----------------------------------------------
400 @trail: IF news THEN PRINT AT 16,0;"You are on the trail."
  IF x<7 AND y<7 THEN GO TO @walk
  LET rd=RND: IF rd<road THEN GO TO @ambush
  IF rd<road+storm AND NOT wet THEN GO TO @storm
  GO TO @walk

# ---- The forest: short, and full of bandits ----------------------------------
450 @forest: IF news THEN PRINT AT 16,0;INK 4;"You are in the forest."'"Bandits lurk here."
  LET rd=RND: IF rd<wood THEN GO TO @ambush
  GO TO @walk

# ---- The floor of the lost city ----------------------------------------------
470 @ruins: IF news THEN PRINT AT 16,0;"You are in the lost city. Step"'\
      "on a symbol to guess its number."'"Only one arch leads out."
  GO TO @walk

# ---- A day ends: each person eats and drinks ---------------------------------
500 @day_ends: LET mv=0: LET day=day+1: LET n=1+(hpc>0): LET r=(hunger AND f<n)+(thirst AND w<n)
  IF r THEN PRINT AT 19,0;INK 3;"No ";"food" AND f<n;" or " AND f<n AND w<n;"water" AND w<n;"!"
  IF r THEN PRINT INK 3;"Strength falls by ";r;".": BEEP .07,-14
  LET f=f-n AND f>n: LET w=w-n AND w>n: LET r=(heal AND NOT r)-r
  LET hp=hp+r AND hp+r>0: IF hp>full THEN LET hp=full
  IF hpc THEN LET hpc=hpc+r AND hpc+r>0: IF hpc>c(who) THEN LET hpc=c(who)
  IF n=2 AND hpc=0 THEN PRINT INK 3;"Your companion is dead."
  IF r<0 THEN GO SUB @figures: GO TO @any_push

# ---- Weighs the load, sheds what is too much, and shows the figures ----------
600 @figures: LET wt=wf*f+ww*w+INT (gd/coins): LET cap=pack+(pack AND hpc)
  IF wt>cap THEN GO TO @shed
  PRINT AT 0,9;hp;TAB 12;AT 0,28;hpc;TAB 31;AT 1,5;f;TAB 8;AT 1,15;w;TAB 18;AT 1,27;gd;TAB 31;
  PRINT AT 15,4;day;AT 15,15;wt;"/";cap;TAB 22;AT 16,0;: RETURN
@shed:
  LET f=INT (f*cap/wt): LET w=INT (w*cap/wt): LET gd=INT (gd*cap/wt)
  PRINT AT 21,0;INK 3;"Too heavy! You shed some.": LET h$="": GO TO @figures
# The same, after a change in the debts
630 @debts: PRINT AT 15,28;"    ";AT 15,28;it+itc: GO TO @figures

# ---- C: Abdul, the money lender ----------------------------------------------
1000 @abdul: GO SUB @draw_abdul: PRINT AT 16,0;INK 6;"ABDUL THE MONEY LENDER"
  IF ity THEN GO TO @no_loan
  PRINT """I will lend you ";loan;" gold,"'"my friend. I want only"'owed;" back."" Borrow it?"
  GO SUB @yes_or_no
  IF s=2 THEN GO TO @street
  LET gd=gd+loan: LET it=owed: LET ity=1: GO SUB @debts: GO SUB @gain_sound
  PRINT "Abdul counts out ";loan;" gold."
  IF NOT hpc THEN PRINT INK 4;"Hire at T before you shop"'"at I: two need more."
  GO TO @legend
@no_loan:
  PRINT """No more loans until I"'"have my ";it;" gold."""
  IF gd<it THEN GO TO @walk_on
  PRINT "Repay him?": GO SUB @yes_or_no: IF s=2 THEN GO TO @street
  LET gd=gd-it: LET it=0: LET ity=0: GO SUB @debts
  PRINT "Abdul bows. The loan is repaid.": GO TO @legend

# ---- I: provisions, by the day -----------------------------------------------
1200 @provisions: LET u$="food": LET r=pf: LET t=wf: GO SUB @sell: LET f=f+n: GO SUB @figures
  LET u$="water": LET r=pw: LET t=ww: GO SUB @sell: LET w=w+n: GO SUB @figures
  GO TO @street
# Sells n days of u$, at price r and weight t.
@sell:
  GO SUB @draw_barrel
  PRINT AT 16,0;INK 6;"PROVISIONS";INK 4;" (hire first!)" AND NOT hpc
  PRINT "A day's ";u$;" for one:"'r;" gold, weight ";t;"."
  PRINT INK 5;"The trail there and back"'"needs about ";30+(30 AND hpc);" days."
  LET hi=INT (gd/r): IF hi*t>cap-wt THEN LET hi=INT ((cap-wt)/t)
  LET lo=0: LET n=0: LET u$="Days of "+u$+"? ": GO SUB @amount
  LET n=n AND s=16: LET gd=gd-n*r: RETURN

# ---- T: companions, who are paid on the hero's return ------------------------
1400 @hire: IF itc=0 OR gd<itc THEN GO TO @offers
  GO SUB @hire_heading: PRINT "You owe ";itc;" gold in"'"wages. Pay it?"
  GO SUB @yes_or_no
  IF s=1 THEN LET gd=gd-itc: LET itc=0: GO SUB @debts
@offers:
  IF hpc THEN GO SUB @hire_heading: PRINT "You have a companion, and"'\
      "one at a time is enough.": GO TO @walk_on
  FOR k=1 TO 3
    RESTORE @companions+k-1: READ u$,c(k),r,b$
    GO SUB @hire_heading
    PRINT "A ";u$;", strength ";c(k);","'"asks ";r;" on your return."'INK 5;b$'INK 7;"Hire him?"
    GO SUB @yes_or_no
    IF s=2 THEN NEXT k: GO TO @street
    LET who=k: LET hpc=c(k): LET itc=itc+r: GO SUB @debts: GO SUB @gain_sound
    PRINT "The ";u$;" joins you. You can"'"carry twice as much, but he"'"eats and drinks too."
    GO TO @legend
@hire_heading:
    GO SUB @draw_companion: PRINT AT 16,0;INK 6;"COMPANIONS FOR HIRE": RETURN

# ---- Y: the end of the game --------------------------------------------------
1600 @home: GO SUB @draw_home
  PRINT AT 16,0;INK 6;"YOUR HOME";INK 7'"Settle your debts and"'"end the game?"
  GO SUB @yes_or_no
  IF s=1 THEN GO TO @settle_up

# ---- Back in the street ------------------------------------------------------
1900 @street: PRINT AT 16,0;"You are in the city."
@legend:
  PRINT AT 19,0;INK 5;"C Abdul's loans  I provisions"'"T companions     Y end the game"
@walk_on:
  LET news=1: LET h$="": GO TO @walk

# ---- A storm floods the square ahead, if that is trail -----------------------
2000 @storm: LET fx=x+(s=1)-(s=2): LET fy=y+(s=4)-(s=8)
  IF m$(fy,fx)<>"." OR fx=x AND fy=y THEN GO TO @walk
  GO SUB @wipe: GO SUB @draw_storm
  PRINT AT 16,0;INK 5;"A storm floods the trail!"'INK 7;"Push on to wait for it to"'\
      "drain, or go round."
  LET wet=2+INT (RND*4): LET m$(fy,fx)="=": PRINT AT fy+1,fx-1;t$(CODE "=")
  FOR k=1 TO 3: BORDER 7: BEEP .02,-20-k: BORDER 0: BEEP .03,-30: NEXT k
  GO TO @walk_on

# ---- The sea -----------------------------------------------------------------
2200 @sea: GO SUB @wipe: GO SUB @draw_sea: LET rd=RND
  IF rd<sea THEN PRINT AT 16,0;INK 5;"The current drags you"'"under, and you drown.":\
      GO TO @dead
  PRINT AT 16,0;INK 5;"You are in the sea, and"'"barely afloat. Get out!"
  GO TO @walk_on

# ---- A fight -----------------------------------------------------------------
3000 @ambush: GO SUB @wipe: LET b=2+INT (RND*3): PRINT INK 3;"Ambush!": BEEP .05,0: BEEP .07,-6
3010 @fight: GO SUB @draw_bandit
  PRINT AT 19,0;b;" bandit";"s" AND b>1;" ahead. Fight?"'INK 5;"(No is to run away.)"
  GO SUB @yes_or_no
  IF s=2 THEN GO TO @run_away
# The stronger each of the two is, the likelier to kill a foe.
  LET n=(RND<.3+hp/250)+(RND<hpc/130): IF n>b THEN LET n=b
  LET b=b-n: LET dec=dec+n: IF b=0 THEN GO TO @victory
  PRINT INK 4;("You kill "+STR$ n+".") AND n;"You miss." AND NOT n
@blow:
  LET hpb=b*(3+INT (RND*8)): BORDER 2: BEEP .03,-18: BORDER 0
  IF hpc THEN IF RND<.5 THEN GO TO @companion_hit
  PRINT AT 17,0;INK 3;"You are hit for ";hpb;".": LET hp=hp-hpb AND hp>hpb
  GO SUB @figures
  IF hp THEN GO TO @fight
  GO SUB @wipe: GO SUB @draw_skull
  PRINT AT 16,0;INK 3;"The bandits have killed"'"you.": GO TO @dead
@companion_hit:
  PRINT AT 17,0;INK 3;"Your companion takes ";hpb;".": LET hpc=hpc-hpb AND hpc>hpb
  IF hpc=0 THEN PRINT INK 3;"Your companion is dead."
  GO SUB @figures: GO TO @fight
# Running away
@run_away:
  IF RND>=flee THEN PRINT "They cut you off!": GO TO @blow
  LET n=INT (gd/4): LET r=INT (f/4): LET gd=gd-n: LET f=f-r: GO SUB @figures
  PRINT "You get away, but you drop"'n;" gold and ";r;" days of food.": GO TO @walk_on
# Victory
@victory:
  LET n=5+INT (RND*20): LET gd=gd+n: GO SUB @figures: GO SUB @gain_sound
  PRINT INK 4;"The last bandit falls."'INK 6;"You find ";n;" gold on them."
  GO TO @walk_on

# ---- The lost city's arches: one push gets in, but only one arch leads out ---
# Setting g$ to "=" makes a step that brings no event.
4000 @arch: IF x>22 THEN GO TO @way_out
  LET way=1+INT (RND*4): LET gx=27: LET g$="="
  PRINT INK 6;"The lost city! The arch closes"'"behind you. Symbols mark stones"'\
      "with gold beneath them."
  GO SUB @fanfare: GO TO @step
# The arches are numbered by the push that leads into them.
@way_out:
  IF s=VAL "1248"(way) THEN GO TO @seal
  PRINT INK 3;"A false arch! You stumble back"'"to the middle of the ruins."
  BEEP .07,-10: LET gx=27: LET gy=6: LET g$="=": GO TO @step
@seal:
  LET k=9: GO SUB @guess: IF s=2 THEN GO TO @give_up
  PRINT INK 6;"The seal breaks, and a tunnel"'"leads you out of the lost city!"
  GO SUB @fanfare: LET gx=22: LET gy=6: LET g$="=": GO TO @step

# ---- A stone. Those in the far corners hide twice as much. -------------------
4200 @stone: LET k=VAL g$: GO SUB @guess: IF s=2 THEN GO TO @give_up
  LET t=1+(k>4): LET n=t*(120+INT (RND*130)): LET gd=gd+n: LET m$(y,x)="o"
  GO SUB @figures
  GO SUB @draw_gold: PRINT AT 16,0;INK 6;"The stone opens!"'"You find ";n;" gold."
  GO SUB @gain_sound: GO TO @walk_on
@give_up:
  IF hp=0 THEN GO TO @starved
  PRINT "You leave the symbol alone.": GO TO @walk_on

# ---- Guessing symbol k, until it is right (s=16) or given up (s=2) -----------
# The psychic narrows it down to between least and most.
4500 @guess: LET lo=1: LET hi=26: LET least=1: LET most=26: LET n=1+(12 AND hpc AND who=2)
  IF v(q(k)) THEN LET n=q(k): PRINT AT 18,0;INK 4;"You have seen it before."
@guess_again:
  PRINT AT 16,0;"The stone" AND k<9;"The seal" AND k=9;"'s symbol is ";t$(48+k)
  IF most-least=25 THEN PRINT "Guess its number, 1-26."
  IF most-least<25 THEN PRINT INK 4;"The psychic senses ";least;"-";most;"."
  LET u$="Your guess? ": GO SUB @amount: IF s=2 THEN RETURN
  IF n=q(k) THEN LET v(n)=1: RETURN
  LET guess=guess+1: PRINT AT 18,0;"It is not ";n;".": BEEP .03,-12
  IF hpc=0 OR who<>2 THEN GO TO @toil
  PRINT INK 4;"The psychic says ";"higher." AND n<q(k);"lower." AND n>q(k)
  IF n<q(k) AND n>=least THEN LET least=n+1
  IF n>q(k) AND n<=most THEN LET most=n-1
@toil:
  IF f AND w THEN GO TO @spirits
  LET hp=hp-toil AND hp>toil: GO SUB @figures: IF hp=0 THEN LET s=2: RETURN
  PRINT AT 20,0;INK 3;"Hunger" AND w;"Thirst" AND NOT w;" takes ";toil;" strength."
  GO TO @guess_again
# The longer the hero stays, the likelier are the spirits.
@spirits:
  LET rd=guess*haunt: IF RND>=rd THEN GO TO @guess_again
  LET r=1+INT (RND*2): LET f=f-r AND f>r: LET w=w-r AND w>r: GO SUB @figures
  GO SUB @draw_spirit
  PRINT AT 20,0;INK 3;"Evil spirits take rations": BEEP .04,30: BEEP .04,27
  GO TO @guess_again

# ---- Endings -----------------------------------------------------------------
6000 @settle_up: LET n=gd-it-itc: LET r=n+10*dec: GO SUB @draw_home
  IF n<0 THEN PRINT AT 16,0;INK 3;"You end ";-n;" gold in debt.": GO TO @rank
  PRINT AT 16,0;INK 6;"You come home with ";n'"gold, all debts paid."
@rank:
  RESTORE @ranks+(n>=0)+(n>purse)+(n>purse AND r>=500)+(n>purse AND r>=1000): READ u$
  PRINT AT 18,0;"Foes killed ";dec'"Rating ";r'INK 4;u$
  IF n>purse THEN GO SUB @tune: GO TO @again
  GO TO @dirge
@starved:
  GO SUB @wipe: GO SUB @draw_skull
  PRINT AT 16,0;INK 3;"You die for want of food"'"or water."
@dead:
  PRINT AT 19,0;"Your adventure is over."'"Rating 0"
@dirge:
  BEEP .3,-5: BEEP .3,-8: BEEP .6,-12
# A key that was meant for the last fight must not skip the rating.
@again:
  POKE 23560,0: LET p$="Press fire or any key": LET q$="to play again": GO SUB @ask
  GO TO @new_game

# ---- Title -------------------------------------------------------------------
7000 @title: BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS
  PRINT INK 5;\
  AT 1,12;"▗▛▜▖█▖█ ";\
  AT 2,12;"▐▙▟▌█▜█ ";\
  AT 3,12;"▐▌▐▌█ █ "
  PRINT AT 5,0;INK 7;\
  "▗▛▜▖█▀▙▐▌▐▌█▀▀▐▙▐▌▀█▀▐▌▐▌█▀▙▐▛▀▘"'INK 5;\
  "▐▙▟▌█ █▐▌▐▌█▀▘▐▛█▌ █ ▐▌▐▌█▄▛▐▛▀ "'INK 4;\
  "▐▌▐▌█▄▛ ▜▛ █▄▄▐▌▐▌ █ ▝▙▟▘█▝▙▐▙▄▖"
  PRINT AT 9,0;INK 6;\
  "             ▝████▘             "'\
  "              █  █              "'\
  " ▟▙▗█▖      ██▝▀▀▘██      ▗█▖▟▙ "'\
  "▐▘▟█▖▜    ▄▄▄▙▝▀▀▘▄▙▄▄    ▛▗█▙▝▌"'\
  " ▐▘▌▜     ▀▛▀▛▝▀▀▘▀▛▀▛     ▛▐▝▌ "'\
  "   ▌    ██████▝▀▀▘██████    ▐   "'\
  "  ▐▌  ▄▄▄▙▄▙▄▙▝▀▀▘▄▙▄▙▄▙▄▄  ▐▌  "'\
  "  ▐▌  ▀▛▀▛▀▛▀▛▝▀▀▘▀▛▀▛▀▛▀▛  ▐▌  "'INK 4;\
  "▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛▛"
  FOR i=11 TO 13: PRINT OVER 1;INK 4;AT i,0;"      ";AT i,26;"      ": NEXT i
  PRINT #1;AT 1,5;INK 6;BRIGHT 1;"Press fire or any key"
  PRINT AT 20,6;INK 5;"after Michael Duboy";AT 19,1;INK 7;"AN ADVENTURE, a reconstruction"
# The time that the first push takes seeds the game.
  LET rep=256: GO SUB @push: RANDOMIZE: RETURN

# ---- Instructions ------------------------------------------------------------
7100 @instructions: CLS: PRINT PAPER 1;TAB 10;"AN ADVENTURE";TAB 31;" "
  PRINT '"Go to the lost city, dig up its"'"gold and come home richer. Each"'\
      "letter of CITY is a place:"
  PRINT 'INK 6;" C  Abdul, who lends gold"'" I  provisions: food and water"'\
      " T  companions for hire"'" Y  home, to end the game"
  PRINT 'INK 5;"Three moves are a day. You can"'"carry ";pack;" units of weight, or"'\
      "twice that with a companion."'"So hire before you shop."
  PRINT 'INK 4;"The forest is full of bandits."'"The trail is long, but safer."'\
      "Keep out of the sea."
  PRINT '"Cursor keys and 0 also work."
  PRINT #1;AT 1,0;: RETURN

# ---- Sounds: a gain, a fanfare, the tune -------------------------------------
7900 @gain_sound: BEEP .03,24: BEEP .06,31: RETURN
@fanfare:
  BEEP .06,7: BEEP .06,12: BEEP .07,19: RETURN
@tune:
  RESTORE @notes: FOR k=1 TO 10: READ t,i: PRINT AT 21,2*k-2;INK 6;"*": BEEP t,i: NEXT k: RETURN

# ---- Pictures, to the right of the text --------------------------------------
# Abdul
8000 @draw_abdul: PRINT INK 3;\
  AT 16,26;" ▗▟▙▖ ";\
  AT 17,26;"▗█▌▐█▖";INK 7;\
  AT 18,26;"▝████▘";\
  AT 19,26;" ▙▛▜▟ ";INK 6;\
  AT 20,26;" ▚▄▄▞ ";\
  AT 21,26;"  ▜▛  ": RETURN
# Provisions
@draw_barrel: PRINT INK 6;\
  AT 16,26;" ▄▄▄▄ ";INK 2;\
  AT 17,26;"▝▘▀▀▝▘";\
  AT 18,26;"█▌██▐█";\
  AT 19,26;"█▌██▐█";\
  AT 20,26;"▗▖▄▄▗▖";INK 6;\
  AT 21,26;" ▀▀▀▀ ": RETURN
# A companion
@draw_companion: PRINT INK 2;\
  AT 16,26;"▄▄██▄▄";\
  AT 17,26;" ▗▄▄▖ ";INK 6;\
  AT 18,26;" ▐▟▙▌ ";\
  AT 19,26;" ▝▙▟▘ ";INK 5;\
  AT 20,26;"▟█▙▟█▙";\
  AT 21,26;"█▐██▌█": RETURN
# Home
@draw_home: PRINT INK 2;\
  AT 16,26;"  ▟▙▐▌";\
  AT 17,26;" ▟███▘";\
  AT 18,26;"▟████▙";INK 7;\
  AT 19,26;"▐▀█▛▀▌";\
  AT 20,26;"▐▄█▌ ▌";\
  AT 21,26;"▟██▙▄▙": RETURN
# A storm
@draw_storm: PRINT INK 7;\
  AT 16,26;" ▄█▙▗▖";\
  AT 17,26;"▟█████";\
  AT 18,26;"▝▀▀▀▀▘";INK 6;\
  AT 19,26;"  ▄▛▘ ";\
  AT 20,26;" ▝▀█▘ ";INK 5;\
  AT 21,26;"▞ ▞▘▗▘": RETURN
# The sea
@draw_sea: PRINT INK 6;\
  AT 16,26;" ▐▟▟▗ ";\
  AT 17,26;"  █▛▘ ";INK 5;\
  AT 18,26;"▞▚█▙▝▚";\
  AT 19,26;"██████";INK 1;\
  AT 20,26;"▚▞▀▄▀▚";\
  AT 21,26;"██████": RETURN
# A bandit
@draw_bandit: PRINT INK 3;\
  AT 16,26;" ▐██▌ ";\
  AT 17,26;"▀▀▀▀▀▀";INK 6;\
  AT 18,26;" ▙▟▙▟ ";INK 2;\
  AT 19,26;" ▜██▛ ";\
  AT 20,26;"  ▜▛  ";INK 7;\
  AT 21,26;"▄▙▄▄▄▖": RETURN
# Gold
@draw_gold: PRINT INK 6;\
  AT 16,26;"▗▙ ▄ ▘";\
  AT 17,26;" ▘▟█▙ ";\
  AT 18,26;" ▟▜▟▛▙";\
  AT 19,26;"▄▄▄▄▄▄";\
  AT 20,26;"██▌▐██";\
  AT 21,26;"▜▛▀▀▜▛": RETURN
# A spirit
@draw_spirit: PRINT INK 5;\
  AT 16,26;" ▗██▖ ";\
  AT 17,26;" ▌▐▌▐ ";\
  AT 18,26;"▙█▛▜█▟";\
  AT 19,26;"▝█▙▟█▘";\
  AT 20,26;" ████ ";INK 1;\
  AT 21,26;" ▛▐▘▜ ": RETURN
# A skull
@draw_skull: PRINT INK 7;\
  AT 16,26;" ▟██▙ ";\
  AT 17,26;"▐▀▜▛▀▌";\
  AT 18,26;"▐▄▞▚▄▌";\
  AT 19,26;" ▜▜▛▛ ";\
  AT 20,26;"▄▝▀▀▘▄";\
  AT 21,26;"▄▀▀▀▀▄": RETURN

# ---- DATA --------------------------------------------------------------------
# The companions: trade, strength, wages, boast
9001 @companions: DATA "porter",60,50,"He has a strong back."
9002 DATA "psychic",75,150,"He can sense numbers."
9003 DATA "warrior",120,250,"Bandits fear him."
# The ranks
9011 @ranks: DATA "Rank: Abdul's dishwasher"
9012 DATA "Rank: stay-at-home"
9013 DATA "Rank: wanderer"
9014 DATA "Rank: explorer"
9015 DATA "Rank: living legend"
# The keys for right, left, down, up and fire; 8 to 11 are the arrows, 13 ENTER
9020 @keys: DATA 1,"pPyY8"+CHR$ 9,2,"oOnN5"+CHR$ 8,4,"aA6"+CHR$ 10,8,"qQ7"+CHR$ 11,16," mM0"+CHR$ 13
# The map's characters: how each is drawn, its ink and paper, and its line
  DATA ".",".",2,6,@trail,"*","\a",0,4,@forest,"~","~",5,1,@sea,"=","~",1,5,@walk_on
  DATA "^","\b",7,0,0,"H","\c",1,7,0,"#","\d",3,0,0,"O","\e",5,0,0,"_","\f",1,0,@ruins,"o","\g",6,0,@ruins
  DATA "C","C",0,7,@abdul,"I","I",0,7,@provisions,"T","T",0,7,@hire,"Y","Y",0,7,@home,"@","\h",7,2,0
# Graphic a: tree
  DATA 16,56,56,124,124,254,16,0
# Graphic b: mountain
  DATA 0,16,56,52,122,81,160,0
# Graphic c: house
  DATA 24,60,126,255,66,90,90,126
# Graphic d: wall
  DATA 239,239,239,0,254,254,254,0
# Graphic e: arch
  DATA 60,126,231,195,195,195,195,195
# Graphic f: floor
  DATA 0,126,66,66,66,66,126,0
# Graphic g: opened stone
  DATA 0,84,2,64,2,64,42,0
# Graphic h: hero
  DATA 24,24,126,189,60,36,36,102
# The tune: length and pitch of each note
@notes: DATA .15,0,.05,0,.1,5,.1,9,.25,12,.1,10,.1,9,.1,5,.1,7,.3,5
# The symbols: six top halves and five bottom halves
9060 @tops: DATA 0,146,84,56
9061 DATA 56,68,68,56
9062 DATA 0,254,146,16
9063 DATA 16,40,68,254
9064 DATA 68,170,16,16
9065 DATA 0,28,80,112
9070 @bottoms: DATA 16,254,16,0
9071 DATA 16,40,198,0
9072 DATA 84,146,84,0
9073 DATA 16,146,124,0
9074 DATA 30,18,112,0
# The map, with a note for each row: . trail, * forest, ~ sea, ^ mountain,
# H house, # wall, O arch, _ floor, 1-8 stones
9100 @map: DATA "^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^",0
  DATA "^^^^^^^^^**^^^^^^***^^^^^^^^^^^^",5
  DATA "^^^^^^^*****^^^******^####O####^",9
  DATA "^HHHH^****************#5_____6#^",12
  DATA "HCITYH****************#__1_2__#^",9
  DATA "H.....***************.O_______O^",12
  DATA "^HHH*.***************.#__3_4__#^",14
  DATA "^^***.*****....******.#7_____8#^",12
  DATA "~^***.......**.****...####O####^",10
  DATA "~~~***********......***^^^^^^^^^",9
  DATA "~~~~~***~~~~~*********~~^^^^^~~~",5
  DATA "~~~~~~~~~~~~~~~~***~~~~~~~~~~~~~",7
  DATA "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~",5
