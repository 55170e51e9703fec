; Plotting and testing points, and writing characters at the graphics cursor.

; Entry: DE and HL = distances from the cursor, or a user X and Y. Corrupt AF, BC, DE, HL.
gra_plot_relative:
        call gra_from_relative
gra_plot_absolute:
        jp GRA_PLOT

; Entry: DE and HL = a user X and Y. Corrupts AF, BC, DE, HL.
gra_plot:
        call gra_move_to_base
        ld a,(gra_pen)

; Entry: DE and HL = a base X and Y, A = an encoded pen. Corrupts AF, BC, DE, HL.
gra_plot_base:
        ld b,a
        call gra_in_window
        ret nc
        push bc
        call scr_dot_position
        pop af
        ld b,a
        jp SCR_WRITE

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
        jp SCR_READ

; Writes a character with its top left at the cursor, which moves right by its width.
; Entry: A = the character. Corrupts AF, BC, DE, HL.
gra_wr_char:
        call txt_get_matrix
        push ix
        push hl
        pop ix
        call gra_cursor_in_base
        ld b,MATRIX_SIZE
gra_char_line:
        push bc
        push de
        push hl
        call gra_in_window
        jr nc,gra_char_clipped
        push de
        ld a,7
        ex de,hl
        call km_add_to_hl
        ex de,hl
        call gra_in_window
        pop de
        jr nc,gra_char_clipped
        call scr_dot_position
        ld d,(ix)
        ld e,8
gra_char_pixel:
        call gra_next_matrix_ink
        call c,SCR_WRITE
        rrc c
        call c,scr_next_byte
        dec e
        jr nz,gra_char_pixel
gra_char_next_line:
        pop hl
        pop de
        pop bc
        dec hl
        inc ix
        djnz gra_char_line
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

; A line of the character that is not wholly inside the window goes pixel by pixel.
gra_char_clipped:
        ld b,(ix)
        ld c,8
gra_char_clipped_pixel:
        rlc b
        push bc
        push de
        push hl
        call gra_choose_ink
        ld a,b
        call c,gra_plot_base
        pop hl
        pop de
        pop bc
        inc de
        dec c
        jr nz,gra_char_clipped_pixel
        jr gra_char_next_line

; As below, for the next bit of D.
gra_next_matrix_ink:
        rlc d

; Entry: carry for the foreground.
; Exit: B = the encoded pen or paper; no carry if it is a transparent background. Corrupts A.
gra_choose_ink:
        ld a,(gra_pen)
        ld b,a
        ret c
        ld a,(gra_paper)
        ld b,a
        ld a,(gra_transparent)
        cp 1
        ret
