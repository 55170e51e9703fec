; The French CPC: AZERTY, with accented letters in place of five ASCII signs.

A_GRAVE                 equ &40
C_CEDILLA               equ &5C
E_ACUTE                 equ &7B
U_GRAVE                 equ &7C
E_GRAVE                 equ &7D
DEGREE                  equ &A2
SECTION                 equ &A6

        plain_keypad
        defb CHAR_CLEAR, "*", CHAR_CR, "#", &84, NONE, "$", NONE
        defb "-)^p", U_GRAVE, "m=:"
        defb A_GRAVE, C_CEDILLA, "oilk,;"
        defb "!", E_GRAVE, "uyhjn "
        defb "](rtgfbv"
        defb "'", '"', "ezsdcx"
        defb "&", E_ACUTE, KEY_ESCAPE, "a", CHAR_TAB, "q", KEY_CAPS_LOCK, "w"
        joystick

        shift_keypad
        defb CHAR_CLEAR, "<", CHAR_CR, ">", &84, NONE, A_GRAVE, NONE
        defb "_[", U_GRAVE, "P%M+/"
        defb "09OILK?."
        defb "87UYHJN "
        defb "65RTGFBV"
        defb "43EZSDCX"
        defb "12", KEY_ESCAPE, "A", CHAR_TAB, "Q", KEY_CAPS_LOCK, "W"
        joystick

        control_keypad
        defb CHAR_CLEAR, NONE, CHAR_CR, NONE, &84, NONE, C_CEDILLA, NONE
        defb 31, DEGREE, 30, 16, NONE, 13, NONE, NONE
        defb 0, 28, 15, 9, 12, 11, NONE, NONE
        defb NONE, NONE, 21, 25, 8, 10, 14, NONE
        defb SECTION, NONE, 18, 20, 7, 6, 2, 22
        defb NONE, 29, 5, 26, 19, 4, 3, 24
        defb 27, "~", KEY_ESCAPE, 1, KEY_INSERT, 17, KEY_SHIFT_LOCK, 23
        control_joystick

        defb A_GRAVE,          &30,&18,&3C,&06,&3E,&66,&3E,&00
        defb C_CEDILLA,        &00,&00,&3E,&60,&60,&3E,&0C,&38
        defb "^",              &10,&38,&6C,&44,&00,&00,&00,&00
        defb E_ACUTE,          &0C,&18,&3C,&66,&7E,&60,&3E,&00
        defb U_GRAVE,          &30,&18,&66,&66,&66,&66,&3E,&00
        defb E_GRAVE,          &30,&18,&3C,&66,&7E,&60,&3E,&00
        defb DEGREE,           &3C,&66,&66,&3C,&00,&00,&00,&00
