; The disc system's variables. Loaders read and change these, so each that is documented
; keeps its place.

; Those of the sector level, at fixed addresses.
bios_variables          equ &BE40
bios_drive_headers      equ &BE40       ; -> drive A's header
bios_parameters         equ &BE42       ; -> drive A's parameter block
bios_timings            equ &BE44
bios_motor_on_time      equ &BE44       ; in fiftieths of a second
bios_motor_off_time     equ &BE46
bios_write_off_time     equ &BE48       ; in tens of microseconds
bios_settle_time        equ &BE49       ; in milliseconds
bios_step_time          equ &BE4A
bios_result_count       equ &BE4B
bios_result             equ &BE4C       ; the controller's last result: ST0, ST1, ST2, C, H, R, N
bios_result_sector      equ bios_result + 5
dos_entry_number        equ &BE53       ; how far a search of the directory has come
dos_last_block_high     equ &BE55       ; the active drive's, kept here for speed
cache_drive             equ &BE56       ; which sector the sector buffer holds
cache_track             equ &BE57
cache_sector            equ &BE58
cache_is_changed        equ &BE5D
cache_is_valid          equ &BE5E
bios_motor_is_on        equ &BE5F
dos_directory_buffer    equ &BE60       ; -> 128 bytes
dos_sector_buffer       equ &BE62       ; -> 512 bytes
bios_retries            equ &BE66
bios_ticker             equ &BE67       ; stops the motor
bios_sector             equ &BE74
bios_command            equ &BE75
bios_buffer             equ &BE76
bios_is_silent          equ &BE78
dos_work_area           equ &BE7D
dos_hook                equ &BE7F       ; a RET, or a program's jump: see dos_dispatch
BIOS_VARIABLES_SIZE     equ &40

; The work area, by offset from IY. It is taken from the top of memory, usually at &A700.
WORK_DRIVE              equ &000        ; the default drive and user
WORK_USER               equ &001
WORK_ACTIVE_DRIVE       equ &002
WORK_ACTIVE_HEADER      equ &003
WORK_IS_IN_USE          equ &005        ; the active drive has a file open
WORK_STACK              equ &006        ; where an error returns from
WORK_INPUT_FILE         equ &008
WORK_OUTPUT_FILE        equ &02C
WORK_INPUT              equ &050
WORK_OUTPUT             equ &09A
WORK_RECORD             equ &0E4        ; 128 bytes, which also hold names being parsed:
WORK_NAME               equ WORK_RECORD
WORK_OTHER_NAME         equ WORK_RECORD + &10
WORK_TAPE_ENTRIES       equ &164
WORK_FAR_ADDRESS        equ &18B
WORK_PARAMETERS         equ &190
WORK_HEADERS            equ &210
WORK_DIRECTORY          equ &230
WORK_SECTOR             equ &2B0
WORK_MAP_OVERFLOW       equ &4B0        ; for each drive, the rest of a big disc's map of blocks
MAP_OVERFLOW_SIZE       equ &20
WORK_SIZE               equ &500

DRIVES                  equ 2
RECORD_SIZE             equ 128

; A drive's parameter block: CP/M's, then the physical format.
DISC_RECORDS_PER_TRACK  equ 0
DISC_BLOCK_SHIFT        equ 2
DISC_BLOCK_MASK         equ 3
DISC_EXTENT_MASK        equ 4
DISC_LAST_BLOCK         equ 5
DISC_LAST_ENTRY         equ 7
DISC_DIRECTORY_BLOCKS   equ 9           ; a bit for each, from the top bit of the first byte
DISC_CHECKED_RECORDS    equ 11
DISC_RESERVED_TRACKS    equ 13
DISC_BIG_FORMAT         equ 14          ; BIG_FORMAT plus the sides, in a byte that is otherwise 0
DISC_FIRST_SECTOR       equ 15
DISC_SECTORS            equ 16
DISC_GAP                equ 17
DISC_FORMAT_GAP         equ 18
DISC_FILLER             equ 19
DISC_SIZE_CODE          equ 20
DISC_RECORDS_PER_SECTOR equ 21
DISC_FORMAT_SIZE        equ 22
DISC_TRACK              equ 22          ; where the head is
DISC_IS_ALIGNED         equ 23          ; 0 until the head has been to track 0
DISC_IS_FIXED           equ 24          ; 0 to have the format found out for each disc
DISC_CHECKSUMS          equ 25
DISC_ALLOCATION         equ 41
DISC_STRIDE             equ &40

FORMAT_FAMILY           equ &C0         ; the bits of a sector's number that tell its format
FORMAT_SYSTEM           equ &41
FORMAT_DATA             equ &C1
FORMAT_IBM              equ &01
BIG_FORMAT              equ &B0

; Lays out the start of a parameter block.
format_of macro records, blocks, reserved, first, sectors, format_gap
        defw records
        defb 3, 7, 0                    ; blocks of 1K
        defw blocks - 1, 64 - 1
        defb %11000000, 0
        defw 16, reserved
        defb first, sectors, &2A, format_gap, ENTRY_UNUSED, 2, 4
        endm

; A drive's header: where its tables are.
DRIVE_DIRECTORY         equ 8
DRIVE_PARAMETERS        equ 10
DRIVE_CHECKSUMS         equ 12
DRIVE_ALLOCATION        equ 14
DRIVE_STRIDE            equ 16

; A directory entry
ENTRY_USER              equ 0
ENTRY_NAME              equ 1
ENTRY_TYPE              equ 9           ; bit 7 of its first letter means read-only,
ENTRY_HIDDEN            equ 10          ; and of its second, hidden
ENTRY_EXTENT            equ 12
ENTRY_RECORDS           equ 15
ENTRY_BLOCKS            equ 16
ENTRY_SIZE              equ 32
ENTRY_UNUSED            equ &E5
NAME_LENGTH             equ 8
TYPE_LENGTH             equ 3
FULL_NAME_LENGTH        equ NAME_LENGTH + TYPE_LENGTH

; An open file. A parsed name is laid out like its first 13 bytes.
FILE_DRIVE              equ 0
FILE_ENTRY              equ 1
FILE_RECORD             equ FILE_ENTRY + ENTRY_SIZE
FILE_SIZE               equ FILE_RECORD + 3
FILE_CLOSED             equ &FF         ; in FILE_DRIVE

; A stream. Its header is the start of the record that heads a file on disc.
STREAM_MODE             equ 0
STREAM_BUFFER           equ 1
STREAM_POINTER          equ 3
STREAM_HEADER           equ 5
HEADER_REAL_LENGTH      equ 64          ; three bytes
HEADER_CHECKSUM         equ 67
DISC_HEADER_SIZE        equ 69
STREAM_UNUSED           equ 0
STREAM_BY_CHARACTER     equ 1
STREAM_DIRECT           equ 2

; Error numbers, besides those shared with the cassette pack
ERROR_BAD_COMMAND       equ &10
ERROR_EXISTS            equ &11
ERROR_NOT_FOUND         equ &12
ERROR_DIRECTORY_FULL    equ &13
ERROR_DISC_FULL         equ &14
ERROR_DISC_CHANGED      equ &15
ERROR_READ_ONLY         equ &16
END_OF_TEXT             equ &1A         ; the character, and the error that it gives
ERROR_HARDWARE          equ &40         ; with the controller's ST1, and bit 3 for not ready
ERROR_REPORTED          equ &80

; These set a register to a place in the work area, and corrupt the carry.
point_hl macro offset
        ld hl,offset
        call dos_locate
        endm
point_de macro offset
        push hl
        point_hl offset
        ex de,hl
        pop hl
        endm
point_ix macro offset
        push hl
        point_hl offset
        ex (sp),hl
        pop ix
        endm
