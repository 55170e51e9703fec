//! Working out how a text was cut into rows, and what each cut took away.

use std::collections::BTreeMap;

use super::roles::{Reading, Role, Row};
use super::shape::{Gap, Numbered};

/// The CPC's three screens, and the widths that text is most often cut to.
const USUAL_WIDTHS: [usize; 5] = [20, 40, 64, 72, 80];
/// So many cuts in one place are no accident, even at another width.
const ENOUGH_CUTS: usize = 3;
/// Words do not end at the very edge of the page so many times running.
const PLENTY_OF_CUTS: usize = 8;
/// A row that is shorter by more than this may have ended for another reason.
const MOST_TRIMMED: usize = 2;

/// Where the rows were cut.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cut {
    /// After a number of characters. Without proof of that, a row may have ended at a word by
    /// chance, and have lost the space after it.
    Character {
        is_proven: bool,
    },
    /// The same, but something has since trimmed the spaces from the ends of rows.
    CharacterThenTrimmed,
    SpaceKept,
    SpaceDropped,
}

impl Cut {
    fn is_proven(self) -> bool {
        self == Self::Character { is_proven: true }
    }
}

/// Two rows that may be parts of one line.
pub struct Joint<'a> {
    pub above: &'a Row<'a>,
    pub below: &'a Row<'a>,
    pub reading: &'a Reading,
}

impl Joint<'_> {
    /// The length of the word that the cut would be in, if no space was dropped.
    fn word_length(&self) -> usize {
        let last = self.above.text.chars().rev().take_while(|&c| c != ' ');
        last.count() + self.below.first_word_length()
    }
}

fn has_space(above: &Row, below: &Row) -> bool {
    above.text.ends_with(' ') || below.indent() > 0
}

/// The line feeds that a text has in its strings, to be printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineFeeds {
    None,
    WithinStrings,
    /// Just before a closing quote, too.
    EndingStrings,
}

pub struct Page {
    /// 0 if it cannot be made out, and then nothing is joined.
    pub width: usize,
    cut: Cut,
    /// The spaces before each row that carries a line on.
    pub indent: usize,
    line_feeds: LineFeeds,
}

impl Page {
    pub fn may_have_cut(&self, above: &Row, below: &Row) -> bool {
        let is_full = above.is_full_before(below, self.width);
        match self.cut {
            // Anything longer has been joined by hand.
            Cut::Character { .. } => above.length == self.width,
            Cut::CharacterThenTrimmed => above.length + MOST_TRIMMED >= self.width,
            Cut::SpaceKept => is_full && (above.length >= self.width || has_space(above, below)),
            Cut::SpaceDropped => is_full,
        }
    }

    /// What goes between the two rows, if that is certain.
    pub fn filling(&self, joint: &Joint) -> Option<String> {
        let (above, below, gap) = (joint.above, joint.below, joint.reading.gap);
        let (room, breaks) = (
            self.width.saturating_sub(above.length),
            below.place - above.place,
        );
        let spaces = match self.cut {
            Cut::Character { .. }
                if self.line_feeds != LineFeeds::None && joint.reading.is_in_string =>
            {
                let may_be_either = breaks > 1
                    || self.line_feeds == LineFeeds::EndingStrings && below.text.starts_with('"');
                match room {
                    0 => (self.cut.is_proven() && !may_be_either).then_some(0),
                    _ => return Some("\n".repeat(breaks)),
                }
            }
            // An empty row may have been a row of spaces.
            _ if breaks > 1 && gap == Gap::Text => None,
            Cut::CharacterThenTrimmed if gap == Gap::Text && room > MOST_TRIMMED => None,
            Cut::CharacterThenTrimmed => (above.length <= self.width).then_some(room),
            _ if self.width == 0 || !self.may_have_cut(above, below) => None,
            Cut::Character { is_proven: true } | Cut::SpaceKept => Some(0),
            Cut::Character { .. } => matches!(gap, Gap::Harmless | Gap::Harmful).then_some(0),
            // A word that is longer than a row is cut wherever the row ends.
            Cut::SpaceDropped if room == 0 && joint.word_length() > self.width - self.indent => {
                matches!(gap, Gap::Harmless | Gap::Harmful).then_some(0)
            }
            Cut::SpaceDropped => matches!(gap, Gap::Harmless | Gap::Needed).then_some(1),
        };
        spaces.map(|count| " ".repeat(count))
    }

    /// The page that the rows were cut for, if they were.
    pub fn behind(rows: &[Row], readings: &[Reading], has_line_feeds: bool) -> Option<Self> {
        let numbered = rows.iter().filter(|row| row.numbered.is_some());
        let longest = numbered.map(|row| row.length).max()?;
        let mut joints = evidence(rows, readings, longest);
        // Where spaces survive at the ends of rows, a short row in a string ends in a line feed.
        let is_untrimmed = rows.iter().any(|row| row.text.ends_with(' '));
        let is_line_feed = |Joint {
                                above,
                                below,
                                reading,
                            }: &Joint| {
            let is_cut_at_space = above.text.ends_with(' ') && above.is_full_before(below, longest);
            has_line_feeds && reading.is_in_string && above.length < longest && !is_cut_at_space
        };
        let line_feeds = joints.iter().filter(|joint| is_line_feed(joint)).count();
        let cuts = joints
            .iter()
            .filter(|joint| joint.above.length == longest)
            .count();
        let prints_line_feeds =
            is_untrimmed && line_feeds > 0 && cuts > 0 && line_feeds + cuts == joints.len();
        let ends_string = |joint: &Joint| is_line_feed(joint) && joint.below.text.starts_with('"');
        let line_feeds = match prints_line_feeds {
            true if joints.iter().any(ends_string) => LineFeeds::EndingStrings,
            true => LineFeeds::WithinStrings,
            false => LineFeeds::None,
        };
        joints.retain(|joint| !(prints_line_feeds && is_line_feed(joint)));
        let are_enough = joints.len() >= ENOUGH_CUTS;
        let indent = joints.iter().map(|joint| joint.below.indent()).min()?;
        let indent = if are_enough && indent < longest / 2 {
            indent
        } else {
            0
        };
        let (width, cut) = width_and_cut(&joints, indent, longest, is_untrimmed)?;
        let is_credible = width >= USUAL_WIDTHS[0] && width > indent;
        Some(Self {
            width: if is_credible { width } else { 0 },
            cut: if is_credible { cut } else { Cut::SpaceDropped },
            indent,
            line_feeds,
        })
    }
}

/// The joints that show the text to have been cut. A row that could stand alone counts only
/// where a page would have cut the one above it.
fn evidence<'a>(rows: &'a [Row], readings: &'a [Reading], longest: usize) -> Vec<Joint<'a>> {
    let mut joints: Vec<Joint> = joints(rows, readings).collect();
    let usual = USUAL_WIDTHS.into_iter().find(|&width| width >= longest);
    let has_strays = joints.iter().any(|joint| joint.reading.role == Role::Stray);
    let at_the_edge = |joint: &&Joint| joint.above.length == longest;
    let is_regular = joints.iter().filter(at_the_edge).count() >= ENOUGH_CUTS;
    joints.retain(|joint| {
        let (above, below, reading) = (joint.above, joint.below, joint.reading);
        let is_line = below.numbered.is_some_and(Numbered::is_plain_line);
        let is_full = |width| width > USUAL_WIDTHS[0] && above.is_full_before(below, width);
        match reading.role {
            Role::Stray => true,
            _ if is_line && (!reading.is_invited || reading.is_in_string) => false,
            _ if at_the_edge(&joint) && (is_regular || usual == Some(longest)) => true,
            _ if has_strays => reading.is_in_string,
            _ => {
                (reading.is_invited || above.text.ends_with(' ') && !is_line)
                    && usual.is_some_and(is_full)
            }
        }
    });
    joints
}

fn width_and_cut(
    joints: &[Joint],
    indent: usize,
    longest: usize,
    is_untrimmed: bool,
) -> Option<(usize, Cut)> {
    let mut lengths = BTreeMap::<usize, usize>::new();
    for joint in joints {
        *lengths.entry(joint.above.length).or_default() += 1;
    }
    let (&widest, _) = lengths.last_key_value()?;
    let (&width, &exact) = lengths.iter().max_by_key(|&(_, count)| count)?;
    let (is_usual, are_enough) = (USUAL_WIDTHS.contains(&width), joints.len() >= ENOUGH_CUTS);
    let splits_a_word = joints.iter().any(|joint| {
        let is_in_a_word = joint.reading.gap == Gap::Harmful && joint.word_length() < width;
        is_in_a_word && joint.above.length == width
    });
    let keeps_space = |joint: &Joint| {
        let is_indented = indent > 0 || !are_enough && joint.below.indent() > 1;
        joint.above.text.ends_with(' ') || !is_indented && joint.below.indent() > 0
    };
    let has_spaces = joints.iter().any(keeps_space);
    let is_whole = |joint: &Joint| keeps_space(joint) || joint.above.length == widest;
    Some(if exact == joints.len() && (is_usual || are_enough) {
        let needed = if is_usual {
            ENOUGH_CUTS
        } else {
            PLENTY_OF_CUTS
        };
        let is_proven = splits_a_word || has_spaces || exact >= needed;
        (width, Cut::Character { is_proven })
    } else if joints.iter().all(keeps_space) {
        (if are_enough { widest } else { longest }, Cut::SpaceKept)
    } else if !are_enough {
        // Two rows are quickly joined by hand, and too few to tell a cut from a lost number.
        (0, Cut::SpaceDropped)
    } else if splits_a_word && 2 * exact > joints.len() {
        (
            if is_untrimmed { 0 } else { width },
            Cut::CharacterThenTrimmed,
        )
    } else if has_spaces && joints.iter().all(is_whole) {
        (widest, Cut::SpaceKept)
    } else {
        (if has_spaces { 0 } else { widest }, Cut::SpaceDropped)
    })
}

fn joints<'a>(rows: &'a [Row], readings: &'a [Reading]) -> impl Iterator<Item = Joint<'a>> {
    let pairs = rows.array_windows().zip(readings.iter().skip(1));
    let all = pairs.map(|([above, below], reading)| Joint {
        above,
        below,
        reading,
    });
    all.filter(|joint| matches!(joint.reading.role, Role::Stray | Role::Likely))
}
