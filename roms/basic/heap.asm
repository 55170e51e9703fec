; Where strings live.
;
; The heap grows down from HIMEM. Each string in it is followed by a two-byte tag holding its
; length; while garbage is collected, the tag of a live string holds its descriptor's address.
; Every string has one owner: a variable or a temporary descriptor. A temporary may also
; describe text outside the heap, such as a literal.

TAG_SIZE                equ 2

; Makes sure that a string of length A will fit, which may move the others.
; Exit: DE = where it will go, BC = its length. Keeps A and HL.
reserve_string:
        push hl
        ld c,a
        ld b,0
        inc bc
        inc bc
        call test_room
        ld a,ERROR_STRING_SPACE
        jp c,raise
        ld hl,(strings_bottom)
        sbc hl,bc
        inc hl
        ex de,hl
        dec bc
        dec bc
        ld a,c
        pop hl
        ret

set_empty_string:
        xor a
; Makes the accumulator a new string, copied from the A characters at HL.
make_string:
        or a
        jr z,push_string
        call reserve_string
        push de
        push bc
        call move_block
        pop bc
        ex de,hl
        ld (hl),c
        inc hl
        ld (hl),b
        pop hl
        dec hl
        ld (strings_bottom),hl
        inc hl
        ld a,c
; Makes the accumulator a temporary descriptor of the A characters at HL. Keeps BC.
push_string:
        ex de,hl
        ld hl,(temporary_top)
        ld (acc),hl
        push af
        ld a,l
        cp low temporaries_end
        ld a,ERROR_TOO_COMPLEX
        jp z,raise
        pop af
        ld (hl),a
        inc hl
        call store_de
        ld (temporary_top),hl
        ld a,TYPE_STRING
        ld (acc_type),a
        ret

; Evaluates a string. Exit: HL = its descriptor. Keeps BC and DE.
get_string:
        push bc
        push de
        call evaluate
        pop de
        pop bc
; Exit: HL = the descriptor in the accumulator, which must be a string. Keeps BC and DE.
need_string:
        ld a,(acc_type)
        cp TYPE_STRING
        jp nz,type_mismatch
        ld hl,(acc)
        ret

; Evaluates a string for use at once. Exit: as release_descriptor.
get_text:
        call get_string
; Releases the string in the accumulator. Exit: as release_descriptor.
release_string:
        call need_string
; Gives up the string that HL describes if it is temporary. Its text lasts until the next
; string is made. Exit: as read_descriptor.
release_descriptor:
        call test_temporary
        jr c,read_descriptor
        ld (temporary_top),hl
        call read_descriptor
        ret z
        push de
        push hl
        ld de,(strings_bottom)
        inc de
        call compare_hl_de
        jr nz,release_descriptor_done
        ld e,b
        ld d,a
        add hl,de
        inc hl
        ld (strings_bottom),hl
release_descriptor_done:
        pop hl
        pop de
        ld a,b
        or a
        ret

; Exit: HL = the text that HL describes, A and B = its length; Z if that is 0. Keeps C and DE.
read_descriptor:
        ld b,(hl)
        inc hl
        call word_at_hl
        ld a,b
        or a
        ret

; Exit: no carry if the descriptor at HL is a temporary that may be released. Corrupts only A.
test_temporary:
        push de
        ld de,(temporary_floor)
        call compare_hl_de
        pop de
        ret

; Releases the temporaries from DE up. Keeps DE and the accumulator.
release_down_to:
        ld hl,(temporary_top)
        call compare_hl_de
        ret z
        dec hl
        dec hl
        dec hl
        call release_descriptor
        jr release_down_to

; Makes the accumulator's string a temporary with text of its own.
copy_string:
        ld hl,(acc)
        ld de,255
; Makes the accumulator a copy of at most E characters, after the first D, of the string that
; HL describes, and releases that.
copy_substring:
        ld a,(hl)
        sub d
        jr nc,copy_substring_limit
        xor a
copy_substring_limit:
        cp e
        jr nc,copy_substring_room
        ld e,a
copy_substring_room:
        push de
        call test_temporary             ; a temporary frees its own room, or cannot move
        ld a,e
        call c,reserve_string
        call release_descriptor
        pop de
        ld a,d
        call add_hl_a
        ld a,e
        jp make_string

; Stores the accumulator's string in the variable at HL.
assign_string:
        push hl
        call copy_string
        ld hl,(acc)
        ld (temporary_top),hl
        pop de
        ld c,TYPE_STRING
        jp copy_value

; Squeezes the dead strings out of the heap. Keeps BC, DE, HL and IX.
collect_garbage:
        push bc
        push de
        push hl
        call mark_strings
        call compact_strings
        pop hl
        pop de
        pop bc
        ret

; Points the tag of every live string at its descriptor.
mark_strings:
        ld hl,temporaries
        ld de,(temporary_top)
        call mark_descriptors
        ld hl,(variables_start)
mark_variable:
        ld de,(arrays_start)
        call compare_hl_de
        jr nc,mark_array
        call skip_header
        cp FUNCTION_FLAG
        jr c,mark_variable_value
        ld a,2
mark_variable_value:
        cp TYPE_STRING
        call z,mark_descriptor
        call add_hl_a
        jr mark_variable
mark_array:
        ld de,(arrays_end)
        call compare_hl_de
        ret nc
        call skip_header
        push hl
        call skip_sized
        ex de,hl
        pop hl
        cp TYPE_STRING
        jr nz,mark_array_done
        inc hl
        inc hl
        ld c,(hl)
        ld b,0
        inc hl
        add hl,bc
        add hl,bc
        call mark_descriptors
mark_array_done:
        ex de,hl
        jr mark_array

; Marks the descriptors from HL up to DE. Keeps DE.
mark_descriptors:
        call compare_hl_de
        ret nc
        call mark_descriptor
        inc hl
        inc hl
        inc hl
        jr mark_descriptors

; Marks the string that HL describes, if it is in the heap. Exit: A = TYPE_STRING.
; Keeps DE and HL.
mark_descriptor:
        push de
        push hl
        call read_descriptor
        jr z,mark_descriptor_done
        ld de,(strings_bottom)
        call compare_hl_de
        jr c,mark_descriptor_done
        ld a,b
        call add_hl_a
        ld de,(strings_top)
        call compare_hl_de
        jr nc,mark_descriptor_done
        ld a,(hl)                       ; a descriptor that was POKEd may not lead to a tag
        xor b
        inc hl
        or (hl)
        jr nz,mark_descriptor_done
        pop de
        push de
        inc hl
        call store_de_below
mark_descriptor_done:
        pop hl
        pop de
        ld a,TYPE_STRING
        ret

; Slides the marked strings to the top of the heap and tells their descriptors.
compact_strings:
        ld hl,(strings_top)
        ld d,h
        ld e,l
compact_next:
        ld bc,(strings_bottom)
        ld a,c
        sub l
        ld a,b
        sbc a,h
        jr nc,compact_done
        ld b,(hl)
        dec hl
        ld c,(hl)
        dec hl
        ld a,b
        or a
        jr nz,compact_live
        sbc hl,bc
        jr nc,compact_next
compact_done:
        ld (strings_bottom),de
        ret
compact_live:
        push bc
        ld a,(bc)
        ld c,a
        ld b,0
        ex de,hl
        ld (hl),b
        dec hl
        ld (hl),c
        dec hl
        ex de,hl
        lddr
        ex (sp),hl
        inc hl
        inc de
        call store_de
        dec de
        pop hl
        jr compact_next
