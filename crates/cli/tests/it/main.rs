//! The program, as a user runs it.

mod download;
mod experiments;
mod inputs;
mod models;
mod output;
mod rank;
mod real;
mod review;
mod support;
mod trials;
#[cfg(unix)]
mod tutorials;
