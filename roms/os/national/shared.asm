; What the national models have in common.
;
; A model's file gives what its keys type alone, with Shift and with Control: a row for each line of
; the matrix, from bit 0. The characters that it draws differently follow, each as a code and eight
; rows. The operating system is built with the English file. The others are assembled alone, and the
; emulator lays them over it.

NONE                    equ KEY_IGNORED
CHAR_BACKSLASH          equ &5C
CHAR_POUND              equ &A3

; Lines 0 and 1: the cursor keys, which give `up` to `up` + 3, and the keypad's expansion tokens.
cursor_keys_and_keypad macro up, enter
        defb up, up + 3, up + 1, &89, &86, &83, enter, &8A
        defb up + 2, KEY_COPY, &87, &88, &85, &81, &82, &80
        endm
plain_keypad macro
        cursor_keys_and_keypad KEY_UP, &8B
        endm
shift_keypad macro
        cursor_keys_and_keypad KEY_UP + 4, &8B
        endm
control_keypad macro
        cursor_keys_and_keypad KEY_UP + 8, &8C
        endm

; Line 9
joystick macro
        defb 11, 10, 8, 9, "XZ", NONE, CHAR_DELETE
        endm
control_joystick macro
        defb NONE, NONE, NONE, NONE, NONE, NONE, NONE, CHAR_DELETE
        endm
