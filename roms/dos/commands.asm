; The bar commands for drives, users and files.
; Each takes A = the number of its parameters and IX -> the last of them, returns a status, and
; corrupts BC, DE, HL and IX.

; |A and |B
dos_choose_drive_a:
        xor a
        jr dos_make_default
dos_choose_drive_b:
        ld a,1
        jr dos_make_default

; |DRIVE,"letter"
dos_choose_drive:
        call dos_begin
        call dos_only_text
        call dos_first_of_part
        push af
        call dos_first_of_part
        inc a
        jp nz,dos_bad_command
        pop af
        sub 'A'
dos_make_default:
        call dos_begin
        call dos_log_in
        ld a,(iy+WORK_ACTIVE_DRIVE)
        ld (iy+WORK_DRIVE),a
        jp dos_done

; |USER,number
dos_choose_user:
        call dos_begin
        dec a
        or (ix+1)
        jp nz,dos_bad_command
        ld a,(ix+0)
        cp LAST_USER + 1
        jp nc,dos_bad_command
        ld (iy+WORK_USER),a
        jp dos_done

; |ERA,"pattern"
dos_erase_files:
        call dos_begin
        call dos_only_text
        point_de WORK_NAME
        call dos_parse_pattern
        jp z,dos_bad_command
        call dos_log_in_for_name
        call dos_find_first
        jp nc,dos_not_found
dos_erase_match:
        ld a,ENTRY_TYPE
        call dos_entry_byte
        jp m,dos_spare_match
        call dos_erase_entry
        jr dos_erase_next_match
dos_spare_match:
        ld a,ENTRY_EXTENT
        call dos_entry_byte
        call z,dos_report_read_only
dos_erase_next_match:
        call dos_find_next
        jr c,dos_erase_match
        jp dos_done

; |REN,"new name","old name"
dos_rename_file:
        call dos_begin
        cp 2
        jp nz,dos_bad_command
        call dos_next_text
        point_de WORK_OTHER_NAME
        call dos_parse_name
        ld a,(de)
        push af
        inc de
        ld hl,dos_type_none
        call dos_default_type
        call dos_next_text
        point_de WORK_NAME
        call dos_parse_name
        pop bc
        ld a,(de)
        cp b
        jp nz,dos_bad_command
        call dos_log_in_for_name
        call dos_find_first
        jp c,dos_already_exists
        push de
        point_de WORK_OTHER_NAME + FILE_ENTRY
        call dos_find_writable
        jp nc,dos_not_found
        pop hl
        call dos_rename_entries
        jp dos_done

; Logs in the drive of the parsed name at DE, which gets a blank type if it has none.
; Exit: DE -> its user and name. Corrupts AF, BC, HL.
dos_log_in_for_name:
        ld a,(de)
        inc de
        push de
        call dos_log_in
        pop de
        ld hl,dos_type_none
        jp dos_default_type

; Takes the one parameter that there must be, or the next, as a string.
; Exit: HL -> its text, B = its length. Corrupt AF.
dos_only_text:
        dec a
        jp nz,dos_bad_command
dos_next_text:
        ld l,(ix+0)
        ld h,(ix+1)
        inc ix
        inc ix
        ld b,(hl)
        inc hl
        jp dos_load_word
