//! A reader's judgements about a theme, and what follows from them.
//!
//! | To | Use |
//! |---|---|
//! | Say what a reader thinks of a document | [`Label`] |
//! | Read tables of labels, and find their documents | [`LabelTable`], [`MatchedLabels`] |
//! | Keep a marked passage, and find it again | [`Quote`] |
//! | Rank texts from a few [`Judgement`]s or a query, and offer each at its best passage | [`Ranker`] |
//! | Help a reader out of a rut | [`Ranker::suggestions`], [`SharedOffence`] |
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
mod judgement;
mod label;
mod labels;
mod quote;
mod ranking;
mod rut;

pub use audit::{Audit, RecallBound};
pub use error::Error;
pub use judgement::Judgement;
pub use label::{Label, join_notes};
pub use labels::{LabelError, LabelPlace, LabelProblem, LabelTable, MatchedLabels, opening};
pub use quote::Quote;
pub use ranking::{Evidence, Ranker, Ranking, Suggestion};
pub use rut::SharedOffence;
