//! What stands among written moves and is none: comments, labels, and the numbers of a list.

use regex_lite::{Captures, Regex};

use crate::model::board::Names;

/// A direction, in a regular expression.
const WAY: &str = "(?:down|left|right|up|[dlru]|[↓⬇⇓▼v下←⬅⇐◀<左⮕▶>右↑⬆⇑▲^上])";
/// The number of a step, a count in brackets, a bullet, a filler word, or a comment.
const REMARK: &str = r"(?ix) \bstep\s*\#?\d+[:.)]? | \bmove\s*(\#\d+[:.)]?|\d+[:.)])
    | \(\d+\s(move|step)s?\) | ^\s*[-*•]\s | (\#|//).*
    | \b(move|slide|push|tile|blank|the|goes|then|solution)\b:?";

/// What the start of a text of moves has shown.
#[derive(Clone, Copy, Default)]
pub struct Remarks {
    /// Whether each move is a tile with its direction.
    pub has_tiles: bool,
    /// The number that the next move has, if they are numbered, and whether no sign follows it.
    number: Option<u64>,
    is_bare: bool,
}

/// Whether `text` is nothing but the letters of directions, as programs write them.
pub fn is_plain(text: &[u8]) -> bool {
    text.iter().all(|byte| b"udlrUDLR ,\r\n".contains(byte))
}

/// Puts a space for each character of the matches that are `wanted`, so that positions stay true.
fn blank(text: &str, pattern: &Regex, mut wanted: impl FnMut(&str) -> bool) -> String {
    let spaces = |found: &Captures| match &found[0] {
        found if wanted(found) => " ".repeat(found.chars().count()),
        found => found.into(),
    };
    pattern.replace_all(text, spaces).into()
}

impl Remarks {
    /// For a text that begins with these `lines`. `can_push` tells whether the tile 1 can go a way
    /// that starts with a given character.
    pub fn new(lines: &[String], has_letters: bool, can_push: impl Fn(char) -> bool) -> Self {
        let blanked = |mut remarks: Self| {
            String::from_iter(lines.iter().map(|it| remarks.blanked(it.clone(), true) + "\n"))
        };
        let plain = blanked(Self::default());
        let first = regex!(r"^[\s(\[]*([01])[.):](\s*[^\s\d)\]]|\s+\d)").captures(&plain);
        let number = first.and_then(|it| it[1].parse().ok());
        let text = blanked(Self { number, ..Self::default() });

        let pair = regex!(&format!(r#"(?i)(\d+|\b[a-z]\b)([ \t,:'"(-]*)({WAY})"#));
        let pairs = Vec::from_iter(pair.captures_iter(&text).take(20));
        let end = pairs.get(19).and_then(|it| it.get(0)).map_or(text.len(), |it| it.end());
        let is_tile = |it: &Captures| {
            it[1].starts_with(char::is_numeric)
                || has_letters && (it[3].len() > 1 || !is_plain(it[1].as_bytes()))
        };
        let rest = pair.replace_all(&text[..end], "");
        let has_more = rest.contains(|it: char| it.is_alphanumeric() || !it.is_ascii());
        let has_tiles = !has_more && !pairs.is_empty() && pairs.iter().all(is_tile);
        // `1 right`, `2 down` number the moves, unless they are few and may be the tiles 1 and 2.
        let ascends =
            pairs.iter().zip(1u32..).all(|(it, at)| it[1].parse() == Ok(at) && !it[2].is_empty());
        let may_be_tiles = (2..4).contains(&pairs.len()) && pairs[0][3].starts_with(can_push);
        let is_bare = has_tiles && number.is_none() && ascends && !may_be_tiles;
        Self { has_tiles: has_tiles && !is_bare, number: number.or(is_bare.then_some(1)), is_bare }
    }

    /// The same for the moves of blocks or cars with these `names`. There, a number before a colon may
    /// be a label.
    pub fn among_pieces(self, names: Names) -> Self {
        Self {
            number: self.number.filter(|_| names.is_lettered() && !self.is_bare),
            ..Self::default()
        }
    }

    /// `text` with spaces for all that is no move. The inner parts of a long line have no remarks.
    pub fn blanked(&mut self, mut text: String, is_outer: bool) -> String {
        let is_usual = |it: u8| it.is_ascii_digit() || it == b'-' || is_plain(&[it]);
        if is_outer && (text.trim_start().starts_with('-') || !text.bytes().all(is_usual)) {
            let is_moves = regex!(&format!(r"(?i)^(?:{WAY}|[\x00-@\[-`向移]|\b[a-z]\b)*$"));
            text = blank(&text, regex!(REMARK), |_| true);
            text = blank(&text, regex!(r"^[^:=]*[:=]"), |label| !is_moves.is_match(label));
        }
        let Some(next) = &mut self.number else { return text };
        blank(&text, if self.is_bare { regex!(r"\d+") } else { regex!(r"\d+[.):]") }, |found| {
            let is_next = found.trim_end_matches(['.', ')', ':']).parse() == Ok(*next);
            *next += u64::from(is_next);
            is_next
        })
    }
}
