//! Tables of counts, and the documents in a cell.

use oldbailey_report::theme::TableReport;
use oldbailey_themes::{Counted, ThemeTable};
use serde::{Deserialize, Serialize};

use super::Desk;
use super::heading::{Heading, Listed};
use super::listing::{Listing, page};
use super::welcome::Choice;
use crate::error::Error;
use crate::session::Scope;

/// A browser takes seconds to lay out more, and nobody could read them.
const MOST_CELLS_SHOWN: usize = 10_000;

#[derive(Deserialize)]
pub(crate) struct TableRequest {
    by: Vec<String>,
    unit: String,
    of: Of,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Of {
    All,
    Finds,
    Compared,
}

#[derive(Deserialize)]
pub(crate) struct CellRequest {
    #[serde(flatten)]
    table: TableRequest,
    values: Vec<String>,
    offset: usize,
}

#[derive(Serialize)]
pub(crate) struct ShownTable {
    title: String,
    caption: String,
    notes: Vec<String>,
    fields: Vec<ShownField>,
    cells: Vec<ShownCell>,
    svg: String,
    csv: String,
}

#[derive(Serialize)]
struct ShownField {
    name: String,
    values: Vec<Choice>,
}

#[derive(Serialize)]
struct ShownCell {
    values: Vec<String>,
    count: usize,
    out_of: usize,
    /// In a comparison, the matched share.
    share: Option<f64>,
}

impl TableRequest {
    fn table(self, scope: &Scope) -> Result<ThemeTable, Error> {
        Ok(ThemeTable {
            by: self.by,
            unit: self.unit.parse().map_err(Error::refused)?,
            counted: match self.of {
                Of::All => Counted::All,
                Of::Finds => Counted::Finds,
                Of::Compared => Counted::Compared,
            },
            filter: scope.query.clone(),
        })
    }
}

impl Desk {
    pub(crate) fn table(&self, scope: &Scope, request: TableRequest) -> Result<ShownTable, Error> {
        let labels = self.with_view(|view| view.labels())?;
        let table = request
            .table(scope)?
            .count(&self.catalogue.collection, &labels)?;
        let columns = table.counts.values.last().map_or(0, Vec::len);
        let last = table.variables.len() - 1;
        let rows = table
            .counts
            .cells
            .chunk_by(|a, b| a.values[..last] == b.values[..last]);
        if rows.count() * columns > MOST_CELLS_SHOWN {
            return Err(Error::refused(format!(
                "the table has more than {MOST_CELLS_SHOWN} cells; choose fewer fields or documents, \
                 or write it to a file with “oldbailey tabulate”"
            )));
        }
        let mut fields = Vec::new();
        for (variable, values) in table.variables.iter().zip(&table.counts.values) {
            fields.push(ShownField {
                name: variable.name().to_owned(),
                values: values.iter().map(|it| Choice::new(variable, it)).collect(),
            });
        }
        let mut cells = Vec::new();
        for cell in &table.counts.cells {
            cells.push(ShownCell {
                values: cell.values.clone(),
                count: cell.count,
                out_of: cell.out_of,
                share: cell.weighted_share,
            });
        }
        let report = TableReport {
            table: &table,
            subject: &scope.subject,
        };
        Ok(ShownTable {
            title: report.title(),
            caption: report.caption(),
            notes: report.notes(),
            fields,
            cells,
            svg: report.figure(),
            csv: report.sheet().to_csv(),
        })
    }

    pub(crate) fn cell(
        &self,
        scope: &Scope,
        request: CellRequest,
    ) -> Result<Listing<Listed>, Error> {
        let labels = self.with_view(|view| view.labels())?;
        let table = request.table.table(scope)?;
        let positions =
            table.documents_in_cell(&self.catalogue.collection, &labels, &request.values)?;
        let mut items = Vec::new();
        for &position in &positions[page(request.offset, positions.len())] {
            items.push(Listed {
                heading: Heading::of_document(&self.catalogue.documents[position]),
                status: self.status_at(position)?,
            });
        }
        Ok(Listing {
            total: positions.len(),
            items,
        })
    }
}
