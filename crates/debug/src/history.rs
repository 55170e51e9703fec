//! Running backwards, by going back to a moment and running forwards again.
//!
//! A moment is kept at each frame and after each change that the user makes. Those are the only
//! times that anything reaches the machine from outside, so between them it can simply be rerun.

use std::collections::VecDeque;

use ayocpc_cpc::{Machine, Micros, Stop};
use ayocpc_driver::moments::Moments;

use crate::calls::Calls;
use crate::position::Position;

#[derive(Clone, Default)]
pub(crate) struct History {
    moments: Moments,
    /// Those that were under way at each.
    calls: VecDeque<Calls>,
}

/// A place at which the machine stopped as it was rerun. Each moment is one too, after a run of no
/// length.
pub(crate) struct Visit<'a> {
    pub before: Position,
    pub stop: Stop,
    pub machine: &'a Machine,
    /// They are right only if it was rerun in single steps.
    pub calls: &'a Calls,
}

/// Runs no further than `end`.
fn rerun(
    machine: &mut Machine,
    calls: &mut Calls,
    is_single: bool,
    end: Micros,
) -> (Position, Stop) {
    let before = Position::of(machine);
    let stop = machine.run(if is_single {
        end.min(before.time + 1)
    } else {
        end
    });
    if is_single && machine.now() > before.time {
        calls.follow(&before, &Position::of(machine), machine);
    }
    (before, stop)
}

impl History {
    pub fn keep(&mut self, machine: &Machine, calls: &Calls) {
        self.moments.push(machine);
        self.calls.push_back(calls.clone());
        self.calls.drain(..self.calls.len() - self.moments.count());
    }

    /// Goes back to the `count`th latest visit, before now, at which `find` finds something, and
    /// returns that. Failing that, goes back as far as there is history.
    pub fn go_back<T>(
        &mut self,
        machine: &mut Machine,
        calls: &mut Calls,
        single_steps: bool,
        mut count: usize,
        mut find: impl FnMut(&Visit) -> Option<T>,
    ) -> Option<T> {
        let mut end = machine.now();
        // Each time counts once, though two stretches meet there or two traps spring.
        let mut counted = end;
        loop {
            let (moment, calls_then) = (self.moments.newest()?, self.calls.back()?);
            let restore = |machine: &mut Machine, calls: &mut Calls| {
                machine.restore(&moment).expect("it was kept whole");
                calls.clone_from(calls_then);
            };
            restore(machine, calls);
            let mut found: Vec<(Micros, T)> = Vec::new();
            let (mut before, mut stop) = (Position::of(machine), Stop::Time);
            loop {
                let time = machine.now();
                if time < counted && found.last().is_none_or(|(last, _)| *last < time) {
                    let visit = Visit {
                        before,
                        stop,
                        machine,
                        calls,
                    };
                    found.extend(find(&visit).map(|thing| (time, thing)));
                }
                if stop == Stop::Time && time >= end {
                    break;
                }
                (before, stop) = rerun(machine, calls, single_steps, end);
            }
            restore(machine, calls);
            if let Some(index) = found.len().checked_sub(count) {
                let (time, thing) = found.swap_remove(index);
                while rerun(machine, calls, true, time).1 != Stop::Time || machine.now() < time {}
                return Some(thing);
            }
            count -= found.len();
            counted = found.first().map_or(counted, |&(time, _)| time);
            if self.moments.count() == 1 {
                return None;
            }
            end = moment.now();
            self.moments.drop_newest();
            self.calls.pop_back();
        }
    }
}
