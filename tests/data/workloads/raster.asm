; The work of a raster demo: a screen split into frames of one line, each with a new address and new
; inks, and then lines that are cut by writes to the mode and to R1.

set_crtc        macro register,value
                ld bc,CRTC_SELECT + register
                out (c),c
                inc b
                ld c,value
                out (c),c
                endm

                org &4000
                ld hl,interrupt
                call take_over
                ei

SPLIT_LINES     equ 160
CUT_LINES       equ 40

frame:          call await_vsync
                call play_music
                ld hl,phase
                inc (hl)
                ld e,(hl)
                ; The next interrupt comes 18 lines before the frame's first line.
                halt
                di
                ld b,216
await_top:      nop
                djnz await_top
                set_crtc 4,0
                set_crtc 9,0

                ld d,SPLIT_LINES
split_line:     ld bc,CRTC_SELECT + 13
                out (c),c
                inc b
                out (c),e
                ld bc,GATE_ARRAY
                ld a,e
                and &1F
                or &40
                out (c),c
                out (c),a
                inc c
                xor 5
                out (c),c
                out (c),a
                ld a,e
                add a,3
                ld e,a
                ds 17                ; to make 64 µs
                dec d
                jr nz,split_line

                set_crtc 9,7
                set_crtc 4,18
                set_crtc 7,10
                ld d,CUT_LINES
cut_line:       ld bc,CRTC_SELECT + 1
                out (c),c
                inc b
                ld a,d
                and 7
                add a,33
                out (c),a
                ld b,high GATE_ARRAY
                and 1
                or MODE_0_NO_ROMS
                out (c),a
                ds 33
                dec d
                jr nz,cut_line
                ei
                jp frame

interrupt:      ei
                ret

phase:          db 0

                include "common.asm"
