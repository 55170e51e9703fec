; Cassette pack: prompts and messages.

; Starts the motor, after the prompt at HL and a key if A is not 0 and messages are on.
; Exit: no carry for Esc. Corrupts A and HL.
cas_prompt_and_start:
        or a
        jp z,cas_start_motor
        ld a,(cas_quiet)
        or a
        jp nz,cas_start_motor
        push hl
        ld hl,cas_text_press
        call mc_print_text
        pop hl
        call mc_print_text
        ld hl,cas_text_any_key
        call mc_print_text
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

; Shows the verb at HL, then the name and number of the block in cas_found or at DE.
cas_report_found:
        ld de,cas_found
cas_report_progress:
        ld a,(cas_quiet)
        or a
        ret nz
        push hl
        ld a,1
        call txt_set_column
        pop hl
        call mc_print_text
        call cas_print_block
        ret

cas_report_catalogued:
        ld de,cas_found
        call cas_print_block
        ld a,(cas_found+HEADER_TYPE)
        and FILE_TYPE_CONTENTS + FILE_TYPE_PROTECTED
        add a,'$'
        call txt_output
        ld a,' '
        jp txt_output

cas_print_block:
        ld hl,cas_text_unnamed
        ld a,(de)
        or a
        call z,mc_print_text
        ld b,HEADER_NAME_SIZE
cas_print_letter:
        ld a,(de)
        inc de
        or a
        call nz,txt_output
        djnz cas_print_letter
        ld hl,cas_text_block
        call mc_print_text
        ld a,(de)
        call cas_print_number
        ld a,' '
        jp txt_output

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
        jp txt_output

; Reports the error in A. Exit: no carry if that is 0, for Esc.
cas_report_read_error:
        or a
        ret z
        push af
        ld hl,cas_text_read_error
        call mc_print_text
        pop af
        add a,'a'-1
        call txt_output
        jr cas_new_line

cas_end_progress:
        ld a,(cas_quiet)
        or a
        ret nz
        jr cas_new_line
cas_report_line:
cas_report_and_end_line:
        call mc_print_text
cas_new_line:
        ld hl,cas_text_new_line
        call mc_print_text
        scf
        ret

cas_text_press:         defb "Press", ' ' + LAST_CHARACTER
cas_text_record:        defb "REC and "
cas_text_play:          defb "PLA", 'Y' + LAST_CHARACTER
cas_text_any_key:       defb " then any key:", ' ' + LAST_CHARACTER
cas_text_loading:       defb "Loading", ' ' + LAST_CHARACTER
cas_text_saving:        defb "Saving", ' ' + LAST_CHARACTER
cas_text_found:         defb "Found", ' ' + LAST_CHARACTER
cas_text_unnamed:       defb "Unnamed fil", 'e' + LAST_CHARACTER
cas_text_block:         defb " block", ' ' + LAST_CHARACTER
cas_text_rewind:        defb "Rewind tap", 'e' + LAST_CHARACTER
cas_text_read_error:    defb "Read error", ' ' + LAST_CHARACTER
cas_text_ok:            defb "O", 'k' + LAST_CHARACTER
cas_text_new_line:      defb CHAR_CR, CHAR_LF + LAST_CHARACTER
