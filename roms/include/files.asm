; What the cassette pack and the disc system share: a file's header, and the error numbers.

HEADER_NAME_SIZE        equ 16
HEADER_BLOCK            equ 16          ; counted from 1
HEADER_IS_LAST          equ 17
HEADER_TYPE             equ 18
HEADER_BLOCK_LENGTH     equ 19
HEADER_ADDRESS          equ 21
HEADER_IS_FIRST         equ 23
HEADER_LENGTH           equ 24
HEADER_ENTRY            equ 26
HEADER_SIZE             equ 64

FILE_TYPE_PROTECTED     equ &01
FILE_TYPE_CONTENTS      equ &0E         ; 0 BASIC, 2 binary, 4 screen, 6 text
FILE_TYPE_BINARY        equ &02
FILE_TYPE_TEXT          equ &16
FILE_BUFFER_SIZE        equ 2048

FILE_ERROR_BREAK        equ &00
FILE_ERROR_STATE        equ &0E         ; the stream is not open as the call needs it
FILE_ERROR_END          equ &0F
