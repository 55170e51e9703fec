; Starting up, direct mode, and the commands that clear the slate.

DEFAULT_PRINTER_WIDTH   equ 132
DEFAULT_ZONE            equ 13
DEFAULT_FIRST_SYMBOL    equ 240
RET_OPCODE              equ &C9

; The ROM's entry. DE and HL = the first and last free bytes.
start:
        ld sp,MACHINE_STACK
        call KL_ROM_WALK
        push hl
        ld hl,WORKSPACE
        ld bc,WORKSPACE_END - WORKSPACE
        call clear_block
        if MODEL = 464
        ld hl,hooks
        ld bc,HOOKS_SIZE * 256 + RET_OPCODE
        call fill_bytes
        endif
        pop hl
        call set_memory_limits
        ld hl,DEFAULT_PRINTER_WIDTH * 256 + 1
        ld (printer_column),hl
        call REAL_RESET_RND
        ld a,MESSAGE_BANNER
        call print_message
        call wipe_memory
        ld de,DEFAULT_FIRST_SYMBOL
        call make_symbols
        jr ready

; Entry: DE and HL = the first and last free bytes.
set_memory_limits:
        ld (himem),hl
        ld (memory_top),hl
        ld (strings_top),hl
        ld (direct_line),de
        ld hl,DIRECT_AREA_SIZE - 1
        add hl,de
        ld (program_base),hl
        xor a
        ld (buffer_state),a
        ret

rom_names:
        db "BASI", 'C' + LAST, 0

cmd_new:
        call expect_end
        call wipe_memory

; Goes to direct mode. Does not return.
ready:
        ld sp,MACHINE_STACK
        call tidy_up
        call KM_DISARM_BREAK
        ld a,(protected)
        or a
        call nz,wipe_memory
        xor a
        ld (auto_on),a
        call reset_text
        ld a,MESSAGE_READY
        call print_message
take_line:
        ld sp,MACHINE_STACK
        call enter_direct_mode
        ld a,(auto_on)
        or a
        jr nz,take_auto_line
take_empty_line:
        call edit_new_line
        jr nc,take_empty_line
; Acts on the line in the input buffer.
obey_line:
        call print_newline
        call read_line_start
        jr z,take_line
        jr nc,obey_direct_line
        push de
        call begin_editing
        pop de
        call enter_line
        push af
        call close_gap
        pop af
        ld hl,auto_on
        or (hl)
        jr nz,take_line
        jp line_does_not_exist
obey_direct_line:
        call tokenise
        call arm_break
        ld iy,(direct_line)
        dec iy
        jp next_statement

cmd_auto:
        ld de,10
        call optional_line_number
        ld (auto_line),de
        ld de,10
        call accept_comma
        call z,get_line_number
        ld (auto_step),de
        call expect_end
        ld a,&FF
        ld (auto_on),a
        jr take_line

take_auto_line:
        ld de,(auto_line)
        ld hl,(auto_step)
        add hl,de
        ld (auto_line),hl
        ccf
        sbc a,a
        ld (auto_on),a                  ; AUTO ends when the numbers run out
        call find_line
        jr c,edit_line
        call list_line_number
        jr edit_buffer

cmd_edit:
        call get_line_number
        call expect_end
; Offers line DE for editing. Does not return.
edit_line_number:
        call need_line
edit_line:
        call list_line
edit_buffer:
        call enter_direct_mode
        call edit_input_buffer
        jr c,obey_line
        call print_newline
        jp ready

; Lets the user type a line into the input buffer, or change the one there.
; Exit: carry unless Esc ended it.
edit_new_line:
        xor a
        ld (input_buffer),a
edit_input_buffer:
        ld hl,input_buffer
        jp EDIT_LINE

; Keeps everything but HL.
enter_direct_mode:
        ld hl,0
        ld (current_line),hl
        ret

; Exit: Z in direct mode. Keeps BC, DE and HL.
test_direct_mode:
        ld a,(current_line + 1)
        or a
        ret

; Undoes whatever a statement that was cut short had begun.
tidy_up:
        call reset_evaluation
        xor a
        call select_stream
        jp close_gap

; Makes sure that messages can be read, and starts them on a fresh line.
reset_text:
        xor a
        call TXT_SET_GRAPHIC
        xor a
        call TXT_SET_BACK
        call TXT_VDU_ENABLE
        jp fresh_line

; Forgets everything, and zeroes memory up to HIMEM so that no protected program can be read.
wipe_memory:
        call abandon_files
        call cmd_rad
        ld de,(direct_line)
        ld hl,(himem)
        inc hl
        call span
        call clear_block
; Forgets the program and its variables.
new_program:
        call cmd_troff
        call empty_program
        jr clear_variables

cmd_clear:
        ld a,T_INPUT
        call accept
        jp z,KM_FLUSH
; Forgets variables, files, loops and handlers.
clear_all:
        call abandon_files
        call cmd_rad
clear_variables:
        ld hl,(program_end)
        ld (variables_start),hl
        ld (arrays_start),hl
        ld (arrays_end),hl
        ld hl,(strings_top)
        ld (strings_bottom),hl
        ld hl,variable_lists
        ld bc,letter_types - variable_lists
        call clear_block
        ld bc,26 * 256 + TYPE_REAL
        call fill_bytes
; Forgets everything that points into the program, so that its lines may move.
forget_positions:
        call unlink_program
        call restore_data
        ld hl,0
        ld (function_list),hl
        ld (continue_at),hl
        ld (error_handler),hl
        xor a
        ld (handling_error),a
        call reset_events
        ld hl,stack_base + 1
        ld (frame_top),hl
; Drops what an unfinished expression left behind. Keeps AF, BC and DE.
reset_evaluation:
        ld hl,temporaries
        ld (temporary_top),hl
        ld (temporary_floor),hl
        ld hl,0
        ld (parameters),hl
        ld hl,(frame_top)
        ld (stack_top),hl
        ret
