; Where each command and function is carried out, in the order of their tokens.

command_table:
        dw cmd_after, cmd_auto, cmd_border, cmd_call, cmd_cat, cmd_chain
        dw cmd_clear, cmd_clg, cmd_closein, cmd_closeout, cmd_cls, cmd_cont
        dw cmd_data, cmd_def, cmd_defint, cmd_defreal, cmd_defstr, cmd_deg
        dw cmd_delete, cmd_dim, cmd_draw, cmd_drawr, cmd_edit, cmd_else
        dw cmd_end, cmd_ent, cmd_env, cmd_erase, cmd_error, cmd_every
        dw cmd_for, cmd_gosub, cmd_goto, cmd_if, cmd_ink, cmd_input
        dw cmd_key, cmd_let, cmd_line, cmd_list, cmd_load, cmd_locate
        dw cmd_memory, cmd_merge, cmd_mid, cmd_mode, cmd_move, cmd_mover
        dw cmd_next, cmd_new, cmd_on, cmd_on_break, cmd_on_error_off, cmd_on_sq
        dw cmd_openin, cmd_openout, cmd_origin, cmd_out, cmd_paper, cmd_pen
        dw cmd_plot, cmd_plotr, cmd_poke, cmd_print, cmd_apostrophe, cmd_rad
        dw cmd_randomize, cmd_read, cmd_release, cmd_rem, cmd_renum, cmd_restore
        dw cmd_resume, cmd_return, cmd_run, cmd_save, cmd_sound, cmd_speed
        dw cmd_stop, cmd_symbol, cmd_tag, cmd_tagoff, cmd_troff, cmd_tron
        dw cmd_wait, cmd_wend, cmd_while, cmd_width, cmd_window, cmd_write
        dw cmd_zone, cmd_di, cmd_ei, cmd_fill, cmd_graphics, cmd_mask
        dw cmd_frame, cmd_cursor

function_table:
; These find their argument in the accumulator.
        dw fn_abs, fn_asc, fn_atn, fn_chr, fn_cint, fn_cos
        dw fn_creal, fn_exp, fn_fix, fn_fre, fn_inkey, fn_inp
        dw fn_int, fn_joy, fn_len, fn_log, fn_log10, fn_lower
        dw fn_peek, fn_remain, fn_sgn, fn_sin, fn_space, fn_sq
        dw fn_sqr, fn_str, fn_tan, fn_unt, fn_upper, fn_val
; These have no brackets.
        dw fn_eof, fn_err, fn_himem, fn_inkey_s, fn_pi, fn_rnd
        dw fn_time, fn_xpos, fn_ypos, fn_derr
; These parse what lies between their brackets.
        dw fn_bin, fn_dec, fn_hex, fn_instr, fn_left, fn_max
        dw fn_min, fn_pos, fn_right, fn_round, fn_string, fn_test
        dw fn_testr, fn_copychr, fn_vpos
