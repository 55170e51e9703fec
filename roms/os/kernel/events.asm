; Time and events.
;
; Timer lists and event queues are chained through the first word of each block. Blocks lie
; in the central 32K, so a link whose high byte is zero ends the chain.

INTERRUPTS_PER_TICK     equ 6
EVENT_COUNT_LIMIT       equ 127         ; a count above this is a disarmed event
NO_EXPANSION            equ &FF         ; a port's low byte that no expansion answers to
EVENT_DISARMED          equ &C0
EVENTS_DISABLED_BIT     equ 5           ; of kl_priority: outranks all but express events

; The work of one interrupt, 300 times a second. Interrupts are off.
; Corrupts AF, BC, DE, HL.
kl_tick:
        ld hl,kl_time - 1
kl_tick_carry:
        inc l
        inc (hl)
        jr z,kl_tick_carry
        ld a,PORT_PPI_B
        in a,(NO_EXPANSION)
        rra
        ld hl,kl_kick_frame_list
        call c,kl_on_own_stack
        ld hl,(kl_fast_list)
        ld a,h
        or a
        call nz,kl_kick_block
        ld a,(sound_active)
        or a
        call nz,sound_tick
        ld hl,kl_ticker_divider
        dec (hl)
        ld hl,kl_slow_tick
        call z,kl_on_own_stack
        ld a,(kl_async_queue + 1)
        or a
        ret z
        ; If this interrupt broke into an event, the waiting ones follow that.
        ld a,(kl_stack_in_use)
        or a
        ret nz
        ld hl,kl_run_async_queue

; Calls a routine on the kernel's stack, since programs leave little room on theirs.
; Entry: HL = the routine, which gets interrupts off and must leave them so.
; Corrupts AF, BC, DE, HL.
kl_on_own_stack:
        ld a,(kl_stack_in_use)
        or a
        jp nz,PCHL_INSTRUCTION
        inc a
        ld (kl_stack_in_use),a
        ld (kl_interrupted_sp),sp
        ld sp,kl_stack_top
        call PCHL_INSTRUCTION
        xor a
        ld (kl_stack_in_use),a
        ld sp,(kl_interrupted_sp)
        ret

; Runs the waiting asynchronous events, each with interrupts on. Corrupts AF, BC, DE, HL.
kl_run_async_queue:
        ld hl,(kl_async_queue)
        ld a,h
        or a
        ret z
        call kl_word_at_hl
        ld (kl_async_queue),de
        if MODEL != 464
        ; One that an earlier event has set up afresh, or disarmed, has lost its kick.
        inc hl
        inc hl
        ld a,(hl)
        dec hl
        dec hl
        dec a
        jp m,kl_run_async_queue
        endif
        push ix
        push iy
        ei
        call kl_run_until_done
        di
        pop iy
        pop ix
        jr kl_run_async_queue

; Fifty times a second: scans the keyboard and counts the ticker blocks down.
; Corrupts AF, BC, DE, HL.
kl_slow_tick:
        ld a,INTERRUPTS_PER_TICK
        ld (kl_ticker_divider),a
        if MODEL = 464
        call km_scan_keys
        else
        call KM_SCAN_KEYS
        endif
        ld hl,(kl_ticker_list)
kl_next_ticker:
        ld a,h
        or a
        ret z
        call kl_word_at_hl
        push de
        inc hl
        inc hl
        call kl_word_at_hl
        ld a,d
        or e
        jr z,kl_ticker_done
        dec de
        ld a,d
        or e
        jr nz,kl_ticker_store
        push hl
        inc hl
        inc hl
        call kl_word_at_hl
        pop hl
kl_ticker_store:
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        inc hl
        inc hl
        call z,kl_kick
kl_ticker_done:
        pop hl
        jr kl_next_ticker

; Kicks the event in each block of a frame flyback or fast ticker list.
; Entry: for kl_kick_list, HL = the first block. Corrupts AF, BC, DE, HL.
kl_kick_frame_list:
        ; The kernel has just set this to one. Any other value shows that a program has copied
        ; data over the workspace with interrupts on, and then the list leads anywhere.
        ld a,(kl_stack_in_use)
        dec a
        ret nz
        ld hl,(kl_frame_list)
kl_kick_list:
        ld a,h
        or a
        ret z
kl_kick_block:
        ld e,(hl)
        inc hl
        ld d,(hl)
        inc hl
        push de
        call kl_count_kick
        call c,kl_dispatch
        pop hl
        jr kl_kick_list

; Kicks an event. An asynchronous one runs now, unless this is called by an event.
; Entry: HL = the event block. Corrupts AF, BC, DE, HL.
kl_event:
        di
        call kl_count_kick
        jr nc,kl_event_counted
        jp p,kl_event_for_later
        ld a,(kl_stack_in_use)
        or a
        jr z,kl_event_now
kl_event_for_later:
        call kl_dispatch
kl_event_counted:
        ei
        ret

; Starts every background ROM. It belongs with commands.asm, but ParaDOS shows its banner only if the
; call here returns to where it does on a CPC.
; Entry and exit: DE = the first free byte, HL = the last. Corrupts AF, BC.
        variable ROM_WALK_ADDRESS, &0326, &0329
        pad_to ROM_WALK_ADDRESS
kl_rom_walk:
        ld c,BACKGROUND_ROM_LIMIT - 1
kl_rom_walk_next:
        call kl_init_back
        dec c
        jp p,kl_rom_walk_next
        ld b,c
        xor a
        ret

; The rest of kl_event
kl_event_now:
        ei
        ex de,hl
        jr kl_run_until_done

; Adds a kick to an event's count. Interrupts are off.
; Entry: HL = the event block. Exit: carry if the event was idle, and then DE = the block,
; HL = the address of its class, and the sign is that of the class. Corrupts AF, DE, HL.
kl_count_kick:
        ld d,h
        ld e,l
        inc hl
        inc hl
        ld a,(hl)
        cp EVENT_COUNT_LIMIT
        ret nc
        inc (hl)
        or a
        ret nz
        inc hl
        or (hl)
        scf
        ret

; Kicks an event with interrupts off. An express asynchronous one runs now, as a near
; address, and a normal one as an interrupt ends.
; Entry: HL = the event block. Corrupts AF, BC, DE, HL.
kl_kick:
        call kl_count_kick
        ret nc
kl_dispatch:
        ld a,(hl)
        add a,a
        jr nc,kl_queue_sync
        jp m,kl_run_express
        ld hl,kl_async_queue
        jp kl_list_append
kl_run_express:
        push de
        inc hl
        push iy                         ; BASIC keeps its place there, and music players use it
        call kl_call_near
        di
        pop iy
        pop hl
        call kl_count_done
        ret z
        ex de,hl
        ld hl,EVENT_CLASS
        add hl,de
        jr kl_run_express

; Calls an event's routine once for each kick it has had.
; Entry: HL = the event block. Corrupts AF, BC, DE, HL.
kl_run_until_done:
        push hl
        call kl_do_sync
        pop hl
        call kl_count_done
        jr nz,kl_run_until_done
        ret

; Takes one kick off an event's count.
; Entry: HL = the event block. Exit: zero false if more are waiting. Corrupts A.
kl_count_done:
        inc hl
        inc hl
        ld a,(hl)
        dec a
        cp EVENT_COUNT_LIMIT
        jr nc,kl_count_idle
        dec (hl)
        dec hl
        dec hl
        ret
kl_count_idle:
        xor a
        ret

; Calls an event's routine, which is told where its block is.
; Entry: HL = the event block. Corrupts AF, BC, DE, HL.
kl_do_sync:
        inc hl
        inc hl
        inc hl
        bit 0,(hl)
        inc hl
        jp z,KL_FAR_ICALL
kl_call_near:
        ld e,(hl)
        inc hl
        ld d,(hl)
        ex de,hl
        jp (hl)

; Entry: HL = the event block, A = the priority that KL NEXT SYNC gave.
; Corrupts AF, BC, DE, HL.
kl_done_sync:
        ld (kl_priority),a
        call kl_count_done
        ret z
        ex de,hl
        di
        call kl_queue_sync
        ei
        ret

; Queues a synchronous event behind all those of its priority or higher. Interrupts are off.
; Entry: DE = the event block. Corrupts AF, BC, DE, HL.
kl_queue_sync:
        ld hl,EVENT_CLASS
        add hl,de
        ld a,(hl)
        ld bc,kl_sync_queue
kl_queue_sync_next:
        ld h,b
        ld l,c
        ld c,(hl)
        inc hl
        ld b,(hl)
        dec hl
        inc b
        dec b
        jp z,kl_list_insert
        push hl
        ld hl,EVENT_CLASS
        add hl,bc
        cp (hl)
        pop hl
        jr c,kl_queue_sync_next
        jr z,kl_queue_sync_next
        jp kl_list_insert

; Exit: carry, HL = the event to run and A = the previous priority, if one outranks the
; running event. Corrupts AF, DE, HL.
kl_next_sync:
        di
        call KL_POLL_SYNCHRONOUS
        jr nc,kl_enable_interrupts
        push af
        ld hl,(kl_sync_queue)
        call kl_word_at_hl
        ld (kl_sync_queue),de
        ex de,hl
        ld hl,EVENT_CLASS
        add hl,de
        ld a,(hl)
        ld (kl_priority),a
        ex de,hl
        pop af
kl_enable_interrupts:
        ei
        ret

; Empties the synchronous queue. Corrupts HL.
kl_sync_reset:
        ld hl,0
        ld (kl_sync_queue + 1),hl       ; and kl_priority
        ret

; Hold back normal synchronous events, and let them through again. Corrupt HL.
kl_event_disable:
        ld hl,kl_priority
        set EVENTS_DISABLED_BIT,(hl)
        ret
kl_event_enable:
        ld hl,kl_priority
        res EVENTS_DISABLED_BIT,(hl)
        ret

; Entry: HL = the event block.
kl_disarm_event:
        inc hl
        inc hl
        ld (hl),EVENT_DISARMED
        dec hl
        dec hl
        ret

; Entry: HL = the event block, B = its class, C = the ROM, DE = the routine.
; Exit: HL = the address after the block.
kl_init_event:
        inc hl
        inc hl
        di
        ld (hl),0
        inc hl
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ei
        ret

; Fills in the event of a frame flyback or fast ticker block.
; Entry: HL = the block; BC and DE as for kl_init_event.
kl_init_timer_event:
        push hl
        inc hl
        inc hl
        call kl_init_event
        pop hl
        ret

; Put a block on the frame flyback or fast ticker list; the NEW forms first fill it in.
; Entry: HL = the block; for NEW, BC and DE as for kl_init_event. Corrupt AF, DE, HL.
kl_new_frame_fly:
        call kl_init_timer_event
kl_add_frame_fly:
        ld de,kl_frame_list
        jr kl_list_add
kl_new_fast_ticker:
        call kl_init_timer_event
kl_add_fast_ticker:
        ld de,kl_fast_list
        jr kl_list_add

; Entry: HL = a ticker block, DE = ticks to its first kick, BC = ticks between later ones.
; Corrupts AF, DE, HL.
kl_add_ticker:
        push hl
        inc hl
        inc hl
        di
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
        ld (hl),c
        inc hl
        ld (hl),b
        pop hl
        ld de,kl_ticker_list

; Entry: HL = a block, DE = the list. Corrupts AF, DE, HL.
kl_list_add:
        ex de,hl
        di
        call kl_list_append
        ei
        ret

; Puts a block at the end of a list, unless it is on it. Interrupts are off.
; Entry: DE = the block, HL = the list. Corrupts AF, DE, HL.
kl_list_append:
        call kl_list_find
        ret c

; Entry: DE = the block, HL = the link to put it at. Corrupts A, DE, HL.
kl_list_insert:
        ld a,(hl)
        ld (de),a
        ld (hl),e
        inc hl
        ld a,(hl)
        ld (hl),d
        inc de
        ld (de),a
        ret

; Take a block off a list; KL DEL SYNCHRONOUS disarms it too.
; Entry: HL = the block. Corrupt AF, DE, HL.
kl_del_frame_fly:
        ld de,kl_frame_list
        jr kl_list_remove
kl_del_fast_ticker:
        ld de,kl_fast_list
        jr kl_list_remove
kl_del_synchronous:
        call kl_disarm_event
        ld de,kl_sync_queue

; Entry: HL = a block, DE = the list.
; Exit: carry if it was on the list, and DE = the block + 1. Corrupts AF, DE, HL.
kl_list_remove:
        ex de,hl
        di
        call kl_list_find
        jr nc,kl_list_removed
        ld a,(de)
        ld (hl),a
        inc de
        inc hl
        ld a,(de)
        ld (hl),a
kl_list_removed:
        ei
        ret

; Entry: HL = a ticker block.
; Exit: carry if it was on the list, and DE = the ticks it had left. Corrupts AF, DE, HL.
kl_del_ticker:
        ld de,kl_ticker_list
        call kl_list_remove
        ex de,hl
        inc hl
        jp kl_word_at_hl

; Entry: DE = a block, HL = the list.
; Exit: carry and HL = the link to the block; or else HL = the last link. Corrupts AF.
kl_list_find:
        inc hl
        ld a,(hl)
        dec hl
        or a
        ret z
        cp d
        jr nz,kl_list_follow
        ld a,(hl)
        cp e
        scf
        ret z
        ld a,d
kl_list_follow:
        ld l,(hl)
        ld h,a
        jr kl_list_find

; Exit: DEHL = the time in 300ths of a second.
kl_time_please:
        di
        ld hl,(kl_time)
        ld de,(kl_time + 2)
        ei
        ret

; Entry: DEHL = the time in 300ths of a second.
kl_time_set:
        di
        ld (kl_time),hl
        ld (kl_time + 2),de
        ei
        ret

; Forgets all events, timers and commands, and leaves interrupts off.
; Exit: B = the foreground ROM and DE = its entry; C = the ROM select byte for a program in
; RAM. Corrupts AF, HL.
kl_choke_off:
        di
        ld hl,kl_time
        ld b,kl_command_list + 2 - kl_time
        call kl_clear
        ld (kl_async_queue + 1),a
        ld (kl_stack_in_use),a
        ld a,INTERRUPTS_PER_TICK
        ld (kl_ticker_divider),a
        ld de,(kl_foreground_entry)
        ld a,(kl_foreground_rom)
        ld b,a
        ld c,FAR_NO_ROMS
        ret
