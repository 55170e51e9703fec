//! Running backwards, by going back to a moment and running forwards again.
//!
//! A moment is kept at each frame and after each change that the user makes. Those are the only
//! times that anything reaches the machine from outside, so between them it can simply be rerun.

use ayocpc_cpc::{Machine, Micros, Stop};

use crate::position::Position;
use ayocpc_driver::moments::Moments;

#[derive(Default)]
pub(crate) struct History(Moments);

impl History {
    pub fn keep(&mut self, machine: &Machine) {
        self.0.push(machine);
    }

    /// Goes back to the `count`th latest stop, before now, at which `find` finds something, and
    /// returns that. Failing that, goes back as far as there is history.
    ///
    /// `find` is given where each run began and why it ended. It also sees each moment itself, as a
    /// run of no length.
    pub fn go_back<T>(
        &mut self,
        machine: &mut Machine,
        single_steps: bool,
        mut count: usize,
        mut find: impl FnMut(&Position, Stop, &Machine) -> Option<T>,
    ) -> Option<T> {
        let mut end = machine.now();
        // Each time counts once, though two stretches meet there or two traps spring.
        let mut counted = end;
        loop {
            let moment = self.0.newest()?;
            let restore =
                |machine: &mut Machine| machine.restore(&moment).expect("it was kept whole");
            restore(machine);
            let mut found: Vec<(Micros, T)> = Vec::new();
            let (mut before, mut stop) = (Position::of(machine), Stop::Time);
            loop {
                let time = machine.now();
                if time < counted && found.last().is_none_or(|(last, _)| *last < time) {
                    found.extend(find(&before, stop, machine).map(|thing| (time, thing)));
                }
                if stop == Stop::Time && time >= end {
                    break;
                }
                before = Position::of(machine);
                stop = machine.run(if single_steps { end.min(time + 1) } else { end });
            }
            restore(machine);
            if let Some(index) = found.len().checked_sub(count) {
                let (time, thing) = found.swap_remove(index);
                machine.run_until(time);
                return Some(thing);
            }
            count -= found.len();
            counted = found.first().map_or(counted, |&(time, _)| time);
            if self.0.count() == 1 {
                return None;
            }
            end = moment.now();
            self.0.drop_newest();
        }
    }
}
