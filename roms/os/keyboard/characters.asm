; Turning keys into characters: the translation tables, the locks and expansion strings.
;
; The expansion buffer holds 32 strings, each a length and then its characters.

EXPANSION_COUNT         equ 32
EXPANSION_BUFFER_SIZE   equ 152
DEFAULT_KEY_DELAYS      equ 30 * 256 + 2
NO_CHARACTER            equ &FF

; Sets up the key manager as at power-on. Corrupts AF, BC, DE, HL.
km_initialise:
        ld hl,DEFAULT_KEY_DELAYS
        call km_set_delay
        ld hl,0
        ld (km_shift_lock),hl
        di
        ld hl,km_keys_down
        ld b,KEY_LINES
        call kl_clear
        dec a
        ld b,KEY_LINES
        call kl_fill
        ld hl,km_table_addresses
        ld de,km_normal_table
        ld c,km_default_keys - km_table_addresses
        ldir
        ld de,km_normal_keys
        ld c,km_default_keys_end - km_default_keys
        ldir

; Empties the key buffer and restores the indirections and the expansions; disarms breaks.
; Corrupts AF, BC, DE, HL.
km_reset:
        di
        call jump_install
        defb 1, low KM_TEST_BREAK
        defw km_test_break
        if MODEL != 464
        call jump_install
        defb 1, low KM_SCAN_KEYS
        defw km_scan_keys
        endif
        call km_flush
        call km_disarm_break
        ld de,km_default_expansions
        ld hl,EXPANSION_BUFFER_SIZE

; Gives the expansion strings a buffer, and their usual contents.
; Entry: DE = the buffer, HL = its size. Exit: carry unless it is too small.
; Corrupts AF, BC, DE, HL.
km_exp_buffer:
        push hl
        ld bc,-EXPANSIONS_LEAST_SIZE
        add hl,bc
        pop hl
        ret nc
        add hl,de
        ld (km_expansions_limit),hl
        ex de,hl
        ld (km_expansions),hl
        ld a,"0"
km_expand_digit:
        ld (hl),1
        inc hl
        ld (hl),a
        inc hl
        inc a
        cp "9" + 1
        jr nz,km_expand_digit
        ex de,hl
        ld hl,km_keypad_strings
        ld bc,km_keypad_strings_end - km_keypad_strings
        ldir
        ex de,hl
        ld b,EMPTY_EXPANSIONS
        call kl_clear
        ld (km_expansions_end),hl
        ld (km_expansion_token),a
        scf
        ret

km_keypad_strings:
        defb 1, "."
        defb 1, CHAR_CR
        defb 5, 'RUN"', CHAR_CR
km_keypad_strings_end:
EMPTY_EXPANSIONS        equ EXPANSION_COUNT - 13
EXPANSIONS_LEAST_SIZE   equ 49

; Discards all waiting keys and characters. Corrupts AF.
km_flush:
        push hl
        di
        ld hl,KEY_BUFFER_SIZE + 1
        ld (km_buffer_room),hl
        ld l,1
        ld (km_buffer_used),hl
        xor a
        ld (km_buffer_count),a
        ld (km_expansion_token),a
        ei
        pop hl
        ld a,NO_CHARACTER

; Entry: A = a character for the next read to give.
km_char_return:
        ld (km_returned_char),a
        ret

; Exit: carry, A = the next character. Corrupts F.
km_wait_char:
        call km_read_char
        jr nc,km_wait_char
        ret

; Exit: carry and A = the next character, if there is one. Corrupts AF.
km_read_char:
        push hl
        ld hl,km_returned_char
        ld a,(hl)
        ld (hl),NO_CHARACTER
        cp (hl)
        jr c,km_read_char_done
        ld hl,(km_expansion_index)
        ld a,h
        or a
        jr z,km_read_char_key
km_read_char_expand:
        push de
        ld a,h
        call km_get_expand
        pop de
        inc l
        jr c,km_read_char_keep
km_read_char_key:
        call km_read_key
        ld hl,0
        jr nc,km_read_char_keep
        cp KEY_FIRST_EXPANSION + EXPANSION_COUNT
        jr nc,km_read_char_plain
        cp KEY_FIRST_EXPANSION
        jr c,km_read_char_keep
        ld h,a
        jr km_read_char_expand
km_read_char_plain:
        scf
km_read_char_keep:
        ld (km_expansion_index),hl
km_read_char_done:
        pop hl
        ret

; Entry: A = an expansion token, L = a position in its string, from 0.
; Exit: carry and A = the character, if there is one. Corrupts AF, DE.
km_get_expand:
        push hl
        ld e,l
        call km_find_expansion
        jr nc,km_get_expand_done
        ld a,e
        cp (hl)
        jr nc,km_get_expand_done
        inc hl
        call kl_add_to_hl
        ld a,(hl)
        scf
km_get_expand_done:
        pop hl
        ret

; Entry: A = an expansion token, or its number. Exit: carry and HL = its string, if it is one.
; Corrupts AF, D, HL.
km_find_expansion:
        and KEY_FIRST_EXPANSION - 1
        cp EXPANSION_COUNT
        ret nc
        ld d,a
        inc d
        ld hl,(km_expansions)
km_skip_expansion:
        dec d
        scf
        ret z
        ld a,(hl)
        inc hl
        call kl_add_to_hl
        jr km_skip_expansion

; Entry: B = an expansion token, HL = its new string, in RAM, C = the length.
; Exit: carry if it was set. Corrupts AF, C, DE, HL.
km_set_expand:
        push bc
        push hl
        ld a,b
        call km_find_expansion
        jr nc,km_set_expand_refused
        push hl
        ld e,(hl)                       ; D is 0
        ld b,d
        ld hl,(km_expansions_end)
        add hl,bc
        sbc hl,de
        ex de,hl
        ld hl,(km_expansions_limit)
        sbc hl,de
        pop hl
        ccf
        jr nc,km_set_expand_refused
        xor a
        ld (km_expansion_token),a
        push bc
        push hl
        ld a,(hl)
        ld (hl),c
        inc hl
        call kl_add_to_hl
        ; The strings from HL to the old end move so as to stop at DE.
        push hl
        ld b,h
        ld c,l
        ld hl,(km_expansions_end)
        ld (km_expansions_end),de
        or a
        sbc hl,bc
        ld b,h
        ld c,l
        ex de,hl
        sbc hl,bc
        ex de,hl
        pop hl
        call km_move_bytes
        pop de
        inc de
        pop bc
        pop hl
        inc c
        dec c
        call nz,KL_LDIR
        pop af
        ld b,a
        scf
        ret
km_set_expand_refused:
        pop hl
        pop bc
        ret

; Copies BC bytes, or none, from HL to DE; the two may overlap. Corrupts AF, BC, DE, HL.
km_move_bytes:
        ld a,b
        or c
        ret z
        sbc hl,de
        add hl,de
        jp nc,KL_LDIR
        dec bc
        add hl,bc
        ex de,hl
        add hl,bc
        ex de,hl
        inc bc
        jp KL_LDDR

; Exit: carry, A = the next key's character or expansion token. Corrupts F.
km_wait_key:
        call km_read_key
        jr nc,km_wait_key
        ret

; Exit: carry and A = the next key's character or expansion token, if there is one. If not,
; neither carry nor zero, and A is kept.
km_read_key:
        push hl
        push bc
        push af
km_read_next_key:
        call km_unbuffer_key
        jr nc,km_read_no_key
        call km_translate
        cp KEY_CAPS_LOCK
        jr c,km_apply_caps_lock
        ld hl,km_caps_lock
        jr z,km_toggle_lock
        inc a
        jr z,km_read_next_key
        dec hl
km_toggle_lock:
        ld a,(hl)
        cpl
        ld (hl),a
        jr km_read_next_key
km_apply_caps_lock:
        ld hl,(km_caps_lock)
        inc l
        dec l
        jr z,km_read_key_done
        cp "a"
        jr c,km_read_key_done
        cp "z" + 1
        jr nc,km_read_key_found
        sub "a" - "A"
km_read_key_found:
        scf
km_read_key_done:
        pop bc
km_read_key_end:
        pop bc
        pop hl
        ret
km_read_no_key:
        inc a
        pop bc
        ld a,b
        jr km_read_key_end

; Entry: BC = a key from the buffer. Exit: A = its translation. Corrupts F, B, HL.
km_translate:
        ld a,c
        and KEY_LINE_MASK
        cp BREAK_MARK_LINE
        jr nz,km_translate_key
        ld a,KEY_BREAK_MARK
        ret
km_translate_key:
        add a,a
        add a,a
        add a,a
        dec a
km_count_bit:
        inc a
        srl b
        jr nz,km_count_bit
        bit CONTROL_BIT,c
        jr nz,km_get_control
        bit SHIFT_BIT,c
        jr nz,km_get_shift
        ld hl,(km_shift_lock)
        inc l
        dec l
        jr nz,km_get_shift

; Entry: A = a key number. Exit: A = what it gives alone, with Shift or with Control.
; Corrupt F, HL.
km_get_translate:
        ld hl,(km_normal_table)
        jr km_get_entry
km_get_shift:
        ld hl,(km_shift_table)
        jr km_get_entry
km_get_control:
        ld hl,(km_control_table)
km_get_entry:
        call kl_add_to_hl
        ld a,(hl)
        ret

; Entry: A = a key number, B = what it is to give alone, with Shift or with Control.
; Corrupt AF, HL.
km_set_translate:
        ld hl,(km_normal_table)
        jr km_set_entry
km_set_shift:
        ld hl,(km_shift_table)
        jr km_set_entry
km_set_control:
        ld hl,(km_control_table)
km_set_entry:
        cp KEY_COUNT
        ret nc
        call kl_add_to_hl
        ld (hl),b
        ret

; L = the shift lock, H = the caps lock: &FF for on, 0 for off.
km_get_state:
        ld hl,(km_shift_lock)
        ret
km_set_locks:
        ld (km_shift_lock),hl
        ret
