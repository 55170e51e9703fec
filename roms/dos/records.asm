; Records of 128 bytes on the active drive, through a buffer that holds one sector, and the
; blocks that files are made of. Records are counted from the start of the directory.

; Entry: A = an offset in the active drive's parameter block.
; Exit: A = the byte there and HL -> it; or HL = the word there. Corrupt F.
dos_parameter:
        push de
        ld e,(iy+WORK_ACTIVE_DRIVE)
        call bios_parameter
        pop de
        ret
dos_parameter_word:
        call dos_parameter
        jp dos_load_word

; Brings record DE into the sector buffer. The second entry is for a record at the end of a
; file: if it starts a sector, there is nothing in that sector worth reading.
; Exit: HL -> the record. Corrupt AF, BC, DE.
dos_fetch_record:
        call dos_place_record
dos_fetch_placed_record:
        push bc
        call nz,dos_load_sector
        jr dos_record_in_buffer
dos_fetch_new_record:
        call dos_place_record
dos_fetch_placed_new_record:
        push bc
        jr z,dos_record_in_buffer
        inc b
        dec b
        call nz,dos_load_sector
        call dos_claim_buffer
dos_record_in_buffer:
        pop bc
        ld c,0
        srl b
        rr c
        ld hl,(dos_sector_buffer)
        add hl,bc
        ret

; Finds record DE.
; Exit: E = the drive, D = the track, C = the sector, B = the record within it; zero if that
;       sector is in the buffer; if it is not, the buffer is free. Corrupts A and HL.
dos_place_record:
        ld a,DISC_RECORDS_PER_TRACK
        call dos_parameter_word
        ld b,h
        ld c,l
        ld a,DISC_RESERVED_TRACKS
        call dos_parameter
        ex de,hl
        ld d,a
        or a
dos_count_tracks:
        sbc hl,bc
        jr c,dos_track_found
        inc d
        jr nz,dos_count_tracks
dos_track_found:
        add hl,bc
; The same for record L of track D.
dos_place_in_track:
        ld b,l
        ld a,DISC_FIRST_SECTOR
        call dos_parameter
        ld c,a
        ld a,DISC_RECORDS_PER_SECTOR
        call dos_parameter
        ld a,b
dos_count_sectors:
        ld b,a
        sub (hl)
        jr c,dos_sector_found
        inc c
        jr nz,dos_count_sectors
dos_sector_found:
        ld e,(iy+WORK_ACTIVE_DRIVE)
        ld a,(cache_is_valid)
        or a
        jr z,dos_free_buffer
        ld hl,(cache_drive)
        sbc hl,de
        jr nz,dos_free_buffer
        ld a,(cache_sector)
        cp c
        ret z

; Empties the sector buffer, writing it first if need be. Exit: not zero. Corrupts A and HL.
dos_free_buffer:
        call dos_flush_buffer
        xor a
        ld (cache_is_valid),a
        inc a
        ret

; Reads sector C of track D on drive E into the buffer, or only labels the buffer as that one.
; Corrupt AF and HL.
dos_load_sector:
        ld hl,(dos_sector_buffer)
        call bios_read_sector
        jp nc,dos_abort_reported
dos_claim_buffer:
        ld (cache_drive),de
        ld a,c
        ld (cache_sector),a
        ld a,&FF
        ld (cache_is_valid),a
        ret

; Notes that the buffer must be written; or writes it now. Corrupt AF; the latter HL too.
dos_touch_buffer:
        ld a,&FF
        ld (cache_is_changed),a
        ret
dos_write_buffer:
        call dos_touch_buffer
dos_flush_buffer:
        ld hl,cache_is_changed
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        push bc
        push de
        ld de,(cache_drive)
        ld a,(cache_sector)
        ld c,a
        ld hl,(dos_sector_buffer)
        call bios_write_sector
        pop de
        pop bc
        ret c
        ld hl,cache_is_valid
        ld (hl),0
        jp dos_abort_reported

; Exit: carry if the disc has over 256 blocks, so that a block's number is a word. Corrupts A.
dos_has_wide_blocks:
        ld a,(dos_last_block_high)
        add a,&FF
        ret

; Entry: HL -> a block's number in a directory entry.
; Exit: DE = the number, and zero if it is 0; HL -> the next. Corrupts A.
dos_next_block:
        ld e,(hl)
        inc hl
        ld a,(dos_last_block_high)
        ld d,a
        or a
        jr z,dos_block_loaded
        ld d,(hl)
        inc hl
dos_block_loaded:
        ld a,d
        or e
        ret

; Finds where an open file's directory entry keeps the block for the file's next record.
; Entry: HL -> the file. Exit: HL -> the block's number; C = the record within the block.
; Corrupts AF, B, DE.
dos_find_block_slot:
        push hl
        ld a,FILE_RECORD
        call dos_add_a_to_hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld a,DISC_BLOCK_MASK
        call dos_parameter
        and e
        ld c,a
        ld a,DISC_BLOCK_SHIFT
        call dos_parameter
        ld b,a
dos_count_blocks:
        srl d
        rr e
        djnz dos_count_blocks
        call dos_has_wide_blocks
        ld a,e
        jr nc,dos_slot_found
        add a,a
dos_slot_found:
        and ENTRY_SIZE - ENTRY_BLOCKS - 1
        add a,FILE_ENTRY + ENTRY_BLOCKS
        pop hl
        jp dos_add_a_to_hl

; Entry: DE = a block; C = a record within it. Exit: DE = the record on the disc.
; Corrupts AF, B, HL.
dos_block_to_record:
        ld a,DISC_BLOCK_SHIFT
        call dos_parameter
        ld b,a
        ex de,hl
dos_count_records:
        add hl,hl
        djnz dos_count_records
        add hl,bc
        ex de,hl
        ret

; Entry: DE = a block. Exit: no carry if the disc has no such block; else HL -> its byte in
; the map of blocks in use, and A = its bit. Corrupts F.
dos_find_block_bit:
        ld a,DISC_LAST_BLOCK
        call dos_parameter_word
        or a
        sbc hl,de
        ccf
        ret nc
        push bc
        push de
        ld a,e
        and 7
        ld b,a
        rept 3
        srl d
        rr e
        endm
        ld a,DRIVE_ALLOCATION
        call dos_drive_table
        call big_place_map
        add hl,de
        inc b
        ld a,1
dos_shift_block_bit:
        rrca
        djnz dos_shift_block_bit
        pop de
        pop bc
        scf
        ret

; Entry: A = the offset of a pointer in the active drive's header.
; Exit: HL = the pointer. Corrupts AF.
dos_drive_table:
        ld hl,(bios_drive_headers)
        bit 0,(iy+WORK_ACTIVE_DRIVE)
        jr z,dos_drive_header_found
        add a,DRIVE_STRIDE
dos_drive_header_found:
        call dos_add_a_to_hl
        jp dos_load_word

; Marks the blocks of the directory entry at HL as in use (C = &FF) or free (C = 0).
; Exit: B = how many there are. Corrupts AF.
dos_mark_blocks:
        push de
        push hl
        ld a,ENTRY_BLOCKS
        call dos_add_a_to_hl
        ld a,l
        add a,ENTRY_SIZE - ENTRY_BLOCKS
        ld b,0
dos_mark_block:
        push af
        call dos_next_block
        jr z,dos_block_marked
        inc b
        push hl
        call dos_find_block_bit
        jr nc,dos_block_beyond_disc
        ld e,a
        ld a,c
        xor (hl)
        and e
        xor (hl)
        ld (hl),a
dos_block_beyond_disc:
        pop hl
dos_block_marked:
        pop af
        cp l
        jr nz,dos_mark_block
        pop hl
        pop de
        ret

; Finds the first free block from DE on.
; Exit: no carry if there is none; else DE = it, and HL and A as from dos_find_block_bit.
dos_find_free_block:
        call dos_find_block_bit
        ret nc
        push af
        and (hl)
        jr z,dos_free_block_found
        ld a,(hl)
        inc a
        jr nz,dos_try_next_block
        ld a,e                          ; the whole byte is taken
        or 7
        ld e,a
dos_try_next_block:
        pop af
        inc de
        jr dos_find_free_block
dos_free_block_found:
        pop af
        ret

; Entry: HL = a number of blocks. Exit: HL = their size in K. Corrupts AF and B.
dos_blocks_to_kilobytes:
        push hl
        ld a,DISC_BLOCK_SHIFT
        call dos_parameter
        pop hl
dos_double_size:
        cp 3 + 1                        ; 1K is 2^3 records
        ret c
        add hl,hl
        dec a
        jr dos_double_size
