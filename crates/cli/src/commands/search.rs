//! `oldbailey search`

use std::collections::HashSet;

use anyhow::Result;
use oldbailey_index::{Concordance, Query, Search, Side};
use oldbailey_report::theme::{CONCORDANCE_COLUMNS, concordance_row};
use rayon::prelude::*;

use crate::context::Context;
use crate::input::{DocumentArgs, list_spellings};
use crate::output::{OutputArgs, RowWriter};
use crate::terminal;

const HELP: &str = r#"Queries:
  drunk liquor, drunk OR tipsy, drunk -sober   All; either; without. Brackets group them
  "in liquor", "husband struck"~5              A phrase; words within five of each other
  drunk*, wom*n                                Any letters
  waistcoat~                                   Its spellings, such as wastcoat and wast-coat
  offence:murder verdict:guilty gender:female  Fields, which hold for the same charge
  date:[1780 TO 1839], age:[* TO 14]           Ranges
  author:smith                                 Any column of your own table
The other fields are sentence, name, occupation, id, victim-name, victim-gender, victim-age and
victim-occupation.

Examples:
  oldbailey search '"in liquor" offence:pocketpicking' --decades 1830
  oldbailey search 'waistcoat~' --to 1699 --out waistcoats.xlsx
  oldbailey search 'famine author:smith' letters.csv"#;

/// Lines are made in parallel, for this many documents or matches at a time.
const BATCH: usize = 128;

/// List every match of a query, with the words around it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// What to find; put it in single quotation marks, so that the shell leaves it alone
    #[arg(allow_hyphen_values = true)]
    query: Query,

    #[command(flatten)]
    documents: DocumentArgs,

    /// How many characters to give on each side of a match
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u16).range(..=2000))]
    context: u16,

    /// Sort the matches by the three words to their left or right, and not by document
    #[arg(long, value_name = "left|right")]
    sort: Option<Side>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub(crate) fn run(self, context: &Context) -> Result<()> {
        let input = &self.documents.input;
        let output = self.output.open(&input.paths(context)?)?;
        // On a screen, the links would leave no room for the words.
        let has_links = !output.is_for_a_screen();
        let columns = CONCORDANCE_COLUMNS.len() - usize::from(!has_links);
        let mut rows = output.rows(&CONCORDANCE_COLUMNS[..columns]);
        let collection = self.documents.all_of_the_dates(context)?;
        // As one query, so that its fields and those of the flags hold for the same charge.
        let search = collection.search(&self.query.clone().and(input.filter().into_filter()))?;
        let matches = self.write(&search, &mut rows)?;
        rows.finish()?;

        list_spellings(&search)?;
        let (found, all) = (search.documents().len(), collection.len());
        terminal::note(match matches {
            0 => format!("{found} of {all} documents"),
            1 => format!("1 match, in {found} of {all} documents"),
            _ => format!("{matches} matches, in {found} of {all} documents"),
        });
        Ok(())
    }

    /// Returns the number of matches.
    fn write(&self, search: &Search, rows: &mut RowWriter) -> Result<usize> {
        let context = self.context.into();
        let of_document = |&position: &usize| search.concordance(position, context);
        let Some(side) = self.sort else {
            return write_in_batches(search.documents(), of_document, rows);
        };
        let matches = search.sorted_matches(side)?;
        write_in_batches(&matches, |found| search.line(found, context), rows)?;
        // Those that were found by their fields alone come last.
        let with_matches: HashSet<usize> = matches.iter().map(|it| it.position).collect();
        let mut others = search.documents().to_vec();
        others.retain(|position| !with_matches.contains(position));
        write_in_batches(&others, of_document, rows)?;
        Ok(matches.len())
    }
}

/// Returns the number of matches.
fn write_in_batches<T: Sync>(
    items: &[T],
    concordance: impl Fn(&T) -> Result<Concordance, oldbailey_index::Error> + Sync,
    rows: &mut RowWriter,
) -> Result<usize> {
    let make = |batch: &[T]| -> Result<Vec<Concordance>, _> {
        batch.par_iter().map(&concordance).collect()
    };
    let mut matches = 0;
    let mut ready = Vec::new();
    // One batch is written while the next is made.
    for batch in items.chunks(BATCH) {
        let (written, next) = rayon::join(|| write_lines(&ready, rows), || make(batch));
        matches += written?;
        ready = next?;
    }
    Ok(matches + write_lines(&ready, rows)?)
}

fn write_lines(concordances: &[Concordance], rows: &mut RowWriter) -> Result<usize> {
    let mut matches = 0;
    for Concordance { document, lines } in concordances {
        let date = document.date.as_ref().map(ToString::to_string);
        for line in lines {
            matches += usize::from(!line.span.is_empty());
            let cells = concordance_row(document, date.as_deref(), line);
            rows.write(&cells[..rows.column_count()])?;
        }
    }
    Ok(matches)
}
