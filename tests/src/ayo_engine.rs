//! Ayo's machine code, run on the bare CPU.
