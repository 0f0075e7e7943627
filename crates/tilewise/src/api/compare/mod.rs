//! Several methods on the same boards, with a row of figures for each.
//!
//! ```
//! use tilewise::compare::Comparison;
//! use tilewise::{Board, Options, Solver};
//!
//! let methods = vec!["bfs".parse()?, "astar:manhattan".parse()?];
//! let mut comparison = Comparison::new(methods, Options::default())?;
//! let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
//! comparison.add(&Solver::new(), &[board.into()], &(), |_, _| {})?;
//! let rows = comparison.rows();
//! assert_eq!((rows[0].length, rows[1].length), (Some(6.0), Some(6.0)));
//! assert!(rows[1].generated < rows[0].generated);
//! # Ok::<(), tilewise::Error>(())
//! ```

mod contender;
mod row;
mod runs;
mod statistics;
mod study;

use std::collections::BTreeMap;

use super::Solver;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::model::failure::{clash, refuse};
use crate::model::problem::Problem;
use crate::runtime::{Run, memory};
use crate::{Error, Failure, Heuristic, Metric, Observer, Options, Pieces, Task, Unsolvable};
pub use contender::Contender;
use contender::DEFAULT_TIME_LIMIT;
use row::Totals;
pub use row::{Intervals, MethodRow};
use runs::{BoardRuns, Seeds, Shortest, attempt};
pub use statistics::Interval;
pub use study::{Grouping, Study, VariedOption};

/// The textbook methods that a course usually compares, with commas between them.
pub const DEFAULT_METHODS: &str =
    "bfs,astar:misplaced,astar:manhattan,astar:linear-conflict,ida:manhattan,greedy:manhattan";

/// The figures of several methods, over all the boards that have been added.
pub struct Comparison {
    contenders: Vec<Contender>,
    /// Each contender's options are made from these when its turn comes, since a goal can be large.
    shared: Options,
    study: Study,
    /// One for each contender that has started.
    tallies: Vec<Tally>,
    /// The number of boards that have been added.
    boards: usize,
    /// Blocks or cars, if any board has them, since their moves have costs by default.
    pieces: Pieces,
}

#[derive(Default)]
struct Tally {
    /// The totals of each row, by its distance.
    rows: BTreeMap<Option<u64>, Totals>,
    /// Whether its first error has been told, and whether its first refusal has.
    has_told: [bool; 2],
}

/// What [`Comparison::add`] tells of a contender while it runs.
#[derive(Clone, Copy, Debug)]
pub enum News<'a> {
    /// It begins on the boards that are being added.
    Starts {
        /// Its place among the contenders, from 1.
        number: usize,
        /// The place of its next board among all that were added, from 1.
        board: usize,
    },
    /// For the first time, it does not serve a kind of puzzle. That is no error.
    Refuses(&'a Failure),
    /// Its first error.
    Fails(&'a Failure),
}

impl Comparison {
    /// `shared` has the goal, the costs and the limits, and other options for the contenders that
    /// take them. It fails if none does.
    pub fn new(contenders: Vec<Contender>, shared: Options) -> Result<Self, Error> {
        Self::with_study(contenders, shared, Study::default())
    }

    /// The same, with the rows and the runs that `study` asks for.
    pub fn with_study(
        mut contenders: Vec<Contender>,
        shared: Options,
        study: Study,
    ) -> Result<Self, Error> {
        const NONE: &str = " applies to none of the methods that are being compared";
        judging(&shared).check()?;
        study.check()?;
        if let Some(vary) = &study.vary {
            if let Some(option) = vary.overwrites(&shared) {
                clash(true, option, " cannot be given and also be the option of ", "vary")?;
            }
            let varied = contenders.into_iter().map(|each| each.varied(vary, &shared));
            contenders = varied.collect::<Result<Vec<_>, _>>()?.concat();
            let is_unused = contenders.iter().all(|each| each.change.is_none());
            refuse(is_unused, "vary", &format!(": {}{NONE}", vary.option()))?;
        }
        let own = || contenders.iter().map(|each| each.options(&shared));
        own().try_for_each(|options| options.check())?;
        const EFFORT: &str =
            " applies only to auto, beam, genetic and annealing, and to no beam of a given width";
        const SEED: &str = " applies only to genetic and annealing, which are not being compared";
        let is_unused = |has: fn(&Options) -> bool| has(&shared) && !own().any(|it| has(&it));
        refuse(is_unused(|it| it.effort.is_some()), "effort", EFFORT)?;
        refuse(is_unused(|it| it.node_limit.is_some()), "node_limit", NONE)?;
        refuse(is_unused(|it| it.seed.is_some()), "seed", SEED)?;
        refuse(is_unused(|it| it.move_order.is_some()), "move_order", NONE)?;
        refuse(is_unused(|it| it.undo_moves), "undo_moves", NONE)?;
        refuse(is_unused(|it| it.goal_test.is_some()), "goal_test", NONE)?;
        refuse(is_unused(|it| it.ties.is_some()), "ties", NONE)?;
        let is_in_vain = study.runs > Some(1) && !contenders.iter().any(Contender::uses_chance);
        refuse(is_in_vain, "runs", &format!(" above 1{SEED}"))?;
        let pieces = shared.pieces.unwrap_or_default();
        Ok(Self { contenders, shared, study, tallies: Vec::new(), boards: 0, pieces })
    }

    /// The contenders, with one for each value of an option that is varied.
    pub fn contenders(&self) -> &[Contender] {
        &self.contenders
    }

    /// What it studies.
    pub fn study(&self) -> &Study {
        &self.study
    }

    /// Runs each contender on `boards`, until `observer` cancels. Up to 16 cells, and in a study by
    /// distance on any board, `auto` then finds the shortest lengths that none of them has proven.
    pub fn add(
        &mut self,
        solver: &Solver,
        boards: &[Task],
        observer: &dyn Observer,
        mut tell: impl FnMut(&Contender, News),
    ) -> Result<(), Error> {
        let rigid = boards.iter().map(Task::start).find(|start| start.is_rigid());
        self.pieces = rigid.map_or(self.pieces, |start| start.kind_of_pieces());
        let (mut results, mut shortest) = (Vec::new(), vec![Shortest::default(); boards.len()]);
        let turns = self.contenders.iter().enumerate().take_while(|_| !observer.cancelled());
        for (index, contender) in turns {
            self.tallies.resize_with(self.tallies.len().max(index + 1), Tally::default);
            tell(contender, News::Starts { number: index + 1, board: self.boards + 1 });
            let options = contender.options(&self.shared);
            let seeds = self.study.runs.filter(|_| contender.uses_chance());
            let seeds = seeds.map(|each| Seeds { each, boards_before: self.boards });
            let all = attempt(solver, &Vec::from_iter(boards), &options, seeds, observer)?;
            for (cause, is_refusal) in all.iter().filter_map(|runs| runs.failure.as_ref()) {
                let has_told = &mut self.tallies[index].has_told[usize::from(*is_refusal)];
                if !std::mem::replace(has_told, true) {
                    tell(
                        contender,
                        if *is_refusal { News::Refuses(cause) } else { News::Fails(cause) },
                    );
                }
            }
            // A caller's heuristic may break its promise, so its bounds do not judge the other rows.
            let is_trusted = !matches!(options.heuristic, Some(Heuristic::Custom(_)));
            for (known, BoardRuns { shortest: found, .. }) in shortest.iter_mut().zip(&all) {
                known.learn(if is_trusted { *found } else { Shortest { at_least: 0, ..*found } });
            }
            results.push(all);
        }
        let is_solved = Vec::from_iter(shortest.iter().map(|known| known.at_most.is_some()));
        self.prove(solver, boards, &mut shortest, observer)?;
        for (index, tally) in self.tallies.iter_mut().enumerate() {
            for (board, (&known, &is_solved)) in shortest.iter().zip(&is_solved).enumerate() {
                let distance = self.study.by.and(known.proven());
                match results.get(index).and_then(|all| all.get(board)) {
                    Some(runs) => {
                        tally.rows.entry(distance).or_default().add(runs, known, is_solved)
                    }
                    None if is_solved => _ = tally.rows.get_mut(&distance).map(Totals::skip_solved),
                    None => {}
                }
            }
        }
        self.boards += boards.len();
        Ok(())
    }

    /// Lets `auto` find the shortest lengths that are needed and not yet proven.
    fn prove(
        &self,
        solver: &Solver,
        boards: &[Task],
        shortest: &mut [Shortest],
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        let is_needed = |(task, known): &(&Task, &mut Shortest)| match self.study.by {
            Some(Grouping::Distance) => known.proven().is_none(),
            None => known.is_open() && task.start().size().cells() <= MOST_CELLS_ALWAYS_PROVEN,
        };
        let (tasks, open): (Vec<_>, Vec<_>) = boards.iter().zip(shortest).filter(is_needed).unzip();
        let proofs = attempt(solver, &tasks, &judging(&self.shared), None, observer)?;
        open.into_iter().zip(proofs).for_each(|(known, proof)| known.learn(proof.shortest));
        Ok(())
    }

    /// Why no method can solve `task`, if that is known without a search and within the limits. Such
    /// a board is best left out. It fails unless the start, the goal and the costs go together.
    pub fn why_unsolvable(&self, task: &Task) -> Result<Option<Unsolvable>, Error> {
        let (options, footprint) = (&self.shared, task.footprint(&self.shared));
        let mut run = Run::new(&(), memory::within(options.memory_limit, footprint.total()), 1);
        run.time_limit = options.time_limit;
        if run.admit(footprint.total()).is_err() {
            return Ok(None);
        }
        let rules = options.rules_for(task.start(), task.goal_or(&options.goal))?;
        let problem = Problem::with_footprint(task.start(), &rules, footprint)?;
        Ok(problem.why_unsolvable_in(&run.holding(footprint.held())).ok().flatten())
    }

    /// Whether moves have costs, of which the rows then speak.
    pub fn is_priced(&self) -> bool {
        self.shared.metric_of(self.pieces) != Metric::Single
    }

    /// The rows of each contender that has started, by rising distance. Boards whose distance is not
    /// known come last.
    pub fn rows(&self) -> Vec<MethodRow> {
        let mut rows = Vec::new();
        for (contender, tally) in self.contenders.iter().zip(&self.tallies) {
            let (known, none) = (tally.rows.range(Some(0)..), Totals::default());
            let rest =
                tally.rows.get_key_value(&None).or(tally.rows.is_empty().then_some((&None, &none)));
            for (&distance, totals) in known.chain(rest) {
                let row = totals.row(contender, self.is_priced());
                let intervals = self.study.runs.map(|_| totals.intervals(&row)).unwrap_or_default();
                rows.push(MethodRow { distance, intervals, ..row });
            }
        }
        rows
    }
}

/// The options for `auto`, which finds the shortest lengths that no contender has proven.
fn judging(shared: &Options) -> Options {
    let mut judge = shared.clone();
    (judge.effort, judge.node_limit, judge.seed) = (None, None, None);
    (judge.move_order, judge.goal_test, judge.ties, judge.undo_moves) = Default::default();
    judge.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    judge
}
