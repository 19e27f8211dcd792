//! The documents, the project and the ranker together: everything that the page can ask for.

mod audits;
mod charge;
mod comparison;
mod concordance;
mod dates;
mod decisions;
mod estimates;
mod exports;
mod heading;
mod highlights;
mod history;
mod hits;
mod keywords;
mod leads;
mod listing;
mod marks;
mod places;
mod progress;
mod ranking;
mod reading;
mod runs;
mod searches;
mod shown_leads;
mod shown_sheet;
mod source;
mod spans;
mod status;
mod tables;
mod welcome;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oldbailey_index::Query;
use oldbailey_themes::{Judgement, Label, Ranker};

use self::hits::Hits;
use self::places::MarkPlaces;
use self::ranking::{BackgroundRanker, Labelled, TrainingSet};
use crate::error::Error;
use crate::project::export_csv;
use crate::session::{
    Catalogue, Filters, Imported, Material, Opened, Scope, Session, Settlements, View,
};

/// From this many finds on, the ranking no longer leans on the searches that led to them.
const ENOUGH_FINDS: usize = 10;

/// A project, open on its documents and ready to be read.
pub struct Desk {
    name: String,
    /// Tells this project, on these texts, from any other that a server may have open later.
    identity: String,
    catalogue: Arc<Catalogue>,
    session: Mutex<Session>,
    ranker: Arc<Ranker>,
    places: Arc<MarkPlaces>,
    background: BackgroundRanker,
    last_hits: Mutex<Option<Arc<Hits>>>,
    last_scope: Mutex<Option<Arc<Scope>>>,
}

impl Desk {
    /// Opens the project at `path`, or begins one if there is no such file, and indexes the
    /// documents. `seed` is the ranker's.
    ///
    /// The documents may be another period or subset than last time, but not unrelated ones. A
    /// file from an earlier release is copied, and then upgraded. See [`opened`](Self::opened).
    pub fn open(path: &Path, material: Material, seed: u64) -> Result<Self, Error> {
        let catalogue = Arc::new(Catalogue::new(material)?);
        let mut session = Session::open(path, Arc::clone(&catalogue))?;
        let project_identity = &session.view()?.state.identity;
        let identity = format!("{project_identity}-{:016x}", catalogue.digest_of_texts());

        let ranker = Arc::new(Ranker::of(&catalogue.collection, seed)?);
        let places = Arc::new(MarkPlaces::new(catalogue.collection.clone()));
        let name = path.file_stem().unwrap_or_default();
        let desk = Self {
            name: name.to_string_lossy().into_owned(),
            identity,
            catalogue,
            session: Mutex::new(session),
            background: BackgroundRanker::start(Arc::clone(&ranker), Arc::clone(&places)),
            ranker,
            places,
            last_hits: Mutex::default(),
            last_scope: Mutex::default(),
        };
        desk.update_ranking()?;
        Ok(desk)
    }

    /// How the project and the documents were found to fit together.
    pub fn opened(&self) -> Opened {
        self.session().opened.clone()
    }

    /// Adds labels and notes made elsewhere, at most one [`Label`] a document. If any has an
    /// unknown id or contradicts the project, none is added, and the error lists every contradiction.
    pub fn import(&self, labels: &[Label]) -> Result<Imported, Error> {
        self.import_with_marks(labels, &[])
    }

    /// [`import`](Self::import), with the marks that `judgements` have for the documents which
    /// are labelled relevant. [`MatchedLabels`](oldbailey_themes::MatchedLabels) gives both lists.
    /// A mark that the project has, or had until the reader removed it, is not added again.
    pub fn import_with_marks(
        &self,
        labels: &[Label],
        judgements: &[Judgement],
    ) -> Result<Imported, Error> {
        let imported = self
            .session()
            .import(labels, judgements, &Settlements::new())?;
        self.update_ranking()?;
        Ok(imported)
    }

    /// See [`Project::export`](crate::Project::export).
    pub fn export(&self) -> Result<Vec<u8>, Error> {
        self.with_view(|view| export_csv(view.state))
    }

    pub(crate) fn identity(&self) -> &str {
        &self.identity
    }

    /// Every request names its filters, so the documents that met the last ones are kept.
    pub(crate) fn scope(&self, filters: Filters) -> Result<Arc<Scope>, Error> {
        let mut last = self
            .last_scope
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(scope) = last.as_ref().filter(|scope| scope.filters == filters) {
            return Ok(Arc::clone(scope));
        }
        let scope = Scope::new(&self.catalogue, filters)?;
        Ok(Arc::clone(last.insert(Arc::new(scope))))
    }

    /// What the reader has said of each document of the scope that she has read, with its marks.
    fn judgements(&self, scope: &Scope) -> Result<Vec<Judgement>, Error> {
        let mut labels = self.with_view(labelled)?;
        labels.retain(|label| scope.has(label.position));
        Ok(labels.iter().map(|it| it.judgement(&self.places)).collect())
    }

    fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Looks at the present state, and has the ranking follow it, whichever server changed it.
    fn with_view<T>(&self, look: impl FnOnce(View) -> T) -> Result<T, Error> {
        let mut session = self.session();
        let view = session.view()?;
        let version = view.state.labels_changed;
        self.background.request(version, || training_set(view));
        Ok(look(view))
    }

    fn update_ranking(&self) -> Result<(), Error> {
        self.with_view(|_| ())
    }
}

fn labelled(view: View) -> Vec<Labelled> {
    let mut labels = Vec::new();
    for open in view.open_records() {
        if let Some(is_relevant) = open.record.label() {
            labels.push(Labelled {
                position: open.position,
                is_relevant,
                marks: open.record.marks_if_relevant().cloned().collect(),
            });
        }
    }
    labels
}

fn training_set(view: View) -> TrainingSet {
    let labels = labelled(view);
    // The reader's own words for the theme help until her finds can speak for themselves.
    let mut queries = Vec::new();
    if labels.iter().filter(|it| it.is_relevant).count() < ENOUGH_FINDS {
        let parsed = view.queries_with_finds().into_iter().flat_map(Query::parse);
        queries.extend(parsed.map(Query::with_any_word));
    }
    TrainingSet {
        labels,
        query: (!queries.is_empty()).then(|| Query::any(queries)),
    }
}
