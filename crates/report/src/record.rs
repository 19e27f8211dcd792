//! A run's scope and settings as JSON, for `run.json`.

use oldbailey_eval::Protocol;
use serde_json::{Value, json};

use crate::provenance::Provenance;
use crate::run::Run;

impl Provenance {
    /// The part of `run.json` that holds whatever was run: the corpus and what was asked for.
    pub fn record(&self) -> Value {
        let kind = if self.invented {
            "the invented sample, not real trials"
        } else {
            "sessions papers"
        };
        let mut hidden = Vec::new();
        if self.hide.charge {
            hidden.push("charge");
        }
        if self.hide.names {
            hidden.push("names");
        }
        json!({
            "version": self.version,
            "corpus": {
                "kind": kind,
                "invented": self.invented,
                "fingerprint": self.fingerprint,
                "trials": self.trials,
                "papers": self.files,
                "first_session": self.sessions.first(),
                "last_session": self.sessions.last(),
                "skipped_files": self.skipped_files,
            },
            "settings": {
                "seed": self.settings.seed,
                "hide": hidden,
                "decades": self.dates.decades,
                "from": self.dates.from,
                "to": self.dates.to,
                "offences": self.offences,
                "where": self.query,
            },
        })
    }
}

/// The provenance's record, with what the matrix adds to it.
pub(crate) fn of_run(run: &Run) -> Value {
    let mut record = run.provenance.record();
    let (protocol, folds) = match run.matrix.protocol {
        Protocol::Folds(folds) => ("folds", Some(folds)),
        Protocol::Online => ("online", None),
        Protocol::Transfer => ("transfer", None),
    };
    let settings = &mut record["settings"];
    settings["protocol"] = json!(protocol);
    settings["folds"] = json!(folds);
    settings["learners"] = json!(run.matrix.learners);
    settings["alpha"] = json!(run.provenance.settings.alpha);
    settings["prior"] = json!(run.provenance.prior());

    let mut periods = Vec::new();
    let mut too_small = Vec::new();
    for row in &run.matrix.periods {
        let sessions = run.provenance.sessions_in(&[row.period]);
        periods.push(json!({
            "period": row.period,
            "trials": row.trials,
            "first_session": sessions.first(),
            "last_session": sessions.last(),
            "trained_on": run.scope.trained_on(row.period),
        }));
        for cell in &row.too_small {
            too_small.push(json!({
                "period": row.period,
                "offence": cell.offence,
                "positives": cell.positives,
            }));
        }
    }
    record["description"] = json!(run.scope.description());
    record["periods"] = json!(periods);
    record["cells"] = json!(run.cells.len());
    record["too_small"] = json!(too_small);
    record["offences_without_trials"] = json!(run.scope.offences_without_trials());
    if let Some(view) = run.featured {
        record["featured"] = json!({
            "period": view.period,
            "offence": view.cell.offence,
            "in_matrix": run.extra_cell().is_none(),
        });
    }
    record
}
