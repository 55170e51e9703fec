; Cassette pack: prompts and messages. They bypass TXT OUTPUT's control codes, since a file's
; name may hold any, and a word that does not fit the line starts the next.

; Starts the motor, after the prompt at HL and a key if A is not 0 and messages are on.
; Exit: no carry for Esc. Corrupts A, BC, DE, HL.
cas_prompt_and_start:
        or a
        jp z,cas_start_motor
        ld a,(cas_quiet)
        or a
        jp nz,cas_start_motor
        push hl
        ld hl,cas_text_press
        call cas_print_on_fresh_line
        pop hl
        call cas_print
cas_drop_key:
        call km_read_char
        jr c,cas_drop_key
        call txt_cur_on
        call km_wait_key
        push af
        call txt_cur_off
        call cas_new_line
        pop af
        cp KEY_ESCAPE
        ret z
        jp cas_start_motor

; Shows the verb at HL, then the name and number of the block in cas_found, or at DE, over the
; line for the block before. Corrupts AF, BC, DE, HL.
cas_report_found:
        ld de,cas_found
cas_report_progress:
        ld a,(cas_quiet)
        ld (cas_has_wrapped),a
        or a
        ret nz
        push hl
        inc a
        call txt_set_column
        pop hl
        call cas_print
        ld c,0

; Prints the name and number of the block at DE. C stands in for the 0s that pad the name.
cas_print_block:
        ex de,hl
        ld a,(hl)
        or a
        jr nz,cas_print_name
        push hl
        ld hl,cas_text_unnamed
        call cas_print
        pop hl
        ld de,HEADER_BLOCK
        add hl,de
        jr cas_print_block_number
cas_print_name:
        push hl
        ld b,HEADER_NAME_SIZE
        xor a
        ld e,a
cas_measure_name:
        ld a,(hl)
        inc hl
        or c
        jr z,cas_letter_measured
        inc e
cas_letter_measured:
        djnz cas_measure_name
        ld b,e
        call cas_make_room
        pop hl
        ld b,HEADER_NAME_SIZE
cas_print_letter:
        ld a,(hl)
        inc hl
        or a
        jr nz,cas_letter_chosen
        or c
cas_letter_chosen:
        call nz,cas_put
        djnz cas_print_letter
        call cas_put_space
cas_print_block_number:
        ld a,(hl)
        push af
        ld hl,cas_text_block
        call cas_print
        pop af
        call cas_print_number
cas_put_space:
        ld a,' '

; Shows the character in A. Corrupts AF.
cas_put:
        push bc
        push de
        push hl
        call txt_wr_char
        pop hl
        pop de
        pop bc
        ret

; Prints A in decimal. Corrupts B.
cas_print_number:
        ld b,-1
cas_count_tens:
        inc b
        sub 10
        jr nc,cas_count_tens
        add a,'0'+10
        push af
        ld a,b
        or a
        call nz,cas_print_number
        pop af
        jr cas_put

; Shows the block in cas_found, and the sign for its type, as a line of the catalogue.
cas_report_catalogued:
        ld de,cas_found
        ld c,' '
        call cas_print_block
        ld a,(cas_found+HEADER_TYPE)
        and FILE_TYPE_CONTENTS + FILE_TYPE_PROTECTED
        add a,'$'
        call cas_put
        jr cas_put_space

; Reports the error in A. Exit: no carry if that is 0, for Esc. Corrupts B and HL.
cas_report_read_error:
        or a
        ret z
        push af
        ld hl,cas_text_read_error
        call cas_print_on_fresh_line
        pop af
        add a,'a'-1
        call cas_put
        jr cas_new_line

; Leaves the line of progress standing if A is not 0, or if it cannot be written over.
cas_end_progress:
        ld hl,cas_has_wrapped
        or (hl)
        ret z
        ld a,(cas_quiet)
        or a
        ret nz
        jr cas_new_line

; Print the text at HL as a line, or as the end of one. Exit: carry.
cas_report_line:
        call cas_start_line
cas_finish_line:
        call cas_print
cas_new_line:
        ld a,CHAR_CR
        call txt_output
        ld a,CHAR_LF
        call txt_output
        scf
        ret

; Starts a new line unless the cursor is at the start of one. Corrupts AF.
cas_start_line:
        push hl
        call txt_get_cursor
        dec h
        pop hl
        jr nz,cas_new_line
        ret

; Print the text at HL, which ends with LAST_CHARACTER. Corrupt AF, B, HL.
cas_print_on_fresh_line:
        call cas_start_line
cas_print:
        push hl
        ld b,0
cas_measure_word:
        ld a,(hl)
        inc hl
        inc b
        cp ' ' + 1
        jr c,cas_word_measured
        rla
        jr nc,cas_measure_word
cas_word_measured:
        dec b
        call cas_make_room
        pop hl
cas_print_word:
        ld a,(hl)
        and LAST_CHARACTER - 1
        call cas_put
        ld a,(hl)
        inc hl
        cp ' '
        jr z,cas_print
        rla
        jr nc,cas_print_word
        ret

; Starts a new line unless B characters fit on this one. Corrupts AF and HL.
cas_make_room:
        push de
        call txt_get_window
        ld a,d
        sub h
        inc a
        ld d,a
        call txt_get_cursor
        ld a,h
        dec a
        jr z,cas_room_made
        add a,b
        dec a
        cp d
        jr c,cas_room_made
        ld (cas_has_wrapped),a
        ld a,d
        cp h
        call nc,cas_new_line            ; past the edge, the text wraps by itself
cas_room_made:
        pop de
        ret

cas_text_press:         defb "Press", ' ' + LAST_CHARACTER
cas_text_record:        defb "REC and "
cas_text_play:          defb "PLAY then any key:", ' ' + LAST_CHARACTER
cas_text_loading:       defb "Loading", ' ' + LAST_CHARACTER
cas_text_saving:        defb "Saving", ' ' + LAST_CHARACTER
cas_text_found:         defb "Found  ", ' ' + LAST_CHARACTER
cas_text_unnamed:       defb "Unnamed file    ", ' ' + LAST_CHARACTER
cas_text_block:         defb "block", ' ' + LAST_CHARACTER
cas_text_rewind:        defb "Rewind tap", 'e' + LAST_CHARACTER
cas_text_read_error:    defb "Read error", ' ' + LAST_CHARACTER
cas_text_ok:            defb "O", 'k' + LAST_CHARACTER
