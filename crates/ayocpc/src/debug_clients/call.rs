//! One use of a command at the prompt: its arguments, and what it can answer.

use std::sync::mpsc::Receiver;

use ayocpc_cpc::Micros;
use ayocpc_debug::{Goal, Location, Prefer, Reason, Retreat, Scope};
use ayocpc_driver::micros;

use super::workbench::Workbench;

pub(super) enum Reply {
    Text(String),
    /// It says when the machine has paused again.
    Running(Receiver<Reason>),
    Quit,
}

pub(super) type Answer = Result<Reply, String>;

pub(super) fn text(text: String) -> Answer {
    Ok(Reply::Text(text))
}

pub(super) struct Call<'a, 'b> {
    pub bench: &'a mut Workbench<'b>,
    pub arguments: &'a str,
    pub is_script: bool,
}

impl<'a> Call<'a, '_> {
    pub fn scope(&self) -> Scope<'_> {
        self.bench.cpc.scope(Prefer::Registers)
    }

    pub fn word(&self, index: usize) -> Option<&'a str> {
        self.arguments.split_whitespace().nth(index)
    }

    /// The first word, and all that follows it.
    pub fn first_and_rest(&self) -> (&'a str, &'a str) {
        let (first, rest) = self
            .arguments
            .split_once(' ')
            .unwrap_or((self.arguments, ""));
        (first, rest.trim())
    }

    pub fn location(&self, index: usize) -> Result<Location, String> {
        self.scope()
            .location(self.word(index).ok_or("expected an address")?)
    }

    pub fn count(&self, index: usize, default: usize) -> Result<usize, String> {
        let read = |word: &str| {
            word.parse()
                .or_else(|_| self.scope().word(word).map(usize::from))
        };
        match self.word(index).map_or(Ok(default), read)? {
            0 => Err("expected a count of at least 1".into()),
            count => Ok(count),
        }
    }

    pub fn resume(&mut self, goal: Goal) -> Answer {
        let limit = micros(self.bench.steps.timeout());
        let allowed = if self.is_script { limit } else { Micros::MAX };
        Ok(Reply::Running(self.bench.resume(goal, allowed)))
    }

    pub fn go_back(&mut self, retreat: Retreat) -> Answer {
        Ok(Reply::Running(self.bench.go_back(retreat)))
    }
}
