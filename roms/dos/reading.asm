; The input stream. IX -> the stream wherever it is used.
; Its header's block length counts the characters left in the buffer, and its real length
; those left in the file.

INPUT_ENTRY             equ WORK_INPUT_FILE + FILE_ENTRY
INPUT_RECORD            equ WORK_INPUT_FILE + FILE_RECORD
RECORDS_PER_EXTENT      equ 128
ENDLESS                 equ &80         ; the top byte of the length of a file without a header

; CAS IN OPEN. A name without a type is tried with none, then BAS, then BIN.
; Entry: HL -> the name, B = its length; DE -> a buffer of 2K.
; Exit: a status; HL -> the header, DE = where the file was saved from, BC = its length,
;       A = its type. Corrupts IX.
dos_in_open:
        call dos_begin
        ld a,(iy+WORK_INPUT_FILE+FILE_DRIVE)
        inc a
        jp nz,dos_wrong_state
        push de
        point_de WORK_NAME
        call dos_parse_name
        ld a,(de)
        call dos_log_in
        point_hl WORK_NAME + FILE_ENTRY
        point_de INPUT_ENTRY
        push de
        ld bc,ENTRY_NAME + FULL_NAME_LENGTH
        ldir
        pop de
        call dos_find_input_file
        jp nc,dos_not_found
        point_ix WORK_INPUT
        ex de,hl
        pop de
        call dos_start_stream
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH+2),ENDLESS
        call dos_rewind_input
        call dos_read_record
        call c,dos_take_header
        call nc,dos_rewind_input
        ld a,(iy+WORK_ACTIVE_DRIVE)
        ld (iy+WORK_INPUT_FILE+FILE_DRIVE),a
        call dos_stream_header
        ld e,(ix+STREAM_HEADER+HEADER_ADDRESS)
        ld d,(ix+STREAM_HEADER+HEADER_ADDRESS+1)
        ld c,(ix+STREAM_HEADER+HEADER_LENGTH)
        ld b,(ix+STREAM_HEADER+HEADER_LENGTH+1)
        call dos_done
        ld a,(ix+STREAM_HEADER+HEADER_TYPE)
        ret

; Loads the first entry of the file named at DE. Exit: no carry if there is none.
dos_find_input_file:
        ld hl,dos_type_none
        call dos_default_type
        jr nz,dos_load_first_extent
        call dos_load_first_extent
        ret c
        ld hl,dos_type_basic
        call dos_load_with_type
        ret c
        ld hl,dos_type_binary
        call dos_load_with_type
        ret c
        ld hl,dos_type_none
        jp dos_set_type
dos_load_with_type:
        call dos_set_type
dos_load_first_extent:
        ld c,0
        jp dos_load_extent

dos_rewind_input:
        ld (iy+INPUT_RECORD),0
        ld (iy+INPUT_RECORD+1),0
        ret

; Takes the record at HL as the file's header if its checksum is right.
; Exit: carry if so. Corrupts A, BC, DE, HL.
dos_take_header:
        push hl
        call dos_sum_header
        call dos_load_word
        or a
        sbc hl,de
        pop de
        scf
        ccf
        ret nz
        call dos_stream_header
        ex de,hl
        ld bc,DISC_HEADER_SIZE
        ldir
        scf
        ret

; Reads the file's next record.
; Exit: carry and HL -> a copy of it; or no carry at the end. Corrupts A, BC, DE.
dos_read_record:
        ld a,(iy+INPUT_RECORD)
        add a,a
        ld a,(iy+INPUT_RECORD+1)
        rla
        ld c,a
        push bc
        ld a,DISC_EXTENT_MASK
        call dos_parameter
        cpl
        ld b,a
        ld a,c
        xor (iy+INPUT_ENTRY+ENTRY_EXTENT)
        and b
        point_de INPUT_ENTRY
        scf
        call nz,dos_load_extent
        pop bc
        ret nc
        ; An entry that covers several extents names its last, and counts that one's records.
        ld a,c
        cp (iy+INPUT_ENTRY+ENTRY_EXTENT)
        jr nz,dos_extent_compared
        ld a,(iy+INPUT_RECORD)
        and RECORDS_PER_EXTENT - 1
        cp (iy+INPUT_ENTRY+ENTRY_RECORDS)
dos_extent_compared:
        ret nc
        point_hl WORK_INPUT_FILE
        call dos_find_block_slot
        call dos_next_block
        ret z
        call dos_block_to_record
        call dos_fetch_record
        point_de WORK_RECORD
        push de
        ld bc,RECORD_SIZE
        ldir
        pop hl
        call dos_scramble_if_protected
        scf
        inc (iy+INPUT_RECORD)
        ret nz
        inc (iy+INPUT_RECORD+1)
        ret

; CAS IN CLOSE, which also stops the motor, and CAS IN ABANDON.
; Exit: a status. Corrupt BC, DE, HL.
dos_in_close:
        call dos_begin
        ld a,(iy+WORK_INPUT_FILE+FILE_DRIVE)
        inc a
        jp z,dos_wrong_state
        call bios_stop_motor
dos_in_abandon:
        ld (iy+WORK_INPUT_FILE+FILE_DRIVE),FILE_CLOSED
        jp dos_done

; Entry: C = the kind of transfer. Exit: IX -> the stream. Corrupts AF.
dos_use_input:
        point_ix WORK_INPUT
        ld a,(iy+WORK_INPUT_FILE+FILE_DRIVE)
        jp dos_use_stream

; CAS IN DIRECT: reads as many bytes as the header's real length, or as there are, to HL.
; Exit: a status; HL = the file's entry address. Corrupts BC, DE, IX.
dos_in_direct:
        call dos_begin
        ld c,STREAM_DIRECT
        call dos_use_input
        ex de,hl
        ; The file may be loaded over the header.
        ld l,(ix+STREAM_HEADER+HEADER_ENTRY)
        ld h,(ix+STREAM_HEADER+HEADER_ENTRY+1)
        push hl
        ld c,(ix+STREAM_HEADER+HEADER_REAL_LENGTH)
        ld b,(ix+STREAM_HEADER+HEADER_REAL_LENGTH+1)
        call dos_stop_at_work_area
        call dos_read_bytes
        pop hl
        jp dos_done

; Games that came from tape often run on into the work area, with an end that does not matter. The
; record that gets there must be the last, since the way to the next is then lost.
; Entry: BC bytes are to go to DE. Exit: BC = how many may. Corrupts AF and HL.
dos_stop_at_work_area:
        point_hl WORK_ACTIVE_DRIVE
        or a
        sbc hl,de
        ret c
        ld a,l
        or RECORD_SIZE - 1
        ld l,a
        inc hl
        sbc hl,bc
        ret nc
        add hl,bc
        ld b,h
        ld c,l
        ret

; Reads BC bytes to DE, starting at a record. Exit: DE is past those that there were.
; Corrupts AF, BC, HL.
dos_read_bytes:
        ld a,b
        or c
        ret z
        push bc
        push de
        call dos_read_record
        pop de
        pop bc
        ret nc
        call dos_take_record_length
        push bc
        ld c,a
        ld b,0
        ldir
        pop bc
        jr dos_read_bytes

; Exit: A = RECORD_SIZE, or BC if that is less; BC = BC - A. Corrupts F.
dos_take_record_length:
        ld a,c
        sub RECORD_SIZE
        ld c,a
        ld a,RECORD_SIZE
        ret nc
        dec b
        inc b
        jr z,dos_last_record_length
        dec b
        ret
dos_last_record_length:
        add a,c
        ld c,b
        ret

; CAS IN CHAR. END_OF_TEXT is an error too, but reading can go on after it.
; Exit: a status; A = the character. Corrupts IX.
dos_in_char:
        push bc
        push de
        push hl
        call dos_take_character
        pop hl
        pop de
        pop bc
        ret
dos_take_character:
        call dos_begin
        ld c,STREAM_BY_CHARACTER
        call dos_use_input
        ld a,(ix+STREAM_HEADER+HEADER_REAL_LENGTH)
        or (ix+STREAM_HEADER+HEADER_REAL_LENGTH+1)
        or (ix+STREAM_HEADER+HEADER_REAL_LENGTH+2)
        jr z,dos_end_of_file
        ld a,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH)
        or (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1)
        call z,dos_fill_buffer
        jr z,dos_end_of_file
        ld l,(ix+STREAM_POINTER)
        ld h,(ix+STREAM_POINTER+1)
        rst RST_RAM_LAM
        push af
        ld de,1
        call dos_move_input
        pop af
        cp END_OF_TEXT
        scf
        ret nz
        or a
        ret
dos_end_of_file:
        or FILE_ERROR_END
        ret

; Exit: zero, and A = 0, if there was nothing left to read. Corrupts BC, DE, HL.
dos_fill_buffer:
        ld e,(ix+STREAM_BUFFER)
        ld d,(ix+STREAM_BUFFER+1)
        ld (ix+STREAM_POINTER),e
        ld (ix+STREAM_POINTER+1),d
        push de
        ld bc,FILE_BUFFER_SIZE
        call dos_read_bytes
        ex de,hl
        pop de
        xor a
        sbc hl,de
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH),l
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1),h
        ret

; Moves on by DE characters: 1 or -1. Corrupts AF and HL.
dos_move_input:
        ld l,(ix+STREAM_POINTER)
        ld h,(ix+STREAM_POINTER+1)
        add hl,de
        ld (ix+STREAM_POINTER),l
        ld (ix+STREAM_POINTER+1),h
        ld l,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH)
        ld h,(ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1)
        or a
        sbc hl,de
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH),l
        ld (ix+STREAM_HEADER+HEADER_BLOCK_LENGTH+1),h
        ld l,(ix+STREAM_HEADER+HEADER_REAL_LENGTH)
        ld h,(ix+STREAM_HEADER+HEADER_REAL_LENGTH+1)
        ld a,(ix+STREAM_HEADER+HEADER_REAL_LENGTH+2)
        or a
        sbc hl,de
        sbc a,d
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH),l
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH+1),h
        ld (ix+STREAM_HEADER+HEADER_REAL_LENGTH+2),a
        ret

; CAS TEST EOF. Exit: a status, which is a failure at the end of the file. Corrupts IX.
dos_test_eof:
        call dos_in_char
        ret nc

; CAS RETURN: puts back the character last read. Keeps all registers.
dos_in_return:
        push af
        push de
        push hl
        push ix
        point_ix WORK_INPUT
        ld de,-1
        call dos_move_input
        pop ix
        pop hl
        pop de
        pop af
        ret
