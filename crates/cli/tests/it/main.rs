//! The program, as a user runs it.

mod copies;
mod download;
mod estimate;
mod experiments;
mod export;
mod flags;
mod formats;
mod inputs;
mod labels;
mod models;
mod output;
mod overwriting;
mod rank;
mod readers;
mod real;
mod released;
mod results_folder;
mod review;
mod search;
mod support;
mod tabulate;
mod trials;
#[cfg(unix)]
mod tutorials;
mod workbooks;
