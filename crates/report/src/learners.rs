//! What the report says of a learner, which it knows only by name. A matrix may have names of its
//! maker's own, of which nothing is said.

use oldbailey_eval::Learner;

/// Whether a learner is one of the yardsticks that never read the text.
pub(crate) fn is_yardstick(name: &str) -> bool {
    name.parse().is_ok_and(|it: Learner| !it.reads_text())
}

pub(crate) fn uses_alpha(name: &str) -> bool {
    name.parse().is_ok_and(Learner::uses_alpha)
}

pub(crate) fn uses_prior(name: &str) -> bool {
    name.parse().is_ok_and(Learner::uses_prior)
}

pub(crate) fn description(name: &str) -> String {
    name.parse().map(Learner::description).unwrap_or_default()
}
