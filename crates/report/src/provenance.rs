//! What a run was given and what it was asked for.

use std::collections::BTreeSet;

use jiff::civil::Date;
use oldbailey_corpus::{BadFile, Dates, Hide, Inventory};
use oldbailey_eval::{Marking, Period, Replay, Settings, Simulation};

use crate::names;
use crate::numbers::counted;
use crate::words::printable;

/// What a matrix was computed from. It has no paths or times, so equal runs give equal reports.
///
/// Whatever a report says of its scope and settings comes from this and from the matrix.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    /// Whether the trials are the invented sample, not the real Proceedings.
    pub invented: bool,
    /// How many trials were read.
    pub trials: usize,
    /// How many files they came from.
    pub files: usize,
    /// The days on which their sessions began. They show when a period is covered only in part.
    pub sessions: BTreeSet<Date>,
    /// A digest of the trials.
    pub fingerprint: String,
    /// The files that could not be read, and were passed over.
    pub skipped_files: Vec<String>,
    /// The dates that were asked for.
    pub dates: Dates,
    /// The offences and categories that were asked for; all of them if empty.
    pub offences: Vec<String>,
    /// The query that chose the trials, if there was one.
    pub query: Option<String>,
    /// What was left out of the text.
    pub hide: Hide,
    /// The learners' settings, and the seed.
    pub settings: Settings,
    /// The version of the program.
    pub version: String,
}

impl Provenance {
    /// Describes some trials. What was asked for, and the settings, are left at their defaults.
    pub fn of_inventory(inventory: &Inventory, skipped: &[BadFile]) -> Self {
        let mut skipped_files: Vec<_> = skipped.iter().map(without_folders).collect();
        skipped_files.sort();
        Self {
            invented: inventory.invented,
            trials: inventory.trials,
            files: inventory.files(),
            sessions: inventory.sessions.clone(),
            fingerprint: inventory.fingerprint(),
            skipped_files,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            ..Self::default()
        }
    }

    /// Whether there are trials from every year of `period`, and no query has thinned them.
    pub fn covers(&self, period: Period) -> bool {
        let sessions = self.sessions_in(&[period]);
        let mut years = names::first_year(period)..=names::last_year(period);
        self.query.is_none() && years.all(|year| sessions.iter().any(|day| day.year() == year))
    }

    /// What a replay of the reading loop covered and how, in sentences.
    pub fn describe_reading(&self, simulation: &Simulation, searches: &[Replay]) -> Vec<String> {
        let periods = BTreeSet::from_iter(searches.iter().filter_map(|search| search.period));
        let sessions = self.sessions_in(&Vec::from_iter(periods));
        let offences = BTreeSet::from_iter(searches.iter().map(|search| search.label.as_str()));
        let mut passed_over = self.offences.clone();
        passed_over.retain(|offence| !offences.contains(offence.as_str()));

        let mut searched = format!(
            "Searched for {}",
            names::few_offences(&Vec::from_iter(offences))
        );
        if let Some(dates) = sessions_phrase(&sessions) {
            searched += &format!(": {dates}");
            searched.extend(broken_decades(&sessions));
        }
        let starts = counted(simulation.starts, "start");
        let mut sentences = vec![
            self.source(),
            format!("{searched}."),
            format!(
                "{starts} for each. Seed {}. {}",
                simulation.seed,
                self.text()
            ),
        ];
        if simulation.marking == Marking::Offered {
            sentences.push("The reader marks whatever passage is offered.".to_owned());
        }
        if !passed_over.is_empty() {
            let offences = names::offences(&passed_over);
            sentences.push(format!("Too few trials to search for: {offences}."));
        }
        sentences.extend(self.skipped());
        sentences
    }

    /// The sessions that fall in any of `periods`, earliest first.
    pub(crate) fn sessions_in(&self, periods: &[Period]) -> Vec<Date> {
        let (Some(&first), Some(&last)) = (periods.first(), periods.last()) else {
            return Vec::new();
        };
        // Every plot asks, so the other years are not looked at.
        let start = Date::new(names::first_year(first), 1, 1).unwrap_or(Date::MIN);
        self.sessions
            .range(start..)
            .copied()
            .take_while(|day| day.year() <= names::last_year(last))
            .filter(|&day| periods.iter().any(|period| period.contains(day)))
            .collect()
    }

    /// `1,500 trials in 30 files`.
    pub(crate) fn extent(&self) -> String {
        let trials = counted(self.trials, "trial");
        let extent = format!("{trials} in {}", counted(self.files, "file"));
        match &self.query {
            Some(query) => format!("{extent}, chosen by the query {}", printable(query)),
            None => extent,
        }
    }

    pub(crate) fn source(&self) -> String {
        if self.invented {
            format!("INVENTED SAMPLE, not real trials: {}.", self.extent())
        } else {
            format!("Old Bailey Proceedings: {}.", self.extent())
        }
    }

    /// The prior as `--prior` names it.
    pub(crate) fn prior(&self) -> String {
        format!("{:?}", self.settings.prior).to_lowercase()
    }

    /// What the learners were allowed to read.
    pub(crate) fn text(&self) -> &'static str {
        match (self.hide.charge, self.hide.names) {
            (false, false) => "The text includes the charge.",
            (false, true) => "Hidden from the learners: names, but not the charge.",
            (true, false) => "Hidden from the learners: charge.",
            (true, true) => "Hidden from the learners: charge and names.",
        }
    }

    pub(crate) fn skipped(&self) -> Option<String> {
        if self.skipped_files.is_empty() {
            return None;
        }
        let count = counted(self.skipped_files.len(), "bad file");
        let files = printable(&self.skipped_files.join(", "));
        Some(format!("Skipped {count}: {files}"))
    }
}

/// A report is for sharing, and a path may name its owner.
fn without_folders(bad: &BadFile) -> String {
    let name = bad.path.rsplit(['/', '\\']).next().unwrap_or_default();
    bad.to_string().replacen(&bad.path, name, 1)
}

/// `89 sessions, 12 Jan 1780 to 9 Dec 1789`.
pub(crate) fn sessions_phrase(sessions: &[Date]) -> Option<String> {
    let days = names::days(*sessions.first()?, *sessions.last()?);
    Some(format!("{}, {days}", counted(sessions.len(), "session")))
}

/// The first years of the decades that have any of `sessions`, which are in order.
pub(crate) fn decades_of(sessions: impl IntoIterator<Item = Date>) -> Vec<i16> {
    let decade = |day| names::first_year(Period::decade_of(day));
    let mut decades: Vec<_> = sessions.into_iter().map(decade).collect();
    decades.dedup();
    decades
}

/// `, in the 1780s and 1830s only`, if whole decades are missing between the first and the last.
pub(crate) fn broken_decades(sessions: &[Date]) -> Option<String> {
    let decades = decades_of(sessions.iter().copied());
    let is_broken = decades.windows(2).any(|pair| pair[0] + 10 < pair[1]);
    is_broken.then(|| format!(", in the {} only", names::decades(&decades)))
}
