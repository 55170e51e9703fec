; Maths pack: powers, logarithms and trigonometry.

; Below these exponents the first term of a function's series is all that shows.
REAL_TINY_FOR_EXP       equ REAL_BIAS - 30
REAL_TINY_RADIANS       equ REAL_BIAS - 15
REAL_TINY_DEGREES       equ REAL_BIAS - 9
REAL_ROUNDING_NOISE     equ REAL_BIAS - 23      ; so that SIN(PI) is 0

REAL_HUGE_FOR_EXP       equ REAL_BIAS + 7       ; the exponent and top byte of 89
REAL_HUGE_TOP           equ &32
REAL_MULTIPLIED_POWERS  equ 39                  ; whole powers below this go by multiplying

; Chooses radians (A = 0) or degrees.
; Exit: all registers kept.
real_set_degrees:
        ld (real_in_degrees),a
        ret

; (HL) = (HL) * P((HL)^2), where DE -> the series P. Leaves the square in real_square.
real_odd_series:
        push de
        call real_save_factor
        call real_multiply
        ld de,real_square
        call real_save
        pop de
        call real_series
        ld de,real_factor
        jp real_multiply

; (HL) = P(real_square), where DE -> the series P.
real_series:
        ld a,(de)
        ld b,a
        inc de
        call real_move
real_series_term:
        push bc
        ld bc,REAL_SIZE
        ex de,hl
        add hl,bc
        ex de,hl
        push de
        ld de,real_square
        call real_multiply
        pop de
        push de
        call real_add
        pop de
        pop bc
        djnz real_series_term
        ret

; Takes the nearest whole number away from the real at HL.
; Exit: carry and BC = that number, modulo 65536; or no carry if its size is over 65535.
real_reduce:
        push hl
        call real_to_integer
        ex (sp),hl
        pop bc
        ret nc
        push hl
        push af
        ld h,b
        ld l,c
        ld de,real_factor
        call real_from_integer
        ex de,hl
        pop af
        jp p,real_reduce_signed
        xor a
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
real_reduce_signed:
        pop hl
        push bc
        call real_subtract
        pop bc
        ret

; (HL) = the square root of (HL)
real_sqr:
        ld de,real_half

; (HL) = (HL) ^ (DE)
real_power:
        ex de,hl
        call real_sign
        ex de,hl
        jp z,real_set_one
        ld c,a
        call real_sign
        jr nz,real_power_of_nonzero
        inc c
        scf
        ret nz
        ld b,a
        call real_overflow
        xor a
        ret
real_power_of_nonzero:
        push af
        push hl
        ld hl,real_spare
        call real_move
        call real_round
        jr nc,real_power_fractional
        ld a,c
        dec a
        ld c,(hl)
        jr z,real_power_measured
        set 7,c                         ; over 255: only the lowest bit matters now
real_power_measured:
        ld a,b
        call real_from_binary
        call real_compare
        jr nz,real_power_fractional
        pop hl
        ld a,c
        cp REAL_MULTIPLIED_POWERS
        jr c,real_power_by_multiplying
        pop af
        rla
        sbc a,a
        and c
        jr real_power_by_logarithm
real_power_fractional:
        pop hl
        pop af
        jr c,real_improper
        xor a
real_power_by_logarithm:
        ; Bit 0 of A is set for an odd power of a negative number.
        push af
        push de
        call real_sign
        res 7,(ix+REAL_TOP)
        call real_log
        pop de
        call real_multiply
        call real_exp
        pop bc
        ret nc
        bit 0,b
        call nz,real_negate
        scf
        ret
real_power_by_multiplying:
        pop af
        push bc
        push af
        call real_raise
        pop de
        pop bc
        bit 7,b
        jr nz,real_power_inverted
        ret c
        ld a,c
        and e                           ; the carry that was pushed: the number is negative
        rrca
        ld b,a
        jp real_overflow
real_power_inverted:
        jp c,real_reciprocal
        jp real_zero

; Exit: the status for an improper argument.
real_improper:
        xor a
        inc a
        ret

; (HL) = (HL) ^ C, with C from 1 up, by squaring and multiplying.
real_raise:
        ld de,real_spare
        call real_save
        ld a,c
        scf                             ; a 1 that marks the end of the power's bits
real_raise_find_top:
        adc a,a
        jr nc,real_raise_find_top
real_raise_next_bit:
        add a,a
        ret z
        push af
        ld d,h
        ld e,l
        call real_multiply
        pop bc
        ret nc
        push bc
        ld de,real_spare
        bit 0,c                         ; the carry that was pushed
        call nz,real_multiply
        pop bc
        ret nc
        ld a,b
        jr real_raise_next_bit

; (HL) = the logarithm of (HL), to base 10 or e. No carry if it is not positive.
real_log10:
        ld de,real_log10_2
        jr real_logarithm
real_log:
        ld de,real_ln_2
real_logarithm:
        call real_sign
        dec a
        jr nz,real_improper
        push de
        ; Take out a power of two, to leave between sqr(1/2) and sqr(2).
        ld c,(ix+REAL_EXPONENT)
        ld (ix+REAL_EXPONENT),REAL_BIAS
        ld de,real_root_half
        call real_compare
        jr nc,real_log_in_range
        inc (ix+REAL_EXPONENT)
        dec c
real_log_in_range:
        push bc
        push hl
        call real_save_factor
        ex de,hl
        ld de,real_one
        call real_add
        pop hl
        ld de,real_one
        call real_subtract
        call real_divide_by_factor
        ld de,real_log_series
        call real_odd_series
        ex (sp),hl
        ld a,l
        sub REAL_BIAS
        ld l,a
        sbc a,a
        jr z,real_log_power_signed
        ld a,l
        neg
        ld l,a
        ld a,REAL_SIGN_BIT
real_log_power_signed:
        ld h,0
        ld de,real_factor
        call real_from_integer
        ex de,hl
        pop hl
        call real_add
        pop de
        jp real_multiply

; (HL) = e ^ (HL)
real_exp:
        call real_sign
        ld b,a
        ld a,(ix+REAL_EXPONENT)
        cp REAL_TINY_FOR_EXP
        jp c,real_set_one
        cp REAL_HUGE_FOR_EXP
        jr c,real_exp_in_range
        jr nz,real_exp_out_of_range
        ld a,(ix+REAL_TOP)
        and REAL_SIGN_BIT-1
        cp REAL_HUGE_TOP
        jr c,real_exp_in_range
real_exp_out_of_range:
        dec b
        jp z,real_overflow
        jp real_zero
real_exp_in_range:
        ld de,real_log2_e
        call real_multiply
        call real_reduce
        push bc
        ld de,real_exp_odd_series
        call real_odd_series
        push hl
        ld hl,real_factor
        ld de,real_exp_even_series
        call real_series
        pop de
        push de
        call real_subtract
        pop hl
        call real_divide_by_factor
        ld de,real_half                 ; xP / (Q - xP) + 1/2 is half of 2^x
        call real_add
        pop bc
        inc bc
        jp real_add_to_exponent

; (HL) = the tangent of (HL)
real_tan:
        push hl
        ld de,real_spare
        call real_save
        ex de,hl
        call real_cos
        pop hl
        call c,real_sin
        ret nc
        ld de,real_spare
        jp real_divide

; (HL) = the cosine of (HL). An angle of over 65535 half turns is improper.
real_cos:
        call real_half_turn_factor
        jp c,real_set_one
        res 7,(ix+REAL_TOP)
        call real_multiply
        ld de,real_half
        call real_add
        jr real_sin_of_half_turns

; (HL) = the sine of (HL), with the same limit.
real_sin:
        call real_half_turn_factor
        jr nc,real_sin_not_tiny
        dec b
        ret m
        ld de,real_radians_per_degree
        jp real_multiply
real_sin_not_tiny:
        call real_multiply
real_sin_of_half_turns:
        call real_reduce
        jp nc,real_improper
        bit 0,c
        call nz,real_negate
        push hl
        pop ix
        ld a,(ix+REAL_EXPONENT)
        cp REAL_ROUNDING_NOISE
        jp c,real_zero
        inc (ix+REAL_EXPONENT)
        ld de,real_sine_series
        jp real_odd_series

; Exit: DE -> what turns the angle at HL into half turns; B = 1 for degrees, else 0;
;       carry if the angle is tiny; IX = HL.
real_half_turn_factor:
        push hl
        pop ix
        ld de,real_per_pi
        ld bc,REAL_TINY_RADIANS
        ld a,(real_in_degrees)
        or a
        jr z,real_unit_chosen
        ld de,real_per_180
        ld bc,256+REAL_TINY_DEGREES
real_unit_chosen:
        ld a,(ix+REAL_EXPONENT)
        cp c
        ret

; (HL) = the arctangent of (HL)
real_atn:
        call real_sign
        ld b,a
        ld a,(ix+REAL_EXPONENT)
        cp REAL_TINY_RADIANS
        jr c,real_atn_in_units
        cp REAL_BIAS+1
        ld de,real_arctangent_series
        jr nc,real_atn_of_large
        call real_odd_series
        jr real_atn_in_units
real_atn_of_large:
        push bc
        push de
        res 7,(ix+REAL_TOP)
        call real_reciprocal
        pop de
        call real_odd_series
        ld de,real_half_pi
        call real_reverse_subtract
        pop af
        rla
        call c,real_negate
real_atn_in_units:
        ld a,(real_in_degrees)
        or a
        scf
        ret z
        ld de,real_degrees_per_radian
        jp real_multiply
