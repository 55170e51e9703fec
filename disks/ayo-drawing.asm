; The drawing that BASIC is too slow for; a part of ayo.asm.
;
; Places are in MODE 1 pixels from the top left of a screen that has not scrolled. A dye is one of
; the four pens, or a weave of two that looks like a colour between them.

SCREEN          equ &C000
ROW_BYTES       equ 80
NEXT_LINE       equ &800        ; from one line of a row of text to the next
FIRST_PIXEL     equ %10001000   ; the bits of a byte's leftmost pixel

; The strip between the two rows of houses, which the pointer and the banners cover.
SEAM            equ SCREEN + 11 * ROW_BYTES + 17
SEAM_BYTES      equ 48
SEAM_COPY       equ &8800

; Four pixels of each pen, and those of a byte that a weave gives to its first pen.
BLACK           equ &00
YELLOW          equ &F0
ORANGE          equ &0F
RED             equ &FF
HALF            equ %10101010
QUARTER         equ %10001000

weave           macro first,second,even_line,odd_line
                db (first and even_line) or (second and (255 - even_line))
                db (first and odd_line) or (second and (255 - odd_line))
                endm

; Each dye's byte on even lines and on odd ones.
dyes:           db BLACK,BLACK, YELLOW,YELLOW, ORANGE,ORANGE, RED,RED
                weave BLACK,RED,HALF,HALF / 2
                weave ORANGE,RED,QUARTER,QUARTER / 4
                weave ORANGE,RED,HALF,HALF / 2
                weave RED,ORANGE,QUARTER,QUARTER / 4
                weave YELLOW,ORANGE,HALF,HALF / 2
                if $ / 256 != dyes / 256
                .error The dyes must lie in one page
                endif

; Where CALL's parameters lie, from IX. They are ours to change.
DYE             equ 0
SLAB_RADIUS     equ 2
SLAB_HEIGHT     equ 4
SLAB_WIDTH      equ 6
SLAB_Y          equ 8
SLAB_X          equ 10
LETTERS_LEFT    equ 1           ; the unused high byte of the last parameter
STAMP_SHAPE     equ 2
STAMP_Y         equ 4
STAMP_X         equ 6
SCATTER_COUNT   equ 0
SCATTER_FALL    equ 2
SCATTER_SPREAD  equ 4
SCATTER_Y       equ 6
SCATTER_X       equ 8

; CALL slab,x,y,width,height,radius,dye: fills a rectangle with round corners, or a circle, two lines
; at a time from the middle outwards. B = the upper line, counted from the top. In a corner, D = the
; distance from its centre, C = how far the line reaches, E = how far inside the curve its end is.
slab:           ld b,(ix+SLAB_HEIGHT)
                dec b
                srl b
                ld c,(ix+SLAB_RADIUS)
                ld e,c
                ld d,0
slab_lines:     ld a,b
                call slab_line
                ld a,(ix+SLAB_HEIGHT)
                scf
                sbc a,b
                call slab_line
                ld a,b
                dec b
                or a
                ret z
                ld a,b
                cp (ix+SLAB_RADIUS)
                jr nc,slab_lines
                ld a,e
                sub d
                inc d
                sub d
slab_narrow:    ld e,a
                jp p,slab_lines
                add a,c
                dec c
                add a,c
                jr slab_narrow

; Entry: A = a line of the slab, C = its reach into the corners. Corrupts AF, HL.
slab_line:      push bc
                push de
                add a,(ix+SLAB_Y)
                ld b,a
                ld a,(ix+SLAB_RADIUS)
                sub c
                ld e,a
                ld d,0                          ; DE = the pixels cut from each end
                ld l,(ix+SLAB_WIDTH)
                ld h,(ix+SLAB_WIDTH+1)
                sbc hl,de
                sbc hl,de
                push hl
                ld l,(ix+SLAB_X)
                ld h,(ix+SLAB_X+1)
                add hl,de
                ld a,b
                call find_pixel
                ld a,(ix+DYE)
                call dip
                pop de
                call line
                pop de
                pop bc
                ret

; Entry: HL and C = a pixel, B = the dye's byte, DE = how many pixels to paint from there.
; Corrupts AF, C, DE, HL.
line:           ld a,d
                or e
                ret z
                bit 7,c                         ; whole bytes can start at a byte's first pixel
                jr z,line_pixel
                ld a,e
                srl d
                rra
                srl a
                jr z,line_pixel
line_byte:      ld (hl),b
                inc hl
                dec a
                jr nz,line_byte
                ld a,e
                and 3
                ld e,a
                jr line
line_pixel:     call plot
                dec de
                jr line

; CALL stamp,x,y,@shape$,dye: draws a shape. In it a digit is a pixel of that dye, A to Z are 1 to
; 26 pixels of the CALL's dye, a to z leave as many alone, and / starts the next line.
stamp:          ld l,(ix+STAMP_SHAPE)
                ld h,(ix+STAMP_SHAPE+1)
                ld a,(hl)
                or a
                ret z
                ld (ix+LETTERS_LEFT),a
                inc hl
                ld e,(hl)
                inc hl
                ld d,(hl)
                ld l,(ix+STAMP_X)
                ld h,(ix+STAMP_X+1)
                ld a,(ix+STAMP_Y)
; Entry: HL = x, A = y, DE = a shape of LETTERS_LEFT letters. Corrupts AF, BC, DE, HL.
stamp_at:       call find_pixel
stamp_line:     push hl
                push bc
stamp_letter:   ld a,(de)
                inc de
                cp "/"
                jr z,stamp_down
                call stroke
                dec (ix+LETTERS_LEFT)
                jr nz,stamp_letter
                pop bc
                pop hl
                ret
stamp_down:     pop bc
                pop hl
                ld a,h
                add a,high NEXT_LINE
                ld h,a
                jr nc,stamp_more
                push de
                ld de,SCREEN + ROW_BYTES        ; back from the end of memory to the next row
                add hl,de
                pop de
stamp_more:     dec (ix+LETTERS_LEFT)
                jr nz,stamp_line
                ret

; Entry: A = a letter or digit of a shape, HL and C = a pixel. Exit: HL and C = the pixel after the
; stroke. Corrupts AF, B.
stroke:         cp "a"
                jr nc,stroke_gap
                sub "A" - 1
                jr nc,stroke_run
                add a,"A" - 1 - "0"
                call dip
; Entry: HL and C = a pixel, B = the dye's byte. Exit: HL and C = the next pixel. Corrupts AF.
plot:           ld a,(hl)
                xor b
                and c
                xor (hl)
                ld (hl),a
                rrc c
                ret nc
                inc hl
                ret
stroke_run:     push de
                ld e,a
                ld d,0
                ld a,(ix+DYE)
                call dip
                call line
                pop de
                ret
stroke_gap:     sub "a" - 1
stroke_skip:    inc hl                          ; four pixels at a time, and one step too far
                sub 4
                jr nc,stroke_skip
stroke_back:    rlc c
                jr nc,stroke_backed
                dec hl
stroke_backed:  inc a
                jr nz,stroke_back
                ret

; Entry: A = a dye, HL = an address on the screen. Exit: B = the dye's byte there. Corrupts AF.
dip:            push hl
                add a,a
                bit 3,h                         ; set on odd lines
                jr z,dip_byte
                inc a
dip_byte:       add a,low dyes
                ld l,a
                ld h,high dyes
                ld b,(hl)
                pop hl
                ret

; Entry: HL = x, A = y. Exit: HL = the pixel's address, C = its bits. Corrupts AF, B.
find_pixel:     push de
                push hl
                ld b,a
                and 256 - 8
                ld l,a
                ld h,0
                ld e,l
                ld d,h
                add hl,hl
                add hl,hl
                add hl,de
                add hl,hl                       ; the row of text times ROW_BYTES
                ld a,b
                add a,a
                add a,a
                add a,a                         ; the line in that row times NEXT_LINE
                or high SCREEN
                or h
                ld h,a
                pop de
                ld c,FIRST_PIXEL
                srl d
                rr e
                jr nc,find_pair
                rrc c
find_pair:      srl e
                jr nc,find_byte
                rrc c
                rrc c
find_byte:      add hl,de
                pop de
                ret

; CALL scatter,x,y,spread,fall,count: drops seeds up to spread pixels, 15 or 31, right of and below
; x,y. The number fall decides where each lands, so that a house can be drawn again just as it was.
scatter:        dec (ix+SCATTER_COUNT)
                ret m
scatter_throw:  call random_place
                ld e,a
                ld c,b
                call random_place
                ld d,a
                ld a,b
                add a,c
                sub (ix+SCATTER_SPREAD)
                jr c,scatter_seed
                add a,a
                cp (ix+SCATTER_SPREAD)
                jr nc,scatter_throw             ; a corner of the square is outside the round house
scatter_seed:   bit 7,h
                ld a,d
                ld d,0
                ld l,(ix+SCATTER_X)
                ld h,(ix+SCATTER_X+1)
                add hl,de
                ld de,lying_seed
                ld (ix+LETTERS_LEFT),standing_seed - lying_seed
                jr z,scatter_stamp
                ld de,standing_seed
                ld (ix+LETTERS_LEFT),seeds_end - standing_seed
scatter_stamp:  add a,(ix+SCATTER_Y)
                call stamp_at
                jr scatter

; The black outline keeps a seed apart from those beneath it.
lying_seed:     db "b0000/"
                db "a011110/"
                db "0111120/"
                db "0111220/"
                db "012220/"
                db "a0000"
standing_seed:  db "a000/"
                db "01110/"
                db "011110/"
                db "011120/"
                db "021120/"
                db "a02220/"
                db "b000"
seeds_end:

; Takes the fall to its next value, 261 times the last and a bit more.
; Exit: HL = that value, A = 0 to the spread, B = twice A's distance from the middle. Corrupts F.
FALL_STEP       equ 13849
random_place:   push de
                ld e,(ix+SCATTER_FALL)
                ld d,(ix+SCATTER_FALL+1)
                ld hl,FALL_STEP
                rept 5
                add hl,de
                endm
                ld a,h
                add a,e
                ld h,a
                ld (ix+SCATTER_FALL),l
                ld (ix+SCATTER_FALL+1),h
                pop de
                and (ix+SCATTER_SPREAD)
                push af
                add a,a
                sub (ix+SCATTER_SPREAD)
                jr nc,random_distance
                neg
random_distance: ld b,a
                pop af
                ret

; CALL keep: remembers the seam as it is. CALL mend: puts it back.
keep:           scf
                jr seam
mend:           or a
seam:           ld hl,SEAM_COPY
                ld de,SEAM
                ld b,8
seam_line:      push bc
                push de
                ld bc,SEAM_BYTES
                jr nc,seam_copy
                ex de,hl
seam_copy:      ldir
                jr nc,seam_next
                ex de,hl
seam_next:      pop de
                ld b,high NEXT_LINE
seam_down:      inc d                           ; INC spares the carry, which says which way to copy
                djnz seam_down
                pop bc
                djnz seam_line
                ret
