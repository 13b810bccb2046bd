//! Figures as a table, on the page and in a CSV file.

use yew::prelude::*;

use super::button;
use crate::browser;

/// Longer tables would stall the page. The CSV file has every row.
const ROWS_SHOWN: usize = 300;

/// Cells as they print. The first of each row is its heading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(columns: &[&str], rows: Vec<Vec<String>>) -> Self {
        Self { columns: columns.iter().map(|&column| column.to_owned()).collect(), rows }
    }

    pub fn save(&self, title: &str) {
        browser::save(title, "csv", "text/csv", &self.csv());
    }

    fn csv(&self) -> String {
        // Naming a comment mark has cells with a semicolon quoted, since some spreadsheets split there.
        let mut writer = csv_core::WriterBuilder::new().comment(Some(b';')).build();
        // The byte-order mark makes Excel read the file as UTF-8.
        let mut file = "\u{FEFF}".as_bytes().to_vec();
        for row in [&self.columns].into_iter().chain(&self.rows) {
            for (index, cell) in row.iter().map(|cell| inert(cell)).enumerate() {
                let mut room = vec![0; 2 * cell.len() + 8];
                let (_, _, length) = writer.field(cell.as_bytes(), &mut room);
                let rest = &mut room[length..];
                let (_, end) = if index + 1 < row.len() { writer.delimiter(rest) } else { writer.terminator(rest) };
                file.extend(&room[..length + end]);
            }
        }
        String::from_utf8(file).unwrap_or_default()
    }
}

/// A cell that a spreadsheet would run as a formula, or take for a date, gets an apostrophe in front.
fn inert(cell: &str) -> String {
    let digits =
        |text: &str, marks: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || marks.contains(c));
    let formula = cell.trim_start().strip_prefix(['=', '+', '-', '@']).is_some_and(|rest| !digits(rest, ".,%"));
    let fraction = cell.contains('/') && digits(cell, "/");
    if formula || fraction || cell.starts_with(['\t', '\r']) { format!("'{cell}") } else { cell.to_owned() }
}

#[derive(PartialEq, Properties)]
pub struct DataTableProps {
    /// Names the table to screen readers, and its file.
    pub title: AttrValue,
    pub table: Table,
    /// The row to pick out.
    #[prop_or_default]
    pub marked: Option<usize>,
}

#[component]
pub fn DataTable(DataTableProps { title, table, marked }: &DataTableProps) -> Html {
    let row = |(index, cells): (usize, &Vec<String>)| {
        html! {
            <tr class={(*marked == Some(index)).then_some("marked")}>
                <th scope="row">{cells.first().cloned()}</th>
                {for cells.iter().skip(1).map(|cell| html! { <td>{cell}</td> })}
            </tr>
        }
    };
    let (saved, name) = (table.clone(), title.clone());
    html! {
        <div class="data">
            <div class="scroll" role="group" aria-label={title} tabindex="0">
                <table>
                    <thead><tr>{for table.columns.iter().map(|name| html! { <th scope="col">{name}</th> })}</tr></thead>
                    <tbody>{for table.rows.iter().take(ROWS_SHOWN).enumerate().map(row)}</tbody>
                </table>
            </div>
            <footer>
                if table.rows.len() > ROWS_SHOWN {
                    {format!("The first {ROWS_SHOWN} of {} rows. The file has all.", table.rows.len())}
                }
                {button("quiet", "Save as CSV", Callback::from(move |_| saved.save(&name)))}
            </footer>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_runs_nothing_and_keeps_numbers() {
        let cells = ["=1+1", " @SUM(A1)", "+1 to hit", "-2+3", "5/12", "-1.5", "+2.9%", "Boyz, \"big\"", "a;=1"];
        let table = Table::new(&["Unit"], vec![cells.map(str::to_owned).to_vec()]);
        let row = "'=1+1,' @SUM(A1),'+1 to hit,'-2+3,'5/12,-1.5,+2.9%,\"Boyz, \"\"big\"\"\",\"a;=1\"";
        assert_eq!(table.csv(), format!("\u{FEFF}Unit\n{row}\n"));
    }
}
