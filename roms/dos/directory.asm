; The directory of the active drive: logging a disc in, and searching.

ENTRIES_PER_RECORD      equ RECORD_SIZE / ENTRY_SIZE
ATTRIBUTE               equ &80         ; the bit of a name's letter that is no part of it
ANY_LETTER              equ '?'

; Makes drive A the active one, and learns its disc's format and free blocks. If files are open
; there, checks that it is still their disc, and closes them if it is not.
; Corrupts AF, BC, DE, HL.
dos_log_in:
        cp DRIVES
        jp nc,dos_bad_command
        ld (iy+WORK_ACTIVE_DRIVE),a
        ld e,a
        call dos_free_buffer
        ld hl,(bios_drive_headers)
        bit 0,e
        ld a,DRIVE_STRIDE
        call nz,dos_add_a_to_hl
        ld (iy+WORK_ACTIVE_HEADER),l
        ld (iy+WORK_ACTIVE_HEADER+1),h
        ld (iy+WORK_IS_IN_USE),&FF
        ld a,e
        cp (iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        jr z,dos_survey_directory
        cp (iy+WORK_INPUT_FILE+FILE_DRIVE)
        jr z,dos_survey_directory
        inc (iy+WORK_IS_IN_USE)
        ld a,DISC_IS_FIXED
        call dos_parameter
        or a
        scf
        call z,dos_identify_disc
        jp nc,dos_bad_command
        call dos_clear_block_map
dos_survey_directory:
        ld a,(iy+WORK_ACTIVE_DRIVE)
        call dos_activate_drive
        call dos_rewind_directory
dos_survey_entry:
        call dos_next_entry
        ret nc
        ld a,(dos_entry_number)
        and ENTRIES_PER_RECORD - 1
        jr nz,dos_survey_blocks
        push hl
        call dos_update_checksum
        pop hl
        jr z,dos_survey_blocks
        bit 0,(iy+WORK_IS_IN_USE)
        jr nz,dos_disc_changed
dos_survey_blocks:
        ld a,(hl)
        cp ENTRY_UNUSED
        ld c,&FF
        call nz,dos_mark_blocks
        jr dos_survey_entry
dos_disc_changed:
        point_hl WORK_INPUT_FILE
        call dos_close_if_on_drive
        point_hl WORK_OUTPUT_FILE
        call dos_close_if_on_drive
        ld a,(iy+WORK_ACTIVE_DRIVE)
        jr dos_log_in

dos_close_if_on_drive:
        ld a,(hl)
        cp (iy+WORK_ACTIVE_DRIVE)
        ret nz
        ld (hl),FILE_CLOSED
        inc hl
        jp dos_report_disc_changed

; Marks every block as free but the directory's. Corrupts AF, BC, DE, HL.
dos_clear_block_map:
        ld a,DISC_DIRECTORY_BLOCKS
        call dos_parameter_word
        push hl
        ld a,DISC_LAST_BLOCK
        call dos_parameter_word
        ex de,hl
        call dos_find_block_bit
        ex de,hl
        call big_active_has_format
        jr nz,dos_clear_whole_map
        call big_map_overflow
        ld bc,MAP_BYTES_IN_BLOCK
        add hl,bc
        ld c,MAP_OVERFLOW_SIZE
        call dos_clear
        ld a,DISC_STRIDE - 1
        call dos_parameter
        ex de,hl
dos_clear_whole_map:
        ld a,DRIVE_ALLOCATION
        call dos_drive_table
dos_clear_map_byte:
        xor a
        ld (de),a
        dec de
        sbc hl,de
        add hl,de
        jr c,dos_clear_map_byte
        pop de
        jp dos_store_word

; Stores the checksum of the directory record last read, if it is one of those checked.
; Exit: zero unless that differs from the one before. Corrupts A, B, DE, HL.
dos_update_checksum:
        ld hl,(dos_directory_buffer)
        ld b,RECORD_SIZE / 2
        xor a
dos_sum_pair:
        add a,(hl)
        inc hl
        add a,(hl)
        inc hl
        djnz dos_sum_pair
        ld b,a
        call dos_directory_record
        ld a,DISC_CHECKED_RECORDS
        call dos_parameter_word
        scf
        sbc hl,de
        ld a,0
        jr nc,dos_record_is_checked
        or a
        ret
dos_record_is_checked:
        ld a,DRIVE_CHECKSUMS
        call dos_drive_table
        add hl,de
        ld a,(hl)
        ld (hl),b
        cp b
        ret

; Exit: DE = the record that holds the current entry. Corrupts F.
dos_directory_record:
        ld de,(dos_entry_number)
        rept 2
        srl d
        rr e
        endm
        ret

; Makes the next entry the first. Corrupts nothing.
dos_rewind_directory:
        push hl
        ld hl,-1
        ld (dos_entry_number),hl
        pop hl
        ret

; Exit: carry and HL -> a copy of the next entry; or no carry at the end. Corrupts A.
dos_next_entry:
        push bc
        push de
        ld de,(dos_entry_number)
        inc de
        ld (dos_entry_number),de
        ld a,DISC_LAST_ENTRY
        call dos_parameter_word
        or a
        sbc hl,de
        ccf
        jr nc,dos_next_entry_end
        ld a,e
        and ENTRIES_PER_RECORD - 1
        push af
        call z,dos_read_directory_record
        pop af
        rept 5                          ; times ENTRY_SIZE
        add a,a
        endm
        ld hl,(dos_directory_buffer)
        call dos_add_a_to_hl
        scf
dos_next_entry_end:
        pop de
        pop bc
        ret
dos_read_directory_record:
        call dos_directory_record
        call dos_fetch_record
        ld de,(dos_directory_buffer)
        ld bc,RECORD_SIZE
        ldir
        ret

; Writes the current entry, which has been changed, back to the disc. Corrupts AF.
dos_write_entry:
        push bc
        push de
        push hl
        call dos_directory_record
        call dos_fetch_record
        ex de,hl
        ld hl,(dos_directory_buffer)
        ld bc,RECORD_SIZE
        ldir
        call dos_write_buffer
        call dos_update_checksum
        pop hl
        pop de
        pop bc
        ret

; Finds the first, or the next, entry for the user and name at DE, which may hold ANY_LETTER.
; Exit: carry and HL -> the entry; or no carry. Corrupt A.
dos_find_first:
        call dos_rewind_directory
dos_find_next:
        call dos_next_entry
        ret nc
        call dos_match_name
        jr nz,dos_find_next
        scf
        ret

; Exit: zero if the entry at HL has the user and name at DE. Corrupts A.
dos_match_name:
        ld a,(de)
        cp (hl)
        ret nz
        push bc
        push de
        push hl
        ld b,FULL_NAME_LENGTH
dos_match_letter:
        inc de
        inc hl
        ld a,(de)
        cp ANY_LETTER
        jr z,dos_letter_matches
        xor (hl)
        and ATTRIBUTE - 1
        jr nz,dos_match_end
dos_letter_matches:
        djnz dos_match_letter
dos_match_end:
        pop hl
        pop de
        pop bc
        ret

; Finds the entry of the file named at DE that holds its extent C, and copies it to DE.
; Exit: no carry if there is none. Corrupts A, BC, HL.
dos_load_extent:
        ld a,DISC_EXTENT_MASK
        call dos_parameter
        cpl
        ld b,a
        call dos_rewind_directory
dos_try_extent:
        call dos_find_next
        ret nc
        ld a,ENTRY_EXTENT
        call dos_entry_byte
        xor c
        and b
        jr nz,dos_try_extent
        push de
        ld bc,ENTRY_SIZE
        ldir
        pop de
        scf
        ret

; Exit: A = the byte at offset A in the entry at HL; the sign flag is its top bit.
dos_entry_byte:
        push hl
        call dos_add_a_to_hl
        ld a,(hl)
        pop hl
        or a
        ret

; Erases the entry at HL, the current one. Corrupts AF and BC.
dos_erase_entry:
        ld (hl),ENTRY_UNUSED
        call dos_write_entry
        ld c,0
        jp dos_mark_blocks

; Erases the file named at DE. Corrupts AF, BC, HL.
dos_erase_file:
        call dos_rewind_directory
dos_erase_extent:
        call dos_find_next
        ret nc
        call dos_erase_entry
        jr dos_erase_extent

; Gives the file named at DE the user and name at HL, without attributes. Corrupts AF and BC.
dos_rename_entries:
        call dos_rewind_directory
dos_rename_extent:
        push hl
        call dos_find_next
        jr nc,dos_renamed
        ex de,hl
        ex (sp),hl
        push hl
        ld bc,ENTRY_NAME + FULL_NAME_LENGTH
        ldir
        call dos_write_entry
        pop hl
        pop de
        jr dos_rename_extent
dos_renamed:
        pop hl
        ret

; Looks for the file named at DE, and ends the command if it is read-only.
; Exit: carry if it exists. Corrupts A and HL.
dos_find_writable:
        call dos_find_first
        ret nc
        ld a,ENTRY_TYPE
        call dos_entry_byte
        scf
        ret p
        call dos_report_read_only
        ld a,ERROR_READ_ONLY
        jp dos_abort_reported
