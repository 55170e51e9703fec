; A BASIC that runs Locomotive BASIC 1.1 programs, as upper ROM 0. MODEL (464 or 6128)
; chooses where its variables lie.
;
; Conventions
; - IY points into the text being run, at the first token not yet used. Spaces are skipped
;   as soon as they are reached.
; - An expression's value is left in the accumulator: acc_type, then acc. A string is held
;   there as the address of its descriptor.
; - A command (cmd_) is entered with IY past its keyword and with A and the flags as
;   `current` leaves them. It returns with IY at the end of its statement.
; - A function (fn_) leaves its result in the accumulator; dispatch.asm says how each kind
;   gets its arguments.
; - A routine corrupts AF, BC, DE, HL and IX unless its heading says what it keeps. One that
;   does not parse keeps IY.
; - An error does not return: it resets both stacks.

        include "include/entries.asm"
        include "include/constants.asm"
        include "include/padding.asm"
        include "os/maths/entries.asm"
        include "basic/tokens.asm"
        include "basic/workspace.asm"

; Programs tell the two layouts apart by this.
        by_model    ROM_VERSION,            2, 0

; Passes over the two-byte instruction that follows, at the cost of BC.
skip_two macro
        db &01
        endm

; Idles for about this many microseconds, at the cost of A. Games are paced by the interpreter,
; so where this one is quicker than Locomotive's it waits.
pace macro microseconds
        ld a,microseconds / 4
        dec a
        jr nz,$ - 1
        endm

; A jump at an address that programs call in Locomotive's ROM (landmarks.asm says what for). It falls
; among unrelated code here.
entry_on macro model, address, routine
        if MODEL = model
        pad_to address
        jp routine
        endif
        endm

        org ROM_CLASS
        db ROM_BUILT_IN + ROM_FOREGROUND
        db 1, ROM_VERSION, 0            ; mark, version, modification
        dw rom_names

        include "basic/ready.asm"
        include "basic/errors.asm"
        include "basic/messages.asm"
        include "basic/syntax.asm"
        include "basic/execute.asm"
        include "basic/frames.asm"
        include "basic/loops.asm"
        include "basic/events.asm"
        include "basic/dispatch.asm"
        include "basic/expression.asm"
        include "basic/operators.asm"
        include "basic/accumulator.asm"
        include "basic/functions.asm"
        include "basic/variables.asm"
        include "basic/arrays.asm"
        include "basic/user_functions.asm"
        include "basic/heap.asm"
        include "basic/strings.asm"
        include "basic/memory.asm"
        include "basic/number_input.asm"
        include "basic/number_output.asm"
        include "basic/using.asm"
        include "basic/streams.asm"
        include "basic/print.asm"
        include "basic/input.asm"
        include "basic/keywords.asm"
        include "basic/landmarks.asm"
        include "basic/tokeniser.asm"
        include "basic/lister.asm"
        include "basic/program.asm"
        include "basic/files.asm"
        include "basic/program_files.asm"
        include "basic/text.asm"
        include "basic/graphics.asm"
        include "basic/sound.asm"
        include "basic/keyboard.asm"
        include "basic/machine.asm"

; Addresses wrap at the top of memory, so a ROM that is too long ends low.
rom_end:
        if rom_end - 1 < ROM_CLASS
        .error BASIC does not fit in 16K
        endif
