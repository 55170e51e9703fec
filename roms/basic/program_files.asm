; LOAD, SAVE, MERGE, CHAIN and RUN with a file.

; Abandons the open files and opens the one named at IY. Exit: Z if it is binary.
open_program:
        call abandon_files
        call open_input
        cp FILE_BINARY
        ret

cmd_load:
        call open_program
        jr z,load_binary
        call load_program
        jp ready

; Exit: HL = the address that ends the statement, or else the open file's own.
get_load_address:
        call accept_comma
        ld hl,(file_address)
        call z,get_address
        jp expect_end

load_binary:
        call get_load_address
        call need_room_for_binary
        push hl
        call CAS_IN_DIRECT
        jp nc,file_failed
        pop hl
        call test_in_buffers
        jr c,load_over_buffers
        ld bc,(file_length)
        ld a,b                          ; some tools give the length only in the header's other place
        or c
        jr z,cmd_closein
        add hl,bc
        dec hl
        call test_in_buffers
        jr nc,cmd_closein
        jr load_drop_buffers
; A file may land on the buffers. They are then given up, and HIMEM keeps what it left free.
load_over_buffers:
        push hl
        ld de,(buffer_address)
        call above_block
        pop hl
        dec hl
        call z,set_himem
load_drop_buffers:
        xor a
        ld (buffer_state),a
        jr cmd_closein

; Raises "Memory full" unless the open file, put at HL, lies above BASIC's memory or below it,
; among the restarts. Keeps HL.
need_room_for_binary:
        ex de,hl
        ld hl,(himem)
        call compare_hl_de
        ex de,hl
        ret c
        push hl
        ld de,(file_length)
        add hl,de
        jp c,memory_full
        ld de,(direct_line)
        inc de
        call need_below
        pop hl
        ret

; Exit: carry if HL lies in the file buffers. Keeps HL.
test_in_buffers:
        push hl
        ld de,(buffer_address)
        or a
        sbc hl,de
        ld a,h
        cp high BUFFERS_SIZE
        pop hl
        ret

run_file:
        call open_program
        jr z,run_binary
        call load_program
        call GRA_DEFAULT
        ld hl,(program_base)
        jp run_from_line
run_binary:
        call get_load_address
        ld (file_address),hl
        ld hl,binary_loader
        jp MC_BOOT_PROGRAM

; MC_BOOT_PROGRAM calls this to load the open file. Exit: carry and HL = its entry if it did.
binary_loader:
        ld hl,(file_address)
        call CAS_IN_DIRECT
        push hl
        call c,CAS_IN_CLOSE
        pop hl
        ret

; Replaces the program and its variables with the open file.
load_program:
        call expect_end
        call need_program_file
        call new_program
        call begin_editing
        jr merge_file

; Raises an error unless the open file holds a program.
need_program_file:
        ld a,(file_type)
        and FILE_KIND
        ret z
        cp FILE_ASCII & FILE_KIND
        ret z
        jp wrong_file_type

refuse_protected_file:
        ld a,(file_type)
        and FILE_PROTECTED
        ret z
        jp wrong_file_type

cmd_merge:
        call open_program
        call expect_end
        call need_program_file
        call refuse_protected_file
        call clear_variables
        call begin_editing
        call merge_file
        jp ready

cmd_chain:
        ld a,T_MERGE
        call accept
        push af
        call open_program
        call need_program_file
        pop af
        push af
        call z,refuse_protected_file
        ld hl,0
        call accept_argument
        call z,get_address
        ex (sp),hl
        push hl
        ld de,0                         ; no line has this number
        ld b,d
        ld c,e
        call accept_comma
        jr nz,chain_now
        ld a,T_DELETE
        call expect
        call get_line_range
chain_now:
        call expect_end
        push bc
        push de
        call begin_editing
        pop de
        pop bc
        call delete_lines
        pop af
        call nz,empty_program
        call merge_file
        pop de
        ld hl,(program_base)
        ld a,d
        or e
        jr z,chain_run
        call need_line
        dec hl
chain_run:
        jp run_from_line

; Adds the lines of the open file to the program, then closes the file and the gap.
merge_file:
        call enter_direct_mode
        ld a,(file_type)
        and FILE_KIND
        jr nz,merge_text_file
        ld a,(file_type)
        and FILE_PROTECTED
        ld hl,protected
        or (hl)
        ld (hl),a
        ld hl,(program_base)
        inc hl
        call line_details
        jr nz,merge_tokens
        ex de,hl
        ld hl,(file_length)
        add hl,de
        jp c,memory_full
        push de
        ld de,(variables_start)
        call need_below
        ex (sp),hl
        call CAS_IN_DIRECT
        pop hl
        push af
        ld (program_end),hl
        call nc,empty_program
        pop af
        jp nc,file_failed
; The file's tokens are left as they are: SAVE has unlinked them, and some are machine code.
merge_done:
        call close_gap
        jp cmd_closein

merge_tokens:
        call set_lines_aside
merge_line:
        call need_file_word
        ld a,d
        or e
        jr z,merge_done
        ld hl,-LINE_HEADER_SIZE
        add hl,de
        push hl
        call need_file_word
        pop bc
        push de
        push bc
        ld hl,(direct_line)
        ld de,(program_base)
        push hl
        add hl,bc
        call need_below
        pop hl
merge_line_byte:
        call need_file_byte
        ld (hl),a
        cpi
        jp pe,merge_line_byte
        pop bc
        pop de
        call bring_lines_down
        call store_line
        jr merge_line

merge_text_file:
        call set_lines_aside
merge_text:
        call CAS_TEST_EOF
        jr nc,merge_done
        call read_file_line
        push af
        inc b
        djnz merge_text_line
        call read_file_char             ; the buffer is full, so the line must end here
        jr nc,merge_text_line
        cp CARRIAGE_RETURN
        push af
        call z,pass_line_end
        pop af
        ld a,ERROR_LINE_TOO_LONG
        jp nz,raise
merge_text_line:
        call read_line_start
        jr z,merge_text_next
        jr nc,merge_unnumbered
        call enter_line
merge_text_next:
        pop af
        cp FILE_SOFT_END
        jr nz,merge_text
        jr merge_done

; Text with no number and no line end is only what pads the file's last record.
merge_unnumbered:
        pop af
        cp LINE_FEED
        jr z,merge_direct_command
        cp FILE_SOFT_END
        call nz,CAS_TEST_EOF
        jp nc,merge_done
merge_direct_command:
        ld a,ERROR_DIRECT_COMMAND
        jp raise

; Exit: DE = the file's next two bytes.
need_file_word:
        call need_file_byte
        ld e,a
        call need_file_byte
        ld d,a
        ret

; Exit: A = the file's next byte, even one that would end a text. Keeps BC, DE and HL.
need_file_byte:
        call read_file_char
        ret c
        cp FILE_SOFT_END
        ret z
        jp file_ran_out

cmd_save:
        call abandon_files
        call get_file_name
        call open_output
        ld c,FILE_BASIC
        call accept_comma
        jr nz,save_program
        call parse_name
        call name_start
        ld a,(de)
        and CASE_MASK
        cp 'B' + LAST
        jr z,save_binary
        cp 'A' + LAST
        jr z,save_text
        cp 'P' + LAST
        jp nz,syntax_error
        ld c,FILE_PROTECTED
save_program:
        call expect_end
        push bc
        call unlink_program
        ld de,(program_base)
        inc de
        ld hl,(program_end)
        call span
        ld d,b
        ld e,c
        pop bc
        ld a,c
        ld bc,0
        jr save_block
save_binary:
        call comma_address
        push hl
        call comma_address
        ex de,hl
        ld hl,0
        call accept_comma
        call z,get_address
        ld b,h
        ld c,l
        call expect_end
        pop hl
        ld a,FILE_BINARY
save_block:
        call CAS_OUT_DIRECT
        jp nc,file_failed
        jp cmd_closeout
save_text:
        call expect_end
        call list_to_file
        jp cmd_closeout

list_to_file:
        ld a,FILE_STREAM
        call with_stream
        ld de,1
        ld bc,&FFFF
        jp list_lines
