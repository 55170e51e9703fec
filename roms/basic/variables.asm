; Simple variables.
;
; An entry is a link (2 bytes), the name in capitals, the type less one, then the value. A
; link is the offset of the next name in its list, or 0. Offsets count from variables_start,
; so the whole area can move.

LINK_SIZE               equ 2
CASE_MASK               equ &DF
LETTER_MASK             equ &1F
FUNCTION_FLAG           equ &40         ; in the type of a DEF FN's entry

cmd_let:
        call need_variable
        push hl
        push bc
        call expect_equals
        call evaluate
        pop bc
        pop hl
        jp assign

; Reads the name at IY and notes it in name_token.
; Exit: C = its type, DE = the offset its token remembers, A = the next token. Keeps IX.
parse_name:
        pace 20
        ld (name_token),iy
        ld hl,(name_token)
        ld a,(hl)
        sub T_INTEGER_VARIABLE
        cp T_ZERO - T_INTEGER_VARIABLE
        jp nc,syntax_error
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld c,a
        sub T_PLAIN_INTEGER - T_INTEGER_VARIABLE
        jr c,parse_name_typed
        ld c,a
        ld a,d
        or e
        jr nz,parse_name_typed
        push hl
        ld a,(hl)
        call letter_type
        ld c,(hl)
        pop hl
        jr parse_name_end
parse_name_typed:
        ld a,c                          ; 0, 1, 2 become 2, 3, 5
        cp 2
        sbc a,-3
        ld c,a
parse_name_end:
        call skip_name
        push hl
        pop iy
        jp current

; Steps HL over a name. Keeps everything else but the flags.
skip_name:
        bit 7,(hl)
        inc hl
        jr z,skip_name
        ret

; Exit: HL = the entry in letter_types for the letter A. Keeps BC and DE.
letter_type:
        and LETTER_MASK
        ld hl,letter_types - 1
        jp add_hl_a

; Exit: DE = the first character of the name in name_token. Keeps everything else.
name_start:
        ld de,(name_token)
        inc de
        inc de
        inc de
        ret

; Exit: Z if token A opens a list of subscripts.
is_open_bracket:
        cp '('
        ret z
        cp '['
        ret

; Reads a variable or array element, creating it if need be. Exit: HL = its value, C = its type.
need_variable:
        call parse_name
        call is_open_bracket
        jp z,array_element
; The same after parse_name, for a simple variable.
need_simple_variable:
        call find_simple_variable
        ret c
        call letter_list
        ld b,c
; Adds the name in name_token, of type C and with B bytes of value, to the list at HL.
; Exit: HL = its value. Keeps C.
create_variable:
        push hl
        push bc
        call header_size
        add a,b
        ld c,a
        ld b,0
        ld hl,(arrays_start)
        push hl
        call make_room
        ld (arrays_start),hl
        pop de
        pop bc
        pop hl
        push de
        ldi                             ; the new entry goes to the head of the list
        ldi
        inc bc
        inc bc
        ex (sp),hl
        inc hl
        inc hl
        push de
        ld de,(variables_start)
        or a
        sbc hl,de
        ex de,hl
        pop hl
        ex (sp),hl
        call store_de_below
        pop hl
        call write_name
remember_variable:
        ld de,(variables_start)
; Has the token in name_token remember the offset of HL from DE, and type C.
; Exit: carry. Keeps BC and HL.
remember_offset:
        call test_direct_mode
        scf
        ret z
        ld (program_linked),a
        push hl
        or a
        sbc hl,de
        ex de,hl
        ld hl,(name_token)
        ld a,(hl)
        cp T_PLAIN_INTEGER
        jr c,remember_offset_word
        ld a,c
        and FUNCTION_FLAG - 1
        dec a
        rra                             ; 2, 3, 5 have become 0, 1, 2
        add a,T_PLAIN_INTEGER
        ld (hl),a
remember_offset_word:
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        pop hl
        scf
        ret

; Like need_variable, but creates only arrays. Exit: carry if the variable exists.
find_variable:
        call parse_name
        call is_open_bracket
        jp z,array_element
; The same after parse_name, for a simple variable. Keeps IX.
find_simple_variable:
        call remembered_variable
        ret c
        ld hl,parameters
        call search_list                ; DE is 0: these links are addresses
        jr nc,find_global_variable
        ld a,c
        cp TYPE_STRING
        call z,word_at_hl
        scf
        ret
find_global_variable:
        call letter_list
; Looks in the list of variables at HL. Exit: as find_variable.
search_variables:
        ld de,(variables_start)
        call search_list
        ret nc
        jr remember_variable

; Exit: carry and HL = the value at the offset DE, unless that is 0.
remembered_variable:
        ld a,d
        or e
        ret z
        ld hl,(variables_start)
        add hl,de
        scf
        ret

; Exit: HL = the head of the list for the name in name_token. Keeps BC.
letter_list:
        call name_start
        ld a,(de)
        dec a
        and LETTER_MASK
        add a,a
        ld hl,variable_lists
        jp add_hl_a

; Looks for the name in name_token, of type C, in the list at HL whose links count from DE.
; Exit: carry and HL = its value if it is there. Keeps BC and DE.
search_list:
        call word_at_hl
        or h
        ret z
        add hl,de
        push hl
        call match_name
        jr z,search_list_found
        pop hl
        dec hl
        dec hl
        jr search_list
search_list_found:
        pop af
        scf
        ret

; Compares the name and type at HL with name_token's and C.
; Exit: Z if they agree, and then HL is past them. Keeps BC and DE.
match_name:
        push de
        call name_start
match_name_char:
        ld a,(de)
        and CASE_MASK
        cp (hl)
        jr nz,match_name_done
        inc hl
        inc de
        rla
        jr nc,match_name_char
        ld a,c
        dec a
        cp (hl)
        inc hl
match_name_done:
        pop de
        ret

; Exit: A = the size of a link, the name in name_token and a type. Keeps BC.
header_size:
        call name_start
        ld h,d
        ld l,e
        call skip_name
        ld a,l
        sub e
        add a,LINK_SIZE + 1
        ret

; Writes the name in name_token and type C at HL. Exit: HL past them. Keeps BC.
write_name:
        call name_start
write_name_char:
        ld a,(de)
        and CASE_MASK
        ld (hl),a
        inc hl
        inc de
        rla
        jr nc,write_name_char
        ld (hl),c
        dec (hl)
        inc hl
        ret

; Steps over the link, name and type at HL. Exit: A = the type. Keeps BC and DE.
skip_header:
        inc hl
        inc hl
        call skip_name
        ld a,(hl)
        inc hl
        inc a
        ret

cmd_defint:
        ld a,TYPE_INTEGER
        skip_two
cmd_defstr:
        ld a,TYPE_STRING
        skip_two
cmd_defreal:
        ld a,TYPE_REAL
        ld c,a
define_range:
        call get_letter
        ld e,b
        ld a,'-'
        call accept
        call z,get_letter
        ld a,b
        sub e
        jp c,syntax_error
        inc a
        ld b,a
        ld a,e
        call letter_type
        call fill_bytes
        call accept_comma
        jr z,define_range
        ret

; Reads a letter. Exit: B = it, in capitals. Keeps C, DE and HL.
get_letter:
        call current
        call is_letter
        jp nc,syntax_error
        ld b,a
        jp advance
