//! Where a run's results came from: for the report, and for `run.json`.

use anyhow::Result;
use oldbailey_corpus::Corpus;
use oldbailey_eval::{Experiment, Matrix};
use oldbailey_report::Provenance;
use serde_json::{Value, json};

use super::{Args, ProtocolName};

impl Args {
    pub(super) fn provenance(&self, corpus: &Corpus) -> Result<Provenance> {
        let hide = self.input.hide.unwrap_or_default();
        let hidden = [(hide.charge, "charge"), (hide.names, "names")]
            .into_iter()
            .filter(|it| it.0);
        let mut skipped_files: Vec<_> = corpus.skipped.iter().map(ToString::to_string).collect();
        skipped_files.sort();
        Ok(Provenance {
            invented: corpus.is_invented(),
            trials: corpus.trials.len(),
            files: corpus.papers,
            fingerprint: corpus.fingerprint(),
            seed: self.test.settings.settings()?.seed,
            hidden: hidden.map(|it| it.1.to_owned()).collect(),
            skipped_files,
            version: env!("CARGO_PKG_VERSION").to_owned(),
        })
    }

    /// What `run.json` says.
    pub(super) fn record(
        &self,
        source: &Provenance,
        run: Option<(&Experiment, &Matrix)>,
    ) -> Result<Value> {
        let dates = self.input.dates()?;
        let mut record = json!({
            "version": source.version,
            "corpus": {
                "kind": if source.invented { "the invented sample, not real trials" } else { "sessions papers" },
                "invented": source.invented,
                "fingerprint": source.fingerprint,
                "trials": source.trials,
                "papers": source.files,
                "skipped_files": source.skipped_files,
            },
            "settings": {
                "protocol": self.protocol,
                "seed": source.seed,
                "hide": source.hidden,
                "decades": dates.decades,
                "from": dates.from,
                "to": dates.to,
            },
        });
        let Some((experiment, matrix)) = run else {
            return Ok(record);
        };
        let settings = &mut record["settings"];
        settings["learners"] = json!(matrix.learners);
        settings["offences"] = json!(experiment.offences);
        settings["folds"] =
            json!((self.protocol == ProtocolName::Folds).then_some(self.test.folds));
        settings["alpha"] = json!(experiment.settings.alpha);
        settings["prior"] = format!("{:?}", experiment.settings.prior)
            .to_lowercase()
            .into();
        settings["sweep"] = json!(experiment.sweep);
        settings["learning_curve"] = json!(experiment.learning_curve);
        record["cells"] = matrix
            .periods
            .iter()
            .map(|row| row.cells.len())
            .sum::<usize>()
            .into();
        let too_small = matrix.periods.iter().flat_map(|row| {
            row.too_small.iter().map(|it| json!({ "period": row.period, "offence": it.offence, "positives": it.positives }))
        });
        record["too_small"] = too_small.collect();
        Ok(record)
    }
}
