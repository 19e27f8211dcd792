//! Documents from any input.

mod checks;
mod document;
mod folder;
mod input;
mod inputs;
mod labeller;
mod labels;
mod merge;
mod places;
mod plan;
mod reader;
mod rows;
mod slips;
mod stream;
mod texts;
mod trials;

pub use self::document::{Document, Documents, Field, Origin};
pub use self::input::{Input, InputKind};
pub use self::inputs::Inputs;
pub use self::labeller::TrialLabeller;
pub use self::reader::DocumentReader;
pub use self::stream::DocumentStream;
pub use self::texts::Texts;
