//! Daily use: the real window under Xvfb, a real sound server, states and rewind.

#[cfg(target_os = "linux")]
mod keyboard;
#[cfg(target_os = "linux")]
mod killing;
#[cfg(target_os = "linux")]
mod menu;
#[cfg(target_os = "linux")]
mod picture;
#[cfg(target_os = "linux")]
mod rebuilds;
mod rewind;
#[cfg(target_os = "linux")]
mod sound;
mod state_versions;
mod states;
#[cfg(target_os = "linux")]
mod window;
#[cfg(all(target_os = "linux", feature = "winit"))]
mod winit;
