//! Says which table a file holds: in its name, in its header, and in words.

use twox_hash::XxHash3_64;

use super::VERSION;
use crate::Size;
use crate::model::cell_set::{CellSet, members};
use crate::pdb::MAX_CELLS;

/// Determines the content of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKey {
    /// An additive pattern database without walls, by the blank's home and the homes of its tiles.
    Pattern(Size, usize, CellSet),
    /// A pruning automaton without walls, by its strength.
    Automaton(Size, u32),
    /// A table of the multi-tile metric, by the blank's row and four bits for each tile's colour.
    MultiTile(Size, usize, u64),
    /// Any other table, by a hash of its definition, which would not fit in a name.
    Variant(Size, u128),
}

impl TableKey {
    /// The key of a variant's table. `definition` has every number that its content depends on, and
    /// `kind` names their layout: a change to either or to the content needs a new `kind`.
    pub fn of_a_variant(size: Size, kind: &str, definition: impl IntoIterator<Item = u64>) -> Self {
        let mut bytes = format!("{size} {kind};").into_bytes();
        bytes.extend(definition.into_iter().flat_map(u64::to_le_bytes));
        // A collision would give a false proof, so the hash has 128 bits.
        let [high, low] = [0, 1].map(|seed| XxHash3_64::oneshot_with_seed(seed, &bytes));
        Self::Variant(size, u128::from(high) << 64 | u128::from(low))
    }

    pub fn file_name(self) -> String {
        let stem = match self {
            Self::Pattern(size, blank, homes) => format!("{size}-pattern-{blank}-{homes:x}"),
            Self::Automaton(size, strength) => format!("{size}-automaton-{strength}"),
            Self::MultiTile(size, row, colours) => format!("{size}-multi-{row}-{colours:x}"),
            Self::Variant(size, hash) => format!("{size}-variant-{hash:032x}"),
        };
        format!("{stem}.v{VERSION}.table")
    }

    /// The key whose file has exactly this name.
    pub fn from_file_name(name: &str) -> Option<Self> {
        let words: Vec<&str> = name.split('.').next()?.split('-').collect();
        let (size, hex) =
            (words[0].parse::<Size>().ok()?, |word| u64::from_str_radix(word, 16).ok());
        let key = match words[1..] {
            ["variant", hash] => Self::Variant(size, u128::from_str_radix(hash, 16).ok()?),
            _ if size.cells() > MAX_CELLS => return None,
            ["pattern", blank, homes] => Self::Pattern(size, blank.parse().ok()?, hex(homes)?),
            ["automaton", strength] => Self::Automaton(size, strength.parse().ok()?),
            ["multi", row, colours] => Self::MultiTile(size, row.parse().ok()?, hex(colours)?),
            _ => return None,
        };
        (key.file_name() == name).then_some(key)
    }

    pub fn describe(self) -> String {
        match self {
            Self::Pattern(size, blank, homes) => {
                let cells: Vec<String> = members(homes).map(|cell| cell.to_string()).collect();
                format!("{size} table for cells {}, blank at {blank}", cells.join(","))
            }
            Self::Automaton(size, strength) => {
                format!("{size} pruning automaton of strength {strength}")
            }
            Self::MultiTile(size, row, colours) => {
                let tiles = (0..(size.cells() - 1).min(16)).map(|tile| colours >> (4 * tile) & 15);
                let colours: String = tiles.map(|colour| format!("{colour:x}")).collect();
                format!("{size} multi-tile table for colours {colours}, blank in row {row}")
            }
            Self::Variant(size, hash) => format!("{size} table {:08x} for a variant", hash >> 96),
        }
    }

    /// The first bytes of the file, for content of this `length` and `checksum`.
    pub(super) fn header(self, length: u64, checksum: u64) -> Vec<u8> {
        let (kind, size, blank, content) = match self {
            Self::Pattern(size, blank, homes) => (1, size, blank, homes),
            Self::Automaton(size, strength) => (2, size, 0, strength.into()),
            Self::MultiTile(size, row, colours) => (3, size, row, colours),
            Self::Variant(size, hash) => (4, size, 0, hash as u64),
        };
        let small = [kind, size.width() as u8, size.height() as u8, blank as u8];
        let large = [content, length, checksum].map(u64::to_le_bytes);
        [b"TILEWISE".as_slice(), &VERSION.to_le_bytes(), &small, large.as_flattened()].concat()
    }
}
