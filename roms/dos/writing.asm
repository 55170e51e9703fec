; The output stream. IX -> the stream wherever it is used.
; A file is written with the type $$$, and takes its name only when it is whole. Its header's
; block length counts the characters in the buffer.

OUTPUT_ENTRY            equ WORK_OUTPUT_FILE + FILE_ENTRY
OUTPUT_RECORD           equ WORK_OUTPUT_FILE + FILE_RECORD
TEXT_CONTENTS           equ FILE_TYPE_TEXT and FILE_TYPE_CONTENTS

; CAS OUT OPEN. Entry: HL -> the name, B = its length; DE -> a buffer of 2K.
; Exit: a status; HL -> the header. Corrupts BC, DE, IX.
dos_out_open:
        call dos_begin
        ld a,(iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        inc a
        jp nz,dos_wrong_state
        push de
        point_de WORK_NAME
        call dos_parse_name
        ld a,(de)
        call dos_log_in
        point_ix WORK_OUTPUT
        point_hl WORK_NAME + FILE_ENTRY
        pop de
        call dos_start_stream
        point_hl OUTPUT_ENTRY
        push hl
        ld bc,FILE_SIZE - FILE_ENTRY
        call dos_clear
        call dos_stream_header
        pop de
        push de
        ld bc,ENTRY_TYPE
        ldir
        pop de
        ld hl,dos_type_temporary
        call dos_set_type
        call dos_erase_file
        ld a,(iy+WORK_ACTIVE_DRIVE)
        ld (iy+WORK_OUTPUT_FILE+FILE_DRIVE),a
        call dos_stream_header
        jp dos_done

; Entry: C = the kind of transfer. Exit: IX -> the stream. Corrupts AF.
dos_use_output:
        point_ix WORK_OUTPUT
        ld a,(iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        jp dos_use_stream

; CAS OUT CHAR: writes the character in A. Exit: a status. Corrupts IX.
dos_out_char:
        push bc
        push de
        push hl
        ld b,a
        call dos_put_character
        pop hl
        pop de
        pop bc
        ret
dos_put_character:
        call dos_begin
        ld c,STREAM_BY_CHARACTER
        call dos_use_output
        push bc
        ld a,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1)
        cp high FILE_BUFFER_SIZE
        call nc,dos_empty_buffer
        pop bc
        ld l,(ix+STREAM_POINTER)
        ld h,(ix+STREAM_POINTER+1)
        ld (hl),b
        inc hl
        ld (ix+STREAM_POINTER),l
        ld (ix+STREAM_POINTER+1),h
        inc (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH)
        jr nz,dos_count_character
        inc (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1)
dos_count_character:
        inc (ix+STREAM_HEADER+HEADER_REAL_LENGTH)
        jp nz,dos_done
        inc (ix+STREAM_HEADER+HEADER_REAL_LENGTH+1)
        jp nz,dos_done
        inc (ix+STREAM_HEADER+HEADER_REAL_LENGTH+2)
        jp dos_done

; CAS OUT DIRECT. Entry: HL -> the data, DE = its length, BC = its entry address, A = its type.
; Exit: a status. Corrupts BC, DE, HL, IX.
dos_out_direct:
        call dos_begin
        push af
        push bc
        ld c,STREAM_DIRECT
        call dos_use_output
        pop bc
        pop af
        ld (ix+STREAM_HEADER+HEADER_TYPE),a
        ld (ix+STREAM_HEADER+HEADER_ADDRESS),l
        ld (ix+STREAM_HEADER+HEADER_ADDRESS+1),h
        ld (ix+STREAM_HEADER+HEADER_LENGTH),e
        ld (ix+STREAM_HEADER+HEADER_LENGTH+1),d
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH),e
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH+1),d
        ld (ix+STREAM_HEADER+HEADER_ENTRY),c
        ld (ix+STREAM_HEADER+HEADER_ENTRY+1),b
        ld b,d
        ld c,e
        call dos_write_bytes
        jp dos_done

; Writes the characters in the buffer. Corrupts AF, BC, DE, HL.
dos_empty_buffer:
        ld l,(ix+STREAM_BUFFER)
        ld h,(ix+STREAM_BUFFER+1)
        ld (ix+STREAM_POINTER),l
        ld (ix+STREAM_POINTER+1),h
        ld c,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH)
        ld b,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1)
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH),0
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1),0

; Adds the BC bytes of RAM at HL to the file, as whole records. Corrupts AF, BC, DE, HL.
dos_write_bytes:
        ld a,b
        or c
        ret z
        push bc
        push hl
        call dos_check_output_disc
        ld a,(iy+OUTPUT_RECORD)
        or (iy+OUTPUT_RECORD+1)
        call z,dos_leave_room_for_header
        pop hl
        pop bc
dos_write_next_record:
        call dos_take_record_length
        push bc
        push af
        push hl
        call dos_append_record
        ex de,hl
        pop hl
        pop af
        push de
        ld c,a
        ld b,0
        call KL_LDIR
        cp RECORD_SIZE
        jr z,dos_record_filled
        ld a,END_OF_TEXT
        ld (de),a
dos_record_filled:
        ex (sp),hl
        call dos_scramble_if_protected
        pop hl
        pop bc
        ld a,b
        or c
        jr nz,dos_write_next_record
        jp dos_flush_buffer

; Ends the command if the file's disc has been swapped for another, which writing would ruin.
; Corrupts AF, BC, DE, HL.
dos_check_output_disc:
        ld a,(iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        call dos_log_in
        ld a,(iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        inc a
        ret nz
        ld a,ERROR_DISC_CHANGED
        jp dos_abort_reported

; Exit: zero if the file is text, which has no header on the disc. Corrupts A.
dos_output_is_text:
        ld a,(ix+STREAM_HEADER+HEADER_TYPE)
        and FILE_TYPE_CONTENTS
        cp TEXT_CONTENTS
        ret

dos_leave_room_for_header:
        call dos_output_is_text
        ret z

; Adds a record to the file.
; Exit: HL -> the record, cleared, in the sector buffer. Corrupts AF, BC, DE.
dos_append_record:
        point_hl WORK_OUTPUT_FILE
        call dos_find_block_slot
        inc c
        dec c
        call z,dos_allocate_block
        call dos_next_block
        call dos_block_to_record
        ld a,(iy+OUTPUT_RECORD)
        add a,a
        ld b,a
        ld a,(iy+OUTPUT_RECORD+1)
        rla
        ld (iy+OUTPUT_ENTRY+ENTRY_EXTENT),a
        srl b
        inc b
        ld (iy+OUTPUT_ENTRY+ENTRY_RECORDS),b
        inc (iy+OUTPUT_RECORD)
        jr nz,dos_record_counted
        inc (iy+OUTPUT_RECORD+1)
dos_record_counted:
        call dos_fetch_new_record
        push hl
        ld bc,RECORD_SIZE
        call dos_clear
        pop hl
        jp dos_touch_buffer

; Puts a free block's number at HL, in the file's entry. If there is one there already the entry
; is full, so it goes to the disc and a new one is begun. Corrupts AF, B, DE.
dos_allocate_block:
        push bc
        push hl
        call dos_next_block
        jr nz,dos_entry_is_full
        ; On a ROMDOS disc of 400K an entry lists one extent, though it has room for two.
        ld a,DISC_EXTENT_MASK
        call dos_parameter
        or a
        jr nz,dos_entry_has_room
        bit 7,(iy+OUTPUT_ENTRY+ENTRY_RECORDS)
        jr z,dos_entry_has_room
dos_entry_is_full:
        call dos_add_entry
        point_hl OUTPUT_ENTRY + ENTRY_RECORDS
        ld bc,ENTRY_SIZE - ENTRY_RECORDS
        call dos_clear
dos_entry_has_room:
        ld de,0
        call dos_find_free_block
        jp nc,dos_disc_full
        or (hl)
        ld (hl),a
        pop hl
        pop bc
        ld (hl),e
        call dos_has_wide_blocks
        ret nc
        inc hl
        ld (hl),d
        dec hl
        ret

; Puts the file's entry in the directory. Corrupts AF, BC, DE, HL.
dos_add_entry:
        call dos_rewind_directory
dos_find_unused_entry:
        call dos_next_entry
        jp nc,dos_directory_full
        ld a,(hl)
        cp ENTRY_UNUSED
        jr nz,dos_find_unused_entry
        ex de,hl
        point_hl OUTPUT_ENTRY
        ld bc,ENTRY_SIZE
        ldir
        jp dos_write_entry

; CAS OUT CLOSE. An older file of the same name becomes the backup. An empty file leaves no
; trace. Exit: a status. Corrupts BC, DE, HL, IX.
dos_out_close:
        call dos_begin
        point_ix WORK_OUTPUT
        ld c,(ix+STREAM_MODE)
        call dos_use_output
        dec c
        call z,dos_empty_buffer
        ld a,(iy+OUTPUT_RECORD)
        or (iy+OUTPUT_RECORD+1)
        jr z,dos_forget_output
        call dos_check_output_disc
        ld a,(iy+OUTPUT_ENTRY+ENTRY_RECORDS)
        or a
        call nz,dos_add_entry
        call dos_forget_output
        call dos_stream_header
        ex de,hl
        call dos_usual_type
        call dos_default_type
        call dos_output_is_text
        call nz,dos_write_header
        call dos_stream_header
        ex de,hl
        call dos_find_writable
        call c,dos_make_backup
        call dos_stream_header
        point_de OUTPUT_ENTRY
        call dos_rename_entries
        jp dos_done

; CAS OUT ABANDON. Exit: a status. Corrupts BC, DE, HL.
dos_out_abandon:
        call dos_begin
        ld a,(iy+WORK_OUTPUT_FILE+FILE_DRIVE)
        inc a
        jp z,dos_wrong_state
dos_forget_output:
        ld (iy+WORK_OUTPUT_FILE+FILE_DRIVE),FILE_CLOSED
        xor a
        ld (cache_is_changed),a
        ld (cache_is_valid),a
        jp dos_done

; Exit: HL -> the type that the file has if its name gave none. Corrupts AF.
dos_usual_type:
        ld a,(ix+STREAM_HEADER+HEADER_TYPE)
        and FILE_TYPE_CONTENTS
        ld hl,dos_type_basic
        ret z
        cp FILE_TYPE_BINARY
        ld hl,dos_type_binary
        ret z
        ld hl,dos_type_none
        ret

; Completes the header, and puts it in the file's first record. Corrupts AF, BC, DE, HL.
dos_write_header:
        ld (ix+STREAM_HEADER+HEADER_IS_FIRST),0
        call dos_stream_header
        call dos_sum_header
        call dos_store_word
        point_de OUTPUT_ENTRY
        call dos_load_first_extent
        point_hl OUTPUT_ENTRY + ENTRY_BLOCKS
        call dos_next_block
        ld c,0
        call dos_block_to_record
        call dos_fetch_record
        ex de,hl
        call dos_stream_header
        ld bc,DISC_HEADER_SIZE
        ldir
        jp dos_write_buffer

; Gets the file named at DE out of the way: it becomes the backup, unless it is the backup or
; that is read-only, and then it is erased. Corrupts AF, BC, DE, HL.
dos_make_backup:
        push de
        point_hl OUTPUT_ENTRY
        call dos_match_name
        pop hl
        ret z                           ; the new file itself, saved with the type $$$
        push hl
        point_de WORK_NAME
        push de
        ld bc,ENTRY_TYPE
        ldir
        pop de
        ld hl,dos_type_backup
        call dos_set_type
        call dos_find_first
        jr nc,dos_no_older_backup
        ld a,ENTRY_TYPE
        call dos_entry_byte
        jp m,dos_erase_instead
        call dos_erase_file
dos_no_older_backup:
        ex de,hl
        pop de
        jp dos_rename_entries
dos_erase_instead:
        pop de
        jp dos_erase_file
