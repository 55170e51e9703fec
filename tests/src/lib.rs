//! Whole-machine tests, conformance runners and benchmarks.
