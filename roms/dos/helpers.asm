; Small routines that the whole disc system uses.

; HL = IY + HL. Corrupts the carry.
dos_locate:
        push de
        push iy
        pop de
        add hl,de
        pop de
        ret

; HL = HL + A. Corrupts AF.
dos_add_a_to_hl:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; HL = the word at HL. Corrupts A.
dos_load_word:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Stores DE at HL, and moves HL past it.
dos_store_word:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ret

; Clears BC bytes, at least two, from HL. Corrupts F, BC, DE, HL.
dos_clear:
        ld (hl),0
        ld d,h
        ld e,l
        inc de
        dec bc
        ldir
        ret

; Notes the stack, so that an error can return straight from the caller. Keeps all registers.
dos_begin:
        push hl
        push af
        ld hl,3 * 2
        add hl,sp
        ld (iy+WORK_STACK),l
        ld (iy+WORK_STACK+1),h
        pop af
        pop hl
        ret

; Ends the command after the error in A, which the user has been told about.
dos_abort_reported:
        or ERROR_REPORTED
        cp a

; Ends the command with the status in AF.
dos_abort:
        ld l,(iy+WORK_STACK)
        ld h,(iy+WORK_STACK+1)
        ld sp,hl
        ret

; Ends the command because its stream is not open, or not in the way that it needs.
dos_wrong_state:
        ld a,FILE_ERROR_STATE
        or a
        jr dos_abort

; Exit: the status for success. Corrupts A.
dos_done:
        scf
        sbc a,a
        ret

; Commits a stream to one kind of transfer, and makes its file's drive the active one.
; Entry: IX -> the stream; A = the drive, or FILE_CLOSED; C = the kind. Corrupts AF.
dos_use_stream:
        cp FILE_CLOSED
        jr z,dos_wrong_state
        call dos_activate_drive
        ld a,(ix+STREAM_MODE)
        cp c
        ret z
        or a
        jr nz,dos_wrong_state
        ld (ix+STREAM_MODE),c
        ret

; Makes drive A the active one. Corrupts AF.
dos_activate_drive:
        push hl
        ld (iy+WORK_ACTIVE_DRIVE),a
        ld a,DISC_LAST_BLOCK + 1
        call dos_parameter
        ld (dos_last_block_high),a
        pop hl
        ret

; Starts a stream, with the header of a text file.
; Entry: IX -> the stream; DE -> its buffer; HL -> the file's user and name.
; Corrupts AF, BC, DE, HL.
dos_start_stream:
        push hl
        push de
        push ix
        pop hl
        ld bc,STREAM_HEADER + DISC_HEADER_SIZE
        call dos_clear
        pop de
        ld (ix+STREAM_BUFFER),e
        ld (ix+STREAM_BUFFER+1),d
        ld (ix+STREAM_POINTER),e
        ld (ix+STREAM_POINTER+1),d
        ld (ix+STREAM_HEADER+HEADER_ADDRESS),e
        ld (ix+STREAM_HEADER+HEADER_ADDRESS+1),d
        ld (ix+STREAM_HEADER+HEADER_TYPE),FILE_TYPE_TEXT
        dec (ix+STREAM_HEADER+HEADER_IS_FIRST)
        call dos_stream_header
        ex de,hl
        pop hl
        ld bc,ENTRY_NAME + FULL_NAME_LENGTH
        ldir
        ret

; Exit: HL -> the header of the stream at IX. Corrupts AF.
dos_stream_header:
        push ix
        pop hl
        ld a,STREAM_HEADER
        jp dos_add_a_to_hl

; Entry: HL -> a header. Exit: DE = the sum of its bytes; HL -> its checksum. Corrupts AF, B.
dos_sum_header:
        ld b,HEADER_CHECKSUM
        ld de,0
dos_sum_byte:
        ld a,e
        add a,(hl)
        ld e,a
        jr nc,dos_byte_summed
        inc d
dos_byte_summed:
        inc hl
        djnz dos_sum_byte
        ret

; Scrambles the record at HL, or unscrambles it, if the stream at IX is a protected file.
; Corrupts AF, BC, DE.
dos_scramble_if_protected:
        ld a,(ix+STREAM_HEADER+HEADER_TYPE)
        and FILE_TYPE_PROTECTED
        ret z
        ld de,dos_long_key
        call dos_apply_key
        ld de,dos_short_key
dos_apply_key:
        push hl
        ld b,RECORD_SIZE
dos_restart_key:
        push de
dos_apply_key_byte:
        ld a,(de)
        or a
        jr nz,dos_key_continues
        pop de
        jr dos_restart_key
dos_key_continues:
        xor (hl)
        ld (hl),a
        inc de
        inc hl
        djnz dos_apply_key_byte
        pop de
        pop hl
        ret

dos_long_key:
        defb &E2, &9D, &DB, &1A, &42, &29, &39, &C6, &B3, &C6, &90, &45, &8A, 0
dos_short_key:
        defb &49, &B1, &36, &F0, &2E, &1E, &06, &2A, &28, &19, &EA, 0
