//! A proof saved as text, to be resumed with any tables and any number of threads.
//!
//! ```text
//! tilewise checkpoint 1
//! puzzle 2x2 0 1 3 2      the size, then the goal cell of what stands on each cell
//! blank 2
//! bound 1                 no solution is shorter
//! nodes 0 0 0             of this iteration and the two before, to foretell the next
//! best r                  the shortest solution so far, if any
//! open r                  one line for each subtree that is left
//! checksum 0123456789abcdef      XXH3-64 of all the lines above
//! ```

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use twox_hash::XxHash3_64;

use super::is_possible_bound;
use super::iteration::Iteration;
use super::slice::MovePath;
use crate::atomic_file;
use crate::board::Puzzle;
use crate::{Error, Move, Moves};

const MAGIC: &str = "tilewise checkpoint ";
const VERSION: &str = "1";

/// All that a proof needs in order to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub iteration: Iteration,
    pub best: Option<Moves>,
}

pub(crate) struct Checkpoint<'a> {
    pub file: &'a Path,
    pub puzzle: &'a Puzzle,
}

impl Checkpoint<'_> {
    fn heading(&self) -> String {
        let homes: String = self.puzzle.homes.iter().map(|home| format!(" {home}")).collect();
        format!(
            "{MAGIC}{VERSION}\npuzzle {}{homes}\nblank {}\n",
            self.puzzle.size, self.puzzle.blank
        )
    }

    /// Replaces the file in one step, so that a kill leaves either the old one or the new.
    pub fn save(&self, progress: &Progress) -> Result<(), Error> {
        let (Iteration { bound, open, solution, nodes: [now, last, earlier] }, mut text) =
            (&progress.iteration, self.heading());
        let _ = writeln!(text, "bound {bound}\nnodes {now} {last} {earlier}");
        if let Some(best) = &progress.best {
            let _ = writeln!(text, "best {best}");
        }
        // An earlier solution may still turn up, so this one is saved as a subtree to visit last.
        for path in open.iter().chain(solution) {
            let _ = writeln!(
                text,
                "open {}",
                path.iter().map(|step| step.letter()).collect::<String>()
            );
        }
        text += &checksum_line(&text);
        // The user named this file, so a symbolic link stays one.
        let file = self.file.canonicalize().unwrap_or_else(|_| self.file.into());
        // Without the sync, a power cut could keep the new name and lose the content.
        atomic_file::replace(&file, |file| file.write_all(text.as_bytes()).and(file.sync_all()))
            .map_err(|error| self.failed("write", &error))
    }

    fn failed(&self, action: &str, error: &io::Error) -> Error {
        Error::System(format!("cannot {action} the checkpoint {}: {error}", self.file.display()))
    }

    /// `None` if there is no such file yet.
    pub fn load(&self) -> Result<Option<Progress>, Error> {
        let read = || {
            let (mut file, mut bytes) = (File::open(self.file)?, Vec::new());
            // Some other file may be huge, or endless.
            (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if bytes == MAGIC.as_bytes() {
                file.read_to_end(&mut bytes)?;
            }
            io::Result::Ok(bytes)
        };
        let bytes = match read() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|error| self.failed("read", &error))?,
        };
        self.parse(&String::from_utf8_lossy(&bytes)).map(Some).map_err(|fault| {
            let file = self.file.display();
            Error::Options(format!(
                "{file} {fault}; it was left untouched, so name another file or remove it"
            ))
        })
    }

    fn parse(&self, text: &str) -> Result<Progress, &'static str> {
        const DAMAGED: &str = "is a damaged checkpoint";
        let version = text.strip_prefix(MAGIC).ok_or("is not a checkpoint")?.lines().next();
        let (body, checksum) = text.split_at(text.rfind("checksum ").unwrap_or(0));
        if version.is_some_and(|version| version != VERSION && version.parse::<u32>().is_ok()) {
            return Err("is a checkpoint of a later format");
        }
        if checksum != checksum_line(body) {
            return Err(DAMAGED);
        }
        let fields = body
            .strip_prefix(&self.heading())
            .ok_or("is the checkpoint of another board or goal")?;
        parse_fields(fields).filter(|progress| self.is_plausible(progress)).ok_or(DAMAGED)
    }

    fn is_plausible(&self, progress: &Progress) -> bool {
        let (bound, mut board) = (progress.iteration.bound, self.puzzle.clone());
        let solves = |best: &Moves| {
            best.len() >= bound && best.iter().all(|step| board.slide(step)) && board.is_solved()
        };
        is_possible_bound(self.puzzle, bound) && progress.best.as_ref().is_none_or(solves)
    }
}

fn checksum_line(body: &str) -> String {
    format!("checksum {:016x}\n", XxHash3_64::oneshot(body.as_bytes()))
}

fn parse_fields(text: &str) -> Option<Progress> {
    let values = |name: &'static str| text.lines().filter_map(move |line| line.strip_prefix(name));
    let path = |letters: &str| letters.chars().map(Move::from_letter).collect::<Option<MovePath>>();
    let nodes: Option<Vec<u64>> =
        values("nodes ").next()?.split(' ').map(|count| count.parse().ok()).collect();
    let iteration = Iteration {
        bound: values("bound ").next()?.parse().ok()?,
        open: values("open ").map(path).collect::<Option<_>>()?,
        solution: None,
        nodes: nodes?.try_into().ok()?,
    };
    let best = values("best ").next().map(str::parse).transpose().ok()?;
    Some(Progress { iteration, best })
}
