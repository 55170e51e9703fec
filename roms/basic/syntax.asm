; Stepping through tokens, and reading the arguments that many commands share.
; Everything here keeps BC and DE, and HL too, unless it returns a value in them.

; Steps over the token A, which must be a semicolon or a comma, then goes on as `current`.
expect_list_separator:
        cp ';'
        jr z,advance
        jr expect_comma

; Raises a syntax error unless the token is the one named (or A), then goes on as `advance`.
expect_equals:
        ld a,T_EQUAL
        jr expect
expect_open:
        ld a,'('
        jr expect
expect_close:
        ld a,')'
        jr expect
expect_comma:
        ld a,','
expect:
        cp (iy+0)
        jp nz,syntax_error
; Steps over a one-byte token, then goes on as `current`.
advance:
        inc iy
; Exit: A = the token at IY, past any spaces; carry if it ends the statement.
current:
        ld a,(iy+0)
        cp ' '
        jr z,advance
        cp T_COLON + 1
        ret

; Steps over a comma (or token A) if there is one. Exit: Z if so, and then A = the next token.
accept_comma:
        ld a,','
accept:
        cp (iy+0)
        ret nz
        call advance
        cp a
        ret

; Steps over the comma before an argument that may be left out. Exit: Z if it is given.
accept_argument:
        call accept_comma
        ret nz
; Exit: Z unless a comma stands in place of an argument.
argument_given:
        ld a,(iy+0)
        sub ','
        sub 1
        sbc a,a
        ret

; Raises a syntax error unless the statement ends here.
expect_end:
        call current
        ret c
        jp syntax_error

; Steps over a token of any length, then goes on as `current`. IY must not be at a line's end.
skip_token:
        ld a,(iy+0)
; The same, with that token in A.
skip_token_a:
        cp QUOTE
        jr z,skip_string
        jr c,skip_low_token
        cp T_RSX
        jr c,advance
        jr z,skip_name_from_1
        cp T_DATA
        jr z,skip_data
        cp T_REM
        jr z,skip_remark
        cp T_APOSTROPHE
        jr z,skip_remark
        inc a
        jr nz,advance
skip_2_bytes:
        inc iy
        jr advance
skip_low_token:
        cp T_COLON
        jr z,advance
        cp T_ZERO
        jr c,skip_name_from_2
        cp T_BYTE
        jr c,advance
        jr z,skip_2_bytes
        cp T_REAL
        jr c,skip_3_bytes
        jr nz,advance
        inc iy
        inc iy
        inc iy
skip_3_bytes:
        inc iy
        jr skip_2_bytes
skip_name_from_2:
        inc iy
        inc iy
skip_name_from_1:
        inc iy
        bit 7,(iy+0)
        jr z,skip_name_from_1
        jr advance
skip_string:
        inc iy
        ld a,(iy+0)
        cp QUOTE
        jp z,advance
        or a
        jr nz,skip_string
        scf
        ret
skip_data:
        call advance
; Steps to the end of a DATA statement, whose text is not tokenised.
cmd_data:
        ret c
        cp QUOTE
        jr nz,skip_data
        call skip_string
        jr cmd_data
skip_remark:
        inc iy
cmd_rem:
cmd_apostrophe:
        ld a,(iy+0)
        or a
        jr nz,skip_remark
        scf
        ret

; Steps to the end of the statement.
skip_statement:
        call current
skip_statement_token:
        ret c
        call skip_token
        jr skip_statement_token

; Steps to the next token, going on to the next line if need be and noting it in scan_line.
; Entry: C = the error to raise at the program's end. Exit: as `current`.
scan_token:
        ld a,(iy+0)
        or a
        jp nz,skip_token
        or (iy+1)
        or (iy+2)
        ld a,c
        jp z,raise
        inc iy
        inc iy
        inc iy
        ld (scan_line),iy
        jr skip_2_bytes

; Each get_ routine evaluates an expression; its comma_ twin expects a comma first.

; Exit: HL = an integer.
comma_integer:
        call expect_comma
get_integer:
        push bc
        push de
        call evaluate
        call to_integer
        pop de
        pop bc
        ret

; Exit: HL = a number from -32768 to 65535, as 16 bits.
comma_address:
        call expect_comma
get_address:
        push bc
        push de
        call evaluate
        call to_address
        pop de
        pop bc
        ret

; Exit: DE and HL = two integers.
comma_pair:
        call expect_comma
get_pair:
        call get_integer
        ex de,hl
        jr comma_integer

; Exit: A = a number from 0 to 255; Z if it is 0.
comma_byte:
        call expect_comma
get_byte:
        push hl
        call get_integer
        call need_byte
        pop hl
        ret

; Exit: A = a number from 1 to 255.
comma_nonzero_byte:
        call expect_comma
get_nonzero_byte:
        call get_byte
        ret nz
        jp improper_argument

; Exit: A = 0 or 1.
get_flag:
        ld a,2
        jr get_below
; Exit: A = a number from 0 to 15.
get_nibble:
        ld a,16
; Exit: A = a number below A; Z if it is 0.
get_below:
        push bc
        ld b,a
        call get_byte
        cp b
        pop bc
        jp nc,improper_argument
        or a
        ret

; Exit: HL = an integer that is not negative.
get_count:
        call get_integer
        bit 7,h
        ret z
        jp improper_argument

; Exit: A = the accumulator, which must be from 0 to 255; Z if it is 0. Corrupts HL.
to_byte:
        call to_integer
; The same for HL.
need_byte:
        ld a,h
        or a
        jp nz,improper_argument
        or l
        ret

; Reads a line number into DE if there is one.
optional_line_number:
        call current
        sub T_LINE_ADDRESS
        cp 2
        ret nc
; Exit: DE = a line number.
get_line_number:
        call line_operand
        jr nz,skip_line_operand
        ex de,hl
        inc hl
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ex de,hl
skip_line_operand:
        jp skip_3_bytes

; Exit: DE = the word in the line number token at IY; Z if it is an address.
line_operand:
        ld e,(iy+1)
        ld d,(iy+2)
        ld a,(iy+0)
        sub T_LINE_ADDRESS
        ret z
        cp T_LINE_NUMBER - T_LINE_ADDRESS
        jp nz,syntax_error
        or a
        ret

; Steps over the line number 0, if that is what comes. Exit: Z if so.
zero_line_number:
        ld a,(iy+0)
        sub T_LINE_NUMBER
        or (iy+1)
        or (iy+2)
        ret nz
        call skip_3_bytes
        xor a
        ret

; Reads a line number, and has its token remember the line's place.
; Exit: HL = the byte before that line, and A and the flags as `current`. Corrupts DE.
get_line_address:
        ld a,(iy+0)
        cp T_LINE_ADDRESS
        jr nz,find_line_address
        ld l,(iy+1)
        ld h,(iy+2)
        ld de,3
        add iy,de
        jp current
find_line_address:
        call line_operand
        call find_later_line
        call nc,need_line
        dec hl
        call test_direct_mode
        call nz,link_line_token
        jr skip_line_operand

; Makes the line number token at IY point to HL, the byte before its line.
link_line_token:
        ld a,T_LINE_ADDRESS
        ld (program_linked),a
; Stores token A and the word HL at IY.
store_token:
        ld (iy+0),a
        ld (iy+1),l
        ld (iy+2),h
        ret

; Exit: the flags of HL - DE. Corrupts A.
compare_hl_de:
        ld a,h
        sub d
        ret nz
        ld a,l
        sub e
        ret

; Exit: HL = word A of the table at HL. A must be below 128.
table_word:
        add a,a
        call add_hl_a
; Exit: HL = the word at HL. Corrupts A.
word_at_hl:
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ret

; Adds A to HL. Corrupts A.
add_hl_a:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; Exit: A in capitals.
to_upper:
        cp 'a'
        ret c
        cp 'z' + 1
        ret nc
        sub 'a' - 'A'
        ret

; Exit: A in capitals; carry if it may be part of a name.
is_name_char:
        cp '.'
        scf
        ret z
        call is_digit
        ret c
; Exit: A in capitals; carry if it is a letter.
is_letter:
        call to_upper
        cp 'A'
        ccf
        ret nc
        cp 'Z' + 1
        ret

; Exit: carry if A is a digit.
is_digit:
        cp '0'
        ccf
        ret nc
        cp '9' + 1
        ret
