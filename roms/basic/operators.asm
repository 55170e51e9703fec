; The operators. Each finds its left operand at IX and its right one in the accumulator,
; where it leaves the result. An integer result that would overflow is worked out as a real.

op_add:
        ld a,(acc_type)
        cp TYPE_STRING
        jp z,join_strings
        call integer_operands
        jr nz,add_reals
        adc hl,de
        jp po,set_integer
add_reals:
        ld bc,REAL_ADD
; Applies the maths entry BC to the accumulator and the left operand, in that order.
apply_to_reals:
        call real_operands
        ex de,hl
        jp checked_maths

op_subtract:
        call integer_operands
        jr nz,subtract_reals
        sbc hl,de
        jp po,set_integer
subtract_reals:
        ld bc,REAL_REVERSE_SUBTRACT
        jr apply_to_reals

op_multiply:
        call integer_operands
        jr nz,multiply_reals
        call magnitudes
        call multiply
        jr c,multiply_reals
        bit 7,h
        jr z,set_signed_result
multiply_reals:
        ld bc,REAL_MULTIPLY
        jr apply_to_reals

op_power:
        ld bc,REAL_POWER
        jr apply_in_order
op_divide:
        ld bc,REAL_DIVIDE
apply_in_order:
        call real_operands
        push hl
        call checked_maths
        pop hl
        ld c,TYPE_REAL
        jp load_value

op_quotient:
        call divide_operands
        jr set_signed_result

op_mod:
        call divide_operands
        ex de,hl
        ld b,c
; Sets the accumulator to the magnitude HL with the sign in bit 7 of B.
set_signed_result:
        bit 7,b
        jp z,set_unsigned
        call negate_hl
        jp set_integer

; Exit: HL = the quotient's magnitude and B its sign; DE and C likewise for the remainder.
divide_operands:
        call rounded_operands
        ld a,d
        or e
        ld a,ERROR_DIVISION_BY_ZERO
        jp z,raise
        ld c,h
        call magnitudes
; Divides HL by DE, which is at most &8000. Exit: HL = quotient, DE = remainder. Keeps BC.
divide:
        push bc
        ld a,h
        ld c,l
        ld hl,0
        ld b,16
        or a
        jr nz,divide_bit
        ld a,c                          ; a byte needs half the steps
        ld c,h
        ld b,8
divide_bit:
        sla c
        rla
        adc hl,hl
        sbc hl,de
        inc c
        jr nc,divide_next
        add hl,de
        dec c
divide_next:
        djnz divide_bit
        ex de,hl
        ld h,a
        ld l,c
        pop bc
        ret

; Multiplies HL by DE. Exit: HL = the product; carry if it overflowed. Keeps BC.
multiply:
        push bc
        ld b,h
        ld c,l
        ld hl,0
multiply_bit:
        srl b
        rr c
        jr nc,multiply_shift
        add hl,de
        jr c,multiply_done
multiply_shift:
        ld a,b
        or c
        jr z,multiply_done
        sla e
        rl d
        jr nc,multiply_bit
multiply_done:
        pop bc
        ret

; Makes HL and DE positive. Exit: bit 7 of B = the sign of their product. Keeps C.
magnitudes:
        ld a,h
        xor d
        ld b,a
        ex de,hl
        call absolute_hl
        ex de,hl
absolute_hl:
        bit 7,h
        ret z
; Exit: HL = -HL, A = H. Keeps BC and DE.
negate_hl:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        ret

op_and:
        call rounded_operands
        ld a,l
        and e
        ld l,a
        ld a,h
        and d
        jr set_logical_result
op_or:
        call rounded_operands
        ld a,l
        or e
        ld l,a
        ld a,h
        or d
        jr set_logical_result
op_xor:
        call rounded_operands
        ld a,l
        xor e
        ld l,a
        ld a,h
        xor d
set_logical_result:
        ld h,a
        jp set_integer

; Entry: C = the token. Counted from T_USING, its bits stand for greater, equal and less.
op_relation:
        push bc
        ld a,(acc_type)
        cp TYPE_STRING
        jr z,relate_strings
        call compare_numbers
        jr relation_result
relate_strings:
        call compare_strings
relation_result:
        pop bc
        ld b,a
        ld a,c
        sub T_USING
        inc b
        jr z,relation_less
        djnz relation_greater
        jr relation_equal
relation_less:
        rra
relation_equal:
        rra
relation_greater:
        rra
        sbc a,a
        jr set_signed_byte

; Exit: A = -1, 0 or 1 as the left operand is less than, equal to or above the right one.
compare_numbers:
        call integer_operands
        jr z,compare_integers
        call real_operands
        ld bc,REAL_COMPARE
        jp call_maths
compare_integers:
        ld a,h
        xor d
        jp p,compare_same_signs
        ex de,hl
compare_same_signs:
        call compare_hl_de
; Exit: A = 0 if Z is set, else -1 if carry is, else 1.
sign_from_flags:
        ret z
        sbc a,a
        ret c
        inc a
        ret

; Exit: Z and no carry if both operands are integers; then HL = left and DE = right.
integer_operands:
        ld a,(acc_type)
        add a,(ix+0)
        cp TYPE_INTEGER * 2
        ret nz
        ld l,(ix+1)
        ld h,(ix+2)
        ld de,(acc)
        ret

; Rounds both operands to integers. Exit: HL = left, DE = right.
rounded_operands:
        call integer_operands
        ret z
        push ix
        call to_integer
        ex (sp),hl
        call load_typed_value
        call to_integer
        pop de
        ret

; Makes both operands real. Exit: HL points to the left one, DE to the right. Keeps BC.
real_operands:
        push ix
        ld a,(acc_type)
        add a,(ix+0)
        cp TYPE_REAL * 2
        jr nz,convert_operands
        pop hl
        inc hl
        ld de,acc
        ret
convert_operands:
        call to_real
        ex (sp),hl
        call make_real
        pop de
        ret
