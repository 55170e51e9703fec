; What the keys give at power-on: a row for each line of the matrix, from bit 0.
; &80 to &8C are the keypad's expansion tokens and &F0 to &FB the cursor keys.

NONE                    equ KEY_IGNORED

km_table_addresses:
        defw km_normal_keys, km_shift_keys, km_control_keys, km_repeating_keys

km_default_keys:
        defb &F0, &F3, &F1, &89, &86, &83, &8B, &8A
        defb &F2, KEY_COPY, &87, &88, &85, &81, &82, &80
        defb CHAR_CLEAR, "[", CHAR_CR, "]", &84, NONE, &5C, NONE
        defb "^-@p;:/."
        defb "09oilkm,"
        defb "87uyhjn "
        defb "65rtgfbv"
        defb "43ewsdcx"
        defb "12", KEY_ESCAPE, "q", CHAR_TAB, "a", KEY_CAPS_LOCK, "z"
        defb 11, 10, 8, 9, "XZ", NONE, CHAR_DELETE

; With Shift
        defb &F4, &F7, &F5, &89, &86, &83, &8B, &8A
        defb &F6, KEY_COPY, &87, &88, &85, &81, &82, &80
        defb CHAR_CLEAR, "{", CHAR_CR, "}", &84, NONE, "`", NONE
        defb &A3, "=|P+*?>"
        defb "_)OILKM<"
        defb "('UYHJN "
        defb "&%RTGFBV"
        defb "$#EWSDCX"
        defb '!"', KEY_ESCAPE, "Q", CHAR_TAB, "A", KEY_CAPS_LOCK, "Z"
        defb 11, 10, 8, 9, "XZ", NONE, CHAR_DELETE

; With Control
        defb &F8, &FB, &F9, &89, &86, &83, &8C, &8A
        defb &FA, KEY_COPY, &87, &88, &85, &81, &82, &80
        defb CHAR_CLEAR, 27, CHAR_CR, 29, &84, NONE, 28, NONE
        defb 30, NONE, 0, 16, NONE, NONE, NONE, NONE
        defb 31, NONE, 15, 9, 12, 11, 13, NONE
        defb NONE, NONE, 21, 25, 8, 10, 14, NONE
        defb NONE, NONE, 18, 20, 7, 6, 2, 22
        defb NONE, NONE, 5, 23, 19, 4, 3, 24
        defb NONE, "~", KEY_ESCAPE, 17, KEY_INSERT, 1, KEY_SHIFT_LOCK, 26
        defb NONE, NONE, NONE, NONE, NONE, NONE, NONE, CHAR_DELETE

; The keys that repeat: a byte for each line
        defb &07, &03, &4B, &FF, &FF, &FF, &FF, &FF, &AB, &8F
km_default_keys_end:
