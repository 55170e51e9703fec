; String operators and functions.

RADIX_DIGITS_LIMIT      equ 16

; Exit: HL = the descriptor of the left operand, at IX, which must be a string.
left_string:
        ld a,(ix+0)
        cp TYPE_STRING
        jp nz,type_mismatch
        ld l,(ix+1)
        ld h,(ix+2)
        ret

join_strings:
        call left_string
        ld de,(acc)
        ld a,(de)
        add a,(hl)
        ld c,a
        ld a,ERROR_STRING_TOO_LONG
        jp c,raise
        ld a,c
        call new_string
        push af
        push de
        push hl
        call append_string
        ld hl,(acc)
        call append_string
        call release_string
        pop hl
        call release_descriptor
        pop hl
        pop af
        jp push_string

; Copies the string that HL describes to DE. Exit: DE past it.
append_string:
        call read_descriptor
; The same for the A characters at HL. Keeps A.
append_chars:
        or a
        ret z
        ld c,a
        jp copy_value

; Exit: as compare_numbers.
compare_strings:
        call release_string
        ld c,a
        ex de,hl
        call left_string
        call release_descriptor
        ex de,hl
        inc b
        inc c
compare_strings_char:
        dec c
        jr z,compare_strings_end
        dec b
        ld a,-1
        ret z
        ld a,(de)
        sub (hl)
        inc de
        inc hl
        jr z,compare_strings_char
        jp sign_from_flags
compare_strings_end:
        dec b
        ld a,b
        ret z
        ld a,1
        ret

fn_len:
        call release_string
        jp set_byte

fn_asc:
        call first_char
        jp set_byte

; Exit: A = the first character of the accumulator's string, which is released. Keeps C and DE.
first_char:
        call release_string
        jp z,improper_argument
        ld a,(hl)
        ret

fn_chr:
        call to_byte
; Makes the accumulator a string of the character A.
set_char:
        ld c,1
        jr repeat_char

fn_space:
        call to_byte
        ld c,a
        ld a,' '
        jr repeat_char

fn_string:
        call get_byte
        push af
        call expect_comma
        call evaluate
        pop bc
        ld c,b
        ld a,(acc_type)
        cp TYPE_STRING
        jr z,repeat_first_char
        call to_byte
        jr repeat_char
repeat_first_char:
        call first_char
; Makes the accumulator a string of C copies of the character A.
repeat_char:
        push af
        ld a,c
        call new_string
        pop bc
        ld c,b
        ld b,a
        ld h,d
        ld l,e
        or a
        call nz,fill_bytes
        ex de,hl
        jp push_string

fn_left:
        call get_string
        call comma_byte
        ld e,a
        ld d,0
        jp copy_substring

fn_right:
        call get_string
        call comma_byte
        ld e,a
        ld a,(hl)
        sub e
        ld d,a
        jp nc,copy_substring
        ld d,0
        jp copy_substring

fn_mid:
        call get_string
        call get_mid_range
        jp copy_substring

; Reads MID$'s position and length. Exit: D = characters to pass, E = the most to take.
; Keeps BC and HL.
get_mid_range:
        call comma_nonzero_byte
        dec a
        ld d,a
        ld e,255
        call accept_comma
        ret nz
        call get_byte
        ld e,a
        ret

cmd_mid:
        call expect_open
        call need_variable
        ld a,c
        cp TYPE_STRING
        jp nz,type_mismatch
        call detach_string
        call get_mid_range
        push hl
        call expect_close
        call expect_equals
        call get_text
        cp e
        jr nc,replace_limited
        ld e,a
replace_limited:
        ex (sp),hl
        call read_descriptor
        ld c,d
        ld b,0
        add hl,bc
        sub d
        ld c,e
        ex de,hl
        pop hl
        ret c
        cp c
        jp c,append_chars
        ld a,c
        jp append_chars

fn_instr:
        call evaluate
        ld c,1
        ld a,(acc_type)
        cp TYPE_STRING
        jr z,instr_strings
        call to_byte
        jp z,improper_argument
        ld c,a
        call expect_comma
        call get_string
instr_strings:
        call need_string
        push hl
        call expect_comma
        call get_text
        ex (sp),hl
        ld e,a                          ; the length sought
        call release_descriptor
        sub c
        ld d,a                          ; characters after the place being tried
        pop ix
        jp c,set_zero
        ld b,0
        add hl,bc
        dec hl
        inc d
instr_try:
        ld a,d
        cp e
        jp c,set_zero
        push hl
        push de
        ld b,e
        push ix
        pop de
        inc b
instr_char:
        dec b
        jr z,instr_tried
        ld a,(de)
        cp (hl)
        inc de
        inc hl
        jr z,instr_char
instr_tried:
        pop de
        pop hl
        ld a,c
        jp z,set_byte
        inc hl
        inc c
        dec d
        jr instr_try

fn_lower:
        ld a,'A'
        skip_two
fn_upper:
        ld a,'a'
        push af
        call need_string
        call copy_string
        ld hl,(acc)
        call read_descriptor
        pop de
        ret z
change_case:
        ld a,(hl)
        sub d
        cp 26
        jr nc,change_case_next
        ld a,(hl)
        xor 'a' - 'A'
        ld (hl),a
change_case_next:
        inc hl
        djnz change_case
        ret

fn_str:
        call format_signed_number
        jp make_string

fn_bin:
        ld a,1
        skip_two
fn_hex:
        ld a,4
        ld b,a
        call get_address
        ld c,0
        call accept_comma
        jr nz,radix_string
        ld a,RADIX_DIGITS_LIMIT + 1
        call get_below
        ld c,a
radix_string:
        call format_radix
        jp make_string

fn_val:
        call release_string
        jp z,set_zero
        push iy
        push hl
        pop iy
        call add_hl_a
        ld b,(hl)                       ; a zero is lent to end the text
        ld (hl),0
        push hl
        push bc
        call read_leading_number
        pop bc
        pop hl
        ld (hl),b
        pop iy
        ret c
; Raises the error for text that is no number. Entry: the flags of read_leading_number.
bad_number:
        call nz,warn_of_overflow
        jp type_mismatch
