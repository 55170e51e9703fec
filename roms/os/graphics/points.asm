; Plotting and testing points, and writing characters at the graphics cursor.

; Entry: DE and HL = distances from the cursor, or a user X and Y. Corrupt AF, BC, DE, HL.
gra_plot_relative:
        call gra_from_relative
gra_plot_absolute:
        jp GRA_PLOT

; Entry: DE and HL = a user X and Y. Corrupts AF, BC, DE, HL.
gra_plot:
        call gra_move_to_base
        scf

; Entry: DE and HL = a base X and Y; carry for the pen, else the background.
; Corrupts AF, BC, DE, HL.
gra_plot_base:
        rl b
        call gra_in_window
        ret nc
        push bc
        call scr_dot_position
        pop af
        rra
        jp gra_write_ink

; Entry: DE and HL = distances from the cursor, or a user X and Y.
; Exit: A = the pen there, or the paper outside the window. Corrupt F, BC, DE, HL.
gra_test_relative:
        call gra_from_relative
gra_test_absolute:
        jp GRA_TEST
gra_test:
        call gra_move_to_base
        call gra_in_window
        jp nc,gra_get_paper
        call scr_dot_position
        keep_pace 64
        jp SCR_READ

; Writes a character with its top left at the cursor, which moves right by its width.
; Entry: A = the character. Corrupts AF, BC, DE, HL.
gra_wr_char:
        call txt_get_matrix
        push ix
        push hl
        pop ix
        call gra_cursor_in_base
        call gra_in_window
        jr nc,gra_char_clipped
        push de
        push hl
        ld bc,1 - MATRIX_SIZE
        add hl,bc
        ex de,hl
        ld bc,MATRIX_SIZE - 1
        add hl,bc
        ex de,hl
        call gra_in_window
        pop hl
        pop de
        jr nc,gra_char_clipped
        call scr_dot_position
        ld b,MATRIX_SIZE
gra_char_line:
        push bc
        push hl
        ld d,(ix)
        inc ix
        ld e,MATRIX_SIZE
        call gra_write_pattern
        pop hl
        call scr_next_line
        keep_pace 24
        pop bc
        djnz gra_char_line
gra_char_written:
        pop ix
        call gra_x_scale
        inc a
        add a,a
        add a,a
        add a,a
        ld e,a
        ld d,b
        ld h,b
        ld l,b
        jp gra_move_relative

; A character that is not wholly inside the window is plotted point by point.
gra_char_clipped:
        ld b,MATRIX_SIZE
gra_char_clipped_line:
        push bc
        push de
        ld c,(ix)
        inc ix
        ld b,MATRIX_SIZE
gra_char_clipped_pixel:
        rlc c
        push bc
        push de
        push hl
        call gra_plot_base
        pop hl
        pop de
        pop bc
        inc de
        djnz gra_char_clipped_pixel
        pop de
        pop bc
        dec hl
        djnz gra_char_clipped_line
        jr gra_char_written
