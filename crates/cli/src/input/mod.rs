//! The arguments that say what to read, and the reading with its progress and warnings.

mod args;
mod cache;
mod decades;
mod documents;
mod labels;
mod location;
mod material;
mod notes;
mod selection;

pub(crate) use self::args::InputArgs;
pub(crate) use self::cache::{describe_usage, users_cache};
pub(crate) use self::decades::TrialsByDecade;
pub(crate) use self::documents::DocumentArgs;
pub(crate) use self::labels::{LabelArgs, LabelTables};
pub(crate) use self::location::downloaded_corpus;
pub(crate) use self::material::material;
pub(crate) use self::notes::list_spellings;
pub(crate) use self::selection::Selection;
