//! The table of steps as Markdown and as CSV.

use std::fmt::{self, Display};

use super::model::SearchSteps;
use super::rows::{StepRow, TableLimits};
use crate::Arrangement;

const LIMITS: TableLimits = TableLimits { expansions: SearchSteps::MOST_WRITTEN, listed: 100 };

/// A board on one line. A blank that is written -1 would make a spreadsheet see a formula.
fn line(board: &Arrangement) -> String {
    board.to_string().replace("-1", "_")
}

impl SearchSteps {
    /// A Markdown table with a row for each of the first thousand expansions, and one for the ending.
    pub fn markdown(&self) -> impl Display {
        fmt::from_fn(|out| {
            let [start, goal] = self.ends.clone().map(|board| line(&self.named(board)));
            writeln!(out, "# {}\n", self.title.replace('*', "\\*"))?;
            writeln!(out, "Start: `{start}`. Goal: `{goal}`.\n\n{}\n", self.answer)?;
            writeln!(out, "{} {}\n", self.conventions, self.list_legend())?;
            let [open, closed] = self.list_headings();
            writeln!(out, "| Step | Node | Why | Generated | {open} | {closed} |")?;
            writeln!(out, "|---|---|---|---|---|---|")?;
            self.each_row(LIMITS, |row| {
                let node = row.node.map(|id| format!("n{id} {}", self.described(id, "`", "`")));
                let (node, children) = (node.unwrap_or_default(), self.children(&row, "`", "`"));
                let StepRow { label, why, lists: [open, closed], .. } = row;
                let children = children.join("<br>");
                writeln!(out, "| {label} | {node} | {why} | {children} | {open} | {closed} |")
            })
        })
    }

    /// The same rows as CSV, with the columns `step`, `node`, `board`, `g`, `h`, `f`, `why`,
    /// `generated`, `open` and `closed`.
    pub fn csv(&self) -> impl Display {
        fmt::from_fn(|out| {
            writeln!(out, "step,node,board,g,h,f,why,generated,open,closed")?;
            self.each_row(LIMITS, |row| {
                let node = row.node.map_or(",,,,".into(), |id| {
                    let (board, node) = (line(&self.board(id)), &self.nodes[id]);
                    format!("n{id},{board},{},{},{}", node.g, node.h, node.f)
                });
                write!(out, "{},{node}", row.label)?;
                let children = self.children(&row, "[", "]").join("; ");
                for text in [&row.why, &children, &row.lists[0], &row.lists[1]] {
                    write!(out, ",\"{}\"", text.replace('"', "\"\""))?;
                }
                writeln!(out)
            })
        })
    }

    /// A node's board, between `before` and `after`, and its costs.
    fn described(&self, id: usize, before: &str, after: &str) -> String {
        format!("{before}{}{after} {}", line(&self.board(id)), self.costs(&self.nodes[id]))
    }

    fn children(&self, row: &StepRow, before: &str, after: &str) -> Vec<String> {
        let Some(step) = row.step else { return Vec::new() };
        let child = |id| {
            let (origin, outcome) = (self.origin(step, id), self.outcome(step, &self.nodes[id]));
            format!("{origin} {}, {outcome}", self.described(id, before, after))
        };
        row.children().map(child).collect()
    }
}
