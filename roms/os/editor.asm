; The line editor.
;
; While it runs, HL = the character at the cursor, B = the number of characters before the
; cursor and C = the length of the text. The copy cursor is kept as a logical position with
; the roll count taken off its row, so that it follows the text; its column is 0 when it is
; not in use.

LINE_LIMIT              equ 255
LEFT                    equ 2           ; directions, in the order of the cursor keys
RIGHT                   equ 3

; Lets the user edit a line, which starts at the text cursor.
; Entry: HL = a buffer of 256 bytes holding text that ends with a zero.
; Exit: carry after Enter, zero after Esc; A = that key. Corrupts F.
edit_line:
        push bc
        push de
        push hl
        call edit_drop_copy_cursor
        ld bc,0
        push hl
edit_measure:
        ld a,(hl)
        or a
        jr z,edit_measured
        inc hl
        inc c
        jr edit_measure
edit_measured:
        pop hl
        call edit_show_rest
        ; The cursor starts after a line number and its space.
        ld e,0
edit_skip_number:
        ld a,(hl)
        cp e
        jr z,edit_skip_space
        sub "0"
        cp 10
        jr nc,edit_next_key
        call edit_right
        ld e," "
        jr edit_skip_number
edit_skip_space:
        call edit_right
edit_next_key:
        call edit_toggle_copy_cursor
        call txt_cur_on
        call km_wait_char
        call txt_cur_off
        call edit_toggle_copy_cursor
        cp CHAR_CR
        jr z,edit_finish
        cp KEY_ESCAPE
        jr z,edit_finish
        call edit_obey
        jr edit_next_key
edit_finish:
        push af
        call edit_to_end
        pop af
        cp KEY_ESCAPE
        jr c,edit_done
        push af
        ld hl,edit_break_message
        call mc_print_text
        call txt_get_cursor
        dec h
        ld hl,edit_new_line
        call nz,mc_print_text
        pop af
edit_done:
        pop hl
        pop de
        pop bc
        ret

edit_break_message:
        defb "*Break", "*" + LAST_CHARACTER
edit_new_line:
        defb CHAR_CR, CHAR_LF + LAST_CHARACTER

; The routines below take and give back HL, B and C as described above, and corrupt AF, DE.

; Entry: A = a key.
edit_obey:
        cp CHAR_DELETE
        jr z,edit_delete
        cp CHAR_CLEAR
        jr z,edit_clear
        cp KEY_COPY
        jp z,edit_copy
        cp KEY_INSERT
        jr z,edit_toggle_overwrite
        cp KEY_BREAK_MARK
        ret z
        or a
        ret z
        cp KEY_UP
        jr c,edit_type
        cp KEY_ESCAPE
        jr nc,edit_type
        ld e,a
        and 3
        ld d,a                          ; up, down, left or right
        bit 2,e
        jp nz,edit_move_copy_cursor
        inc c
        dec c
        jp z,edit_roam
        bit 3,e
        jp nz,edit_leap
        jp edit_move

edit_toggle_overwrite:
        ld a,(edit_overwrite)
        cpl
        ld (edit_overwrite),a
        ret

edit_delete:
        inc b
        dec b
        jr z,edit_refuse
        call edit_left
edit_clear:
        ld a,b
        cp c
        jr z,edit_refuse
        push hl
        ld d,h
        ld e,l
edit_close_up:
        inc hl
        ld a,(hl)
        ld (de),a
        inc de
        or a
        jr nz,edit_close_up
        ; A space stands in for the end mark while the text is shown, to rub out its old end.
        dec de
        ld a," "
        ld (de),a
        pop hl
        push de
        call edit_show_rest
        pop de
        xor a
        ld (de),a
        dec c
        ld d,LEFT
        jr edit_copy_follows

edit_refuse:
        ld a,CHAR_BELL
        jp txt_output

; Entry: A = a character.
edit_type:
        ld e,a
        ld a,b
        cp c
        jr z,edit_insert
        ld a,(edit_overwrite)
        or a
        jr z,edit_insert
        ld (hl),e
edit_write_next:
        ld a,(hl)
        call edit_write
        inc hl
        inc b
        ret
edit_insert:
        inc c
        jr nz,edit_open_up
        dec c
        jr edit_refuse
edit_open_up:
        push hl
edit_shift_up:
        ld a,(hl)
        ld (hl),e
        inc hl
        ld e,a
        or a
        jr nz,edit_shift_up
        ld (hl),a
        pop hl
        call edit_write_next
        call edit_show_rest
        ld d,RIGHT

; Keeps the copy cursor on its character, if that has just moved. Entry: D = the direction.
edit_copy_follows:
        ld a,(edit_copy_covered)
        or a
        ret z
        jp edit_move_copy_cursor

; Writes the text from the cursor on, leaving the cursor where it is, and notes whether it
; covers the copy cursor.
edit_show_rest:
        xor a
        ld (edit_copy_covered),a
        ld a,c
        sub b
        ret z
        push bc
        push hl
        ld b,a
        ld c,a
edit_show_next:
        push bc
        push hl
        call edit_compare_cursors
        jr nc,edit_show_character
        jr nz,edit_show_character
        sbc a,a
        ld (edit_copy_covered),a
edit_show_character:
        pop hl
        pop bc
        ld a,(hl)
        call edit_write
        inc hl
        djnz edit_show_next
        ld b,c
        ld a,CHAR_LEFT
edit_show_back:
        call txt_output
        djnz edit_show_back
        pop hl
        pop bc
        ret

; Entry: D = the direction.
edit_move:
        ld e,1
        bit 1,d
        jr nz,edit_move_by
        push de
        push hl
        call txt_get_window
        ld a,d
        sub h
        inc a
        pop hl
        pop de
        ld e,a

; Moves E characters back, or on if bit 0 of D is set, or refuses if the text is too short.
edit_move_by:
        ld a,b
        bit 0,d
        jr z,edit_move_checked
        ld a,c
        sub b
edit_move_checked:
        cp e
        jp c,edit_refuse

; As above, stopping at the text's end.
edit_move_up_to:
        inc e
edit_move_next:
        dec e
        ret z
        bit 0,d
        push af
        call z,edit_left
        pop af
        call nz,edit_right
        jr edit_move_next

; With Control: to either end of the text, or of the row.
edit_leap:
        bit 1,d
        jr z,edit_to_either_end
        push hl
        push bc
        push de
        call txt_settle_cursor
        pop de
        ld a,(txt_top_left + 1)
        ld e,a
        bit 0,d
        jr z,edit_leap_in_row
        ld e,h
        ld a,(txt_bottom_right + 1)
        ld h,a
edit_leap_in_row:
        ld a,h
        sub e
        ld e,a
        pop bc
        pop hl
        jr edit_move_up_to
edit_to_end:
        ld d,1
edit_to_either_end:
        ld e,LINE_LIMIT
        jr edit_move_up_to

; Move by one character, unless the text ends there. DE is kept.
edit_left:
        ld a,b
        or a
        ret z
        dec b
        dec hl
        ld a,CHAR_LEFT
        jp txt_output
edit_right:
        ld a,b
        cp c
        ret z
        inc b
        inc hl
        ld a,CHAR_TAB
        jp txt_output

; With no text, the cursor keys move about the window. Entry: D = the direction.
edit_roam:
        push hl
        ld hl,edit_roaming_codes
        ld a,d
        call kl_add_to_hl
        ld a,(hl)
        pop hl
        jp txt_output
edit_roaming_codes:
        defb CHAR_UP, CHAR_LF, CHAR_LEFT, CHAR_TAB

; Types the character under the copy cursor, which moves on. On an empty line the copy
; cursor may start from the text cursor.
edit_copy:
        push hl
        push bc
        ld e,c
        call edit_find_copy_cursor
        jr c,edit_copy_character
        ld a,e
        cp 1
edit_copy_character:
        call c,TXT_UNWRITE
        pop bc
        pop hl
        jp nc,edit_refuse
        push af
        ld d,RIGHT
        call edit_move_copy_cursor
        pop af
        jp edit_type

; Entry: D = the direction.
edit_move_copy_cursor:
        push hl
        push bc
        call edit_find_copy_cursor
        ld a,d
        and 1
        add a,a
        dec a
        bit 1,d
        jr nz,edit_copy_across
        add a,l
        ld l,a
        jr edit_copy_moved
edit_copy_across:
        add a,h
        ld h,a
edit_copy_moved:
        call txt_bring_inside
        jr nc,edit_copy_stays
        ld a,(txt_roll_count)
        ld b,a
        ld a,l
        sub b
        ld l,a
        inc h
        ld (edit_copy_cursor),hl
edit_copy_stays:
        pop bc
        pop hl
        ret

; Exit: carry and HL = the copy cursor's physical position; or no carry and HL = the text
; cursor's. Corrupts AF, BC. DE is kept.
edit_find_copy_cursor:
        push de
        call txt_settle_cursor
        ex de,hl
        ld hl,(edit_copy_cursor)
        ld a,(txt_roll_count)
        add a,l
        ld l,a
        ld a,h
        dec h
        or a
        call nz,txt_bring_inside
        jr c,edit_copy_found
        call edit_drop_copy_cursor
        ex de,hl
edit_copy_found:
        pop de
        ret

; As edit_find_copy_cursor, and zero if the position is the text cursor's. Corrupts DE too.
edit_compare_cursors:
        call edit_find_copy_cursor
        rr b
        ld de,(txt_cursor)
        ld a,h
        xor d
        ld d,a
        ld a,l
        xor e
        or d
        ld a,b
        rla
        ret

; Exit: no carry. Corrupts A.
edit_drop_copy_cursor:
        xor a
        ld (edit_copy_cursor + 1),a
        ret

; Shows or removes the copy cursor, unless the text cursor covers it. Keeps AF.
edit_toggle_copy_cursor:
        push af
        push bc
        push hl
        call edit_compare_cursors
        ld bc,(txt_pen)
        call nz,scr_char_invert
        pop hl
        pop bc
        pop af
        ret

; Writes the character in A, even a control code. Keeps DE.
edit_write:
        push bc
        push de
        push hl
        call txt_wr_char
        pop hl
        pop de
        pop bc
        ret
