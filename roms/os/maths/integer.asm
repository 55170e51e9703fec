; Maths pack: 16-bit arithmetic, which only the 464's jumpblock has.
; The operands are HL and DE and the result is in HL, with a status as for reals.

; Readies the signed, or the unsigned, number in HL for printing, like real_to_decimal.
; Exit: HL = its size; bit 7 of B = its sign; C = 2; E = 0; AF corrupt.
integer_to_decimal:
        ld b,h
        call integer_size
        jr integer_decimal_form
integer_unsigned_to_decimal:
        ld b,0
integer_decimal_form:
        ld c,2
        ld e,0
        ret

; HL = HL + DE, HL - DE or DE - HL. The last corrupts DE.
; Exit: A = &FF on overflow, else kept.
integer_add:
        or a
        adc hl,de
        jr integer_status
integer_reverse_subtract:
        ex de,hl
integer_subtract:
        or a
        sbc hl,de
integer_status:
        scf
        ret po
integer_overflow:
        or &FF
        ret

; HL = HL * DE
; Exit: B and DE corrupt.
integer_multiply:
        call integer_sizes
        call integer_unsigned_multiply
        jr c,integer_overflow

; Gives the size in HL the sign in bit 7 of B.
; Exit: A corrupt.
integer_apply_sign:
        ld a,h
        or l
        scf
        ret z
        bit 7,b
        call nz,integer_negate
        ld a,h
        xor b
        jp m,integer_overflow
        scf
        ret

; HL = HL \ DE, towards zero.
; Exit: DE = the size of the remainder; A and B corrupt.
integer_divide:
        call integer_sizes
        call integer_unsigned_divide
        jr c,integer_apply_sign
        ret

; HL = HL MOD DE, with the sign of HL.
; Exit: DE = the size of the quotient; A and B corrupt.
integer_modulo:
        push hl
        call integer_sizes
        call integer_unsigned_divide
        ex de,hl
        ex (sp),hl
        ld b,h
        pop hl
        jr c,integer_apply_sign
        ret

; Exit: HL and DE = their sizes; bit 7 of B = the sign of their product; AF corrupt.
integer_sizes:
        ld a,h
        xor d
        ld b,a
        ex de,hl
        call integer_size
        ex de,hl
integer_size:
        bit 7,h
        ret z

; HL = -HL
; Exit: A corrupt.
integer_negate:
        xor a
        sub l
        ld l,a
        sbc a,a
        sub h
        ld h,a
        xor &80
        or l
        jr z,integer_overflow           ; -32768 has no opposite
        scf
        ret

; HL = HL * DE, unsigned.
; Exit: carry on overflow; A and DE corrupt.
integer_unsigned_multiply:
        ld a,h
        or a
        jr z,integer_multiply_by_l
        ex de,hl
        ld a,h
        add a,&FF
        ret c
integer_multiply_by_l:
        ld a,l
        ld l,h
integer_multiply_bit:
        rra
        jr nc,integer_multiply_next
        add hl,de
        ret c
integer_multiply_next:
        or a
        ret z
        sla e
        rl d
        jr nc,integer_multiply_bit
        ret

; HL = HL \ DE, unsigned.
; Exit: DE = the remainder; A corrupt.
integer_unsigned_divide:
        ld a,d
        or e
        ret z
        push bc
        ex de,hl
        ld bc,0
        xor a
integer_divide_align:
        inc a
        add hl,hl
        jr c,integer_divide_aligned
        ex de,hl
        sbc hl,de
        add hl,de
        ex de,hl
        jr nc,integer_divide_align
        or a
integer_divide_aligned:
        ex de,hl
integer_divide_bit:
        rr d
        rr e
        sbc hl,de
        jr nc,integer_divide_next
        add hl,de
integer_divide_next:
        ccf
        rl c
        rl b
        dec a
        jr nz,integer_divide_bit
        ex de,hl
        ld h,b
        ld l,c
        pop bc
        scf
        ret

; Compares HL with DE, or with 0.
; Exit: A = 1, 0 (zero flag) or -1 (carry); the other registers kept.
integer_compare:
        ld a,h
        xor d
        jp m,integer_sign_of_h
        ld a,h
        sub d
        jr nz,integer_sign_from_carry
        ld a,l
        sub e
        jr nz,integer_sign_from_carry
        ret
integer_sign:
        ld a,h
        or l
        ret z
integer_sign_of_h:
        ld a,h
        add a,a
integer_sign_from_carry:
        sbc a,a
        ret c
        inc a
        ret
