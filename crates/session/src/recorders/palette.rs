//! The 256 colours for a frame of a GIF.
//!
//! A Plus has 16 levels of each primary, so its colours lie on a small grid. Taking the one that is
//! worst served each time keeps large flat areas exact, which a general quantiser does not.

const MOST_COLOURS: usize = 256;

struct Used {
    colour: u32,
    pixels: usize,
    /// The nearest of the chosen colours, and the square of the distance to it.
    index: u8,
    error: usize,
}

pub struct Palette {
    chosen: Vec<u32>,
    /// In order of colour.
    used: Vec<Used>,
}

fn primaries(colour: u32) -> [u8; 3] {
    [16, 8, 0].map(|shift| (colour >> shift) as u8)
}

fn distance_squared(one: u32, other: u32) -> usize {
    let differences = std::iter::zip(primaries(one), primaries(other));
    (differences.map(|(one, other)| usize::from(one.abs_diff(other)).pow(2))).sum()
}

impl Palette {
    /// From runs of pixels, each a colour and a length.
    pub fn of(runs: impl Iterator<Item = (u32, usize)>) -> Self {
        let mut used: Vec<Used> = Vec::new();
        for (colour, pixels) in runs {
            match used.binary_search_by_key(&colour, |used| used.colour) {
                Ok(at) => used[at].pixels += pixels,
                Err(at) => used.insert(
                    at,
                    Used {
                        colour,
                        pixels,
                        index: 0,
                        error: distance_squared(0, 0xFF_FFFF) + 1,
                    },
                ),
            }
        }
        let mut chosen = Vec::new();
        for index in 0..used.len().min(MOST_COLOURS) {
            let worst = (used.iter()).max_by_key(|used| used.error as u64 * used.pixels as u64);
            let colour = worst.map_or(0, |worst| worst.colour);
            chosen.push(colour);
            for used in &mut used {
                let error = distance_squared(used.colour, colour);
                if error < used.error {
                    (used.index, used.error) = (index as u8, error);
                }
            }
        }
        Self { chosen, used }
    }

    /// For a colour that was among the runs.
    pub fn index(&self, colour: u32) -> u8 {
        let at = self.used.partition_point(|used| used.colour < colour);
        self.used[at].index
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.chosen.into_iter().flat_map(primaries).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_of_a_pluss_colours_get_a_near_one_and_a_large_area_its_own() {
        let colour = |grb: u32| (grb >> 8 << 16 | (grb >> 4 & 15) << 8 | grb & 15) * 0x11;
        let runs = (0..4096).map(|grb| (colour(grb), if grb == 0x357 { 9000 } else { 16 }));
        let palette = Palette::of(runs);
        let shown = |grb| palette.chosen[usize::from(palette.index(colour(grb)))];
        assert_eq!(shown(0x357), colour(0x357));
        let worst = (0..4096).map(|grb| distance_squared(shown(grb), colour(grb)));
        assert!(worst.max().unwrap() <= 3 * 0x22 * 0x22);
    }
}
