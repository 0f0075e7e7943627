//! Bytes to lines of plain text, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::Failure;

/// The longest line, in bytes. A 1000×1000 board on one line takes under half of it.
pub const MAX_LINE: usize = 16 << 20;

#[cfg(feature = "utf16")]
pub type Decoded<R> = BufReader<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>;

#[cfg(not(feature = "utf16"))]
pub type Decoded<R> = BufReader<R>;

const ADVICE: &str = match cfg!(feature = "utf16") {
    true => "save it as plain text in UTF-8, or in UTF-16 with a byte-order mark",
    false => "save it as plain text in UTF-8",
};

/// `source` as UTF-8, whichever byte-order mark it has.
pub fn decoded<R: Read>(source: R) -> Decoded<R> {
    #[cfg(feature = "utf16")]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    BufReader::with_capacity(32 << 10, source)
}

pub fn unreadable(cause: &io::Error) -> Failure {
    failure!(System, "cannot read the input: {cause}")
}

/// Tells whether a read from a pipe would return at once, with more input or with its end.
pub type Arrival = Box<dyn Fn() -> bool + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// Lines that end in LF, CRLF or CR.
pub struct Lines<R> {
    source: Decoded<R>,
    /// Lines that were put back.
    returned: VecDeque<String>,
    pub arrival: Option<Arrival>,
    /// The text of a line that is done with, kept for its buffer.
    pub spare: String,
    /// That of the latest line.
    pub number: u64,
    /// Why the lines ended early.
    pub fault: Option<Failure>,
    /// An LF that comes next belongs to the line before. Waiting for it could block.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let (source, (returned, arrival, spare)) = (decoded(source), Default::default());
        let (number, fault, after_cr, ended) = Default::default();
        Self { source, returned, arrival, spare, number, fault, after_cr, ended }
    }

    /// Whether the next line, or the end of the input, has begun to arrive.
    pub fn has_arrived(&self) -> bool {
        let waiting = self.source.buffer();
        !(waiting.is_empty() || self.after_cr && waiting == b"\n")
            || !self.returned.is_empty()
            || self.ended
            || self.arrival.as_ref().is_some_and(|has_arrived| has_arrived())
    }

    /// The next line of a text of boards.
    pub fn next(&mut self) -> Option<String> {
        let mut text = self.returned.pop_front().or_else(|| Some(self.piece(usize::MAX)?.0))?;
        self.number += 1;
        let is_usual =
            |it: u8| it.is_ascii() & (it != 0x1b) & (it != b'(') & (it != b'<') & (it != b'+');
        if text.bytes().fold(true, |all, byte| all & is_usual(byte)) && !text.ends_with(')') {
            return Some(text);
        }
        // A terminal's colour codes are no text, and nor are NumPy's types or the tags of a table.
        let dress = regex!(
            r"\x1b[\[(][\d;?]*[A-Za-z]|np\.(?:u?int|float|str)\w*\(([^()]*)\)|\barray(\()|, dtype=[\w.]+|</?(?:table|tbody|tr|td|pre|code)\b[^<>]*>"
        );
        let is_dressed = ["\x1b", "np.", "array(", "dtype", "<"].iter().any(|it| text.contains(it));
        if is_dressed {
            let table = text.replace("</td>", "|").replace("</tr><tr", "/<tr");
            text = dress.replace_all(&table, "$1$2").into();
        }
        // A spreadsheet may write nine tiles without separators as one number with an exponent.
        if text.contains("+08") || text.contains("+8") {
            text = regex!(r"\b(\d)\.(\d{8})0*[eE]\+0?8\b").replace_all(&text, "$1$2").into();
        }
        Some(text.replace(['↓', '⬇', '⇓', '▼'], ">"))
    }

    /// The rest of the line, or if that is `long` a part of it, and whether it ends the line.
    pub fn piece(&mut self, long: usize) -> Option<(String, bool)> {
        let mut bytes = std::mem::take(&mut self.spare).into_bytes();
        bytes.clear();
        let filled = self.fill(&mut bytes, long);
        let filled = filled.map_err(|cause| (self.ended, self.fault) = (true, Some(cause)));
        let ends_line = filled.ok().filter(|_| !self.ended || !bytes.is_empty())?;
        let text = match String::from_utf8(bytes) {
            Ok(text) if text.is_ascii() => text,
            Ok(text) => text.chars().map(plain).collect(),
            Err(other) => String::from_utf8_lossy(other.as_bytes()).chars().map(plain).collect(),
        };
        Some((text, ends_line))
    }

    /// Makes `text`, which is the latest lines without the last one's end, come again.
    pub fn put_back(&mut self, text: &str) {
        self.number -= text.split('\n').count() as u64;
        text.rsplit('\n').for_each(|line| self.returned.push_front(line.into()));
    }

    fn fill(&mut self, line: &mut Vec<u8>, long: usize) -> Result<bool, Failure> {
        while !self.ended {
            let bytes = match self.source.fill_buf() {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                bytes => bytes.map_err(|cause| unreadable(&cause))?,
            };
            self.ended = bytes.is_empty();
            let start = usize::from(std::mem::take(&mut self.after_cr) && bytes.starts_with(b"\n"));
            // Tabs, page breaks, colour codes and DOS's end mark occur in text.
            let is_stop = |&byte: &u8| byte < b' ' && !b"\t\x0b\x0c\x1a\x1b".contains(&byte);
            // Blocks without any control character are passed over at once.
            let is_plain =
                |block: &&[u8; 16]| block.iter().fold(true, |all, &it| all & (it >= b' '));
            let from =
                start + 16 * bytes[start..].as_chunks().0.iter().take_while(is_plain).count();
            let end = bytes[from..].iter().position(is_stop).map_or(bytes.len(), |at| from + at);
            let stop = bytes.get(end).copied();
            if line.len() + end - start > MAX_LINE {
                let most = MAX_LINE >> 20;
                return Err(failure!(TooLarge, "the line is longer than {most} MiB, the limit"));
            }
            line.extend_from_slice(&bytes[start..end]);
            self.source.consume(end + usize::from(stop.is_some()));
            self.after_cr = stop == Some(b'\r');
            match stop {
                None if line.len() >= long && ends_with_whole_character(line) => return Ok(false),
                None => {}
                Some(b'\n' | b'\r') => break,
                Some(_) => return Err(failure!(NotText, "this is binary data: {ADVICE}")),
            }
        }
        Ok(true)
    }
}

fn ends_with_whole_character(bytes: &[u8]) -> bool {
    bytes.utf8_chunks().last().is_none_or(|chunk| chunk.invalid().is_empty())
}

/// The ASCII character that a typographic or full-width one stands for.
fn plain(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '、' => ',',
        '为' | '為' => ':',
        '×' => 'x',
        '−' | '‐'..='―' => '-',
        '·' | '□' => '_',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '→' | '⇒' | '⇨' | '⟶' | '⟹' | '➔' | '➜' | '➡' => '>',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}
