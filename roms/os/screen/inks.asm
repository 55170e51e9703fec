; Pens, their colours, and flashing. Colours reach the hardware during frame flyback.

INK_SET_SIZE            equ PEN_COUNT + 1
MODE_PLANES             equ 4

scr_default_flashing:
        defb 10, 10
scr_default_inks:
        defb &04, &04, &0A, &13, &0C, &0B, &14, &15, &0D, &06, &1E, &1F, &07, &12, &19, &04, &17
        defb &04, &04, &0A, &13, &0C, &0B, &14, &15, &0D, &06, &1E, &1F, &07, &12, &19, &0A, &07
        defb -1                         ; scr_flash_phase
scr_defaults_end:

; The gate array's number for each of the firmware's colours
scr_hardware_colours:
        defb &14, &04, &15, &1C, &18, &1D, &0C, &05, &0D, &16, &06, &17, &1E, &00, &1F, &0E
        defb &07, &0F, &12, &02, &13, &1A, &19, &1B, &0A, &03, &0B, &01, &08, &09, &10, &11

; For each mode, the bits of a screen byte that hold bit 0, 1, 2 and 3 of its pixels' pens
scr_planes:
        defb &C0, &0C, &30, &03
        defb &F0, &0F, &00, &00
        defb &FF, &00, &00, &00

; Exit: HL = this mode's planes, B = their number. Corrupts AF.
scr_mode_planes:
        ld a,(scr_mode)
        add a,a
        add a,a
        ld hl,scr_planes
        ld b,MODE_PLANES
        jp kl_add_to_hl

; Entry: A = a pen. Exit: A = a screen byte all in that pen. Corrupts F.
scr_ink_encode:
        push hl
        push bc
        ld c,a
        keep_pace 84
        call scr_mode_planes
        xor a
scr_encode_plane:
        rrc c
        jr nc,scr_encode_next
        or (hl)
scr_encode_next:
        inc hl
        djnz scr_encode_plane
        pop bc
        pop hl
        ret

; Entry: A = a screen byte. Exit: A = the pen of its first pixel. Corrupts F.
scr_ink_decode:
        push bc
        push af
        call scr_first_pixel
        pop af
        call scr_decode_pixel
        pop bc
        ret

; Entry: HL = a screen address, C = a pixel's mask. Exit: A = its pen. Corrupts F.
scr_read:
        ld a,(hl)

; As above, for the screen byte in A.
scr_decode_pixel:
        push hl
        push bc
        and c
        ld c,a
        call scr_mode_planes
        push de
scr_decode_plane:
        ld a,(hl)
        and c
        add a,255
        rr e
        inc hl
        djnz scr_decode_plane
        ld a,e
        rrca
        rrca
        rrca
        rrca
        and PEN_COUNT - 1
        pop de
        pop bc
        pop hl
        ret

; Entry: B and C = the two colours; for SCR SET INK, A = the pen.
; Exit: B and C = their hardware numbers; DE = the ink's place in the first set, which programs
;       pass on to MC SET INKS. Corrupt AF, HL.
scr_set_ink:
        call scr_find_ink
        jr scr_set_colours
scr_set_border:
        ld hl,scr_inks
scr_set_colours:
        ld a,c
        call scr_store_colour
        ld c,a
        ld a,b
        push hl
        ld de,INK_SET_SIZE
        add hl,de
        call scr_store_colour
        ld b,a
        pop de
        scf
        sbc a,a
        ld (scr_inks_changed),a
        ret

; Entry: A = a colour, HL = where its hardware number goes. Exit: A = that. Corrupts F, DE.
scr_store_colour:
        and COLOUR_MASK
        ex de,hl
        ld hl,scr_hardware_colours
        call kl_add_to_hl
        ld a,(hl)
        ex de,hl
        ld (hl),a
        ret

; Entry: for SCR GET INK, A = the pen. Exit: B and C = the two colours. Corrupt AF, DE, HL.
scr_get_ink:
        call scr_find_ink
        jr scr_get_colours
scr_get_border:
        ld hl,scr_inks
scr_get_colours:
        call scr_fetch_colour
        ld c,b
        ld de,INK_SET_SIZE
        add hl,de

; Entry: HL = the address of a hardware colour. Exit: B = the colour. Corrupts AF, DE.
scr_fetch_colour:
        ld de,scr_hardware_colours - 1
        ld b,-1
scr_fetch_next:
        inc de
        inc b
        ld a,(de)
        xor (hl)
        and COLOUR_MASK
        jr nz,scr_fetch_next
        ret

; Entry: A = a pen. Exit: HL = its place in the first set of inks. Corrupts AF.
scr_find_ink:
        and PEN_COUNT - 1
        ld hl,scr_inks + 1
        jp kl_add_to_hl

; H and L = the frames for which the first and the second colours show.
scr_set_flashing:
        ld (scr_flash_periods),hl
        ret
scr_get_flashing:
        ld hl,(scr_flash_periods)
        ret

; Stops refreshing the inks and shows every pen as pen 0, to hide a change of mode.
; Corrupts AF, DE, HL.
scr_hide:
        ld hl,scr_flash_block
        call kl_del_frame_fly
        call scr_current_inks
        jp mc_clear_inks

; Shows the inks, and refreshes them from now on.
; Exit: BC as a CPC leaves it after SCR SET MODE. Corrupts AF, DE, HL.
scr_start_inks:
        ld hl,scr_flash_block
        push hl
        call kl_del_frame_fly
        call scr_show_phase
        pop hl
        ld de,scr_frame_event
        ld b,EVENT_ASYNCHRONOUS + EVENT_EXPRESS + EVENT_NEAR
        call kl_new_frame_fly
        ld bc,256 * (EVENT_ASYNCHRONOUS + EVENT_NEAR)
        ret

; Runs at each frame flyback. Corrupts AF, DE, HL.
scr_frame_event:
        ld hl,scr_flash_timer
        dec (hl)
        jr z,scr_flash
        dec hl
        ld a,(hl)
        or a
        ret z
        call scr_current_inks
        jr scr_send_inks
scr_flash:
        ld hl,scr_flash_phase
        ld a,(hl)
        cpl
        ld (hl),a
scr_show_phase:
        call scr_current_inks
        ld (scr_flash_timer),a
scr_send_inks:
        xor a
        ld (scr_inks_changed),a
        jp mc_set_inks

; Exit: DE = the set of inks that is showing, A = its period. Corrupts F.
scr_current_inks:
        ld a,(scr_flash_phase)
        or a
        ld de,scr_inks
        ld a,(scr_flash_periods)
        ret z
        ld de,scr_inks + INK_SET_SIZE
        ld a,(scr_flash_periods + 1)
        ret
