; The Danish CPC, with three more letters after Z. Its zero has no stroke, which is the
; mark of one of them.

CAPITAL_AE              equ &5B
CAPITAL_O_STROKE        equ &5C
CAPITAL_A_RING          equ &5D
AE                      equ &7B
O_STROKE                equ &7C
A_RING                  equ &7D

        plain_keypad
        defb CHAR_CLEAR, "@", CHAR_CR, ":", &84, NONE, ";", NONE
        defb "^-", A_RING, "p", O_STROKE, AE, "/."
        defb "09oilkm,"
        defb "87uyhjn "
        defb "65rtgfbv"
        defb "43ewsdcx"
        defb "12", KEY_ESCAPE, "q", CHAR_TAB, "a", KEY_CAPS_LOCK, "z"
        joystick

        shift_keypad
        defb CHAR_CLEAR, "`", CHAR_CR, "*", &84, NONE, "+", NONE
        defb CHAR_POUND, "=", CAPITAL_A_RING, "P", CAPITAL_O_STROKE, CAPITAL_AE, "?>"
        defb "_)OILKM<"
        defb "('UYHJN "
        defb "&%RTGFBV"
        defb "$#EWSDCX"
        defb "!", '"', KEY_ESCAPE, "Q", CHAR_TAB, "A", KEY_CAPS_LOCK, "Z"
        joystick

        control_keypad
        defb CHAR_CLEAR, 0, CHAR_CR, ":", &84, NONE, ";", NONE
        defb 30, NONE, 29, 16, 28, 27, NONE, NONE
        defb 31, NONE, 15, 9, 12, 11, 13, NONE
        defb NONE, NONE, 21, 25, 8, 10, 14, NONE
        defb NONE, NONE, 18, 20, 7, 6, 2, 22
        defb NONE, NONE, 5, 23, 19, 4, 3, 24
        defb NONE, "~", KEY_ESCAPE, 17, KEY_INSERT, 1, KEY_SHIFT_LOCK, 26
        control_joystick

        defb "0",              &18,&3C,&66,&66,&66,&3C,&18,&00
        defb CAPITAL_AE,       &3F,&6C,&6C,&6F,&7C,&6C,&6F,&00
        defb CAPITAL_O_STROKE, &3D,&66,&6E,&7E,&76,&66,&BC,&00
        defb CAPITAL_A_RING,   &18,&24,&3C,&66,&7E,&66,&66,&00
        defb AE,               &00,&00,&76,&1B,&7F,&D8,&77,&00
        defb O_STROKE,         &00,&00,&3D,&6E,&7E,&76,&BC,&00
        defb A_RING,           &18,&24,&3C,&06,&3E,&66,&3E,&00
