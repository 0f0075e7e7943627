//! What stands among written moves and is none: comments, labels, and the numbers of a list.

use regex_lite::Regex;

use super::steps::direction;
use crate::Arrangement;
use crate::model::board::BLANK;

/// A direction, in a regular expression.
const WAY: &str = "(?:down|left|right|up|[dlru]|[↓⬇⇓▼v下←⬅⇐◀<左⮕▶>右↑⬆⇑▲^上])";

/// What the start of a text of moves has shown, and the state between its lines.
#[derive(Clone, Copy, Default)]
pub(super) struct Remarks {
    /// Whether each move is a tile with its direction.
    pub has_tiles: bool,
    /// The number that the next move has, if they are numbered, and whether no sign follows it.
    number: Option<u64>,
    is_bare: bool,
    /// Whether the latest part of a line left it unfinished, and did so in a comment.
    is_inside: bool,
    is_comment: bool,
}

/// Whether `text` is nothing but the letters of directions, as programs write them.
pub(super) fn is_plain(text: &[u8]) -> bool {
    text.iter().all(|byte| b"udlrUDLR ,\r\n".contains(byte))
}

/// Puts a space for each character of the matches that are `wanted`, so that positions stay true.
fn blank(text: &mut String, pattern: &Regex, mut wanted: impl FnMut(&str) -> bool) {
    let replaced = pattern.replace_all(text, |found: &regex_lite::Captures| match &found[0] {
        found if wanted(found) => " ".repeat(found.chars().count()),
        found => found.into(),
    });
    *text = replaced.into();
}

impl Remarks {
    /// For moves from `start` whose text begins with these `lines`.
    pub fn new(lines: &[String], start: &Arrangement) -> Self {
        let text = |mut remarks: Self| {
            Vec::from_iter(lines.iter().map(|it| remarks.blanked(it.clone(), true))).join("\n")
        };
        let (mut remarks, plain) = (Self::default(), text(Self::default()));
        if let Some(first) =
            regex!(r"^[\s(\[]*([01])[.):]\s*[^\s\d)\]]|^\s*([01])[.):]\s+\d").captures(&plain)
        {
            remarks.number =
                first.iter().skip(1).flatten().next().and_then(|it| it.as_str().parse().ok());
        }
        let text = if remarks.number.is_some() { text(remarks) } else { plain };
        let move_ = regex!(&format!(r#"(?i)(\d+|\b[a-z]\b)([ \t,:'"(-]*)({WAY})"#));
        let moves = Vec::from_iter(move_.captures_iter(&text).take(20));
        let rest = moves
            .last()
            .and_then(|it| it.get(0))
            .filter(|_| moves.len() == 20)
            .map_or(&*text, |it| &text[..it.end()]);
        let is_tile = |name: &str, way: &str| {
            name.starts_with(char::is_numeric)
                || start.names().first_letter.is_some()
                    && (way.len() > 1 || name.chars().all(|it| direction(it).is_none()))
        };
        let is_all = !move_
            .replace_all(rest, "")
            .contains(|it: char| it.is_alphanumeric() || direction(it).is_some() && it != '>');
        remarks.has_tiles =
            is_all && !moves.is_empty() && moves.iter().all(|it| is_tile(&it[1], &it[3]));
        // `1 right`, `2 down` may number the moves, and a lone `1 right` count them.
        let ascends = moves
            .iter()
            .zip(1..)
            .all(|(it, number): (_, u32)| it[1].parse() == Ok(number) && !it[2].is_empty());
        let can_go = |way: &str| {
            let (tile, size) = (start.names().label_of_number(1), start.size());
            let cell = start.codes().iter().position(|&code| code == tile);
            let to = cell
                .zip(way.chars().next().and_then(direction))
                .and_then(|(cell, way)| size.neighbour(cell, way.0));
            to.is_some_and(|to| start.codes()[to] == BLANK)
        };
        if remarks.has_tiles
            && remarks.number.is_none()
            && ascends
            && !((2..4).contains(&moves.len()) && can_go(&moves[0][3]))
        {
            remarks = Self { number: Some(1), is_bare: true, ..Self::default() };
        }
        remarks
    }

    /// `text`, which is a line or a part of one, with spaces for all that is no move.
    pub fn blanked(&mut self, mut text: String, ends_line: bool) -> String {
        let (is_inside, is_comment) = (self.is_inside, self.is_comment);
        (self.is_inside, self.is_comment) = (!ends_line, is_comment && !ends_line);
        if is_comment {
            return " ".repeat(text.chars().count());
        } else if is_plain(text.as_bytes()) {
            return text;
        }
        let has_words = text.contains(|it: char| it.is_alphabetic() && !"udlrUDLR".contains(it));
        if has_words {
            blank(
                &mut text,
                regex!(
                    r"(?i)\bstep\s*#?\d+[:.)]?|\bmove\s*(#\d+[:.)]?|\d+[:.)])|\(\d+ (moves?|steps?)\)"
                ),
                |_| true,
            );
        }
        if let Some(at) = text.find('#').into_iter().chain(text.find("//")).min() {
            let spaces = " ".repeat(text[at..].chars().count());
            text.replace_range(at.., &spaces);
            self.is_comment = !ends_line;
        }
        if has_words {
            blank(
                &mut text,
                regex!(r"(?i)\b(move|slide|push|tile|blank|the|goes|then|solution)\b([^:=]|$)"),
                |found| {
                    !found.ends_with(char::is_alphanumeric)
                        || found.chars().all(char::is_alphabetic)
                },
            );
            let is_moves = regex!(&format!(r"(?i)^(?:{WAY}|[\x00-@\[-`向移]|\b[a-z]\b)*$"));
            blank(&mut text, regex!(r"^[^:=]*[:=]"), |label| {
                !is_inside && !is_moves.is_match(label)
            });
        }
        if !is_inside && text.trim_start().starts_with(['-', '*', '•']) {
            blank(&mut text, regex!(r"^\s*[-*•]\s"), |_| true);
        }
        if let Some(next) = &mut self.number {
            blank(
                &mut text,
                if self.is_bare { regex!(r"\d+") } else { regex!(r"\d+[.):]") },
                |found| {
                    let is_next = found.trim_end_matches(['.', ')', ':']).parse() == Ok(*next);
                    *next += u64::from(is_next);
                    is_next
                },
            );
        }
        text
    }
}
