//! Loops in which a program only waits, and how they are passed without running them.
//!
//! A *turn* is one time round a loop, from its *head* back to its head. The CPU runs one turn in the
//! ordinary way, while all that it does is noted. If that turn left everything as it found it, each
//! later one must do the same, until the deadline or until a port that it read changes. So the clock
//! and R are moved on by that many turns at once. The same holds for a loop that only counts.
//!
//! Which loops are tried is guesswork, and changes the speed alone. Whether one is passed never is.

mod counter;
pub mod heads;
mod pass;
pub mod turn;
