; Cassette pack: its settings and the motor.

CAS_DEFAULT_HALF_ZERO   equ 333         ; microseconds: 1000 baud
CAS_DEFAULT_PRECOMPENSATION equ 25
CAS_MOTOR_START_TIME    equ 255         ; hundredths of a second

; Written to the PPI's control port, these clear one line of port C; one more sets it.
PPI_CLEAR_MOTOR         equ 4 * 2
PPI_CLEAR_TAPE_OUT      equ 5 * 2

; Closes both streams, and turns on messages and the slow speed. It stops the motor too, but not on
; a 464, where protected tapes count on it running on through MC START PROGRAM.
; Corrupts AF, BC, DE, HL.
cas_initialise:
        xor a
        ld (cas_input+CAS_STATE),a
        ld (cas_output+CAS_STATE),a
        call cas_noisy
        if MODEL != 464
        call cas_stop_motor
        endif
        ld hl,CAS_DEFAULT_HALF_ZERO
        ld a,CAS_DEFAULT_PRECOMPENSATION

; Entry: HL = the length of half a zero bit, A = the precompensation, in microseconds.
; Corrupts AF, HL.
cas_set_speed:
        rrca
        rrca
        and &3F
        rept 6
        add hl,hl
        endm
        ld l,a
        ld (cas_precompensation),hl
        ret

; Entry: A = 0 to show prompts and progress, else to hide them.
cas_noisy:
        ld (cas_quiet),a
        ret

; Start the motor and let it reach its speed, stop it, or put it back as it was (A).
; Exit: A = its state before; no carry if Esc cut the wait short.
cas_start_motor:
        ld a,PPI_C_MOTOR
        jr cas_restore_motor
cas_stop_motor:
        xor a
cas_restore_motor:
        push bc
        ld b,PORT_PPI_C
        in c,(c)
        inc b
        and PPI_C_MOTOR
        ld a,PPI_CLEAR_MOTOR
        jr z,cas_switch_motor
        inc a
cas_switch_motor:
        out (c),a
        rra
        ccf
        jr c,cas_motor_ready
        bit 4,c
        scf
        ld b,CAS_MOTOR_START_TIME
        call z,cas_pause
cas_motor_ready:
        ld a,c
        pop bc
        ret

; Waits B hundredths of a second.
; Exit: no carry if Esc cut that short. Corrupts A and B.
CAS_HUNDREDTH           equ 1330        ; turns of the loop, allowing for interrupts
cas_pause:
        push bc
        push hl
        ld hl,CAS_HUNDREDTH
cas_pause_loop:
        dec hl
        ld a,h
        or l
        jr nz,cas_pause_loop
        ld a,KEY_NUMBER_ESCAPE
        call km_test_key
        pop hl
        pop bc
        scf
        ccf
        ret nz
        djnz cas_pause
        scf
        ret
