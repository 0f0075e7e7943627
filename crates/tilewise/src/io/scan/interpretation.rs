//! What a reader makes of a grid, and which of its cells are in doubt.
//!
//! Each reader gives the best arrangement and its closest rivals, with costs in nats: negative
//! logarithms of likelihood. A cell is in doubt if a rival within a margin disagrees about it.

use super::answer::{Scan, ScanStatus, TileKind};
use super::geometry::{Area, Homography, Point, distance};
use crate::model::board::Puzzle;
use crate::model::matching::cheapest;
use crate::{Arrangement, Error, Piece, Size};

/// A rival that costs this much more than the best arrangement raises no doubt.
const MARGIN: f32 = 4.0;
/// The same for a rival that cannot be solved, which no game would have dealt.
const UNSOLVABLE_MARGIN: f32 = 1.0;
/// The cost of a pair that an assignment must not make.
pub const FORBIDDEN: f32 = 1e5;

/// One way to read a grid.
#[derive(Clone, Debug)]
pub struct Hypothesis {
    pub cost: f32,
    /// The empty cell.
    pub blank: usize,
    /// For each cell, the empty one too, its place in the goal.
    pub homes: Vec<usize>,
}

/// The cheapest assignment of a column to each row of a square matrix, with its cost.
pub fn assign(count: usize, costs: &[f32]) -> (f32, Vec<usize>) {
    let whole = Vec::from_iter(costs.iter().map(|cost| (cost * 1024.0) as i64));
    let mut columns = vec![0; count];
    cheapest(count, &whole).into_iter().enumerate().for_each(|(column, row)| columns[row] = column);
    (columns.iter().enumerate().map(|(row, column)| costs[row * count + column]).sum(), columns)
}

/// The cheapest assignment, and for each of its pairs the cheapest without it, as in the first step
/// of Murty's algorithm. Rows with the same entry in `classes` lose a column together.
pub fn assign_with_rivals(classes: &[usize], costs: &[f32]) -> Vec<(f32, Vec<usize>)> {
    let count = classes.len();
    let best = assign(count, costs);
    let rivals = best.1.iter().zip(classes).map(|(column, &class)| {
        let mut costs = costs.to_vec();
        let rows = (0..count).filter(|&row| classes[row] == class);
        rows.for_each(|row| costs[row * count + column] = FORBIDDEN);
        assign(count, &costs)
    });
    std::iter::once(best.clone()).chain(rivals).collect()
}

/// A grid in an image, and the ways to read it.
#[derive(Clone, Debug)]
pub struct Interpretation {
    pub kind: TileKind,
    pub size: Size,
    /// From columns and rows, counted from the grid's top left corner, to the image.
    pub frame: Homography,
    /// There is at least one.
    pub hypotheses: Vec<Hypothesis>,
    /// For each cell, the first cell whose piece looks the same.
    pub classes: Vec<usize>,
    /// Cells that are in doubt whatever the rivals say.
    pub suspects: Vec<usize>,
    /// For each home, the number on its tile, if the tiles have numbers.
    pub numbers: Option<Vec<u32>>,
}

impl Interpretation {
    pub fn corners(&self) -> [Point; 4] {
        Area::of_size(self.size.width(), self.size.height())
            .corners()
            .map(|it| self.frame.apply(it))
    }

    /// The length of the grid's diagonal.
    pub fn extent(&self) -> f32 {
        let [first, _, last, _] = self.corners();
        distance(first, last)
    }

    /// The same, for the image that `outwards` maps this one's image to.
    pub fn seen_through(self, outwards: &Homography) -> Self {
        Self { frame: self.frame.then(outwards), ..self }
    }

    pub fn suspect_all(&mut self) {
        self.suspects = (0..self.size.cells()).collect();
    }

    pub fn is_sure(&self) -> bool {
        self.judge().1.is_empty()
    }

    /// For each home, the class of the piece that belongs there, or `None` for the blank.
    fn goal(&self, it: &Hypothesis) -> Vec<Option<usize>> {
        let mut goal = vec![None; it.homes.len()];
        let cells = (0..goal.len()).filter(|&cell| cell != it.blank);
        cells.for_each(|cell| goal[it.homes[cell]] = Some(self.classes[cell]));
        goal
    }

    /// Two identical tiles can trade homes, which gives either parity.
    pub fn is_solvable(&self, it: &Hypothesis) -> bool {
        let (goal, homes) = (self.goal(it), it.homes.iter().map(|&home| home as u32).collect());
        (1..goal.len()).any(|home| goal[..home].contains(&goal[home]))
            || Puzzle { size: self.size, homes, blank: it.blank }.is_solvable()
    }

    /// The cells about which two hypotheses disagree.
    fn disputed(&self, own: &Hypothesis, rival: &Hypothesis) -> Vec<usize> {
        let (own_goal, rival_goal) = (self.goal(own), self.goal(rival));
        let differs = |&cell: &usize| {
            own_goal[own.homes[cell]] != rival_goal[own.homes[cell]]
                || (cell == own.blank) != (cell == rival.blank)
        };
        (0..own.homes.len()).filter(differs).collect()
    }

    /// The cheapest hypothesis, solvable or not, and the cells in doubt, perhaps with repeats.
    pub fn cheapest(&self) -> (&Hypothesis, Vec<usize>) {
        let best = (self.hypotheses.iter())
            .fold(&self.hypotheses[0], |best, it| if it.cost < best.cost { it } else { best });
        let rivals = self.hypotheses.iter().filter(|it| {
            it.cost < best.cost + UNSOLVABLE_MARGIN
                || it.cost < best.cost + MARGIN && self.is_solvable(it)
        });
        let disputed = rivals.flat_map(|rival| self.disputed(best, rival));
        // A tile that looks like the empty cell may be the empty cell.
        let like_blank = |&cell: &usize| self.classes[cell] == self.classes[best.blank];
        let mut blanks = Vec::from_iter((0..self.classes.len()).filter(like_blank));
        if blanks.len() == 1 {
            blanks.clear();
        }
        (best, disputed.chain(blanks).chain(self.suspects.iter().copied()).collect())
    }

    /// The best guess, and the cells in doubt. An unsolvable reading always has some.
    fn judge(&self) -> (&Hypothesis, Vec<usize>) {
        let (mut guess, mut doubts) = self.cheapest();
        let cells = 0..self.size.cells();
        if !self.is_solvable(guess) {
            let solvable = self.hypotheses.iter().filter(|it| self.is_solvable(it));
            match solvable.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                Some(rival) if rival.cost < guess.cost + MARGIN => guess = rival,
                Some(rival) if rival.cost < guess.cost + 3.0 * MARGIN => {
                    doubts.extend(self.disputed(guess, rival));
                }
                // The board is clear and is shown as it is. No tile is more to blame than another.
                _ => doubts.extend(cells.clone().filter(|&cell| cell != guess.blank)),
            }
        }
        (guess, cells.filter(|cell| doubts.contains(cell)).collect())
    }

    pub fn to_scan(&self) -> Result<Scan, Error> {
        let (guess, doubts) = self.judge();
        let classes = self.goal(guess);
        let number = |home: usize| match &self.numbers {
            Some(numbers) => numbers[home],
            None if classes[home].is_none() => 0,
            None => {
                let earlier = classes.iter().take_while(|&&class| class != classes[home]);
                earlier.flatten().count() as u32 + 1
            }
        };
        let goal = Vec::from_iter((0..classes.len()).map(number));
        let is_standard = goal.iter().copied().eq((1..goal.len() as u32).chain([0]));
        let board = guess.homes.iter().map(|&home| Piece::from_code(goal[home]));
        let pieces = goal.iter().map(|&code| Piece::from_code(code));
        Ok(Scan {
            status: if doubts.is_empty() { ScanStatus::Read } else { ScanStatus::Unsure },
            kind: self.kind,
            board: Arrangement::new(self.size, board)?,
            goal: (!is_standard).then(|| Arrangement::new(self.size, pieces)).transpose()?,
            corners: self.corners(),
            doubts,
            homes: guess.homes.clone(),
        })
    }
}
