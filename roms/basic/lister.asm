; Turning tokens back into text, in the input buffer. IY reads the tokens and DE writes.

SHOW_NEXT_CHARACTER     equ 1           ; a control code

cmd_list:
        call get_line_range
        call accept_comma
        call with_optional_stream
        call expect_end
        call enter_direct_mode
        call list_lines
        jp ready

; Prints the lines numbered from DE to BC.
list_lines:
        call find_line
list_next_line:
        push hl
        call line_details
        jr z,list_lines_done
        ld a,c
        sub e
        ld a,b
        sbc a,d
        jr c,list_lines_done
        ex (sp),hl
        push bc
        call list_line
        ld hl,input_buffer
list_print_char:
        ld a,(hl)
        inc hl
        or a
        jr z,list_line_printed
        call print_listed_char
        jr list_print_char
list_line_printed:
        call print_newline
        call KL_POLL_SYNCHRONOUS
        call c,run_events
        pop bc
        pop hl
        jr list_next_line
list_lines_done:
        pop hl
        ret

; Prints A; in a window, a control code is shown and not obeyed. Keeps BC, DE and HL.
print_listed_char:
        ld e,a
        cp ' '
        call c,test_stream
        ld a,SHOW_NEXT_CHARACTER
        call c,print_char
        ld a,e
        jp print_char

; Writes the line number DE and a space as all the input buffer holds. Exit: DE = the end.
list_line_number:
        call format_word
        ld de,input_buffer
        call list_text
        ld a,' '
; Writes A, unless the buffer is full, and a zero after it. Keeps A, BC and HL.
list_char:
        push af
        ld (de),a
        ld a,e
        cp low (input_buffer + LINE_LIMIT)
        jr z,list_char_end
        inc de
list_char_end:
        xor a
        ld (de),a
        pop af
        ret

; Writes the line at HL into the input buffer.
list_line:
        push iy
        push hl
        pop iy
        call line_details
        call list_line_number
        ld bc,LINE_HEADER_SIZE
        add iy,bc
list_next_token:
        ld a,(iy+0)
        or a
        jr z,list_line_done
        call list_token
        jr list_next_token
list_line_done:
        pop iy
        ret

; Writes the token A, at IY, and steps over it.
list_token:
        jp m,list_keyword
        cp T_COLON
        jr z,list_colon
        cp T_ZERO
        jr c,list_variable
        cp ' '
        jr c,list_number
        cp T_RSX
        jr z,list_rsx
; Copies the character A, or all of a string in quotes.
list_plain:
        cp QUOTE
        jr nz,list_and_step
list_quoted:
        call list_and_step
        ld a,(iy+0)
        or a
        ret z
        cp QUOTE
        jr nz,list_quoted
list_and_step:
        inc iy
        jr list_char

list_colon:
        inc iy
        ld a,(iy+0)
        cp T_ELSE
        ret z
        cp T_APOSTROPHE
        ret z
        ld a,':'
        jr list_char

list_rsx:
        call list_and_step
        bit 7,(iy+0)                    ; a bar with no name
        jr z,list_name_next
        inc iy
        ret

list_variable:
        push af
        ld a,(iy-1)
        cp T_FN
        call nz,list_gap
        inc iy
        inc iy
        call list_name_next
        pop af
        cp T_REAL_VARIABLE + 1
        ret nc
        ld hl,type_suffixes - T_INTEGER_VARIABLE
        call add_hl_a
        ld a,(hl)
        jp list_char
type_suffixes:
        db "%$!"

; Writes the name that starts after IY.
list_name_next:
        inc iy
        ld a,(iy+0)
        and LAST - 1
        call nz,list_char
        bit 7,(iy+0)
        jr z,list_name_next
        inc iy
        ret

list_number:
        ld c,a
        call list_gap
        push de
        push bc
        ld a,c
        call load_number_token
        pop bc
        ld a,c
        call number_token_size
        ld e,a
        ld d,0
        add iy,de
        pop de
        ld a,c
        ld b,1
        cp T_BINARY
        jr z,list_radix
        ld b,4
        cp T_HEX
        jr z,list_radix
        push de
        call format_in_full
        jr list_formatted
list_radix:
        ld a,'&'
        call list_char
        ld a,c
        cp T_BINARY
        ld a,'X'
        call z,list_char
        push de
        ld c,0
        ld hl,(acc)
        call format_radix
list_formatted:
        pop de
; Writes the A characters at HL.
list_text:
        ld b,a
list_text_char:
        ld a,(hl)
        inc hl
        call list_char
        djnz list_text_char
        ret

; Exit: A = the size of the number token A.
number_token_size:
        sub T_BYTE
        ld b,1
        jr c,number_token_sized
        inc b
        or a
        jr z,number_token_sized
        inc b
        cp T_REAL - T_BYTE
        jr nz,number_token_sized
        ld b,TYPE_REAL + 1
number_token_sized:
        ld a,b
        ret

; Writes a space if the last character would run on into a word or number. Keeps BC and HL.
list_gap:
        dec de
        ld a,(de)
        inc de
        call is_name_char
        ret nc
        ld a,' '
        jp list_char

list_keyword:
        inc iy
        ld c,a
        inc a
        jr nz,list_keyword_find
        ld a,(iy+0)
        inc iy
        ld c,a
        and &F0
        cp F_EOF
        jr nz,list_keyword_find
        set 5,c                         ; LIFT
list_keyword_find:
        ld hl,keywords_a
        ld b,'A'
list_keyword_entry:
        push hl
list_keyword_skip:
        call test_spelling
        inc hl
        jr c,list_keyword_skip
        cp c
        jr z,list_keyword_found
        inc sp
        inc sp
        cp GROUP_END
        jr nz,list_keyword_entry
        inc b
        ld a,b
        cp 'Z' + 2
        jr nz,list_keyword_entry
        jp syntax_error
list_keyword_found:
        pop hl
        ld a,b
        cp 'Z' + 1
        jr z,list_keyword_char
        call list_gap
        ld a,b
        call list_char
list_keyword_char:
        call test_spelling
        jr nc,list_keyword_end
        inc hl
        cp '_'
        call nz,list_char
        jr list_keyword_char
list_keyword_end:
        cp T_DATA
        jr z,list_data
        cp T_REM
        jr z,list_remark
        cp T_APOSTROPHE
        ret nz
list_remark:
        ld a,(iy+0)
        or a
        ret z
        call list_and_step
        jr list_remark
list_data:
        ld a,(iy+0)
        cp T_COLON + 1
        ret c
        call list_plain
        jr list_data
