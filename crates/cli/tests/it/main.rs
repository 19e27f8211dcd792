//! The program, as a user runs it.

mod download;
mod output;
mod support;
mod trials;
