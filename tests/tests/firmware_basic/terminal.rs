//! A machine whose line editor is answered directly, which is much quicker than typing.

use ayocpc_cpc::Micros;
use ayocpc_driver::Driver;
use ayocpc_media::{Disc, Format};
use ayocpc_tests::{Firmware, Model, config, driver};

const PATIENCE: f64 = 120.0;
const RETURN: u8 = 0x0D;
const ESCAPE: u8 = 0xFC;
const CARRY: u8 = 0x01;
const ZERO: u8 = 0x40;

pub struct Terminal {
    pub driver: Driver,
    editor: u16,
}

impl Terminal {
    /// At the Ready prompt, with a blank disc in drive A.
    pub fn new(model: Model, firmware: Firmware) -> Self {
        let mut driver = driver(config(model, firmware, true));
        let fdc = driver.machine_mut().fdc_mut().unwrap();
        fdc.drive_mut(0).insert(Disc::blank(Format::Data), false);
        let editor = match model {
            Model::Cpc464 => 0xBD3A,
            _ => 0xBD5E,
        };
        driver.run_to(editor, PATIENCE).unwrap();
        driver.start_transcript();
        Self { driver, editor }
    }

    /// The built-in firmware and Amstrad's, on a 6128.
    pub fn pair() -> [Self; 2] {
        [Firmware::Builtin, Firmware::Amstrad].map(|firmware| Self::new(Model::Cpc6128, firmware))
    }

    /// Gives BASIC a line, and returns what it prints before it asks for another.
    pub fn enter(&mut self, line: &str) -> String {
        self.begin(line);
        self.finish(line)
    }

    /// Gives BASIC a line, and leaves the machine about to act on it.
    pub fn begin(&mut self, line: &str) {
        assert!(line.len() < 256, "too long to type: {line}");
        let machine = self.driver.machine_mut();
        let buffer = machine.registers().hl;
        machine.poke_bytes(buffer, &[line.as_bytes(), &[0]].concat());
        self.leave_editor(RETURN, CARRY);
    }

    pub fn enter_all(&mut self, lines: &[impl AsRef<str>]) -> String {
        lines.iter().map(|line| self.enter(line.as_ref())).collect()
    }

    /// Ends the editing as Esc does.
    pub fn escape(&mut self) -> String {
        self.leave_editor(ESCAPE, ZERO);
        self.finish("Esc")
    }

    /// The text that BASIC has put up for editing.
    pub fn offered(&self) -> String {
        let machine = self.driver.machine();
        let bytes = (machine.registers().hl..).map(|address| machine.peek(address));
        bytes
            .take_while(|&byte| byte != 0)
            .map(char::from)
            .collect()
    }

    /// The emulated time that a line takes.
    pub fn time(&mut self, line: &str) -> Micros {
        let start = self.driver.machine().now();
        let output = self.enter(line);
        assert!(output.ends_with("Ready\r\n") && !output.contains(" in "));
        self.driver.machine().now() - start
    }

    pub fn take_output(&mut self) -> String {
        let bytes = self.driver.take_transcript();
        bytes.into_iter().map(char::from).collect()
    }

    fn leave_editor(&mut self, key: u8, flags: u8) {
        let machine = self.driver.machine_mut();
        let caller = machine.peek_word(machine.registers().sp);
        let cpu = machine.registers_mut();
        (cpu.a, cpu.f, cpu.pc) = (key, flags, caller);
        cpu.sp += 2;
    }

    fn finish(&mut self, line: &str) -> String {
        if let Err(error) = self.driver.run_to(self.editor, PATIENCE) {
            panic!("after {line}: {error}");
        }
        self.take_output()
    }
}
