//! The menu in the window: a stack of pages, worked by keyboard or mouse.

mod browser;
mod list;
mod pages;

use std::path::PathBuf;

use minifb::Key;

use super::folders::expand_home;
use super::keyboard::Action;
use super::picture::Shapes;
use super::settings::Setting;
use super::window::{HostKey, Input};
pub use browser::Purpose;
use list::{List, Spot};
pub use pages::Facts;

const PAGE_OF_ROWS: isize = 15;
const ROWS_A_NOTCH: isize = 3;
const LONGEST_SEARCH: usize = 1024;

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    Main,
    /// With no folder, that of the last file opened.
    Browser(Purpose, Option<PathBuf>),
    Recent,
    Programs,
    Discs,
    Tape,
    Machine,
    States,
    Record,
    Settings,
    Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Show(Page),
    Refresh,
    Close,
    Act(Action),
    /// One step up or down.
    Adjust(Setting, i64),
    /// Starts afresh with a model, CRTC or firmware, spelled as in the settings.
    Restart(Setting, &'static str),
    OpenFile(PathBuf),
    Ayo,
    Run(String),
    Media(MediaChange),
    WindTape(u64),
    SaveSlot(u8),
    LoadSlot(u8),
}

/// A number is a drive's, or a place on the shelf.
#[derive(Clone, Debug, PartialEq)]
pub enum MediaChange {
    InsertFile(PathBuf, usize),
    InsertDisc { index: usize, drive: usize },
    EjectDisc(usize),
    FlipDisc(usize),
    NewDisc(usize),
    InsertTape(usize),
    EjectTape,
    NewTape,
}

#[derive(Default)]
pub struct Menu {
    stack: Vec<(Page, List)>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn is_browsing(&self) -> bool {
        matches!(self.stack.last(), Some((Page::Browser(..), _)))
    }

    pub fn close(&mut self) {
        self.stack.clear();
    }

    /// Opens a page on top. One folder takes the place of another.
    pub fn show(&mut self, page: Page) {
        if self.is_browsing() && matches!(page, Page::Browser(..)) {
            self.stack.pop();
        }
        if let Some((_, list)) = self.stack.last_mut()
            && !list.search().is_empty()
        {
            list.set_search(String::new());
        }
        let list = List::new(matches!(page, Page::Browser(..)));
        self.stack.push((page, list));
    }

    /// Writes the open page again from the facts as they now are.
    pub fn refresh(&mut self, facts: &Facts) {
        if let Some((page, list)) = self.stack.last_mut() {
            let (title, rows) = pages::contents(page, facts);
            list.fill(title, rows);
        }
    }

    pub fn draw(&mut self, shapes: &mut Shapes) {
        let back = if self.stack.len() > 1 {
            "Esc: back"
        } else {
            "Esc: close"
        };
        if let Some((_, list)) = self.stack.last_mut() {
            list.draw(shapes, back);
        }
    }

    pub fn add_to_search(&mut self, text: &str) {
        if let Some((_, list)) = self.stack.last_mut() {
            let typed = text.chars().filter(|character| !character.is_control());
            list.set_search(
                list.search()
                    .chars()
                    .chain(typed)
                    .take(LONGEST_SEARCH)
                    .collect(),
            );
        }
    }

    /// `window` is empty, and gives the window's measures.
    pub fn handle(&mut self, input: Input, window: &Shapes) -> Option<Command> {
        let (_, list) = self.stack.last_mut()?;
        let spot = |pixel| list.spot(window.bounds(), window.in_points(pixel));
        match input {
            Input::KeyDown(host, character) => return self.key(host, character),
            Input::Wheel(notches) => list.move_by(notches as isize * ROWS_A_NOTCH),
            Input::PointerMoved(pixel) => {
                if let Spot::Row(place) | Spot::Less(place) = spot(pixel) {
                    list.select(place);
                }
            }
            Input::ButtonDown(pixel) => match spot(pixel) {
                Spot::Row(place) => {
                    list.select(place);
                    return list.command().cloned();
                }
                Spot::Less(place) => {
                    list.select(place);
                    return adjusted(list, -1);
                }
                Spot::Back => return Some(self.back()),
                Spot::Outside => return Some(Command::Close),
                Spot::Panel => {}
            },
            Input::SecondButton => return Some(self.back()),
            Input::KeyUp(_) | Input::FocusLost | Input::ButtonUp => {}
        }
        None
    }

    fn key(&mut self, host: HostKey, character: Option<char>) -> Option<Command> {
        let (page, list) = self.stack.last_mut()?;
        let key = if let HostKey::Named(key) = host {
            key
        } else {
            Key::Unknown
        };
        let mut search = list.search().to_owned();
        match key {
            Key::Up => list.move_by(-1),
            Key::Down | Key::Tab => list.move_by(1),
            Key::PageUp => list.move_by(-PAGE_OF_ROWS),
            Key::PageDown => list.move_by(PAGE_OF_ROWS),
            Key::Home => list.move_by(-isize::MAX),
            Key::End => list.move_by(isize::MAX),
            Key::Left => return adjusted(list, -1),
            Key::Right => return adjusted(list, 1),
            Key::Enter | Key::NumPadEnter => {
                return match (page, expand_home(search.trim().trim_matches('"'))) {
                    (Page::Browser(purpose, _), path) if path.is_absolute() => {
                        Some(purpose.command(path))
                    }
                    _ => list.command().cloned(),
                };
            }
            Key::Escape if !search.is_empty() => list.set_search(String::new()),
            Key::Escape => return Some(self.back()),
            Key::Backspace => {
                search.pop()?;
                list.set_search(search);
            }
            _ => self.add_to_search(character?.encode_utf8(&mut [0; 4])),
        }
        None
    }

    fn back(&mut self) -> Command {
        self.stack.pop();
        if self.is_open() {
            Command::Refresh
        } else {
            Command::Close
        }
    }
}

fn adjusted(list: &List, direction: i64) -> Option<Command> {
    match list.command()? {
        Command::Adjust(setting, _) => Some(Command::Adjust(*setting, direction)),
        _ => None,
    }
}
