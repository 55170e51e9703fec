//! The driver as other programs see it.

use ayocpc_basic::Listing;
use ayocpc_cpc::{Config, Key, Machine, Model};
use ayocpc_media::{Disc, Tape};

use crate::autorun::Program;
use crate::{Call, Driver, Error, firmware};

/// An emulated CPC, with the built-in firmware and a disc interface.
///
/// It runs only while one of its methods does, and the same calls always give the same results.
/// All times are emulated.
pub struct Cpc(Driver);

fn unusable(cause: impl ToString) -> Error {
    Error::Unusable(cause.to_string())
}

impl Cpc {
    /// Switches one on, and runs it as far as BASIC's Ready prompt.
    pub fn new(model: Model) -> Self {
        let config = Config::new(model, firmware::built_in(model, true));
        let mut driver = Driver::new(Machine::new(config).expect("each model can be built"));
        driver.set_picture_wanted(false);
        driver.boot();
        Self(driver)
    }

    /// Puts a DSK image in drive A. What the CPC writes stays in memory.
    pub fn insert_disc(&mut self, image: &[u8]) -> Result<(), Error> {
        let disc = Disc::from_image(image).map_err(unusable)?;
        let fdc = self.0.machine_mut().fdc_mut();
        (fdc.expect("it has a disc interface").drive_mut(0)).insert(disc, false);
        Ok(())
    }

    /// Puts a CDT, CSW or WAV image in the deck, with PLAY down. Type `|TAPE` to use it.
    pub fn insert_tape(&mut self, image: &[u8]) -> Result<(), Error> {
        let (tape, now) = (Tape::from_bytes(image).map_err(unusable)?, self.micros());
        (self.0.machine_mut().peripherals_mut().deck_mut()).insert(now, tape);
        Ok(())
    }

    /// Loads the text of a BASIC program, and types `RUN`. The CPC must be at its Ready prompt.
    pub fn run_listing(&mut self, text: &str) -> Result<(), Error> {
        let listing = Listing::from_text(text.as_bytes()).map_err(unusable)?;
        Program::Listing(listing)
            .start(&mut self.0)
            .map_err(unusable)?;
        self.0.finish_typing();
        Ok(())
    }

    /// Presses keys through the keyboard matrix, losing none. A line feed is Return.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.0.type_text(text)
    }

    /// Holds a key down, or lets it go. Keys are named as in test cases: `A`, `Space`, `Joy0Fire`.
    pub fn set_key(&mut self, name: &str, down: bool) -> Result<(), Error> {
        let key =
            Key::from_name(name).ok_or_else(|| unusable(format!("no key is called {name:?}")))?;
        self.0.set_key(key, down);
        Ok(())
    }

    /// Runs on.
    pub fn wait(&mut self, seconds: f64) {
        self.0.wait(seconds);
    }

    /// Runs until `text` is on the screen, for at most `timeout` seconds.
    pub fn until(&mut self, text: &str, timeout: f64) -> Result<(), Error> {
        self.0.until(text, timeout)
    }

    /// Runs until the CPU arrives at `address`, for at most `timeout` seconds.
    pub fn run_to(&mut self, address: u16, timeout: f64) -> Result<(), Error> {
        self.0.run_to(address, timeout)
    }

    /// Calls a routine in RAM, for at most `timeout` seconds, and returns its microseconds.
    /// Whatever was running then carries on.
    pub fn call(&mut self, address: u16, timeout: f64) -> Result<u64, Error> {
        let mut call = Call::new(address, Vec::new(), &mut self.0);
        while let Some(destination) = call.proceed(&mut self.0, |_| ()) {
            self.0.reach(destination, timeout)?;
        }
        Ok(call.micros)
    }

    /// The screen as text: a line for each row, whatever the ink and paper.
    pub fn screen_text(&mut self) -> String {
        self.0.screen_text()
    }

    /// Runs on for up to two frames, and returns the picture as a PNG file.
    pub fn screenshot_png(&mut self) -> Vec<u8> {
        self.0.screenshot_png()
    }

    /// The bytes sent to the printer since the last call.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.0.machine_mut().peripherals_mut().take_printed()
    }

    /// Reads RAM as the CPU has it banked.
    pub fn peek(&self, address: u16) -> u8 {
        self.0.machine().peek(address)
    }

    /// Writes to RAM as the CPU has it banked.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.0.machine_mut().poke_bytes(address, bytes);
    }

    /// Microseconds since power-on.
    pub fn micros(&self) -> u64 {
        self.0.machine().now()
    }
}

#[cfg(test)]
mod tests {
    use std::panic::UnwindSafe;

    /// Programs rely on these without naming them, so losing one would break them.
    #[test]
    fn it_can_be_sent_to_another_thread_and_used_across_a_panic() {
        fn moved<T: Send + Unpin + UnwindSafe>(value: T) -> T {
            value
        }
        let cpc = moved(super::Cpc::new(super::Model::Cpc464));
        let micros = std::thread::spawn(move || cpc.micros()).join().unwrap();
        assert!(micros > 0);
    }
}
