; For code that must lie where programs expect it.

UNUSED                  equ &FF

; Fills the ROM up to an address that is fixed.
pad_to  macro address
        if $ > (address)
        .error The code runs past a fixed address
        endif
        defs 0 + (address) - $, UNUSED
        endm
