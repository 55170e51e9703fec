; Booting from a disc.

; Where a boot sector finds things
BOOT_ADDRESS            equ &0100
BOOT_WORK_AREA          equ &AC48
BOOT_STACK              equ &AD33
BOOT_JUMPBLOCK          equ &BE80
SECTOR_SIZE             equ 512

FIRMWARE_STACK          equ &C000
FIRMWARE_STACK_BOTTOM   equ &BE00

boot_configuration      equ BOOT_STACK          ; the firmware's BC'
boot_firmware_handler   equ BOOT_STACK + 2
; What boot_call_firmware holds while it changes stacks
boot_caller_hl          equ BOOT_STACK + 4
boot_caller_sp          equ BOOT_STACK + 6
boot_caller_af          equ BOOT_STACK + 8
boot_routine            equ BOOT_STACK + 10
BOOT_VARIABLES_END      equ BOOT_STACK + 12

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
        call cpm_set_up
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
        ld de,boot_interrupt_entry
        ld hl,BOOT_ADDRESS
        jp (hl)

; A boot sector may use the second register set, and keep a small stack anywhere, as CP/M programs
; do. So its interrupts come here, and this and boot_call_firmware lend the firmware the registers
; and the stack that it needs.
boot_interrupt:
        ld (boot_caller_hl),hl
        ld (boot_caller_sp),sp
        ld sp,boot_caller_af + 2
        push af
        ld hl,INTERRUPT_ENTRY
        scf
        jr boot_enter_firmware

; Calls the routine whose address follows the call to here, with interrupts on for its duration.
; AF, BC, DE, HL, IX and IY pass both ways.
boot_call_firmware:
        push af
        ld a,i                          ; the parity flag tells whether interrupts are on
        jp pe,boot_interrupts_noted
        ld a,i                          ; an interrupt during the first reading spoils it
boot_interrupts_noted:
        di
        ld (boot_caller_hl),hl
        pop hl
        ld (boot_caller_af),hl
        pop hl
        inc hl
        inc hl
        push hl
        ld (boot_caller_sp),sp
        dec hl
        ld a,(hl)
        dec hl
        ld l,(hl)
        ld h,a
        scf
        jp pe,boot_enter_firmware
        ccf
; Entry: HL = the routine; carry if interrupts are to be on afterwards.
boot_enter_firmware:
        ld (boot_routine),hl
        sbc a,a
        ld hl,(boot_caller_sp)
        ld sp,hl
        ld l,a
        ld a,h
        sub high FIRMWARE_STACK_BOTTOM
        cp high (FIRMWARE_STACK - FIRMWARE_STACK_BOTTOM)
        jr c,boot_stack_chosen
        ld sp,FIRMWARE_STACK
boot_stack_chosen:
        ld a,l
        ld hl,(boot_caller_sp)
        push hl
        push af
        ld hl,(boot_caller_af)
        push hl
        pop af
        ld hl,(boot_caller_hl)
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
        ld hl,(boot_routine)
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
        ld (boot_caller_hl),hl
        pop hl
        pop af
        ex (sp),hl
        ld (boot_caller_sp),hl
        ld hl,(boot_caller_hl)
        or a
        jr z,boot_leave_interrupts_off
        pop af
        ex af,af'
        ld sp,(boot_caller_sp)
        ei
        ret
boot_leave_interrupts_off:
        pop af
        ex af,af'
        ld sp,(boot_caller_sp)
        ret

; Entry: the firmware's second register set is in use, with interrupts off. Corrupts HL.
boot_take_interrupts:
        ld (boot_configuration),bc
        ld hl,(INTERRUPT_ENTRY+1)
        ld (boot_firmware_handler),hl
        ld hl,boot_interrupt_entry
        ld (INTERRUPT_ENTRY+1),hl
        ret
