; The routines without a name through which protected loaders drive the controller.
; fixed_entries.asm has their addresses.

; Collects a command's result. Exit: carry and A = 0 if it ended normally. Corrupts BC.
loader_collect_result:
        call fdc_collect_result
        and ST0_OUTCOME
        ret nz
        scf
        ret

; As above, but after a failure zero shows that another try may succeed.
loader_judge_result:
        call loader_collect_result
        ret c
        call fdc_result_error
        and ST0_NOT_READY + ST1_WRITE_PROTECTED
        ret

; Sends the controller byte A of drive E's parameter block. Exit: BC = the status port. Corrupts AF.
loader_send_parameter:
        call loader_parameter
        jp fdc_send

; Brings drive E to track D and calls HL, up to C times while that returns zero without carry.
; Exit: the flags from the last call. Corrupts A and BC.
loader_try_on_track:
        push bc
        push de
        push hl
        call fdc_drain_interrupts
        call bios_seek
        pop hl
        push hl
        call c,loader_call_hl
        pop hl
        pop de
        pop bc
        ret c
        ret nz
        dec c
        jr nz,loader_try_on_track
        ret

; Starts the motor, and makes the caller end as a sector command does: when it returns, with
; carry for success, the motor is released and BC, DE and HL are put back. Keeps all registers.
loader_begin_operation:
        ld (bios_buffer),hl
        ex (sp),hl
        push de
        push bc
        push hl
        ld hl,loader_end_operation
        ex (sp),hl
        push hl
        ld hl,(bios_buffer)
        push af
        call bios_start_motor
        pop af
        ret
loader_end_operation:
        call bios_release_motor
        ld a,0
        call nc,fdc_result_error
        pop bc
        pop de
        pop hl
        ret c
        ld hl,bios_result_count
        ret

; The restarts may be gone.
loader_call_hl:
        jp (hl)
