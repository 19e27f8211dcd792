//! Read documents in the browser, likeliest first, and keep every decision.
//!
//! A [`Desk`] opens a [`Project`] file on some reading [`Material`], and a [`Server`] shows
//! it as a page on 127.0.0.1. The reader searches, calls documents relevant or not, marks the
//! passages that show why, and is offered the likeliest unread document next, at its best passage.
//! The same page counts the finds, lists their words, estimates how common the theme was, bounds
//! what was missed, and exports the finds with their footnotes.
//!
//! ```
//! use oldbailey_review::{Desk, Document, Label, Material, Port, Project, Server};
//!
//! let documents = [("a", "He was drunk at the gate"), ("b", "She sold the coat")]
//!     .map(|(id, text)| Document { id: id.into(), text: text.into(), ..Document::default() });
//! let material = Material { documents: documents.into(), ..Material::default() };
//!
//! let path = std::env::temp_dir().join(format!("drink-{}.review", std::process::id()));
//! let desk = Desk::open(&path, material, 0)?;
//! desk.import(&[Label { id: "a".into(), relevant: Some(true), note: String::new() }])?;
//!
//! let server = Server::start(desk, Port::bind(0)?)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! drop(server); // or `server.wait()`, to serve until the process ends
//!
//! let csv = String::from_utf8(Project::open(&path)?.export()?)?;
//! assert!(csv.contains(r#""a","yes""#));
//! # std::fs::remove_file(path)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A decision is on the disk before the page hears that it was taken. The file is a history that
//! is only ever added to, so several tabs and several servers can share it. It belongs to its
//! documents' ids, so it also opens on another period or subset of them.

mod desk;
mod error;
mod project;
mod quoting;
mod server;
mod session;
mod verdict;

pub use desk::Desk;
pub use error::{Disagreement, Error};
pub use oldbailey_corpus::Document;
pub use oldbailey_index::Collection;
pub use oldbailey_themes::Label;
pub use project::{ExportRow, Loss, Project, RecordedSample, Rescue, finish_saving};
pub use server::{Key, Port, Server};
pub use session::{Imported, Material, Opened, record_sample};
pub use verdict::Verdict;
