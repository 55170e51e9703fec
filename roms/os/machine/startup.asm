; Power-on, and loading and starting foreground programs.

CRTC_REGISTERS          equ 16

; Loaders that have wiped the jumpblocks have two ways back. They search the ROM from here for
; a call of kl_install, and take the call that follows it for JUMP RESTORE. Or they jump to
; where a 664, a 464 or a 6128 has MC START PROGRAM, or to three bytes after it with a routine
; of their own in DE.
        pad_to &0600
        call kl_install
        call jump_restore
        pad_to &0606
        jp mc_start_program
        jr via_mc_restart
        pad_to &060B
mc_start_as_on_464:
        jp mc_start_program
via_mc_restart:
        jp mc_restart

; Corrupts BC.
mc_reset_peripherals:
        ld bc,PORT_PERIPHERAL_RESET
        out (c),c
        ret

        pad_to &061C
mc_start_as_on_6128:
        jp mc_start_program
        jp mc_restart
        variable via_mc_start_program, mc_start_as_on_6128, mc_start_as_on_464

; RST 0. Sets up the hardware, then starts ROM 0 under the banner.
mc_power_on:
        di
        ld bc,PORT_PPI_CONTROL * 256 + PPI_A_OUTPUT
        out (c),c
        xor a
        ld b,PORT_PRINTER
        out (c),a
        ld bc,PORT_GATE_ARRAY * 256 + GA_RAM_BANKS
        out (c),c
        ld b,PORT_PPI_B
        in a,(c)
        and PPI_B_50_HZ
        ld hl,mc_crtc_50_hz
        jr nz,mc_power_on_crtc
        ld hl,mc_crtc_60_hz
mc_power_on_crtc:
        ld c,0
mc_next_crtc_register:
        ld b,PORT_CRTC_SELECT
        out (c),c
        inc b
        ld a,(hl)
        out (c),a
        inc hl
        inc c
        bit 4,c
        jr z,mc_next_crtc_register
        ld de,mc_show_banner
        ld hl,0
        jp mc_restart

mc_crtc_50_hz:
        defb 63, 40, 46, &8E, 38, 0, 25, 30, 0, 7, 0, 0, &30, 0, &C0, 0

; Such a routine may call this, and programs look for the size of memory in the text after it.
        pad_to &0677
mc_show_banner:
        ld hl,mc_banner

; Entry: HL = text whose last character has bit 7 set.
; Exit: HL = the address after it. Corrupts AF.
mc_print_text:
        ld a,(hl)
        and LAST_CHARACTER - 1
        call txt_output
        bit 7,(hl)
        inc hl
        jr z,mc_print_text
        ret

        if MODEL != 464
        pad_to &0689
        defb "128K"
        endif

mc_crtc_60_hz:
        defb 63, 40, 46, &8E, 31, 6, 25, 27, 0, 7, 0, 0, &30, 0, &C0, 0

; Shuts the running program down, calls a loader, and starts what it loaded.
; Entry: HL = the loader, which returns carry and HL = the program's entry, or no carry.
mc_boot_program:
        ld sp,STACK_TOP
        push hl
        call sound_reset
        call kl_choke_off
        pop hl
        push de
        push bc
        push hl
        call mc_reset_peripherals
        call km_reset
        call txt_reset
        call scr_reset
        call KL_U_ROM_ENABLE
        pop hl
        call PCHL_INSTRUCTION
        pop bc
        pop de
        jr c,mc_start_program
        ex de,hl
        ld c,b
        ld de,mc_show_failure
        jr mc_restart
mc_show_failure:
        ld hl,mc_load_failed
        jr mc_print_text

; Initialises all the firmware and runs a foreground program.
; Entry: HL = its entry and C = its ROM select byte, or HL = 0 for ROM 0.
; The program gets DE = the first free byte, HL = the last, and BC = the last byte that its
; own variables may use. If it returns, the machine resets.
mc_start_program:
        ld de,0

; As above. Entry: DE = a routine to call once the firmware is ready, or 0.
mc_restart:
        di
        im 1
        ld sp,STACK_TOP
        ld a,h
        or l
        jr nz,mc_restart_firmware
        ld hl,ROM_FIRST_ENTRY
        ld c,a
mc_restart_firmware:
        push hl
        push bc
        push de
        call mc_reset_peripherals
        ld b,PORT_ROM_SELECT
        xor a
        out (c),a
        ld bc,PORT_FDC_MOTOR
        out (c),a
        ld hl,FIRMWARE_VARIABLES
        ld de,FIRMWARE_VARIABLES + 1
        ld bc,FIRMWARE_VARIABLES_END - FIRMWARE_VARIABLES - 1
        ld (hl),a
        ldir
        ld bc,PORT_GATE_ARRAY * 256 + GA_RAM_BANKS
        out (c),c
        ld c,GA_FIRMWARE_STATE
        out (c),c
        exx
        ex af,af'
        call kl_install
        call kl_choke_off
        call jump_restore
        call km_initialise
        call sound_reset
        call scr_initialise
        call txt_initialise
        call gra_initialise
        call cas_initialise
        call mc_reset_printer
        pop hl
        ld a,h
        or l
        call nz,PCHL_INSTRUCTION
        pop bc
        pop hl
        ld (kl_foreground_entry),hl
        ld a,c
        ld (kl_foreground_rom),a
        ld (kl_selected_rom),a
        ; Programs count on finding the index registers clear and three words on the stack.
        ld ix,RST_RESET
        push ix
        push ix
        push ix
        ld iy,0
        ld de,FIRST_FREE_BYTE
        ld hl,LAST_FREE_BYTE
        ld bc,FIRMWARE_VARIABLES - 1
        di
        exx
        ex af,af'
        ld a,(kl_foreground_rom)
        ld de,(kl_foreground_entry)
        cp FAR_BOTH_ROMS
        jp c,kl_far_select + IN_RAM
        add a,a
        add a,a
        jp kl_enter_with_roms + IN_RAM

; Programs that do not clear the screen find the cursor where they expect it: six rows down.
mc_banner:
        defb CHAR_LF, " ayocpc firmware ("
        if MODEL = 464
        defb "464"
        else
        defb "6128"
        endif
        defb ")", CHAR_CR, CHAR_LF, CHAR_LF
        defb " Free software,", CHAR_CR, CHAR_LF
        defb " from the ayocpc project", CHAR_CR, CHAR_LF, CHAR_LF + LAST_CHARACTER
mc_load_failed:
        defb "Program load failed", CHAR_CR, CHAR_LF + LAST_CHARACTER
