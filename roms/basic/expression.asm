; Evaluating expressions, by precedence climbing.

PRECEDENCE_XOR          equ 1
PRECEDENCE_OR           equ 2
PRECEDENCE_AND          equ 3
PRECEDENCE_NOT          equ 4
PRECEDENCE_RELATION     equ 5
PRECEDENCE_SUM          equ 6
PRECEDENCE_MOD          equ 7
PRECEDENCE_QUOTIENT     equ 8
PRECEDENCE_PRODUCT      equ 9
PRECEDENCE_MINUS        equ 10
PRECEDENCE_POWER        equ 11

operator macro precedence, routine
        db precedence
        dw routine
        endm

; The relations share one entry; the rest follow in the order of their tokens.
operator_table:
        operator PRECEDENCE_RELATION, op_relation
        operator PRECEDENCE_SUM, op_add
        operator PRECEDENCE_SUM, op_subtract
        operator PRECEDENCE_PRODUCT, op_multiply
        operator PRECEDENCE_PRODUCT, op_divide
        operator PRECEDENCE_POWER, op_power
        operator PRECEDENCE_QUOTIENT, op_quotient
        operator PRECEDENCE_AND, op_and
        operator PRECEDENCE_MOD, op_mod
        operator PRECEDENCE_OR, op_or
        operator PRECEDENCE_XOR, op_xor

; Evaluates the expression at IY into the accumulator.
evaluate:
        ld b,0
; The same, stopping at an operator whose precedence is B or less.
evaluate_above:
        ld hl,-MACHINE_STACK_LIMIT
        add hl,sp
        jp nc,memory_full
        push bc
        call operand
evaluate_operator:
        pop bc
        ld a,(iy+0)
        ld c,a
        cp T_NOT
        ret nc
        sub T_GREATER
        ret c
        sub T_NOT_GREATER - T_GREATER
        jr nc,evaluate_look_up
        xor a
evaluate_look_up:
        ld e,a
        ld d,0
        ld hl,operator_table
        add hl,de
        add hl,de
        add hl,de
        ld a,b
        cp (hl)
        ret nc
        push bc
        ld b,(hl)
        inc hl
        push hl
        call push_value
        call advance
        call evaluate_above
        call pop_value
        pop hl
        pop bc
        push bc
        call word_at_hl
        call PCHL_INSTRUCTION
        jr evaluate_operator

; Evaluates an operand, with any signs or NOT before it.
operand:
        ld a,(iy+0)
        cp T_ZERO
        jr nc,operand_not_variable
        cp T_COLON + 1
        ld a,ERROR_OPERAND_MISSING
        jp c,raise
        call find_variable
        jp c,load_value
        ld a,c                          ; reading a variable does not create it
        cp TYPE_STRING
        jp z,set_empty_string
        jp set_zero
operand_not_variable:
        cp ' '
        jp c,operand_number
        cp T_FUNCTION
        jr z,operand_function
        cp QUOTE
        jr z,operand_string
        cp '('
        jr z,get_bracketed
        cp T_ERL
        jp z,fn_erl
        ld c,a
        call advance
        ld a,c
        cp T_PLUS
        jr z,operand
        cp T_MINUS
        jr z,operand_minus
        cp T_FN
        jp z,call_user_function
        cp T_MID
        ld hl,fn_mid
        jr z,call_bracketed
        cp '@'
        jr z,operand_address
        cp T_NOT
        jp nz,syntax_error
        ld b,PRECEDENCE_NOT
        call evaluate_above
        call to_integer
        inc hl
        call negate_hl
        jp set_integer
operand_minus:
        ld b,PRECEDENCE_MINUS
        call evaluate_above
        jp negate
operand_address:
        call find_variable
        jp nc,improper_argument
        ld a,c
        cp TYPE_STRING
        call z,detach_string
        jp set_unsigned

operand_string:
        call read_quoted
        jp push_string

operand_function:
        pace 20
        ld c,(iy+1)
        call skip_2_bytes
        ld a,c
        ld hl,function_table
        cp F_VAL + 1
        jr c,operand_plain_function
        sub F_EOF
        cp F_DERR + 1 - F_EOF
        jr nc,operand_listing_function
        add a,F_VAL + 1
        call table_word
        jp (hl)
operand_plain_function:
        call table_word
        push hl
; Evaluates an expression in brackets.
get_bracketed:
        call expect_open
        call evaluate
        jp expect_close
operand_listing_function:
        sub F_BIN - F_EOF
        cp F_VPOS + 1 - F_BIN
        jp nc,syntax_error
        add a,F_VAL + 1 + F_DERR + 1 - F_EOF
        call table_word
; Calls the function at HL to parse what lies between brackets.
call_bracketed:
        call expect_open
        call PCHL_INSTRUCTION
        jp expect_close

; Digits and words are the commonest, so they go a short way.
operand_number:
        cp T_BYTE
        jr nc,operand_long_number
        sub T_ZERO
        call set_byte
        jp advance
operand_long_number:
        jr z,operand_other_number
        cp T_LINE_ADDRESS
        jr nc,operand_other_number
        ld l,(iy+1)
        ld h,(iy+2)
        call set_integer
        jp skip_3_bytes
operand_other_number:
        call load_number_token
        jp skip_token

; Loads the accumulator from the number token A at IY, without stepping over it.
load_number_token:
        cp T_BYTE
        jr nc,load_long_number
        sub T_ZERO
        jp set_byte
load_long_number:
        push iy
        pop hl
        inc hl
        jr nz,load_longer_number
        ld a,(hl)
        jp set_byte
load_longer_number:
        cp T_REAL
        ld c,TYPE_REAL
        jp z,load_value
        cp T_LINE_ADDRESS
        ld c,TYPE_INTEGER
        jp c,load_value
        push iy                         ; a line number, as after ERL=
        call get_line_number
        pop iy
        ex de,hl
        jp set_unsigned

; Reads the text in quotes at IY. Exit: HL = its first character, A = its length.
read_quoted:
        push iy
        pop hl
        inc hl
        push hl
        ld b,-1
read_quoted_char:
        inc b
        ld a,(hl)
        or a
        jr z,read_quoted_open
        inc hl
        cp QUOTE
        jr nz,read_quoted_char
read_quoted_end:
        ex (sp),hl
        pop iy
        call current
        ld a,b
        ret
read_quoted_open:
        push hl                         ; without a closing quote, spaces at the end do not count
        inc b
read_quoted_trim:
        dec b
        dec hl
        ld a,(hl)
        cp ' '
        jr z,read_quoted_trim
        pop hl
        jr read_quoted_end

; Evaluates a number. Exit: Z if it is zero.
get_condition:
        call evaluate
        jp get_sign

; Evaluates an expression and converts it to type C. Keeps BC.
get_typed_value:
        push bc
        call evaluate
        pop bc
        jp convert
