//! A search's matches as rows, and its documents over time.

use oldbailey_corpus::Document;
use oldbailey_index::{Groups, Line};

use super::subject::{Subject, draw};
use crate::numbers::{counted, grouped};
use crate::plot::{Measured, Quantity, Series};
use crate::rows::{Cell, Sheet};

/// The names of the cells of a [`concordance_row`].
pub const CONCORDANCE_COLUMNS: [&str; 6] = ["id", "date", "left", "match", "right", "link"];

/// One line of a concordance. `date` is the document's, as text.
pub fn concordance_row<'a>(
    document: &'a Document,
    date: Option<&'a str>,
    line: &'a Line,
) -> [Cell<'a>; 6] {
    [
        (&document.id).into(),
        date.into(),
        (&line.left).into(),
        (&line.matched).into(),
        (&line.right).into(),
        document.link.as_ref().into(),
    ]
}

/// How many of the documents at `searched` are among the `hits` in each period: a table and its SVG.
pub fn hits_over_time(
    subject: &Subject,
    query: &str,
    periods: &Groups,
    searched: impl IntoIterator<Item = usize>,
    hits: &[usize],
) -> (Sheet<'static>, String) {
    let mut documents = vec![0; periods.names.len()];
    for position in searched {
        documents[periods.of_documents[position]] += 1;
    }
    let mut with_hits = vec![0; periods.names.len()];
    for &position in hits {
        with_hits[periods.of_documents[position]] += 1;
    }

    let noun = subject.noun();
    let (found, all) = (grouped(hits.len()), counted(documents.iter().sum(), noun));
    let caption = format!("{found} of {all}{}.", subject.aside());
    let mut chart = subject.chart(format!("Search for {query}"), caption, Quantity::Shares);
    chart.heading = format!("Share of {noun}s that it finds");
    chart
        .notes
        .push(format!("A longer {noun} is likelier to have any word."));
    let mut sheet = Sheet::new(&["period", "documents", "hits", "share"]);
    let mut values = Vec::new();
    for (period, name) in periods.names.iter().enumerate() {
        let (documents, hits): (usize, usize) = (documents[period], with_hits[period]);
        if documents > 0 {
            let share = hits as f64 / documents as f64;
            sheet.rows.push(vec![
                name.clone().into(),
                documents.into(),
                hits.into(),
                share.into(),
            ]);
            chart.categories.push(name.clone());
            values.push(Some(Measured::exactly(share)));
        }
    }
    let name = String::new();
    chart.series.push(Series { name, values });
    (sheet, draw(chart, true))
}
