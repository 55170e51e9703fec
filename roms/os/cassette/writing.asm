; Cassette pack: the output stream.
; Its header's block length counts the bytes that wait, from the header's address on.

CAS_FILE_GAP            equ 255         ; hundredths of a second before a file, and twice that after it

; Opens a file for writing.
; Entry: HL -> the name, B = its length; DE -> a buffer of 2K.
; Exit: a status; HL -> the header. Corrupts BC, DE, IX.
cas_out_open:
        ld ix,cas_output
        push de
        call cas_open_stream
        pop de
        ret nc
        ld (cas_out_header+HEADER_ADDRESS),de
        ret

        entry_on 6128, &29A6, cas_read

; Writes the character in A. Exit: a status.
cas_out_char:
        push ix
        push bc
        push de
        push hl
        push af
        ld ix,cas_output
        ld a,CAS_BY_CHARACTER
        call cas_commit_stream
        jr nc,cas_out_char_end
        bit 3,(ix+CAS_HEADER+HEADER_BLOCK_LENGTH+1)
        call nz,cas_write_block
cas_out_char_end:
        pop bc
        jr nc,cas_out_char_failed
        ld hl,(cas_out_header+HEADER_BLOCK_LENGTH)
        inc hl
        ld (cas_out_header+HEADER_BLOCK_LENGTH),hl
        ld de,(cas_output+CAS_BUFFER)
        add hl,de
        ld (cas_output+CAS_POINTER),hl
        dec hl
        ld (hl),b
        call cas_done
cas_out_char_failed:
        pop hl
        pop de
        pop bc
        pop ix
        ret

; Writes a whole file, but for its last block, which goes when the stream is closed.
; Entry: HL -> the data, DE = its length, BC = its entry address, A = its type.
; Exit: a status. Corrupts BC, DE, HL, IX.
cas_out_direct:
        ld ix,cas_output
        push af
        ld a,(ix+CAS_STATE)
        dec a
        jr z,cas_out_is_unused
        pop af
        jp cas_wrong_state
cas_out_is_unused:
        pop af
        ld (ix+CAS_STATE),CAS_DIRECTLY
        ld (cas_out_header+HEADER_TYPE),a
        ld (cas_out_header+HEADER_LENGTH),de
        ld (cas_out_header+HEADER_ENTRY),bc
cas_out_next_block:
        ld (cas_out_header+HEADER_ADDRESS),hl
        ld (cas_out_header+HEADER_BLOCK_LENGTH),de
        ld bc,FILE_BUFFER_SIZE
        add hl,bc
        ex de,hl
        or a
        sbc hl,bc
        jp c,cas_done
        jp z,cas_done
        ld (cas_out_header+HEADER_BLOCK_LENGTH),bc
        push de
        push hl
        call cas_write_block
        pop de
        pop hl
        jr c,cas_out_next_block
        ret

; Writes the last block and closes the output stream. Exit: a status. Corrupts BC, DE, HL, IX.
cas_out_close:
        ld a,(cas_output+CAS_STATE)
        or a
        jp z,cas_wrong_state
        cp CAS_BROKEN
        jr z,cas_out_abandon
        ld hl,(cas_out_header+HEADER_BLOCK_LENGTH)
        ld a,h
        or l
        jr z,cas_out_abandon
        ld a,&FF
        ld (cas_out_header+HEADER_IS_LAST),a
        call cas_write_block
        ret nc

; Closes the output stream without writing what waits.
cas_out_abandon:
        xor a
        ld (cas_output+CAS_STATE),a
        jp cas_done

; Writes the bytes that wait as one block. Exit: a status. Corrupts BC, DE, HL, IX.
cas_write_block:
        ld a,(cas_out_header+HEADER_IS_FIRST)
        ld hl,cas_text_record
        call cas_prompt_and_start
        jr nc,cas_output_broken
        ld hl,cas_text_saving
        ld de,cas_out_header
        call cas_report_progress
        ld a,(cas_out_header+HEADER_IS_FIRST)
        call cas_leave_gap
        ld hl,cas_out_header
        ld de,HEADER_SIZE
        ld a,CAS_HEADER_SYNC
        call c,cas_write
        ld hl,(cas_out_header+HEADER_ADDRESS)
        ld de,(cas_out_header+HEADER_BLOCK_LENGTH)
        ld a,CAS_DATA_SYNC
        call c,cas_write
        ld a,(cas_out_header+HEADER_IS_LAST)
        call c,cas_leave_gap
        ld a,(cas_out_header+HEADER_IS_LAST)
        call c,cas_leave_gap
        jr nc,cas_output_broken
        ld a,(cas_out_header+HEADER_IS_LAST)
        call cas_end_progress
        call cas_stop_motor
        ld hl,cas_out_header+HEADER_BLOCK
        inc (hl)
        xor a
        ld (cas_out_header+HEADER_IS_FIRST),a
        ld h,a
        ld l,a
        ld (cas_out_header+HEADER_BLOCK_LENGTH),hl
        jp cas_done
cas_output_broken:
        ld ix,cas_output
        jp cas_break

; Lets blank tape go by, unless A = 0. Exit: no carry for Esc.
cas_leave_gap:
        or a
        scf
        ret z
        ld b,CAS_FILE_GAP
        jp cas_pause
