//! A checkpoint: the finished answers and the proofs in progress of a run, from which it resumes.
//!
//! One board is a batch of one. This is format 2, without the checksum line that ends each entry:
//!
//! ```text
//! tilewise checkpoint 2
//! synced 00000000000000000321    the bytes that are known to be on the disk
//! options 0                      the options that can change an answer
//! method auto
//! optimal true
//! board 0                        written when the work on a board begins
//! key 0123456789abcdef           a hash of the board, its goal and its costs
//! proof 0                        written again and again while a proof is under way
//! bound 1
//! nodes 0 0 0
//! open r
//! answer 0                       written when the board is finished
//! status solved
//! bound 1
//! moves 2 r
//! ```
//!
//! Boards begin in input order. So a file for other boards is recognised before anything is added.

mod answer;
mod entry;
mod format_1;
mod index;
mod journal;
mod proof;
mod question;
mod slides;
#[cfg(test)]
mod tests;
mod variant_proof;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use answer::{SavedAnswer, is_finished};
use entry::{EntryKind, Fields, Fill, Heading};
use journal::{Contents, Journal, Unusable, Usable};
pub use proof::SavedProof;
use variant_proof::ProofEntry;

use super::Solver;
use crate::engine::ida::Iteration;
use crate::model::board::Puzzle;
use crate::model::problem::Problem;
use crate::portfolio::{Progress, ProgressView, ProofStore};
use crate::runtime::lock;
use crate::{Code, Event, Failure, Message, Moves, Observer, Options, Report, Size, Task, setting};

/// A long solution is cut into lines of so many moves, so that it is never held whole as text.
const LINE_MOVES: usize = 4096;

/// A checkpoint, and the index of a board that is begun in it.
pub(super) type Slot<'a> = (&'a Checkpoint, usize);

impl ProofStore for Slot<'_> {
    fn load(&self, puzzle: &Puzzle) -> Result<Option<(Iteration, Option<Moves>)>, Failure> {
        Ok(self.0.proof_of(self.1, puzzle)?.map(|saved| (saved.iteration(), saved.best)))
    }

    fn save(&self, iteration: &Iteration, best: Option<&Moves>, observer: &dyn Observer) {
        self.0.save_proof(self.1, &SavedProof::new(iteration, best), observer);
    }

    /// The saved solution is replayed.
    fn load_variant(&self, problem: &Problem) -> Result<Progress, Failure> {
        let entry = lock(&self.0.state).begun.get(&self.1).map(|(_, proof)| proof.clone());
        let ProofEntry { ordinary, variant } = entry.unwrap_or_default();
        let progress = Progress { iteration: ordinary.map(|proof| proof.iteration()), ..variant };
        let solves = |best| problem.replay(best).is_ok_and(|cost| cost >= progress.lower_bound);
        if progress.best.as_ref().is_none_or(solves) { Ok(progress) } else { Err(self.0.damaged()) }
    }

    fn save_variant(&self, state: ProgressView, observer: &dyn Observer) {
        self.0.append((self.1, EntryKind::Proof), observer, &|it| variant_proof::write(state, it));
    }
}

/// An open checkpoint file. Each board is begun, in the order of its index, and then finished.
pub struct Checkpoint {
    /// As the user gave it.
    path: PathBuf,
    options: Options,
    state: Mutex<State>,
}

struct State {
    journal: Journal,
    /// The key and the proof of a file of format 1, until the first board is seen to match it.
    format_1: Option<(u64, SavedProof)>,
    /// What the file had for each board that is begun and not finished.
    begun: BTreeMap<usize, (Option<SavedAnswer>, ProofEntry)>,
    /// Whether the last write failed, which the user has then been told.
    is_failing: bool,
}

impl Checkpoint {
    /// Opens or creates the file that `options` name, if they name one. It fails if the file cannot
    /// be written, or was made with other options.
    pub fn open(options: &Options) -> Result<Option<Self>, Failure> {
        let Some(path) = options.checkpoint.clone() else { return Ok(None) };
        let failure = |fault| failure(&path, fault);
        let (mut journal, contents) = Journal::open(&path).map_err(failure)?;
        let (mut stored, mut format_1) = (BTreeMap::<String, String>::new(), None);
        match contents {
            Contents::Nothing => {
                let created = journal.replace(|_, out| write_options(options, out));
                created.map_err(Unusable::from).map_err(failure)?;
            }
            Contents::Format1(text) => {
                format_1 = Some(format_1::read(&text).ok_or_else(|| failure(Unusable::damaged()))?);
                let fields = [("method", "auto"), ("optimal", "true")];
                stored.extend(fields.map(|(name, value)| (name.into(), value.into())));
            }
            Contents::Entries => {}
        }
        let mut field = |name: &str, it: &str| Some(_ = stored.insert(name.into(), it.into()));
        journal.read((0, EntryKind::Options), &mut field).map_err(failure)?;
        let mut given = question::decisive(options).into_iter();
        if let Some((name, _)) = given.find(|(name, value)| value.as_ref() != stored.get(*name)) {
            let cause = "is the checkpoint of a run that differs in " + setting(name);
            return Err(refusal(&path, cause));
        }
        let state = State { journal, format_1, begun: BTreeMap::new(), is_failing: false };
        Ok(Some(Self { path, options: options.clone(), state: Mutex::new(state) }))
    }

    /// Begins the board that has this index in the input, from 0. Indices must ascend from call to
    /// call. It fails if the file has another board there.
    pub fn begin(&self, index: usize, task: &Task, observer: &dyn Observer) -> Result<(), Failure> {
        let (key, mut state) = (question::key(task, &self.options), lock(&self.state));
        let is_known = self.look_up(&mut state, index, key, task.start().size());
        if !is_known.map_err(|fault| failure(&self.path, fault))? {
            drop(state);
            self.append((index, EntryKind::Board), observer, &|fields| write_key(key, fields));
        }
        Ok(())
    }

    /// Notes what the file has for a board. False if it has never seen one at this index.
    fn look_up(&self, state: &mut State, index: usize, key: u64, size: Size) -> Usable<bool> {
        let foreign = || {
            let place = if index > 0 { format!(" at board {}", index + 1) } else { String::new() };
            Unusable::Refused(format!("is the checkpoint of another board, goal or metric{place}"))
        };
        let journal = &mut state.journal;
        if let Some((stored, proof)) = &state.format_1 {
            if (0, *stored) != (index, key) {
                return Err(foreign());
            }
            journal.replace(|_, out| {
                write_options(&self.options, out)?;
                entry::write(out, (0, EntryKind::Board), &|fields| write_key(key, fields))?;
                entry::write(out, (0, EntryKind::Proof), &|fields| proof.write(fields))
            })?;
            state.format_1 = None;
        }
        let mut stored = key;
        let mut field =
            |_: &str, hex: &str| u64::from_str_radix(hex, 16).ok().map(|it| stored = it);
        let is_known = journal.read((index, EntryKind::Board), &mut field)?;
        if stored != key {
            return Err(foreign());
        }
        let (mut answer, mut proof) = (SavedAnswer::default(), ProofEntry::default());
        let has_answer = journal
            .read((index, EntryKind::Answer), &mut |name, it| answer.read(size, name, it))?;
        journal.read((index, EntryKind::Proof), &mut |name, it| proof.read(size, name, it))?;
        state.begun.insert(index, (has_answer.then_some(answer), proof));
        Ok(is_known)
    }

    /// Begins, solves and finishes the board with this index, for a caller that runs a batch itself.
    /// `options` are those of the checkpoint, but that their functions may be other instances.
    pub fn solve(
        &self,
        solver: &Solver,
        (index, task): (usize, &Task),
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, crate::Error> {
        task.answer(options, &mut None, &solver.run(options, observer), |problem, run| {
            self.begin(index, task, observer)?;
            let report = solver.resume(problem, options, Some((self, index)), run);
            self.finish(index, report.as_ref().ok(), observer);
            report
        })
    }

    /// The answer that an earlier run finished for a board that is begun. Its moves are replayed.
    pub fn answer(&self, index: usize, task: &Task) -> Result<Option<Report>, Failure> {
        self.answer_to(index, &task.problem(&self.options, &mut None)?)
    }

    pub(super) fn answer_to(&self, index: usize, to: &Problem) -> Result<Option<Report>, Failure> {
        let saved = lock(&self.state).begun.get(&index).and_then(|(answer, _)| answer.clone());
        saved.map(|it| it.report(to, &self.options).ok_or_else(|| self.damaged())).transpose()
    }

    /// The proof that an earlier run left unfinished for an ordinary board that is begun.
    pub fn proof(&self, index: usize, task: &Task) -> Result<Option<SavedProof>, Failure> {
        let mut goal = None;
        let problem = task.problem(&self.options, &mut goal)?;
        self.proof_of(index, &problem.as_ordinary("a saved proof")?.puzzle)
    }

    fn proof_of(&self, index: usize, of: &Puzzle) -> Result<Option<SavedProof>, Failure> {
        match lock(&self.state).begun.get(&index).and_then(|(_, proof)| proof.ordinary.clone()) {
            Some(proof) if !proof.is_plausible(of) => Err(self.damaged()),
            proof => Ok(proof),
        }
    }

    /// Saves how far the proof of a board that is begun has come.
    pub fn save_proof(&self, index: usize, proof: &SavedProof, observer: &dyn Observer) {
        self.append((index, EntryKind::Proof), observer, &|fields| proof.write(fields));
    }

    /// Ends the work on a board, and saves its `report` if that is a new and finished answer.
    pub fn finish(&self, index: usize, report: Option<&Report>, observer: &dyn Observer) {
        let is_new = matches!(lock(&self.state).begun.remove(&index), Some((None, _)));
        // A search that is cancelled may cut a corner and still not name that as its limit.
        let is_whole = self.options.optimal || !observer.cancelled();
        let report = report.filter(|it| is_new && is_whole && is_finished(it, &self.options));
        if let Some(report) = report {
            self.append((index, EntryKind::Answer), observer, &|it| answer::write(report, it));
        }
        // After a signal, the process may end as soon as the answer is delivered.
        if observer.cancelled() {
            lock(&self.state).journal.flush();
        }
    }

    /// A file that could be opened and then fails is no reason to end the work, so this gives a note.
    fn append(&self, heading: Heading, observer: &dyn Observer, fill: Fill) {
        let mut state = lock(&self.state);
        let written = state.journal.append(heading, fill);
        let was_failing = std::mem::replace(&mut state.is_failing, written.is_err());
        drop(state);
        if let (Err(error), false) = (written, was_failing) {
            observer.event(&Event::Note(&failure(&self.path, error.into()).to_string()));
        }
    }

    fn damaged(&self) -> Failure {
        failure(&self.path, Unusable::damaged())
    }

    /// `report` as text, for a worker to send to the process that holds the checkpoint.
    pub fn answer_text(report: &Report) -> String {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = entry::write(&mut bytes, (0, EntryKind::Answer), &|it| answer::write(report, it));
        String::from_utf8_lossy(&bytes).into()
    }

    /// The report that [`Checkpoint::answer_text`] was given for `task`, with its moves replayed. The result is `None`
    /// for any other text, and for a search that was cancelled.
    pub fn answer_of_text(text: &str, task: &Task, options: &Options) -> Option<Report> {
        let (mut answer, size) = (SavedAnswer::default(), task.start().size());
        entry::read(&mut text.as_bytes(), &mut |name, it| answer.read(size, name, it)).ok()??;
        answer.report(&task.problem(options, &mut None).ok()?, options)
    }
}

fn write_options(options: &Options, out: &mut dyn Write) -> io::Result<()> {
    entry::write(out, (0, EntryKind::Options), &|fields| {
        question::decisive(options).into_iter().try_for_each(|(name, it)| fields.put_some(name, it))
    })
}

fn write_key(key: u64, fields: &mut Fields) -> io::Result<()> {
    fields.put("key", format_args!("{key:016x}"))
}

/// Exactly `N` numbers with spaces between them.
fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    text.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<T>>>()?.try_into().ok()
}

fn failure(path: &Path, fault: Unusable) -> Failure {
    match fault {
        Unusable::System(error) => {
            let cause = format!("cannot write the checkpoint {}: {error}", path.display());
            Failure::new(Code::System, cause)
        }
        Unusable::Refused(cause) => refusal(path, cause.into()),
    }
}

fn refusal(path: &Path, cause: Message) -> Failure {
    let advice = "; it was left untouched, so name another file or remove it";
    Failure::new(Code::BadOption, Message::from(format!("{} ", path.display())) + cause + advice)
}
