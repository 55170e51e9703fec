//! Starting a program as a person would.
