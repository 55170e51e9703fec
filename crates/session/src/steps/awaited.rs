//! What a step can wait for.

use anyhow::anyhow;
use ayocpc_cpc::Micros;
use ayocpc_driver::{Destination, Driver};

#[derive(Clone)]
pub enum Awaited {
    /// This moment on the machine's clock.
    Time(Micros),
    Text(String),
    Address(Destination),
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
            Self::Address(_) | Self::Marker => false,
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
            Self::Address(place) => driver.timeout(place.awaited.clone(), seconds).into(),
            _ => anyhow!("waited {seconds} s in vain"),
        }
    }
}
