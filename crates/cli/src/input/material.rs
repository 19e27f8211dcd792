//! How a project and a caption describe the documents that were read.

use anyhow::Result;
use oldbailey_corpus::download::CREDIT;
use oldbailey_index::Collection;
use oldbailey_report::theme::Subject;
use oldbailey_review::Material;

use super::args::InputArgs;
use crate::context::Context;
use crate::terminal::list_first;

const MOST_INPUTS_LISTED: usize = 3;

/// The collection as a project takes it.
pub(crate) fn material(
    collection: Collection,
    input: &InputArgs,
    context: &Context,
) -> Result<Material> {
    let inputs = input_names(input, context)?;
    Ok(Material {
        description: describe(&inputs, input)?,
        inputs,
        invented: collection.is_invented(),
        credit: credit(&collection)?,
        documents: collection,
    })
}

/// The collection as a caption names it.
pub(super) fn subject(
    collection: &Collection,
    input: &InputArgs,
    context: &Context,
) -> Result<Subject> {
    let description = describe(&input_names(input, context)?, input)?;
    Ok(Subject::of(collection, description))
}

/// Without their folders, since a project may be shared.
fn input_names(input: &InputArgs, context: &Context) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in input.paths(context)? {
        let name = path.file_name().unwrap_or(path.as_os_str());
        names.push(name.display().to_string());
    }
    Ok(names)
}

/// The inputs' names, and what narrowed them.
fn describe(names: &[String], input: &InputArgs) -> Result<String> {
    let mut parts = vec![list_first(names, MOST_INPUTS_LISTED)];
    let dates = input.dates()?;
    if !dates.is_all() {
        // A whole year is written as the user wrote it.
        parts.push(
            dates
                .to_string()
                .replace("-01-01", "")
                .replace("-12-31", ""),
        );
    }
    if !input.offences.is_empty() {
        parts.push(format!("--offences {}", input.offences.join(",")));
    }
    if !input.condition().is_empty() {
        parts.push(format!("--where {}", input.condition()));
    }
    if let Some(hide) = input.hide {
        parts.push(format!("--hide {hide}"));
    }
    Ok(parts.join(", "))
}

/// Goes by the links, so that trials keep their credit when they come as a table.
fn credit(collection: &Collection) -> Result<Option<String>> {
    if collection.is_invented() {
        let notice = "These trials are invented: they are a sample to try the program on.";
        return Ok(Some(notice.to_owned()));
    }
    for position in 0..collection.len() {
        let link = collection.details(position)?.link.unwrap_or_default();
        if link.contains("oldbaileyonline.org/") {
            return Ok(Some(CREDIT.to_owned()));
        }
    }
    Ok(None)
}
