//! Operating an emulated Amstrad CPC: typing, waiting and reading its screen.
