//! Reads the Old Bailey Proceedings as trials.

mod dates;
mod error;
pub mod limits;
mod offences;
mod papers;
mod text;
mod trial;
mod walk;
mod xml;

pub use dates::{DateError, DateRange, Dates};
pub use error::{BadFile, Error, Problem};
pub use offences::{OffenceError, Offences};
pub use papers::{Corpus, Progress, TrialReader, TrialStream};
pub use text::{Encoding, normalise, opening_words};
pub use trial::{Defendant, Gender, Hide, Trial, UnknownName};
