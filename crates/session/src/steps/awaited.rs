//! What a step can wait for.

use anyhow::anyhow;
use ayocpc_cpc::Micros;
use ayocpc_debug::{Bank, Expression, basic};
use ayocpc_driver::{Destination, Driver};

/// No BASIC statement gets as far as changing a variable in this time.
const SHORTER_THAN_A_STATEMENT: Micros = 32;

#[derive(Clone)]
pub enum Awaited {
    /// This moment on the machine's clock.
    Time(Micros),
    /// The end of the frame with this number.
    Frame(u64),
    Text(String),
    Address(Destination, Bank),
    /// With its text, and where BASIC was when it was last tried.
    Condition(Expression, String, Option<u16>),
    /// The disc motor stopping, so many times.
    MotorStops {
        left: u64,
        was_on: bool,
    },
    Vsync {
        was_on: bool,
    },
    /// The SSM marker with which a program says that it is ready.
    Marker,
}

impl Awaited {
    /// `None` once it has come, and until then the latest time at which to look again. An address
    /// and a marker stop the machine themselves, so they are never found by looking.
    pub(super) fn look(&mut self, driver: &mut Driver) -> Option<Micros> {
        let machine = driver.machine();
        let has_come = match self {
            Self::Time(end) => return Some(*end).filter(|&end| machine.now() < end),
            Self::Text(text) => driver.screen_contains(text),
            Self::Frame(number) => machine.video().frames() >= *number,
            Self::Address(..) | Self::Marker => false,
            Self::Condition(condition, _, statement) => {
                // BASIC's variables are slow to find, and are whole only between statements.
                let now = machine.peek_word(basic::statement_pointer(machine));
                let is_due = statement.replace(now) != Some(now) || !condition.uses_basic();
                let holds = is_due && condition.holds(machine, None) == Ok(true);
                let pause = if condition.uses_basic() {
                    SHORTER_THAN_A_STATEMENT
                } else {
                    1
                };
                return (!holds).then_some(machine.now() + pause);
            }
            Self::MotorStops { left, was_on } => {
                let on = machine.fdc().is_some_and(|fdc| fdc.motor_on());
                *left = left.saturating_sub((std::mem::replace(was_on, on) && !on).into());
                *left == 0
            }
            Self::Vsync { was_on } => {
                let on = machine.video().vsync();
                // A write to the CRTC can start one sooner than the CRTC now expects to.
                let next_look = machine.video().deadline().min(machine.now() + 64);
                return (std::mem::replace(was_on, on) || !on).then_some(next_look);
            }
        };
        (!has_come).then_some(Micros::MAX)
    }

    pub(super) fn timed_out(&self, seconds: f64, driver: &mut Driver) -> anyhow::Error {
        match self {
            Self::Text(text) => driver.timeout(format!("{text:?}"), seconds).into(),
            Self::Address(place, _) => driver.timeout(place.awaited.clone(), seconds).into(),
            Self::Condition(condition, text, _) => {
                let fault = condition.holds(driver.machine(), None).err();
                let awaited = fault.map_or(text.clone(), |cause| format!("{text} ({cause})"));
                driver.timeout(awaited, seconds).into()
            }
            _ => anyhow!("waited {seconds} s in vain"),
        }
    }
}
