//! The built-in operating system, called through its jumpblocks.

mod comparison;
mod display;
mod editor;
mod entries;
mod kernel;
mod keyboard;
mod maths;
mod national;
mod pace;
mod rig;
mod sound;
