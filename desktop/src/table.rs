//! Text tables with aligned columns.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::text::printable_cell;

/// Rows of text. A column that holds numbers is aligned to the right.
#[derive(Debug, Default)]
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    has_heading: bool,
}

impl Table {
    /// A table whose first row names its columns.
    pub(crate) fn with_heading<T: fmt::Display>(heading: impl IntoIterator<Item = T>) -> Self {
        let mut table = Self { rows: Vec::new(), has_heading: true };
        table.row(heading);
        table
    }

    /// Adds a row.
    pub(crate) fn row<T: fmt::Display>(&mut self, cells: impl IntoIterator<Item = T>) {
        self.rows.push(cells.into_iter().map(printable_cell).collect());
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row.get(index).map_or("", String::as_str))
    }
}

fn is_figure(cell: &str) -> bool {
    !cell.is_empty() && cell.chars().all(|c| c.is_ascii_digit() || ".-+% ±".contains(c))
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns: Vec<(usize, bool)> = (0..self.rows.iter().map(Vec::len).max().unwrap_or(0))
            .map(|index| {
                let width = self.column(index).map(UnicodeWidthStr::width).max().unwrap_or(0);
                (width, self.column(index).skip(self.has_heading.into()).any(is_figure))
            })
            .collect();
        for row in &self.rows {
            let cells = row.iter().zip(&columns).map(|(cell, &(width, figures))| {
                let padding = " ".repeat(width - cell.width());
                if figures { padding + cell } else { format!("{cell}{padding}") }
            });
            writeln!(f, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    }
}
