; Booting from a disc.

; Where a boot sector finds things
BOOT_ADDRESS            equ &0100
BOOT_WORK_AREA          equ &AC48
BOOT_STACK              equ &AD33
BOOT_JUMPBLOCK          equ &BE80
SECTOR_SIZE             equ 512

; |CPM: restarts the firmware, and runs sector &41 of drive A's first track.
dos_boot:
        call KL_CURR_SELECTION
        ld c,a
        ld hl,boot_start
        jp MC_START_PROGRAM
boot_start:
        ld hl,BOOT_WORK_AREA
        call dos_set_up
        ld hl,boot_jumpblock
        ld de,BOOT_JUMPBLOCK
        ld bc,BOOT_JUMPBLOCK_SIZE
        ldir
boot_load:
        ld hl,BOOT_ADDRESS
        ld de,0
        ld c,FORMAT_SYSTEM
        call bios_read_sector
        jr nc,boot_failed
        ; A sector that has never been written is all one byte.
        ld a,(hl)
        ld bc,SECTOR_SIZE
boot_look_for_code:
        cpi
        jr nz,boot_run
        jp pe,boot_look_for_code
boot_failed:
        ld hl,text_no_boot_sector
boot_complain:
        call dos_print_line_start
        call dos_ask_what_to_do
        jr boot_load
boot_run:
        ld sp,BOOT_STACK
        ld bc,boot_cpm_bios
        ld hl,BOOT_ADDRESS
        jp (hl)

; CP/M 2.2 keeps its BIOS in the disc ROM. This ROM has none, and tells a disc that wants it so.
boot_without_cpm:
        ld sp,BOOT_STACK
        ld hl,text_no_cpm
        jr boot_complain

; Calls the routine whose address follows the call to here.
boot_call_firmware:
        ex (sp),hl
        inc hl
        inc hl
        ex (sp),hl
        push hl
        push hl
        push af
        ld hl,3 * 2
        add hl,sp
        call dos_load_word
        dec hl
        dec hl
        call dos_load_word
        pop af
        inc sp
        inc sp
        ex (sp),hl
        ret
