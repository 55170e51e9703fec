//! The menu in the window: a stack of pages, worked by keyboard or mouse. A gamepad stands for keys.

mod browser;
mod command;
mod list;
mod pages;
mod preview;
mod row;
mod shortening;

use ayocpc_session::storage::Storage;

use super::input::{HostKey, Input};
use super::keyboard::Meaning;
use super::picture::Shapes;
pub use command::{Command, HostControl, MediaChange, Page, Purpose, Scope};
use list::{List, Spot};
pub use pages::Facts;
use preview::Preview;

const PAGE_OF_ROWS: isize = 15;
const ROWS_A_NOTCH: isize = 3;
const LONGEST_SEARCH: usize = 1024;

#[derive(Default)]
pub struct Menu {
    stack: Vec<(Page, List)>,
    preview: Preview,
    /// The last thing typed was the slash after a folder's name, so Enter has nothing left to do.
    is_just_typed_into: bool,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn page(&self) -> Option<&Page> {
        self.stack.last().map(|(page, _)| page)
    }

    fn is_browsing(&self) -> bool {
        matches!(self.page(), Some(Page::Browser(..)))
    }

    /// Whether what is pasted is for the page.
    pub fn takes_text(&self) -> bool {
        self.is_browsing() || self.page() == Some(&Page::Pokes)
    }

    /// The meaning that the next key or button is to get.
    pub fn capturing(&self) -> Option<Meaning> {
        match self.page()? {
            Page::Capture(meaning) => Some(*meaning),
            _ => None,
        }
    }

    /// The open page's rows as they are shown, each with its detail, and which is selected.
    #[cfg(test)]
    pub fn rows(&self) -> (Vec<String>, usize) {
        (self.stack.last()).map_or(Default::default(), |(_, list)| list.rows())
    }

    pub fn back(&mut self) {
        self.stack.pop();
    }

    pub fn clear_search(&mut self) {
        if let Some((_, list)) = self.stack.last_mut() {
            list.clear_search();
        }
    }

    pub fn close(&mut self) {
        *self = Self::default();
    }

    /// Opens a page on top. One folder takes the place of another.
    pub fn show(&mut self, page: Page) {
        if self.is_browsing() && matches!(page, Page::Browser(..)) {
            self.stack.pop();
        }
        self.clear_search();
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

    pub fn draw(&mut self, shapes: &mut Shapes, files: &dyn Storage) {
        let is_deep = self.stack.len() > 1;
        let back = if is_deep { "Esc: back" } else { "Esc: close" };
        let Some((page, list)) = self.stack.last_mut() else {
            return;
        };
        let help = match page {
            Page::Browser(..) => "Type a name or a path; Tab completes it",
            Page::Pokes => "Type one, such as: lives &1234,0",
            Page::Capture(_) => "",
            _ => "Enter or click to choose, type to search",
        };
        list.draw(shapes, help, back);
        if let Some(area) = list.picture_area(shapes.bounds()) {
            let state = list.selected().and_then(|row| row.state.as_deref());
            self.preview.draw(shapes, area, state, files);
        }
    }

    /// In a list of files, a path leads on to each folder as soon as that is typed. Returns whether
    /// it has, so that the page must be refreshed.
    pub fn add_to_search(&mut self, text: &str, files: &dyn Storage) -> bool {
        let Some((page, list)) = self.stack.last_mut() else {
            return false;
        };
        let typed = text.chars().filter(|character| !character.is_control());
        let search = list.search().chars().chain(typed);
        let search: String = search.take(LONGEST_SEARCH).collect();
        if let Page::Browser(_, Some(folder)) = page
            && let Some((typed, rest)) = browser::typed_folder(files, folder, &search)
        {
            (*folder, self.is_just_typed_into) = (typed, rest.is_empty());
            list.set_search(rest.into());
            return true;
        }
        list.set_search(search);
        false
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
                Spot::Back => return Some(Command::Back),
                Spot::Outside => return Some(Command::Close),
                Spot::Panel => {}
            },
            Input::SecondButton => return Some(Command::Back),
            Input::KeyUp(_)
            | Input::FocusLost
            | Input::ButtonUp
            | Input::SecondButtonUp
            | Input::MiddleButton(_) => {}
        }
        None
    }

    fn key(&mut self, host: HostKey, typed: Option<char>, files: &dyn Storage) -> Option<Command> {
        let is_just_typed_into = std::mem::take(&mut self.is_just_typed_into);
        let is_browsing = self.is_browsing();
        let (page, list) = self.stack.last_mut()?;
        let mut search = list.search().to_owned();
        match host {
            HostKey::Tab if is_browsing && !search.is_empty() => {
                let completion = list.completion()?;
                list.set_search(String::new());
                return (self.add_to_search(&completion, files)).then_some(Command::Refresh);
            }
            HostKey::Up => list.move_by(-1),
            HostKey::Down | HostKey::Tab => list.move_by(1),
            HostKey::PageUp => list.move_by(-PAGE_OF_ROWS),
            HostKey::PageDown => list.move_by(PAGE_OF_ROWS),
            HostKey::Home => list.move_by(-isize::MAX),
            HostKey::End => list.move_by(isize::MAX),
            HostKey::Left | HostKey::Right if is_browsing => {
                list.move_by_initial(host == HostKey::Right);
            }
            HostKey::Left => return adjusted(list, -1),
            HostKey::Right => return adjusted(list, 1),
            HostKey::Enter | HostKey::NumPadEnter if !is_just_typed_into => {
                return match page {
                    // What is not listed can still be named in full.
                    Page::Browser(purpose, Some(folder)) if list.selected().is_none() => {
                        let path = browser::typed_path(files, folder, &search);
                        Some(purpose.command(path.clone(), files.is_folder(&path)))
                    }
                    Page::Pokes if search.contains(',') || list.selected().is_none() => {
                        Some(Command::AddPoke(search))
                    }
                    _ => list.command().cloned(),
                };
            }
            HostKey::Escape if !search.is_empty() => list.set_search(String::new()),
            HostKey::Escape => return Some(Command::Back),
            HostKey::Backspace => {
                search.pop()?;
                list.set_search(search);
            }
            _ => {
                let is_elsewhere = self.add_to_search(typed?.encode_utf8(&mut [0; 4]), files);
                return is_elsewhere.then_some(Command::Refresh);
            }
        }
        None
    }
}

fn adjusted(list: &List, direction: i64) -> Option<Command> {
    match list.command()? {
        Command::Adjust(setting, _) => Some(Command::Adjust(*setting, direction)),
        toggle @ (Command::ToggleScope | Command::ToggleUsualJoystick) => Some(toggle.clone()),
        _ => None,
    }
}
