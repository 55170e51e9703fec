; A diamond that the joystick or the cursor keys move along the top of the screen.
; Build it with:  pasmo --amsdos sprite.asm sprite.bin sprite.sym

KM_TEST_KEY     equ &BB1E
TXT_OUTPUT      equ &BB5A
SCR_SET_MODE    equ &BC0E
MC_WAIT_FLYBACK equ &BD19

KEY_RIGHT       equ 1
JOYSTICK_RIGHT  equ 75
SPRITE_ROW      equ &C000 + 2*80        ; the third row of text
LAST_COLUMN     equ 78

        org &4000

start:  ld a,1
        call SCR_SET_MODE
        ld hl,title
        call print
main:   call MC_WAIT_FLYBACK
        call draw
drawn:  halt                            ; let the flyback end
        halt
        ld a,KEY_RIGHT
        call KM_TEST_KEY
        ld a,JOYSTICK_RIGHT
        call z,KM_TEST_KEY
        jr z,main
        ld a,(column)
        call next_column
        ld (column),a
        jr main

; Entry: A = a column. Exit: A = the one to its right, or the same at the edge.
next_column:
        cp LAST_COLUMN
        adc a,0
        ret

; Draws the sprite at (column), with a blank byte to its left that wipes its trail.
draw:   ld hl,(column)
        ld de,SPRITE_ROW - 1
        add hl,de
        ld de,pixels
        ex de,hl
draw_line:
        push de
        ld bc,3
        ldir
        pop de
        ld a,d
        add a,8                         ; the next line down is 2K on
        ld d,a
        jr nc,draw_line
        ret

; Entry: HL = text that ends with 0.
print:  ld a,(hl)
        or a
        ret z
        call TXT_OUTPUT
        inc hl
        jr print

column: dw 1
title:  db "Push right",0
pixels: db 0,&10,&80, 0,&30,&C0, 0,&70,&E0, 0,&F0,&F0
        db 0,&F0,&F0, 0,&70,&E0, 0,&30,&C0, 0,&10,&80

        end start
