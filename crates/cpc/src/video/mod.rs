//! The CRTC, the gate array and the monitor.
