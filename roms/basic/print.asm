; PRINT and WRITE.

cmd_print:
        call with_optional_stream
print_after_item:
        call current
        jp c,print_newline
print_item:
        cp T_USING
        jp z,print_using
        ld hl,print_after_separator
        push hl
        cp ';'
        jp z,advance
        cp ','
        jr z,print_zone
        cp T_SPC
        jr z,print_spc
        cp T_TAB
        jr z,print_tab
        pop hl
        call evaluate
        ld a,(acc_type)
        cp TYPE_STRING
        jr z,print_string
        call format_signed_number
        ld (ix+0),' '
        inc a
        ld b,a
        jr print_whole_item
print_string:
        call release_string
        jr z,print_after_item
        if MODEL != 464                 ; after BASIC 1.0, only text before a control code need fit
        push hl
        ld c,0
print_string_measure:
        ld a,(hl)
        cp ' '
        jr c,print_string_measured
        inc hl
        inc c
        ld a,c
        cp b
        jr nz,print_string_measure
print_string_measured:
        pop hl
        ld a,c
        endif
print_whole_item:
        call test_fit
        call c,print_newline
        ld a,b
        call print_text
        jr print_after_item
print_after_separator:
        call current
        jr nc,print_item
        ret

print_zone:
        call advance
        ld a,(zone)
        ld c,a
        call get_column
        dec a
print_zone_reduce:
        sub c
        jr nc,print_zone_reduce
        neg
        ld b,a
        add a,c
        call nc,test_fit
        jp c,print_newline
        jr print_spaces

print_spc:
        call get_spacing
        call reduce_to_width
        ld b,a
        jr print_spaces

print_tab:
        call get_spacing
        ld a,h
        or l
        jr z,print_tab_reduce
        dec hl
print_tab_reduce:
        call reduce_to_width
        inc a
        ld c,a
        call get_column
        ld b,a
        ld a,c
        sub b
        ld b,a
        jr nc,print_spaces
        call print_newline
        ld b,c
        dec b
; Prints B spaces.
print_spaces:
        inc b
print_space:
        dec b
        ret z
        ld a,' '
        call print_char
        jr print_space

; Reads the argument of the SPC or TAB at IY. Exit: HL = it, or 0 if it is negative.
get_spacing:
        call advance
        call get_bracketed
        call to_integer
        bit 7,h
        ret z
        ld hl,0
        ret

; Exit: A = HL modulo the stream's width.
reduce_to_width:
        call get_width
        ld e,a
        inc a
        ld a,l
        ret z                           ; an unlimited width counts as 256
        ld d,0
        call compare_hl_de
        ld a,l
        ret c
        call divide
        ld a,e
        ret

cmd_zone:
        call get_nonzero_byte
        ld (zone),a
        ret

cmd_write:
        call with_optional_stream
        jp c,print_newline
write_item:
        call evaluate
        ld a,(acc_type)
        cp TYPE_STRING
        jr z,write_string
        ld a,SHORT_DIGITS
        call format_number
        call print_text
        jr write_separator
write_string:
        call write_quote
        call release_string
        call print_text
        call write_quote
write_separator:
        call current
        jp c,print_newline
        call expect_list_separator
        ld a,','
        call print_char
        jr write_item

write_quote:
        ld a,QUOTE
        jp print_char
