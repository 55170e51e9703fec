; Maths pack: reals to and from whole numbers and decimal digits.
; A "binary" is an unsigned whole number in four bytes, lowest first.

REAL_BINARY_EXPONENT    equ REAL_BIAS + 32      ; at which a mantissa reads as a binary
REAL_EXACT_TENS         equ 13

; Converts a whole number to a real.
; Entry: HL = its size, bit 7 of A = its sign; DE -> the result.
; Exit: HL -> the result; AF and DE corrupt; the other registers kept.
real_from_integer:
        push de
        ex de,hl
        ld (hl),0
        inc hl
        ld (hl),0
        inc hl
        ex de,hl
        push af
        ld a,h
        or l
        jr z,real_integer_aligned
        ld a,h
        or a
        ld a,REAL_BIAS+16
        jr nz,real_integer_test
        ld h,l
        ld l,0
        sub 8
        inc h
        dec h
real_integer_test:
        jp m,real_integer_aligned
real_integer_shift:
        dec a
        adc hl,hl
        jp p,real_integer_shift
real_integer_aligned:
        ex de,hl
        ld (hl),e
        inc hl
        ld e,a
        pop af
        or REAL_SIGN_BIT-1
        and d
        ld (hl),a
        inc hl
        ld (hl),e
        pop hl
        ret

; Converts the binary at HL, with the sign in bit 7 of A, to a real in its place.
; Exit: carry; A and IX corrupt; the other registers kept.
real_from_binary:
        push bc
        ld bc,REAL_BINARY_EXPONENT shl 8
        call real_from_mantissa
        pop bc
        ret

; The same for a number of five bytes: the binary at HL above the byte in C.
; Exit: BC corrupt too.
real_from_long_binary:
        ld b,REAL_BINARY_EXPONENT+8
real_from_mantissa:
        push de
        push hl
        pop ix
        ld (ix+REAL_EXPONENT),b
        ld b,a
        call real_load_binary
        call real_normalise
        pop de
        ret

; Rounds the real at HL to a whole number; a half goes away from zero.
; Exit: if its size is below 65536, carry, HL = the size, and the sign in the sign flag and
;       bit 7 of A; else no carry. IX corrupt; the other registers kept.
real_to_integer:
        push bc
        push de
        call real_unpack
        jr nc,real_to_integer_end
        call real_shift_and_round
        ld a,h
        or l
        ex de,hl
        jr nz,real_to_integer_end
        or h
        or l
        jr z,real_to_integer_fits
        ld a,b
        or a
real_to_integer_fits:
        scf
real_to_integer_end:
        pop de
        pop bc
        ret

; Turn the real at HL into a binary in its place: rounded, towards zero, or downwards.
; Exit: if its size is below 2^32, carry, the sign in bit 7 of B, and C = how many of its bytes
;       matter (1 to 4); else no carry and the real is as it was. A and IX corrupt.
real_round:
        push de
        call real_unpack
        jr nc,real_not_binary
        call real_shift_and_round
        jr real_store_binary
real_int:
        push de
        call real_unpack
        jr nc,real_not_binary
        bit 7,b
        jr z,real_truncate
        ; One below the mantissa, truncated, plus one, is the mantissa rounded up.
        ld c,a
        ld a,d
        or e
        dec de
        jr nz,real_int_lowered
        dec hl
real_int_lowered:
        ld a,c
        call real_shift_right
        call real_increment
        jr real_store_binary
real_fix:
        push de
        call real_unpack
        jr nc,real_not_binary
real_truncate:
        call real_shift_right
real_store_binary:
        ld (ix+0),e
        ld (ix+1),d
        ld (ix+2),l
        ld (ix+REAL_TOP),h
        ld c,4
        ld a,h
        or a
        jr nz,real_binary_measured
        dec c
        or l
        jr nz,real_binary_measured
        dec c
        or d
        jr nz,real_binary_measured
        dec c
real_binary_measured:
        scf
real_not_binary:
        push ix
        pop hl
        pop de
        ret

; Takes apart the real at HL.
; Exit: IX -> it; HLDE = its mantissa; B = its sign alone; if it is below 2^32, carry and
;       A = how far right the mantissa must go to be a whole number.
real_unpack:
        push hl
        pop ix
        call real_load_binary
        ld a,h
        and REAL_SIGN_BIT
        ld b,a
        set 7,h
        ld a,REAL_BINARY_EXPONENT
        sub (ix+REAL_EXPONENT)
        ccf
        ret nc
        cp 33+1
        ret c
        cp REAL_BINARY_EXPONENT
        ld a,33
        ret c
        ld b,0                          ; zero has no sign
        scf
        ret

; Shifts HLDE right by A bits, and rounds.
real_shift_and_round:
        call real_shift_right
        sla c
        ret nc
        jp real_increment

; Turns the real at HL into nine decimal digits and a power of ten.
; Exit: the binary in its place is from 100000000 to 999999999; HL -> its top byte; C = 4;
;       E = the power of ten, signed; B = D = the sign, 1 or -1.
;       For zero: HL -> a byte of 0; C = 1; B = E = 0.
real_to_decimal:
        call real_sign
        ld b,a
        jr nz,real_decimal_nonzero
        ld (hl),a
        ld e,a
        ld c,1
        ret
real_decimal_nonzero:
        res 7,(ix+REAL_TOP)
        push bc
        push hl
        ; 77/256 is close to log10 2. Scaling by the estimate leaves a step or two to go.
        ld e,(ix+REAL_EXPONENT)
        ld d,0
        ld h,d
        ld l,e
        add hl,hl
        add hl,hl
        add hl,hl
        add hl,de
        add hl,hl
        add hl,de
        add hl,hl
        add hl,hl
        add hl,de
        ld de,-77*REAL_BIAS
        add hl,de
        ld a,9
        sub h
        pop hl
        ld c,0
real_decimal_scale:
        ld b,a
        ld a,c
        sub b
        ld c,a
        push bc
        ld a,b
        call real_scale_decimal
        pop bc
        ld de,real_eight_digits
        call real_compare
        dec a
        ld a,1
        jr nz,real_decimal_scale
        ld de,real_ten_digits
        call real_compare
        ld a,-1
        jr nc,real_decimal_scale
        ld e,c
        call real_round
        pop af
        ld b,a
        ld d,a
        inc hl
        inc hl
        inc hl
        ret

; (HL) = (HL) * 10^A, with A signed.
real_scale_decimal:
        ld c,a
        or a
        scf
        ret z
        jp p,real_scale_step
        neg
real_scale_step:
        ld b,a
        sub REAL_EXACT_TENS
        ld e,REAL_EXACT_TENS
        jr nc,real_scale_by_e
        ld e,b
        xor a
real_scale_by_e:
        push hl
        ld b,a
        ld d,0
        ld hl,real_powers_of_ten-REAL_SIZE
        add hl,de
        sla e
        sla e
        add hl,de
        ex de,hl
        pop hl
        push bc
        bit 7,c
        call real_divide_or_multiply
        pop bc
        ret nc
        ld a,b
        or a
        jr nz,real_scale_step
        scf
        ret
real_divide_or_multiply:
        jp nz,real_divide
        jp real_multiply
