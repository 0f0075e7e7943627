//! Makes written moves on a board, and says why one cannot be made.

use std::io::Read;

use super::beside::moves_beside_boards;
use super::cells::{decoded, unreadable};
use super::moves::Notation;
use super::remarks::is_plain;
use super::sequence;
use super::steps::{LONG, Steps, Written};
use crate::model::board::content::{Content, MoveSequence};
use crate::model::board::{BLANK, WALL, at_edge, illegal_move};
use crate::model::problem::{Costs, Problem};
use crate::{Arrangement, Board, Error, Failure, Move, Slide, Slides};

/// A board that follows steps until one is illegal.
pub(super) struct Replay<'a> {
    pub board: Arrangement,
    /// The cell of the blank that moved last.
    blank: usize,
    pub notation: Notation,
    costs: &'a Costs,
    last: Option<Slide>,
    pub length: usize,
    pub cost: u64,
    pub illegal: Option<String>,
}

impl<'a> Replay<'a> {
    pub fn new(board: &Arrangement, notation: Notation, costs: &'a Costs) -> Self {
        let (board, blank) = (board.clone(), board.blanks().next().unwrap_or(0));
        Self { board, blank, notation, costs, last: None, length: 0, cost: 0, illegal: None }
    }

    /// Makes the moves of `step`, and tells `made` of each.
    pub fn follow(&mut self, step: Written, mut made: impl FnMut(Slide)) {
        for _ in 0..step.count() {
            if self.illegal.is_some() {
                return;
            }
            match self.slide(step) {
                Ok(slide) => made(slide),
                Err(cause) => self.illegal = Some(illegal_move(self.length + 1, &cause)),
            }
        }
    }

    /// Makes one move of `step`, or says why it cannot be made.
    fn slide(&mut self, step: Written) -> Result<Slide, String> {
        let (size, codes, to) = (self.board.size(), self.board.codes(), self.blank);
        let slide = match step {
            Written::Letter(way, _) => {
                let way = if self.notation == Notation::Tile { way.opposite() } else { way };
                Slide { from: size.neighbour(to, way).ok_or_else(|| at_edge(way))?, to }
            }
            Written::Tile(tile) => {
                let mut near = Move::ALL.into_iter().filter_map(|way| size.neighbour(to, way));
                let fault =
                    || match (self.board.tile_name(tile), tile != BLANK && codes.contains(&tile)) {
                        (name, true) => format!("tile {name} is not next to the blank"),
                        (name, false) => format!("there is no tile {name}"),
                    };
                Slide { from: near.find(|&cell| codes[cell] == tile).ok_or_else(fault)?, to }
            }
            Written::Cells(from, to) => {
                let index = |cell: u32| (cell as usize).wrapping_sub(1);
                Slide { from: index(from), to: index(to) }
            }
            Written::Pushed(tile, way) => {
                let slide = |to| self.board.slide_of(to, way.opposite());
                let others = self.board.blanks().take_while(|_| self.board.as_board().is_none());
                let slides =
                    [to].into_iter().chain(others.filter(|&it| it != to)).filter_map(slide);
                let mut slides = slides.filter(|it| codes[it.from] == tile);
                let (name, way) = (self.board.tile_name(tile), format!("{way:?}").to_lowercase());
                match (slides.next(), slides.next()) {
                    (Some(only), None) => only,
                    (None, _) => return Err(format!("tile {name} cannot go {way}")),
                    _ => return Err(format!("more than one tile {name} can go {way}")),
                }
            }
            Written::Driven(label, way, _) => {
                let name = || self.board.piece_name(label);
                let from = self.board.anchor_of(label).filter(|_| label != BLANK);
                let from = from.ok_or_else(|| format!("there is no {}", name()))?;
                let to = size.neighbour(from, way);
                Slide { from, to: to.ok_or_else(|| blocked(&self.board, label, way))? }
            }
            Written::Jump(line) => {
                return Err(format!("no single move leads to the board on line {line}"));
            }
        };
        let tile = make(&mut self.board, slide)?;
        self.cost += self.costs.of_slide(slide, tile, self.last.replace(slide));
        (self.blank, self.length) = (slide.from, self.length + 1);
        Ok(slide)
    }

    pub fn solves(&self, problem: &Problem) -> bool {
        self.illegal.is_none() && problem.is_solved(&self.board)
    }
}

/// Makes `slide` and returns its tile, or says why it cannot be made.
#[inline]
pub(crate) fn make(board: &mut Arrangement, slide: Slide) -> Result<u32, String> {
    board.slide(slide).ok_or_else(|| obstacle(board, slide))
}

/// The board after `slides`, each of which must be legal.
pub(crate) fn after(start: &Arrangement, slides: &Slides) -> Result<Arrangement, Failure> {
    let mut end = start.clone();
    for (number, slide) in (1..).zip(slides.iter()) {
        make(&mut end, slide)
            .map_err(|it| failure!(IllegalMove, "{}", illegal_move(number, &it)))?;
    }
    Ok(end)
}

#[cold]
fn obstacle(board: &Arrangement, slide: Slide) -> String {
    let (from, to) = (slide.from.wrapping_add(1), slide.to.wrapping_add(1));
    if let Some(cell) = [from, to].iter().find(|it| !(1..=board.codes().len()).contains(it)) {
        return format!("there is no cell {cell}");
    }
    let are_apart = slide.blank_move(board.size()).is_none();
    match (board.codes()[slide.from], board.codes()[slide.to]) {
        _ if are_apart => format!("cells {from} and {to} are not neighbours"),
        (WALL, _) => format!("cell {from} is a wall"),
        (label, _) if board.is_rigid() => match slide.blank_move(board.size()) {
            Some(way) if label != BLANK && board.anchor_of(label) == Some(slide.from) => {
                blocked(board, label, way.opposite())
            }
            _ => format!("cell {from} is not the first cell of a piece"),
        },
        (_, WALL) => format!("cell {to} is a wall"),
        (_, BLANK) => format!("cell {from} has no tile"),
        _ => format!("cell {to} is not blank"),
    }
}

/// Why the rigid piece with this `label` cannot go this `way`.
#[cold]
fn blocked(board: &Arrangement, label: u32, way: Move) -> String {
    let (name, cause) = (board.piece_name(label), board.hindrance(label, way).unwrap_or_default());
    format!("{name} cannot go {}: {cause}", format!("{way:?}").to_lowercase())
}

/// Gives `follow` the steps of `moves` from `start`, for as long as it wants more.
pub(super) fn read_steps(
    start: &Arrangement,
    notation: Option<Notation>,
    moves: impl Read,
    mut follow: impl FnMut(Written) -> bool,
) -> Result<(), Failure> {
    let (mut moves, mut head) = (decoded(moves), Vec::new());
    moves.by_ref().take(LONG as u64).read_to_end(&mut head).map_err(|cause| unreadable(&cause))?;
    if !is_plain(&head) && sequence::is_sequence(start, &head) {
        match moves_beside_boards(start, notation, &head) {
            Some(written) => head = written.into(),
            None => return sequence::read(start, &mut head.chain(moves), &mut follow),
        }
    }
    let text: &mut dyn Read = &mut head.chain(moves);
    let mut steps = Steps::new(text, &head, start, notation)?;
    let mut step = steps.next()?;
    if let Some(Written::Tile(_)) = step {
        Notation::for_puzzle(start, Some(Notation::Numbers))?;
    }
    while step.is_some_and(&mut follow) {
        step = steps.next()?;
    }
    Ok(())
}

impl Notation {
    /// The moves that `text` makes from `board`, or an error that names the first malformed or
    /// illegal one. Letters may be in either case, and have repeat counts.
    pub fn parse<C: Content>(self, board: &Board<C>, text: &str) -> Result<C::Moves, Error> {
        let slides = Self::read(board.to_task().start(), Some(self), text.as_bytes())?;
        Ok(MoveSequence::from_slides(slides))
    }

    /// The moves that a stream of text makes from `start`. Without a `notation`, the first move
    /// settles it. It fails at the first move that is malformed or illegal.
    pub fn read(
        start: &Arrangement,
        notation: Option<Self>,
        moves: impl Read,
    ) -> Result<Slides, Failure> {
        let mut slides = Slides::new(start.size());
        follow(start, moves, notation, |slide| _ = slides.push(slide))?;
        Ok(slides)
    }
}

/// The board after `moves`, each of which must be legal and is told to `made`.
pub(super) fn follow(
    start: &Arrangement,
    moves: impl Read,
    notation: Option<Notation>,
    mut made: impl FnMut(Slide),
) -> Result<Arrangement, Failure> {
    let costs = Costs::default();
    let mut replay = Replay::new(start, notation.unwrap_or_default(), &costs);
    read_steps(start, notation, moves, |step| {
        replay.follow(step, &mut made);
        replay.illegal.is_none()
    })?;
    replay.illegal.map_or(Ok(replay.board), |cause| Err(failure!(IllegalMove, "{cause}")))
}
