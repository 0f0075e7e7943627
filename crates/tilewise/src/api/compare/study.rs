//! What a comparison can study beside the methods: distances, the values of an option, and chance.

use std::fmt::Display;
use std::sync::Arc;

use crate::model::choice::choice;
use crate::model::failure::refuse;
use crate::{Failure, Goal, Method, Options};

/// More runs or values than these are refused as a mistake.
const MOST_RUNS: usize = 1_000_000;
const MOST_VALUES: usize = 100;

choice! {
    /// What divides the boards among the rows of one method.
    Grouping, "grouping":
    /// Their shortest length, or with a metric their least cost.
    Distance = "distance",
}

/// The parts combine. The default gives one row for each method.
///
/// ```
/// use tilewise::compare::{Comparison, Study, VariedOption};
/// use tilewise::{Board, Options, Solver};
///
/// let mut study = Study::default();
/// study.runs = Some(5);
/// study.vary = Some(VariedOption::new("mutation-rate", [0.05, 0.2], |options, &rate| {
///     options.genetic.mutation_rate = Some(rate);
/// }));
/// let methods = vec!["genetic:classic".parse()?];
/// let mut comparison = Comparison::with_study(methods, Options::default(), study)?;
/// let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
/// comparison.add(&Solver::new(), &[board.into()], &(), |_, _| {})?;
/// let row = &comparison.rows()[1];
/// assert_eq!((row.setting.as_deref(), row.attempts), (Some("mutation-rate=0.2"), 5));
/// assert!(row.intervals.generated.is_some());
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Study {
    /// A row for each group of boards.
    pub by: Option<Grouping>,
    /// A row for each value of an option. A method that does not take the option has one row.
    pub vary: Option<VariedOption>,
    /// The runs on each board of the methods that use chance. Each has a seed of its own, counted up
    /// from that of the options. With it the rows have intervals.
    pub runs: Option<usize>,
}

/// The values of one option, which may change the search or its limits but not the puzzle.
#[derive(Clone, Debug)]
pub struct VariedOption {
    option: String,
    pub(super) changes: Vec<Change>,
}

/// One value of the option.
#[derive(Clone, derive_more::Debug)]
pub(super) struct Change {
    /// `mutation-rate=0.05`.
    pub setting: String,
    #[debug(skip)]
    pub apply: Arc<dyn Fn(&mut Options) + Send + Sync>,
}

impl VariedOption {
    /// `option` is the name that the rows show, and `set` gives it one of the `values`.
    pub fn new<T: Display + Send + Sync + 'static>(
        option: &str,
        values: impl IntoIterator<Item = T>,
        set: impl Fn(&mut Options, &T) + Clone + Send + Sync + 'static,
    ) -> Self {
        let change = |value: T| {
            let (setting, set) = (format!("{option}={value}"), set.clone());
            Change { setting, apply: Arc::new(move |options| set(options, &value)) }
        };
        Self { option: option.to_owned(), changes: values.into_iter().map(change).collect() }
    }

    /// The option's name.
    pub fn option(&self) -> &str {
        &self.option
    }

    /// The first option that it would overwrite in `options`.
    pub(super) fn overwrites(&self, options: &Options) -> Option<&'static str> {
        let mut changed = self.changes.iter().flat_map(|change| given(&change.alone()));
        changed.find(|name| given(options).any(|other| other == *name))
    }
}

impl Change {
    /// The default options with this change.
    fn alone(&self) -> Options {
        let mut options = Options::default();
        (self.apply)(&mut options);
        options
    }
}

/// The names of the options that are given, among those that a comparison or a contender takes.
fn given(options: &Options) -> impl Iterator<Item = &'static str> + use<> {
    macro_rules! given {
        ($($name:ident)+) => { [$((options.$name.is_some(), stringify!($name))),+] };
    }
    let values = given!(
        heuristic weight beam_width time_limit memory_limit threads effort node_limit move_order
        goal_test ties seed
    );
    let others = [
        (options.genetic.preset.is_some(), "preset"),
        (options.undo_moves, "undo_moves"),
        (options.no_vectors, "no_vectors"),
    ];
    values.into_iter().chain(others).filter_map(|(is_given, name)| is_given.then_some(name))
}

impl Study {
    pub(super) fn check(&self) -> Result<(), Failure> {
        let is_senseless = self.runs.is_some_and(|runs| !(1..=MOST_RUNS).contains(&runs));
        refuse(is_senseless, "runs", &format!(" must be from 1 to {MOST_RUNS}"))?;
        let Some(VariedOption { option, changes }) = &self.vary else { return Ok(()) };
        let count = format!(" takes 1 to {MOST_VALUES} values");
        refuse(!(1..=MOST_VALUES).contains(&changes.len()), "vary", &count)?;
        for (index, change) in changes.iter().enumerate() {
            let is_repeated = changes[..index].iter().any(|it| it.setting == change.setting);
            refuse(is_repeated, "vary", &format!(" has {} twice", change.setting))?;
            let it = change.alone();
            let is_puzzle = it.goal != Goal::default()
                || (it.pieces, it.metric, it.tile_costs) != (None, None, None);
            let is_record = it.tree || it.steps || it.checkpoint.is_some();
            let cause = format!(" is for the options of a search and its limits, not for {option}");
            refuse(is_puzzle || is_record || it.method != Method::Auto, "vary", &cause)?;
        }
        Ok(())
    }
}
