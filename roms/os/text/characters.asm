; Writing and reading characters, and their matrices.

MATRIX_SIZE             equ 8
BY_PEN                  equ 0
BY_PAPER                equ &FF
        variable FIRST_READING, BY_PAPER, BY_PEN
        variable WIDE_PACE, 980, 80
        variable PLAIN_BLOCK, 143, 32

; Prints a character or obeys a control code. Entry: A = the character.
txt_output:
        push af
        push bc
        push de
        push hl
        call TXT_OUT_ACTION
        pop hl
        pop de
        pop bc
        pop af
        ret

; Prints any character at the cursor, which moves on.
; Entry: A = the character. Corrupts AF, BC, DE, HL.
txt_wr_char:
        ld hl,txt_state
        bit VDU_DISABLED_BIT,(hl)
        ret nz
        push af
        call txt_lift_cursor
        inc h
        ld (txt_cursor),hl
        dec h
        pop af
        call TXT_WRITE_CHAR
        jp TXT_DRAW_CURSOR

; Entry: A = a character, H = a physical column, L = a row. Corrupts AF, BC, DE, HL.
txt_write_char:
        push hl
        call txt_get_matrix
        ld de,txt_pixel_buffer
        push de
        call scr_unpack
        pop de
        pop hl
        call scr_char_position
        ld c,b
        keep_pace 368
        bit 0,c
        jr nz,txt_write_paced
        keep_pace WIDE_PACE
txt_write_paced:
        ld b,c
txt_write_line:
        push bc
        push hl
txt_write_byte:
        push bc
        ld bc,(txt_pen)
        ld a,(txt_transparent)
        or a
        jr z,txt_write_on_background
        ld b,(hl)
txt_write_on_background:
        ld a,c
        xor b
        ex de,hl
        and (hl)
        ex de,hl
        xor b
        ld (hl),a
        inc de
        call scr_next_byte
        pop bc
        djnz txt_write_byte
        pop hl
        pop bc
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        jr nz,txt_write_line
        ret

; Exit: carry and A = the character at the cursor, or no carry and A = 0. Corrupts F.
txt_rd_char:
        push hl
        push de
        push bc
        if MODEL = 464
        call TXT_UNDRAW_CURSOR
        ld hl,(txt_cursor)
        else
        call txt_lift_cursor
        endif
        call TXT_UNWRITE
        push af
        call TXT_DRAW_CURSOR
        pop af
        pop bc
        pop de
        pop hl
        ret

; Reads a character two ways: as what is not in the paper, and as what is in the pen. The
; second is tried if the first finds nothing, or a plain block. The 464 starts with the pen.
; Entry: H = a physical column, L = a row.
; Exit: carry and A = the character, or no carry and A = 0. Corrupts F, BC, DE, HL.
txt_unwrite:
        push hl
        ld c,FIRST_READING
        call txt_recognise
        pop hl
        jr nc,txt_unwrite_again
        cp PLAIN_BLOCK
        scf
        ret nz
txt_unwrite_again:
        ld c,FIRST_READING xor BY_PAPER

; Entry: C = BY_PAPER or BY_PEN, HL = the position. Exit as above.
txt_recognise:
        ld a,(txt_pen)
        inc c
        dec c
        jr z,txt_recognise_ink
        ld a,(txt_paper)
txt_recognise_ink:
        push bc
        ld de,txt_pixel_buffer
        call scr_repack
        pop bc
        keep_pace 500
txt_recognise_next:
        ld a,b
        call txt_get_matrix
        ld de,txt_pixel_buffer
txt_recognise_line:
        ld a,(de)
        xor c
        cp (hl)
        jr nz,txt_recognise_differs
        inc hl
        inc de
        ld a,e
        cp low (txt_pixel_buffer + MATRIX_SIZE)
        jr nz,txt_recognise_line
        ld a,b
        scf
        ret
txt_recognise_differs:
        inc b
        jr nz,txt_recognise_next
        xor a
        ret

; Entry: A = a character. Exit: HL = its matrix; carry if that is the user's. Corrupts A.
txt_get_matrix:
        push de
        ld hl,(txt_first_user_char)
        ld de,CHARACTER_SET
        inc h
        dec h
        jr z,txt_matrix_in_rom
        cp l
        jr c,txt_matrix_in_rom
        sub l
        ld de,(txt_user_matrices)
txt_matrix_in_rom:
        ld l,a
        ld h,0
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        ld a,high CHARACTER_SET
        xor d
        or e
        add a,255
        pop de
        ret

; Entry: A = a character, HL = its new matrix. Exit: carry if it is one of the user's.
; Corrupts AF, BC, DE, HL.
txt_set_matrix:
        ex de,hl
        call txt_get_matrix
        ret nc
        ex de,hl
        ld bc,MATRIX_SIZE
        ldir
        ret

; Moves the user's matrices, which start as copies of the present ones.
; Entry: DE = the first character that they define (over 255: none), HL = their table.
; Exit: as TXT GET M TABLE gave before. Corrupts DE.
txt_set_m_table:
        push hl
        ld a,d
        or a
        ld d,0
        jr nz,txt_matrices_copied
        dec d
        push de
        ld a,e
        ex de,hl
txt_copy_matrix:
        push af
        call txt_get_matrix
        push bc
        ld bc,MATRIX_SIZE
        ldir
        pop bc
        pop af
        inc a
        jr nz,txt_copy_matrix
        pop de
txt_matrices_copied:
        call txt_get_m_table
        ld (txt_first_user_char),de
        pop de
        ld (txt_user_matrices),de
        ret

; Exit: carry, A = the first of the user's characters and HL = their table, if there is one.
; Corrupts AF, HL.
txt_get_m_table:
        ld hl,(txt_first_user_char)
        ld a,h
        rra
        ld a,l
        ld hl,(txt_user_matrices)
        ret
