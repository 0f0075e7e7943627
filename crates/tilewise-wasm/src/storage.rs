//! Table files, which JavaScript keeps: in the browser's storage, or in a folder.

use std::io::{self, ErrorKind, Read};

use tilewise::TableStorage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = lengthOf)]
    fn length_of(name: &str) -> Option<u32>;
    #[wasm_bindgen(catch)]
    fn read(name: &str, at: u32, bytes: &mut [u8]) -> Result<u32, JsValue>;
    #[wasm_bindgen(catch)]
    fn write(name: &str, header: &[u8], content: &[u8]) -> Result<(), JsValue>;
}

#[derive(Debug)]
pub struct Kept;

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the storage refuses it")
}

impl TableStorage for Kept {
    fn has(&self, name: &str) -> bool {
        length_of(name).is_some()
    }

    fn open(&self, name: &str) -> io::Result<(Box<dyn Read>, u64)> {
        let length = length_of(name).ok_or(ErrorKind::NotFound)?;
        Ok((Box::new(File { name: name.into(), at: 0 }), length.into()))
    }

    fn put(
        &self,
        name: &str,
        [header, content]: [&[u8]; 2],
        _: &dyn Fn() -> bool,
    ) -> io::Result<()> {
        write(name, header, content).map_err(refused)
    }
}

struct File {
    name: String,
    at: u32,
}

impl Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = read(&self.name, self.at, bytes).map_err(refused)?;
        self.at += count;
        Ok(count as usize)
    }
}
