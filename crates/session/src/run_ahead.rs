//! Showing a frame before its time, so that a game answers sooner than on a real CPC.
//!
//! A second machine does the running. The real one is only read, so its sound, its writes and its
//! recordings cannot be touched.

use ayocpc_cpc::Machine;
use ayocpc_cpc::video::Picture;

#[derive(Default)]
pub struct RunAhead {
    ahead: Option<Machine>,
}

impl RunAhead {
    /// Draws what `machine` will show in so many frames, if its keys stay as they are.
    pub fn look(&mut self, machine: &Machine, frames: u8) {
        let state = machine.state();
        let from_a_machine = "the state came from a machine";
        let ahead = match &mut self.ahead {
            Some(ahead) => {
                ahead.restore(&state).expect(from_a_machine);
                ahead
            }
            none => none.insert(Machine::from_state(&state).expect(from_a_machine)),
        };
        ahead.set_sound_wanted(false);
        if ahead.picture().tube() != machine.picture().tube() {
            ahead.picture_mut().set_tube(machine.picture().tube());
        }
        for left in (0..frames).rev() {
            ahead.picture_mut().set_wanted(left == 0);
            ahead.run_frame();
        }
    }

    /// That of the last look.
    pub fn picture(&self) -> Option<&Picture> {
        self.ahead.as_ref().map(Machine::picture)
    }
}
