//! Measures how many independent random reads one core makes in a second: the physical limit for a
//! search whose every lookup misses the cache.
//!
//!     cargo run --release --example random_reads -- 180

use std::hint::black_box;
use std::time::Instant;

const READS: u64 = 200_000_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mebibytes: u64 = std::env::args().nth(1).map_or(Ok(180), |text| text.parse())?;
    let bytes = mebibytes << 20;
    let mut memory = memmap2::MmapMut::map_anon(bytes.try_into()?)?;
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    memory.fill(1);

    let started = Instant::now();
    // No address depends on an earlier read, so the processor overlaps as many as it can.
    let place = |read: u64| {
        let mixed = read.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(mixed) * u128::from(bytes)) >> 64) as usize
    };
    let memory = black_box(&memory[..]);
    black_box((0..READS).map(|read| u64::from(memory[place(read)])).sum::<u64>());
    let nanoseconds = started.elapsed().as_nanos() as f64 / READS as f64;
    println!("{mebibytes} MiB: {nanoseconds:.1} ns a read, {:.0} M a second", 1e3 / nanoseconds);
    Ok(())
}
