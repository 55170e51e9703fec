; The text cursor. It may rest outside the window; it is brought inside, rolling the window
; if need be, only when it is used.

; Entry: A = a logical column, or row. Corrupt AF, HL.
txt_set_column:
        push af
        call txt_get_cursor
        pop af
        ld h,a
        jr txt_set_cursor
txt_set_row:
        push af
        call txt_get_cursor
        pop af
        ld l,a

; Entry: H = a logical column, L = a logical row. Corrupts AF, HL.
txt_set_cursor:
        call txt_to_physical

; Entry: H = a physical column, L = a physical row. Corrupts AF.
txt_move_cursor:
        call TXT_UNDRAW_CURSOR
txt_put_cursor:
        ld (txt_cursor),hl
        jp TXT_DRAW_CURSOR

; Exit: H = the logical column, L = the logical row, A = the roll count. Corrupts F.
txt_get_cursor:
        ld hl,(txt_cursor)
        call txt_to_logical
        ld a,(txt_roll_count)
        ret

; Convert the position in HL. Corrupt AF.
txt_to_physical:
        ld a,(txt_top_left)
        dec a
        add a,l
        ld l,a
        ld a,(txt_top_left + 1)
        dec a
        add a,h
        ld h,a
        ret
txt_to_logical:
        push de
        ld de,(txt_top_left)
        ld a,l
        sub e
        inc a
        ld l,a
        ld a,h
        sub d
        inc a
        ld h,a
        pop de
        ret

; Entry: H = a logical column, L = a logical row.
; Exit: HL = where a character would go; carry unless the window would roll, and then
; B = &FF for up or 0 for down. Corrupts AF, B.
txt_validate:
        call txt_to_physical
        call txt_bring_inside
        push af
        call txt_to_logical
        pop af
        ret

; As TXT VALIDATE, with physical positions.
txt_bring_inside:
        ld a,(txt_bottom_right + 1)
        cp h
        jp p,txt_not_past_right
        ld a,(txt_top_left + 1)
        ld h,a
        inc l
txt_not_past_right:
        ld a,(txt_top_left + 1)
        dec a
        cp h
        jp m,txt_not_past_left
        ld a,(txt_bottom_right + 1)
        ld h,a
        dec l
txt_not_past_left:
        ld a,(txt_top_left)
        ld b,a
        dec a
        cp l
        jp m,txt_not_above
        ld l,b
        xor a
        ld b,a
        ret
txt_not_above:
        ld a,(txt_bottom_right)
        cp l
        scf
        ret p
        ld l,a
        ld b,-1
        or a
        ret

; Removes the cursor's blob, then brings the cursor inside the window.
; Exit: HL = its position. Corrupts AF, BC, DE.
txt_lift_cursor:
        call TXT_UNDRAW_CURSOR
txt_settle_cursor:
        ld hl,(txt_cursor)
        call txt_bring_inside
        ld (txt_cursor),hl
        ret c
        push hl
        ld hl,txt_roll_count
        ld a,b
        or 1
        add a,(hl)
        ld (hl),a
        call txt_get_window
        ld a,(txt_paper)
        push af
        call c,scr_sw_roll
        pop af
        call nc,scr_hw_roll
        pop hl
        ret

; Shows or removes the cursor's blob if the cursor is enabled and on. Corrupts AF.
txt_draw_cursor:
        ld a,(txt_state)
        and CURSOR_HIDDEN
        ret nz

; Show or remove a blob at the cursor. Corrupt AF.
txt_place_cursor:
txt_remove_cursor:
        push bc
        push de
        push hl
        call txt_settle_cursor
        ld bc,(txt_pen)
        call scr_char_invert
        pop hl
        pop de
        pop bc
        ret

; The system's switch for the cursor. All registers are preserved.
txt_cur_on:
        push af
        ld a,1 shl CURSOR_OFF_BIT
        call txt_clear_state
        pop af
        ret
txt_cur_off:
        push af
        ld a,1 shl CURSOR_OFF_BIT
        call txt_set_state
        pop af
        ret

; Let the stream print, with its cursor enabled, or stop it. Corrupt AF.
txt_vdu_enable:
        ld a,VDU_AND_CURSOR_DISABLED
        call txt_clear_state
txt_forget_control:
        xor a
        ld (txt_control_length),a
        ret
txt_vdu_disable:
        ld a,VDU_AND_CURSOR_DISABLED
        call txt_set_state
        jr txt_forget_control

; The user's switch for the cursor. Corrupt AF.
txt_cur_enable:
        ld a,1 shl CURSOR_DISABLED_BIT

; Clear or set the bits A of the stream's state. Corrupt AF.
txt_clear_state:
        call txt_open_state
        cpl
        and (hl)
        jr txt_close_state
txt_cur_disable:
        ld a,1 shl CURSOR_DISABLED_BIT
txt_set_state:
        call txt_open_state
        or (hl)
txt_close_state:
        ld (hl),a
        pop hl
        jp TXT_DRAW_CURSOR

; Removes the blob. Exit: HL = txt_state, with the old HL left on the stack.
txt_open_state:
        ex (sp),hl
        push hl
        push af
        call TXT_UNDRAW_CURSOR
        pop af
        ld hl,txt_state
        ret
