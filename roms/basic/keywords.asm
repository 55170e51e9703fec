; How keywords are spelt.
;
; There is a group for each first letter, and one for signs. An entry is the rest of the
; word, then its token; of two that begin alike the longer comes first. A space or `_`
; matches any number of spaces, and only the space is listed.

; Codes &20 to &5F are spelling, so the functions whose codes lie there are lifted clear.
LIFT                    equ &20
GROUP_END               equ &1F

keyword_groups:
        dw keywords_a, keywords_b, keywords_c, keywords_d, keywords_e
        dw keywords_f, keywords_g, keywords_h, keywords_i, keywords_j
        dw keywords_k, keywords_l, keywords_m, keywords_n, keywords_o
        dw keywords_p, keywords_q, keywords_r, keywords_s, keywords_t
        dw keywords_u, keywords_v, keywords_w, keywords_x, keywords_y
        dw keywords_z

keywords_a:
        db "BS", F_ABS
        db "FTER", T_AFTER
        db "ND", T_AND
        db "SC", F_ASC
        db "TN", F_ATN
        db "UTO", T_AUTO
        db GROUP_END
keywords_b:
        db "IN$", F_BIN
        db "ORDER", T_BORDER
        db GROUP_END
keywords_c:
        db "ALL", T_CALL
        db "AT", T_CAT
        db "HAIN", T_CHAIN
        db "HR$", F_CHR
        db "INT", F_CINT
        db "LEAR", T_CLEAR
        db "LG", T_CLG
        db "LOSEIN", T_CLOSEIN
        db "LOSEOUT", T_CLOSEOUT
        db "LS", T_CLS
        db "ONT", T_CONT
        db "OPYCHR$", F_COPYCHR
        db "OS", F_COS
        db "REAL", F_CREAL
        db "URSOR", T_CURSOR
        db GROUP_END
keywords_d:
        db "ATA", T_DATA
        db "EC$", F_DEC
        db "EF", T_DEF
        db "EFINT", T_DEFINT
        db "EFREAL", T_DEFREAL
        db "EFSTR", T_DEFSTR
        db "EG", T_DEG
        db "ELETE", T_DELETE
        db "ERR", F_DERR + LIFT
        db "I", T_DI
        db "IM", T_DIM
        db "RAW", T_DRAW
        db "RAWR", T_DRAWR
        db GROUP_END
keywords_e:
        db "DIT", T_EDIT
        db "I", T_EI
        db "LSE", T_ELSE
        db "ND", T_END
        db "NT", T_ENT
        db "NV", T_ENV
        db "OF", F_EOF + LIFT
        db "RASE", T_ERASE
        db "RL", T_ERL
        db "RR", F_ERR + LIFT
        db "RROR", T_ERROR
        db "VERY", T_EVERY
        db "XP", F_EXP
        db GROUP_END
keywords_f:
        db "ILL", T_FILL
        db "IX", F_FIX
        db "N", T_FN
        db "OR", T_FOR
        db "RAME", T_FRAME
        db "RE", F_FRE
        db GROUP_END
keywords_g:
        db "O_SUB", T_GOSUB
        db "O_TO", T_GOTO
        db "RAPHICS", T_GRAPHICS
        db GROUP_END
keywords_h:
        db "EX$", F_HEX
        db "IMEM", F_HIMEM + LIFT
        db GROUP_END
keywords_i:
        db "F", T_IF
        db "NK", T_INK
        db "NKEY$", F_INKEY_S + LIFT
        db "NKEY", F_INKEY
        db "NP", F_INP
        db "NPUT", T_INPUT
        db "NSTR", F_INSTR
        db "NT", F_INT
        db GROUP_END
keywords_j:
        db "OY", F_JOY
        db GROUP_END
keywords_k:
        db "EY", T_KEY
        db GROUP_END
keywords_l:
        db "EFT$", F_LEFT
        db "EN", F_LEN
        db "ET", T_LET
        db "INE", T_LINE
        db "IST", T_LIST
        db "OAD", T_LOAD
        db "OCATE", T_LOCATE
        db "OG", F_LOG
        db "OG10", F_LOG10
        db "OWER$", F_LOWER
        db GROUP_END
keywords_m:
        db "ASK", T_MASK
        db "AX", F_MAX
        db "EMORY", T_MEMORY
        db "ERGE", T_MERGE
        db "ID$", T_MID
        db "IN", F_MIN
        db "OD", T_MOD
        db "ODE", T_MODE
        db "OVE", T_MOVE
        db "OVER", T_MOVER
        db GROUP_END
keywords_n:
        db "EW", T_NEW
        db "EXT", T_NEXT
        db "OT", T_NOT
        db GROUP_END
keywords_o:
        db "N BREAK", T_ON_BREAK
        db "N ERROR GO_TO 0", T_ON_ERROR_OFF
        db "N SQ", T_ON_SQ
        db "N", T_ON
        db "PENIN", T_OPENIN
        db "PENOUT", T_OPENOUT
        db "R", T_OR
        db "RIGIN", T_ORIGIN
        db "UT", T_OUT
        db GROUP_END
keywords_p:
        db "APER", T_PAPER
        db "EEK", F_PEEK
        db "EN", T_PEN
        db "I", F_PI + LIFT
        db "LOT", T_PLOT
        db "LOTR", T_PLOTR
        db "OKE", T_POKE
        db "OS", F_POS
        db "RINT", T_PRINT
        db GROUP_END
keywords_q:
        db GROUP_END
keywords_r:
        db "AD", T_RAD
        db "ANDOMIZE", T_RANDOMIZE
        db "EAD", T_READ
        db "ELEASE", T_RELEASE
        db "EM", T_REM
        db "EMAIN", F_REMAIN
        db "ENUM", T_RENUM
        db "ESTORE", T_RESTORE
        db "ESUME", T_RESUME
        db "ETURN", T_RETURN
        db "IGHT$", F_RIGHT
        db "ND", F_RND + LIFT
        db "OUND", F_ROUND
        db "UN", T_RUN
        db GROUP_END
keywords_s:
        db "AVE", T_SAVE
        db "GN", F_SGN
        db "IN", F_SIN
        db "OUND", T_SOUND
        db "PACE$", F_SPACE
        db "PC", T_SPC
        db "PEED", T_SPEED
        db "Q", F_SQ
        db "QR", F_SQR
        db "TEP", T_STEP
        db "TOP", T_STOP
        db "TR$", F_STR
        db "TRING$", F_STRING
        db "WAP", T_SWAP
        db "YMBOL", T_SYMBOL
        db GROUP_END
keywords_t:
        db "AB", T_TAB
        db "AG", T_TAG
        db "AGOFF", T_TAGOFF
        db "AN", F_TAN
        db "EST", F_TEST
        db "ESTR", F_TESTR
        db "HEN", T_THEN
        db "IME", F_TIME + LIFT
        db "O", T_TO
        db "ROFF", T_TROFF
        db "RON", T_TRON
        db GROUP_END
keywords_u:
        db "NT", F_UNT
        db "PPER$", F_UPPER
        db "SING", T_USING
        db GROUP_END
keywords_v:
        db "AL", F_VAL
        db "POS", F_VPOS
        db GROUP_END
keywords_w:
        db "AIT", T_WAIT
        db "END", T_WEND
        db "HILE", T_WHILE
        db "IDTH", T_WIDTH
        db "INDOW", T_WINDOW
        db "RITE", T_WRITE
        db GROUP_END
keywords_x:
        db "OR", T_XOR
        db "POS", F_XPOS + LIFT
        db GROUP_END
keywords_y:
        db "POS", F_YPOS + LIFT
        db GROUP_END
keywords_z:
        db "ONE", T_ZONE
        db GROUP_END
keywords_signs:
        db ">_=", T_NOT_LESS
        db "=_>", T_NOT_LESS
        db "<_=", T_NOT_GREATER
        db "=_<", T_NOT_GREATER
        db "<_>", T_UNEQUAL
        db ">", T_GREATER
        db "<", T_LESS
        db "=", T_EQUAL
        db "+", T_PLUS
        db "-", T_MINUS
        db "*", T_TIMES
        db "/", T_DIVIDE
        db "^", T_POWER
        db '\', T_BACKSLASH
        db "'", T_APOSTROPHE
        db "?", T_PRINT
        db GROUP_END
