; Opening, reading and closing files, on tape or disc.

FILE_PROTECTED          equ &01
FILE_KIND               equ &0E
FILE_BASIC              equ &00
FILE_BINARY             equ &02
FILE_ASCII              equ &16

; What a filing system returns in A
FILE_NOT_OPEN           equ &0E
FILE_SOFT_END           equ &1A         ; the character that ends a text file on disc

; Reads a file's name, and sets whether the tape's messages are shown.
; Exit: HL = the name, B = its length, DE = the first file buffer.
get_file_name:
        call get_string
        push hl
        call claim_buffers              ; this may move the name
        pop hl
        call release_descriptor
        jr z,file_name_noisy
        ld a,(hl)
        sub '!'
        ld a,0
        jr nz,file_name_noisy
        inc hl
        dec b
        dec a
file_name_noisy:
        jp CAS_NOISY

; Opens for input the file named at IY, and notes what it is.
; Exit: A = its kind; Z if that is BASIC.
open_input:
        call get_file_name
        call CAS_IN_OPEN
        jr nc,open_failed
        ld (file_type),a
        ld (file_address),de
        ld (file_length),bc
        and FILE_KIND
        ret

cmd_openin:
        call open_input
        cp FILE_ASCII & FILE_KIND
        jr nz,wrong_file_type
        ld hl,buffer_state
        set BUFFER_INPUT,(hl)
        ret
wrong_file_type:
        call CAS_IN_ABANDON
        jp file_type_error

cmd_openout:
        call get_file_name
; Opens for output the file that get_file_name has described.
open_output:
        ld a,d
        add a,high FILE_BUFFER_SIZE
        ld d,a
        call CAS_OUT_OPEN
        jr nc,open_failed
        ld hl,buffer_state
        set BUFFER_OUTPUT,(hl)
        ld a,1
        ld (file_column),a
        ret

; Raises the error for a failure of the filing system. Entry: A and Z as it returned them.
open_failed:
        ld c,ERROR_ALREADY_OPEN
        jr raise_file_error
file_failed:
        ld c,ERROR_NOT_OPEN
raise_file_error:
        ld b,a
        ld a,c
        jp nz,raise
        ld a,b
        ld (disc_error),a
        ld a,ERROR_BROKEN
        jp raise

; Exit: A = the file's next character. Keeps BC, DE and HL.
need_file_char:
        call read_file_char
        ret c
file_ran_out:
        ld a,ERROR_EOF
        jp raise

; Exit: carry and A = the file's next character, or no carry at its end. Keeps BC, DE and HL.
read_file_char:
        call CAS_IN_CHAR
        ret c
        jr z,file_failed
        cp FILE_NOT_OPEN
        jr nz,file_ended
        or a
        jr file_failed
file_ended:
        or a
        ret

fn_eof:
        call CAS_TEST_EOF
        jr c,eof_result
        jr z,file_failed
eof_result:
        ccf
        sbc a,a
        jp set_signed_byte

cmd_cat:
        call abandon_files
        call claim_buffers
        call CAS_CATALOG
        jr c,file_done
        jr z,file_failed
        jr file_done

; Closes both files.
close_files:
        call cmd_closeout
cmd_closein:
        call CAS_IN_CLOSE
        ld hl,buffer_state
        res BUFFER_INPUT,(hl)
        jr file_done

cmd_closeout:
        call CAS_OUT_CLOSE
        ld hl,buffer_state
        res BUFFER_OUTPUT,(hl)
        jr c,file_done
        jr z,file_failed
file_done:
        jp release_buffers

; Drops both files without writing any more.
abandon_files:
        call CAS_IN_ABANDON
        call CAS_OUT_ABANDON
        ld hl,buffer_state
        ld a,(hl)
        and 1 << BUFFER_CLAIMED
        ld (hl),a
        jr file_done
