; Scanning the keyboard, the key buffer, and the break mechanism.
;
; The buffer holds keys untranslated: the line with the Shift and Control bits, then the
; key's bit in that line.

KEY_LINES               equ 10
KEY_COUNT               equ KEY_LINES * 8
KEY_BUFFER_SIZE         equ 20
KEY_LINE_MASK           equ &0F
MODIFIER_LINE           equ 2
SHIFT_BIT               equ 5
CONTROL_BIT             equ 7
MODIFIERS               equ &A0
ESCAPE_LINE             equ 8
ESCAPE_BIT              equ 2
JOYSTICK_0_LINE         equ 9
JOYSTICK_1_LINE         equ 6
JOYSTICK_MASK           equ &7F
BREAK_MARK_LINE         equ KEY_LINE_MASK
BREAK_EVENT_CLASS       equ EVENT_EXPRESS

; Reads the keyboard, buffers new keys and repeats a held one. Interrupts are off.
; A key counts as up only when two scans running have found it so.
; Corrupts AF, BC, DE, HL.
km_scan_keys:
        ld a,PSG_KEYBOARD
        call mc_select_psg
        push af
        ld bc,PORT_PPI_CONTROL * 256 + PPI_A_INPUT
        out (c),c
        ; Shift and Control come first, since keys on earlier lines need them.
        or PPI_C_PSG_READ + MODIFIER_LINE
        dec b
        out (c),a
        xor MODIFIER_LINE
        ld c,a
        ld b,PORT_PPI_A
        in a,(c)
        ld hl,km_previous_scan + MODIFIER_LINE
        and (hl)
        cpl
        and MODIFIERS
        ld (km_modifiers),a
        ld a,(km_keys_down + ESCAPE_LINE)
        push af
        ld l,low km_previous_scan
        ld de,km_keys_down
km_read_line:
        ld b,PORT_PPI_C
        out (c),c
        ld b,PORT_PPI_A
        in a,(c)
        ld b,(hl)
        ld (hl),a
        and b
        cpl
        ex de,hl
        cp (hl)
        call nz,km_line_changed
        ex de,hl
        inc c
        inc l
        inc e
        ld a,e
        cp low km_previous_scan
        jr nz,km_read_line
        ld bc,PORT_PPI_CONTROL * 256 + PPI_A_OUTPUT
        out (c),c
        dec b
        pop de
        pop af
        out (c),a

        ld a,(km_modifiers)
        ld c,a
        ld a,(km_keys_down + ESCAPE_LINE)
        or d
        xor d
        bit ESCAPE_BIT,a
        call nz,KM_TEST_BREAK

        ld de,(km_repeat_key)
        ld b,d
        ld d,0
        ld hl,km_keys_down
        add hl,de
        ld a,(hl)
        and b
        ret z
        ld hl,(km_repeat_table)
        add hl,de
        and (hl)
        ret z
        ld a,c
        or e
        ld c,a
        ld hl,km_repeat_timer
        dec (hl)
        ret nz
        ; A repeat waits until the program has caught up with the buffer.
        inc (hl)
        ld a,(km_buffer_count)
        or a
        ret nz
        ld a,(km_repeat_period)
        ld (hl),a
        jr km_buffer_key

; Notes a line's keys, and buffers those that have just gone down. The last may repeat.
; Entry: A = the keys, HL = the line in km_keys_down. Corrupts AF, B.
km_line_changed:
        ld b,(hl)
        ld (hl),a
        or b
        xor b
        ret z
        push bc
        push hl
        ld b,a
        ld a,l
        sub low km_keys_down
        ld hl,km_modifiers
        or (hl)
        ld c,a
        ld a,b
km_next_new_key:
        ld b,a
        neg
        and b
        xor b
        push af
        xor b
        ld b,a
        ld h,a
        ld a,c
        and KEY_LINE_MASK
        ld l,a
        cp MODIFIER_LINE
        jr nz,km_new_key
        ld a,b
        and MODIFIERS
        jr nz,km_new_key_done
km_new_key:
        ld (km_repeat_key),hl
        ld a,(km_first_delay)
        inc a                           ; this scan counts it down too
        ld (km_repeat_timer),a
        call km_buffer_key
km_new_key_done:
        pop af
        jr nz,km_next_new_key
        pop hl
        pop bc
        ret

        entry_on 6128, &0B37, scr_set_offset

; Adds a key to the buffer, if there is room. Interrupts are off.
; Entry: C = the line and the modifiers, B = the bit. Corrupts AF, HL.
km_buffer_key:
        ld hl,km_buffer_room
        call km_buffer_claim
        ret nc
        ld (hl),c
        inc hl
        ld (hl),b
        ld hl,km_buffer_used
        inc (hl)
        ld hl,km_buffer_count
        inc (hl)
        ret

; Takes the oldest key from the buffer.
; Exit: carry if there was one, and BC as above. Corrupts AF, HL.
km_unbuffer_key:
        ld hl,km_buffer_used
        call km_buffer_claim
        ret nc
        ld c,(hl)
        inc hl
        ld b,(hl)
        ld hl,km_buffer_count
        dec (hl)
        ld hl,km_buffer_room
        inc (hl)
        ret

        entry_on 464, &0B3C, scr_set_offset

; Steps one end of the buffer on.
; Entry: HL = that end's count (plus one), which its index follows.
; Exit: carry and HL = the place, unless the count had run out. Corrupts AF, HL.
km_buffer_claim:
        ld a,(hl)
        dec a
        or a
        ret z
        dec (hl)
        inc hl
        ld a,(hl)
        inc a
        cp KEY_BUFFER_SIZE
        jr c,km_buffer_place
        xor a
km_buffer_place:
        ld (hl),a
        add a,a
        add a,low km_buffer
        ld l,a
        scf
        ret

; Called as Esc goes down, with interrupts off. Shift, Control and Esc alone reset the machine.
; Entry: C = the Shift and Control bits. Corrupts AF, HL.
km_test_break:
        ld hl,km_keys_down + ESCAPE_LINE
        bit ESCAPE_BIT,(hl)
        ret z
        ld a,c
        cpl
        and MODIFIERS
        jr nz,km_raise_break
        push bc
        ld hl,km_keys_down
        ld b,KEY_LINES
km_sum_keys:
        add a,(hl)
        inc hl
        djnz km_sum_keys
        pop bc
        cp MODIFIERS + (1 shl ESCAPE_BIT)
        jp z,RST_RESET

; If breaks are armed: disarms them, kicks the event and marks the place in the key buffer.
; Interrupts are off. Corrupts AF, HL.
km_raise_break:
        ld hl,km_break_armed
        ld a,(hl)
        or a
        ret z
        ld (hl),0
        inc hl
        push bc
        push de
        call kl_kick
        ld c,BREAK_MARK_LINE
        call km_buffer_key
        pop de
        pop bc
        ret

; As above, for a program to call.
km_break_event:
        di
        call km_raise_break
        ei
        ret

; Entry: DE = the routine for a break, C = its ROM. Corrupts AF, BC, DE, HL.
km_arm_break:
        call km_disarm_break
        ld hl,km_break_block
        ld b,BREAK_EVENT_CLASS
        call kl_init_event
        ld a,-1
        ld (km_break_armed),a
        ret

; Corrupts AF, HL.
km_disarm_break:
        push de
        ld hl,km_break_armed
        ld (hl),0
        inc hl
        call kl_del_synchronous
        pop de
        ret

; Entry: A = a key number.
; Exit: zero false if it is down; no carry; C = the Shift and Control bits. Corrupts A, HL.
km_test_key:
        ld l,a
        ld a,(km_keys_down + MODIFIER_LINE)
        and MODIFIERS
        ld c,a
        ld a,l
        ld hl,km_keys_down
        jr km_test_bit

; Entry: A = a key number. Exit: zero false if it repeats; no carry. Corrupts A, HL.
km_get_repeat:
        ld hl,(km_repeat_table)
km_test_bit:
        call km_find_bit
        and (hl)
        ret

; Entry: A = a key number, B = &FF to let it repeat or 0 not to. Corrupts AF, BC, HL.
km_set_repeat:
        cp KEY_COUNT
        ret nc
        ld hl,(km_repeat_table)
        call km_find_bit
        ld c,a
        ld a,b
        xor (hl)
        and c
        xor (hl)
        ld (hl),a
        ret

; Entry: A = a key number, HL = a map with a bit for each key.
; Exit: HL = the key's byte, A = its bit. Corrupts F.
km_find_bit:
        push bc
        ld c,a
        and 7
        ld b,a
        xor c
        rrca
        rrca
        rrca
        call kl_add_to_hl
        inc b
        ld a,&80
km_shift_bit:
        rlca
        djnz km_shift_bit
        pop bc
        ret

; Exit: A and H = joystick 0, L = joystick 1. Corrupts F.
km_get_joystick:
        ld a,(km_keys_down + JOYSTICK_1_LINE)
        and JOYSTICK_MASK
        ld l,a
        ld a,(km_keys_down + JOYSTICK_0_LINE)
        and JOYSTICK_MASK
        ld h,a
        ret

; H = the 50ths of a second before a key first repeats, L = those between repeats.
km_set_delay:
        ld (km_repeat_period),hl
        ret
km_get_delay:
        ld hl,(km_repeat_period)
        ret
