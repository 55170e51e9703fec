; Graphics.

WRITE_MODE_COUNT        equ 4
FILL_MINIMUM            equ 29          ; bytes of work space

; The graphics entries share a page, so each command need only name a low byte.
point_command macro entry
        ld a,low entry
        skip_two
        endm

cmd_draw:
        point_command GRA_LINE_ABSOLUTE
cmd_drawr:
        point_command GRA_LINE_RELATIVE
cmd_move:
        point_command GRA_MOVE_ABSOLUTE
cmd_mover:
        point_command GRA_MOVE_RELATIVE
cmd_plot:
        point_command GRA_PLOT_ABSOLUTE
cmd_plotr:
        ld a,low GRA_PLOT_RELATIVE
        ld c,a
        ld b,high GRA_PLOT_RELATIVE
        push bc
        call get_pair
        call accept_argument
        call z,set_graphics_pen
        call accept_comma
        ret nz
        push hl
        push de
        ld a,WRITE_MODE_COUNT
        call get_below
        call SCR_ACCESS
        pop de
        pop hl
        ret

; Reads an ink for the graphics pen. Keeps BC, DE and HL.
set_graphics_pen:
        call get_nibble
        jp GRA_SET_PEN

cmd_clg:
        call nc,set_graphics_paper
        jp GRA_CLEAR_WINDOW

cmd_graphics:
        ld a,T_PAPER
        call accept
        jr z,set_graphics_paper
        ld a,T_PEN
        call expect
        ld hl,GRA_SET_PEN
        ld de,GRA_SET_BACK
        jp set_ink_and_flag
set_graphics_paper:
        call get_nibble
        jp GRA_SET_PAPER

cmd_mask:
        call argument_given
        jr nz,mask_first_point
        call get_byte
        call GRA_SET_LINE_MASK
mask_first_point:
        ld de,GRA_SET_FIRST
        jp set_optional_flag

cmd_origin:
        call get_pair
        push de
        push hl
        call accept_comma
        jr nz,origin_set
        call get_pair
        push de
        push hl
        call comma_pair
        call GRA_WIN_HEIGHT
        pop hl
        pop de
        call GRA_WIN_WIDTH
origin_set:
        pop hl
        pop de
        jp GRA_SET_ORIGIN

cmd_fill:
        call get_nibble
        push af
        call collect_garbage
        ld bc,FILL_MINIMUM
        call test_room
        jp c,memory_full
        call free_space
        ex de,hl
        pop af
        jp GRA_FILL

fn_test:
        call get_pair
        call GRA_TEST_ABSOLUTE
        jp set_byte

fn_testr:
        call get_pair
        call GRA_TEST_RELATIVE
        jp set_byte

fn_xpos:
        call GRA_ASK_CURSOR
        ex de,hl
        jp set_integer

fn_ypos:
        call GRA_ASK_CURSOR
        jp set_integer
