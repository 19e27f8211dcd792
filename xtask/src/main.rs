//! Tasks for a checkout: `cargo xtask --help`.

fn main() {}
