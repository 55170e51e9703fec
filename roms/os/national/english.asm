; The English CPC.

        plain_keypad
        defb CHAR_CLEAR, "[", CHAR_CR, "]", &84, NONE, CHAR_BACKSLASH, NONE
        defb "^-@p;:/."
        defb "09oilkm,"
        defb "87uyhjn "
        defb "65rtgfbv"
        defb "43ewsdcx"
        defb "12", KEY_ESCAPE, "q", CHAR_TAB, "a", KEY_CAPS_LOCK, "z"
        joystick

        shift_keypad
        defb CHAR_CLEAR, "{", CHAR_CR, "}", &84, NONE, "`", NONE
        defb CHAR_POUND, "=|P+*?>"
        defb "_)OILKM<"
        defb "('UYHJN "
        defb "&%RTGFBV"
        defb "$#EWSDCX"
        defb "!", '"', KEY_ESCAPE, "Q", CHAR_TAB, "A", KEY_CAPS_LOCK, "Z"
        joystick

        control_keypad
        defb CHAR_CLEAR, 27, CHAR_CR, 29, &84, NONE, 28, NONE
        defb 30, NONE, 0, 16, NONE, NONE, NONE, NONE
        defb 31, NONE, 15, 9, 12, 11, 13, NONE
        defb NONE, NONE, 21, 25, 8, 10, 14, NONE
        defb NONE, NONE, 18, 20, 7, 6, 2, 22
        defb NONE, NONE, 5, 23, 19, 4, 3, 24
        defb NONE, "~", KEY_ESCAPE, 17, KEY_INSERT, 1, KEY_SHIFT_LOCK, 26
        control_joystick
