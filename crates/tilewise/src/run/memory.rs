//! How much memory the process can really get.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system does not tell.
const FALLBACK: u64 = 2 << 30;

/// Address space that a thread takes before it stores anything: its stack, and glibc's arena.
const THREAD_ADDRESS_SPACE: u64 = 68 << 20;

/// The bytes and the threads that a run may use, given those that were asked for.
///
/// The default is four fifths of the free memory, so that the rest of the machine keeps working.
/// No request is granted beyond what is there, or the system would end the process.
pub(crate) fn budget(memory: Option<u64>, threads: usize) -> (u64, usize) {
    let (free, mapped) = free_and_mapped().unwrap_or((FALLBACK, 0));
    let space = address_space().saturating_sub(mapped);
    // Threads get at most half of it. In a batch, each may start another to build a table.
    let others = (threads as u64 - 1).min(space / 2 / (2 * THREAD_ADDRESS_SPACE));
    let for_threads = (2 * others + 1) * THREAD_ADDRESS_SPACE;
    // Where there is no room for another arena, glibc shares the one it has.
    let free = free.min(space.saturating_sub(for_threads).max(space / 4));
    (memory.map_or(free / 5 * 4, |bytes| bytes.min(free / 10 * 9)), others as usize + 1)
}

/// The lesser of the machine's available memory and the control group's, and the address space
/// that this process has taken.
fn free_and_mapped() -> Option<(u64, u64)> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let mut free = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
    let pid = sysinfo::get_current_pid().ok()?;
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    let process = system.process(pid);
    // The group's own "free" counts the page cache as used, though it gives way at once.
    let groups = [process.and_then(Process::cgroup_limits), system.cgroup_limits()];
    for group in groups.into_iter().flatten() {
        free = free.min(group.total_memory.saturating_sub(group.rss));
    }
    Some((free, process.map_or(0, Process::virtual_memory)))
}

/// The lesser of `ulimit -v` and `ulimit -d`.
#[cfg(unix)]
fn address_space() -> u64 {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().unwrap_or(u64::MAX)
}

#[cfg(not(unix))]
fn address_space() -> u64 {
    u64::MAX
}

/// A number of bytes for a message: `1.5 GiB`.
pub(crate) fn bytes_text(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
    let value = bytes as f64 / (1u64 << (10 * power)) as f64;
    let decimals = usize::from(power > 0 && value < 10.0);
    format!("{value:.decimals$} {unit}")
}
