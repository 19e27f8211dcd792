//! What `field:value` means: the fields that there are, and the test that each makes of a value.

use std::ops::RangeInclusive;

use oldbailey_corpus::{Case, DateRange, Document, Gender, Names, Person, Term};
use oldbailey_features::{Analyser, is_word, without_accents};
use wildmatch::WildMatch;

use super::columns::{Columns, plain_name};
use super::matcher::TokenTest;
use super::rows::ChargeRow;
use crate::error::FieldError;
use crate::query::{Condition, Pattern, Phrase, Value};
use crate::store::Days;

/// A field of a trial's charges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ChargeField {
    Offence,
    Verdict,
    Sentence,
    Defendant(PersonField),
    Victim(PersonField),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PersonField {
    Name,
    Gender,
    Age,
    Occupation,
}

const CHARGE_FIELDS: [(&str, ChargeField); 16] = {
    use ChargeField::{Defendant, Offence, Sentence, Verdict, Victim};
    use PersonField::{Age, Gender, Name, Occupation};
    [
        ("offence", Offence),
        ("offense", Offence),
        ("verdict", Verdict),
        ("sentence", Sentence),
        ("punishment", Sentence),
        ("name", Defendant(Name)),
        ("defendant", Defendant(Name)),
        ("gender", Defendant(Gender)),
        ("sex", Defendant(Gender)),
        ("age", Defendant(Age)),
        ("occupation", Defendant(Occupation)),
        ("victim", Victim(Name)),
        ("victim-name", Victim(Name)),
        ("victim-gender", Victim(Gender)),
        ("victim-age", Victim(Age)),
        ("victim-occupation", Victim(Occupation)),
    ]
};

/// The kinds of sentence in the Proceedings, which may be asked for even where none was passed.
const SENTENCES: [&str; 6] = [
    "corporal",
    "death",
    "imprison",
    "miscPunish",
    "noPunish",
    "transport",
];

impl ChargeField {
    /// Whether a charge can meet only one value of it, so that two values must mean two charges.
    pub(super) fn has_one_value(self) -> bool {
        use PersonField::Gender;
        matches!(
            self,
            Self::Offence | Self::Verdict | Self::Defendant(Gender) | Self::Victim(Gender)
        )
    }
}

/// A condition whose field and value have been checked.
pub(super) enum FieldTest {
    Date(RangeInclusive<i32>),
    Id(WildMatch),
    /// In a mixed collection one name can be both a field of the trials and a column of the table.
    Named {
        charge: Option<ChargeTest>,
        column: Option<ColumnTest>,
    },
}

pub(super) struct ChargeTest {
    pub field: ChargeField,
    value: ValueTest,
}

pub(super) struct ColumnTest {
    /// The column's name, as the inputs spell it.
    names: Vec<String>,
    /// The value as each of these, as far as it can be read so. A cell is tested by the first that
    /// it can be read as too.
    numbers: Option<RangeInclusive<f64>>,
    dates: Option<RangeInclusive<i32>>,
    words: Option<ValueTest>,
}

enum ValueTest {
    /// An offence, verdict or sentence, or a category of them.
    Term(String),
    Gender(Gender),
    Number(RangeInclusive<f64>),
    Words(Vec<TokenTest>),
}

/// Whether the condition can be tested without the documents' details, which take time to read.
pub(super) fn is_on_date(condition: &Condition) -> bool {
    plain_name(&condition.field) == "date"
}

/// The fields that some documents have, and the values of those that take names.
pub(super) struct Schema<'a> {
    has_trials: bool,
    columns: Columns<'a>,
    offences: Names,
    verdicts: Names,
    sentences: Names,
}

impl<'a> Schema<'a> {
    pub(super) fn of(documents: &'a [Document]) -> Self {
        let cases = || documents.iter().filter_map(|it| it.case.as_ref());
        let terms = |of: fn(&Case) -> &Vec<Term>| cases().flat_map(of);
        Self {
            has_trials: cases().next().is_some(),
            columns: Columns::of(documents),
            offences: Names::with_offences(terms(|case| &case.offences)),
            verdicts: Names::with_verdicts(terms(|case| &case.verdicts)),
            sentences: Names::new(
                "sentence in these trials called",
                &SENTENCES,
                terms(|case| &case.sentences),
            ),
        }
    }

    pub(super) fn test(&self, condition: &Condition) -> Result<FieldTest, FieldError> {
        let name = plain_name(&condition.field);
        if name == "date" {
            return Ok(FieldTest::Date(day_range(condition)?));
        }
        if name == "id" {
            let id = text_of(condition, "an id, such as id:t18250915-42")?;
            return Ok(FieldTest::Id(WildMatch::new_case_insensitive(id)));
        }

        let mut charge = None;
        let known = CHARGE_FIELDS.iter().find(|it| plain_name(it.0) == name);
        if let Some(&(_, field)) = known.filter(|_| self.has_trials) {
            let value = self.charge_value(field, condition)?;
            charge = Some(ChargeTest { field, value });
        }
        let mut column = None;
        let names = self.columns.meant_by(&condition.field)?;
        if !names.is_empty() {
            let words = match condition.value {
                Value::Text(_) => Some(words(condition)?),
                Value::Range { .. } => None,
            };
            let (numbers, dates) = (number_range(condition), day_range(condition));
            if words.is_none() && dates.is_err() {
                numbers.clone()?;
            }
            column = Some(ColumnTest {
                names,
                numbers: numbers.ok(),
                dates: dates.ok(),
                words,
            });
        }
        if charge.is_none() && column.is_none() {
            return Err(FieldError::Unknown {
                name: condition.field.clone(),
                nearest: self.nearest_field(&name),
            });
        }
        Ok(FieldTest::Named { charge, column })
    }

    fn charge_value(
        &self,
        field: ChargeField,
        condition: &Condition,
    ) -> Result<ValueTest, FieldError> {
        let name = || text_of(condition, "a name, and not a range");
        let names = match field {
            ChargeField::Offence => &self.offences,
            ChargeField::Verdict => &self.verdicts,
            ChargeField::Sentence => &self.sentences,
            ChargeField::Defendant(part) | ChargeField::Victim(part) => {
                return match part {
                    PersonField::Name | PersonField::Occupation => words(condition),
                    PersonField::Age => number_range(condition).map(ValueTest::Number),
                    PersonField::Gender => match name()?.parse() {
                        Ok(gender) => Ok(ValueTest::Gender(gender)),
                        Err(_) => Err(wrong_value(condition, "female, male or unknown")),
                    },
                };
            }
        };
        Ok(ValueTest::Term(names.resolve(name()?)?))
    }

    fn nearest_field(&self, name: &str) -> String {
        let mut fields = vec!["id", "date"];
        fields.extend(&self.columns.names);
        if self.has_trials {
            fields.extend(CHARGE_FIELDS.map(|(name, _)| name));
        }
        // A year or decade is a kind of date, though it is not spelled like one.
        let name = if ["year", "decade"].contains(&name) {
            "date"
        } else {
            name
        };
        let likeness = |field| strsim::normalized_damerau_levenshtein(name, &plain_name(field));
        let nearest = fields
            .into_iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        nearest.unwrap_or_default().to_owned()
    }
}

fn wrong_value(condition: &Condition, wanted: &'static str) -> FieldError {
    FieldError::Value {
        field: condition.field.clone(),
        wanted,
    }
}

fn text_of<'a>(condition: &'a Condition, wanted: &'static str) -> Result<&'a str, FieldError> {
    match &condition.value {
        Value::Text(text) => Ok(text),
        Value::Range { .. } => Err(wrong_value(condition, wanted)),
    }
}

/// A lone value is a range from itself to itself.
fn ends(condition: &Condition) -> [Option<&str>; 2] {
    match &condition.value {
        Value::Text(text) => [Some(text); 2].map(|end| end.map(String::as_str)),
        Value::Range { from, to } => [from.as_deref(), to.as_deref()],
    }
}

fn day_range(condition: &Condition) -> Result<RangeInclusive<i32>, FieldError> {
    let [from, to] = ends(condition).map(|end| end.map(str::parse::<DateRange>).transpose());
    let first = from?.map_or(i32::MIN, |days| Days::from(days).first);
    let last = to?.map_or(i32::MAX, |days| Days::from(days).last);
    if first > last {
        return Err(FieldError::Backwards(condition.field.clone()));
    }
    Ok(first..=last)
}

/// Commas may stand between the thousands.
fn read_number(text: &str) -> Option<f64> {
    let whole_part = text.trim().split('.').next()?;
    let is_grouped = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    let number: f64 = text.trim().replace(',', "").parse().ok()?;
    (is_grouped && number.is_finite()).then_some(number)
}

fn number_range(condition: &Condition) -> Result<RangeInclusive<f64>, FieldError> {
    let read = |end: Option<&str>, open: f64| {
        let number = end.map_or(Some(open), read_number);
        number.ok_or_else(|| wrong_value(condition, "a number, or a range like [10 TO 14]"))
    };
    let [from, to] = ends(condition);
    let range = read(from, f64::NEG_INFINITY)?..=read(to, f64::INFINITY)?;
    if range.is_empty() {
        return Err(FieldError::Backwards(condition.field.clone()));
    }
    Ok(range)
}

fn words(condition: &Condition) -> Result<ValueTest, FieldError> {
    const WANTED: &str = "a word, or a phrase in quotation marks";
    let phrase = Phrase::read(text_of(condition, WANTED)?);
    let mut patterns = phrase.map_or_else(Vec::new, |phrase| phrase.patterns);
    patterns.retain(|pattern| !matches!(pattern, Pattern::Marks(_)));
    if patterns.is_empty() {
        return Err(wrong_value(condition, WANTED));
    }
    Ok(ValueTest::Words(
        patterns.iter().map(TokenTest::new).collect(),
    ))
}

impl ChargeTest {
    pub(super) fn holds(&self, row: &ChargeRow) -> bool {
        let is_term =
            |term: &Term| matches!(&self.value, ValueTest::Term(name) if term.falls_under(name));
        match self.field {
            ChargeField::Offence => row.offence.is_some_and(is_term),
            ChargeField::Verdict => row.verdict.is_some_and(is_term),
            ChargeField::Sentence => row.sentences.iter().any(is_term),
            ChargeField::Defendant(part) => row.defendant.is_some_and(|it| self.fits(it, part)),
            ChargeField::Victim(part) => row.victim.is_some_and(|it| self.fits(it, part)),
        }
    }

    /// Whether the row lacks the part that the field belongs to.
    pub(super) fn cannot_tell(&self, row: &ChargeRow) -> bool {
        match self.field {
            ChargeField::Offence => row.offence.is_none(),
            ChargeField::Verdict => row.verdict.is_none(),
            // A sentence is joined to a defendant.
            ChargeField::Sentence | ChargeField::Defendant(_) => row.defendant.is_none(),
            ChargeField::Victim(_) => row.victim.is_none(),
        }
    }

    fn fits(&self, person: &Person, part: PersonField) -> bool {
        match (&self.value, part) {
            (ValueTest::Gender(gender), _) => person.gender == *gender,
            (ValueTest::Number(ages), _) => person.age.is_some_and(|it| ages.contains(&it.into())),
            (value, PersonField::Name) => value.fits_text(&person.name),
            (value, _) => person.occupations.iter().any(|it| value.fits_text(it)),
        }
    }
}

impl ColumnTest {
    pub(super) fn holds(&self, document: &Document) -> bool {
        let cells = document.fields.iter();
        let mut cells = cells.filter(|cell| self.names.contains(&cell.name));
        cells.any(|cell| cell.items().any(|item| self.fits(item)))
    }

    fn fits(&self, cell: &str) -> bool {
        if let Some((range, number)) = self.numbers.as_ref().zip(read_number(cell)) {
            return range.contains(&number);
        }
        if let Some(range) = &self.dates
            && let Ok(days) = cell.parse::<DateRange>()
        {
            return Days::from(days).are_within(range);
        }
        self.words
            .as_ref()
            .is_some_and(|words| words.fits_text(cell))
    }
}

impl ValueTest {
    fn fits_text(&self, text: &str) -> bool {
        matches!(self, Self::Words(tests) if has_phrase(text, tests))
    }
}

fn has_phrase(text: &str, tests: &[TokenTest]) -> bool {
    let mut words = Analyser::default().tokens(text);
    words.retain(|token| is_word(&token.word));
    words.windows(tests.len()).any(|run| {
        let mut pairs = run.iter().zip(tests);
        pairs.all(|(token, test)| test.accepts(&without_accents(&token.word)))
    })
}
