//! The mancala game Ayo for the Amstrad CPC, as a listing, a disc and a tape.
