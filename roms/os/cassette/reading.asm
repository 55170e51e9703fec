; Cassette pack: the input stream and the catalogue.
; The stream's header is that of the first block, but for the fields that describe one block;
; its block length counts the characters left in the buffer.

CAS_HEADER_SYNC         equ &2C
CAS_DATA_SYNC           equ &16

; Opens a file and reads its first block into the buffer.
; Entry: HL -> the name, B = its length (0 for the next file); DE -> a buffer of 2K.
; Exit: a status; HL -> the header, DE = where the file was saved from, BC = its length,
;       A = its type. Corrupts IX.
cas_in_open:
        ld ix,cas_input
        call cas_open_stream
        call c,cas_fill_buffer
        ret nc
        ld hl,cas_in_header
        ld de,(cas_in_header+HEADER_ADDRESS)
        ld bc,(cas_in_header+HEADER_LENGTH)
        ld a,(cas_in_header+HEADER_TYPE)
        ret

; Closes the input stream. Exit: a status. Corrupts BC, DE, HL.
cas_in_close:
        ld a,(cas_input+CAS_STATE)
        or a
        jp z,cas_wrong_state
cas_in_abandon:
        xor a
        ld (cas_input+CAS_STATE),a
        jp cas_done

; Exit: a status, which is a failure at the end of the file; A = the next character.
cas_in_char:
        push ix
        push bc
        push de
        push hl
        ld ix,cas_input
        ld a,CAS_BY_CHARACTER
        call cas_commit_stream
cas_in_char_again:
        jr nc,cas_in_char_end
        ld hl,(cas_in_header+HEADER_BLOCK_LENGTH)
        ld a,h
        or l
        jr nz,cas_in_char_ready
        call cas_fill_buffer
        jr cas_in_char_again
cas_in_char_ready:
        dec hl
        ld (cas_in_header+HEADER_BLOCK_LENGTH),hl
        ld hl,(cas_input+CAS_POINTER)
        rst RST_RAM_LAM
        inc hl
        ld (cas_input+CAS_POINTER),hl
        ld b,a
        call cas_done
        ld a,b
cas_in_char_end:
        pop hl
        pop de
        pop bc
        pop ix
        ret

; Exit: a status, which is a failure at the end of the file.
cas_test_eof:
        call cas_in_char
        ret nc

; Puts back the character last read.
cas_return:
        push hl
        ld hl,(cas_in_header+HEADER_BLOCK_LENGTH)
        inc hl
        ld (cas_in_header+HEADER_BLOCK_LENGTH),hl
        ld hl,(cas_input+CAS_POINTER)
        dec hl
        ld (cas_input+CAS_POINTER),hl
        pop hl
        ret

; Reads the whole file to HL.
; Exit: a status; HL = the file's entry address. Corrupts BC, DE, IX.
cas_in_direct:
        ld ix,cas_input
        ld a,(ix+CAS_STATE)
        dec a
        jp nz,cas_wrong_state
        ld (ix+CAS_STATE),CAS_DIRECTLY
        push hl
        ex de,hl
        ld hl,(cas_input+CAS_BUFFER)
        ld bc,(cas_in_header+HEADER_BLOCK_LENGTH)
        call cas_move_block
        pop hl
cas_in_next_block:
        ld de,(cas_in_header+HEADER_BLOCK_LENGTH)
        add hl,de
        ld (cas_in_header+HEADER_ADDRESS),hl
        ld a,(cas_in_header+HEADER_IS_LAST)
        or a
        jr nz,cas_in_finished
        call cas_read_block
        ret nc
        ld hl,(cas_input+CAS_POINTER)
        jr cas_in_next_block
cas_in_finished:
        ld hl,(cas_in_header+HEADER_ENTRY)
        jp cas_done

; Moves BC bytes of RAM from HL to DE, which may overlap.
cas_move_block:
        ld a,b
        or c
        ret z
        sbc hl,de
        add hl,de
        jp nc,KL_LDIR
        add hl,bc
        dec hl
        ex de,hl
        add hl,bc
        dec hl
        ex de,hl
        jp KL_LDDR

        entry_on 464, &2836, cas_read

; Reads the file's next block into the buffer. Exit: a status. Corrupts BC, DE, HL, IX.
cas_fill_buffer:
        ld a,(cas_in_header+HEADER_IS_LAST)
        or a
        ld a,FILE_ERROR_END
        ret nz
        ld hl,(cas_input+CAS_BUFFER)

; The same, to HL.
cas_read_block:
        ld (cas_input+CAS_POINTER),hl
        call cas_start_reading
cas_seek_block:
        call c,cas_read_header
        jr nc,cas_input_broken
        call cas_is_wanted
        jr z,cas_block_is_wanted
        push af
        ld hl,cas_text_found
        call cas_report_found
        ld a,&FF
        call cas_end_progress
        pop af
        ld hl,cas_text_rewind
        call c,cas_report_line
        scf
        jr cas_seek_block
cas_block_is_wanted:
        ld hl,cas_text_loading
        call cas_report_found
        call cas_read_data_record
        jr c,cas_block_read
        call cas_report_read_error
        jr cas_seek_block
cas_block_read:
        ld hl,cas_found
        ld de,cas_in_header
        ld bc,HEADER_SIZE
        ld a,(cas_in_header+HEADER_IS_FIRST)
        or a
        jr nz,cas_keep_header
        ld c,HEADER_ADDRESS
cas_keep_header:
        ldir
        ld hl,cas_in_header+HEADER_BLOCK
        inc (hl)
        xor a
        ld (cas_in_header+HEADER_IS_FIRST),a
        ld a,(cas_in_header+HEADER_IS_LAST)
        call cas_end_progress
        call cas_stop_motor
        jp cas_done
cas_input_broken:
        ld ix,cas_input
        jp cas_break

; Asks for PLAY before a file's first block, and starts the motor. Exit: no carry for Esc.
cas_start_reading:
        ld a,(cas_in_header+HEADER_IS_FIRST)
        ld hl,cas_text_play
        jp cas_prompt_and_start

; Reads the next good header into cas_found. Exit: no carry for Esc.
cas_read_header:
        ld hl,cas_found
        ld de,HEADER_SIZE
        ld a,CAS_HEADER_SYNC
        call cas_read
        ret c
        call cas_report_read_error
        jr c,cas_read_header
        ret

; Reads the data of the block in cas_found to the stream's pointer. Exit: as cas_read.
cas_read_data_record:
        ld de,(cas_found+HEADER_BLOCK_LENGTH)
        ld a,d
        or e
        scf
        ret z
        ld a,(cas_input+CAS_STATE)
        cp CAS_DIRECTLY
        jr z,cas_block_fits
        ld hl,FILE_BUFFER_SIZE
        or a
        sbc hl,de
        ccf
        ld a,CAS_ERROR_TOO_LONG
        ret nc
cas_block_fits:
        ld hl,(cas_input+CAS_POINTER)
        ld a,CAS_DATA_SYNC
        jp cas_read

; Exit: zero if cas_found is the block that the stream needs; else carry if the tape has gone
;       past that block. Corrupts BC, DE, HL.
cas_is_wanted:
        ld hl,cas_in_header
        ld a,(cas_in_header+HEADER_IS_FIRST)
        or a
        jr z,cas_match_block
        ld a,(cas_found+HEADER_IS_FIRST)
        or a
        jr z,cas_not_wanted
        ld a,(hl)
        or a
        ret z
cas_match_name:
        ld de,cas_found
        ld b,HEADER_NAME_SIZE
cas_match_letter:
        ld a,(de)
        call cas_fold_letter
        ld c,a
        ld a,(hl)
        call cas_fold_letter
        xor c
        ret nz
        inc de
        inc hl
        djnz cas_match_letter
        ret
cas_match_block:
        call cas_match_name
        ret nz
        ld a,(de)
        ld b,a
        ld a,(hl)
        cp b
        ret
cas_not_wanted:
        inc a
        ret

; Names match whatever their case, and whether they are padded with spaces or 0s.
cas_fold_letter:
        or a
        jp nz,cas_upper_case
        ld a,' '
        ret

; Lists the blocks on the tape, reading each to check it, until Esc is pressed.
; Entry: DE -> a buffer of 2K. Exit: a status. Corrupts BC, DE, HL, IX.
cas_catalog:
        ld ix,cas_input
        ld b,0
        call cas_open_stream
        ret nc
        ld (ix+CAS_STATE),CAS_CATALOGUING
        xor a
        call cas_noisy
        call cas_start_reading
cas_catalog_block:
        call c,cas_read_header
        jr nc,cas_catalog_end
        call cas_report_catalogued
        call cas_read_data_record
        ld hl,cas_text_ok
        call c,cas_finish_line
        call nc,cas_report_read_error
        jr cas_catalog_block
cas_catalog_end:
        call cas_stop_motor
        jp cas_in_abandon
