//! Turns a query into steps for one collection, and settles which conditions share a charge.
//!
//! Conditions on different fields hold for the same charge, so that `gender:female verdict:guilty`
//! is a woman who was convicted. There are two exceptions, where that could not be what is meant:
//!
//! - In `offence:burglary offence:receiving`, each offence has a charge of its own.
//! - A negation with no other field beside it, or of a field that is also asked for, leaves out the
//!   whole trial. So `-offence:murder` has no charge of murder, and `gender:female -gender:male` has
//!   only women, while `gender:female -verdict:guilty` is a woman who was not convicted. A victim's
//!   field needs another of the victim's beside it, since a charge may have several.

use std::collections::BTreeSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::fields::{ChargeField, FieldTest, Schema};
use super::matcher::{Matcher, Slot};
use crate::collection::Collection;
use crate::error::Error;
use crate::query::{Node, Phrase};

/// Reading the postings of more tokens than this is slower than scanning the documents.
const MOST_POSTINGS_READ: usize = 50_000;

#[derive(Clone)]
pub(super) enum Step {
    All(Vec<Step>),
    Any(Vec<Step>),
    Not(Box<Step>),
    /// Holds for every charge of a trial if it holds for one.
    AnyCharge(Box<Step>),
    Clause(Arc<Clause>),
    Field(Arc<FieldTest>),
    /// The same, but a row that lacks the part in question goes by the rest of its trial. Without
    /// that, a verdict that is joined to nobody would count as that of someone who is not a man.
    NegatedField(Arc<FieldTest>),
}

/// A word or phrase of the query.
pub(super) struct Clause {
    pub matcher: Matcher,
    /// By number in the index: the documents that have all its words, somewhere.
    pub candidates: FixedBitSet,
    /// Whether every candidate is sure to match.
    pub is_certain: bool,
}

pub(super) struct Plan {
    pub root: Step,
    /// The clauses that a document is wanted for, which leaves out those under a negation.
    pub wanted_clauses: Vec<Arc<Clause>>,
}

impl Plan {
    pub(super) fn new(
        query: &Node,
        collection: &Collection,
        schema: &Schema,
    ) -> Result<Self, Error> {
        let mut planner = Planner {
            collection,
            schema,
            wanted_clauses: Vec::new(),
        };
        let step = planner.step(query, true)?;
        Ok(Self {
            root: share_charges(step, &BTreeSet::new()).with_only_charges_asked_for(),
            wanted_clauses: planner.wanted_clauses,
        })
    }
}

struct Planner<'a> {
    collection: &'a Collection,
    schema: &'a Schema<'a>,
    wanted_clauses: Vec<Arc<Clause>>,
}

impl Planner<'_> {
    fn step(&mut self, node: &Node, is_wanted: bool) -> Result<Step, Error> {
        let mut steps = |nodes: &[Node]| -> Result<Vec<Step>, Error> {
            nodes.iter().map(|it| self.step(it, is_wanted)).collect()
        };
        Ok(match node {
            Node::All(parts) => Step::All(steps(parts)?),
            Node::Any(parts) => Step::Any(steps(parts)?),
            Node::Not(inner) => Step::Not(Box::new(self.step(inner, !is_wanted)?)),
            Node::Field(condition) => Step::Field(Arc::new(self.schema.test(condition)?)),
            Node::Phrase(phrase) => {
                let clause = Arc::new(self.clause(phrase)?);
                if is_wanted && !phrase.is_filter {
                    self.wanted_clauses.push(Arc::clone(&clause));
                }
                Step::Clause(clause)
            }
        })
    }

    fn clause(&self, phrase: &Phrase) -> Result<Clause, Error> {
        let matcher = Matcher::new(phrase, self.collection.dictionary());
        let mut candidates =
            FixedBitSet::with_capacity(self.collection.index.store().entries.len());
        candidates.insert_range(..);
        let mut is_certain = matcher.is_one_token() && !self.collection.hides_text();
        for slot in &matcher.slots {
            if slot.tokens.len() + slot.compounds.len() > MOST_POSTINGS_READ {
                is_certain = false;
            } else {
                candidates.intersect_with(&self.documents_with(slot)?);
            }
        }
        Ok(Clause {
            matcher,
            candidates,
            is_certain,
        })
    }

    fn documents_with(&self, slot: &Slot) -> Result<FixedBitSet, Error> {
        self.collection.index.read(|store| {
            let mut documents = store.documents_with(&slot.tokens)?;
            for &[first, _, second] in &slot.compounds {
                let with_both =
                    &store.documents_with(&[first])? & &store.documents_with(&[second])?;
                documents.union_with(&with_both);
            }
            Ok(documents)
        })
    }
}

/// Marks where a step looks at any charge of the trial. `beside` are the fields that the enclosing
/// steps ask of the charge in hand.
fn share_charges(step: Step, beside: &BTreeSet<ChargeField>) -> Step {
    match step {
        Step::All(parts) => {
            let mut beside = beside.clone();
            for part in &parts {
                beside.extend(part.fields_asked());
            }
            let parts = parts.into_iter().map(|it| share_charges(it, &beside));
            Step::All(part_repeated_fields(parts.collect()))
        }
        Step::Any(parts) => Step::Any(
            parts
                .into_iter()
                .map(|it| share_charges(it, beside))
                .collect(),
        ),
        Step::Not(inner) => {
            let negated = inner.fields_asked();
            let has_victim =
                |fields: &BTreeSet<_>| fields.iter().any(|it| matches!(it, ChargeField::Victim(_)));
            let is_same_charge = !beside.is_empty()
                && beside.is_disjoint(&negated)
                && (has_victim(beside) || !has_victim(&negated));
            Step::Not(Box::new(if is_same_charge {
                share_charges(*inner, beside).with_fields_negated()
            } else {
                Step::AnyCharge(Box::new(share_charges(*inner, &BTreeSet::new())))
            }))
        }
        other => other,
    }
}

/// Gives a charge of its own to each part that asks for a field which another asks for too. The
/// conditions on other fields must hold for each of those charges.
fn part_repeated_fields(parts: Vec<Step>) -> Vec<Step> {
    let mut seen = BTreeSet::new();
    let mut repeated = BTreeSet::new();
    for field in parts.iter().flat_map(Step::fields_asked) {
        if field.has_one_value() && !seen.insert(field) {
            repeated.insert(field);
        }
    }
    if repeated.is_empty() {
        return parts;
    }
    let (rivals, others): (Vec<Step>, Vec<Step>) = parts
        .into_iter()
        .partition(|part| !part.fields_asked().is_disjoint(&repeated));
    let (shared, mut parts): (Vec<Step>, Vec<Step>) =
        others.into_iter().partition(Step::varies_by_charge);
    for rival in rivals {
        let mut together = shared.clone();
        together.push(rival);
        parts.push(Step::AnyCharge(Box::new(Step::All(together))));
    }
    parts
}

impl Step {
    /// Of a trial that has each of several charges, only those charges meet the query. That chooses
    /// the same trials, but a table then counts no other defendant or charge of theirs.
    fn with_only_charges_asked_for(self) -> Self {
        match self {
            Self::All(mut parts) => {
                let mut charges = Vec::new();
                for part in &parts {
                    if let Self::AnyCharge(charge) = part {
                        charges.push(Self::clone(charge));
                    }
                }
                if !charges.is_empty() {
                    parts.push(Self::Any(charges));
                }
                Self::All(parts)
            }
            Self::Any(parts) => Self::Any(
                parts
                    .into_iter()
                    .map(Self::with_only_charges_asked_for)
                    .collect(),
            ),
            other => other,
        }
    }

    fn with_fields_negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::with_fields_negated).collect();
        match self {
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            Self::Field(test) => Self::NegatedField(test),
            other => other,
        }
    }

    /// The fields of the charge in hand that it asks for, apart from those that it negates.
    fn fields_asked(&self) -> BTreeSet<ChargeField> {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().flat_map(Self::fields_asked).collect()
            }
            Self::Field(test) | Self::NegatedField(test) => match &**test {
                FieldTest::Named { charge, .. } => charge.iter().map(|it| it.field).collect(),
                FieldTest::Date(_) | FieldTest::Id(_) => BTreeSet::new(),
            },
            Self::Not(_) | Self::AnyCharge(_) | Self::Clause(_) => BTreeSet::new(),
        }
    }

    fn varies_by_charge(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::varies_by_charge),
            Self::Not(inner) => inner.varies_by_charge(),
            Self::Field(_) | Self::NegatedField(_) => !self.fields_asked().is_empty(),
            Self::AnyCharge(_) | Self::Clause(_) => false,
        }
    }

    /// Whether it has to read documents' tokens.
    pub(super) fn is_slow(&self) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::is_slow),
            Self::Not(inner) | Self::AnyCharge(inner) => inner.is_slow(),
            Self::Clause(clause) => !clause.is_certain,
            Self::Field(_) | Self::NegatedField(_) => false,
        }
    }
}
