//! Building the images, running the tests and packaging.

fn main() {}
