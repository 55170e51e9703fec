; FOR and WHILE. Each loop is tied to the one NEXT or WEND that closes it in the text.

cmd_for:
        call parse_name
        call need_simple_variable
        ld a,c
        cp TYPE_STRING
        jp z,type_mismatch
        push hl
        push bc
        call find_next
        call drop_loop
        pop bc
        push de
        call expect_equals
        call get_typed_value
        ld hl,for_start
        push bc
        call store_number
        pop bc
        ld a,T_TO
        call expect
        call get_typed_value
        call push_value
        ld hl,1
        call set_integer
        ld a,T_STEP
        call accept
        call z,get_typed_value
        call convert
        call push_value
        call expect_end
        call get_sign
        ld b,a
        pop de
        ld a,FOR_FRAME
        call push_keyed_frame
        ld (ix-FRAME_DIRECTION),b
        pop hl
        ld (ix-FRAME_VARIABLE),l
        ld (ix-(FRAME_VARIABLE-1)),h
        push hl
        call jump_to_loop_end           ; the first test is made as NEXT would make it
        call check_loop_variable
        ld hl,for_start
        ld c,(ix-FRAME_STEP)
        call load_value
        pop hl
        ld a,(acc_type)
        cp TYPE_INTEGER
        jp nz,test_real_loop
        ld de,(acc)
        jr test_integer_loop

; Raises an error if the NEXT at IY names a variable other than that of the frame ending at IX.
; Keeps IX and IY.
check_loop_variable:
        call current
        ret c
        push iy
        call parse_name
        call find_simple_variable
        pop iy
        ld e,(ix-FRAME_VARIABLE)
        ld d,(ix-(FRAME_VARIABLE-1))
        call compare_hl_de
        ret z
unexpected_next:
        ld a,ERROR_UNEXPECTED_NEXT
        jp raise

cmd_next:
        pace 32
        push iy
        pop de
        call find_loop
        jr nc,unexpected_next
        ld l,(ix-FRAME_VARIABLE)
        ld h,(ix-(FRAME_VARIABLE-1))
        ld a,(ix-FRAME_STEP)
        cp TYPE_INTEGER
        jr nz,step_real_loop
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        push hl
        ld l,(ix-(FRAME_STEP-1))
        ld h,(ix-(FRAME_STEP-2))
        adc hl,de
        jp pe,overflow
        ex de,hl
        pop hl
; Stores DE in the loop's variable, at HL, and goes round again unless it is past the limit.
test_integer_loop:
        call store_de
        ld l,(ix-(FRAME_LIMIT-1))
        ld h,(ix-(FRAME_LIMIT-2))
        call compare_integers
test_loop:
        add a,(ix-FRAME_DIRECTION)
        jp nz,jump_to_frame
        call drop_frame
        call current
        call nc,skip_token
        call accept_comma
        jr z,cmd_next
        ret

step_real_loop:
        push hl
        ld c,TYPE_REAL
        call load_value
        ld hl,(frame_top)
        ld de,1 - FRAME_STEP
        add hl,de
        ex de,hl
        ld hl,acc
        ld bc,REAL_ADD
        call checked_maths
        pop hl
; The same as test_integer_loop, for the real in the accumulator.
test_real_loop:
        call store_number
        ld hl,(frame_top)
        ld de,1 - FRAME_LIMIT
        add hl,de
        ld de,acc
        ld bc,REAL_COMPARE
        call call_maths
        ld ix,(frame_top)
        jr test_loop

; Finds the NEXT that closes the FOR at IY.
; Exit: DE = the place in it for this loop's variable; scan_line = its line.
find_next:
        push iy
        ld bc,1 * 256 + ERROR_NEXT_MISSING
        call begin_scan
find_next_token:
        call scan_token
find_next_test:
        cp T_FOR
        jr nz,find_next_closer
        inc b
find_next_closer:
        cp T_NEXT
        jr nz,find_next_token
find_next_variable:
        call advance
        dec b
        jr z,end_scan
        call nc,skip_token
        cp ','
        jr z,find_next_variable
        jr find_next_test

begin_scan:
        ld hl,(current_line)
        ld (scan_line),hl
        ret

; Finds the WEND that closes the WHILE at IY. Exit: DE = just past it; scan_line = its line.
find_wend:
        push iy
        ld bc,1 * 256 + ERROR_WEND_MISSING
        call begin_scan
find_wend_token:
        call scan_token
        cp T_WHILE
        jr nz,find_wend_closer
        inc b
find_wend_closer:
        cp T_WEND
        jr nz,find_wend_token
        djnz find_wend_token
        call advance
end_scan:
        ex (sp),iy
        pop de
        ret

        entry_on 464, &CA84, forget_error
        entry_on 464, &CA94, raise_e

cmd_while:
        call find_wend
        call drop_loop
        ld a,WHILE_FRAME
        call push_keyed_frame
        jr test_while

cmd_wend:
        push iy
        pop de
        call find_loop
        ld a,ERROR_UNEXPECTED_WEND
        jp nc,raise
        call begin_scan
        call jump_to_frame
test_while:
        push de
        call get_condition
        pop de
        ret nz
        call drop_frame
; Goes to DE in the line that was scanned to.
jump_to_loop_end:
        ld hl,(scan_line)
        ld (current_line),hl
        push de
        pop iy
        ret
