//! Rows copied from a spreadsheet, or the lines of a CSV file.

use std::str::FromStr;

use super::{InputError, ValueError, at_most, same_words};

/// The longest text that is read as rows.
const MAX_BYTES: usize = 1 << 20;

/// One row, with its cells in the order of the columns that were asked for.
pub(crate) struct Row {
    line: usize,
    cells: Vec<(&'static str, String)>,
}

impl Row {
    /// The value in `column`, or nothing if the cell is empty.
    pub fn optional<T: FromStr<Err = ValueError>>(&self, column: usize) -> Result<Option<T>, InputError> {
        if self.text(column).is_empty() { Ok(None) } else { self.value(column).map(Some) }
    }

    /// The value in `column`.
    pub fn value<T: FromStr<Err = ValueError>>(&self, column: usize) -> Result<T, InputError> {
        let (name, text) = &self.cells[column];
        text.parse()
            .map_err(|error: ValueError| InputError::new(&format!("row {}, {name}", self.line), error.to_string()))
    }

    /// The text in `column`.
    pub fn text(&self, column: usize) -> &str {
        &self.cells[column].1
    }
}

/// Reads at most `limit` rows. Each of `columns` lists the headings that it goes by. A first
/// row with a heading and no digit says which column is which; otherwise they stand in order.
pub(crate) fn read(text: &str, columns: &[&[&'static str]], limit: usize) -> Result<Vec<Row>, InputError> {
    at_most("rows", text.len(), MAX_BYTES, "bytes")?;
    let delimiter = [b'\t', b';'].into_iter().find(|byte| text.as_bytes().contains(byte)).unwrap_or(b',');
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());

    let mut headed = None;
    let mut rows = Vec::new();
    for (index, record) in reader.into_records().enumerate() {
        let record = record.map_err(|_| InputError::new("rows", "this is not a table"))?;
        let cells: Vec<&str> = record.iter().map(str::trim).collect();
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        if rows.is_empty()
            && headed.is_none()
            && let Some(places) = headings(&cells, columns)
        {
            headed = Some(places);
            continue;
        }
        if headed.is_none() && cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            let names: Vec<&str> = columns.iter().map(|names| names[0]).collect();
            let message = format!("has more cells than {}; add a row of headings", names.join(", "));
            return Err(InputError::new(&format!("row {}", index + 1), message));
        }
        let cell = |column: usize| {
            let place = headed.as_ref().map_or(Some(column), |places| places[column]);
            (columns[column][0], place.and_then(|place| cells.get(place)).copied().unwrap_or_default().to_owned())
        };
        rows.push(Row { line: index + 1, cells: (0..columns.len()).map(cell).collect() });
        at_most("rows", rows.len(), limit, "rows")?;
    }
    if rows.is_empty() {
        return Err(InputError::new("rows", "there are no rows to read"));
    }
    Ok(rows)
}

/// Where each column stands, if `cells` is a row of headings. A column under an unknown
/// heading keeps its usual place.
fn headings(cells: &[&str], columns: &[&[&str]]) -> Option<Vec<Option<usize>>> {
    let find = |names: &&[&str]| cells.iter().position(|cell| names.iter().any(|name| same_words(name, cell)));
    let named: Vec<_> = columns.iter().map(find).collect();
    let has_digit = cells.iter().any(|cell| cell.contains(char::is_numeric));
    let usual = |column| Some(column).filter(|&column| !named.contains(&Some(column)));
    (!has_digit && named.iter().any(Option::is_some))
        .then(|| named.iter().enumerate().map(|(column, place)| place.or_else(|| usual(column))).collect())
}
