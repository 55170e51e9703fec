; The text VDU's streams: their windows and pens.
;
; The selected stream is worked on in a copy at txt_cursor, which follows the eight others.

STREAM_COUNT            equ 8
CURSOR_DISABLED_BIT     equ 0           ; of txt_state
CURSOR_OFF_BIT          equ 1
VDU_DISABLED_BIT        equ 7
CURSOR_HIDDEN           equ 3
VDU_AND_CURSOR_DISABLED equ &81

        entry_on 6128, &13FE, txt_output

; Sets up the text VDU as at power-on. Corrupts AF, BC, DE, HL.
txt_initialise:
        call txt_reset
        xor a
        ld (txt_has_user_chars),a
        ld (txt_stream),a
        ld (txt_paper),a
        inc a
        call scr_ink_encode
        ld (txt_pen),a
        call txt_reset_stream
        ld de,txt_streams
        ld b,STREAM_COUNT
txt_initialise_stream:
        ld hl,txt_cursor
        call txt_copy_stream
        djnz txt_initialise_stream
        xor a
        ret

; After a change of mode: gives every stream the whole screen. Corrupts AF, BC, DE, HL.
txt_whole_screen:
        ld b,STREAM_COUNT
txt_whole_screen_next:
        push bc
        ld a,(txt_stream)
        inc a
        call txt_str_select
        call txt_reset_stream
        pop bc
        djnz txt_whole_screen_next
        ret

        entry_on 464, &1400, txt_output

; Resets the selected stream, but for its pens. Corrupts AF, BC, DE, HL.
txt_reset_stream:
        ld hl,1 shl CURSOR_OFF_BIT
        ld a,l
        ld (txt_state),a
        call txt_forget_control
        ld (txt_graphic),a
        ld (txt_transparent),a
        ld l,a
        ld de,&7F7F
        jp txt_win_enable

; Restores the indirections and the control codes. Corrupts AF, BC, DE, HL.
txt_reset:
        call jump_install
        defb 5, low TXT_DRAW_CURSOR
        defw txt_draw_cursor, txt_draw_cursor, via_txt_write_char, txt_unwrite, txt_out_action
        xor a
        ld (txt_control_length),a
        ld hl,txt_default_controls
        ld de,txt_control_table
        ld c,CONTROL_CODES * 3
        ldir
        ret

; Entry: A = a stream. Exit: A = the one that was selected. Corrupts F, HL.
txt_str_select:
        and STREAM_COUNT - 1
        ld hl,txt_stream
        cp (hl)
        ret z
        push bc
        push de
        ld c,(hl)
        ld (hl),a
        ld b,a
        ld a,c
        call txt_find_stream
        ex de,hl
        ld hl,txt_cursor
        call txt_copy_stream
        ld a,b
        call txt_find_stream
        ld de,txt_cursor
        call txt_copy_stream
        ld a,c
        pop de
        pop bc
        ret

; Entry: B and C = two streams. Corrupts AF, BC, DE, HL.
txt_swap_streams:
        ld a,c
        call txt_str_select
        push af
        ld a,b
        and STREAM_COUNT - 1
        ld (txt_stream),a               ; so C's state will be put away as B's
        call txt_find_stream
        push hl
        ld a,c
        call txt_find_stream
        ex de,hl
        pop hl
        call txt_copy_stream
        pop af
        jr txt_str_select

; Entry: A = a stream. Exit: HL = where it is kept. Corrupts AF.
txt_find_stream:
        and STREAM_COUNT - 1
        ld l,a
        add a,a
        add a,a
        add a,a
        add a,a
        sub l
        if STREAM_SIZE = 14
        sub l
        endif
        ld hl,txt_streams
        jp kl_add_to_hl

; Copies a stream from HL to DE. Corrupts F, DE, HL.
txt_copy_stream:
        push bc
        ld bc,STREAM_SIZE
        ldir
        pop bc
        ret

; Sets the window and homes the cursor.
; Entry: H and D = the physical columns of its edges, L and E = the rows.
; Corrupts AF, BC, DE, HL.
txt_win_enable:
        call scr_char_limits
        call txt_clip_corner
        ex de,hl
        call txt_clip_corner
        ld a,d
        cp h
        jr nc,txt_columns_ordered
        ld d,h
        ld h,a
txt_columns_ordered:
        ld a,e
        cp l
        jr nc,txt_rows_ordered
        ld e,l
        ld l,a
txt_rows_ordered:
        ld (txt_top_left),hl
        ld (txt_bottom_right),de
        ld a,d
        xor b
        or h
        or l
        jr nz,txt_window_known
        ld a,e
        xor c
txt_window_known:
        ld (txt_partial_window),a
        jp txt_move_cursor

; Entry: H = a column, L = a row, BC = the last ones. Exit: H and L are on the screen.
; Corrupts AF.
txt_clip_corner:
        ld a,h
        ld h,b
        call txt_clip
        ld h,a
        ld a,l
        ld l,h
        ld h,c
        call txt_clip
        ld h,l
        ld l,a
        ret

; Brings the signed number in A within 0 to H.
txt_clip:
        or a
        jp p,txt_clip_high
        xor a
txt_clip_high:
        cp h
        ret c
        ld a,h
        ret

; Exit: H and D = the window's left and right columns, L and E = its top and bottom rows;
; carry unless it is the whole screen. Corrupts A.
txt_get_window:
        ld hl,(txt_top_left)
        ld de,(txt_bottom_right)
        ld a,(txt_partial_window)
        add a,255
        ret

; Entry: A = the pen. Corrupt AF, HL.
txt_set_pen:
        ld hl,txt_pen
        jr txt_set_ink
txt_set_paper:
        ld hl,txt_paper
txt_set_ink:
        push af
        call TXT_UNDRAW_CURSOR
        pop af
        call scr_ink_encode
        ld (hl),a
        jp TXT_DRAW_CURSOR

; Exit: A = the pen. Corrupt F.
txt_get_pen:
        ld a,(txt_pen)
        jp scr_ink_decode
txt_get_paper:
        ld a,(txt_paper)
        jp scr_ink_decode

; Swaps the pen and the paper. Corrupts AF, HL.
txt_inverse:
        ld hl,(txt_pen)
        ld a,h
        ld h,l
        ld l,a
        ld (txt_pen),hl
        ret

; A = 0 for an opaque background, else transparent.
txt_set_back:
        ld (txt_transparent),a
        ret
txt_get_back:
        ld a,(txt_transparent)
        ret

; Entry: A = not 0 to write characters at the graphics cursor.
txt_set_graphic:
        ld (txt_graphic),a
        ret

; Exit: A = the stream's state: bit 0, cursor disabled; bit 1, cursor off; bit 7, VDU disabled.
txt_ask_state:
        ld a,(txt_state)
        ret
