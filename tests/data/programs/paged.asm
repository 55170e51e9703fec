; A routine in a module in page 5, and a macro.
        DEVICE AMSTRADCPC6128
STEP    equ 2
        MACRO twice
        inc a
        inc a
        ENDM

        org #100
start:  di
        ld sp,#100
        ld bc,#7FC5
        out (c),c
.again: twice
        call sound.play
        jr .again

        MMU 1, 5, #4000
        MODULE sound
play:   ld hl,notes : inc (hl)
        ret
notes:  db 0
        ENDMODULE

        MMU 1, 1
        SAVECPCSNA "paged.sna", start
