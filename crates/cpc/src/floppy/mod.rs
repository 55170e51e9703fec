//! The disc controller and its drives.
