; The character set: eight bytes a glyph, top row first, bit 7 on the left.
;
; Each code means what it means on a CPC; the drawings are our own. Stems are
; two pixels wide so that they stay legible in mode 2. The screen reader tells
; characters apart by their shapes, so no two are alike, even inverted. The
; quadrant blocks are the exception: they are each other's inverses, and the
; one with no quadrants is a space.

charset:

; Symbols for the control codes
        db &FE,&82,&82,&82,&82,&82,&FE,&00 ;   0 NUL, a square
        db &FE,&FE,&C0,&C0,&C0,&C0,&C0,&00 ;   1 SOH, top left corner
        db &18,&18,&18,&18,&18,&7E,&7E,&00 ;   2 STX, up tack
        db &06,&06,&06,&06,&06,&FE,&FE,&00 ;   3 ETX, bottom right corner
        db &0C,&18,&30,&7E,&0C,&18,&30,&00 ;   4 EOT, lightning
        db &FE,&C6,&AA,&92,&AA,&C6,&FE,&00 ;   5 ENQ, crossed square
        db &02,&06,&0C,&98,&F0,&60,&40,&00 ;   6 ACK, tick
        db &10,&38,&44,&44,&44,&FE,&10,&00 ;   7 BEL, bell
        db &00,&20,&40,&FE,&40,&20,&00,&00 ;   8 BS, left arrow
        db &00,&08,&04,&FE,&04,&08,&00,&00 ;   9 TAB, right arrow
        db &10,&10,&10,&10,&54,&38,&10,&00 ;  10 LF, down arrow
        db &10,&38,&54,&10,&10,&10,&10,&00 ;  11 VT, up arrow
        db &10,&54,&38,&10,&54,&38,&10,&00 ;  12 FF, two-headed down arrow
        db &02,&02,&22,&42,&FE,&40,&20,&00 ;  13 CR, return arrow
        db &38,&44,&AA,&92,&AA,&44,&38,&00 ;  14 SO, circled cross
        db &38,&44,&82,&92,&82,&44,&38,&00 ;  15 SI, circled dot
        db &FE,&82,&82,&FE,&82,&82,&FE,&00 ;  16 DLE, barred square
        db &38,&54,&92,&9E,&82,&44,&38,&00 ;  17 DC1, circle with upper right quadrant
        db &38,&44,&82,&9E,&92,&54,&38,&00 ;  18 DC2, circle with lower right quadrant
        db &38,&44,&82,&F2,&92,&54,&38,&00 ;  19 DC3, circle with lower left quadrant
        db &38,&54,&92,&F2,&82,&44,&38,&00 ;  20 DC4, circle with upper left quadrant
        db &02,&24,&18,&98,&A4,&40,&40,&00 ;  21 NAK, crossed tick
        db &00,&38,&28,&28,&28,&28,&EE,&00 ;  22 SYN, pulse
        db &06,&06,&06,&FE,&06,&06,&06,&00 ;  23 ETB, left tack
        db &FE,&44,&28,&10,&28,&44,&FE,&00 ;  24 CAN, hourglass
        db &10,&10,&38,&38,&38,&10,&10,&00 ;  25 EM, line through a dot
        db &3C,&66,&60,&38,&18,&00,&18,&00 ;  26 SUB, reversed question mark
        db &38,&44,&82,&FE,&82,&44,&38,&00 ;  27 ESC, barred circle
        db &FE,&92,&92,&F2,&82,&82,&FE,&00 ;  28 FS, square with upper left quadrant
        db &FE,&82,&82,&F2,&92,&92,&FE,&00 ;  29 GS, square with lower left quadrant
        db &FE,&82,&82,&9E,&92,&92,&FE,&00 ;  30 RS, square with lower right quadrant
        db &FE,&92,&92,&9E,&82,&82,&FE,&00 ;  31 US, square with upper right quadrant

; ASCII
        db &00,&00,&00,&00,&00,&00,&00,&00 ;  32 space
        db &38,&38,&38,&30,&30,&00,&30,&00 ;  33 !
        db &6C,&6C,&48,&00,&00,&00,&00,&00 ;  34 "
        db &24,&7E,&7E,&24,&7E,&7E,&24,&00 ;  35 #
        ; Programs find the character set by searching the ROM for this glyph's top three rows.
        db &18,&3E,&58,&7E,&1B,&7E,&18,&00 ;  36 $
        db &62,&D6,&6C,&18,&36,&6B,&46,&00 ;  37 %
        db &38,&6C,&68,&32,&DE,&CC,&76,&00 ;  38 &
        db &18,&18,&10,&00,&00,&00,&00,&00 ;  39 '
        db &06,&0C,&18,&18,&18,&0C,&06,&00 ;  40 (
        db &60,&30,&18,&18,&18,&30,&60,&00 ;  41 )
        db &00,&6C,&38,&FE,&38,&6C,&00,&00 ;  42 *
        db &00,&18,&18,&7E,&18,&18,&00,&00 ;  43 +
        db &00,&00,&00,&00,&00,&38,&18,&30 ;  44 ,
        db &00,&00,&00,&3E,&00,&00,&00,&00 ;  45 -
        db &00,&00,&00,&00,&00,&38,&38,&00 ;  46 .
        db &06,&0C,&0C,&18,&30,&30,&60,&00 ;  47 /
        db &3C,&66,&6E,&7E,&76,&66,&3C,&00 ;  48 0
        db &18,&78,&18,&18,&18,&18,&18,&00 ;  49 1
        db &7C,&06,&06,&3C,&60,&60,&7E,&00 ;  50 2
        db &7C,&06,&06,&1C,&06,&06,&7C,&00 ;  51 3
        db &60,&6C,&6C,&6C,&7E,&0C,&0C,&00 ;  52 4
        db &7E,&60,&7C,&06,&06,&06,&7C,&00 ;  53 5
        db &1C,&30,&60,&7C,&66,&66,&3C,&00 ;  54 6
        db &7E,&06,&0C,&0C,&18,&18,&18,&00 ;  55 7
        db &3C,&66,&76,&3C,&6E,&66,&3C,&00 ;  56 8
        db &3C,&66,&66,&3E,&06,&0C,&38,&00 ;  57 9
        db &00,&38,&38,&00,&00,&38,&38,&00 ;  58 :
        db &00,&38,&38,&00,&00,&38,&18,&30 ;  59 ;
        db &00,&0E,&38,&60,&38,&0E,&00,&00 ;  60 <
        db &00,&00,&3E,&00,&3E,&00,&00,&00 ;  61 =
        db &00,&70,&1C,&06,&1C,&70,&00,&00 ;  62 >
        db &7C,&06,&06,&3C,&30,&00,&30,&00 ;  63 ?
        db &7C,&C6,&DE,&D6,&DC,&C0,&7E,&00 ;  64 @
        db &3C,&66,&66,&66,&7E,&66,&66,&00 ;  65 A
        db &7C,&66,&66,&7C,&66,&66,&7C,&00 ;  66 B
        db &3E,&60,&60,&60,&60,&60,&3E,&00 ;  67 C
        db &7C,&66,&66,&66,&66,&66,&7C,&00 ;  68 D
        db &7E,&60,&60,&7C,&60,&60,&7E,&00 ;  69 E
        db &7E,&60,&60,&7C,&60,&60,&60,&00 ;  70 F
        db &3E,&60,&60,&6E,&66,&66,&3E,&00 ;  71 G
        db &66,&66,&66,&7E,&66,&66,&66,&00 ;  72 H
        db &3C,&18,&18,&18,&18,&18,&3C,&00 ;  73 I
        db &1E,&06,&06,&06,&06,&06,&7C,&00 ;  74 J
        db &66,&66,&6C,&78,&6C,&66,&66,&00 ;  75 K
        db &60,&60,&60,&60,&60,&60,&7E,&00 ;  76 L
        db &C6,&EE,&FE,&D6,&C6,&C6,&C6,&00 ;  77 M
        db &66,&76,&7E,&6E,&66,&66,&66,&00 ;  78 N
        db &3C,&66,&66,&66,&66,&66,&3C,&00 ;  79 O
        db &7C,&66,&66,&66,&7C,&60,&60,&00 ;  80 P
        db &3C,&66,&66,&66,&66,&6E,&3C,&06 ;  81 Q
        db &7C,&66,&66,&66,&7C,&6C,&66,&00 ;  82 R
        db &3E,&60,&60,&3C,&06,&06,&7C,&00 ;  83 S
        db &7E,&18,&18,&18,&18,&18,&18,&00 ;  84 T
        db &66,&66,&66,&66,&66,&66,&3E,&00 ;  85 U
        db &C6,&C6,&C6,&6C,&6C,&38,&10,&00 ;  86 V
        db &C6,&C6,&C6,&D6,&D6,&FE,&6C,&00 ;  87 W
        db &66,&66,&3C,&18,&3C,&66,&66,&00 ;  88 X
        db &66,&66,&66,&3C,&18,&18,&18,&00 ;  89 Y
        db &7E,&06,&0C,&18,&30,&60,&7E,&00 ;  90 Z
        db &3E,&30,&30,&30,&30,&30,&3E,&00 ;  91 [
        db &60,&30,&30,&18,&0C,&0C,&06,&00 ;  92 backslash
        db &7C,&0C,&0C,&0C,&0C,&0C,&7C,&00 ;  93 ]
        db &18,&3C,&7E,&5A,&18,&18,&18,&00 ;  94 up arrow
        db &00,&00,&00,&00,&00,&00,&00,&FF ;  95 _
        db &70,&18,&00,&00,&00,&00,&00,&00 ;  96 `
        db &00,&00,&3C,&06,&3E,&66,&3E,&00 ;  97 a
        db &60,&60,&7C,&66,&66,&66,&7C,&00 ;  98 b
        db &00,&00,&3E,&60,&60,&60,&3E,&00 ;  99 c
        db &06,&06,&3E,&66,&66,&66,&3E,&00 ; 100 d
        db &00,&00,&3C,&66,&7E,&60,&3E,&00 ; 101 e
        db &1E,&30,&7C,&30,&30,&30,&30,&00 ; 102 f
        db &00,&00,&3E,&66,&66,&3E,&06,&3C ; 103 g
        db &60,&60,&7C,&66,&66,&66,&66,&00 ; 104 h
        db &18,&00,&78,&18,&18,&18,&18,&00 ; 105 i
        db &0C,&00,&3C,&0C,&0C,&0C,&0C,&78 ; 106 j
        db &60,&60,&66,&6C,&78,&6C,&66,&00 ; 107 k
        db &78,&18,&18,&18,&18,&18,&0E,&00 ; 108 l
        db &00,&00,&FC,&D6,&D6,&D6,&D6,&00 ; 109 m
        db &00,&00,&7C,&66,&66,&66,&66,&00 ; 110 n
        db &00,&00,&3C,&66,&66,&66,&3C,&00 ; 111 o
        db &00,&00,&7C,&66,&66,&66,&7C,&60 ; 112 p
        db &00,&00,&3E,&66,&66,&66,&3E,&06 ; 113 q
        db &00,&00,&6E,&78,&60,&60,&60,&00 ; 114 r
        db &00,&00,&3E,&70,&3C,&0E,&7C,&00 ; 115 s
        db &00,&30,&7E,&30,&30,&30,&1E,&00 ; 116 t
        db &00,&00,&66,&66,&66,&66,&3E,&00 ; 117 u
        db &00,&00,&C6,&C6,&6C,&38,&10,&00 ; 118 v
        db &00,&00,&C6,&D6,&D6,&D6,&6C,&00 ; 119 w
        db &00,&00,&66,&3C,&18,&3C,&66,&00 ; 120 x
        db &00,&00,&66,&66,&66,&3E,&06,&3C ; 121 y
        db &00,&00,&7E,&0C,&18,&30,&7E,&00 ; 122 z
        db &1E,&18,&18,&60,&18,&18,&1E,&00 ; 123 {
        db &18,&18,&18,&18,&18,&18,&18,&00 ; 124 |
        db &78,&18,&18,&06,&18,&18,&78,&00 ; 125 }
        db &00,&00,&72,&D6,&9C,&00,&00,&00 ; 126 ~
        db &32,&32,&CC,&CC,&32,&32,&CC,&00 ; 127 DEL, a chequered cell

; Quadrant blocks: bits 0 to 3 of the code choose the quadrants
        db &00,&00,&00,&00,&00,&00,&00,&00 ; 128 quadrants: none
        db &F0,&F0,&F0,&F0,&00,&00,&00,&00 ; 129 quadrants: upper left
        db &0F,&0F,&0F,&0F,&00,&00,&00,&00 ; 130 quadrants: upper right
        db &FF,&FF,&FF,&FF,&00,&00,&00,&00 ; 131 quadrants: upper left, upper right
        db &00,&00,&00,&00,&F0,&F0,&F0,&F0 ; 132 quadrants: lower left
        db &F0,&F0,&F0,&F0,&F0,&F0,&F0,&F0 ; 133 quadrants: upper left, lower left
        db &0F,&0F,&0F,&0F,&F0,&F0,&F0,&F0 ; 134 quadrants: upper right, lower left
        db &FF,&FF,&FF,&FF,&F0,&F0,&F0,&F0 ; 135 quadrants: upper left, upper right, lower left
        db &00,&00,&00,&00,&0F,&0F,&0F,&0F ; 136 quadrants: lower right
        db &F0,&F0,&F0,&F0,&0F,&0F,&0F,&0F ; 137 quadrants: upper left, lower right
        db &0F,&0F,&0F,&0F,&0F,&0F,&0F,&0F ; 138 quadrants: upper right, lower right
        db &FF,&FF,&FF,&FF,&0F,&0F,&0F,&0F ; 139 quadrants: upper left, upper right, lower right
        db &00,&00,&00,&00,&FF,&FF,&FF,&FF ; 140 quadrants: lower left, lower right
        db &F0,&F0,&F0,&F0,&FF,&FF,&FF,&FF ; 141 quadrants: upper left, lower left, lower right
        db &0F,&0F,&0F,&0F,&FF,&FF,&FF,&FF ; 142 quadrants: upper right, lower left, lower right
        db &FF,&FF,&FF,&FF,&FF,&FF,&FF,&FF ; 143 quadrants: all

; Lines from the centre: bits 0 to 3 of the code choose the directions
        db &00,&00,&00,&18,&18,&00,&00,&00 ; 144 centre dot
        db &18,&18,&18,&18,&18,&00,&00,&00 ; 145 lines: up
        db &00,&00,&00,&1F,&1F,&00,&00,&00 ; 146 lines: right
        db &18,&18,&18,&1F,&1F,&00,&00,&00 ; 147 lines: up, right
        db &00,&00,&00,&18,&18,&18,&18,&18 ; 148 lines: down
        db &18,&18,&18,&18,&18,&18,&18,&18 ; 149 lines: up, down
        db &00,&00,&00,&1F,&1F,&18,&18,&18 ; 150 lines: right, down
        db &18,&18,&18,&1F,&1F,&18,&18,&18 ; 151 lines: up, right, down
        db &00,&00,&00,&F8,&F8,&00,&00,&00 ; 152 lines: left
        db &18,&18,&18,&F8,&F8,&00,&00,&00 ; 153 lines: up, left
        db &00,&00,&00,&FF,&FF,&00,&00,&00 ; 154 lines: right, left
        db &18,&18,&18,&FF,&FF,&00,&00,&00 ; 155 lines: up, right, left
        db &00,&00,&00,&F8,&F8,&18,&18,&18 ; 156 lines: down, left
        db &18,&18,&18,&F8,&F8,&18,&18,&18 ; 157 lines: up, down, left
        db &00,&00,&00,&FF,&FF,&18,&18,&18 ; 158 lines: right, down, left
        db &18,&18,&18,&FF,&FF,&18,&18,&18 ; 159 lines: up, right, down, left

; Signs
        db &18,&3C,&66,&00,&00,&00,&00,&00 ; 160 circumflex
        db &0E,&18,&00,&00,&00,&00,&00,&00 ; 161 acute accent
        db &66,&66,&00,&00,&00,&00,&00,&00 ; 162 diaeresis
        db &1C,&30,&30,&7C,&30,&30,&7E,&00 ; 163 pound
        db &7C,&82,&9A,&A2,&9A,&82,&7C,&00 ; 164 copyright
        db &3E,&7A,&7A,&3A,&0A,&0A,&0A,&00 ; 165 pilcrow
        db &1E,&30,&3C,&66,&3C,&0C,&78,&00 ; 166 section
        db &08,&18,&18,&00,&00,&00,&00,&00 ; 167 opening quote
        db &40,&C0,&40,&48,&0A,&0E,&02,&00 ; 168 one quarter
        db &40,&C0,&40,&4C,&02,&04,&0E,&00 ; 169 one half
        db &E0,&60,&20,&E8,&0A,&0E,&02,&00 ; 170 three quarters
        db &18,&18,&7E,&18,&18,&00,&7E,&00 ; 171 plus or minus
        db &18,&18,&00,&7E,&00,&18,&18,&00 ; 172 division
        db &00,&00,&7E,&7E,&06,&06,&00,&00 ; 173 not
        db &0C,&00,&0C,&3C,&60,&60,&3E,&00 ; 174 inverted question mark
        db &0C,&00,&0C,&0C,&1C,&1C,&1C,&00 ; 175 inverted exclamation mark

; Greek
        db &00,&00,&76,&CC,&CC,&CC,&76,&00 ; 176 alpha
        db &3C,&66,&66,&6C,&66,&66,&7C,&60 ; 177 beta
        db &00,&00,&E6,&36,&3C,&18,&18,&18 ; 178 gamma
        db &3E,&30,&18,&3C,&66,&66,&3C,&00 ; 179 delta
        db &00,&00,&3E,&60,&3C,&60,&3E,&00 ; 180 epsilon
        db &3C,&66,&66,&7E,&66,&66,&3C,&00 ; 181 theta
        db &70,&18,&18,&3C,&3C,&66,&66,&00 ; 182 lambda
        db &00,&00,&66,&66,&66,&66,&7D,&60 ; 183 mu
        db &00,&00,&FE,&6C,&6C,&6C,&66,&00 ; 184 pi
        db &00,&00,&3F,&66,&66,&66,&3C,&00 ; 185 sigma
        db &10,&10,&7C,&D6,&D6,&D6,&7C,&10 ; 186 phi
        db &00,&10,&D6,&D6,&D6,&7C,&10,&10 ; 187 psi
        db &00,&00,&E6,&3C,&18,&3C,&66,&63 ; 188 chi
        db &00,&00,&44,&C6,&D6,&D6,&6C,&00 ; 189 omega
        db &7E,&60,&30,&18,&30,&60,&7E,&00 ; 190 capital sigma
        db &7C,&C6,&C6,&C6,&6C,&28,&EE,&00 ; 191 capital omega

; Diagonals and shades
        db &18,&30,&60,&C0,&80,&00,&00,&00 ; 192 diamond: upper left side
        db &18,&0C,&06,&03,&01,&00,&00,&00 ; 193 diamond: upper right side
        db &00,&00,&00,&01,&03,&06,&0C,&18 ; 194 diamond: lower right side
        db &00,&00,&00,&80,&C0,&60,&30,&18 ; 195 diamond: lower left side
        db &18,&3C,&66,&C3,&81,&00,&00,&00 ; 196 diamond: upper sides
        db &18,&0C,&06,&03,&03,&06,&0C,&18 ; 197 diamond: right sides
        db &00,&00,&00,&81,&C3,&66,&3C,&18 ; 198 diamond: lower sides
        db &18,&30,&60,&C0,&C0,&60,&30,&18 ; 199 diamond: left sides
        db &18,&30,&60,&C1,&83,&06,&0C,&18 ; 200 diamond: upper left and lower right sides
        db &18,&0C,&06,&83,&C1,&60,&30,&18 ; 201 diamond: upper right and lower left sides
        db &18,&3C,&66,&C3,&C3,&66,&3C,&18 ; 202 diamond: whole
        db &C3,&E7,&7E,&3C,&3C,&7E,&E7,&C3 ; 203 diagonal cross
        db &03,&07,&0E,&1C,&38,&70,&E0,&C0 ; 204 rising diagonal
        db &C0,&E0,&70,&38,&1C,&0E,&07,&03 ; 205 falling diagonal
        db &CC,&CC,&33,&33,&CC,&CC,&33,&33 ; 206 chequer board
        db &AA,&55,&AA,&55,&AA,&55,&AA,&55 ; 207 shade

; Edges, triangles and shaded parts
        db &FF,&FF,&00,&00,&00,&00,&00,&00 ; 208 top edge
        db &03,&03,&03,&03,&03,&03,&03,&03 ; 209 right edge
        db &00,&00,&00,&00,&00,&00,&FF,&FF ; 210 bottom edge
        db &C0,&C0,&C0,&C0,&C0,&C0,&C0,&C0 ; 211 left edge
        db &FF,&FE,&FC,&F8,&F0,&E0,&C0,&80 ; 212 upper left triangle
        db &FF,&7F,&3F,&1F,&0F,&07,&03,&01 ; 213 upper right triangle
        db &01,&03,&07,&0F,&1F,&3F,&7F,&FF ; 214 lower right triangle
        db &80,&C0,&E0,&F0,&F8,&FC,&FE,&FF ; 215 lower left triangle
        db &AA,&55,&AA,&55,&00,&00,&00,&00 ; 216 shaded upper half
        db &0A,&05,&0A,&05,&0A,&05,&0A,&05 ; 217 shaded right half
        db &00,&00,&00,&00,&AA,&55,&AA,&55 ; 218 shaded lower half
        db &A0,&50,&A0,&50,&A0,&50,&A0,&50 ; 219 shaded left half
        db &AA,&54,&A8,&50,&A0,&40,&80,&00 ; 220 shaded upper left triangle
        db &AA,&55,&2A,&15,&0A,&05,&02,&01 ; 221 shaded upper right triangle
        db &00,&01,&02,&05,&0A,&15,&2A,&55 ; 222 shaded lower right triangle
        db &80,&40,&A0,&50,&A8,&54,&AA,&55 ; 223 shaded lower left triangle

; Pictures
        db &3C,&7E,&DB,&FF,&BD,&C3,&7E,&3C ; 224 smiling face
        db &3C,&7E,&DB,&FF,&E7,&DB,&7E,&3C ; 225 frowning face
        db &38,&38,&D6,&FE,&D6,&10,&7C,&00 ; 226 club
        db &10,&38,&7C,&FE,&7C,&38,&10,&00 ; 227 diamond
        db &6C,&FE,&FE,&FE,&7C,&38,&10,&00 ; 228 heart
        db &10,&38,&7C,&FE,&FE,&54,&38,&00 ; 229 spade
        db &3C,&42,&81,&81,&81,&81,&42,&3C ; 230 ring
        db &3C,&7E,&FF,&FF,&FF,&FF,&7E,&3C ; 231 disc
        db &00,&7E,&66,&42,&42,&66,&7E,&00 ; 232 hollow square
        db &00,&7E,&7E,&7E,&7E,&7E,&7E,&00 ; 233 solid square
        db &0F,&03,&3B,&6D,&C6,&C6,&6C,&38 ; 234 male sign
        db &38,&6C,&6C,&38,&10,&7C,&10,&10 ; 235 female sign
        db &0C,&0C,&0C,&0C,&3C,&7C,&38,&00 ; 236 crotchet
        db &18,&1E,&1B,&19,&78,&F8,&70,&00 ; 237 quaver
        db &10,&44,&38,&BA,&38,&44,&10,&00 ; 238 sun
        db &18,&3C,&24,&3C,&3C,&7E,&DB,&99 ; 239 rocket

; Arrows and figures
        db &18,&3C,&7E,&FF,&3C,&3C,&3C,&00 ; 240 up arrow, heavy
        db &00,&3C,&3C,&3C,&FF,&7E,&3C,&18 ; 241 down arrow, heavy
        db &10,&30,&7E,&FE,&FE,&7E,&30,&10 ; 242 left arrow, heavy
        db &08,&0C,&7E,&7F,&7F,&7E,&0C,&08 ; 243 right arrow, heavy
        db &00,&18,&18,&3C,&3C,&7E,&7E,&00 ; 244 up triangle
        db &00,&7E,&7E,&3C,&3C,&18,&18,&00 ; 245 down triangle
        db &00,&60,&78,&7E,&7E,&78,&60,&00 ; 246 right triangle
        db &00,&06,&1E,&7E,&7E,&1E,&06,&00 ; 247 left triangle
        db &18,&18,&7E,&BD,&BD,&24,&24,&66 ; 248 figure standing
        db &99,&5A,&3C,&3C,&18,&24,&42,&C3 ; 249 figure with arms raised
        db &98,&58,&3C,&3A,&19,&2C,&22,&63 ; 250 figure leaning left
        db &19,&1A,&3C,&5C,&98,&34,&44,&C6 ; 251 figure leaning right
        db &24,&3C,&18,&3C,&7E,&7E,&7E,&3C ; 252 bomb
        db &7E,&FF,&DB,&18,&18,&3C,&BD,&7E ; 253 explosion
        db &18,&3C,&7E,&18,&18,&7E,&3C,&18 ; 254 up and down arrow
        db &00,&24,&66,&FF,&FF,&66,&24,&00 ; 255 left and right arrow
