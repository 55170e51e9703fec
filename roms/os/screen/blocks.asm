; Filling, inverting and rolling parts of the screen.

; Entry: A = an encoded pen; H and D = the left and right columns, L and E = the top and
; bottom rows. Corrupts AF, BC, DE, HL.
scr_fill_box:
        ld c,a
        call scr_box_in_bytes

; Entry: C = an encoded pen, HL = the top left address, D = the width in bytes,
; E = the height in lines. Corrupts AF, B, E, HL.
scr_flood_box:
        push hl
        ld a,d
        call scr_bytes_wrap
        jr c,scr_flood_wrapping
        ld (hl),c
        ld a,d
        dec a
        jr z,scr_flood_next
        push de
        push bc
        ld c,a
        ld b,0
        ld d,h
        ld e,l
        inc de
        ldir
        pop bc
        pop de
scr_flood_next:
        pop hl
        call scr_next_line
        dec e
        jr nz,scr_flood_box
        ret
scr_flood_wrapping:
        ld b,d
scr_flood_byte:
        ld (hl),c
        call scr_next_byte
        djnz scr_flood_byte
        jr scr_flood_next

; Entry: a box as for SCR FILL BOX. Exit: the box as for SCR FLOOD BOX. Corrupts AF, B.
scr_box_in_bytes:
        ld a,e
        sub l
        inc a
        add a,a
        add a,a
        add a,a
        ld e,a
        ld a,d
        sub h
        inc a
        ld d,a
        call scr_char_position
        xor a
scr_box_width:
        add a,d
        djnz scr_box_width
        ld d,a
        ret

; Swaps two pens within a character.
; Entry: B and C = the encoded pens, H = the column, L = the row. Corrupts AF, BC, HL.
scr_char_invert:
        push de
        ld a,b
        xor c
        ld c,a
        keep_pace 340
        call scr_char_position
        ld d,LINE_STEP
scr_invert_column:
        ld e,h
scr_invert_byte:
        ld a,(hl)
        xor c
        ld (hl),a
        ld a,h
        add a,d
        ld h,a
        and LINE_MASK
        jr nz,scr_invert_byte
        ld h,e
        call scr_next_byte
        djnz scr_invert_column
        pop de
        ret

; Rolls the whole screen by moving its offset.
; Entry: B = 0 to roll down, else up; A = the encoded pen for the new row.
; Corrupts AF, BC, DE, HL.
scr_hw_roll:
        ld c,a
        ld hl,(scr_offset)
        ld de,ROW_BYTES
        ld a,SCREEN_ROWS - 1
        inc b
        djnz scr_hw_roll_move
        ld de,-ROW_BYTES
        xor a
scr_hw_roll_move:
        add hl,de
        ld e,a
        call mc_wait_flyback
        call scr_set_offset
        ld l,e
        ld h,0
        call scr_char_position
        ld de,ROW_BYTES * 256 + 8
        jr scr_flood_box

; Rolls a box by copying it.
; Entry: B = 0 to roll down, else up; A = the encoded pen for the new row; the box as for
; SCR FILL BOX. Corrupts AF, BC, DE, HL.
scr_sw_roll:
        ld c,a
        push bc
        ld a,e
        sub l
        inc b
        djnz scr_sw_roll_from_top
        ld l,e
scr_sw_roll_from_top:
        push af
        call scr_box_in_bytes
        pop af
        pop bc
        ld e,a
        or a
        jr z,scr_sw_roll_clear
        call mc_wait_flyback
scr_sw_roll_row:
        push de
        push bc
        ld c,d
        ld d,h
        ld e,l
        ld a,b
        or a
        push af
        call nz,scr_next_row
        pop af
        call z,scr_prev_row
        push hl
        call scr_copy_row
        pop hl
        pop bc
        pop de
        dec e
        jr nz,scr_sw_roll_row
scr_sw_roll_clear:
        ld e,8
        jp scr_flood_box

; Copies the eight lines of part of a row.
; Entry: HL = the source, DE = the destination, C = the width in bytes.
; Corrupts AF, B, DE, HL.
scr_copy_row:
        ld a,c
        call scr_bytes_wrap
        ex de,hl
        ld a,c
        call nc,scr_bytes_wrap
        ex de,hl
        sbc a,a
        ld b,a                          ; 0 if LDIR will do
scr_copy_line:
        push bc
        push de
        push hl
        inc b
        djnz scr_copy_wrapping
        ldir
scr_copy_next_line:
        keep_pace 48
        pop hl
        pop de
        pop bc
        ld a,d
        add a,LINE_STEP
        ld d,a
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        jr nz,scr_copy_line
        ret
scr_copy_wrapping:
        ld a,(hl)
        ld (de),a
        call scr_next_byte
        ex de,hl
        call scr_next_byte
        ex de,hl
        dec c
        jr nz,scr_copy_wrapping
        jr scr_copy_next_line
