//! The most memory that this process has had resident, as the system measures it.

use std::io;

/// Linux's `getrusage` would also count what the parent process held before it started this one.
#[cfg(target_os = "linux")]
pub fn bytes() -> io::Result<u64> {
    let Ok(status) = std::fs::read_to_string("/proc/self/status") else { return of_getrusage() };
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|kib| kib.trim().parse::<u64>().ok())
        .map_or_else(of_getrusage, |kib| Ok(kib << 10))
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn bytes() -> io::Result<u64> {
    of_getrusage()
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn of_getrusage() -> io::Result<u64> {
    // SAFETY: zeros are valid for every field of `rusage`, and the call only writes to it.
    let (result, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::getrusage(libc::RUSAGE_SELF, &raw mut usage), usage)
    };
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    (result == 0).then(|| usage.ru_maxrss as u64 * unit).ok_or_else(io::Error::last_os_error)
}

#[cfg(windows)]
#[allow(unsafe_code)]
pub fn bytes() -> io::Result<u64> {
    use windows_sys::Win32::System::ProcessStatus::{
        GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS,
    };
    use windows_sys::Win32::System::Threading::GetCurrentProcess;

    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: a process's handle to itself is always valid, and the call writes at most `size` bytes.
    let result = unsafe { GetProcessMemoryInfo(GetCurrentProcess(), &raw mut counters, size) };
    (result != 0).then(|| counters.PeakWorkingSetSize as u64).ok_or_else(io::Error::last_os_error)
}
