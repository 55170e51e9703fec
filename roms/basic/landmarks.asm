; Tools that turn a BASIC program into a binary file put a loader before it. That sets the program's
; pointers, and then jumps to where the ROM of a 464, a 6128 or a 664 runs a program.

landmark macro address, routine
        if $ > address
        .error The code runs past a fixed address
        endif
        defs address - $, &FF
        jp routine
        endm

        if MODEL = 464
        landmark &E9BD, run_placed_program
        else
        landmark &EA78, run_placed_program
        landmark &EA7D, run_placed_program
        endif

; Runs a program that machine code has put in memory. Does not return.
run_placed_program:
        ld sp,MACHINE_STACK
        ld hl,program_linked
        ld (hl),h                       ; its tokens may hold anything
        call arm_break
        ld hl,(program_base)
        jp run_from
