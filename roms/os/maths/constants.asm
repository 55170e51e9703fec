; Maths pack: constants and series.

real_one:
        defb &00,&00,&00,&00,&81        ; 1
real_half:
        defb &00,&00,&00,&00,&80        ; 1/2
real_root_half:
        defb &34,&F3,&04,&35,&80        ; sqr(1/2)
real_ln_2:
        defb &F8,&17,&72,&31,&80        ; ln 2
real_log10_2:
        defb &85,&9A,&20,&1A,&7F        ; log10 2
real_log2_e:
        defb &29,&3B,&AA,&38,&81        ; 1 / ln 2
real_pi_value:
        defb &A2,&DA,&0F,&49,&82        ; pi
real_half_pi:
        defb &A2,&DA,&0F,&49,&81        ; pi / 2
real_per_pi:
        defb &6E,&83,&F9,&22,&7F        ; 1 / pi
real_per_180:
        defb &B6,&60,&0B,&36,&79        ; 1 / 180
real_radians_per_degree:
        defb &13,&35,&FA,&0E,&7B        ; pi / 180
real_degrees_per_radian:
        defb &D3,&E0,&2E,&65,&86        ; 180 / pi

; The values just outside those that round to nine digits
real_eight_digits:
        defb &FD,&1F,&BC,&3E,&9B        ; 99999999.90625
real_ten_digits:
        defb &FE,&27,&6B,&6E,&9E        ; 999999999.5

; 10^1 to 10^13, the powers that a real holds exactly
real_powers_of_ten:
        defb &00,&00,&00,&20,&84        ; 1e1
        defb &00,&00,&00,&48,&87        ; 1e2
        defb &00,&00,&00,&7A,&8A        ; 1e3
        defb &00,&00,&40,&1C,&8E        ; 1e4
        defb &00,&00,&50,&43,&91        ; 1e5
        defb &00,&00,&24,&74,&94        ; 1e6
        defb &00,&80,&96,&18,&98        ; 1e7
        defb &00,&20,&BC,&3E,&9B        ; 1e8
        defb &00,&28,&6B,&6E,&9E        ; 1e9
        defb &00,&F9,&02,&15,&A2        ; 1e10
        defb &40,&B7,&43,&3A,&A5        ; 1e11
        defb &10,&A5,&D4,&68,&A8        ; 1e12
        defb &2A,&E7,&84,&11,&AC        ; 1e13

; Each series is its degree, then its coefficients from the highest power of x^2 down.
; They are minimax fits. Programs print and compare the results, so the last bits were then
; adjusted until the results equalled a CPC's on tens of thousands of arguments.

; sin(x pi/2) / x, for x up to 1
real_sine_series:
        defb 5
        defb &2E,&2D,&1A,&E6,&6E        ; -3.428790746e-06
        defb &F9,&FB,&07,&28,&74        ; 0.0001602470289
        defb &01,&89,&68,&99,&79        ; -0.004681651017
        defb &E1,&DF,&35,&23,&7D        ; 0.07969260126
        defb &28,&E7,&5D,&A5,&80        ; -0.6459640954
        defb &A2,&DA,&0F,&49,&81        ; 1.570796327

; atn(x) / x, for x up to 1
real_arctangent_series:
        defb 10
        defb &4A,&C2,&03,&0F,&77        ; 0.001091115443
        defb &E7,&FC,&E8,&EB,&79        ; -0.007199405181
        defb &99,&CA,&78,&36,&7B        ; 0.0222743947
        defb &E4,&3E,&B0,&B5,&7C        ; -0.04435753409
        defb &B2,&C1,&8B,&09,&7D        ; 0.06716109585
        defb &AF,&E8,&32,&B4,&7D        ; -0.08798772606
        defb &74,&6C,&65,&62,&7D        ; 0.1105450128
        defb &D1,&F5,&37,&92,&7E        ; -0.1427915963
        defb &7A,&C3,&CB,&4C,&7E        ; 0.1999960464
        defb &83,&A7,&AA,&AA,&7F        ; -0.3333332393
        defb &FE,&FF,&FF,&7F,&80        ; 0.9999999995

; log2((1+x) / (1-x)) / x, for x up to 0.172
real_log_series:
        defb 3
        defb &5B,&49,&57,&5E,&7F        ; 0.4342596935
        defb &14,&08,&9B,&13,&80        ; 0.5765843438
        defb &23,&93,&38,&76,&80        ; 0.9618007622
        defb &20,&3B,&AA,&38,&82        ; 2.885390073

; P, where 2^x = (Q + xP) / (Q - xP), for x up to 1/2
real_exp_odd_series:
        defb 1
        defb &09,&60,&DE,&01,&78        ; 0.00198163838
        defb &F8,&17,&72,&31,&7E        ; 0.1732867952

; Q
real_exp_even_series:
        defb 2
        defb &F0,&32,&EB,&0F,&73        ; 6.862580585e-05
        defb &08,&B8,&D5,&52,&7B        ; 0.02573667472
        defb &00,&00,&00,&00,&80        ; 0.5
