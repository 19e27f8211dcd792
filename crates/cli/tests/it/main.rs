//! The program, as a user runs it.

mod download;
mod output;
mod rank;
mod review;
mod support;
mod trials;
