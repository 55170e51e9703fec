; One national model's keys and characters, for laying over the operating system.
; KEYBOARD is its country's telephone code.

        include "include/constants.asm"
        include "os/variables.asm"
        include "os/national/shared.asm"

        org 0
        if KEYBOARD = 44
        include "os/national/english.asm"
        endif
        if KEYBOARD = 33
        include "os/national/french.asm"
        endif
        if KEYBOARD = 34
        include "os/national/spanish.asm"
        endif
        if KEYBOARD = 45
        include "os/national/danish.asm"
        endif
