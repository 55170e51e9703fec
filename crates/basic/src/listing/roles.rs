//! Which rows start a line, and which carry on the one above.

use super::characters::Place;
use super::shape::{Ending, Gap, Numbered, Opening, is_comment, is_sign_off, starts_with_jump};

/// A row of the text that is not empty.
pub struct Row<'a> {
    /// From 1.
    pub place: usize,
    pub text: &'a str,
    pub length: usize,
    /// Read as it stands, it is inside a string that an earlier row opened.
    pub is_in_string: bool,
    pub numbered: Option<Numbered>,
}

impl Row<'_> {
    pub fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    pub fn first_word_length(&self) -> usize {
        let word = self.text.trim_start().chars().take_while(|&c| c != ' ');
        word.count()
    }

    /// Whether there was no room after it, on a page of this width, for the start of `next`.
    pub fn is_full_before(&self, next: &Row, width: usize) -> bool {
        self.length + next.indent() + next.first_word_length() >= width
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A line of its own, or text to skip.
    Alone,
    /// It makes no sense by itself.
    Stray,
    /// It makes some sense by itself, and more as the rest of the line above.
    Likely,
    /// It reads as well either way.
    Doubtful,
}

pub struct Reading {
    pub role: Role,
    /// How it would meet the row above.
    pub gap: Gap,
    /// The row above cannot end a line.
    pub is_invited: bool,
    /// It carries on a string.
    pub is_in_string: bool,
    /// The number of the last line that started.
    pub after: u16,
}

/// `may_be_cut` says whether a row could have been cut short of the one with the given index.
pub fn read(rows: &[Row], may_be_cut: impl Fn(usize) -> bool) -> Vec<Reading> {
    let habits = Habits::of(rows);
    let last_numbered = rows.iter().rposition(|row| row.numbered.is_some());
    let (mut above, mut after, mut has_ended) = (Ending::default(), 0, false);
    let mut readings = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let context = Context {
            above: &above,
            after,
            below: &rows[index + 1..],
            habits: &habits,
        };
        let is_in_string = above.place() == Place::String;
        let is_below = Some(index) > last_numbered;
        let mut role = match row.numbered {
            _ if index == 0 || has_ended => Role::Alone,
            Some(numbered) => context.role_of_numbered(row, numbered),
            None if is_below => context.role_below_program(row, &rows[index - 1]),
            None => context.role_within_program(row),
        };
        let is_line = row.numbered.is_some_and(Numbered::is_plain_line);
        let is_needed =
            !is_line && (above.wants_more_code() || is_in_string && above.invites(row.text));
        if is_in_string && row.is_in_string {
            role = Role::Likely;
        } else if matches!(role, Role::Likely | Role::Doubtful) && !is_needed && !may_be_cut(index)
        {
            role = Role::Alone;
        }
        readings.push(Reading {
            role,
            gap: above.gap_before(row.text),
            is_invited: above.invites(row.text),
            is_in_string,
            after,
        });
        if role == Role::Alone {
            after = row.numbered.and_then(|it| it.number).unwrap_or(after);
            has_ended = is_below;
        }
        if matches!(role, Role::Alone | Role::Doubtful) {
            above = Ending::default();
            above.read(if row.numbered.is_some() { "" } else { "'" });
        }
        above.read(row.text);
    }
    readings
}

/// Ways of starting a row that LIST never has, but that this text has where nothing was cut.
#[derive(Default)]
struct Habits {
    /// The openings that come straight after a line's number.
    unspaced: Vec<Opening>,
    /// The first characters of its comments that have no number.
    comments: Vec<char>,
}

impl Habits {
    fn of(rows: &[Row]) -> Self {
        let longest = rows.iter().map(|row| row.length).max().unwrap_or(0);
        let is_uncut = |[above, row]: &&[Row; 2]| {
            !above.is_full_before(row, longest) && !above.text.ends_with(' ')
        };
        let uncut = rows.array_windows().filter(is_uncut).map(|[_, row]| row);
        let mut habits = Self::default();
        for row in rows.first().into_iter().chain(uncut) {
            match row.numbered {
                Some(it) if it.is_spaced || habits.unspaced.contains(&it.opening) => {}
                Some(it) => habits.unspaced.push(it.opening),
                None if row.is_in_string
                    || !is_comment(row.text)
                    || habits.has_comments_like(row) => {}
                None => habits.comments.extend(row.text.trim_start().chars().next()),
            }
        }
        habits
    }

    fn has_comments_like(&self, row: &Row) -> bool {
        row.text.trim_start().starts_with(&self.comments[..])
    }
}

/// What a row is judged by, besides itself.
struct Context<'a> {
    above: &'a Ending,
    after: u16,
    below: &'a [Row<'a>],
    habits: &'a Habits,
}

impl Context<'_> {
    fn role_within_program(&self, row: &Row) -> Role {
        match is_comment(row.text) {
            true if self.habits.has_comments_like(row) && !self.above.invites(row.text) => {
                Role::Doubtful
            }
            true => Role::Likely,
            false if row.text.trim().is_empty() => Role::Likely,
            false => Role::Stray,
        }
    }

    fn role_below_program(&self, row: &Row, previous: &Row) -> Role {
        let stands_apart = row.place > previous.place + 1 || is_sign_off(row.text);
        match stands_apart && !self.above.wants_more_code() {
            true if self.above.gap_before(row.text) == Gap::Harmful => Role::Doubtful,
            true => Role::Alone,
            false => Role::Likely,
        }
    }

    fn is_in_sequence(&self, number: u16) -> bool {
        // No line is cut into as many rows as this.
        const LOOK_AHEAD: usize = 32;
        let below = self.below.iter().take(LOOK_AHEAD);
        let mut lines =
            below.filter_map(|row| row.numbered.filter(|it| it.is_plain_line())?.number);
        let next = lines.find(|&next| next > self.after);
        number > self.after && next.is_none_or(|next| number < next)
    }

    fn role_of_numbered(&self, row: &Row, numbered: Numbered) -> Role {
        use Opening::{Keyword, Nothing, Other, Separator, Statement, Word};
        let (opening, above) = (numbered.opening, self.above);
        let is_habit = self.habits.unspaced.contains(&opening);
        let (is_invited, in_code) = (above.invites(row.text), above.place() == Place::Code);
        if !numbered.number.is_some_and(|it| self.is_in_sequence(it)) {
            let could_be_a_line = numbered.is_plain_line() && opening == Statement;
            return match opening {
                _ if could_be_a_line && !is_invited => match in_code && !starts_with_jump(row.text)
                {
                    true => Role::Alone,
                    false => Role::Doubtful,
                },
                Nothing | Statement => Role::Likely,
                Separator | Word if numbered.is_spaced || is_habit => Role::Likely,
                _ => Role::Stray,
            };
        }
        let is_usual = numbered.is_spaced || is_habit;
        let is_round = numbered.number.is_some_and(|number| number % 10 == 0);
        // A page leaves a line's number by itself when a very long word follows.
        let is_carried_on = self.below.first().is_some_and(|next| {
            next.numbered.is_none()
                && next.place == row.place + 1
                && !self.habits.has_comments_like(next)
        });
        match opening {
            Nothing if is_carried_on && !is_invited => Role::Alone,
            Nothing if is_habit && !is_invited => Role::Doubtful,
            Nothing => Role::Likely,
            Separator if is_usual && above.wants_more_code() => Role::Doubtful,
            Statement | Separator if is_usual => Role::Alone,
            Statement if !is_invited && above.gap_before(row.text) != Gap::Harmful => {
                Role::Doubtful
            }
            Statement | Separator => Role::Likely,
            Word if is_usual && in_code => Role::Alone,
            // Prose in a remark is likelier than a mistyped line with an odd number.
            Word if above.place() == Place::Remark && !is_round => Role::Likely,
            Word | Other if is_usual && !is_invited => Role::Doubtful,
            Word | Keyword | Other if is_usual => Role::Likely,
            Word | Keyword | Other => Role::Stray,
        }
    }
}
