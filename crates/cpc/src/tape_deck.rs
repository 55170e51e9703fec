//! The cassette deck.
