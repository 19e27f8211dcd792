//! Tables in which the theme plays a part: as a field, as what is counted, or beside other trials.

use foldhash::HashMap;
use oldbailey_corpus::{Document, Offence};
use oldbailey_index::{Collection, Counts, Query, Tabulation, Unit, Variable};

use crate::error::Error;

const THEME: &str = "theme";

/// Which documents a table counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Counted {
    /// All of them.
    #[default]
    All,
    /// Only those that have been called relevant.
    Finds,
    /// The finds, and beside them the other trials of the same offences.
    Compared,
}

/// A table to make, as a user asks for it.
#[derive(Clone, Debug, Default)]
pub struct ThemeTable {
    /// The names of its [variables](Collection::variable). One may be `theme`, if there are labels.
    pub by: Vec<String>,
    /// What to count.
    pub unit: Unit,
    /// Which documents.
    pub counted: Counted,
    /// Only the charges and people that meet this are counted.
    pub filter: Query,
}

/// A table, and what it is a table of.
#[derive(Clone, Debug, PartialEq)]
pub struct ThemeCounts {
    /// A comparison has `theme` before the last of those that were asked for.
    pub variables: Vec<Variable>,
    /// Which documents were counted.
    pub counted: Counted,
    /// In a comparison, the weighted shares give the other trials the finds' own mix of offences.
    pub counts: Counts,
}

impl ThemeCounts {
    /// Whether its numbers depend on what has been read.
    pub fn depends_on_reading(&self) -> bool {
        let is_theme = |variable: &Variable| matches!(variable, Variable::Given { .. });
        self.counted != Counted::All || self.variables.iter().any(is_theme)
    }
}

impl ThemeTable {
    /// Whether this names the field that says what the reader made of each document.
    pub fn is_theme(name: &str) -> bool {
        name.trim().eq_ignore_ascii_case(THEME)
    }

    /// Makes the table. `labels` is by position, or empty if there are none.
    ///
    /// # Errors
    /// If a field is unknown or has too many values, or there is nothing to count.
    pub fn count(
        &self,
        collection: &Collection,
        labels: &[Option<bool>],
    ) -> Result<ThemeCounts, Error> {
        let tabulation = self.tabulation(collection, labels)?;
        let counts = collection.tabulate(&tabulation)?;
        if counts.total == 0 {
            return Err(Error::NothingToCount(counts.unit));
        }
        let mut variables = tabulation.by;
        for variable in &mut variables {
            if let Variable::Given { places, .. } = variable {
                *places = Vec::new();
            }
        }
        Ok(ThemeCounts {
            variables,
            counted: self.counted,
            counts,
        })
    }

    /// The positions of the documents in the cell that has these values.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn documents_in_cell(
        &self,
        collection: &Collection,
        labels: &[Option<bool>],
        values: &[String],
    ) -> Result<Vec<usize>, Error> {
        Ok(collection.documents_in_cell(&self.tabulation(collection, labels)?, values)?)
    }

    fn tabulation(
        &self,
        collection: &Collection,
        labels: &[Option<bool>],
    ) -> Result<Tabulation, Error> {
        let mut by = Vec::new();
        let has_theme = |name: &String| !labels.is_empty() && Self::is_theme(name);
        for name in &self.by {
            if !has_theme(name) {
                by.push(collection.variable(name)?);
            } else if self.counted != Counted::Compared {
                // A comparison has the theme in any case.
                by.push(theme(labels, ["relevant", "not relevant", "unread"], 2));
            }
        }
        let mut finds = Vec::new();
        let mut chosen = Vec::new();
        if self.counted != Counted::All || self.by.iter().any(has_theme) {
            chosen = collection.search(&self.filter)?.documents().to_vec();
            finds = chosen.clone();
            finds.retain(|&position| labels.get(position) == Some(&Some(true)));
            if finds.is_empty() {
                return Err(Error::NoFinds("count"));
            }
        }

        let mut weights = vec![None; collection.len()];
        for &find in &finds {
            weights[find] = Some(1.0);
        }
        if self.counted == Counted::Compared {
            add_same_offences(collection.all_details()?, &finds, &chosen, &mut weights)?;
            let sides = theme(labels, ["finds", "same offences"], 1);
            by.insert(by.len().saturating_sub(1), sides);
        }
        Ok(Tabulation {
            by,
            unit: self.unit,
            filter: self.filter.clone(),
            weights: (self.counted != Counted::All).then_some(weights),
        })
    }
}

/// The first of `values` is for the relevant, the second for the irrelevant, and that at `unread` for the rest.
fn theme<const N: usize>(labels: &[Option<bool>], values: [&str; N], unread: u8) -> Variable {
    let place = |label: &Option<bool>| label.map_or(unread, |is_relevant| u8::from(!is_relevant));
    Variable::Given {
        name: THEME.to_owned(),
        values: values.map(String::from).into(),
        places: labels.iter().map(place).collect(),
    }
}

/// Weights the other trials that have an offence of the finds, so that each offence counts for as much
/// among them as among the finds. Otherwise one larceny among fifty murders would bring in thousands.
fn add_same_offences(
    details: &[Document],
    finds: &[usize],
    chosen: &[usize],
    weights: &mut [Option<f64>],
) -> Result<(), Error> {
    let offences = |position: usize| {
        let case = details[position].case.as_ref();
        case.map_or(&[][..], |case| &case.offences)
    };
    // A find with two offences counts half for each.
    let mut among_finds: HashMap<&Offence, f64> = HashMap::default();
    for &find in finds {
        for offence in offences(find) {
            *among_finds.entry(offence).or_default() += 1.0 / offences(find).len() as f64;
        }
    }
    let shared = |position: usize| {
        let all = offences(position).iter();
        all.filter(|it| among_finds.contains_key(it))
    };
    let mut others = chosen.to_vec();
    others.retain(|&it| weights[it].is_none() && shared(it).next().is_some());
    if others.is_empty() {
        return Err(Error::NothingElse("trials of the same offences"));
    }
    let mut among_others: HashMap<&Offence, f64> = HashMap::default();
    for &other in &others {
        for offence in shared(other) {
            *among_others.entry(offence).or_default() += 1.0 / offences(other).len() as f64;
        }
    }
    for other in others {
        let ratios = shared(other).map(|it| among_finds[it] / among_others[it]);
        weights[other] = Some(ratios.sum::<f64>() / offences(other).len() as f64);
    }
    Ok(())
}
