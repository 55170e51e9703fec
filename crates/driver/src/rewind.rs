//! Going back in time.
