# Find the hidden word from the colours that your guesses earn
#
# Colours, sound and the game's messages are in wqrdli/wqrdli.cfg. Notes that
# start with # are not stored, which leaves more memory for words.
#
#   size secret$     letters in a word; the hidden word
#   row col          the square that the cursor is on
#   guess$ solved$   this row, and the letters placed so far; spaces where open
#   played$ score$() this game's guesses; a line of the score file for each game
#   wins total!      the games won in this sitting, of sitting; and their score
#   look             pens in pairs, as in the configuration: 2 right,
#                    4 misplaced, 6 wrong, 8 empty, 10 hidden, 12 cursor

#! dialect locomotive
#! name WQRDLI
#! loading-screen wqrdli/loading.png
#! text wqrdli/wqrdli.cfg name=WQRDLI.CFG
# The lists are from SCOWL: see wqrdli/SCOWL.txt. A * marks an answer.
#! words wqrdli/words4.txt more=wqrdli/more4.txt length=4 name=WORDS4 at=20400 room=23500 layout=split
#! words wqrdli/words5.txt more=wqrdli/more5.txt length=5 name=WORDS5 at=20400 room=23500 layout=split
#! words wqrdli/words6.txt more=wqrdli/more6.txt length=6 name=WORDS6+ at=20400 room=23500 layout=compact
#! words wqrdli/words7.txt more=wqrdli/more7.txt length=7 name=WORDS7+ at=20400 room=23500 layout=compact
#! words wqrdli/words8.txt more=wqrdli/more8.txt length=8 name=WORDS8+ at=20400 room=23500 layout=compact
#! words wqrdli/words9.txt more=wqrdli/more9.txt length=9 name=WORDS9+ at=20400 room=23500 layout=compact
# A game that was saved by the first release loads these, as it cannot read a hashed list.
#! words wqrdli/words6.txt length=6 name=WORDS6 at=20400 room=23500 layout=split
#! words wqrdli/words7.txt length=7 name=WORDS7 at=20400 room=23500 layout=split
#! words wqrdli/words8.txt length=8 name=WORDS8 at=20400 room=23500 layout=split
#! words wqrdli/words9.txt length=9 name=WORDS9 at=20400 room=23500 layout=split

10 REM WQRDLI: a reconstruction, after pjw (Sinclair QL, 2022)

# ---- The numbers to tune -----------------------------------------------------
# What a letter costs, times the number of its row.
20 DEFINT a-z:wrong=2:misplaced=1
# The most games in one score file, and where the word list is loaded.
  most=60:words!=20400
# What follows the configuration's `after`.
  table$="    T Table"

# Room for the list, and a tape buffer that stays: BASIC 1.0 can lose a file's
# name while it makes one.
  IF HIMEM>words! THEN MEMORY words!-1:OPENOUT"!":MEMORY HIMEM-1:CLOSEOUT
  DEF FNpair!(at!)=PEEK(at!)+256*PEEK(at!+1)
  DEF FNcell$(number)=MID$(STR$(number),2)+","
  DEF FNdots(place)=32*VAL(MID$(c$,place,1))
  GOSUB @title:GOSUB @configure:LOCATE 1,24:PRINT CHR$(18);:LOCATE 21-LEN(start$)\2,24
  PRINT start$;
# The ROM's RND forgets a whole-number seed after eight draws, hence PI.
  GOSUB @key:RANDOMIZE TIME*PI:GOSUB @clear:FOR i=0 TO 15:INK i,colour(i):NEXT:BORDER colour(0)
  IF k$=esc$ THEN @quit ELSE IF INSTR(lengths$,k$) THEN @load

# ---- The menu ----------------------------------------------------------------
100 @menu: GOSUB @clear:LOCATE 8,4:PRINT"WQRDLI":WINDOW#1,1,20,9,12:text$=choose$:GOSUB @message
  left=12-3*LEN(lengths$)\2:pitch=3:top=15:pad=16:lip=16:row=1:look=2
  FOR col=1 TO LEN(lengths$):c$=MID$(lengths$,col,1):GOSUB @square:NEXT
@menu_key:
  GOSUB @key:IF k$=esc$ THEN @quit ELSE IF INSTR(lengths$,k$)=0 THEN @menu_key
@load:
  IF VAL(k$)<>size THEN size=VAL(k$):GOSUB @clear:text$=loading$:GOSUB @message:GOSUB @load_list

# ---- A new game --------------------------------------------------------------
# The maximum is what a game of nothing but wrong letters would cost.
200 @new_game: score=wrong*size*size*(size-1)/2:played$="":solved$=SPACE$(size)
  GOSUB @grid:row=1:look=9:GOSUB @show_score:GOSUB @choose_word:GOSUB @show_keys:row=0:warned=0

# ---- A guess -----------------------------------------------------------------
300 @guess: row=row+1:GOSUB @type_row
  IF k$=esc$ THEN tries=row-1:result$="quit":IF tries THEN GOSUB @keep_score:GOTO @quit ELSE @quit
  GOSUB @mark:IF guess$<>secret$ AND row<size-1 THEN @guess

# ---- The end of a game -------------------------------------------------------
400 result$="lost":text$=lose$:tune$="319 338 358 478":look=10
  IF guess$=secret$ THEN result$="won":text$=win$:tune$="239 190 159 119":look=2:wins=wins+1
  GOSUB @tune:tries=row:row=size
  FOR col=1 TO size:c$=MID$(secret$,col,1):GOSUB @square:NEXT
  WINDOW#1,1,20,20,25:PEN#1,1:text$=text$+" "+secret$:GOSUB @message
  WINDOW#1,1,20,22,25:PEN#1,14:GOSUB @keep_score:text$="|"+options$:GOSUB @message
@after_game:
  GOSUB @key:IF k$=" " THEN @new_game ELSE IF k$="M" THEN @menu
  IF k$="T" THEN GOSUB @table:GOTO @after_game
  IF k$=esc$ THEN @quit
  IF k$="P" THEN GOSUB @save_picture ELSE IF k$="S" THEN GOSUB @save_scores ELSE @after_game
  text$=saved$+" "+file$+"|"+options$:GOSUB @message:GOTO @after_game

# ---- Quit, saving any new scores ---------------------------------------------
900 @quit: IF unsaved THEN GOSUB @save_scores
  CALL &BB00:MODE 1:INK 0,1:INK 1,24:BORDER 1:PAPER 0:PEN 1
  IF games THEN PRINT saved$;" ";file$
  END

# ---- Type a row --------------------------------------------------------------
# Solved squares are filled in, and skipped while they are locked.
1000 @type_row: guess$=solved$:locked$=solved$:typed$="":straight=-1
  FOR col=1 TO size:IF MID$(solved$,col,1)>" " THEN GOSUB @typed_square
  NEXT:col=0:way=1:GOSUB @next_square
@cursor:
  IF col<=size THEN look=12:GOSUB @guess_square
@row_key:
  GOSUB @key:IF warned THEN warned=0:GOSUB @show_keys
  IF k$=esc$ THEN GOSUB @ask_quit:IF k$=esc$ THEN RETURN ELSE @row_key
  IF k$=CHR$(13) THEN IF INSTR(guess$," ")=0 THEN RETURN ELSE tune$="956":GOSUB @tune:GOTO @row_key
  i=INSTR(accent.keys$,k$):IF i THEN k$=MID$(accents$,i,1)
  IF INSTR(letters$,k$) THEN @letter ELSE IF col<=size THEN GOSUB @typed_square
  IF k$=" " THEN GOSUB @unlock:col=1
  IF k$=CHR$(242) THEN way=-1:GOSUB @next_square:straight=0
  IF k$=CHR$(243) THEN way=1:GOSUB @next_square:straight=0
  IF k$<>CHR$(127) THEN @cursor
  IF MID$(guess$,col,1)<=" " THEN way=-1:GOSUB @next_square
  IF col<=size THEN MID$(guess$,col)=" "
  typed$=LEFT$(typed$,MAX(0,LEN(typed$)-1)):GOTO @cursor
# A letter. One more than the open squares hold means that a whole word is
# being typed, so all that was typed is laid out again from the left.
@letter:
  IF straight THEN typed$=typed$+k$
  IF col<=size THEN MID$(guess$,col)=k$:GOSUB @typed_square:way=1:GOSUB @next_square:GOTO @cursor
  IF straight AND LEN(typed$)<=size THEN guess$=LEFT$(typed$+SPACE$(size),size):GOSUB @unlock:col=LEN(typed$)+1
  straight=0:GOTO @cursor

# ---- Move to the next open square --------------------------------------------
1300 @next_square: i=col
@step:
  i=i+way:IF i<1 OR i>size+1 THEN RETURN
  IF MID$(locked$,i,1)>" " THEN @step
  col=i:RETURN

# ---- Unlock the solved squares -----------------------------------------------
1400 @unlock: locked$=SPACE$(size):straight=0:FOR col=1 TO size:GOSUB @typed_square:NEXT:RETURN

# ---- Mark a guess ------------------------------------------------------------
1500 @mark: cost=0:FOR col=1 TO size:c$=MID$(guess$,col,1)
    IF c$=MID$(secret$,col,1) THEN look=2:MID$(solved$,col)=c$:GOTO @paint
    IF INSTR(secret$,c$) THEN look=4:cost=cost+misplaced:GOTO @paint
# Only a letter that is nowhere in the word is ruled out.
    look=6:cost=cost+wrong:i=INSTR(letters$,c$)-1
    LOCATE#2,i MOD half+1,i\half+1:PRINT#2,"-";
@paint:
    GOSUB @square:NEXT
  GOSUB @look_up:played$=played$+","+LOWER$(guess$):tune$="239 159"
  IF NOT known THEN cost=wrong*size:played$=played$+"*":tune$="402 478"
  score=score-cost*row:look=1:IF NOT known THEN look=15
  GOSUB @show_score
  IF NOT known THEN warned=-1:PEN#1,15:text$=unknown$:GOSUB @message
  GOTO @tune

# ---- Ask before quitting -----------------------------------------------------
1900 @ask_quit: PEN#1,1:text$=quit$:GOSUB @message
@quit_key:
  GOSUB @key:IF k$=yes$ THEN k$=esc$:RETURN
  IF k$=no$ THEN @show_keys ELSE @quit_key

# ---- Keep the score ----------------------------------------------------------
2000 @keep_score: full=games=most:IF FRE(0)<800 THEN full=full OR FRE("")<800
  IF full AND games>0 THEN GOSUB @save_scores:FOR i=1 TO games:score$(i)="":NEXT:games=0
  sitting=sitting+1:total!=total!+score
  games=games+1:unsaved=-1:IF NOT verbose THEN played$=""
  score$(games)=FNcell$(size)+LOWER$(secret$)+","+result$+","+FNcell$(tries)+MID$(STR$(score),2)+played$
  RETURN

# ---- The sitting's scores ----------------------------------------------------
# The latest games, each with its guesses and its score, and the sum of them all.
2200 @table: GOSUB @clear:LOCATE 8,1:PRINT"WQRDLI":PRINT
  FOR i=MAX(1,games-14) TO games:text$=score$(i):c=VAL(text$)
    PEN 15:IF MID$(text$,c+4,1)="w" THEN PEN 3
    PRINT" ";UPPER$(MID$(text$,3,c));TAB(12);:PEN 1:y=INSTR(c+4,text$,",")
    PRINT MID$(text$,y+1,1);"/";CHR$(47+c);USING"#####";VAL(MID$(text$,y+3)):NEXT
  PEN 14:PRINT:PRINT" Σ";STR$(wins);"/";MID$(STR$(sitting),2);TAB(13);USING"#######";total!
  WINDOW#1,1,20,22,25:secret$="TABLE":text$="|"+options$:GOTO @message

# ---- Save the scores ---------------------------------------------------------
2400 @save_scores: file$="SCORES.CSV":CLS#1:WINDOW SWAP 0,1:OPENOUT file$
  PRINT#9,"letters,word,result,guesses,score";
  IF verbose THEN FOR i=1 TO 8:PRINT#9,",guess";STR$(i);:NEXT
  PRINT#9:FOR i=1 TO games:PRINT#9,score$(i):NEXT
  CLOSEOUT:WINDOW SWAP 0,1:unsaved=0:RETURN

# ---- Save the picture --------------------------------------------------------
# The mode and inks go in bytes of the screen that never show.
2600 @save_picture: CLS#1:file$=secret$:POKE &D7D0,0:FOR i=0 TO 15:POKE &D7D1+i,colour(i):NEXT
  SAVE"!"+file$,B,&C000,&4000:RETURN

# ---- A clear screen ----------------------------------------------------------
3000 @clear: MODE 0:PAPER 0:PEN 14:WINDOW#1,1,20,23,25:PEN#1,14:RETURN

# ---- The grid and the alphabet -----------------------------------------------
# A square is a letter's cell with a margin: pad at the sides, lip above and below.
3200 @grid: GOSUB @clear:pitch=2:pad=8:left=MAX(2,10-size)
  tall=2:lip=6:IF size<7 THEN tall=3:lip=12
  top=MIN(5,18-tall*(size-1)):IF top>2 THEN LOCATE left+size-3,1:PRINT"WQRDLI"
  x=32*left-32:FOR row=1 TO size:y=400-16*(top+tall*(row-1))
    ORIGIN 0,0,x-pad,x+64*size-33+pad,y+15+lip,y-lip:CLG 9-2*(row=size):NEXT
  FOR col=1 TO size-1:ORIGIN 0,0,x+32+pad,x+63-pad,415-16*top+lip,y-lip:CLG 0:x=x+64:NEXT
  PEN 10:PAPER 11:FOR col=1 TO size:LOCATE left+pitch*(col-1),top+tall*(size-1):PRINT"?";:NEXT
  half=(LEN(letters$)+1)\2:i=(22-half)\2:WINDOW#2,i,i+half-1,20,21:PAPER#2,0:PEN#2,1
  PRINT#2,letters$;:PEN#2,9
  RETURN

# ---- Show the score, in pen look ---------------------------------------------
3300 @show_score: y=top+tall*(row-1)
  IF size<9 THEN PAPER 0:PEN look:LOCATE left+2*size,y:PRINT USING"###";score;:RETURN
# Nine squares leave room only for narrow figures, three pixels wide. Each is five
# octal digits: its top, upper sides, middle, lower sides and foot.
  ORIGIN 0,0,596,639,415-16*y,400-16*y:CLG 0:PLOT 0,0,look:text$=MID$(STR$(score),2):TAG
  FOR i=1 TO LEN(text$):c=5*VAL(MID$(text$,i,1))
    c$=MID$("75557222227174771717557117471774757711117575775717",c+1,5)
    SYMBOL 240,FNdots(1),FNdots(2),FNdots(2),FNdots(3),FNdots(4),FNdots(4),FNdots(5),0
    MOVE 628-16*(LEN(text$)-i),415-16*y:PRINT CHR$(240);:NEXT:TAGOFF:RETURN

# ---- Draw a square -----------------------------------------------------------
# Its letter has pen look, and the square the pen after it.
3360 @typed_square: look=8:IF MID$(locked$,col,1)>" " THEN look=2
@guess_square:
  c$=MID$(guess$,col,1)
# Any letter c$, in any look.
@square:
  x=left+pitch*(col-1):y=top+tall*(row-1)
  ORIGIN 0,0,32*x-32-pad,32*x-1+pad,415-16*y+lip,400-16*y-lip:CLG look+1
  PEN look:PAPER look+1:LOCATE x,y:PRINT c$;:RETURN

# ---- Load a list -------------------------------------------------------------
# docs/listings.md gives the layout. A word is a number. An index leads from its
# first letters to its group, and only the rest, its tail, is stored. A hashed list
# has only the answers so, and then a hash of every word, in 256 groups.
4000 @load_list: text$=prefix$+CHR$(48+size):IF size>5 THEN text$=text$+"+"
  LOAD"!"+text$,words!
  count=FNpair!(words!):answers=FNpair!(words!+2):groups=FNpair!(words!+4)
  spread=FNpair!(words!+6):hashed=PEEK(words!+8)>127
  bytes=PEEK(words!+9):base=PEEK(words!+10):code$=""
  FOR i=1 TO base:c$=UPPER$(CHR$(PEEK(words!+10+i))):code$=code$+c$
    IF INSTR(letters$,c$)=0 THEN letters$=LEFT$(letters$+c$,40)
  NEXT
  starts!=words!+11+base:tails!=starts!+2*groups+2:answers!=tails!+bytes*count
  RETURN

# ---- Look up the guess -------------------------------------------------------
4200 @look_up: known=0:want!=0:IF hashed THEN @hash
  FOR i=1 TO size:c=INSTR(code$,MID$(guess$,i,1)):IF c=0 THEN RETURN
    want!=want!*base+(c-1):IF i=3 THEN group=INT(want!/spread):want!=want!-CREAL(group)*spread
  NEXT:at!=starts!+2*group:table!=tails!:wide=bytes:GOTO @search_group
@hash:
  FOR i=1 TO size:want!=want!*101+INSTR(code$,MID$(guess$,i,1))
    want!=want!-INT(want!/16777213)*16777213
  NEXT:group=INT(want!/65536):want!=want!-65536*group
  at!=answers!+2*group:table!=answers!+514:wide=2
@search_group:
  low=FNpair!(at!):high=FNpair!(at!+2)-1:GOTO @search

# ---- Choose the secret word --------------------------------------------------
4400 @choose_word: IF answers THEN pick=FNpair!(answers!+2*INT(RND*answers)) ELSE pick=INT(RND*count)
  want!=pick:table!=starts!:wide=2:low=0:high=groups-1:GOSUB @search:group=high
  table!=tails!:wide=bytes:middle=pick:GOSUB @entry:secret$=""
  FOR i=size TO 1 STEP-1:IF i=3 THEN entry!=entry!+CREAL(group)*spread
    rest!=INT(entry!/base):secret$=MID$(code$,entry!-rest!*base+1,1)+secret$:entry!=rest!
  NEXT:RETURN

# ---- Binary search -----------------------------------------------------------
# Whether want! is among the entries from low to high, which it leaves at the
# last one that is not above it.
4600 @search: known=0
@halve:
  IF low>high THEN RETURN ELSE middle=(low+high)\2:GOSUB @entry
  IF entry!>want! THEN high=middle-1 ELSE low=middle+1:known=entry!=want!
  GOTO @halve
# Reads the entry at middle.
@entry:
  at!=wide*middle+table!:entry!=PEEK(at!)+256*PEEK(at!+1):IF wide=2 THEN RETURN
  entry!=entry!+65536*PEEK(at!+2):IF wide=4 THEN entry!=entry!+16777216*PEEK(at!+3)
  RETURN

# ---- Wait for a key ----------------------------------------------------------
# The firmware call makes ESC a key like any other.
5000 @key: CALL &BB48:k$="":WHILE k$="":k$=INKEY$:WEND:k$=UPPER$(k$):RETURN

# ---- Show a message ----------------------------------------------------------
# It is centred, and broken at | or between words.
5100 @message: CLS#1:y=1:WHILE text$<>"":i=INSTR(text$+"|","|")
    IF i<=21 THEN @message_line
    i=21:WHILE i>1 AND MID$(text$,i,1)<>" ":i=i-1:WEND
    IF i=1 THEN i=21:text$=LEFT$(text$,20)+" "+MID$(text$,21)
@message_line:
    LOCATE#1,11-i\2,y:PRINT#1,LEFT$(text$,i-1);:text$=MID$(text$,i+1):y=y+1:WEND:RETURN
# The usual message: the keys.
@show_keys:
  PEN#1,14:text$=keys$:GOTO @message

# ---- Play a tune -------------------------------------------------------------
# tune$ holds periods of three digits.
5300 @tune: IF NOT audible THEN RETURN
  FOR i=1 TO LEN(tune$) STEP 4:SOUND 2-128*(i=1),VAL(MID$(tune$,i,3)),14,13,1:NEXT:RETURN

# ---- The title ---------------------------------------------------------------
6000 @title: MODE 1:INK 0,1:INK 1,26:INK 2,18:INK 3,6:BORDER 1:PAPER 0:PEN 1
  LOCATE 3,8:PRINT"WQRDLI, a reconstruction of the game"
  PRINT"   by pjw for the Sinclair QL (2022)"
  LOCATE 3,11:PRINT"Guess the hidden word. A letter is"
  PRINT:PRINT"   \{15}2green\{15}1 in the right place,"
  PRINT"   \{15}3red\{15}1   if it is elsewhere, and":PRINT"   blue  if it is not in the word."
  PRINT:PRINT"  Your score starts full. On row 1, a"
  PRINT"  red costs 1 and a blue 2; on row 2,"
  PRINT"  twice that, and so on. A word that is"
  PRINT"  not in the list costs as if all blue."
  PRINT:PRINT"  Words from SCOWL, © Kevin Atkinson"
  FOR i=0 TO 5:WINDOW#2,4+6*i,8+6*i,1,5:look=VAL(MID$("232232",i+1,1)):PAPER#2,look:PEN#2,look\3
    CLS#2
    FOR y=2 TO 4:READ c$:LOCATE#2,2,y:PRINT#2,c$;:NEXT y,i
  DATA "▌ ▐","▌█▐","▛ ▜", "▞▀▚","▌▗▐","▚▄▜", "▛▀▚","▙▄▞","▌ ▚"
  DATA "▛▀▚","▌ ▐","▙▄▞", "▌","▌","▙▄▄", "▝█▘"," █","▗█▖"
# TAB and SHIFT-TAB become right and left, and a held key does not repeat.
    KEY DEF 68,0,243,242:SPEED KEY 255,255:ENV 1,12,-1,2
    DIM colour(15),score$(most):esc$=CHR$(252):PEN 2:LOCATE 8,24:RETURN

# ---- The configuration -------------------------------------------------------
7000 @configure: OPENIN"!WQRDLI.CFG":LINE INPUT#9,text$:lines=1:item$="WQRDLI-1"
  IF LEFT$(text$+" ",9)<>item$+" " THEN @bad_item
  GOSUB @item:prefix$=value$
  GOSUB @item:lengths$=LEFT$(value$,6)
  FOR i=1 TO LEN(value$):IF INSTR("456789",MID$(value$,i,1))=0 THEN @bad_item
  NEXT
  GOSUB @item:letters$=UPPER$(value$):IF LEN(value$)>40 OR INSTR(value$,",") THEN @bad_item
  GOSUB @item:IF value$="none" THEN @colours ELSE IF LEN(value$) MOD 18 THEN @bad_item
  FOR i=1 TO LEN(value$) STEP 18:c=ASC(MID$(value$,i)):IF c<244 THEN @bad_item
    accents$=accents$+CHR$(c):accent.keys$=accent.keys$+UPPER$(MID$(value$,i+1,1))
    FOR y=0 TO 7:colour(y)=VAL("&0"+MID$(value$,i+2+2*y,2)):NEXT
    SYMBOL c,colour(0),colour(1),colour(2),colour(3),colour(4),colour(5),colour(6),colour(7):NEXT
@colours:
  FOR i=0 TO 14 STEP 2:GOSUB @item:c=INSTR(value$,",")
    IF c<2 OR c>3 OR LEN(value$)-c>2 OR c=LEN(value$) THEN @bad_item
    colour(i)=VAL("0"+value$):colour(i+1)=VAL("0"+MID$(value$,c+1))
    IF MAX(colour(i),colour(i+1))>26 THEN @bad_item
  NEXT:GOSUB @switch:audible=c:GOSUB @switch:verbose=c
  GOSUB @item:unknown$=text$:GOSUB @item:win$=text$:GOSUB @item:lose$=text$:GOSUB @item
  quit$=text$
  GOSUB @item:yes$=UPPER$(LEFT$(value$,1)):GOSUB @item:no$=UPPER$(LEFT$(value$,1))
  GOSUB @item:start$=LEFT$(text$,38):GOSUB @item:choose$=text$:GOSUB @item:loading$=text$
  GOSUB @item:keys$=text$:GOSUB @item:options$=text$+table$:GOSUB @item:saved$=text$
  CLOSEIN:RETURN
  DATA wordlist,lengths,charset,accents,screen,right,misplaced,wrong,empty,hidden,cursor,notes
  DATA sound,verbose,notfound,win,lose,quit,yes,no,start,choose,loading,keys,after,saved

# The next item, as on or off.
@switch:
  GOSUB @item:c=UPPER$(value$)="ON":IF c OR UPPER$(value$)="OFF" THEN RETURN ELSE @bad_item

# ---- The next item -----------------------------------------------------------
# text$ is the rest of its line, and value$ that up to a space.
7500 @item: READ item$:PRINT"▄";
@item_line:
  IF EOF THEN @bad_item ELSE LINE INPUT#9,text$:lines=lines+1
@tabs:
  c=INSTR(text$,CHR$(9)):IF c THEN MID$(text$,c)=" ":GOTO @tabs
  IF text$=SPACE$(LEN(text$)) OR LEFT$(text$,1)="*" THEN @item_line
  c=INSTR(text$,"="):IF c<=LEN(item$) THEN @bad_item
  IF LOWER$(LEFT$(text$,c-1))<>item$+SPACE$(c-1-LEN(item$)) THEN @bad_item
  text$=MID$(text$,c+1):WHILE LEFT$(text$,1)=" ":text$=MID$(text$,2):WEND
  WHILE RIGHT$(text$,1)=" ":text$=LEFT$(text$,LEN(text$)-1):WEND
  value$=LEFT$(text$,INSTR(text$+" "," ")-1):IF value$<>"" THEN RETURN

# A bad item.
@bad_item:
  CLOSEIN:CALL &BB00:MODE 1:PRINT"WQRDLI.CFG, line";STR$(lines);":"
  PRINT"expected a good ";item$;" here":END
