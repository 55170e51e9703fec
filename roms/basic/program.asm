; Finding, changing and renumbering lines.
;
; Variables outlive a change to the program: they are moved up out of the way, and lines grow
; into the gap. A merge also moves the old lines up, and brings each down when its turn comes.

; Exit: HL = the line after the one at HL, DE = the number of that at HL; or Z, and HL kept,
; at the program's end. Keeps BC.
line_details:
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        ld a,d
        or e
        ret z
        push hl
        add hl,de
        ex (sp),hl
        inc hl
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        pop hl
        ret

; Exit: HL = the first line numbered DE or more, or the program's end; carry if it is DE.
; Keeps BC and DE.
find_line:
        ld hl,(program_base)
        inc hl
; The same, starting from the line at HL.
find_line_from:
        push bc
        ld bc,0
find_line_next:
        add hl,bc
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld a,b
        or c
        jr z,find_line_end
        inc hl
        ld a,(hl)
        inc hl
        sub e
        push af
        ld a,(hl)
        dec hl
        dec hl
        dec hl
        sbc a,d
        jr nc,find_line_reached
        pop af
        jr find_line_next
find_line_reached:
        pop bc
        or b
        pop bc
        ret nz
        scf
        ret
find_line_end:
        dec hl
        pop bc
        ret

; Looks for line DE after the current one. That line may be hidden from a search that starts at
; the top, by a false length. Exit: carry and HL = the line, if it is there. Keeps BC and DE.
find_later_line:
        call test_direct_mode
        ret z
        ld hl,(current_line)
        ld a,(hl)
        inc hl
        sub e
        ld a,(hl)
        sbc a,d
        ret nc
        dec hl
        dec hl
        dec hl
        jr find_line_from

; As find_line, for a line that must exist.
need_line:
        call find_line
        ret c
        jp line_does_not_exist

; Reads a range such as 10-50, of which any part may be missing. Exit: DE = first, BC = last.
get_line_range:
        ld de,0
        call optional_line_number
        ld b,d
        ld c,e
        ld a,d
        or e
        ld h,a
        jr nz,get_range_dash
        inc e                           ; a line 0 can only be POKEd in, to be hidden
get_range_dash:
        ld a,T_MINUS
        call accept
        jr z,get_range_end
        inc h
        dec h
        ret nz
get_range_end:
        push de
        ld de,&FFFF
        call optional_line_number
        ld b,d
        ld c,e
        ex de,hl
        pop de
        call compare_hl_de
        ret nc
        jp improper_argument

cmd_delete:
        call get_line_range
        call expect_end
        push bc
        push de
        call begin_editing
        pop de
        pop bc
        call delete_lines
        jp ready

; Deletes the lines numbered from DE to BC. The gap must be open.
delete_lines:
        call find_line
        push hl
        ld d,b
        ld e,c
        call find_line
        call c,line_details
        pop de
; Moves the lines from HL on to DE. The gap must be open.
move_lines:
        push de
        ex de,hl
        ld hl,(program_end)
        call span
        pop de
        push hl
        push de
        ld hl,(waiting_lines)
        ld a,h
        or a
        jr nz,move_lines_check
        ld hl,(variables_start)
move_lines_check:
        sbc hl,bc
        call compare_hl_de
        jp c,memory_full
        pop de
        pop hl
        call move_block
        ld (program_end),de
        ret

; Tokenises the text at IY as line DE; no text deletes the line. The gap must be open.
; Exit: A = 0 if there was nothing to delete.
enter_line:
        call bring_lines_down
        push iy
        call current
        pop iy
        or a
        jr nz,enter_line_text
        call find_line
        sbc a,a
        push af
        ld b,d
        ld c,e
        call delete_lines
        pop af
        ret
enter_line_text:
        push de
        call tokenise
        pop de
; Stores the BC bytes of the direct line as line DE. The gap must be open. Exit: A is not 0.
store_line:
        push bc
        push de
        ld hl,LINE_HEADER_SIZE
        add hl,bc
        push hl
        ld b,h
        ld c,l
        call find_line
        push hl
        call c,line_details
        ex de,hl
        pop hl
        push hl
        add hl,bc
        jp c,memory_full
        ex de,hl
        call move_lines
        pop hl
        pop de
        call store_de
        pop de
        call store_de
        pop bc
        ex de,hl
        ld hl,(direct_line)
        ldir
        or 1
        ret

; Leaves no lines, no protection and the usual print zones. Variables are not touched.
empty_program:
        ld a,DEFAULT_ZONE
        ld (zone),a
        xor a
        ld (protected),a
        ld hl,(program_base)
        ld (hl),a
        inc hl
; Ends the program at HL.
end_program_at:
        ld de,0
        call store_de
        ld (program_end),hl
        ret

; Moves all lines to the top of the gap.
set_lines_aside:
        ld de,(program_base)
        inc de
        ld hl,(program_end)
        call span
        push hl
        ld hl,(variables_start)
        sbc hl,bc
        ex de,hl
        inc hl
        call need_below
        dec hl
        ld (waiting_lines),de
        call move_block
        pop hl
        jr end_program_at

; Adds to the program the lines set aside whose numbers are DE or less. Keeps BC and DE.
bring_lines_down:
        ld hl,(waiting_lines)
        ld a,h
        or a
        ret z
        push bc
        push de
        call find_line_from
        call c,line_details
        call append_waiting_lines
        ex de,hl
        call end_program_at
        pop de
        pop bc
        ret

; Moves what is set aside, up to HL, over the program's closing zeroes. Exit: DE = past it.
append_waiting_lines:
        ld de,(waiting_lines)
        ld (waiting_lines),hl
        call span
        ld de,(program_end)
        dec de
        dec de
        jp move_block

; Gets ready for lines to move, and opens the gap.
begin_editing:
        call forget_positions
        ld bc,detach_string
        call visit_strings
        call collect_garbage
        call free_space
        ld de,(variables_start)
        add hl,de
        jr move_variables

; Brings any lines set aside, and then the variables, back down to the program's end.
close_gap:
        ld a,(waiting_lines + 1)
        or a
        jr z,close_gap_variables
        ld hl,(variables_start)
        call append_waiting_lines
        ld (program_end),de
        xor a
        ld (waiting_lines + 1),a
close_gap_variables:
        ld hl,(program_end)
; Moves the variables and arrays to HL.
move_variables:
        push hl
        ld de,(variables_start)
        ld (variables_start),hl
        or a
        sbc hl,de
        ld bc,(arrays_start)
        add hl,bc
        ld (arrays_start),hl
        ld hl,(arrays_end)
        call span
        pop de
        call move_block
        ld (arrays_end),de
        ret

; Makes every token forget the address or offset that it has remembered.
unlink_program:
        ld hl,program_linked
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        ld hl,unlink_token
; Calls HL for each token of the program, with IY at it, A = it and scan_line set. It goes by the
; tokens, as a run does, because programs hide lines and data behind false lengths.
walk_program:
        push iy
        ld b,h
        ld c,l
        ld iy,(program_base)
walk_line:
        ld a,(iy+1)
        or (iy+2)
        jr z,walk_done
        ld de,LINE_HEADER_SIZE - 1
        add iy,de
        ld (scan_line),iy
        call skip_2_bytes
walk_token:
        or a
        jr z,walk_line
        push bc
        call PCBC_INSTRUCTION
        pop bc
        call skip_token
        jr walk_token
walk_done:
        pop iy
        ret

unlink_token:
        cp T_LINE_ADDRESS
        jr z,unlink_line_token
        cp T_ZERO
        ret nc
        cp T_COLON
        ret z
        ld hl,0
        cp T_PLAIN_INTEGER
        jr c,unlink_store
        ld a,T_PLAIN_REAL
        jr unlink_store
unlink_line_token:
        call peek_line_number
        ld a,T_LINE_NUMBER
unlink_store:
        jp store_token

; Exit: HL = the line number in the token at IY.
peek_line_number:
        push iy
        call get_line_number
        pop iy
        ex de,hl
        ret

cmd_renum:
        ld de,10
        call optional_line_number
        push de
        ld de,0
        call accept_comma
        call z,optional_line_number
        push de
        ld de,10
        call accept_comma
        call z,get_line_number
        call expect_end
        ld a,d
        or e
        jr z,renum_refused
        ld b,d
        ld c,e
        pop de
        call find_line
        pop de
        push hl
        call find_line                  ; the lines before must stay below the new numbers
        ex de,hl
        ex (sp),hl
        ex de,hl
        call compare_hl_de
        ex de,hl
        pop de
        jr c,renum_refused
        xor a
        call renumber
        push bc
        push de
        push hl
        ld hl,link_token
        call walk_program
        pop hl
        pop de
        pop bc
        ld a,1
        call renumber
        ld hl,report_lost_line
        call walk_program
        call forget_positions
        jp ready
renum_refused:
        jp improper_argument

; Numbers the lines from HL on as DE, DE + BC and so on; if A is 0, only checks that it can.
; Keeps BC, DE and HL.
renumber:
        push hl
        push de
        or a
renumber_line:
        push af
        push hl
        push de
        call line_details
        pop de
        ex (sp),hl
        pop ix
        jr z,renumber_done
        pop af
        jr c,renum_refused
        or a
        inc hl
        inc hl
        call nz,store_de
        ex de,hl
        add hl,bc
        ex de,hl
        push ix
        pop hl
        jr renumber_line
renumber_done:
        pop af
        pop de
        pop hl
        ret

link_token:
        cp T_LINE_NUMBER
        ret nz
        call line_operand
        call find_line
        dec hl
        jp c,link_line_token
        ret

report_lost_line:
        cp T_LINE_NUMBER
        ret nz
        call line_operand
        ld a,d
        or e
        ret z
        ld a,MESSAGE_UNDEFINED
        call print_message
        call print_word
        ld hl,(scan_line)
        jp print_in_line
