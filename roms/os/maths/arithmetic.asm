; Maths pack: moving, comparing and the four operations. Results are rounded to nearest.

; Puts pi, or 1, at HL.
; Exit: as real_move; DE corrupt.
real_pi:
        ld de,real_pi_value
        jr real_move
real_set_one:
        ld de,real_one

; Copies the real at DE to HL.
; Exit: carry; on the 464 A = the exponent; the other registers kept.
real_move:
        push bc
        push de
        push hl
        ex de,hl
        ld bc,REAL_SIZE
        ldir
        if MODEL = 464
        dec hl
        ld a,(hl)
        endif
        pop hl
        pop de
        pop bc
        scf
        ret

; Copies the real at HL to real_factor, or to DE.
; Exit: DE -> the copy; BC and HL kept.
real_save_factor:
        ld de,real_factor
real_save:
        ex de,hl
        call real_move
        ex de,hl
        ret

; Changes the sign of the real at HL.
; Exit: bit 7 of A = the new sign; IX = HL; the other registers kept.
real_negate:
        push hl
        pop ix
        ld a,(ix+REAL_TOP)
        xor REAL_SIGN_BIT
        ld (ix+REAL_TOP),a
        ret

; Compares the real at HL with the one at DE.
; Exit: as real_sign, for their difference; IY corrupt too.
real_compare:
        push de
        pop iy
        ld a,(iy+REAL_EXPONENT)
        or a
        jr z,real_sign
        push hl
        pop ix
        cp (ix+REAL_EXPONENT)
        jr c,real_sign_of_first
        jr nz,real_second_decides
        ld a,(iy+REAL_TOP)
        sub (ix+REAL_TOP)
        jr nz,real_mantissas_differ     ; with unlike signs, either operand gives the answer
        ld a,(iy+2)
        sub (ix+2)
        jr nz,real_mantissas_differ
        ld a,(iy+1)
        sub (ix+1)
        jr nz,real_mantissas_differ
        ld a,(de)
        sub (hl)
        ret z
real_mantissas_differ:
        jr c,real_sign_of_first
real_second_decides:
        ld a,(iy+REAL_TOP)
        cpl
        jr real_sign_from_a

; Tests the real at HL.
; Exit: A = 1, 0 (zero flag) or -1 (carry); IX = HL; the other registers kept.
real_sign:
        push hl
        pop ix
        ld a,(ix+REAL_EXPONENT)
        or a
        ret z
real_sign_of_first:
        ld a,(ix+REAL_TOP)
real_sign_from_a:
        add a,a
        sbc a,a
        ret c
        inc a
        ret

; (HL) = (HL) - (DE)
real_subtract:
        ld bc,REAL_SIGN_BIT
        jr real_add_signed

; (HL) = (DE) - (HL)
real_reverse_subtract:
        ld bc,REAL_SIGN_BIT * 256
        jr real_add_signed

; (HL) = (HL) + (DE)
real_add:
        ld bc,0
real_add_signed:
        ; B and C flip the signs of the first and second operands.
        push hl
        pop ix
        push de
        pop iy
        ld a,(ix+REAL_TOP)
        xor b
        ld b,a
        ld a,(iy+REAL_TOP)
        xor c
        ld c,a
        ld a,(ix+REAL_EXPONENT)
        sub (iy+REAL_EXPONENT)
        jr nc,real_add_first_larger
        neg
        ld d,b
        ld b,c
        ld c,d
        jr real_add_align
real_add_first_larger:
        push hl
        pop iy
        ex de,hl
real_add_align:
        ; IY -> the operand with the larger exponent, whose sign is in B; HL -> the other.
        push bc
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        ld l,(hl)
        ld h,(iy+REAL_EXPONENT)
        ld (ix+REAL_EXPONENT),h
        inc l
        dec l
        jr z,real_add_nothing
        cp 33
        jr nc,real_add_nothing
        ld h,b
        ld l,c
        set 7,h
        call real_shift_right
        ld a,c
        pop bc
        push af
        ld a,b
        xor c
        rla
        ld c,(iy+REAL_TOP)
        set 7,c
        jr c,real_add_unlike
        ld a,e
        add a,(iy+0)
        ld e,a
        ld a,d
        adc a,(iy+1)
        ld d,a
        ld a,l
        adc a,(iy+2)
        ld l,a
        ld a,h
        adc a,c
        ld h,a
        jr c,real_add_carried
        pop af
        ld c,a
        jp real_round_and_store
real_add_carried:
        rr h
        rr l
        rr d
        rr e
        rr c
        pop af
        jp real_raise_exponent
real_add_nothing:
        pop bc
        ld e,(iy+0)
        ld d,(iy+1)
        ld l,(iy+2)
        ld h,(iy+REAL_TOP)
        jp real_store
real_add_unlike:
        pop af
        neg
        push af
        ld a,(iy+0)
        sbc a,e
        ld e,a
        ld a,(iy+1)
        sbc a,d
        ld d,a
        ld a,(iy+2)
        sbc a,l
        ld l,a
        ld a,c
        sbc a,h
        ld h,a
        jr c,real_add_borrowed
        pop af
        ld c,a
        jr real_normalise
real_add_borrowed:
        ; Only equal exponents can borrow, so no bits lie below the mantissa.
        pop af
        ld c,a
        sub e
        ld e,a
        ld a,c
        sbc a,d
        ld d,a
        ld a,c
        sbc a,l
        ld l,a
        ld a,c
        sbc a,h
        ld h,a
        ld a,b
        cpl
        ld b,a

; Normalises, rounds and stores a result.
; Entry: mantissa in HLDE and C, sign in B; IX -> the result, whose exponent is in place.
; Exit: HL = IX, and a status.
real_normalise:
        ld a,h
        or a
        jp m,real_round_and_store
        ld a,(ix+REAL_EXPONENT)
        jr nz,real_normalise_bits
        ld a,l
        or d
        or e
        or c
        jr z,real_zero
        ld a,(ix+REAL_EXPONENT)
        sub 8
        jr c,real_zero
        ld (ix+REAL_EXPONENT),a
        ld h,l
        ld l,d
        ld d,e
        ld e,c
        ld c,0
        jr real_normalise
real_normalise_bits:
        sub 1
        jr c,real_zero
        sla c
        rl e
        rl d
        adc hl,hl
        jp p,real_normalise_bits
        ld (ix+REAL_EXPONENT),a
        jr real_round_and_store

; As real_normalise, for a product or quotient: a mantissa from 1/2 to 2.
real_finish_product:
        bit 7,h
        jr nz,real_raise_exponent
        sla c
        rl e
        rl d
        adc hl,hl
real_round_and_store:
        sla c
        call c,real_increment
        jr c,real_rounded_up
real_store:
        ld (ix+0),e
        ld (ix+1),d
        ld (ix+2),l
        ld a,h
        xor b
        and REAL_SIGN_BIT-1
        xor b
        ld (ix+REAL_TOP),a
real_done:
        push ix
        pop hl
        scf
        ret
real_rounded_up:
        ld c,h
real_raise_exponent:
        inc (ix+REAL_EXPONENT)
        jr nz,real_round_and_store

; Stores the largest real, with the sign in B, at IX.
; Exit: HL = IX, and the status for overflow.
real_overflow:
        ld hl,-1
        ld d,h
        ld e,h
        ld (ix+REAL_EXPONENT),h
        call real_store
        or &FF
        ret

; Stores zero at IX.
; Exit: HL = IX; carry.
real_zero:
        ld (ix+REAL_EXPONENT),0
        jr real_done

; Adds 1 to HLDE.
; Exit: carry if it wrapped; A corrupt.
real_increment:
        inc de
        ld a,d
        or e
        ret nz
        inc hl
        ld a,h
        or l
        ret nz
        scf
        ret

; Shifts HLDE right by A bits, into C.
; Exit: A corrupt.
real_shift_right:
        ld c,0
real_shift_bytes:
        sub 8
        jr c,real_shift_rest
        ld c,e
        ld e,d
        ld d,l
        ld l,h
        ld h,0
        jr real_shift_bytes
real_shift_rest:
        and 7
        ret z
real_shift_bits:
        srl h
        rr l
        rr d
        rr e
        rr c
        dec a
        jr nz,real_shift_bits
        ret

; Exit: IX = HL, IY = DE.
real_index_operands:
        push hl
        pop ix
        push de
        pop iy
        ret

; Begins a product or quotient. When that settles the result, returns it to the caller's caller.
; Entry: IX and IY -> the operands; A + BC = what the second adds to the exponent.
; Exit: the exponent is in place; sign in B; DE and HL corrupt.
real_combine_exponents:
        ld l,a
        ld h,0
        ld d,h
        add hl,bc
        ld a,(ix+REAL_TOP)
        xor (iy+REAL_TOP)
        ld b,a
        ld a,(ix+REAL_EXPONENT)
        or a
        jr z,real_product_is_zero
        ld e,a
        add hl,de
        ld (ix+REAL_EXPONENT),l
        ld a,h
        or a
        ret z
real_product_is_zero:
        pop hl
        dec a
        jr z,real_overflow
        jr real_zero

; (HL) = (HL) * (DE). HL may equal DE. Zero bytes in the second mantissa take no time.
real_multiply:
        call real_index_operands
        ld a,(iy+REAL_EXPONENT)
        or a
        jr z,real_zero
        ld bc,-(REAL_BIAS+1)
        call real_combine_exponents
        push bc
        set 7,(ix+REAL_TOP)
        ld h,d
        ld l,d
        ld e,d
        or (iy+0)
        call nz,real_multiply_byte
        ld a,(iy+1)
        call real_multiply_byte
        ld a,(iy+2)
        call real_multiply_byte
        ld a,(iy+REAL_TOP)
        or REAL_SIGN_BIT
        call real_multiply_byte
        pop af
        ld b,a
        jp real_finish_product

; Adds A times the mantissa at IX to HLDE, and shifts the sum right by a byte, into C.
; Exit: A and B corrupt.
real_multiply_byte:
        or a
        jr z,real_multiply_by_nought
        ld b,8
        rra
        ld c,a
real_multiply_bit:
        jr nc,real_multiply_shift
        ld a,e
        add a,(ix+0)
        ld e,a
        ld a,d
        adc a,(ix+1)
        ld d,a
        ld a,l
        adc a,(ix+2)
        ld l,a
        ld a,h
        adc a,(ix+REAL_TOP)
        ld h,a
real_multiply_shift:
        rr h
        rr l
        rr d
        rr e
        rr c
        djnz real_multiply_bit
        ret
real_multiply_by_nought:
        ld e,d
        ld d,l
        ld l,h
        ld h,a
        ret

; (HL) = 1 / (HL)
real_reciprocal:
        call real_save_factor
        call real_set_one
real_divide_by_factor:
        ld de,real_factor

; (HL) = (HL) / (DE)
real_divide:
        call real_index_operands
        ld a,(iy+REAL_EXPONENT)
        or a
        jr z,real_divide_by_zero
        cpl
        ld bc,REAL_BIAS-255
        call real_combine_exponents
        push ix
        push bc
        call real_load_mantissa
        ld b,(iy+REAL_TOP)
        set 7,b
        ld c,(iy+2)
        ld a,(iy+1)
        push af
        ld a,(iy+0)
        pop iy
        ld iyl,a
        ld ix,1
        call real_divide_first_bit
        push ix
        ld ix,1
        call real_divide_bits
        push ix
        ld ix,1 shl 14                  ; two more bits: one to normalise with, one to round by
        call real_divide_bits
        ld a,ixl
        rrca
        rrca
        pop de
        pop hl
        pop bc
        pop ix
        ld c,a
        jp real_finish_product
real_divide_by_zero:
        ld b,(ix+REAL_TOP)
        call real_overflow
        xor a
        ret

; Shifts bits of a quotient into IX until a 1 falls out of it.
; Entry: HLDE = the remainder; BC and IY = the divisor.
; Exit: A corrupt.
real_divide_bits:
        sla e
        rl d
        adc hl,hl
        jr c,real_divide_surely
real_divide_first_bit:
        ld a,h
        cp b
        jr c,real_divide_gives_0
        call real_subtract_divisor
        jr nc,real_divide_gives_1
        ex de,hl
        push bc
        push iy
        pop bc
        add hl,bc
        pop bc
        ex de,hl
        adc hl,bc
real_divide_gives_0:
        add ix,ix
        jr nc,real_divide_bits
        ret
real_divide_surely:
        call real_subtract_divisor
real_divide_gives_1:
        add ix,ix
        inc ix
        jr nc,real_divide_bits
        ret
real_subtract_divisor:
        ld a,e
        sub iyl
        ld e,a
        ld a,d
        sbc a,iyh
        ld d,a
        sbc hl,bc
        ret

; Loads HLDE from the real at IX, or from the plain four bytes there.
real_load_mantissa:
        call real_load_binary
        set 7,h
        ret
real_load_binary:
        ld e,(ix+0)
        ld d,(ix+1)
        ld l,(ix+2)
        ld h,(ix+REAL_TOP)
        ret

        if MODEL = 464
; (HL) = (HL) * 2^A, with A signed.
; Exit: a status; BC and DE kept.
real_scale_binary:
        push bc
        push de
        ld c,a
        rla
        sbc a,a
        ld b,a
        call real_sign
        scf
        call nz,real_add_to_exponent
        pop de
        pop bc
        ret
        endif

; (HL) = (HL) * 2^BC, for a real that is not zero.
real_add_to_exponent:
        push hl
        pop ix
        ld l,(ix+REAL_EXPONENT)
        ld h,0
        add hl,bc
        ld (ix+REAL_EXPONENT),l
        ld b,(ix+REAL_TOP)
        ld a,h
        or a
        jp z,real_done
        jp m,real_zero
        jp real_overflow
