; The Spanish CPC, which has N with a tilde, and the peseta in place of the pound.

CAPITAL_N_TILDE         equ &A1
PESETA                  equ &A3
N_TILDE                 equ &AB
OPEN_QUESTION           equ &AE
OPEN_EXCLAMATION        equ &AF

        plain_keypad
        defb CHAR_CLEAR, "[", CHAR_CR, "]", &84, NONE, CHAR_BACKSLASH, NONE
        defb "^-@p;", N_TILDE, "/."
        defb "09oilkm,"
        defb "87uyhjn "
        defb "65rtgfbv"
        defb "43ewsdcx"
        defb "12", KEY_ESCAPE, "q", CHAR_TAB, "a", KEY_CAPS_LOCK, "z"
        joystick

        shift_keypad
        defb CHAR_CLEAR, "*", CHAR_CR, "+", &84, NONE, "`", NONE
        defb PESETA, "=|P:", CAPITAL_N_TILDE, "?>"
        defb "_)OILKM<"
        defb "('UYHJN "
        defb "&%RTGFBV"
        defb "$#EWSDCX"
        defb "!", '"', KEY_ESCAPE, "Q", CHAR_TAB, "A", KEY_CAPS_LOCK, "Z"
        joystick

        control_keypad
        defb CHAR_CLEAR, 27, CHAR_CR, 29, &84, NONE, 28, NONE
        defb 30, NONE, 0, 16, NONE, NONE, OPEN_QUESTION, NONE
        defb 31, "}", 15, 9, 12, 11, 13, NONE
        defb "{", NONE, 21, 25, 8, 10, 14, NONE
        defb NONE, NONE, 18, 20, 7, 6, 2, 22
        defb NONE, NONE, 5, 23, 19, 4, 3, 24
        defb OPEN_EXCLAMATION, "~", KEY_ESCAPE, 17, KEY_INSERT, 1, KEY_SHIFT_LOCK, 26
        control_joystick

        defb CAPITAL_N_TILDE,  &7E,&00,&66,&76,&7E,&6E,&66,&00
        defb PESETA,           &F0,&D8,&DA,&F7,&C2,&C2,&C3,&00
        defb N_TILDE,          &00,&7E,&00,&7C,&66,&66,&66,&00
