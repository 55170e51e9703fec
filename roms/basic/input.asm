; INPUT, LINE INPUT and READ.

TAB_CHARACTER           equ 9

cmd_input:
        call with_optional_stream
        ld a,(stream)
        cp FILE_STREAM
        jp z,input_from_file
input_again:
        push iy
        call ask_for_line
        ld hl,input_buffer
input_variable:
        push hl
        call need_variable
        ex (sp),iy
        call read_and_assign
        ex (sp),iy
        pop hl
        jr nc,input_redo
        inc hl
        or a
        jr z,input_line_used
        call accept_comma
        jr z,input_variable
        jr input_redo
input_line_used:
        call accept_comma
        jr z,input_redo
        pop hl
        ret
input_redo:
        pop iy
        ld a,MESSAGE_REDO
        call print_message
        jr input_again

; Reads the item at IY into the variable of type C at HL. Exit: as read_item.
read_and_assign:
        push hl
        push bc
        call read_item
        pop bc
        pop hl
        push af
        call c,assign
        pop af
        jp reset_evaluation

; Reads a value of type C from a list of items, typed or in DATA, into the accumulator.
; Exit: carry if it is well formed; then IY is at the comma or end after it, and A = that.
; Otherwise Z if a number was begun badly.
read_item:
        ld a,c
        cp TYPE_STRING
        jr z,read_string_item
        call read_leading_number
        jr c,test_item_end
        call nz,warn_of_overflow
        xor a
        ret
read_string_item:
        call current
        cp QUOTE
        jr nz,read_bare_item
        call read_quoted
        jr read_string_item_end
read_bare_item:
        push iy
        pop de
read_bare_item_char:
        push iy                         ; spaces at the end are left out
        pop hl
        call test_item_end
        inc iy
        jr nc,read_bare_item_char
        dec iy
        ld a,l
        sub e
        ex de,hl
read_string_item_end:
        call push_string
; Exit: A = the next character; carry if it ends an item.
test_item_end:
        call current
        ret c
        cp ','
        scf
        ret z
        or a
        ret

cmd_line:
        ld a,T_INPUT
        call expect
        call with_optional_stream
        ld a,(stream)
        cp FILE_STREAM
        jr z,line_input_from_file
        call ask_for_line
        jr assign_input_line
line_input_from_file:
        call read_prompt
        call read_file_line
assign_input_line:
        call need_variable
; Stores the text in the input buffer in the variable of type C at HL.
assign_input_text:
        push hl
        ld hl,input_buffer
        push hl
        ld b,-1
        xor a
assign_input_measure:
        inc b
        cp (hl)
        inc hl
        jr nz,assign_input_measure
        pop hl
        ld a,b
        call push_string
        pop hl
        jp assign

; Reads INPUT's optional parts. Exit: C = the length of the prompt, at HL; Z if a question
; mark follows it; E = 0 if no new line follows the answer.
read_prompt:
        ld a,';'
        call accept
        ld e,0
        ld c,e
        jr z,read_prompt_text
        inc e
read_prompt_text:
        ld a,(iy+0)
        cp QUOTE
        jr z,read_prompt_quoted
        xor a
        ret
read_prompt_quoted:
        call read_quoted
        ld c,a
        call current
        cp ';'
        push af
        call expect_list_separator
        pop af
        ret

; Reads and prints INPUT's prompt, and takes the answer into the input buffer.
ask_for_line:
        call read_prompt
        push de
        push af
        ld a,c
        call print_text
        pop af
        ld a,MESSAGE_QUESTION
        call z,print_message
        call read_keyboard_line
        pop de
        dec e
        ret nz
        jp print_newline

; Takes a line into the input buffer. After Esc the statement starts again, so that the break
; is dealt with first.
read_keyboard_line:
        call edit_new_line
        ret c
        call tidy_up
        ld iy,(statement)
        jp restart_statement

input_from_file:
        call read_prompt
input_file_variable:
        call need_variable
        push hl
        push bc
        call read_file_item
        pop bc
        pop hl
        call assign_file_item
        call accept_comma
        jr z,input_file_variable
        ret

; Stores the item in the input buffer in the variable of type C at HL.
assign_file_item:
        ld a,c
        cp TYPE_STRING
        jr z,assign_input_text
        push hl
        push bc
        push iy
        ld iy,input_buffer
        call read_leading_number
        pop iy
        call nc,bad_number
        pop bc
        pop hl
        jp assign

; Reads an item for a variable of type C from the file into the input buffer.
read_file_item:
        call need_file_char
        call is_blank
        jr z,read_file_item
        ld de,',' * 256 + ' '
        ld b,a
        ld a,c
        cp TYPE_STRING
        ld a,b
        jr nz,read_file_until
        ld e,d
        cp QUOTE
        jr nz,read_file_until
        ld d,a
        ld e,a
        call need_file_char
; Gathers from the character A to a carriage return, D or E, and passes what parts it from
; the next item.
read_file_until:
        ld hl,input_buffer
        ld b,LINE_LIMIT
read_file_text:
        ld (hl),0
        call is_blank
        jr nz,read_file_delimiter
        ld c,a
        ld a,e
        cp ' '                          ; any blank ends a number
        ld a,c
        jr z,read_file_separator
read_file_delimiter:
        cp d
        jr z,read_file_separator
        cp e
        jr z,read_file_separator
        cp CARRIAGE_RETURN
        jr nz,read_file_store
        ld a,d
        cp QUOTE
        ld a,CARRIAGE_RETURN
        jr nz,read_file_separator
read_file_store:
        ld (hl),a
        inc hl
        ld (hl),0
        dec b
        ret z
        call pass_line_end
        call read_file_char
        jr c,read_file_text
        ret
read_file_separator:
        cp QUOTE
        jr z,read_file_blank
read_file_separator_test:
        cp ','
        ret z
        cp CARRIAGE_RETURN
        jr z,pass_line_end
        call is_blank
        jp nz,CAS_RETURN
read_file_blank:
        call read_file_char
        jr c,read_file_separator_test
        ret

; A carriage return and a line feed, in either order, count as the first of them. Passes the
; second if A, which was just read, is the first. Keeps B, DE and HL.
pass_line_end:
        ld c,LINE_FEED
        cp CARRIAGE_RETURN
        jr z,pass_line_end_pair
        cp c
        ret nz
        ld c,CARRIAGE_RETURN
pass_line_end_pair:
        call read_file_char
        ret nc
        cp c
        ret z
        jp CAS_RETURN

; Reads a line from the file into the input buffer.
; Exit: B = 0 if that is full; A = FILE_SOFT_END if that character ended the line.
read_file_line:
        call need_file_char
        ld de,CARRIAGE_RETURN * 257
        jr read_file_until

; Exit: Z if A is a space, a tab or a line feed.
is_blank:
        cp ' '
        ret z
        cp TAB_CHARACTER
        ret z
        cp LINE_FEED
        ret

cmd_read:
        call need_variable
        push iy
        push hl
        push bc
        ld iy,(data_pointer)
        ld a,(iy+0)
        cp ','
        jr z,read_data_item
        ld hl,(data_line)
        ld (scan_line),hl
        ld c,ERROR_DATA_EXHAUSTED
read_find_data:
        call skip_statement
        call scan_token
        cp T_DATA
        jr nz,read_find_data
        ld hl,(scan_line)
        ld (data_line),hl
read_data_item:
        inc iy
        pop bc
        pop hl
        call read_and_assign
        jr nc,bad_data
        ld (data_pointer),iy
        pop iy
        call accept_comma
        jr z,cmd_read
        ret
bad_data:
        jp z,type_mismatch
        ld hl,(data_line)
        ld (current_line),hl
        jp syntax_error

cmd_restore:
        jr c,restore_data
        call get_line_address
        jr restore_data_at
; Sends READ back to the program's start.
restore_data:
        ld hl,(program_base)
restore_data_at:
        ld (data_pointer),hl
        ret
