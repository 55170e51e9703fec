; The operating system: the 16K lower ROM. MODEL (464 or 6128) chooses the variable layout.
;
; An upper-case name is a jumpblock entry in RAM; the same name in lower case is the
; routine behind it. A routine's heading lists what it takes, what it gives back and what
; it corrupts; all other registers are preserved. BC' always holds the gate array's port
; and its last mode and ROM setting.

CHARACTER_SET           equ &3800

        include "include/entries.asm"
        include "include/ports.asm"
        include "include/constants.asm"
        include "include/padding.asm"
        include "os/variables.asm"

; Programs know the addresses that a CPC's jumpblock gives for some routines. They call one directly,
; put it back as a constant after borrowing its entry, or run its bytes as instructions, as
; CALL &BC06 does to move the screen. So a jump lies at each, among unrelated code.
entry_on macro model, address, routine
        if MODEL = model
        pad_to address
via_##routine:
        jp routine
        endif
        endm

; The start-up code and the jumpblock's lie at fixed addresses, so the kernel's helpers go where
; each model has room.
        org 0
        include "os/kernel/restarts.asm"
        include "os/kernel/resident.asm"
        if MODEL = 464
        include "os/kernel/helpers.asm"
        endif
        include "os/kernel/events.asm"
        include "os/kernel/commands.asm"
        include "os/machine/printer.asm"
        include "os/machine/startup.asm"
        include "os/machine/hardware.asm"
        if MODEL != 464
        include "os/kernel/helpers.asm"
        endif
        include "os/kernel/jumpblock.asm"
        include "os/keyboard/scan.asm"
        include "os/keyboard/characters.asm"
        include "os/keyboard/tables.asm"
        include "os/screen/modes.asm"
        include "os/screen/inks.asm"
        include "os/screen/addresses.asm"
        include "os/screen/blocks.asm"
        include "os/screen/pixels.asm"
        include "os/text/streams.asm"
        include "os/text/cursor.asm"
        include "os/text/characters.asm"
        include "os/text/controls.asm"
        include "os/graphics/coordinates.asm"
        include "os/graphics/points.asm"
        include "os/graphics/lines.asm"
        include "os/graphics/fill.asm"
        include "os/sound/queues.asm"
        include "os/sound/playing.asm"
        include "os/editor.asm"
        include "os/cassette/cassette.asm"
        include "os/maths/maths.asm"

os_code_end:
        include "os/kernel/landmarks.asm"
        pad_to CHARACTER_SET
        include "os/charset.asm"
