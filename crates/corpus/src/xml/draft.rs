//! A trial whose element is still open.

use jiff::civil::Date;

use super::labels::Labels;
use super::prose::{Gap, Prose};
use crate::{DateRange, Defendant, Problem, Trial};

/// A finished trial, with what tells it from another of the same id.
pub(crate) struct Parsed {
    pub(crate) trial: Trial,
    /// How many trials start before it in its file.
    pub(crate) place: usize,
    /// A digest of the hidden words, so that hiding never makes two trials look like one.
    pub(crate) hidden: u64,
}

/// What an open element means, and so what its end tag must undo.
#[derive(Clone, Copy)]
pub(super) enum Element {
    Division,
    Paragraph,
    Note,
    Person { is_defendant: bool, hidden: bool },
    Description { kind: Labelled, hidden: bool },
    Other,
}

impl Element {
    fn is_hidden(self) -> bool {
        matches!(
            self,
            Self::Person { hidden: true, .. } | Self::Description { hidden: true, .. }
        )
    }
}

/// The kinds of `interp` that say something about a trial.
#[derive(Clone, Copy)]
pub(super) enum Fact {
    Date,
    Category(Labelled),
    Subcategory(Labelled),
    Given,
    Surname,
    Gender,
    Age,
}

impl Fact {
    pub(super) fn named(kind: &str) -> Option<Self> {
        Some(match kind {
            "date" => Self::Date,
            "offenceCategory" => Self::Category(Labelled::Offence),
            "offenceSubcategory" => Self::Subcategory(Labelled::Offence),
            "verdictCategory" => Self::Category(Labelled::Verdict),
            "verdictSubcategory" => Self::Subcategory(Labelled::Verdict),
            "punishmentCategory" => Self::Category(Labelled::Sentence),
            "punishmentSubcategory" => Self::Subcategory(Labelled::Sentence),
            "given" => Self::Given,
            "surname" => Self::Surname,
            "gender" => Self::Gender,
            "age" => Self::Age,
            _ => return None,
        })
    }
}

/// What an `rs` can describe with a category and a subcategory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labelled {
    Offence,
    Verdict,
    Sentence,
}

#[derive(Default)]
struct Person {
    given: String,
    surname: String,
    defendant: Defendant,
    /// Where the printed name starts in the trial's text.
    start: usize,
}

#[derive(Default)]
pub(super) struct Draft {
    id: String,
    place: usize,
    date: Option<Date>,
    labels: [Labels; 3],
    defendants: Vec<Defendant>,
    /// The defendants whose elements are open.
    people: Vec<Person>,
    prose: Prose,
    open_hidden: usize,
    hidden: u64,
    gaps: Vec<usize>,
    open_notes: usize,
    in_remark: bool,
}

impl Draft {
    pub(super) fn new(id: String, place: usize, prose: Prose) -> Self {
        Self {
            id,
            place,
            prose,
            ..Self::default()
        }
    }

    pub(super) fn separate(&mut self, gap: Gap) {
        self.prose.separate(gap);
    }

    pub(super) fn text(&mut self, mut raw: &str) {
        // Within a note, what stands in square brackets is the modern editors'.
        while self.open_notes > 0 {
            let bracket = if self.in_remark { ']' } else { '[' };
            let Some((before, after)) = raw.split_once(bracket) else {
                break;
            };
            self.printed(before);
            self.separate(Gap::Word);
            self.in_remark = !self.in_remark;
            raw = after;
        }
        self.printed(raw);
    }

    fn printed(&mut self, raw: &str) {
        if self.in_remark {
            return;
        }
        if self.open_hidden == 0 {
            self.prose.push(raw);
        } else if !raw.trim_ascii().is_empty() {
            let gap = self.prose.as_str().len();
            if self.gaps.last() != Some(&gap) {
                self.gaps.push(gap);
            }
            for byte in raw.bytes().filter(|&byte| byte > b' ') {
                self.hidden = self.hidden.wrapping_mul(257).wrapping_add(byte.into());
            }
        }
    }

    pub(super) fn open(&mut self, element: Element) {
        match element {
            Element::Paragraph => self.separate(Gap::Paragraph),
            Element::Note => self.open_notes += 1,
            Element::Person {
                is_defendant: true, ..
            } => {
                self.people.push(Person {
                    start: self.prose.as_str().len(),
                    ..Person::default()
                });
            }
            Element::Description { kind, .. } => self.labels[kind as usize].end_pair(),
            _ => {}
        }
        if element.is_hidden() {
            self.open_hidden += 1;
            self.separate(Gap::Word);
        }
    }

    pub(super) fn close(&mut self, element: Element) {
        match element {
            Element::Paragraph => self.separate(Gap::Paragraph),
            Element::Note => (self.open_notes, self.in_remark) = (self.open_notes - 1, false),
            Element::Person {
                is_defendant: true, ..
            } => self.close_defendant(),
            Element::Description { kind, .. } => self.labels[kind as usize].end_pair(),
            _ => {}
        }
        self.open_hidden -= usize::from(element.is_hidden());
    }

    fn close_defendant(&mut self) {
        let Some(person) = self.people.pop() else {
            return;
        };
        let tagged = [person.given, person.surname].join(" ");
        let printed = &self.prose.as_str()[person.start..];
        let name = crate::normalise(if tagged == " " { printed } else { &tagged });
        self.defendants.push(Defendant {
            name,
            ..person.defendant
        });
    }

    pub(super) fn record(&mut self, fact: Fact, value: String) -> Result<(), Problem> {
        match (fact, self.people.last_mut()) {
            (Fact::Date, _) if self.date.is_none() => {
                self.date = Some(value.parse::<DateRange>()?.first);
            }
            (Fact::Category(kind), _) => self.labels[kind as usize].category(value),
            (Fact::Subcategory(kind), _) => self.labels[kind as usize].subcategory(value),
            (Fact::Given, Some(person)) => person.given = value,
            (Fact::Surname, Some(person)) => person.surname = value,
            (Fact::Gender, Some(person)) => {
                person.defendant.gender = value.parse().unwrap_or_default();
            }
            (Fact::Age, Some(person)) => person.defendant.age = value.parse().ok(),
            _ => {}
        }
        Ok(())
    }

    /// The trial, and its text buffer for the next one to use.
    pub(super) fn finish(mut self, invented: bool) -> Result<(Parsed, Prose), Problem> {
        let [offences, verdicts, sentences] = self.labels;
        self.defendants.shrink_to_fit();
        let trial = Trial {
            record: self.id.clone(),
            id: self.id,
            date: self.date.ok_or(Problem::TrialLacks("date"))?,
            text: self.prose.take(),
            gaps: self.gaps,
            offences: offences.into_offences(),
            verdicts: verdicts.into_outcomes(),
            sentences: sentences.into_outcomes(),
            defendants: self.defendants,
            invented,
        };
        Ok((
            Parsed {
                trial,
                place: self.place,
                hidden: self.hidden,
            },
            self.prose,
        ))
    }
}
