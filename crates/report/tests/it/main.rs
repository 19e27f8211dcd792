//! Tests of the report, on made-up results.

mod browser;
mod made_up;
mod plots;
mod summary;
mod tables;
