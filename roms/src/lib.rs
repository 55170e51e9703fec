//! The built-in firmware of ayocpc, and recognition of Amstrad's ROMs.
