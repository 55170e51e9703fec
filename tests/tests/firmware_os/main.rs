//! The built-in operating system, called through its jumpblocks.

mod comparison;
mod display;
mod editor;
mod entries;
mod failures;
mod habits;
mod kernel;
mod keyboard;
mod maths;
mod national;
mod own_code;
mod pace;
mod rig;
mod sound;
