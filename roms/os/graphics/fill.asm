; Filling an area, a column at a time. Filling a column leaves a seed at the top of each open
; stretch beside it; the seeds wait on a stack in the caller's buffer.

fill_inks               equ txt_pixel_buffer            ; the pen, then the filling
fill_first_seed         equ txt_pixel_buffer + 2
fill_next_seed          equ txt_pixel_buffer + 4
fill_room               equ txt_pixel_buffer + 6        ; bytes left in the buffer
fill_complete           equ txt_pixel_buffer + 8
fill_x                  equ txt_pixel_buffer + 9        ; the column being looked at
fill_bottom             equ txt_pixel_buffer + 11       ; the Y below the stretch just filled
fill_height             equ txt_pixel_buffer + 12
fill_own_buffer         equ txt_pixel_buffer + 14
FILL_OWN_BUFFER_SIZE    equ 18
SEED_SIZE               equ 3

; Fills outwards from the cursor, up to the window's edges and pixels in the graphics pen or
; the filling.
; Entry: A = the pen to fill with, HL = a buffer, DE = its size.
; Exit: carry if the area was filled and the buffer was large enough. Corrupts AF, BC, DE, HL.
gra_fill:
        call scr_ink_encode
        ld (fill_inks + 1),a
        ld a,(gra_pen)
        ld (fill_inks),a
        push hl
        ld hl,FILL_OWN_BUFFER_SIZE
        call gra_higher
        ld (fill_room),hl
        pop hl
        jr c,gra_fill_buffer_chosen
        ld hl,fill_own_buffer
gra_fill_buffer_chosen:
        ld (fill_first_seed),hl
        ld (fill_next_seed),hl
        ld a,1
        ld (fill_complete),a
        call gra_cursor_in_base
        call gra_in_window
        call c,gra_fill_column
        ret nc
gra_fill_next_seed:
        ld hl,(fill_next_seed)
        ld de,(fill_first_seed)
        call gra_compare_unsigned
        ld a,(fill_complete)
        rra
        ret z
        ; The buffer may lie under the ROM.
        dec hl
        rst RST_RAM_LAM
        ld c,a
        dec hl
        rst RST_RAM_LAM
        ld d,a
        dec hl
        rst RST_RAM_LAM
        ld e,a
        ld (fill_next_seed),hl
        ld hl,(fill_room)
        inc hl
        inc hl
        inc hl
        ld (fill_room),hl
        ld l,c
        call gra_fill_column
        jr gra_fill_next_seed

; Fills the open stretch of a column that holds a point, and seeds the columns beside it.
; Entry: DE = a base X, L = a base Y. Exit: carry if the point was open.
; Corrupts AF, BC, DE, HL.
gra_fill_column:
        keep_pace 320
        ld a,(gra_top)
        sub l
        call gra_fill_locate
        call gra_fill_is_open
        ret z
        inc b
gra_fill_climb:
        dec b
        jr z,gra_fill_at_top
        call scr_prev_line
        call gra_fill_is_open
        jr nz,gra_fill_climb
        call scr_next_line
gra_fill_at_top:
        ld a,(gra_top)
        sub b
        push af
        ld b,a
        ld a,(gra_bottom)
        dec a
        push af
        sub b
        neg
        ld b,a
gra_fill_pixel:
        ld a,(hl)
        xor d
        and c
        jr z,gra_fill_at_bottom
        ld a,(hl)
        xor e
        and c
        jr z,gra_fill_at_bottom
        ld a,(hl)
        xor d
        and c
        xor (hl)
        ld (hl),a
        step_down
        djnz gra_fill_pixel
gra_fill_at_bottom:
        pop af
        add a,b
        ld (fill_bottom),a
        ld b,a
        pop af
        ld l,a
        sub b
        ld (fill_height),a
        ld h,0
        ld de,(fill_x)
        push hl
        dec de
        call gra_fill_look_beside
        pop hl
        ld de,(fill_x)
        inc de
        inc de
        call gra_fill_look_beside
        scf
        ret

; Seeds each open stretch in a column beside the one just filled.
; Entry: DE = its base X, HL = the Y at the top. Corrupts AF, BC, DE, HL.
gra_fill_look_beside:
        ld (fill_x),de
        call gra_in_window
        ret nc
        ld a,(fill_height)
        call gra_fill_locate
gra_fill_find_opening:
        ld a,(hl)
        xor d
        and c
        call nz,gra_fill_is_open
        jr nz,gra_fill_opening
gra_fill_still_closed:
        step_down
        djnz gra_fill_find_opening
        ret
gra_fill_opening:
        call gra_fill_add_seed
gra_fill_still_open:
        step_down
        dec b
        ret z
        ld a,(hl)
        xor d
        and c
        jr z,gra_fill_still_closed
        ld a,(hl)
        xor e
        and c
        jr nz,gra_fill_still_open
        jr gra_fill_still_closed

; Entry: B = the height above fill_bottom of a point in column fill_x. Corrupts AF.
gra_fill_add_seed:
        push hl
        push de
        ld hl,(fill_room)
        ld de,-SEED_SIZE
        add hl,de
        jr nc,gra_fill_out_of_room
        ld (fill_room),hl
        ld hl,(fill_next_seed)
        ld de,(fill_x)
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld a,(fill_bottom)
        add a,b
        ld (hl),a
        inc hl
        ld (fill_next_seed),hl
gra_fill_seed_done:
        pop de
        pop hl
        ret
gra_fill_out_of_room:
        xor a
        ld (fill_complete),a
        jr gra_fill_seed_done

; Entry: DE = a base X, L = a base Y.
; Exit: HL and C = the pixel's address and mask, D and E = the inks that stop the fill,
; B = the A given. Corrupts AF.
gra_fill_locate:
        ld (fill_x),de
        push af
        ld h,0
        call scr_dot_position
        pop af
        ld b,a
        ld de,(fill_inks)
        ret

; Entry: as gra_fill_locate leaves it. Exit: zero, with no carry, if the pixel stops the fill.
; Corrupts A.
gra_fill_is_open:
        ld a,(hl)
        xor d
        and c
        ret z
        ld a,(hl)
        xor e
        and c
        ret
