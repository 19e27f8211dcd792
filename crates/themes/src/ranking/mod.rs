//! Ranking a collection from a few examples, their marked passages, or a query.
//!
//! | File | Its job |
//! |---|---|
//! | `features`, `words`, `units`, `packed_rows` | What is known of each document before any is read |
//! | `examples` | The judgements and a draw of the unread, in folds |
//! | `documents`, `passages` | The models, by way of `linear` |
//! | `blend` | How far to trust each |
//! | `evidence`, `excerpt`, `suggestions`, `keywords` | What the reader is shown |

mod blend;
mod documents;
mod evidence;
mod examples;
mod excerpt;
mod features;
mod keywords;
mod linear;
mod models;
mod packed_rows;
mod passages;
mod ranker;
mod similar;
mod suggestions;
mod units;
mod words;

pub use self::evidence::Evidence;
pub use self::keywords::{Keyword, KeywordSource, Keywords};
pub use self::ranker::{Ranker, Ranking};
pub use self::suggestions::Suggestion;
