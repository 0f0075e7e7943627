//! Estimates of the moves left.

/// What the crate root exports from here.
pub(crate) mod exports {
    pub use super::Heuristic;
}

/// An estimate of the moves left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Heuristic {
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
}

impl Heuristic {
    /// The names that it parses from.
    pub const NAMES: &[&str] = &["manhattan"];

    pub(crate) fn is_admissible(&self) -> bool {
        true
    }
}

impl std::str::FromStr for Heuristic {
    type Err = crate::Error;

    fn from_str(_name: &str) -> Result<Self, Self::Err> {
        Ok(Self::Manhattan)
    }
}
