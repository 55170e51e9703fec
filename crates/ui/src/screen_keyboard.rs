//! The CPC 6128's keyboard drawn in the window, in the 464's colours. It is worked by mouse, by
//! the cursor keys and Enter, or by a gamepad that stands for those.

use ayocpc_cpc::peripherals::Key;
use ayocpc_driver::Layout;

use super::input::{HostKey, Input, Point};
use super::keyboard::Keyboard;
use super::picture::{Colour, Rect, Shapes};

pub use self::pad::{PadKeyboard, PadKeyboardView, Thumb};

mod pad;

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
const ROW_HEIGHT: i32 = 34;
const BAR_HEIGHT: i32 = 22;
const BUTTON_WIDTH: i32 = 112;

const CASE: Colour = 0x2a_2a2c;
const WELL: Colour = 0x0c_0c0c;
const GREY: Colour = 0x4c_4c50;
const RED: Colour = 0xc8_2c28;
const GREEN: Colour = 0x2c_8c50;
const BLUE: Colour = 0x2c_5cb4;
const LEGEND: Colour = 0xf4_f4f0;
const FAINT_LEGEND: Colour = 0xb8_b8b4;
const HIGHLIGHT: Colour = 0xff_d84a;

fn colour_of(key: Key) -> Colour {
    match key {
        Key::Esc => RED,
        Key::Return | Key::Enter => BLUE,
        Key::Tab | Key::CapsLock | Key::Shift | Key::Control | Key::Copy | Key::Del => GREEN,
        _ => GREY,
    }
}

/// The same colour in shadow.
fn darker(colour: Colour) -> Colour {
    colour >> 1 & 0x7f_7f7f
}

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
    is_at_the_top: bool,
}

impl ScreenKeyboard {
    pub fn new() -> Self {
        Self {
            caps: caps(),
            selected: 0,
            down: None,
            latched: Vec::new(),
            is_at_the_top: false,
        }
    }

    /// Goes from the bottom of the window to the top, or back.
    pub fn move_aside(&mut self) {
        self.is_at_the_top ^= true;
    }

    fn panel(&self, window: Rect) -> Rect {
        let quarter = ((window.width - 8) / QUARTERS_A_ROW).clamp(1, WIDEST_QUARTER);
        let (width, height) = (
            quarter * QUARTERS_A_ROW,
            BAR_HEIGHT + ROWS.len() as i32 * ROW_HEIGHT,
        );
        let y = if self.is_at_the_top {
            4
        } else {
            window.height - height - 4
        };
        Rect::new((window.width - width) / 2, y, width, height)
    }

    /// The host keys that work it. The others still reach the CPC.
    pub fn claims(host: HostKey) -> bool {
        use HostKey::*;
        matches!(host, Up | Down | Left | Right | Enter)
    }

    /// Returns false when the user has closed it.
    pub fn handle(&mut self, input: Input, window: &Shapes, keyboard: &mut Keyboard) -> bool {
        let panel = self.panel(window.bounds());
        let is_at = |cap: &Cap, pixel| area(cap, panel).contains(window.in_points(pixel));
        let cap_at = |pixel: Point| self.caps.iter().position(|cap| is_at(cap, pixel));
        match input {
            Input::PointerMoved(pixel) => self.selected = cap_at(pixel).unwrap_or(self.selected),
            Input::ButtonDown(pixel) if close_button(panel).contains(window.in_points(pixel)) => {
                return false;
            }
            Input::ButtonDown(pixel) if move_button(panel).contains(window.in_points(pixel)) => {
                self.move_aside();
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

    /// `labels` are those of its two buttons, which move it and close it.
    pub fn draw(&self, shapes: &mut Shapes, labels: [&str; 2], layout: Layout) {
        let panel = self.panel(shapes.bounds());
        shapes.fill(panel.inset(-4), CASE);
        let (y, height) = (panel.y + BAR_HEIGHT, panel.height - BAR_HEIGHT);
        shapes.fill(Rect { y, height, ..panel }, WELL);
        let help = "Choose a key, and press it";
        if panel.x + 64 + Shapes::text_width(help) < move_button(panel).x {
            for (colour, index) in [RED, GREEN, BLUE].into_iter().zip(0..) {
                shapes.fill(
                    Rect::new(panel.x + 4 + index * 16, panel.y + 6, 14, 8),
                    colour,
                );
            }
            shapes.text(panel.x + 64, panel.y + 3, help, FAINT_LEGEND);
        }
        shapes.centred_text(move_button(panel), labels[0], LEGEND);
        shapes.centred_text(close_button(panel), labels[1], LEGEND);
        for (index, cap) in self.caps.iter().enumerate() {
            if index == self.selected {
                shapes.fill(area(cap, panel), HIGHLIGHT);
            }
            self.draw_cap(shapes, cap, area(cap, panel).inset(2), layout);
        }
    }

    /// A cap has its shifted sign above its own, and the one that it would now type is the larger.
    fn draw_cap(&self, shapes: &mut Shapes, cap: &Cap, area: Rect, layout: Layout) {
        let is_down = self.down == Some(cap.key) || self.latched.contains(&cap.key);
        let (face, ink) = match is_down {
            true => (HIGHLIGHT, WELL),
            false => (colour_of(cap.key), LEGEND),
        };
        shapes.fill(area, darker(face));
        let top = Rect::new(area.x + 1, area.y, area.width - 2, area.height - 3);
        shapes.fill(top, face);
        let room = (area.width / Shapes::CHARACTER_WIDTH) as usize;
        let [legend, shifted] =
            [(false, cap.legend), (true, cap.shifted)].map(|(shift, english)| {
                let own = layout.own_legend(cap.key, shift).map(String::from);
                own.unwrap_or_else(|| english.chars().take(room).collect())
            });
        let x = top.x + (top.width - Shapes::text_width(&legend)) / 2;
        if shifted == legend {
            shapes.centred_text(top, &legend, ink);
        } else if self.latched.contains(&Key::Shift) {
            shapes.text(x, top.y + 1, &shifted, ink);
            shapes.small_text(x, top.y + 18, &legend, FAINT_LEGEND);
        } else {
            shapes.small_text(x, top.y + 2, &shifted, ink);
            shapes.text(x, top.y + 11, &legend, ink);
        }
    }
}

fn close_button(panel: Rect) -> Rect {
    let x = panel.x + panel.width - BUTTON_WIDTH;
    Rect::new(x, panel.y, BUTTON_WIDTH, BAR_HEIGHT)
}

fn move_button(panel: Rect) -> Rect {
    let close = close_button(panel);
    Rect {
        x: close.x - BUTTON_WIDTH,
        ..close
    }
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
