//! What to run.

use oldbailey_classifier::{Learner, Settings};

use crate::error::Error;
use crate::period::Period;
use crate::results::{FEWEST_POSITIVES, Protocol};

/// A run of learners over periods and offences.
///
/// A cell's figures depend only on its period's trials, the learner, the protocol and the
/// settings: not on the other cells or learners, and not on the number of threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    /// The learners; by default Turkel's seven, `multinomial` and `nbsvm`.
    pub learners: Vec<Learner>,
    /// Their settings. The seed also deals the folds.
    pub settings: Settings,
    /// How they are tested; by default on ten folds.
    pub protocol: Protocol,
    /// The one period to run, in place of every decade.
    pub period: Option<Period>,
    /// The offences and categories whose cells to show; all of them if empty.
    pub offences: Vec<String>,
    /// Values of K at which to run the `tfidf` learners as well.
    pub sweep: Vec<usize>,
    /// Numbers of trials for a learning curve, which trains on a period's first trials and
    /// searches the rest.
    pub learning_curve: Vec<usize>,
}

impl Default for Experiment {
    fn default() -> Self {
        let mut learners = Learner::TURKEL.to_vec();
        learners.extend([Learner::Multinomial, Learner::NbSvm]);
        Self {
            learners,
            settings: Settings::default(),
            protocol: Protocol::Folds(10),
            period: None,
            offences: Vec::new(),
            sweep: Vec::new(),
            learning_curve: Vec::new(),
        }
    }
}

impl Experiment {
    /// A cell with fewer trials than this is listed, but not run.
    pub const FEWEST_POSITIVES: usize = FEWEST_POSITIVES;

    /// Checks what can be checked without any trials.
    ///
    /// # Errors
    /// If there are no learners, or one can't run under the protocol.
    pub fn check(&self) -> Result<(), Error> {
        if self.learners.is_empty() {
            return Err(Error::NoLearners);
        }
        if self.protocol == Protocol::Online {
            for learner in &self.learners {
                learner.check_online()?;
            }
        }
        if self.protocol == Protocol::Transfer && self.period.is_some() {
            return Err(Error::NoNextDecade);
        }
        Ok(())
    }

    pub(super) fn wants(&self, offence: &str) -> bool {
        self.offences.is_empty() || self.offences.iter().any(|wanted| wanted == offence)
    }
}
