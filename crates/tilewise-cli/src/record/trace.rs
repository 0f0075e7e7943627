//! `--trace`: each board that a search takes from its queue, as JSON lines or a Graphviz tree.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use serde::Serialize;
use tilewise::internal::{Task, only_for};
use tilewise::{Arrangement, Event, Expansion, Method, Observer, Options, Report};
use tilewise::{SearchTree, Setting};
use tilewise_frontend::Target;

use super::Recorder;
use crate::console::{Console, lock};
use crate::fatal::Fatal;

const GRAPH_HEADER: &str = r##"digraph search {
  graph [ordering=out, nodesep=0.2, ranksep=0.35];
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Courier", fontsize=11];
  edge [fontname="Courier", fontsize=11, color="#888888"];"##;

#[derive(clap::Args)]
pub struct TraceArgs {
    /// For astar, dijkstra, bfs, dfs and greedy, up to 100 cells: write the first million
    /// expansions as JSON lines, or for .dot the first thousand as a Graphviz tree
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

impl TraceArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        use Method::{Astar, Bfs, Dfs, Dijkstra, Greedy};
        let Some(path) = &self.trace else { return Ok(None) };
        only_for(&[Astar, Dijkstra, Bfs, Dfs, Greedy], Setting::named("trace"), options)?;
        let target = Target::for_text("trace", path, &["jsonl", "dot"])?;
        let is_graph = target.ends_in(&["dot"]);
        Ok(Some(Box::new(Trace { target, is_graph, open: Mutex::new(None) })))
    }
}

struct Trace {
    target: Target,
    is_graph: bool,
    /// From the first expansion, so that a run that is refused leaves an earlier trace as it was.
    open: Mutex<Option<OpenTrace>>,
}

struct OpenTrace {
    /// Or the first error in writing to it.
    file: io::Result<BufWriter<File>>,
    /// The expansions seen. It stops at one more than are written.
    seen: u64,
    /// For a graph: each node that is drawn, and its parent.
    drawn: Vec<(u64, Option<u64>)>,
}

#[derive(Serialize)]
struct Line {
    id: u64,
    parent: Option<u64>,
    #[serde(rename = "move")]
    step: Option<char>,
    board: String,
    g: usize,
    h: usize,
    f: u64,
}

impl Trace {
    fn most(&self) -> u64 {
        (if self.is_graph { SearchTree::MOST_DRAWN } else { SearchTree::MOST_NODES }) as u64
    }

    fn begin(&self) -> OpenTrace {
        let file = self.target.create().and_then(|mut file| match self.is_graph {
            true => writeln!(file, "{GRAPH_HEADER}").map(|()| file),
            false => Ok(file),
        });
        OpenTrace { file, seen: 0, drawn: Vec::new() }
    }

    fn complete(&self, trace: OpenTrace, ends_at_goal: bool) -> io::Result<()> {
        let mut file = trace.file?;
        if self.is_graph {
            // Parents come before their children, so one pass backwards finds the solution.
            let last = trace.drawn.last().filter(|_| ends_at_goal);
            let mut solution: HashSet<_> = last.map(|&(id, _)| id).into_iter().collect();
            for &(id, parent) in trace.drawn.iter().rev() {
                if solution.contains(&id) {
                    writeln!(file, "  n{id} [fillcolor=\"#d3e8fb\", penwidth=2];")?;
                    solution.extend(parent);
                }
            }
            writeln!(file, "}}")?;
        }
        file.flush()
    }
}

impl Observer for Trace {
    fn event(&self, event: &Event<'_>) {
        let Event::Expansion(expansion) = event else { return };
        let mut open = lock(&self.open);
        let trace = open.get_or_insert_with(|| self.begin());
        trace.seen += 1;
        let (Ok(file), true) = (&mut trace.file, trace.seen <= self.most()) else { return };
        let written = if self.is_graph {
            trace.drawn.push((expansion.id, expansion.parent.map(|(parent, _)| parent)));
            write_node(file, expansion, trace.seen)
        } else {
            write_line(file, expansion)
        };
        if let Err(error) = written {
            trace.file = Err(error);
        }
    }

    fn wants_expansions(&self) -> bool {
        let open = lock(&self.open);
        open.as_ref().is_none_or(|trace| trace.file.is_ok() && trace.seen <= self.most())
    }
}

impl Recorder for Trace {
    fn accept(&self, board: &Arrangement) -> Result<(), Fatal> {
        if board.size().cells() > SearchTree::MOST_CELLS {
            return Err(Fatal::usage(format!(
                "--trace takes boards of up to {} cells, and this one is {}",
                SearchTree::MOST_CELLS,
                board.size()
            )));
        }
        Ok(())
    }

    fn finish(&self, _: &Task, report: &Report, console: &Console) -> Result<(), Fatal> {
        let trace = lock(&self.open).take().unwrap_or_else(|| self.begin());
        let is_cut = trace.seen > self.most();
        if is_cut {
            let (path, most, all) = (&self.target, self.most(), report.expanded);
            console.say(format_args!("note: {path} holds the first {most} of {all} expansions"));
        }
        let ends_at_goal = !is_cut && report.solution().is_some();
        Ok(self.complete(trace, ends_at_goal).map_err(|cause| self.target.unwritable(&cause))?)
    }
}

fn write_line(file: &mut impl Write, expansion: &Expansion) -> io::Result<()> {
    let &Expansion { id, parent, board, g, h, f, .. } = expansion;
    let (parent, step) = parent.map(|(parent, step)| (parent, step.letter())).unzip();
    let line = Line { id, parent, step, board: board.to_string(), g, h, f };
    serde_json::to_writer(&mut *file, &line)?;
    writeln!(file)
}

/// `turn` counts the expansions from 1.
fn write_node(file: &mut impl Write, expansion: &Expansion, turn: u64) -> io::Result<()> {
    let &Expansion { id, parent, board, g, h, f, .. } = expansion;
    let grid = format!("{board:#}").replace('\n', "\\n");
    writeln!(file, "  n{id} [label=\"#{turn}\\n{grid}\\ng={g} h={h} f={f}\"];")?;
    parent.map_or(Ok(()), |(parent, step)| {
        writeln!(file, "  n{parent} -> n{id} [label=\" {}\"];", step.letter())
    })
}
