; Booting from a disc.

; Where a boot sector finds things
BOOT_ADDRESS            equ &0100
BOOT_WORK_AREA          equ &AC48
BOOT_STACK              equ &AD33
BOOT_JUMPBLOCK          equ &BE80
SECTOR_SIZE             equ 512

boot_configuration      equ BOOT_STACK          ; the firmware's BC'
boot_firmware_handler   equ BOOT_STACK + 2
boot_had_interrupts     equ BOOT_STACK + 4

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
        di
        exx
        call boot_take_interrupts
        exx
        ei
        ld bc,boot_cpm_bios
        ld hl,BOOT_ADDRESS
        jp (hl)

; CP/M 2.2 keeps its BIOS in the disc ROM. This ROM has none, and tells a disc that wants it so.
boot_without_cpm:
        ld sp,BOOT_STACK
        call boot_call_firmware
        defw boot_refuse_cpm
boot_refuse_cpm:
        ld hl,text_no_cpm
        jr boot_complain

; A boot sector may use the second register set, as CP/M programs do. So its interrupts come
; here, and this and boot_call_firmware lend the firmware the registers that it needs.
boot_interrupt:
        call boot_call_firmware
        defw INTERRUPT_ENTRY
        ei
        ret

; Calls the routine whose address follows the call to here, with interrupts on for its duration.
boot_call_firmware:
        push af
        ld a,i                          ; the parity flag tells whether interrupts are on
        jp pe,boot_interrupts_noted
        ld a,i                          ; an interrupt during the first reading spoils it
boot_interrupts_noted:
        di
        ld a,0
        jp po,boot_interrupts_known
        inc a
boot_interrupts_known:
        ld (boot_had_interrupts),a
        pop af
        ex af,af'
        exx
        push af
        push bc
        push de
        push hl
        ld bc,(boot_configuration)
        ld hl,(boot_firmware_handler)
        ld (INTERRUPT_ENTRY+1),hl
        ld hl,boot_leave_firmware
        push hl
        ld hl,5 * 2
        add hl,sp
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        inc hl
        inc hl
        ex de,hl
        ld (hl),d
        dec hl
        ld (hl),e
        ex de,hl
        dec hl
        dec hl
        call dos_load_word
        push hl
        or a
        exx
        ex af,af'
        ei
        ret
boot_leave_firmware:
        di
        ex af,af'
        exx
        call boot_take_interrupts
        pop hl
        pop de
        pop bc
        exx
        ld a,(boot_had_interrupts)
        or a
        jr z,boot_leave_interrupts_off
        pop af
        ex af,af'
        ei
        ret
boot_leave_interrupts_off:
        pop af
        ex af,af'
        ret

; Entry: the firmware's second register set is in use, with interrupts off. Corrupts HL.
boot_take_interrupts:
        ld (boot_configuration),bc
        ld hl,(INTERRUPT_ENTRY+1)
        ld (boot_firmware_handler),hl
        ld hl,boot_interrupt_entry
        ld (INTERRUPT_ENTRY+1),hl
        ret
