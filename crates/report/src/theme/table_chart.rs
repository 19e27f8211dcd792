//! Which chart suits a table of counts.
//!
//! One field gives its counts. With more, the last gives the series and the others the categories,
//! except that a comparison by one field sets the finds and the other trials side by side.

use std::cmp::Reverse;
use std::collections::HashMap;

use oldbailey_index::Count;
use oldbailey_themes::{Counted, ThemeCounts};

use super::subject::{draw, is_periods};
use super::terms::value_in_words;
use crate::plot::{Chart, Measured, Quantity, Series};
use crate::words::capitalised;

/// There are no more colours that can be told apart.
const MOST_SERIES: usize = 7;
const MOST_BARS: usize = 40;

fn is_side_by_side(table: &ThemeCounts) -> bool {
    table.counted == Counted::Compared && table.variables.len() == 2
}

pub(super) fn quantity_of(table: &ThemeCounts) -> Quantity {
    match table.variables.len() {
        1 => Quantity::Counts,
        _ if is_side_by_side(table) => Quantity::Shares,
        _ => Quantity::Parts,
    }
}

/// Draws the table's chart. `unit` says what it counts.
pub(super) fn fill_chart(mut chart: Chart, table: &ThemeCounts, unit: &str) -> String {
    let last = table.variables.len() - 1;
    // The places of the variables that give the categories, and of the one that gives the series.
    let (across, of_series) = match last {
        0 => (0..1, None),
        _ if is_side_by_side(table) => (1..2, Some(0)),
        _ => (0..last, Some(last)),
    };
    let are_periods = across.len() == 1 && is_periods(&table.variables[across.start]);
    let cells = &table.counts.cells;
    let mut categories: Vec<&[String]> = match across.len() {
        1 => table.counts.values[across.start].chunks(1).collect(),
        _ => cells
            .iter()
            .map(|cell| &cell.values[across.clone()])
            .collect(),
    };
    categories.dedup();
    if !are_periods && keep_largest(&mut categories, cells, across.start, MOST_BARS) {
        chart
            .notes
            .push(format!("Only the {MOST_BARS} largest rows are shown."));
    }
    let mut series: Vec<&[String]> = match of_series {
        Some(place) => table.counts.values[place].chunks(1).collect(),
        None => vec![&[]],
    };
    if keep_largest(&mut series, cells, last, MOST_SERIES) {
        chart.notes.push(format!(
            "Only the {MOST_SERIES} commonest values are shown."
        ));
    }

    let in_words = |values: &[String], first: usize| {
        let named = table.variables[first..].iter().zip(values);
        Vec::from_iter(named.map(|(variable, value)| value_in_words(variable, value))).join(", ")
    };
    chart.categories = categories
        .iter()
        .map(|it| in_words(it, across.start))
        .collect();
    let by_values: HashMap<&[String], &Count> =
        cells.iter().map(|it| (&it.values[..], it)).collect();
    for name in series {
        let measure = |category: &&[String]| {
            let parts = if of_series == Some(0) {
                [name, category]
            } else {
                [category, name]
            };
            let value = match by_values.get(&parts.concat()[..]) {
                None => 0.0,
                Some(cell) if last == 0 => cell.count as f64,
                Some(cell) => cell.weighted_share?,
            };
            Some(Measured::exactly(value))
        };
        chart.series.push(Series {
            name: in_words(name, of_series.unwrap_or(0)),
            values: categories.iter().map(measure).collect(),
        });
    }

    // Shares that add up to more than the whole can't be stacked.
    if chart.quantity == Quantity::Parts && table.counts.has_overlaps() && overflows(&chart) {
        chart.quantity = Quantity::Shares;
    }
    chart.heading = match table.counted {
        _ if last == 0 => capitalised(unit),
        Counted::Compared => format!("Matched share of {unit}"),
        _ => format!("Share of {unit}"),
    };
    draw(chart, are_periods)
}

fn overflows(chart: &Chart) -> bool {
    let total = |category: usize| -> f64 {
        let values = chart
            .series
            .iter()
            .filter_map(|series| series.values[category]);
        values.map(|it| it.value).sum()
    };
    (0..chart.categories.len()).any(|category| total(category) > 1.0 + 1e-9)
}

/// Keeps the `most` items that count most, in their order, and says whether any were dropped. An item
/// has the values of the variables from the one at `first` on.
fn keep_largest(items: &mut Vec<&[String]>, cells: &[Count], first: usize, most: usize) -> bool {
    if items.len() <= most {
        return false;
    }
    let mut sizes: HashMap<&[String], usize> = HashMap::new();
    for cell in cells {
        *sizes
            .entry(&cell.values[first..][..items[0].len()])
            .or_default() += cell.count;
    }
    let mut largest = items.clone();
    largest.sort_by_key(|item| Reverse(sizes[item]));
    items.retain(|item| largest[..most].contains(item));
    true
}
