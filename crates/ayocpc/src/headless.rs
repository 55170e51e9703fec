//! Running with no window.

use anyhow::{Result, ensure};
use ayocpc_session::Session;
use ayocpc_session::steps::Failed;

use crate::debug_clients::Clients;
use crate::debug_clients::dap::Editor;
use crate::flags::Launch;
use crate::{signals, terminal};

pub fn run(launch: &Launch, editor: Option<&Editor>) -> Result<()> {
    let mut session = launch.session();
    session.power_on(&launch.setup())?;
    let clients = Clients::start(launch, editor, &mut session)?;
    let outcome = take_steps(&mut session, clients);
    let stored = session.cpc.finish().and(report(&mut session));
    terminal::first_failure(outcome, stored)
}

fn take_steps(session: &mut Session, mut clients: Clients) -> Result<()> {
    signals::catch_termination();
    loop {
        report(session)?;
        clients.serve(session)?;
        if !session.is_busy() {
            return Ok(());
        }
        session.advance()?;
        ensure!(!signals::take_termination(), Failed("interrupted".into()));
    }
}

fn report(session: &mut Session) -> Result<()> {
    (session.cpc.take_news().into_iter()).try_for_each(terminal::pass_on)
}
