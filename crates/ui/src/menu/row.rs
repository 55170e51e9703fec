//! One line of a page of the menu.

use std::path::PathBuf;

use super::command::Command;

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
    /// A saved state to show a picture of.
    pub state: Option<PathBuf>,
}

impl Row {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, command: Command) -> Self {
        Self {
            role: Role::Does(command),
            ..Self::information(label, detail)
        }
    }

    pub fn information(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            detail: detail.into(),
            role: Role::Information,
            state: None,
        }
    }

    pub fn picturing(self, state: Option<PathBuf>) -> Self {
        Self { state, ..self }
    }

    pub fn heading(label: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            role: Role::Heading,
            ..Self::information(label, detail)
        }
    }
}
