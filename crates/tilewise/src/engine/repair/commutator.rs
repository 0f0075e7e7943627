//! 3-cycles for a part of the board that has no 2x2 square of open cells.
//!
//! A *lap* is a route that takes the blank from a fork back to it, and so turns the tiles of one
//! cycle. The commutator of two laps whose cycles share a path swaps two tiles at each end of that
//! path. The product of this with a conjugate of itself is a 3-cycle if the two overlap suitably
//! (Wilson 1974). The shortest few laps are tried, so a 3-cycle may be missed.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. A *fork* is a cell with three or more open neighbours.

use rustc_hash::FxHashMap;

use super::offset_board::{OUTSIDE, OffsetBoard};
use crate::runtime::work::{Work, price};
use crate::{Move, Moves};

/// The most laps that are listed, and the most routes that are looked at to find them.
const LAPS: usize = 16;
const ROUTES: usize = 20_000;

/// So many of the shortest commutators are multiplied by their conjugates, by up to so many turns of
/// each of their two cycles.
const COMMUTATORS: usize = 8;
const MOST_TURNS: isize = 3;

/// Moves that take the tile on each of three cells to the next of them, and leave all others.
pub(super) struct ThreeCycle {
    /// The blank starts and ends here.
    pub fork: usize,
    pub cells: [usize; 3],
    pub moves: Moves,
    /// The length of the shortest lap, which is about what one step of a tile costs nearby.
    pub lap: usize,
}

/// The 3-cycle of each fork that has been asked for.
#[derive(Default)]
pub(super) struct Commutators(FxHashMap<usize, Option<ThreeCycle>>);

impl Commutators {
    /// A 3-cycle at a fork near `cell`. The work of finding it is added to `spent`.
    pub fn near(
        &mut self,
        board: &OffsetBoard,
        cell: usize,
        spent: &mut Work,
    ) -> Option<&ThreeCycle> {
        let is_fork = |cell: usize| exits(board, cell).count() > 2;
        let (fork, _) = routes(board, cell, is_fork, 1).pop()?;
        self.0.entry(fork).or_insert_with(|| three_cycle(board, fork, spent)).as_ref()
    }
}

fn exits(board: &OffsetBoard, cell: usize) -> impl Iterator<Item = (Move, usize)> {
    let all = Move::ALL.map(|step| (step, board.beside(cell, step)));
    all.into_iter().filter(|&(_, next)| board.classes[next] != OUTSIDE)
}

/// Up to `most` of the shortest routes from `start` to a cell that `is_end`, each with that cell.
/// They never step straight back.
fn routes(
    board: &OffsetBoard,
    start: usize,
    is_end: impl Fn(usize) -> bool,
    most: usize,
) -> Vec<(usize, Moves)> {
    // Each node has its cell, and its parent with the move from there.
    let (mut nodes, mut found) = (vec![(start, None::<(usize, Move)>)], Vec::new());
    for index in 0..ROUTES {
        let Some(&(cell, link)) = nodes.get(index).filter(|_| found.len() < most) else { break };
        if index > 0 && is_end(cell) {
            let links = std::iter::successors(link, |&(parent, _)| nodes[parent].1);
            found
                .push((cell, links.map(|(_, step)| step.opposite()).collect::<Moves>().reversed()));
        } else {
            let onward = exits(board, cell)
                .filter(|it| link.is_none_or(|(_, last)| last != it.0.opposite()));
            nodes.extend(onward.map(|(step, next)| (next, Some((index, step)))));
        }
    }
    found
}

fn three_cycle(board: &OffsetBoard, fork: usize, spent: &mut Work) -> Option<ThreeCycle> {
    let laps =
        Vec::from_iter(routes(board, fork, |it| it == fork, LAPS).into_iter().map(|it| it.1));
    let pairs = || laps.iter().flat_map(|one| laps.iter().map(move |other| (one, other)));
    let mut trips = |moves: &Moves| {
        *spent += price::GATHERING_NODE * (moves.len() as u64 / 4);
        trips(board, fork, moves)
    };
    let mut swaps =
        Vec::from_iter(pairs().map(|(one, other)| (commutator(one, other), one, other)));
    swaps.retain(|(word, ..)| (3..=4).contains(&trips(word).len()));
    swaps.sort_by_key(|(word, ..)| word.len());
    let mut words = Vec::new();
    for (word, one, other) in swaps.into_iter().take(COMMUTATORS) {
        let counts = || -MOST_TURNS..=MOST_TURNS;
        for (first, second) in counts().flat_map(|it| counts().map(move |second| (it, second))) {
            words.push(commutator(&word, &product([&power(one, first), &power(other, second)])));
        }
        words.extend(laps.iter().map(|lap| commutator(&word, lap)).chain([word.clone()]));
    }
    // Squaring cancels any swaps that are left beside the 3-cycle.
    words.extend(Vec::from_iter(words.iter().map(|word| power(word, 2))));
    words.sort_by_key(Moves::len);
    words.into_iter().find_map(|moves| {
        let [(first, second), (a, _), (b, _)] = trips(&moves)[..] else { return None };
        let cells = [first, second, if a == second { b } else { a }];
        Some(ThreeCycle { fork, cells, moves, lap: laps[0].len() })
    })
}

/// The moves of all `factors`, less those that undo each other.
fn product<const N: usize>(factors: [&Moves; N]) -> Moves {
    let mut all = Moves::new();
    factors.into_iter().flat_map(Moves::iter).for_each(|step| all.push_cancelling(step));
    all
}

fn power(moves: &Moves, count: isize) -> Moves {
    let base = if count < 0 { moves.reversed() } else { moves.clone() };
    (0..count.abs()).fold(Moves::new(), |all, _| product([&all, &base]))
}

fn commutator(one: &Moves, other: &Moves) -> Moves {
    product([one, other, &one.reversed(), &other.reversed()])
}

/// The first cell and the last of each tile that `moves` displace. They lead from `blank` back to it.
fn trips(board: &OffsetBoard, mut blank: usize, moves: &Moves) -> Vec<(usize, usize)> {
    let mut origins = FxHashMap::default();
    for step in moves.iter() {
        let from = board.beside(blank, step);
        let origin = origins.remove(&from).unwrap_or(from);
        origins.insert(std::mem::replace(&mut blank, from), origin);
    }
    let mut trips = Vec::from_iter(origins.into_iter().map(|(cell, origin)| (origin, cell)));
    trips.retain(|(from, to)| from != to);
    trips.sort_unstable();
    trips
}
