10 REM The fixed work of the instruction count: graphics, scrolling text, maths and sound.
20 n=n+1:MOVE 320,200:DRAWR 150*SIN(n),150*COS(n),1+n MOD 3
30 PRINT n;HEX$(n*7):SOUND 129,80+n MOD 300,10,12,0,0,n AND 7
40 GOTO 20
