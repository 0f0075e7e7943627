//! Peeling: solves one outer row or column (a *side*) of a big region by beam searches, a few tiles
//! at a time.
//!
//! Each search looks at a window of up to 256 cells. Its goal is to bring home its *targets*, the
//! next few tiles of the side, but its score also rewards moving all other tiles towards their
//! homes. Boards that agree in the targets and the blank count as duplicates, so the beam cannot
//! waste its width on the other tiles; those only decide which duplicate survives.
//!
//! Where a search fails, the constructive method places the tile. So the side is always solved,
//! unless a limit is reached. Only beside a wall can both fail. The tile is then left misplaced, for
//! another engine.
//!
//! The moves are not proven shortest. A tile's *home* is its goal cell. A side's *view* is the
//! coordinates in which that side is row 0.

use super::{BeamLimits, BeamPath, Score, Start, TileStep};
use crate::Limit;
use crate::engine::beam;
use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::{Coords, SideView};
use crate::engine::constructive::tile_mover::{TileMover, place_next};
use crate::heuristic::potential::{POTENTIALS, UNIT};
use crate::runtime::Run;

/// The most columns of a window, and so the most targets.
const COLUMNS: usize = 16;
const CELLS: usize = 256;

/// A narrower beam does no better than placing the tiles one by one.
pub(crate) const NARROWEST: usize = 4;

/// Where walls defeat that method too, a beam of at least this width has the last try.
const NARROWEST_AMONG_WALLS: usize = 128;

/// The number of tiles that one search places. The last search of a side places up to twice as
/// many.
const SEGMENT: isize = 3;

/// A target's potential is multiplied by this weight. Another tile's weight falls with the row of
/// its home, since deeper rows are solved later.
const TARGET_WEIGHT: i32 = 100;
const ROW_WEIGHTS: [i32; 6] = [24, 24, 15, 10, 8, 6];

/// The penalty for two targets in the wrong order, and for each cell between blank and target.
const CONFLICT: i32 = 2 * TARGET_WEIGHT * UNIT;
const FETCH: i32 = 10 * UNIT;

/// Solves `side`, keeping `width` boards at each depth. It returns false if walls have shut the
/// blank out.
pub(crate) fn peel(
    partial: &mut PartialSolution,
    side: &SideView,
    width: usize,
    run: &Run,
) -> Result<bool, Limit> {
    let mut placed = partial.first_misplaced(side, 0);
    while placed < side.length {
        run.check()?;
        let window = PeelWindow::new(side, placed);
        if width >= NARROWEST
            && window.gather(partial, placed)?
            && let end = window.search(partial, width, run)?
            && end.arrived
        {
            partial.follow(side, &end.steps())?;
        } else if !place_next(partial, side, placed)?
            && !window.place_or_give_up(partial, width.max(NARROWEST_AMONG_WALLS), run)?
        {
            return Ok(false);
        }
        placed = partial.first_misplaced(side, placed.min(side.length - 2));
    }
    Ok(true)
}

/// The columns `left..right` and the rows `0..depth` of a side's view.
struct PeelWindow<'a> {
    side: &'a SideView,
    left: isize,
    right: isize,
    depth: isize,
    /// The targets belong in the columns `left..end` of row 0.
    end: isize,
}

impl<'a> PeelWindow<'a> {
    fn new(side: &'a SideView, placed: isize) -> Self {
        let columns = side.length.min(COLUMNS as isize);
        let end = if side.length - placed <= 2 * SEGMENT { side.length } else { placed + SEGMENT };
        let left = ((placed + end - columns) / 2).clamp(0, side.length - columns);
        let depth = side.depth.min(CELLS as isize / columns);
        Self { side, left, right: left + columns, depth, end }
    }

    fn holds(&self, (x, y): Coords) -> bool {
        (self.left..self.right).contains(&x) && y < self.depth
    }

    /// Brings the blank and all targets into the window. It returns false if fetching one pushed
    /// another out, or walls were in the way.
    fn gather(&self, partial: &mut PartialSolution, placed: isize) -> Result<bool, Limit> {
        let well_inside = |(x, y): Coords| {
            self.holds(((x - 1).max(0), (y + 1).min(self.side.depth - 1)))
                && self.holds(((x + 1).min(self.side.length - 1), y))
        };
        for x in placed..self.end {
            if !self.holds(partial.tile(self.side, x)) {
                TileMover::new(partial, self.side, placed)?.carry(x, well_inside);
            }
        }
        let mut mover = TileMover::new(partial, self.side, placed)?;
        let is_inside = mover.walk((placed, 1), |spot| self.holds(spot));
        Ok(is_inside && (placed..self.end).all(|x| self.holds(partial.tile(self.side, x))))
    }

    fn search(
        &self,
        partial: &PartialSolution,
        width: usize,
        run: &Run,
    ) -> Result<BeamPath, Limit> {
        let limits = BeamLimits { width, depth: 200, memory: partial.spare_memory() };
        beam::search(&mut self.start(partial), limits, run, None)
    }

    /// Places what targets it can, and gives up on the others. It returns false if the blank has no
    /// way into the window.
    fn place_or_give_up(
        &self,
        partial: &mut PartialSolution,
        width: usize,
        run: &Run,
    ) -> Result<bool, Limit> {
        let is_spare = |(x, y): Coords| self.holds((x, y)) && (y > 0 || x >= self.end);
        let placed = partial.first_misplaced(self.side, self.left);
        self.gather(partial, placed)?;
        if !TileMover::new(partial, self.side, placed)?.walk((placed, 1), is_spare) {
            return Ok(false);
        }
        let mut steps = self.search(partial, width, run)?.steps();
        partial.follow(self.side, &steps)?;
        // The blank must not stay behind on the side.
        while !is_spare(self.side.spot(partial.puzzle.blank))
            && let Some(step) = steps.pop()
        {
            partial.slide(self.side.step(step.opposite()));
        }
        (self.left..self.end).for_each(|x| partial.give_up(self.side.cell((x, 0))));
        Ok(true)
    }

    /// The window as a board whose tiles are named after the cells where they start.
    fn start(&self, partial: &PartialSolution) -> Start<Weighted, CELLS> {
        let columns = (self.right - self.left) as usize;
        let mut score = Weighted {
            potentials: &POTENTIALS[..],
            drift: [0; 2],
            spots: std::array::from_fn(|cell| [(cell % columns) as u8, (cell / columns) as u8]),
            tiles: [Tile { home: [0; 2], weight: 0, target: NO_TARGET }; CELLS],
        };
        let mut memo = Targets { total: 0, xs: [FAR; COLUMNS], ys: [FAR; COLUMNS] };
        let (mut homes, mut blank) = ([None; CELLS], 0);
        let cell_of = |local: usize| {
            self.side.cell((self.left + (local % columns) as isize, (local / columns) as isize))
        };
        for (local, goal) in homes.iter_mut().enumerate().take(columns * self.depth as usize) {
            let ([x, y], cell) = (score.spots[local], cell_of(local));
            if cell == partial.puzzle.blank {
                blank = local as u16;
                continue;
            }
            let home = self.side.spot(partial.puzzle.homes[cell] as usize);
            let tile = &mut score.tiles[local];
            tile.home = [(home.0 - self.left) as i16, home.1 as i16];
            tile.weight = ROW_WEIGHTS[(home.1 as usize).min(ROW_WEIGHTS.len() - 1)];
            for (axis, at) in [x, y].into_iter().enumerate() {
                let potential =
                    |at: i16| score.potentials[usize::from(tile.home[axis].abs_diff(at))];
                let slope = potential(i16::from(at) + 1) - potential(i16::from(at) - 1);
                score.drift[axis] += tile.weight * slope / 2;
            }
            if home.1 == 0 && (self.left..self.end).contains(&home.0) {
                (tile.weight, tile.target) = (TARGET_WEIGHT, tile.home[0] as u8);
                *goal = Some(tile.target.into());
                (memo.xs[usize::from(tile.target)], memo.ys[usize::from(tile.target)]) = (x, y);
            }
        }
        score.drift = score.drift.map(|sum| sum / (columns as i32 * self.depth as i32));
        let tiles = std::array::from_fn(|cell| cell as u8);
        let is_wall = |local| partial.has_walls() && partial.is_wall(cell_of(local));
        let neighbours = beam::neighbours(columns, self.depth as usize, &is_wall);
        let cells = columns * self.depth as usize;
        Start { score, memo: (memo, tiles), cells, blank, neighbours, homes }
    }
}

/// Keeps the score within the beam's range where tiles are hundreds of cells from home.
const MOST: i32 = 1 << 25;

const NO_TARGET: u8 = u8::MAX;

/// The column and row of a target that does not exist.
const FAR: u8 = 64;

#[derive(Clone, Copy)]
struct Tile {
    /// The column and row, counted from the window's corner. They may lie outside it.
    home: [i16; 2],
    weight: i32,
    target: u8,
}

/// The score is the sum of three terms: the tiles' potentials (a convex function of the distance
/// from home), weighted by how soon each tile is needed; the linear conflicts of the targets on the
/// side; and the blank's distance to the nearest target that is not at home.
struct Weighted {
    potentials: &'static [i32],
    spots: [[u8; 2]; CELLS],
    tiles: [Tile; CELLS],
    /// What a step right and a step down do to the average tile's potential. It is taken off each
    /// step, or the blank would run to the edge of a window whose tiles all want to go one way.
    drift: [i32; 2],
}

/// What a board of the beam stores for the score: a running total, and the column and row of each
/// target.
#[derive(Clone, Copy)]
struct Targets {
    /// The score without the blank's part, less what it was at the start.
    total: i32,
    xs: [u8; COLUMNS],
    ys: [u8; COLUMNS],
}

impl Score for Weighted {
    type Memo = (Targets, [u8; CELLS]);
    type Cache = ();

    #[inline(always)]
    fn after(&self, _cache: &mut (), memo: &Self::Memo, _score: i32, slide: TileStep) -> i32 {
        let mut next = memo.0;
        self.update(&mut next, slide);
        let [x, y] = self.spots[usize::from(slide.from)];
        // Each target's distance from home is subtracted from the blank's distance to it, so that
        // the score does not jump when one target arrives and the blank has to set out for the
        // next.
        let distances: [u8; COLUMNS] = std::array::from_fn(|target| {
            let from = |x: u8, y: u8| {
                next.xs[target].abs_diff(x).wrapping_add(next.ys[target].abs_diff(y))
            };
            let from_home = from(target as u8, 0);
            let settled = (from_home == 0) | (next.ys[target] == FAR);
            from(x, y).wrapping_add(FAR).wrapping_sub(from_home) | u8::from(settled).wrapping_neg()
        });
        next.total + FETCH * i32::from(distances.into_iter().fold(u8::MAX, u8::min))
    }

    #[inline(always)]
    fn advance(&self, (targets, tiles): &mut Self::Memo, slide: TileStep) {
        self.update(targets, slide);
        tiles[usize::from(slide.to)] = slide.tile as u8;
    }

    #[inline(always)]
    fn tile(&self, (_, tiles): &Self::Memo, cell: u16) -> u16 {
        tiles[usize::from(cell)].into()
    }
}

impl Weighted {
    #[inline(always)]
    fn update(&self, next: &mut Targets, slide: TileStep) {
        let targets = *next;
        let tile = self.tiles[usize::from(slide.tile)];
        let (from, to) = (self.spots[usize::from(slide.from)], self.spots[usize::from(slide.to)]);
        let axis = usize::from(from[0] == to[0]);
        let potential = |spot: [u8; 2]| {
            self.potentials[usize::from(tile.home[axis].abs_diff(spot[axis].into()))]
        };
        next.total += tile.weight * (potential(to) - potential(from));
        next.total -= self.drift[axis] * (i32::from(to[axis]) - i32::from(from[axis]));
        next.total = next.total.clamp(-MOST, MOST);
        for target in 0..COLUMNS {
            let moved = target as u8 == tile.target;
            next.xs[target] = if moved { to[0] } else { targets.xs[target] };
            next.ys[target] = if moved { to[1] } else { targets.ys[target] };
        }
        if (tile.target != NO_TARGET) & (from[1] + to[1] == 1) {
            let crossed = (0..COLUMNS).map(|other| {
                let reversed = ((other as u8) < tile.target) != (targets.xs[other] < to[0]);
                u8::from(reversed & (targets.ys[other] == 0))
            });
            let conflicts = CONFLICT * i32::from(crossed.fold(0, u8::wrapping_add));
            next.total += if to[1] == 0 { conflicts } else { -conflicts };
        }
    }
}
