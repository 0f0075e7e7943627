//! Bytes to lines of plain text, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::string::FromUtf8Error;

use crate::Failure;

/// The longest line, in bytes. A 1000×1000 board on one line takes under half of it.
pub(super) const MAX_LINE: usize = 16 << 20;

#[cfg(not(tilewise_utf8_only))]
pub(super) type Decoded<R> = BufReader<encoding_rs_io::DecodeReaderBytes<R, Vec<u8>>>;

/// `web/build` sets this: JavaScript hands over text, and the decoder is a large download.
#[cfg(tilewise_utf8_only)]
pub(super) type Decoded<R> = BufReader<R>;

/// `source` as UTF-8, whichever byte-order mark it has.
pub(super) fn decoded<R: Read>(source: R) -> Decoded<R> {
    #[cfg(not(tilewise_utf8_only))]
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    BufReader::with_capacity(32 << 10, source)
}

pub(super) fn unreadable(cause: &io::Error) -> Failure {
    failure!(System, "cannot read the input: {cause}")
}

/// Lines that end in LF, CRLF or CR.
pub(super) struct Lines<R> {
    source: Decoded<R>,
    /// Lines that were put back, each with an LF.
    pub returned: VecDeque<u8>,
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
        let (source, returned, spare) = (decoded(source), VecDeque::new(), String::new());
        Self { source, returned, spare, number: 0, fault: None, after_cr: false, ended: false }
    }

    /// Whether the next line has begun to arrive.
    pub fn has_arrived(&self) -> bool {
        let waiting = self.source.buffer();
        !self.returned.is_empty() || !(waiting.is_empty() || self.after_cr && waiting == b"\n")
    }

    pub fn next(&mut self) -> Option<String> {
        let mut bytes = std::mem::take(&mut self.spare).into_bytes();
        bytes.clear();
        if !self.returned.is_empty() && self.returned.read_until(b'\n', &mut bytes).is_ok() {
            bytes.pop();
        } else if let Err(cause) = self.fill(&mut bytes) {
            (self.ended, self.fault) = (true, Some(cause));
            return None;
        } else if self.ended && bytes.is_empty() {
            return None;
        }
        self.number += 1;
        let lossy = |other: FromUtf8Error| String::from_utf8_lossy(other.as_bytes()).into();
        let text = String::from_utf8(bytes).unwrap_or_else(lossy);
        if text
            .bytes()
            .fold(true, |all, byte| all & byte.is_ascii() & (byte != 0x1b) & (byte != b'('))
        {
            return Some(text);
        }
        // A terminal's colour codes are no text, and nor is the type in NumPy's `np.int64(1)`.
        let dress = || regex!(r"\x1b[\[(][\d;?]*[A-Za-z]|np\.(?:u?int|float|str)\w*\(([^()]*)\)");
        let is_dressed = text.contains('\x1b') || text.contains("np.");
        let text = if is_dressed { dress().replace_all(&text, "$1") } else { text.into() };
        Some(text.chars().map(plain).collect())
    }

    /// Makes `text`, which is the latest lines without the last one's end, come again.
    pub fn put_back(&mut self, text: &str) {
        self.number -= text.split('\n').count() as u64;
        text.bytes().chain([b'\n']).rev().for_each(|byte| self.returned.push_front(byte));
    }

    fn fill(&mut self, line: &mut Vec<u8>) -> Result<(), Failure> {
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
            let advice = "save it as plain text in UTF-8, or in UTF-16 with a byte-order mark";
            match stop {
                None => {}
                Some(b'\n' | b'\r') => break,
                Some(_) => return Err(failure!(NotText, "this is binary data: {advice}")),
            }
        }
        Ok(())
    }
}

/// The ASCII character that a typographic or full-width one stands for.
pub(super) fn plain(character: char) -> char {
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
