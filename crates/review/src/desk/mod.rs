//! The documents, the project and the learner together: everything that the page can ask for.

mod lists;
mod passage;
mod progress;
mod reading;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oldbailey_corpus::Document;
use oldbailey_themes::Ranker;

use crate::learner::{Learner, Lesson};
use crate::project::Ledger;
use crate::{Error, Imported, Label, Project};

/// The documents to be read.
#[derive(Clone, Debug, Default)]
pub struct Material {
    /// Each with an id of its own.
    pub documents: Vec<Document>,
    /// Where they came from, in a line. A new project keeps it.
    pub description: String,
    /// The credit and licence to show with their text.
    pub credit: Option<String>,
}

/// A project, open on its documents and ready to be read.
pub struct Desk {
    name: String,
    material: Material,
    positions: HashMap<String, usize>,
    project: Mutex<Project>,
    ranker: Arc<Ranker>,
    learner: Learner,
    /// Reading through a search asks for its hits after every key.
    last_search: Mutex<Option<(String, Arc<[usize]>)>>,
}

impl Desk {
    /// Opens the project at `path`, or begins one if there is no such file, and indexes the
    /// documents. `seed` is the ranker's.
    pub fn open(path: &Path, material: Material, seed: u64) -> Result<Self, Error> {
        let documents = &material.documents;
        let project = Project::open_on(path, documents, &material.description)?;
        let texts: Vec<&str> = documents
            .iter()
            .map(|document| document.text.as_str())
            .collect();
        let ranker = Arc::new(Ranker::new(&texts, seed));
        let desk = Self {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            positions: documents
                .iter()
                .map(|document| document.id.clone())
                .zip(0..)
                .collect(),
            material,
            project: Mutex::new(project),
            learner: Learner::start(Arc::clone(&ranker)),
            ranker,
            last_search: Mutex::default(),
        };
        desk.consult(|_| ())?;
        Ok(desk)
    }

    /// Adds labels and notes made elsewhere, at most one [`Label`] a document. If any has an
    /// unknown id or contradicts the project, none is added.
    pub fn import(&self, labels: &[Label]) -> Result<Imported, Error> {
        let labels = labels
            .iter()
            .map(|label| Ok((self.document(&label.id)?, label)));
        let imported = self
            .project()
            .import(&labels.collect::<Result<Vec<_>, Error>>()?)?;
        self.consult(|_| imported)
    }

    /// See [`Project::export`].
    pub fn export(&self) -> Result<Vec<u8>, Error> {
        self.project().export()
    }

    pub(crate) fn identity(&self) -> Result<String, Error> {
        self.consult(|ledger| ledger.identity.clone())
    }

    fn project(&self) -> MutexGuard<'_, Project> {
        self.project.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Looks at the present state, and has the learner follow it, whichever server changed it.
    fn consult<T>(&self, look: impl FnOnce(&Ledger) -> T) -> Result<T, Error> {
        let mut project = self.project();
        let ledger = project.ledger()?;
        self.learner
            .teach(ledger.labels_changed, || self.lesson(ledger));
        Ok(look(ledger))
    }

    fn lesson(&self, ledger: &Ledger) -> Lesson {
        let placed = |(id, relevant)| Some((*self.positions.get(id)?, relevant));
        let queries = Vec::from_iter(ledger.fruitful_queries());
        Lesson {
            version: ledger.labels_changed,
            labels: ledger.labels().filter_map(placed).collect(),
            query: (!queries.is_empty()).then(|| queries.join(" ")),
        }
    }

    fn document(&self, id: &str) -> Result<&Document, Error> {
        Ok(&self.material.documents[self.position(id)?])
    }

    fn position(&self, id: &str) -> Result<usize, Error> {
        self.positions
            .get(id)
            .copied()
            .ok_or_else(|| Error::UnknownId(id.to_owned()))
    }

    fn hits(&self, query: &str) -> Arc<[usize]> {
        let mut last = self
            .last_search
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(asked, _)| asked != query);
        let search = || (query.to_owned(), self.ranker.search(query).into());
        Arc::clone(&last.get_or_insert_with(search).1)
    }
}
