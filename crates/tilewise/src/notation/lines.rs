//! Bytes to lines of text, in bounded memory.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Error;

/// The longest line, in bytes. A 1000×1000 board on one line takes under half of it.
pub(super) const MAX_LINE: usize = 16 << 20;

pub(super) type Decoded<R> = BufReader<DecodeReaderBytes<R, Vec<u8>>>;

/// `source` as UTF-8, whichever byte-order mark it has.
pub(super) fn decoded<R: Read>(source: R) -> Decoded<R> {
    let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    BufReader::with_capacity(32 << 10, decoder)
}

pub(super) fn unreadable(cause: &std::io::Error) -> Error {
    Error::System(format!("cannot read the input: {cause}"))
}

/// Lines that end in LF, CRLF or CR.
pub(super) struct Lines<R> {
    source: Decoded<R>,
    /// The current line, without its end, and with typographic characters made plain.
    pub text: Vec<u8>,
    pub number: u64,
    /// Makes the next `advance` stay on the current line.
    pub unread: bool,
    /// An LF that comes next belongs to the line before. Waiting for it could block.
    after_cr: bool,
    ended: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let source = decoded(source);
        Self { source, text: Vec::new(), number: 0, unread: false, after_cr: false, ended: false }
    }

    /// Whether the next line has begun to arrive.
    pub fn has_arrived(&self) -> bool {
        let waiting = self.source.buffer();
        self.unread || !(waiting.is_empty() || self.after_cr && waiting == b"\n")
    }

    /// Moves to the next line. False at the end, and for ever after an error.
    pub fn advance(&mut self) -> Result<bool, Error> {
        if std::mem::take(&mut self.unread) {
            return Ok(true);
        }
        if self.ended {
            return Ok(false);
        }
        self.text.clear();
        self.number += 1;
        self.fill().inspect_err(|_| self.ended = true)?;
        if !self.text.is_ascii() {
            self.text =
                String::from_utf8_lossy(&self.text).chars().map(plain).collect::<String>().into();
        }
        Ok(!self.ended || !self.text.is_empty())
    }

    fn fill(&mut self) -> Result<(), Error> {
        loop {
            let bytes = match self.source.fill_buf() {
                Ok(bytes) => bytes,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => return Err(unreadable(&cause)),
            };
            if bytes.is_empty() {
                self.ended = true;
                return Ok(());
            }
            if std::mem::take(&mut self.after_cr) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            // Tabs, page breaks, colour codes and DOS's end mark occur in text.
            let is_stop = |&byte: &u8| byte < b' ' && !b"\t\x0b\x0c\x1a\x1b".contains(&byte);
            // Blocks without any control character are passed over at once.
            let is_printable =
                |block: &&[u8; 16]| block.iter().fold(true, |all, &byte| all & (byte >= b' '));
            let passed = 16 * bytes.as_chunks().0.iter().take_while(is_printable).count();
            let length =
                bytes[passed..].iter().position(is_stop).map_or(bytes.len(), |at| passed + at);
            let stop = bytes.get(length).copied();
            if self.text.len() + length > MAX_LINE {
                return Err(Error::Input(format!(
                    "the line is longer than {} MiB, more than any board needs",
                    MAX_LINE >> 20
                )));
            }
            self.text.extend_from_slice(&bytes[..length]);
            self.source.consume(length + usize::from(stop.is_some()));
            match stop {
                None => {}
                Some(end @ (b'\n' | b'\r')) => {
                    self.after_cr = end == b'\r';
                    return Ok(());
                }
                Some(_) => {
                    let advice =
                        "save it as plain text in UTF-8, or in UTF-16 with a byte-order mark";
                    return Err(Error::Input(format!("this is binary data: {advice}")));
                }
            }
        }
    }
}

/// The ASCII character that a typographic or full-width one stands for.
pub(super) fn plain(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '、' => ',',
        '×' => 'x',
        '−' | '‐'..='―' => '-',
        '·' | '□' => '_',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}
