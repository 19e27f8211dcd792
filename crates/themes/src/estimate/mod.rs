//! How common a theme was, from a stratified random sample of the unread.
//!
//! | File | Its job |
//! |---|---|
//! | `frame` | The documents to sample, in periods, each with a guess at its chance of being relevant |
//! | `plan` | How many to draw from each band of each period, and how wide the answer will be |
//! | `sample`, `result` | What was drawn, and what the reader's answers then say |
//! | `sheet`, `stored` | A sample in a spreadsheet, and its frozen form |
//!
//! The guesses only decide where the reading goes. The intervals depend on the draw alone.

mod error;
mod frame;
mod plan;
mod result;
mod sample;
mod sheet;
pub mod stored;

pub use self::error::SampleError;
pub use self::frame::{Member, SamplingFrame};
pub use self::plan::SamplePlan;
pub use self::result::{Estimate, PeriodEstimate};
pub use self::sample::Sample;
pub use self::sheet::SampleSheet;
