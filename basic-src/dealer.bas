# Turn £100 into a million on the stock market
#! dialect locomotive
#! name DEALER
#! loading-screen dealer/loading.png

10 REM DEALER: a reconstruction, after David Muir (Computer Gamer 8, 1985)

20 REM ---- The numbers to tune ----
  stake=100:target=1000000:dearest=50:REM no share starts above this
  fee.least=1:fee.percent=1:REM each month: this much, plus this part of assets
  tax.least=100:tax.percent=5:REM each April: this part of assets, if that is more
  stories=48:REM how many headlines there are, from line 9000

100 REM ---- Total assets, the row where a bar starts, and money as text ----
  DEF FNa=cash+held(1)*price(1)+held(2)*price(2)+held(3)*price(3)+held(4)*price(4)+held(5)*price(5)
  DEF FNb(pounds)=11-pounds\10
  DEF FNmoney$(pounds)="£"+MID$(STR$(pounds),2)
  GOSUB @title:REM title and set-up

200 @new_game: REM ---- A new game ----
  cash=stake:month=0:gain=0:lost$="":dealt=0
  FOR firm=1 TO 5
    price(firm)=5+5*INT(RND*dearest/5):trend(firm)=5-10*INT(RND*2)
    change(firm)=trend(firm):jump(firm)=0:turn(firm)=0:held(firm)=0
  NEXT
  GOSUB @board:REM the board

300 @month: REM ---- A month, in five stages ----
  GOSUB @charge:REM fee and tax
  GOSUB @charts:REM 1: the charts
  IF FNa>=target THEN @millionaire
  GOSUB @early_news:REM 2: the early headline
  IF FNa<0 THEN @bankrupt
  IF cash<0 THEN GOSUB @forced_sale:REM 3: forced selling
  GOSUB @trade:REM 4: buying and selling
  GOSUB @late_news:REM 5: the late headlines
390 month=month+1:GOSUB @move_prices:GOSUB @key:REM prices move while the player reads
  GOTO @month

500 @millionaire: REM ---- The two endings ----
  masthead$="SPECIAL EDITION":GOSUB @newspaper:tune$=fanfare$
  text$="DEALER IS A MILLIONAIRE!":GOSUB @centre
  text$="You are worth "+FNmoney$(FNa):IF record=0 OR month<record THEN record=month
  GOTO @time_taken
@bankrupt:
  masthead$="SPECIAL EDITION":GOSUB @newspaper:tune$=dirge$
  text$="DEALER IS DECLARED BANKRUPT":GOSUB @centre
  text$="You are bankrupt, "+FNmoney$(-FNa)+" short,"
@time_taken:
  years=month\12:months=month MOD 12
  PRINT#1,TAB(20-LEN(text$)\2);text$
620 text$="after"+STR$(years)+" year"+plur$(ABS(years<>1))+" and"+STR$(months)+" month"+plur$(ABS(months<>1))
  GOSUB @centre:CLS#3
  IF record THEN PRINT#3," The quickest million:";record;"months";
  LOCATE#3,2,2:PRINT#3,"Play again? ";hi$;"Y";lo$;" or ";hi$;"N";lo$;
@again:
  GOSUB @key:IF k$="Y" THEN @new_game
  IF k$<>"N" THEN @again
  SPEED KEY 30,2:MODE 1:PEN 1:PRINT"Type RUN to deal again.":END

1000 @move_prices: REM ---- Prices move: by their trend, and once by the news ----
  gain=0:lost$=""
  FOR firm=1 TO 5
    IF turn(firm) THEN trend(firm)=-trend(firm):turn(firm)=0
    now=MAX(0,MIN(100,price(firm)+trend(firm)+jump(firm)))
    change(firm)=now-price(firm):gain=gain+held(firm)*change(firm)
    price(firm)=now:jump(firm)=0
    IF now=100 THEN trend(firm)=-5
    IF now=0 THEN trend(firm)=5:IF held(firm) THEN held(firm)=0:lost$=lost$+" "+short$(firm)
  NEXT
  RETURN

1200 @charge: REM ---- The broker's fee each month, and tax each April but the first ----
  worth=FNa:fee=fee.least+INT(worth*fee.percent/100):tax=0
  IF month>0 AND month MOD 12=0 THEN tax=MAX(tax.least,INT(worth*tax.percent/100))
  cash=cash-fee-tax:sold$=""
  IF cash>=0 OR tax>0 OR cash+fee<0 THEN RETURN
  REM For his fee alone, the broker sells from the biggest holding himself
  firm=1
  FOR i=2 TO 5
    IF held(i)*price(i)>held(firm)*price(firm) THEN firm=i
  NEXT
  IF held(firm)=0 THEN RETURN
  number=MIN(held(firm),-INT((cash+0.5)/price(firm)))
  held(firm)=held(firm)-number:cash=cash+number*price(firm)
  sold$=" (sold"+STR$(number)+" "+short$(firm)+")"
  RETURN

1500 @charts: REM ---- Stage 1: the charts ----
  tune$=steady$:IF gain>0 THEN tune$=gain.tune$ ELSE IF gain<0 THEN tune$=loss.tune$
  PAPER#1,0:PEN#1,1:CLS#1:CLS#3
  LOCATE#4,14,1:PRINT#4,month$(month MOD 12);:LOCATE#4,35,1:PRINT#4,STR$(month+1);
  REM A look is 0 if the price last rose, 1 if it stood, 2 if it fell. The trend never shows.
  FOR firm=1 TO 5
    now=price(firm):look=1-SGN(change(firm)):x=7*firm-2
    WINDOW#2,x,x+3,2,12:LOCATE#2,1,FNb(now):PRINT#2,bar$(look,now\5);
    LOCATE x-1,15:PRINT arrow$(look);price$(now\5);
  NEXT
  LOCATE#1,2,2:IF month=0 THEN PRINT#1,"You start with ";FNmoney$(stake):GOTO @bills
  IF gain>0 THEN PRINT#1,"Your shares ";hi$;"rose ";FNmoney$(gain);lo$;
  IF gain<0 THEN PRINT#1,"Your shares ";red$;"fell ";FNmoney$(gain);lo$;
  PRINT#1:IF lost$<>"" THEN PRINT#1," Lost at £0:";red$;lost$;lo$
@bills:
  PRINT#1," Broker's fee ";FNmoney$(fee);sold$
  IF tax THEN PRINT#1,red$;" Tax demand ";FNmoney$(tax);lo$
  IF month MOD 12>9 THEN PRINT#1," Tax falls due in April"
  GOSUB @totals:GOSUB @ask_key:GOTO @key

2000 @early_news: REM ---- Stage 2: the early headline ----
  masthead$="EARLY HEADLINE":GOSUB @newspaper:PRINT#1:GOSUB @headline:GOSUB @ask_key
  GOTO @key

2100 @late_news: REM ---- Stage 5: the late headlines ----
  masthead$="LATE HEADLINES":GOSUB @newspaper:GOSUB @headline:PRINT#1:GOSUB @headline
  GOTO @ask_key

2200 @headline: REM ---- Deal a headline from the pack; it acts on next month's price ----
  dealt=dealt MOD stories+1:pick=dealt+INT(RND*(stories-dealt+1))
  story=pack(pick):pack(pick)=pack(dealt):pack(dealt)=story
  firm=about(story):jump(firm)=jump(firm)+effect(story)
  IF effect(story)=0 THEN turn(firm)=NOT turn(firm)
  text$=headline$(story):GOTO @centre

2300 @newspaper: REM ---- A clean newspaper ----
  CLS#3:PAPER#1,1:PEN#1,3:CLS#1:tune$=ticker$
  PRINT#1," The Ledger":LOCATE#1,40-LEN(masthead$),1:PRINT#1,masthead$:PRINT#1
  MOVE 16,124:DRAWR 606,0,0:PEN#1,0
  RETURN

2400 @centre: REM ---- A line in the middle of the paper ----
  LOCATE#1,21-(LEN(text$)+1)\2,VPOS(#1):PRINT#1,text$;CHR$(10);
  RETURN

2500 @forced_sale: REM ---- Stage 3: forced selling ----
  tune$=alarm$:GOSUB @table
  WHILE cash<0
    CLS#3:PRINT#3,red$;" You are in debt and must sell shares";lo$
    PRINT#3," Sell which company? ";hi$;"1-5";lo$;
@choose_sale:
    GOSUB @key:firm=INSTR("12345",k$):IF held(firm)=0 THEN @choose_sale
    GOSUB @sell
  WEND
  RETURN

3000 @trade: REM ---- Stage 4: buying and selling ----
  IF NOT listed THEN GOSUB @table
@menu:
  CLS#3:PRINT#3:PRINT#3,menu$;
@menu_key:
  GOSUB @key:IF k$=enter$ THEN listed=0:RETURN
  IF k$="B" THEN verb$="Buy" ELSE IF k$="S" THEN verb$="Sell" ELSE @menu_key
  CLS#3:LOCATE#3,2,2
  PRINT#3,verb$;" which company? ";hi$;"1-5";lo$;"  ";hi$;"ENTER";lo$;" Back";
@choose_firm:
  GOSUB @key:IF k$=enter$ OR k$="0" THEN @menu
  firm=INSTR("12345",k$):IF firm=0 THEN @choose_firm
  IF verb$="Buy" THEN GOSUB @buy ELSE GOSUB @sell
  IF refusal$="" THEN @menu
  LOCATE#3,2,1:PRINT#3,red$;refusal$;lo$;CHR$(18);:GOTO @choose_firm

3200 @buy: REM ---- Buy ----
  IF price(firm)=0 THEN refusal$="A share at £0 cannot be bought":RETURN
  most=INT((cash+0.5)/price(firm))
  IF most=0 THEN refusal$="You cannot afford that share":RETURN
  CLS#3:PRINT#3,hi$;" Buy ";short$(firm);": you can afford";most
  GOSUB @how_many:GOTO @settle

3400 @sell: REM ---- Sell ----
  most=held(firm):IF most=0 THEN refusal$="You hold none of those":RETURN
  CLS#3:PRINT#3,hi$;" Sell ";short$(firm);": ";
  need=-INT((cash+0.5)/price(firm))
  text$="you hold"+STR$(most)
  IF cash<0 AND need<=most THEN text$=MID$(STR$(need),2)+" to clear the debt"
  PRINT#3,text$
  GOSUB @how_many:number=-number

3600 @settle: REM ---- Settle a deal: a sale is a purchase of a negative number ----
  held(firm)=held(firm)+number:cash=cash-number*price(firm):refusal$=""
  IF number THEN tune$=till$:GOSUB @holding:GOSUB @totals
  RETURN

3800 @how_many: REM ---- Ask for a number of shares, from none to most ----
  PRINT#3,lo$;" How many? (";hi$;"A";lo$;" all, then ";hi$;"ENTER";lo$;")";:entry$=""
@show_entry:
  LOCATE#3,32,2:PRINT#3,entry$;"█";CHR$(18);
  GOSUB @key:IF k$="A" THEN entry$=MID$(STR$(most),2)
  IF k$>="0" AND k$<="9" AND LEN(entry$)<7 THEN entry$=entry$+k$
  IF k$=CHR$(127) AND entry$<>"" THEN entry$=LEFT$(entry$,LEN(entry$)-1)
  IF k$<>enter$ THEN @show_entry
  number=VAL("0"+entry$):IF number>most THEN entry$="":GOTO @show_entry
  RETURN

5000 @key: REM ---- Wait for a key, and meanwhile play tune$ ----
  REM A tune is pairs of a note (A is middle C, B a semitone up) and a length.
  channel=130:REM the first note cuts off any older tune
@poll:
  k$=INKEY$:IF k$<>"" THEN k$=UPPER$(k$):tune$="":RETURN
  IF tune$="" OR (channel=2 AND (SQ(2) AND 7)=0) THEN @poll
  SOUND channel,period(ASC(tune$)-65),6*VAL(MID$(tune$,2,1)),13,1
  tune$=MID$(tune$,3):channel=2:GOTO @poll

5100 @ask_key: REM ---- Ask for a key ----
  LOCATE#3,14,2:PRINT#3,hi$;"Press any key";lo$;:RETURN

6000 @board: REM ---- The board: what stays on the screen all game ----
  CLS:CLS#4:CLS#6:PRINT#4," DEALER";TAB(30);"Month";:PRINT#6,"Assets";:PEN 1:listed=0
  FOR row=2 TO 12 STEP 5:LOCATE 1,row:PRINT USING"###";120-10*row;:NEXT
  MOVE 48,206:DRAWR 560,0,1
  FOR firm=1 TO 5
    LOCATE 7*firm-3,14:PRINT CHR$(248+firm);short$(firm);
  NEXT
  RETURN

6200 @totals: REM ---- Cash and total assets ----
  LOCATE#5,1,1:IF cash<0 THEN PEN#5,3:PRINT#5," Debt "; ELSE PEN#5,0:PRINT#5," Cash ";
  PRINT#5,FNmoney$(cash);CHR$(18);
  LOCATE#6,8,1:PRINT#6,FNmoney$(MAX(0,FNa));CHR$(18);
  RETURN

6400 @table: REM ---- Prices and holdings ----
  CLS#3:PAPER#1,0:CLS#1:listed=-1
  LOCATE#1,27,1:PRINT#1,lo$;"Price Holding";
  FOR firm=1 TO 5
    LOCATE#1,2,firm+1:PRINT#1,company$(firm);:LOCATE#1,27,firm+1
    look=1-SGN(change(firm)):PRINT#1,arrow$(look);price$(price(firm)\5);
    IF held(firm) THEN GOSUB @holding
  NEXT
  RETURN

6500 @holding: REM ---- One holding ----
  LOCATE#1,33,firm+1:PRINT#1,lo$;CHR$(18);
  IF held(firm) THEN PRINT#1,MID$(STR$(held(firm)),2);
  RETURN

7000 @title: REM ---- The title, which shows while the rest is set up ----
  MODE 1:INK 0,0:INK 1,26:INK 2,21:INK 3,6:BORDER 0:PAPER 0:SPEED KEY 255,255
  lo$=CHR$(15)+CHR$(1):hi$=CHR$(15)+CHR$(2):red$=CHR$(15)+CHR$(3):enter$=CHR$(13)
  PEN 1:LOCATE 3,14:PRINT"DEALER, a reconstruction of the game"
  PRINT"  by David Muir (Computer Gamer, 1985)"
  LOCATE 3,17:PRINT hi$;"Turn £100 into a million.";lo$:PRINT
  PRINT"  Prices climb to £100 and sink to £0,"
  PRINT"  unless the news says otherwise. An"
  PRINT"  arrow shows only last month's move."
  PRINT"  Mind the broker and the taxman."
  PEN 2:LOCATE 1,2
  PRINT" █▀▙ █▀▀ ▟▀▙ █   █▀▀ █▀▙"
  PRINT" █ █ █▄▖ █▄█ █   █▄▖ █▄▛"
  PRINT" █ █ █   █ █ █   █   █▜▖"
  PRINT" ▀▀▘ ▀▀▀ ▀ ▀ ▀▀▀ ▀▀▀ ▀ ▀"
  GOSUB @set_up:GOSUB @make_bars
  FOR firm=1 TO 5
    now=VAL(MID$("015030020060100",3*firm-2,3)):x=7*firm-2
    WINDOW#2,x,x+3,2,12:LOCATE#2,1,FNb(now):PRINT#2,MID$(bar$(2*ABS(firm=3),now\5),4);
  NEXT
  CLS#3:tune$=theme$:GOSUB @ask_key:GOSUB @key:RANDOMIZE TIME*PI
  REM RND forgets a whole-number seed after eight draws
  RETURN

7500 @set_up: REM ---- Windows, names, tunes and headlines ----
  WINDOW#1,1,40,17,22:WINDOW#3,1,40,23,24:REM panel and prompt; #2 holds a bar
  WINDOW#4,1,40,1,1:WINDOW#5,1,23,25,25:WINDOW#6,24,40,25,25:REM date, cash and assets
  FOR i=4 TO 6:PAPER#i,1:PEN#i,0:NEXT:LOCATE#3,3,2
  DIM price(5),trend(5),change(5),jump(5),turn(5),held(5),company$(5),short$(5),month$(11)
  DIM headline$(stories),about(stories),effect(stories),pack(stories),period(24),price$(20)
  plur$(0)="":plur$(1)="s"
  menu$=hi$+" B"+lo$+" Buy  "+hi$+"S"+lo$+" Sell  "+hi$+"ENTER"+lo$+" Next month"
  arrow$(0)=hi$+CHR$(240):arrow$(1)=lo$+"=":arrow$(2)=red$+CHR$(241)
  GOSUB @progress
  FOR i=0 TO 20:price$(i)=LEFT$(FNmoney$(5*i)+"  ",4):NEXT
  RESTORE @names
  FOR i=1 TO 5:READ text$,short$(i):company$(i)=hi$+CHR$(48+i)+lo$+" "+text$:NEXT
  FOR i=0 TO 11:READ text$:month$(i)=text$+"   ":NEXT
  READ theme$,fanfare$,dirge$,gain.tune$,loss.tune$,steady$,ticker$,alarm$,till$
  ENV 1,12,-1,3:now=478:FOR i=0 TO 24:period(i)=now:now=now/1.05946:NEXT
  GOSUB @progress
  RESTORE @headlines:FOR i=1 TO stories:READ headline$(i),about(i),effect(i):pack(i)=i:NEXT
  GOSUB @progress:RETURN
@progress:
  PRINT#3,hi$;"▄▄▄▄▄▄";:RETURN
7700 @names: DATA Mechanical engineering,Mech,Petroleum,Petro,Chemical engineering,Chem
  DATA Electrical engineering,Elec,Farming produce,Farm
  DATA April,May,June,July,August,September,October,November,December,January,February,March
  DATA H3M3M2O1Q3M3T6R3Q3O3M3O2M1J3H6H3M3M2O1Q3T3V6T3Q3R3O3M9
  DATA H2M2Q2T4Q2T6V2V2X2Y9,M6L3K6J3I6H6A9,M1Q1T1Y4,M2I2F2A5,M3,Y1Y1Y1,G3A3G3A3,T1Y3

8000 @make_bars: REM ---- The bars: a string for each height and look, to print in a window 4 wide ----
  RESTORE @graphics:FOR i=242 TO 253:READ a,b,c,d,e,f,g,h:SYMBOL i,a,b,c,d,e,f,g,h:NEXT
  REM Codes: 8 back, 14 paper, 15 pen, 19 clear above, 20 fill below, 22 overprint, 31 locate
  DIM bar$(2,20):black$="\{14}0":foot$="\{31}\{4}\{11}\{22}1\{15}0\{245}\{22}0"
  FOR look=0 TO 2
    GOSUB @progress:i=VAL(MID$("213",look+1,1)):tint$=CHR$(15)+CHR$(i)
    fill$=CHR$(14)+CHR$(i):side$=""
    start$=black$+"\{19}"+fill$+"\{20}"+black$+lo$
    low$=start$+"\{245}▄▄\{246}\{22}1"
    high$=start$+"\{247}"+fill$+"▀▀"+black$+"\{248}\{22}1"
    FOR row=11 TO 1 STEP-1
      at$=tint$+CHR$(31)+CHR$(4)+CHR$(row):i=22-2*row
      bar$(look,i)=low$+at$+"\{243}\{22}0"+side$+foot$
      IF i<20 THEN bar$(look,i+1)=high$+at$+"\{244}\{31}\{1}"+CHR$(row)+"▄\{22}0"+side$+foot$
      side$=MID$(at$,3)+"\{242}"+side$
  NEXT row,look
  RETURN
8200 @graphics: REM The shaded side: whole, then under a low and a high lid
  DATA &A8,&54,&A8,&54,&A8,&54,&A8,&54
  DATA 0,0,0,0,0,&04,&28,&54, 0,&04,&28,&54,&A8,&54,&A8,&54
  REM The ends of a low and a high lid
  DATA 0,0,0,0,&03,&0F,&3F,&FF, 0,0,0,0,&FC,&F0,&C0,0
  DATA &03,&0F,&3F,&FF,0,0,0,0, &FC,&F0,&C0,0,0,0,0,0
  REM A cog, a drop of oil, a flask, a spark and an ear of wheat
  DATA &54,&38,&EE,&44,&EE,&38,&54,0, &10,&10,&38,&7C,&5C,&4C,&38,0
  DATA &38,&28,&28,&44,&7C,&FE,&FE,0, &0C,&18,&30,&7C,&18,&30,&60,0
  DATA &10,&54,&38,&54,&38,&10,&10,0

9000 @headlines: REM ---- Headlines, of 38 letters at most: text, company, jump in price ----
  REM A jump of 0 reverses the trend. Company 0 is nobody: half the news is noise.
9020 DATA NEW OIL RIGS ARE ON SCHEDULE,1,10
9030 DATA RAILWAYS ORDER 200 LOCOMOTIVES,1,15
9040 DATA CAR WORKERS DOWN TOOLS,1,-10
9050 DATA SHIPYARDS REACH A TURNING POINT,1,0
9060 DATA BOARDROOM COUP AT ENGINE WORKS,1,0
9070 DATA COLDEST WINTER FOR FORTY YEARS,2,15
9080 DATA PIT STRIKE ENTERS SIXTH WEEK,2,10
9090 DATA HUGE OIL FIELD FOUND ABROAD,2,-10
9100 DATA BICYCLE CRAZE SWEEPS THE NATION,2,-5
9110 DATA OIL STATES CHANGE THEIR MINDS,2,0
9120 DATA GREENFLY PLAGUE HITS GARDENS,3,15
9130 DATA CURE FOR THE COMMON COLD ON TRIAL,3,10
9140 DATA INQUIRY AS RIVER TURNS PURPLE,3,-10
9150 DATA ABOUT-TURN AT PLASTICS GIANT,3,0
9160 DATA A COMPUTER FOR EVERY CLASSROOM,4,15
9170 DATA ROYAL WEDDING TO BE SHOWN LIVE,4,10
9180 DATA CHEAP RADIOS FLOOD IN FROM ABROAD,4,-10
9190 DATA THE TIDE TURNS FOR TELEVISION MAKERS,4,0
9200 DATA U-TURN ON NEW POWER STATIONS,4,0
9210 DATA CROP FAILURE ON THE CONTINENT,5,10
9220 DATA DOCTORS PRAISE THE COOKED BREAKFAST,5,10
9230 DATA RECORD HARVEST FILLS THE BARNS,5,-10
9240 DATA HAILSTORMS FLATTEN THE BARLEY,5,-5
9250 DATA FARM SUBSIDIES TURNED ON THEIR HEAD,5,0
9300 DATA MINISTER TOURS BALL-BEARING FACTORY,0,0
9310 DATA STEAM RALLY DRAWS RECORD CROWD,0,0
9320 DATA ENGINEERS CALL FOR MORE RESPECT,0,0
9330 DATA ROBOT WELDER LEARNS TO WALTZ,0,0
9340 DATA OIL TYCOON WEDS FOR FIFTH TIME,0,0
9350 DATA GARAGES GIVE AWAY FREE TUMBLERS,0,0
9360 DATA TANKER ARRIVES A DAY EARLY,0,0
9370 DATA OIL PAINTING FETCHES A MILLION,0,0
9380 DATA CHEMIST WINS TOP SCIENCE PRIZE,0,0
9390 DATA NEW SOAP WASHES EVEN WHITER,0,0
9400 DATA STINK BOMB CLEARS THE COMMONS,0,0
9410 DATA CHEMISTRY SETS TOP CHRISTMAS LISTS,0,0
9420 DATA SQUIRREL BLACKS OUT SMALL TOWN,0,0
9430 DATA INVENTOR UNVEILS ELECTRIC TRICYCLE,0,0
9440 DATA SEASIDE LIGHTS SWITCHED ON,0,0
9450 DATA SCHOOLGIRL BEATS CHESS COMPUTER,0,0
9460 DATA GIANT MARROW STUNS JUDGES,0,0
9470 DATA FARMERS GRUMBLE ABOUT THE WEATHER,0,0
9480 DATA RUNAWAY BULL VISITS CHINA SHOP,0,0
9490 DATA STRANGE CIRCLES FOUND IN WHEAT,0,0
9500 DATA CHANCELLOR SEES RECOVERY AHEAD,0,0
9510 DATA EXPERTS WARN OF CRASH OR BOOM,0,0
9520 DATA RAIN STOPS PLAY,0,0
9530 DATA BOWLER HATS ARE BACK IN THE CITY,0,0
