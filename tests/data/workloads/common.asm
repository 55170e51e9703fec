; What the machine code workloads share. Each takes the machine over from the firmware.

SCREEN          equ &C000
GATE_ARRAY      equ &7F00
CRTC_SELECT     equ &BC00
PPI_A           equ &F400
PPI_B           equ &F500
PPI_C           equ &F600
PPI_CONTROL     equ &F700
INTERRUPT_ENTRY equ &0038
MODE_0_NO_ROMS  equ &8C

; Sends interrupts to HL, and fills the screen with a pattern. Interrupts are left off.
take_over:      di
                ld a,&C3
                ld (INTERRUPT_ENTRY),a
                ld (INTERRUPT_ENTRY + 1),hl
                ld bc,GATE_ARRAY + MODE_0_NO_ROMS
                out (c),c
                ld hl,SCREEN
next_byte:      ld a,h
                xor l
                ld (hl),a
                inc hl
                bit 7,h
                jr nz,next_byte
                ret

; Returns once VSYNC is on. Changes AF and B.
await_vsync:    ld b,high PPI_B
poll_vsync:     in a,(c)
                rra
                jr nc,poll_vsync
                ret

; Writes E to the AY's register D, and leaves that selected. Changes BC.
write_ay:       ld b,high PPI_A
                out (c),d
                ld bc,PPI_C + &C0
                out (c),c
                ld c,0
                out (c),c
                ld b,high PPI_A
                out (c),e
                ld bc,PPI_C + &80
                out (c),c
                ld c,0
                out (c),c
                ret

; Writes all of the AY's registers, as a music player does: two tones that slide, and noise.
; Changes AF, BC, DE and HL.
play_music:     ld hl,sound
                inc (hl)
                ld a,(hl)
                cpl
                ld (sound + 2),a
                ld d,0
next_register:  ld e,(hl)
                call write_ay
                inc hl
                inc d
                ld a,d
                cp SOUND_REGISTERS
                jr nz,next_register
                ret

sound:          db 0,1, 0,0, 0,0, 6, %00011100, 13,12,9, 0,0
SOUND_REGISTERS equ $ - sound
