10 '  A Y O
20 '  The African game of sowing seeds
30 '  for the Amstrad CPC 464, 664 and 6128
40 '
50 '  Written for ayocpc (MIT licence), after the game by Daniel J. Bishop
60 '
70 '  h(0-5) is the lower row, left to right; h(6-11) the upper, right to left.
80 '  p is 0 on player 1's turn and 1 on player 2's.
90 '
100 '===== The match =====
110 MEMORY &4FFF:DEFINT a-z
120 GOSUB 6000:GOSUB 7000:GOSUB 6200 'get ready
130 total(0)=0:total(1)=0:news$=""
140 GOSUB 1000 'each game
150 GOSUB 4500:GOSUB 1200 'each turn
160 IF ending$>"" THEN 410
170 IF p=1 AND computer THEN GOSUB 3000:GOTO 220
180 GOSUB 1400
190 ON INSTR("ICRSVL",k$) GOTO 310,320,330,130,340,350
200 k=VAL(k$):m=k-1:IF p=1 THEN m=6-k
210 IF fault(m) THEN news$=fault$(fault(m)):SOUND 130,900,0,0,4:GOTO 180
220 GOSUB 2000:p=1-p:GOTO 150
300 '===== Commands =====
310 GOSUB 5000:GOTO 180
320 computer=1-computer:GOTO 150
330 won(1-p)=48-won(p):ending$="Player"+STR$(p+1)+" resigned":GOTO 420
340 ayoayo=1-ayoayo:GOTO 130
350 level=level MOD 4+1:GOSUB 4600:GOTO 180
400 '===== The end of a game =====
410 IF ayoayo THEN FOR at=0 TO 11:owner=at\6:GOSUB 2400:NEXT
420 winner=-(won(1)>won(0)):who$="Player"+STR$(winner+1)
430 IF winner=1 AND computer THEN who$="The computer"
440 news$=who$+" wins by"+STR$(won(winner))+" to"+STR$(won(1-winner))
450 IF won(0)=won(1) THEN news$="A draw at"+STR$(won(0))+" each"
460 CLS#1:PRINT#1,news$;:CLS#2:PRINT#2,ending$;
470 a$=" GAME OVER ":ticks=1050:GOSUB 1060
480 FOR i=0 TO 1:total(i)=(total(i)+won(i)) MOD 10000:NEXT
490 GOTO 140
1000 '===== Lay out a new game =====
1010 p=0:quiet=0:won(0)=0:won(1)=0:CLS#1:CLS#2
1020 GOSUB 4050:CALL disc,34,92,24,0:CALL disc,288,92,24,0
1030 FOR i=0 TO 11:h(i)=4:NEXT:GOSUB 4100
1040 GOSUB 4500:GOSUB 4600
1050 a$=" START GAME ":ticks=450
1060 LOCATE 15,14:PEN 1:PRINT a$;:SOUND 130,30,0,0,1
1070 t!=TIME+ticks:WHILE TIME<t!:WEND
1080 LOCATE 15,14:PAPER 3:PRINT SPACE$(12);:PAPER 0
1090 RETURN
1200 '===== Which moves are legal? Is the game over? =====
1210 began!=TIME:row(0)=0:row(1)=0:moves=0:ending$=""
1220 FOR i=0 TO 11:POKE board+i,h((i+6*p) MOD 12):row(i\6)=row(i\6)+h(i):NEXT
1230 POKE rules,ayoayo:POKE board-3,128+won(p)-won(1-p):POKE board-2,quiet
1240 FOR m=0 TO 5:CALL try,m:fault(m)=PEEK(answer):haul(m)=PEEK(answer+1)
1250 'Shuffle the legal moves, so that the computer breaks ties at random
1260 IF fault(m)=0 THEN j=INT(RND*(moves+1)):legal(moves)=legal(j):legal(j)=m:moves=moves+1
1270 NEXT
1280 IF quiet>=100 THEN ending$="100 moves without a capture"
1290 IF ayoayo=0 AND row(0)<2 AND row(1)<2 THEN ending$="Too few seeds are left"
1300 IF moves=0 THEN ending$="Player"+STR$(p+1)+" has no move"
1310 RETURN
1400 '===== Wait for a key or the joystick =====
1410 CLS#2:PRINT#2,news$;:CLS#1:PRINT#1,"Player";STR$(p+1);", choose a house (1-6)";
1420 stick=JOY(0)
1430 IF aim THEN at=aim-1+p*(13-2*aim):GOSUB 4010
1440 k$=UPPER$(INKEY$):t!=RND
1450 IF k$>"" THEN IF INSTR("123456ICRSVL",k$) THEN 1510
1460 j=JOY(0):pushed=j AND NOT stick:stick=j:IF pushed=0 THEN 1440
1470 IF aim=0 THEN aim=3:GOTO 1430
1480 IF pushed AND 4 THEN aim=(aim+4) MOD 6+1
1490 IF pushed AND 8 THEN aim=aim MOD 6+1
1500 IF (pushed AND 48)=0 THEN 1430 ELSE k$=CHR$(48+aim)
1510 CLS#1:GOTO 4050
2000 '===== Play house m of player p =====
2010 at=m+6*p:lap=1:before=won(p):owner=p
2020 who$="Player"+STR$(p+1):IF p=1 AND computer THEN who$="Computer"
2030 a$=STR$(m+1+p*(5-2*m)):CLS#1:PRINT#1,who$;" sows house";a$;
2040 news$=who$+" played"+a$:CLS#2:PRINT#2,"Hold a key to hurry";
2050 GOSUB 4010:t!=TIME+60:WHILE TIME<t!:WEND
2060 lifted=at:GOSUB 2500
2070 WHILE seeds
2080 at=(at+1) MOD 12:IF ayoayo THEN IF at=lifted THEN at=(at+1) MOD 12
2090 GOSUB 4010:h(at)=h(at)+1:seeds=seeds-1
2100 CALL scatter,x(at),y(at),1:SOUND 130,140+10*at,0,0,3:CALL pause,66
2110 WEND
2120 IF ayoayo=0 THEN GOSUB 2200:GOTO 2160
2130 IF lap=40 AND h(at)>1 THEN GOSUB 2600:GOTO 2160
2140 IF h(at)>1 THEN lap=lap+1:CLS#2:PRINT#2,"Lap";STR$(lap);": hold a key to hurry";:CALL pause,75:GOTO 2060
2150 GOSUB 2300
2160 quiet=quiet+1:IF won(p)>before THEN quiet=0:news$=news$+" and captured"
2170 GOTO 4050
2200 '----- Magazine: take 2s and 3s, backwards along the other row
2210 IF at\6=p OR h(at)<2 THEN RETURN
2220 IF h(at)>3 THEN RETURN
2230 IF h(at)>1 THEN GOSUB 2400
2240 IF at MOD 6>0 THEN at=at-1:GOTO 2220
2250 RETURN
2300 '----- Ayoayo: take the house opposite, and the last seed
2310 IF at\6<>p OR h(11-at)=0 THEN RETURN
2320 at=11-at:GOSUB 2400:at=11-at
2400 '----- Move house "at" to its new owner's score house
2410 IF h(at)=0 THEN RETURN
2420 GOSUB 4010:CALL pause,90:GOSUB 2500
2430 won(owner)=won(owner)+seeds
2440 FOR i=1 TO seeds:CALL scatter,271-254*owner+RND*16,77+RND*15,1
2450 SOUND 130,70,0,0,3:CALL pause,25:NEXT
2460 RETURN
2500 '----- Lift house "at"
2510 seeds=h(at):h(at)=0:SOUND 130,0,0,0,2,0,14
2520 CALL disc,x(at)+9,y(at)+8,14,0:CALL pause,80
2530 RETURN
2600 '----- A relay can last 1000 laps: after 40, ask the referee how it ends
2610 CALL try,m:FOR i=0 TO 11:h((i+6+6*p) MOD 12)=PEEK(board+256+i):NEXT
2620 GOSUB 4100:news$="Skipped to the end":seeds=haul(m):GOTO 2430
3000 '===== The computer chooses m =====
3010 CLS#2:PRINT#2,news$;:CLS#1:LOCATE 2,21:PEN 1:PRINT "Thinking";
3020 IF level>1 THEN 3100
3030 best=-999
3040 FOR n=0 TO moves-1:m=legal(n):PRINT ".";
3050 IF ayoayo THEN score=haul(m) ELSE GOSUB 3200
3060 IF score>best THEN best=score:choice=m
3070 NEXT:m=choice:RETURN
3100 '----- Levels 2 to 4 look ahead in machine code
3110 POKE choices-1,moves:FOR n=0 TO moves-1:POKE choices+n,legal(n):NEXT
3120 IF moves>1 THEN CALL think,plies(level),MAX(1,1200-(TIME-began!))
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
4000 '===== Drawing =====
4010 '----- Point at house "at"
4020 PAPER 3:PEN 2:LOCATE hand,14:PRINT " ";
4030 hand=x(at)\8+2:LOCATE hand,14:PRINT CHR$(252+at\6);:PAPER 0
4040 RETURN
4050 PAPER 3:LOCATE hand,14:PRINT " ";:PAPER 0:RETURN
4100 '----- Draw all twelve houses afresh
4110 FOR i=0 TO 11:CALL disc,x(i)+9,y(i)+8,14,0:CALL scatter,x(i),y(i),h(i):NEXT
4120 RETURN
4500 '----- The two panels
4510 PEN 1:LOCATE 34,21:PRINT CHR$(32-195*(p=0));USING "#####";total(0);
4520 LOCATE 2,7:PRINT CHR$(32-195*(p=1));CHR$(32+35*computer);USING "####";total(1);
4530 RETURN
4600 '----- The rules and the level
4610 PEN 1:LOCATE 11,24:PRINT rules$(ayoayo);:LOCATE 38,24:PRINT STR$(level);
4620 RETURN
5000 '===== Instructions =====
5010 CALL copy,&C000,&5000:RESTORE 5200
5020 FOR page=1 TO 3:CLS:READ a$:PEN 1:LOCATE 2,1:PRINT a$
5030 MOVE 16,378:DRAWR 606,0,3:PRINT:READ a$
5040 WHILE a$>""
5050 PEN 2:IF ASC(a$)=42 THEN PEN 1:a$=MID$(a$,2)
5060 WHILE LEN(a$)>38:n=39:WHILE MID$(a$,n,1)<>" ":n=n-1:WEND
5070 PRINT " ";LEFT$(a$,n-1):a$=MID$(a$,n+1):WEND
5080 PRINT " ";a$:READ a$
5090 WEND
5100 PEN 1:LOCATE 2,25:PRINT "Page";page;"of 3";TAB(29);"Press a key";
5110 WHILE INKEY$="":WEND
5120 NEXT
5130 CALL copy,&5000,&C000:RETURN
5200 DATA HOW TO PLAY
5210 DATA "Player 1 has the lower row and the score house on the right; player 2 has the upper row and the left."," "
5220 DATA "Lift the seeds from one of your houses and sow them anticlockwise, one to a house. Whoever captures most wins."," "
5230 DATA "Seeds can hide one another, and nobody may count them. Watch closely!"," "
5240 DATA "*1-6 Play that house (or point with","*    the joystick and fire)"
5250 DATA "*C   Computer player on or off","*L   Level: 1 is kind, 4 is not"
5260 DATA "*V   Variant: the other rules, afresh","*R   Resign the seeds not yet captured"
5270 DATA "*S   Start again, with totals of 0"," ","Hold any key to hurry the sowing.",""
5280 DATA MAGAZINE RULES
5290 DATA "If your last seed makes 2 or 3 in an opposing house, capture it. Then work back along that row: take each 2 or 3, pass a 1, and stop at 4 or more."," "
5300 DATA "*3 5 1 0 2 4  play 6   3 5 0 1 0 5","*4 0 2 0 1 4  ----->   4 0 2 0 1 0"," "
5310 DATA "Four seeds make 5, 3, 1 and 2 in the upper row. Take the 2, pass the 1, take the 3, stop at the 5."," "
5320 DATA "The game ends when a player cannot move, when both rows hold under two seeds, or after 100 moves without a capture. Seeds left on the board count for nobody.",""
5330 DATA AYOAYO RULES
5340 DATA "If your last seed joins others, lift them all and sow on. A lap skips the house it came from. End in an empty house of yours, facing seeds, and you capture them and your last seed."," "
5350 DATA "*1 0 2 0 4 1  play 1   1 0 2 0 0 1","*2 0 1 0 0 3  ----->   0 1 0 1 0 3"," "
5360 DATA "The first lap ends in house 3. Lift its 2 and sow on to empty house 5. Take that seed and the 4 opposite."," "
5370 DATA "You must feed an empty opposing row, and may not start an endless relay. When a player cannot move, or after 100 moves without a capture, each takes the seeds on their own row.",""
6000 '===== Setting up =====
6010 MODE 1:BORDER 0:INK 0,0:INK 1,24:INK 2,11:INK 3,3:PAPER 0:PEN 1
6020 DIM h(11),c(11),x(11),y(11),worth(2,4)
6030 DIM won(1),total(1),row(1),fault(5),haul(5),legal(5),plies(4),fault$(3),rules$(1)
6040 computer=1:level=1:hand=11:plies(2)=2:plies(3)=4:plies(4)=15:RANDOMIZE TIME
6050 rules$(0)="Magazine":rules$(1)="Ayoayo  ":fault$(1)="That house is empty"
6060 fault$(2)="You must feed your opponent":fault$(3)="That relay would never end"
6070 FOR i=0 TO 5:x=73+32*i:x(i)=x:y(i)=64:x(11-i)=x:y(11-i)=104:NEXT
6080 RESTORE 3300:FOR i=0 TO 2:FOR j=0 TO 4:READ worth(i,j):NEXT j,i
6090 'The bell, the scrunch, the tick and the refusal
6100 ENV 1,1,15,30,15,-1,8:ENV 2,3,4,2,6,-2,2:ENV 3,1,12,1,4,-3,1:ENV 4,1,12,12,4,-3,2
6110 'A number key held down to hurry must not play again
6120 RESTORE 6140:FOR i=1 TO 6:READ k:KEY DEF k,0:NEXT
6130 RETURN
6140 DATA 64,65,57,56,49,48
6200 '===== The picture =====
6210 WINDOW#1,15,40,1,6:PAPER#1,2:CLS#1:CALL disc,216,169,24,1
6220 WINDOW#1,15,40,7,7:PAPER#1,3:CLS#1:WINDOW#1,1,40,9,19:CLS#1
6230 WINDOW#1,2,32,21,21:PAPER#1,0:PEN#1,1:WINDOW#2,2,32,22,22:PAPER#2,0:PEN#2,2
6240 FOR i=2 TO 12 STEP 2:MOVE 12+i,340:DRAWR 26,52,1:DRAWR 26,-52:MOVE 76+i,392
6250 DRAWR 22,-28:DRAWR 0,-24:MOVER 0,24:DRAWR 22,28:NEXT
6260 FOR i=0 TO 6 STEP 2:MOVE 32,350+i:DRAWR 38,0:NEXT
6270 CALL disc,84,183,13,1:CALL disc,84,183,7,0
6280 PEN 2:LOCATE 2,5:PRINT "sow and reap";
6290 FOR i=0 TO 1:MOVE 10+512*i,284-224*i:DRAWR 106,0,2:DRAWR 0,26:DRAWR -106,0:DRAWR 0,-26:NEXT
6300 FOR i=0 TO 5:tiles$=tiles$+CHR$(240+i):NEXT
6310 RESTORE 6500:PEN 0:PRINT CHR$(22);CHR$(1);:READ x
6320 WHILE x:READ y,a$:CALL shapes,@a$:LOCATE x,y:PRINT LEFT$(tiles$,LEN(a$)\16);:READ x:WEND
6330 PRINT CHR$(22);CHR$(0);:PAPER 3
6340 FOR i=0 TO 3:READ x,y,c:LOCATE x,y:PRINT CHR$(c);:NEXT
6350 PEN 1:FOR y=9 TO 19 STEP 10:LOCATE 11,y:PRINT "1   2   3   4   5   6";:NEXT:PAPER 0
6360 FOR i=1 TO 6:READ x,y,a$:LOCATE x,y:PEN 1:PRINT LEFT$(a$,1);:PEN 2:PRINT MID$(a$,2);:NEXT
6370 SYMBOL 252,0,0,254,124,56,16,0,0:SYMBOL 253,0,0,16,56,124,254,0,0
6380 RETURN
6500 '----- Column, row and shapes: acacia, giraffe, huts and birds
6510 DATA 16,3,000000031F7FFF3F00001FFFFFFFFFEF007FFFFFFFFFFFFF0000E1FFFFFFFFFF0000F8FFFFFFFF3F000000C0FCFEFFF8
6520 DATA 16,4,03010000000000000180E0380E030000E3C16131198DE73FE0C08081879CB8E00E1870C000000000
6530 DATA 18,5,0F07070707070F0FC080800000000000
6540 DATA 18,6,0E0E0E1E1E1F3FFF00000000000000C0
6550 DATA 25,2,0005050F3FFFF303000000A0C08080C0
6560 DATA 25,3,0101010000000000C0C0E0E0E0F0F078
6570 DATA 26,4,7C7F7F7F7F7F7F3F0000E0F8FCFAFAFA
6580 DATA 26,5,3C34342424246642FA7B6B484C642424
6590 DATA 25,6,0000000000000001424242828282828624244444444444CC
6600 DATA 33,5,00000000030F3FFF10183CFFFFFFFFFF00000000C0F0FCFF
6610 DATA 33,6,5F1F1F1F1F1F1F1FFFFFC38181818181FAF8F8F8F8F8F8F8
6620 DATA 37,5,00000000030F3FFF10183CFFFFFFFFFF00000000C0F0FCFF
6630 DATA 37,6,5F1F1F1F1F1F1F1FFFFFC38181818181FAF8F8F8F8F8F8F8
6640 DATA 34,2,00C62810000000000000000063140800
6650 DATA 0
6660 '----- The board's cut corners, and the commands
6670 DATA 1,9,212, 40,9,213, 1,19,215, 40,19,214
6680 DATA 2,24,"Variant:", 32,24,"Level:", 2,25,Instructions, 16,25,Computer, 26,25,Resign, 35,25,Start
7000 '===== Load the machine code =====
7010 unhex=&9000:try=&9030:think=&9033:pause=&9036:copy=&9039:disc=&903C:scatter=&903F:shapes=&9042
7020 rules=&9400:answer=&9401:choices=&9405:board=&94F4
7030 RESTORE 8000:at=unhex
7040 FOR n=8000 TO 8030 STEP 10:sum=0
7050 FOR i=1 TO 12:READ c:c=c AND 255:POKE at,c:at=at+1:sum=sum+i*c:NEXT
7060 READ c:IF c<>sum THEN 7130
7070 NEXT
7080 n=8040:READ a$
7090 WHILE LEN(a$)<>3:READ b$:a$=UPPER$(a$):CALL unhex,@a$,at
7100 IF UPPER$(b$)<>HEX$(PEEK(answer),2) THEN 7130
7110 at=at+32:n=n+10:READ a$:WEND
7120 RETURN
7130 PRINT "Check line";STR$(n);": it has a typing slip":END
7990 '===== Machine code, made from ayo.asm. Each line ends with its checksum =====
8000 DATA 221,94,0,221,86,1,221,110,2,221,102,3,7542
8010 DATA 70,35,126,35,102,111,235,77,26,129,129,129,8586
8020 DATA 79,26,19,254,65,56,2,214,55,237,111,203,10113
8030 DATA 64,40,1,35,16,234,121,50,1,148,201,0,6718
8040 DATA C37690C38C90C36390C35190C3E790C323913EF0CDA5BBD0EBDD6E00DD660118,F2
8050 DATA BBDD5E00DD5601DD6E02DD6603010040EDB0C9CD8C910650783DCD1EBBC010F8,64
8060 DATA CD9C9130F1C921FF7FCD9291DD7E002694CD4E9232019478320294C9ED730F94,2B
8070 DATA 310090CD8C91DD7E02C694320C943E943C320B942104944611FF0123C5E5D57E,B4
8080 DATA 2694CD4E92D1CDB391E1BA380C280A574E3A05947779320594C110DF7A320194,5D
8090 DATA 3E2ECD5ABB2A0B947DD6943203947DBC38BEED7B0F94C90600DD4E0259D578CD,80
8100 DATA 0A91AF90CD0A91D178DDBE02C87B9004905FF2ED90810D8118F7C5DD8604DD6E,2C
8110 DATA 06DD66070600B7ED42CB21DD4600CD6991C1C9DD46000405C8C5CD5491DD8602,5B
8120 DATA F5CD54915F1600DD6E04DD660519F1010301CD6991230E013CCD6991D602CD69,F4
8130 DATA 91C118D32A67910604299FE62DAD6F10F8226791E60FC98519F5C5E5EB6F2600,D2
8140 DATA C5CD1DBCD17ACD2CBC5743047EAAA1AE77CB0930012310F4E1C1F1C9DD6E00DD,4A
8150 DATA 6601444DCD0DBD09220D94C9CD0DBDEB2A0D94B7ED5229C9D5E5CD9C91DAE290,27
8160 DATA E1D1C9D5AF924FAF93575924CDC49125ED44D1C93A0B9494285D3DC4A8912EF2,65
8170 DATA 7EFE6430413A0094B72008CD3A92B1FE0238332EF036002D4E060679FE063802,03
8180 DATA AF4FC5D5CD4E92D12012CDB391C12EF070BA38092807572D71BBD0C5C10C10DB,F7
8190 DATA 2EF07EB77AC0CD30922EF186FE80C83803C632C9D632C9CD3092CB2F2EF186C9,11
8200 DATA 3A0094B7C8CD3A9291C92EFACD42924F2EF47E2C862C862C862C862C86C9C6F4,6E
8210 DATA 6F4E0C0D28662EF454141EFAEDA0EDA0EDA0EDA0EDA0EDA0151EF4EDA0EDA0ED,2D
8220 DATA A0EDA0EDA0EDA0C6066F3A0094B7204046772C20022EF43410F87DFEFA30177E,4C
8230 DATA 3D28137EFE04300EFE023804804736002D7DFEF430ED252EF24E0C78B728020E,5D
8240 DATA 002D86ED4424772C7125AFC93E01B7C91100004D4636002C20022EF47DB928F7,BA
8250 DATA 3410F47E3D2810137BE6E0B228E5CD119320E03E0318277DFEFA380F5D543EF3,59
8260 DATA 956F7EB7280570EB703C472EF4CD429220A4252EFACD429224B7209A3E0225B7,14
8270 DATA C9CDA891E5D57D2EF377424B0B78A24779A3B07A111194010D002006EDB0FE40,CF
8280 DATA 18091A13EDA12003EA3293D1E1C9,76
8290 DATA END
