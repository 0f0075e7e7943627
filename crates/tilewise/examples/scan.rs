//! Reads the boards in image files, and prints a line of JSON for each.
//!
//! `scan IMAGE...`. A file `NAME.original.png` beside `NAME.png` or `NAME.jpg` is its original.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use serde_json::json;
use tilewise::scan::{Image, Scan, ScanOptions, scan};

fn read(path: &Path) -> Result<Scan, Box<dyn Error>> {
    let image = Image::decode(&std::fs::read(path)?)?;
    let original = std::fs::read(path.with_extension("original.png")).ok();
    let original = original.map(|bytes| Image::decode(&bytes)).transpose()?;
    let mut options = ScanOptions::default();
    options.original = original.as_ref();
    Ok(scan(&image, &options)?)
}

fn main() {
    for file in std::env::args().skip(1) {
        let start = Instant::now();
        let mut line = match read(Path::new(&file)) {
            Ok(found) => json!({
                "status": found.status.to_string(),
                "kind": found.kind.to_string(),
                "board": found.board.to_string(),
                "goal": found.goal.map(|goal| goal.to_string()),
                "corners": found.corners,
                "doubts": Vec::from_iter(found.doubts.iter().map(|cell| cell + 1)),
            }),
            Err(error) => json!({ "status": "invalid", "message": error.to_string() }),
        };
        line["file"] = file.into();
        line["seconds"] = start.elapsed().as_secs_f64().into();
        println!("{line}");
    }
}
