; Sharing out memory: free space, HIMEM, the file buffers and user characters.

FILE_BUFFER_SIZE        equ 2048
BUFFERS_SIZE            equ 2 * FILE_BUFFER_SIZE
MATRIX_SIZE             equ 8

; Bits of buffer_state
BUFFER_INPUT            equ 0           ; OPENIN is using the first buffer
BUFFER_OUTPUT           equ 1           ; OPENOUT is using the second
BUFFER_CLAIMED          equ 2

; Exit: BC = HL - DE, with carry if that is negative; HL = DE. Keeps A.
span:
        or a
        sbc hl,de
        ld b,h
        ld c,l
        ld h,d
        ld l,e
        ret

; Moves BC bytes from HL to DE; they may overlap. Exit: DE = just past them in their new place.
move_block:
        ld a,b
        or c
        ret z
        call compare_hl_de
        jr c,move_block_up
        jr z,move_block_nowhere
        ldir
        ret
move_block_nowhere:
        add hl,bc
        ex de,hl
        ret
move_block_up:
        add hl,bc
        ex de,hl
        add hl,bc
        push hl
        ex de,hl
        dec hl
        dec de
        lddr
        pop de
        ret

; Zeroes BC bytes, at least two, from HL. Exit: HL past them. Keeps DE.
clear_block:
        push de
        ld d,h
        ld e,l
        inc de
        dec bc
        ld (hl),0
        ldir
        inc hl
        pop de
        ret

; Fills B bytes from HL with C. Exit: HL past them. Keeps AF, C and DE.
fill_bytes:
        ld (hl),c
        inc hl
        djnz fill_bytes
        ret

; Exit: HL = the number of free bytes, DE = the first of them. Keeps A and BC.
free_space:
        ld hl,(strings_bottom)
        ld de,(arrays_end)
        or a
        sbc hl,de
        ret

; Exit: carry if BC bytes cannot be found even by collecting garbage. Keeps BC and IX.
test_room:
        call free_space
        sbc hl,bc
        ret nc
        call collect_garbage
        call free_space
        sbc hl,bc
        ret

; Opens BC bytes of zeroes at HL, among the variables and arrays. Exit: HL past them. Keeps IX.
make_room:
        push hl
        call test_room
        jp c,memory_full
        pop hl
        push hl
        push bc
        push hl
        add hl,bc
        ex (sp),hl
        ex de,hl
        call span
        pop de
        call move_block
        ld (arrays_end),de
        pop bc
        pop hl
        jr clear_block

fn_fre:
        ld a,(acc_type)
        cp TYPE_STRING
        jr nz,free_now
        call release_string
        call collect_garbage
free_now:
        call free_space
        jp set_unsigned

fn_himem:
        ld hl,(himem)
        jp set_unsigned

cmd_memory:
        call get_address
        ld de,(memory_top)
        inc de
        call need_below
        push hl
        call TXT_GET_M_TABLE
        ex de,hl
        pop hl
        call c,keep_clear_of
        ld a,(buffer_state)
        or a
        jr z,set_himem
        ld de,(buffer_address)
        inc hl
        call compare_hl_de
        dec hl
        jr c,set_himem
        ld a,(buffer_state)
        xor 1 << BUFFER_CLAIMED
        jr z,drop_buffers
        call need_below
        jr set_himem

; Raises "Memory full" if raising HIMEM to HL would take in DE. Keeps HL.
keep_clear_of:
        push hl
        ld hl,(himem)
        call compare_hl_de
        pop hl
        ret nc
; Raises "Memory full" unless HL is below DE. Keeps BC, DE and HL.
need_below:
        call compare_hl_de
        ret c
        jp memory_full

; Gives back the file buffers if they are idle and nothing has been put below them.
release_buffers:
        ld a,(buffer_state)
        cp 1 << BUFFER_CLAIMED
        ret nz
        ld de,(buffer_address)
        ld bc,BUFFERS_SIZE
        call above_block
        ret nz
drop_buffers:
        xor a
        ld (buffer_state),a
; Moves HIMEM, and the strings with it, to HL.
set_himem:
        push hl
        call collect_garbage
        ld hl,(strings_top)
        ld de,(strings_bottom)
        call span
        pop hl
        push hl
        sbc hl,bc
        jp c,memory_full
        ex de,hl
        ld hl,(arrays_end)
        dec hl
        call need_below
        push de
        push bc
        call mark_strings
        pop bc
        pop de
        ld hl,(strings_bottom)
        ld (strings_bottom),de
        inc hl
        inc de
        call move_block
        pop hl
        ld (himem),hl
        ld (strings_top),hl
        jp compact_strings

; Exit: Z if the block of BC bytes at DE lies just above HIMEM; then HL = its last byte.
above_block:
        ld hl,(himem)
        dec de
        call compare_hl_de
        add hl,bc
        ret

; Takes BC bytes from under HIMEM. Exit: HL = the first of them.
claim_high_memory:
        ld hl,(himem)
        or a
        sbc hl,bc
        jp c,memory_full
        push hl
        call set_himem
        pop hl
        inc hl
        ret

; Makes sure that there are file buffers. Exit: DE = the first.
claim_buffers:
        ld a,(buffer_state)
        or a
        jr nz,claim_buffers_done
        ld bc,BUFFERS_SIZE
        call claim_high_memory
        ld (buffer_address),hl
        ld a,1 << BUFFER_CLAIMED
        ld (buffer_state),a
claim_buffers_done:
        ld de,(buffer_address)
        ret

cmd_symbol:
        ld a,T_AFTER
        call accept
        jr z,symbol_after
        call get_byte
        push af
        call expect_comma
        ld hl,symbol_matrix
        push hl
        ld bc,MATRIX_SIZE * 256
        call fill_bytes
        pop hl
        push hl
        ld b,MATRIX_SIZE
symbol_row:
        call get_byte
        ld (hl),a
        inc hl
        dec b
        jr z,symbol_define
        call accept_comma
        jr z,symbol_row
symbol_define:
        call expect_end
        pop hl
        pop af
        call TXT_SET_MATRIX
        ret c
        jp improper_argument

symbol_after:
        call get_count
        ld de,256 + 1
        call compare_hl_de
        jp nc,improper_argument
        push hl
        call TXT_GET_M_TABLE
        jr nc,symbol_after_make
        ex de,hl
        call symbols_size
        call above_block
        jp nz,improper_argument
        call set_himem
        ld d,1                          ; no table
        call TXT_SET_M_TABLE
symbol_after_make:
        pop de
; Makes the characters from DE on definable; 256 for none.
make_symbols:
        ld a,d
        or a
        ret nz
        push de
        ld a,e
        call symbols_size
        call claim_high_memory
        pop de
        jp TXT_SET_M_TABLE

; Exit: BC = the size of the matrices from character A on. Keeps DE.
symbols_size:
        cpl
        ld l,a
        ld h,0
        inc hl
        add hl,hl
        add hl,hl
        add hl,hl
        ld b,h
        ld c,l
        ret
