; Programs tell one model from another by PEEKing the low byte of an address in a jumpblock,
; so the entries that they look at go by way of a jump placed to give the expected byte.
; Others call an entry a byte too late, as &BC00 for SCR INITIALISE, and so run that byte.

landmark macro name, low_byte, routine
        pad_to CHARACTER_SET - 256 + low_byte
name:   jp routine
        endm

MATHS_LANDMARK          equ &BD70

        if MODEL = 464
        landmark via_mc_sound_register, &26, mc_sound_register
        landmark via_km_wait_key,       &56, km_wait_key
        landmark via_txt_initialise,    &78, txt_initialise
        landmark via_mc_power_on,       &80, mc_power_on
        landmark via_mc_clear_inks,     &86, mc_clear_inks
        landmark via_cas_in_open,       &92, cas_in_open
        landmark via_scr_initialise,    &A0, scr_initialise
        landmark via_scr_reset,         &B1, scr_reset
        landmark via_mc_screen_offset,  &C6, mc_screen_offset
        landmark via_km_initialise,     &E0, km_initialise
        landmark via_maths,             &E8, real_sign
        else
        landmark via_mc_screen_offset,  &C0 - 256, mc_screen_offset
        landmark via_maths,             &14, real_fix
        landmark via_km_initialise,     &5C, km_initialise
        landmark via_mc_sound_register, &63, mc_sound_register
        landmark via_txt_initialise,    &74, txt_initialise
        landmark via_mc_clear_inks,     &86, mc_clear_inks
        landmark via_mc_power_on,       &91, mc_power_on
        landmark via_scr_initialise,    &BF, scr_initialise
        landmark via_scr_reset,         &D0, scr_reset
        landmark via_km_wait_key,       &DB, km_wait_key
        landmark via_cas_in_open,       &E5, cas_in_open
        endif
