; The firmware's public entries. MODEL (464 or 6128) chooses those that differ.
; Each routine's entry and exit conditions head its source in os/.

; Low jumpblock. The RST_ names are operands for the RST instruction.
RST_RESET               equ &0000
RST_LOW_JUMP            equ &0008
KL_LOW_PCHL             equ &000B
PCBC_INSTRUCTION        equ &000E
RST_SIDE_CALL           equ &0010
KL_SIDE_PCHL            equ &0013
PCDE_INSTRUCTION        equ &0016
RST_FAR_CALL            equ &0018
KL_FAR_PCHL             equ &001B
PCHL_INSTRUCTION        equ &001E
RST_RAM_LAM             equ &0020
KL_FAR_ICALL            equ &0023
RST_FIRM_JUMP           equ &0028
RST_USER                equ &0030
INTERRUPT_ENTRY         equ &0038
EXT_INTERRUPT           equ &003B

; High jumpblock
KL_U_ROM_ENABLE         equ &B900
KL_U_ROM_DISABLE        equ &B903
KL_L_ROM_ENABLE         equ &B906
KL_L_ROM_DISABLE        equ &B909
KL_ROM_RESTORE          equ &B90C
KL_ROM_SELECT           equ &B90F
KL_CURR_SELECTION       equ &B912
KL_PROBE_ROM            equ &B915
KL_ROM_DESELECT         equ &B918
KL_LDIR                 equ &B91B
KL_LDDR                 equ &B91E
KL_POLL_SYNCHRONOUS     equ &B921
KL_SCAN_NEEDED          equ &B92A

; Key manager
KM_INITIALISE           equ &BB00
KM_RESET                equ &BB03
KM_WAIT_CHAR            equ &BB06
KM_READ_CHAR            equ &BB09
KM_CHAR_RETURN          equ &BB0C
KM_SET_EXPAND           equ &BB0F
KM_GET_EXPAND           equ &BB12
KM_EXP_BUFFER           equ &BB15
KM_WAIT_KEY             equ &BB18
KM_READ_KEY             equ &BB1B
KM_TEST_KEY             equ &BB1E
KM_GET_STATE            equ &BB21
KM_GET_JOYSTICK         equ &BB24
KM_SET_TRANSLATE        equ &BB27
KM_GET_TRANSLATE        equ &BB2A
KM_SET_SHIFT            equ &BB2D
KM_GET_SHIFT            equ &BB30
KM_SET_CONTROL          equ &BB33
KM_GET_CONTROL          equ &BB36
KM_SET_REPEAT           equ &BB39
KM_GET_REPEAT           equ &BB3C
KM_SET_DELAY            equ &BB3F
KM_GET_DELAY            equ &BB42
KM_ARM_BREAK            equ &BB45
KM_DISARM_BREAK         equ &BB48
KM_BREAK_EVENT          equ &BB4B

; Text VDU
TXT_INITIALISE          equ &BB4E
TXT_RESET               equ &BB51
TXT_VDU_ENABLE          equ &BB54
TXT_VDU_DISABLE         equ &BB57
TXT_OUTPUT              equ &BB5A
TXT_WR_CHAR             equ &BB5D
TXT_RD_CHAR             equ &BB60
TXT_SET_GRAPHIC         equ &BB63
TXT_WIN_ENABLE          equ &BB66
TXT_GET_WINDOW          equ &BB69
TXT_CLEAR_WINDOW        equ &BB6C
TXT_SET_COLUMN          equ &BB6F
TXT_SET_ROW             equ &BB72
TXT_SET_CURSOR          equ &BB75
TXT_GET_CURSOR          equ &BB78
TXT_CUR_ENABLE          equ &BB7B
TXT_CUR_DISABLE         equ &BB7E
TXT_CUR_ON              equ &BB81
TXT_CUR_OFF             equ &BB84
TXT_VALIDATE            equ &BB87
TXT_PLACE_CURSOR        equ &BB8A
TXT_REMOVE_CURSOR       equ &BB8D
TXT_SET_PEN             equ &BB90
TXT_GET_PEN             equ &BB93
TXT_SET_PAPER           equ &BB96
TXT_GET_PAPER           equ &BB99
TXT_INVERSE             equ &BB9C
TXT_SET_BACK            equ &BB9F
TXT_GET_BACK            equ &BBA2
TXT_GET_MATRIX          equ &BBA5
TXT_SET_MATRIX          equ &BBA8
TXT_SET_M_TABLE         equ &BBAB
TXT_GET_M_TABLE         equ &BBAE
TXT_GET_CONTROLS        equ &BBB1
TXT_STR_SELECT          equ &BBB4
TXT_SWAP_STREAMS        equ &BBB7

; Graphics VDU
GRA_INITIALISE          equ &BBBA
GRA_RESET               equ &BBBD
GRA_MOVE_ABSOLUTE       equ &BBC0
GRA_MOVE_RELATIVE       equ &BBC3
GRA_ASK_CURSOR          equ &BBC6
GRA_SET_ORIGIN          equ &BBC9
GRA_GET_ORIGIN          equ &BBCC
GRA_WIN_WIDTH           equ &BBCF
GRA_WIN_HEIGHT          equ &BBD2
GRA_GET_W_WIDTH         equ &BBD5
GRA_GET_W_HEIGHT        equ &BBD8
GRA_CLEAR_WINDOW        equ &BBDB
GRA_SET_PEN             equ &BBDE
GRA_GET_PEN             equ &BBE1
GRA_SET_PAPER           equ &BBE4
GRA_GET_PAPER           equ &BBE7
GRA_PLOT_ABSOLUTE       equ &BBEA
GRA_PLOT_RELATIVE       equ &BBED
GRA_TEST_ABSOLUTE       equ &BBF0
GRA_TEST_RELATIVE       equ &BBF3
GRA_LINE_ABSOLUTE       equ &BBF6
GRA_LINE_RELATIVE       equ &BBF9
GRA_WR_CHAR             equ &BBFC

; Screen pack
SCR_INITIALISE          equ &BBFF
SCR_RESET               equ &BC02
SCR_SET_OFFSET          equ &BC05
SCR_SET_BASE            equ &BC08
SCR_GET_LOCATION        equ &BC0B
SCR_SET_MODE            equ &BC0E
SCR_GET_MODE            equ &BC11
SCR_CLEAR               equ &BC14
SCR_CHAR_LIMITS         equ &BC17
SCR_CHAR_POSITION       equ &BC1A
SCR_DOT_POSITION        equ &BC1D
SCR_NEXT_BYTE           equ &BC20
SCR_PREV_BYTE           equ &BC23
SCR_NEXT_LINE           equ &BC26
SCR_PREV_LINE           equ &BC29
SCR_INK_ENCODE          equ &BC2C
SCR_INK_DECODE          equ &BC2F
SCR_SET_INK             equ &BC32
SCR_GET_INK             equ &BC35
SCR_SET_BORDER          equ &BC38
SCR_GET_BORDER          equ &BC3B
SCR_SET_FLASHING        equ &BC3E
SCR_GET_FLASHING        equ &BC41
SCR_FILL_BOX            equ &BC44
SCR_FLOOD_BOX           equ &BC47
SCR_CHAR_INVERT         equ &BC4A
SCR_HW_ROLL             equ &BC4D
SCR_SW_ROLL             equ &BC50
SCR_UNPACK              equ &BC53
SCR_REPACK              equ &BC56
SCR_ACCESS              equ &BC59
SCR_PIXELS              equ &BC5C
SCR_HORIZONTAL          equ &BC5F
SCR_VERTICAL            equ &BC62

; Cassette manager. A disc system takes over CAS_IN_OPEN to CAS_CATALOG.
CAS_INITIALISE          equ &BC65
CAS_SET_SPEED           equ &BC68
CAS_NOISY               equ &BC6B
CAS_START_MOTOR         equ &BC6E
CAS_STOP_MOTOR          equ &BC71
CAS_RESTORE_MOTOR       equ &BC74
CAS_IN_OPEN             equ &BC77
CAS_IN_CLOSE            equ &BC7A
CAS_IN_ABANDON          equ &BC7D
CAS_IN_CHAR             equ &BC80
CAS_IN_DIRECT           equ &BC83
CAS_RETURN              equ &BC86
CAS_TEST_EOF            equ &BC89
CAS_OUT_OPEN            equ &BC8C
CAS_OUT_CLOSE           equ &BC8F
CAS_OUT_ABANDON         equ &BC92
CAS_OUT_CHAR            equ &BC95
CAS_OUT_DIRECT          equ &BC98
CAS_CATALOG             equ &BC9B
CAS_WRITE               equ &BC9E
CAS_READ                equ &BCA1
CAS_CHECK               equ &BCA4

; Sound manager
SOUND_RESET             equ &BCA7
SOUND_QUEUE             equ &BCAA
SOUND_CHECK             equ &BCAD
SOUND_ARM_EVENT         equ &BCB0
SOUND_RELEASE           equ &BCB3
SOUND_HOLD              equ &BCB6
SOUND_CONTINUE          equ &BCB9
SOUND_AMPL_ENVELOPE     equ &BCBC
SOUND_TONE_ENVELOPE     equ &BCBF
SOUND_A_ADDRESS         equ &BCC2
SOUND_T_ADDRESS         equ &BCC5

; Kernel
KL_CHOKE_OFF            equ &BCC8
KL_ROM_WALK             equ &BCCB
KL_INIT_BACK            equ &BCCE
KL_LOG_EXT              equ &BCD1
KL_FIND_COMMAND         equ &BCD4
KL_NEW_FRAME_FLY        equ &BCD7
KL_ADD_FRAME_FLY        equ &BCDA
KL_DEL_FRAME_FLY        equ &BCDD
KL_NEW_FAST_TICKER      equ &BCE0
KL_ADD_FAST_TICKER      equ &BCE3
KL_DEL_FAST_TICKER      equ &BCE6
KL_ADD_TICKER           equ &BCE9
KL_DEL_TICKER           equ &BCEC
KL_INIT_EVENT           equ &BCEF
KL_EVENT                equ &BCF2
KL_SYNC_RESET           equ &BCF5
KL_DEL_SYNCHRONOUS      equ &BCF8
KL_NEXT_SYNC            equ &BCFB
KL_DO_SYNC              equ &BCFE
KL_DONE_SYNC            equ &BD01
KL_EVENT_DISABLE        equ &BD04
KL_EVENT_ENABLE         equ &BD07
KL_DISARM_EVENT         equ &BD0A
KL_TIME_PLEASE          equ &BD0D
KL_TIME_SET             equ &BD10

; Machine pack
MC_BOOT_PROGRAM         equ &BD13
MC_START_PROGRAM        equ &BD16
MC_WAIT_FLYBACK         equ &BD19
MC_SET_MODE             equ &BD1C
MC_SCREEN_OFFSET        equ &BD1F
MC_CLEAR_INKS           equ &BD22
MC_SET_INKS             equ &BD25
MC_RESET_PRINTER        equ &BD28
MC_PRINT_CHAR           equ &BD2B
MC_BUSY_PRINTER         equ &BD2E
MC_SEND_PRINTER         equ &BD31
MC_SOUND_REGISTER       equ &BD34
JUMP_RESTORE            equ &BD37

; The entries that came with the 664. On a 464 their addresses belong to the line editor
; and the maths pack, so this firmware offers them below the main jumpblock instead.
        if MODEL = 464
LATER_ENTRIES           equ &BAD6
EDIT_LINE               equ &BD3A
MATHS_ENTRIES           equ &BD3D
MATHS_ENTRY_COUNT       equ 48
        else
LATER_ENTRIES           equ &BD3A
KL_BANK_SWITCH          equ &BD5B
EDIT_LINE               equ &BD5E
MATHS_ENTRIES           equ &BD61
MATHS_ENTRY_COUNT       equ 32
        endif
KM_SET_LOCKS            equ LATER_ENTRIES + 0
KM_FLUSH                equ LATER_ENTRIES + 3
TXT_ASK_STATE           equ LATER_ENTRIES + 6
GRA_DEFAULT             equ LATER_ENTRIES + 9
GRA_SET_BACK            equ LATER_ENTRIES + 12
GRA_SET_FIRST           equ LATER_ENTRIES + 15
GRA_SET_LINE_MASK       equ LATER_ENTRIES + 18
GRA_FROM_USER           equ LATER_ENTRIES + 21
GRA_FILL                equ LATER_ENTRIES + 24
SCR_SET_POSITION        equ LATER_ENTRIES + 27
MC_PRINT_TRANSLATION    equ LATER_ENTRIES + 30

; Indirections: the firmware calls these with the lower ROM on and the upper ROM off.
TXT_DRAW_CURSOR         equ &BDCD
TXT_UNDRAW_CURSOR       equ &BDD0
TXT_WRITE_CHAR          equ &BDD3
TXT_UNWRITE             equ &BDD6
TXT_OUT_ACTION          equ &BDD9
GRA_PLOT                equ &BDDC
GRA_TEST                equ &BDDF
GRA_LINE                equ &BDE2
SCR_READ                equ &BDE5
SCR_WRITE               equ &BDE8
SCR_MODE_CLEAR          equ &BDEB
KM_TEST_BREAK           equ &BDEE
MC_WAIT_PRINTER         equ &BDF1
KM_SCAN_KEYS            equ &BDF4
