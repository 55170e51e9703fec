//! Locomotive BASIC text to and from tokens.
