//! Opening a project on documents that need not be those of last time.

use std::path::PathBuf;

use super::view::View;
use crate::error::Error;
use crate::project::Record;
use crate::project::schema::v2::{Citation, Corpus, Event, Origin};

/// What the reader should be told about how the project and the documents fit together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opened {
    /// Where a file from an earlier release was copied before it was upgraded.
    pub old_copy: Option<PathBuf>,
    /// The ids of decided documents whose text has changed since. The decisions stand.
    pub changed: Vec<String>,
    /// The row numbers of decided documents whose text is in no row now. The decisions are kept,
    /// but apply to no row.
    pub set_aside: Vec<String>,
    /// How many decisions and notes have followed their documents to other row numbers.
    pub moved: usize,
    /// How many decisions and notes are about other documents, such as those of another period.
    pub elsewhere: usize,
}

/// Checks that the documents belong with the project, and adds the events that bring it up to date.
pub(super) fn open(view: View, events: &mut Vec<Event>) -> Result<Opened, Error> {
    check_related(view)?;

    let corpus = &view.catalogue.corpus;
    if view.state.corpora.last() != Some(corpus) {
        events.push(Event::Open {
            corpus: corpus.clone(),
        });
    }
    let mut opened = Opened::default();
    for record in &view.state.records {
        if let Some(citation) = updated_citation(view, record)
            && record.citation.as_ref() != Some(&citation)
        {
            events.push(Event::Cite {
                document: record.key.clone(),
                citation,
            });
        }
        if !record.has_work() {
            continue;
        }
        let id = view.id(record).to_owned();
        match view.position(record) {
            Some(position) if view.has_changed(position) => opened.changed.push(id),
            Some(_) => opened.moved += usize::from(id != record.id()),
            None if has_lost_its_id(view, record) => opened.set_aside.push(id),
            None => opened.elsewhere += 1,
        }
    }
    Ok(opened)
}

/// Whether the record's document is not open, and another document has its id.
fn has_lost_its_id(view: View, record: &Record) -> bool {
    view.position(record).is_none() && view.catalogue.find(record.id()).is_some()
}

/// The citation that an export should give from now on, if the open documents say anything of it.
fn updated_citation(view: View, record: &Record) -> Option<Citation> {
    let Some(position) = view.position(record) else {
        if !has_lost_its_id(view, record) {
            return None;
        }
        // An export with the old number would give the label to the row that has it now.
        let mut citation = record.citation.clone()?;
        citation.id = format!("formerly {}", citation.id);
        if citation.origin != Origin::Unknown {
            citation.origin = Origin::Numbered;
        }
        return Some(citation);
    };

    let mut citation = view.catalogue.citation(position);
    let Some(cited) = &record.citation else {
        return Some(citation);
    };
    if cited.origin == Origin::Trial {
        citation.origin = Origin::Trial;
    }
    // A changed text stays known as changed until the reader decides again, and a trial keeps its
    // opening whatever is hidden.
    if cited.origin == Origin::Trial || view.has_changed(position) {
        citation.opening = cited.opening.clone();
        citation.text = cited.text;
        citation.has_copies = cited.has_copies;
    }
    citation.has_copies |= cited.has_copies;
    Some(citation)
}

fn check_related(view: View) -> Result<(), Error> {
    let Some(difference) = find_difference(view) else {
        return Ok(());
    };
    let begun_on = &view.state.corpora[0].population;
    Err(Error::OtherCorpus {
        begun_on: format!(
            "{} documents ({})",
            begun_on.documents, begun_on.description
        ),
        difference,
    })
}

/// Why the open documents can't be taken for the project's, if they can't.
fn find_difference(view: View) -> Option<String> {
    let View { state, matches, .. } = view;
    let present = &view.catalogue.corpus;
    let last = state.corpora.last()?;
    let is_schema_1 = last.schema_1_texts.is_some();
    // An empty schema 1 project has too little to judge by, and nothing to lose.
    if matches.is_schema_1_corpus || (is_schema_1 && state.records.is_empty()) {
        return None;
    }
    if let Some(index) = matches.ambiguous {
        return Some(format!(
            "this input is not quite the same, and several rows begin as row {} did",
            state.records[index].key
        ));
    }

    let has_same_input =
        |corpus: &Corpus| corpus.inputs.iter().any(|it| present.inputs.contains(it));
    let shares_an_input = state.corpora.iter().any(has_same_input);
    // Schema 1 did not record this, so its flag is a guess from the input's name.
    if last.invented != present.invented && !(is_schema_1 && shares_an_input) {
        return Some("the invented sample can't share a project with other documents".to_owned());
    }
    if present.trials && has_been_on_trials(view) {
        return None;
    }

    let (mut changed, mut unchanged) = (Vec::new(), 0);
    for open in view.open_records() {
        if view.has_changed(open.position) {
            changed.push(open.record.id());
        } else if open.record.citation.is_some() {
            unchanged += 1;
        }
    }
    let shares = state.corpora.iter().map(|it| share_still_open(view, it));
    let share = shares.fold(0.0, f64::max);
    if changed.len() > unchanged && share < 0.5 {
        return Some(format!(
            "this input has other text under the same ids, such as {:?}",
            changed[0]
        ));
    }

    let reuses_ids = state.records.iter().any(|it| has_lost_its_id(view, it));
    if unchanged > 0 || share > 0.0 || (shares_an_input && !reuses_ids) {
        return None;
    }
    Some(format!(
        "this input's {} have nothing in common with them",
        present.population.documents
    ))
}

fn has_been_on_trials(view: View) -> bool {
    let mut citations = view.state.records.iter().flat_map(|it| &it.citation);
    view.state.corpora.iter().any(|corpus| corpus.trials)
        || citations.any(|citation| citation.origin == Origin::Trial)
}

/// About how much of an earlier corpus is among the open documents, or of them in it if they are
/// fewer.
fn share_still_open(view: View, earlier: &Corpus) -> f64 {
    if earlier.sample.is_empty() {
        return 0.0;
    }
    let mut still_open = 0;
    for &digest in &earlier.sample {
        still_open += usize::from(!view.catalogue.with_text(digest).is_empty());
    }
    let in_common = still_open * earlier.population.documents / earlier.sample.len();
    let smaller = earlier
        .population
        .documents
        .min(view.catalogue.documents.len());
    in_common as f64 / smaller.max(1) as f64
}
