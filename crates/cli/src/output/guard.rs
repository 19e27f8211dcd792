//! Decides which files an output may replace. Every output of every command is checked here.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use oldbailey_classifier::{FileProblem, Model};
use oldbailey_review::Project;
use same_file::Handle;

use super::existing::{IsOurs, may_hold_work, split_header};
use super::{layouts, receipts};

/// SQLite keeps part of a project under these endings while it saves.
const JOURNAL_ENDINGS: [&str; 3] = ["-journal", "-wal", "-shm"];

/// What an output holds, which decides what it may replace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// A command's rows, or its prose.
    Rows,
    /// Rows with a model's labels, which their reader may go on to correct.
    Answers,
    /// A table of counts by these fields, which may be the user's own columns.
    Counts(Vec<String>),
    Figure,
    /// References, with the reader's notes in them.
    References,
    /// A table, plot or page in the folder of results.
    Results,
    Model,
    /// The corpus, in a place that the user chose.
    Corpus,
    /// The corpus, in the program's own data folder.
    DefaultCorpus,
}

/// Fails if replacing `path` would destroy anything but an earlier output of the same sort.
///
/// `first_line` is that of the new file, once it has been written.
pub(crate) fn check_replaceable(
    path: &Path,
    content: &Content,
    first_line: Option<&str>,
) -> Result<()> {
    check_is_no_project(path)?;
    if !fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    let name = path.display();
    let unreadable = || format!("cannot tell what {name} holds, so it is not replaced");
    let holds_work = |is_ours: IsOurs| may_hold_work(path, is_ours).with_context(unreadable);
    let is_work = match content {
        Content::Rows | Content::Answers => holds_work(&layouts::is_ours)?,
        Content::Counts(fields) => holds_work(&|columns| layouts::is_ours_with(columns, fields))?,
        Content::Figure => !is_own_figure(path).with_context(unreadable)?,
        Content::References => bail!(
            "{name} may have notes that would be lost; write to another file, or delete it first"
        ),
        Content::Results => holds_work(&|columns| is_table_of_results(columns, first_line))?,
        Content::DefaultCorpus => false,
        Content::Model => {
            ensure!(
                is_model(path).with_context(unreadable)?,
                "{name} is not a model, and would be lost; write to another file"
            );
            false
        }
        Content::Corpus => {
            ensure!(
                is_plain_zip(path).with_context(unreadable)?,
                "{name} is not a zip, and would be lost; write to another file"
            );
            false
        }
    };
    ensure!(
        !is_work && !receipts::has_changed(path).with_context(unreadable)?,
        "{name} is not just as oldbailey wrote it, and may have labels or notes that would be \
         lost; write to another file, or delete it first"
    );
    Ok(())
}

/// Fails for a review project, and for the place of its journal even while there is none.
pub(super) fn check_is_no_project(path: &Path) -> Result<()> {
    let name = path.display();
    ensure!(
        !Project::is_project(path),
        "{name} is a review project; write to another file"
    );
    let file_name = path.file_name().unwrap_or_default().to_string_lossy();
    for ending in JOURNAL_ENDINGS {
        if let Some(project) = file_name.strip_suffix(ending)
            && Project::is_project(&path.with_file_name(project))
        {
            bail!("{name} is part of the review project {project}; write to another file");
        }
    }
    Ok(())
}

/// Fails if `output` is one of `inputs` under any name, or is a file that is read from one of them.
pub(super) fn check_is_no_input(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    if !output.is_file() {
        return Ok(());
    }
    for input in inputs {
        ensure!(
            !is_read_from(output, input.as_ref())?,
            "{} is an input, and would be overwritten; write to another file",
            output.display()
        );
    }
    Ok(())
}

fn is_read_from(file: &Path, input: &Path) -> io::Result<bool> {
    if input.as_os_str() == "-" {
        return Ok(is_same_file(Handle::stdin(), Handle::from_path(file)));
    }
    if !input.is_dir() {
        return Ok(input.is_file() && same_file::is_same_file(input, file).unwrap_or(false));
    }
    let folder = input.canonicalize()?;
    let is_in_folder = |path: &Path| {
        path.canonicalize()
            .is_ok_and(|real| real.starts_with(&folder))
    };
    // The second test finds a file that the folder holds by a symbolic link.
    let is_held = is_in_folder(file) || file.parent().is_some_and(is_in_folder);
    Ok(is_held && oldbailey_corpus::is_read_in_folders(file))
}

pub(super) fn is_same_file(one: io::Result<Handle>, other: io::Result<Handle>) -> bool {
    matches!((one, other), (Ok(one), Ok(other)) if one == other)
}

/// The report owns these tables' columns, so the old header is compared with the new one. Until
/// there is a new one, it is enough that the table is not about documents.
fn is_table_of_results(columns: &[&str], first_line: Option<&str>) -> bool {
    let Some(first_line) = first_line else {
        return columns.contains(&"period") && !columns.contains(&"id");
    };
    let new_columns = split_header(first_line, b',');
    columns
        .iter()
        .all(|old| new_columns.iter().any(|new| new == old))
}

/// A drawing program that saves a figure starts it in its own way.
fn is_own_figure(path: &Path) -> io::Result<bool> {
    const START: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 "#;
    let mut start = Vec::new();
    File::open(path)?
        .take(START.len() as u64)
        .read_to_end(&mut start)?;
    Ok(start == START)
}

/// Even a damaged or newer model counts, since its start shows what it is.
fn is_model(path: &Path) -> io::Result<bool> {
    const ENOUGH_BYTES: u64 = 16;
    let start = File::open(path)?.take(ENOUGH_BYTES);
    Ok(!matches!(Model::read(start), Err(FileProblem::NotAModel)))
}

/// Even a zip that is cut off counts. Office files are zips too, but do not.
fn is_plain_zip(path: &Path) -> io::Result<bool> {
    const OFFICE_MEMBERS: [&str; 2] = ["[Content_Types].xml", "mimetype"];
    let mut file = File::open(path)?;
    let mut start = Vec::new();
    (&mut file).take(2).read_to_end(&mut start)?;
    let is_office_file = zip::ZipArchive::new(io::BufReader::new(file)).is_ok_and(|zip| {
        OFFICE_MEMBERS
            .iter()
            .any(|member| zip.index_for_name(member).is_some())
    });
    Ok(start == b"PK" && !is_office_file)
}
