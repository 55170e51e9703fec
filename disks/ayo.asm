; The machine code of ayo.bas: the referee, the search behind levels 2 to 4, and the drawing in
; ayo-drawing.asm.
; `cargo xtask images` assembles it with pasmo and rewrites the listing's last DATA lines.
;
; Each ply has a 256-byte page of memory, so H alone names a position and INC H goes a move deeper.
; A page shows the board as the player to move sees it, in sowing order, and the last house is the
; page's last byte, so INC L both steps round the board and says when to wrap.
;
; Values are from the view of the player to move, and offset by LEVEL so that they compare as
; unsigned bytes. NEG turns one into the opponent's view.

KM_TEST_KEY     equ &BB1E
KM_SET_REPEAT   equ &BB39
TXT_OUTPUT      equ &BB5A
KL_TIME_PLEASE  equ &BD0D

KEY_COUNT       equ 80
LOADER_BYTES    equ 48

LEVEL           equ 128         ; the value of an even game
WIN_BONUS       equ 50          ; more than any lead, so a sure win beats any hope
QUIET_LIMIT     equ 100         ; plies without a capture that end a game
WATCH_FROM      equ 32          ; laps before a relay is watched for a cycle; a power of two
LAP_LIMIT       equ 16384       ; laps at which a relay counts as endless; a power of two

; Why a move is refused
EMPTY           equ 1
STARVES         equ 2
ENDLESS         equ 3

; Offsets in a position's page
KILLER          equ 239         ; the house that was best here last time, tried first
MOVED           equ 240         ; not zero once a legal move has been found
LEAD            equ 241         ; LEVEL + seeds captured - seeds lost
QUIET           equ 242         ; plies since the last capture
HAND            equ 243         ; the house that a watched relay lifts next
NEAR            equ 244         ; the six houses of the player to move
FAR             equ 250         ; the opponent's six
RELAY_STATE     equ 256 - HAND

CODE            equ &8C00
STACK_TOP       equ CODE        ; deep searches outgrow BASIC's stack
ROOT            equ &94         ; the page of the real position; 15 more follow

; BASIC reads and writes these, and the position in the ROOT page.
ayoayo          equ ROOT * 256  ; in: 0 for the magazine's rules, 1 for Ayoayo
answer          equ ayoayo + 1  ; out: a checksum, a refusal or a value
haul            equ ayoayo + 2  ; out: the seeds that a move captures
depth_done      equ ayoayo + 3  ; out: the plies of the last whole search
choice_count    equ ayoayo + 4  ; in: how many legal houses there are
choices         equ ayoayo + 5  ; in: those houses, shuffled; out: the best is first
last_sown       equ choices + 6 ; out: where in its page a relay ended

horizon         equ choices + 7 ; the page at which the search stops
last_horizon    equ horizon + 1
alarm           equ last_horizon + 1
basic_stack     equ alarm + 2
snapshot        equ basic_stack + 2

                org CODE

; ---------------------------------------------------------------------------------------------
; The loader. BASIC pokes these 48 bytes itself, and they load the rest far faster than it could.

; CALL unhex,@text$,address: stores the text's pairs of hex digits, and leaves a checksum in answer.
; The checksum weighs each digit by its place and starts from the address, so it also notices
; swapped digits and a missing line.
unhex:          ld e,(ix+0)
                ld d,(ix+1)
                ld l,(ix+2)
                ld h,(ix+3)
                ld b,(hl)
                inc hl
                ld a,(hl)
                inc hl
                ld h,(hl)
                ld l,a
                ex de,hl
                ld c,l
unhex_digit:    ld a,(de)
                add a,c
                add a,c
                add a,c
                ld c,a
                ld a,(de)
                inc de
                cp "A"
                jr c,unhex_store
                sub "A" - 10
unhex_store:    rld
                bit 0,b
                jr z,unhex_next
                inc hl
unhex_next:     djnz unhex_digit
                ld a,c
                ld (answer),a
                ret
                ds CODE + LOADER_BYTES - $

; ---------------------------------------------------------------------------------------------
; What BASIC calls

                jp try
                jp think
                jp pause
                jp copy
                jp slab
                jp stamp
                jp scatter
                jp keep
                jp mend
                jp no_repeat

                include "ayo-drawing.asm"

; CALL copy,from,to,bytes: copies memory.
copy:           ld c,(ix+0)
                ld b,(ix+1)
                ld e,(ix+2)
                ld d,(ix+3)
                ld l,(ix+4)
                ld h,(ix+5)
                ldir
                ret

; CALL norepeat: makes every key act once however long it is held.
no_repeat:      ld e,KEY_COUNT - 1
no_repeat_key:  ld a,e
                ld b,0
                call KM_SET_REPEAT
                dec e
                jp p,no_repeat_key
                ret

; CALL pause,ticks: waits that many 300ths of a second, unless a key or the joystick is held.
pause:          call set_alarm
pause_scan:     ld b,KEY_COUNT
pause_key:      ld a,b
                dec a
                call KM_TEST_KEY
                ret nz
                djnz pause_key
                call time_left
                jr nc,pause_scan
                ret

; CALL try,house: leaves 0 or the refusal in answer. After a legal move, haul is set and the page
; after ROOT holds the new position.
try:            ld hl,&7FFF                     ; a relay looks at the clock; this one has no limit
                call set_alarm_in
                ld a,(ix+0)
                ld h,ROOT
                call play
                ld (answer),a
                ld a,b
                ld (haul),a
                ret

; CALL think,plies,ticks: searches one ply deeper at a time, up to 15, and prints a dot for each.
; When time runs out the best house so far is already first among the choices. A later house
; displaces it only by being better, so the shuffle decides between equals.
think:          ld (basic_stack),sp
                ld sp,STACK_TOP
                call set_alarm
                ld a,(ix+2)
                add a,ROOT
                ld (last_horizon),a
                ld a,ROOT
think_deeper:   inc a
                ld (horizon),a
                ld hl,choice_count
                ld b,(hl)
                ld de,1 * 256 + 255             ; the widest window
think_choice:   inc hl
                push bc
                push hl
                push de
                ld a,(hl)
                ld h,ROOT
                call play
                pop de
                call reply
                pop hl
                cp d
                jr c,think_next
                jr z,think_next
                ld d,a
                ld c,(hl)
                ld a,(choices)
                ld (hl),a
                ld a,c
                ld (choices),a
think_next:     pop bc
                djnz think_choice
                ld a,d
                ld (answer),a
                ld a,"."
                call TXT_OUTPUT
                ld hl,(horizon)                 ; and last_horizon in H
                ld a,l
                sub ROOT
                ld (depth_done),a
                ld a,l
                cp h
                jr c,think_deeper
think_done:     ld sp,(basic_stack)
                ret

; ---------------------------------------------------------------------------------------------
; The clock

; Sets the alarm to the ticks in CALL's last parameter, or in HL. Corrupts F, BC, DE, HL.
set_alarm:      ld l,(ix+0)
                ld h,(ix+1)
set_alarm_in:   ld b,h
                ld c,l
                call KL_TIME_PLEASE
                add hl,bc
                ld (alarm),hl
                ret

; Exit: carry once the alarm has passed. Corrupts F, DE, HL.
time_left:      call KL_TIME_PLEASE
                ex de,hl
                ld hl,(alarm)
                or a
                sbc hl,de
                add hl,hl
                ret

; Abandons the search if its time is up. Corrupts F.
check_clock:    push de
                push hl
                call time_left
                jp c,think_done
                pop hl
                pop de
                ret

; ---------------------------------------------------------------------------------------------
; The search

; The value of the move just played from page H.
; Entry: D = alpha, E = beta. Exit: A = the value. Corrupts BC, L.
reply:          push de
                xor a
                sub d
                ld c,a
                xor a
                sub e
                ld d,a
                ld e,c
                inc h
                call search
                dec h
                neg
                pop de
                ret

; Alpha-beta search of the position in page H, down to the horizon.
; Entry: D = alpha, E = beta. Exit: A = the value, or a bound if outside them. Corrupts BC, DE, L.
search:         ld a,(horizon)
                sub h
                jr z,estimate
                dec a
                call nz,check_clock             ; the last ply is too brief to be worth timing
                ld l,QUIET
                ld a,(hl)
                cp QUIET_LIMIT
                jr nc,final_value
                ld a,(ayoayo)
                or a
                jr nz,search_moves
                call count_rows
                or c
                cp 2
                jr c,final_value                ; fewer than two seeds in each row
search_moves:   ld l,MOVED
                ld (hl),0
                dec l
                ld c,(hl)                       ; KILLER
                ld b,6
search_house:   ld a,c
                cp 6
                jr c,search_play
                xor a
                ld c,a
search_play:    push bc
                push de
                call play
                pop de
                jr nz,search_refused
                call reply
                pop bc
                ld l,MOVED
                ld (hl),b
                cp d
                jr c,search_next
                jr z,search_next
                ld d,a
                dec l
                ld (hl),c                       ; KILLER
                cp e
                ret nc                          ; too good: the opponent will avoid this position
                push bc
search_refused: pop bc
search_next:    inc c
                djnz search_house
                ld l,MOVED
                ld a,(hl)
                or a
                ld a,d
                ret nz
                ; With no legal move the game is over.

; The value of the finished game in page H. Exit: A. Corrupts BC, L.
final_value:    call row_advantage
                ld l,LEAD
                add a,(hl)
                cp LEVEL
                ret z
                jr c,final_loss
                add a,WIN_BONUS
                ret
final_loss:     sub WIN_BONUS
                ret

; A guess at the value of page H: the lead, with seeds that may yet fall to a row's owner at half
; their worth. Exit: A. Corrupts BC, L.
estimate:       call row_advantage
                sra a
                ld l,LEAD
                add a,(hl)
                ret

; What the player to move in page H would gain from the rows if the game ended now.
; Exit: A, signed; always 0 under the magazine's rules. Corrupts BC, L.
row_advantage:  ld a,(ayoayo)
                or a
                ret z
                call count_rows
                sub c
                ret

; Exit: A = the seeds in the near row of page H, C = those in the far row. Corrupts L.
count_rows:     ld l,FAR
                call count_row
                ld c,a
                ld l,NEAR
; Entry: HL = a row. Exit: A = its seeds; zero flag if none. Corrupts L.
count_row:      ld a,(hl)
                rept 5
                inc l
                add a,(hl)
                endm
                ret

; ---------------------------------------------------------------------------------------------
; The rules

; Plays house A (0 to 5) of page H into the next page. The board is turned round on the way, so the
; move is sown from that page's far row.
; Exit: zero flag, A = 0 and B = the seeds captured; or A = the refusal. Corrupts C, DE, L.
play:           add a,NEAR
                ld l,a
                ld c,(hl)
                inc c
                dec c
                jr z,play_empty
                ld l,NEAR
                ld d,h
                inc d
                ld e,FAR
                rept 6
                ldi
                endm
                dec d
                ld e,NEAR
                rept 6
                ldi                             ; the last one carries H into the new page
                endm
                add a,FAR - NEAR
                ld l,a
                ld a,(ayoayo)
                or a
                jr nz,relay

; The magazine's rules: one lap, then captures of 2s and 3s backwards along the opponent's row.
                ld b,(hl)
                ld (hl),a
sow:            inc l
                jr nz,sow_seed
                ld l,NEAR
sow_seed:       inc (hl)
                djnz sow
                ld a,l
                cp FAR
                jr nc,play_done
                ld a,(hl)
                dec a
                jr z,play_done
capture:        ld a,(hl)
                cp 4
                jr nc,play_done
                cp 2
                jr c,capture_next
                add a,b
                ld b,a
                ld (hl),0
capture_next:   dec l
                ld a,l
                cp NEAR
                jr nc,capture

; Entry: H = the new page, B = the seeds captured.
play_done:      dec h
                ld l,QUIET
                ld c,(hl)
                inc c
                ld a,b
                or a
                jr z,play_lead
                ld c,0
play_lead:      dec l
                add a,(hl)                      ; LEAD
                neg
                inc h
                ld (hl),a
                inc l
                ld (hl),c
                dec h
                xor a
                ret

play_empty:     ld a,EMPTY
                or a
                ret

; Ayoayo: laps until a last seed lands in an empty house. DE counts them; C is the lifted house.
relay:          ld de,0
relay_lap:      ld c,l
                ld b,(hl)
                ld (hl),0
relay_step:     inc l
                jr nz,relay_seed
                ld l,NEAR
relay_seed:     ld a,l
                cp c
                jr z,relay_step
                inc (hl)
                djnz relay_step
                ld a,(hl)
                dec a
                jr z,relay_end
                inc de
                ld a,e
                and 256 - WATCH_FROM
                or d
                jr z,relay_lap
                call watch
                jr nz,relay_lap
                ld a,ENDLESS
                jr relay_refused

relay_end:      ld a,l
                ld (last_sown),a
                cp FAR
                jr c,relay_feed
                ld e,l
                ld d,h
                ld a,low (NEAR + FAR + 5)       ; opposite houses add up to this
                sub l
                ld l,a
                ld a,(hl)
                or a
                jr z,relay_feed
                ld (hl),b                       ; B is 0 after the lap
                ex de,hl
                ld (hl),b
                inc a
                ld b,a
relay_feed:     ld l,NEAR
                call count_row
                jr nz,play_done
                dec h
                ld l,FAR
                call count_row
                inc h
                or a
                jr nz,play_done                 ; taking all that the opponent had is allowed
                ld a,STARVES
relay_refused:  dec h
                or a
                ret

; Looks for a cycle by Brent's method: the state is noted at every power of two laps, and the relay
; is endless if it comes round to the noted state.
; Entry: HL = the house to lift, DE = the laps so far. Exit: zero flag if endless. Corrupts A, BC.
watch:          call check_clock
                push hl
                push de
                ld a,l
                ld l,HAND
                ld (hl),a
                ld b,d
                ld c,e
                dec bc
                ld a,b
                and d
                ld b,a
                ld a,c
                and e
                or b
                ld a,d
                ld de,snapshot
                ld bc,RELAY_STATE
                jr nz,watch_compare
                ldir
                cp LAP_LIMIT / 256
                jr watch_done
watch_compare:  ld a,(de)
                inc de
                cpi
                jr nz,watch_done
                jp pe,watch_compare
watch_done:     pop de
                pop hl
                ret

                if $ > ROOT * 256
                .error The code reaches the first position
                endif
