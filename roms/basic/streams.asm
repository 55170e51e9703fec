; Streams: 0 to 7 are text windows, 8 is the printer and 9 the open files.

PRINTER_STREAM          equ 8
FILE_STREAM             equ 9
UNLIMITED_WIDTH         equ 255
CARRIAGE_RETURN         equ 13
LINE_FEED               equ 10

; Reads "#n," if it is there. Exit: A = the stream, by default 0. Keeps BC, DE and HL.
optional_stream:
        ld a,(iy+0)
        cp '#'
        ld a,0
        ret nz
        call get_stream
        push af
        call accept_comma
        call nz,expect_end
        pop af
        ret

; Reads "#n". Exit: A = the stream. Keeps BC, DE and HL.
get_stream:
        ld a,'#'
        call expect
        ld a,FILE_STREAM + 1
        jp get_below

; The with_ routines select a stream, run the rest of their caller, and select the old stream
; again. The caller goes on with A and the flags as `current` leaves them, and BC and DE kept.

; For "#n," if it is there, which must be a window.
with_optional_window:
        call optional_stream
; For the window A.
with_window:
        cp PRINTER_STREAM
        jp nc,improper_argument
        jr with_stream
; For "#n," if it is there.
with_optional_stream:
        call optional_stream
; For stream A.
with_stream:
        ld hl,(stream - 1)
        ex (sp),hl
        call select_stream
        call current
        call PCHL_INSTRUCTION
        pop af
; Selects stream A. Keeps BC, DE and HL.
select_stream:
        ld (stream),a
        cp PRINTER_STREAM
        ret nc
        push hl
        call TXT_STR_SELECT
        pop hl
        ret

; Exit: carry for a window, Z for the printer. Corrupts only A.
test_stream:
        ld a,(stream)
        cp PRINTER_STREAM
        ret

; Starts a new line unless the last one is empty. Keeps BC, DE and HL.
fresh_line:
        call get_column
        dec a
        ret z
; Keeps BC, DE and HL.
print_newline:
        ld a,CARRIAGE_RETURN
        call print_char
        ld a,LINE_FEED
; Sends A to the current stream. Keeps BC, DE and HL.
print_char:
        push bc
        ld c,a
        call test_stream
        ld a,c
        jr nc,print_char_elsewhere
        pop bc
        jp TXT_OUTPUT
print_char_elsewhere:
        push de
        push hl
        call send_char
        pop hl
        pop de
        pop bc
        ret

; Sends A, which is also in C, to the printer if Z is set and otherwise to the file.
send_char:
        jr z,send_to_printer
        ld hl,file_column
        call count_column
        ld a,c
        call CAS_OUT_CHAR
        ret c
        jp file_failed
send_to_printer:
        ld hl,printer_column
        cp ' '
        jr c,send_to_printer_now
        ld a,(printer_width)
        cp (hl)
        call c,print_newline
send_to_printer_now:
        call count_column
send_to_printer_again:
        ld a,c
        call MC_PRINT_CHAR
        ret c
        ld a,KEY_NUMBER_ESCAPE
        push bc
        call KM_TEST_KEY
        pop bc
        jr z,send_to_printer_again
        jp stop_program

; Updates the column at HL for the character C. Keeps BC and HL.
count_column:
        ld a,c
        cp CARRIAGE_RETURN
        jr z,first_column
        cp ' '
        ret c
        inc (hl)
        ret nz
        dec (hl)
        ret
first_column:
        ld (hl),1
        ret

; Exit: A = the column, from 1, of the stream's next character. Keeps BC, DE and HL.
get_column:
        call test_stream
        ld a,(printer_column)
        ret z
        ld a,(file_column)
        ret nc
        push hl
        call get_cursor
        ld a,h
        pop hl
        ret

; Exit: H and L = the column and row of the window's next character. Keeps BC and DE.
get_cursor:
        push bc
        call TXT_GET_CURSOR
        call TXT_VALIDATE
        pop bc
        ret

; Exit: A = the stream's width. Keeps BC, DE and HL.
get_width:
        call test_stream
        ld a,(printer_width)
        ret z
        ld a,UNLIMITED_WIDTH
        ret nc
        push de
        push hl
        call TXT_GET_WINDOW
        ld a,d
        sub h
        inc a
        pop hl
        pop de
        ret

; Exit: carry if A characters will not fit on a line that has been begun. Keeps BC and HL.
test_fit:
        ld e,a
        call get_width
        ld d,a
        inc a
        or a
        ret z
        call get_column
        sub 1
        ret z
        add a,e
        ret c
        ld e,a
        ld a,d
        cp e
        ret

; Prints the whole number DE.
print_word:
        call format_word
; Prints the A characters at HL. Keeps C and DE.
print_text:
        or a
        ret z
        ld b,a
print_text_char:
        ld a,(hl)
        inc hl
        call print_char
        djnz print_text_char
        ret

fn_pos:
        call get_stream
        call with_stream
        call get_column
        jp set_byte

fn_vpos:
        call get_stream
        call with_window
        call get_cursor
        ld a,l
        jp set_byte

cmd_width:
        call get_nonzero_byte
        ld (printer_width),a
        ret
