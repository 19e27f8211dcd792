//! The corpus crate, through its public interface.

mod accounts;
mod bad_papers;
mod batches;
mod cases;
mod damage;
mod documents;
mod json;
mod labels;
mod names_and_dates;
mod papers;
#[cfg(unix)]
mod pipes;
mod real;
mod support;
mod tables;
mod traps;
mod workbooks;
