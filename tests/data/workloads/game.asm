; The work of a typical game: music and the keyboard under interrupts, a strip of scenery that
; scrolls, masked sprites, a pause, and waiting for the next frame.

                org &4000
                ld hl,interrupt
                call take_over
                ei

frame:          call await_vsync
                call scroll
                call draw_sprites
                ld bc,PAUSE
pause:          dec bc
                ld a,b
                or c
                jr nz,pause
                ld hl,ticks
                ld a,(hl)
await_tick:     cp (hl)
                jr z,await_tick
                jr frame

PAUSE           equ 150
SPRITES         equ 8
NEXT_LINE       equ 8           ; in the high byte of an address
MASKS           equ &C0         ; any page will do as the table of masks

; Moves the top row of characters a byte to the left. Changes AF, BC, DE and HL.
scroll:         ld a,high SCREEN
scroll_line:    ld h,a
                ld l,0
                ld d,h
                ld e,l
                ld c,(hl)
                push bc
                inc l
                rept 32
                ldi
                endm
                ld bc,47
                ldir
                ex de,hl
                pop bc
                ld (hl),c
                add a,NEXT_LINE
                jr nc,scroll_line
                ret

; Moves each sprite on, and draws it. Changes AF, BC, DE, HL and IX.
draw_sprites:   ld ix,places
                ld a,SPRITES
next_sprite:    push af
                inc (ix + 0)
                ld l,(ix + 0)
                ld h,(ix + 1)
                ld de,frame     ; and any bytes as a shape
                ld b,MASKS
sprite_line:    push hl
                rept 6
                ld a,(de)
                ld c,a
                ld a,(bc)
                and (hl)
                or c
                ld (hl),a
                inc de
                inc l
                endm
                pop hl
                ld a,h
                add a,NEXT_LINE
                ld h,a
                jr nc,sprite_line
                inc ix
                inc ix
                pop af
                dec a
                jr nz,next_sprite
                ret

interrupt:      push af
                push bc
                push de
                push hl
                ld hl,ticks
                inc (hl)
                ld b,high PPI_B
                in a,(c)
                rra
                push af
                call c,play_music
                pop af
                call c,scan_keys
                pop hl
                pop de
                pop bc
                pop af
                ei
                ret

; Reads the keyboard's ten lines into `keys`. Changes AF, BC, DE and HL.
scan_keys:      ld de,14 * 256
                call write_ay
                ld bc,PPI_CONTROL + &92
                out (c),c
                ld hl,keys
                ld c,&40
next_key_line:  ld b,high PPI_C
                out (c),c
                ld b,high PPI_A
                in a,(c)
                ld (hl),a
                inc hl
                inc c
                ld a,c
                cp &4A
                jr nz,next_key_line
                ld bc,PPI_CONTROL + &82
                out (c),c
                ret

ticks:          db 0
keys:           ds 10
places:         dw &C110, &C1A0, &C230, &C3C0, &C450, &C4E0, &C570, &C600

                include "common.asm"
