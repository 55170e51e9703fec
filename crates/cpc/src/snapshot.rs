//! SNA snapshots to and from the machine.
