//! Random puzzles of rigid pieces, and a plain search on their grids that shares nothing with the library.

use std::collections::{BTreeSet, HashMap, VecDeque};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tilewise::{Arrangement, Goal, Metric, Options, Pieces, ReadOptions, Reader, Size};

/// A letter, `.` or `=` for each cell.
pub type Grid = Vec<u8>;

const WAYS: [(isize, isize); 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];

#[derive(Clone, Debug)]
pub struct Case {
    pub width: usize,
    pub start: Grid,
    /// It has `?` wherever it names no piece.
    pub goal: Grid,
    pub pieces: Pieces,
    pub metric: Metric,
}

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }
}

impl Case {
    /// A puzzle on a window of up to 20 open cells, somewhere among the walls of a board of any size.
    /// Some pieces are not connected, and some goals cannot be reached.
    pub fn random(dice: &mut Dice) -> Self {
        let (columns, rows) =
            [(3, 3), (4, 3), (3, 4), (4, 4), (5, 3), (2, 6), (7, 1), (1, 6), (5, 4)][dice.below(9)];
        let (width, height) = match dice.below(6) {
            0 => (128 / rows, rows),
            1 => (columns, 128 / columns),
            2 => (11, 11),
            _ => (columns, rows),
        };
        let (left, top) = (dice.below(width - columns + 1), dice.below(height - rows + 1));
        let open = Vec::from_iter(
            (0..columns * rows).map(|it| (top + it / columns) * width + left + it % columns),
        );
        let mut start = vec![b'='; width * height];
        open.iter().filter(|_| dice.below(12) > 0).for_each(|&cell| start[cell] = b'.');
        let pieces = if dice.below(3) == 0 { Pieces::Cars } else { Pieces::Blocks };
        let metric = [Metric::Piece, Metric::Multi, Metric::Single][dice.below(3)];
        let mut case = Self { width, goal: vec![b'?'; start.len()], start, pieces, metric };
        for label in b'A'..b'A' + 2 + dice.below(7) as u8 {
            case.add_piece(label, open[dice.below(open.len())], dice);
        }
        // The goal is where some pieces are after a walk, in which they may pass through the others.
        let (mut end, is_fair) = (case.start.clone(), dice.below(3) > 0);
        let named = Vec::from_iter(
            case.labels().into_iter().filter(|&it| it == b'A' || dice.below(3) == 0),
        );
        end.iter_mut()
            .filter(|it| !is_fair && **it != b'=' && !named.contains(it))
            .for_each(|it| *it = b'.');
        for _ in 0..200 {
            end = case.step(&end, b'A' + dice.below(8) as u8, WAYS[dice.below(4)]).unwrap_or(end);
        }
        case.goal = end.iter().map(|it| if named.contains(it) { *it } else { b'?' }).collect();
        if named.is_empty() { Self::random(dice) } else { case }
    }

    fn add_piece(&mut self, label: u8, first: usize, dice: &mut Dice) {
        let (way, is_car) = (WAYS[dice.below(4)], self.pieces == Pieces::Cars);
        let mut cells = vec![first];
        for _ in 0..dice.below(3) + usize::from(is_car) {
            let (x, y) = if is_car { way } else { WAYS[dice.below(4)] };
            let far = if is_car || dice.below(8) > 0 { 1 } else { 2 };
            cells.extend(self.next(cells[cells.len() - 1], (far * x, far * y)));
        }
        if cells.iter().all(|&cell| self.start[cell] == b'.') && cells.len() > usize::from(is_car) {
            cells.into_iter().for_each(|cell| self.start[cell] = label);
        }
    }

    fn labels(&self) -> BTreeSet<u8> {
        self.start.iter().copied().filter(u8::is_ascii_alphabetic).collect()
    }

    fn next(&self, cell: usize, (x, y): (isize, isize)) -> Option<usize> {
        let column = (cell % self.width).checked_add_signed(x).filter(|&it| it < self.width)?;
        let row = (cell / self.width).checked_add_signed(y)?;
        Some(row * self.width + column).filter(|&it| it < self.start.len())
    }

    fn step(&self, grid: &Grid, label: u8, way: (isize, isize)) -> Option<Grid> {
        let cells = Vec::from_iter((0..grid.len()).filter(|&cell| grid[cell] == label));
        let is_flat = cells.first()? / self.width == cells.last()? / self.width;
        if self.pieces == Pieces::Cars && is_flat != (way.1 == 0) {
            return None;
        }
        let mut after = grid.clone();
        cells.iter().for_each(|&cell| after[cell] = b'.');
        for cell in cells {
            after[self.next(cell, way).filter(|&to| grid[to] == b'.' || grid[to] == label)?] =
                label;
        }
        Some(after)
    }

    /// The grids that one move of the metric makes of `grid`.
    pub fn moves(&self, grid: &Grid) -> BTreeSet<Grid> {
        let mut found = BTreeSet::new();
        for (label, way) in self.labels().into_iter().flat_map(|it| WAYS.map(|way| (it, way))) {
            let mut open = Vec::from_iter(self.step(grid, label, way));
            while let Some(next) = open.pop() {
                let further = match self.metric {
                    Metric::Piece => &WAYS[..],
                    Metric::Multi => &[way],
                    _ => &[],
                };
                if next != *grid && found.insert(next.clone()) {
                    open.extend(further.iter().filter_map(|&way| self.step(&next, label, way)));
                }
            }
        }
        found
    }

    pub fn is_goal(&self, grid: &Grid) -> bool {
        grid.iter().zip(&self.goal).all(|(has, asks)| has == asks || *asks == b'?')
    }

    /// The least cost and the number of solutions that have it, or `None` if there is none. It gives
    /// up after many grids.
    pub fn solve(&self) -> Result<Option<(u64, u64)>, ()> {
        let mut seen = HashMap::from([(self.start.clone(), (0, 1u64))]);
        let (mut queue, mut best) = (VecDeque::from([self.start.clone()]), None);
        while let Some(grid) = queue.pop_front() {
            let (cost, paths) = seen[&grid];
            if best.is_some_and(|(least, _)| cost > least) {
                break;
            } else if self.is_goal(&grid) {
                best.get_or_insert((cost, 0)).1 += paths;
            } else if seen.len() > 600 {
                return Err(());
            }
            for next in self.moves(&grid).into_iter().filter(|_| best.is_none()) {
                let known = seen.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    (cost + 1, 0)
                });
                known.1 += if known.0 == cost + 1 { paths } else { 0 };
            }
        }
        Ok(best)
    }

    fn text(&self, grid: &Grid) -> String {
        Vec::from_iter(grid.chunks(self.width).map(String::from_utf8_lossy)).join("/")
    }

    /// The grid of a `board` that the library gives.
    pub fn grid(board: &Arrangement) -> Grid {
        board.to_string().bytes().filter(|it| !b" /".contains(it)).collect()
    }

    /// The start and the options, as the library takes them.
    pub fn posed(&self) -> (Arrangement, Options) {
        let size = Size::new(self.width, self.start.len() / self.width).ok();
        let hints = ReadOptions { size, pieces: Some(self.pieces), ..ReadOptions::default() };
        let mut options = Options::default();
        options.goal = Goal::read(&self.text(&self.goal), &hints, true).unwrap().0;
        (options.metric, options.threads) = (Some(self.metric), Some(1));
        let hints = ReadOptions { goal: Some(options.goal.clone()), ..hints };
        (Reader::puzzles(self.text(&self.start).as_bytes(), &hints).single().unwrap().0.0, options)
    }
}
