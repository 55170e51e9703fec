; Listing a disc's files. Names go out through TXT OUTPUT just as they are, since many discs
; draw their menus with control codes in them.

; An item of the sorted list that CAS CATALOG leaves in its buffer. The list ends with a 0.
ITEM_IN_USE             equ &FF
ITEM_KILOBYTES          equ ENTRY_NAME + FULL_NAME_LENGTH
ITEM_SIZE               equ ITEM_KILOBYTES + 2
MOST_ITEMS              equ FILE_BUFFER_SIZE / ITEM_SIZE

COLUMN_GAP              equ 3
NAME_COLUMN             equ FULL_NAME_LENGTH + 1 + COLUMN_GAP
ITEM_COLUMN             equ NAME_COLUMN + 5

; |DIR[,"pattern"]: the files in the directory's order.
dos_list_directory:
        call dos_begin
        ld b,a
        or a
        call nz,dos_only_text
        call dos_start_listing
        ld a,NAME_COLUMN
        call dos_count_columns
        ld b,c
        call dos_rewind_directory
dos_list_entry:
        call dos_find_next_shown
        jr nc,dos_list_ended
        ld a,ENTRY_EXTENT
        call dos_entry_byte
        push hl
        push af
        ld a,DISC_EXTENT_MASK
        call dos_parameter
        pop af
        cp (hl)
        pop hl
        jr z,dos_list_name
        jr nc,dos_list_entry
dos_list_name:
        ld a,b
        cp c
        call nz,dos_print_gap
        call dos_print_name
        djnz dos_list_entry
        call dos_new_line
        ld b,c
        jr dos_list_entry
dos_list_ended:
        ld a,b
        cp c
        call nz,dos_new_line
        jr dos_end_listing

; CAS CATALOG: the files in order of name, down the columns, with their sizes.
; Entry: DE -> a buffer of 2K. Exit: a status. Corrupts BC, DE, HL, IX.
dos_catalogue:
        call dos_begin
        push de
        pop ix
        ex de,hl
        ld bc,FILE_BUFFER_SIZE
        call dos_clear
        call dos_start_listing
        ld b,0
        call dos_rewind_directory
dos_gather_entry:
        call dos_find_next_shown
        jr nc,dos_gathered
        push de
        call dos_add_to_list
        pop de
        jr dos_gather_entry
dos_gathered:
        ld a,ITEM_COLUMN
        call dos_count_columns
        ; D = the rows needed; E = the item that starts this row.
        ld de,0
        ld a,b
        or a
        jr z,dos_end_listing
dos_count_rows:
        inc d
        sub c
        jr z,dos_print_row
        jr nc,dos_count_rows
dos_print_row:
        ld c,e
dos_print_column:
        call dos_print_item
        ld a,c
        add a,d
        ld c,a
        jr c,dos_row_printed
        cp b
        jr nc,dos_row_printed
        call dos_print_gap
        jr dos_print_column
dos_row_printed:
        call dos_new_line
        inc e
        ld a,e
        cp d
        jr c,dos_print_row

dos_end_listing:
        call dos_new_line
        ld de,0
        ld b,d
        ld c,d
dos_count_free_blocks:
        call dos_find_free_block
        inc de
        inc bc
        jr c,dos_count_free_blocks
        ld h,b
        ld l,c
        dec hl
        call dos_blocks_to_kilobytes
        ld a,3
        call dos_print_number
        ld hl,text_free
        call dos_print
        jp dos_done

; Logs in the drive of a pattern, and prints the heading. No name at all means every file.
; Entry: HL -> the pattern, B = its length. Exit: DE -> its user and name. Corrupts AF, BC, HL.
dos_start_listing:
        point_de WORK_NAME
        call dos_parse_pattern
        jr nz,dos_pattern_known
        point_hl WORK_NAME + FILE_ENTRY + ENTRY_NAME
        ld b,FULL_NAME_LENGTH
dos_match_everything:
        ld (hl),ANY_LETTER
        inc hl
        djnz dos_match_everything
dos_pattern_known:
        call dos_log_in_for_name
        ld hl,text_user
        call dos_print_about_active_drive
        ld a,(de)
        ld l,a
        ld h,0
        ld a,3
        call dos_print_number
        call dos_new_line
        jp dos_new_line

; As dos_find_next, passing over hidden files.
dos_find_next_shown:
        call dos_find_next
        ret nc
        ld a,ENTRY_HIDDEN
        call dos_entry_byte
        jp m,dos_find_next_shown
        scf
        ret

; Exit: C = how many columns of width A fit the window, at least one. Corrupts AF and HL.
dos_count_columns:
        push de
        ld c,a
        call TXT_GET_WINDOW
        ld a,d
        sub h
        add a,1 + COLUMN_GAP
        ld e,c
        ld c,0
dos_fit_column:
        inc c
        sub e
        jr nc,dos_fit_column
        pop de
        dec c
        ret nz
        inc c
        ret

; Exit: HL -> item C of the list at IX. Corrupts AF.
dos_item_address:
        push bc
        push de
        push ix
        pop hl
        ld de,ITEM_SIZE
        inc c
dos_step_to_item:
        dec c
        jr z,dos_item_reached
        add hl,de
        jr dos_step_to_item
dos_item_reached:
        pop de
        pop bc
        ret

; Adds the directory entry at HL to its file's item, which is made if need be.
; Entry: IX -> the list; B = its length, which is kept up. Corrupts AF, C, DE, HL.
dos_add_to_list:
        ex de,hl
        ld c,0
        push ix
        pop hl
dos_compare_with_item:
        ld a,c
        cp b
        jr z,dos_insert_item
        call dos_compare_names
        jr z,dos_add_size
        jr c,dos_insert_item
        ld a,ITEM_SIZE
        call dos_add_a_to_hl
        inc c
        jr dos_compare_with_item
dos_insert_item:
        ld a,b
        cp MOST_ITEMS
        ret nc
        push bc
        push de
        push hl
        ex de,hl
        ld c,b
        call dos_item_address
        push hl
        or a
        sbc hl,de
        ld b,h
        ld c,l
        pop hl
        jr z,dos_room_made
        dec hl
        push hl
        ld de,ITEM_SIZE
        add hl,de
        ex de,hl
        pop hl
        call KL_LDDR
dos_room_made:
        pop de
        pop hl
        push hl
        push de
        ld bc,ITEM_KILOBYTES
        ldir
        ex de,hl
        ld d,b
        ld e,c
        call dos_store_word
        pop hl
        ld (hl),ITEM_IN_USE
        pop de
        pop bc
        inc b
dos_add_size:
        push bc
        push hl
        ex de,hl
        ld c,&FF
        call dos_mark_blocks
        ld l,b
        ld h,0
        call dos_blocks_to_kilobytes
        ex (sp),hl
        call dos_item_size
        ex (sp),hl
        add hl,de
        ex de,hl
        pop hl
        pop bc
        jp dos_store_word

; Exit: DE = the size in the item at HL; HL -> that size. Corrupts AF.
dos_item_size:
        ld de,ITEM_KILOBYTES + 1
        add hl,de
        rst RST_RAM_LAM
        ld d,a
        dec hl
        rst RST_RAM_LAM
        ld e,a
        ret

; Exit: the flags of the name at DE minus that of the item at HL. Corrupts A.
dos_compare_names:
        push bc
        push de
        push hl
        ld b,FULL_NAME_LENGTH
dos_compare_letter:
        inc de
        inc hl
        rst RST_RAM_LAM
        and ATTRIBUTE - 1
        ld c,a
        ld a,(de)
        and ATTRIBUTE - 1
        cp c
        jr nz,dos_names_compared
        djnz dos_compare_letter
dos_names_compared:
        pop hl
        pop de
        pop bc
        ret

; Prints item C of the list at IX. Corrupts AF and HL.
dos_print_item:
        push de
        call dos_item_address
        call dos_print_name
        push hl
        ld de,ENTRY_TYPE
        add hl,de
        rst RST_RAM_LAM
        pop hl
        rla
        ld a,' '
        jr nc,dos_print_attribute
        ld a,'*'
dos_print_attribute:
        call TXT_OUTPUT
        call dos_item_size
        ex de,hl
        pop de
        ld a,3
        call dos_print_number
        ld a,'K'
        jp TXT_OUTPUT

dos_print_gap:
        push hl
        ld hl,text_gap
        call dos_print
        pop hl
        ret
text_gap:
        defs COLUMN_GAP, ' '
        defb 0
