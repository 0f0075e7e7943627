//! BAE*, a bidirectional best-first search, which proves variants of up to 64 open cells.

pub(crate) mod exact;
pub(crate) mod search;
pub(crate) mod states;
pub(crate) mod ties;
pub(crate) mod way;
