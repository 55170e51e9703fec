//! The two drives, and the motor line that they share.

use ayocpc_media::{Disc, Track};
use serde::{Deserialize, Serialize};

use super::status::{st3, when};
use crate::time::Micros;

/// From a standstill to the ready signal.
pub(super) const SPIN_UP: Micros = 300_000;

/// The ready line takes this long to notice that the motor is off. The acid tests show that it is
/// under 3 ms.
pub(super) const READY_LAG: Micros = 1000;

/// The stepper cannot follow a second pulse in the same direction any sooner.
const STEP_RECOVERY: Micros = 500;

/// Where the head meets its stop, unless the disc has more cylinders.
const LAST_CYLINDER: u8 = 83;

/// A drive. It has a second head only while it holds a double-sided disc.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Drive {
    disc: Option<Disc>,
    write_protected: bool,
    cylinder: u8,
    stepped_inwards: bool,
    steady_at: Micros,
    writes: u64,
    weak_reads: u32,
}

impl Drive {
    pub fn insert(&mut self, disc: Disc, write_protected: bool) {
        self.disc = Some(disc);
        self.write_protected = write_protected;
    }

    pub fn eject(&mut self) -> Option<Disc> {
        self.write_protected = false;
        self.disc.take()
    }

    pub(crate) fn swap_disc(&mut self, other: &mut Option<Disc>) {
        std::mem::swap(&mut self.disc, other);
    }

    pub fn disc(&self) -> Option<&Disc> {
        self.disc.as_ref()
    }

    pub fn is_write_protected(&self) -> bool {
        self.write_protected
    }

    /// Rises each time the machine changes a disc in this drive.
    pub fn writes(&self) -> u64 {
        self.writes
    }

    /// Where the head is.
    pub fn cylinder(&self) -> u8 {
        self.cylinder
    }

    pub(super) fn place_head(&mut self, cylinder: u8) {
        let cylinders = self.disc.as_ref().map_or(0, Disc::cylinders);
        self.cylinder = cylinder.min(LAST_CYLINDER.max(cylinders.saturating_sub(1)));
    }

    pub(super) fn step(&mut self, now: Micros, inwards: bool) {
        if inwards == self.stepped_inwards && now < self.steady_at {
            return;
        }
        self.stepped_inwards = inwards;
        self.steady_at = now + STEP_RECOVERY;
        self.place_head(
            self.cylinder
                .saturating_add_signed(if inwards { 1 } else { -1 }),
        );
    }

    pub(super) fn track(&self, head: u8) -> Option<&Track> {
        self.disc.as_ref()?.track(self.cylinder, self.side(head))
    }

    /// The track under the head, unless there is none to write on.
    pub(super) fn track_to_write(&mut self, head: u8) -> Option<&mut Track> {
        let side = self.side(head);
        let disc = self.disc.as_mut().filter(|_| !self.write_protected)?;
        self.writes = self.writes.wrapping_add(1);
        Some(disc.track_mut(self.cylinder, side))
    }

    /// A number that is another each time that weak data is read.
    pub(super) fn count_reading(&mut self, is_weak: bool) -> u32 {
        self.weak_reads = self.weak_reads.wrapping_add(is_weak.into());
        self.weak_reads
    }

    /// A single-sided drive leaves the side line unconnected.
    fn side(&self, head: u8) -> u8 {
        u8::from(head != 0 && self.is_two_sided())
    }

    fn is_two_sided(&self) -> bool {
        self.disc.as_ref().is_some_and(|disc| disc.sides() == 2)
    }
}

/// The drives as the controller addresses them. Only the low unit-select line is wired, so units
/// 2 and 3 are the same drives as 0 and 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Drives {
    drives: [Drive; 2],
    motor_on: bool,
    /// With the motor on, when it reaches full speed; with it off, when it comes to rest.
    motor_settles_at: Micros,
    /// Until then a motor that was at speed when it was turned off still passes for running.
    coasts_until: Micros,
}

impl Drives {
    pub fn unit(&self, unit: u8) -> &Drive {
        &self.drives[usize::from(unit & 1)]
    }

    pub fn unit_mut(&mut self, unit: u8) -> &mut Drive {
        &mut self.drives[usize::from(unit & 1)]
    }

    pub fn motor_on(&self) -> bool {
        self.motor_on
    }

    /// A disc that has only begun to slow down is soon back at speed.
    pub fn set_motor(&mut self, now: Micros, on: bool) {
        if on == self.motor_on {
            return;
        }
        let at_speed = self.is_at_speed(now);
        let unfinished = self.motor_settles_at.saturating_sub(now).min(SPIN_UP);
        self.motor_on = on;
        self.motor_settles_at = if on && at_speed {
            now
        } else {
            now + (SPIN_UP - unfinished)
        };
        self.coasts_until = if at_speed { now + READY_LAG } else { 0 };
    }

    pub fn settle_motor(&mut self, on: bool) {
        self.motor_on = on;
        self.motor_settles_at = 0;
    }

    pub fn is_ready(&self, now: Micros, unit: u8) -> bool {
        self.is_at_speed(now) && self.unit(unit).disc.is_some()
    }

    fn is_at_speed(&self, now: Micros) -> bool {
        if self.motor_on {
            now >= self.motor_settles_at
        } else {
            now < self.coasts_until
        }
    }

    /// The drive's signals as status register 3 shows them.
    pub fn signals(&self, now: Micros, unit: u8) -> u8 {
        let drive = self.unit(unit);
        when(drive.is_two_sided(), st3::TWO_SIDED)
            | when(drive.cylinder == 0, st3::TRACK_0)
            | when(self.is_ready(now, unit), st3::READY)
            | when(drive.write_protected, st3::WRITE_PROTECTED)
    }
}
