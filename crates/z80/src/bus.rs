//! What the CPU is plugged into.

/// Memory, ports and the clock. Each cycle takes the T-states given here, plus any wait states.
///
/// For speed, make the bus a small local value and inline its methods: its clock then stays in a
/// host register for a whole run.
pub trait Bus {
    /// An opcode fetch: 4 T-states.
    fn fetch(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn read(&mut self, address: u16) -> u8;

    /// 3 T-states.
    fn write(&mut self, address: u16, value: u8);

    /// 4 T-states.
    fn input(&mut self, port: u16) -> u8;

    /// 4 T-states.
    fn output(&mut self, port: u16, value: u8);

    /// The CPU works without the bus.
    fn idle(&mut self, t_states: u8);

    /// Whether /INT is low. The bus must end the run when this may have become true.
    fn interrupt_line(&self) -> bool;

    /// 6 T-states; returns what is on the data bus.
    fn acknowledge_interrupt(&mut self) -> u8;

    /// Asked after each instruction, with the address of the next.
    fn run_is_over(&mut self, pc: u16) -> bool;

    /// Makes [`Bus::run_is_over`] true.
    fn end_run(&mut self);

    /// Repeats the fetch of a halted CPU until the run is over; returns how many there were.
    fn halt(&mut self, pc: u16) -> u64 {
        self.fetch(pc);
        1
    }
}
