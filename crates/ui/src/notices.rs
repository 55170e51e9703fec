//! Messages that show at the top of the window for a while.

use std::time::Duration;

use super::picture::{Colour, Rect, Shapes, colours};

const MOST_AT_ONCE: usize = 4;
const MOST_LINES: usize = 4;
const LINE_HEIGHT: i32 = 18;
const GLANCE: Duration = Duration::from_millis(1500);
const READING_TIME_A_CHARACTER: Duration = Duration::from_millis(50);

struct Notice {
    text: String,
    colour: Colour,
    until: Duration,
}

#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    /// One that stays until it is answered.
    pub offer: Option<String>,
    /// Those that are yet to be printed.
    pub unprinted: Vec<String>,
    pub now: Duration,
}

impl Notices {
    /// Confirms what the user just did, in place of the last such message.
    pub fn confirm(&mut self, text: impl Into<String>) {
        self.shown.retain(|notice| notice.colour != colours::RAISED);
        self.add(text.into(), colours::RAISED, 1);
    }

    /// News that is also worth a line in the terminal.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.publish(&text.into(), colours::SELECTED, 1);
    }

    pub fn error(&mut self, text: impl Into<String>) {
        self.publish(&text.into(), colours::ALARM, 2);
    }

    /// A fault that comes again at every frame is printed once.
    fn publish(&mut self, text: &str, colour: Colour, readings: u32) {
        let text = text.replace(char::is_control, " ");
        if self.shown.iter().all(|notice| notice.text != text) {
            self.unprinted.push(text.clone());
        }
        self.add(text, colour, readings);
    }

    fn add(&mut self, text: String, colour: Colour, readings: u32) {
        self.shown.retain(|notice| notice.text != text);
        if self.shown.len() == MOST_AT_ONCE {
            self.shown.remove(0);
        }
        let time = (GLANCE + READING_TIME_A_CHARACTER * text.len().min(200) as u32) * readings;
        self.shown.push(Notice {
            text,
            colour,
            until: self.now + time,
        });
    }

    /// For a front end that shows them itself: each new one, and whether it is an error.
    pub fn take(&mut self) -> impl Iterator<Item = (String, bool)> {
        (self.shown.drain(..)).map(|notice| (notice.text, notice.colour == colours::ALARM))
    }

    pub fn draw(&mut self, shapes: &mut Shapes) {
        self.shown.retain(|notice| notice.until > self.now);
        let window = shapes.bounds();
        let columns = ((window.width - 32) / Shapes::CHARACTER_WIDTH).max(1) as usize;
        let mut y = 4;
        let offer = self.offer.iter().map(|text| (text, colours::ALARM));
        let others = self
            .shown
            .iter()
            .map(|notice| (&notice.text, notice.colour));
        for (text, colour) in offer.chain(others) {
            let mut lines = wrap(text, columns);
            // The last lines have the cause.
            if lines.len() > MOST_LINES {
                lines.drain(MOST_LINES - 2..lines.len() - 2);
            }
            let widest = lines.iter().map(|line| Shapes::text_width(line)).max();
            let width = widest.unwrap_or(0) + 16;
            let height = lines.len() as i32 * LINE_HEIGHT + 4;
            let area = Rect::new((window.width - width) / 2, y, width, height);
            shapes.fill(area, colour);
            for (line, y) in lines.iter().zip((y + 4..).step_by(LINE_HEIGHT as usize)) {
                shapes.text(area.x + 8, y, line, colours::TEXT);
            }
            y += area.height + 4;
        }
    }
}

/// Breaks at spaces where it can.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let mut rest = characters.as_slice();
    let mut lines = Vec::new();
    while !rest.is_empty() {
        let space = rest
            .get(..=columns)
            .and_then(|line| line.iter().rposition(|&at| at == ' '));
        let (line, after) = rest.split_at(space.map_or(columns.min(rest.len()), |space| space + 1));
        lines.push(line.iter().collect::<String>().trim_end().to_owned());
        rest = after;
    }
    lines
}
