//! The rows as a chart.

use tilewise::Board;

use super::row::Row;
use super::table;
use crate::failure::Failure;
use crate::plot::{self, Bar, Bars, ChartFile};

pub fn write(file: &ChartFile, rows: &[Row], boards: &[Board]) -> Result<(), Failure> {
    let panel = |name, is_logarithmic, figure: &dyn Fn(&Row) -> (Option<f64>, String)| {
        let bars = rows.iter().map(|row| {
            let (value, text) = figure(row);
            Bar { value: value.unwrap_or(0.0), text, is_flagged: row.reason.is_some() }
        });
        Bars { name, is_logarithmic, bars: bars.collect() }
    };
    let panels = [
        panel("Nodes generated (log scale)", true, &|row| {
            (row.generated, table::count(row.generated))
        }),
        panel("Time (log scale)", true, &|row| (row.seconds, table::time(row.seconds))),
        panel("Length over the shortest", false, &|row| (row.length_ratio, table::ratio(row))),
    ];
    let name = |row: &Row| match row.reason {
        Some(_) => format!("{} ({}/{})", row.method, row.solved, row.boards),
        None => row.method.clone(),
    };
    let names: Vec<_> = rows.iter().map(name).collect();
    let mut footnote = "Means for one board. A grid line is a factor of ten.".to_owned();
    if rows.iter().any(|row| row.reason.is_some()) {
        footnote += " Orange: solved only the share of the boards in brackets.";
    }
    file.write(|| plot::bars(&title(boards), &names, &panels, &footnote))
}

fn title(boards: &[Board]) -> String {
    let size = match boards {
        [first, rest @ ..] if rest.iter().all(|board| board.size() == first.size()) => {
            format!(" of {}", first.size())
        }
        _ => String::new(),
    };
    let plural = if boards.len() == 1 { "" } else { "s" };
    format!("Methods compared on {} board{plural}{size}", boards.len())
}
