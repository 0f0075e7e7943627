//! Times the reader alone: `cargo run --release --example read_speed`.

use std::time::Instant;

use tilewise::{Error, Goal, Reader, Scrambler, Size};

fn main() -> Result<(), Error> {
    println!("size       layout  ns a board  ns a tile");
    for (side, count) in [(3, 2000), (4, 1000), (100, 2), (1000, 1)] {
        let size = Size::new(side, side)?;
        let boards = Scrambler::new(size, &Goal::Standard, Some(1))?.take(count);
        let lines: String = boards.map(|board| format!("{board}\n")).collect();
        for (layout, between_rows) in [("line", " "), ("slashes", "/"), ("grid", "\n")] {
            let text = lines.replace('/', between_rows);
            let mut best = f64::MAX;
            for _ in 0..(2000 / side).min(50) {
                let start = Instant::now();
                let read = Reader::new(text.as_bytes()).filter(|entry| entry.board.is_ok()).count();
                best = best.min(start.elapsed().as_secs_f64() * 1e9 / count as f64);
                assert_eq!(read, count);
            }
            let per_tile = best / size.cells() as f64;
            println!("{:<9} {layout:>7} {best:>11.0} {per_tile:>10.1}", size.to_string());
        }
    }
    Ok(())
}
