//! Completes a path by 3-cycles, each of which brings tiles home and leaves all but three where
//! they are.
//!
//! Each is a conjugate: setup moves bring the three tiles into one 2x2 square with the blank, four
//! moves rotate them there, and the setup is undone. Weighted A* (Pohl 1970) finds the setup, whose
//! length is in proportion to the distances between the tiles. 3-cycles generate every even
//! permutation, so this completes any path of a solvable puzzle.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. The path's *split* is the point at which moves are inserted, and `path.board` is the
//! board at that point. A tile's *home* on that board is the cell from which the rest of the path
//! would take it to its goal cell. So the blank is on its home wherever the path is split.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::offset_board::{OUTSIDE, Offset, OffsetBoard, length, passed};
use super::split_path::SplitPath;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move};

const NODES_BETWEEN_CHECKS: usize = 1 << 12;

/// The places of the blank and of the three tiles.
type Group = [Offset; 4];

/// A tile is near the blank if it is at most this many steps away.
pub(super) const NEAR: usize = 2;

/// Brings home all the tiles that `path` leaves misplaced. Each 3-cycle is inserted where the blank
/// passes near its tiles, if it ever does. The work is added to `spent`.
pub(super) fn finish(path: &mut SplitPath, spent: &mut Work, run: &Run) -> Result<(), Limit> {
    let within = |path: &SplitPath, most| {
        (path.board.misplaced > 0).then(|| nearest(&path.board, path.board.blank, most, None))?
    };
    path.open_at(0);
    while path.board.misplaced > 0 {
        match within(path, NEAR) {
            Some(cell) => turn_three(path, cell, spent, run)?,
            None if path.advance() => {}
            None => break,
        }
    }
    // The remaining tiles are handled from the point where the path comes nearest to one of them.
    let Some(cell) = within(path, usize::MAX) else { return Ok(()) };
    let away = |path: &SplitPath| length(path.board.between(path.board.blank, cell));
    let mut least = away(path);
    while path.retreat() {
        least = least.min(away(path));
    }
    while away(path) > least && path.advance() {}
    while let Some(cell) = within(path, usize::MAX) {
        turn_three(path, cell, spent, run)?;
    }
    Ok(())
}

/// Inserts one 3-cycle, which brings two tiles home, or only one if the tile on `cell` has simply
/// changed places with another. `cell` holds a misplaced tile, and the blank is on its own home.
/// The path stays split between the rotation and the undoing of the setup.
fn turn_three(path: &mut SplitPath, cell: usize, spent: &mut Work, run: &Run) -> Result<(), Limit> {
    let board = &path.board;
    let (home, source) = (board.home(cell), board.place(cell));
    let spread = |cells: &[usize; 3]| {
        (0..3).map(|it| length(board.between(cells[it], cells[(it + 1) % 3]))).sum::<usize>()
    };
    let cells = match home == source {
        true => nearest(board, cell, usize::MAX, Some(home)).map(|other| [cell, home, other]),
        false => {
            [[source, cell, home], [cell, home, board.home(home)]].into_iter().min_by_key(spread)
        }
    };
    let [first, second, third] = cells.ok_or(Limit::Work)?.map(|cell| board.point(cell));
    let (route, [blank, first, second, _]) =
        gather(board, [board.point(board.blank), first, second, third], spent, run)?;
    for step in route {
        path.append(step);
        path.prepend(step.opposite());
    }
    // Each tile is to take the place of the next. The tiles go round the square in the opposite
    // direction to the blank.
    let corner = |[x, y]: Offset| usize::from(x != blank[0]) + 2 * usize::from(y != blank[1]);
    let side = |axis: usize| [first, second].iter().any(|tile| tile[axis] < blank[axis]);
    let is_across_first = matches!((corner(first), corner(second)), (3, 1) | (2, 3) | (1, 2));
    let across = if side(0) { Move::Left } else { Move::Right };
    let upright = if side(1) { Move::Up } else { Move::Down };
    let (one, other) = if is_across_first { (across, upright) } else { (upright, across) };
    [one, other, one.opposite(), other.opposite()].into_iter().for_each(|step| path.append(step));
    Ok(())
}

/// The nearest cell to `centre` that holds a misplaced tile, no more than `most` steps away. It is
/// neither `centre` nor `apart`.
pub(super) fn nearest(
    board: &OffsetBoard,
    centre: usize,
    most: usize,
    apart: Option<usize>,
) -> Option<usize> {
    let [x, y] = board.point(centre);
    let sides = [board.stride, board.classes.len() / board.stride].map(|it| it as i16);
    let ring = |radius: i16| {
        let rows = (-radius).max(-y)..=radius.min(sides[1] - 1 - y);
        let ends =
            rows.flat_map(move |down| [-1, 1].map(|sign| [sign * (radius - down.abs()), down]));
        ends.filter(|route| (0..sides[0]).contains(&(x + route[0])))
    };
    let routes = (1..=most.min(length(sides)) as i16).flat_map(ring);
    let mut cells = routes.map(|route| board.shifted(centre, route));
    cells.find(|&cell| Some(cell) != apart && board.is_misplaced(cell))
}

/// Moves that bring a group into one 2x2 square, and its places then. This is A* with a weight of
/// 1.5, on states that have only the blank and the three tiles.
fn gather(
    board: &OffsetBoard,
    start: Group,
    spent: &mut Work,
    run: &Run,
) -> Result<(Vec<Move>, Group), Limit> {
    let meeting = meeting_point(board, start);
    let mut routes = FxHashMap::from_iter([(start, None)]);
    let mut queue = BinaryHeap::from([(Reverse(0), 0, start)]);
    while let Some((_, moves, mut group)) = queue.pop() {
        let is_close = |axis: usize| {
            group.iter().all(|one| group.iter().all(|other| one[axis] - other[axis] < 2))
        };
        if is_close(0) && is_close(1) {
            let (end, mut route) = (group, Vec::new());
            while let Some(&Some(step)) = routes.get(&group) {
                route.push(step);
                group = after(group, Move::opposite(step));
            }
            route.reverse();
            run.count(routes.len() as u64, 0);
            *spent += price::GATHERING_NODE * routes.len() as u64;
            return Ok((route, end));
        } else if routes.len() % NODES_BETWEEN_CHECKS < Move::ALL.len() {
            run.check()?;
        }
        for (step, next) in Move::ALL.map(|step| (step, after(group, step))) {
            if board.classes[board.shifted(0, next[0])] != OUTSIDE
                && let Entry::Vacant(entry) = routes.entry(next)
            {
                entry.insert(Some(step));
                let priority = 2 * (moves + 1) + 3 * estimate(next, meeting);
                queue.push((Reverse(priority), moves + 1, next));
            }
        }
    }
    Err(Limit::Work)
}

fn after(group: Group, step: Move) -> Group {
    let blank = passed(group[0], step);
    let mut next = group.map(|place| if place == blank { group[0] } else { place });
    next[0] = blank;
    next
}

/// Estimates the moves that bring the tiles into the square whose top left cell is `corner`. A tile
/// takes three moves for each step along a diagonal and five along a straight line, and the blank
/// has to reach it first.
fn estimate([blank, tiles @ ..]: Group, corner: Offset) -> i32 {
    let away = |place: Offset| {
        [0, 1].map(|axis| {
            i32::from((corner[axis] - place[axis]).max(place[axis] - corner[axis] - 1).max(0))
        })
    };
    let (mut sum, mut first) = (0, None);
    for (tile, [x, y]) in
        tiles.map(|tile| (tile, away(tile))).into_iter().filter(|it| it.1 != [0, 0])
    {
        sum += 6 * x.max(y) + 2 * x.min(y);
        let fetch = length([tile[0] - blank[0], tile[1] - blank[1]]) as i32 - x - y;
        first = Some(first.map_or(fetch, |first: i32| first.min(fetch)));
    }
    sum + first.unwrap_or_else(|| away(blank).iter().sum())
}

/// The top left cell of a square on the board for which the estimate is low.
fn meeting_point(board: &OffsetBoard, group: Group) -> Offset {
    let is_inside = |&[x, y]: &Offset| {
        [[x, y], [x + 1, y + 1]].iter().all(|&it| board.classes[board.shifted(0, it)] != OUTSIDE)
    };
    let best_near = |[x, y]: Offset| {
        let near =
            [0, -1, 1].into_iter().flat_map(|right| [0, -1, 1].map(|down| [x + right, y + down]));
        near.filter(is_inside).min_by_key(|&corner| estimate(group, corner))
    };
    let downhill = |&tile: &Offset| {
        std::iter::successors(best_near(tile), |&at| best_near(at).filter(|&it| it != at)).last()
    };
    let corners = group[1..].iter().filter_map(downhill);
    corners.min_by_key(|&corner| estimate(group, corner)).unwrap_or(group[1])
}
