//! Admissible bounds on a variant's least cost, which need no search and take a board of any size.

use super::variant::Bounds;
use super::{Ends, Metric, UNREACHABLE, Variant};
use crate::model::board::Buckets;

/// Distances round the walls are worked out for each group, in up to so many steps in all.
const MOST_STEPS: usize = 1 << 22;

/// On more cells, hardly any of the tiles that have one home each could get a table.
const MOST_CELLS_WITH_OWN_TABLES: usize = 1 << 14;

/// For each group and cell, the fewest steps to a cell where a piece of that group can end.
pub(crate) struct Distances<'a> {
    variant: &'a Variant,
    /// How the distances of each group are found.
    rules: Vec<DistanceRule>,
    /// The tables, end to end, each with an entry for each cell. A distance that does not fit is capped.
    tables: Vec<u16>,
}

/// How the distances of a group are found.
#[derive(Clone, Copy)]
enum DistanceRule {
    /// In the table that starts at this entry.
    Table(u32),
    /// By the Manhattan distance to its only end.
    Home(u32),
    OneIfMisplaced,
}

impl<'a> Distances<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        Self::to(&Ends::new(variant), variant)
    }

    fn to(ends: &Ends, variant: &'a Variant) -> Self {
        let (geometry, cells, mut tables) = (&variant.geometry, variant.start.len(), Vec::new());
        let minds_walls = geometry.has_walls() && cells <= MOST_CELLS_WITH_OWN_TABLES;
        let rule = |group: u32| match (ends.only(group), tables.len() + cells <= MOST_STEPS) {
            (Some(home), has_room) if !(has_room && minds_walls) => DistanceRule::Home(home as u32),
            (_, true) if ends.count(group) > 0 => {
                let entry =
                    |steps: u32| if steps == UNREACHABLE { 1 } else { steps.min(0xffff) as u16 };
                tables.reserve_exact(cells);
                tables.extend(geometry.distances(ends.of(group)).into_iter().map(entry));
                DistanceRule::Table((tables.len() - cells) as u32)
            }
            _ => DistanceRule::OneIfMisplaced,
        };
        Self { variant, rules: (0..variant.labels.groups as u32).map(rule).collect(), tables }
    }

    /// The most that the tables take, for so many `cells` and `groups`.
    pub(super) fn most_bytes(cells: u64, groups: u64) -> u64 {
        size_of::<u16>() as u64 * (cells * groups).min(MOST_STEPS as u64)
    }

    /// The steps that a piece of `group` on `cell` needs. The value is admissible and consistent, and is
    /// 0 only where the piece can end.
    #[inline]
    pub fn of(&self, group: u32, cell: usize) -> u32 {
        match self.rules[group as usize] {
            DistanceRule::Table(first) => self.tables[first as usize + cell].into(),
            DistanceRule::Home(home) => {
                self.variant.geometry.size.distance(cell, home as usize) as u32
            }
            DistanceRule::OneIfMisplaced => u32::from(!self.variant.labels.takes(cell, group)),
        }
    }
}

impl Variant {
    /// A cost that no solution is below.
    pub fn lower_bound(&self) -> u64 {
        self.round_up(self.bounds().least)
    }

    /// Every solution costs the first figure plus a multiple of the second.
    pub fn possible_costs(&self) -> (u64, u64) {
        self.bounds().possible
    }

    fn bounds(&self) -> Bounds {
        *self.bounds.get_or_init(|| {
            let ends = Ends::new(self);
            Bounds { least: self.least_cost(&ends), possible: self.residue_and_step(&ends) }
        })
    }

    /// For each group, the greater of two bounds: each tile goes to its nearest end, or the tiles are
    /// matched with the ends along each axis.
    fn least_cost(&self, ends: &Ends) -> u64 {
        let (distances, mut next) = (Distances::to(ends, self), 1);
        let (mut total, mut by_axis, mut farthest) = (0, [0; 2], 0);
        let pieces = self.geometry.open_cells().map(|cell| (self.start[cell] as usize, cell));
        let pieces = Buckets::new(self.kinds.len(), pieces);
        // The kinds of a group follow each other, the cheapest first.
        for kinds in self.kinds[1..].chunk_by(|a, b| a.group == b.group) {
            let (group, least, numbers) = (kinds[0].group, kinds[0].cost, next..next + kinds.len());
            next = numbers.end;
            // The cost of taking these tiles to their nearest ends.
            let mut way = 0;
            for (number, kind) in numbers.clone().zip(kinds) {
                for &cell in pieces.of(number) {
                    let distance = distances.of(group, cell as usize);
                    way += u64::from(distance) * u64::from(kind.cost);
                    farthest = farthest.max(distance);
                }
            }
            let cells = pieces.among(numbers).iter().map(|&cell| cell as usize);
            let fills_its_ends = cells.len() == ends.count(group);
            let steps = if fills_its_ends { self.transport(cells, ends.of(group)) } else { [0; 2] };
            total += way.max((steps[0] + steps[1]) * u64::from(least));
            by_axis = [by_axis[0] + steps[0], by_axis[1] + steps[1]];
        }
        if self.metric == Metric::Multi {
            let size = self.geometry.size;
            let longest = [size.width(), size.height()].map(|side| side.max(2) as u64 - 1);
            let runs = by_axis[0].div_ceil(longest[0]) + by_axis[1].div_ceil(longest[1]);
            total = runs.max(total.div_ceil(longest[0].max(longest[1]))).max(farthest.into());
        }
        total.max((!self.accepts(&self.start)).into())
    }

    /// The fewest steps along each axis that take pieces from `cells` to as many `ends`.
    fn transport(
        &self,
        cells: impl ExactSizeIterator<Item = usize>,
        ends: impl Iterator<Item = usize>,
    ) -> [u64; 2] {
        let position = |cell| <[_; 2]>::from(self.geometry.size.position(cell)).map(|it| it as u16);
        let steps =
            |from: [u16; 2], to: [u16; 2], axis: usize| from[axis].abs_diff(to[axis]).into();
        let (count, mut pairs) = (cells.len(), cells.map(position).zip(ends.map(position)));
        if count == 1
            && let Some((from, to)) = pairs.next()
        {
            return [0, 1].map(|axis| steps(from, to, axis));
        }
        let (mut from, mut to): (Vec<_>, Vec<_>) = pairs.unzip();
        [0, 1].map(|axis| {
            [&mut from, &mut to].into_iter().for_each(|it| it.sort_unstable_by_key(|it| it[axis]));
            from.iter().zip(&to).map(|(&from, &to)| -> u64 { steps(from, to, axis) }).sum()
        })
    }

    /// Raises a proven lower bound to the next cost that a solution can have.
    pub fn round_up(&self, bound: u64) -> u64 {
        let (first, step) = self.possible_costs();
        first + bound.saturating_sub(first).next_multiple_of(step)
    }

    /// The fewest slides that a solution can have, if none costs less than `bound`.
    pub fn least_length(&self, bound: u64) -> u64 {
        bound.div_ceil(self.kinds.iter().map(|kind| kind.cost).fold(1, u32::max).into())
    }

    /// Works out [`Variant::possible_costs`].
    ///
    /// Costs are multiples of a unit, and a slide takes a tile to the other colour of a chessboard.
    /// So the goal fixes the parity of the units, if it fixes the colours that the tiles with an odd
    /// number of them end on, or the colours of all the other pieces.
    fn residue_and_step(&self, ends: &Ends) -> (u64, u64) {
        let unit = self.kinds.iter().map(|kind| kind.cost).fold(0, common_divisor).max(1);
        let mut by_class = vec![[0u32; 2]; self.labels.groups];
        let is_odd = Vec::from_iter(self.kinds.iter().map(|kind| kind.cost / unit % 2 == 1));
        for (kind, &is_odd) in self.kinds.iter().zip(&is_odd) {
            by_class[kind.group as usize][usize::from(is_odd)] += kind.count;
        }
        let colour = |cell: usize| self.geometry.size.distance(0, cell) % 2;
        let mut changes = [0; 2];
        for cell in self.geometry.open_cells() {
            changes[usize::from(is_odd[self.start[cell] as usize])] += colour(cell);
        }
        // How many pieces of a class, in a group with so many `dark` ends, end on those, if that is fixed.
        let on_dark = |class: usize, group: u32, dark: usize| match by_class[group as usize][class]
            as usize
        {
            count if count == ends.count(group) => Some(dark),
            count if count == 0 || dark == 0 => Some(0),
            count => (dark == ends.count(group)).then_some(count),
        };
        let at_the_goal = |class: usize| {
            let each =
                (0..).zip(ends.sums(colour)).map(|(group, dark)| on_dark(class, group, dark));
            Some(changes[class] + each.sum::<Option<usize>>()?)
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
