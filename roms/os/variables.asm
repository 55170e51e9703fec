; The operating system's variables. Programs PEEK and POKE them, so those that are
; documented keep their addresses: first the 6128's, then the 464's.

variable macro name, on_6128, on_464
        if MODEL = 464
name    equ on_464
        else
name    equ on_6128
        endif
        endm

; Programs are paced by how long the firmware takes to draw, so a routine that would be much
; quicker than on the original machine waits. Corrupts B.
keep_pace macro microseconds
        ld b,(microseconds) / 4
        djnz $
        endm

OPCODE_JP               equ &C3
OPCODE_RST              equ &C7
LAST_CHARACTER          equ &80         ; marks the end of a name or a message

CHAR_BELL               equ 7
CHAR_LEFT               equ 8
CHAR_TAB                equ 9
CHAR_LF                 equ 10
CHAR_UP                 equ 11
CHAR_CR                 equ 13
CHAR_CLEAR              equ 16
CHAR_DELETE             equ 127

FIRST_FREE_BYTE         equ &0040       ; what a foreground program is given
LAST_FREE_BYTE          equ &ABFF
FIRMWARE_VARIABLES      equ &B100
        variable FIRMWARE_VARIABLES_END, &B8FA, &B900
STACK_TOP               equ &C000

; Kernel
        variable kl_async_queue,        &B82D, &B100
        variable kl_stack_in_use,       &B831, &B104
        variable kl_interrupted_sp,     &B832, &B105
        variable kl_time,               &B8B4, &B187    ; four bytes and one for the carry
kl_stack_top            equ kl_time
kl_frame_list           equ kl_time + 5
kl_fast_list            equ kl_time + 7
kl_ticker_list          equ kl_time + 9
kl_ticker_divider       equ kl_time + 11
kl_sync_queue           equ kl_time + 12
kl_priority             equ kl_time + 14                ; the class of the running event
kl_command_name         equ kl_time + 15
kl_command_list         equ kl_time + 31
        variable kl_ram_banks,          &B8D5, &B1BA
        variable kl_selected_rom,       &B8D6, &B1A8
kl_foreground_entry     equ kl_selected_rom + 1
kl_foreground_rom       equ kl_selected_rom + 3
        variable kl_rom_workspaces,     &B8DA, &B1AA    ; a word for each background ROM
        variable KERNEL_VARIABLES_END,  &B8FA, &B1C0
        variable FIRST_BACKGROUND_ROM,  0, 1
        variable BACKGROUND_ROM_LIMIT,  16, 8

; Printer, on the 6128 only: a count, then pairs of a character and its replacement
mc_translations         equ &B804

; Key manager
        variable km_normal_keys,        &B496, &B34C
km_shift_keys           equ km_normal_keys + 80
km_control_keys         equ km_normal_keys + 160
km_repeating_keys       equ km_normal_keys + 240
km_default_expansions   equ km_normal_keys + 250
        variable km_expansion_index,    &B628, &B4DE
km_expansion_token      equ km_expansion_index + 1      ; 0 when none is being read
km_returned_char        equ km_expansion_index + 2
km_expansions           equ km_expansion_index + 3
km_expansions_limit     equ km_expansion_index + 5
km_expansions_end       equ km_expansion_index + 7
        variable km_shift_lock,         &B631, &B4E7
km_caps_lock            equ km_shift_lock + 1
km_repeat_period        equ km_shift_lock + 2           ; then the delay before the first repeat
km_first_delay          equ km_shift_lock + 3
        variable km_keys_down,          &B635, &B4EB    ; a byte for each line, debounced
km_previous_scan        equ km_keys_down + 10
km_modifiers            equ km_keys_down + 20
km_repeat_timer         equ km_keys_down + 30
km_repeat_key           equ km_keys_down + 31           ; line, then bit
km_break_armed          equ km_keys_down + 33
km_break_block          equ km_keys_down + 34
        variable km_buffer,             &B65E, &B514
km_buffer_room          equ km_buffer + 40              ; free places, plus one
km_buffer_write_index   equ km_buffer + 41
km_buffer_used          equ km_buffer + 42              ; waiting keys, plus one
km_buffer_read_index    equ km_buffer + 43
km_buffer_count         equ km_buffer + 44
km_normal_table         equ km_buffer + 45              ; the addresses of the four tables
km_shift_table          equ km_buffer + 47
km_control_table        equ km_buffer + 49
km_repeat_table         equ km_buffer + 51

; Screen pack
        variable scr_mode,              &B7C3, &B1C8
scr_offset              equ scr_mode + 1
scr_base                equ scr_mode + 3
scr_write_jump          equ scr_mode + 4                ; JP to the write mode's routine
scr_pixel_masks         equ scr_mode + 7                ; on the 464: each pixel of a byte
        variable scr_flash_periods,     &B7D2, &B1D7
scr_inks                equ scr_flash_periods + 2       ; two sets: the border, then 16 pens
scr_flash_phase         equ scr_flash_periods + 36
scr_inks_changed        equ scr_flash_periods + 37
scr_flash_timer         equ scr_flash_periods + 38
scr_flash_block         equ scr_flash_periods + 39

; Text VDU. Positions are physical: from 0, on the whole screen. The row comes first, so
; that a word loads as H = column, L = row.
        variable txt_stream,            &B6B5, &B20C
txt_streams             equ txt_stream + 1
        variable STREAM_SIZE,           14, 15
        variable txt_cursor,            &B726, &B285    ; the selected stream starts here
txt_partial_window      equ txt_cursor + 2              ; 0 if the window is the whole screen
txt_top_left            equ txt_cursor + 3
txt_bottom_right        equ txt_cursor + 5
txt_roll_count          equ txt_cursor + 7
txt_state               equ txt_cursor + 8
        variable txt_pen,               &B72F, &B28F    ; encoded, as is the paper
txt_paper               equ txt_pen + 1
txt_transparent         equ txt_pen + 2
txt_graphic             equ txt_pen + 4
txt_first_user_char     equ txt_pen + 5
txt_has_user_chars      equ txt_pen + 6
txt_user_matrices       equ txt_pen + 7
txt_pixel_buffer        equ txt_pen + 9                 ; 32 bytes
        variable txt_control_length,    &B758, &B2B8
txt_control_buffer      equ txt_control_length + 1
txt_control_table       equ txt_control_length + 11

; Graphics VDU. The cursor is in user coordinates, the window in base coordinates.
        variable gra_origin_x,          &B693, &B328
gra_origin_y            equ gra_origin_x + 2
gra_cursor_x            equ gra_origin_x + 4
gra_cursor_y            equ gra_origin_x + 6
gra_left                equ gra_origin_x + 8
gra_right               equ gra_origin_x + 10
gra_top                 equ gra_origin_x + 12
gra_bottom              equ gra_origin_x + 14
gra_pen                 equ gra_origin_x + 16           ; encoded, as is the paper
gra_paper               equ gra_origin_x + 17
gra_first_point         equ gra_origin_x + 31
gra_line_mask           equ gra_origin_x + 32
gra_transparent         equ gra_origin_x + 33

; Sound manager
        variable sound_held,            &B1ED, &B551    ; a bit for each channel
sound_active            equ sound_held + 1
sound_divider           equ sound_held + 2
sound_mixer             equ sound_held + 3
sound_finished          equ sound_held + 4
        variable sound_channels,        &B1F8, &B55C
        variable sound_volume_envelopes, &B2A6, &B60A   ; where envelope 0 would be
        variable sound_tone_envelopes,  &B396, &B6FA

; Line editor
        variable edit_overwrite,        &B115, &B8DD
edit_copy_covered       equ edit_overwrite - 1
edit_copy_cursor        equ edit_overwrite + 1
