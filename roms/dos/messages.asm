; What the disc system says. Texts end with a 0.

BELL                    equ 7
LINE_FEED               equ 10
CARRIAGE_RETURN         equ 13
LEAST_ROOM              equ 6           ; columns, for a space and the next word

text_drive:             defb "Drive ", 0
text_after_drive:       defb ": ", 0
text_user:              defb "user", 0
text_free:              defb "K free", CARRIAGE_RETURN, LINE_FEED
text_new_line:          defb CARRIAGE_RETURN, LINE_FEED, 0
text_bad_command:       defb "Bad command", 0
text_exists:            defb " already exists", 0
text_not_found:         defb " not found", 0
text_read_only:         defb " is read only", 0
text_directory_full:    defb "directory full", 0
text_disc_full:         defb "disc full", 0
text_disc_changed:      defb "disc changed, closing ", 0
text_disc_missing:      defb "disc missing", 0
text_write_protected:   defb "disc is write protected", 0
text_read_fail:         defb "read fail", 0
text_write_fail:        defb "write fail", 0
text_no_boot_sector:    defb "Failed to load boot sector", 0
text_no_cpm:            defb "Failed to load CP/M", 0
text_choices:           defb "Retry, Ignore or Cancel? ", 0

; Each of these reports an error and ends the command. Those about a file take DE -> its user
; and name.
dos_bad_command:
        ld hl,text_bad_command
        call dos_print_line_start
        ld a,ERROR_BAD_COMMAND
        jr dos_end_report
dos_already_exists:
        ld hl,text_exists
        ld a,ERROR_EXISTS
        jr dos_fail_with_file
dos_not_found:
        ld hl,text_not_found
        ld a,ERROR_NOT_FOUND
dos_fail_with_file:
        call dos_print_about_file
        jr dos_end_report
dos_directory_full:
        ld hl,text_directory_full
        ld a,ERROR_DIRECTORY_FULL
        jr dos_fail_with_drive
dos_disc_full:
        ld hl,text_disc_full
        ld a,ERROR_DISC_FULL
dos_fail_with_drive:
        call dos_print_about_active_drive
dos_end_report:
        call dos_new_line
        jp dos_abort_reported

; These take HL -> a file's user and name, and corrupt nothing.
dos_report_read_only:
        push de
        push hl
        ex de,hl
        ld hl,text_read_only
        call dos_print_about_file
        pop hl
        pop de
        jr dos_new_line
dos_report_disc_changed:
        push hl
        ld hl,text_disc_changed
        call dos_print_about_active_drive
        pop hl
        call dos_print_name
        jr dos_new_line

; Start a line with the file named at DE, the active drive or drive E, or nothing, and then
; print the text at HL. Corrupt nothing.
dos_print_about_file:
        call dos_new_line
        ex de,hl
        call dos_print_name
        ex de,hl
        jr dos_print
dos_print_about_active_drive:
        push de
        ld e,(iy+WORK_ACTIVE_DRIVE)
        call dos_print_about_drive
        pop de
        ret
dos_print_about_drive:
        push af
        push hl
        ld hl,text_drive
        call dos_print_line_start
        ld a,e
        add a,'A'
        call TXT_OUTPUT
        ld hl,text_after_drive
        call dos_print
        pop hl
        pop af
        jr dos_print
dos_print_line_start:
        call dos_new_line
dos_print:
        push af
        push hl
dos_print_character:
        ld a,(hl)
        inc hl
        cp ' '
        call z,dos_break_line_if_short
        jr z,dos_print_character
        or a
        call nz,TXT_OUTPUT
        jr nz,dos_print_character
        pop hl
        pop af
        ret

; Starts a new line in place of a space near the window's edge.
; Exit: zero if it did so. Corrupts nothing else but the flags.
dos_break_line_if_short:
        push de
        push hl
        call TXT_GET_WINDOW
        ld a,d
        sub LEAST_ROOM - 2
        ld d,a
        call TXT_GET_CURSOR
        ld a,d
        cp h
        pop hl
        pop de
        sbc a,a
        inc a
        call z,dos_new_line
        ld a,' '
        ret

dos_new_line:
        push hl
        ld hl,text_new_line
        call dos_print
        pop hl
        ret

; Prints the name after the user at HL. Corrupts nothing.
dos_print_name:
        push af
        push bc
        push hl
        ld b,NAME_LENGTH
        call dos_print_letters
        ld a,'.'
        call TXT_OUTPUT
        ld b,TYPE_LENGTH
        call dos_print_letters
        pop hl
        pop bc
        pop af
        ret
dos_print_letters:
        inc hl
        rst RST_RAM_LAM
        and ATTRIBUTE - 1
        call TXT_OUTPUT
        djnz dos_print_letters
        ret

; Prints HL in decimal, padded on the left to a width of A. Corrupts AF and HL.
dos_print_number:
        push bc
        push de
        ld bc,-10
        ld de,-1
dos_divide_by_ten:
        inc de
        add hl,bc
        jr c,dos_divide_by_ten
        ex de,hl
        ld b,a
        ld a,h
        or l
        ld a,b
        jr z,dos_pad_number
        dec a
        call dos_print_number
        jr dos_print_digit
dos_pad_with_space:
        ld a,' '
        call TXT_OUTPUT
dos_pad_number:
        dec b
        jr z,dos_print_digit
        jp p,dos_pad_with_space
dos_print_digit:
        ld a,e
        add a,'0' + 10
        pop de
        pop bc
        jp TXT_OUTPUT

; Tells the user of the controller's error C on drive E, and asks what to do.
; Exit: as dos_ask_what_to_do, and A = C. Corrupts HL.
dos_ask_about_error:
        ld hl,text_disc_missing
        ld a,c
        and ST0_NOT_READY
        jr nz,dos_error_named
        ld hl,text_write_protected
        ld a,c
        and ST1_WRITE_PROTECTED
        jr nz,dos_error_named
        ld hl,text_write_fail
        ld a,(bios_command)
        cp FDC_WRITE_DATA
        jr z,dos_error_named
        cp FDC_FORMAT_TRACK
        jr z,dos_error_named
        ld hl,text_read_fail
dos_error_named:
        call dos_print_about_drive
        call dos_ask_what_to_do
        ld a,c
        ret

; Exit: zero to retry; else carry to ignore, or no carry to cancel. Corrupts A and HL.
dos_ask_what_to_do:
        call dos_new_line
        ld hl,text_choices
        call dos_print_line_start
dos_drop_key:
        call KM_READ_CHAR
        jr c,dos_drop_key
        call TXT_CUR_ON
dos_await_choice:
        call KM_WAIT_CHAR
        call dos_upper_case
        cp 'R'
        jr z,dos_choice_made
        cp 'I'
        jr z,dos_choice_made
        cp 'C'
        jr z,dos_choice_made
        ld a,BELL
        call TXT_OUTPUT
        jr dos_await_choice
dos_choice_made:
        call TXT_OUTPUT
        push af
        call TXT_CUR_OFF
        pop af
        call dos_new_line
        cp 'R'
        ret z
        cp 'C' + 1
        ccf
        ret
