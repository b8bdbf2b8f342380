//! Text in aligned columns.

use crate::output::{Line, PLAIN, Printer};

/// A cell wider than this pushes its own row to the right, and not every row.
const MAX_COLUMN_WIDTH: usize = 60;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

enum Row {
    Cells(Vec<Line>),
    Across(Line),
}

pub struct Table {
    columns: Vec<(Align, usize)>,
    rows: Vec<Row>,
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = Align>) -> Table {
        Table { columns: columns.into_iter().map(|align| (align, 0)).collect(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Line>) {
        let cells: Vec<Line> = cells.into_iter().collect();
        for (cell, (_, width)) in cells.iter().zip(&mut self.columns) {
            *width = cell.width().min(MAX_COLUMN_WIDTH).max(*width);
        }
        self.rows.push(Row::Cells(cells));
    }

    /// A row that ignores the columns.
    pub fn across(&mut self, line: Line) {
        self.rows.push(Row::Across(line));
    }

    pub fn print(self, indent: usize, out: &mut Printer) {
        for row in self.rows {
            let cells = match row {
                Row::Cells(cells) => cells,
                Row::Across(text) => {
                    let mut line = Line::from(" ".repeat(indent));
                    line.append(text);
                    out.line(line);
                    continue;
                }
            };
            // Spaces are owed until there is text after them, so no line ends in one.
            let (mut line, mut owed) = (Line::default(), indent);
            for (cell, &(align, width)) in cells.into_iter().zip(&self.columns) {
                let spare = width.saturating_sub(cell.width());
                let (before, after) = match align {
                    Align::Left => (0, spare),
                    Align::Right => (spare, 0),
                };
                owed += before;
                if cell.width() > 0 {
                    line.push(PLAIN, " ".repeat(std::mem::take(&mut owed)));
                    line.append(cell);
                }
                owed += if width == 0 { 0 } else { after + 2 };
            }
            out.line(line);
        }
    }
}
