//! Splits the tiles into the disjoint patterns of an additive heuristic.
//!
//! A table sees the conflicts among its own tiles, and tiles that are neighbours at the goal get in
//! each other's way the most. So the rule is to make patterns as large as allowed, and compact.

use crate::Size;
use crate::model::cell_set::{CellSet, members};
use crate::model::problem::Geometry;
use crate::pdb::open_cells::OpenCells;

/// Partitions of every open cell but `blank_home`, if any, into patterns of `tiles` tiles and one of the
/// rest. The most compact comes first.
pub(super) fn by_rule(
    open_cells: OpenCells,
    blank_home: Option<usize>,
    tiles: usize,
) -> Vec<Vec<CellSet>> {
    let (size, cells) = (open_cells.size, open_cells.size.cells());
    let geometry = Geometry::new(size, |cell| open_cells.contains(cell));
    let steps: Vec<u32> = (0..cells).flat_map(|cell| geometry.distances([cell])).collect();
    let squared = |pair: usize| {
        let ((ax, ay), (bx, by)) = (size.position(pair / cells), size.position(pair % cells));
        let (across, down) = (ax.abs_diff(bx), ay.abs_diff(by));
        let detour = (steps[pair] as usize).min(cells) - across - down;
        ((across + detour / 2).pow(2) + (down + detour / 2).pow(2)) as i32
    };
    let squared: Vec<i32> = (0..cells * cells).map(squared).collect();
    let spread = |cell: usize, pattern: CellSet| {
        members(pattern).map(|other| squared[cell * cells + other]).sum::<i32>()
    };
    let mut partitions = [(2, false), (2, true), (3, false), (3, true)].map(|(band, reversed)| {
        let mut path = snake(size, band);
        path.retain(|&cell| Some(cell) != blank_home && open_cells.contains(cell));
        if reversed {
            path.reverse();
        }
        let patterns = path.rchunks(tiles).map(|run| run.iter().map(|cell| 1 << cell).sum());
        tighten(patterns.collect(), spread)
    });
    let total = |patterns: &Vec<CellSet>| {
        patterns.iter().flat_map(|&p| members(p).map(move |cell| spread(cell, p))).sum::<i32>()
    };
    partitions.sort_by_cached_key(total);
    partitions.into()
}

/// The cells, column by column through bands of rows, turning round at the end of each band.
fn snake(size: Size, band: usize) -> Vec<usize> {
    let mut path: Vec<usize> = (0..size.cells()).collect();
    path.sort_by_key(|&cell| {
        let (x, y) = size.position(cell);
        (y / band, if (y / band).is_multiple_of(2) { x } else { size.width() - x })
    });
    path
}

/// Swaps tiles between patterns while that brings them closer together.
fn tighten(mut patterns: Vec<CellSet>, spread: impl Fn(usize, CellSet) -> i32) -> Vec<CellSet> {
    let mut improved = true;
    while std::mem::take(&mut improved) {
        for i in 0..patterns.len() {
            for j in 0..i {
                let (p, q) = (patterns[i], patterns[j]);
                let mut pairs = members(p).flat_map(|a| members(q).map(move |b| (a, b)));
                let closer = |&(a, b): &(usize, usize)| {
                    spread(b, p ^ 1 << a) + spread(a, q ^ 1 << b) < spread(a, p) + spread(b, q)
                };
                if let Some((a, b)) = pairs.find(closer) {
                    let both = 1 << a | 1 << b;
                    (patterns[i], patterns[j], improved) = (p ^ both, q ^ both, true);
                }
            }
        }
    }
    patterns
}

/// Reads a partition that is drawn as a board, with one letter for each pattern and `.` for the
/// blank.
pub(super) fn drawn(picture: &str) -> Vec<CellSet> {
    let letters = || picture.bytes().filter(|&letter| letter != b' ');
    let cells_of =
        |letter| (0..).zip(letters()).map(|(cell, at)| CellSet::from(at == letter) << cell).sum();
    (b'a'..).map(cells_of).take_while(|&cells: &CellSet| cells != 0).collect()
}

/// How many pairs of tiles share a pattern in one partition and not in the other: conflicts that
/// only the first can see.
pub(super) fn difference(one: &[CellSet], other: &[CellSet]) -> u32 {
    let pairs = |cells: CellSet| cells.count_ones() * cells.count_ones().saturating_sub(1) / 2;
    one.iter().map(|&a| pairs(a) - other.iter().map(|&b| pairs(a & b)).sum::<u32>()).sum()
}

/// Of the `others`, the partition that differs most from `first`. `None` if none differs.
pub(super) fn most_different(first: &[CellSet], others: Vec<Vec<CellSet>>) -> Option<Vec<CellSet>> {
    let difference = |other: &Vec<CellSet>| difference(first, other);
    others.into_iter().filter(|other| difference(other) > 0).max_by_key(difference)
}
