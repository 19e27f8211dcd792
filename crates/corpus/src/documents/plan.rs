//! Decides what each input is.

use std::path::{Path, PathBuf};

use super::DocumentReader;
use crate::error::Fault;
use crate::feed::{Feed, is_stdin, name_of};
use crate::papers::source::{self, Source, Zip};
use crate::table::looks_like_table;
use crate::walk::{self, has_extension};
use crate::{BadFile, Error, InputFormat, Problem};

/// An input whose kind is known. A file is opened only when its turn comes, but a pipe stays open.
pub(super) enum Input {
    /// The papers of every input together, so that a trial given twice counts once.
    Papers(Vec<Source>, Vec<BadFile>),
    Folder(Vec<PathBuf>, Vec<BadFile>),
    File(Option<InputFormat>, Option<Feed>),
}

pub(super) fn plan(
    reader: &DocumentReader,
    paths: &[impl AsRef<Path>],
) -> Result<Vec<(PathBuf, Input)>, Error> {
    let mut inputs: Vec<(PathBuf, Input)> = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        let input = if path.is_dir() && !is_stdin(path) {
            folder(reader, path)?
        } else {
            file(reader, path)?
        };
        let earlier = inputs
            .iter_mut()
            .find(|(_, input)| matches!(input, Input::Papers(..)));
        match (input, earlier) {
            (Input::Papers(more, more_bad), Some((_, Input::Papers(sources, bad)))) => {
                sources.extend(more);
                bad.extend(more_bad);
            }
            (input, _) => inputs.push((path.to_owned(), input)),
        }
    }
    Ok(inputs)
}

fn papers(path: &Path) -> Result<Input, Error> {
    let mut bad = Vec::new();
    Ok(Input::Papers(source::find(path, &mut bad)?, bad))
}

fn folder(reader: &DocumentReader, path: &Path) -> Result<Input, Error> {
    let (files, unlisted) = walk::files(path);
    let holds_papers = |file: &PathBuf| {
        has_extension(file, "xml")
            || has_extension(file, "zip")
                && !Zip::members(file).is_ok_and(|papers| papers.is_empty())
    };
    match reader.table.format {
        Some(InputFormat::Text) => {}
        Some(InputFormat::Xml) => return papers(path),
        None if files.iter().any(holds_papers) => return papers(path),
        None => {}
        Some(_) => {
            let advice =
                "a folder is read as sessions papers or as text files; give tables by name";
            return Err(Problem::Unsupported(advice).in_file(path.display()).into());
        }
    }
    let (texts, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| walk::is_text_file(file));
    if texts.is_empty() && unlisted.is_empty() {
        let wanted = "sessions papers (.xml) or text files (.txt)";
        return Err(Error::NothingToRead {
            path: name_of(path),
            wanted,
        });
    }
    if let Some(first) = others.first() {
        let (count, first) = (others.len(), first.display());
        tracing::warn!("passed over {count} file(s) not named as plain text, such as {first}");
    }
    Ok(Input::Folder(texts, unlisted))
}

fn file(reader: &DocumentReader, path: &Path) -> Result<Input, Error> {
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
        let asks_for_columns = !(reader.text_columns.is_empty() && reader.table.columns.is_empty())
            || reader.label.is_some()
            || reader.id_column.is_some();
        let prose = if is_pipe {
            InputFormat::Lines
        } else {
            InputFormat::Text
        };
        format = InputFormat::of_start(feed.head())
            .or_else(|| (!asks_for_columns && !looks_like_table(feed.head())).then_some(prose));
        pipe = is_pipe.then_some(feed);
    }
    match (format, pipe) {
        (Some(InputFormat::Xml), None) => papers(path),
        (Some(InputFormat::Xml), Some(feed)) => {
            let paper = Source::piped(path, feed.into_reader())
                .map_err(|problem| in_file(problem.into()))?;
            Ok(Input::Papers(vec![paper], Vec::new()))
        }
        (format, pipe) => Ok(Input::File(format, pipe)),
    }
}
