//! The `c-layout` program.

fn main() {}
