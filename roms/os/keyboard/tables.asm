; What the keys give at power-on.

        include "os/national/shared.asm"

km_table_addresses:
        defw km_normal_keys, km_shift_keys, km_control_keys, km_repeating_keys

km_default_keys:
        include "os/national/english.asm"

; The keys that repeat: a byte for each line
        defb &07, &03, &4B, &FF, &FF, &FF, &FF, &FF, &AB, &8F
km_default_keys_end:
