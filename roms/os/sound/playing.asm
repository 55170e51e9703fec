; Playing sounds and their envelopes. All of this runs with interrupts off and, unless it
; says otherwise, takes IX = a channel and corrupts AF, BC, DE, HL.

INTERRUPTS_PER_STEP     equ 3           ; sounds change 100 times a second
VOLUME_MASK             equ &0F
VOLUME_BY_HARDWARE      equ &10
NOT_YET_SENT_BIT        equ 7           ; of CH_VOLUME
HARDWARE_SECTION        equ &80         ; a volume section's first byte, from here up
ABSOLUTE_SECTION        equ &F0         ; a tone section's first byte, from here up
TONE_REPEATS_BIT        equ 7           ; of a tone envelope's number of sections
SECTION_COUNT_MASK      equ &7F

; An envelope in progress
ENVELOPE_PAUSE          equ 0           ; hundredths until the next step
ENVELOPE_STEPS          equ 1           ; left in this section, counting the present one
ENVELOPE_SECTIONS       equ 2           ; likewise; 0 once the envelope is over
ENVELOPE_SECTION        equ 3           ; the present section's address
ENVELOPE_START          equ 5

; What a sound with no volume envelope follows: two seconds, unchanging
sound_plain_envelope:
        defb 1, 1, 0, 200

; Called at each interrupt while anything plays.
sound_tick:
        ld hl,sound_divider
        dec (hl)
        ret nz
        ld (hl),INTERRUPTS_PER_STEP
        ld hl,sound_step
        jp kl_on_own_stack
sound_step:
        push ix
        ld a,(sound_active)
        ld hl,sound_advance
        call sound_each_channel
        ld hl,sound_finished
        ld a,(hl)
        ld (hl),0
        or a
        call nz,sound_follow_on
        pop ix
        ret

; Moves a channel on by a hundredth of a second.
sound_advance:
        dec (ix + CH_TONE_ENVELOPE + ENVELOPE_PAUSE)
        call z,sound_tone_step
        ld h,(ix + CH_DURATION + 1)
        bit 7,h
        jr nz,sound_advance_volume
        ld l,(ix + CH_DURATION)
        dec hl
        call sound_set_duration
        jp z,sound_finish
sound_advance_volume:
        dec (ix + CH_VOLUME_ENVELOPE + ENVELOPE_PAUSE)
        ret nz

; Takes the next step of the volume envelope.
sound_volume_step:
        ld de,CH_VOLUME_ENVELOPE
        call sound_next_step
        jr c,sound_apply_volume
        bit 7,(ix + CH_DURATION + 1)
        ret z
        ld l,(ix + CH_DURATION)
        ld h,(ix + CH_DURATION + 1)
        inc hl
        call sound_set_duration
        jr z,sound_finish
sound_start_volume:
        ld de,CH_VOLUME_ENVELOPE
        call sound_first_step
sound_apply_volume:
        ex de,hl
        or a
        jp m,sound_hardware_envelope
        ld (hl),b
        ld a,c
        jr z,sound_absolute_volume
        or a
        jr nz,sound_relative_volume
        ; A step of 0 only matters as the first. The 464 doubles the volume then, so that a
        ; plain sound's goes from 0 to 7.
        bit NOT_YET_SENT_BIT,(ix + CH_VOLUME)
        ret z
        if MODEL = 464
        ld a,(ix + CH_VOLUME)
        endif
sound_relative_volume:
        add a,(ix + CH_VOLUME)
        jr sound_set_volume
sound_absolute_volume:
        inc hl
        ld (hl),1
sound_set_volume:
        and VOLUME_MASK
sound_store_volume:
        ld (ix + CH_VOLUME),a
sound_send_volume:
        ld c,(ix + CH_VOLUME)
sound_write_volume:
        ld a,(ix + CH_NUMBER)
        add a,PSG_VOLUME
        jp mc_write_psg

; A hardware section takes no time, unless the sound would end with it: then it takes the
; longest pause.
; Entry: A = the shape, BC = the period, HL = the envelope in progress.
sound_hardware_envelope:
        ld (hl),0
        inc hl
        ld (hl),1
        inc hl
        ld d,b
        ld e,c
        ld c,a
        ld a,PSG_ENVELOPE_SHAPE
        call mc_write_psg
        ld a,PSG_ENVELOPE_PERIOD
        call sound_write_pair
        ld a,VOLUME_BY_HARDWARE
        call sound_store_volume
        ld a,(hl)
        neg
        and (ix + CH_DURATION)
        and (ix + CH_DURATION + 1)
        inc a
        ret z
        jp sound_volume_step

; Entry: HL = the duration. Exit: zero if it is 0.
sound_set_duration:
        ld (ix + CH_DURATION),l
        ld (ix + CH_DURATION + 1),h
        ld a,h
        or l
        ret

; Notes that a channel's sound is over. What follows waits until every channel has moved
; on, so that sounds that meet start together.
sound_finish:
        ld hl,sound_finished
        call sound_set_bit
        jr sound_deactivate

; Empties a channel's queue and stops its sound.
sound_flush_channel:
        ld (ix + CH_QUEUED),0
        ld (ix + CH_EVENT + 1),0
        call sound_deactivate

; Turns a channel's tone and noise off.
sound_silence:
        xor a
        jr sound_set_mixer
sound_mute:
        ld c,0
        jr sound_write_volume

sound_deactivate:
        ld hl,sound_active
        ld a,(ix + CH_BIT)
        cpl
        and (hl)
        ld (hl),a
        ret

; Sets the channel's bit in the byte at HL.
sound_set_bit:
        ld a,(ix + CH_BIT)
        or (hl)
        ld (hl),a
        ret

; Exit: zero false if the channel has a sound, held or not. Corrupts A, HL only.
sound_is_playing:
        ld hl,(sound_held)
        ld a,h
        or l
        and (ix + CH_BIT)
        ret

; Mutes the channel and chooses what it makes.
; Entry: A = the mixer's bits for that; those of other channels are ignored.
sound_set_mixer:
        push af
        call sound_mute
        pop af
        cpl
        ld hl,sound_mixer
        xor (hl)
        ld c,a
        ld a,(ix + CH_BIT)
        add a,a
        add a,a
        add a,a
        or (ix + CH_BIT)
        and c
        xor (hl)
        ld (hl),a
        ld c,a
        ld a,PSG_MIXER
        jp mc_write_psg

; Takes the next step of the tone envelope.
sound_tone_step:
        ld de,CH_TONE_ENVELOPE
        call sound_next_step
        jr c,sound_apply_tone
        ld l,(ix + CH_TONE_ENVELOPE + ENVELOPE_START)
        ld h,(ix + CH_TONE_ENVELOPE + ENVELOPE_START + 1)
        bit TONE_REPEATS_BIT,(hl)
        ret z
sound_start_tone:
        ld de,CH_TONE_ENVELOPE
        call sound_first_step
sound_apply_tone:
        ex de,hl
        ld (hl),b
        inc hl
        cp ABSOLUTE_SECTION
        jr c,sound_relative_tone
        ld (hl),1
        sub ABSOLUTE_SECTION
        ld h,a
        ld l,c
        jr sound_set_period
sound_relative_tone:
        or a
        jr nz,sound_add_to_period
        ld (hl),1
sound_add_to_period:
        ld a,c
        rla
        sbc a,a
        ld b,a
        ld l,(ix + CH_PERIOD)
        ld h,(ix + CH_PERIOD + 1)
        add hl,bc
sound_set_period:
        ex de,hl
        ld (ix + CH_PERIOD),e
        ld (ix + CH_PERIOD + 1),d
        ld a,(ix + CH_NUMBER)
        add a,a

; Entry: A = the first of two sound chip registers, DE = their value.
sound_write_pair:
        push af
        ld c,e
        call mc_write_psg
        pop af
        inc a
        ld c,d
        jp mc_write_psg

; Go to an envelope's first step, or its next.
; Entry: DE = the envelope's offset in the channel.
; Exit: carry, DE = the envelope in progress and A, C, B = its section's bytes; or no carry
; if it is over.
sound_first_step:
        push ix
        add ix,de
        ld l,(ix + ENVELOPE_START)
        ld h,(ix + ENVELOPE_START + 1)
        ld a,(hl)
        and SECTION_COUNT_MASK
        ld (ix + ENVELOPE_SECTIONS),a
        inc hl
        jr sound_enter_section
sound_next_step:
        push ix
        add ix,de
        ld a,(ix + ENVELOPE_SECTIONS)
        or a
        jr z,sound_step_done
        ld l,(ix + ENVELOPE_SECTION)
        ld h,(ix + ENVELOPE_SECTION + 1)
        dec (ix + ENVELOPE_STEPS)
        jr nz,sound_read_section
        dec (ix + ENVELOPE_SECTIONS)
        jr z,sound_step_done
        inc hl
        inc hl
        inc hl
sound_enter_section:
        ld (ix + ENVELOPE_SECTION),l
        ld (ix + ENVELOPE_SECTION + 1),h
        ld a,(hl)
        ld (ix + ENVELOPE_STEPS),a
sound_read_section:
        ld a,(hl)
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        scf
sound_step_done:
        ex (sp),ix
        pop de
        ret

; Starts the next sounds of channels that have finished one, or silences them.
; Entry: A = the channels. Corrupts IX too.
sound_follow_on:
        push af
        ld hl,sound_try_start
        call sound_each_channel
        pop af
        ld hl,sound_active
        or (hl)
        xor (hl)
        ld hl,sound_silence
        jp sound_each_channel

; Starts the first queued sound, if the channel is idle and nothing holds the sound back.
sound_try_start:
        call sound_is_ready
        ret nc
        ; Each channel that the sound waits for must be waiting for this one.
        ld c,a
        push ix
        ld b,(ix + CH_BIT)
        ld ix,sound_channels
        ld de,CHANNEL_SIZE
sound_meet_next:
        ld a,(ix + CH_BIT)
        and c
        jr z,sound_met
        call sound_is_ready
        jr nc,sound_not_met
        and b
        jr z,sound_not_met
sound_met:
        bit CHANNEL_COUNT - 1,(ix + CH_BIT)
        add ix,de
        jr z,sound_meet_next
        ld a,c
        ld hl,sound_start
        call sound_each_channel
        pop ix
        jr sound_start
sound_not_met:
        pop ix
        ret

; Exit: carry if the channel is idle and has a sound that is not held, and then A = the
; channels that it waits for. Corrupts AF, HL only.
sound_is_ready:
        call sound_is_playing
        ret nz
        call sound_queue_head
        ret nc
        cp 1 shl SOUND_HOLD_BIT
        ret

; Takes the first sound off the queue and plays it.
sound_start:
        ld hl,sound_active
        ld a,(hl)
        or a
        jr nz,sound_start_in_step
        ld a,INTERRUPTS_PER_STEP
        ld (sound_divider),a
sound_start_in_step:
        call sound_set_bit
        call sound_queue_head
        dec (ix + CH_QUEUED)
        inc (ix + CH_HEAD)
        inc hl
        ld c,(hl)                       ; the envelopes
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        ld b,(hl)                       ; the noise
        push bc
        inc hl
        ld a,(hl)
        or 1 shl NOT_YET_SENT_BIT
        ld (ix + CH_VOLUME),a
        inc hl
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        or h
        jr nz,sound_start_timed
        dec hl
sound_start_timed:
        call sound_set_duration
        ld a,c
        call sound_start_pitch
        pop de
        inc d
        dec d
        jr z,sound_start_mixer
        or ALL_CHANNELS * 8
        push af
        ld c,d
        ld a,PSG_NOISE
        call mc_write_psg
        pop af
sound_start_mixer:
        call sound_set_mixer
        ld a,e
        rrca
        rrca
        rrca
        rrca
        ld hl,sound_volume_envelopes
        call sound_choose_envelope
        ld (ix + CH_VOLUME_ENVELOPE + ENVELOPE_START),l
        ld (ix + CH_VOLUME_ENVELOPE + ENVELOPE_START + 1),h
        call sound_start_volume
        ld a,(ix + CH_EVENT + 1)
        or a
        ret z
        ld h,a
        ld l,(ix + CH_EVENT)
        ld (ix + CH_EVENT + 1),0
        jp kl_kick

; Entry: DE = the period, A = the tone envelope's number in bits 0 to 3.
; Exit: A = the mixer's tone bits, or 0 if the sound has no tone.
sound_start_pitch:
        and ENVELOPE_SIZE - 1
        ld c,a
        ld hl,sound_tone_envelopes
        call sound_choose_envelope
        ld (ix + CH_TONE_ENVELOPE + ENVELOPE_START),l
        ld (ix + CH_TONE_ENVELOPE + ENVELOPE_START + 1),h
        ld (ix + CH_TONE_ENVELOPE + ENVELOPE_SECTIONS),0
        jr nz,sound_start_period
        ld a,d
        or e
        or c
        ret z
        xor a
sound_start_period:
        push af
        ex de,hl
        call sound_set_period
        pop af
        call nz,sound_start_tone
        ld a,ALL_CHANNELS
        ret

; Entry: A = an envelope's number in bits 0 to 3, HL = the envelopes.
; Exit: HL = the envelope; or zero and the plain one, for number 0 or an empty one.
; Corrupts A only.
sound_choose_envelope:
        and ENVELOPE_SIZE - 1
        jr z,sound_choose_plain
        add a,a
        add a,a
        add a,a
        add a,a
        call kl_add_to_hl
        ld a,(hl)
        and SECTION_COUNT_MASK
        ret nz
sound_choose_plain:
        ld hl,sound_plain_envelope
        ret
