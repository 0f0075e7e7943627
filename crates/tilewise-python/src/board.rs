//! The class `tilewise.Board`. Its methods are in `board_methods`, above the reader that they call.

use pyo3::prelude::*;
use tilewise::Board;

/// An arrangement of the tiles 1 to N and the blank, 0. It cannot be changed.
///
/// It is made from text, a path, nested lists, a flat list or a numpy array. `size`, as columns by
/// rows, is needed only where those do not show the shape. It is a sequence of its rows, so
/// `board[row][column]` is a tile.
#[pyclass(name = "Board", module = "tilewise", frozen, eq, hash, sequence)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyBoard(pub Board);
