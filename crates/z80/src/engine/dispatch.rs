//! What an opcode says should follow it.
//!
//! There are two ways to get from one opcode to the next. `chain` is the faster, but only where
//! the compiler turns a function's last call into a jump. Everywhere else `switch` is used.

#[derive(Clone, Copy)]
pub enum Table {
    Unprefixed,
    Bits,
    Extended,
    Indexed,
}

pub enum Next {
    /// The instruction is complete.
    Instruction,
    /// The same, by a branch that was taken. It gets its own host jump, which is predicted apart.
    Branched,
    /// The instruction goes on with this opcode, which has been fetched.
    Opcode(Table, u8),
}
