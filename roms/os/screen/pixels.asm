; Writing pixels, and converting between character matrices and pixels.

; Sets the graphics write mode.
; Entry: A = 0 to force, 1 for XOR, 2 for AND, 3 for OR. Corrupts AF, HL.
scr_access:
        and 3
        ld hl,scr_pixels
        jr z,scr_set_access
        cp 2
        ld hl,scr_write_xor
        jr c,scr_set_access
        ld hl,scr_write_and
        jr z,scr_set_access
        ld hl,scr_write_or
scr_set_access:
        ld (scr_write_jump + 1),hl
        ld a,OPCODE_JP
        ld (scr_write_jump),a
        ret

; The four write modes.
; Entry: HL = a screen address, C = the mask of the pixels, B = an encoded pen. Corrupt AF.
scr_pixels:
        ld a,(hl)
        xor b
        and c
        xor (hl)
        ld (hl),a
        ret
scr_write_xor:
        ld a,b
        and c
        xor (hl)
        ld (hl),a
        ret
scr_write_and:
        ld a,c
        cpl
        or b
        and (hl)
        ld (hl),a
        ret
scr_write_or:
        ld a,b
        and c
        or (hl)
        ld (hl),a
        ret

; Entry: A = an encoded pen, DE and BC = the first and last base X, HL = the base Y.
; Corrupts AF, BC, DE, HL.
scr_horizontal:
        push af
        push hl
        ld h,b
        ld l,c
        or a
        sbc hl,de
        inc hl
        ex (sp),hl
        call scr_dot_position
        pop de
        pop af
        ld b,a

; Writes pixels to the right, a byte at a time.
; Entry: HL = a screen address, C = the first pixel's mask, B = an encoded pen,
; DE = how many. Exit: HL and C = the pixel after the last. Corrupts AF, DE.
scr_write_across:
        if MODEL = 464
        ld a,e
        and -8
        or d
        jr z,scr_write_part_byte
        bit 7,c
        jr z,scr_write_part_byte
        push bc
        call scr_first_pixel
        ld a,e
        and b
        ld c,a
scr_count_whole_bytes:
        srl d
        rr e
        srl b
        jr nz,scr_count_whole_bytes
        ld d,c
        pop bc
scr_write_whole_byte:
        ld a,&FF
        call scr_write_gathered
        call scr_next_byte
        dec e
        jr nz,scr_write_whole_byte
        ld a,d
        ld d,e
        ld e,a
        or a
        ret z
scr_write_part_byte:
        endif
        xor a
scr_gather_pixel:
        or c
        dec de
        inc e
        dec e
        jr z,scr_maybe_last_pixel
scr_more_pixels:
        if MODEL != 464
        jr $ + 2                        ; to keep pace
        endif
        rrc c
        jr nc,scr_gather_pixel
        call scr_write_gathered
        call scr_next_byte
        jr scr_write_across
scr_maybe_last_pixel:
        inc d
        dec d
        jr nz,scr_more_pixels
        call scr_write_gathered
        rrc c
        ret nc
        jp scr_next_byte
        entry_on 6128, &134B, txt_write_char
scr_write_gathered:
        push bc
        ld c,a
        call SCR_WRITE
        pop bc
        ret

        entry_on 464, &134A, txt_write_char

; Entry: A = an encoded pen, DE = the base X, HL and BC = the first and last base Y.
; Corrupts AF, BC, DE, HL.
scr_vertical:
        ld b,a
        ld a,c
        sub l
        inc a
        ld c,a
        push bc
        call scr_dot_position
        pop de
        ld b,d

; As scr_write_across, but upwards, for E pixels.
scr_write_upwards:
        call SCR_WRITE
        call scr_prev_line
        if MODEL != 464
        push bc
        keep_pace 8
        pop bc
        endif
        dec e
        jr nz,scr_write_upwards
        ret

; Widens a character matrix into pixel masks: 32, 16 or 8 bytes in mode 0, 1 or 2.
; Entry: HL = the matrix, DE = room for the masks. Corrupts AF, BC, DE, HL.
scr_unpack:
        call scr_get_mode
        ld b,8
        jr z,scr_unpack_wide
        jr c,scr_unpack_wide
        ld bc,8
        ldir
        ret

        if MODEL = 464
; Programs POKE the 464's mode and masks to print wide or striped text.
scr_unpack_wide:
        call scr_first_pixel
        inc b
        ld c,8
scr_unpack_line:
        push bc
        push hl
        ld a,(hl)
        scf                             ; marks the end of the line's bits
        rla
        ld c,a
scr_unpack_byte:
        push bc
        ld hl,scr_pixel_masks
        ld a,0
scr_unpack_pixel:
        jr nc,scr_unpack_next
        or (hl)
scr_unpack_next:
        inc hl
        sla c
        djnz scr_unpack_pixel
        ld (de),a
        inc de
        ld a,c
        pop bc
        ld c,a
        jr nz,scr_unpack_byte
        pop hl
        inc hl
        pop bc
        dec c
        jr nz,scr_unpack_line
        ret

        else
scr_unpack_wide:
        jr c,scr_unpack_mode_0
scr_unpack_mode_1:
        ld a,(hl)
        rrca
        rrca
        rrca
        rrca
        ld c,a
        xor (hl)
        and &F0
        xor c
        ld (de),a
        inc de
        xor c
        xor (hl)
        ld (de),a
        inc de
        inc hl
        djnz scr_unpack_mode_1
        ret
scr_unpack_mode_0:
        push hl
        ld c,(hl)
        ld l,4
scr_unpack_pair:
        rl c
        sbc a,a
        ld h,a
        rl c
        sbc a,a
        xor h
        and &55
        xor h
        ld (de),a
        inc de
        dec l
        jr nz,scr_unpack_pair
        pop hl
        inc hl
        djnz scr_unpack_mode_0
        ret
        endif

; Reads a character off the screen as a matrix, with a bit set for each pixel in one pen.
; Entry: A = the encoded pen, H = the column, L = the row, DE = room for the matrix.
; Corrupts AF, BC, DE, HL.
scr_repack:
        push af
        call scr_char_position
        call scr_first_pixel
        pop af
        ld b,a
scr_repack_line:
        push hl
        push de
        ld e,1                          ; falls out when eight bits are in
scr_repack_pixel:
        ld a,(hl)
        xor b
        and c
        sub 1
        rl e
        sbc a,a
        ld d,a
        rrc c
        call c,scr_next_byte
        inc d
        jr nz,scr_repack_pixel
        ld a,e
        pop de
        pop hl
        ld (de),a
        inc de
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        jr nz,scr_repack_line
        ret
