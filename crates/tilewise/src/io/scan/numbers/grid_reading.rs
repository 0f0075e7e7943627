//! Reads the numbers of one grid as an assignment, by the Hungarian method, and judges from how
//! well they fit whether the grid is a board at all.

use super::blobs::Blob;
use super::classifier::{CLASSES, NOT_A_NUMBER};
use super::lattice::nearest_site;
use super::numerals::Numeral;
use super::window::{CAPTIONS, NumberGrid};
use crate::io::scan::answer::TileKind;
use crate::io::scan::geometry::{Area, Homography, Point};
use crate::io::scan::interpretation::{Hypothesis, Interpretation, assign, assign_with_rivals};
use crate::io::scan::raster::Plane;

/// Costs are in nats. None is higher than this, since the classifier is sometimes wholly wrong.
const MOST_COST: f32 = 9.0;
/// A cell whose number costs less is clear.
pub const CLEAR: f32 = 1.5;
/// One whose number costs more is in doubt, even if no other is left for it.
const UNFIT: f32 = 5.0;
/// What it costs to take one digit of a number for the whole.
const PART: f32 = 6.0;
/// What it costs to assume that the tiles count from 2.
const FROM_TWO: f32 = 4.0;

/// What each cell of a grid shows.
#[derive(Clone)]
pub struct GridReading {
    pub grid: NumberGrid,
    /// For each cell, the cost of each number, and last that of no number.
    costs: Vec<[f32; CLASSES]>,
    /// For each cell, its home by the cheapest assignment. A tile's number is one more.
    pub homes: Vec<usize>,
    /// The last cell, or the first in the games that have no tile 1 and count from 2.
    blank_home: usize,
}

impl GridReading {
    pub fn new(grid: NumberGrid, numerals: &[Numeral]) -> Self {
        let mut empty = [MOST_COST; CLASSES];
        empty[NOT_A_NUMBER] = 0.0;
        let costs = vec![empty; grid.size.cells()];
        let mut reading = Self { grid, costs, homes: Vec::new(), blank_home: 0 };
        reading.enter(numerals, 0.0);
        reading
    }

    pub fn point(&self, cell: usize) -> Point {
        let (x, y) = self.grid.size.position(cell);
        [x as f32, y as f32]
    }

    /// Lowers the costs by what `numerals` show. Each pays for being off its cell's point or of
    /// another size, and the `handicap`.
    fn enter(&mut self, numerals: &[Numeral], handicap: f32) {
        let NumberGrid { size, map, numeral_height, .. } = self.grid;
        let inverse = map.inverse();
        let mut by_cell = vec![Vec::new(); size.cells()];
        for numeral in numerals {
            let point = inverse.apply(numeral.area.centre());
            let ([x, y], [dx, dy]) = nearest_site(point);
            if (0..size.width() as i32).contains(&x) && (0..size.height() as i32).contains(&y) {
                let growth = (numeral.area.height() / map.stretch(point)[1] / numeral_height).ln();
                let misfit = [dx / 0.18, dy / 0.16, growth / 0.36].map(|it| it.powi(4));
                let misfit: f32 = misfit.iter().sum();
                let cell = y as usize * size.width() + x as usize;
                by_cell[cell].extend((misfit < MOST_COST).then_some((numeral, misfit)));
            }
        }
        for (costs, found) in self.costs.iter_mut().zip(&by_cell) {
            for &(numeral, misfit) in found {
                let is_part =
                    found.iter().any(|it| it.1 < misfit + 2.0 && numeral.is_part_of(it.0));
                let extra = handicap + misfit + if is_part { PART } else { 0.0 };
                let cost = |class: usize| -numeral.chances[class].ln();
                (0..NOT_A_NUMBER).for_each(|it| costs[it] = costs[it].min(cost(it) + extra));
                let against_none = cost(NOT_A_NUMBER).min(MOST_COST) - extra;
                costs[NOT_A_NUMBER] = costs[NOT_A_NUMBER].max(against_none);
            }
        }
        let [usual, from_two] = [size.cells() - 1, 0].map(|blank_home| {
            self.blank_home = blank_home;
            (assign(size.cells(), &self.matrix()), blank_home)
        });
        ((_, self.homes), self.blank_home) =
            if from_two.0.0 + FROM_TWO < usual.0.0 { from_two } else { usual };
    }

    /// Slides the classifier over the cells that are not clear, and over the empty one. This finds
    /// numbers that are no blobs: those in several pieces, or joined to a picture behind them.
    pub fn search_unclear(&mut self, plane: &Plane) {
        let unclear = self.misfits(CLEAR);
        if unclear.is_empty() {
            return;
        }
        let mut numerals = Vec::new();
        for cell in unclear.into_iter().chain([self.blank()]) {
            let [x, y] = self.grid.map.apply(self.point(cell));
            let height = self.grid.numeral_height * self.grid.map.stretch(self.point(cell))[1];
            let mut found = Vec::new();
            for aspect in [0.4, 0.7, 1.1, 1.5] {
                for step in 0..15 {
                    let [dx, dy] = [step % 5 - 2, step / 5 - 1].map(|it| 0.12 * height * it as f32);
                    let area = Area::around([x + dx, y + dy], aspect * height, height);
                    let blobs = [false, true].map(|is_light| Blob { area, is_light });
                    found.extend(blobs.iter().filter_map(|&it| Numeral::read(plane, it)));
                }
            }
            // The best of so many tries is often wrong, so those of one length are averaged.
            // A digit that is clear already can only turn out to be half of a number.
            let shown = self.shown(cell);
            for is_long in [false, true]
                .into_iter()
                .filter(|&is_long| shown.is_none_or(|it| is_long && it < 10))
            {
                let likely = found.iter().filter(|it| it.belief() > 0.5);
                numerals.extend(Numeral::mean(likely.filter(|it| (it.value > 9) == is_long)));
            }
        }
        self.enter(&numerals, 0.5);
    }

    /// The empty cell may show nothing, a 0, or the number that no tile has.
    fn cost(&self, cell: usize, home: usize) -> f32 {
        let costs = &self.costs[cell];
        let own = costs[home + 1];
        if home == self.blank_home {
            (own + 0.5).min(costs[0]).min(costs[NOT_A_NUMBER])
        } else {
            own
        }
    }

    fn matrix(&self) -> Vec<f32> {
        let cells = self.costs.len();
        (0..cells * cells).map(|at| self.cost(at / cells, at % cells)).collect()
    }

    fn misfit(&self, cell: usize) -> f32 {
        self.cost(cell, self.homes[cell])
    }

    pub fn blank(&self) -> usize {
        self.blank_of(&self.homes)
    }

    fn blank_of(&self, homes: &[usize]) -> usize {
        homes.iter().position(|&home| home == self.blank_home).unwrap_or(0)
    }

    /// Each cell that fits adds to it, and each that does not takes away.
    pub fn merit(&self) -> f32 {
        (0..self.homes.len()).map(|cell| 2.0 - self.misfit(cell).min(5.0)).sum()
    }

    /// The number that a cell clearly shows, whatever the assignment says.
    fn shown(&self, cell: usize) -> Option<usize> {
        let costs = &self.costs[cell];
        (0..NOT_A_NUMBER).find(|&value| costs[value] < 0.3)
    }

    /// Whether no cell is empty, and the last number must stand for the blank.
    pub fn is_full(&self) -> bool {
        let costs = &self.costs[self.blank()];
        costs[self.blank_home + 1] < costs[NOT_A_NUMBER].min(costs[0])
    }

    /// Whether the numbers count up along the rows, as in a calendar or on a keypad.
    fn counts_up(&self) -> bool {
        let width = self.grid.size.width();
        let steps = (1..self.homes.len()).filter(|cell| cell % width > 0);
        let steps = Vec::from_iter(steps.filter_map(|it| self.shown(it - 1).zip(self.shown(it))));
        10 * steps.iter().filter(|(a, b)| a + 1 == *b).count() >= 9 * steps.len()
    }

    /// The cells whose numbers cost more than `least`.
    pub fn misfits(&self, least: f32) -> Vec<usize> {
        (0..self.homes.len()).filter(|&cell| self.misfit(cell) > least).collect()
    }

    /// Whether this is a board, and not some other table of numbers or a chance part of one.
    pub fn is_board(&self) -> bool {
        let NumberGrid { size, outsiders, .. } = self.grid;
        let (cells, unclear, unfit) = (size.cells(), self.misfits(CLEAR), self.misfits(UNFIT));
        let contradicted = unfit.iter().filter(|&&cell| self.shown(cell).is_some()).count();
        let is_flawed = !unfit.is_empty() || self.is_full();
        let is_crowded = outsiders > CAPTIONS.max(cells / 2);
        let is_month =
            size.width() == 7 && size.height() < 7 && (outsiders > 0 || self.blank() < 7);
        let is_other = unclear.len() > cells.saturating_sub(3) / 3
            || contradicted > cells / 8
            || outsiders > 2 * cells
            || is_flawed && is_crowded
            || cells < 9 && (is_crowded || is_flawed || !unclear.is_empty())
            || (is_flawed || is_month) && self.counts_up();
        !is_other
    }

    pub fn interpretation(&self) -> Interpretation {
        let NumberGrid { size, map, overflow, outsiders, .. } = self.grid;
        let (cells, unclear) = (size.cells(), self.misfits(CLEAR));
        let classes = Vec::from_iter(0..cells);
        let assignments = assign_with_rivals(&classes, &self.matrix()).into_iter();
        let hypothesis = |(cost, homes): (f32, Vec<usize>)| Hypothesis {
            cost,
            blank: self.blank_of(&homes),
            homes,
        };
        let mut found = Interpretation {
            kind: TileKind::Numbers,
            size,
            frame: Homography::shift([-0.5; 2]).then(&map),
            hypotheses: assignments.map(hypothesis).collect(),
            classes,
            suspects: if unclear.len() > cells / 5 { unclear } else { self.misfits(UNFIT) },
            numbers: Some(
                (0..cells)
                    .map(|home| if home == self.blank_home { 0 } else { home as u32 + 1 })
                    .collect(),
            ),
        };
        // The board may go on beyond this grid, or the grid be a chance part of a table.
        if overflow > 0.7 || outsiders > cells {
            found.suspect_all();
        }
        found
    }
}
