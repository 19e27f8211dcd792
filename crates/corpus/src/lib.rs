//! Reads the Old Bailey Proceedings as trials, and anyone's tables and text files as documents.
//!
//! | To get | From | Use |
//! |---|---|---|
//! | [`Trial`]s | Sessions papers, folders of them, the official zip | [`TrialReader`] |
//! | [`Document`]s | Those, or CSV, TSV, xlsx, JSON, text files, standard input | [`DocumentReader`] |
//! | Named columns | Any of those tables | [`Table`] |
//!
//! A trial's [`Case`] says who was charged with what, and its [`Span`]s say where the charge and the
//! names are in its text, so that [`Hide`] can leave them out.
//!
//! Both readers can collect everything (`read`) or hand it over piece by piece (`stream`). Bad input
//! is an [`Error`] with the file, line and cause; nothing is dropped silently.
//! The `download` feature adds a module that fetches the corpus.
//!
//! ```
//! use oldbailey_corpus::{DocumentReader, TrialReader};
//!
//! let folder = std::env::temp_dir().join(format!("papers-{}", std::process::id()));
//! std::fs::create_dir_all(&folder)?;
//! let paper = folder.join("18350105.xml");
//! std::fs::write(&paper, r#"<div1 type="trialAccount" id="t1">
//!   <interp type="date" value="18350105"/>
//!   <p>ANN REED was indicted for <rs type="offenceDescription">
//!     <interp type="offenceCategory" value="theft"/>
//!     <interp type="offenceSubcategory" value="simpleLarceny"/>steal<lb/>ing a kettle</rs>.</p>
//! </div1>"#)?;
//! let corpus = TrialReader::default().read(&[paper])?;
//! assert_eq!(corpus.trials[0].text, "ANN REED was indicted for stealing a kettle.");
//! assert_eq!(corpus.trials[0].offences, ["theft/simpleLarceny"]);
//!
//! let table = folder.join("letters.csv");
//! std::fs::write(&table, "Text;Topic\nSend more coal;fuel\n")?;
//! let reader = DocumentReader { label: Some("topic".into()), ..Default::default() };
//! assert_eq!(reader.read(&[table])?.documents[0].labels, ["fuel"]);
//! # std::fs::remove_dir_all(folder)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bytes;
mod case;
mod dates;
mod documents;
#[cfg(feature = "download")]
pub mod download;
mod error;
mod feed;
mod format;
pub mod limits;
mod names;
mod offences;
mod papers;
mod problem;
mod progress;
mod prose;
mod spans;
mod table;
mod term;
mod text;
mod trial;
mod unknown_name;
mod walk;
mod xml;

pub use bytes::Encoding;
pub use case::{Case, Charge, Gender, Person};
pub use dates::{DateError, DateRange, Dates, DocumentDate, decade_of};
pub use documents::{
    Document, DocumentReader, DocumentStream, Documents, Field, Input, InputKind, Inputs, Origin,
    Texts, TrialLabeller,
};
pub use error::Error;
pub use format::InputFormat;
pub use names::{NameError, Names};
pub use papers::{Corpus, Decade, Decades, Inventory, TrialReader, TrialStream};
pub use problem::{BadFile, Problem};
pub use progress::Progress;
pub use spans::{Hide, Span, SpanKind};
pub use table::{BYTE_ORDER_MARK, CsvWriter, continuation_name, is_continuation};
pub use table::{Row, Table, TableOptions, spreadsheet_safe};
pub use term::{Offence, Sentence, Term, Verdict};
pub use text::{
    is_missing_value, normalise, on_one_line, opening_words, stray_spaces, without_stray_spaces,
};
pub use trial::Trial;
pub use unknown_name::UnknownName;
pub use walk::is_read_in_folders;
