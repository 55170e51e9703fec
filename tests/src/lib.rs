//! What the whole-machine tests, conformance runners and benchmarks share.

pub mod ayo_engine;
