; The sector level: the commands named by the single characters &81 to &89, and their retries.
; Nothing here needs IY, since loaders select the ROM and call these directly.
;
; The routines that take E = the drive (and D = the track) return carry and A = 0, keeping the
; other registers; or no carry, A = the error number and HL -> bios_result_count.

DEFAULT_RETRIES         equ 16
TRIES_PER_REALIGNMENT   equ 4
TIMINGS_SIZE            equ 7
NOT_READY_PAUSE         equ 30          ; milliseconds, in case a program has stopped the motor

bios_default_timings:
        defw 50, 250
        defb 175, 15, 12
        defb 1, 3                       ; head unload time; head load time and no DMA

bios_data_format:
        format_of 36, 180, 0, FORMAT_DATA, 9, &52
bios_ibm_format:
        format_of 32, 156, 1, FORMAT_IBM, 8, &50

; &81. Entry: A = 0 to have errors put to the user, or &FF.
; Exit: A = the setting before.
bios_set_message:
        push hl
        ld hl,bios_is_silent
        jr bios_swap_setting

; &89. Entry: A = how often to try an operation.
; Exit: A = the setting before.
bios_set_retry_count:
        push hl
        ld hl,bios_retries
bios_swap_setting:
        push bc
        ld b,(hl)
        ld (hl),a
        ld a,b
        pop bc
        pop hl
        ret

; &82. Entry: HL -> nine bytes like bios_default_timings. Corrupts AF, BC, DE, HL.
bios_setup_disc:
        ld de,bios_timings
        ld bc,TIMINGS_SIZE
        ldir
        call fdc_collect_result         ; a program may have left one unread
        ld a,FDC_SPECIFY
        call fdc_send
        ; The controller counts the step time down from 16, in twos of milliseconds.
        ld a,(bios_step_time)
        dec a
        add a,a
        add a,a
        add a,a
        cpl
        and &F0
        or (hl)
        call fdc_send
        inc hl
        ld a,(hl)
        jp fdc_send

; &83. Entry: A = the number of a sector in the format; E = the drive. Corrupts AF, BC, DE, HL.
bios_select_format:
        ld bc,bios_system_format
        and FORMAT_FAMILY
        cp FORMAT_SYSTEM and FORMAT_FAMILY
        jr z,bios_format_chosen
        ld bc,bios_data_format
        cp FORMAT_DATA and FORMAT_FAMILY
        jr z,bios_format_chosen
        ld bc,bios_ibm_format
bios_format_chosen:
        xor a
        call bios_parameter
        ex de,hl
        ld h,b
        ld l,c
        ld bc,DISC_FORMAT_SIZE
        ldir
        ret

; Entry: E = a drive; A = an offset in its parameter block.
; Exit: HL -> that byte; A = the byte. Corrupts F.
bios_parameter:
        ld hl,(bios_parameters)
        bit 0,e
        jr z,bios_parameter_offset
        add a,DISC_STRIDE
bios_parameter_offset:
        call dos_add_a_to_hl
        ld a,(hl)
        ret

; &88. Entry: A = the drive. Exit: carry and A = its ST3.
bios_get_status:
        push bc
        push af
        call bios_start_motor
        call fdc_drain_interrupts
        ld a,FDC_SENSE_DRIVE
        call fdc_send
        pop af
        call fdc_send
        call fdc_collect_result
        call bios_release_motor
        pop bc
        scf
        ret

; &84 and &85. Entry: C = the sector; HL -> its bytes.
bios_read_sector:
        ld a,FDC_READ_DATA
        jr bios_operate
bios_write_sector:
        ld a,FDC_WRITE_DATA
        jr bios_operate

; &86. Entry: HL -> track, head, number and size code for each sector in turn.
bios_format_track:
        ld a,FDC_FORMAT_TRACK
        jr bios_operate

; &87.
bios_move_track:
        ld a,FDC_SEEK
        jr bios_operate

; Finds the format of the disc in drive E, by a sector of the track that the head is on.
bios_identify_disc:
        push bc
        push de
        push hl
        call big_has_format             ; this disc may have no second side to look at
        jr nz,bios_read_any_id
        ld (hl),0
bios_read_any_id:
        ld a,DISC_TRACK
        call bios_parameter
        ld d,a
        ld a,FDC_READ_ID
        call bios_operate
        jr nc,bios_disc_unknown
        ld a,(bios_result_sector)
        call bios_select_format
        pop hl
        push hl
        xor a
        scf
bios_disc_unknown:
        pop de
        pop de
        pop bc
        ret

; Carries out the command in A, with retries, and then asks the user what to do.
bios_operate:
        ld (bios_command),a
        ld (bios_buffer),hl
        ld a,c
        ld (bios_sector),a
        push bc
bios_operate_afresh:
        call bios_start_motor
        ld a,(bios_retries)
        ld b,a
bios_try:
        push bc
        push de
        call big_place_head
        call bios_try_once
        pop de
        pop bc
        jr c,bios_operated
        ld c,a
        and ST1_WRITE_PROTECTED
        jr nz,bios_give_up
        call bios_prepare_to_retry
        djnz bios_try
bios_give_up:
        call bios_release_motor
        ld a,(bios_is_silent)
        or a
        ld a,c
        jr nz,bios_failed
        call dos_ask_about_error
        jr z,bios_operate_afresh
        jr c,bios_operated
bios_failed:
        ld hl,bios_result_count
        pop bc
        or a
        ret
bios_operated:
        call bios_release_motor
        ld hl,(bios_buffer)
        pop bc
        xor a
        scf
        ret

; Entry: B = the tries left; C = the error. Corrupts AF and HL.
bios_prepare_to_retry:
        ld a,c
        and ST0_NOT_READY
        jr z,bios_realign_at_times
        push bc
        ld a,NOT_READY_PAUSE
        call bios_wait_milliseconds
        pop bc
        ret
bios_realign_at_times:
        ld a,b
        and TRIES_PER_REALIGNMENT - 1
        ret nz
        ld a,DISC_IS_ALIGNED
        call bios_parameter
        ld (hl),0
        ret

; Exit: carry, or A = the error number. Corrupts BC and HL.
bios_try_once:
        call fdc_drain_interrupts
        call bios_seek
        ret nc
        ld a,(bios_command)
        cp FDC_SEEK
        scf
        ret z
        call fdc_send
        cp FDC_READ_ID
        push af
        ld a,e
        call fdc_send
        pop af
        jp z,fdc_judge_result
        cp FDC_FORMAT_TRACK
        jr z,bios_try_format
        ld a,d
        call fdc_send
        call big_side_in_id
        call fdc_send
        ld a,(bios_sector)
        call fdc_send
        ld a,DISC_SIZE_CODE
        call bios_send_parameter
        ld a,(bios_sector)
        call fdc_send
        ld a,DISC_GAP
        call bios_send_parameter
        ld a,(bios_command)
        cp FDC_READ_DATA
        ld a,&FF
        jr nz,bios_give_data
        ld hl,(bios_buffer)
        di
        call fdc_send
        call fdc_take_bytes
        ei
        jp fdc_judge_result
bios_try_format:
        ld a,DISC_SIZE_CODE
        call bios_send_parameter
        ld a,DISC_SECTORS
        call bios_send_parameter
        ld a,DISC_FORMAT_GAP
        call bios_send_parameter
        ld a,DISC_FILLER
        call bios_parameter
bios_give_data:
        ld hl,(bios_buffer)
        di
        call fdc_send
        call fdc_give_bytes
        ei
        ; The head must not move until the erasing current has died away.
        ld a,(bios_write_off_time)
        ld b,a
bios_write_off:
        push af
        pop af
        djnz bios_write_off
        jp fdc_judge_result

bios_send_parameter:
        call bios_parameter
        jp fdc_send

; Brings the head of drive E to track D. Exit: carry, or A = the error. Corrupts BC and HL.
bios_seek:
        ld a,DISC_IS_ALIGNED
        call bios_parameter
        or a
        jr nz,bios_seek_from_known
        ; One recalibration gives up after 77 steps, which is short of an 80-track drive.
        call bios_recalibrate
        call nc,bios_recalibrate
        ret nc
        ld (hl),&FF
        dec hl
        ld (hl),0
bios_seek_from_known:
        ld a,DISC_TRACK
        call bios_parameter
        cp d
        scf
        ret z
        ld a,FDC_SEEK
        call fdc_send
        ld a,e
        call fdc_send
        ld a,d
        call fdc_send
        call fdc_await_seek
        ret nc
        ld (hl),d
        ret
bios_recalibrate:
        ld a,FDC_RECALIBRATE
        call fdc_send
        ld a,e
        call fdc_send
        jp fdc_await_seek
