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

    /// The byte-order mark makes Excel read the file as UTF-8. The `csv` crate would add 18 KB to a first visit.
    fn csv(&self) -> String {
        let quoted = |cell: String| {
            if cell.contains([',', ';', '"', '\n', '\r']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
        };
        let line = |row: &Vec<String>| row.iter().map(|cell| quoted(inert(cell))).collect::<Vec<_>>().join(",") + "\n";
        ["\u{FEFF}".to_owned(), line(&self.columns)].into_iter().chain(self.rows.iter().map(line)).collect()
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
        let cells = ["=1+1", " @SUM(A1)", "+1 to hit", "-2+3", "5/12", "-1.5", "+2.9%", "Boyz, \"big\""];
        let table = Table::new(&["Unit"], vec![cells.map(str::to_owned).to_vec()]);
        let row = "'=1+1,' @SUM(A1),'+1 to hit,'-2+3,'5/12,-1.5,+2.9%,\"Boyz, \"\"big\"\"\"";
        assert_eq!(table.csv(), format!("\u{FEFF}Unit\n{row}\n"));
    }
}
