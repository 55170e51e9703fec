; Talking to the uPD765, and the motor. BC is the controller's status port wherever it is used.

FDC_SPECIFY             equ &03
FDC_SENSE_DRIVE         equ &04
FDC_RECALIBRATE         equ &07
FDC_SENSE_INTERRUPT     equ &08
FDC_SEEK                equ &0F
FDC_WRITE_DATA          equ &45
FDC_READ_ID             equ &4A
FDC_FORMAT_TRACK        equ &4D
FDC_READ_DATA           equ &66         ; passing over deleted sectors

STATUS_BUSY             equ &10
STATUS_EXECUTING        equ &20
STATUS_HAS_BYTE         equ &40
ST0_NOT_READY           equ &08
ST0_SEEK_END            equ &20
ST0_OUTCOME             equ &C0
ST0_INVALID             equ &80
ST1_WRITE_PROTECTED     equ &02
ST1_END_OF_TRACK        equ &80         ; the usual end, since a CPC cannot signal the last byte
FDC_RESULT_LIMIT        equ 7

MILLISECOND             equ 246         ; turns of a DJNZ loop
FIFTIETH                equ 20          ; milliseconds

; Sends the byte in A. If the controller wants to talk instead, the byte is dropped.
; Exit: BC = the status port; all else kept.
fdc_send:
        push af
        ld bc,PORT_FDC_STATUS
fdc_send_wait:
        in a,(c)
        add a,a
        jr nc,fdc_send_wait
        jp m,fdc_send_refused
        pop af
        push af
        inc c
        out (c),a
        dec c
fdc_send_refused:
        call fdc_let_status_settle
        pop af
        ret

; The status register takes some microseconds to follow a byte. Corrupts AF.
fdc_let_status_settle:
        ld a,3
fdc_settling:
        dec a
        jr nz,fdc_settling
        ret

; Collects a command's result in bios_result.
; Exit: A = its first byte. Corrupts F and BC.
fdc_collect_result:
        push de
        push hl
        ld bc,PORT_FDC_STATUS
        ld hl,bios_result
        ld d,0
fdc_result_wait:
        in a,(c)
        add a,a
        jr nc,fdc_result_wait
        jp p,fdc_result_whole
        inc c
        in e,(c)
        dec c
        call fdc_let_status_settle
        ld a,d
        cp FDC_RESULT_LIMIT
        jr nc,fdc_result_wait
        ld (hl),e
        inc hl
        inc d
        jr fdc_result_wait
fdc_result_whole:
        ld a,d
        ld (bios_result_count),a
        ld a,(bios_result)
        pop hl
        pop de
        ret

; Collects the result of a read, write or format.
; Exit: carry and A = 0 if it went well; else A = the error number. Corrupts BC.
fdc_judge_result:
        call fdc_collect_result
        call fdc_result_error
        cp ERROR_HARDWARE
        scf
        ccf
        ret nz
        xor a
        scf
        ret

; Exit: no carry; A = the error number for the last result. Corrupts B.
fdc_result_error:
        ld a,(bios_result)
        and ST0_NOT_READY
        ld b,a
        ld a,(bios_result+1)
        and &FF - ST1_END_OF_TRACK
        or b
        or ERROR_HARDWARE
        ret

; Exit: A = ST0 for a drive whose state has changed, or zero set if none has. Corrupts BC.
fdc_sense_interrupt:
        ld a,FDC_SENSE_INTERRUPT
        call fdc_send
        call fdc_collect_result
        cp ST0_INVALID
        ret

; Forgets the changes of state that the controller has noted. Corrupts AF and BC.
fdc_drain_interrupts:
        call fdc_sense_interrupt
        jr nz,fdc_drain_interrupts
        ret

; Waits for a seek to end, and for the head to settle.
; Exit: carry if it arrived; else A = the error number. Corrupts BC.
fdc_await_seek:
        call fdc_sense_interrupt
        and ST0_SEEK_END
        jr z,fdc_await_seek
        ld a,(bios_settle_time)
        call bios_wait_milliseconds
        ld a,(bios_result)
        ld b,a
        and ST0_OUTCOME
        scf
        ret z
        ld a,b
        and ST0_NOT_READY
        or ERROR_HARDWARE
        ret

; Move the bytes of a command's execution phase to or from HL. Each must go within 26
; microseconds, so interrupts are off. Corrupt AF and HL.
fdc_take_byte:
        inc c
        in a,(c)
        ld (hl),a
        dec c
        inc hl
fdc_take_bytes:
        in a,(c)
        jp p,fdc_take_bytes
        and STATUS_EXECUTING
        jr nz,fdc_take_byte
        ret
fdc_give_byte:
        inc c
        ld a,(hl)
        out (c),a
        dec c
        inc hl
fdc_give_bytes:
        in a,(c)
        jp p,fdc_give_bytes
        and STATUS_EXECUTING
        jr nz,fdc_give_byte
        ret

; Waits A milliseconds. Corrupts AF and B.
bios_wait_milliseconds:
        or a
        ret z
bios_wait_one:
        ld b,MILLISECOND
bios_wait_loop:
        djnz bios_wait_loop
        dec a
        jr nz,bios_wait_one
        ret

; Starts the motor, waiting for it if it was at rest, and keeps it running. Corrupts AF.
bios_start_motor:
        push bc
        push de
        push hl
        ld hl,bios_ticker
        call KL_DEL_TICKER
        ld a,1
        ld bc,PORT_FDC_MOTOR
        out (c),a
        ld hl,bios_motor_is_on
        cp (hl)
        ld (hl),a
        ld de,(bios_motor_on_time)
        jr z,bios_motor_running
bios_spin_up:
        ld a,d
        or e
        jr z,bios_motor_running
        ld a,FIFTIETH - 1               ; interrupts take the rest
        call bios_wait_milliseconds
        dec de
        jr bios_spin_up
bios_motor_running:
        pop hl
        pop de
        pop bc
        ret

; Has the motor stop unless it is wanted again soon. Keeps all registers.
bios_release_motor:
        push af
        push bc
        push de
        push hl
        ld hl,bios_ticker
        ld de,(bios_motor_off_time)
        ld bc,0
        call KL_ADD_TICKER
        pop hl
        pop de
        pop bc
        pop af
        ret

; Stops the motor. This is also the ticker's event routine. Corrupts AF, BC, DE, HL.
bios_stop_motor:
        ld hl,bios_ticker
        call KL_DEL_TICKER
        xor a
        ld (bios_motor_is_on),a
        ld bc,PORT_FDC_MOTOR
        out (c),a
        ret
