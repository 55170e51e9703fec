//! The menu in the window: a stack of pages, worked by keyboard or mouse.

mod browser;
mod command;
mod list;
mod pages;

use ayocpc_session::storage::Storage;

use super::folders::expand_home;
use super::input::{HostKey, Input};
use super::picture::Shapes;
pub use command::{Command, MediaChange, Page, Purpose};
use list::{List, Spot};
pub use pages::Facts;

const PAGE_OF_ROWS: isize = 15;
const ROWS_A_NOTCH: isize = 3;
const LONGEST_SEARCH: usize = 1024;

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
        let is_deep = self.stack.len() > 1;
        let back = if is_deep { "Esc: back" } else { "Esc: close" };
        if let Some((_, list)) = self.stack.last_mut() {
            list.draw(shapes, back);
        }
    }

    pub fn add_to_search(&mut self, text: &str) {
        if let Some((_, list)) = self.stack.last_mut() {
            let typed = text.chars().filter(|character| !character.is_control());
            let search = list.search().chars().chain(typed);
            list.set_search(search.take(LONGEST_SEARCH).collect());
        }
    }

    /// `window` is empty, and gives the window's measures.
    pub fn handle(
        &mut self,
        input: Input,
        window: &Shapes,
        files: &dyn Storage,
    ) -> Option<Command> {
        let (_, list) = self.stack.last_mut()?;
        let spot = |pixel| list.spot(window.bounds(), window.in_points(pixel));
        match input {
            Input::KeyDown(host, character) => return self.key(host, character, files),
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

    fn key(&mut self, host: HostKey, typed: Option<char>, files: &dyn Storage) -> Option<Command> {
        let (page, list) = self.stack.last_mut()?;
        let mut search = list.search().to_owned();
        match host {
            HostKey::Up => list.move_by(-1),
            HostKey::Down | HostKey::Tab => list.move_by(1),
            HostKey::PageUp => list.move_by(-PAGE_OF_ROWS),
            HostKey::PageDown => list.move_by(PAGE_OF_ROWS),
            HostKey::Home => list.move_by(-isize::MAX),
            HostKey::End => list.move_by(isize::MAX),
            HostKey::Left => return adjusted(list, -1),
            HostKey::Right => return adjusted(list, 1),
            HostKey::Enter | HostKey::NumPadEnter => {
                return match (page, expand_home(files, search.trim().trim_matches('"'))) {
                    (Page::Browser(purpose, _), path) if path.is_absolute() => {
                        Some(purpose.command(path.clone(), files.is_folder(&path)))
                    }
                    _ => list.command().cloned(),
                };
            }
            HostKey::Escape if !search.is_empty() => list.set_search(String::new()),
            HostKey::Escape => return Some(self.back()),
            HostKey::Backspace => {
                search.pop()?;
                list.set_search(search);
            }
            _ => self.add_to_search(typed?.encode_utf8(&mut [0; 4])),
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
