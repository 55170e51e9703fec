//! The CPC 6128's keyboard drawn in the window, worked by mouse or by the cursor keys and Enter.

use ayocpc_cpc::peripherals::Key;
use ayocpc_driver::Layout;

use super::input::{HostKey, Input, Point};
use super::keyboard::Keyboard;
use super::picture::{Rect, Shapes, colours};

/// Each cap as key name, width in quarters of a key, legend and shifted legend.
const ROWS: [&str; 5] = [
    "Esc 4 ESC|Digit1 4 1 !|Digit2 4 2 \"|Digit3 4 3 #|Digit4 4 4 $|Digit5 4 5 %|Digit6 4 6 &|\
     Digit7 4 7 '|Digit8 4 8 (|Digit9 4 9 )|Digit0 4 0 _|Minus 4 - =|Caret 4 ↑ £|Clr 4 CLR|\
     Del 4 DEL|F7 4 f7|F8 4 f8|F9 4 f9",
    "Tab 6 TAB|Q 4 Q|W 4 W|E 4 E|R 4 R|T 4 T|Y 4 Y|U 4 U|I 4 I|O 4 O|P 4 P|At 4 @ ¦|\
     LeftBracket 4 [ {|Return 6 RET|F4 4 f4|F5 4 f5|F6 4 f6",
    "CapsLock 7 CAPS|A 4 A|S 4 S|D 4 D|F 4 F|G 4 G|H 4 H|J 4 J|K 4 K|L 4 L|Colon 4 : *|\
     Semicolon 4 ; +|RightBracket 4 ] }|Return 5 RET|F1 4 f1|F2 4 f2|F3 4 f3",
    "Shift 9 SHIFT|Z 4 Z|X 4 X|C 4 C|V 4 V|B 4 B|N 4 N|M 4 M|Comma 4 , <|Period 4 . >|Slash 4 / ?|\
     Backslash 4 \\ `|Shift 7 SHIFT|F0 4 f0|Up 4 ▲|FDot 4 .",
    "Control 9 CONTROL|Copy 7 COPY|Space 32|Enter 12 ENTER|Left 4 ◀|Down 4 ▼|Right 4 ▶",
];
const QUARTERS_A_ROW: i32 = 72;
const WIDEST_QUARTER: i32 = 10;
const ROW_HEIGHT: i32 = 28;
const BAR_HEIGHT: i32 = 22;

pub struct Cap {
    pub key: Key,
    pub row: i32,
    /// In quarters of a key.
    pub left: i32,
    pub width: i32,
    pub legend: &'static str,
    pub shifted: &'static str,
}

pub fn caps() -> Vec<Cap> {
    let mut caps = Vec::new();
    for (text, row) in ROWS.into_iter().zip(0..) {
        let mut left = 0;
        for cap in text.split('|') {
            let mut words = cap.split(' ');
            let key = words.next().and_then(Key::from_name).expect("a key's name");
            let width = words
                .next()
                .and_then(|width| width.parse().ok())
                .expect("a key's width");
            let legend = words.next().unwrap_or("");
            let shifted = words
                .next()
                .map_or(legend, |shifted| if shifted == "¦" { "|" } else { shifted });
            caps.push(Cap {
                key,
                row,
                left,
                width,
                legend,
                shifted,
            });
            left += width;
        }
    }
    caps
}

pub(crate) struct ScreenKeyboard {
    caps: Vec<Cap>,
    selected: usize,
    down: Option<Key>,
    /// Shift and Control stay down until the next key has been pressed.
    latched: Vec<Key>,
}

impl ScreenKeyboard {
    pub fn new() -> Self {
        Self {
            caps: caps(),
            selected: 0,
            down: None,
            latched: Vec::new(),
        }
    }

    /// The host keys that work it. The others still reach the CPC.
    pub fn claims(host: HostKey) -> bool {
        use HostKey::*;
        matches!(host, Up | Down | Left | Right | Enter)
    }

    /// Returns false when the user has closed it.
    pub fn handle(&mut self, input: Input, window: &Shapes, keyboard: &mut Keyboard) -> bool {
        let panel = panel(window.bounds());
        let is_at = |cap: &Cap, pixel| area(cap, panel).contains(window.in_points(pixel));
        let cap_at = |pixel: Point| self.caps.iter().position(|cap| is_at(cap, pixel));
        match input {
            Input::PointerMoved(pixel) => self.selected = cap_at(pixel).unwrap_or(self.selected),
            Input::ButtonDown(pixel) if close_button(panel).contains(window.in_points(pixel)) => {
                return false;
            }
            Input::ButtonDown(pixel) => {
                if let Some(index) = cap_at(pixel) {
                    self.selected = index;
                    self.press(keyboard);
                }
            }
            Input::KeyDown(HostKey::Enter, _) => self.press(keyboard),
            Input::KeyDown(arrow, _) => self.step(arrow),
            Input::ButtonUp | Input::KeyUp(HostKey::Enter) if self.down.is_some() => {
                if matches!(self.down, Some(Key::Shift | Key::Control)) {
                    self.down = None;
                } else {
                    self.release_all(keyboard);
                }
            }
            Input::FocusLost => self.release_all(keyboard),
            _ => {}
        }
        true
    }

    pub fn release_all(&mut self, keyboard: &mut Keyboard) {
        for key in self.down.take().into_iter().chain(self.latched.drain(..)) {
            keyboard.set_screen_key(key, false);
        }
    }

    fn press(&mut self, keyboard: &mut Keyboard) {
        if self.down.is_some() {
            return;
        }
        let key = *self.down.insert(self.caps[self.selected].key);
        let was_latched = self.latched.contains(&key);
        self.latched.retain(|&latched| latched != key);
        if matches!(key, Key::Shift | Key::Control) && !was_latched {
            self.latched.push(key);
        }
        keyboard.set_screen_key(key, !was_latched);
    }

    fn step(&mut self, arrow: HostKey) {
        let from = &self.caps[self.selected];
        let middle = from.left + from.width / 2;
        let (row, quarter) = match arrow {
            HostKey::Left => (from.row, from.left - 1),
            HostKey::Right => (from.row, from.left + from.width),
            HostKey::Up => (from.row - 1, middle),
            HostKey::Down => (from.row + 1, middle),
            _ => return,
        };
        let row = row.rem_euclid(ROWS.len() as i32);
        let quarter = quarter.rem_euclid(QUARTERS_A_ROW);
        let under = |cap: &Cap| cap.row == row && (0..cap.width).contains(&(quarter - cap.left));
        self.selected = self.caps.iter().position(under).unwrap_or(0);
    }

    pub fn draw(&self, shapes: &mut Shapes, shortcut: &str, layout: Layout) {
        let panel = panel(shapes.bounds());
        shapes.fill(panel.inset(-4), colours::PANEL);
        let help = "Click, or use the arrows and Enter";
        if panel.x + Shapes::text_width(help) < close_button(panel).x {
            shapes.text(panel.x + 4, panel.y + 3, help, colours::FAINT);
        }
        let close = format!("{shortcut}: close");
        shapes.centred_text(close_button(panel), &close, colours::TEXT);
        for (index, cap) in self.caps.iter().enumerate() {
            let down = self.down == Some(cap.key) || self.latched.contains(&cap.key);
            let (face, ink) = match (down, index == self.selected) {
                (true, _) => (colours::ACCENT, colours::PANEL),
                (_, true) => (colours::SELECTED, colours::TEXT),
                _ => (colours::RAISED, colours::TEXT),
            };
            let area = area(cap, panel).inset(1);
            shapes.fill(area, face);
            let is_shifted = self.latched.contains(&Key::Shift);
            let legend = if is_shifted { cap.shifted } else { cap.legend };
            let own = layout.own_legend(cap.key, is_shifted).map(String::from);
            let legend = own.as_deref().unwrap_or(legend);
            let room = ((area.width + 2) / Shapes::CHARACTER_WIDTH) as usize;
            shapes.centred_text(area, &legend.chars().take(room).collect::<String>(), ink);
        }
    }
}

fn panel(window: Rect) -> Rect {
    let width = ((window.width - 8) / QUARTERS_A_ROW).clamp(1, WIDEST_QUARTER) * QUARTERS_A_ROW;
    let height = BAR_HEIGHT + ROWS.len() as i32 * ROW_HEIGHT;
    let (x, y) = ((window.width - width) / 2, window.height - height - 4);
    Rect::new(x, y, width, height)
}

fn close_button(panel: Rect) -> Rect {
    Rect::new(panel.x + panel.width - 112, panel.y, 112, BAR_HEIGHT)
}

fn area(cap: &Cap, panel: Rect) -> Rect {
    let quarter = panel.width / QUARTERS_A_ROW;
    let y = panel.y + BAR_HEIGHT + cap.row * ROW_HEIGHT;
    let x = panel.x + cap.left * quarter;
    Rect::new(x, y, cap.width * quarter, ROW_HEIGHT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rows_are_even_and_hold_every_key() {
        let caps = caps();
        for row in 0..ROWS.len() as i32 {
            let widths = caps
                .iter()
                .filter(|cap| cap.row == row)
                .map(|cap| cap.width);
            assert_eq!(widths.sum::<i32>(), QUARTERS_A_ROW);
        }
        for key in Key::ALL
            .into_iter()
            .filter(|key| !key.name().starts_with("Joy"))
        {
            assert!(caps.iter().any(|cap| cap.key == key), "{key:?}");
        }
    }
}
