//! Written moves as a stream of steps, so that a solution of any length takes no memory.

use std::io::Read;

use super::Result;
use super::cells::Lines;
use super::moves::Notation;
use super::remarks::{Remarks, is_plain};
use crate::model::board::{BLANK, Names};
use crate::{Arrangement, Failure, Move, Size, setting};

/// A line that is longer than this is read in parts.
pub(super) const LONG: usize = 1 << 16;

/// For each direction: its word, whose first letter will do, and the signs that stand for it.
const DIRECTIONS: [(Move, &str, &str); 4] = [
    (Move::Down, "down", "↓⬇⇓▼v下"),
    (Move::Left, "left", "←⬅⇐◀<左"),
    (Move::Right, "right", "⮕▶>右"),
    (Move::Up, "up", "↑⬆⇑▲^上"),
];

/// The direction whose word or sign starts with `first`.
fn direction(first: char) -> Option<(Move, &'static str, &'static str)> {
    let letter = first.to_ascii_lowercase();
    DIRECTIONS.into_iter().find(|it| it.1.starts_with(letter) || it.2.contains(first))
}

/// Above any tile, and any count of moves that is written.
const MOST: u32 = 400_000_000;

#[derive(Clone, Copy)]
pub(super) enum Written {
    /// A direction, read as the way the blank goes, and its repeat count.
    Letter(Move, u32),
    /// A tile's label.
    Tile(u32),
    /// The cell that a tile leaves and the one that it enters, as they are written.
    Cells(u32, u32),
    /// A tile's label, and the way that it goes.
    Pushed(u32, Move),
    /// The label of a block or a car, the way that it goes, and by how many cells.
    Driven(u32, Move, u32),
    /// To the board on this line, which no single move reaches.
    Jump(u64),
}

impl Written {
    /// The number of single moves that it stands for.
    pub fn count(self) -> u32 {
        if let Self::Letter(_, count) | Self::Driven(.., count) = self { count } else { 1 }
    }
}

pub(super) struct Steps<R> {
    lines: Lines<R>,
    remarks: Remarks,
    /// The rest of the latest line, backwards.
    unread: Vec<char>,
    ahead: Option<char>,
    position: u64,
    /// Unless it was given, the first step settles it.
    notation: Option<Notation>,
    /// The number before the first direction, and the moves since.
    count: (Option<u32>, u64),
    /// Arrows after a letter or a word only separate them.
    has_words: bool,
    names: Names,
    /// The block or car whose way is being read.
    piece: Option<u32>,
}

impl<R: Read> Steps<R> {
    /// The steps of `source`, which begins with `head`, for moves from `start`.
    pub fn new(
        source: R,
        head: &[u8],
        start: &Arrangement,
        notation: Option<Notation>,
    ) -> Result<Self> {
        let (mut lines, names) = (Lines::new(&head[..head.len().min(4096)]), start.names());
        let first = Vec::from_iter(std::iter::from_fn(|| Some(lines.piece(LONG)?.0)));
        let one = start.codes().iter().position(|&code| code == names.label_of_number(1));
        let target = |way| start.size().neighbour(one?, direction(way)?.0);
        let can_push = |way| target(way).is_some_and(|to| start.codes()[to] == BLANK);
        let remarks = || Remarks::new(&first, names.first_letter.is_some(), can_push);
        let remarks = if is_plain(head) { Remarks::default() } else { remarks() };
        let remarks = if start.is_rigid() { remarks.among_pieces(names) } else { remarks };
        let usual =
            (!remarks.has_tiles).then(|| Notation::for_puzzle(start, notation)).transpose()?;
        let is_only = |it: &Notation| matches!(it, Notation::Cells | Notation::Pieces);
        let (lines, notation) = (Lines::new(source), notation.or(usual.filter(is_only)));
        let (unread, ahead, position, count, has_words, piece) = Default::default();
        Ok(Self {
            lines,
            remarks,
            unread,
            ahead,
            position,
            notation,
            count,
            has_words,
            names,
            piece,
        })
    }

    pub fn next(&mut self) -> Result<Option<Written>> {
        if self.notation == Some(Notation::Pieces) && !self.remarks.has_tiles {
            return self.driven();
        }
        self.skip_separators()?;
        if self.remarks.has_tiles && self.ahead.is_some() {
            return self.pushed().map(Some);
        }
        let takes_number = self.count == (None, 0);
        if let Some(number) = takes_number.then(|| self.number(MOST)).transpose()?.flatten() {
            self.skip_separators()?;
            let is_cell = self.ahead.is_some_and(|next| next == '-');
            self.notation = self.notation.or(is_cell.then_some(Notation::Cells));
            if self.notation == Some(Notation::Cells) {
                return self.slide(number).map(Some);
            }
            let is_tile = self.ahead.is_none_or(|next| {
                let is_label = self.names.label_of_letter(next).is_some();
                next.is_ascii_digit() || is_label && direction(next).is_none()
            });
            self.notation = self.notation.or(is_tile.then_some(Notation::Numbers));
            if self.notation == Some(Notation::Numbers) {
                return Ok(Some(Written::Tile(self.names.label_of_number(number))));
            }
            self.count.0 = Some(number);
        }
        let first = match (self.take_if(|_| true)?, self.count) {
            (None, (Some(count), made)) if made != u64::from(count) => {
                return Err(self.fault(format!("the count is {count}, but {made} moves follow")));
            }
            (None, _) => return Ok(None),
            (Some(first), _) => first,
        };
        let (found, label) = (direction(first), self.names.label_of_letter(first));
        let is_first_tile = label.is_some() && takes_number && found.is_none();
        self.notation = self.notation.or(is_first_tile.then_some(Notation::Numbers));
        let no_tile = || self.fault(format!("{first:?} is not a tile's number"));
        match self.notation {
            Some(Notation::Numbers) => {
                return label.map(Written::Tile).ok_or_else(no_tile).map(Some);
            }
            Some(Notation::Cells) => return Err(self.no_slide()),
            _ => {}
        }
        let way = self.way(first)?;
        let repeats = self.repeats()?;
        self.count.1 += u64::from(repeats);
        Ok(Some(Written::Letter(way, repeats)))
    }

    /// The direction whose letter, word or sign starts with `first`.
    fn way(&mut self, first: char) -> Result<Move> {
        let Some((way, word, _)) = direction(first) else {
            let mut fault = self.fault(format!("{first:?} is not a move: write u, d, l or r"));
            if self.names.label_of_letter(first).is_some() {
                let advice = "; tiles need " + setting("notation").to(Notation::Numbers);
                fault.message = fault.message.advice(advice);
            }
            return Err(fault);
        };
        self.has_words |= first.is_alphabetic() && first != 'v';
        for (index, wanted) in word.chars().enumerate().skip(1) {
            match self.take_if(|next| next.eq_ignore_ascii_case(&wanted))? {
                Some(_) => {}
                None if index == 1 => break,
                None => return Err(self.fault(format!("this is not a move: write {word}"))),
            }
        }
        Ok(way)
    }

    /// The label that comes next, as a number or a letter.
    fn label(&mut self) -> Result<Option<u32>> {
        Ok(match self.number(MOST)? {
            Some(number) => Some(self.names.label_of_number(number)),
            None => self.take_if(|_| true)?.and_then(|letter| self.names.label_of_letter(letter)),
        })
    }

    /// The next straight part of a move like `G:dl`, `A:r2` or `G down`.
    fn driven(&mut self) -> Result<Option<Written>> {
        const FORM: &str =
            "write each move as a label, a colon and the way that its piece goes: G:dl";
        let mut first = self.piece.map(|_| self.take_if(|it| direction(it).is_some()));
        if !matches!(first, Some(Ok(Some(_)) | Err(_))) {
            let is_joined = first.is_some() && self.ahead.is_some_and(char::is_alphanumeric);
            self.skip_separators()?;
            if self.ahead.is_none() {
                return Ok(None);
            }
            self.piece = self.label()?.filter(|_| !is_joined);
            while self.take_if(|it| " \t:".contains(it))?.is_some() {}
            first = Some(self.take_if(|it| direction(it).is_some()));
        }
        let (Some(piece), Some(first)) = (self.piece, first.transpose()?.flatten()) else {
            return Err(self.fault(FORM.into()));
        };
        let way = self.way(first)?;
        Ok(Some(Written::Driven(piece, way, self.repeats()?)))
    }

    /// The repeat count after a direction.
    fn repeats(&mut self) -> Result<u32> {
        let repeats = Some(self.number(Size::MAX_SIDE as u32)?.unwrap_or(1)).filter(|&it| it > 0);
        repeats.ok_or_else(|| self.fault("a repeat count cannot be 0".into()))
    }

    /// A move like `8D` or `8 down`.
    fn pushed(&mut self) -> Result<Written> {
        let tile = self.label()?;
        while self.take_if(|it| " \t,:-'\"(".contains(it))?.is_some() {}
        let (Some(tile), Some(first)) = (tile, self.take_if(|_| true)?) else {
            return Err(self.fault("write each move as a tile and the way that it goes: 8D".into()));
        };
        let way = self.way(first)?;
        self.has_words = true;
        Ok(Written::Pushed(tile, way))
    }

    /// The rest of a move like `5-4` or `5 -> 4`.
    fn slide(&mut self, from: u32) -> Result<Written> {
        let dash = self.take_if(|it| it == '-')?;
        let arrow = self.take_if(|it| it == '>')?;
        while self.take_if(|it| it == ' ')?.is_some() {}
        let to = self.number(MOST)?.filter(|_| dash.or(arrow).is_some());
        to.map(|to| Written::Cells(from, to)).ok_or_else(|| self.no_slide())
    }

    fn no_slide(&self) -> Failure {
        let form = "write each move as the cell that its tile leaves and the one it enters: 5-4";
        self.fault(form.into())
    }

    fn skip_separators(&mut self) -> Result<()> {
        let separators = ",;:|/[](){}'\"向移";
        let arrows = if self.has_words { "->." } else { "" };
        let separates =
            |it: char| it.is_whitespace() || separators.contains(it) || arrows.contains(it);
        while self.take_if(separates)?.is_some() {}
        Ok(())
    }

    /// The digits that come next, if any.
    fn number(&mut self, most: u32) -> Result<Option<u32>> {
        let mut number = None;
        while let Some(digit) = self.take_if(|it| it.is_ascii_digit())? {
            if *number.insert(number.unwrap_or(0) * 10 + (digit as u32 - '0' as u32)) > most {
                return Err(self.fault(format!("this number cannot be above {most}")));
            }
        }
        Ok(number)
    }

    /// The next character, if it is `wanted`.
    fn take_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Result<Option<char>> {
        if self.ahead.is_none() {
            while self.unread.is_empty()
                && let Some((text, ends_line)) = self.lines.piece(LONG)
            {
                let text = self.remarks.blanked(text, ends_line || self.position == 0);
                self.unread.extend(text.chars().chain(ends_line.then_some('\n')).rev());
            }
            self.lines.fault.take().map_or(Ok(()), Err)?;
            self.ahead = self.unread.pop();
            self.position += u64::from(self.ahead.is_some());
        }
        Ok(self.ahead.take_if(|next| wanted(*next)))
    }

    fn fault(&self, cause: String) -> Failure {
        failure!(Malformed, "character {} of the moves: {cause}", self.position)
    }
}
