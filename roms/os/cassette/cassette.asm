; The cassette pack: files as blocks of 2K, each a header record and a data record.
;
; The stream routines return a status:
;
;   carry                   done
;   no carry, not zero      failed; A = the error number
;   no carry, zero          Esc was pressed; A = 0

        include "include/files.asm"

; A stream, by offset. Programs read these variables, so they keep a CPC's addresses.
CAS_STATE               equ 0
CAS_BUFFER              equ 1
CAS_POINTER             equ 3           ; the next character, or the next block of a direct save
CAS_HEADER              equ 5
CAS_STREAM_SIZE         equ CAS_HEADER + HEADER_SIZE

CAS_CLOSED              equ 0
CAS_OPENED              equ 1
CAS_DIRECTLY            equ 2
CAS_BROKEN              equ 3           ; Esc stopped it
CAS_CATALOGUING         equ 4
CAS_BY_CHARACTER        equ 5

        if MODEL = 464
cas_quiet               equ &B800
        else
cas_quiet               equ &B118
        endif
cas_has_wrapped         equ cas_quiet + 1                       ; the message took another line
cas_input               equ cas_quiet + 2
cas_output              equ cas_input + CAS_STREAM_SIZE
cas_found               equ cas_output + CAS_STREAM_SIZE        ; the header last read
cas_checking            equ cas_found + HEADER_SIZE
cas_sync                equ cas_checking + 1
cas_last_bit            equ cas_sync + 3
cas_precompensation     equ cas_sync + 4                        ; in fours of microseconds
cas_half_zero           equ cas_sync + 5                        ; likewise

cas_in_header           equ cas_input + CAS_HEADER
cas_out_header          equ cas_output + CAS_HEADER

        include "os/cassette/motor.asm"
        include "os/cassette/records.asm"
        include "os/cassette/reading.asm"
        include "os/cassette/writing.asm"
        include "os/cassette/messages.asm"

; Opens a stream, with a clear header but for the name, in upper case.
; Entry: IX -> the stream; HL -> the name, B = its length; DE -> the buffer.
; Exit: a status; HL -> the header. Corrupts BC and DE.
cas_open_stream:
        ld a,(ix+CAS_STATE)
        or a
        jr nz,cas_wrong_state
        inc (ix+CAS_STATE)
        ld (ix+CAS_BUFFER),e
        ld (ix+CAS_BUFFER+1),d
        ld (ix+CAS_POINTER),e
        ld (ix+CAS_POINTER+1),d
        push ix
        ex (sp),hl
        ld de,CAS_HEADER
        add hl,de
        pop de
        push hl
        ex de,hl
        ld c,HEADER_SIZE
cas_open_next_byte:
        ld a,b
        or a
        jr z,cas_open_store
        ld a,c
        cp HEADER_SIZE - HEADER_NAME_SIZE + 1
        ld a,0
        jr c,cas_open_store
        dec b
        rst RST_RAM_LAM
        inc hl
        call cas_upper_case
cas_open_store:
        ld (de),a
        inc de
        dec c
        jr nz,cas_open_next_byte
        inc (ix+CAS_HEADER+HEADER_BLOCK)
        dec (ix+CAS_HEADER+HEADER_IS_FIRST)
        ld (ix+CAS_HEADER+HEADER_TYPE),FILE_TYPE_TEXT
        pop hl

; Exit: the status for success. Corrupts A.
cas_done:
        scf
        sbc a,a
        ret

; Commits a stream that is only open to one kind of transfer.
; Entry: IX -> the stream; A = the kind. Exit: a status.
cas_commit_stream:
        cp (ix+CAS_STATE)
        jr z,cas_done
        dec (ix+CAS_STATE)
        jr nz,cas_committed_otherwise
        ld (ix+CAS_STATE),a
        jr cas_done
cas_committed_otherwise:
        inc (ix+CAS_STATE)
cas_wrong_state:
        ld a,FILE_ERROR_STATE
        or a
        ret

; Stops the motor after Esc, and leaves the stream at IX fit only for closing.
; Exit: the status for a break.
cas_break:
        ld (ix+CAS_STATE),CAS_BROKEN
        call cas_stop_motor
        xor a
        ret

; A = A in upper case.
cas_upper_case:
        cp 'a'
        ret c
        cp 'z'+1
        ret nc
        sub 'a'-'A'
        ret
