//! The rows as a chart.

use std::fmt;

use tilewise::compare::MethodRow;
use tilewise::{Size, Task};

use super::table;
use crate::plot::{self, Bar, Bars, ChartFile};

pub fn write(
    file: &ChartFile,
    rows: &[MethodRow],
    is_priced: bool,
    title: &Title,
) -> Result<(), tilewise::Failure> {
    let panel = |name, is_logarithmic, figure: &dyn Fn(&MethodRow) -> (Option<f64>, String)| {
        let bars = rows.iter().map(|row| {
            let (value, text) = figure(row);
            Bar { value: value.unwrap_or(0.0), text, is_flagged: row.reason.is_some() }
        });
        Bars { name, is_logarithmic, bars: bars.collect() }
    };
    let ratio = if is_priced { "Cost over the cheapest" } else { "Length over the shortest" };
    let panels = [
        panel("Nodes generated (log scale)", true, &|row| {
            (row.generated, table::count(row.generated))
        }),
        panel("Time (log scale)", true, &|row| (row.seconds, table::time(row.seconds))),
        panel(ratio, false, &|row| (row.length_ratio, table::ratio(row))),
    ];
    let name = |row: &MethodRow| match row.reason {
        Some(_) => format!("{} ({}/{})", row.method, row.solved, row.boards),
        None => row.method.clone(),
    };
    let names: Vec<_> = rows.iter().map(name).collect();
    let mut footnote = "Means for one board. A grid line is a factor of ten.".to_owned();
    if rows.iter().any(|row| row.reason.is_some()) {
        footnote += " Orange: solved only the share of the boards in brackets.";
    }
    file.write(|| plot::bars(&title.to_string(), &names, &panels, &footnote))
}

/// What the title says of the boards.
#[derive(Default)]
pub struct Title {
    boards: usize,
    /// While they all have the same.
    size: Option<Size>,
}

impl Title {
    pub fn add(&mut self, boards: &[Task]) {
        for size in boards.iter().map(|task| task.start().size()) {
            self.size = (self.boards == 0 || self.size == Some(size)).then_some(size);
            self.boards += 1;
        }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.boards == 1 { "" } else { "s" };
        write!(f, "Methods compared on {} board{plural}", self.boards)?;
        self.size.map_or(Ok(()), |size| write!(f, " of {size}"))
    }
}
