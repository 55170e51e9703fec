; The maths jumpblock, whose order differs between the 464 and the later models.
; Include include/entries.asm first. The routines' headers give the conditions.

REAL_MOVE               equ MATHS_ENTRIES
REAL_FROM_INTEGER       equ REAL_MOVE + 3
REAL_FROM_BINARY        equ REAL_MOVE + 6
REAL_TO_INTEGER         equ REAL_MOVE + 9
REAL_ROUND              equ REAL_MOVE + 12
REAL_FIX                equ REAL_MOVE + 15
REAL_INT                equ REAL_MOVE + 18
REAL_TO_DECIMAL         equ REAL_MOVE + 21
REAL_SCALE_DECIMAL      equ REAL_MOVE + 24
REAL_ADD                equ REAL_MOVE + 27
REAL_REVERSE_SUBTRACT   equ REAL_MOVE + 33
REAL_MULTIPLY           equ REAL_MOVE + 36
REAL_DIVIDE             equ REAL_MOVE + 39
REAL_COMPARE            equ REAL_MOVE + 45
REAL_NEGATE             equ REAL_MOVE + 48
REAL_SIGN               equ REAL_MOVE + 51
REAL_SET_DEGREES        equ REAL_MOVE + 54
REAL_PI                 equ REAL_MOVE + 57
REAL_SQR                equ REAL_MOVE + 60
REAL_POWER              equ REAL_MOVE + 63
REAL_LOG                equ REAL_MOVE + 66
REAL_LOG10              equ REAL_MOVE + 69
REAL_EXP                equ REAL_MOVE + 72
REAL_SIN                equ REAL_MOVE + 75
REAL_COS                equ REAL_MOVE + 78
REAL_TAN                equ REAL_MOVE + 81
REAL_ATN                equ REAL_MOVE + 84
REAL_FROM_LONG_BINARY   equ REAL_MOVE + 87
REAL_RESET_RND          equ REAL_MOVE + 90
REAL_RANDOMIZE          equ REAL_MOVE + 93

        if MODEL = 464
REAL_NEXT_RND           equ REAL_MOVE + 96
REAL_LAST_RND           equ REAL_MOVE + 99
        else
REAL_NEXT_RND           equ REAL_MOVE + 30
REAL_LAST_RND           equ REAL_MOVE + 42
        endif
