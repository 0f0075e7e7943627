//! Which homes a piece accepts, and whether a start and a goal go together.

use super::Geometry;
use crate::model::board::{ANY, BLANK, CodeIndex, WALL, check_size, inverse, times};
use crate::{Arrangement, Code, Failure, Goal, Message, Size, setting};

/// The group of the pieces that the goal does not name, and of the cells that take any piece.
pub(crate) const FREE: u32 = 0;

/// A message lists this many pieces that differ.
const MOST_LISTED: usize = 4;

/// Each piece, tile or blank, belongs to a *group*, and each cell asks for a piece of one group or
/// is [`FREE`]. A group has a piece for each of its homes, and any more end on free cells.
#[derive(Clone, Debug)]
pub(crate) struct Labels {
    /// For each cell, the group that it asks for. Walls are free.
    pub wanted: Vec<u32>,
    /// The number of groups, the free one included.
    pub groups: usize,
    /// For each code that the goal names, by its number in the index: its group.
    group_of: Vec<u32>,
    index: CodeIndex,
}

impl Labels {
    pub(super) fn new(start: &Arrangement, goal: &Goal, cells: &Geometry) -> Result<Self, Failure> {
        let (size, codes) = (start.size(), Self::codes(start, goal, cells)?);
        let index = CodeIndex::new(size.cells(), &codes);
        let key = |cell: usize| {
            index.number(codes[cell]).map(|number| match goal {
                Goal::Rows => size.position(cell).1,
                Goal::Columns => size.position(cell).0,
                Goal::Fringe => size.position(cell).0.min(size.position(cell).1),
                _ => number,
            })
        };
        let keys = index.len().max(size.width()).max(size.height());
        let (labels, mut group_of) = Self::numbered(size.cells(), keys, key);
        group_of.fill(FREE);
        for (&code, &group) in codes.iter().zip(&labels.wanted) {
            index.number(code).into_iter().for_each(|number| group_of[number] = group);
        }
        Ok(Self { group_of, index, ..labels })
    }

    /// Makes labels in which the cells with the same `key` ask for one group, and those with none are
    /// free. They cannot look up a piece by its code. It also returns the group for each of the `keys`.
    pub fn numbered(
        cells: usize,
        keys: usize,
        key: impl Fn(usize) -> Option<usize>,
    ) -> (Self, Vec<u32>) {
        let (mut groups, mut last) = (vec![FREE; keys], FREE);
        let mut group = |key: usize| {
            if groups[key] == FREE {
                last += 1;
                groups[key] = last;
            }
            groups[key]
        };
        let wanted = (0..cells).map(|cell| key(cell).map_or(FREE, &mut group)).collect();
        let (group_of, index) = Default::default();
        (Self { wanted, groups: last as usize + 1, group_of, index }, groups)
    }

    /// The pieces of one arrangement that meets `goal`, as it is written. It fails unless the start
    /// and the goal go together.
    pub fn codes(start: &Arrangement, goal: &Goal, cells: &Geometry) -> Result<Vec<u32>, Failure> {
        if let Some(cell) = start.codes().iter().position(|&code| code == ANY) {
            let cause =
                format!("{} holds ?, which only a goal can have", place(start.size(), cell));
            return Err(Failure::new(Code::NotATile, cause));
        }
        let codes = match goal.written() {
            Some(goal) => check_pieces(start, &goal).map(|()| goal.codes().to_vec())?,
            None => in_order(start, goal, cells)?,
        };
        match start.blanks().next() {
            Some(_) => Ok(codes),
            None => Err(Failure::new(Code::NotATile, "there is no blank: write it as 0 or _")),
        }
    }

    /// The group of a tile, or of the blank, by its code.
    #[inline]
    pub fn group(&self, code: u32) -> u32 {
        self.index.number(code).map_or(FREE, |number| self.group_of[number])
    }

    /// Whether a piece of `group` may end on `cell`.
    #[inline]
    pub fn takes(&self, cell: usize, group: u32) -> bool {
        self.wanted[cell] == group || self.wanted[cell] == FREE
    }

    /// Whether each open cell asks for a group of its own.
    pub fn are_distinct(&self, cells: &Geometry) -> bool {
        self.groups > cells.count_open()
    }

    /// Whether there are over half as many groups as open cells.
    pub fn are_mostly_distinct(&self, cells: &Geometry) -> bool {
        2 * self.groups > cells.count_open()
    }

    /// Whether `arrangement`, which has the start's pieces, is solved.
    pub fn accept(&self, arrangement: &Arrangement) -> bool {
        let mut pieces = arrangement.codes().iter().enumerate();
        pieces.all(|(cell, &code)| self.takes(cell, self.group(code)))
    }
}

/// "row 2, column 3".
pub(crate) fn place(size: Size, cell: usize) -> String {
    let (column, row) = size.position(cell);
    format!("row {}, column {}", row + 1, column + 1)
}

/// The start's own labels, ascending along the open cells in the order of a named goal.
fn in_order(start: &Arrangement, goal: &Goal, geometry: &Geometry) -> Result<Vec<u32>, Failure> {
    let mut labels: Vec<u32> = geometry.open_cells().map(|cell| start.codes()[cell]).collect();
    labels.sort_unstable();
    check_run(start, &labels)?;
    let model = match goal {
        Goal::BlankFirst | Goal::Snail => goal.board(start.size())?,
        _ => Goal::Standard.board(start.size())?,
    };
    let mut path = inverse(model.tiles());
    drop(model);
    if *goal != Goal::BlankFirst && !labels.is_empty() {
        path.rotate_left(1);
        labels.rotate_left(1);
    }
    let mut codes = vec![WALL; path.len()];
    let open = path.into_iter().map(|cell| cell as usize).filter(|&cell| geometry.is_open(cell));
    open.zip(labels).for_each(|(cell, label)| codes[cell] = label);
    Ok(codes)
}

/// Without a written goal, the sorted `labels` have no repeat, and no gap but for walls' numbers.
fn check_run(start: &Arrangement, labels: &[u32]) -> Result<(), Failure> {
    let is_wall = |&label: &u32| start.codes().get(label as usize - 1) == Some(&WALL);
    let mut gaps = [0].iter().chain(labels).zip(labels).flat_map(|(&low, &high)| low + 1..high);
    let missing = gaps.find(|label| !is_wall(label)).map(|label| start.tile_name(label));
    let repeated = labels.chunk_by(|a, b| a == b).find(|same| same.len() > 1);
    let (code, mut cause) = match (repeated, &missing) {
        (Some(same), _) => {
            let what = piece(start, same[0]);
            (Code::RepeatedTile, format!("{what} appears {}", times(same.len())))
        }
        (None, Some(_)) => {
            let highest = piece(start, labels[labels.len() - 1]);
            (Code::TileOutOfRange, format!("there is a {highest}"))
        }
        (None, None) => return Ok(()),
    };
    cause.extend(missing.map(|missing| format!(" and tile {missing} is missing")));
    Err(Failure::new(code, Message::from(cause).advice(goal_advice())))
}

/// What makes a repeat or a gap among the labels no mistake.
pub(crate) fn goal_advice() -> Message {
    "; if that is meant, write out a " + setting("goal") + " with the same pieces"
}

/// A written goal has the start's size and walls, and the start has a piece for each that it names.
fn check_pieces(start: &Arrangement, goal: &Arrangement) -> Result<(), Failure> {
    let mismatch = |cause: String| Err(Failure::new(Code::GoalMismatch, cause));
    check_size(start.size(), goal.size())?;
    let index = CodeIndex::new(start.size().cells(), start.codes().iter().chain(goal.codes()));
    let mut counts = vec![[0u32; 2]; index.len()];
    for (cell, (&has, &asks)) in start.codes().iter().zip(goal.codes()).enumerate() {
        if (has == WALL) != (asks == WALL) {
            let (with, without) = if has == WALL { ("board", "goal") } else { ("goal", "board") };
            let at = place(start.size(), cell);
            return mismatch(format!("the {with} has a wall at {at}, but the {without} has none"));
        }
        index.number(has).into_iter().for_each(|number| counts[number][0] += 1);
        index.number(asks).into_iter().for_each(|number| counts[number][1] += 1);
    }
    let is_partial = goal.codes().contains(&ANY);
    let counts = counts.into_iter().map(|counts| counts.map(|count| count as usize)).enumerate();
    let mut wrong = counts.filter(|&(_, [has, asks])| has < asks || has > asks && !is_partial);
    let difference = |(number, [has, asks]): (usize, [usize; 2])| {
        let what = piece(if has > 0 { start } else { goal }, index.code(number));
        match (has, asks) {
            (0, _) => format!("{what} is in the goal but not on the board"),
            (_, 0) => format!("{what} is on the board but not in the goal"),
            _ => format!("{what} is {} on the board but {} in the goal", times(has), times(asks)),
        }
    };
    let mut listed: Vec<String> = wrong.by_ref().take(MOST_LISTED).map(difference).collect();
    listed.extend(wrong.next().map(|_| "and so on".to_owned()));
    let cause = format!("the goal has other pieces: {}", listed.join("; "));
    if listed.is_empty() { Ok(()) } else { mismatch(cause) }
}

pub(crate) fn piece(arrangement: &Arrangement, code: u32) -> String {
    if code == BLANK { "the blank".into() } else { format!("tile {}", arrangement.tile_name(code)) }
}
