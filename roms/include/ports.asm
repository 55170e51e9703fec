; The hardware. A port's name is the high byte of its address, to be loaded into B.

PORT_GATE_ARRAY         equ &7F
GA_SELECT_PEN           equ &00
GA_BORDER               equ &10
GA_SET_COLOUR           equ &40
GA_CONFIGURE            equ &80         ; plus the mode and the next two
GA_LOWER_ROM_OFF        equ &04
GA_UPPER_ROM_OFF        equ &08
GA_MODE_MASK            equ &03
GA_RAM_BANKS            equ &C0

PORT_CRTC_SELECT        equ &BC
PORT_CRTC_WRITE         equ &BD
CRTC_START_HIGH         equ 12
CRTC_START_LOW          equ 13

PORT_ROM_SELECT         equ &DF

PORT_PRINTER            equ &EF
PRINTER_STROBE          equ &80

PORT_PPI_A              equ &F4         ; the sound chip's data bus
PORT_PPI_B              equ &F5
PPI_B_VSYNC             equ &01
PPI_B_50_HZ             equ &10
PPI_B_PRINTER_BUSY      equ &40
PPI_B_TAPE_IN           equ &80
PORT_PPI_C              equ &F6         ; bits 0 to 3 choose a keyboard line
PPI_C_MOTOR             equ &10
PPI_C_TAPE_OUT          equ &20
PPI_C_PSG_READ          equ &40
PPI_C_PSG_WRITE         equ &80
PPI_C_PSG_SELECT        equ &C0
PORT_PPI_CONTROL        equ &F7
PPI_A_OUTPUT            equ &82
PPI_A_INPUT             equ &92

PSG_TONE                equ 0           ; two registers for each channel
PSG_NOISE               equ 6
PSG_MIXER               equ 7
PSG_VOLUME              equ 8           ; one register for each channel
PSG_ENVELOPE_PERIOD     equ 11
PSG_ENVELOPE_SHAPE      equ 13
PSG_KEYBOARD            equ 14

; The disc interface decodes the low byte too, so these are whole addresses.
PORT_FDC_MOTOR          equ &FA7E
PORT_FDC_STATUS         equ &FB7E
PORT_FDC_DATA           equ &FB7F

PORT_PERIPHERAL_RESET   equ &F8FF
