; Tools that turn a BASIC program into a binary file put a loader before it. That sets the program's
; pointers, and then jumps to where the ROM of a 464, a 6128 or a 664 runs a program. Protected
; loaders, which have restarted the firmware, first call set_memory_limits and forget_error.

        entry_on 464, &E9BD, run_placed_program
        entry_on 464, &E9E3, resume_placed_program
        entry_on 6128, &EA78, run_placed_program
        entry_on 6128, &EA7D, run_placed_program
        entry_on 6128, &EA9E, resume_placed_program

; Runs a program that machine code has put in memory. Does not return.
run_placed_program:
        ld sp,MACHINE_STACK
        call take_placed_program
        ld hl,(program_base)
        jp run_from

; As above, but from the line after DE, and with the variables as they are.
resume_placed_program:
        ld sp,MACHINE_STACK
        push de
        call take_placed_program
        call forget_positions
        pop hl
        jp run_from_line

take_placed_program:
        ld hl,program_linked
        ld (hl),h                       ; its tokens may hold anything
        jp arm_break

; Bar commands that programs add raise their errors with the number in E on a 464, and in A on a 6128.
        if MODEL = 464
raise_e:
        ld a,e
        jp raise
        endif

forget_error:
        xor a
        ld (error_number),a
        ld h,a
        ld l,a
        ld (error_line),hl
        ret
