//! How much memory the process can really get.

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Assumed where the system does not tell.
const FALLBACK: u64 = 2 << 30;

/// Address space that a thread takes before it stores anything: its stack, and glibc's arena.
#[cfg(unix)]
const THREAD_ADDRESS_SPACE: u64 = 68 << 20;

/// The bytes that a run may use, given the limit that the user asked for, if any.
///
/// The default is four fifths of what is free, so that the rest of the machine keeps working.
/// A request is never granted beyond that, or the system would end the process.
pub(crate) fn budget(requested: Option<u64>, threads: usize) -> u64 {
    let free = free(threads);
    requested.map_or(free / 5 * 4, |bytes| bytes.min(free / 10 * 9))
}

/// The least of the machine's available memory, the control group's, and `ulimit -v` and `-d`.
fn free(threads: usize) -> u64 {
    let Ok(mut system) = System::new() else { return FALLBACK.min(address_space(0, threads)) };
    system.refresh_memory();
    let mut free = Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(FALLBACK);
    let mut mapped = 0;
    if let Ok(pid) = sysinfo::get_current_pid() {
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        if let Some(process) = system.process(pid) {
            mapped = process.virtual_memory();
            // The group's own "free" counts the page cache as used, though it gives way at once.
            for group in [process.cgroup_limits(), system.cgroup_limits()].into_iter().flatten() {
                free = free.min(group.total_memory.saturating_sub(group.rss));
            }
        }
    }
    free.min(address_space(mapped, threads))
}

#[cfg(unix)]
fn address_space(mapped: u64, threads: usize) -> u64 {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    let Some(limit) = limits.into_iter().flatten().min() else { return u64::MAX };
    let left = limit.saturating_sub(mapped);
    // Where there is no room for an arena for each thread, glibc shares the ones it has.
    left.saturating_sub(threads as u64 * THREAD_ADDRESS_SPACE).max(left / 4)
}

#[cfg(not(unix))]
fn address_space(_mapped: u64, _threads: usize) -> u64 {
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
