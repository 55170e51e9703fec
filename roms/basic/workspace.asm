; BASIC's memory. What programs are known to PEEK and POKE lies where they expect it.
;
; From the bottom up: the tokenised direct line, the program, simple variables, arrays,
; free space, strings, HIMEM, then the file buffers and user characters if there are any.

; Gives a name the value that it has on this model.
by_model macro name, on_6128, on_464
        if MODEL = 464
name    equ on_464
        else
name    equ on_6128
        endif
        endm

TYPE_INTEGER            equ 2           ; a type is also the size of its values
TYPE_STRING             equ 3           ; a descriptor: length, then address
TYPE_REAL               equ 5
VALUE_SIZE              equ 6           ; a type and room for any value

DIRECT_AREA_SIZE        equ &130
MACHINE_STACK           equ &C000
MACHINE_STACK_LIMIT     equ &BEE0       ; leaves room for the firmware and interrupts
LINE_LIMIT              equ 255

WORKSPACE               equ &AC00
squeeze_spaces          equ WORKSPACE   ; not 0: new lines lose their spaces
hooks                   equ WORKSPACE + 1       ; 464 only; never called, but looked for
HOOKS_SIZE              equ 27

;                   name                    6128   464
        by_model    auto_on,                &AC01, &AC1C
auto_line               equ auto_on + 1
auto_step               equ auto_on + 3
stream                  equ auto_on + 5
printer_column          equ auto_on + 7
printer_width           equ auto_on + 8
file_column             equ auto_on + 9

        by_model    for_start,              &AC0D, &AC27
scan_line               equ for_start + 5       ; like current_line, for a search ahead
break_handler           equ for_start + 7       ; the byte before its line, or 0
break_ignored           equ for_start + 9       ; not 0 after ON BREAK CONT
break_wanted            equ for_start + 10
name_token              equ for_start + 11      ; the variable being looked for
first_digit             equ for_start + 13      ; of the number being printed
number_sign             equ for_start + 15      ; bit 7
program_linked          equ for_start + 16      ; not 0: tokens may hold addresses

SOUND_EVENT_SIZE        equ 12
TIMER_SIZE              equ 18
EVENT_HANDLER           equ 10          ; in an event block: the byte before its line
        by_model    sound_events,           &AC1E, &AC38
timers                  equ sound_events + 3 * SOUND_EVENT_SIZE
input_buffer            equ timers + 4 * TIMER_SIZE

        by_model    error_line,             &AD8C, &ADA6
error_statement         equ error_line + 2
error_number            equ error_line + 4
        by_model    disc_error,             &AD91, &AC26

        by_model    continue_at,            &AD92, &ADAB    ; 0 if CONT is not possible
continue_line           equ continue_at + 2
error_handler           equ continue_at + 4     ; the byte before its line, or 0
handling_error          equ continue_at + 6
sound_block             equ continue_at + 7
envelope_block          equ sound_block + 9
symbol_matrix           equ envelope_block

; The heads of the lists of names: one for each letter, and one for DEF FN.
        by_model    variable_lists,         &ADB7, &ADD0
function_list           equ variable_lists + 26 * 2
call_iy                 equ function_list + 2   ; what the last CALL left there, for the next
letter_types            equ variable_lists + 60

        by_model    parameters,             &AE0E, &AE27    ; those of the FN being run
temporary_floor         equ parameters + 2      ; temporaries below belong to that FN
waiting_lines           equ parameters + 4      ; those set aside during a merge, or 0
data_line               equ parameters + 7
data_pointer            equ parameters + 9      ; the byte before the next item
frame_top               equ parameters + 11     ; the stack's top between statements
statement               equ parameters + 13     ; the byte before the current one
current_line            equ parameters + 15     ; where its number lies; 0 in direct mode
tracing                 equ parameters + 17

        by_model    field_flags,            &AE20, &AE39    ; the PRINT USING field
field_places            equ field_flags + 1     ; after the point, then before it
field_currency          equ field_flags + 3     ; its sign, or 0
field_width             equ field_flags + 4

        by_model    file_address,           &AE26, &AE3F
file_type               equ file_address + 3
file_length             equ file_address + 4
protected               equ file_address + 6
number_text             equ file_address + 7
digits_end              equ number_text + 32

        by_model    call_address,           &AE55, &AE72    ; a far address
call_text               equ call_address + 3    ; IY, during a CALL
call_stack              equ call_address + 5
zone                    equ call_address + 7
        by_model    himem,                  &AE5E, &AE7B
memory_top              equ himem + 2
direct_line             equ himem + 4
program_base            equ himem + 6           ; a zero, just before the first line
program_end             equ himem + 8
variables_start         equ himem + 10
arrays_start            equ himem + 12
arrays_end              equ himem + 14

; BASIC's own stack holds GOSUB, FOR and WHILE frames, and above them waiting operands.
        by_model    stack_base,             &AE6F, &AE8B    ; a zero
stack_top               equ stack_base + &200
GUARD_SIZE              equ 12
interrupt_guard         equ stack_top - GUARD_SIZE      ; code; the stack ends here
strings_bottom          equ stack_top + 2       ; the last free byte
strings_top             equ stack_top + 4
buffer_state            equ stack_top + 6
buffer_address          equ stack_top + 7

; Descriptors of the strings that expressions are working on
        by_model    temporary_top,          &B07C, &B09A
temporaries             equ temporary_top + 2
temporaries_end         equ temporaries + 10 * TYPE_STRING

        by_model    acc_type,               &B09F, &B0C1
acc                     equ acc_type + 1
WORKSPACE_END           equ acc + TYPE_REAL
