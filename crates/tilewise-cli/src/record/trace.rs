//! `--trace`: each board that a search takes from its queue, as JSON lines or a Graphviz tree.

use std::mem::take;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tilewise::internal::Trace;
use tilewise::{Arrangement, Code, Event, Failure, Method, Observer, Options, Report, Task};
use tilewise::{SearchTree, Setting};
use tilewise_frontend::Target;

use super::recorder::{Opened, Recorder};
use super::stream::Stream;
use crate::console::lock;

pub fn open(path: &Path, options: &Options) -> Opened {
    use Method::{Astar, Bfs, Dfs, Dijkstra, Greedy};
    options.check_method(&[Astar, Dijkstra, Bfs, Dfs, Greedy], Setting::named("trace"))?;
    let target = Target::for_text("trace", path, &["jsonl", "dot"])?;
    let (is_graph, trace) = (target.ends_in(&["dot"]), Mutex::default());
    let most = if is_graph { SearchTree::MOST_DRAWN } else { SearchTree::MOST_NODES };
    Ok(Box::new(TraceFile { file: Stream::new(target, ""), trace, is_graph, most, seen: 0.into() }))
}

struct TraceFile {
    file: Stream,
    trace: Mutex<Trace>,
    /// A graph is written at the end, when the solution is known. JSON lines are written at once.
    is_graph: bool,
    /// The most expansions that the format takes.
    most: usize,
    /// The expansions seen. It stops at one more than `most`.
    seen: AtomicUsize,
}

impl Observer for TraceFile {
    fn event(&self, event: &Event<'_>) {
        let Event::Expansion(expansion) = event else { return };
        match self.is_graph {
            _ if self.seen.fetch_add(1, Relaxed) >= self.most => {}
            true => lock(&self.trace).add(expansion),
            false => self.file.write(lock(&self.trace).json_line(expansion)),
        }
    }

    fn wants_expansions(&self) -> bool {
        self.seen.load(Relaxed) <= self.most
    }
}

impl Recorder for TraceFile {
    fn accept(&self, board: &Arrangement) -> Result<(), Failure> {
        let (most, size) = (SearchTree::MOST_CELLS, board.size());
        if size.cells() > most {
            let cause = format!(" takes boards of up to {most} cells, and this one is {size}");
            return Err(Failure::new(Code::Unsupported, Setting::named("trace") + cause));
        }
        *lock(&self.trace) = Trace::new(board);
        Ok(())
    }

    fn finish(&self, _: &Task, report: &Report) -> Result<Option<String>, Failure> {
        if self.is_graph {
            self.file
                .write(take(&mut *lock(&self.trace)).dot(report.solution().map(|it| it.moves())));
        }
        self.file.finish()?;
        let (path, most, all) = (&self.file.target, self.most, report.expanded);
        let note = || format!("{path} holds the first {most} of {all} expansions");
        Ok((self.seen.load(Relaxed) > most).then(note))
    }
}
