//! The review server, driven as its page drives it, and the page itself in Chromium.

mod audit;
mod browser;
mod documents;
mod file;
mod guards;
mod import;
mod marks;
mod mishaps;
mod passages;
mod reading;
mod study;
mod trials;
mod versions;
mod workbench;
