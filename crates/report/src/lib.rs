//! Turns results into tables, plots, paragraphs and a page.
//!
//! A report of experiments starts from an [`oldbailey_eval::Matrix`]. A [`Report`] gives a [`Summary`] for the
//! terminal and the contents of the files that a run leaves behind: CSV tables, SVG plots and
//! `report.html`, which opens offline. A [`MetricTable`] is the matrix in a stable text form, for
//! snapshot tests. Nothing here prints or leaves a file, and the same results always give the
//! same bytes.
//!
//! [`theme`] does the same for what a reader has found, and [`rows`] writes any table as a file.
//!
//! ```
//! use oldbailey_report::eval::{Cell, Matrix, Outcome, Period, PeriodResult, Protocol, Tally};
//! use oldbailey_report::{MetricTable, Provenance, Report};
//!
//! let tally = Tally { hits: 30, misses: 10, false_positives: 5, correct_negatives: 955 };
//! let outcome = Outcome { tally, average_precision: None, false_positives_by_offence: vec![] };
//! let outcomes = vec![outcome];
//! let cell = Cell { offence: "kill/murder".into(), positives: 40, outcomes, detail: None };
//! let matrix = Matrix {
//!     protocol: Protocol::Folds(10),
//!     learners: vec!["nbsvm".into()],
//!     periods: vec![PeriodResult {
//!         period: Period::Decade(1780),
//!         trials: 1000,
//!         cells: vec![cell],
//!         too_small: vec![],
//!         top_label: vec![],
//!     }],
//!     curves: vec![],
//! };
//! assert!(MetricTable::new(&matrix).to_string().contains("0.8000"));
//!
//! let provenance = Provenance { invented: true, trials: 1000, ..Provenance::default() };
//! let report = Report::new(&matrix, &provenance);
//! assert!(report.summary().to_string().contains("Murder, 1780s"));
//! assert!(report.files().iter().any(|(name, _bytes)| name == "report.html"));
//! ```

mod columns;
mod controls;
mod learners;
mod measure;
mod metric_table;
mod names;
mod numbers;
mod page;
mod plot;
mod provenance;
mod record;
mod report;
pub mod rows;
mod run;
mod scope;
mod sheets;
mod standings;
mod summary;
pub mod theme;
mod views;
mod words;

pub use columns::Columns;
pub use controls::{for_terminal, may_have_controls};
pub use metric_table::MetricTable;
pub use oldbailey_eval as eval;
pub use provenance::Provenance;
pub use report::Report;
pub use summary::Summary;
