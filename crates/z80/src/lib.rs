//! A Z80 CPU, generic over a bus that owns time.
