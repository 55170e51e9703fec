; The graphics VDU's origin, cursor, window and pens.
;
; Standard coordinates are 640 by 400 from the bottom left of the screen, user coordinates
; the same from the origin, and base coordinates count pixels.

STANDARD_WIDTH          equ 640
STANDARD_HEIGHT         equ 400
SOLID_LINE              equ &FF

; Sets up the graphics VDU as at power-on. Corrupts AF, BC, DE, HL.
gra_initialise:
        call gra_reset
        xor a
        call gra_set_paper
        ld a,1
        call gra_set_pen

; Puts the origin and the cursor at the bottom left and opens the window fully.
; Corrupts AF, BC, DE, HL.
gra_whole_screen:
        ld hl,0
        ld d,h
        ld e,l
        call gra_set_origin
        ld d,&7F
        push de
        call gra_win_width
        pop de
        ld hl,0

; Entry: DE and HL = the standard Y of the window's edges. Corrupts AF, DE, HL.
gra_win_height:
        push bc
        ld bc,STANDARD_HEIGHT - 1
        call gra_order_edges
        ld a,1
        call gra_scale_edges
        ld (gra_bottom),de
        ld (gra_top),hl
        pop bc
        ret

; The edges move out to whole bytes.
; Entry: DE and HL = the standard X of the window's edges. Corrupts AF, DE, HL.
gra_win_width:
        push bc
        ld bc,STANDARD_WIDTH - 1
        call gra_order_edges
        ld a,e
        and -8
        ld e,a
        ld a,l
        or 7
        ld l,a
        call gra_x_scale
        call gra_scale_edges
        ld (gra_left),de
        ld (gra_right),hl
        pop bc
        ret

; Entry: DE and HL = two edges, BC = their limit.
; Exit: DE = the lower and HL = the higher, both from 0 to the limit. Corrupts AF.
gra_order_edges:
        call gra_clip_edge
        ex de,hl
        call gra_clip_edge
        call gra_compare
        ret nc
        ex de,hl
        ret
gra_clip_edge:
        bit 7,h
        jr z,gra_clip_high
        ld hl,0
gra_clip_high:
        or a
        sbc hl,bc
        add hl,bc
        ret c
        ld h,b
        ld l,c
        ret

; Compares signed numbers. Exit: carry if HL < DE. Corrupts A.
gra_compare:
        ld a,h
        xor d
        jp m,gra_compare_signs
        sbc hl,de
        add hl,de
        ret
gra_compare_signs:
        ld a,h
        rla
        ret

; Exit: A = a pixel's width in standard units, less one. Corrupts F.
gra_x_scale:
        ld a,(scr_mode)
        or a
        jr z,gra_x_scale_widest
        and 1
        ret
gra_x_scale_widest:
        ld a,3
        ret

; Divides DE and HL by A + 1, rounding down. Corrupts AF.
gra_scale_edges:
        rra
        ret nc
        sra h
        rr l
        sra d
        rr e
        and 1
        jr gra_scale_edges

; Exit: DE and HL = the standard X of the window's left and right edges. Corrupts AF.
gra_get_w_width:
        ld de,(gra_left)
        ld hl,(gra_right)
        call gra_x_scale
gra_widen_edges:
        srl a
        ret nc
        adc hl,hl
        ex de,hl
        add hl,hl
        ex de,hl
        jr gra_widen_edges

; Exit: DE and HL = the standard Y of the window's top and bottom edges. Corrupts AF.
gra_get_w_height:
        ld de,(gra_top)
        ld hl,(gra_bottom)
        ld a,1
        jr gra_widen_edges

; Selects the force write mode, and lines and a background as below. Corrupts AF, BC, DE, HL.
gra_default:
        xor a
        call scr_access
        jr gra_plain_style

; Restores the indirections, solid lines with their first point, and an opaque background.
; Corrupts AF, BC, DE, HL.
gra_reset:
        call jump_install
        defb 3, low GRA_PLOT
        defw gra_plot, gra_test, gra_line
gra_plain_style:
        xor a
        ld (gra_transparent),a
        ld a,SOLID_LINE
        ld (gra_first_point),a

; Entry: A = the pattern of lines.
gra_set_line_mask:
        ld (gra_line_mask),a
        ret

; Entry: A = not 0 to plot the first point of lines.
gra_set_first:
        ld (gra_first_point),a
        ret

; Entry: A = 0 for an opaque background, else transparent.
gra_set_back:
        ld (gra_transparent),a
        ret

; Entry: A = the pen. Corrupt AF.
gra_set_pen:
        call scr_ink_encode
        ld (gra_pen),a
        ret
gra_set_paper:
        call scr_ink_encode
        ld (gra_paper),a
        ret

; Exit: A = the pen. Corrupt F.
gra_get_pen:
        ld a,(gra_pen)
        jp scr_ink_decode
gra_get_paper:
        ld a,(gra_paper)
        jp scr_ink_decode

; Exit: DE and HL = the origin's standard X and Y.
gra_get_origin:
        ld de,(gra_origin_x)
        ld hl,(gra_origin_y)
        ret

; Clears the window to the paper and moves the cursor to the origin. Corrupts AF, BC, DE, HL.
gra_clear_window:
        call gra_get_w_width
        or a
        sbc hl,de
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        inc h
        ld a,(gra_bottom)
        ld l,a
        ld a,(gra_top)
        sub l
        inc a
        ld l,a
        push hl
        ld hl,(gra_top)
        ld de,(gra_left)
        call scr_dot_position
        pop de
        ld a,(gra_paper)
        ld c,a
        call scr_flood_box
        jr gra_home

; Moves the origin, and the cursor to it.
; Entry: DE and HL = its standard X and Y. Exit: DE and HL = 0.
gra_set_origin:
        ld (gra_origin_x),de
        ld (gra_origin_y),hl
gra_home:
        ld hl,0
        ld d,h
        ld e,l
        jr gra_move_absolute

; Entry: DE and HL = how far to move in X and Y. Corrupts F, DE, HL.
gra_move_relative:
        call gra_from_relative

; Entry: DE and HL = a user X and Y.
gra_move_absolute:
        ld (gra_cursor_x),de
        ld (gra_cursor_y),hl
        ret

; Entry: DE and HL = distances from the cursor. Exit: a user X and Y. Corrupts F.
gra_from_relative:
        push bc
        ld bc,(gra_cursor_y)
        add hl,bc
        ex de,hl
        ld bc,(gra_cursor_x)
        add hl,bc
        ex de,hl
        pop bc
        ret

; Exit: DE and HL = the cursor's user X and Y.
gra_ask_cursor:
        ld de,(gra_cursor_x)
        ld hl,(gra_cursor_y)
        ret

; Exit: DE and HL = the cursor's base X and Y. Corrupts AF.
gra_cursor_in_base:
        call gra_ask_cursor

; Moves the cursor to a point, then converts it as below.
gra_move_to_base:
        call gra_move_absolute

; Rounds towards the origin.
; Entry: DE and HL = a user X and Y. Exit: the base X and Y. Corrupts AF.
gra_from_user:
        push bc
        bit 7,h
        jr z,gra_halve_y
        inc hl
gra_halve_y:
        sra h
        rr l
        ld bc,(gra_origin_y)
        sra b
        rr c
        add hl,bc
        ld bc,(gra_origin_x)
        ld a,(scr_mode)
gra_scale_x:
        cp 2
        jr nc,gra_x_scaled
        bit 7,d
        jr z,gra_halve_x
        inc de
gra_halve_x:
        sra d
        rr e
        sra b
        rr c
        inc a
        jr gra_scale_x
gra_x_scaled:
        ex de,hl
        add hl,bc
        ex de,hl
        pop bc
        ret

        entry_on 464, &1A3C, km_wait_char

; Entry: DE and HL = a base X and Y. Exit: carry if that is inside the window. Corrupts A.
gra_in_window:
        push hl
        ld hl,(gra_left)
        scf
        sbc hl,de
        jr nc,gra_outside_x
        ld hl,(gra_right)
        or a
        sbc hl,de
        ccf
gra_outside_x:
        pop hl
        ret nc
        ld a,h
        or a
        ret nz
        ld a,(gra_top)
        cp l
        ccf
        ret nc
        ld a,(gra_bottom)
        scf
        sbc a,l
        ret
