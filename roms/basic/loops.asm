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
        push de
        push hl
        ld hl,for_start
        ld c,(ix-FRAME_STEP)
        call load_value
        pop hl
        call store_and_test_loop
        pop de
        ret nz
        call jump_to_loop_end
        call current
        call nc,skip_token
end_for_loop:
        call drop_frame
        call accept_comma
        ret nz

cmd_next:
        push iy
        pop de
        call find_loop
        jr nc,unexpected_next
        ld l,(ix-FRAME_VARIABLE)
        ld h,(ix-(FRAME_VARIABLE-1))
        call current
        jr c,next_step
        push hl
        call parse_name
        call find_simple_variable
        pop de
        call compare_hl_de
        jr nz,unexpected_next
next_step:
        push hl
        ld c,(ix-FRAME_STEP)
        call load_value
        ld de,-FRAME_STEP
        add ix,de
        call add_step
        pop hl
        call store_and_test_loop
        jr z,end_for_loop
        jp jump_to_frame
unexpected_next:
        ld a,ERROR_UNEXPECTED_NEXT
        jp raise

; Adds the value at IX to the accumulator, which has the same type and must keep it.
add_step:
        call integer_operands
        jp nz,add_reals
        adc hl,de
        jp pe,overflow
        ld (acc),hl
        ret

; Stores the accumulator in the variable at HL, that of the innermost loop.
; Exit: Z if it has passed the limit; IX = the frame's end.
store_and_test_loop:
        call store_number
        ld ix,(frame_top)
        ld de,-FRAME_LIMIT
        add ix,de
        call compare_numbers
        ld ix,(frame_top)
        add a,(ix-FRAME_DIRECTION)
        ret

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
