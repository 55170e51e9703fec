; The high jumpblock and the code that switches ROMs, which has to run from RAM. It is
; assembled here and copied there: add IN_RAM to a label to get the address it runs at.
;
; These routines do their work in the second register set, with interrupts off, and all
; return with interrupts on.

GA_ROM_BITS             equ GA_LOWER_ROM_OFF + GA_UPPER_ROM_OFF
GA_LOWER_ROM_BIT        equ 2
GA_UPPER_ROM_BIT        equ 3

; Programs that borrow the interrupt's vector or LOW JUMP's put these back as constants.
        variable LOW_JUMP_HANDLER, &B98A, &B982
        variable INTERRUPT_HANDLER, &B941, &B939
; Music players put a jump at the handler's start, do its first two instructions themselves, and
; rejoin it at one of these.
INTERRUPT_REJOINED      equ INTERRUPT_HANDLER + 4
INTERRUPT_REJOINED_WITH_CARRY equ INTERRUPT_HANDLER + &37
        variable RESIDENT_LIMIT, &BAE4, LATER_ENTRIES

; Takes the ROM bits of A into the gate array. In the second register set.
apply_rom_bits macro
        xor c
        and GA_ROM_BITS
        xor c
        ld c,a
        out (c),c
        endm

kl_resident:
IN_RAM  equ KL_U_ROM_ENABLE - kl_resident
        jp kl_u_rom_enable + IN_RAM
        jp kl_u_rom_disable + IN_RAM
        jp kl_l_rom_enable + IN_RAM
        jp kl_l_rom_disable + IN_RAM
        jp kl_rom_restore + IN_RAM
        jp kl_rom_select + IN_RAM
        jp kl_curr_selection + IN_RAM
        jp kl_probe_rom + IN_RAM
        jp kl_rom_deselect + IN_RAM
        jp kl_ldir + IN_RAM
        jp kl_lddr + IN_RAM

; KL POLL SYNCHRONOUS
; Exit: carry if a waiting event outranks the running one. Corrupts AF.
        ld a,(kl_sync_queue + 1)
        or a
        ret z
        jp kl_poll_first_event + IN_RAM

; KL SCAN NEEDED: the next interrupt scans the keyboard.
; Corrupts HL.
        pad_to KL_SCAN_NEEDED - IN_RAM
        ld hl,kl_ticker_divider
        ld (hl),1
        ret

; Exit: A = the selected upper ROM.
kl_curr_selection:
        ld a,(kl_selected_rom)
        ret

; Exit: in the second register set, interrupts off; A = the ROM state.
kl_get_state:
        di
        exx
        ld a,c
        ret

kl_interrupt_depth:
        defb -1

; The interrupt handler. The gate array drops its request when it is acknowledged and an
; expansion does not, so a request that breaks in again at once is an external one.
        pad_to INTERRUPT_HANDLER - IN_RAM
kl_interrupt:
        di
        ex af,af'
        jr c,kl_interrupt_rejoined_with_carry
        pad_to INTERRUPT_REJOINED - IN_RAM
kl_interrupt_rejoined:
        ex af,af'
        push af
        push hl
        ld hl,kl_interrupt_depth + IN_RAM
        inc (hl)
        jr nz,kl_interrupt_broke_in
        ei
        push de
        di
        ld a,(hl)
        ld (hl),-1
        or a
        ld hl,kl_tick
        ld a,GA_UPPER_ROM_OFF
        jp z,kl_interrupt_serve + IN_RAM
        ld hl,EXT_INTERRUPT
        ld a,GA_ROM_BITS
        jp kl_interrupt_serve + IN_RAM
kl_interrupt_broke_in:
        pop hl
        pop af
        ret

; The rest of KL POLL SYNCHRONOUS
kl_poll_first_event:
        push hl
        ld hl,(kl_sync_queue)
        inc hl
        inc hl
        inc hl
        ld a,(kl_priority)
        cp (hl)
        pop hl
        ret

        pad_to INTERRUPT_REJOINED_WITH_CARRY - IN_RAM
kl_interrupt_rejoined_with_carry:
        jr kl_interrupt_rejoined

; Selects upper ROM A. In the second register set.
kl_set_selection:
        ld (kl_selected_rom),a
        ld b,PORT_ROM_SELECT
        out (c),a
        ld b,PORT_GATE_ARRAY
        ret

; KL LOW PCHL takes a low address in HL, and LOW JUMP (RST 1) one that follows the
; instruction: bit 15 turns the upper ROM off, bit 14 the lower. The ROMs are put back when
; the routine returns. All registers pass both ways.
kl_low_pchl:
        di
        push hl
        exx
        pop de
        jr kl_low_enter
        pad_to LOW_JUMP_HANDLER - IN_RAM
kl_low_jump:
        di
        exx
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
kl_low_enter:
        ex af,af'
        ld b,PORT_GATE_ARRAY            ; as in kl_interrupt_serve
        ld a,d
        res 7,d
        res 6,d
        rrca
        rrca
        rrca
        rrca
; Calls DE with the ROM bits in A. In the second register set.
kl_call_with_roms:
        push bc
        ld hl,kl_low_return + IN_RAM
        push hl
kl_enter_with_roms:
        push de
        apply_rom_bits
        ex af,af'
        exx
        ei
        ret
; Only the mode is taken from BC', since a program may return with something else there.
kl_low_return:
        di
        exx
        ex af,af'
        ld a,c
        pop bc
kl_leave_in_mode:
        xor c
        and GA_MODE_MASK
        xor c
        ld c,a
        ex af,af'
        jr kl_leave

; FIRM JUMP (RST 5): runs the routine whose address follows with the lower ROM on, and
; turns it off afterwards. All registers pass both ways.
kl_firm_jump:
        di
        exx
        pop hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        ld hl,kl_firm_return + IN_RAM
        push hl
        push de
        res GA_LOWER_ROM_BIT,c
        jr kl_leave
kl_firm_return:
        di
        exx
kl_leave_lower_off:
        set GA_LOWER_ROM_BIT,c
kl_leave:
        out (c),c
        exx
        ei
        ret

; KL SIDE PCHL takes a side address in HL, and SIDE CALL (RST 2) one that follows the
; instruction: bits 14 and 15 count ROMs on from the foreground ROM.
; All registers but IY pass both ways.
kl_side_pchl:
        di
        push hl
        exx
        pop de
        jr kl_side_enter
kl_side_call:
        call kl_inline_word + IN_RAM
kl_side_enter:
        ex af,af'
        ld a,d
        rlca
        rlca
        and 3
        ld hl,kl_foreground_rom
        add a,(hl)
        set 7,d
        set 6,d
        jr kl_far_enter

; KL FAR PCHL takes a routine in HL and a ROM select byte in C. KL FAR ICALL takes in HL the
; address of three such bytes, and FAR CALL (RST 3) that address after the instruction.
; A background ROM is entered with IY at its workspace. All other registers pass both ways.
; The frames must keep their sizes: disc systems find their caller six bytes up the stack, and
; programs that BASIC has called put SP back as a constant.
kl_far_pchl:
        di
        ex af,af'
        ld a,c
        push hl
        exx
        pop de
        jr kl_far_enter
kl_far_icall:
        di
        push hl
        exx
        pop de
        jr kl_far_fetch
kl_far_call:
        call kl_inline_word + IN_RAM
kl_far_fetch:
        ex af,af'
        ex de,hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld a,(hl)
kl_far_enter:
        cp FAR_BOTH_ROMS
        jr c,kl_far_other_rom
        add a,a
        add a,a
        jr kl_call_with_roms
kl_far_other_rom:
        ld hl,(kl_selected_rom - 1)
        ld l,c
        push hl
        push iy
        ld hl,kl_far_return + IN_RAM
        push hl
kl_far_select:
        call kl_set_selection + IN_RAM
        cp BACKGROUND_ROM_LIMIT
        jr nc,kl_far_no_workspace
        add a,a
        add a,low kl_rom_workspaces
        ld l,a
        ld h,high kl_rom_workspaces
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        push hl
        pop iy
kl_far_no_workspace:
        ld a,GA_LOWER_ROM_OFF
        jp kl_enter_with_roms + IN_RAM
kl_far_return:
        di
        exx
        ex af,af'
        pop iy
        pop de
        ld a,d
        call kl_set_selection + IN_RAM
        ld a,c
        ld c,e
        jp kl_leave_in_mode + IN_RAM

; The rest of the interrupt handler: calls HL with the ROM bits in A.
kl_interrupt_serve:
        push bc
        exx
        push bc
        ld b,PORT_GATE_ARRAY            ; unpackers leave it changed, and some get away with that
        apply_rom_bits
        exx
        call PCHL_INSTRUCTION
        di
        exx
        pop de
        ld a,e
        apply_rom_bits
        ld b,d
        exx
        pop bc
        pop de
        pop hl
        pop af
        ei
        ret

; Fetches the word after a restart and steps the return address over it.
; Exit: in the second register set, interrupts off; DE = the word.
kl_inline_word:
        di
        exx
        pop de
        pop hl
        inc hl
        inc hl
        push hl
        push de
        dec hl
        ld d,(hl)
        dec hl
        ld e,(hl)
        ret

; Each of the four turns one ROM on or off.
; Exit: A = the previous state, for KL ROM RESTORE. Corrupts F.
kl_u_rom_enable:
        call kl_get_state + IN_RAM
        res GA_UPPER_ROM_BIT,c
        jr kl_state_changed
kl_u_rom_disable:
        call kl_get_state + IN_RAM
        set GA_UPPER_ROM_BIT,c
        jr kl_state_changed
kl_l_rom_enable:
        call kl_get_state + IN_RAM
        res GA_LOWER_ROM_BIT,c
        jr kl_state_changed
kl_l_rom_disable:
        call kl_get_state + IN_RAM
        set GA_LOWER_ROM_BIT,c
kl_state_changed:
        jp kl_leave + IN_RAM

; Entry: A = a ROM state. Corrupts AF.
kl_rom_restore:
        di
        exx
        xor c
        and GA_ROM_BITS
        xor c
        ld c,a
        jr kl_state_changed

; Selects an upper ROM and turns it on.
; Entry: C = the ROM. Exit: C = the previous ROM, A and B = the previous state. Corrupts F.
kl_rom_select:
        call kl_u_rom_enable + IN_RAM
        ld b,a
kl_swap_selection:
        ld a,c
        di
        exx
        ld hl,(kl_selected_rom)
        call kl_set_selection + IN_RAM
        ld a,l
        exx
        ei
        ld c,a
        ld a,b
        ret

; Entry: C = a ROM. Exit: A = its class, L = its mark, H = its version. Corrupts F, B.
kl_probe_rom:
        call kl_rom_select + IN_RAM
        ld a,(ROM_CLASS)
        ld hl,(ROM_MARK)

; Undoes KL ROM SELECT.
; Entry: C = a ROM, B = a state. Exit: C = the ROM that was selected. Corrupts B.
kl_rom_deselect:
        push af
        ld a,b
        call kl_rom_restore + IN_RAM
        call kl_swap_selection + IN_RAM
        pop af
        ret

; LDIR and LDDR with both ROMs off. Registers are as for the instructions.
kl_ldir:
        call kl_without_roms + IN_RAM
        ldir
        ret
kl_lddr:
        call kl_without_roms + IN_RAM
        lddr
        ret

; Runs the rest of its caller with both ROMs off.
kl_without_roms:
        di
        exx
        pop de
        ex af,af'
        ld a,GA_ROM_BITS
        jp kl_call_with_roms + IN_RAM

; RAM LAM (RST 4)
; Exit: A = the byte of RAM at HL, whatever ROMs are on.
kl_ram_lam:
        di
        exx
        ld e,c
        set GA_LOWER_ROM_BIT,e
        set GA_UPPER_ROM_BIT,e
        out (c),e
        exx
        ld a,(hl)
        exx
        jp kl_leave + IN_RAM
kl_resident_end:

        if kl_resident_end + IN_RAM > RESIDENT_LIMIT
        .error The resident code is too long
        endif
