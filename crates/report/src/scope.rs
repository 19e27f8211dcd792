//! What a run covered and how, in words.
//!
//! The summary, the page, the plots and `run.json` all take their account of the run from here, so
//! that none of them can claim more than was run.

use std::collections::BTreeSet;

use oldbailey_eval::{Matrix, Period, Protocol};

use crate::provenance::{Provenance, broken_decades, decades_of, sessions_phrase};
use crate::words::{capitalised, listed, shortened};
use crate::{learners, names};

#[derive(Debug)]
pub(crate) struct Scope<'a> {
    matrix: &'a Matrix,
    provenance: &'a Provenance,
    /// The periods that were tested, earliest first.
    pub(crate) periods: Vec<Period>,
    /// The seed and the learners' settings, in a sentence or more.
    pub(crate) settings: String,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(matrix: &'a Matrix, provenance: &'a Provenance) -> Self {
        Self {
            matrix,
            provenance,
            periods: matrix.periods.iter().map(|row| row.period).collect(),
            settings: settings(matrix, provenance),
        }
    }

    /// `1830s`; or `1830s (1835)` and the like, if the trials cover only a part of the period.
    pub(crate) fn period(&self, period: Period) -> String {
        let sessions = self.provenance.sessions_in(&[period]);
        let (Some(&first), Some(&last)) = (sessions.first(), sessions.last()) else {
            return full_name(period);
        };
        if first.year() == names::first_year(period) && last.year() == names::last_year(period) {
            return full_name(period);
        }
        match period {
            Period::Range(..) => names::days(first, last),
            Period::Decade(_) if first.year() == last.year() => {
                format!("{period} ({})", first.year())
            }
            Period::Decade(_) => format!("{period} ({} to {})", first.year(), last.year()),
        }
    }

    /// The one period, or `1720s, 1780s and 1830s`.
    pub(crate) fn periods(&self, periods: &[Period]) -> String {
        let mut decades = Vec::new();
        for period in periods {
            if let Period::Decade(year) = period {
                decades.push(*year);
            }
        }
        if periods.len() > 1 && decades.len() == periods.len() {
            return names::decades(&decades);
        }
        let names: Vec<_> = periods.iter().map(|&period| self.period(period)).collect();
        listed(&names)
    }

    /// `Simple larceny, 1830s`.
    pub(crate) fn cell(&self, period: Period, offence: &str) -> String {
        format!("{}, {}", names::offence(offence), self.period(period))
    }

    /// `burglary and killing`, or `5 offences`. `None` if every offence was run.
    pub(crate) fn chosen_offences(&self) -> Option<String> {
        let offences = &self.provenance.offences;
        (!offences.is_empty()).then(|| names::few_offences(offences))
    }

    /// `Every offence, 1670s to 1910s`, or `Burglary and killing, 1780s`.
    pub(crate) fn title(&self) -> String {
        let offences = self.chosen_offences();
        let offences = capitalised(offences.as_deref().unwrap_or("every offence"));
        if self.periods.is_empty() {
            return offences;
        }
        format!("{offences}, {}", self.periods(&self.periods))
    }

    /// `89 sessions, 12 Jan 1780 to 9 Dec 1789`, where the dates are known.
    pub(crate) fn sessions(&self, periods: &[Period]) -> Option<String> {
        let sessions = self.provenance.sessions_in(periods);
        let mut phrase = sessions_phrase(&sessions)?;
        // Decades are named one by one, but a range would hide the ones that it lacks.
        if let [Period::Range(..)] = periods {
            phrase.extend(broken_decades(&sessions));
        }
        Some(phrase)
    }

    /// `subject` as a sentence, with the sessions that `periods` hold.
    pub(crate) fn with_sessions(&self, subject: &str, periods: &[Period]) -> String {
        match self.sessions(periods) {
            Some(sessions) => format!("{subject}: {sessions}."),
            None => format!("{subject}."),
        }
    }

    /// The decade that the learners were trained on before they were tested on `period`, if any.
    pub(crate) fn trained_on(&self, period: Period) -> Option<Period> {
        match self.matrix.protocol {
            Protocol::Transfer => period.decade_before(),
            Protocol::Folds(_) | Protocol::Online => None,
        }
    }

    fn training_periods(&self, periods: &[Period]) -> Vec<Period> {
        let earlier = periods.iter().filter_map(|&period| self.trained_on(period));
        earlier.collect()
    }

    /// How the learners were tested on `periods`, as a sentence.
    pub(crate) fn protocol(&self, periods: &[Period]) -> String {
        match self.matrix.protocol {
            Protocol::Folds(folds) => format!("Cross-validation in {folds} folds."),
            Protocol::Online => "Online: each trial is classified, then learned from.".into(),
            Protocol::Transfer => {
                let trained = self.periods(&self.training_periods(periods));
                let tested = match periods {
                    [only] => self.period(*only),
                    _ => "decade after each".into(),
                };
                format!("Transfer: trained on the {trained}, and tested on the {tested}.")
            }
        }
    }

    /// The settings, the text and any query, which hold whatever the protocol.
    pub(crate) fn conditions(&self) -> String {
        let mut conditions = format!("{} {}", self.settings, self.provenance.text());
        if let Some(query) = &self.provenance.query {
            conditions += &format!(" Only trials that meet {}.", shortened(query, 200));
        }
        conditions
    }

    /// The protocol and the [conditions](Self::conditions).
    pub(crate) fn method(&self, periods: &[Period]) -> String {
        format!("{} {}", self.protocol(periods), self.conditions())
    }

    /// The decades that the trials cover only in part. A lone period says so in its own name.
    pub(crate) fn partial_decades(&self) -> Option<String> {
        if self.periods.len() < 2 {
            return None;
        }
        let mut partial = Vec::new();
        for period in self.periods_used() {
            let name = self.period(period);
            if name != full_name(period) {
                partial.push(name);
            }
        }
        (!partial.is_empty()).then(|| format!("Covered only in part: {}.", listed(&partial)))
    }

    /// The periods that were tested or trained on.
    fn periods_used(&self) -> BTreeSet<Period> {
        let mut used = BTreeSet::from_iter(self.training_periods(&self.periods));
        used.extend(&self.periods);
        used
    }

    /// The offences that were asked for, and that nobody was tried for in the periods tested.
    pub(crate) fn offences_without_trials(&self) -> Vec<&'a str> {
        self.chosen_where(|offence| !self.is_scored(offence) && !self.is_too_small(offence))
    }

    fn chosen_where(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let chosen = self.provenance.offences.iter().map(String::as_str);
        chosen.filter(|offence| is_wanted(offence)).collect()
    }

    fn is_scored(&self, offence: &str) -> bool {
        let mut cells = self.matrix.periods.iter().flat_map(|row| &row.cells);
        cells.any(|cell| cell.offence == offence)
    }

    fn is_too_small(&self, offence: &str) -> bool {
        let mut cells = self.matrix.periods.iter().flat_map(|row| &row.too_small);
        cells.any(|cell| cell.offence == offence)
    }

    /// What was asked for, or read, and has no result: a sentence for each cause.
    pub(crate) fn omissions(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        let absent = self.offences_without_trials();
        if !absent.is_empty() {
            sentences.push(format!("No trials to test: {}.", names::offences(&absent)));
        }
        let rare = self.chosen_where(|it| !self.is_scored(it) && self.is_too_small(it));
        if !rare.is_empty() {
            let rare = names::offences(&rare);
            sentences.push(format!("Too few trials to score: {rare}."));
        }

        let mut read = decades_of(self.provenance.sessions.iter().copied());
        let mut unread = BTreeSet::from_iter(self.provenance.dates.decades.iter().copied());
        unread.retain(|decade| !read.contains(decade));
        if !unread.is_empty() && !read.is_empty() {
            let unread = names::decades(&Vec::from_iter(unread));
            sentences.push(format!("No trials were read from the {unread}."));
        }

        let used = self.periods_used();
        read.retain(|&decade| !used.contains(&Period::Decade(decade)));
        if self.matrix.protocol == Protocol::Transfer && !read.is_empty() {
            let unused = names::decades(&read);
            sentences.push(format!("Not used, for want of a neighbour: the {unused}."));
        }
        sentences
    }

    /// The whole account, in paragraphs.
    pub(crate) fn description(&self) -> Vec<String> {
        let mut paragraphs = vec![
            self.provenance.source(),
            self.with_sessions(&self.title(), &self.periods),
            self.method(&self.periods),
        ];
        let omissions = self.omissions();
        if !omissions.is_empty() {
            paragraphs.push(omissions.join(" "));
        }
        paragraphs.extend(self.provenance.skipped());
        paragraphs
    }
}

fn full_name(period: Period) -> String {
    match period {
        Period::Decade(_) => period.to_string(),
        Period::Range(first, last) => names::days(first, last),
    }
}

/// `Seed 0. Alpha 0.5 and uniform prior for multinomial.` It names no setting that went unused.
fn settings(matrix: &Matrix, provenance: &Provenance) -> String {
    let learners_that = |uses: fn(&str) -> bool| {
        let mut names = matrix.learners.clone();
        names.retain(|name| uses(name));
        listed(&names)
    };
    let with_alpha = learners_that(learners::uses_alpha);
    let with_prior = learners_that(learners::uses_prior);
    let alpha = provenance.settings.alpha;
    let prior = provenance.prior();

    let seed = format!("Seed {}.", provenance.settings.seed);
    if with_alpha.is_empty() {
        seed
    } else if with_prior.is_empty() {
        format!("{seed} Alpha {alpha} for {with_alpha}.")
    } else if with_alpha == with_prior {
        format!("{seed} Alpha {alpha} and {prior} prior for {with_alpha}.")
    } else {
        format!("{seed} Alpha {alpha} for {with_alpha}; {prior} prior for {with_prior}.")
    }
}
