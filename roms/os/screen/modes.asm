; The screen's mode and its place in memory.

SCREEN_BASE_MASK        equ &C0
SCREEN_OFFSET_MASK      equ &07         ; of the high byte: each pixel line has 2K
SCREEN_SIZE             equ &4000
SCREEN_ROWS             equ 25
SCREEN_LINES            equ SCREEN_ROWS * 8
ROW_BYTES               equ 80
DEFAULT_MODE            equ 1

; Sets up the screen pack as at power-on. Corrupts AF, BC, DE, HL.
scr_initialise:
        ld de,scr_default_inks
        call mc_clear_inks
        ld a,SCREEN_BASE_MASK
        ld (scr_base),a
        call scr_reset
        ld a,DEFAULT_MODE
        call scr_use_mode

; Clears the screen's memory to pen 0 and sets the offset to 0. Corrupts AF, BC, DE, HL.
scr_clear:
scr_mode_clear:
        call scr_hide
        ld hl,0
        call scr_set_offset
        ld a,(scr_base)
        ld h,a
        ld d,a
        xor a
        ld l,a
        ld e,1
        ld bc,SCREEN_SIZE - 1
        ld (hl),a
        ldir
        jp scr_start_inks

; Restores the indirections, the write mode, the inks and their flashing. The inks show at
; the next flash, so a picture keeps its colours while MC BOOT PROGRAM loads, with no events.
; Corrupts AF, BC, DE, HL.
scr_reset:
        xor a
        call scr_access
        call jump_install
        defb 3, low SCR_READ
        defw scr_read, scr_write_jump, scr_mode_clear
        ld hl,scr_default_flashing
        ld de,scr_flash_periods
        ld bc,scr_defaults_end - scr_default_flashing
        ldir
        ret

; Changes the mode, clears the screen and resets the windows. Pens keep their numbers.
; Entry: A = the mode; 3 is ignored. Corrupts AF, BC, DE, HL.
scr_set_mode:
        and GA_MODE_MASK
        cp GA_MODE_MASK
        ret z
        push af
        call scr_hide
        ld de,scr_ink_decode
        call scr_convert_pens
        call SCR_MODE_CLEAR
        pop af
        call scr_use_mode
        ld de,scr_ink_encode
        call scr_convert_pens
        call gra_whole_screen
        call txt_whole_screen
        jp scr_start_inks

; Entry: A = the mode. Corrupts AF, BC, HL.
scr_use_mode:
        ld (scr_mode),a
        if MODEL = 464
        call scr_first_pixel
        ld hl,scr_pixel_masks
scr_list_mask:
        ld (hl),c
        inc hl
        rrc c
        jr nc,scr_list_mask
        ld a,(scr_mode)
        endif
        jp mc_set_mode

; Passes every pen and paper of the text and graphics VDUs through a routine.
; Entry: DE = the routine, which converts A. Corrupts AF, BC, HL.
scr_convert_pens:
        ld hl,gra_pen
        call scr_convert_pair
        ld hl,txt_streams + txt_pen - txt_cursor
        ld b,STREAM_COUNT + 1           ; the selected stream follows the others
scr_convert_stream:
        call scr_convert_pair
        ld a,STREAM_SIZE - 2
        call kl_add_to_hl
        djnz scr_convert_stream
        ret
scr_convert_pair:
        call scr_convert_pen
scr_convert_pen:
        ld a,(hl)
        call PCDE_INSTRUCTION
        ld (hl),a
        inc hl
        ret

; Exit: A = the mode, with the flags of comparing it with 1.
scr_get_mode:
        ld a,(scr_mode)
        cp 1
        ret

; Entry: HL = the offset of the first character. Corrupts AF, HL.
scr_set_offset:
        ld a,(scr_base)
        jr scr_move

; Entry: A = the high byte of the screen's memory. Corrupts AF, HL.
scr_set_base:
        ld hl,(scr_offset)
scr_move:
        call scr_set_position
        jp mc_screen_offset

; Moves the screen that is drawn on, but not the one that is shown.
; Entry: A = the base, HL = the offset. Exit: both made legal. Corrupts F.
scr_set_position:
        and SCREEN_BASE_MASK
        ld (scr_base),a
        ld a,h
        and SCREEN_OFFSET_MASK
        ld h,a
        if MODEL != 464
        res 0,l
        endif
        ld (scr_offset),hl

; Exit: A = the high byte of the screen's memory, HL = the offset.
scr_get_location:
        ld hl,(scr_offset)
        ld a,(scr_base)
        ret

; Exit: B = the last column, C = the last row. Corrupts AF.
scr_char_limits:
        call scr_get_mode
        ld bc,19 * 256 + SCREEN_ROWS - 1
        ret c
        ld b,39
        ret z
        ld b,79
        ret
