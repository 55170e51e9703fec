; Small routines that every pack uses.

; Adds A to HL. Corrupts AF.
kl_add_to_hl:
        add a,l
        ld l,a
        ret nc
        inc h
        ret

; Exit: DE = the word at HL.
kl_word_at_hl:
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        ret

; Corrupts AF, B, HL.
kl_clear_variables:
        ld hl,kl_async_queue
        ld b,KERNEL_VARIABLES_END - kl_async_queue

; Clear B bytes from HL, or fill them with A.
; Exit: A = the filling, B = 0, HL = the address after them. Corrupt F.
kl_clear:
        xor a
kl_fill:
        ld (hl),a
        inc hl
        djnz kl_fill
        ret
