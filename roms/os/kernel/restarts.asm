; The low jumpblock. It is copied to the same addresses in RAM, so that the restarts work
; whether the lower ROM is on or off. The routines they lead to are in resident.asm.

USER_RESTART_ROM_STATE  equ &002B
LOW_JUMPBLOCK_SIZE      equ &0040
GA_FIRMWARE_STATE       equ GA_CONFIGURE + GA_UPPER_ROM_OFF + 1

        ld bc,PORT_GATE_ARRAY * 256 + GA_FIRMWARE_STATE
        out (c),c
        jp via_mc_power_on

        jp kl_low_jump + IN_RAM
        jp kl_low_pchl + IN_RAM
        push bc
        ret

        jp kl_side_call + IN_RAM
        jp kl_side_pchl + IN_RAM
        push de
        ret

        jp kl_far_call + IN_RAM
        jp kl_far_pchl + IN_RAM
        jp (hl)

        defs RST_RAM_LAM - $
        jp kl_ram_lam + IN_RAM
        jp kl_far_icall + IN_RAM

        defs RST_FIRM_JUMP - $
        jp kl_firm_jump + IN_RAM

        defs RST_USER - $
        jp kl_user_restart

        defs INTERRUPT_ENTRY - $
        jp kl_interrupt + IN_RAM
        ret

; Copies the low jumpblock and the resident code to RAM, and clears the kernel's variables.
; Loaders that have wiped them call this at its fixed address. Corrupts AF, BC, DE, HL.
        defs &0044 - $
kl_install:
        ld hl,RST_RESET
        ld d,h
        ld e,l
        ld bc,LOW_JUMPBLOCK_SIZE
        ldir
        ld l,RST_USER
        ld (hl),OPCODE_RST + RST_RESET
        ld l,kl_resident                ; which follows this file, in the first page
        ld de,KL_U_ROM_ENABLE
        ld bc,kl_resident_end - kl_resident
        ldir
        jp kl_clear_variables

; USER RESTART (RST 6) with the lower ROM on: notes the ROM state, then runs the user's
; code in RAM.
kl_user_restart:
        di
        exx
        ld hl,USER_RESTART_ROM_STATE
        ld (hl),c
        ld l,RST_USER
        push hl
        jp kl_leave_lower_off + IN_RAM
