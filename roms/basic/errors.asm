; Raising, trapping and reporting errors; STOP, END and CONT.

ERROR_UNEXPECTED_NEXT   equ 1
ERROR_SYNTAX            equ 2
ERROR_UNEXPECTED_RETURN equ 3
ERROR_DATA_EXHAUSTED    equ 4
ERROR_IMPROPER_ARGUMENT equ 5
ERROR_OVERFLOW          equ 6
ERROR_MEMORY_FULL       equ 7
ERROR_NO_SUCH_LINE      equ 8
ERROR_SUBSCRIPT         equ 9
ERROR_DIMENSIONED       equ 10
ERROR_DIVISION_BY_ZERO  equ 11
ERROR_INVALID_DIRECT    equ 12
ERROR_TYPE_MISMATCH     equ 13
ERROR_STRING_SPACE      equ 14
ERROR_STRING_TOO_LONG   equ 15
ERROR_TOO_COMPLEX       equ 16
ERROR_CANNOT_CONTINUE   equ 17
ERROR_UNKNOWN_FUNCTION  equ 18
ERROR_RESUME_MISSING    equ 19
ERROR_UNEXPECTED_RESUME equ 20
ERROR_DIRECT_COMMAND    equ 21
ERROR_OPERAND_MISSING   equ 22
ERROR_LINE_TOO_LONG     equ 23
ERROR_EOF               equ 24
ERROR_FILE_TYPE         equ 25
ERROR_NEXT_MISSING      equ 26
ERROR_ALREADY_OPEN      equ 27
ERROR_UNKNOWN_COMMAND   equ 28
ERROR_WEND_MISSING      equ 29
ERROR_UNEXPECTED_WEND   equ 30
ERROR_NOT_OPEN          equ 31
ERROR_BROKEN            equ 32

; Reports an overflow in real arithmetic, which goes on unless errors are being trapped.
warn_of_overflow:
        ld a,ERROR_OVERFLOW
; The same for error A.
warn:
        ld hl,(error_handler)
        inc h
        dec h
        jr nz,raise
        ld c,a
        xor a
        call with_stream
        ld a,c
        call print_message
        jp print_newline

cmd_error:
        call get_nonzero_byte
        push af
        call expect_end
        pop af
        skip_two
syntax_error:
        ld a,ERROR_SYNTAX
        skip_two
improper_argument:
        ld a,ERROR_IMPROPER_ARGUMENT
        skip_two
overflow:
        ld a,ERROR_OVERFLOW
        skip_two
memory_full:
        ld a,ERROR_MEMORY_FULL
        skip_two
line_does_not_exist:
        ld a,ERROR_NO_SUCH_LINE
        skip_two
bad_subscript:
        ld a,ERROR_SUBSCRIPT
        skip_two
file_type_error:
        ld a,ERROR_FILE_TYPE
        skip_two
type_mismatch:
        ld a,ERROR_TYPE_MISMATCH
; Raises error A. Does not return.
raise:
        ld (error_number),a
        ld hl,(statement)
        ld (error_statement),hl
        ld hl,(current_line)
        ld (error_line),hl
raise_again:
        ld sp,MACHINE_STACK
        call tidy_up
        ld hl,handling_error
        call test_direct_mode
        jr z,report_error
        ld a,(error_handler + 1)
        or a
        jr z,report_error
        ld a,(hl)
        or a
        jr nz,report_error
        dec (hl)
        ld iy,(error_handler)
        jp next_line
report_error:
        ld (hl),0
        ld hl,(error_line)
        ld (current_line),hl
        ld hl,(error_statement)
        call allow_continuing
        ld a,(error_number)
        cp ERROR_BROKEN
        jp z,ready                      ; the filing system has said what went wrong
        jr c,report_known_error
        xor a
report_known_error:
        push af
        call report_in_line
        pop af
        cp ERROR_SYNTAX
        jp nz,ready
        ld a,(protected)
        or a
        call z,get_error_line
        jp c,edit_line_number
        jp ready

; Prints message A on a line of its own, with the current line's number if there is one.
report_in_line:
        push af
        call reset_text
        pop af
        call print_message
        ld hl,(current_line)
; Ends a message with the number of the line HL, a value like current_line.
print_in_line:
        call line_number_at
        jp nc,print_newline
        ld a,MESSAGE_IN
        call print_message
        call print_word
        jp print_newline

; Exit: DE = the number of the line of the last error, and carry; or 0 in direct mode.
get_error_line:
        ld hl,(error_line)
; The same for HL, a value like current_line. Keeps BC.
line_number_at:
        ld a,h
        or l
        ld d,a
        ld e,a
        ret z
        ld e,(hl)
        inc hl
        ld d,(hl)
        scf
        ret

fn_erl:
        call advance
        call get_error_line
        ex de,hl
        jp set_unsigned

fn_derr:
        ld a,(disc_error)
        jp set_byte

fn_err:
        ld a,(error_number)
        jp set_byte

; ON ERROR GOTO, with IY at ERROR.
on_error:
        call advance
        ld a,T_GOTO
        call expect
        call zero_line_number
        jr z,cmd_on_error_off
        call get_line_address
        ld (error_handler),hl
        ret

cmd_on_error_off:
        ld hl,0
        ld (error_handler),hl
        ld a,(handling_error)
        or a
        ret z
        jp raise_again

cmd_resume:
        ld a,(handling_error)
        or a
        ld a,ERROR_UNEXPECTED_RESUME
        jp z,raise
        ld a,T_NEXT
        call accept
        jr z,resume_next
        call zero_line_number
        call current
        jr c,resume_statement
        call cmd_goto
        jr end_handling
resume_statement:
        call return_to_error
        jp restart_statement
resume_next:
        call return_to_error
        call advance
        jp skip_statement

return_to_error:
        call expect_end
        ld hl,(error_line)
        ld (current_line),hl
        ld iy,(error_statement)
end_handling:
        xor a
        ld (handling_error),a
        ret

cmd_stop:
        call expect_end
        ld (statement),iy
; Stops the program so that CONT will start the current statement again. Does not return.
stop_program:
        call tidy_up
        call SOUND_HOLD
        ld hl,(statement)
        call allow_continuing
        ld a,MESSAGE_BREAK
        call report_in_line
        jp ready

; Execution has run off the last line, or off the direct line.
end_of_program:
        call test_direct_mode
        jp z,ready
        ld a,(handling_error)
        or a
        ld a,ERROR_RESUME_MISSING
        jp nz,raise
        ld hl,0
        jr end_program

cmd_end:
        call expect_end
        push iy
        pop hl
end_program:
        call allow_continuing
        call close_files
        jp ready

; Lets CONT go on from HL in the current line, unless that is the direct line.
allow_continuing:
        call test_direct_mode
        ret z
        ld (continue_at),hl
        ld hl,(current_line)
        ld (continue_line),hl
        ret

cmd_cont:
        call expect_end
        ld de,(continue_at)
        ld a,d
        or a
        ld a,ERROR_CANNOT_CONTINUE
        jp z,raise
        push de
        call SOUND_CONTINUE
        pop de
        push de
        pop iy
        ld hl,(continue_line)
        ld (current_line),hl
        inc hl
        call compare_hl_de
        ret nz
        jp restart_statement            ; the first of its line: no separator comes before it
