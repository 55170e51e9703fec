use ayocpc_z80::{Bus, Cpu};

/// Runs one step at a time, and notes what is on the bus in each T-state.
pub struct RecordingBus {
    cpu: Cpu,
    fetches: u16,
    pub memory: Vec<u8>,
    pub input: u8,
    pub interrupt: bool,
    /// For each T-state, the strobes as SingleStepTests spells them, with their address and data.
    pub cycles: Vec<Option<(&'static str, u16, u8)>>,
}

impl RecordingBus {
    pub fn new() -> Self {
        Self {
            cpu: Cpu::new(),
            fetches: 0,
            memory: vec![0; 0x10000],
            input: 0xFF,
            interrupt: false,
            cycles: Vec::new(),
        }
    }

    fn cycle(&mut self, before: usize, strobe: (&'static str, u16, u8), after: usize) -> u8 {
        self.cycles.extend([None].repeat(before));
        self.cycles.push(Some(strobe));
        self.cycles.extend([None].repeat(after));
        strobe.2
    }
}

impl Bus for &mut RecordingBus {
    type Packed = Self;
    type Pc = u16;
    type Time = usize;

    fn time(&self) -> usize {
        self.cycles.len()
    }

    fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    fn fetches(&self) -> u16 {
        self.fetches
    }

    fn pack_after_opcode(self) -> Self {
        self
    }

    fn unpack_after_opcode(packed: Self) -> Self {
        packed
    }

    fn pc_at(&mut self, address: u16) -> u16 {
        address
    }

    fn address_of(&self, pc: u16) -> u16 {
        pc
    }

    fn fetch(&mut self, address: u16) -> u8 {
        self.fetches += 1;
        self.cycle(1, ("r-m-", address, self.memory[usize::from(address)]), 2)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.cycle(1, ("r-m-", address, self.memory[usize::from(address)]), 1)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.memory[usize::from(address)] = self.cycle(1, ("-wm-", address, value), 1);
    }

    fn input(&mut self, port: u16, _: u8) -> u8 {
        self.cycle(2, ("r--i", port, self.input), 1)
    }

    fn output(&mut self, port: u16, value: u8) -> bool {
        self.cycle(2, ("-w-i", port, value), 1);
        false
    }

    fn idle(&mut self, t_states: u8) {
        self.cycles.extend([None].repeat(t_states.into()));
    }

    fn interrupt_line(&self) -> bool {
        self.interrupt
    }

    fn acknowledge_interrupt(&mut self, _: u16) -> u8 {
        self.fetches += 1;
        self.cycle(3, ("---i", 0, self.input), 2)
    }

    fn run_is_over(&mut self, _pc: u16) -> bool {
        true
    }

    fn end_run(&mut self) {}
}

impl RecordingBus {
    /// Returns the T-states that it took.
    #[inline(never)]
    pub fn step(&mut self, cpu: &mut Cpu) -> usize {
        self.cycles.clear();
        (self.cpu, self.fetches) = (cpu.clone(), 0);
        let t_states = ayocpc_z80::run(&mut *self);
        *cpu = self.cpu.clone();
        t_states
    }
}
