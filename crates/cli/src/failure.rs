//! Turns an error into a message, a hint at the flag that helps, and an exit code.

use std::error::Error as StdError;
use std::process::ExitCode;
use std::{fmt, io};

use oldbailey_corpus::{BadFile, Error, Problem};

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

fn hint(error: &(dyn StdError + 'static)) -> Option<&'static str> {
    let bad = match error.downcast_ref::<Error>() {
        Some(Error::BadFile(bad)) => bad,
        Some(Error::NothingToRead { .. }) => {
            return Some(
                "give the folder or zip that has the files; `oldbailey download` fetches the corpus",
            );
        }
        Some(Error::DuplicateId { .. }) => {
            return Some(
                "give each document an id of its own, or name another column with --id-column",
            );
        }
        _ => error.downcast_ref::<BadFile>()?,
    };
    Some(match bad.problem {
        Problem::Encoding(_) => {
            "save the file as UTF-8, or name its encoding: --encoding windows-1252 is the usual one"
        }
        Problem::NoColumn { .. } => {
            "choose a column with --text-column, --id-column or --label; name those of a file with no \
             header with --columns label,text; or read plain text with --input-format lines"
        }
        Problem::UnclosedQuote => {
            "write a quotation mark within a quoted cell twice; if all of them are text, use --quoting no"
        }
        Problem::WhichSheet(_) => "name one with --sheet",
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
