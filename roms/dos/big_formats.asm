; The formats of ParaDOS, ROMDOS and Vortex. Those of two sides use the sides in turn, so that
; track N of the format is on side N mod 2 of cylinder N / 2.

SERIES                  equ &F0         ; the bits of a sector's number that tell these apart
ST3_TWO_SIDED           equ &08
UNIT_SECOND_SIDE        equ 2           ; the bit, in the drive that a command names
VORTEX_DIRECTORY_TRACK  equ 1           ; on the first side
MAP_BYTES_IN_BLOCK      equ DISC_STRIDE - DISC_ALLOCATION

big_format macro first, sectors, tracks, sides, reserved, shift, extents, entries, directory
        defw sectors * 4
        defb shift, (1 shl shift) - 1, extents - 1
        defw (((tracks * sides - reserved) * sectors * 4) shr shift) - 1, entries - 1
        defb directory, 0
        defw 16
        defb reserved, BIG_FORMAT + sides
        defb first, sectors, &10, &20, ENTRY_UNUSED, 2, 4
        endm

big_formats:
        big_format &81, 10, 41, 1, 0, 3, 1, 64, %11000000
        big_format &91, 10, 80, 1, 0, 4, 2, 128, %11000000
        big_format &A1, 10, 40, 2, 0, 4, 2, 128, %11000000
        big_format &21, 9, 80, 2, 0, 4, 1, 256, %11110000
        big_format &11, 10, 80, 2, 0, 4, 1, 128, %11000000
        big_format &31, 10, 80, 2, 0, 4, 1, 256, %11110000
        big_format &51, 10, 40, 2, 0, 4, 1, 128, %11000000
        big_format &71, 10, 80, 1, 0, 4, 1, 128, %11000000
; These two number their sectors as the IBM format does.
big_romdos_d1:
        big_format &01, 9, 80, 2, 0, 4, 1, 128, %11000000
big_vortex:
        big_format &01, 9, 80, 2, 2, 5, 4, 128, %10000000
NUMBERED_FORMATS        equ (big_romdos_d1 - big_formats) / DISC_FORMAT_SIZE

; Like bios_identify_disc, but it knows the big formats too. Corrupts AF, BC, D, HL.
dos_identify_disc:
        call bios_identify_disc
        ret nc
        call big_find_format
        ld b,h
        ld c,l
        push de
        call c,bios_format_chosen
        pop de
        scf
        ret

; Entry: E = a drive, from which an ID has just been read.
; Exit: carry and HL -> the disc's format, if that is a big one. Corrupts A, BC, D.
big_find_format:
        ld a,(bios_result_sector)
        and SERIES
        jr z,big_find_by_directory
        call big_find_series
        ret nc
        ; A protected disc can have any numbers further in, so the first track decides.
        ld d,0
        ld a,FDC_READ_ID
        call big_try
        ret nc
big_find_series:
        ld a,(bios_result_sector)
        and SERIES
        inc a
        ld hl,big_formats + DISC_FIRST_SECTOR
        ld b,NUMBERED_FORMATS
big_try_series:
        cp (hl)
        push bc
        ld bc,DISC_FORMAT_SIZE
        jr nz,big_next_series
        ld bc,-DISC_FIRST_SECTOR
big_next_series:
        add hl,bc                       ; which carries only when it goes back
        pop bc
        ret z
        djnz big_try_series
        ret

big_find_by_directory:
        ld a,e
        call bios_get_status
        and ST3_TWO_SIDED
        ret z
        ld d,0
        ld c,FORMAT_IBM + 8             ; one past an IBM disc's last
        call big_read_sector
        ret nc
        call big_starts_directory
        ld hl,big_romdos_d1
        ret c
        ld d,VORTEX_DIRECTORY_TRACK
        call big_starts_directory
        ld hl,big_vortex
        ret

; Exit: carry if track D begins with the entry of a file, erased or not. Corrupts A, BC, HL.
big_starts_directory:
        ld c,FORMAT_IBM
        call big_read_sector
        ret nc
        ld a,(hl)
        cp ENTRY_UNUSED
        jr z,big_check_name
        cp 16                           ; users
        ret nc
big_check_name:
        ld b,FULL_NAME_LENGTH
big_check_letter:
        inc hl
        ld a,(hl)
        and ATTRIBUTE - 1
        cp ' '
        ccf
        ret nc
        djnz big_check_letter
        inc hl
        ld a,(hl)
        cp 32                           ; extents
        ret

; Reads sector C of track D into the sector buffer, which is free, or carries out the command in A.
; There is one try, and no message. Exit: carry if it went well, and HL -> the buffer.
big_read_sector:
        ld a,FDC_READ_DATA
big_try:
        ld hl,bios_retries
        ld b,(hl)
        ld (hl),1
        push bc
        ld hl,bios_is_silent
        ld b,(hl)
        ld (hl),&FF
        ld hl,(dos_sector_buffer)
        call bios_operate
        ld a,b
        ld (bios_is_silent),a
        pop bc
        ld a,b
        ld (bios_retries),a
        ret

; Exit: zero if drive E has a big format, or one of two sides. Corrupt A and HL.
big_has_format:
        ld a,DISC_BIG_FORMAT
        call bios_parameter
        and SERIES
        cp BIG_FORMAT
        ret
big_has_two_sides:
        ld a,DISC_BIG_FORMAT
        call bios_parameter
        cp BIG_FORMAT + 2
        ret

; Turns drive E and track D into what the controller is told. Corrupts AF and HL.
big_place_head:
        call big_has_two_sides
        ret nz
        srl d
        ret nc
        set UNIT_SECOND_SIDE,e
        ret

; Exit: A = the side that a sector's ID names, for E as from big_place_head. Corrupts F and HL.
big_side_in_id:
        call big_has_two_sides
        ld a,0
        ret nz
        bit UNIT_SECOND_SIDE,e
        ret z
        inc a
        ret

; Entry: E = a byte's place in the active drive's map of blocks; HL = where the map starts.
; Exit: HL = where it would start for that byte to be in its place. A big disc's map does not fit
; in the parameter block, so it goes on at the end of the work area. Corrupts AF.
big_place_map:
        ld a,e
        cp MAP_BYTES_IN_BLOCK
        ret c
        push hl
        call big_active_has_format
        pop hl
        ret nz
big_map_overflow:
        point_hl WORK_MAP_OVERFLOW - MAP_BYTES_IN_BLOCK
        bit 0,(iy+WORK_ACTIVE_DRIVE)
        ld a,MAP_OVERFLOW_SIZE
        jp nz,dos_add_a_to_hl
        ret
big_active_has_format:
        push de
        ld e,(iy+WORK_ACTIVE_DRIVE)
        call big_has_format
        pop de
        ret
