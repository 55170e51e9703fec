; The disc system: a background ROM that takes over the cassette pack's streams, and keeps
; files as AMSDOS does, in CP/M's directory format with a header of 128 bytes.
;
; An upper-case name is a jumpblock entry or a constant. A routine's heading lists what it takes,
; what it gives back and what it corrupts. Above the sector level IY is always the work area,
; and an error abandons the whole command through dos_abort, so routines do not return errors.

        include "include/entries.asm"
        include "include/ports.asm"
        include "include/constants.asm"
        include "include/padding.asm"
        include "include/files.asm"
        include "dos/variables.asm"

END_OF_NAME             equ &80

        org ROM_CLASS
        defb ROM_BACKGROUND
        defb 0, 5, 0                    ; the version that programs expect of a disc ROM
        defw dos_names
        jp dos_initialise
        jp dos_boot
        jp dos_use_disc
        jp dos_use_disc_for_input
        jp dos_use_disc_for_output
        jp dos_use_tape
        jp dos_use_tape_for_input
        jp dos_use_tape_for_output
        jp dos_choose_drive_a
        jp dos_choose_drive_b
        jp dos_choose_drive
        jp dos_choose_user
        jp dos_list_directory
        jp dos_erase_files
        jp dos_rename_file
        jp bios_set_message
        jp bios_setup_disc
        jp bios_select_format
        jp bios_read_sector
        jp bios_write_sector
        jp bios_format_track
        jp bios_move_track
        jp bios_get_status
        jp bios_set_retry_count

        ; Some protected discs make sure of the ROM by looking for its name here.
        pad_to &C072
dos_names:
        defb "CPM RO", 'M' + END_OF_NAME
        defb "CP", 'M' + END_OF_NAME
        defb "DIS", 'C' + END_OF_NAME
        defb "DISC.I", 'N' + END_OF_NAME
        defb "DISC.OU", 'T' + END_OF_NAME
        defb "TAP", 'E' + END_OF_NAME
        defb "TAPE.I", 'N' + END_OF_NAME
        defb "TAPE.OU", 'T' + END_OF_NAME
        defb 'A' + END_OF_NAME
        defb 'B' + END_OF_NAME
        defb "DRIV", 'E' + END_OF_NAME
        defb "USE", 'R' + END_OF_NAME
        defb "DI", 'R' + END_OF_NAME
        defb "ER", 'A' + END_OF_NAME
        defb "RE", 'N' + END_OF_NAME
        defb &81, &82, &83, &84, &85, &86, &87, &88, &89
        defb 0

        include "dos/fixed_entries.asm"
        include "dos/loaders.asm"
        include "dos/startup.asm"
        include "dos/boot.asm"
        include "dos/cpm.asm"
        include "dos/helpers.asm"
        include "dos/controller.asm"
        include "dos/sectors.asm"
        include "dos/big_formats.asm"
        include "dos/records.asm"
        include "dos/directory.asm"
        include "dos/names.asm"
        include "dos/reading.asm"
        include "dos/writing.asm"
        include "dos/commands.asm"
        include "dos/catalogue.asm"
        include "dos/messages.asm"
