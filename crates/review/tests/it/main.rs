//! The review server, driven as its page drives it, and the page itself in Chromium.

mod audit;
mod browser;
mod file;
mod guards;
mod reading;
mod study;
