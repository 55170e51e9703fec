; What BASIC says. Messages 0 to 31 are the errors, by number.

MESSAGE_READY           equ 32
MESSAGE_BREAK           equ 33
MESSAGE_IN              equ 34
MESSAGE_REDO            equ 35
MESSAGE_QUESTION        equ 36
MESSAGE_SEED            equ 37
MESSAGE_UNDEFINED       equ 38
MESSAGE_BANNER          equ 39
MESSAGE_FIRST_WORD      equ 40

; Within a message, these stand for the shared words at the end of the list.
WORD_UNEXPECTED         equ 0
WORD_MISSING            equ 1
WORD_ERROR              equ 2
WORD_FILE               equ 3
WORD_COMMAND            equ 4
WORD_STRING             equ 5
WORD_TOO                equ 6
WORD_FULL               equ 7
WORD_UNKNOWN            equ 8
WORD_ALREADY            equ 9
WORD_LINE               equ 10
WORD_RESUME             equ 11
NEWLINE                 equ 12

; Prints message A. Keeps BC, DE and HL.
print_message:
        push hl
        ld hl,messages
        inc a
        jr print_message_count
print_message_skip:
        bit 7,(hl)
        inc hl
        jr z,print_message_skip
print_message_count:
        dec a
        jr nz,print_message_skip
print_message_part:
        ld a,(hl)
        call print_message_code
        bit 7,(hl)
        inc hl
        jr z,print_message_part
        pop hl
        ret
print_message_code:
        and LAST - 1
        cp NEWLINE
        jp z,print_newline
        jp nc,print_char
        add a,MESSAGE_FIRST_WORD
        jr print_message

messages:
        db WORD_UNKNOWN, WORD_ERROR + LAST
        db WORD_UNEXPECTED, "NEX", 'T' + LAST
        db "Syntax", WORD_ERROR + LAST
        db WORD_UNEXPECTED, "RETUR", 'N' + LAST
        db "DATA exhauste", 'd' + LAST
        db "Improper argumen", 't' + LAST
        db "Overflo", 'w' + LAST
        db "Memory", WORD_FULL + LAST
        db WORD_LINE, "does not exis", 't' + LAST
        db "Subscript out of rang", 'e' + LAST
        db "Array ", WORD_ALREADY, "dimensione", 'd' + LAST
        db "Division by zer", 'o' + LAST
        db "Invalid direct", WORD_COMMAND + LAST
        db "Type mismatc", 'h' + LAST
        db WORD_STRING, "space", WORD_FULL + LAST
        db WORD_STRING, WORD_TOO, "lon", 'g' + LAST
        db WORD_STRING, "expression ", WORD_TOO, "comple", 'x' + LAST
        db "Cannot CONTinu", 'e' + LAST
        db WORD_UNKNOWN, " user functio", 'n' + LAST
        db WORD_RESUME, WORD_MISSING + LAST
        db WORD_UNEXPECTED, WORD_RESUME + LAST
        db "Direct", WORD_COMMAND, " foun", 'd' + LAST
        db "Operand", WORD_MISSING + LAST
        db WORD_LINE, WORD_TOO, "lon", 'g' + LAST
        db "EOF me", 't' + LAST
        db WORD_FILE, "type", WORD_ERROR + LAST
        db "NEXT", WORD_MISSING + LAST
        db WORD_FILE, WORD_ALREADY, "ope", 'n' + LAST
        db WORD_UNKNOWN, WORD_COMMAND + LAST
        db "WEND", WORD_MISSING + LAST
        db WORD_UNEXPECTED, "WEN", 'D' + LAST
        db WORD_FILE, "not ope", 'n' + LAST

        db "Ready", NEWLINE + LAST
        db "Brea", 'k' + LAST
        db " in", ' ' + LAST
        db "?Redo from start", NEWLINE + LAST
        db "?", ' ' + LAST
        db "Random number seed", ' ' + LAST
        db "Undefined line", ' ' + LAST
        db " BASIC 1.1", NEWLINE, NEWLINE + LAST

        db "Unexpected", ' ' + LAST
        db " missin", 'g' + LAST
        db " erro", 'r' + LAST
        db "File", ' ' + LAST
        db " comman", 'd' + LAST
        db "String", ' ' + LAST
        db "too", ' ' + LAST
        db " ful", 'l' + LAST
        db "Unknow", 'n' + LAST
        db "already", ' ' + LAST
        db "Line", ' ' + LAST
        db "RESUM", 'E' + LAST
