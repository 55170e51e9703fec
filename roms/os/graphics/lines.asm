; Lines.
;
; A line is drawn from the low end of its longer axis, as runs of pixels along that axis.
; Run n ends at (n * length + bias) / rise. The 464 shares the pixels evenly among the runs;
; later machines take the pixel nearest to the true line, which halves the end runs.

line_steep              equ txt_pixel_buffer            ; not 0 if the longer axis is Y
line_along              equ txt_pixel_buffer + 1        ; the low end, on the longer axis
line_across             equ txt_pixel_buffer + 3        ; this run, on the other axis
line_sidestep           equ txt_pixel_buffer + 5        ; 1 or -1
line_from               equ txt_pixel_buffer + 7        ; the part to draw, counted from the
line_to                 equ txt_pixel_buffer + 9        ; low end; line_to is left out
line_rise               equ txt_pixel_buffer + 11
line_run                equ txt_pixel_buffer + 13       ; length / rise
line_remainder          equ txt_pixel_buffer + 15
line_error              equ txt_pixel_buffer + 17
line_address            equ txt_pixel_buffer + 19       ; where the next run starts
line_pixel              equ txt_pixel_buffer + 21       ; its mask, or 0 if not yet known
        variable RUN_PACE, 152, 44

; Entry: DE and HL = distances from the cursor, or a user X and Y. Corrupt AF, BC, DE, HL.
gra_line_relative:
        call gra_from_relative
gra_line_absolute:
        jp GRA_LINE

; Draws from the cursor to a point, where the cursor then stays.
; Entry: DE and HL = a user X and Y. Corrupts AF, BC, DE, HL.
gra_line:
        push hl
        push de
        call gra_cursor_in_base
        ld (line_along),de
        ld (line_across),hl
        pop de
        pop hl
        call gra_move_to_base
        push de
        ld de,(line_across)
        call gra_distance
        ld c,a
        ex (sp),hl
        ld de,(line_along)
        call gra_distance
        ld b,a
        pop de
        scf
        sbc hl,de
        sbc a,a
        ld (line_steep),a
        add hl,de
        inc hl
        jr z,gra_line_axes_chosen
        push hl
        push de
        ld hl,(line_along)
        ld de,(line_across)
        ld (line_along),de
        ld (line_across),hl
        pop hl
        pop de
        ld a,b
        ld b,c
        ld c,a

; HL and DE = the distances along and across; B and C = &FF where they are negative.
gra_line_axes_chosen:
        push de
        push hl
        bit 0,b
        call nz,gra_start_at_far_end
        ld a,b
        xor c
        ld h,a
        or 1
        ld l,a
        ld (line_sidestep),hl
        pop hl
        push hl
        call gra_clip_line
        pop hl
        pop de
        ret nc
        call gra_divide_line

; HL = where this run starts and DE = its length.
        xor a
        ld (line_pixel),a
        ld h,a
        ld l,a
gra_line_next_run:
        ex de,hl
        add hl,de
        push hl
        call gra_draw_run
        ld hl,(line_across)
        ld de,(line_sidestep)
        add hl,de
        ld (line_across),hl
        ld hl,(line_error)
        ld de,(line_remainder)
        add hl,de
        ld de,(line_rise)
        sbc hl,de
        ld bc,(line_run)
        inc bc
        jr nc,gra_line_run_known
        add hl,de
        dec bc
gra_line_run_known:
        ld (line_error),hl
        pop hl
        ld de,(line_to)
        call gra_compare_unsigned
        ld d,b
        ld e,c
        jr c,gra_line_next_run
        ret

        entry_on 6128, &1BBF, km_wait_char

; Exit: HL = the distance from DE to HL, A = &FF if HL was the lower or else 0. Corrupts F, DE.
gra_distance:
        call gra_compare
        sbc a,a
        jr nc,gra_distance_ordered
        ex de,hl
gra_distance_ordered:
        or a
        sbc hl,de
        ret

; Moves the line's start to its other end.
; Entry: as at gra_line_axes_chosen. Corrupts AF, DE, HL.
gra_start_at_far_end:
        push de
        ex de,hl
        ld hl,(line_along)
        or a
        sbc hl,de
        ld (line_along),hl
        pop de
        ld hl,(line_across)
        bit 0,c
        jr z,gra_far_end_above
        or a
        sbc hl,de
        jr gra_far_end_found
gra_far_end_above:
        add hl,de
gra_far_end_found:
        ld (line_across),hl
        ret

; Sets line_from and line_to by the window and the first point.
; Entry: HL = the distance along, B = &FF if the line is drawn backwards.
; Exit: carry if anything is left. Corrupts AF, BC, DE, HL.
gra_clip_line:
        inc hl
        ld de,0
        ld a,(gra_first_point)
        or a
        jr nz,gra_clip_to_window
        inc e
        inc b
        jr nz,gra_clip_to_window
        dec e
        dec hl
gra_clip_to_window:
        push hl
        ld hl,(gra_left)
        ld bc,(gra_right)
        ld a,(line_steep)
        or a
        jr z,gra_clip_edges_known
        ld hl,(gra_bottom)
        ld bc,(gra_top)
gra_clip_edges_known:
        call gra_edge_on_line
        call gra_higher
        ld (line_from),hl
        ld h,b
        ld l,c
        inc hl
        call gra_edge_on_line
        pop de
        call gra_higher
        ld (line_to),de
        ld hl,(line_from)

; Exit: carry if HL < DE.
gra_compare_unsigned:
        or a
        sbc hl,de
        add hl,de
        ret

; Exit: HL = the higher of HL and DE, unsigned, and DE = the lower. Corrupts F.
gra_higher:
        call gra_compare_unsigned
        ret nc
        ex de,hl
        ret

; Entry: HL = a coordinate on the longer axis.
; Exit: HL = how far along the line that is, or 0 if it is before it. Corrupts AF.
gra_edge_on_line:
        push de
        ld de,(line_along)
        or a
        sbc hl,de
        pop de
        ret p
        ret pe
        ld hl,0
        ret

; Works out the runs.
; Entry: HL and DE = the distances along and across.
; Exit: DE = the first run's length. Corrupts AF, BC, HL.
gra_divide_line:
        ld b,h
        ld c,l
        ld a,d
        or e
        if MODEL = 464
        inc hl
        inc de
        jr z,gra_divide_runs
        ld b,d
        ld c,e
        srl b
        rr c
        dec bc
        else
        jr nz,gra_divide_sloping
        inc hl
        inc de
        jr gra_divide_runs
gra_divide_sloping:
        push hl
        srl b
        rr c
        ld h,d
        ld l,e
        scf
        sbc hl,bc
        ld b,h
        ld c,l
        pop hl
        endif

; HL = the length, DE = the rise, BC = the bias.
gra_divide_runs:
        ld (line_rise),de
        push hl
        add hl,bc
        ex (sp),hl
        call gra_divide
        ld (line_run),bc
        ld (line_remainder),hl
        pop hl
        call gra_divide
        ld (line_error),hl
        ld d,b
        ld e,c
        ret

; Exit: BC = HL / DE, HL = the remainder. Corrupts AF.
gra_divide:
        ld a,e
        dec a
        or d
        ld bc,-1
        jr nz,gra_divide_next
        ld b,h
        ld c,l
        ld h,a
        ld l,a
        ret
gra_divide_next:
        inc bc
        sbc hl,de
        jr nc,gra_divide_next
        add hl,de
        ret

; Draws what the window shows of a run.
; Entry: DE = where it starts along the line, HL = where the next does.
; Corrupts AF, BC, DE, HL.
gra_draw_run:
        ld bc,(line_to)
        or a
        sbc hl,bc
        jr c,gra_run_end_known
        ld hl,0
gra_run_end_known:
        add hl,bc
        push hl
        ld hl,(line_from)
        call gra_higher
        ex de,hl
        pop hl
        scf
        sbc hl,de
        ret c
        inc hl
        ld b,h
        ld c,l
        ld hl,(line_along)
        add hl,de
        ld de,(line_across)
        ld a,(line_steep)
        or a
        jr nz,gra_run_placed
        ex de,hl
gra_run_placed:
        call gra_in_window
        ret nc
        push bc
        ld a,(line_pixel)
        or a
        jr nz,gra_run_follows
        call scr_dot_position
        jr gra_run_located
        entry_on 6128, &1CE1, km_read_key
gra_run_follows:
        ld c,a
        ld hl,(line_address)
        keep_pace RUN_PACE
gra_run_located:
        pop de
        ld a,(gra_pen)
        ld b,a
        ld a,(line_steep)
        or a
        ld a,(gra_line_mask)
        jr nz,gra_run_upwards
        inc a
        push af
        call z,scr_write_across
        pop af
        call nz,gra_write_across
        ld a,(line_sidestep + 1)
        or a
        jr z,gra_next_run_above
        call scr_next_line
        jr gra_next_run_found
gra_next_run_above:
        call scr_prev_line
        jr gra_next_run_found

gra_run_upwards:
        inc a
        push af
        call z,scr_write_upwards
        pop af
        call nz,gra_write_upwards
        ld a,(line_sidestep + 1)
        or a
        jr z,gra_next_run_right
        rlc c
        call c,scr_prev_byte
        jr gra_next_run_found
gra_next_run_right:
        rrc c
        call c,scr_next_byte
gra_next_run_found:
        ld (line_address),hl
        ld a,c
        ld (line_pixel),a
        ret

        entry_on 6128, &1D40, km_scan_keys

; As scr_write_across and scr_write_upwards, in the pen or the paper as the line mask says.
; Corrupt B too.
gra_write_across:
        dec de
        inc e
        ld b,d
        ld a,(gra_line_mask)
        ld d,a
        ld a,b
gra_write_256:
        push af
        call gra_write_pattern
        pop af
        dec a
        jp p,gra_write_256
gra_keep_mask:
        ld a,d
        ld (gra_line_mask),a
        ret
gra_write_upwards:
        ld a,(gra_line_mask)
        ld d,a
gra_write_next_up:
        rlc d
        call gra_write_ink
        call scr_prev_line
        dec e
        jr nz,gra_write_next_up
        jr gra_keep_mask

; Writes pixels to the right, as the bits of a pattern say.
; Entry: HL and C = the first pixel's address and mask, D = the pattern, E = how many (0: 256).
; Exit: HL, C and D are ready for the next. Corrupts AF, B, E.
gra_write_pattern:
        rlc d
        call gra_write_ink
        rrc c
        call c,scr_next_byte
        dec e
        jr nz,gra_write_pattern
        ret

; Writes a pixel in the pen if carry is set, else as the background.
; Entry: HL = its address, C = its mask. Corrupts AF, B.
gra_write_ink:
        ld a,(gra_pen)
        jr c,gra_write_chosen_ink
        ld a,(gra_transparent)
        or a
        ret nz
        ld a,(gra_paper)
gra_write_chosen_ink:
        ld b,a
        jp SCR_WRITE
