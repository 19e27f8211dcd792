//! Documents from any input.

mod checks;
mod document;
mod folder;
mod inputs;
mod labeller;
mod labels;
mod plan;
mod reader;
mod rows;
mod stream;
mod trials;

pub use self::document::{Document, Documents, Field, Origin};
pub use self::inputs::Inputs;
pub use self::labeller::TrialLabeller;
pub use self::plan::{Input, InputKind};
pub use self::reader::DocumentReader;
pub use self::stream::DocumentStream;
