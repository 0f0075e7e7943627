//! `--trace`: each board that a search takes from its queue, as JSON lines or a Graphviz tree.

use std::mem::take;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilewise::internal::Trace;
use tilewise::{Arrangement, Event, Method, Observer, Options, Report, Task};
use tilewise::{SearchTree, Setting};
use tilewise_frontend::Target;

use super::Recorder;
use super::stream::Stream;
use crate::console::{Console, lock};
use crate::fatal::Fatal;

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
        options.check_method(&[Astar, Dijkstra, Bfs, Dfs, Greedy], Setting::named("trace"))?;
        let target = Target::for_text("trace", path, &["jsonl", "dot"])?;
        let graph = target.ends_in(&["dot"]).then(Mutex::default);
        let most = if graph.is_some() { SearchTree::MOST_DRAWN } else { SearchTree::MOST_NODES };
        Ok(Some(Box::new(TraceFile { file: Stream::new(target, ""), graph, most, seen: 0.into() })))
    }
}

struct TraceFile {
    file: Stream,
    /// A graph is written at the end, when the solution is known. JSON lines are written at once.
    graph: Option<Mutex<Trace>>,
    /// The most expansions that the format takes.
    most: usize,
    /// The expansions seen. It stops at one more than `most`.
    seen: AtomicUsize,
}

impl Observer for TraceFile {
    fn event(&self, event: &Event<'_>) {
        let Event::Expansion(expansion) = event else { return };
        match &self.graph {
            _ if self.seen.fetch_add(1, Relaxed) >= self.most => {}
            Some(graph) => lock(graph).add(expansion),
            None => self.file.write(Trace::json_line(expansion)),
        }
    }

    fn wants_expansions(&self) -> bool {
        self.seen.load(Relaxed) <= self.most
    }
}

impl Recorder for TraceFile {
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
        if self.seen.load(Relaxed) > self.most {
            let (path, most, all) = (&self.file.target, self.most, report.expanded);
            console.note([format_args!("{path} holds the first {most} of {all} expansions")]);
        }
        if let Some(graph) = &self.graph {
            self.file.write(take(&mut *lock(graph)).dot(report.solution().map(|it| it.moves())));
        }
        self.file.finish()
    }
}
