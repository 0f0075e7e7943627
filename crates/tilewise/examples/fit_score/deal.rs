//! The boards that self-play starts from.

use rand_xoshiro::rand_core::Rng;
use tilewise::internal::BoardFrame;
use tilewise::{Board, Error, Goal, Move, Scrambler, Size};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A random walk from the goal, of fewer than this many steps.
    Walk(usize),
    /// Mostly a uniformly random board, and sometimes a long walk.
    Ordinary,
    /// The goal turned half way round, mirrored or transposed, with some tiles swapped.
    Deep,
    /// Only the last of those. The size has to be square.
    Transposed,
}

/// A board, as the home of the tile on each cell. The blank's home is mostly in a corner, and
/// sometimes anywhere.
pub fn deal(
    size: Size,
    kind: Kind,
    random: &mut impl Rng,
) -> Result<(BoardFrame, Vec<usize>), Error> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let cells = size.cells();
    let blank = if below(10) < 7 { cells - 1 } else { below(cells) };
    // Tile n is at home n cells after the blank.
    let tiles = (0..cells).map(|cell| ((cell + cells - blank) % cells) as u32).collect();
    let goal = Board::new(size, tiles)?;
    let board = match kind {
        Kind::Walk(most) => walked(goal, most, below),
        Kind::Ordinary if below(5) == 0 => walked(goal, 4 * cells * cells, below),
        Kind::Ordinary => {
            let seed = below(u32::MAX as usize) as u64;
            Scrambler::new(size, &Goal::Board(goal), Some(seed))?.board()
        }
        Kind::Deep if size.width() == size.height() => disturbed(&goal, below(6), below)?,
        Kind::Deep => disturbed(&goal, below(4), below)?,
        Kind::Transposed => disturbed(&goal, 4 + below(2), below)?,
    };
    let frame = BoardFrame::new(size.width(), size.height(), blank);
    Ok((frame, board.tiles().iter().map(|&tile| (tile as usize + blank) % cells).collect()))
}

fn walked(mut board: Board, most: usize, mut below: impl FnMut(usize) -> usize) -> Board {
    (0..below(most)).for_each(|_| _ = board.slide(Move::ALL[below(4)]));
    board
}

/// The goal under a `symmetry`: 0 and 1 are the half turn, 2 and 3 mirror it, 4 and 5 transpose it.
fn disturbed(
    goal: &Board,
    symmetry: usize,
    mut below: impl FnMut(usize) -> usize,
) -> Result<Board, Error> {
    let size = goal.size();
    let (width, height, cells) = (size.width(), size.height(), size.cells());
    let image = |cell: usize| {
        let (x, y) = (cell % width, cell / width);
        let (far_x, far_y) = (width - 1 - x, height - 1 - y);
        let (x, y) =
            [(far_x, far_y), (far_x, far_y), (far_x, y), (x, far_y), (y, x), (far_y, far_x)]
                [symmetry];
        goal.tiles()[y * width + x]
    };
    let mut tiles: Vec<u32> = (0..cells).map(image).collect();
    // At least one swap is made, so that a well-known board is hardly ever played.
    let mut swaps = 1 + below(cells.div_ceil(5));
    loop {
        let one = below(cells);
        tiles.swap(one, (one + 1 + below(cells - 1)) % cells);
        swaps = swaps.saturating_sub(1);
        let board = Board::new(size, tiles.clone())?;
        if swaps == 0 && board.is_solvable(&Goal::Board(goal.clone()))? {
            return Ok(board);
        }
    }
}
