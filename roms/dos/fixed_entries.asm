; Loaders often call the sector commands at their addresses in Amstrad's ROM, without looking
; them up by name. So those addresses lead to the same commands here.

entry_at macro address, routine
        pad_to address
        jp routine
        endm

        entry_at &C56C, bios_identify_disc
        entry_at &C581, bios_select_format
        entry_at &C603, bios_set_retry_count
        entry_at &C60D, bios_setup_disc
        entry_at &C630, bios_get_status
        entry_at &C64E, bios_write_sector
        entry_at &C652, bios_format_track
        entry_at &C666, bios_read_sector
        entry_at &C763, bios_move_track
        entry_at &CA72, bios_set_message
dos_stream_entry        equ &CD30
        entry_at dos_stream_entry, dos_dispatch
