//! The values that a variable takes, in a form that is quick to count.

use std::cmp::Reverse;

use foldhash::HashMap;
use oldbailey_corpus::{Field, Gender, Person, Term, is_missing_value, normalise};

use super::periods::{Periods, name_of_years};
use super::variable::Variable;
use crate::collection::Collection;
use crate::error::{Error, TableError};
use crate::search::ChargeRow;

/// The most different values that a column may have.
const MOST_VALUES: usize = 5000;

/// The youngest age in each band. None is written like `15-19`, which a spreadsheet may take for a date.
const AGE_BANDS: [(u8, &str); 8] = [
    (0, "under 15"),
    (15, "15 to 19"),
    (20, "20 to 24"),
    (25, "25 to 29"),
    (30, "30 to 39"),
    (40, "40 to 49"),
    (50, "50 to 59"),
    (60, "60 and over"),
];

/// Values sort as a table lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Value<'a> {
    Years {
        first: i16,
        last: i16,
    },
    Name(&'a str),
    /// A place in [`Values::listed`].
    Listed(usize),
    Missing,
}

/// A variable, made ready for one collection.
pub(super) struct Values<'a> {
    collection: &'a Collection,
    variable: &'a Variable,
    listed: Vec<String>,
    /// For a column, by position: the places of the document's values.
    of_documents: Vec<Vec<usize>>,
}

impl<'a> Values<'a> {
    /// Of a column, only the documents that are `in_table` are looked at.
    pub(super) fn new(
        collection: &'a Collection,
        variable: &'a Variable,
        in_table: impl Fn(usize) -> bool,
    ) -> Result<Self, Error> {
        let mut values = Self {
            collection,
            variable,
            listed: Vec::new(),
            of_documents: Vec::new(),
        };
        match variable {
            Variable::Column(name) => values.read_column(name, in_table)?,
            Variable::Given { values: given, .. } => values.listed = given.clone(),
            Variable::Age | Variable::VictimAge => {
                values.listed = AGE_BANDS.map(|(_, name)| name.to_owned()).into();
            }
            _ => {}
        }
        Ok(values)
    }

    /// Gives `visit` each value of one row of a document. There is always at least one.
    pub(super) fn visit<'r>(
        &self,
        position: usize,
        row: &ChargeRow<'r>,
        mut visit: impl FnMut(Value<'r>),
    ) {
        let whole = |term: &'r Term| Value::Name(term.as_str());
        let category = |term: &'r Term| Value::Name(term.category());
        let value = match self.variable {
            Variable::Periods(periods) => {
                let days = self.collection.entry(position).days;
                let years = days.and_then(|days| periods.around(days));
                years.map(|years| Value::Years {
                    first: *years.start(),
                    last: *years.end(),
                })
            }
            Variable::Offence => row.offence.map(whole),
            Variable::OffenceCategory => row.offence.map(category),
            Variable::Verdict => row.verdict.map(category),
            Variable::VerdictDetail => row.verdict.map(whole),
            Variable::Outcome => row.verdict.map(outcome),
            Variable::Gender => row.defendant.map(gender),
            Variable::Age => row.defendant.and_then(age_band),
            Variable::VictimGender => row.victim.map(gender),
            Variable::VictimAge => row.victim.and_then(age_band),
            Variable::Given { places, .. } => Some(Value::Listed(places[position].into())),
            Variable::Sentence => return visit_all(row.sentences.iter().map(category), visit),
            Variable::SentenceDetail => return visit_all(row.sentences.iter().map(whole), visit),
            Variable::Column(_) => {
                let places = self.of_documents[position].iter();
                return visit_all(places.map(|&place| Value::Listed(place)), visit);
            }
        };
        visit(value.unwrap_or(Value::Missing));
    }

    pub(super) fn name(&self, value: Value) -> String {
        match (value, self.variable) {
            (Value::Years { first, last }, _) => name_of_years(first, last),
            (Value::Name(name), _) => name.to_owned(),
            (Value::Listed(place), _) => self.listed[place].clone(),
            (Value::Missing, Variable::Periods(Periods::Every(_))) => "undated".to_owned(),
            (Value::Missing, Variable::Periods(Periods::Spans(_))) => "other dates".to_owned(),
            (Value::Missing, _) => "none recorded".to_owned(),
        }
    }

    /// Cells that differ only in letter case or white space are one value, which has its commonest spelling.
    fn read_column(&mut self, name: &str, in_table: impl Fn(usize) -> bool) -> Result<(), Error> {
        let wanted = self.collection.columns()?.meant_by(name)?;
        let mut found: Vec<ColumnValue> = Vec::new();
        let mut places: HashMap<String, usize> = HashMap::default();
        for (position, document) in self.collection.all_details()?.iter().enumerate() {
            let mut its_places = Vec::new();
            let cell = document
                .fields
                .iter()
                .find(|cell| wanted.contains(&cell.name));
            let cell = cell.filter(|_| in_table(position));
            for item in cell.into_iter().flat_map(Field::items) {
                let item = normalise(&Vec::from_iter(item.split_whitespace()).join(" "));
                if item.is_empty() || is_missing_value(&item) {
                    continue;
                }
                let place = *places.entry(item.to_lowercase()).or_insert(found.len());
                if place == found.len() {
                    found.push(ColumnValue::default());
                }
                *found[place].spellings.entry(item).or_default() += 1;
                its_places.push(place);
            }
            if found.len() > MOST_VALUES {
                let (name, most) = (name.to_owned(), MOST_VALUES);
                return Err(TableError::TooManyValues { name, most }.into());
            }
            self.of_documents.push(its_places);
        }
        self.list_in_order(found.into_iter().map(ColumnValue::into_name).collect());
        Ok(())
    }

    /// Numbers come first, from the lowest, and then the rest alphabetically.
    fn list_in_order(&mut self, names: Vec<String>) {
        let number = |place: usize| names[place].parse().unwrap_or(f64::INFINITY);
        let mut order: Vec<usize> = (0..names.len()).collect();
        order.sort_by_cached_key(|&place| names[place].to_lowercase());
        order.sort_by(|&a, &b| number(a).total_cmp(&number(b)));
        let mut new_places = vec![0; names.len()];
        for (new_place, &place) in order.iter().enumerate() {
            new_places[place] = new_place;
            self.listed.push(names[place].clone());
        }
        for place in self.of_documents.iter_mut().flatten() {
            *place = new_places[*place];
        }
    }
}

#[derive(Default)]
struct ColumnValue {
    /// How often it is written in each way.
    spellings: HashMap<String, usize>,
}

impl ColumnValue {
    fn into_name(self) -> String {
        let spellings = self.spellings.into_iter();
        let commonest =
            spellings.min_by_key(|(spelling, count)| (Reverse(*count), spelling.clone()));
        commonest.map(|(spelling, _)| spelling).unwrap_or_default()
    }
}

fn visit_all<'r>(
    values: impl ExactSizeIterator<Item = Value<'r>>,
    mut visit: impl FnMut(Value<'r>),
) {
    if values.len() == 0 {
        visit(Value::Missing);
    }
    values.for_each(visit);
}

fn outcome(verdict: &Term) -> Value<'_> {
    if verdict.is_lesser_conviction() {
        return Value::Name("guilty/lesserOffence");
    }
    Value::Name(verdict.category())
}

fn gender(person: &Person) -> Value<'static> {
    Value::Name(match person.gender {
        Gender::Female => "female",
        Gender::Male => "male",
        Gender::Unknown => "unknown",
    })
}

fn age_band(person: &Person) -> Option<Value<'static>> {
    let age = person.age?;
    let bands_begun = AGE_BANDS.partition_point(|&(youngest, _)| youngest <= age);
    Some(Value::Listed(bands_begun - 1))
}
