//! One method's figures over all the boards, or over those of one distance.

use super::contender::Contender;
use super::runs::{BoardRuns, Misses, Shortest};
use super::statistics::{Figure, Interval};

/// The figures of one contender. Those of its work are means over all the boards.
///
/// Several runs on a board are averaged first, so that each board has the same weight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MethodRow {
    /// The contender's name.
    pub method: String,
    /// The boards that it has tried.
    pub boards: usize,
    /// The attempts that it has solved.
    pub solved: usize,
    /// How many answers the method itself proved shortest.
    pub proven: usize,
    /// The mean over the boards that any method solved. A method that missed one of them in every
    /// run has none, since a mean over its easier boards would pass for shorter answers.
    pub length: Option<f64>,
    /// On the boards that it solved, the total length over the total of the shortest lengths, or of
    /// their lower bounds.
    pub length_ratio: Option<f64>,
    /// False if a lower bound stands in for a shortest length, so that the ratio may be less.
    pub length_ratio_exact: Option<bool>,
    /// The mean of [`Report::generated`](crate::Report::generated).
    pub generated: Option<f64>,
    /// The mean of [`Report::expanded`](crate::Report::expanded).
    pub expanded: Option<f64>,
    /// The mean effective branching factor, over the boards that it solved.
    pub branching_factor: Option<f64>,
    /// The mean of [`Report::most_held`](crate::Report::most_held).
    pub most_held: Option<f64>,
    /// The mean of [`Report::depth`](crate::Report::depth).
    pub depth: Option<f64>,
    /// The mean of [`Report::time`](crate::Report::time).
    pub seconds: Option<f64>,
    /// Why some boards were not solved, such as "time limit on 3, memory limit on 1".
    pub reason: Option<String>,
    /// The code of the first board that was not solved.
    pub code: Option<&'static str>,
    /// With a metric, the mean cost, taken as `length` is. `proven` and the ratio then speak of costs.
    pub cost: Option<f64>,
    /// The value of the option that is varied, such as "mutation-rate=0.05", if the method takes it.
    pub setting: Option<String>,
    /// In a study by distance: the shortest length of its boards, or `None` for those without a proof.
    pub distance: Option<u64>,
    /// Its runs on all the boards together. Without [`Study::runs`](super::Study::runs) there is one on each.
    pub attempts: usize,
    /// The share of the attempts that it has solved.
    pub solved_share: Option<f64>,
    /// These are given only with [`Study::runs`](super::Study::runs).
    pub intervals: Intervals,
}

/// The 95% confidence interval of each mean of a [`MethodRow`], where it has two values to go by.
///
/// With several boards it is for the mean over all boards like them, and with one for the mean over
/// all seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each has the name of its figure")]
pub struct Intervals {
    pub solved_share: Option<Interval>,
    pub length: Option<Interval>,
    pub length_ratio: Option<Interval>,
    pub generated: Option<Interval>,
    pub expanded: Option<Interval>,
    pub branching_factor: Option<Interval>,
    pub most_held: Option<Interval>,
    pub depth: Option<Interval>,
    pub seconds: Option<Interval>,
    pub cost: Option<Interval>,
}

/// What a row is made from, in the same memory for any number of boards.
#[derive(Default)]
pub(super) struct Totals {
    attempts: usize,
    solved: usize,
    proven: usize,
    share: Figure,
    length: Figure,
    cost: Figure,
    /// The costs over the lower bounds.
    ratio: Figure,
    /// Whether one of those bounds may be less than the shortest length.
    is_open: bool,
    /// Whether it missed a board that another contender solved.
    has_gap: bool,
    /// Each figure of [`BoardRuns::work`].
    work: [Figure; 6],
    misses: Misses,
}

impl Totals {
    pub fn add(&mut self, runs: &BoardRuns, shortest: Shortest, is_solved_by_any: bool) {
        self.attempts += runs.solved.count;
        self.solved += runs.cost.count;
        self.proven += runs.proven;
        self.share.add(&runs.solved, 1.0);
        self.length.add(&runs.length, 1.0);
        self.cost.add(&runs.cost, 1.0);
        self.ratio.add(&runs.cost, shortest.at_least as f64);
        self.is_open |= runs.cost.count > 0 && shortest.is_open();
        self.has_gap |= runs.cost.count == 0 && is_solved_by_any;
        self.work.iter_mut().zip(&runs.work).for_each(|(figure, runs)| figure.add(runs, 1.0));
        for (cause, &count) in &runs.misses.causes {
            self.misses.add(cause, count, runs.misses.code);
        }
    }

    /// Counts a board that another contender solved, and that an interruption kept this one from.
    pub fn skip_solved(&mut self) {
        self.has_gap = true;
    }

    /// The row, without a distance or intervals.
    pub fn row(&self, contender: &Contender, is_priced: bool) -> MethodRow {
        let [generated, expanded, branching_factor, most_held, depth, seconds] =
            self.work.each_ref().map(Figure::value);
        let causes = self.misses.causes.iter().map(|(cause, count)| format!("{cause} on {count}"));
        MethodRow {
            method: contender.name.clone(),
            boards: self.share.boards.count,
            solved: self.solved,
            proven: self.proven,
            length: self.length.value().filter(|_| !self.has_gap),
            cost: self.cost.value().filter(|_| is_priced && !self.has_gap),
            length_ratio: self.ratio.value(),
            length_ratio_exact: self.ratio.value().map(|_| !self.is_open),
            generated,
            expanded,
            branching_factor,
            most_held,
            depth,
            seconds,
            reason: Some(Vec::from_iter(causes).join(", ")).filter(|text| !text.is_empty()),
            code: self.misses.code,
            setting: contender.change.as_ref().map(|change| change.setting.clone()),
            distance: None,
            attempts: self.attempts,
            solved_share: self.share.value(),
            intervals: Intervals::default(),
        }
    }

    /// The intervals of the figures that its `row` has.
    pub fn intervals(&self, row: &MethodRow) -> Intervals {
        let of = |figure: &Figure, least| figure.interval(row.boards, least);
        let [generated, expanded, branching, most_held, depth, seconds] = &self.work;
        Intervals {
            solved_share: self.share.share_interval(self.attempts),
            length: row.length.and(of(&self.length, 0.0)),
            length_ratio: of(&self.ratio, 1.0),
            generated: of(generated, 0.0),
            expanded: of(expanded, 0.0),
            branching_factor: of(branching, 1.0),
            most_held: of(most_held, 0.0),
            depth: of(depth, 0.0),
            seconds: of(seconds, 0.0),
            cost: row.cost.and(of(&self.cost, 0.0)),
        }
    }
}
