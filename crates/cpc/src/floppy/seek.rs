//! What the uPD765 does between commands: stepping heads, and watching the ready lines.

use serde::{Deserialize, Serialize};

use super::command::TICK;
use super::drive::Drives;
use super::status::{st0, when};
use crate::time::{Micros, NEVER};

const RECALIBRATE_STEPS: u8 = 77;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Goal {
    Cylinder(u8),
    Track0 { steps: u8 },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Unit {
    /// Where the controller believes the head to be.
    cylinder: u8,
    goal: Option<Goal>,
    next_step_at: Micros,
    /// The status that waits for Sense Interrupt Status.
    interrupt: Option<u8>,
    was_ready: bool,
}

impl Unit {
    /// A unit stays busy until the end of its seek has been sensed.
    fn is_busy(&self) -> bool {
        self.goal.is_some()
            || self
                .interrupt
                .is_some_and(|status| status & st0::SEEK_END != 0)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Positioner {
    units: [Unit; 4],
    next_poll_at: Micros,
}

impl Positioner {
    pub fn seek(&mut self, now: Micros, unit: u8, cylinder: u8) {
        self.start(now, unit, Goal::Cylinder(cylinder));
    }

    pub fn recalibrate(&mut self, now: Micros, unit: u8) {
        self.assume_cylinder(unit, 0);
        self.start(now, unit, Goal::Track0 { steps: 0 });
    }

    pub fn assume_cylinder(&mut self, unit: u8, cylinder: u8) {
        self.units[usize::from(unit & 3)].cylinder = cylinder;
    }

    /// A new goal does not hurry the next step of a seek that is under way.
    fn start(&mut self, now: Micros, unit: u8, goal: Goal) {
        let unit = &mut self.units[usize::from(unit & 3)];
        if unit.goal.replace(goal).is_none() {
            unit.next_step_at = now;
        }
        unit.interrupt = None;
    }

    /// The low four bits of the main status register.
    pub fn busy_units(&self) -> u8 {
        let bits = (0..).zip(&self.units);
        bits.map(|(number, unit)| when(unit.is_busy(), 1 << number))
            .sum()
    }

    pub fn next_step_at(&self) -> Micros {
        let seeking = self.units.iter().filter(|unit| unit.goal.is_some());
        seeking.map(|unit| unit.next_step_at).min().unwrap_or(NEVER)
    }

    /// Gives each unit that is due its step pulse, or ends its seek.
    pub fn step(&mut self, now: Micros, step_time: Micros, drives: &mut Drives) {
        for (number, unit) in (0..).zip(&mut self.units) {
            let Some(goal) = unit.goal.filter(|_| unit.next_step_at <= now) else {
                continue;
            };
            unit.was_ready = drives.is_ready(now, number);
            let drive = drives.unit_mut(number);
            let failure = match goal {
                Goal::Track0 { steps } if !unit.was_ready => {
                    st0::NOT_READY | when(steps > 0, st0::EQUIPMENT_CHECK)
                }
                Goal::Cylinder(_) if !unit.was_ready => st0::NOT_READY,
                Goal::Cylinder(cylinder) if cylinder == unit.cylinder => 0,
                Goal::Track0 { .. } if drive.cylinder() == 0 => 0,
                Goal::Track0 { steps } if steps >= RECALIBRATE_STEPS => st0::EQUIPMENT_CHECK,
                Goal::Track0 { steps } => {
                    drive.step(now, false);
                    unit.goal = Some(Goal::Track0 { steps: steps + 1 });
                    unit.next_step_at = now + step_time;
                    continue;
                }
                Goal::Cylinder(cylinder) => {
                    let inwards = cylinder > unit.cylinder;
                    drive.step(now, inwards);
                    unit.cylinder = if inwards {
                        unit.cylinder + 1
                    } else {
                        unit.cylinder - 1
                    };
                    unit.next_step_at = now + step_time;
                    continue;
                }
            };
            unit.goal = None;
            unit.interrupt = Some(st0::SEEK_END | failure | when(failure != 0, st0::ABNORMAL));
        }
    }

    /// The chip has one sequencer, so stepping and polling wait while it reads or writes.
    pub fn resume(&mut self, now: Micros) {
        self.next_poll_at = now + TICK;
        for unit in &mut self.units {
            unit.next_step_at = unit.next_step_at.max(now);
        }
    }

    /// Notes the ready lines that have changed, if the chip has had time to look at them.
    pub fn poll(&mut self, now: Micros, drives: &Drives) {
        if now < self.next_poll_at {
            return;
        }
        for (number, unit) in (0..).zip(&mut self.units) {
            let ready = drives.is_ready(now, number);
            if ready != unit.was_ready && !unit.is_busy() {
                unit.was_ready = ready;
                unit.interrupt = Some(st0::READY_CHANGED | when(!ready, st0::NOT_READY));
            }
        }
    }

    /// The result of Sense Interrupt Status: status register 0 and the present cylinder.
    pub fn take_interrupt(&mut self) -> Option<[u8; 2]> {
        let mut units = (0..).zip(&mut self.units);
        units.find_map(|(number, unit)| Some([unit.interrupt.take()? | number, unit.cylinder]))
    }
}
