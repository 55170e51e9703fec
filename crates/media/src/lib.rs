//! Amstrad CPC discs, tapes, snapshots and files, to and from bytes.
