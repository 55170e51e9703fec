; DEF FN. A function is a variable whose value is the place of its definition.
;
; During a call its parameters form a list on BASIC's stack. A string parameter holds the
; address of a descriptor, which temporary_floor saves from being released.

cmd_def:
        ld a,T_FN
        call expect
        call test_direct_mode
        ld a,ERROR_INVALID_DIRECT
        jp z,raise
        call find_function
        ld b,2
        jr c,define_function
        ld hl,function_list
        call create_variable
define_function:
        push iy
        pop de
        call store_de
        jp skip_statement

; Reads a function's name. Exit: C = its type with FUNCTION_FLAG; carry and HL = its value
; if it has been defined.
find_function:
        call parse_name
        ld a,c
        or FUNCTION_FLAG
        ld c,a
        call remembered_variable
        ret c
        ld hl,function_list
        jp search_variables

; Evaluates a call, with IY past FN.
call_user_function:
        pace 300
        call find_function
        ld a,ERROR_UNKNOWN_FUNCTION
        jp nc,raise
        ld de,(stack_top)
        push de
        ld de,(temporary_top)
        push de
        push bc
        call word_at_hl
        ld de,0
        ld a,(hl)
        cp '('
        call z,bind_parameters
        pop bc
        push iy
        push hl
        pop iy
        ld hl,(parameters)
        push hl
        ld (parameters),de
        ld hl,(temporary_floor)
        push hl
        ld hl,(temporary_top)
        ld (temporary_floor),hl
        call expect_equals
        ld a,c
        and FUNCTION_FLAG - 1
        ld c,a
        call get_typed_value
        call expect_end
        pop hl
        ld (temporary_floor),hl
        pop hl
        ld (parameters),hl
        pop iy
        pop de
        pop hl
        ld (stack_top),hl
        ld a,c
        cp TYPE_STRING
        jp nz,release_down_to
        ld hl,(acc)
        call compare_hl_de
        jp c,release_down_to
        ld (temporary_top),de           ; the result takes the place of the arguments
        call read_descriptor
        jp push_string

; Evaluates the arguments at IY for the parameters whose bracket is at HL.
; Exit: HL = past the parameters, DE = the head of their list.
bind_parameters:
        call expect_open
bind_parameter:
        push de
        push hl
        call evaluate
        ex (sp),iy
        call advance
        call parse_name
        call convert
        call header_size
        add a,c
        call claim_stack
        ex de,hl
        ex (sp),iy
        pop de
        ex (sp),hl
        ex de,hl
        ex (sp),hl                      ; HL = the entry, DE = its link; the parameters are stacked
        call store_de
        push hl
        call write_name
        call store_number
        pop de
        pop hl
        ld a,(hl)
        cp ','
        jr nz,bind_parameters_end
        call expect_comma
        jr bind_parameter
bind_parameters_end:
        call expect_close
        push hl
        ex (sp),iy
        call expect_close
        ex (sp),iy
        pop hl
        ret
