//! What a table or a figure is about.

use oldbailey_index::{Collection, Variable};

use crate::plot::{Chart, Quantity, bars, timeline};

/// The documents behind a result, as its captions name them.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// Where they came from and what narrowed them, in a line. It may be empty.
    pub description: String,
    /// Whether they are all trials, which are then called so.
    pub has_trials: bool,
    /// Whether any is a trial or an account, whose source is then credited.
    pub is_old_bailey: bool,
    /// Whether they are the invented sample.
    pub is_invented: bool,
}

impl Subject {
    /// The subject of a collection that is so described.
    pub fn of(collection: &Collection, description: String) -> Self {
        Self {
            description,
            has_trials: collection.has_only_trials(),
            is_old_bailey: collection.has_trials() || collection.has_accounts(),
            is_invented: collection.is_invented(),
        }
    }

    /// `trial` or `document`.
    pub fn noun(&self) -> &'static str {
        if self.has_trials { "trial" } else { "document" }
    }

    /// The description in brackets after a space, or nothing.
    pub(super) fn aside(&self) -> String {
        if self.description.is_empty() {
            return String::new();
        }
        format!(" ({})", self.description)
    }

    /// A chart of these documents, with nothing in it yet.
    pub(super) fn chart(&self, title: String, caption: String, quantity: Quantity) -> Chart {
        Chart {
            title,
            caption,
            heading: String::new(),
            notes: Vec::new(),
            is_old_bailey: self.is_old_bailey,
            is_invented: self.is_invented,
            quantity,
            categories: Vec::new(),
            series: Vec::new(),
        }
    }
}

/// Draws a chart over time if its categories are periods, and otherwise as bars.
pub(super) fn draw(mut chart: Chart, are_periods: bool) -> String {
    let first_year = |name: &String| name.get(..4)?.parse::<f64>().ok();
    let years: Vec<f64> = chart.categories.iter().map_while(first_year).collect();
    // Only the undated can follow the periods.
    let is_in_order = years.is_sorted_by(|a, b| a < b) && years.len() + 1 >= chart.categories.len();
    if !are_periods || years.len() < 2 || !is_in_order {
        return bars(&chart);
    }
    if let Some(undated) = chart.categories.get(years.len()) {
        chart
            .notes
            .push(format!("The table also has a row for “{undated}”."));
        for series in &mut chart.series {
            series.values.truncate(years.len());
        }
    }
    timeline(&chart, &years)
}

pub(super) fn is_periods(variable: &Variable) -> bool {
    matches!(variable, Variable::Periods(_))
}
