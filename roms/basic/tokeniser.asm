; Turning a typed line into tokens. IY reads the text and DE writes the tokens; C is not 0
; where a number would be a line number.

NAME_LIMIT              equ 40

; Starts on the line in the input buffer.
; Exit: Z if it is blank; otherwise carry and DE = its line number, if it has one.
read_line_start:
        ld iy,input_buffer - 1
read_line_start_blank:
        inc iy
        ld a,(iy+0)
        call is_blank
        jr z,read_line_start_blank
        or a
        ret z
        push iy
        ld b,10
        call read_unsigned
        ex de,hl
        jr nc,read_line_start_none
        ld a,d
        or e
        jr z,read_line_start_none
        pop hl
        ld a,(iy+0)
        cp ' '
        jr nz,read_line_start_done
        inc iy
read_line_start_done:
        or 1
        scf
        ret
read_line_start_none:
        pop iy
        or 1
        ret

; Tokenises the text at IY into the direct line, and ends it as a program ends.
; Exit: BC = the length of the tokens, with one closing zero.
tokenise:
        ld de,(direct_line)
        ld c,0
tokenise_next:
        ld a,(iy+0)
        or a
        jr z,tokenise_end
        call tokenise_item
        jr tokenise_next
tokenise_end:
        ld (de),a
        inc de
        ld (de),a
        ex de,hl
        inc hl
        ld (hl),a
        dec hl
        ld de,(direct_line)
        jp span

; Tokenises what begins with the character A.
tokenise_item:
        call is_letter
        jr c,tokenise_word
        call is_name_char
        jp c,tokenise_number
        cp '&'
        jp z,tokenise_constant
        cp T_RSX
        jp z,tokenise_rsx
        cp ':'
        jr z,tokenise_colon
        cp ' '
        jr nz,tokenise_sign
        ld a,(squeeze_spaces)
        or a
        jr nz,drop_char
tokenise_sign:
        ld hl,keywords_signs
        call match_keyword
        jr c,tokenise_keyword
        ld a,(iy+0)
        cp ' '
        jr z,copy_plain
        cp ','
        jr z,copy_plain
        ld c,0
; Copies a character, or all of a string in quotes.
copy_plain:
        ld a,(iy+0)
        cp QUOTE
        jr z,copy_quoted
        or a
        jp m,drop_char
        cp ' '
        jr nc,replace_char
        ld a,' '
        jr replace_char
tokenise_colon:
        ld c,0
        ld a,T_COLON
; Writes A in place of the character at IY.
replace_char:
        call emit
drop_char:
        inc iy
        ret
copy_quoted:
        call replace_char
        ld a,(iy+0)
        or a
        ret z
        cp QUOTE
        jr nz,copy_quoted
        jr replace_char

tokenise_word:
        sub 'A'
        ld hl,keyword_groups
        call table_word
        inc iy
        call match_keyword
        jr c,tokenise_word_keyword
        dec iy
        jp tokenise_variable
tokenise_word_keyword:
        ld c,0
tokenise_keyword:
        or a
        jp p,tokenise_function
        cp T_ELSE
        call z,emit_colon
        cp T_APOSTROPHE
        call z,emit_colon
        call emit
        cp T_APOSTROPHE
        jr z,copy_remark
        cp T_REM
        jr z,copy_remark
        cp T_DATA
        jr z,copy_statement
        cp T_DEFINT
        jr c,tokenise_keyword_mode
        cp T_DEFSTR + 1
        jr c,copy_statement
tokenise_keyword_mode:
        cp T_GREATER
        ret nc
        ld hl,line_number_keywords
        ld bc,line_number_keywords_end - line_number_keywords
        cpir
        ret
tokenise_function:
        ld b,a
        ld a,T_FUNCTION
        call emit
        ld a,b
        cp F_EOF + LIFT
        jr c,emit
        cp F_BIN
        jr nc,emit
        sub LIFT
        jr emit

; The last byte is never matched, so that C is left 0 only by a miss.
line_number_keywords:
        db T_AUTO, T_DELETE, T_EDIT, T_ELSE, T_ERL, T_GOSUB, T_GOTO, T_LIST, T_RENUM
        db T_RESTORE, T_RESUME, T_RUN, T_THEN, T_LINE_END
line_number_keywords_end:

copy_remark:
        ld a,(iy+0)
        or a
        ret z
        call replace_char
        jr copy_remark

copy_statement:
        ld a,(iy+0)
        or a
        ret z
        cp ':'
        ret z
        call copy_plain
        jr copy_statement

emit_colon:
        push af
        ld a,T_COLON
        call emit
        pop af
        ret

; Writes the token A and the word HL.
emit_with_word:
        call emit
        ld a,l
        call emit
        ld a,h
; Writes the byte A. Keeps A, BC and HL.
emit:
        ld (de),a
        inc de
        push hl
        push af
        ld hl,(program_base)
        dec hl
        dec hl
        dec hl
        call compare_hl_de
        ld a,ERROR_LINE_TOO_LONG
        jp z,raise
        pop af
        pop hl
        ret

tokenise_variable:
        push de
        ld hl,0
        ld a,T_PLAIN_REAL
        call emit_with_word
        ld c,&FF
        call copy_name
        pop hl
        ld a,(iy+0)
        ld b,T_INTEGER_VARIABLE
        cp '%'
        jr z,tokenise_suffix
        inc b
        cp '$'
        jr z,tokenise_suffix
        inc b
        cp '!'
        ret nz
tokenise_suffix:
        ld (hl),b
        inc iy
        ret

tokenise_rsx:
        call replace_char
        xor a
        call emit
        ld c,a
; Copies a name and marks its end: as typed if C is not 0, else in capitals. Exit: C = 0.
copy_name:
        ld b,NAME_LIMIT + 1
copy_name_char:
        ld a,(iy+0)
        call is_name_char
        jr nc,copy_name_end
        inc c
        dec c
        jr z,copy_name_store
        ld a,(iy+0)
copy_name_store:
        call replace_char
        djnz copy_name_char
        jp syntax_error
copy_name_end:
        ex de,hl
        dec hl
        set 7,(hl)
        inc hl
        ex de,hl
        ld c,0
        ret

tokenise_number:
        inc c
        dec c
        jr z,tokenise_constant
        cp '.'
        jr z,tokenise_constant
        push de
        push iy
        ld b,10
        call read_unsigned
        pop de
        jr nc,tokenise_no_line_number
        pop de
        ld a,T_LINE_NUMBER
        jp emit_with_word
tokenise_no_line_number:
        push de
        pop iy
        pop de
tokenise_constant:
        push bc
        push de
        push iy
        call read_number
        pop hl
        jr c,tokenise_value
        push hl
        call nz,warn_of_overflow
        pop iy
        pop de
        pop bc
        jp copy_plain
tokenise_value:
        pop de
        ld a,(hl)
        cp '&'
        ld a,c
        pop bc
        push af
tokenise_value_spaces:
        dec iy                          ; those after the number were read with it
        ld a,(iy+0)
        cp ' '
        jr z,tokenise_value_spaces
        inc iy
        pop af
        ld hl,(acc)
        jp z,emit_with_word
        call test_number
        jr nc,tokenise_real
        ld a,h
        or a
        ld a,T_WORD
        jp nz,emit_with_word
        ld a,l
        add a,T_ZERO
        ld h,a
        ld a,l
        cp 10
        ld a,h
        jp c,emit
        ld a,T_BYTE
        call emit
        ld a,l
        jp emit
tokenise_real:
        ld a,T_REAL
        ld b,TYPE_REAL + 1
tokenise_real_byte:
        call emit
        ld a,(hl)
        inc hl
        djnz tokenise_real_byte
        ret

; Tries the text at IY against the group of keywords at HL.
; Exit: carry if one matches; then A = its code and IY is past it. Keeps C and DE.
match_keyword:
        ld a,(hl)
        cp GROUP_END
        ret z
        push iy
match_keyword_char:
        call test_spelling
        jr nc,match_keyword_end
        ld b,a
        inc hl
        cp '_'
        jr z,match_keyword_spaces
        cp ' '
        jr z,match_keyword_spaces
        ld a,(iy+0)
        inc iy
        call to_upper
        cp b
        jr z,match_keyword_char
match_keyword_skip:
        call test_spelling
        inc hl
        jr c,match_keyword_skip
        pop iy
        jr match_keyword
match_keyword_spaces:
        call current
        jr match_keyword_char
match_keyword_end:
        cp T_FN                         ; any other word must not run on into a name
        jr z,match_keyword_found
        ld a,b
        call is_name_char
        ld a,(iy+0)
        call c,is_name_char
        jr c,match_keyword_skip
match_keyword_found:
        pop af
        ld a,(hl)
        scf
        ret

; Exit: A = the byte at HL; carry if it is spelling and not a code.
test_spelling:
        ld a,(hl)
        cp ' '
        ccf
        ret nc
        cp ' ' + &40
        ret
