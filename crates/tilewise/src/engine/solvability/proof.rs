//! The proof that a problem of any kind is unsolvable, where one is known without a search.
//!
//! An ordinary puzzle is decided by the parity test. A *variant*, which may have walls, identical
//! tiles, several blanks or a partial goal, is decided by the theory of pebble motion on graphs.
//! Of rigid pieces it is known only whether each could get home alone. The lack of a proof does not show that a problem is solvable.

use super::Reach;
use crate::model::problem::{Costs, Form, Problem, Rules};
use crate::runtime::{Run, memory};
use crate::{Arrangement, Goal, Limit, Unsolvable};

impl Problem<'_> {
    /// The proof that this problem is unsolvable, if one can be found without a search and within
    /// the system's memory.
    pub fn why_unsolvable(&self) -> Option<Unsolvable> {
        let memory = memory::within(None, self.footprint.total());
        self.why_unsolvable_in(&Run::new(&(), memory, 1)).ok()?
    }

    /// The same, within the limits of `run`.
    #[inline]
    pub fn why_unsolvable_in(&self, run: &Run) -> Result<Option<Unsolvable>, Limit> {
        let goal = &self.rules.goal;
        let by_parity = |board| Unsolvable::new(board, self.start.names(), goal);
        Ok(match (&self.form, self.start.as_board()) {
            (Form::Ordinary(it), _) => (!it.puzzle.is_solvable()).then(|| by_parity(it.board)),
            (Form::Blocks(it), _) => {
                it.obstacle(self.start).map(|it| Unsolvable::because(it, goal))
            }
            (_, Some(board)) if goal.is_one_board() => {
                (board.is_solvable(goal) == Ok(false)).then(|| by_parity(board))
            }
            (Form::Variant(variant), _) if variant.window(run)?.is_some() => None,
            (Form::Variant(variant), _) => match variant.reach(run)? {
                Reach::Unsolvable(obstacle) => {
                    Some(Unsolvable::because(obstacle.worded(variant, self.start), goal))
                }
                Reach::Solvable(_) | Reach::Unknown => None,
            },
        })
    }
}

impl Arrangement {
    /// Why no moves reach `goal`, if that is known without a search. With one blank the reason is
    /// practically always known. Returns an error if the goal does not fit this start, as when
    /// their sizes differ.
    ///
    /// ```
    /// use tilewise::Piece::{Blank, Tile, Wall};
    /// use tilewise::{Arrangement, Goal, Size};
    ///
    /// let start = Arrangement::new(Size::new(2, 2)?, [Tile(2), Tile(1), Wall, Blank])?;
    /// let why = start.why_unsolvable(&Goal::Standard)?.expect("the tiles cannot pass");
    /// assert!(why.to_string().contains("corridor"));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn why_unsolvable(&self, goal: &Goal) -> Result<Option<Unsolvable>, crate::Error> {
        let rules = Rules::new(goal, Costs::default(), self.size())?;
        Ok(Problem::new(self, &rules)?.why_unsolvable())
    }
}
