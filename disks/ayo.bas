10 '  A Y O
20 '  The African game of sowing seeds
30 '  for any Amstrad CPC
40 '
50 '  Written for ayocpc (MIT licence), after the game by Daniel J. Bishop
60 '
70 '  h(0-5) is the lower row, left to right; h(6-11) the upper, right to left;
80 '  h(store) and h(store+1) the score houses. fall() is how the seeds lie.
90 '  p is 0 on player 1's turn and 1 on player 2's.
100 '===== The match =====
110 MEMORY &7BFF:DEFINT a-z:ON BREAK GOSUB 500
120 GOSUB 6000:GOSUB 7000:GOSUB 6500 'get ready
130 total(0)=0:total(1)=0
140 GOSUB 1000 'each game
150 GOSUB 1200:GOSUB 4500:GOSUB 1600 'each turn
160 IF ending$>"" THEN 410
170 IF p=1 AND computer THEN GOSUB 3000:GOSUB 2000:GOTO 150
180 GOSUB 1400
190 k=INSTR(commands$,k$)
200 ON k GOTO 310,320,330,340,350,360,370,380
210 m=FNhouse(VAL(k$))-6*p
220 IF fault(m) THEN news$=fault$(fault(m)):SOUND 130,900,0,0,4:GOTO 180
230 GOSUB 2000:deed=1:GOTO 150
300 '===== Commands: H, U, I, C, L, R, S, V =====
310 GOSUB 3400:GOTO 180
320 GOSUB 1700:GOTO 150
330 GOSUB 5000:GOTO 150
340 computer=1-computer:deed=p:GOSUB 4600:news$="Player 2 is now "+player2$(computer):GOTO 150
350 level=level MOD 4+1:news$="Level 1 is gentle, and level 4 is hard":GOSUB 4600:GOTO 150
360 deed=1:h(store+1-p)=48-h(store+p):ending$=FNname$(p)+" resigned (U takes it back)":GOTO 420
370 deed=1:news$="A new match (U brings back the old one)":GOTO 130
380 deed=1:ayoayo=1-ayoayo:GOSUB 4600:news$="New rules (I explains them, U undoes)":GOTO 130
400 '===== The end of a game =====
410 IF ayoayo THEN GOSUB 2800
420 winner=-(h(store+1)>h(store)):say$=FNname$(winner)
430 IF winner=1 AND computer THEN say$="The computer"
440 say$=say$+" wins by"+STR$(h(store+winner))+" to"+STR$(h(store+1-winner))
450 IF h(store)=h(store+1) THEN say$="A draw at"+STR$(h(store))+" each"
460 news$=ending$:GOSUB 4700:news$=say$
470 a$="GAME OVER":GOSUB 1100:ticks=1050:GOSUB 1150
480 FOR i=0 TO 1:total(i)=(total(i)+h(store+i)) MOD 10000:NEXT
490 early=1:GOTO 140
500 '===== Esc, twice =====
510 ON BREAK STOP:WHILE INKEY(66)>=0:WEND:CALL &BB00 'the keys are as usual again
520 MODE 1:PAPER 0:PEN 2:PRINT:PRINT "Ayo has stopped, and this is BASIC."
530 PRINT:PRINT "Type one of these and press Return:":PRINT
540 PEN 1:PRINT "  CONT   to go on with your game":PRINT
550 PRINT "  RUN    to start a new match":PRINT
560 PRINT "  LIST   to read the program":PRINT:PRINT:END
570 IF begun THEN RUN 600 ELSE RUN
600 '----- CONT starts afresh here, and takes up the latest note
610 DEFINT a-z:begun=1:ON BREAK GOSUB 500:GOSUB 6000:GOSUB 6500
620 now=PEEK(latest):GOSUB 1800:computer=note(19):level=note(20)
630 news$="Welcome back":GOSUB 4800:GOTO 150
1000 '===== Lay out a new game =====
1010 p=0:quiet=0:CLS#1:CLS#2:n=RND*500
1020 FOR at=0 TO 13:h(at)=-4*(at<store):fall(at)=(n+at*37) AND 511:NEXT
1030 GOSUB 4100:GOSUB 4500:a$="START GAME":GOSUB 1100
1040 GOSUB 4800:ticks=330:GOTO 1150
1100 '----- Ring the bell, and show a$ across the board
1110 x=26-LEN(a$):CALL mend:CALL slab,8*x-12,88,8*LEN(a$)+8,8,0,black
1120 LOCATE x,12:PEN 1:PRINT a$;:SOUND 130,30,0,0,1
1130 RETURN
1150 '----- Leave it there for a while, even if a key is held
1160 t!=TIME+ticks:WHILE TIME<t!:WEND
1170 CALL mend:RETURN
1200 '===== Which moves are legal? Is the game over? =====
1210 began!=TIME:row(0)=0:row(1)=0:moves=0:ending$=""
1220 FOR i=0 TO 11:POKE board+i,h((i+6*p) MOD 12):row(i\6)=row(i\6)+h(i):NEXT
1230 POKE rules,ayoayo:POKE board-3,128+h(store+p)-h(store+1-p):POKE board-2,quiet
1240 FOR m=0 TO 5:CALL try,m:fault(m)=PEEK(answer):haul(m)=PEEK(answer+1)
1250 'Shuffle the legal moves, so that the computer breaks ties at random
1260 IF fault(m)=0 THEN j=INT(RND*(moves+1)):legal(moves)=legal(j):legal(j)=m:moves=moves+1
1270 NEXT
1280 IF quiet>=100 THEN ending$="100 moves without a capture"
1290 IF ayoayo=0 AND MAX(row(0),row(1))<2 THEN ending$="Too few seeds are left"
1300 IF moves=0 THEN ending$=FNname$(p)+" has no move"
1310 RETURN
1400 '===== Wait for a house or a command, in k$ =====
1410 'Drop any SPACE that was pressed early to hurry, but keep another key in typed$
1420 WHILE early:typed$=UPPER$(INKEY$):early=typed$>"" AND INSTR(keys$+steer$,typed$)=0:WEND
1430 say$=FNname$(p)+", choose a house (1-6)":GOSUB 4700
1440 IF aim THEN at=FNhouse(aim):GOSUB 4010
1450 k$=typed$:typed$="":WHILE k$="":k$=UPPER$(INKEY$):t!=RND:WEND
1460 IF INSTR(keys$,k$) THEN aim=0:CALL mend:RETURN
1470 k=INSTR(steer$+" ",k$):IF k=0 THEN 1450
1480 IF aim=0 THEN aim=3:GOTO 1440
1490 IF k=1 THEN aim=(aim+4) MOD 6+1
1500 IF k=2 THEN aim=aim MOD 6+1
1510 IF k<5 THEN 1440 ELSE k$=CHR$(48+aim):RETURN
1600 '===== Remember the match as it stands =====
1610 'A ring holds 64 notes. Only a person's deed moves on to the next one
1620 IF deed THEN now=(now+1) MOD 64:past=MIN(past+1,63):deed=0
1630 FOR i=0 TO 13:note(i)=h(i)+64*fall(i):NEXT
1640 note(14)=p:note(15)=quiet:note(16)=total(0):note(17)=total(1)
1650 note(18)=ayoayo:note(19)=computer:note(20)=level:note(21)=past
1660 CALL copy,@note(0),ring+44*now,44:POKE latest,now:begun=1
1670 RETURN
1700 '----- Undo
1710 IF past=0 THEN news$="There is nothing to take back":SOUND 130,900,0,0,4:RETURN
1720 n=past-1:now=(now+63) MOD 64
1730 GOSUB 1800:past=n
1740 IF p=1 THEN computer=0 'or it would move at once
1750 news$="Taken back":GOTO 4600
1800 '----- Go back to the note called "now"
1810 CALL copy,ring+44*now,@note(0),44
1820 FOR i=0 TO 13:h(i)=note(i) MOD 64:fall(i)=note(i)\64:NEXT
1830 p=note(14):quiet=note(15):total(0)=note(16):total(1)=note(17)
1840 ayoayo=note(18):past=note(21)
1850 GOTO 4100
2000 '===== Play house m of player p =====
2010 at=m+6*p:lap=1:owner=p:before=h(store+p):early=1
2020 who$=FNname$(p):IF p=1 AND computer THEN who$="Computer"
2030 say$=who$+" sows house"+FNnumber$(at):news$="Hold SPACE to hurry":GOSUB 4700
2040 news$=who$+" played house"+FNnumber$(at):GOSUB 4010:GOSUB 4300
2050 t!=TIME+60:WHILE TIME<t!:WEND
2060 GOSUB 2700
2070 IF ayoayo=0 THEN GOSUB 2200:GOTO 2110
2080 IF lap=40 AND h(at)>1 THEN GOSUB 2600
2090 IF h(at)>1 THEN lap=lap+1:CLS#2:PRINT#2,"Lap";STR$(lap);": hold SPACE to hurry";:CALL pause,75:GOTO 2060
2100 GOSUB 2300
2110 CALL mend:quiet=quiet+1:IF h(store+p)>before THEN quiet=0:CALL pause,300
2120 p=1-p:RETURN
2200 '----- Magazine: take 2s and 3s, backwards along the other row
2210 IF at\6=p OR h(at)<2 THEN RETURN ELSE took$=""
2220 IF h(at)>3 THEN RETURN
2230 IF h(at)=1 THEN 2260
2240 IF took$>"" THEN took$=" houses"+MID$(took$,INSTR(2,took$," "))+"," ELSE took$=" house"
2250 took$=took$+FNnumber$(at):GOSUB 2350
2260 IF at MOD 6>0 THEN at=at-1:GOTO 2220
2270 RETURN
2300 '----- Ayoayo: take the house opposite, and the last seed
2310 IF at\6<>p OR h(11-at)=0 THEN RETURN
2320 took$=" house"+FNnumber$(at)+" on both rows"
2330 at=11-at:GOSUB 2350:at=11-at:GOTO 2400
2350 '----- Announce a capture, and make it
2360 news$=who$+" captured"+took$:CLS#2:PRINT#2,news$;
2400 '----- Move house "at" to its new owner's score house
2410 IF h(at)=0 THEN RETURN
2420 GOSUB 4010:taken(at)=1:GOSUB 4200:CALL pause,150
2430 GOSUB 2500:CALL stamp,x(at)-4,y(at)-5,@cross$,orange
2440 from=at:at=store+owner
2450 FOR i=1 TO seeds:h(at)=h(at)+1:GOSUB 4250:SOUND 130,70,0,0,3:CALL pause,25:NEXT
2460 at=from:RETURN
2500 '----- Lift house "at"
2510 seeds=h(at):h(at)=0:fall(at)=INT(RND*512)
2520 SOUND 130,0,0,0,2,0,14:GOSUB 4200:CALL pause,80
2530 RETURN
2600 '----- A relay can last 1000 laps: after 40, ask the referee how it ends
2610 CALL try,m:FOR i=0 TO 11:h((i+6+6*p) MOD 12)=PEEK(board+256+i):NEXT
2620 last=(PEEK(sown)-(board AND 255)+6+6*p) MOD 12
2630 IF haul(m) THEN h(last)=1:h(11-last)=haul(m)-1 'the capture is still to be seen
2640 news$="Skipped to the end":CLS#2:PRINT#2,news$;:GOSUB 4100:at=last
2650 RETURN
2700 '----- Lift house "at" and sow it, leaving "at" on the last seed
2710 lifted=at:GOSUB 2500
2720 WHILE seeds
2730 at=(at+1) MOD 12:IF ayoayo THEN IF at=lifted THEN at=(at+1) MOD 12
2740 GOSUB 4010:h(at)=h(at)+1:seeds=seeds-1
2750 GOSUB 4250:SOUND 130,140+10*at,0,0,3:CALL pause,66
2760 WEND:RETURN
2800 '----- Ayoayo: at the end, the seeds on a row go to its owner
2810 say$="Each player keeps their own row":news$=ending$:GOSUB 4700:GOSUB 4300
2820 FOR at=0 TO 11:owner=at\6:GOSUB 2400:NEXT
2830 RETURN
3000 '===== The computer chooses house m =====
3010 say$="Thinking":GOSUB 4700
3020 IF level>1 THEN plies=plies(level):ticks=MAX(1,1200-(TIME-began!)):GOTO 3100
3030 best=-999
3040 FOR n=0 TO moves-1:m=legal(n):PRINT ".";
3050 IF ayoayo THEN score=haul(m) ELSE GOSUB 3200
3060 IF score>best THEN best=score:choice=m
3070 NEXT:m=choice:RETURN
3100 '----- Look ahead in machine code, as far as "plies" and "ticks" allow
3110 POKE choices-1,moves:FOR n=0 TO moves-1:POKE choices+n,legal(n):NEXT
3120 IF moves>1 THEN CALL think,plies,ticks
3130 m=PEEK(choices):RETURN
3200 '----- Level 1, magazine rules: the score of move m
3210 FOR i=0 TO 11:c(i)=h(i):NEXT
3220 j=m+6:seeds=c(j):c(j)=0
3230 FOR i=1 TO seeds:j=(j+1) MOD 12:c(j)=c(j)+1:NEXT
3240 eating=-(j<6 AND (c(j)=2 OR c(j)=3)):score=0
3250 FOR i=1 TO 12:seeds=c(j):IF seeds>3 THEN seeds=4:eating=0
3260 IF j>5 THEN score=score+worth(0,seeds) ELSE score=score+worth(1+eating,seeds)
3270 j=(j+11) MOD 12:NEXT
3280 RETURN
3290 'Worth of a house of 0, 1, 2, 3, 4+ seeds: mine, yours, yours while I eat
3300 DATA 3,-6,-9,6,6, 0,0,5,-6,-7, 0,0,60,90,0
3400 '----- A hint is the best that two seconds' search can find
3410 say$="Looking for a good move":news$="":GOSUB 4700
3420 plies=plies(4):ticks=600:GOSUB 3100:aim=VAL(FNnumber$(m+6*p))
3430 news$="Hint: try house"+STR$(aim):RETURN
4000 '===== Drawing =====
4010 '----- Point at house "at"
4020 CALL mend:CALL stamp,x(at)-5,88,@pointer$(at\6),yellow
4030 RETURN
4100 '----- Draw every house afresh
4110 CALL mend:FOR at=0 TO 13:taken(at)=0:GOSUB 4200:NEXT
4120 RETURN
4200 '----- Hollow out house "at". Its rim shines if it is being taken
4210 x=x(at):y=y(at):IF at<store THEN 4230
4220 CALL slab,x-22,y-23,45,43,21,shade
4225 CALL slab,x-21,y-23,43,39,19,black:GOTO 4250
4230 IF taken(at) THEN CALL slab,x-14,y-14,29,29,14,yellow:CALL slab,x-12,y-12,25,25,12,black:GOTO 4250
4240 CALL slab,x-14,y-14,29,29,14,black:CALL stamp,x-14,y-4,@bowl$,red
4250 '----- Draw its seeds, each where it fell
4260 IF at<store THEN CALL scatter,x(at)-10,y(at)-11,15,fall(at),h(at):RETURN
4270 CALL scatter,x(at)-18,y(at)-20,31,fall(at),h(at):RETURN
4300 '----- Rub out the marks of the last capture
4310 from=at:FOR at=0 TO 11:IF taken(at) THEN taken(at)=0:GOSUB 4200
4320 NEXT:at=from:RETURN
4500 '----- The panels, and the numbers of the houses: bright for the player to move
4510 PEN 1:PAPER 3
4520 LOCATE 34,18:PRINT CHR$(32-195*(p=0));USING "#####";total(0);
4530 LOCATE 3,6:PRINT CHR$(32-195*(p=1));CHR$(32+35*computer);USING "####";total(1);
4540 PAPER 0:FOR i=0 TO 1:PEN 2+(i=p):LOCATE 11,18-12*i:PRINT "1   2   3   4   5   6";:NEXT
4550 RETURN
4600 '----- The settings
4610 PEN 2:LOCATE 38,24:PRINT switch$(computer);
4620 LOCATE 10,24:PRINT STR$(level);:LOCATE 24,25:PRINT rules$(ayoayo);
4630 RETURN
4700 '----- The two lines of messages
4710 CLS#2:PRINT#2,news$;:CLS#1:PEN 1:LOCATE 2,20:PRINT say$;
4720 RETURN
4800 '----- The list of commands
4810 RESTORE 4840:FOR i=1 TO 8:READ x,y,k$,a$
4820 LOCATE x,y:PEN 1:PRINT k$;:LOCATE x+2,y:PEN 2:PRINT a$;
4830 NEXT:GOTO 4600
4840 DATA 2,23,H,Hint, 15,23,U,Undo, 27,23,I,Instructions
4850 DATA 2,24,L,"Level:", 15,24,S,Restart, 27,24,C,Computer
4860 DATA 2,25,R,Resign, 15,25,V,"Rules:"
5000 '===== Instructions, acted out on the board =====
5010 CLS#3:p=0:owner=0:GOSUB 4500:RESTORE 5300
5020 PEN 2:LOCATE 8,25:PRINT "next step";TAB(25);"back to the game";
5030 PEN 1:LOCATE 2,25:PRINT "SPACE";:LOCATE 23,25:PRINT "I";
5040 FOR page=1 TO pages:READ act$:IF LEN(act$)=12 THEN GOSUB 5200
5050 READ a$,b$:CLS#4:PRINT#4,a$:PRINT#4,b$;:CALL mend
5060 CLS#1:PRINT#1,title$;TAB(32);USING "## of ##";page;pages;
5070 k=INSTR("PST",LEFT$(act$,1)):IF k THEN at=VAL(MID$(act$,2)):GOSUB 4010
5080 IF k>1 THEN t!=TIME+240:WHILE TIME<t!:WEND:ON k-1 GOSUB 2700,2400
5090 k$="":WHILE k$="":k$=UPPER$(INKEY$):WEND
5100 IF INSTR("123456",k$) THEN typed$=k$ 'ready to play
5110 IF k$="I" OR typed$>"" THEN page=pages
5120 NEXT
5130 CLS#3:GOSUB 1800:early=(typed$=""):news$="":GOTO 4800
5200 '----- Set out a chapter's board, with seeds that fall well apart
5210 FOR at=0 TO 13:h(at)=VAL("0"+MID$(act$,at+1,1)):fall(at)=apart:NEXT
5220 CLS#4:READ title$,act$:GOTO 4100
5300 '----- A chapter is its houses, its title and its steps. A step is an act and two lines.
5310 '----- The acts: P points at a house, S sows it, T takes it and W only waits
5320 DATA 444444444444,HOW TO PLAY
5330 DATA W,"Capture more seeds than your opponent.","You are player 1, with the lower row."
5340 DATA P3,"On your turn choose one of your houses:","press its number. Here it is house 4."
5350 DATA S3,"Its seeds are sown anticlockwise,","one to each house."
5360 DATA W,"Seeds can hide one another, and nobody","may count them. So watch closely!"
5370 DATA 402014420153,"RULES: CAPTURE 2s AND 3s"
5380 DATA P5,"These are the rules that Ayo starts","with. Player 1 chooses house 6."
5390 DATA S5,"Its last seed lands on the other row,","in house 3, and makes two seeds there."
5400 DATA T9,"Making two or three there captures","them. They go to your score house."
5410 DATA P8,"Now work back along that row. A house","with only one seed is passed over."
5420 DATA T7,"The next has three seeds, so it is","captured too."
5430 DATA P6,"A house of four seeds or more ends","the capture."
5440 DATA W,"Play ends when a player cannot move,","or each row has under two seeds."
5450 DATA 201003140201,"RULES: AYOAYO, IN RELAYS"
5460 DATA P0,"V changes to these, the traditional","rules. Player 1 chooses house 1."
5470 DATA S0,"The last seed lands in house 3, which","was not empty, so the move goes on."
5480 DATA S2,"House 3 is lifted and sown in turn.","Its last seed finds an empty house."
5490 DATA T7,"That ends the move. The house is on","your row, so capture the one opposite"
5500 DATA T4,"and your last seed as well. Both go","to your score house, on the right."
5510 DATA W,"If the other row is empty, your move","must leave some seeds in it."
5520 DATA W,"Play ends when a player cannot move.","Each then keeps their own row's seeds."
5530 DATA 444444444444,GOOD TO KNOW
5540 DATA W,"The red panels add up finished games.","A diamond shows whose turn it is."
5550 DATA P2,"You can also point with the cursor keys","or joystick, then press SPACE or fire."
5560 DATA W,"Stuck? H points to a good move, and","U takes back a bad one. Enjoy Ayo!"
6000 '===== Setting up =====
6010 MODE 1:BORDER 0:INK 0,0:INK 1,25:INK 2,15:INK 3,3:PAPER 0:PEN 1
6020 black=0:yellow=1:orange=2:red=3:shade=4:gold=8:RANDOMIZE TIME
6030 DIM h(13),fall(13),taken(13),x(13),y(13),c(11),worth(2,4),note(21)
6040 DIM total(1),row(1),fault(5),haul(5),legal(5),plies(4)
6050 DIM fault$(3),rules$(1),player2$(1),switch$(1),pointer$(1)
6060 DEF FNhouse(k)=k-1+p*(13-2*k) 'the house that key k plays
6070 DEF FNnumber$(a)=STR$(MIN(a+1,12-a)) 'the number beside house a
6080 DEF FNname$(a)="Player"+STR$(a+1)
6090 store=12:pages=21:apart=1533:computer=1:level=1:plies(2)=2:plies(3)=4:plies(4)=15
6100 FOR i=0 TO 5:x(i)=84+32*i:y(i)=110:x(11-i)=x(i):y(11-i)=72:NEXT
6110 x(12)=286:y(12)=91:x(13)=42:y(13)=91
6120 RESTORE 3300:FOR i=0 TO 2:FOR j=0 TO 4:READ worth(i,j):NEXT j,i
6200 '----- Words
6210 rules$(0)="capture 2s and 3s":rules$(1)="Ayoayo, in relays"
6220 player2$(0)="a person":player2$(1)="the computer":switch$(0)="off":switch$(1)="on "
6230 fault$(1)="That house is empty":fault$(2)="You must feed your opponent"
6240 fault$(3)="That relay would never end":news$="New to Ayo? Press I to see how to play"
6300 '----- Sounds: the bell, the scrunch, the tick and the refusal
6310 ENV 1,1,15,30,15,-1,8:ENV 2,3,4,2,6,-2,2:ENV 3,1,12,1,4,-3,1:ENV 4,1,12,12,4,-3,2
6320 '----- Keys. To steer: left, right, up, down, Return and COPY
6330 commands$="HUICLRSV":keys$="123456"+commands$
6340 steer$=CHR$(242)+CHR$(243)+CHR$(240)+CHR$(241)+CHR$(13)+CHR$(224)
6350 'The joystick types the cursor keys, and its buttons SPACE
6360 FOR k=0 TO 3:KEY DEF 72+k,0,240+k:NEXT:KEY DEF 76,0,32:KEY DEF 77,0,32
6400 '----- Where the machine code, its variables and the notes are
6410 unhex=&8C00:try=&8C30:think=&8C33:pause=&8C36:copy=&8C39:slab=&8C3C
6420 stamp=&8C3F:scatter=&8C42:keep=&8C45:mend=&8C48:norepeat=&8C4B
6430 rules=&9400:answer=&9401:choices=&9405:sown=&940B:board=&94F4:ring=&7C00:latest=&8700
6440 RETURN
6500 '===== The picture. ayo-drawing.asm explains slabs, stamps and dyes =====
6510 CALL norepeat:WINDOW#1,2,40,20,20:PEN#1,2:WINDOW#2,2,40,21,22:PEN#2,2
6520 WINDOW#3,1,40,20,25:WINDOW#4,2,40,22,23:PEN#4,1
6530 RESTORE 6700:READ pointer$(0),pointer$(1),cross$,bowl$,grain$,north$,south$,west$,east$
6540 'The sky, the sun and the ground; the two panels
6550 CALL slab,108,0,212,4,0,shade:CALL slab,108,4,212,5,0,red
6560 FOR i=0 TO 2:CALL slab,108,9+5*i,212,5,0,5+i:NEXT:CALL slab,108,24,212,10,0,orange
6570 CALL slab,197,1,51,51,25,yellow:CALL slab,196,34,52,18,0,black
6580 CALL slab,12,39,56,10,3,red:CALL slab,260,135,56,10,3,red
6590 'The board: its shadow, edge and rim, then the wood and its grain
6600 CALL slab,8,110,312,24,12,shade:CALL slab,8,51,312,81,12,orange
6610 CALL slab,9,52,310,79,11,red:CALL slab,15,58,298,67,6,6
6620 FOR y=59 TO 119 STEP 5:x=15+y MOD 9:CALL stamp,x,y,@grain$,red+(y MOD 3=0):NEXT
6630 'The carving, the join between the two halves and the score houses
6640 FOR x=20 TO 300 STEP 32:CALL stamp,x,53,@north$,orange:CALL stamp,x,126,@south$,orange:NEXT
6650 FOR y=60 TO 108 STEP 16:CALL stamp,10,y,@west$,orange:CALL stamp,314,y,@east$,orange:NEXT
6660 CALL slab,8,91,312,1,0,black:CALL slab,15,92,298,1,0,orange
6670 FOR x=19 TO 263 STEP 244:CALL slab,x,69,47,47,23,gold:CALL slab,x,68,47,47,23,red:NEXT
6680 READ a$:WHILE a$>"":READ n:FOR i=1 TO n:READ x,y,dye:CALL stamp,x,y,@a$,dye:NEXT:READ a$:WEND
6690 CALL keep:RETURN
6700 '----- Shapes: the pointers, the mark of a capture, a hollow, the grain and the carving
6710 DATA 00000000000/0I0/a0G0/b0E0/c0C0/d0A0/e0,e0/d0A0/c0C0/b0E0/a0G0/0I0/00000000000,BeB/CcC/aCaC/bE/cC/bE/aCaC/CcC/BeB
6720 DATA za4/Az4A/Az4A/Az4A/Az4A/A4x4B/A4x4B/B4v44B/aA4v4B/aB4t44B/aB44r44C/a2B44p44C2/bC444l444D/b2C4444h4444D2/c2D4444444444444D2/d8E44444444F8/e8Q8/f88M88/h888G888/j888888888
6730 DATA zzcQzzrKzzztO/zwFqFzzfFkZDzzfJoE/zpGzcHzsEzuCzfWzdE/AnZAzrChOnEzzkAqFzzfG/aNzzzsNzzqQ
6740 DATA c10f10f10f10/b1B0d1B0d1B0d1B0/a1D0b1D0b1D0b1D0/1F01F01F01F0
6750 DATA 1F01F01F01F0/a1D0b1D0b1D0b1D0/b1B0d1B0d1B0d1B0/c10f10f10f10
6760 DATA c1/b1A/a1B/1C/0C/a0B/b0A/c0/c1/b1A/a1B/1C/0C/a0B/b0A/c0,1/A1/B1/C1/C0/B0/A0/0/1/A1/B1/C1/C0/B0/A0/0
6800 '----- Shapes and their places: A, Y, O, acacia, giraffe, huts, birds, grass and hinges
6810 DATA kH/kH/kH/jJ/jJ/iL/iL/hN/hN/gGbG/gGbG/gGbH/fGdG/fGdG/eHeG/eGfG/dV/dV/cX/cX/bZ/bHjH/bHjI/aIkH/aHlH/IlI,2, 10,5,2, 9,3,1
6820 DATA IjI/aHjH/bHhI/bIgH/cHfH/cIdI/dHdH/eHbH/eIaH/fP/gO/gN/hL/hL/iJ/jH/jH/jH/jH/jH/jH/jH/jH/jH/jH/jH,2, 38,5,2, 37,3,1
6830 DATA jH/gN/fP/dT/cV/cW/bJdJ/aIhI/aHjH/aGlH/HlH/HlH/HmG/HmG/HlH/HlH/HlH/aHjH/aIhI/bIfI/cW/cV/dT/fP/gN/jH,2, 67,5,2, 66,3,1
6840 DATA rJ/jW/fZF/cZN/aZS/ZV/bHbFcGbGbF/gBeBgBfBeC/iBdBfBeBdC/kBcBdBeBcC/mCaBcBdBbC/oEbBcF/rCaBbD/sEaC/tG/uE/uD/uC/uC/uC/tD/tD/tD/sF/qJ,1, 118,9,0
6850 DATA dAaA/dC/bF/G/CbC/eC/fC/fC/fD/gC/gD/gE/hF/hJ/hL/hM/hM/hLaA/hLaA/iDcDaA/iBaAdCaA/iAbAdAaB/iAbAdAbA/hBbAcBbA/hAcAcAcA/hAcAcAcA/hAcAcAcA/gAdAcAcA/gAdAcAcA/gAdAcAcA,1, 212,4,0
6860 DATA iA/hC/gE/fG/dK/cM/aQ/S/cM/cEcE/cDeD/cDeD/cDeD,2, 268,21,0, 292,21,0
6870 DATA BcB/bAaA/cA,2, 254,17,0, 176,19,0, bA/AaAbA/aBaA/aC,2, 180,30,0, 254,30,0
6880 DATA a00000000000000/0N0/0A0J0A0/0N0/0220222002220220/0N0/0A0J0A0/0222222222222220/a00000000000000,2, 92,87,1, 221,87,1
6890 DATA ""
7000 '===== Load the machine code =====
7010 RESTORE 8000:at=unhex
7020 FOR n=8000 TO 8030 STEP 10:sum=0
7030 FOR i=1 TO 12:READ c:c=c AND 255:POKE at,c:at=at+1:sum=sum+i*c:NEXT
7040 READ c:IF c<>sum THEN 7110
7050 NEXT
7060 n=8040:READ a$
7070 WHILE LEN(a$)<>3:READ b$:a$=UPPER$(a$):CALL unhex,@a$,at
7080 IF UPPER$(b$)<>HEX$(PEEK(answer),2) THEN 7110
7090 at=at+64:n=n+10:READ a$:WEND
7100 RETURN
7110 ON BREAK STOP:PRINT "Check line";STR$(n);": it has a typing slip":END
7990 '===== Machine code, made from ayo.asm. Each line ends with its checksum =====
8000 DATA 221,94,0,221,86,1,221,110,2,221,102,3,7542
8010 DATA 70,35,126,35,102,111,235,77,26,129,129,129,8586
8020 DATA 79,26,19,254,65,56,2,214,55,237,111,203,10113
8030 DATA 64,40,1,35,16,234,121,50,1,148,201,0,6718
8040 DATA C3A68EC3BC8EC3938EC3718EC3608CC3DF8CC3938DC34E8EC3518EC3868E0000F0F00F0FFFFF55AA7FDF5FAF8F2FA55ADD460405CB38DD4E0259160078CD8F8C,07
8050 DATA DD7E043798CD8F8C7805B7C878DDBE0230EA7B9214925FF26C8C810D8118F7C5D5DD860847DD7E02915F1600DD6E06DD6607ED52ED52E5DD6E0ADD660B1978CD,B3
8060 DATA 678DDD7E00CD588DD1CDBF8CD1C1C97AB3C8CB7928137BCB3A1FCB3F280B70233D20FB7BE6035F18E6CD2F8D1B18E0DD6E02DD66037EB7C8DD7701235E2356DD,B6
8070 DATA 6E06DD6607DD7E04CD678DE5C51A13FE2F280BCD228DDD350120F2C1E1C9C1E17CC608673006D51150C019D1DD350120DAC9FE613022D640300FC610CD588D7E,50
8080 DATA A8A1AE77CB09D023C9D55F1600DD7E00CD588DCDBF8CD1C9D66023D60430FBCB0130012B3C20F8C9E587CB5C28013CC64E6F268C46E1C9D5E547E6F86F26005D,5A
8090 DATA 542929192978878787F6C0B467D10E88CB3ACB1B3002CB09CB3B3004CB09CB0919D1C9DD3500F8CD268E5F48CD268E577881DD9604380687DDBE0430EACB7C7A,3B
8100 DATA 1600DD6E08DD66091911D18DDD36012A280711FB8DDD36012BDD8606CDF88C18C262303030302F613031313131302F303131313132302F303131313232302F30,AF
8110 DATA 31323232302F6130303030613030302F30313131302F3031313131302F3031313132302F3032313132302F6130323232302F62303030D5DD5E02DD5603211936,AC
8120 DATA 19191919197C8367DD7502DD7403D1DDA604F587DD96043002ED4447F1C9371801B72100881181C30608C5D50130003001EBEDB03001EBD106081410FDC110EA,62
8130 DATA C9DD4E00DD4601DD5E02DD5603DD6E04DD6605EDB0C91E4F7B0600CD39BB1DF2888EC9CD178F0650783DCD1EBBC010F8CD278F30F1C921FF7FCD1D8FDD7E0026,16
8140 DATA 94CDD98F32019478320294C9ED73109431008CCD178FDD7E02C694320D943E943C320C942104944611FF0123C5E5D57E2694CDD98FD1CD3E8FE1BA380C280A57,CA
8150 DATA 4E3A05947779320594C110DF7A3201943E2ECD5ABB2A0C947DD6943203947DBC38BEED7B1094C9DD6E00DD6601444DCD0DBD09220E94C9CD0DBDEB2A0E94B7ED,4B
8160 DATA 5229C9D5E5CD278FDA128FE1D1C9D5AF924FAF93575924CD4F8F25ED44D1C93A0C9494285D3DC4338F2EF27EFE6430413A0094B72008CDC58FB1FE0238332EF0,AB
8170 DATA 36002D4E060679FE063802AF4FC5D5CDD98FD12012CD3E8FC12EF070BA38092807572D71BBD0C5C10C10DB2EF07EB77AC0CDBB8F2EF186FE80C83803C632C9D6,BB
8180 DATA 32C9CDBB8FCB2F2EF186C93A0094B7C8CDC58F91C92EFACDCD8F4F2EF47E2C862C862C862C862C86C9C6F46F4E0C0D28662EF454141EFAEDA0EDA0EDA0EDA0ED,0F
8190 DATA A0EDA0151EF4EDA0EDA0EDA0EDA0EDA0EDA0C6066F3A0094B7204046772C20022EF43410F87DFEFA30177E3D28137EFE04300EFE023804804736002D7DFEF430,4F
8200 DATA ED252EF24E0C78B728020E002D86ED4424772C7125AFC93E01B7C91100004D4636002C20022EF47DB928F73410F47E3D2810137BE6E0B228E5CD9F9020E03E03,B2
8210 DATA 182A7D320B94FEFA380F5D543EF3956F7EB7280570EB703C472EF4CDCD8F20A1252EFACDCD8F24B720973E0225B7C9CD338FE5D57D2EF377424B0B78A24779A3,F2
8220 DATA B07A111294010D002006EDB0FE4018091A13EDA12003EAC090D1E1C9,22
8230 DATA END
