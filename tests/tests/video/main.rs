//! The CRTC, the gate array and the monitor: a test for each behaviour of the hardware.
//!
//! Numbers after § are sections of Longshot's "Amstrad CPC CRTC Compendium", version 1.11.

mod counters;
mod interlace;
mod picture;
mod processor;
mod rig;
mod scripts;
mod states;
mod syncs;
