//! The debugger's clients: a prompt in the terminal, GDB, and an editor.
//!
//! Each waits for input on a thread of its own, and hands jobs to the emulator's thread.

mod call;
mod chips;
mod commands;
pub mod dap;
mod gdb;
mod gdb_connection;
mod memory_commands;
mod prompt;
mod views;
mod workbench;

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::Result;
use ayocpc_debug::Reason;
use ayocpc_session::Session;

use self::workbench::{Job, Remote, Workbench};
use crate::flags::Launch;
use crate::signals;

/// While paused, how long to wait for a command before letting the window draw itself.
const IDLE: Duration = Duration::from_millis(20);

pub struct Clients {
    jobs: Receiver<Job>,
    waiting: Vec<Sender<Reason>>,
    has_prompt: bool,
}

impl Clients {
    /// With no client the session gets no debugger.
    pub fn start(
        launch: &Launch,
        editor: Option<&dap::Editor>,
        session: &mut Session,
    ) -> Result<Self> {
        let (has_prompt, gdb_port, (sender, jobs)) = (launch.debug, launch.gdb, mpsc::channel());
        if has_prompt || gdb_port.is_some() || editor.is_some() {
            session.attach_debugger();
        }
        if let Some(editor) = editor {
            editor.serve(Remote(sender.clone()));
        }
        if let Some(port) = gdb_port {
            gdb::serve(port, Remote(sender.clone()))?;
        }
        if has_prompt {
            signals::keep_ctrl_c_for_debugger(true);
            prompt::open(Remote(sender), &session.cpc.symbols);
        }
        let waiting = Vec::new();
        Ok(Self {
            jobs,
            waiting,
            has_prompt,
        })
    }

    /// Call between frames. The debugger goes when the last client has.
    pub fn serve(&mut self, session: &mut Session) -> Result<()> {
        let Some(debugger) = &mut session.debugger else {
            return Ok(());
        };
        let mut bench = Workbench {
            cpc: &mut session.cpc,
            steps: &mut session.steps,
            debugger,
            waiting: &mut self.waiting,
            failure: None,
        };
        if let Some(reason) = session.pause.take() {
            bench.pause(reason);
        } else if self.has_prompt && signals::take_ctrl_c() {
            bench.steps.exit_requested |= !bench.debugger.is_running();
            bench.pause(Reason::Interrupted);
        }
        while bench.failure.is_none() && !bench.steps.exit_requested {
            let patience = IDLE * u32::from(!bench.debugger.is_running());
            match self.jobs.recv_timeout(patience) {
                Ok(job) => job(&mut bench),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => {
                    signals::keep_ctrl_c_for_debugger(false);
                    if let Some(debugger) = session.debugger.take() {
                        debugger.detach(&mut session.cpc.driver);
                    }
                    return Ok(());
                }
            }
        }
        bench.failure.map_or(Ok(()), Err)
    }
}
