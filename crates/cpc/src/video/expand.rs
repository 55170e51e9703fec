//! Screen bytes straight to 32-bit pixels, eight to a byte: portably, with AVX2 and with NEON.

/// The colours of the sixteen pens.
pub(super) type Palette = [u32; 16];

/// Bytes are expanded so many at a time.
pub(super) const GROUP: usize = 4;
pub(super) const GROUP_PIXELS: usize = GROUP * 8;

/// By mode and byte, the pens of its eight pixels, with the first in the low byte.
pub(super) static PENS: [[u64; 256]; 4] = {
    let mut pens = [[0; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 * 8 {
        let (mode, byte, pixel) = (index / 2048, index / 8 % 256, index % 8);
        pens[mode][byte] |= (pen(mode, byte as u8, pixel) as u64) << (8 * pixel);
        index += 1;
    }
    pens
};

/// The byte moves left through a shift register whose bits 7, 3, 5 and 1 make up the pen.
const fn pen(mode: usize, byte: u8, pixel: usize) -> u8 {
    let (pixel_width, pens) = [(4, 16), (2, 4), (1, 2), (4, 4)][mode];
    let bits = byte << (pixel / pixel_width);
    (bits >> 7 | (bits >> 3 & 1) << 1 | (bits >> 5 & 1) << 2 | (bits >> 1 & 1) << 3) % pens
}

pub(super) trait Expand: Copy {
    /// The colours of an entry of [`PENS`].
    fn colours(self, palette: &Palette, pens: u64) -> [u32; 8];

    /// A group in mode 2, from the top bit down.
    #[inline(always)]
    fn bits(self, palette: &Palette, bits: u32) -> [u32; GROUP_PIXELS] {
        let mut pixels = [[0; GROUP_PIXELS]];
        self.groups(2, palette, &[bits.to_be_bytes()], &mut pixels);
        pixels[0]
    }

    /// Fills each group of `pixels` from the bytes at the same index.
    #[inline(always)]
    fn groups(
        self,
        mode: u8,
        palette: &Palette,
        bytes: &[[u8; GROUP]],
        pixels: &mut [[u32; GROUP_PIXELS]],
    ) {
        let pens = &PENS[usize::from(mode & 3)];
        each_byte(bytes, pixels, |byte| {
            self.colours(palette, pens[usize::from(byte)])
        });
    }
}

#[inline(always)]
fn each_byte(
    bytes: &[[u8; GROUP]],
    pixels: &mut [[u32; GROUP_PIXELS]],
    expand: impl Fn(u8) -> [u32; 8],
) {
    for (pixels, bytes) in pixels.iter_mut().zip(bytes) {
        for (pixels, &byte) in pixels.as_chunks_mut().0.iter_mut().zip(bytes) {
            *pixels = expand(byte);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Expand for Portable {
    #[inline(always)]
    fn colours(self, palette: &Palette, pens: u64) -> [u32; 8] {
        pens.to_le_bytes().map(|pen| palette[usize::from(pen & 15)])
    }
}

pub(super) use simd::Simd;

/// Runs `work`, which should be inlined, compiled for the widest vectors that this host has.
#[inline(always)]
pub fn with_simd(work: impl FnOnce()) {
    match Simd::detect() {
        Some(simd) => simd.with_features(work),
        None => work(),
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "SIMD")]
mod simd {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Expand, GROUP, GROUP_PIXELS, PENS, Palette, each_byte};

    /// Proof that the processor has AVX2.
    #[derive(Clone, Copy)]
    pub struct Simd(());

    impl Simd {
        pub fn detect() -> Option<Self> {
            is_x86_feature_detected!("avx2").then_some(Self(()))
        }

        /// Runs `work` compiled for AVX2, so that the methods below are inlined into it.
        #[inline(always)]
        pub fn with_features(self, work: impl FnOnce()) {
            #[target_feature(enable = "avx2")]
            fn run(work: impl FnOnce()) {
                work();
            }
            // SAFETY: `self` exists only where AVX2 was detected.
            unsafe { run(work) }
        }
    }

    impl Expand for Simd {
        #[inline(always)]
        fn colours(self, palette: &Palette, pens: u64) -> [u32; 8] {
            // SAFETY: `self` exists only where AVX2 was detected, and the transmutes are between
            // plain numbers of the same size.
            unsafe {
                let pens = widen(pens);
                let palette = transmute::<Palette, [__m256; 2]>(*palette);
                transmute(look_up(palette, pens, _mm256_slli_epi32::<28>(pens)))
            }
        }

        #[inline(always)]
        fn bits(self, &[paper, pen, ..]: &Palette, bits: u32) -> [u32; GROUP_PIXELS] {
            // SAFETY: as above.
            unsafe { transmute::<[__m256; 4], [u32; 32]>(mode_2([paper, pen], bits)) }
        }

        #[inline(always)]
        fn groups(
            self,
            mode: u8,
            palette: &Palette,
            bytes: &[[u8; GROUP]],
            pixels: &mut [[u32; GROUP_PIXELS]],
        ) {
            // SAFETY: as above.
            unsafe {
                let palette = transmute::<Palette, [__m256; 2]>(*palette);
                if mode & 3 == 0 {
                    for (pixels, &bytes) in pixels.iter_mut().zip(bytes) {
                        *pixels = transmute::<[__m256; 4], [u32; 32]>(mode_0(palette, bytes));
                    }
                } else {
                    let four_pens = _mm256_permute2f128_ps::<0>(palette[0], palette[0]);
                    let table = &PENS[usize::from(mode & 3)];
                    each_byte(bytes, pixels, |byte| {
                        let pens = widen(table[usize::from(byte)]);
                        transmute::<__m256, [u32; 8]>(_mm256_permutevar_ps(four_pens, pens))
                    });
                }
            }
        }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn widen(pens: u64) -> __m256i {
        _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(pens.cast_signed()))
    }

    /// The low three bits of each pen are in `pens`, and the fourth is the sign of `upper`.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn look_up([low, high]: [__m256; 2], pens: __m256i, upper: __m256i) -> __m256 {
        _mm256_blendv_ps(
            _mm256_permutevar8x32_ps(low, pens),
            _mm256_permutevar8x32_ps(high, pens),
            _mm256_castsi256_ps(upper),
        )
    }

    /// With both colours there twice, the look-up ignores the second bit of each pen.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn mode_2([paper, pen]: [u32; 2], bits: u32) -> [__m256; GROUP] {
        let both = u64::from(pen) << 32 | u64::from(paper);
        let palette = _mm256_castsi256_ps(_mm256_set1_epi64x(both.cast_signed()));
        let bits = _mm256_set1_epi32(bits.cast_signed());
        let byte = |lowest_bit: i32| {
            let places = _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let places = _mm256_add_epi32(places, _mm256_set1_epi32(lowest_bit));
            _mm256_permutevar_ps(palette, _mm256_srlv_epi32(bits, places))
        };
        [byte(24), byte(16), byte(8), byte(0)]
    }

    /// Looks up eight pens at once: the bytes' left ones in the low lane, and their right ones in
    /// the high lane.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn mode_0([low, high]: [__m256; 2], bytes: [u8; GROUP]) -> [__m256; GROUP] {
        // Gathering a pen's bits is quickest with the lowest two changing places.
        const SWAP: i32 = 0b11_01_10_00;
        let palette = [
            _mm256_permute_ps::<SWAP>(low),
            _mm256_permute_ps::<SWAP>(high),
        ];
        let bytes = _mm256_set1_epi32(i32::from_le_bytes(bytes));
        let spread = _mm256_srlv_epi32(bytes, _mm256_setr_epi32(3, 11, 19, 27, 2, 10, 18, 26));
        let spread = _mm256_and_si256(spread, _mm256_set1_epi32(0b1_0101));
        let pens = _mm256_or_si256(spread, _mm256_srli_epi32::<3>(spread));
        let upper = _mm256_sllv_epi32(bytes, _mm256_setr_epi32(30, 22, 14, 6, 31, 23, 15, 7));
        let colours = look_up(palette, pens, upper);
        [
            _mm256_permute_ps::<0x00>(colours),
            _mm256_permute_ps::<0x55>(colours),
            _mm256_permute_ps::<0xAA>(colours),
            _mm256_permute_ps::<0xFF>(colours),
        ]
    }
}

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code, reason = "SIMD")]
mod simd {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    use super::{Expand, Palette};

    /// Proof that the processor has NEON.
    #[derive(Clone, Copy)]
    pub struct Simd(());

    impl Simd {
        pub fn detect() -> Option<Self> {
            std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
        }

        pub fn with_features(self, work: impl FnOnce()) {
            work();
        }
    }

    impl Expand for Simd {
        #[inline(always)]
        fn colours(self, palette: &Palette, pens: u64) -> [u32; 8] {
            // SAFETY: `self` exists only where NEON was detected, and the transmutes are between
            // plain numbers of the same size.
            unsafe {
                let palette = transmute::<Palette, uint8x16x4_t>(*palette);
                // Pen n's colour is bytes 4n to 4n + 3 of the palette.
                let colours = |pens: uint16x4_t| {
                    let places =
                        vmlaq_n_u32(vdupq_n_u32(0x0302_0100), vmovl_u16(pens), 0x0404_0404);
                    vqtbl4q_u8(palette, vreinterpretq_u8_u32(places))
                };
                let pens = vmovl_u8(vcreate_u8(pens));
                let halves = [colours(vget_low_u16(pens)), colours(vget_high_u16(pens))];
                transmute::<[uint8x16_t; 2], [u32; 8]>(halves)
            }
        }
    }
}

#[cfg(not(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little")
)))]
mod simd {
    pub use super::Portable as Simd;

    impl Simd {
        pub fn detect() -> Option<Self> {
            None
        }

        pub fn with_features(self, work: impl FnOnce()) {
            work();
        }
    }
}
