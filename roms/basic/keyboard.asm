; The keyboard and joysticks, and SPEED.

KEY_COUNT               equ 80
SLOW_TAPE_HALF_ZERO     equ 334         ; microseconds
SLOW_TAPE_COMPENSATION  equ 25
FAST_TAPE_HALF_ZERO     equ 167
FAST_TAPE_COMPENSATION  equ 50

fn_inkey_s:
        call KM_READ_CHAR
        jr nc,inkey_result
        cp KEY_ESCAPE
        jr z,inkey_result
        cp KEY_BREAK_MARK
        jr z,inkey_result
        scf
inkey_result:
        jp set_char_if_any

fn_inkey:
        call to_byte
        cp KEY_COUNT
        jp nc,improper_argument
        call KM_TEST_KEY
        ld a,c
        jp nz,set_byte
        ld a,-1
        jp set_signed_byte

fn_joy:
        call to_byte
        cp 2
        jp nc,improper_argument
        ld b,a
        call KM_GET_JOYSTICK
        djnz joy_result
        ld a,l
joy_result:
        jp set_byte

cmd_key:
        ld a,T_DEF
        call accept
        jr z,key_def
        call get_byte
        push af
        call expect_comma
        call get_text
        ld c,a
        pop af
        or KEY_FIRST_EXPANSION
        ld b,a
        call KM_SET_EXPAND
        ret c
        jp improper_argument

key_def:
        ld a,KEY_COUNT
        call get_below
        ld e,a
        call expect_comma
        call get_flag
        neg
        ld b,a
        ld a,e
        call KM_SET_REPEAT
        ld hl,KM_SET_TRANSLATE
        call optional_translation
        ld hl,KM_SET_SHIFT
        call optional_translation
        ld hl,KM_SET_CONTROL
; Passes the next argument, if there is one, to the routine HL for key E. Keeps E.
optional_translation:
        call accept_comma
        ret nz
        call get_byte
        ld b,a
        ld a,e
        jp (hl)

cmd_speed:
        ld c,a
        call advance
        ld a,c
        cp T_WRITE
        jr z,speed_write
        ld de,KM_SET_DELAY
        cp T_KEY
        jr z,speed_pair
        ld de,SCR_SET_FLASHING
        cp T_INK
        jp nz,syntax_error
speed_pair:
        push de
        jp get_nonzero_pair
speed_write:
        call get_flag
        ld hl,SLOW_TAPE_HALF_ZERO
        ld a,SLOW_TAPE_COMPENSATION
        jr z,speed_write_set
        ld hl,FAST_TAPE_HALF_ZERO
        ld a,FAST_TAPE_COMPENSATION
speed_write_set:
        jp CAS_SET_SPEED
