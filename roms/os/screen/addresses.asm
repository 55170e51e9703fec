; Where things are in the screen's memory. Each of a row's eight pixel lines has a 2K block
; of its own, within which addresses wrap round.

LINE_STEP               equ &08         ; in the high byte: from one pixel line to the next
LINE_MASK               equ &38

; As SCR NEXT LINE, for inner loops.
step_down macro
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        call z,scr_enter_next_row
        endm

; Entry: H = a physical column, L = a row.
; Exit: HL = the address of its top left byte, B = a character's width in bytes. Corrupts AF.
scr_char_position:
        push de
        ld e,h
        ld d,0
        ld h,d
        ld b,1
        ld a,(scr_mode)
        cp b
        jr z,scr_two_bytes_wide
        jr nc,scr_row_address
        sla e
        rl d
        inc b
scr_two_bytes_wide:
        sla e
        rl d
        sla b

; Entry: HL = a row, DE = bytes along it, and the caller's DE on the stack.
scr_row_address:
        push de
        ld d,h
        ld e,l
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        pop de
        add hl,de
        ld de,(scr_offset)
        add hl,de
        ld a,(scr_base)
        xor h
        and 255 - SCREEN_OFFSET_MASK
        xor h
        ld h,a
        pop de
        ret

; Entry: DE = a base X, HL = a base Y.
; Exit: HL = the pixel's address, C = its mask, B = the pixels in a byte less one.
; Corrupts AF, DE.
scr_dot_position:
        ld b,h
        ld c,l
        ld hl,SCREEN_LINES - 1
        or a
        sbc hl,bc
        ld a,l
        add a,a
        add a,a
        add a,a
        and LINE_MASK
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,hl
        ld l,h
        push af
        call scr_first_pixel
        ld a,e
        and b
        jr z,scr_dot_masked
scr_dot_shift_mask:
        rrc c
        dec a
        jr nz,scr_dot_shift_mask
scr_dot_masked:
        ld h,a
        ld a,b
scr_dot_to_bytes:
        srl d
        rr e
        srl a
        jr nz,scr_dot_to_bytes
        call scr_dot_address
        pop af
        or h
        ld h,a
        ret
scr_dot_address:
        push de
        jr scr_row_address

; Exit: C = the mask of a byte's first pixel, B = the pixels in a byte less one. Corrupts AF.
scr_first_pixel:
        ld a,(scr_mode)
        cp 1
        ld bc,&0388
        ret z
        ld bc,&01AA
        ret c
        ld bc,&0780
        ret

; Each steps the screen address in HL: right, left, down or up. Corrupt AF.
scr_next_byte:
        inc l
        ret nz
scr_next_page:
        ld a,h
        inc a
        jr scr_wrap_page
scr_prev_byte:
        ld a,l
        dec l
        or a
        ret nz
scr_prev_page:
        ld a,h
        dec a
scr_wrap_page:
        xor h
        and SCREEN_OFFSET_MASK
        xor h
        ld h,a
        ret

scr_next_line:
        ld a,h
        add a,LINE_STEP
        ld h,a
        and LINE_MASK
        ret nz
scr_enter_next_row:
        ld a,h
        sub LINE_STEP * 8
        ld h,a
scr_next_row:
        ld a,ROW_BYTES

; Steps HL on by A bytes. Corrupts AF.
scr_add_bytes:
        add a,l
        ld l,a
        ret nc
        jr scr_next_page

scr_prev_line:
        ld a,h
        sub LINE_STEP
        ld h,a
        cpl
        and LINE_MASK
        ret nz
        ld a,h
        add a,LINE_STEP * 8
        ld h,a
scr_prev_row:
        ld a,l
        sub ROW_BYTES
        ld l,a
        ret nc
        jr scr_prev_page

; Entry: HL = a screen address, A = a number of bytes from it.
; Exit: carry if they wrap round. Corrupts AF.
scr_bytes_wrap:
        dec a
        add a,l
        ret nc
        ld a,h
        or 255 - SCREEN_OFFSET_MASK
        add a,1
        ret
