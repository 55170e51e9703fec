; The Centronics port.

TRANSLATION_LIMIT       equ 20
TRANSLATION_IGNORED     equ &FF
PRINTER_PATIENCE        equ 12800       ; polls in about 0.4 seconds

; Restores the indirection and the translations. Corrupts AF, BC, DE, HL.
mc_reset_printer:
        call jump_install
        defb 1, low MC_WAIT_PRINTER
        defw mc_wait_printer
        if MODEL != 464
        ld hl,mc_default_translations
        ld de,mc_translations
        ld bc,mc_default_translations_end - mc_default_translations
        ldir
        ret

; The foreign letters, as the national character sets of a printer have them.
mc_default_translations:
        defb 10
        defb &A0, "^", &A1, &5C, &A2, "{", &A3, "#", &A6, "@"
        defb &AB, "|", &AC, "}", &AD, "~", &AE, "]", &AF, "["
mc_default_translations_end:
        endif

; Entry: HL = a count, then pairs of a character and what to print for it (&FF: nothing).
; Exit: carry unless the table is too long. The 464's layout has no room for one.
; Corrupts AF, BC, DE, HL.
mc_print_translation:
        if MODEL = 464
        or a
        ret
        else
        rst RST_RAM_LAM
        cp TRANSLATION_LIMIT + 1
        ret nc
        add a,a
        inc a
        ld c,a
        ld b,0
        ld de,mc_translations
        call KL_LDIR
        scf
        ret
        endif

; Translates a character and prints it.
; Entry: A = the character. Exit: carry unless the printer stayed busy. Corrupts AF.
mc_print_char:
        push bc
        if MODEL != 464
        push hl
        ld hl,mc_translations
        ld b,(hl)
        inc b
mc_next_translation:
        dec b
        jr z,mc_translated
        inc hl
        cp (hl)
        inc hl
        jr nz,mc_next_translation
        ld a,(hl)
        cp TRANSLATION_IGNORED
        scf
        jr z,mc_print_done
mc_translated:
        call MC_WAIT_PRINTER
mc_print_done:
        pop hl
        else
        call MC_WAIT_PRINTER
        endif
        pop bc
        ret

; Entry: A = a character. Exit: carry unless the printer stayed busy. Corrupts AF, BC.
mc_wait_printer:
        ld bc,PRINTER_PATIENCE / 256
mc_printer_poll:
        call mc_busy_printer
        jr nc,mc_send_printer
        djnz mc_printer_poll
        dec c
        jr nz,mc_printer_poll
        or a
        ret

; Entry: A = a character, of which seven bits are sent. Exit: carry. Corrupts AF.
mc_send_printer:
        push bc
        ld b,PORT_PRINTER
        and PRINTER_STROBE - 1
        out (c),a
        xor PRINTER_STROBE
        di
        out (c),a
        xor PRINTER_STROBE
        ei
        out (c),a
        pop bc
        scf
        ret
