; Writing numbers as text.
;
; A number is first turned into digits at first_digit. While it is being written out,
; B = how many digits there are, not counting zeroes at the end; C = how many places come
; before the point, which may be negative; D = the next digit's index; IX = where text goes.

SIGNIFICANT_DIGITS      equ 9
SHORT_DIGITS            equ 6           ; what PRINT shows before an exponent

; Turns the accumulator into digits, and notes number_sign. Exit: B and C.
make_digits:
        call test_number
        jr c,make_integer_digits
        ld bc,REAL_TO_DECIMAL
        call call_maths
        ld a,b
        jr make_digits_divide
make_integer_digits:
        push hl
        call absolute_hl
        ld (acc),hl
        pop af
        ld hl,acc + 1
        ld e,0
        ld c,2
; HL = the top byte of a whole number of C bytes, which is to be multiplied by 10 to the E.
make_digits_divide:
        and &80
        ld (number_sign),a
        push de
        ld ix,digits_end
        ld (ix+0),c                     ; anything but a digit
make_digits_shorten:
        ld a,(hl)
        or a
        jr nz,make_digit
        dec hl
        dec c
        jr nz,make_digits_shorten
        ld a,(ix+0)                     ; the last pair may have begun with a zero
        cp '0'
        jr nz,make_digits_count
        inc ix
make_digits_count:
        pop de
        ld (first_digit),ix
        ld a,(first_digit)
        ld b,a
        ld a,low digits_end
        sub b
        ld b,a
        ret z                           ; zero: C is 0 too
        add a,e
        ld c,a
; Drops the zeroes at the end of the digits. Keeps C and DE.
trim_digits:
        ld hl,(first_digit)
        ld a,b
        call add_hl_a
        ld a,'0'
        inc b
trim_digit:
        dec b
        ret z
        dec hl
        cp (hl)
        jr z,trim_digit
        ret
; Divides by 100, for two more digits.
make_digit:
        push hl
        ld b,c
        xor a
make_digit_byte:
        ld e,(hl)
        ld d,8
make_digit_bit:
        sla e
        rla
        cp 100
        jr c,make_digit_next
        sub 100
        inc e
make_digit_next:
        dec d
        jr nz,make_digit_bit
        ld (hl),e
        dec hl
        djnz make_digit_byte
        pop hl
        call two_digits
        dec ix
        ld (ix+0),a
        dec ix
        ld (ix+0),b
        jr make_digits_shorten

; Exit: B and A = the two digits of A, which is below 100. Keeps C, DE and HL.
two_digits:
        ld b,'0' - 1
two_digits_tens:
        inc b
        sub 10
        jr nc,two_digits_tens
        add a,'0' + 10
        ret

; Exit: A = digit A, a zero if there is none; HL = its place if there is. Keeps BC and DE.
digit_at:
        cp b
        ld hl,(first_digit)
        jr nc,digit_at_none
        call add_hl_a
        ld a,(hl)
        ret
digit_at_none:
        ld a,'0'
        ret

; Rounds to the first A digits; A may be negative. Keeps DE.
round_digits:
        or a
        jp m,round_to_nothing
        cp b
        ret nc
        push af
        call digit_at
        cp '5'
        pop hl
        ld b,h
        jr c,trim_digits
round_up:
        ld a,b
        or a
        jr z,round_to_one
        dec a
        call digit_at
        inc (hl)
        cp '9'
        ret nz
        dec b
        jr round_up
round_to_one:
        ld hl,(first_digit)
        ld (hl),'1'
        inc b
        inc c
        ret
round_to_nothing:
        ld b,0
        ret

; Writes the accumulator as PRINT and STR$ show it, with a space in place of a plus sign.
; Exit: HL = the text, A = its length, IX = its end.
format_signed_number:
        ld a,SHORT_DIGITS
        call format_number
        ld b,a
        ld a,(hl)
        cp '-'
        ld a,b
        ret z
        dec hl
        ld (hl),' '
        inc a
        ret

; The same for the whole number DE, without the space.
format_word:
        ex de,hl
        call set_unsigned
; The same for the accumulator, with all its digits.
format_in_full:
        ld a,SIGNIFICANT_DIGITS
; The same with at most A digits before an exponent.
format_number:
        push af
        call make_digits
        ld ix,number_text + 1
        xor a
        ld (field_flags),a
        call put_minus
        pop de
        call put_number
        ld de,number_text + 1
; Exit: HL = DE, A = the length of the text from there to IX.
text_from_de:
        push ix
        pop hl
        ld a,l
        sub e
        ex de,hl
        ret

; Writes the digits in the shortest way, with at most D of them before an exponent.
put_number:
        ld a,c
        dec a
        cp SIGNIFICANT_DIGITS
        jr c,put_plain_number
        jp p,put_scientific_number
        ld a,b
        sub c
        cp SIGNIFICANT_DIGITS + 1
        jr nc,put_scientific_number
        ld a,'0'
        call put_char
put_plain_number:
        call put_whole_part
        ld a,b
        sub c
        ret m
; Writes a point and the A digits after it, unless A is 0.
put_any_fraction:
        ret z
; Writes a point and the A digits after it.
put_fraction:
        ld e,a
        ld d,c
        ld a,'.'
        inc e
put_fraction_char:
        call put_char
        dec e
        ret z
        call next_digit
        jr put_fraction_char
put_scientific_number:
        ld a,b
        cp d
        jr c,put_scientific_digits
        ld a,d
put_scientific_digits:
        ld e,a
        call round_digits
        dec c
        push bc
        ld c,1
        push de
        call put_whole_part
        pop de
        ld a,e
        dec a
        call put_any_fraction
        pop bc
; Writes the exponent C.
put_exponent:
        ld a,'E'
        call put_char
        ld a,c
        call put_sign
        bit 7,c
        ld a,c
        jr z,put_exponent_digits
        neg
put_exponent_digits:
        call two_digits
        ld c,a
        ld a,b
        call put_char
        ld a,c
        jr put_char

; Writes the places before the point, if any, with commas if the field asks for them. Keeps BC.
put_whole_part:
        ld d,0
        ld a,c
        dec a
        ret m
put_whole_digit:
        call next_digit
        call put_char
        ld a,c
        sub d
        ret z
put_whole_group:
        sub 3
        jr c,put_whole_digit
        jr nz,put_whole_group
        ld a,(field_flags)
        and FIELD_COMMAS
        ld a,','
        call nz,put_char
        jr put_whole_digit

; Exit: A = digit D, which moves on. Keeps BC and E.
next_digit:
        ld a,d
        inc d
        jp digit_at

; Writes a minus sign if the number is negative.
put_minus:
        ld a,(number_sign)
        or a
        ret p
; Writes the sign of A.
put_sign:
        rla
        ld a,'+'
        jr nc,put_char
        ld a,'-'
; Writes the character A. Keeps everything but IX.
put_char:
        ld (ix+0),a
        inc ix
        ret

; Writes HL with B bits to a digit, in at least C digits. Exit: HL = the text, A = its length.
format_radix:
        ld de,digits_end
format_radix_digit:
        push bc
        ld c,b
        xor a
format_radix_bit:
        srl h
        rr l
        rra
        djnz format_radix_bit
format_radix_align:
        rlca
        dec c
        jr nz,format_radix_align
        pop bc
        add a,&90                       ; 0 to 15 become their characters
        daa
        adc a,&40
        daa
        dec de
        ld (de),a
        dec c
        ld a,h
        or l
        jr nz,format_radix_digit
        ld a,c
        dec a
        jp p,format_radix_digit
        ld a,low digits_end
        sub e
        ex de,hl
        ret
