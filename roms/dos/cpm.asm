; The BIOS of CP/M 2.2, as Digital Research defines it. The rest of CP/M is on the user's disc.
;
; Its entries run with this ROM selected, on the program's stack, and may corrupt AF, BC, DE and
; HL. Those that need the firmware or the disc go on through boot_call_firmware.

; Page zero
CPM_WARM_BOOT_JUMP      equ &0000
CPM_IO_BYTE             equ &0003
CPM_DRIVE_AND_USER      equ &0004
CPM_BDOS_JUMP           equ &0005
CPM_USUAL_DMA           equ &0080

USUAL_IO_BYTE           equ &81         ; the console is the screen, and the list the printer
IO_LIST_MASK            equ &C0
IO_LIST_SCREEN          equ &40
IO_LIST_PRINTER         equ &80

; The CCP and the BDOS lie on the reserved tracks, and the BIOS's jumps follow them in memory.
SYSTEM_FIRST_SECTOR     equ FORMAT_SYSTEM + 7
SYSTEM_LAST_SECTOR      equ FORMAT_SYSTEM + 8
SYSTEM_SECTORS          equ 11
CCP_START               equ &035C       ; where the CCP's first instruction jumps to
BDOS_ENTRY              equ &0806
BIOS_JUMPS              equ &1600
OPCODE_JP               equ &C3

; The BDOS says which kind of record it is writing.
WRITE_DIRECTORY         equ 1
WRITE_NEW_BLOCK         equ 2

COMMAND_BUFFER_SIZE     equ 128

; The BDOS lies over the start of the usual work area, so IY points to this short one.
cpm_work_area           equ BOOT_VARIABLES_END
cpm_track               equ cpm_work_area + WORK_STACK + 2
cpm_record              equ cpm_track + 1
cpm_dma                 equ cpm_track + 2
cpm_has_cursor          equ cpm_track + 4
cpm_keeps_commands      equ cpm_track + 5       ; 0 if a key empties the command buffer
cpm_command_pointer     equ cpm_track + 6
cpm_command_length      equ cpm_track + 8
cpm_commands            equ cpm_track + 9

        if cpm_commands + COMMAND_BUFFER_SIZE > BOOT_WORK_AREA + WORK_PARAMETERS
        .error The BIOS's variables run into the drives' parameters
        endif

through_firmware macro routine
        call boot_call_firmware
        defw routine
        ret
        endm

; Gives page zero what a warm boot leaves alone. Corrupts HL.
cpm_set_up:
        ld hl,USUAL_IO_BYTE
        ld (CPM_IO_BYTE),hl             ; and drive A
        ret

; Loads the CCP and the BDOS afresh, and enters the CCP.
cpm_warm_boot:
        ld sp,FIRMWARE_STACK
        call boot_call_firmware
        defw cpm_load_system
        ei
        ld a,OPCODE_JP
        ld (CPM_WARM_BOOT_JUMP),a
        ld (CPM_BDOS_JUMP),a
        push hl
        ld de,BDOS_ENTRY
        add hl,de
        ld (CPM_BDOS_JUMP + 1),hl
        ld de,BIOS_JUMPS + ENTRY_POINT_SIZE - BDOS_ENTRY
        add hl,de
        ld (CPM_WARM_BOOT_JUMP + 1),hl
        ld de,-ENTRY_POINT_SIZE
        add hl,de
        ex de,hl
        ld hl,boot_cpm_bios
        ld bc,CPM_BIOS_SIZE
        ldir
        ld c,CPM_USUAL_DMA
        call cpm_setdma
        ld a,(CPM_DRIVE_AND_USER)
        ld c,a
        and &0F
        cp DRIVES
        ret c
        xor c                           ; a drive that does not exist would fail for ever
        ld c,a
        ret

; Exit: HL = the address of the CCP.
cpm_load_system:
        ld hl,cpm_empty_buffer
        call cpm_use_disc
cpm_load_again:
        ld de,0
        ld c,SYSTEM_FIRST_SECTOR
        ld hl,(dos_sector_buffer)
        call bios_read_sector
        jr nc,cpm_load_failed
        ld a,(hl)
        cp OPCODE_JP
        jr nz,cpm_load_failed
        inc hl
        call dos_load_word
        ld bc,-CCP_START
        add hl,bc
        ld a,l
        or a
        jr nz,cpm_load_failed
        ld bc,SYSTEM_SECTORS * 256 + SYSTEM_FIRST_SECTOR
cpm_load_sector:
        call bios_read_sector
        jr nc,cpm_load_failed
        inc h
        inc h
        ld a,c
        inc c
        cp SYSTEM_LAST_SECTOR
        jr nz,cpm_sector_loaded
        ld c,FORMAT_SYSTEM
        inc d
cpm_sector_loaded:
        djnz cpm_load_sector
        ld de,-(SYSTEM_SECTORS * SECTOR_SIZE)
        add hl,de
        ret
cpm_load_failed:
        ld hl,text_no_cpm
        call dos_print_line_start
        call dos_ask_what_to_do
        jr cpm_load_again

; Gives the console text to take before any key.
; Entry: HL -> its length, then the text; A = 0 if a key is to cancel it.
cpm_set_command_buffer:
        ld (cpm_keeps_commands),a
        ld de,cpm_command_length
        ld bc,COMMAND_BUFFER_SIZE + 1
        ldir
        ld hl,cpm_commands
        ld (cpm_command_pointer),hl
        ret

; Exit: A = &FF if a key is waiting, or else 0. The command buffer does not count, or the BDOS
; would take from it as it looks for Control-S.
cpm_const:
        through_firmware cpm_look_for_key
cpm_look_for_key:
        call KM_READ_CHAR
        ld c,a
        sbc a,a
        ret z
        ld a,c
        call KM_CHAR_RETURN
        or &FF
        ret

; Exit: A = the next character.
cpm_conin:
        through_firmware cpm_take_key
cpm_take_key:
        ld hl,cpm_command_length
        ld a,(hl)
        or a
        jr z,cpm_wait_for_key
        ld a,(cpm_keeps_commands)
        or a
        call z,KM_READ_CHAR
        jr nc,cpm_take_command
        ld (hl),0
        ret
cpm_take_command:
        dec (hl)
        ld hl,(cpm_command_pointer)
        ld a,(hl)
        inc hl
        ld (cpm_command_pointer),hl
        ret
cpm_wait_for_key:
        ld hl,cpm_has_cursor
        ld a,(hl)
        ld (hl),&FF
        or a
        call z,TXT_CUR_ON
        jp KM_WAIT_CHAR

; Entry: C = a character for the screen.
cpm_conout:
        through_firmware cpm_show
cpm_show:
        ld hl,cpm_has_cursor
        ld a,(hl)
        ld (hl),0
        or a
        call nz,TXT_CUR_OFF
        ld a,c
        jp TXT_OUTPUT

; Entry: C = a character for the list device.
cpm_list:
        ld a,(CPM_IO_BYTE)
        and IO_LIST_MASK
        cp IO_LIST_SCREEN
        jr z,cpm_conout
        cp IO_LIST_PRINTER
        ret nz
        through_firmware cpm_print
cpm_print:
        ld a,c
        call MC_PRINT_CHAR
        jr nc,cpm_print
        ret

; Exit: A = &FF if the list device is ready, or else 0.
cpm_listst:
        ld a,(CPM_IO_BYTE)
        and IO_LIST_MASK
        cp IO_LIST_PRINTER
        jr nz,cpm_is_ready
        call boot_call_firmware
        defw MC_BUSY_PRINTER
        ccf
        sbc a,a
        ret
cpm_is_ready:
        or &FF
        ret

; Exit: A = the end of a file, since there is no reader.
cpm_reader:
        ld a,END_OF_TEXT
        ret

; These note BC for the next read or write.
cpm_home:
        ld c,0
cpm_settrk:
        ld a,c
        ld (cpm_track),a
        ret
cpm_setsec:
        ld a,c
        ld (cpm_record),a
        ret
cpm_setdma:
        ld (cpm_dma),bc
        ret

; Exit: HL = BC, since the sectors are interleaved on the disc itself.
cpm_sectran:
        ld h,b
        ld l,c
        ret

; Entry: C = a drive; bit 0 of E is clear if its disc may have been changed.
; Exit: HL -> the drive's header, or 0 if it cannot be used.
cpm_seldsk:
        ld hl,0
        ld a,c
        cp DRIVES
        ret nc
        bit 0,e
        jr nz,cpm_drive_known
        push bc
        ld hl,cpm_log_in
        call cpm_call_disc
        pop bc
        ld hl,0
        or a
        ret nz
cpm_drive_known:
        ld a,c
        ld (cpm_work_area + WORK_ACTIVE_DRIVE),a
        ld hl,(bios_drive_headers)
        or a
        ret z
        ld a,DRIVE_STRIDE
        jp dos_add_a_to_hl

; Read or write a record. For a write, C = its kind. Exit: A = 0, or 1 after an error.
cpm_read:
        ld hl,cpm_read_record
        jr cpm_call_disc
cpm_write:
        ld hl,cpm_write_record
cpm_call_disc:
        through_firmware cpm_use_disc

; Calls the routine at HL as a command of the disc system, which an error may abandon.
; Exit: A = 0 if it returned with carry, or else 1.
cpm_use_disc:
        push iy
        ld iy,cpm_work_area
        call cpm_begin
        pop iy
        sbc a,a
        inc a
        ret
cpm_begin:
        call dos_begin
        jp (hl)

; The routines for cpm_use_disc follow.

; Finds the format of the disc in drive C, unless a program has fixed it.
cpm_log_in:
        call cpm_empty_buffer
        ld e,c
        ld a,DISC_IS_FIXED
        call bios_parameter
        or a
        scf
        ret nz
        jp bios_identify_disc

cpm_empty_buffer:
        call dos_free_buffer
        scf
        ret

cpm_read_record:
        call cpm_place_record
        call dos_fetch_placed_record
        ld de,(cpm_dma)
        ld bc,RECORD_SIZE
        ldir
        scf
        ret

; The directory is written at once. It is the last thing that the BDOS writes for a file, so by
; then all the rest is on the disc.
cpm_write_record:
        push bc
        call cpm_fetch_for_writing
        ex de,hl
        ld hl,(cpm_dma)
        ld bc,RECORD_SIZE
        ldir
        call dos_touch_buffer
        pop bc
        ld a,c
        cp WRITE_DIRECTORY
        call z,dos_flush_buffer
        scf
        ret

; Entry: C = the kind of write. Exit: HL -> the record in the sector buffer.
cpm_fetch_for_writing:
        ld a,c
        cp WRITE_NEW_BLOCK
        jr z,cpm_fetch_new
        call cpm_place_record
        jp dos_fetch_placed_record
cpm_fetch_new:
        call cpm_place_record
        jp dos_fetch_placed_new_record

; Exit: as dos_place_record, for the track and record that were noted.
cpm_place_record:
        ld hl,(cpm_track)
        ld d,l
        ld l,h
        jp dos_place_in_track
