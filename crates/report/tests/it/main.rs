//! Tests of the report, on made-up results.

mod browser;
mod made_up;
mod page;
mod plots;
mod printing;
mod reading;
mod scope;
mod summary;
mod tables;
