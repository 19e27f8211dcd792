//! A trial whose element is still open.

use jiff::civil::Date;

use super::element::{Element, Fact, JoinKind, Role, Topic};
use super::joins::{Joins, Part};
use super::labels::{Descriptions, distinct_terms};
use super::parsed::{Options, Parsed};
use crate::prose::{Gap, Prose};
use crate::{DateRange, Person, Problem, Span, SpanKind, normalise};

/// An open element whose printed words will be needed.
#[derive(Default)]
struct Phrase {
    id: String,
    /// Where its words start in the trial's text.
    start: usize,
}

/// A defendant or victim whose element is open.
#[derive(Default)]
struct OpenPerson {
    phrase: Phrase,
    given: String,
    surname: String,
    person: Person,
}

pub(super) struct Draft {
    options: Options,
    /// As much as is known so far.
    parsed: Parsed,
    date: Option<Date>,
    prose: Prose,
    offences: Descriptions,
    verdicts: Descriptions,
    sentences: Descriptions,
    joins: Joins,
    open_people: Vec<OpenPerson>,
    open_occupations: Vec<Phrase>,
    /// Places among the trial's spans.
    open_spans: Vec<usize>,
    open_notes: usize,
    in_remark: bool,
}

impl Draft {
    pub(super) fn new(start: Parsed, prose: Prose, options: Options) -> Self {
        Self {
            options,
            parsed: start,
            date: None,
            prose,
            offences: Descriptions::new(Topic::Offence),
            verdicts: Descriptions::new(Topic::Verdict),
            sentences: Descriptions::new(Topic::Sentence),
            joins: Joins::default(),
            open_people: Vec::new(),
            open_occupations: Vec::new(),
            open_spans: Vec::new(),
            open_notes: 0,
            in_remark: false,
        }
    }

    pub(super) fn options(&self) -> Options {
        self.options
    }

    pub(super) fn end_paragraph(&mut self) {
        self.prose.separate(Gap::Paragraph);
    }

    pub(super) fn text(&mut self, mut raw: &str) {
        // Within a note, what stands in square brackets is the modern editors'.
        while self.open_notes > 0 {
            let bracket = if self.in_remark { ']' } else { '[' };
            let Some((before, after)) = raw.split_once(bracket) else {
                break;
            };
            if !self.in_remark {
                self.prose.push(before);
            }
            self.prose.separate(Gap::Word);
            self.in_remark = !self.in_remark;
            raw = after;
        }
        if !self.in_remark {
            self.prose.push(raw);
        }
    }

    /// `id` is empty unless a join may need it.
    pub(super) fn open(&mut self, element: Element, id: String) {
        let start = self.prose.len();
        match element {
            Element::Paragraph => self.end_paragraph(),
            Element::Note => self.open_notes += 1,
            Element::Person(Role::Defendant | Role::Victim) => self.open_people.push(OpenPerson {
                phrase: Phrase { id, start },
                ..OpenPerson::default()
            }),
            Element::Description(topic) => self.labels(topic).open_description(id),
            Element::Occupation => self.open_occupations.push(Phrase { id, start }),
            Element::Person(Role::Other)
            | Element::Division
            | Element::Unwanted
            | Element::Other => {}
        }
        if let Some(kind) = self.span_kind(element) {
            self.open_span(kind);
        }
    }

    pub(super) fn close(&mut self, element: Element) {
        match element {
            Element::Paragraph => self.end_paragraph(),
            Element::Note => {
                self.open_notes -= 1;
                self.in_remark = false;
            }
            Element::Person(role @ (Role::Defendant | Role::Victim)) => self.close_person(role),
            Element::Description(topic) => self.labels(topic).close_description(),
            Element::Occupation => self.close_occupation(),
            Element::Person(Role::Other)
            | Element::Division
            | Element::Unwanted
            | Element::Other => {}
        }
        if self.span_kind(element).is_some() {
            self.close_span();
        }
    }

    pub(super) fn join(&mut self, kind: JoinKind, targets: String) {
        self.joins.add(kind, targets);
    }

    pub(super) fn record(&mut self, fact: Fact, value: String) -> Result<(), Problem> {
        match (fact, self.open_people.last_mut()) {
            (Fact::Date, _) if self.date.is_none() => {
                let days: DateRange = value.parse()?;
                if days.first != days.last {
                    return Err(Problem::TrialLacks("day in its date"));
                }
                self.date = Some(days.first);
            }
            (Fact::Category(topic), _) => self.labels(topic).category(value),
            (Fact::Subcategory(topic), _) => self.labels(topic).subcategory(value),
            (Fact::Given, Some(open)) => open.given = value,
            (Fact::Surname, Some(open)) => open.surname = value,
            (Fact::Gender, Some(open)) => open.person.gender = value.parse().unwrap_or_default(),
            (Fact::Age, Some(open)) => open.person.age = value.parse().ok(),
            (Fact::Occupation, Some(open)) if self.options.details && !value.is_empty() => {
                open.person.occupations.push(value);
            }
            _ => {}
        }
        Ok(())
    }

    /// The trial. Its text buffer goes to `spare`, for the next one to use.
    pub(super) fn finish(mut self, spare: &mut Prose) -> Result<Parsed, Problem> {
        let trial = &mut self.parsed.trial;
        trial.date = self.date.ok_or(Problem::TrialLacks("date"))?;
        trial.text = self.prose.take();
        *spare = self.prose;

        let offences = self.offences.finish();
        let verdicts = self.verdicts.finish();
        let sentences = self.sentences.finish();
        trial.offences = distinct_terms(&offences);
        trial.verdicts = distinct_terms(&verdicts);
        trial.sentences = distinct_terms(&sentences);
        if self.options.details {
            self.joins.name_descriptions(Topic::Offence, &offences);
            self.joins.name_descriptions(Topic::Verdict, &verdicts);
            self.joins.name_descriptions(Topic::Sentence, &sentences);
            self.joins.apply_to(trial);
        }

        trial.spans.sort_by_key(|span| span.start);
        trial.spans.shrink_to_fit();
        trial.defendants.shrink_to_fit();
        trial.victims.shrink_to_fit();
        Ok(self.parsed)
    }

    fn labels(&mut self, topic: Topic) -> &mut Descriptions {
        match topic {
            Topic::Offence => &mut self.offences,
            Topic::Verdict => &mut self.verdicts,
            Topic::Sentence => &mut self.sentences,
        }
    }

    /// The kind of span that `element` marks, if it is one that is needed.
    fn span_kind(&self, element: Element) -> Option<SpanKind> {
        let kind = match element {
            Element::Person(_) => SpanKind::Name,
            Element::Description(Topic::Offence) => SpanKind::Charge,
            _ => return None,
        };
        self.options.spans.then_some(kind)
    }

    fn open_span(&mut self, kind: SpanKind) {
        let spans = &mut self.parsed.trial.spans;
        // The limit on a paper's size keeps this within 32 bits.
        let here = self.prose.len() as u32;
        self.open_spans.push(spans.len());
        spans.push(Span {
            kind,
            start: here,
            end: here,
        });
    }

    fn close_span(&mut self) {
        let Some(place) = self.open_spans.pop() else {
            return;
        };
        let span = &mut self.parsed.trial.spans[place];
        span.end = self.prose.len() as u32;
        // The space before its first word was written after it opened.
        if self.prose.as_str()[span.range()].starts_with([' ', '\n']) {
            span.start += 1;
        }
    }

    fn close_occupation(&mut self) {
        let Some(Phrase { id, start }) = self.open_occupations.pop() else {
            return;
        };
        let words = normalise(&self.prose.as_str()[start..]);
        if !words.is_empty() {
            self.joins.name(id, Part::Occupation(words));
        }
    }

    fn close_person(&mut self, role: Role) {
        let Some(open) = self.open_people.pop() else {
            return;
        };
        let name = if open.given.is_empty() && open.surname.is_empty() {
            normalise(&self.prose.as_str()[open.phrase.start..])
        } else {
            normalise(&[open.given, open.surname].join(" "))
        };
        let person = Person {
            name,
            ..open.person
        };
        let trial = &mut self.parsed.trial;
        if role == Role::Defendant {
            let part = Part::Defendant(trial.defendants.len());
            self.joins.name(open.phrase.id, part);
            trial.defendants.push(person);
        } else {
            let part = Part::Victim(trial.victims.len());
            self.joins.name(open.phrase.id, part);
            trial.victims.push(person);
        }
    }
}
