//! The Ayo type-in: its machine code on the bare Z80, and the whole listing played by key presses.
//!
//! These run on samples. With `AYO_FULL=1` they run at full size and print their figures.

mod commands;
mod computer;
mod engine;
mod games;
mod lesson;
mod loading;
mod matches;
mod model;
mod picture;
mod records;
mod sound;
mod table;
mod undo;

/// `sample`, or `full` when `AYO_FULL` is set.
fn size(sample: usize, full: usize) -> usize {
    if std::env::var_os("AYO_FULL").is_some() {
        full
    } else {
        sample
    }
}
