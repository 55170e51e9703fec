//! Running with no window.

use anyhow::{Result, bail};

use crate::launch::Launch;
use crate::session::Session;
use crate::{Failed, host};

pub fn run(launch: &Launch) -> Result<()> {
    let mut session = Session::start(launch)?;
    let outcome = take_steps(&mut session);
    let stored = session.finish();
    report(&mut session);
    if let (Err(_), Err(error)) = (&outcome, &stored) {
        host::say(&format!("{error:#}"));
    }
    outcome.and(stored)
}

fn take_steps(session: &mut Session) -> Result<()> {
    host::catch_termination();
    while session.is_busy() {
        report(session);
        session.advance()?;
        if host::take_termination() {
            bail!(Failed("interrupted".into()));
        }
    }
    Ok(())
}

pub fn report(session: &mut Session) {
    for notice in session.take_notices() {
        host::say(&notice);
    }
}
