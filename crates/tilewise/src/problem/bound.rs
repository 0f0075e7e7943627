//! What can be said of a variant's least cost without a search, on a board of any size.

use super::{Ends, Metric, UNREACHABLE, Variant};

/// Distances round the walls are worked out for each group, in up to so many steps in all.
const MOST_STEPS: usize = 1 << 22;

/// For each group and cell, the fewest steps to a cell where a piece of that group can end.
pub(crate) struct Distances<'a> {
    variant: &'a Variant,
    ends: Ends,
    /// Empty for a group whose distances are not worth a table.
    tables: Vec<Vec<u32>>,
}

impl<'a> Distances<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        let (ends, geometry) = (Ends::new(variant), &variant.geometry);
        let mut tables_left = MOST_STEPS / geometry.size.cells();
        let table = |group: u32| {
            if tables_left == 0 || ends.only(group).is_some() && !geometry.has_walls() {
                return Vec::new();
            }
            tables_left -= 1;
            geometry.distances(ends.of(group))
        };
        Self { variant, tables: (0..variant.labels.groups as u32).map(table).collect(), ends }
    }

    /// Never too many, 0 only where the piece can end, and changed by one at most by a slide.
    #[inline]
    pub fn of(&self, group: u32, cell: usize) -> u32 {
        match (self.tables[group as usize].get(cell), self.ends.only(group)) {
            (Some(&UNREACHABLE), _) => 1,
            (Some(&distance), _) => distance,
            (None, Some(home)) => self.variant.geometry.size.distance(cell, home) as u32,
            (None, None) => u32::from(!self.variant.labels.takes(cell, group)),
        }
    }
}

impl Variant {
    /// No solution costs less.
    pub fn lower_bound(&self) -> u64 {
        let (distances, groups) = (Distances::new(self), self.labels.groups);
        // Of each group: the cells of its tiles, their way to the nearest ends, and the least cost.
        let (mut cells, mut ways) = (vec![Vec::new(); groups], vec![0; groups]);
        let (mut costs, mut farthest) = (vec![u64::MAX; groups], 0);
        for (cell, kind) in self.tiles() {
            let (group, distance) = (kind.group as usize, distances.of(kind.group, cell));
            cells[group].push(cell);
            ways[group] += u64::from(distance) * u64::from(kind.cost);
            (costs[group], farthest) = (costs[group].min(kind.cost.into()), farthest.max(distance));
        }
        let (mut total, mut by_axis) = (0, [0; 2]);
        for (group, cells) in cells.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let fills_its_ends = distances.ends.count(group as u32) == cells.len();
            let ends = fills_its_ends.then(|| Vec::from_iter(distances.ends.of(group as u32)));
            let steps = [0, 1]
                .map(|axis| ends.as_ref().map_or(0, |ends| self.transport(cells, ends, axis)));
            total += ways[group].max((steps[0] + steps[1]) * costs[group]);
            by_axis = [by_axis[0] + steps[0], by_axis[1] + steps[1]];
        }
        if self.metric == Metric::Multi {
            let size = self.geometry.size;
            let longest = [size.width(), size.height()].map(|side| side.max(2) as u64 - 1);
            let runs = by_axis[0].div_ceil(longest[0]) + by_axis[1].div_ceil(longest[1]);
            total = runs.max(total.div_ceil(longest[0].max(longest[1]))).max(farthest.into());
        }
        self.round_up(total.max((!self.accepts(&self.start)).into()))
    }

    /// The fewest steps along one axis that take pieces from `cells` to as many `ends`.
    fn transport(&self, cells: &[usize], ends: &[usize], axis: usize) -> u64 {
        let lines = |cells: &[usize]| {
            let line = |&cell: &usize| <[_; 2]>::from(self.geometry.size.position(cell))[axis];
            let mut lines: Vec<usize> = cells.iter().map(line).collect();
            lines.sort_unstable();
            lines
        };
        lines(cells).iter().zip(lines(ends)).map(|(from, to)| from.abs_diff(to) as u64).sum()
    }

    /// Raises a proven lower bound to the next cost that a solution can have.
    pub(super) fn round_up(&self, bound: u64) -> u64 {
        let (first, step) = self.possible_costs();
        first + bound.saturating_sub(first).next_multiple_of(step)
    }

    /// The fewest slides that a solution can have, if none costs less than `bound`.
    pub fn least_length(&self, bound: u64) -> u64 {
        bound.div_ceil(self.kinds.iter().map(|kind| kind.cost).fold(1, u32::max).into())
    }

    /// Every solution costs the first figure plus a multiple of the second.
    ///
    /// Costs are multiples of a unit, and a slide takes a tile to the other colour of a chessboard.
    /// So the goal fixes the parity of the units, if it fixes the colours that the tiles with an odd
    /// number of them end on, or the colours of all the other pieces.
    pub fn possible_costs(&self) -> (u64, u64) {
        let unit = self.kinds.iter().map(|kind| kind.cost).fold(0, common_divisor).max(1);
        let (ends, mut by_class) = (Ends::new(self), vec![[0; 2]; self.labels.groups]);
        let is_odd = |kind: u32| self.kinds[kind as usize].cost / unit % 2 == 1;
        let colour = |cell: usize| self.geometry.size.distance(0, cell) % 2;
        let mut changes = [0; 2];
        for cell in self.geometry.open_cells() {
            let (kind, class) = (self.start[cell], usize::from(is_odd(self.start[cell])));
            by_class[self.kinds[kind as usize].group as usize][class] += 1;
            changes[class] += colour(cell);
        }
        let dark = ends.sums(colour);
        let at_the_goal = |class: usize| {
            let of_group = |(group, &dark): (u32, &usize)| match by_class[group as usize][class] {
                count if count == ends.count(group) => Some(dark),
                count if count == 0 || dark == 0 => Some(0),
                count => (dark == ends.count(group)).then_some(count),
            };
            Some(changes[class] + (0..).zip(&dark).map(of_group).sum::<Option<usize>>()?)
        };
        match at_the_goal(0).or_else(|| at_the_goal(1)).filter(|_| self.metric != Metric::Multi) {
            Some(changes) => (changes as u64 % 2 * u64::from(unit), 2 * u64::from(unit)),
            None => (0, unit.into()),
        }
    }
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
