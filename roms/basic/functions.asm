; Numeric functions.

ROUND_PLACES_LIMIT      equ 39

; The maths entries share a page, so each function need only name a low byte.
maths_function macro entry
        ld a,low entry
        skip_two
        endm

fn_atn: maths_function REAL_ATN
fn_cos: maths_function REAL_COS
fn_exp: maths_function REAL_EXP
fn_sin: maths_function REAL_SIN
fn_sqr: maths_function REAL_SQR
fn_tan: ld a,low REAL_TAN
        ld c,a
        ld b,high REAL_TAN
        call to_real
        jr checked_maths

fn_log:
        ld bc,REAL_LOG
        jr logarithm
fn_log10:
        ld bc,REAL_LOG10
; A number that has no logarithm counts as an overflow, and is left as it was.
logarithm:
        call to_real
        call call_maths
        ret c
        jp warn_of_overflow

fn_pi:
        call real_acc
        jp REAL_PI

cmd_deg:
        ld a,&FF
        skip_two
cmd_rad:
        ld a,0
        jp REAL_SET_DEGREES

fn_fix:
        ld bc,REAL_FIX
        jr make_whole
fn_int:
        ld bc,REAL_INT
; Makes the accumulator a whole number with the maths entry BC.
make_whole:
        call test_number
        ret c
        call call_maths
        ret nc                          ; too large to have a fraction
        ld hl,(acc + 2)
        ld a,h
        or l
        ld hl,(acc)
        jr nz,make_whole_real
        or h
        jp p,set_signed_result
make_whole_real:
        ld a,b
        jp set_from_binary

fn_round:
        call evaluate
        call test_number
        call push_value
        ld hl,0
        call accept_comma
        call z,get_integer
        push hl
        call absolute_hl
        call need_byte
        cp ROUND_PLACES_LIMIT + 1
        jp nc,improper_argument
        call pop_value
        call load_popped_value
        pop de
        ld bc,REAL_ROUND
        ld a,e
        or a
        jr z,make_whole
        push de
        call to_real
        pop de
        push de
        ld a,e
        call scale
        ld bc,REAL_ROUND
        call c,call_maths
        pop de
        jr nc,load_popped_value         ; it has no digits that far down
        push de
        ld a,b
        call set_from_binary
        pop de
        xor a
        sub e
; Multiplies the real in the accumulator by 10 to the power A. Exit: no carry on overflow.
scale:
        ld hl,acc
        ld bc,REAL_SCALE_DECIMAL
        jp call_maths

; Loads the value that was last taken off BASIC's stack.
load_popped_value:
        ld hl,(stack_top)
        jp load_typed_value

fn_max:
        ld a,1
        skip_two
fn_min:
        ld a,-1
        push af
        call evaluate
extreme_next:
        pop bc
        call accept_comma
        ret nz
        push bc
        call push_value
        call evaluate
        call pop_value
        call compare_numbers
        pop bc
        push bc
        cp b
        call z,load_popped_value
        jr extreme_next

fn_rnd:
        ld a,(iy+0)
        cp '('
        jr nz,next_random
        call get_bracketed
        call get_sign
        jr z,last_random
        call m,seed_random
next_random:
        call real_acc
        ld bc,REAL_NEXT_RND
        jp call_maths
last_random:
        call real_acc
        jp REAL_LAST_RND

cmd_randomize:
        jr c,ask_for_seed
        call evaluate
seed_random:
        call to_real
        ld bc,REAL_RANDOMIZE
        jp call_maths
ask_for_seed:
        ld a,MESSAGE_SEED
        call print_message
        ld a,MESSAGE_QUESTION
        call print_message
        call read_keyboard_line
        call print_newline
        push iy
        ld iy,input_buffer
        ld c,TYPE_REAL
        call read_item
        pop iy
        jr nc,ask_for_seed
        or a
        jr nz,ask_for_seed
        jr seed_random

fn_time:
        call KL_TIME_PLEASE
        jp set_long
