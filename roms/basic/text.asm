; The screen's mode and inks, and text windows.

MODE_COUNT              equ 3
FORM_FEED               equ 12
COLOUR_LIMIT            equ 32

cmd_mode:
        ld a,MODE_COUNT
        call get_below
        jp SCR_SET_MODE

cmd_ink:
        call get_nibble
        push af
        call expect_comma
        call get_colours
        pop af
        jp SCR_SET_INK

cmd_border:
        call get_colours
        jp SCR_SET_BORDER

; Reads one colour or two. Exit: B and C.
get_colours:
        call get_colour
        ld b,c
        call accept_comma
        ret nz
get_colour:
        ld a,COLOUR_LIMIT
        call get_below
        ld c,a
        ret

        entry_on 6128, &F53F, set_memory_limits

cmd_pen:
        call with_optional_window
        ld hl,TXT_SET_PEN
        ld de,TXT_SET_BACK
; Reads "ink,flag", either of which may be left out, and passes them to HL and DE.
set_ink_and_flag:
        ld a,16
; The same with a first number below A.
set_number_and_flag:
        ld c,a
        call argument_given
        jr nz,set_optional_flag
        ld a,c
        call get_below
        call PCHL_INSTRUCTION
set_optional_flag:
        call accept_comma
        ret nz
        call get_flag
        push de
        ret

cmd_paper:
        call with_optional_window
        call get_nibble
        jp TXT_SET_PAPER

cmd_cls:
        call with_optional_window
        if MODEL = 464
        ld a,FORM_FEED                  ; as BASIC 1.0 does, so it obeys TAG and a disabled VDU
        jp print_char
        else
        jp TXT_CLEAR_WINDOW
        endif

cmd_locate:
        call with_optional_window
        call get_nonzero_pair
        jp TXT_SET_CURSOR

        entry_on 464, &F4C4, set_memory_limits

; Reads two numbers from 1 to 255. Exit: H and L. Keeps BC and DE.
get_nonzero_pair:
        call get_nonzero_byte
        ld h,a
        call comma_nonzero_byte
        ld l,a
        ret

cmd_window:
        ld a,T_SWAP
        call accept
        jr z,window_swap
        call with_optional_window
        call get_nonzero_pair
        ex de,hl
        call expect_comma
        call get_nonzero_pair
        ld a,h                          ; left, right, top, bottom become H, D, L, E
        ld h,d
        ld d,e
        ld e,l
        ld l,a
        dec h
        dec d
        dec l
        dec e
        jp TXT_WIN_ENABLE
window_swap:
        call get_window_number
        ld c,a
        call accept_comma
        ld a,0
        call z,get_window_number
        ld b,a
        jp TXT_SWAP_STREAMS

get_window_number:
        ld a,PRINTER_STREAM
        jp get_below

cmd_tag:
        ld a,&FF
        skip_two
cmd_tagoff:
        ld a,0
        ld c,a
        call with_optional_window
        ld a,c
        jp TXT_SET_GRAPHIC

cmd_cursor:
        call with_optional_window
        ld hl,switch_system_cursor
        ld de,switch_user_cursor
        ld a,2
        jp set_number_and_flag
switch_system_cursor:
        jp z,TXT_CUR_OFF
        jp TXT_CUR_ON
switch_user_cursor:
        jp z,TXT_CUR_DISABLE
        jp TXT_CUR_ENABLE

fn_copychr:
        call get_stream
        call with_window
        call TXT_RD_CHAR
; Makes the accumulator the character A if carry is set, else an empty string.
set_char_if_any:
        jp c,set_char
        jp set_empty_string

cmd_frame               equ MC_WAIT_FLYBACK
