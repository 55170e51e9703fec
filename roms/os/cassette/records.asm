; Cassette pack: records, and the bits they are made of.
;
; A bit is one cycle of a square wave, and a one lasts twice as long as a zero. A record is a
; leader of 2048 ones, a zero, a sync byte, segments of 256 bytes each followed by its CRC
; (CCITT, inverted, high byte first), and 32 ones. Bytes go highest bit first.
;
; Interrupts are off throughout, which frees the other registers: HL' is the CRC and DE' counts
; the bytes still wanted. IX is the address in memory.

CAS_ERROR_TIMING        equ 1           ; shown as "a"
CAS_ERROR_CRC           equ 2
CAS_ERROR_DIFFERS       equ 3
CAS_ERROR_TOO_LONG      equ 4

CAS_CRC_POLYNOMIAL      equ &1021
CAS_LEADER_BYTES        equ 256
CAS_TRAILER_BYTES       equ 4
CAS_ESCAPE_LINE         equ KEY_NUMBER_ESCAPE / 8
CAS_ESCAPE_MASK         equ 1 shl (KEY_NUMBER_ESCAPE mod 8)

; What the code between two edges costs: in turns of the listening loop (11 microseconds),
; and in fours of microseconds for each half of a written bit.
CAS_CYCLE_OVERHEAD      equ 6
CAS_HALF_OVERHEAD       equ 5
CAS_FIRST_HALF_COST     equ 19
CAS_SECOND_HALF_COST    equ 4

; RAM LAM would turn interrupts on, so this stands in for it. It runs in the unused end of
; cas_found, which is not being read into at the time.
; Exit: A = the byte of RAM at IX.
cas_peek_code:
        exx
        ld a,c
        or GA_LOWER_ROM_OFF + GA_UPPER_ROM_OFF
        out (c),a
        ld a,(ix+0)
        out (c),c
        exx
        ret
CAS_PEEK_SIZE           equ $ - cas_peek_code
cas_peek                equ cas_found + HEADER_SIZE - CAS_PEEK_SIZE

; Write a record, read one, or compare one with memory.
; Entry: HL -> the data, DE = its length (0 for 65536), A = the sync byte.
; Exit: carry and A = 0; or no carry and A = 0 for Esc, else a CAS_ERROR. The motor is as it was,
;       and BC is the port and value that start it. Corrupts DE, HL, IX.
cas_write:
        ld bc,cas_write_record
        jr cas_transfer_from_ram
cas_check:
        ld bc,cas_check_record
cas_transfer_from_ram:
        push bc
        push de
        push hl
        ld hl,cas_peek_code
        ld de,cas_peek
        ld bc,CAS_PEEK_SIZE
        ldir
        pop hl
        pop de
        pop bc
        jr cas_transfer
cas_read:
        ld bc,cas_read_record
cas_transfer:
        ld (cas_sync),a
        push bc
        push de
        push hl
        call sound_reset
        call cas_start_motor
        pop ix
        pop de
        pop hl
        push af
        ld a,FILE_ERROR_BREAK
        call c,cas_without_interrupts
        pop bc
        push af
        ld a,b
        call cas_restore_motor
        pop af
        ld bc,PORT_PPI_C * 256 + PPI_C_MOTOR
        ret nc
        ld a,0
        ret

; Calls HL with interrupts off, DE' = DE, and the keyboard's line for Esc showing on port A.
cas_without_interrupts:
        di
        push de
        exx
        pop de
        exx
        ld a,PSG_KEYBOARD
        call mc_select_psg
        ld bc,PORT_PPI_CONTROL * 256 + PPI_A_INPUT
        out (c),c
        ld bc,PORT_PPI_C * 256 + PPI_C_PSG_READ + PPI_C_MOTOR + CAS_ESCAPE_LINE
        out (c),c
        call PCHL_INSTRUCTION
        ld bc,PORT_PPI_CONTROL * 256 + PPI_A_OUTPUT
        out (c),c
        ld bc,PORT_PPI_C * 256 + PPI_C_MOTOR
        out (c),c
        ei
        ret

; Exit: carry; or no carry and A = 0 if Esc is down.
cas_test_escape:
        ld a,PORT_PPI_A
        in a,(&FF)
        and CAS_ESCAPE_MASK
        ret z
        scf
        ret

; Starts a segment. Exit: D = 0, to count its bytes.
cas_start_segment:
        exx
        ld hl,&FFFF
        exx
        ld d,0
        ret

; Takes the bit in the carry into the CRC. Corrupts AF.
cas_update_crc:
        exx
        rra
        xor h
        add hl,hl
        jp p,cas_crc_updated
        ld a,h
        xor high CAS_CRC_POLYNOMIAL
        ld h,a
        ld a,l
        xor low CAS_CRC_POLYNOMIAL
        ld l,a
cas_crc_updated:
        exx
        ret

; Counts a byte as transferred. Exit: zero if it was the last. Corrupts A.
cas_count_byte:
        inc ix
        exx
        dec de
        ld a,d
        or e
        exx
        ret

; While reading, B is the port, C has the input's last level in bit 7, and H is the length of
; cycle that parts zeros from ones.
cas_read_record:
        xor a
        jr cas_find_record
cas_check_record:
        ld a,1
cas_find_record:
        ld (cas_checking),a
        ld b,PORT_PPI_B
cas_find_leader:
        call cas_test_escape
        ret nc
        call cas_time_cycle
        jr nc,cas_find_leader
        ; A leader is 256 cycles within a quarter of the first. Their sum gives the speed.
        ld d,e
        exx
        ld hl,0
        exx
        ld l,0
cas_measure_leader:
        call cas_time_cycle
        jr nc,cas_find_leader
        ld a,e
        exx
        add a,l
        ld l,a
        jr nc,cas_leader_summed
        inc h
cas_leader_summed:
        exx
        ld a,e
        sub d
        jr nc,cas_leader_change
        neg
cas_leader_change:
        add a,a
        jr c,cas_find_leader
        add a,a
        jr c,cas_find_leader
        cp d
        jr nc,cas_find_leader
        dec l
        jr nz,cas_measure_leader
        exx
        ld a,h
        exx
        srl a
        ld h,a
        call cas_seven_eighths
        ld d,a
        ld a,h
        srl a
        add a,h
        ld h,a
        call cas_seven_eighths
        ld l,a
        ; The signal may be either way up, so the zero bit is looked for half a cycle at a time.
        ; On a worn tape its first half is only a little short (under D), and it takes the whole
        ; (under L) to tell.
cas_find_zero_bit:
        call cas_test_escape
        ret nc
        ld e,CAS_HALF_OVERHEAD
        call cas_wait_for_edge
        ld a,e
        dec a
        cp h
        jr nc,cas_find_leader
        cp d
        jr nc,cas_find_zero_bit
        inc e
        inc e
        call cas_wait_for_edge
        ld a,l
        cp e
        jr c,cas_find_zero_bit
        call cas_read_byte
        jr nc,cas_find_leader
        ld a,(cas_sync)
        cp l
        jr nz,cas_find_leader
cas_read_segment:
        call cas_start_segment
cas_read_data:
        call cas_read_byte
        ret nc
        ld a,(cas_checking)
        or a
        jr z,cas_store_byte
        call cas_peek
        xor l
        ld a,CAS_ERROR_DIFFERS
        ret nz
        jr cas_byte_taken
cas_store_byte:
        ld (ix+0),l
cas_byte_taken:
        call cas_count_byte
        jr z,cas_skip_padding
        dec d
        jr nz,cas_read_data
        call cas_read_crc
        jr c,cas_read_segment
        ret
cas_read_padding:
        call cas_read_byte
        ret nc
cas_skip_padding:
        dec d
        jr nz,cas_read_padding

; Reads the end of a segment. Exit: carry if the CRC is right, else A = the error.
cas_read_crc:
        exx
        push hl
        exx
        call cas_read_byte
        ld d,l
        call c,cas_read_byte
        ld e,l
        ex (sp),hl
        jr nc,cas_crc_judged
        adc hl,de                       ; a number, its inverse and 1 come to zero
        ld a,CAS_ERROR_CRC
        jr z,cas_crc_judged
        or a
cas_crc_judged:
        pop hl
        ret

; A = A * 7/8. Corrupts F and L.
cas_seven_eighths:
        ld l,a
        srl l
        srl l
        srl l
        sub l
        ret

; Exit: carry and L = the next byte; or no carry and A = the error. Corrupts E.
cas_read_byte:
        ld l,1
cas_read_bit:
        call cas_time_cycle
        ld a,CAS_ERROR_TIMING
        ret nc
        ld a,h
        cp e
        push af
        call cas_update_crc
        pop af
        rl l
        jr nc,cas_read_bit
        jp cas_test_escape

; Exit: carry and E = the length of the next cycle; or no carry if it is over 2.8 ms.
cas_time_cycle:
        ld e,CAS_CYCLE_OVERHEAD
        call cas_wait_for_edge
        ret nc

; Counts up in E until the input changes. Exit: no carry if E ran out. Corrupts A.
cas_wait_for_edge:
        or a
cas_listen:
        inc e
        ret z
        in a,(c)
        xor c
        jp p,cas_listen
        xor c
        ld c,a
        scf
        ret

; While writing, B is the PPI's control port and L holds the bits to go.
cas_write_record:
        ld b,PORT_PPI_CONTROL
        ld d,low CAS_LEADER_BYTES
        call cas_write_ones
        ret nc
        ld hl,1 * 256 + 0               ; one bit, a zero
        call cas_write_bits
        ld a,(cas_sync)
        call cas_write_byte
        ret nc
cas_write_segment:
        call cas_start_segment
cas_write_data:
        call cas_peek
        call cas_write_byte
        ret nc
        call cas_count_byte
        jr z,cas_pad_segment
        dec d
        jr nz,cas_write_data
        call cas_write_crc
        jr cas_write_segment
cas_write_padding:
        xor a
        call cas_write_byte
cas_pad_segment:
        dec d
        jr nz,cas_write_padding
        call cas_write_crc
        ld d,CAS_TRAILER_BYTES

; Writes D bytes of ones. Exit: as cas_test_escape.
cas_write_ones:
        ld a,&FF
        call cas_write_byte
        ret nc
        dec d
        jr nz,cas_write_ones
        ret

cas_write_crc:
        exx
        push hl
        exx
        pop de
        ld a,d
        cpl
        call cas_write_byte
        ld a,e
        cpl

; Writes the byte in A, or the top H bits of L. Exit: as cas_test_escape. Corrupts C and HL.
cas_write_byte:
        ld l,a
        ld h,8
cas_write_bits:
        ld a,l
        rla
        call cas_update_crc
        push hl
        ; Tape blurs a change of bit, so the half after one is made to differ all the more.
        ld a,(cas_last_bit)
        xor l
        rla
        ld a,l
        ld (cas_last_bit),a
        ld hl,(cas_precompensation)
        jr c,cas_bit_changes
        ld l,0
cas_bit_changes:
        rla
        ld a,h
        jr c,cas_write_one
        sub l
        jr cas_write_cycle
cas_write_one:
        add a,a
        ld h,a
        add a,l
cas_write_cycle:
        sub CAS_FIRST_HALF_COST
        ld c,PPI_CLEAR_TAPE_OUT + 1
        call cas_write_half
        ld a,h
        sub CAS_SECOND_HALF_COST
        dec c
        call cas_write_half
        pop hl
        sla l
        dec h
        jr nz,cas_write_bits
        jp cas_test_escape

; Waits A fours of microseconds, or not at all with carry, then sends C to the PPI.
cas_write_half:
        jr c,cas_half_over
        inc a
cas_half_wait:
        dec a
        jr nz,cas_half_wait
cas_half_over:
        out (c),c
        ret
