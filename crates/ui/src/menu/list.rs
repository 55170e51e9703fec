//! A page of the menu as a list: its rows, the selection, searching and scrolling.

use super::command::Command;
use super::preview;
use super::row::{Role, Row};
use super::shortening::{shorten, shorten_among};
use crate::input::Point;
use crate::picture::{Rect, Shapes, colours};

const WIDEST: i32 = 560;
/// The column that holds a picture, where there is one.
const PICTURE_COLUMN: i32 = preview::WIDTH + 12;
const NARROWEST_BESIDE_A_PICTURE: i32 = 340;
const ROW_HEIGHT: i32 = 20;
const BAR_HEIGHT: i32 = 28;
const PADDING: i32 = 14;
/// Kept free above and below, for notices.
const MARGIN: i32 = 26;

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
    /// The rows' labels in lower case, to search.
    keys: Vec<String>,
    has_pictures: bool,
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
        self.keys = rows.iter().map(|row| row.label.to_lowercase()).collect();
        self.has_pictures = rows.iter().any(|row| row.state.is_some());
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

    /// The row that was found stays selected.
    pub fn clear_search(&mut self) {
        if !self.search.is_empty() {
            self.selected = self.shown.get(self.selected).copied().unwrap_or(0);
            self.search.clear();
            self.filter();
        }
    }

    /// A row that is just what was typed comes first, and then those that start so.
    fn filter(&mut self) {
        let search = self.search.to_lowercase();
        let mut ranks: [Vec<usize>; 3] = Default::default();
        for (index, (row, key)) in self.rows.iter().zip(&self.keys).enumerate() {
            match key.strip_prefix(&search) {
                _ if search.is_empty() => ranks[0].push(index),
                _ if row.role == Role::Heading => {}
                Some("" | "/") => ranks[0].push(index),
                Some(_) => ranks[1].push(index),
                None if key.contains(&search) => ranks[2].push(index),
                None => {}
            }
        }
        self.shown = ranks.concat();
        self.move_by(0);
    }

    /// As much as the labels that start with the search have in common.
    pub fn completion(&self) -> Option<String> {
        let search = self.search.to_lowercase();
        let starting = self
            .shown
            .iter()
            .filter(|&&row| self.keys[row].starts_with(&search));
        let mut labels = starting.map(|&row| &self.rows[row].label);
        let first = labels.next()?;
        let shared = |other: &String| {
            let pairs = first.chars().zip(other.chars());
            pairs
                .take_while(|(a, b)| a.to_lowercase().eq(b.to_lowercase()))
                .count()
        };
        Some(
            first
                .chars()
                .take(labels.map(shared).min().unwrap_or(usize::MAX))
                .collect(),
        )
    }

    #[cfg(test)]
    pub fn rows(&self) -> (Vec<String>, usize) {
        let rows = self.shown.iter().map(|&row| &self.rows[row]);
        let rows = rows.map(|row| format!("{} | {}", row.label.trim_end(), row.detail));
        (rows.collect(), self.selected)
    }

    pub fn selected(&self) -> Option<&Row> {
        Some(&self.rows[*self.shown.get(self.selected)?])
    }

    pub fn command(&self) -> Option<&Command> {
        match &self.selected()?.role {
            Role::Does(command) => Some(command),
            _ => None,
        }
    }

    /// Goes to the first row of the next initial, or of this one or the one before.
    pub fn move_by_initial(&mut self, forwards: bool) {
        let initial = |place: usize| self.keys[self.shown[place]].chars().next();
        let starts_one = |&place: &usize| place == 0 || initial(place) != initial(place - 1);
        let found = match forwards {
            true => (self.selected + 1..self.shown.len()).find(starts_one),
            false => (0..self.selected.min(self.shown.len())).rfind(starts_one),
        };
        self.selected = found.unwrap_or(self.selected);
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

    /// Its width, which is 0 if there is none.
    fn picture_column(&self, window: Rect) -> i32 {
        let fits = window.width >= NARROWEST_BESIDE_A_PICTURE + PICTURE_COLUMN;
        PICTURE_COLUMN * i32::from(self.has_pictures && fits)
    }

    pub fn picture_area(&self, window: Rect) -> Option<Rect> {
        let (panel, _) = self.layout(window);
        let (x, y) = (
            panel.x + panel.width - preview::WIDTH - 10,
            panel.y + BAR_HEIGHT + 12,
        );
        let area = Rect::new(x, y, preview::WIDTH, preview::HEIGHT);
        (self.picture_column(window) > 0).then_some(area)
    }

    /// The panel, and how many rows it has room for.
    fn layout(&self, window: Rect) -> (Rect, usize) {
        let room = ((window.height - 2 * MARGIN - 2 * BAR_HEIGHT - 8) / ROW_HEIGHT).max(1);
        let needed = room.min(self.rows.len().max(1) as i32);
        let column = self.picture_column(window);
        let for_a_picture = (preview::HEIGHT / ROW_HEIGHT + 1).min(room) * column.signum();
        let rows = if self.tall {
            room
        } else {
            needed.max(for_a_picture)
        };
        let width = (WIDEST + column).min(window.width - 8);
        let height = rows * ROW_HEIGHT + 2 * BAR_HEIGHT + 8;
        let (x, y) = ((window.width - width) / 2, (window.height - height) / 2);
        (Rect::new(x, y, width, height), rows as usize)
    }

    fn row_areas(&self, window: Rect) -> impl Iterator<Item = (usize, Rect)> {
        let (panel, room) = self.layout(window);
        let (x, y) = (panel.x + 4, panel.y + BAR_HEIGHT + 4);
        let width = panel.width - 12 - self.picture_column(window);
        let area = move |line| Rect::new(x, y + line * ROW_HEIGHT, width, ROW_HEIGHT);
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

    /// `help` is shown at the foot until something is typed.
    pub fn draw(&mut self, shapes: &mut Shapes, help: &str, back: &str) {
        let window = shapes.bounds();
        let (panel, room) = self.layout(window);
        // Headings cannot be selected, so the first row that can brings those above it into view.
        let is_heading = |&row: &usize| self.rows[row].role == Role::Heading;
        let is_first = self.shown.iter().take(self.selected).all(is_heading);
        let highest = if is_first { 0 } else { self.selected };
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
            let near = place.saturating_sub(4)..self.shown.len().min(place + 5);
            let near: Vec<&str> = near
                .map(|place| &*self.rows[self.shown[place]].label)
                .collect();
            draw_row(shapes, row, &near, area, place == self.selected);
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
            "" => (help.to_owned(), colours::FAINT),
            search => (format!("> {search}_"), colours::ACCENT),
        };
        let help = shorten(&help, columns.saturating_sub(11));
        shapes.text(panel.x + 4 + PADDING, button.y + 7, &help, colour);
    }
}

fn draw_row(shapes: &mut Shapes, row: &Row, neighbours: &[&str], area: Rect, selected: bool) {
    let columns = ((area.width - 2 * PADDING) / Shapes::CHARACTER_WIDTH).max(0) as usize;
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
    let room_beside = |text: &str| match text {
        "" => columns,
        _ => columns.saturating_sub(text.chars().count() + 2),
    };
    let detail = shorten(&row.detail, room_beside(&row.label).max(columns / 2));
    let label = shorten_among(&row.label, neighbours, room_beside(&detail));
    shapes.text(area.x + PADDING, area.y + 3, &label, label_colour);
    let detail_x = area.x + area.width - PADDING - Shapes::text_width(&detail);
    shapes.text(detail_x, area.y + 3, &detail, detail_colour);
}
