//! The calls and interrupts that have yet to return, found by watching every instruction.
//!
//! The stack itself cannot tell this, since a return address looks like any other word. Nor does SP
//! alone: programs pop their return address to get at arguments, and borrow SP to move bytes. So a
//! call ends only when something returns from it, and is in doubt whenever the stack disagrees.

use ayocpc_cpc::{Machine, Micros};

use crate::location::Location;
use crate::position::{Kind, Position};

/// Code that throws its return addresses away would otherwise fill the list.
const MAX_DEPTH: usize = 1000;
/// SP that moves further than this at once has gone to another stack, and made no room for locals.
const LARGEST_FRAME: u16 = 0x200;
/// A routine can take so many bytes that follow its call as arguments, as the restarts do.
const INLINE_BYTES: u16 = 4;

#[derive(Clone, Copy)]
pub(crate) struct Call {
    /// The instruction that called, or the one that the interrupt came before.
    pub from: Location,
    pub is_interrupt: bool,
    /// No two have the same.
    pub time: Micros,
    /// Where its return address was pushed.
    slot: u16,
    returns_to: u16,
    /// What SP was when it was loaded with something else, if it is yet to be put back.
    left_at: Option<u16>,
}

#[derive(Clone, Default)]
pub(crate) struct Calls {
    list: Vec<Call>,
    /// How far it has followed the machine.
    now: Micros,
    /// The program has set up a stack since then, so there are no earlier calls to return to.
    pub has_seen_start: bool,
}

impl Calls {
    pub fn follow(&mut self, before: &Position, after: &Position, machine: &Machine) {
        // A state has been loaded, or time has been wound back.
        if std::mem::replace(&mut self.now, after.time) != before.time {
            (self.list, self.has_seen_start) = (Vec::new(), false);
        }
        match (before.kind, after.sp.wrapping_sub(before.sp).cast_signed()) {
            (Kind::Call | Kind::Interrupt, -2) => self.enter(Call {
                from: before.pc,
                is_interrupt: before.kind == Kind::Interrupt,
                time: before.time,
                slot: after.sp,
                returns_to: machine.peek_word(after.sp),
                left_at: None,
            }),
            (Kind::Return, 2) => self.return_from(before.sp),
            (Kind::LoadsSp, _) => self.load_sp(before, after, machine),
            _ => {}
        }
        // A return by a jump, or from further up, once the arguments have been taken off.
        self.list.pop_if(|call| {
            after.pc.address == call.returns_to
                && after.sp.wrapping_sub(call.slot).cast_signed() > 0
        });
    }

    /// An earlier call with the same slot may have its return address in a register, so it stays
    /// unless this looks like a loop that never returns.
    fn enter(&mut self, call: Call) {
        let mut has_kept_one = false;
        let sharing = self.list.iter().rposition(|it| it.slot != call.slot);
        for old in self.list.split_off(sharing.map_or(0, |index| index + 1)) {
            let is_spare = has_kept_one && !call.is_interrupt;
            if !old.is_interrupt && old.from != call.from && !is_spare {
                has_kept_one = true;
                self.list.push(old);
            }
        }
        if self.list.len() == MAX_DEPTH {
            self.list.remove(0);
        }
        self.list.push(call);
    }

    fn return_from(&mut self, slot: u16) {
        match self.list.iter().rposition(|call| call.slot == slot) {
            Some(index) => self.list.truncate(index),
            None => {
                let is_passed = |call: &mut Call| {
                    call.left_at.is_none() && slot.wrapping_sub(call.slot) < LARGEST_FRAME
                };
                while self.list.pop_if(is_passed).is_some() {}
            }
        }
    }

    fn load_sp(&mut self, before: &Position, after: &Position, machine: &Machine) {
        let (is_constant, is_rom) = (before.pc.peek(machine) == 0x31, before.pc.bank.is_rom());
        self.has_seen_start |= is_constant && (is_rom || self.list.is_empty());
        let is_far = after
            .sp
            .wrapping_sub(before.sp)
            .cast_signed()
            .unsigned_abs()
            > LARGEST_FRAME;
        let rises_past = |call: &Call| after.sp.wrapping_sub(call.slot).cast_signed() > 0;
        if let Some(index) = self
            .list
            .iter()
            .rposition(|it| it.left_at == Some(after.sp))
        {
            self.list.truncate(index + 1);
            self.list[index].left_at = None;
        } else if let Some(last) = self.list.last_mut() {
            if is_far || is_constant && !is_rom {
                last.left_at.get_or_insert(before.sp);
            } else if last.left_at.is_none() {
                // The stack has been unwound, as BASIC does after an error.
                while self.list.pop_if(|call| rises_past(call)).is_some() {}
            }
        }
    }

    /// Each call from the latest on, and whether the stack bears it out.
    pub fn checked(&self, machine: &Machine) -> Vec<(Call, bool)> {
        let (mut floor, mut has_left) = (machine.registers().sp, false);
        let calls = self.list.iter().rev().filter(|_| self.now == machine.now());
        let check = |&call: &Call| {
            has_left |= call.left_at.is_some();
            let is_sure = !has_left
                && call.slot.wrapping_sub(floor).cast_signed() >= 0
                && machine.peek_word(call.slot).wrapping_sub(call.returns_to) <= INLINE_BYTES;
            floor = if is_sure {
                call.slot.wrapping_add(2)
            } else {
                floor
            };
            (call, is_sure)
        };
        calls.map(check).collect()
    }

    pub fn latest_time(&self) -> Option<Micros> {
        self.list.last().map(|call| call.time)
    }

    pub fn has(&self, time: Micros) -> bool {
        self.since(time).any(|call| call.time == time)
    }

    /// The calls that were made at `time` or later.
    pub fn since(&self, time: Micros) -> impl Iterator<Item = &Call> {
        (self.list.iter().rev()).take_while(move |call| call.time >= time)
    }
}
