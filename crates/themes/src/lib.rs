//! A reader's judgements about a theme, and what follows from them.
//!
//! | To | Use |
//! |---|---|
//! | Say what a reader thinks of a document | [`Label`] |
//! | Read tables of labels, and find their documents | [`LabelTable`], [`MatchedLabels`] |
//! | Rank texts from a few examples or a query | [`Ranker`] |
//! | Bound what a reader has missed | [`Audit`] |
//!
//! ```
//! use oldbailey_themes::Ranker;
//!
//! let texts = [
//!     "he was very drunk on gin",
//!     "she took two sheets from the line",
//!     "I found him drunk in the yard",
//!     "they took a horse from the field",
//! ];
//! let ranker = Ranker::new(&texts, 0);
//! let ranking = ranker.rank(&[(0, true), (1, false)], None)?;
//! assert_eq!(ranking.unread(), [2, 3]);
//! # Ok::<(), oldbailey_themes::Error>(())
//! ```

mod audit;
mod error;
mod label;
mod labels;
mod ranking;

pub use audit::{Audit, RecallBound};
pub use error::Error;
pub use label::{Label, join_notes};
pub use labels::{LabelError, LabelPlace, LabelProblem, LabelTable, MatchedLabels, opening};
pub use ranking::{Evidence, Ranker, Ranking};
