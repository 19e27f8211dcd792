//! Runs the matrix with a progress bar, and Turkel's own cell beside it.

use std::thread;

use anyhow::Result;
use oldbailey_corpus::{Decade, Trial};
use oldbailey_eval::{Experiment, Matrix, Period};

use crate::terminal;

const TURKELS_OFFENCE: &str = "theft/simpleLarceny";

pub(super) struct Matrices {
    pub(super) matrix: Matrix,
    /// Simple larceny in Turkel's period, for his plot, if the run is of every offence by decades.
    pub(super) turkels: Option<Matrix>,
}

impl Matrices {
    pub(super) fn at_once(experiment: &Experiment, trials: &[Trial]) -> Result<Self> {
        let (matrix, turkels) = rayon::join(
            || experiment.run_with_progress(trials, progress_bar()),
            || turkels_cell(experiment, trials),
        );
        let matrix = matrix?;
        Ok(Self { matrix, turkels })
    }

    pub(super) fn by_decade(
        experiment: &Experiment,
        decades: impl Iterator<Item = Result<Decade>>,
    ) -> Result<Self> {
        thread::scope(|scope| {
            let mut running = None;
            let decades = decades.inspect(|decade| {
                let trials = decade.iter().flat_map(|it| &it.trials);
                let his = trials.filter(|trial| Period::TURKEL.contains(trial.date));
                let mut his = his.peekable();
                if features_turkel(experiment) && his.peek().is_some() {
                    let his: Vec<Trial> = his.cloned().collect();
                    running = Some(scope.spawn(move || turkels_cell(experiment, &his)));
                }
            });
            let matrix = experiment.run_by_decade(decades, progress_bar())?;
            let turkels = running.and_then(|it| it.join().expect("the cell's thread has finished"));
            Ok(Self { matrix, turkels })
        })
    }
}

/// Takes each share of the work as it is done. The bar goes when this is dropped.
fn progress_bar() -> impl Fn(f64) + Send + Sync {
    const STEPS: f64 = 1e9;
    let bar = terminal::percent_bar("Testing", STEPS as u64);
    move |share| bar.inc((share * STEPS) as u64)
}

fn features_turkel(experiment: &Experiment) -> bool {
    experiment.period.is_none() && experiment.offences.is_empty()
}

fn turkels_cell(experiment: &Experiment, trials: &[Trial]) -> Option<Matrix> {
    if !features_turkel(experiment) {
        return None;
    }
    let turkels = Experiment {
        period: Some(Period::TURKEL),
        offences: vec![TURKELS_OFFENCE.to_owned()],
        sweep: Vec::new(),
        learning_curve: Vec::new(),
        ..experiment.clone()
    };
    // It fails only if these trials or this protocol don't reach that cell; another is then shown.
    turkels.run(trials).ok()
}
