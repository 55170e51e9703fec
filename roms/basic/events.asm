; AFTER, EVERY, ON SQ and the Esc key: the kernel's synchronous events, run between statements.

TIMER_COUNT             equ 4
SOUND_EVENT_CLASS       equ 4 * 2       ; the priority of timer 2
FIRST_TIMER_CLASS       equ 1 * 2       ; each timer has twice that of the one before

; Values of break_wanted
BREAK_NONE              equ 0
BREAK_GO_ON             equ 1
BREAK_STOP              equ KEY_ESCAPE

; Silences the sound, stops the timers and forgets every handler.
reset_events:
        call SOUND_RESET
        rept TIMER_COUNT, timer
        ld hl,timers + timer * TIMER_SIZE
        call KL_DEL_TICKER
        endm
        call KM_DISARM_BREAK
        call KL_SYNC_RESET
        ld hl,sound_events
        ld bc,SOUND_EVENT_CLASS * 256 + FAR_UPPER_ROM
        call init_event
        call init_event
        call init_event
        ld b,FIRST_TIMER_CLASS
reset_events_timer:
        ld de,TICKER_EVENT
        add hl,de
        call init_event
        sla b
        bit TIMER_COUNT + 1,b
        jr z,reset_events_timer
on_break_stop:
        ld hl,0
; Makes the line after HL the break handler.
set_break_handler:
        ld (break_handler),hl
        xor a
        ld (break_ignored),a
; Lets Esc interrupt the program, unless ON BREAK CONT is in force.
arm_break:
        ld a,(break_ignored)
        or a
        ret nz
        ld de,break_event
        ld c,FAR_UPPER_ROM
        jp KM_ARM_BREAK

; Sets up the event block at HL with class B and ROM state C. Exit: HL past it. Keeps BC.
init_event:
        ld de,do_nothing                ; run_events knows these blocks by their addresses
        call KL_INIT_EVENT
        ld de,SOUND_EVENT_SIZE - EVENT_SIZE
        add hl,de
do_nothing:
        ret

cmd_on_break:
        ld a,T_STOP
        call accept
        jr z,on_break_stop
        ld a,T_CONT
        call accept
        jr nz,on_break_gosub
        ld a,&FF
        ld (break_ignored),a
        jp KM_DISARM_BREAK
on_break_gosub:
        call get_handler
        jr set_break_handler

        entry_on 6128, &CB37, forget_error
        entry_on 6128, &CB55, raise

; The kernel calls this after Esc. It pauses until another key, and notes if that is Esc too.
break_event:
        call KM_READ_CHAR
        jr nc,break_event_pause
        cp KEY_BREAK_MARK
        jr nz,break_event
break_event_pause:
        call SOUND_HOLD
        push af
        call TXT_CUR_ON
break_event_wait:
        call KM_WAIT_CHAR
        cp KEY_BREAK_MARK
        jr z,break_event_wait
        call TXT_CUR_OFF
        cp KEY_ESCAPE
        jr z,break_event_stop
        cp ' '
        call nz,KM_CHAR_RETURN
        ld a,BREAK_GO_ON
break_event_stop:
        ld (break_wanted),a
        pop af
        ret nc
        push ix
        call SOUND_CONTINUE
        pop ix
        ret

; Runs the events that are waiting. Does not return if one of them has a subroutine to run
; or stops the program.
run_events:
        call KL_NEXT_SYNC
        ret nc
        ld b,a
        ld de,input_buffer
        call compare_hl_de
        jr nc,run_foreign_event
        ld de,sound_events
        call compare_hl_de
        jr c,run_foreign_event
        call test_direct_mode
        jr z,run_foreign_event
        ld d,h
        ld e,l
        ld a,EVENT_HANDLER
        call add_hl_a
        call word_at_hl
; Calls the line after HL for the event block DE, which interrupted priority B.
call_handler:
        push hl
        ld iy,(statement)
        ld a,EVENT_FRAME
        call push_keyed_frame
        ld (ix-FRAME_PRIORITY),b
        pop hl
        jp run_from_line
run_foreign_event:
        push hl
        push bc
        push iy
        call KL_DO_SYNC
        pop iy
        pop bc
        pop de
        ld hl,break_wanted
        ld c,(hl)
        ld (hl),BREAK_NONE
        ld a,c
        cp BREAK_STOP
        jr nz,finish_foreign_event
        ld hl,(break_handler)
        ld a,h
        or a
        call nz,test_direct_mode
        jr nz,call_handler
finish_foreign_event:
        push bc
        ex de,hl
        ld a,b
        call KL_DONE_SYNC
        pop bc
        ld a,c
        cp BREAK_STOP
        jp z,stop_program
        or a
        call nz,arm_break
        jr run_events

; Finishes the event whose frame ended at IX, and runs the statement that it came before.
return_from_event:
        ld l,(ix-FRAME_KEY)
        ld h,(ix-(FRAME_KEY-1))
        push hl
        ld a,(ix-FRAME_PRIORITY)
        call KL_DONE_SYNC
        pop af
        cp high timers                  ; the only other block that has a frame is the break's
        call nz,arm_break
        jp restart_statement

cmd_every:
        call get_count
        ld b,h
        ld c,l
        jr start_timer
cmd_after:
        call get_count
        ld bc,0
start_timer:
        push hl
        call accept_comma
        ld a,0
        call z,get_byte
        call find_timer
        push hl
        ld a,TICKER_EVENT
        call set_event_handler
        pop hl
        pop de
        jp KL_ADD_TICKER

; Exit: HL = the ticker block of timer A. Keeps BC.
find_timer:
        cp TIMER_COUNT
        jp nc,improper_argument
        ld hl,timers - TIMER_SIZE
        ld de,TIMER_SIZE
find_timer_next:
        add hl,de
        dec a
        jp p,find_timer_next
        ret

; Reads GOSUB and a line number for the event block at HL + A. Keeps BC.
set_event_handler:
        add a,EVENT_HANDLER + 2
        call add_hl_a
        push hl
        call get_handler
        ex de,hl
        pop hl
        jp store_de_below

; Reads GOSUB and a line number. Exit: HL = the byte before that line. Keeps BC.
get_handler:
        ld a,T_GOSUB
        call expect
        jp get_line_address

fn_remain:
        call to_byte
        call find_timer
        call KL_DEL_TICKER
        ex de,hl
        jp c,set_integer
        jp set_zero

cmd_on_sq:
        call get_bracketed
        call to_channel
        ld c,a
        ld hl,sound_events - SOUND_EVENT_SIZE
        ld de,SOUND_EVENT_SIZE
on_sq_block:
        add hl,de
        rra
        jr nc,on_sq_block
        push hl
        xor a
        call set_event_handler
        pop hl
        ld a,c
        jp SOUND_ARM_EVENT

cmd_di                  equ KL_EVENT_DISABLE
cmd_ei                  equ KL_EVENT_ENABLE
