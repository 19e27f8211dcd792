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
//! | Say how common a theme was | [`SamplingFrame`], [`Sample`], [`Estimate`] |
//! | Count the finds, or compare them with other trials | [`ThemeTable`] |
//! | List the words that set them apart | [`Ranker::keywords`] |
//! | Compare two readers | [`Comparison`], [`Agreement`] |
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

mod agreement;
mod audit;
mod comparison;
mod error;
mod estimate;
mod find;
mod judgement;
mod label;
mod labels;
mod quote;
mod ranking;
mod sampling;
mod shared_offence;
mod theme_table;

pub use agreement::Agreement;
pub use audit::{Audit, RecallBound};
pub use comparison::{Comparison, Disputed};
pub use error::Error;
pub use estimate::{
    Estimate, Member, PeriodEstimate, Sample, SampleError, SamplePlan, SampleSheet, SamplingFrame,
    stored,
};
pub use find::Find;
pub use judgement::Judgement;
pub use label::{Label, join_notes};
pub use labels::{
    LabelConflict, LabelError, LabelPlace, LabelProblem, LabelTable, MatchedLabels, opening,
};
pub use quote::Quote;
pub use ranking::{Evidence, Keyword, KeywordSource, Keywords, Ranker, Ranking, Suggestion};
pub use shared_offence::SharedOffence;
pub use theme_table::{Counted, ThemeCounts, ThemeTable};
