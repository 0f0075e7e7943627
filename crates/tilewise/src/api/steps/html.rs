//! The table of steps as a page to print, with the boards as small grids.

use std::fmt::{self, Display, Formatter};

use super::model::{Fate, SearchSteps};
use super::rows::{StepRow, TableLimits};
use crate::Board;

const LIMITS: TableLimits = TableLimits { expansions: SearchSteps::MOST_PRINTED, listed: 40 };

/// Lines and weights carry all the meaning, since printers leave out backgrounds and colours.
const STYLE: &str = "\
@page { margin: 12mm }
body { font: 11px/1.3 system-ui, sans-serif; color: #111; background: #fff; max-width: 1000px; margin: auto; overflow-wrap: anywhere }
@media screen { body { font-size: 13px; padding: 12px } }
h1 { font-size: 1.6em; margin: 0 0 .4em }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
th, td { border: 1px solid #999; padding: 3px 4px; text-align: left; vertical-align: top }
tr { break-inside: avoid }
td p, .list { margin: .2em 0 0; font-size: .85em }
.nodes { display: flex; flex-wrap: wrap; gap: 4px 6px }
.nodes > div { max-width: 100% }
.board { display: grid; grid-template-columns: repeat(var(--columns), minmax(0, 1.45em)); width: max-content; max-width: 100%; margin: 2px 0; border: 1px solid #333; font-size: var(--scale) }
.board i { font-style: normal; text-align: center; white-space: nowrap; min-height: 1.3em; outline: .5px solid #bbb; outline-offset: -.5px }
.solution .board { border: 2px solid #1a5fa0 }
.dropped .board { border-style: dashed; color: #666 }
.list span { display: inline-block }
";

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

impl SearchSteps {
    /// A page that prints as an answer key, with a row for each of the first 200 expansions, and one
    /// for the ending.
    pub fn html(&self) -> impl Display {
        fmt::from_fn(|out| {
            let (title, columns) = (escaped(&self.title), self.ends[0].size().width());
            // A wide board is drawn smaller, so that it fits the column of the expanded nodes.
            let scale = (600 / columns).min(100);
            writeln!(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">")?;
            writeln!(out, r#"<meta name="viewport" content="width=device-width">"#)?;
            writeln!(out, "<title>{title}</title>\n<style>\n{STYLE}</style>")?;
            writeln!(out, r#"<body style="--columns: {columns}; --scale: {scale}%">"#)?;
            write!(out, "<h1>{title}</h1>\n<div class=\"nodes\">")?;
            for (name, board) in ["Start", "Goal"].iter().zip(&self.ends) {
                write!(out, "<div>{name}{}</div>", self.grid(board))?;
            }
            writeln!(out, "</div>\n<p><b>{}</b></p>", escaped(&self.answer))?;
            write!(out, "<p>{} {} ", escaped(&self.conventions), self.list_legend())?;
            writeln!(
                out,
                "A thick frame marks the answer's boards, and a dashed one a child that is not kept.</p>"
            )?;
            write!(out, "<table>\n<thead><tr>")?;
            let [open, closed] = self.list_headings();
            let headings = ["Step", "Node", "Generated", open, closed];
            let shares =
                if self.has_open_list() { [5, 15, 36, 31, 13] } else { [5, 18, 49, 13, 15] };
            for (heading, share) in headings.iter().zip(shares) {
                write!(out, r#"<th style="width: {share}%">{heading}</th>"#)?;
            }
            writeln!(out, "</tr></thead>")?;
            self.each_row(LIMITS, |row| self.write_row(out, &row))?;
            writeln!(out, "</table>")
        })
    }

    fn write_row(&self, out: &mut Formatter, row: &StepRow) -> fmt::Result {
        let (label, why) = (row.label.replace("omitted", "…"), escaped(&row.why));
        write!(out, "<tr><th>{label}</th><td>")?;
        row.node.iter().try_for_each(|&id| self.write_node(out, id, &format!("n{id}")))?;
        match row.step {
            Some(step) => {
                write!(out, r#"<p>{why}</p></td><td><div class="nodes">"#)?;
                row.children()
                    .try_for_each(|id| self.write_node(out, id, &self.origin(step, id)))?;
                write!(out, "</div>")?;
                let is_plain = |id: usize| matches!(self.nodes[id].fate, Fate::Queued { .. });
                for id in row.children().filter(|&id| !is_plain(id)) {
                    write!(out, "<p><b>n{id}</b> {}</p>", self.outcome(step, &self.nodes[id]))?;
                }
                write!(out, "</td>")?;
            }
            None => write!(out, "</td><td><b>{why}</b></td>")?,
        }
        for list in &row.lists {
            // A line may break between two entries, and not within one.
            let entries = list.replace(", ", ",</span> <span>").replace(". ", ".</span><br><span>");
            write!(
                out,
                r#"<td class="list"><span>{}</span></td>"#,
                entries.replace(": ", ":</span> <span>")
            )?;
        }
        writeln!(out, "</tr>")
    }

    fn write_node(&self, out: &mut Formatter, id: usize, name: &str) -> fmt::Result {
        let (node, board) = (&self.nodes[id], self.board(id));
        let class = match node.fate {
            Fate::Repeats { .. } | Fate::Rejected => "dropped",
            _ if node.is_on_solution => "solution",
            _ => "kept",
        };
        write!(out, r#"<div class="{class}"><b>{name}</b>"#)?;
        board.as_board().iter().try_for_each(|board| self.grid(board).fmt(out))?;
        write!(out, "{}</div>", self.costs(node))
    }

    fn grid(&self, board: &Board) -> impl Display {
        fmt::from_fn(|out| {
            write!(out, r#"<div class="board">"#)?;
            for &tile in board.tiles() {
                write!(
                    out,
                    "<i>{}</i>",
                    if tile == 0 { String::new() } else { self.names.of(tile) }
                )?;
            }
            write!(out, "</div>")
        })
    }
}
