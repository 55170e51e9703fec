; Programs tell one model from another by PEEKing the low byte of an address in a jumpblock,
; so the entries that they look at go by way of a jump placed to give the expected byte.
; Others call &BC00 for SCR INITIALISE, a byte too late, and so run its address as instructions.

landmark macro name, low_byte, routine
        pad_to CHARACTER_SET - 256 + low_byte
name:   jp routine
        endm

MATHS_LANDMARK          equ &BD70

        if MODEL = 464
        landmark via_txt_output,     &00, txt_output
        landmark via_txt_initialise, &78, txt_initialise
        landmark via_mc_power_on,    &80, mc_power_on
        landmark via_scr_initialise, &A0, scr_initialise
        landmark via_km_initialise,  &E0, km_initialise
        landmark via_maths,          &E8, real_sign
        else
        landmark via_txt_output,     &FE - 256, txt_output
        landmark via_maths,          &14, real_fix
        landmark via_km_initialise,  &5C, km_initialise
        landmark via_txt_initialise, &74, txt_initialise
        landmark via_mc_power_on,    &91, mc_power_on
        landmark via_scr_initialise, &BF, scr_initialise
        endif
