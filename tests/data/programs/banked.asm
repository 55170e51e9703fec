; Two routines at one address, in banks 4 and 5, and an interrupt handler.
        buildsna
        bankset 0
LIVES   equ #107

        macro page number
        ld bc,#7FC0+{number}
        out (c),c
        mend

        org #38
tick    push af
        call count_tick
        pop af
        ei
        ret

        org #100
        run start
start   di
        ld sp,#100
        im 1
        ei
again   page 4
        call music
        page 5
        call level
        call wipe
        jr again
never   nop
        ret

count_tick
        ld a,(ticks) : inc a : ld (ticks),a
        ret

; It borrows SP to clear memory.
wipe    di
        ld (saved_sp),sp
        ld sp,#9000
wiping  push hl
        ld sp,(saved_sp)
wiped   ei
        ret

ticks   db 0
saved_sp dw 0

        bank 4
        org #4000
music   ld b,10
.wait   djnz .wait
        ld hl,tunes
        inc (hl)
        ret
tunes   db 0

        bank 5
        org #4000
level   breakpoint
        ld b,200
.wait   djnz .wait
        ld hl,rooms
        inc (hl)
        ret
rooms   db 7
