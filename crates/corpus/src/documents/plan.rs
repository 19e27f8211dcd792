//! Decides what each input is, before any document is read.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::input::{Contents, Input, InputKind};
use super::reader::DocumentReader;
use crate::feed::{Feed, is_stdin, name_of};
use crate::papers::source::{self, Source, Zip};
use crate::problem::Fault;
use crate::table::looks_like_table;
use crate::walk::{self, Accounts, has_extension};
use crate::xml;
use crate::{Error, InputFormat, Problem};

pub(super) fn plan(
    reader: &DocumentReader,
    paths: &[impl AsRef<Path>],
) -> Result<Vec<Input>, Error> {
    let mut inputs: Vec<Input> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let contents = if path.is_dir() && !is_stdin(path) {
            folder(reader, path)?
        } else {
            file(reader, path)?
        };
        let earlier_papers = inputs
            .iter_mut()
            .find(|input| input.kind() == InputKind::Papers)
            .map(|input| &mut input.contents);
        match (earlier_papers, contents) {
            (
                Some(Contents::Papers { sources, unlisted }),
                Contents::Papers {
                    sources: more_sources,
                    unlisted: more_unlisted,
                },
            ) => {
                sources.extend(more_sources);
                unlisted.extend(more_unlisted);
            }
            (_, contents) => inputs.push(Input {
                path: path.to_owned(),
                contents,
            }),
        }
    }
    Ok(inputs)
}

fn accounts(reader: &DocumentReader) -> Accounts {
    if reader.accounts {
        Accounts::Listed
    } else {
        Accounts::PassedOver
    }
}

fn papers(reader: &DocumentReader, path: &Path) -> Result<Contents, Error> {
    let mut unlisted = Vec::new();
    let sources = source::find(path, accounts(reader), &mut unlisted)?;
    Ok(Contents::Papers { sources, unlisted })
}

fn folder(reader: &DocumentReader, path: &Path) -> Result<Contents, Error> {
    let (files, unlisted) = walk::files(path, accounts(reader));
    let (files, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| walk::is_text_file(file));
    match reader.table.format {
        Some(InputFormat::Text) => {}
        Some(InputFormat::Xml) => return papers(reader, path),
        None if files.is_empty() && others.iter().any(|file| walk::may_hold_papers(file)) => {
            return papers(reader, path);
        }
        None if others.iter().any(|file| holds_trials(reader, file)) => {
            return papers(reader, path);
        }
        None => {}
        Some(_) => return Err(TABLE_IN_FOLDER.in_file(path.display()).into()),
    }
    if files.is_empty() && unlisted.is_empty() {
        return Err(why_no_texts(path, &others));
    }
    if let Some(first) = others.first() {
        let (count, first) = (others.len(), first.display());
        tracing::warn!("passed over {count} file(s) not named as plain text, such as {first}");
    }
    Ok(Contents::Folder { files, unlisted })
}

/// Tells papers with a licence beside them from text files with a catalogue in XML beside them.
/// A damaged file counts as a paper, so that it is reported.
fn holds_trials(reader: &DocumentReader, file: &Path) -> bool {
    if has_extension(file, "zip") {
        return !Zip::members(file, accounts(reader)).is_ok_and(|papers| papers.is_empty());
    }
    if !has_extension(file, "xml") {
        return false;
    }
    let options = xml::Options {
        accounts: true,
        ..xml::Options::default()
    };
    match Source::File(file.to_owned()).parse(reader.table.encoding, options) {
        Ok(trials) => !trials.is_empty(),
        Err(bad) => !matches!(bad.problem, Problem::NotAPaper(_)),
    }
}

const TABLE_IN_FOLDER: Problem = Problem::Unsupported(
    "a folder is read as sessions papers or as text files; give tables by name",
);

/// What to say of a folder that has only `others`.
fn why_no_texts(folder: &Path, others: &[PathBuf]) -> Error {
    for file in others {
        let problem = match InputFormat::of_name(file) {
            Err(unsupported) => unsupported,
            Ok(None | Some(InputFormat::Xml)) => continue,
            Ok(Some(_)) => TABLE_IN_FOLDER,
        };
        return problem.in_file(file.display()).into();
    }
    Error::NothingToRead {
        path: name_of(folder),
        wanted: "sessions papers (.xml) or text files (.txt)",
    }
}

fn file(reader: &DocumentReader, path: &Path) -> Result<Contents, Error> {
    let in_file = |fault: Fault| fault.in_file(name_of(path));
    let is_pipe = is_stdin(path)
        || !path
            .metadata()
            .map_err(|cause| in_file(cause.into()))?
            .is_file();
    let mut format = match reader.table.format {
        None => InputFormat::of_name(path).map_err(|problem| in_file(problem.into()))?,
        stated => stated,
    };
    let mut pipe = None;
    if format.is_none() {
        let feed = Feed::open(path, reader.table.encoding).map_err(in_file)?;
        format = format_of_unnamed(reader, feed.head(), is_pipe);
        pipe = is_pipe.then_some(feed);
    }
    match (format, pipe) {
        (Some(InputFormat::Xml), None) => papers(reader, path),
        (Some(InputFormat::Xml), Some(feed)) => {
            // The feed has converted any other encoding, and the mark stops that being done twice.
            let is_converted = reader.table.encoding.other_than_utf8().is_some();
            let mark = if is_converted { "\u{feff}" } else { "" };
            let paper = Source::piped(path, mark.as_bytes().chain(feed.into_reader()))
                .map_err(|problem| in_file(problem.into()))?;
            Ok(Contents::Papers {
                sources: vec![paper],
                unlisted: Vec::new(),
            })
        }
        (format, pipe) => Ok(Contents::File { format, pipe }),
    }
}

/// The format of a file whose name does not give one; `None` for a table with some separator.
fn format_of_unnamed(reader: &DocumentReader, head: &[u8], is_pipe: bool) -> Option<InputFormat> {
    if let Some(announced) = InputFormat::of_start(head) {
        return Some(announced);
    }
    let asks_for_columns = !reader.text_columns.is_empty()
        || !reader.table.columns.is_empty()
        || (is_pipe && reader.label.is_some())
        || reader.id_column.is_some();
    if asks_for_columns || looks_like_table(head) {
        None
    } else if is_pipe {
        Some(InputFormat::Lines)
    } else {
        Some(InputFormat::Text)
    }
}
