; The maths pack: arithmetic on five-byte reals.
;
; A real is four bytes of mantissa, lowest first, then an exponent. The mantissa is a fraction
; from 1/2 to 1 whose top bit, always set, gives its place to the sign. The exponent is a power
; of two plus 128; 0 there means zero, whatever the other bytes hold.
;
; Unless its header says otherwise a routine takes a real at HL, and a second at DE, leaves its
; result at HL, keeps HL, corrupts the other registers, and returns a status:
;
;   carry                       done (a result too small to hold is zero)
;   no carry, zero              division by zero; the result is the largest real
;   no carry, not zero, minus   overflow; the result is the largest real
;   no carry, not zero, plus    improper argument
;
; The lower ROM is on, so no operand may lie below &4000 in RAM. Inside the pack a mantissa is
; held in H L D E, highest first, with eight more bits in C and the sign in bit 7 of B.

REAL_SIZE               equ 5
REAL_TOP                equ 3           ; offset of the byte with the sign
REAL_EXPONENT           equ 4
REAL_BIAS               equ 128
REAL_SIGN_BIT           equ &80

        if MODEL = 464
real_seed               equ &B8E4
        else
real_seed               equ &B100
        endif
real_spare              equ real_seed + 4               ; for routines that call the functions
real_factor             equ real_spare + REAL_SIZE      ; for the functions themselves
real_square             equ real_factor + REAL_SIZE     ; the variable of a series
real_in_degrees         equ real_square + REAL_SIZE

real_jump_table:
        defw real_move, real_from_integer, real_from_binary, real_to_integer
        defw real_round, real_fix, real_int, real_to_decimal, real_scale_decimal, real_add
        if MODEL = 464
        defw real_subtract, real_reverse_subtract, real_multiply, real_divide, real_scale_binary
        else
        defw real_next_rnd, real_reverse_subtract, real_multiply, real_divide, real_last_rnd
        endif
        defw real_compare, real_negate, real_sign, real_set_degrees, real_pi
        defw real_sqr, real_power, real_log, real_log10, real_exp
        defw real_sin, real_cos, real_tan, real_atn
        defw real_from_long_binary, real_reset_rnd, real_randomize
        if MODEL = 464
        defw real_next_rnd, real_last_rnd
        defw integer_to_decimal, integer_unsigned_to_decimal, integer_apply_sign
        defw integer_add, integer_subtract, integer_reverse_subtract
        defw integer_multiply, integer_divide, integer_modulo
        defw integer_unsigned_multiply, integer_unsigned_divide
        defw integer_compare, integer_negate, integer_sign
        endif

        include "os/maths/arithmetic.asm"
        include "os/maths/conversion.asm"
        include "os/maths/functions.asm"
        include "os/maths/random.asm"
        include "os/maths/constants.asm"
        if MODEL = 464
        include "os/maths/integer.asm"
        endif
