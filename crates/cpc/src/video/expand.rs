//! Screen bytes straight to 32-bit pixels, eight to a byte: portably, with AVX2 and with NEON.

/// The colours of the sixteen pens.
pub(super) type Palette = [u32; 16];

/// The pen of each of a byte's eight pixels, by mode and byte.
pub(super) static PENS: [[[u8; 8]; 256]; 4] = {
    let mut pens = [[[0; 8]; 256]; 4];
    let mut index = 0;
    while index < 4 * 256 * 8 {
        let (mode, byte, pixel) = (index / 2048, index / 8 % 256, index % 8);
        pens[mode][byte][pixel] = pen(mode, byte as u8, pixel);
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
    /// Fills each group of `pixels` from the byte at the same index.
    fn bytes(self, mode: u8, palette: &Palette, bytes: &[u8], pixels: &mut [[u32; 8]]);
}

#[derive(Clone, Copy)]
pub struct Portable;

impl Expand for Portable {
    #[inline(always)]
    fn bytes(self, mode: u8, palette: &Palette, bytes: &[u8], pixels: &mut [[u32; 8]]) {
        let pens = &PENS[usize::from(mode & 3)];
        for (pixels, &byte) in pixels.iter_mut().zip(bytes) {
            *pixels = pens[usize::from(byte)].map(|pen| palette[usize::from(pen & 15)]);
        }
    }
}

pub(super) use simd::Simd;

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "SIMD")]
mod simd {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Expand, PENS, Palette};

    /// Proof that the processor has AVX2.
    #[derive(Clone, Copy)]
    pub struct Simd(());

    impl Simd {
        pub fn detect() -> Option<Self> {
            is_x86_feature_detected!("avx2").then_some(Self(()))
        }

        /// Runs `work` compiled for AVX2, so that the methods below are inlined into it.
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
        fn bytes(self, mode: u8, palette: &Palette, bytes: &[u8], pixels: &mut [[u32; 8]]) {
            let table = &PENS[usize::from(mode & 3)];
            // SAFETY: `self` exists only where AVX2 was detected, and the transmutes are between
            // plain numbers of the same size.
            unsafe {
                let [low, high] = transmute::<Palette, [__m256; 2]>(*palette);
                let pens = |byte: u8| {
                    let packed = i64::from_le_bytes(table[usize::from(byte)]);
                    _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(packed))
                };
                if mode & 3 == 0 {
                    for (pixels, &byte) in pixels.iter_mut().zip(bytes) {
                        let pens = pens(byte);
                        *pixels = transmute::<__m256, [u32; 8]>(_mm256_blendv_ps(
                            _mm256_permutevar8x32_ps(low, pens),
                            _mm256_permutevar8x32_ps(high, pens),
                            _mm256_castsi256_ps(_mm256_slli_epi32::<28>(pens)),
                        ));
                    }
                } else {
                    for (pixels, &byte) in pixels.iter_mut().zip(bytes) {
                        let colours = _mm256_permutevar8x32_ps(low, pens(byte));
                        *pixels = transmute::<__m256, [u32; 8]>(colours);
                    }
                }
            }
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code, reason = "SIMD")]
mod simd {
    use std::arch::aarch64::*;
    use std::mem::transmute;

    use super::{Expand, PENS, Palette};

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
        fn bytes(self, mode: u8, palette: &Palette, bytes: &[u8], pixels: &mut [[u32; 8]]) {
            let table = &PENS[usize::from(mode & 3)];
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
                for (pixels, &byte) in pixels.iter_mut().zip(bytes) {
                    let pens = vmovl_u8(vcreate_u8(u64::from_le_bytes(table[usize::from(byte)])));
                    let halves = [colours(vget_low_u16(pens)), colours(vget_high_u16(pens))];
                    *pixels = transmute::<[uint8x16_t; 2], [u32; 8]>(halves);
                }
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
