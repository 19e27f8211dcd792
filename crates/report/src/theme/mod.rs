//! A reader's theme as tables, figures and sentences that can go into an article.
//!
//! The command line and the review page both show what is made here.

mod audit;
mod citation;
mod comparison;
mod concordance;
mod estimate;
mod finds;
mod keywords;
mod subject;
mod table;
mod table_chart;
mod terms;

pub use self::audit::AuditStatement;
pub use self::citation::footnote;
pub use self::comparison::ComparisonReport;
pub use self::concordance::{CONCORDANCE_COLUMNS, concordance_row, hits_over_time};
pub use self::estimate::{Draws, EstimateReport, Forecast};
pub use self::finds::{FindsExport, TextFile};
pub use self::keywords::KeywordsReport;
pub use self::subject::Subject;
pub use self::table::TableReport;
pub use self::terms::{offence_in_words, outcomes, value_in_words};
