//! Whether a board can reach a goal, in time proportional to its cells, and why not.
//!
//! A move swaps the blank with a tile, which flips the permutation's parity, and takes the blank
//! one step, which flips the parity of its distance from home. Both are even at the goal, so they
//! agree on every solvable board. With at least two rows and two columns the converse holds too.
//! On a single line, tiles cannot pass each other, so their order must match the goal's.

use std::fmt::Write;

use super::{Board, Goal, Names, Puzzle};
use crate::{Code, Error, Failure, Message, setting};

impl Puzzle {
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        is_odd_board(&self.homes) == (self.size.distance(self.blank, self.blank_home()) % 2 == 1)
    }
}

/// Whether a `permutation` of `0..n` is odd.
pub(crate) fn is_odd(permutation: impl IntoIterator<Item = usize>) -> bool {
    let (mut rest, mut is_odd) =
        (Vec::from_iter(permutation.into_iter().map(|it| it as u32)), false);
    for cell in 0..rest.len() {
        while rest[cell] as usize != cell {
            let home = rest[cell] as usize;
            rest.swap(cell, home);
            is_odd = !is_odd;
        }
    }
    is_odd
}

/// The same for the tiles or the homes of a board.
fn is_odd_board(permutation: &[u32]) -> bool {
    if permutation.len() > 64 {
        return is_odd(permutation.iter().map(|&it| it as usize));
    }
    // Inversions have the same parity, and a word can count those of a small board.
    let (mut earlier, mut inversions) = (0u64, 0);
    for &value in permutation {
        inversions ^= earlier >> value;
        earlier |= 1 << value;
    }
    inversions.count_ones() % 2 == 1
}

impl Board {
    /// Whether any sequence of moves reaches `goal`. It fails for a goal of another size.
    ///
    /// ```
    /// use tilewise::{Board, Goal};
    ///
    /// let board: Board = "1 2 3/4 5 6/8 7 0".parse()?;
    /// assert!(!board.is_solvable(&Goal::Standard)?);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn is_solvable(&self, goal: &Goal) -> Result<bool, Error> {
        Ok(Puzzle::new(self, &goal.board(self.size())?).is_solvable())
    }

    /// Why no moves reach `goal`, or `None` if some do. It fails for a goal of another size.
    pub fn why_unsolvable(&self, goal: &Goal) -> Result<Option<Unsolvable>, Error> {
        Ok((!self.is_solvable(goal)?).then(|| Unsolvable::new(self, Names::default(), goal)))
    }
}

/// Why a board cannot reach its goal. It displays as an explanation for the user.
///
/// ```
/// use tilewise::{Board, Goal};
///
/// let board: Board = "1 2 3/4 5 6/8 7 0".parse()?;
/// let why = board.why_unsolvable(&Goal::Standard)?.expect("two tiles are swapped");
/// assert_eq!(why.swap(), Some((7, 8)));
/// assert_eq!(why.reachable_goals(), [Goal::Snail]);
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{}", Failure::from(self))]
pub struct Unsolvable {
    // Both are boxed, so that every report is smaller.
    cause: Box<Cause>,
    goal: Box<Goal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    /// This board has the wrong parity or order. The words are found only when they are asked for.
    Permutation(Board, Names),
    Worded(Failure),
}

/// A written goal with more cells than this is too long for a message.
const MOST_CELLS_QUOTED: usize = 16;

impl Unsolvable {
    /// For a `board` of the wrong parity or order, whose tiles have these `names`. `goal` has its size.
    pub(crate) fn new(board: &Board, names: Names, goal: &Goal) -> Self {
        Self { cause: Cause::Permutation(board.clone(), names).into(), goal: goal.clone().into() }
    }

    /// For a puzzle that is more than a permutation.
    pub(crate) fn because(cause: Failure, goal: &Goal) -> Self {
        Self { cause: Box::new(Cause::Worded(cause)), goal: Box::new(goal.clone()) }
    }

    /// The goal that cannot be reached.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// Two tiles, the smaller first, that make the board solvable if they trade places.
    /// It is given for a [`Board`] and a goal that is one, and there only a single row or column
    /// may have no such pair.
    pub fn swap(&self) -> Option<(u32, u32)> {
        self.puzzle()?.swap(self.board()?)
    }

    /// Of the standard, the blank-first and the snail goal, those that a [`Board`] can reach.
    pub fn reachable_goals(&self) -> Vec<Goal> {
        // No move changes this parity. With two rows and two columns it is the only invariant.
        let class = |it: &Board| {
            (usize::from(is_odd_board(it.tiles())) + it.size().distance(0, it.blank())) % 2
        };
        let reaches = move |goal: &Goal| match self.board() {
            Some(board) if board.size().is_line() => board.is_solvable(goal) == Ok(true),
            Some(board) => goal.board(board.size()).is_ok_and(|it| class(&it) == class(board)),
            None => false,
        };
        let named = [Goal::Standard, Goal::BlankFirst, Goal::Snail];
        named.into_iter().filter(|it| it != self.goal() && reaches(it)).collect()
    }

    fn board(&self) -> Option<&Board> {
        if let Cause::Permutation(board, _) = &*self.cause { Some(board) } else { None }
    }

    fn puzzle(&self) -> Option<Puzzle> {
        let board = self.board()?;
        Some(Puzzle::new(board, &self.goal.board(board.size()).ok()?))
    }
}

impl Puzzle {
    /// The tiles of `board`, the smaller first, that make it solvable if they trade places.
    fn swap(&self, board: &Board) -> Option<(u32, u32)> {
        let (a, b) = if self.size.is_line() { self.sorting_swap() } else { self.best_swap() }?;
        let (a, b) = (board.tiles()[a], board.tiles()[b]);
        Some((a.min(b), a.max(b)))
    }

    /// The cells of two tiles. Any two flip the parity, so this prefers those that it sends home.
    fn best_swap(&self) -> Option<(usize, usize)> {
        let away = || self.tiles().filter(|&(cell, home)| cell != home && home != self.blank);
        let mut cells = self.tiles().map(|(cell, _)| cell);
        let both_home = away().find(|&(cell, home)| self.homes[home] as usize == cell);
        both_home.or_else(|| away().next()).or_else(|| cells.next().zip(cells.next()))
    }

    /// On a line, the cells of the only two tiles that are out of order.
    fn sorting_swap(&self) -> Option<(usize, usize)> {
        let in_order = (0..self.homes.len()).filter(|&home| home != self.blank_home());
        let wrong = self.tiles().zip(in_order).filter(|&((_, home), wanted)| home != wanted);
        let mut cells = wrong.map(|((cell, _), _)| cell);
        cells.next().zip(cells.next()).filter(|_| cells.next().is_none())
    }
}

impl From<&Unsolvable> for Failure {
    fn from(why: &Unsolvable) -> Self {
        let (board, size, names) = match &*why.cause {
            Cause::Permutation(board, names) => (board, board.size(), names),
            Cause::Worded(failure) => return failure.clone(),
        };
        // Half of a batch of random boards needs this text, so it is written into one buffer.
        let (mut text, puzzle) = (String::with_capacity(320), why.puzzle());
        text += "the board cannot reach the ";
        let _ = match why.goal() {
            Goal::Board(_) | Goal::Arrangement(_) if size.cells() > MOST_CELLS_QUOTED => {
                write!(text, "{size} goal that was given")
            }
            goal @ (Goal::Board(_) | Goal::Arrangement(_)) => write!(text, "goal {goal}"),
            named => write!(text, "{named} goal"),
        };
        if size.is_line() {
            text += ": its tiles are in another order, and on a single line they cannot pass each other";
        } else {
            let odd = puzzle.as_ref().is_some_and(|puzzle| is_odd_board(&puzzle.homes));
            let (swaps, steps) = if odd { ("odd", "even") } else { ("even", "odd") };
            text.extend([": the parity is wrong (sorting it takes an ", swaps, " number of swaps"]);
            text.extend([", the blank is an ", steps, " number of steps from home"]);
            text += ", and a move changes both)";
        }
        if let Some((a, b)) = puzzle.and_then(|puzzle| puzzle.swap(board)) {
            text.extend(["; swapping tiles ", &names.of(a), " and ", &names.of(b)]);
            text += " would make it solvable";
            if !size.is_line() {
                text += ", as would any other two, so look for a slip if you typed it";
            }
        }
        let mut message = Message::from(text);
        for (index, goal) in why.reachable_goals().into_iter().enumerate() {
            let joint = if index == 0 { "; it can reach " } else { " or " };
            message = message + joint + setting("goal").to(goal);
        }
        Self::new(if size.is_line() { Code::Order } else { Code::Parity }, message)
    }
}
