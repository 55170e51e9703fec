//! The formats, on images built here byte by byte.

mod big_discs;
mod cells;
mod discs;
mod exercise;
mod files;
mod mutations;
mod recordings;
mod snapshots;
mod tapes;
