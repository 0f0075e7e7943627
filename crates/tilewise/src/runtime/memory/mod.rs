//! How much memory the process can really get.

#[cfg(any(windows, test))]
mod job;
mod linux;
#[cfg(test)]
mod tests;

use std::path::Path;

use linux::Linux;

use crate::{Code, Failure};

/// So many bytes are not held against a limit. They are less than the program itself takes.
pub(crate) const UNCOUNTED: u64 = 4 << 20;

/// Assumed where the system does not tell.
const FALLBACK: u64 = 2 << 30;

/// Address space that a thread takes before it stores anything: its stack, and glibc's arena.
const THREAD_ADDRESS_SPACE: u64 = 68 << 20;

/// The bytes and the threads that a run may use, given those that were asked for, and what set the
/// bytes if the caller did not.
///
/// The default is four fifths of the free memory, so that the rest of the machine keeps working.
/// No request is granted beyond what is there, or the system would end the process.
pub(crate) fn budget(memory: Option<u64>, threads: usize) -> (u64, usize, Option<&'static str>) {
    let ((free, source), (space, ulimit)) = (free(), address_space());
    let (bytes, cores) = share(free, space, memory, threads);
    let source = if bytes < share(free, u64::MAX, memory, threads).0 { ulimit } else { source };
    (bytes, cores, Some(source).filter(|_| memory != Some(bytes)))
}

/// For work that has no memory limit of its own: fails if the system would end the process for
/// taking so many more `bytes`.
#[inline]
pub(crate) fn ensure(bytes: u64) -> Result<(), Failure> {
    if bytes <= UNCOUNTED {
        return Ok(());
    }
    // What reading a board has freed is still mapped, so only the allocator knows that it is there.
    let is_spare = || {
        let mut block = Vec::<u8>::new();
        let is_granted = block.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).is_ok();
        std::hint::black_box(block);
        is_granted
    };
    let (left, source) = room();
    if bytes <= left || bytes <= free().0 && is_spare() {
        return Ok(());
    }
    let (bytes, left) = (bytes_text(bytes), bytes_text(left));
    let cause = format!("this board needs {bytes} more memory, and {source} leaves {left}");
    Err(Failure::new(Code::MemoryLimit, cause))
}

/// The bytes that one step may take, under a `limit`. The system is asked only for work that `needs` many.
pub(crate) fn within(limit: Option<u64>, needs: u64) -> u64 {
    limit.unwrap_or(u64::MAX).min(if needs > UNCOUNTED { room().0 } else { u64::MAX })
}

/// The most bytes that the process can still take, and what sets them.
fn room() -> (u64, &'static str) {
    free().min(address_space())
}

/// The same, without regard to its address space.
fn free() -> (u64, &'static str) {
    let in_groups = linux().as_ref().and_then(Linux::room_in_groups).unwrap_or(u64::MAX);
    let machine = (available().unwrap_or(FALLBACK), "the machine's free memory");
    #[cfg(windows)]
    let machine = machine.min((job::JobObject::own().room(), "the job object"));
    machine.min((in_groups, "the container"))
}

fn linux() -> Option<Linux<'static>> {
    cfg!(target_os = "linux").then_some(Linux(Path::new("/")))
}

/// The budget, where `free` bytes of memory and `space` bytes of address space are left.
fn share(free: u64, space: u64, memory: Option<u64>, threads: usize) -> (u64, usize) {
    // Threads get at most half of it. In a batch, each may start another to build a table.
    let others = (threads as u64 - 1).min(space / 2 / (2 * THREAD_ADDRESS_SPACE));
    let for_threads = (2 * others + 1) * THREAD_ADDRESS_SPACE;
    // Where there is no room for another arena, glibc shares the one it has.
    let free = free.min(space.saturating_sub(for_threads).max(space / 4));
    (memory.map_or(free / 5 * 4, |bytes| bytes.min(free / 10 * 9)), others as usize + 1)
}

/// The machine's available memory. `sysinfo` says 0 where it cannot find out.
#[cfg(any(unix, windows))]
fn available() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, System};
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    unused(system.total_memory(), system.used_memory(), system.available_memory())
}

/// The memory that no program holds. What macOS calls `available` includes other programs' pages,
/// which it would compress or swap out, but those are also `used`. Elsewhere the two figures agree.
#[cfg(any(unix, windows))]
fn unused(total: u64, used: u64, available: u64) -> Option<u64> {
    (available > 0).then(|| available.min(total.saturating_sub(used)))
}

#[cfg(not(any(unix, windows)))]
fn available() -> Option<u64> {
    None
}

/// The least that `ulimit -v` and `ulimit -d` leave, and which that is. Beyond it an allocation
/// ends the process.
#[cfg(unix)]
pub(crate) fn address_space() -> (u64, &'static str) {
    use rustix::process::{Resource, getrlimit};
    // Each counts other mappings, whose size Linux tells.
    let mapped = |key| linux().and_then(|linux| linux.status(key)).unwrap_or(0);
    let left = |(resource, key, name)| {
        Some((getrlimit(resource).current?.saturating_sub(mapped(key)), name))
    };
    let limits = [(Resource::As, "VmSize:", "ulimit -v"), (Resource::Data, "VmData:", "ulimit -d")];
    limits.into_iter().filter_map(left).min().unwrap_or((u64::MAX, ""))
}

#[cfg(not(unix))]
pub(crate) fn address_space() -> (u64, &'static str) {
    (u64::MAX, "")
}

/// A number of bytes for a message: `1.5 GiB`.
pub(crate) fn bytes_text(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
    let value = bytes as f64 / (1u64 << (10 * power)) as f64;
    let decimals = usize::from(power > 0 && value < 10.0);
    format!("{value:.decimals$} {unit}")
}
