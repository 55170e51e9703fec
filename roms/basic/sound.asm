; Sound.

SOUND_CHANNELS          equ sound_block
SOUND_VOLUME_SHAPE      equ sound_block + 1
SOUND_PERIOD            equ sound_block + 3
SOUND_NOISE             equ sound_block + 5
SOUND_DURATION          equ sound_block + 7

DEFAULT_DURATION        equ 20
DEFAULT_VOLUME          equ 12
NOISE_LIMIT             equ 32
PERIOD_HIGH_LIMIT       equ &10         ; a period has twelve bits
CHANNEL_BITS_LIMIT      equ 8

ENVELOPE_SECTIONS       equ 5
ENVELOPE_REPEATS        equ &80         ; with the number of a tone envelope's sections
ENVELOPE_HARDWARE       equ &80         ; in place of a count of volume steps
ENVELOPE_ABSOLUTE       equ &F0         ; in place of a count of tone steps

cmd_sound:
        call get_byte
        ld (SOUND_CHANNELS),a
        call expect_comma
        call get_period
        ld (SOUND_PERIOD),hl
        ld hl,DEFAULT_DURATION
        call accept_comma
        call z,get_integer
        ld (SOUND_DURATION),hl
        call accept_argument
        ld a,DEFAULT_VOLUME
        call z,get_nibble
        ld d,a
        call optional_envelope
        ld l,a
        call optional_envelope
        ld h,a
        ld (SOUND_VOLUME_SHAPE),hl
        ld e,0
        call accept_comma
        jr nz,sound_complete
        ld a,NOISE_LIMIT
        call get_below
        ld e,a
sound_complete:
        ld (SOUND_NOISE),de             ; and the volume
        call expect_end
sound_wait:
        ld hl,sound_block
        call SOUND_QUEUE
        ret c
        call KL_POLL_SYNCHRONOUS        ; an event that runs a subroutine starts SOUND again
        call c,run_events
        jr sound_wait

; Exit: A = the next argument, from 0 to 15, or 0 if it is left out. Keeps BC, DE and HL.
optional_envelope:
        call accept_argument
        ld a,0
        ret nz
        jp get_nibble

; Exit: HL = a tone period. Keeps BC and DE.
get_period:
        call get_integer
        ld a,h
        cp PERIOD_HIGH_LIMIT
        ret c
        jp improper_argument

cmd_release:
        ld a,CHANNEL_BITS_LIMIT
        call get_below
        jp SOUND_RELEASE

fn_sq:
        call to_channel
        call SOUND_CHECK
        jp set_byte

; Exit: A = the accumulator, which must be 1, 2 or 4.
to_channel:
        call to_byte
        cp 4
        ret z
        dec a
        cp 2
        inc a
        ret c
        jp improper_argument

cmd_env:
        call get_byte
        ld de,volume_section
        ld c,0
        call get_envelope
        jp SOUND_AMPL_ENVELOPE

cmd_ent:
        call get_integer
        ld a,h
        and ENVELOPE_REPEATS
        ld c,a
        call absolute_hl
        call need_byte
        ld de,tone_section
        call get_envelope
        jp SOUND_TONE_ENVELOPE

; Reads the sections of envelope A with the routine DE, adding their number to C.
; Exit: A = the envelope's number, HL = its block.
get_envelope:
        push af
        dec a
        cp 15
        jp nc,improper_argument
        ld hl,envelope_block + 1
        ld b,ENVELOPE_SECTIONS
get_envelope_section:
        call accept_comma
        jr nz,get_envelope_end
        inc c
        push de
        ld a,T_EQUAL
        call accept
        call PCDE_INSTRUCTION
        pop de
        djnz get_envelope_section
get_envelope_end:
        call expect_end
        ld hl,envelope_block
        ld (hl),c
        pop af
        ret

; These two read a section to HL, and step HL past it. Entry: Z after an equals sign. Keep BC.
volume_section:
        ld a,ENVELOPE_HARDWARE
        jr nz,stepped_section
        call get_nibble
        or ENVELOPE_HARDWARE
        ld (hl),a
        inc hl
        ex de,hl
        call comma_address
        ex de,hl
        jp store_de

tone_section:
        ld a,ENVELOPE_ABSOLUTE
        jr nz,stepped_section
        ex de,hl
        call get_period
        ld a,h
        or ENVELOPE_ABSOLUTE
        jr section_rest
stepped_section:
        call get_below
        push af
        ex de,hl
        call comma_integer
        ld a,l
        rla
        sbc a,a
        cp h
        jp nz,improper_argument
        pop af
section_rest:
        ex de,hl
        ld (hl),a
        inc hl
        call comma_byte
        ld d,a
        jp store_de
