//! The Amstrad CPC 464, 664 and 6128 as a deterministic machine.
