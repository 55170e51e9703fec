; The machine pack: the display and sound hardware, without the bookkeeping.

PEN_COUNT               equ 16
COLOUR_MASK             equ &1F

; Entry: A = a sound chip register.
; Exit: A = port C with the chip idle and the tape lines as they were. Corrupts F, B.
select_psg macro
        ld b,PORT_PPI_A
        out (c),a
        ld b,PORT_PPI_C
        in a,(c)
        or PPI_C_PSG_SELECT
        out (c),a
        and PPI_C_MOTOR + PPI_C_TAPE_OUT
        out (c),a
        endm

; Returns during frame flyback.
mc_wait_flyback:
        push af
        push bc
        ld b,PORT_PPI_B
mc_flyback_poll:
        in a,(c)
        rra
        jr nc,mc_flyback_poll
        pop bc
        pop af
        ret

; Entry: A = the mode; 3 or more is ignored. Corrupts AF.
mc_set_mode:
        cp GA_MODE_MASK
        ret nc
        di
        exx
        xor c
        and GA_MODE_MASK
        xor c
        ld c,a
        out (c),c
        exx
        ei
        ret

; Entry: A = the high byte of the screen's base, HL = its offset. Corrupts AF.
mc_screen_offset:
        push bc
        push hl
        and SCREEN_BASE_MASK
        rrca
        xor h
        and 255 - SCREEN_OFFSET_MASK
        xor h
        and SCREEN_BASE_MASK / 2 + SCREEN_OFFSET_MASK
        rra
        rr l
        ld bc,PORT_CRTC_SELECT * 256 + CRTC_START_HIGH
        out (c),c
        inc b
        out (c),a
        dec b
        inc c
        out (c),c
        inc b
        out (c),l
        pop hl
        pop bc
        ret

; Entry: DE = hardware colours: the border's, then one for every pen (MC CLEAR INKS) or one
; for each pen (MC SET INKS). Corrupt AF.
mc_clear_inks:
        xor a
        jr mc_send_inks
mc_set_inks:
        ld a,1
mc_send_inks:
        push bc
        push de
        push hl
        ex de,hl
        ld e,a
        ld d,0
        ld bc,PORT_GATE_ARRAY * 256 + GA_BORDER
        call mc_send_ink
        inc hl
        ld c,d
mc_next_ink:
        call mc_send_ink
        add hl,de
        inc c
        bit 4,c
        jr z,mc_next_ink
        pop hl
        pop de
        pop bc
        ret

; Entry: B = the gate array, C = a pen, HL = the address of its colour. Corrupts AF.
mc_send_ink:
        out (c),c
        ld a,(hl)
        and COLOUR_MASK
        or GA_SET_COLOUR
        out (c),a
        ret

; Entry: A = a sound chip register, C = its value. Exit: C = 0. Corrupts AF, B.
mc_sound_register:
        di
        call mc_write_psg
        ld c,0
        ei
        ret

; As above, with interrupts already off.
mc_write_psg:
        select_psg
        ld b,PORT_PPI_A
        out (c),c
        ld b,PORT_PPI_C
        xor PPI_C_PSG_WRITE
        out (c),a
        xor PPI_C_PSG_WRITE
        out (c),a
        ret

; The macro as a routine.
mc_select_psg:
        select_psg
        ret

; Exit: carry if the printer is busy. Corrupts F.
mc_busy_printer:
        push bc
        ld b,PORT_PPI_B
        in c,(c)
        rl c
        rl c
        pop bc
        ret
