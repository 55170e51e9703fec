; The accumulator: loading, storing and converting it, and calling the maths pack.

; Each set_ routine loads the accumulator and keeps BC.
set_zero:
        xor a
; Entry: A = 0 to 255.
set_byte:
        ld l,a
        ld h,0
; Entry: HL.
set_integer:
        ld (acc),hl
        ld a,TYPE_INTEGER
        ld (acc_type),a
        ret

fn_sgn:
        call get_sign
; Entry: A = -128 to 127.
set_signed_byte:
        ld l,a
        rla
        sbc a,a
        ld h,a
        jr set_integer

; Entry: HL = 0 to 65535.
set_unsigned:
        bit 7,h
        jr z,set_integer
        ld de,0
; Entry: DEHL, without a sign.
set_long:
        ld (acc),hl
        ld (acc + 2),de
        xor a
; Makes a real of the 32-bit magnitude in the accumulator and the sign in bit 7 of A.
set_from_binary:
        call real_acc
        jp REAL_FROM_BINARY

; Declares the accumulator real. Exit: HL = acc. Keeps everything else.
real_acc:
        ld hl,acc_type
        ld (hl),TYPE_REAL
        inc hl
        ret

; Loads the type at HL and the number after it.
load_typed_value:
        ld c,(hl)
        inc hl
; Loads the value of type C that lies at HL.
load_value:
        ld a,c
        ld (acc_type),a
        ld (acc),hl
        cp TYPE_STRING
        ret z
        ld de,acc
        jr copy_value

; Converts the accumulator to type C and stores it in the variable at HL.
assign:
        push hl
        call convert
        pop hl
        ld a,c
        cp TYPE_STRING
        jp z,assign_string
; Stores the accumulator at HL as it is. Exit: DE = past it.
store_number:
        ex de,hl
        ld hl,acc_type
        ld c,(hl)
        inc hl
copy_value:
        ld b,0
        ldir
        ret

; Puts the accumulator on BASIC's stack. Keeps BC.
push_value:
        push bc
        ld a,VALUE_SIZE
        call claim_stack
        ld hl,acc_type
        ld c,(hl)
        inc c
        call copy_value
        pop bc
        ret

; Takes a value off BASIC's stack. Exit: IX = its type, which the value follows. Keeps BC.
pop_value:
        ld ix,(stack_top)
        ld de,-VALUE_SIZE
        add ix,de
        ld (stack_top),ix
        ret

; Converts the accumulator to type C. Keeps BC.
convert:
        ld a,(acc_type)
        cp c
        ret z
        ld a,c
        cp TYPE_STRING
        jp z,type_mismatch
        jr nc,to_real
fn_cint:
        call to_integer
        jp set_integer

fn_unt:
        call to_address
        jp set_integer

fn_creal:
; Makes the accumulator real. Exit: HL = acc. Keeps BC.
to_real:
        ld hl,acc_type
; The same for the type and value at HL. Exit: HL points to the value.
make_real:
        ld a,(hl)
        ld (hl),TYPE_REAL
        inc hl
        cp TYPE_STRING
        jp z,type_mismatch
        ret nc
        ld d,h
        ld e,l
        call word_at_hl
        push hl
        call absolute_hl
        pop af
        jp REAL_FROM_INTEGER

; Raises an error if the accumulator is a string.
; Exit: carry and HL = its value if it is an integer, else HL = acc. Keeps BC and DE.
test_number:
        ld a,(acc_type)
        cp TYPE_STRING
        jp z,type_mismatch
        ld hl,(acc)
        ret c
        ld hl,acc
        ret

; Exit: HL = the accumulator, rounded, from -32768 to 65535. Keeps BC and DE.
to_address:
        call test_number
        ret c
        call REAL_TO_INTEGER
        jr nc,integer_overflow
        ret p
        jr to_negative_integer

; Exit: HL = the accumulator, rounded, from -32768 to 32767. Keeps BC and DE.
to_integer:
        call test_number
        ret c
        call REAL_TO_INTEGER
        jr nc,integer_overflow
        jp m,to_negative_integer
        bit 7,h
        ret z
integer_overflow:
        jp overflow
to_negative_integer:
        call negate_hl
        or l
        ret z
        bit 7,h
        ret nz
        jr integer_overflow

; Exit: A = -1, 0 or 1, the accumulator's sign; Z if it is zero. Keeps BC and DE.
get_sign:
        call test_number
        jr c,get_integer_sign
        call REAL_SIGN
        or a
        ret
get_integer_sign:
        ld a,h
        or l
        ret z
        ld a,h
        add a,a
        sbc a,a
        ret c
        inc a
        ret

fn_abs:
        call get_sign
        ret p
; Changes the accumulator's sign.
negate:
        call test_number
        jp nc,REAL_NEGATE
        ld a,h
        cpl
        ld b,a
        call absolute_hl
        jp set_signed_result

; Calls the maths entry BC, which may corrupt IY.
call_maths:
        push iy
        call PCBC_INSTRUCTION
        pop iy
        ret

; Calls the maths entry BC, and reports what it could not do.
checked_maths:
        call call_maths
        ret c
        ld a,ERROR_DIVISION_BY_ZERO
        jp z,warn
        jp m,warn_of_overflow
        jp improper_argument
