//! Pairwise conflicts for the score of a beam search: linear conflicts, generalised to any graph of
//! cells.
//!
//! Two tiles that are alone on the board still cannot pass through each other. A breadth-first
//! search over the pair's positions, as for a pattern database of two tiles, gives the moves that
//! they need beyond their distances. That is their *conflict*: 2 for a swap in a row, and much more
//! in a corridor. The sum over all pairs is not admissible, but it detects jams that distances
//! miss.
//!
//! A *kind* is a set of interchangeable pieces of equal cost.

use crate::Limit;
use crate::model::problem::grid::{Grid, Target};
use crate::runtime::Run;

/// A pair of tiles of the mean cost has this weight.
pub(super) const UNIT: i32 = 4;

/// For each slide of each kind of tile, a sparse list of how it changes the sum of all conflicts.
#[derive(Default)]
pub(super) struct Conflicts<const N: usize> {
    /// Where each slide's entries in `changes` start and end, indexed by the tile's kind, the cell
    /// that it leaves and its direction.
    ends: Vec<u32>,
    /// A cell whose tile matters, and the change for each kind that may stand on it.
    changes: Vec<(u8, [i8; N])>,
}

impl<const N: usize> Conflicts<N> {
    /// Only a tile with a single target cell has conflicts. `weight` gives the weight of each kind.
    /// A conflict counts up to `most` steps, which is at most 8.
    pub fn new(
        grid: &Grid,
        target: &Target,
        weight: impl Fn(usize) -> f64,
        most: u8,
        run: &Run,
    ) -> Result<Self, Limit> {
        let home =
            |kind: usize| Some(target[kind].0).filter(|ends| kind > 0 && ends.is_power_of_two());
        let homes = (0..target.len()).map(|kind| Some(home(kind)?.trailing_zeros() as usize));
        let homes: Vec<Option<usize>> = homes.collect();
        let mut conflicts = Self { ends: vec![0], changes: Vec::new() };
        for (kind, &home) in homes.iter().enumerate() {
            run.check()?;
            // This is indexed by this tile's cell, the other tile's cell and the other tile's kind.
            let mut weighted = vec![[[0; N]; N]; N];
            for (other, &others_home) in homes.iter().enumerate().filter(|it| it.0 != kind) {
                let Some(homes) = home.zip(others_home) else { continue };
                let lighter = f64::from(UNIT) * weight(kind).min(weight(other));
                let weight = lighter.round().clamp(1.0, 15.0) as i8;
                of_pair::<N>(grid, homes, |a, b, steps| {
                    weighted[a][b][other] = weight * steps.min(most) as i8
                });
            }
            for (from, direction) in (0..4 * grid.len()).map(|slide| (slide / 4, slide % 4)) {
                if let Some(to) = grid.neighbour(from, direction).filter(|_| home.is_some()) {
                    let change = |cell: usize| {
                        let (before, after) = (&weighted[from][cell], &weighted[to][cell]);
                        (cell as u8, std::array::from_fn(|other| after[other] - before[other]))
                    };
                    let cells = (0..grid.len()).filter(|&cell| cell != from && cell != to);
                    conflicts.changes.extend(cells.map(change).filter(|it| it.1 != [0; N]));
                }
                conflicts.ends.push(conflicts.changes.len() as u32);
            }
        }
        Ok(conflicts)
    }

    /// The change in the sum if the tile on `from` goes in this `direction`, where the cells hold
    /// these `kinds`.
    #[inline(always)]
    pub fn change(&self, grid: &Grid, kinds: &[u8; N], from: usize, direction: usize) -> i32 {
        let slide = (usize::from(kinds[from]) * grid.len() + from) * 4 + direction;
        let Some(&[first, end]) = self.ends.get(slide..slide + 2) else { return 0 };
        let change = |(cell, by_kind): &(u8, [i8; N])| {
            i32::from(by_kind[usize::from(kinds[usize::from(*cell)])])
        };
        self.changes[first as usize..end as usize].iter().map(change).sum()
    }
}

/// Calls `each` with any two cells on which the tiles with these `homes` have a conflict, and with
/// its size.
fn of_pair<const N: usize>(
    grid: &Grid,
    homes: (usize, usize),
    mut each: impl FnMut(usize, usize, u8),
) {
    let (mut steps, mut queue, mut done) = ([[u8::MAX; N]; N], Vec::with_capacity(N * N), 0);
    steps[homes.0][homes.1] = 0;
    queue.push(homes);
    while let Some(&(one, two)) = queue.get(done) {
        let (taken, apart) =
            (steps[one][two], grid.distances[homes.0][one] + grid.distances[homes.1][two]);
        if taken > apart {
            each(one, two, taken - apart);
        }
        for direction in 0..4 {
            let moved = [
                grid.neighbour(one, direction).map(|it| (it, two)),
                grid.neighbour(two, direction).map(|it| (one, it)),
            ];
            for (one, two) in moved.into_iter().flatten() {
                if one != two && steps[one][two] == u8::MAX {
                    steps[one][two] = taken.saturating_add(1).min(u8::MAX - 1);
                    queue.push((one, two));
                }
            }
        }
        done += 1;
    }
}
