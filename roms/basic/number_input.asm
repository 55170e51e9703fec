; Reading numbers from text. Spaces within a number do not count.
;
; Each routine reads at IY into the accumulator.
; Exit: carry if there was a number; otherwise Z if it was malformed and NZ if too large.

; Digits are gathered where the maths pack wants them: all but the lowest byte in acc.
mantissa                equ acc - 1
MANTISSA_SIZE           equ 5
MANTISSA_TOP_LIMIT      equ 25          ; below this, the top byte has room for another digit
EXPONENT_LIMIT          equ 100

; As VAL reads: text that does not even begin like a number is zero.
read_leading_number:
        call set_zero
        call current
        cp '&'
        jr z,read_number
        cp '+'
        jr z,read_signed_number
        cp '-'
        jr z,read_signed_number
        cp '.'
        jr z,read_number
        call is_digit
        jr c,read_number
        scf
        ret

read_signed_number:
        call current
        cp '&'
        jr z,read_number
        call read_sign
        push af
        call read_decimal
        pop bc
        ret nc
        inc b
        call z,negate
        scf
        ret

; Steps over a sign if there is one. Exit: A = -1 for minus, else 0. Keeps BC, DE and HL.
read_sign:
        ld a,'+'
        call accept
        jr z,read_sign_plus
        ld a,'-'
        call accept
        ld a,-1
        ret z
read_sign_plus:
        xor a
        ret

; A number without a sign. Exit: also C = its token, if it began with an ampersand.
read_number:
        ld a,'&'
        call accept
        jr nz,read_decimal
        call to_upper
        ld bc,2 * 256 + T_BINARY
        cp 'X'
        jr z,read_radix_letter
        ld bc,16 * 256 + T_HEX
        cp 'H'
read_radix_letter:
        call z,advance
        call read_unsigned
        jp c,set_integer
        ret

; Reads digits in radix B. Exit: HL = their value, and the flags as above. Keeps BC.
read_unsigned:
        ld hl,0
        call digit_value
        jr nc,malformed_number
read_unsigned_digit:
        push af
        ld e,b
        ld d,0
        call multiply
        pop de
        jr c,number_too_large
        ld e,d
        ld d,0
        add hl,de
        jr c,number_too_large
        inc iy
        call digit_value
        jr c,read_unsigned_digit
        scf
        ret
number_too_large:
        or 1
        ret
malformed_number:
        xor a
        ret

; Exit: carry and A = the value of the character at IY, if it is a digit in radix B.
digit_value:
        ld a,(iy+0)
        call is_letter
        jr nc,digit_value_decimal
        sub 'A' - 10
        cp b
        ret
digit_value_decimal:
        call is_digit
        ret nc
        sub '0'
        cp b
        ret

; B counts the power of ten; bit 0 of C says that there was a point or an exponent, and
; bit 1 that there was a digit.
read_decimal:
        ld hl,mantissa
        ld bc,MANTISSA_SIZE * 256
        call fill_bytes
        call current
read_decimal_char:
        cp '.'
        jr nz,read_decimal_digit
        bit 0,c
        jr nz,read_decimal_end
        inc c
        jr read_decimal_next
read_decimal_digit:
        call is_digit
        jr nc,read_decimal_end
        set 1,c
        call gather_digit
        bit 0,c
        jr z,read_decimal_next
        dec b
read_decimal_next:
        call advance
        jr read_decimal_char
read_decimal_end:
        bit 1,c
        jr z,malformed_number
        call to_upper
        cp 'E'
        call z,read_exponent
        ld hl,(mantissa + 2)
        ld a,(mantissa + 4)
        or h
        or l
        ld hl,(mantissa)
        jr nz,read_decimal_real
        bit 0,c
        jr nz,read_decimal_real
        add a,h
        scf
        jp p,set_integer
read_decimal_real:
        push bc
        ld c,l
        call real_acc
        xor a
        push iy
        call REAL_FROM_LONG_BINARY
        pop iy
        pop af
        call scale
        ret c
        jr number_too_large

; Appends the digit A to the mantissa, or raises B if that is full.
; Keeps C.
gather_digit:
        sub '0'
        ld e,a
        ld a,(mantissa + 4)
        inc b
        cp MANTISSA_TOP_LIMIT
        ret nc
        dec b
        push bc
        ld bc,mantissa
        ld d,0
gather_digit_byte:
        push de
        ld a,(bc)
        ld e,a
        ld l,a
        ld h,d
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        pop de
        add hl,de
        ld a,l
        ld (bc),a
        ld e,h
        inc bc
        ld a,c
        cp low (mantissa + MANTISSA_SIZE)
        jr nz,gather_digit_byte
        pop bc
        ret

; Adds the exponent at IY to B, unless the E there begins something else.
read_exponent:
        push iy
        call advance
        call read_sign
        push af
        push bc
        ld b,10
        call read_unsigned
        pop bc
        jr c,read_exponent_value
        ld h,a
        jr nz,read_exponent_value
        pop af
        pop iy
        ret
read_exponent_value:
        ld de,EXPONENT_LIMIT
        call compare_hl_de
        jr nc,read_exponent_sign
        ld e,l
read_exponent_sign:
        pop af
        pop hl
        ld d,a
        xor e
        sub d
        add a,b
        ld b,a
        set 0,c
        ret
