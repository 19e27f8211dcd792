//! Another reader's labels: where they differ from the project's, and bringing them in once that is settled.

use std::fs;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use oldbailey_corpus::Encoding;
use oldbailey_report::theme::ComparisonReport;
use oldbailey_themes::{Comparison, LabelTable, MatchedLabels};
use serde::{Deserialize, Serialize};

use super::Desk;
use super::heading::{Heading, Listed};
use crate::error::Error;
use crate::project::{Project, labels_of};
use crate::session::Settlements;

/// A table of labels or a project, from the reader's own disk.
#[derive(Deserialize)]
pub(crate) struct Upload {
    name: String,
    /// In base 64.
    bytes: String,
}

#[derive(Deserialize)]
pub(crate) struct SettleRequest {
    #[serde(flatten)]
    file: Upload,
    settlements: Settlements,
}

#[derive(Serialize)]
pub(crate) struct ShownComparison {
    agreement: String,
    /// How many of their labels are for documents that have none here.
    new: usize,
    disagreements: Vec<ShownDisagreement>,
    csv: String,
}

#[derive(Serialize)]
struct ShownDisagreement {
    #[serde(flatten)]
    listed: Listed,
    their_quotations: Vec<String>,
    their_note: String,
}

impl Desk {
    pub(crate) fn compare(&self, upload: Upload) -> Result<ShownComparison, Error> {
        let collection = &self.catalogue.collection;
        let theirs = self.match_upload(&upload)?;
        let own = self.with_view(|view| labels_of(view.state, "this project"))?;
        let own = self.match_table(own.about(|id| self.catalogue.find(id).is_some()))?;
        let comparison = Comparison::new(collection, &own, &theirs)?;

        let mut disagreements = Vec::new();
        for disputed in &comparison.disputed {
            disagreements.push(ShownDisagreement {
                listed: Listed {
                    heading: Heading::of_document(&disputed.second.document),
                    status: self.status_at(disputed.position)?,
                },
                their_quotations: disputed.second.quotations.clone(),
                their_note: disputed.second.note.clone(),
            });
        }
        let mut agreement = comparison.agreement.to_string();
        if theirs.unchecked() > 0 {
            agreement +=
                " Their labels go by row number alone, and are right only if no row has moved.";
        }
        Ok(ShownComparison {
            agreement,
            new: theirs.judgements().len() - comparison.agreement.documents(),
            disagreements,
            csv: ComparisonReport(&comparison).sheet().to_csv(),
        })
    }

    /// Imports all the labels, or none if a disagreement is left. Returns how many are new or changed.
    pub(crate) fn settle(&self, request: SettleRequest) -> Result<usize, Error> {
        let theirs = self.match_upload(&request.file)?;
        let imported =
            self.session()
                .import(theirs.labels(), &theirs.judgements(), &request.settlements);
        self.update_ranking()?;
        match imported {
            Err(conflict @ Error::ImportConflict { .. }) => {
                Err(Error::Overtaken(conflict.to_string()))
            }
            other => Ok(other?.added),
        }
    }

    fn match_upload(&self, upload: &Upload) -> Result<MatchedLabels, Error> {
        self.match_table(upload.read()?)
    }

    fn match_table(&self, table: LabelTable) -> Result<MatchedLabels, Error> {
        let matched = MatchedLabels::in_collection(&[table], &self.catalogue.collection);
        matched.map_err(|error| Error::Refused(error.to_string()))
    }
}

impl Upload {
    /// The readers take paths, so it is written to a temporary folder. Only its extension goes there.
    fn read(&self) -> Result<LabelTable, Error> {
        let bytes = BASE64_STANDARD
            .decode(&self.bytes)
            .map_err(Error::refused)?;
        let folder = tempfile::tempdir().map_err(Error::refused)?;
        let extension = Path::new(&self.name).extension().unwrap_or_default();
        let extension = extension
            .to_string_lossy()
            .replace(|it: char| !it.is_ascii_alphanumeric(), "");
        let path = folder.path().join("labels").with_extension(extension);
        fs::write(&path, bytes).map_err(Error::refused)?;

        let table = if Project::is_project(&path) {
            let labels = Project::open(&path).and_then(|mut it| it.labels(&self.name));
            labels.map_err(|error| error.to_string())
        } else {
            LabelTable::read(&path, Encoding::default()).map_err(|error| error.to_string())
        };
        let in_own_name =
            |message: String| message.replace(&path.display().to_string(), &self.name);
        Ok(table
            .map_err(|it| Error::Refused(in_own_name(it)))?
            .named(&self.name))
    }
}
