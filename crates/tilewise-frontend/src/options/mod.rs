//! The options, described once for all front ends.
//!
//! The command line's flags, Python's keywords, JavaScript's properties and the fields of the routes
//! all come from [`TABLE`]. Which options go with which method is for the library to check.

mod given;
mod table;
mod varied;

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use tilewise::{
    Arrangement, Error, Failure, Goal, Method, Observer, Options, ReadOptions, Size, Solver,
};

use crate::target::check_checkpoint_name;
pub use given::Given;
pub use table::TABLE;
pub use varied::{Units, study};

/// A set of jobs, with one bit for each.
pub type Jobs = u16;

/// What options are given to: a command, a function or a route.
pub mod job {
    use super::Jobs;

    pub const SOLVE: Jobs = 1;
    /// Also the other functions of Python that only prove, such as `distances`.
    pub const ANALYSE: Jobs = 1 << 1;
    pub const SHORTEN: Jobs = 1 << 2;
    pub const COACH: Jobs = 1 << 3;
    pub const COMPARE: Jobs = 1 << 4;
    pub const SCRAMBLE: Jobs = 1 << 5;
    pub const VERIFY: Jobs = 1 << 6;
    pub const IS_SOLVABLE: Jobs = 1 << 7;
    pub const BUILD_TABLES: Jobs = 1 << 8;
    pub const SERVE: Jobs = 1 << 9;
    pub const GRADE: Jobs = 1 << 10;
}

/// One row of the table.
pub struct Declaration {
    /// As Python and the routes spell it: `time_limit`.
    pub name: &'static str,
    /// As the command line spells it, without the dashes before it: `time-limit`.
    pub flag: String,
    pub kind: Kind,
    /// For the command line's help, like the next two.
    pub help: &'static str,
    pub heading: Option<&'static str>,
    /// What stands for the value: the `T` of `--time-limit <T>`.
    pub placeholder: Option<&'static str>,
    pub scope: Scope,
}

/// Where an option is taken.
#[derive(Default)]
pub struct Scope {
    pub jobs: Jobs,
    /// Those of them whose command gets no flag from the table.
    pub no_flag: Jobs,
    /// Those of them whose route takes it beside the board, its size and its goal.
    pub routes: Jobs,
}

/// The field that an option sets.
pub type Field<T> = fn(&mut Chosen) -> &mut T;

/// The kind of value that an option takes, and where it goes.
pub enum Kind {
    Flag(Field<bool>),
    Number(Field<Option<f64>>),
    Count(Field<Option<usize>>),
    /// A count that may need 64 bits on any platform.
    LargeCount(Field<Option<u64>>),
    Counts(Field<Option<Vec<u32>>>),
    Time(Field<Option<Duration>>),
    Bytes(Field<Option<u64>>),
    Path(Field<Option<PathBuf>>),
    Size(Field<Option<Size>>),
    /// Text that the field's type parses.
    Text(Field<dyn Parsed>),
    /// One of these names.
    Choice(Field<dyn Parsed>, &'static [&'static str]),
    /// Any number of these names.
    Choices(Field<dyn Parsed>, &'static [&'static str]),
    /// Each front end reads a goal as it reads a board, and gives it to [`Chosen::with_goal`].
    Goal,
}

/// A field that takes its value, or one more value, from text.
pub trait Parsed {
    fn parse(&mut self, text: &str) -> Result<(), Error>;
}

impl<T: FromStr<Err = Error>> Parsed for Option<T> {
    fn parse(&mut self, text: &str) -> Result<(), Error> {
        text.parse().map(|value| *self = Some(value))
    }
}

impl<T: FromStr<Err = Error>> Parsed for Vec<T> {
    fn parse(&mut self, text: &str) -> Result<(), Error> {
        text.trim().parse().map(|value| self.push(value))
    }
}

impl Parsed for Method {
    fn parse(&mut self, text: &str) -> Result<(), Error> {
        text.parse().map(|method| *self = method)
    }
}

/// What the options of one call say: how to search, and how to read boards.
#[derive(Clone, Default)]
pub struct Chosen {
    pub options: Options,
    pub hints: ReadOptions,
}

impl Chosen {
    /// Adds the goal, which is read last because that may need the size. It fails if the ways to
    /// read cannot be followed, or if the checkpoint has the name of another format.
    pub fn with_goal(mut self, goal: Option<Goal>) -> Result<Self, Failure> {
        self.options.checkpoint.as_deref().map_or(Ok(()), check_checkpoint_name)?;
        self.options.goal = goal.clone().unwrap_or_default();
        (self.hints.goal, self.options.pieces) = (goal, self.hints.pieces);
        Ok(Self { hints: self.hints.checked()?, ..self })
    }

    /// The size of the boards of a scramble that is given no board.
    pub fn size(&self) -> Result<Size, Error> {
        self.hints.usual_size().map_or_else(|| Size::new(4, 4), Ok)
    }

    /// Random starts with the blocks or cars of a `board`, or else for the goal.
    pub fn scramble<'a>(
        &'a self,
        solver: &'a Solver,
        board: Option<&Arrangement>,
        (distances, count, seed): (Option<RangeInclusive<usize>>, u64, Option<u64>),
        observer: &'a dyn Observer,
    ) -> Result<Box<dyn Iterator<Item = Result<Arrangement, Error>> + Send + 'a>, Error> {
        let options = &self.options;
        Ok(match board {
            Some(it) => {
                Box::new(solver.scramble_pieces(it, distances, count, seed, options, observer)?)
            }
            None => Box::new(solver.scramble_range(
                self.size()?,
                distances,
                count,
                seed,
                options,
                observer,
            )?),
        })
    }
}

/// The options that `job` takes, in the order of the help.
pub fn of(job: Jobs) -> impl Iterator<Item = &'static Declaration> {
    TABLE.iter().filter(move |option| option.scope.jobs & job != 0)
}

/// How JavaScript spells the option of this `name`: `timeLimit`.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
