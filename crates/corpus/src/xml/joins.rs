//! Ties a trial's people to their offences, verdicts, sentences and occupations.

use foldhash::{HashMap, HashSet};

use super::element::{JoinKind, Topic};
use super::labels::{Label, distinct_terms};
use crate::text::keep_distinct;
use crate::{Charge, Sentence, Term, Trial};

/// A trial's joins, and the elements that they may name. A join can come before its elements.
#[derive(Default)]
pub(super) struct Joins {
    joins: Vec<Join>,
    parts: HashMap<String, Part>,
}

struct Join {
    kind: JoinKind,
    /// Ids, with spaces between them.
    targets: String,
}

/// What an id stands for.
pub(super) enum Part {
    /// A place among the trial's defendants.
    Defendant(usize),
    /// A place among the trial's victims.
    Victim(usize),
    Description(Topic, Vec<Term>),
    Occupation(String),
}

impl Joins {
    pub(super) fn add(&mut self, kind: JoinKind, targets: String) {
        self.joins.push(Join { kind, targets });
    }

    /// Where elements share an id, it stands for the last of them.
    pub(super) fn name(&mut self, id: String, part: Part) {
        if !id.is_empty() {
            self.parts.insert(id, part);
        }
    }

    pub(super) fn name_descriptions(&mut self, topic: Topic, labels: &[Label]) {
        for of_one in labels.chunk_by(|a, b| a.number == b.number) {
            let part = Part::Description(topic, distinct_terms(of_one));
            self.name(of_one[0].description.clone(), part);
        }
    }

    /// Fills in what the joins say. An id that names nothing, or the wrong thing, says nothing.
    pub(super) fn apply_to(&self, trial: &mut Trial) {
        self.give_occupations(trial);
        trial.charges = self.charges();
        self.give_sentences(&mut trial.charges);
    }

    /// The ids in each join of this kind.
    fn targets(&self, kind: JoinKind) -> impl Iterator<Item = Vec<&str>> {
        let joins = self.joins.iter().filter(move |join| join.kind == kind);
        joins.map(|join| join.targets.split_whitespace().collect())
    }

    fn parts(&self, ids: &[&str]) -> Vec<&Part> {
        ids.iter().filter_map(|&id| self.parts.get(id)).collect()
    }

    fn give_occupations(&self, trial: &mut Trial) {
        for ids in self.targets(JoinKind::Occupation) {
            match self.parts(&ids)[..] {
                [&Part::Defendant(place), Part::Occupation(words)] => {
                    trial.defendants[place].occupations.push(words.clone());
                }
                [&Part::Victim(place), Part::Occupation(words)] => {
                    trial.victims[place].occupations.push(words.clone());
                }
                _ => {}
            }
        }
        for person in trial.defendants.iter_mut().chain(&mut trial.victims) {
            keep_distinct(&mut person.occupations);
        }
    }

    fn charges(&self) -> Vec<Charge> {
        let victims = self.victims_by_offence();
        let mut distinct: Vec<Vec<&str>> = self.targets(JoinKind::Charge).collect();
        keep_distinct(&mut distinct);

        let mut charges = Vec::with_capacity(distinct.len());
        for ids in distinct {
            let mut charge = Charge::default();
            for id in ids {
                match self.parts.get(id) {
                    Some(&Part::Defendant(place)) => charge.defendant = Some(place),
                    Some(Part::Description(Topic::Offence, terms)) => {
                        charge.offence = terms.first().cloned();
                        charge.victims = victims.get(id).cloned().unwrap_or_default();
                    }
                    Some(Part::Description(Topic::Verdict, terms)) => {
                        charge.verdict = terms.first().cloned();
                    }
                    _ => {}
                }
            }
            charges.push(charge);
        }
        charges
    }

    /// The places of each offence's victims, by the offence's id.
    fn victims_by_offence(&self) -> HashMap<&str, Vec<usize>> {
        let mut victims: HashMap<&str, Vec<usize>> = HashMap::default();
        for ids in self.targets(JoinKind::Victim) {
            if let [offence, victim] = ids[..]
                && let Some(&Part::Victim(place)) = self.parts.get(victim)
            {
                victims.entry(offence).or_default().push(place);
            }
        }
        for places in victims.values_mut() {
            keep_distinct(places);
        }
        victims
    }

    fn sentences_by_defendant(&self) -> HashMap<usize, Vec<Sentence>> {
        let mut sentences: HashMap<usize, Vec<Sentence>> = HashMap::default();
        for ids in self.targets(JoinKind::Sentence) {
            if let [
                &Part::Defendant(place),
                Part::Description(Topic::Sentence, terms),
            ] = self.parts(&ids)[..]
            {
                sentences.entry(place).or_default().extend_from_slice(terms);
            }
        }
        for terms in sentences.values_mut() {
            keep_distinct(terms);
        }
        sentences
    }

    /// A sentence is not for an acquittal, unless there is nothing else for it to be for: someone
    /// acquitted as insane could still be detained.
    fn give_sentences(&self, charges: &mut [Charge]) {
        let sentences = self.sentences_by_defendant();
        let not_acquittals = charges.iter().filter(|charge| !is_acquittal(charge));
        let not_cleared: HashSet<usize> = not_acquittals.filter_map(|it| it.defendant).collect();
        for charge in charges {
            let Some(defendant) = charge.defendant else {
                continue;
            };
            if !(is_acquittal(charge) && not_cleared.contains(&defendant)) {
                charge.sentences = sentences.get(&defendant).cloned().unwrap_or_default();
            }
        }
    }
}

fn is_acquittal(charge: &Charge) -> bool {
    let verdict = charge.verdict.as_ref();
    verdict.is_some_and(|verdict| verdict.falls_under("notGuilty"))
}
