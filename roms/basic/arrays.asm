; Arrays.
;
; An entry starts as a simple variable's does, though its link is not used. Then come the size
; of the rest (2 bytes), the number of dimensions, their sizes from last to first, and the
; elements, the first subscript running fastest.

IMPLICIT_SIZE           equ 11          ; of each dimension of an array used without DIM
IMPLICIT_DIMENSIONS     equ 3

cmd_dim:
        call parse_name
        call is_open_bracket
        jp nz,syntax_error
        call get_subscripts
        call find_array
        ld a,ERROR_DIMENSIONED
        jp c,raise
        call create_array
        call accept_comma
        jr z,cmd_dim
        ret

cmd_erase:
        call unlink_program
erase_array:
        call parse_name
        call find_array
        jp nc,improper_argument
        push de
        dec hl
        dec hl
        call skip_sized
        ex de,hl
        ld hl,(arrays_end)
        call span
        pop de
        call move_block
        ld (arrays_end),de
        call accept_comma
        jr z,erase_array
        ret

; Reads subscripts in brackets. Exit: B = their number, IX = just past the last of them, in
; the free part of BASIC's stack. Keeps C and name_token.
get_subscripts:
        ld hl,(name_token)
        push hl
        ld hl,(stack_top)
        push hl
        ld b,0
get_subscript:
        pace 60
        call advance
        call get_count
        push hl
        ld a,2
        call claim_stack
        pop de
        call store_de_below
        inc b
        ld a,(iy+0)
        cp ','
        jr z,get_subscript
        ld ix,(stack_top)
        pop hl
        ld (stack_top),hl
        pop hl
        ld (name_token),hl
        cp ']'
        jp z,advance
        jp expect_close

; Exit: DE = the subscript before IX, which steps back over it. Keeps everything else.
previous_subscript:
        dec ix
        dec ix
        ld e,(ix+0)
        ld d,(ix+1)
        ret

; Reads subscripts after parse_name. Exit: HL = that element, C = its type, and carry.
array_element:
        push de
        call get_subscripts
        pop de
        ld hl,(arrays_start)
        add hl,de
        ld a,d
        or e
        call z,need_array
        ld a,(hl)
        inc hl
        cp b
        jp nz,bad_subscript
        ld de,0
array_element_dimension:
        push bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        push hl
        ex de,hl
        ld d,b
        ld e,c
        call multiply
        call previous_subscript
        add hl,de
        ex de,hl
        sbc hl,bc
        jp nc,bad_subscript
        pop hl
        pop bc
        djnz array_element_dimension
        ld b,c
array_element_size:
        add hl,de
        djnz array_element_size
        scf
        ret

; Finds or creates the array in name_token, of type C with B dimensions.
; Exit: HL = its number of dimensions. Keeps BC and IX.
need_array:
        call find_array
        jr c,remember_array
        ld a,b
        cp IMPLICIT_DIMENSIONS + 1
        jp nc,bad_subscript
        push ix
        ld ix,implicit_bounds_end
        call create_array
        pop ix
remember_array:
        ld de,(arrays_start)
        jp remember_offset

        rept IMPLICIT_DIMENSIONS
        dw IMPLICIT_SIZE - 1
        endm
implicit_bounds_end:

; Looks for the array in name_token, of type C.
; Exit: carry if it exists; then DE = its entry and HL = its number of dimensions.
; Keeps BC and IX.
find_array:
        ld hl,(arrays_start)
find_array_entry:
        ld de,(arrays_end)
        call compare_hl_de
        ret nc
        ld d,h
        ld e,l
        inc hl
        inc hl
        call match_name
        inc hl
        inc hl
        scf
        ret z
        ex de,hl
        call skip_header
        call skip_sized
        jr find_array_entry

; Steps HL over a size and that many bytes. Keeps A and BC.
skip_sized:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        add hl,de
        ret

; Creates the array in name_token, of type C, with the B upper bounds that end at IX.
; Exit: HL = its number of dimensions. Keeps BC.
create_array:
        push ix
        push bc
        ld l,c
        ld h,0
create_array_size:
        call previous_subscript
        inc de
        call multiply
        jp c,bad_subscript
        djnz create_array_size
        pop bc
        push bc
        ld c,b
        ld b,0
        inc c
        add hl,bc
        add hl,bc
        jp c,memory_full
        dec hl
        push hl                         ; the size of the rest
        call header_size
        add a,2
        ld c,a
        pop hl
        push hl
        add hl,bc
        jp c,memory_full
        ld b,h
        ld c,l
        ld hl,(arrays_end)
        push hl
        call make_room
        pop hl
        pop de
        pop bc
        pop ix
        push de
        inc hl
        inc hl
        call write_name
        pop de
        call store_de
        push hl
        push bc
        ld (hl),b
        inc hl
create_array_dimension:
        call previous_subscript
        inc de
        call store_de
        djnz create_array_dimension
        pop bc
        pop hl
        ret

; Stores DE at HL, and steps HL past it. Keeps everything else.
store_de:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ret
