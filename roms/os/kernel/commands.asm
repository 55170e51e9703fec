; Background ROMs, external commands and RAM banks.
;
; kl_command_list chains four-byte blocks: a link, then a command table's address or, with a
; high byte of zero, a ROM's number. A table is the address of its names, then a jump for each.

COMMAND_NAME_SIZE       equ 16
ROM_TYPE_MASK           equ 3

; Starts one background ROM, which may reserve memory.
; Entry: C = the ROM. Entry and exit: DE = the first free byte, HL = the last. Corrupts AF, B.
kl_init_back:
        ld a,c
        sub FIRST_BACKGROUND_ROM
        cp BACKGROUND_ROM_LIMIT - FIRST_BACKGROUND_ROM
        ret nc
        call KL_ROM_SELECT
        push bc
        ld a,(ROM_CLASS)
        and ROM_TYPE_MASK
        dec a
        jr nz,kl_init_back_done
        scf
        call ROM_FIRST_ENTRY
        if MODEL != 464
        jr nc,kl_init_back_done
        endif
        push de
        ex de,hl
        inc de
        ld a,(kl_selected_rom)
        ld c,a
        ld b,0
        ld hl,kl_rom_workspaces
        add hl,bc
        add hl,bc
        ld (hl),e
        inc hl
        ld (hl),d
        ld hl,-4
        add hl,de
        call kl_log_ext
        dec hl
        pop de
kl_init_back_done:
        pop bc
        call KL_ROM_DESELECT
        xor a
        ld b,a
        scf
        ret

; Adds a table of commands.
; Entry: BC = the table, HL = four bytes for the kernel to keep. Corrupts DE.
kl_log_ext:
        ld de,(kl_command_list)
        inc hl
        inc hl
        inc hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        ld (kl_command_list),hl
        ret

; Looks a command up. The name of a foreground ROM starts that ROM and does not return.
; Entry: HL = the name, in RAM, with bit 7 set in its last character.
; Exit: carry if it was found, HL = its routine and C = its ROM. Corrupts AF, BC, DE, HL.
kl_find_command:
        ld de,kl_command_name
        ld bc,COMMAND_NAME_SIZE
        call KL_LDIR
        ex de,hl
        dec hl
        set 7,(hl)
        ld hl,(kl_command_list)
kl_find_in_list:
        ld a,h
        or l
        jr z,kl_find_foreground
        call kl_word_at_hl
        push de
        inc hl
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        call kl_search_commands
        pop de
        ret c
        ex de,hl
        jr kl_find_in_list
kl_find_foreground:
        ld c,a
kl_find_in_rom:
        call KL_PROBE_ROM
        push af
        ld b,0
        and ROM_TYPE_MASK
        call z,kl_search_commands
        jp c,mc_start_program
        pop af
        inc c
        ret z
        ; Beyond the sockets, the built-in ROM showing through means that there are no more.
        add a,a
        jr nc,kl_find_in_rom
        ld a,c
        cp BACKGROUND_ROM_LIMIT
        jr c,kl_find_in_rom
        ret

; Searches one table for kl_command_name.
; Entry: BC = the table, or a ROM's number.
; Exit: carry if it was found, and HL = its routine; C = the ROM select byte.
; Corrupts AF, B, DE, HL.
kl_search_commands:
        ld a,b
        or a
        jr z,kl_search_rom
        ld h,b
        ld l,c
        ld c,FAR_NO_ROMS
        jr kl_search_table
kl_search_rom:
        call KL_ROM_SELECT
        push bc
        ld hl,ROM_NAME_TABLE
        call kl_search_table
        pop bc
        jp KL_ROM_DESELECT

; Entry: HL = the table. Exit as above. Corrupts AF, B, DE, HL.
kl_search_table:
        call kl_word_at_hl
        dec hl
kl_search_next_name:
        inc hl
        inc hl
        inc hl
        ld a,(de)
        or a
        ret z
        push hl
        ld hl,kl_command_name
        ld b,0                          ; collects the differences
kl_search_compare:
        ld a,(de)
        xor (hl)
        or b
        ld b,a
        ld a,(de)
        inc de
        inc hl
        add a,a
        jr nc,kl_search_compare
        pop hl
        inc b
        djnz kl_search_next_name
        ret

        if MODEL != 464
; Entry: A = a RAM organisation. Exit: A = the previous one. Corrupts F.
kl_bank_switch:
        di
        exx
        ld hl,kl_ram_banks
        ld e,(hl)
        ld (hl),a
        or GA_RAM_BANKS
        out (c),a
        ld a,e
        exx
        ei
        ret
        endif
