; Running statements, and the commands that choose which comes next.

; Runs from the statement after IY, dropping whatever is on the machine's stack.
restart_statement:
        ld sp,MACHINE_STACK
next_statement:
        ld (statement),iy
        call KL_POLL_SYNCHRONOUS
        call c,run_events
        call advance
        call nc,execute
        ld a,(iy+0)
        dec a
        jr z,next_statement
        inc a
        jp nz,syntax_error
; Runs from the line after the zero at IY.
next_line:
        or (iy+1)
        or (iy+2)
        jp z,end_of_program
        ld de,LINE_HEADER_SIZE - 1
        add iy,de
        ld (current_line),iy
        inc iy
        ld a,(tracing)
        or a
        jr z,next_statement
        ld a,'['
        call print_char
        ld hl,(current_line)
        call line_number_at
        call print_word
        ld a,']'
        call print_char
        jr next_statement

; Runs from the line after HL, dropping whatever is on the machine's stack.
run_from_line:
        push hl
        pop iy
        ld sp,MACHINE_STACK
        xor a
        jr next_line

cmd_if:
        call get_condition
        push af
        ld a,(iy+0)
        cp T_GOTO
        ld a,T_THEN
        call nz,expect
        pop af
        call z,find_else
        call current
        ret c
        cp T_LINE_NUMBER
        jr z,cmd_goto
        cp T_LINE_ADDRESS
        jr z,cmd_goto
; Carries out the statement at IY, whose first token is A.
execute:
        cp T_ZERO
        jp c,cmd_let
        cp T_RSX
        jp z,call_rsx
        sub T_AFTER
        cp T_CURSOR + 1 - T_AFTER
        jp nc,syntax_error
        add a,a
        ld e,a
        ld d,0
        ld hl,command_table
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        push de
        jp advance

; Steps past the ELSE that belongs to this IF, or to the end of the line.
find_else:
        ld b,1
        call current
find_else_token:
        cp T_ELSE
        jr nc,find_else_keyword
        or a
        ret z
find_else_next:
        call skip_token_a
        jr find_else_token
find_else_keyword:
        jr z,find_else_found
        cp T_IF
        jr nz,find_else_next
        inc b
        jr find_else_next
find_else_found:
        djnz find_else_next
        jp advance

; Reached after the THEN part has run.
cmd_else:
        or a
        ret z
        call skip_token_a
        jr cmd_else

cmd_goto:
        call get_line_address
        jp nc,syntax_error
go_to_hl:
        push hl
        pop iy
        ret

cmd_gosub:
        call get_line_address
        jp nc,syntax_error
go_sub_hl:
        push hl
        ld a,GOSUB_FRAME
        call push_frame
        pop iy
        ret

cmd_on:
        cp T_ERROR
        jp z,on_error
        call get_byte
        ld b,a
        ld a,(iy+0)
        ld c,a
        sub T_GOSUB
        cp T_GOTO + 1 - T_GOSUB
        jp nc,syntax_error
        call advance
on_next_choice:
        dec b
        jr z,on_chosen
        call get_line_number
        call accept_comma
        jr z,on_next_choice
        ret
on_chosen:
        call get_line_address
        call skip_statement
        ld a,c
        cp T_GOTO
        jr z,go_to_hl
        jr go_sub_hl

cmd_return:
        jp nc,syntax_error
        ld hl,(frame_top)
return_next_frame:
        call previous_frame
        jr nz,return_next_frame
        or c
        ld a,ERROR_UNEXPECTED_RETURN
        jp z,raise
        call set_frame_top
        call jump_to_frame
        ld a,c
        cp GOSUB_FRAME
        ret z
        jp return_from_event

cmd_run:
        ld hl,(program_base)
        jr c,run_from
        sub T_LINE_ADDRESS
        cp 2
        jp nc,run_file
        call get_line_address
        call expect_end
run_from:
        push hl
        call clear_all
        call GRA_DEFAULT
        pop hl
        jp run_from_line

cmd_tron:
        ld a,&FF
        skip_two
cmd_troff:
        ld a,0
        ld (tracing),a
        ret
