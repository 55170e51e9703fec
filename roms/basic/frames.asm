; BASIC's own stack.
;
; A frame's last byte is its size, which also tells its kind. Offsets count back from its end.

GOSUB_FRAME             equ 6
WHILE_FRAME             equ 7
EVENT_FRAME             equ 8
FOR_FRAME               equ 22
LOOP_SIZE_BITS          equ %10001      ; only the two loops' sizes have one of these set

FRAME_LINE              equ 3           ; current_line
FRAME_TEXT              equ 5           ; IY
FRAME_KEY               equ 7           ; the place of a loop's NEXT or WEND; an event's block
FRAME_PRIORITY          equ 8           ; that which an event interrupted
FRAME_DIRECTION         equ 8           ; the sign of a FOR's step
FRAME_VARIABLE          equ 10
FRAME_STEP              equ FRAME_VARIABLE + VALUE_SIZE
FRAME_LIMIT             equ FRAME_STEP + VALUE_SIZE

; Claims A bytes of the stack. Exit: DE = the first of them, HL = the new top. Keeps BC.
claim_stack:
        ld hl,(stack_top)
        ld e,a
        ld d,0
        ex de,hl
        add hl,de
        ld a,l
        sub low (interrupt_guard + 1)
        ld a,h
        sbc a,high (interrupt_guard + 1)
        jp nc,memory_full
        ld (stack_top),hl
        ret

; Pushes a frame of size A that leads back to IY, with the key DE. Exit: IX = its end.
push_keyed_frame:
        push de
        call push_frame
        pop de
        ld (ix-FRAME_KEY),e
        ld (ix-(FRAME_KEY-1)),d
        ret

; The same without a key. Operands that were waiting become its first bytes. Keeps B.
push_frame:
        ld c,a
        ld hl,(frame_top)
        ld (stack_top),hl
        call claim_stack
        ld (frame_top),hl
        push hl
        pop ix
        dec hl
        ld (hl),c
        ld de,(current_line)
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        push iy
        pop de
store_de_below:
        dec hl
        ld (hl),d
        dec hl
        ld (hl),e
        ret

; Steps down over the frame that ends at HL.
; Exit: IX = its end, HL = its start, C = its size (0 at the stack's base); Z and A = 0
; unless it is a loop's. Keeps DE.
previous_frame:
        push hl
        pop ix
        ld c,(ix-1)
        xor a
        ld b,a
        sbc hl,bc
        ld a,c
        and LOOP_SIZE_BITS
        ret

; Looks within the current subroutine for the loop with the key DE.
; Exit: carry if it is found; then IX = its end, HL = its start and later frames are gone.
; Keeps DE.
find_loop:
        ld hl,(frame_top)
find_loop_frame:
        call previous_frame
        ret z
        ld a,(ix-FRAME_KEY)
        cp e
        jr nz,find_loop_frame
        ld a,(ix-(FRAME_KEY-1))
        cp d
        jr nz,find_loop_frame
        ld (frame_top),ix
        ld (stack_top),ix
        scf
        ret

; Drops the loop with the key DE if it is running, since it is about to start again. Keeps DE.
drop_loop:
        call find_loop
        ret nc
; Cuts the stack back to HL. Keeps everything.
set_frame_top:
        ld (frame_top),hl
        ld (stack_top),hl
        ret

; Drops the top frame. Keeps DE.
drop_frame:
        ld hl,(frame_top)
        call previous_frame
        jr set_frame_top

; Goes back to the place kept in the frame that ends at IX. Keeps AF, BC, DE and IX.
jump_to_frame:
        ld l,(ix-FRAME_LINE)
        ld h,(ix-(FRAME_LINE-1))
        ld (current_line),hl
        ld l,(ix-FRAME_TEXT)
        ld h,(ix-(FRAME_TEXT-1))
        push hl
        pop iy
        ret
