; Parsing file names: [user][drive]:name[.type], with spaces allowed around the parts.
; While parsing, HL -> the rest of the text and B = its length; C = the current character, in
; upper case, or END_OF_INPUT.

END_OF_INPUT            equ &FF
NO_TYPE                 equ &FF         ; fills the type of a name that has no dot
LAST_USER               equ 15

dos_reserved_characters:
        defb "%()*,./:;<=>?[", &5C, "]_|", &7F, END_OF_INPUT
RESERVED_COUNT          equ $ - dos_reserved_characters

; Parses the name of one file.
; Entry: HL -> the text, B = its length; DE -> 13 bytes for the drive, user, name and type.
; Corrupts AF, BC, HL.
dos_parse_name:
        call dos_parse_pattern
        jp z,dos_bad_command
        ld h,d
        ld l,e
        ld bc,FILE_ENTRY + ENTRY_NAME + FULL_NAME_LENGTH
        ld a,ANY_LETTER
        cpir
        ret nz
        jp dos_bad_command

; The same, allowing * and ?. Exit: zero if there is no name after the drive.
dos_parse_pattern:
        push de
        push bc
        push hl
        call dos_parse_place
        jr z,dos_place_given
        pop hl
        pop bc
        pop de
        push de
        call dos_default_place
        call dos_first_of_part
        jr dos_parse_parts
dos_place_given:
        pop af
        pop af
        call dos_first_of_part
dos_parse_parts:
        inc de
        inc de
        ld a,c
        cp '.'
        jp z,dos_bad_command
        inc a
        push af
        ld a,NAME_LENGTH
        call dos_parse_part
        ld a,c
        cp '.'
        jr z,dos_parse_type
        ld a,NO_TYPE
        rept TYPE_LENGTH
        ld (de),a
        inc de
        endm
        jr dos_parse_end
dos_parse_type:
        call dos_first_of_part
        ld a,TYPE_LENGTH
        call dos_parse_part
dos_parse_end:
        inc c
        jp nz,dos_bad_command
        pop af
        pop de
        ret

; Puts the default drive and user at DE. Corrupts A.
dos_default_place:
        ld a,(iy+WORK_USER)
        inc de
        ld (de),a
        dec de
        ld a,(iy+WORK_DRIVE)
        ld (de),a
        ret

; Takes a user and a drive, either of which may be missing, to DE.
; Exit: zero if a colon follows them.
dos_parse_place:
        call dos_default_place
        call dos_first_of_part
        sub '0'
        cp 10
        jr nc,dos_parse_drive
        inc de
        ld (de),a
        call dos_next_character
        ld a,(de)
        dec a
        jr nz,dos_user_parsed
        ld a,c
        sub '0'
        cp LAST_USER - 10 + 1
        jr nc,dos_user_parsed
        add a,10
        ld (de),a
        call dos_next_character
dos_user_parsed:
        dec de
dos_parse_drive:
        ld a,c
        sub 'A'
        cp 'Z' - 'A' + 1
        jr nc,dos_drive_parsed
        ld (de),a
        call dos_next_character
dos_drive_parsed:
        call dos_skip_spaces
        cp ':'
        ret

; Copies a name or a type to the A bytes at DE, padded with spaces. Exit: DE is past them.
dos_parse_part:
        push af
        ld a,c
        cp '*'
        ld a,ANY_LETTER
        jr z,dos_part_letter
        call dos_is_letter
        ld a,' '
        jr nc,dos_part_letter
        ld a,c
        push af
        call dos_next_character
        pop af
dos_part_letter:
        ld (de),a
        inc de
        pop af
        dec a
        jr nz,dos_parse_part
        ld a,c
        cp '*'
        call z,dos_next_character
        jr dos_skip_spaces

; Exit: carry if C may be in a name or a pattern. Corrupts A.
dos_is_letter:
        ld a,c
        cp ANY_LETTER
        scf
        ret z
        cp ' ' + 1
        ccf
        ret nc
        push bc
        push hl
        ld hl,dos_reserved_characters
        ld bc,RESERVED_COUNT
        cpir
        pop hl
        pop bc
        scf
        ret nz
        ccf
        ret

; Move on to the next character that is no space, or stay on one. Exit: A = C.
dos_first_of_part:
        call dos_next_character
dos_skip_spaces:
        ld a,c
        cp ' '
        jr z,dos_first_of_part
        ret

; Moves on to the next character. Corrupts AF.
dos_next_character:
        ld c,END_OF_INPUT
        ld a,b
        or a
        ret z
        dec b
        rst RST_RAM_LAM
        inc hl
        and ATTRIBUTE - 1
        call dos_upper_case
        ld c,a
        ret

; A = A in upper case.
dos_upper_case:
        cp 'a'
        ret c
        cp 'z' + 1
        ret nc
        sub 'a' - 'A'
        ret

dos_type_none:          defb "   "
dos_type_basic:         defb "BAS"
dos_type_binary:        defb "BIN"
dos_type_backup:        defb "BAK"
dos_type_temporary:     defb "$$$"

; Gives the user and name at DE the type at HL; or does so only if it was parsed without one.
; Exit from the latter: zero if it was. Corrupt A and HL.
dos_default_type:
        ex de,hl
        ld a,ENTRY_TYPE
        call dos_entry_byte
        ex de,hl
        inc a
        ret nz
dos_set_type:
        push af
        push bc
        push de
        ex de,hl
        ld bc,ENTRY_TYPE
        add hl,bc
        ex de,hl
        ld c,TYPE_LENGTH
        ldir
        pop de
        pop bc
        pop af
        ret
