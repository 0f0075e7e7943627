//! What can be said of a puzzle without solving it.

use std::io::Read;

use super::{Options, check};
use crate::notation::verdict;
use crate::problem::{Costs, Form, Problem, Reach, Variant};
use crate::{Arrangement, Error, Failure, Goal, Notation, Unsolvable, Verdict};

impl Arrangement {
    /// [`Board::verify`](crate::Board::verify) for any puzzle, with the goal and the costs of
    /// `options`. With several blanks the moves are in [`Notation::Cells`].
    ///
    /// ```
    /// use tilewise::{Arrangement, Metric, Options};
    ///
    /// let mut options = Options::default();
    /// (options.goal, options.metric) = ("B B 0/R = R".parse()?, Some(Metric::Multi));
    /// let start: Arrangement = "0 B B/R = R".parse()?;
    /// let verdict = start.verify(&options, None, "2-1 3-2".as_bytes())?;
    /// assert_eq!(verdict.to_string(), "solved in 2 moves, cost 1");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn verify(
        &self,
        options: &Options,
        notation: Option<Notation>,
        moves: impl Read,
    ) -> Result<Verdict<Self>, Error> {
        Ok(verify(self, options, notation, moves)?)
    }
}

/// [`Arrangement::verify`], for a front end that words the failure.
pub fn verify(
    start: &Arrangement,
    options: &Options,
    notation: Option<Notation>,
    moves: impl Read,
) -> Result<Verdict<Arrangement>, Failure> {
    check(options)?;
    verdict(&Problem::new(start, &options.rules(&options.goal, start.size())?)?, notation, moves)
}

/// The proof that no moves take `start` to `goal`, if one is known without a search. It fails
/// unless the two go together, and with the costs of `options`.
pub fn why_unsolvable(
    start: &Arrangement,
    goal: &Goal,
    options: &Options,
) -> Result<Option<Unsolvable>, Failure> {
    Ok(Problem::new(start, &options.rules(goal, start.size())?)?.why_unsolvable())
}

/// Whether any moves take `start` to `goal`, if that is known without a search.
pub fn is_solvable(start: &Arrangement, goal: &Goal) -> Result<Option<bool>, Failure> {
    let rules = Options::default().rules(goal, start.size())?;
    Ok(match Problem::new(start, &rules)?.form {
        Form::Ordinary(ordinary) => Some(ordinary.puzzle.is_solvable()),
        Form::Variant(variant) => match variant.reach() {
            Reach::Unknown => None,
            reach => Some(matches!(reach, Reach::Solvable(_))),
        },
    })
}

/// Fails unless `start`, `goal` and the costs of `options` make an ordinary puzzle, as `what` needs: "a cluster".
pub fn check_ordinary(
    start: &Arrangement,
    goal: &Goal,
    options: &Options,
    what: &str,
) -> Result<(), Failure> {
    Problem::new(start, &options.rules(goal, start.size())?)?.as_ordinary(what).map(drop)
}

/// For a front end that shows a puzzle, three things for each cell: the name of the goal's piece,
/// the group of the start's piece, and the group that the cell asks for, or 0 if any will do.
pub fn groups(start: &Arrangement, goal: &Goal) -> Result<(Vec<String>, [Vec<u32>; 2]), Failure> {
    let labels = Variant::new(start, goal, &Costs::default())?.labels;
    let names = labels.codes.iter().map(|&code| start.name(code)).collect();
    Ok((names, [start.codes().iter().map(|&code| labels.group(code)).collect(), labels.wanted]))
}
