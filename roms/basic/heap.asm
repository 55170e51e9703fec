; Where strings live.
;
; The heap grows down from HIMEM. Each string in it is followed by a two-byte tag holding its
; length; while garbage is collected, the tag of a live string holds its descriptor's address.
; Every string there has one owner: a variable or a temporary descriptor. Either may instead
; describe a literal in the program, and a temporary may describe any text.

; Makes room for a string of length A, which may move the others. It must get an owner before
; the next is made. Exit: DE = its place, BC = its length. Keeps A and HL.
new_string:
        ld c,a
        ld b,0
        or a
        ret z
        push hl
        call test_string_room
        jr c,new_string_tag
        call collect_garbage
        call test_string_room
        ld a,ERROR_STRING_SPACE
        jp nc,raise
new_string_tag:
        ld h,d
        ld l,e
        dec hl
        ld (strings_bottom),hl
        inc hl
        add hl,bc
        ld (hl),c
        inc hl
        ld (hl),b
        ld a,c
        pop hl
        ret

; Exit: DE = where a string of length BC would go; carry if that is above the arrays.
test_string_room:
        ld hl,(strings_bottom)
        scf
        sbc hl,bc
        ex de,hl
        ld hl,(arrays_end)
        sbc hl,de
        ret

set_empty_string:
        xor a
        jr push_string

; Makes the accumulator a new string, copied from the A characters at HL, outside the heap.
make_string:
        call new_string
; Fills the new string at DE with the A characters at HL, and makes it the accumulator.
fill_string:
        push de
        call append_chars
        pop hl
; Makes the accumulator a temporary descriptor of the A characters at HL. Keeps C.
push_string:
        ld b,a
        ex de,hl
        ld hl,(temporary_top)
        ld (acc),hl
        ld a,l
        cp low temporaries_end
        ld a,ERROR_TOO_COMPLEX
        jp z,raise
        ld (hl),b
        inc hl
        ld (hl),e
        inc hl
        ld (hl),d
        inc hl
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
        ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld a,b
        or a
        ret

; Exit: no carry if the descriptor at HL is a temporary that may be released. Corrupts only A.
test_temporary:
        ld a,h
        cp high temporaries
        ret c
        ld a,(temporary_floor)
        dec a
        sub l
        ccf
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

; Makes the accumulator a copy of its string.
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
        jr c,copy_substring_new
        ld a,e
copy_substring_new:
        push de
        call new_string
        call release_descriptor
        pop af
        call add_hl_a
        ld a,c
        jp fill_string

; Stores the accumulator's string in the variable at HL.
assign_string:
        push hl
        ld hl,(acc)
        ld a,(hl)
        or a
        jr z,assign_descriptor
        call test_literal
        jr c,assign_descriptor
        call test_temporary
        jr c,assign_copy
        call read_descriptor
        call test_in_heap
        jr c,assign_descriptor
assign_copy:
        call copy_string
assign_descriptor:
        ld hl,(acc)
        call test_temporary
        jr c,assign_bytes
        ld (temporary_top),hl
assign_bytes:
        pop de
        ld c,TYPE_STRING
        jp copy_value

; Exit: carry if the string that HL describes lies in the program. Keeps BC and HL.
test_literal:
        inc hl
        ld e,(hl)
        inc hl
        ld d,(hl)
        dec hl
        dec hl
        push hl
        ld hl,(program_base)
        or a
        sbc hl,de
        ld hl,(program_end)
        ex de,hl
        call c,compare_hl_de
        pop hl
        ret

; Exit: carry if the text at HL lies in the heap. Keeps BC and HL.
test_in_heap:
        ld de,(strings_bottom)
        ex de,hl
        or a
        sbc hl,de
        ex de,hl
        ret nc
        ld de,(strings_top)
        jp compare_hl_de

; Gives the descriptor at HL a copy of its text if that lies in the program, so that either
; can change. Keeps HL.
detach_string:
        call test_literal
        ret nc
        ld a,(hl)
        call new_string
        push hl
        call read_descriptor
        push de
        call append_chars
        pop de
        pop hl
        inc hl
        call store_de
        dec hl
        dec hl
        dec hl
        ret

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
        ld bc,mark_string
; Calls BC with HL at each string descriptor.
visit_strings:
        ld hl,temporaries
        ld de,(temporary_top)
        call visit_descriptors
        ld hl,(variables_start)
visit_variable:
        ld de,(arrays_start)
        call compare_hl_de
        jr nc,visit_array
        call skip_header
        cp FUNCTION_FLAG
        jr c,visit_variable_value
        ld a,2
visit_variable_value:
        cp TYPE_STRING
        call z,visit_descriptor
        call add_hl_a
        jr visit_variable
visit_array:
        ld de,(arrays_end)
        call compare_hl_de
        ret nc
        call skip_header
        push hl
        call skip_sized
        ex de,hl
        pop hl
        cp TYPE_STRING
        jr nz,visit_array_done
        inc hl
        inc hl
        ld a,(hl)
        add a,a
        inc a
        call add_hl_a
        call visit_descriptors
visit_array_done:
        ex de,hl
        jr visit_array

; Calls BC for the descriptors from HL up to DE. Keeps BC and DE.
visit_descriptors:
        call compare_hl_de
        ret nc
        call visit_descriptor
        inc hl
        inc hl
        inc hl
        jr visit_descriptors

; Calls BC for the descriptor at HL, unless it is empty. Exit: A = TYPE_STRING. Keeps BC, DE, HL.
visit_descriptor:
        push bc
        push de
        push hl
        ld a,(hl)
        or a
        call nz,PCBC_INSTRUCTION
        pop hl
        pop de
        pop bc
        ld a,TYPE_STRING
        ret

; Marks the string that HL describes, if it is in the heap.
mark_string:
        push hl
        call read_descriptor
        call add_hl_a
        call test_in_heap
        pop de
        ret nc
        ld a,(hl)                       ; a descriptor that was POKEd may not lead to a tag
        xor b
        inc hl
        or (hl)
        ret nz
        ld (hl),d
        dec hl
        ld (hl),e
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
