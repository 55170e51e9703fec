; Starting the disc system, and switching the streams between disc and tape.

INPUT_ENTRIES_SIZE      equ CAS_OUT_OPEN - CAS_IN_OPEN
OUTPUT_ENTRIES_SIZE     equ CAS_CATALOG - CAS_OUT_OPEN
ENTRY_POINT_SIZE        equ 3
OPCODE_RET              equ &C9
OPCODE_FAR_CALL         equ &C7 + RST_FAR_CALL

; The ROM's initialisation: takes the work area, and turns the streams to the disc.
; Entry: HL = the top of free memory. Exit: carry; HL = the new top. Corrupts A and BC.
dos_initialise:
        push de
        push iy
        ld bc,-WORK_SIZE
        add hl,bc
        push hl
        inc hl
        call dos_set_up
        point_de WORK_TAPE_ENTRIES
        ld hl,CAS_IN_OPEN
        ld bc,INPUT_ENTRIES_SIZE + OUTPUT_ENTRIES_SIZE + ENTRY_POINT_SIZE
        ldir
        call dos_use_disc
        pop hl
        pop iy
        pop de
        scf
        ret

; Gives every variable its first value.
; Entry: HL -> the work area. Exit: IY = HL. Corrupts AF, BC, DE, HL.
dos_set_up:
        push hl
        pop iy
        ld bc,WORK_SIZE
        call dos_clear
        call bios_stop_motor
        ld hl,bios_variables
        ld bc,BIOS_VARIABLES_SIZE
        call dos_clear
        ld (dos_work_area),iy
        ld a,OPCODE_RET
        ld (dos_hook),a
        ld a,DEFAULT_RETRIES
        ld (bios_retries),a
        ld (iy+WORK_INPUT_FILE+FILE_DRIVE),FILE_CLOSED
        ld (iy+WORK_OUTPUT_FILE+FILE_DRIVE),FILE_CLOSED
        point_hl WORK_HEADERS
        ld (bios_drive_headers),hl
        point_hl WORK_PARAMETERS
        ld (bios_parameters),hl
        point_hl WORK_DIRECTORY
        ld (dos_directory_buffer),hl
        point_hl WORK_SECTOR
        ld (dos_sector_buffer),hl
        point_hl WORK_HEADERS + DRIVE_DIRECTORY
        ld e,0
        call dos_set_up_drive
        point_hl WORK_HEADERS + DRIVE_STRIDE + DRIVE_DIRECTORY
        ld e,1
        call dos_set_up_drive
        point_hl WORK_FAR_ADDRESS
        ld de,dos_stream_entry
        call dos_store_word
        call KL_CURR_SELECTION
        ld (hl),a
        ld c,a
        ld b,EVENT_ASYNCHRONOUS
        ld de,bios_stop_motor
        ld hl,bios_ticker + TICKER_EVENT
        call KL_INIT_EVENT
        ld hl,bios_default_timings
        jp bios_setup_disc

; Entry: E = a drive; HL -> the pointers in its header. Corrupts AF, BC, DE, HL.
dos_set_up_drive:
        push de
        ld de,(dos_directory_buffer)
        call dos_store_word
        pop de
        xor a
        call dos_store_parameter_address
        ld a,DISC_CHECKSUMS
        call dos_store_parameter_address
        ld a,DISC_ALLOCATION
        call dos_store_parameter_address
        ld a,FORMAT_SYSTEM
        jp bios_select_format
dos_store_parameter_address:
        push de
        push hl
        call bios_parameter
        ex de,hl
        pop hl
        call dos_store_word
        pop de
        ret

; |DISC, |DISC.IN and |DISC.OUT. Corrupt AF, BC, DE, HL.
dos_use_disc:
        call dos_use_disc_for_output
dos_use_disc_for_input:
        ld hl,CAS_CATALOG
        ld b,1
        call dos_patch_entries
        ld hl,CAS_IN_OPEN
        ld b,INPUT_ENTRIES_SIZE / ENTRY_POINT_SIZE
        jr dos_patch_entries
dos_use_disc_for_output:
        ld hl,CAS_OUT_OPEN
        ld b,OUTPUT_ENTRIES_SIZE / ENTRY_POINT_SIZE
dos_patch_entries:
        point_de WORK_FAR_ADDRESS
dos_patch_entry:
        ld (hl),OPCODE_FAR_CALL
        inc hl
        call dos_store_word
        djnz dos_patch_entry
        scf
        ret

; |TAPE, |TAPE.IN and |TAPE.OUT. Corrupt AF, BC, DE, HL.
dos_use_tape:
        call dos_use_tape_for_output
dos_use_tape_for_input:
        ld de,CAS_CATALOG
        ld bc,ENTRY_POINT_SIZE
        call dos_restore_entries
        ld de,CAS_IN_OPEN
        ld bc,INPUT_ENTRIES_SIZE
        jr dos_restore_entries
dos_use_tape_for_output:
        ld de,CAS_OUT_OPEN
        ld bc,OUTPUT_ENTRIES_SIZE
dos_restore_entries:
        point_hl WORK_TAPE_ENTRIES - CAS_IN_OPEN
        add hl,de
        ldir
        scf
        ret

; Every patched entry is the same far call, with no room for a RET after it. The address that
; it would return to tells which entry it was, and is taken from under the kernel's three words.
; The way on leads through the hook, with the entry's place in dos_stream_table on the stack.
dos_dispatch:
        di
        ex af,af'
        exx
        pop de
        pop iy
        pop hl
        pop af
        push hl
        push iy
        push de
        push af
        pop hl
        ld de,dos_stream_table - (CAS_IN_OPEN + ENTRY_POINT_SIZE)
        add hl,de
        push hl
        or a                            ; Amstrad's kernel takes carry in AF' for an interrupt
        exx
        ex af,af'
        ld iy,(dos_work_area)           ; MC BOOT PROGRAM makes Amstrad's kernel forget it
        ei
        jp dos_hook
