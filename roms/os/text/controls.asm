; Control codes.
;
; The table in RAM gives each code's number of parameters and its routine. A routine gets
; A and C = the last byte, B = the number of bytes, and HL = the address of the code, which
; its parameters follow. It may corrupt AF, BC, DE, HL.

CONTROL_CODES           equ 32
CONTROL_BUFFER_SIZE     equ 10
PARAMETER_COUNT_MASK    equ &0F
        variable UNLESS_DISABLED, &80, 0 ; the 464 obeys every code while the VDU is disabled

control macro parameters, routine
        defb parameters + UNLESS_DISABLED
        defw routine
        endm

txt_default_controls:
        control 0, txt_stay
        control 1, txt_wr_char
        control 0, txt_cur_disable
        control 0, txt_cur_enable
        control 1, scr_set_mode
        control 1, gra_wr_char
        defb 0
        defw txt_vdu_enable
        control 0, txt_ring_bell
        control 0, txt_step_left
        control 0, txt_step_right
        control 0, txt_step_down
        control 0, txt_step_up
        control 0, txt_clear_window
        control 0, txt_carriage_return
        control 1, txt_set_paper
        control 1, txt_set_pen
        control 0, txt_clear_character
        control 0, txt_clear_row_start
        control 0, txt_clear_row_end
        control 0, txt_clear_window_start
        control 0, txt_clear_window_end
        control 0, txt_vdu_disable
        control 1, txt_control_back
        control 1, scr_access
        control 0, txt_inverse
        control 9, txt_control_symbol
        control 4, txt_control_window
        defb 0
        defw txt_do_nothing
        control 3, txt_control_ink
        control 2, txt_control_border
        control 0, txt_home
        control 2, txt_control_locate

; Exit: HL = the control code table.
txt_get_controls:
        ld hl,txt_control_table
txt_do_nothing:
        ret

; Entry: A = a character, a control code or one's parameter. Corrupts AF, BC, DE, HL.
txt_out_action:
        ld c,a
        ld a,(txt_graphic)
        or a
        ld a,c
        jp nz,gra_wr_char
        ld hl,txt_control_length
        ld b,(hl)
        inc b
        djnz txt_collect_control
        cp CONTROL_CODES
        jp nc,txt_wr_char
txt_collect_control:
        ld a,b
        cp CONTROL_BUFFER_SIZE
        jp nc,txt_forget_control
        inc b
        ld (hl),b
        ld e,b
        ld d,0
        add hl,de
        ld (hl),c
        ld a,(txt_control_buffer)
        ld l,a
        add a,a
        add a,l
        ld e,a
        ld hl,txt_control_table
        add hl,de
        ld a,(hl)
        and PARAMETER_COUNT_MASK
        cp b
        ret nc
        ld a,(txt_state)
        and (hl)
        jp m,txt_forget_control
        inc hl
        call kl_word_at_hl
        ld hl,txt_control_buffer
        ld a,c
        call PCDE_INSTRUCTION
        jp txt_forget_control

txt_ring_bell:
        push ix
        ld hl,txt_bell_sound
        call sound_queue
        pop ix
        ret
txt_bell_sound:
        defb SOUND_FLUSH + ALL_CHANNELS, 0, 0
        defw 90
        defb 0, 11
        defw 20

txt_stay:
        if MODEL = 464
        ret
        else
        ld de,0
        jr txt_step
        endif
txt_step_left:
        ld de,&FF00
        jr txt_step
txt_step_right:
        ld de,&0100
        jr txt_step
txt_step_down:
        ld de,&0001
        jr txt_step
txt_step_up:
        ld de,&00FF
txt_step:
        push de
        call txt_lift_cursor
        pop de
        ld a,h
        add a,d
        add hl,de
        ld h,a
        jp txt_put_cursor

txt_carriage_return:
        call txt_lift_cursor
        ld a,(txt_top_left + 1)
        ld h,a
        jp txt_put_cursor

txt_home:
        ld hl,(txt_top_left)
        jp txt_move_cursor

txt_control_locate:
        inc hl
        ld h,(hl)
        ld l,c
        jp txt_set_cursor

; Clears the window and homes the cursor. Corrupts AF, BC, DE, HL.
txt_clear_window:
        call TXT_UNDRAW_CURSOR
        call txt_get_window
        ld (txt_cursor),hl
        jr txt_clear_box

txt_clear_character:
        call txt_lift_cursor
        ld d,h
        ld e,l
        jr txt_clear_box

txt_clear_window_end:
        call txt_clear_row_end
        call txt_get_window
        ld a,(txt_cursor)
        ld l,a
        inc l
        cp e
        ret nc
        jr txt_clear_box_beside

txt_clear_window_start:
        call txt_clear_row_start
        call txt_get_window
        ld a,(txt_cursor)
        dec a
        cp l
        ret c
        ld e,a
txt_clear_box_beside:
        ld a,(txt_paper)
        jp scr_fill_box

txt_clear_row_end:
        call txt_lift_cursor
        ld de,(txt_bottom_right)
        ld e,l
        jr txt_clear_box

txt_clear_row_start:
        call txt_lift_cursor
        ld d,h
        ld e,l
        ld a,(txt_top_left + 1)
        ld h,a
txt_clear_box:
        call txt_clear_box_beside
        jp TXT_DRAW_CURSOR

txt_control_back:
        and 1
        jp txt_set_back

txt_control_symbol:
        inc hl
        ld a,(hl)
        inc hl
        jp txt_set_matrix

; The parameters are physical: left, right, top, bottom.
txt_control_window:
        inc hl
        ld b,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld l,(hl)
        ld h,b
        ld e,c
        jp txt_win_enable

txt_control_ink:
        inc hl
        ld a,(hl)
        inc hl
        ld b,(hl)
        jp scr_set_ink

txt_control_border:
        inc hl
        ld b,(hl)
        jp scr_set_border
