//! Several sources of sound as one.

use super::ay::Level;

/// It remembers each source's last level. That is no part of the machine's state.
#[derive(Clone)]
pub struct Mixer<const SOURCES: usize>([[i32; 2]; SOURCES]);

impl<const SOURCES: usize> Default for Mixer<SOURCES> {
    fn default() -> Self {
        Self([[0; 2]; SOURCES])
    }
}

impl<const SOURCES: usize> PartialEq for Mixer<SOURCES> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const SOURCES: usize> Mixer<SOURCES> {
    /// Appends the changes of the sources' sum, divided by `shares`.
    pub fn mix(&mut self, mut sources: [&[Level]; SOURCES], shares: u8, into: &mut Vec<Level>) {
        let next = |sources: &[&[Level]; SOURCES]| {
            let firsts =
                (0..SOURCES).filter_map(|source| Some((source, *sources[source].first()?)));
            firsts.min_by_key(|(_, level)| level.time)
        };
        while let Some((source, Level { time, left, right })) = next(&sources) {
            sources[source] = &sources[source][1..];
            self.0[source] = [left.into(), right.into()];
            let sum = |side: usize| self.0.iter().map(|level| level[side]).sum::<i32>();
            let [left, right] = [0, 1].map(|side| (sum(side) / i32::from(shares)) as i16);
            into.push(Level { time, left, right });
        }
    }
}
