; Loaders often call the commands at their addresses in Amstrad's ROM, without looking
; them up by name, and protected discs drive the controller through routines that have no name.
; So the addresses that such loaders use lead to routines that do the same here.

entry_at macro address, routine
        pad_to address
        jp routine
        endm

        entry_at &C0DB, dos_return
boot_interrupt_entry    equ &C163
        entry_at boot_interrupt_entry, boot_interrupt
        entry_at &C168, boot_call_firmware
        pad_to &C17F
boot_cpm_bios:
        jp dos_boot
        jp cpm_warm_boot
        irp stub, cpm_const, cpm_conin, cpm_conout, cpm_list, dos_return, cpm_reader, cpm_home
        jp stub
        endm
        irp stub, cpm_seldsk, cpm_settrk, cpm_setsec, cpm_setdma, cpm_read, cpm_write
        jp stub
        endm
        jp cpm_listst
        jp cpm_sectran
CPM_BIOS_SIZE           equ $ - boot_cpm_bios
        entry_at &C1B2, dos_boot
        entry_at &C301, cpm_set_command_buffer
        ; The rest serve a serial interface. There is none, so it takes all and gives nothing.
        entry_at &C389, dos_return
        entry_at &C3DB, cpm_is_ready
        entry_at &C3E3, cpm_is_ready
        entry_at &C3F7, cpm_reader
        entry_at &C3FF, cpm_reader
        entry_at &C435, cpm_is_ready
        entry_at &C43A, cpm_is_ready
        entry_at &C445, dos_return
        entry_at &C44B, dos_return
        entry_at &C56C, bios_identify_disc
        entry_at &C581, bios_select_format
        entry_at &C603, bios_set_retry_count
        entry_at &C60D, bios_setup_disc
        entry_at &C630, bios_get_status
        entry_at &C64E, bios_write_sector
        entry_at &C652, bios_format_track
        entry_at &C666, bios_read_sector
        entry_at &C6E5, fdc_take_bytes
        entry_at &C6F5, fdc_give_bytes
        entry_at &C6FF, loader_try_on_track
        entry_at &C763, bios_move_track
        entry_at &C766, bios_move_track
        entry_at &C907, loader_judge_result
        entry_at &C91C, loader_collect_result
        entry_at &C947, fdc_drain_interrupts
        entry_at &C959, loader_send_parameter
        entry_at &C95C, fdc_send
        entry_at &C976, loader_begin_operation

        ; A whole parameter block, which loaders copy over a drive's.
        pad_to &CA43
bios_system_format:
        format_of 36, 171, 2, FORMAT_SYSTEM, 9, &52
        defs DISC_CHECKSUMS - DISC_FORMAT_SIZE, 0

        entry_at &CA5C, loader_parameter
        entry_at &CA63, bios_parameter
        entry_at &CA72, bios_set_message
        entry_at &CCD1, dos_use_disc
dos_stream_entry        equ &CD30
        entry_at dos_stream_entry, dos_dispatch

; Does something for each of the jumpblock's stream entries, in their order.
each_stream_entry macro action
        irp name, in_open, in_close, in_abandon, in_char, in_direct, in_return, test_eof
        action name
        endm
        irp name, out_open, out_close, out_abandon, out_char, out_direct, catalogue
        action name
        endm
        endm
jump_to_stub macro name
        jp stub_##name
        endm
; Compiled programs count on IX being kept, though no manual promises it.
stub_keeping_ix macro name
stub_##name:
        push ix
        call dos_##name
        pop ix
        ret
        endm

; A program's hook tells the entries apart by these addresses: see dos_dispatch.
; They return a status as the cassette pack's do. After an error that has been shown to the
; user it is no carry and zero, and A is the error's number plus ERROR_REPORTED.
        pad_to &CD4C
dos_stream_table:
        each_stream_entry jump_to_stub

        entry_at &CDDA, dos_choose_drive_a
        entry_at &CDDD, dos_choose_drive_b
        entry_at &CDFE, dos_choose_user
        entry_at &D42E, dos_list_directory

        each_stream_entry stub_keeping_ix

; As bios_parameter, but keeps HL.
loader_parameter:
        push hl
        call bios_parameter
        pop hl
dos_return:
        ret

; Some boot sectors use these bytes as a key, so each jump leads where it does on a CPC.
; After the sector commands and boot_call_firmware come services that only CP/M uses.
boot_jumpblock:
        irp address, &CA72, &C60D, &C581, &C666, &C64E, &C652, &C763, &C630, &C603, &C168
        jp address
        endm
        irp address, &C0DB, &C389, &C301, &C3DB, &C3F7, &C435, &C445, &C3E3, &C3FF, &C43A, &C44B
        jp address
        endm
BOOT_JUMPBLOCK_SIZE     equ $ - boot_jumpblock
