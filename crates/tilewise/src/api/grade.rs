//! Grades for files of answers to the same boards.
//!
//! ```
//! use tilewise::grade::Mark;
//! use tilewise::{Board, Options, Solver};
//!
//! let boards: [Board; 2] = ["1 2 3/0 4 6/7 5 8".parse()?, "2 1/3 0".parse()?];
//! let files = ["rdr\nunsolvable\n", "Homework\n1. Right, Left, Right, Down, Right\n"];
//! let files = files.map(|text| Ok(text.as_bytes()));
//! let graded = Solver::new().grade(&boards, files, None, &Options::default(), &())?;
//! let marks = |file: usize| Vec::from_iter(graded[file].grades.iter().map(|it| it.verdict));
//! assert_eq!(marks(0), [Mark::Shortest, Mark::Unsolvable]);
//! assert_eq!(marks(1), [Mark::Longer, Mark::Missing]);
//! # Ok::<(), tilewise::Error>(())
//! ```

use std::io::{self, Read};
use std::ops::ControlFlow;

use super::Solver;
use super::options::check_auto;
use super::report::wide_lower_bound;
use crate::io::notation::answers::{self, Attempted, Said, SetProblem, Sheet};
use crate::model::board::content::Content;
use crate::model::choice::choice;
use crate::{
    Board, Code, Error, Event, Failure, Message, Metric, Notation, Observer, Options, Task,
};

choice! {
    /// The verdict on one answer.
    Mark, "verdict":
    /// The moves solve the board, and are proven shortest, or in another metric cheapest.
    Shortest = "shortest",
    /// They solve it, and a proven shortest solution is shorter.
    Longer = "longer",
    /// They solve it, and no proof of the shortest length was in reach.
    Solves = "solves",
    /// The board is rightly said to have no solution.
    Unsolvable = "unsolvable",
    /// The moves are legal, and end short of the goal.
    Unfinished = "unfinished",
    /// A move cannot be made.
    Illegal = "illegal",
    /// A solvable board is said to have no solution.
    Wrong = "wrong",
    /// The text is no answer, it is not clear which board it is for, or it cannot be checked.
    Unreadable = "unreadable",
    /// There is no answer.
    Missing = "missing",
}

/// The grade of one file for one board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// What the answer is worth.
    pub verdict: Mark,
    /// Its single-tile moves, if all are legal.
    pub length: Option<usize>,
    /// What a solution costs, in a metric other than [`Metric::Single`].
    pub cost: Option<u64>,
    /// For [`Mark::Longer`]: by how many moves, or in another metric by how much cost.
    pub excess: Option<u64>,
    /// From [`Mark::Unfinished`] on: what is wrong, and where. It may quote the file.
    pub reason: Option<Message>,
    /// The line of the file where the answer starts, from 1.
    pub line: Option<usize>,
}

/// The grades of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GradedFile {
    /// One for each board.
    pub grades: Vec<Grade>,
    /// What was skipped or assumed in reading it, which the user should be told.
    pub notes: Vec<Message>,
}

/// One of the boards of [`Solver::grade`]: a [`Board`], or the `Result` of reading one.
pub trait SetBoard {
    /// The board with its goal, or why there is none.
    fn task(&self) -> Result<Task, Failure>;
}

impl<C: Content> SetBoard for Board<C> {
    fn task(&self) -> Result<Task, Failure> {
        Ok(self.to_task())
    }
}

impl<C: Content> SetBoard for Result<Board<C>, Failure> {
    fn task(&self) -> Result<Task, Failure> {
        self.as_ref().map(Board::to_task).map_err(Failure::clone)
    }
}

/// What is known of a board.
#[derive(Clone, Copy, Default)]
struct Truth {
    is_solvable: Option<bool>,
    /// The least cost of any solution, the students' included, and a proven lower bound on it.
    best: Option<u64>,
    bound: u64,
}

impl Truth {
    fn learn(&mut self, cost: u64) {
        (self.is_solvable, self.best) =
            (Some(true), Some(self.best.map_or(cost, |it| it.min(cost))));
    }

    fn grade(self, Attempted { said, line }: Attempted, is_priced: bool) -> Grade {
        let (length, cost, excess, reason) = Default::default();
        let plain = Grade { verdict: Mark::Unsolvable, length, cost, excess, reason, line };
        let fault = |verdict, why: Message| Grade { verdict, reason: Some(why), ..plain.clone() };
        let claim = |rest: &str| {
            format!("line {}: the board is called unsolvable, {rest}", line.unwrap_or(1))
        };
        let hopeless =
            if self.is_solvable == Some(false) { "; the board is unsolvable" } else { "" };
        match said {
            Said::Solution { length, cost } => {
                let excess = self.best.filter(|&best| best <= self.bound).map(|best| cost - best);
                let verdict = excess
                    .map_or(Mark::Solves, |it| if it > 0 { Mark::Longer } else { Mark::Shortest });
                let (excess, cost) = (excess.filter(|&it| it > 0), is_priced.then_some(cost));
                Grade { verdict, length: Some(length), cost, excess, ..plain }
            }
            Said::Unsolvable => match self.is_solvable {
                Some(false) => plain,
                Some(true) => fault(Mark::Wrong, claim("but it can be solved").into()),
                None => fault(
                    Mark::Unreadable,
                    claim("which could not be checked within the limits").into(),
                ),
            },
            Said::Unfinished(length, why) => {
                Grade { length: Some(length), ..fault(Mark::Unfinished, why + hopeless) }
            }
            Said::Illegal(why) => fault(Mark::Illegal, why + hopeless),
            Said::Unreadable(why) => fault(Mark::Unreadable, why),
            Said::Missing(why) => fault(Mark::Missing, why),
        }
    }
}

impl Solver {
    /// Grades each of the `files` on all the `boards`, which are searched once for all of them.
    ///
    /// A file has a line for each board, or answers under the boards' numbers. For a single board it
    /// may be a program's whole output. Moves are read as [`Board::verify`] reads them.
    /// A file that cannot be opened or read has grades that say so. So has a board that is an `Err`,
    /// which keeps its number; if all are, the first is the error.
    ///
    /// `options` give the goal, the costs and the limits for each board, and keep the default method.
    pub fn grade(
        &self,
        boards: &[impl SetBoard],
        files: impl IntoIterator<Item = io::Result<impl Read>>,
        notation: Option<Notation>,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Vec<GradedFile>, Error> {
        check_auto(options, "grading")?;
        let tasks = Vec::from_iter(boards.iter().map(SetBoard::task));
        let mut rules = Vec::from_iter(tasks.iter().map(|_| None));
        let mut problems = Vec::new();
        for (index, (task, rules)) in tasks.iter().zip(&mut rules).enumerate() {
            let placed = |failure: Failure| failure.after(format!("board {}: ", index + 1));
            let problem = task.as_ref().ok().map(|task| {
                Notation::for_puzzle(task.start(), notation)?;
                task.problem(options, rules)
            });
            problems.push(problem.transpose().map_err(placed)?);
        }
        let Some(first) = problems.iter().flatten().next() else {
            let none = Failure::new(Code::NoBoard, "there is no board to grade answers to");
            return Err(tasks.iter().find_map(|task| task.clone().err()).unwrap_or(none).into());
        };
        let set = Vec::from_iter(problems.iter().map(|problem| {
            let why = problem.as_ref().map(|it| it.why_unsolvable_in(&self.run(options, observer)));
            SetProblem {
                problem: problem.as_ref().unwrap_or(first),
                is_unsolvable: matches!(why, Some(Ok(Some(_)))),
                is_malformed: problem.is_none(),
            }
        }));

        let for_all = |said| Sheet {
            answers: vec![Attempted { said, line: None }; tasks.len()],
            notes: Vec::new(),
        };
        let mut sheets = Vec::from_iter(files.into_iter().map(|file| {
            match file {
                Ok(file) => answers::read(&set, notation, file)
                    .unwrap_or_else(|fault| for_all(Said::Unreadable(fault.message))),
                Err(cause) => {
                    let said = if cause.kind() == io::ErrorKind::NotFound {
                        Said::Missing
                    } else {
                        Said::Unreadable
                    };
                    for_all(said(format!("cannot read the file: {cause}").into()))
                }
            }
        }));

        for (board, task) in tasks.iter().enumerate() {
            let Err(fault) = task else { continue };
            let cause = Message::from("the board itself cannot be read: ") + fault.message.clone();
            sheets
                .iter_mut()
                .for_each(|it| it.answers[board].said = Said::Unreadable(cause.clone()));
        }

        let known = |it: &SetProblem| Truth {
            is_solvable: it.is_unsolvable.then_some(false),
            ..Truth::default()
        };
        let mut truths = Vec::from_iter(set.iter().map(known));
        self.find_truths(&mut truths, (&tasks, &sheets), options, observer)?;
        let is_priced = |board: usize| set[board].problem.rules.costs.metric != Metric::Single;
        let graded = |Sheet { answers, notes }| {
            let each = answers.into_iter().enumerate();
            let grades = each.map(|(board, it)| truths[board].grade(it, is_priced(board)));
            GradedFile { grades: grades.collect(), notes }
        };
        Ok(sheets.into_iter().map(graded).collect())
    }

    /// Finds out as much about each board as the answers to it call for.
    fn find_truths(
        &self,
        truths: &mut [Truth],
        (tasks, sheets): (&[Result<Task, Failure>], &[Sheet]),
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<(), Error> {
        for (board, truth) in truths.iter_mut().enumerate() {
            let answers = || sheets.iter().map(|sheet| &sheet.answers[board].said);
            for said in answers() {
                if let Said::Solution { cost, .. } = said {
                    truth.learn(*cost);
                }
            }
            if let (None, Ok(task)) = (truth.is_solvable, &tasks[board])
                && answers().any(|said| *said == Said::Unsolvable)
            {
                truth.is_solvable = self.is_solvable(task, options, observer).ok();
                if truth.is_solvable.is_none() {
                    let doubt = "the limits leave open whether it can be solved";
                    let note =
                        format!("board {}: {doubt}, so `unsolvable` is not graded", board + 1);
                    observer.event(&Event::Note(&note));
                }
            }
        }
        let solved = Vec::from_iter((0..tasks.len()).filter(|&board| truths[board].best.is_some()));
        let boards = solved.iter().map(|&board| (board, tasks[board].clone().map_err(Error::from)));
        self.solve_many(boards, options, observer, |board, answer| {
            if let Ok(report) = answer {
                report.solution().into_iter().for_each(|found| truths[board].learn(found.cost()));
                truths[board].bound = wide_lower_bound(&report).unwrap_or(0);
            }
            ControlFlow::Continue(())
        })?;
        for board in solved {
            let (best, bound) = (truths[board].best.unwrap_or(0), truths[board].bound);
            if best < bound {
                return Err(Error::new(
                    Code::Internal,
                    "an answer is shorter than its lower bound",
                ));
            } else if best > bound {
                let note = format!(
                    "board {}: no proof is in reach; the least is from {bound} to {best}",
                    board + 1
                );
                observer.event(&Event::Note(&note));
            }
        }
        Ok(())
    }
}
