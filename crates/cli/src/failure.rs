//! Turns an error into a message, a hint at the flag that helps, and an exit code.

use std::error::Error as StdError;
use std::process::ExitCode;
use std::{fmt, io};

use oldbailey_corpus::{BadFile, Error, InputKind, Problem};

use crate::terminal;

/// Flags that parse but make no sense together. The exit code is 2.
#[derive(Debug)]
pub(crate) struct Usage(pub(crate) String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl StdError for Usage {}

/// The one text file, by its name, that was given to a command that needs a collection.
#[derive(Debug)]
pub(crate) struct LoneText(pub(crate) String);

impl fmt::Display for LoneText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, kind) = (&self.0, InputKind::TextFile);
        write!(
            f,
            "{name} was read as {kind}, and this command needs many. For a document on each line, \
             give --input-format lines, and for a table, --input-format csv. Save RIS, BibTeX and \
             other formats as CSV first"
        )
    }
}

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // There is nowhere left to report a failure to print.
        let _ = usage.print();
        return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
    }
    if error.chain().any(is_closed_pipe) {
        return ExitCode::SUCCESS;
    }
    terminal::note(format_args!("error: {error:#}"));
    if let Some(hint) = error.chain().find_map(hint) {
        terminal::note(format_args!("hint: {hint}"));
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// The reader of the output has all it wants, as with `| head`.
fn is_closed_pipe(error: &(dyn StdError + 'static)) -> bool {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    let kind = kind.or_else(|| error.downcast_ref::<serde_json::Error>()?.io_error_kind());
    kind == Some(io::ErrorKind::BrokenPipe)
}

fn hint(error: &(dyn StdError + 'static)) -> Option<String> {
    const AS_WRITTEN: &str = "if the labels are as you meant them, give --labels-as-written";
    let Some(error) = error.downcast_ref::<Error>() else {
        let bad = error.downcast_ref::<BadFile>()?;
        return hint_for_file(&bad.problem).map(str::to_owned);
    };
    Some(match error {
        Error::BadFile(bad) => hint_for_file(&bad.problem)?.to_owned(),
        Error::NothingToRead { .. } => {
            "give the folder that has the files, and unpack a zip of anything but sessions papers; \
             `oldbailey download` fetches the corpus"
                .to_owned()
        }
        Error::DuplicateId { .. } => {
            "give each document an id of its own, or name another column with --id-column"
                .to_owned()
        }
        Error::LabelSpelling { .. } => AS_WRITTEN.to_owned(),
        Error::JoinedLabels { separator, .. } => {
            format!("split them with --label-separator '{separator}'; or, {AS_WRITTEN}")
        }
        Error::HeaderAsRow { .. } => format!(
            "leave out --columns, and give the header's own names to --label and --text-column; \
             or, {AS_WRITTEN}"
        ),
        _ => return None,
    })
}

fn hint_for_file(problem: &Problem) -> Option<&'static str> {
    Some(match problem {
        Problem::Encoding(_) | Problem::UnknownEncoding(_) => {
            "save the file as UTF-8, or name its encoding: --encoding windows-1252 is the usual one"
        }
        Problem::NoColumn { .. } => {
            "choose a column with --text-column, --id-column or --label; name those of a file with no \
             header with --columns label,text; or read plain text with --input-format lines"
        }
        Problem::ColumnCount { .. } => {
            "give --columns a name for every column, in order, even those that you don't need"
        }
        Problem::UnclosedQuote => {
            "write a quotation mark within a quoted cell twice; if all of them are text, use --quoting no"
        }
        Problem::WhichSheet(_) => "name one with --sheet",
        Problem::Nested(_) => "from pandas, save with to_json(orient=\"records\")",
        Problem::LabelList(_) => "to take it as one class, give --labels-as-written",
        Problem::DateTooVague { .. } => {
            "give the document a fuller date, or move --from or --to to take in all of it or none"
        }
        Problem::NotXml
        | Problem::DamagedXml(_)
        | Problem::CutOff
        | Problem::NotAPaper(_)
        | Problem::Entity(_)
        | Problem::TooDeep
        | Problem::TrialLacks(_)
        | Problem::Zip(_) => "replace the file, or go on without it with --skip-bad-files",
        _ => return None,
    })
}
