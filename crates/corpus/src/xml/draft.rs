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

/// What an `rs` can describe with a category and a subcategory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labelled {
    Offence,
    Verdict,
    Sentence,
}

#[derive(Default)]
pub(super) struct Person {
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
    /// The open `persName` elements; `None` for anyone but a defendant.
    people: Vec<Option<Person>>,
    prose: Prose,
    open_hidden: usize,
    hidden: u64,
    open_notes: usize,
    in_remark: bool,
}

impl Draft {
    pub(super) fn new(id: String, place: usize, prose: Prose) -> Self {
        Self { id, place, prose, ..Self::default() }
    }

    pub(super) fn separate(&mut self, gap: Gap) {
        self.prose.separate(gap);
    }

    pub(super) fn text(&mut self, mut raw: &str) {
        // Within a note, what stands in square brackets is the modern editors'.
        while self.open_notes > 0 {
            let bracket = if self.in_remark { ']' } else { '[' };
            let Some((before, after)) = raw.split_once(bracket) else { break };
            self.printed(before);
            self.separate(Gap::Word);
            self.in_remark = !self.in_remark;
            raw = after;
        }
        self.printed(raw);
    }

    fn printed(&mut self, raw: &str) {
        if self.in_remark {
        } else if self.open_hidden == 0 {
            self.prose.push(raw);
        } else {
            for byte in raw.bytes().filter(|&byte| byte > b' ') {
                self.hidden = self.hidden.wrapping_mul(257).wrapping_add(byte.into());
            }
        }
    }

    pub(super) fn open_hidden(&mut self) {
        self.open_hidden += 1;
        self.separate(Gap::Word);
    }

    pub(super) fn close_hidden(&mut self) {
        self.open_hidden -= 1;
    }

    pub(super) fn open_note(&mut self) {
        self.open_notes += 1;
    }

    pub(super) fn close_note(&mut self) {
        self.open_notes -= 1;
        self.in_remark = false;
    }

    pub(super) fn open_person(&mut self, is_defendant: bool) {
        let start = self.prose.as_str().len();
        self.people.push(is_defendant.then(|| Person { start, ..Person::default() }));
    }

    pub(super) fn close_person(&mut self) {
        let Some(Some(person)) = self.people.pop() else { return };
        let tagged = [person.given, person.surname].join(" ");
        let printed = &self.prose.as_str()[person.start..];
        let name = crate::normalise(if tagged == " " { printed } else { &tagged });
        self.defendants.push(Defendant { name, ..person.defendant });
    }

    /// Most `interp` elements describe witnesses and victims, and need not be looked at.
    pub(super) fn is_in_bystander(&self) -> bool {
        matches!(self.people.last(), Some(None))
    }

    pub(super) fn end_pair(&mut self, kind: Labelled) {
        self.labels[kind as usize].end_pair();
    }

    pub(super) fn record(&mut self, fact: Fact, value: String) -> Result<(), Problem> {
        match (fact, self.people.last_mut()) {
            (Fact::Date, _) if self.date.is_none() => {
                self.date = Some(value.parse::<DateRange>()?.first);
            }
            (Fact::Category(kind), _) => self.labels[kind as usize].category(value),
            (Fact::Subcategory(kind), _) => self.labels[kind as usize].subcategory(value),
            (Fact::Given, Some(Some(person))) => person.given = value,
            (Fact::Surname, Some(Some(person))) => person.surname = value,
            (Fact::Gender, Some(Some(person))) => {
                person.defendant.gender = value.parse().unwrap_or_default();
            }
            (Fact::Age, Some(Some(person))) => person.defendant.age = value.parse().ok(),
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
            offences: offences.into_offences(),
            verdicts: verdicts.into_outcomes(),
            sentences: sentences.into_outcomes(),
            defendants: self.defendants,
            invented,
        };
        Ok((Parsed { trial, place: self.place, hidden: self.hidden }, self.prose))
    }
}
