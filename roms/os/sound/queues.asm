; The sound queues, and the envelopes' store. Sounds are played from the interrupt, so the
; queues are changed with interrupts off.

CHANNEL_COUNT           equ 3
ALL_CHANNELS            equ 7
SOUND_FLUSH             equ &80         ; in a sound's status byte
QUEUE_LENGTH            equ 4
ENVELOPE_SIZE           equ 16
MIXER_ALL_OFF           equ &3F

; A channel, at IX
CHANNEL_SIZE            equ &3F
CH_NUMBER               equ 0
CH_BIT                  equ 1
CH_VOLUME_ENVELOPE      equ 2           ; two ENVELOPE_ records
CH_TONE_ENVELOPE        equ 9
CH_DURATION             equ 16          ; hundredths left, or minus the envelope's repeats
CH_VOLUME               equ 18
CH_PERIOD               equ 19
CH_QUEUED               equ &1A
CH_HEAD                 equ &1B
CH_EVENT                equ &1D         ; the armed event block, or 0
CH_QUEUE                equ &1F

; A queued sound
SOUND_SIZE              equ 8
SOUND_HOLD_BIT          equ 3           ; of its first byte; bits 0 to 2 are its rendezvous

; Silences the channels and empties their queues. Corrupts AF, BC, DE, HL.
sound_reset:
        push ix
        di
        ld hl,0
        ld (sound_held),hl              ; and sound_active
        ld a,MIXER_ALL_OFF
        ld (sound_mixer),a
        ld hl,sound_channels
        ld de,1 * 256 + 0
sound_reset_channel:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld b,CHANNEL_SIZE - 2
        call kl_clear
        inc e
        sla d
        bit CHANNEL_COUNT,d
        jr z,sound_reset_channel
        ld a,ALL_CHANNELS
        ld hl,sound_silence
sound_each_then_return:
        call sound_each_channel
sound_return:
        pop ix
        ei
        ret

; Calls a routine with IX at each of some channels. It gets DE, and may corrupt
; AF, BC, DE, HL.
; Entry: A = the channels, HL = the routine. Corrupts AF, BC, IX.
sound_each_channel:
        ld ix,sound_channels
        and ALL_CHANNELS
        ret z
sound_next_channel:
        srl a
        jr nc,sound_skip_channel
        push af
        push de
        push hl
        call PCHL_INSTRUCTION
        pop hl
        pop de
        pop af
        ret z
sound_skip_channel:
        ld bc,CHANNEL_SIZE
        add ix,bc
        jr sound_next_channel

; Finds the first of some channels, and turns interrupts off.
; Entry: A = the channels. Exit: IX = the channel; zero if there is none. Corrupts AF, DE.
sound_find_channel:
        and ALL_CHANNELS
        ret z
        di
        ld ix,sound_channels - CHANNEL_SIZE
        ld de,CHANNEL_SIZE
sound_find_next:
        add ix,de
        rra
        jr nc,sound_find_next
        ret

; Stops all sound until SOUND CONTINUE.
; Exit: carry if any was playing. Corrupts AF, BC, HL.
sound_hold:
        di
        ld hl,sound_active
        ld a,(hl)
        or a
        jr z,sound_hold_done
        ld (hl),0
        ld (sound_held),a
        push ix
        ld a,ALL_CHANNELS
        ld hl,sound_mute
        call sound_each_channel
        pop ix
        scf
sound_hold_done:
        ei
        ret

; Carries on with held sounds. Corrupts AF, BC, IX.
sound_continue:
        ld a,(sound_held)
        or a
        ret z
        push hl
        di
        ld l,0
        ld h,a
        ld (sound_held),hl              ; and sound_active
        ld hl,sound_divider
        ld (hl),INTERRUPTS_PER_STEP
        ld hl,sound_send_volume
        call sound_each_channel
        pop hl
        ei
        ret

; Entry: HL = a sound: status, volume envelope, tone envelope, period (2), noise, volume,
; duration (2). Exit: carry if it was queued, else HL is kept. Corrupts AF, BC, DE, HL, IX.
sound_queue:
        call sound_continue
        di
        ex de,hl
        ld a,(de)
        ld hl,sound_flush_channel
        or a
        call m,sound_each_channel
        ld ix,sound_channels + CHANNEL_SIZE * (CHANNEL_COUNT - 1)
        ld a,(de)
        ld bc,-CHANNEL_SIZE
        ld l,a
        ld h,CHANNEL_COUNT
sound_check_room:
        ld a,(ix + CH_BIT)
        and l
        jr z,sound_has_room
        ld a,(ix + CH_QUEUED)
        cp QUEUE_LENGTH
        jr nc,sound_queue_done
sound_has_room:
        add ix,bc
        dec h
        jr nz,sound_check_room
        ld a,(de)
        ld hl,sound_append
        call sound_each_channel
        scf
sound_queue_done:
        ex de,hl
        ei
        ret

; Entry: IX = a channel with room, DE = a sound as for SOUND QUEUE.
sound_append:
        ld (ix + CH_EVENT + 1),0
        ld a,(ix + CH_QUEUED)
        inc (ix + CH_QUEUED)
        call sound_queue_place
        ex de,hl
        ; Sending a sound to several channels makes them wait for each other.
        ld a,(hl)
        rrca
        rrca
        rrca
        ld c,a
        ld a,(hl)
        and ALL_CHANNELS
        or c
        or (ix + CH_BIT)
        xor (ix + CH_BIT)
        and ALL_CHANNELS + (1 shl SOUND_HOLD_BIT)
        ld (de),a
        inc hl
        inc de
        ld a,(hl)
        inc hl
        add a,a
        add a,a
        add a,a
        add a,a
        xor (hl)
        and &F0
        xor (hl)
        ld (de),a
        inc hl
        inc de
        ld bc,SOUND_SIZE - 2
        ldir
        ld a,(ix + CH_QUEUED)
        dec a
        ret nz
        jp sound_try_start

; Entry: IX = a channel. Exit: A = the first byte of its first queued sound, and HL = its
; address; no carry, and A = 0, if there is none.
sound_queue_head:
        xor a
        cp (ix + CH_QUEUED)
        ret nc
        call sound_queue_place
        ld a,(hl)
        scf
        ret

; Entry: IX = a channel, A = a place in its queue. Exit: HL = its address. Corrupts AF.
sound_queue_place:
        add a,(ix + CH_HEAD)
        and QUEUE_LENGTH - 1
        add a,a
        add a,a
        add a,a
        add a,CH_QUEUE
        push ix
        pop hl
        jp kl_add_to_hl

; Lets sounds that were queued with the hold bit play.
; Entry: A = the channels. Corrupts AF, DE, HL, IX.
sound_release:
        and ALL_CHANNELS
        ret z
        push bc
        push af
        call sound_continue
        pop af
        di
        ld hl,sound_release_head
        call sound_each_channel
        pop bc
        ei
        ret
sound_release_head:
        call sound_queue_head
        bit SOUND_HOLD_BIT,a
        ret z
        res SOUND_HOLD_BIT,(hl)
        jp sound_try_start

; Also disarms the channel's event.
; Entry: A = a channel's bit. Exit: A = its status: bits 0 to 2, the free places; 3 to 5,
; the rendezvous it waits for; 6, held; 7, playing. Corrupts F, BC, DE, HL.
sound_check:
        push ix
        call sound_find_channel
        jr z,sound_check_done
        ld (ix + CH_EVENT + 1),0
        call sound_is_playing
        ld a,&80
        jr nz,sound_check_room_left
        call sound_queue_head
        bit SOUND_HOLD_BIT,a
        jr z,sound_check_waiting
        ld a,1 shl SOUND_HOLD_BIT
sound_check_waiting:
        add a,a
        add a,a
        add a,a
sound_check_room_left:
        add a,QUEUE_LENGTH
        sub (ix + CH_QUEUED)
sound_check_done:
        jp sound_return

; Kicks an event, once, when a channel's queue has room.
; Entry: A = the channel's bit, HL = the event block. Corrupts AF, BC, DE, HL.
sound_arm_event:
        push ix
        call sound_find_channel
        jr z,sound_check_done
        ld (ix + CH_EVENT),l
        ld (ix + CH_EVENT + 1),h
        ld a,(ix + CH_QUEUED)
        cp QUEUE_LENGTH
        jr nc,sound_check_done
        ld (ix + CH_EVENT + 1),0
        call kl_event
        jr sound_check_done

; Entry: A = an envelope's number, HL = its 16 bytes.
; Exit: carry and HL = the address after them, if the number is from 1 to 15.
; Corrupt F, DE; and if so A, BC.
sound_ampl_envelope:
        ld de,sound_volume_envelopes
        jr sound_store_envelope
sound_tone_envelope:
        ld de,sound_tone_envelopes
sound_store_envelope:
        ex de,hl
        call sound_find_envelope
        ex de,hl
        ret nc
        ldir
        ret

; Entry: A = an envelope's number.
; Exit: carry, HL = its address and BC = its size, if the number is from 1 to 15.
; Corrupt AF, HL.
sound_a_address:
        ld hl,sound_volume_envelopes
        jr sound_find_envelope
sound_t_address:
        ld hl,sound_tone_envelopes
sound_find_envelope:
        dec a
        cp ENVELOPE_SIZE - 1
        inc a
        ret nc
        rept 4
        add a,a
        endm
        call kl_add_to_hl
        ld bc,ENVELOPE_SIZE
        scf
        ret
