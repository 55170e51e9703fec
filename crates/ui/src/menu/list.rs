//! A page of the menu as a list: its rows, the selection, searching and scrolling.

use super::command::Command;
use crate::input::Point;
use crate::picture::{Rect, Shapes, colours};

const WIDEST: i32 = 560;
const ROW_HEIGHT: i32 = 20;
const BAR_HEIGHT: i32 = 28;
const PADDING: i32 = 14;
/// Kept free above and below, for notices.
const MARGIN: i32 = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Heading,
    Information,
    Does(Command),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub label: String,
    /// Shown at the right: a value or a shortcut.
    pub detail: String,
    pub role: Role,
}

impl Row {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, command: Command) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            role: Role::Does(command),
        }
    }

    pub fn information(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            role: Role::Information,
        }
    }

    pub fn heading(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            role: Role::Heading,
            ..Self::information(label, detail)
        }
    }
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Row(usize),
    /// The arrow that lowers a setting.
    Less(usize),
    Back,
    Panel,
    Outside,
}

#[derive(Default)]
pub struct List {
    /// As tall as there is room for, so that rows do not move from one folder to the next.
    tall: bool,
    title: String,
    rows: Vec<Row>,
    search: String,
    /// Indexes of the rows that match the search. `selected` and `top` index this.
    shown: Vec<usize>,
    selected: usize,
    top: usize,
}

impl List {
    pub fn new(tall: bool) -> Self {
        Self {
            tall,
            ..Self::default()
        }
    }

    /// Replaces the rows, keeping the place.
    pub fn fill(&mut self, title: String, rows: Vec<Row>) {
        (self.title, self.rows) = (title, rows);
        self.filter();
    }

    pub fn search(&self) -> &str {
        &self.search
    }

    pub fn set_search(&mut self, search: String) {
        (self.search, self.selected, self.top) = (search, 0, 0);
        self.filter();
    }

    fn filter(&mut self) {
        let search = self.search.to_lowercase();
        let found_at = |index: &usize| {
            let row = &self.rows[*index];
            let hidden = !search.is_empty() && row.role == Role::Heading;
            row.label.to_lowercase().find(&search).filter(|_| !hidden)
        };
        self.shown = (0..self.rows.len())
            .filter(|index| found_at(index).is_some())
            .collect();
        self.shown.sort_by_key(|index| found_at(index) != Some(0));
        self.move_by(0);
    }

    pub fn command(&self) -> Option<&Command> {
        match &self.rows[*self.shown.get(self.selected)?].role {
            Role::Does(command) => Some(command),
            _ => None,
        }
    }

    /// Moves the selection, past headings. A single step goes round the ends.
    pub fn move_by(&mut self, steps: isize) {
        let count = self.shown.len() as isize;
        let mut place = (self.selected as isize).saturating_add(steps);
        if steps.abs() != 1 {
            place = place.min(count - 1).max(0);
        }
        for _ in 0..count {
            self.selected = place.rem_euclid(count) as usize;
            if self.rows[self.shown[self.selected]].role != Role::Heading {
                return;
            }
            place += if steps == -1 { -1 } else { 1 };
        }
    }

    pub fn select(&mut self, place: usize) {
        self.selected = place;
    }

    /// The panel, and how many rows it has room for.
    fn layout(&self, window: Rect) -> (Rect, usize) {
        let room = ((window.height - 2 * MARGIN - 2 * BAR_HEIGHT - 8) / ROW_HEIGHT).max(1);
        let needed = room.min(self.rows.len().max(1) as i32);
        let rows = if self.tall { room } else { needed };
        let width = WIDEST.min(window.width - 8);
        let height = rows * ROW_HEIGHT + 2 * BAR_HEIGHT + 8;
        let (x, y) = ((window.width - width) / 2, (window.height - height) / 2);
        (Rect::new(x, y, width, height), rows as usize)
    }

    fn row_areas(&self, window: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let (panel, room) = self.layout(window);
        let (x, y) = (panel.x + 4, panel.y + BAR_HEIGHT + 4);
        let area = move |line| Rect::new(x, y + line * ROW_HEIGHT, panel.width - 12, ROW_HEIGHT);
        (self.top..self.shown.len()).take(room).zip((0..).map(area))
    }

    fn back_button(panel: Rect) -> Rect {
        let (right, bottom) = (panel.x + panel.width, panel.y + panel.height);
        Rect::new(right - 96, bottom - BAR_HEIGHT, 96, BAR_HEIGHT)
    }

    pub fn spot(&self, window: Rect, point: Point) -> Spot {
        let (panel, _) = self.layout(window);
        match self
            .row_areas(window)
            .find(|(_, area)| area.contains(point))
        {
            Some((place, area)) => {
                let row = &self.rows[self.shown[place]];
                let arrow = area.x + area.width - PADDING - Shapes::text_width(&row.detail);
                match row.role {
                    Role::Heading => Spot::Panel,
                    Role::Does(Command::Adjust(..))
                        if (arrow - 8..arrow + 20).contains(&point.x) =>
                    {
                        Spot::Less(place)
                    }
                    _ => Spot::Row(place),
                }
            }
            None if Self::back_button(panel).contains(point) => Spot::Back,
            None if panel.contains(point) => Spot::Panel,
            None => Spot::Outside,
        }
    }

    pub fn draw(&mut self, shapes: &mut Shapes, back: &str) {
        let window = shapes.bounds();
        let (panel, room) = self.layout(window);
        // One row of context above the selection brings its heading into view.
        let highest = self.selected - usize::from(room > 1 && self.selected == 1);
        self.top = (self.top.min(highest)).max((self.selected + 1).saturating_sub(room));
        self.top = self.top.min(self.shown.len().saturating_sub(room));

        shapes.fill(panel.inset(-1), colours::FAINT);
        shapes.fill(panel, colours::PANEL);
        let title_bar = Rect {
            height: BAR_HEIGHT,
            ..panel
        };
        shapes.fill(title_bar, colours::RAISED);
        let columns = ((panel.width - 2 * PADDING - 12) / Shapes::CHARACTER_WIDTH).max(0) as usize;
        shapes.centred_text(title_bar, &shorten(&self.title, columns), colours::ACCENT);
        for (place, area) in self.row_areas(window) {
            let row = &self.rows[self.shown[place]];
            draw_row(shapes, row, area, place == self.selected, columns);
        }
        if self.shown.len() > room {
            let track = room as i32 * ROW_HEIGHT;
            let length = (track * room as i32 / self.shown.len() as i32).max(8);
            let offset = (track - length) * self.top as i32 / (self.shown.len() - room) as i32;
            let top = panel.y + BAR_HEIGHT + 4 + offset;
            let thumb = Rect::new(panel.x + panel.width - 6, top, 4, length);
            shapes.fill(thumb, colours::FAINT);
        }

        let button = Self::back_button(panel);
        let foot = Rect::new(panel.x, button.y, panel.width, button.height);
        shapes.fill(foot, colours::RAISED);
        shapes.centred_text(button, back, colours::TEXT);
        let (help, colour) = match self.search.as_str() {
            "" => (
                "Enter or click to choose, type to search".to_owned(),
                colours::FAINT,
            ),
            search => (format!("Search: {search}_"), colours::ACCENT),
        };
        let help = shorten(&help, columns.saturating_sub(11));
        shapes.text(panel.x + 4 + PADDING, button.y + 7, &help, colour);
    }
}

fn draw_row(shapes: &mut Shapes, row: &Row, area: Rect, selected: bool, columns: usize) {
    let (label_colour, detail_colour) = match (&row.role, selected) {
        (Role::Heading, _) => (colours::ACCENT, colours::ACCENT),
        (_, true) => (colours::TEXT, colours::TEXT),
        (_, false) => (colours::TEXT, colours::FAINT),
    };
    match (&row.role, selected) {
        (Role::Does(_), true) => shapes.fill(area, colours::SELECTED),
        (Role::Information, true) => shapes.fill(area, colours::RAISED),
        _ => {}
    }
    let room_beside = |text: &str| columns.saturating_sub(text.chars().count() + 2);
    let detail = shorten(&row.detail, room_beside(&row.label).max(columns / 2));
    let label = shorten(&row.label, room_beside(&detail));
    shapes.text(area.x + PADDING, area.y + 3, &label, label_colour);
    let detail_x = area.x + area.width - PADDING - Shapes::text_width(&detail);
    shapes.text(detail_x, area.y + 3, &detail, detail_colour);
}

/// Cuts out the middle, since names of discs in a set differ at the end.
fn shorten(text: &str, columns: usize) -> String {
    let length = text.chars().count();
    if length <= columns {
        return text.to_owned();
    }
    let kept = columns.saturating_sub(2);
    let tail = text.chars().skip(length - (kept - kept / 2));
    let head = text.chars().take(kept / 2);
    head.chain("..".chars()).chain(tail).take(columns).collect()
}
