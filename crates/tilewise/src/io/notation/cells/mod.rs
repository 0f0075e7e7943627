//! The first stage of reading: bytes become lines, and lines become rows of tokens.

mod decode;
mod json;
mod row;
mod rows;
mod scan;
mod token;

pub use decode::{Arrival, Lines, decoded, unreadable};
pub use row::{TextRow, Tokens};
pub use rows::Rows;
pub use scan::{MAX_TOKENS, too_large};
pub use token::{ERROR_CELLS, Lexeme, MINUS_ONE, NO_TILE, Token, mark};
