; Maths pack: random numbers. With the seed's halves called low and high, the next seed is
;   (low + 1) * RND_LOW_FACTOR + (high * RND_HIGH_FACTOR + RND_HIGH_STEP) * 65536
; modulo 2^32, which gives the sequence that programs get on a CPC.

RND_LOW_FACTOR          equ &8965
RND_HIGH_FACTOR         equ &F56C
RND_HIGH_STEP           equ &6C07
RND_FIRST_LOW           equ &6C07
RND_FIRST_HIGH          equ &8965
RND_PACE                equ 50          ; in fours of microseconds: games are timed by RND

; Starts the sequence afresh.
; Exit: HL corrupt; the other registers kept.
real_reset_rnd:
        ld hl,RND_FIRST_HIGH
        ld (real_seed+2),hl
        ld hl,RND_FIRST_LOW
        ld (real_seed),hl
        ret

; Starts the sequence that the real at HL stands for.
; Exit: AF, B, DE, HL and IX corrupt.
real_randomize:
        push hl
        call real_reset_rnd
        pop hl
        call real_sign
        ret z
        ld de,real_seed
        ld b,4
real_randomize_byte:
        ld a,(de)
        xor (hl)
        ld (de),a
        inc de
        inc hl
        djnz real_randomize_byte
        ret

; Puts the next random number, from 0 to below 1, at HL.
; Exit: carry; A, BC, DE and IX corrupt.
real_next_rnd:
        push hl
        ld b,RND_PACE
real_rnd_pause:
        djnz real_rnd_pause
        ld de,(real_seed+2)
        ld bc,RND_HIGH_FACTOR
        call real_multiply_words
        ld bc,RND_HIGH_STEP
        add hl,bc
        push hl
        ld de,(real_seed)
        ld bc,RND_LOW_FACTOR
        call real_multiply_words
        add hl,bc
        ld (real_seed),hl
        pop hl
        adc hl,de
        ld (real_seed+2),hl
        pop hl

; Puts the latest random number at HL again.
; Exit: carry; A, DE and IX corrupt.
real_last_rnd:
        push bc
        push hl
        pop ix
        ld (ix+REAL_EXPONENT),REAL_BIAS
        ld de,(real_seed)
        ld hl,(real_seed+2)
        ld bc,0
        call real_normalise
        pop bc
        ret

; DEHL = DE * BC, unsigned.
; Exit: A corrupt.
real_multiply_words:
        ld hl,0
        ld a,16
real_multiply_words_bit:
        add hl,hl
        rl e
        rl d
        jr nc,real_multiply_words_next
        add hl,bc
        jr nc,real_multiply_words_next
        inc de
real_multiply_words_next:
        dec a
        jr nz,real_multiply_words_bit
        ret
