; The form of a program in memory.
;
; A line is its length (2 bytes), its number (2), its tokens and a zero. A length of zero
; ends the program. Characters that are no part of a token stand for themselves.

LINE_HEADER_SIZE        equ 4
LAST                    equ &80         ; marks the last character of a name or message

T_LINE_END              equ &00
T_COLON                 equ &01

; A variable: this token, its remembered offset (2 bytes, 0 if unknown), then its name.
; Without a suffix the token is T_PLAIN_REAL until the variable is first found.
T_INTEGER_VARIABLE      equ &02
T_STRING_VARIABLE       equ &03
T_REAL_VARIABLE         equ &04
T_PLAIN_INTEGER         equ &0B
T_PLAIN_REAL            equ &0D

; Numbers
T_ZERO                  equ &0E         ; and so on up to ten
T_BYTE                  equ &19
T_WORD                  equ &1A
T_BINARY                equ &1B
T_HEX                   equ &1C
T_LINE_ADDRESS          equ &1D         ; of the byte before a line that has been found
T_LINE_NUMBER           equ &1E
T_REAL                  equ &1F

T_RSX                   equ '|'         ; then a spare byte and the name
QUOTE                   equ &22

; Commands, other keywords and operators
T_AFTER                 equ &80
T_AUTO                  equ &81
T_BORDER                equ &82
T_CALL                  equ &83
T_CAT                   equ &84
T_CHAIN                 equ &85
T_CLEAR                 equ &86
T_CLG                   equ &87
T_CLOSEIN               equ &88
T_CLOSEOUT              equ &89
T_CLS                   equ &8A
T_CONT                  equ &8B
T_DATA                  equ &8C
T_DEF                   equ &8D
T_DEFINT                equ &8E
T_DEFREAL               equ &8F
T_DEFSTR                equ &90
T_DEG                   equ &91
T_DELETE                equ &92
T_DIM                   equ &93
T_DRAW                  equ &94
T_DRAWR                 equ &95
T_EDIT                  equ &96
T_ELSE                  equ &97
T_END                   equ &98
T_ENT                   equ &99
T_ENV                   equ &9A
T_ERASE                 equ &9B
T_ERROR                 equ &9C
T_EVERY                 equ &9D
T_FOR                   equ &9E
T_GOSUB                 equ &9F
T_GOTO                  equ &A0
T_IF                    equ &A1
T_INK                   equ &A2
T_INPUT                 equ &A3
T_KEY                   equ &A4
T_LET                   equ &A5
T_LINE                  equ &A6
T_LIST                  equ &A7
T_LOAD                  equ &A8
T_LOCATE                equ &A9
T_MEMORY                equ &AA
T_MERGE                 equ &AB
T_MID                   equ &AC
T_MODE                  equ &AD
T_MOVE                  equ &AE
T_MOVER                 equ &AF
T_NEXT                  equ &B0
T_NEW                   equ &B1
T_ON                    equ &B2
T_ON_BREAK              equ &B3
T_ON_ERROR_OFF          equ &B4
T_ON_SQ                 equ &B5
T_OPENIN                equ &B6
T_OPENOUT               equ &B7
T_ORIGIN                equ &B8
T_OUT                   equ &B9
T_PAPER                 equ &BA
T_PEN                   equ &BB
T_PLOT                  equ &BC
T_PLOTR                 equ &BD
T_POKE                  equ &BE
T_PRINT                 equ &BF
T_APOSTROPHE            equ &C0
T_RAD                   equ &C1
T_RANDOMIZE             equ &C2
T_READ                  equ &C3
T_RELEASE               equ &C4
T_REM                   equ &C5
T_RENUM                 equ &C6
T_RESTORE               equ &C7
T_RESUME                equ &C8
T_RETURN                equ &C9
T_RUN                   equ &CA
T_SAVE                  equ &CB
T_SOUND                 equ &CC
T_SPEED                 equ &CD
T_STOP                  equ &CE
T_SYMBOL                equ &CF
T_TAG                   equ &D0
T_TAGOFF                equ &D1
T_TROFF                 equ &D2
T_TRON                  equ &D3
T_WAIT                  equ &D4
T_WEND                  equ &D5
T_WHILE                 equ &D6
T_WIDTH                 equ &D7
T_WINDOW                equ &D8
T_WRITE                 equ &D9
T_ZONE                  equ &DA
T_DI                    equ &DB
T_EI                    equ &DC
T_FILL                  equ &DD
T_GRAPHICS              equ &DE
T_MASK                  equ &DF
T_FRAME                 equ &E0
T_CURSOR                equ &E1
T_ERL                   equ &E3
T_FN                    equ &E4
T_SPC                   equ &E5
T_STEP                  equ &E6
T_SWAP                  equ &E7
T_TAB                   equ &EA
T_THEN                  equ &EB
T_TO                    equ &EC
T_USING                 equ &ED
T_GREATER               equ &EE
T_EQUAL                 equ &EF
T_NOT_LESS              equ &F0
T_LESS                  equ &F1
T_UNEQUAL               equ &F2
T_NOT_GREATER           equ &F3
T_PLUS                  equ &F4
T_MINUS                 equ &F5
T_TIMES                 equ &F6
T_DIVIDE                equ &F7
T_POWER                 equ &F8
T_BACKSLASH             equ &F9
T_AND                   equ &FA
T_MOD                   equ &FB
T_OR                    equ &FC
T_XOR                   equ &FD
T_NOT                   equ &FE
T_FUNCTION              equ &FF         ; then one of the following

; Functions of one argument
F_ABS                   equ &00
F_ASC                   equ &01
F_ATN                   equ &02
F_CHR                   equ &03
F_CINT                  equ &04
F_COS                   equ &05
F_CREAL                 equ &06
F_EXP                   equ &07
F_FIX                   equ &08
F_FRE                   equ &09
F_INKEY                 equ &0A
F_INP                   equ &0B
F_INT                   equ &0C
F_JOY                   equ &0D
F_LEN                   equ &0E
F_LOG                   equ &0F
F_LOG10                 equ &10
F_LOWER                 equ &11
F_PEEK                  equ &12
F_REMAIN                equ &13
F_SGN                   equ &14
F_SIN                   equ &15
F_SPACE                 equ &16
F_SQ                    equ &17
F_SQR                   equ &18
F_STR                   equ &19
F_TAN                   equ &1A
F_UNT                   equ &1B
F_UPPER                 equ &1C
F_VAL                   equ &1D

; Functions of none
F_EOF                   equ &40
F_ERR                   equ &41
F_HIMEM                 equ &42
F_INKEY_S               equ &43
F_PI                    equ &44
F_RND                   equ &45
F_TIME                  equ &46
F_XPOS                  equ &47
F_YPOS                  equ &48
F_DERR                  equ &49

; Functions that read their own arguments
F_BIN                   equ &71
F_DEC                   equ &72
F_HEX                   equ &73
F_INSTR                 equ &74
F_LEFT                  equ &75
F_MAX                   equ &76
F_MIN                   equ &77
F_POS                   equ &78
F_RIGHT                 equ &79
F_ROUND                 equ &7A
F_STRING                equ &7B
F_TEST                  equ &7C
F_TESTR                 equ &7D
F_COPYCHR               equ &7E
F_VPOS                  equ &7F
