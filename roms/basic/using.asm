; PRINT USING and DEC$. While a template is scanned, HL = its next character and B = how many
; are left.

; Bits of field_flags
FIELD_COMMAS            equ %00000001
FIELD_POINT             equ %00000010
FIELD_EXPONENT          equ %00000100
FIELD_STARS             equ %00001000
FIELD_PLUS_BEFORE       equ %00010000
FIELD_PLUS_AFTER        equ %00100000
FIELD_MINUS_AFTER       equ %01000000
FIELD_SIGNS             equ FIELD_PLUS_BEFORE + FIELD_PLUS_AFTER + FIELD_MINUS_AFTER

FIELD_LIMIT             equ 20          ; places in a numeric field
FIELD_TEXT_SIZE         equ 40          ; the most digits, with commas, signs and an exponent
POUND_SIGN              equ &A3
BACKSLASH               equ &5C

; The rest of a PRINT statement, with IY at USING.
print_using:
        call advance
        call get_string
        ld a,';'
        call expect
        ld c,0                          ; how much of the template is left
using_item:
        push hl
        push bc
        call evaluate
        pop bc
        pop hl
        push hl
        call read_descriptor
        sub c
        call add_hl_a
        ld b,c
        call print_template_text
        jr c,using_field
        pop hl
        push hl
        call read_descriptor
        call print_template_text
        jp nc,improper_argument
using_field:
        call scan_field
        push hl
        push bc
        call print_field
        pop bc
        pop hl
        call print_template_text
        ld c,b
        pop hl
        call current
        jr c,using_end_line
        call expect_list_separator
        jr nc,using_item
        jp release_descriptor
using_end_line:
        call release_descriptor
        jp print_newline

; Prints the accumulator in the field that was scanned. Entry: as scan_field leaves.
print_field:
        jr nz,print_string_field
        call format_field
        jp print_text
print_string_field:
        call release_string
        inc c
        jp z,print_text
        dec c
print_string_char:
        call template_char
        jr nz,print_string_pad
        ld a,' '
        inc b
print_string_pad:
        call print_char
        call next_template_char
        dec c
        jr nz,print_string_char
        ret

; Prints the template up to its next field. Exit: carry if there is one.
print_template_text:
        call template_char
        ret z
        push hl
        push bc
        call scan_field
        pop bc
        pop hl
        ret c
        ld a,(hl)
        cp '_'
        jr nz,print_template_char
        ld c,b
        dec c
        call nz,next_template_char
print_template_char:
        call print_char
        call next_template_char
        jr print_template_text

; Steps on, then goes on as template_char.
next_template_char:
        inc hl
        dec b
; Exit: A = the template's character; or 0, Z and no carry at its end. Keeps C and DE.
template_char:
        ld a,b
        or a
        ret z
        ld a,(hl)
        ret

; Steps over a field. Exit: carry if there was one. Then Z if it is numeric; otherwise
; C = its width, or 255 for a whole string.
scan_field:
        ld a,(hl)
        ld c,255
        cp '&'
        jr z,scan_string_field_end
        ld c,1
        cp '!'
        jr z,scan_string_field_end
        cp BACKSLASH
        jr nz,scan_number_field
scan_string_field:
        inc c
        call next_template_char
        cp ' '
        jr z,scan_string_field
        xor BACKSLASH
        ret nz
scan_string_field_end:
        call next_template_char
        or 1
        scf
        ret

; The same for a numeric field only, which it describes in the field_ variables.
; C gathers its flags, D its places before the point and E those after.
scan_number_field:
        ld a,b
        ld (field_width),a
        xor a
        ld (field_currency),a
        ld c,a
        ld d,a
        ld e,a
        call template_char
        cp '+'
        jr nz,scan_field_start
        ld c,FIELD_PLUS_BEFORE
        call next_template_char
scan_field_start:
        cp '#'
        jr z,scan_field_digit
        cp '.'
        jr z,scan_field_bare_point
        cp '*'
        jr z,scan_field_stars
        call test_currency
        jr nz,no_field
        call next_template_char
        dec hl
        xor (hl)
        inc hl
        ret nz
        jr scan_field_digit
scan_field_bare_point:
        call next_template_char
        xor '#'
        ret nz
        dec hl
        inc b
        jr scan_field_point
no_field:
        or a
        ret
scan_field_stars:
        call next_template_char
        xor '*'
        ret nz
        ld a,FIELD_STARS
        call add_field_flag
        ld d,2
        call test_currency
        jr nz,scan_field_whole
        dec d
scan_field_digit:
        inc d
        call next_template_char
scan_field_whole:
        cp '#'
        jr z,scan_field_digit
        cp ','
        jr nz,scan_field_fraction
        inc d
        ld a,FIELD_COMMAS
        call add_field_flag
        jr scan_field_whole
scan_field_fraction:
        cp '.'
        jr nz,scan_field_exponent
scan_field_point:
        dec e
scan_field_decimal:
        inc e
        ld a,FIELD_POINT
        call add_field_flag
        cp '#'
        jr z,scan_field_decimal
scan_field_exponent:
        ld (field_places),de
        push hl
        push bc
        ld e,4
scan_field_caret:
        cp '^'
        jr nz,scan_field_no_exponent
        ld a,FIELD_EXPONENT
        call add_field_flag
        dec e
        jr nz,scan_field_caret
        pop de
        pop de
        jr scan_field_end
scan_field_no_exponent:
        pop bc
        pop hl
scan_field_end:
        ld a,c
        and FIELD_PLUS_BEFORE
        jr nz,scan_field_done
        call template_char
        ld e,FIELD_PLUS_AFTER
        cp '+'
        jr z,scan_field_sign
        ld e,FIELD_MINUS_AFTER
        cp '-'
scan_field_sign:
        ld a,e
        call z,add_field_flag
scan_field_done:
        ld a,c
        ld (field_flags),a
        ld a,(field_width)
        sub b
        ld (field_width),a
        xor a
        scf
        ret

; Adds the flag A to C, then goes on as next_template_char.
add_field_flag:
        or c
        ld c,a
        jp next_template_char

; Exit: Z if A is a currency sign, which is then noted.
test_currency:
        cp '$'
        jr z,note_currency
        cp POUND_SIGN
        ret nz
note_currency:
        ld (field_currency),a
        ret

fn_dec:
        call evaluate
        call test_number
        call push_value
        call expect_comma
        call get_text
        call scan_number_field
        jp nc,improper_argument
        ld a,b
        or a
        jp nz,improper_argument
        call pop_value
        call load_popped_value
        call format_field
        jp make_string

; Writes the accumulator to suit the field. Exit: HL = the text, in the free part of BASIC's
; stack, and A and B = its length.
format_field:
        ld a,(field_width)
        cp FIELD_LIMIT + 1
        jp nc,improper_argument
        call make_digits
        ld a,FIELD_LIMIT + FIELD_TEXT_SIZE
        call claim_stack
        ld (stack_top),de
        ld hl,FIELD_LIMIT           ; room for padding
        add hl,de
        push hl
        push hl
        pop ix
        call put_field
        pop de
        call text_from_de
        ld b,a
        ld a,(field_flags)
        and FIELD_STARS
        ld c,' '
        jr z,format_field_pad
        ld c,'*'
format_field_pad:
        ld a,(field_width)
        cp b
        ret z
        inc b
        dec hl
        ld (hl),c
        jr nc,format_field_pad
        ld (hl),'%'
        ld a,b
        ret

; Writes the digits as the field describes, without padding.
put_field:
        ld de,(field_places)          ; D = places before the point, E = those after
        ld a,(field_flags)
        and FIELD_EXPONENT
        jr nz,put_exponent_field
        ld a,c
        dec a
        jp m,put_field_round
        ld a,FIELD_LIMIT                ; no more digits than this are written
        sub c
        jr c,put_huge_number
        cp e
        jr nc,put_field_round
        ld e,a
put_field_round:
        ld a,c
        add a,e
        call round_digits
        ld a,b
        or a
        jr nz,put_field_rounded
        ld c,a
        ld (number_sign),a
put_field_rounded:
        ld a,(number_sign)
        rla
        call c,keep_place_for_sign
        ld a,(field_flags)
        and FIELD_PLUS_BEFORE
        or d
        ld d,a
        call put_field_body
        jr put_field_end
put_huge_number:
        call overflow_field
put_exponent_field:
        call keep_place_for_sign
        call c,overflow_field
        ld a,(field_flags)
        and FIELD_COMMAS
        jr z,put_exponent_field_places
        ld a,d                          ; every fourth place goes to a comma
        srl a
        srl a
        sub d
        neg
        ld d,a
put_exponent_field_places:
        ld a,d
        add a,e
        jr nz,put_exponent_field_digits
        call overflow_field
        inc e                           ; one digit, after the point if there is one
        ld a,(field_flags)
        and FIELD_POINT
        ld a,e
        jr nz,put_exponent_field_digits
        inc d
put_exponent_field_digits:
        call round_digits
        ld a,b
        or a
        jr z,put_exponent_field_body
        ld a,c
        sub d
        ld c,d
put_exponent_field_body:
        push af
        call put_field_body
        pop af
        ld c,a
        call put_exponent
put_field_end:
        ld a,(field_flags)
        and FIELD_PLUS_AFTER + FIELD_MINUS_AFTER
        ret z
        ld hl,number_sign
        or (hl)
        jp m,put_sign
        and FIELD_PLUS_AFTER
        jp nz,put_sign
        ld a,' '
        jp put_char

; Takes one of the D places before the point for a sign, if the field has none of its own.
; Exit: carry if there was none to take.
keep_place_for_sign:
        ld a,(field_flags)
        and FIELD_SIGNS
        ret nz
        or d
        scf
        ret z
        dec d
        or a
        ret

; Makes the field too narrow for any number. Exit: A = 0. Keeps BC and DE.
overflow_field:
        xor a
        ld (field_width),a
        ret

; Writes any leading sign and currency, and the digits. Entry: D and E as in put_field.
put_field_body:
        ld a,(field_flags)
        and FIELD_SIGNS
        push af
        call z,put_minus
        pop af
        cp FIELD_PLUS_BEFORE
        ld a,(number_sign)
        call z,put_sign
        ld a,(field_currency)
        or a
        call nz,put_char
        ld a,c
        dec a
        jp p,put_field_digits
        ld a,d
        or a
        ld a,'0'
        call nz,put_char
put_field_digits:
        call put_whole_part
        ld a,(field_flags)
        and FIELD_POINT
        ld a,e
        ret z
        jp put_fraction
