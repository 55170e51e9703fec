; Building the main jumpblock and the indirections. Programs patch entries and copy them
; elsewhere, so each is three bytes that work at any address.

UPPER_ROM_OFF_ADDRESS   equ &80         ; in the high byte of a low address
MAIN_ENTRY_COUNT        equ (JUMP_RESTORE - KM_INITIALISE) / 3 + 1
LATER_ENTRY_COUNT       equ 11

; Entry: HL = a list of routines, DE = the first entry, B = how many, C = their opcode.
; Exit: HL and DE are past them. Corrupts AF, B.
jump_write_entries:
        ld a,c
        ld (de),a
        inc de
        ld a,(hl)
        ld (de),a
        inc hl
        inc de
        ld a,c
        cp OPCODE_RST + RST_LOW_JUMP
        ld a,(hl)
        jr nz,jump_write_high_byte
        or UPPER_ROM_OFF_ADDRESS
jump_write_high_byte:
        ld (de),a
        inc hl
        inc de
        djnz jump_write_entries
        ret

; Sets indirections. The call is followed by their number, the low byte of the first one's
; address, and their routines. Corrupts AF, BC, DE, HL.
jump_install:
        pop hl
        ld b,(hl)
        inc hl
        ld e,(hl)
        inc hl
        ld d,high TXT_DRAW_CURSOR
        ld c,OPCODE_JP
        call jump_write_entries
        jp (hl)

; Rebuilds the main jumpblock, but not the indirections. Corrupts AF, BC, DE, HL.
; Loaders that have wiped the jumpblock call this at its fixed address.
        variable JUMP_RESTORE_ADDRESS, &08BD, &0888
        pad_to JUMP_RESTORE_ADDRESS
jump_restore:
        ld hl,jump_table
        ld de,KM_INITIALISE
        ld bc,MAIN_ENTRY_COUNT * 256 + OPCODE_RST + RST_LOW_JUMP
        call jump_write_entries
        if MODEL = 464
        ld b,1
        call jump_write_entries
        ld de,LATER_ENTRIES
        ld b,LATER_ENTRY_COUNT
        else
        ld b,LATER_ENTRY_COUNT + 2
        endif
        call jump_write_entries
        ld hl,real_jump_table
        ld de,MATHS_ENTRIES
        ld bc,MATHS_ENTRY_COUNT * 256 + OPCODE_RST + RST_FIRM_JUMP
        call jump_write_entries
        ld hl,via_maths
        ld (MATHS_LANDMARK + 1),hl
        ret

jump_table:
        defw via_km_initialise, km_reset, via_km_wait_char, km_read_char, km_char_return
        defw km_set_expand, km_get_expand, km_exp_buffer, via_km_wait_key, km_read_key
        defw km_test_key, km_get_state, km_get_joystick, km_set_translate, km_get_translate
        defw km_set_shift, km_get_shift, km_set_control, km_get_control, km_set_repeat
        defw km_get_repeat, km_set_delay, km_get_delay, km_arm_break, km_disarm_break
        defw km_break_event
        defw via_txt_initialise, txt_reset, txt_vdu_enable, txt_vdu_disable, via_txt_output
        defw txt_wr_char, txt_rd_char, txt_set_graphic, txt_win_enable, txt_get_window
        defw txt_clear_window, txt_set_column, txt_set_row, txt_set_cursor, txt_get_cursor
        defw txt_cur_enable, txt_cur_disable, txt_cur_on, txt_cur_off, txt_validate
        defw txt_place_cursor, txt_remove_cursor, txt_set_pen, txt_get_pen, txt_set_paper
        defw txt_get_paper, txt_inverse, txt_set_back, txt_get_back, txt_get_matrix
        defw txt_set_matrix, txt_set_m_table, txt_get_m_table, txt_get_controls, txt_str_select
        defw txt_swap_streams
        defw gra_initialise, gra_reset, gra_move_absolute, gra_move_relative, gra_ask_cursor
        defw gra_set_origin, gra_get_origin, gra_win_width, gra_win_height, gra_get_w_width
        defw gra_get_w_height, gra_clear_window, gra_set_pen, gra_get_pen, gra_set_paper
        defw gra_get_paper, gra_plot_absolute, gra_plot_relative, gra_test_absolute
        defw gra_test_relative, gra_line_absolute, gra_line_relative, gra_wr_char
        defw via_scr_initialise, via_scr_reset, via_scr_set_offset, scr_set_base, scr_get_location
        defw scr_set_mode, scr_get_mode, scr_clear, scr_char_limits, scr_char_position
        defw scr_dot_position, scr_next_byte, scr_prev_byte, scr_next_line, scr_prev_line
        defw scr_ink_encode, scr_ink_decode, scr_set_ink, scr_get_ink, scr_set_border
        defw scr_get_border, scr_set_flashing, scr_get_flashing, scr_fill_box, scr_flood_box
        defw scr_char_invert, scr_hw_roll, scr_sw_roll, scr_unpack, scr_repack, scr_access
        defw scr_pixels, scr_horizontal, scr_vertical
        defw cas_initialise, cas_set_speed, cas_noisy, cas_start_motor, cas_stop_motor
        defw cas_restore_motor, via_cas_in_open, cas_in_close, cas_in_abandon, cas_in_char
        defw cas_in_direct, cas_return, cas_test_eof, cas_out_open, cas_out_close, cas_out_abandon
        defw cas_out_char, cas_out_direct, cas_catalog, cas_write, cas_read, cas_check
        defw sound_reset, sound_queue, sound_check, sound_arm_event, sound_release, sound_hold
        defw sound_continue, sound_ampl_envelope, sound_tone_envelope, sound_a_address
        defw sound_t_address
        defw kl_choke_off, kl_rom_walk, kl_init_back, kl_log_ext, kl_find_command
        defw kl_new_frame_fly, kl_add_frame_fly, kl_del_frame_fly, kl_new_fast_ticker
        defw kl_add_fast_ticker, kl_del_fast_ticker, kl_add_ticker, kl_del_ticker, kl_init_event
        defw kl_event, kl_sync_reset, kl_del_synchronous, kl_next_sync, kl_do_sync, kl_done_sync
        defw kl_event_disable, kl_event_enable, kl_disarm_event, kl_time_please, kl_time_set
        defw mc_boot_program, via_mc_start_program, mc_wait_flyback, mc_set_mode
        defw via_mc_screen_offset, via_mc_clear_inks, mc_set_inks, mc_reset_printer, mc_print_char
        defw mc_busy_printer, mc_send_printer, via_mc_sound_register
        defw jump_restore
        if MODEL = 464
        defw edit_line
        endif
        defw km_set_locks, km_flush, txt_ask_state, gra_default, gra_set_back, gra_set_first
        defw gra_set_line_mask, gra_from_user, gra_fill, scr_set_position, mc_print_translation
        if MODEL != 464
        defw kl_bank_switch, edit_line
        endif
