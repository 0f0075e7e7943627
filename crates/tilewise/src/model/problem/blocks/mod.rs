//! A puzzle of rigid pieces, such as Klotski or Rush Hour, and how it is made of a start and a goal.

mod moves;

pub(crate) use moves::{Bitboard, Block, BlockKind, Blocks, cells_of};

use super::{Costs, Metric, place};
use crate::model::board::{ANY, BLANK, WALL, check_size, outline};
use crate::{Arrangement, Code, Failure, Goal, Message, Pieces, Size, setting};

/// A label, and the cells that have it.
type Labelled = (u32, Bitboard);

/// The pieces of an arrangement of up to 128 cells, in the order of their first cells.
pub(crate) fn labelled(board: &Arrangement) -> Vec<Labelled> {
    let mut pieces: Vec<Labelled> = Vec::new();
    for (cell, &code) in board.codes().iter().enumerate().filter(|it| (1..ANY).contains(it.1)) {
        match pieces.iter_mut().find(|piece| piece.0 == code) {
            Some(piece) => piece.1 |= 1 << cell,
            None => pieces.push((code, 1 << cell)),
        }
    }
    pieces
}

/// The columns and rows that `cells` take, if they make a full rectangle.
pub(crate) fn rectangle(size: Size, cells: Bitboard) -> Option<(usize, usize)> {
    let (right, bottom) = outline(size, cells_of(cells)).last()?;
    let (columns, rows) = (right.checked_add(1).filter(|&it| it <= size.width())?, bottom + 1);
    let full = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
    outline(size, cells_of(cells)).eq(full).then_some((columns, rows))
}

impl Blocks {
    /// It fails unless the three arguments go together.
    pub fn new(start: &Arrangement, goal: &Goal, costs: &Costs) -> Result<Self, Failure> {
        if costs.metric == Metric::Heavy {
            let option = if costs.of_tiles.is_some() {
                setting("tile_costs")
            } else {
                setting("metric").to(Metric::Heavy)
            };
            let cause = option + format!(" does not apply to {}", start.kind_of_pieces());
            return Err(Failure::new(Code::BadOption, cause));
        }
        let (size, pieces) = (start.size(), labelled(start));
        let homes = homes(start, &pieces, goal)?;
        let are_cars = start.kind_of_pieces() == Pieces::Cars;
        let open =
            start.codes().iter().rev().fold(0, |set, &it| 2 * set + Bitboard::from(it != WALL));
        let pieces = pieces.iter().zip(homes).map(|(&(_, cells), home)| {
            let kind = BlockKind { home, ..BlockKind::new(size, open, cells, are_cars) };
            (kind, cells.trailing_zeros() as usize)
        });
        Ok(Self::of_pieces(size, costs.metric, &Vec::from_iter(pieces)))
    }

    /// For each piece of `start`, its anchor in `goal`. It fails unless the two go together.
    pub fn homes(start: &Arrangement, goal: &Goal) -> Result<Vec<Option<usize>>, Failure> {
        homes(start, &labelled(start), goal)
    }

    /// Whether `end`, which moves have made of the `start`, is solved.
    pub fn accept(&self, start: &Arrangement, end: &Arrangement) -> bool {
        self.start.iter().all(|&Block { kind, anchor }| {
            let home = self.kinds[kind].home;
            home.is_none() || home == end.anchor_of(start.codes()[anchor])
        })
    }

    /// The `start` with its pieces moved to `blocks`, which are in ascending order.
    pub fn arrangement(&self, start: &Arrangement, blocks: &[Block]) -> Arrangement {
        let codes = start.codes();
        let mut moved =
            Vec::from_iter(codes.iter().map(|&it| if it == WALL { WALL } else { BLANK }));
        for (from, to) in self.start.iter().zip(blocks) {
            let cells = cells_of(self.kinds[to.kind].shape << to.anchor);
            cells.for_each(|cell| moved[cell] = codes[from.anchor]);
        }
        start.with_codes(moved)
    }

    /// Why there is no solution, if a piece could not get home even alone.
    pub fn obstacle(&self, start: &Arrangement) -> Option<Failure> {
        let is_shut_out = |kind: &BlockKind| kind.home.is_some_and(|it| kind.places >> it & 1 == 0);
        let block = self.start.iter().find(|block| is_shut_out(&self.kinds[block.kind]))?;
        let name = start.piece_name(start.codes()[block.anchor]);
        let cause =
            format!("{name} could not get to its place even with no other piece in its way");
        Some(Failure::new(Code::Confined, format!("the board cannot reach the goal: {cause}")))
    }
}

fn mismatch(cause: impl Into<Message>) -> Failure {
    Failure::new(Code::GoalMismatch, cause)
}

/// For each of the `pieces` of `start`, its anchor in `goal`, if that names it.
fn homes(
    start: &Arrangement,
    pieces: &[Labelled],
    goal: &Goal,
) -> Result<Vec<Option<usize>>, Failure> {
    let (size, mut homes) = (start.size(), vec![None; pieces.len()]);
    let named = match goal.written() {
        Some(written) => written_homes(start, pieces, &written)?,
        None if *goal == Goal::Standard => vec![usual_home(start, pieces)?],
        None => {
            let cause = format!(" does not apply to {}: write one out", start.kind_of_pieces());
            return Err(mismatch(setting("goal").to(goal) + cause));
        }
    };
    for (piece, home) in named {
        let ((label, cells), anchor) = (pieces[piece], home.trailing_zeros() as usize);
        let name = || start.piece_name(label);
        if !outline(size, cells_of(cells)).eq(outline(size, cells_of(home))) {
            return Err(mismatch(format!("{} has another shape in the goal", name())));
        } else if let Some(wall) = cells_of(home).find(|&cell| start.codes()[cell] == WALL) {
            let at = place(size, wall);
            return Err(mismatch(format!("{} does not fit its goal: {at} is a wall", name())));
        }
        homes[piece] = Some(anchor);
    }
    Ok(homes)
}

/// The pieces that `goal` names, each as its index and its cells there. They are matched by their
/// names, since a goal with only some of them may number its letters in another way.
fn written_homes(
    start: &Arrangement,
    pieces: &[Labelled],
    goal: &Arrangement,
) -> Result<Vec<(usize, Bitboard)>, Failure> {
    check_size(start.size(), goal.size())?;
    let mut cells = start.codes().iter().zip(goal.codes());
    if let Some(cell) = cells.position(|(&has, &asks)| asks == WALL && has != WALL) {
        let at = place(start.size(), cell);
        return Err(mismatch(format!("the goal has a wall at {at}, but the board has none")));
    }
    let (names, mut homes) =
        (Vec::from_iter(pieces.iter().map(|it| start.tile_name(it.0))), Vec::new());
    let may_differ_in_case = !start.names().has_both_cases && !goal.names().has_both_cases;
    for (label, cells) in labelled(goal) {
        let name = goal.tile_name(label);
        let is_meant =
            |it: &String| *it == name || may_differ_in_case && it.eq_ignore_ascii_case(&name);
        let missing = || mismatch(format!("piece {name} is in the goal but not on the board"));
        homes.push((names.iter().position(is_meant).ok_or_else(missing)?, cells));
    }
    if homes.is_empty() { Err(mismatch("the goal names no piece")) } else { Ok(homes) }
}

/// Without a goal, Klotski's square goes to the bottom centre, and the car X or A to the right edge.
fn usual_home(start: &Arrangement, pieces: &[Labelled]) -> Result<(usize, Bitboard), Failure> {
    let (size, width) = (start.size(), start.size().width());
    let sides = |piece: usize| rectangle(size, pieces[piece].1);
    let unknown =
        |cause: String| mismatch(Message::from(cause).advice(": write out a " + setting("goal")));
    let (piece, anchor) = if start.kind_of_pieces() == Pieces::Cars {
        let called = |letter| {
            let label = start.names().label_of_letter(letter)?;
            pieces.iter().position(|piece| piece.0 == label)
        };
        let no_car = || unknown(format!("this {size} board has no car X or A for the right edge"));
        let car = called('X').or_else(|| called('A')).ok_or_else(no_car)?;
        let Some((length, 1)) = sides(car) else {
            let name = start.piece_name(pieces[car].0);
            return Err(unknown(format!("{name} is upright, and cannot drive to the right edge")));
        };
        let row = size.position(pieces[car].1.trailing_zeros() as usize).1;
        (car, (row + 1) * width - length)
    } else {
        // Many write Klotski with one label for each shape, or under a title that looks like a row.
        if let Some(label) = start.scattered_label() {
            let cause = format!("the cells labelled {} do not touch", start.tile_name(label));
            let advice = ": give each block its own label, or if they move as one write out a ";
            return Err(mismatch(Message::from(cause).advice(advice + setting("goal"))));
        }
        let mut squares = (0..pieces.len()).filter(|&piece| sides(piece) == Some((2, 2)));
        match (squares.next(), squares.next(), width % 2) {
            (Some(square), None, 0) => (square, size.cells() - 2 * width + width / 2 - 1),
            (Some(_), None, _) => {
                return Err(unknown(format!("this {size} board has no centre for its 2x2 block")));
            }
            _ => {
                return Err(unknown(format!(
                    "this {size} board has no single 2x2 block to take to the bottom centre"
                )));
            }
        }
    };
    let cells = pieces[piece].1;
    Ok((piece, cells >> cells.trailing_zeros() << anchor))
}

impl Arrangement {
    /// The same cells as rigid blocks, as cars, or as tiles that each slide by themselves.
    ///
    /// It fails for blocks or cars on over 128 cells or with `?`, and for a car that is not straight.
    /// The [`Slide`](crate::Slide) of a block or a car is that of its first cell, in reading order.
    ///
    /// ```
    /// use tilewise::{Arrangement, Notation, Options, Pieces, Solver};
    ///
    /// let start = "A A B/. . B/. . .".parse::<Arrangement>()?.made_of(Pieces::Blocks)?;
    /// let mut options = Options::default();
    /// options.goal = "? ? ?/? ? ?/? A A".parse()?;
    /// let report = Solver::new().solve(&start, &options)?;
    /// let found = report.solution().expect("nothing is in the way");
    /// assert_eq!(Notation::Pieces.display(&start, found.slides()).to_string(), "A:ddr");
    /// assert_eq!((found.length(), found.cost()), (3, 1));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn made_of(self, pieces: Pieces) -> Result<Self, Failure> {
        let size = self.size();
        if pieces == Pieces::Tiles {
            return Ok(self.with_pieces(pieces));
        } else if size.cells() > Pieces::MOST_CELLS {
            return Err(Pieces::too_large());
        } else if let Some(cell) = self.codes().iter().position(|&code| code == ANY) {
            let cause = format!("{} holds ?, which only a goal can have", place(size, cell));
            return Err(Failure::new(Code::NotATile, cause));
        }
        let board = self.with_pieces(pieces);
        let is_car = |cells| matches!(rectangle(size, cells), Some((1, 2..) | (2.., 1)));
        let cars = if pieces == Pieces::Cars { labelled(&board) } else { Vec::new() };
        let Some(&(label, _)) = cars.iter().find(|piece| !is_car(piece.1)) else {
            return Ok(board);
        };
        let cause =
            format!("{} is not a straight line of two cells or more", board.piece_name(label));
        let advice = ": for pieces of any shape, give " + setting("pieces").to(Pieces::Blocks);
        Err(Failure::new(Code::NotATile, Message::from(cause).advice(advice)))
    }

    /// Whether it has what blocks and cars have: several empty cells, and a repeated label.
    pub(crate) fn looks_rigid(&self) -> bool {
        self.size().cells() <= Pieces::MOST_CELLS
            && self.blanks().nth(1).is_some()
            && labelled(self).iter().any(|piece| piece.1.count_ones() > 1)
    }

    /// Whether it is Klotski's board: 4 columns and 5 rows, with empty cells and without walls, and
    /// with rectangles of which just one is 2×2.
    pub(crate) fn is_klotski(&self) -> bool {
        let (size, codes) = (self.size(), self.codes());
        let sides = || labelled(self).into_iter().map(|piece| rectangle(size, piece.1));
        (size.width(), size.height()) == (4, 5)
            && codes.contains(&BLANK)
            && codes.iter().all(|&code| code < ANY)
            && sides().all(|sides| sides.is_some())
            && sides().filter(|&sides| sides == Some((2, 2))).count() == 1
    }
}
