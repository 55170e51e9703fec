; Values that pass between the ROMs.

; The class of an event block. A synchronous event keeps its priority in bits 1 to 4.
EVENT_NEAR              equ &01
EVENT_EXPRESS           equ &40
EVENT_ASYNCHRONOUS      equ &80

; Offsets in an event block
EVENT_COUNT             equ 2
EVENT_CLASS             equ 3
EVENT_ROUTINE           equ 4
EVENT_ROM               equ 6
EVENT_SIZE              equ 7
TICKER_EVENT            equ 6           ; where a ticker block holds its event block

; ROM select bytes of a far address that keep the current selection
FAR_BOTH_ROMS           equ &FC
FAR_UPPER_ROM           equ &FD
FAR_LOWER_ROM           equ &FE
FAR_NO_ROMS             equ &FF

; The head of an upper ROM
ROM_CLASS               equ &C000
ROM_MARK                equ &C001
ROM_NAME_TABLE          equ &C004
ROM_FIRST_ENTRY         equ &C006
ROM_FOREGROUND          equ &00
ROM_BACKGROUND          equ &01
ROM_BUILT_IN            equ &80

; What the key manager returns besides characters
KEY_FIRST_EXPANSION     equ &80
KEY_COPY                equ &E0
KEY_INSERT              equ &E1
KEY_BREAK_MARK          equ &EF         ; marks the place of a break event in the key buffer
KEY_UP                  equ &F0         ; then down, left, right; +4 with Shift, +8 with Control
KEY_ESCAPE              equ &FC
KEY_CAPS_LOCK           equ &FD
KEY_SHIFT_LOCK          equ &FE
KEY_IGNORED             equ &FF
KEY_NUMBER_ESCAPE       equ 66
