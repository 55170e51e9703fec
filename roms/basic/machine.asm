; Memory, ports and machine code.

CALL_ARGUMENT_LIMIT     equ 32
JP_OPCODE               equ &C3
INTERRUPT_TARGET        equ INTERRUPT_ENTRY + 1

fn_peek:
        call to_address
        rst RST_RAM_LAM
        jp set_byte

cmd_poke:
        call get_address
        call comma_byte
        ld (hl),a
        ret

fn_inp:
        call to_address
        ld b,h
        ld c,l
        in a,(c)
        jp set_byte

cmd_out:
        call get_port_and_byte
        out (c),a
        ret

cmd_wait:
        call get_port_and_byte
        ld d,a
        call accept_comma
        ld a,0
        call z,get_byte
        ld e,a
wait_for_port:
        in a,(c)
        xor e
        and d
        jr z,wait_for_port
        ret

; Exit: BC = a port, A = a byte.
get_port_and_byte:
        call get_address
        ld b,h
        ld c,l
        jp comma_byte

; Carries out the bar command at IY.
call_rsx:
        push iy
        pop hl
        inc hl
        inc hl
        call KL_FIND_COMMAND
        ld a,ERROR_UNKNOWN_COMMAND
        jp nc,raise
        call skip_token
        jr call_routine

cmd_call:
        call get_address
        ld c,FAR_NO_ROMS
; Calls HL in the ROM state C with the arguments at IY. The routine gets A = their number,
; IX pointing to the last, DE = its value, and HL pointing past the statement, where assemblers
; look for their source. A string is passed as its descriptor's address.
call_routine:
        ld (call_address),hl
        ld a,c
        ld (call_address + 2),a
        ld (call_stack),sp
        ld b,CALL_ARGUMENT_LIMIT
call_argument:
        call accept_comma
        jr nz,call_now
        push bc
        call evaluate
        call argument_word
        pop bc
        push hl
        djnz call_argument
call_now:
        call expect_end
        ld (call_text),iy
        call remove_interrupt_guard
        ex de,hl
        ld ix,0
        add ix,sp
        ld a,CALL_ARGUMENT_LIMIT
        sub b
        or a
        ld hl,(call_text)
        ld iy,(call_iy)
        rst RST_FAR_CALL
        dw call_address
        ld (call_iy),iy
        ld sp,(call_stack)
        call install_interrupt_guard
        ld iy,(call_text)
        ld de,temporaries
        jp release_down_to

; Exit: HL = what a routine is given for the accumulator.
argument_word:
        ld a,(acc_type)
        cp TYPE_STRING
        jp nz,to_address
        ld hl,(acc)
        jp detach_string

; Music players that take over the interrupt often corrupt IY, which Locomotive's BASIC gets
; away with. While BASIC runs, such a handler is called through this guard, copied to RAM;
; machine code always finds the vector as it left it.
guard_code:
        push ix
        push iy
        call 0
guard_return:
        pop iy
        pop ix
        ret
guard_target            equ interrupt_guard + guard_return - guard_code - 2

; Puts the guard before the interrupt's handler, unless that is the firmware's.
install_interrupt_guard:
        ld a,(INTERRUPT_ENTRY)
        cp JP_OPCODE
        ret nz
        ld hl,(INTERRUPT_TARGET)
        ld a,h
        cp high KL_U_ROM_ENABLE
        ret z
        ld de,interrupt_guard
        call compare_hl_de
        ret z
        push hl
        ld hl,guard_code
        ld bc,GUARD_SIZE
        ldir
        pop hl
        ld (guard_target),hl
        ld hl,interrupt_guard
        ld (INTERRUPT_TARGET),hl
        ret

; Keeps BC, DE and HL.
remove_interrupt_guard:
        ld a,(INTERRUPT_TARGET + 1)
        cp high interrupt_guard
        ret nz
        ld a,(INTERRUPT_TARGET)
        cp low interrupt_guard
        ret nz
        push hl
        ld hl,(guard_target)
        ld (INTERRUPT_TARGET),hl
        pop hl
        ret
