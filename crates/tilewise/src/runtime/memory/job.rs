//! What Windows tells of the job object that a process is in, as in a container or a cluster's task.
//!
//! A job can limit the memory that each of its processes commits, and the sum over all of them.

/// All in bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct JobObject {
    pub process_limit: Option<u64>,
    pub job_limit: Option<u64>,
    /// What this process has committed, and what the job's other processes have.
    pub own: u64,
    pub others: u64,
}

impl JobObject {
    /// The bytes that this process can still commit.
    pub fn room(self) -> u64 {
        let shared = self.job_limit.map(|limit| limit.saturating_sub(self.others));
        let least = shared.into_iter().chain(self.process_limit).min();
        least.map_or(u64::MAX, |limit| limit.saturating_sub(self.own))
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod system {
    use std::ptr::null_mut;

    use windows_sys::Win32::Foundation::CloseHandle;
    use windows_sys::Win32::System::JobObjects::{
        JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JOBOBJECTINFOCLASS, JobObjectBasicProcessIdList,
        JobObjectExtendedLimitInformation, QueryInformationJobObject,
    };
    use windows_sys::Win32::System::ProcessStatus::{
        K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS,
    };
    use windows_sys::Win32::System::Threading::{OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION};

    use super::JobObject;

    /// A `JOBOBJECT_BASIC_PROCESS_ID_LIST` with room for its list.
    #[repr(C)]
    struct Processes {
        assigned: u32,
        listed: u32,
        ids: [usize; 1024],
    }

    impl JobObject {
        /// The job of this process. Outside any job, it has no limits.
        pub fn own() -> Self {
            let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
            // SAFETY: that is the structure of this class.
            unsafe { query(JobObjectExtendedLimitInformation, &mut limits) };
            let flags = limits.BasicLimitInformation.LimitFlags;
            let limit = |flag, bytes: usize| (flags & flag != 0).then_some(bytes as u64);
            let job_limit = limit(JOB_OBJECT_LIMIT_JOB_MEMORY, limits.JobMemoryLimit);
            let mut processes = Processes { assigned: 0, listed: 0, ids: [0; _] };
            if job_limit.is_some() {
                // SAFETY: that is the structure of this class.
                unsafe { query(JobObjectBasicProcessIdList, &mut processes) };
            }
            let ids = processes.ids.iter().take(processes.listed as usize).map(|&id| id as u32);
            Self {
                process_limit: limit(JOB_OBJECT_LIMIT_PROCESS_MEMORY, limits.ProcessMemoryLimit),
                job_limit,
                own: committed(std::process::id()),
                others: ids.filter(|&id| id != std::process::id()).map(committed).sum(),
            }
        }
    }

    /// Fills in `answer` for the job of this process, or leaves it as it is if there is none.
    ///
    /// # Safety
    ///
    /// `T` has the layout that Windows writes for `class`.
    unsafe fn query<T>(class: JOBOBJECTINFOCLASS, answer: &mut T) {
        let (answer, bytes) = (std::ptr::from_mut(answer).cast(), size_of::<T>() as u32);
        // SAFETY: Windows writes at most `bytes` to `answer`. A null handle means the caller's job.
        unsafe { QueryInformationJobObject(null_mut(), class, answer, bytes, null_mut()) };
    }

    /// The bytes that a process has committed, or 0 if Windows does not tell.
    fn committed(id: u32) -> u64 {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: the handle is used only while it is open, and `counters` has the size that is given.
        unsafe {
            let process = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id);
            if !process.is_null() {
                let bytes = size_of_val(&counters) as u32;
                K32GetProcessMemoryInfo(process, &raw mut counters, bytes);
                CloseHandle(process);
            }
        }
        counters.PagefileUsage as u64
    }
}
