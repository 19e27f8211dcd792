//! The program, as a user runs it.

mod copies;
mod download;
mod experiments;
mod flags;
mod formats;
mod inputs;
mod labels;
mod models;
mod output;
mod overwriting;
mod rank;
mod real;
mod released;
mod results_folder;
mod review;
mod search;
mod support;
mod trials;
#[cfg(unix)]
mod tutorials;
mod workbooks;
