//! The 8255 and what hangs on it, and the printer port.
