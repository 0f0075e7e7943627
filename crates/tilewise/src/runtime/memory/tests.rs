use std::fs;

use super::*;

const V1: &str =
    "40 36 0:36 / /sys/fs/cgroup/memory rw,relatime shared:9 - cgroup cgroup rw,memory";
const V2: &str = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate";

/// How version 1 writes that there is no limit.
const NO_LIMIT: &str = "9223372036854771712\n";

/// The room on a machine with these groups and mounts, and these files under `/sys/fs/cgroup`.
fn room(groups: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
    let root = tempfile::tempdir().unwrap();
    let write = |folder: &str, (name, text): (&str, &str)| {
        let file = root.path().join(folder).join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    };
    write("proc/self", ("cgroup", groups));
    write("proc/self", ("mountinfo", &format!("24 1 8:1 / / rw - ext4 /dev/sda1 rw\n{mounts}\n")));
    files.iter().for_each(|&file| write("sys/fs/cgroup", file));
    Linux(root.path()).room_in_groups()
}

#[test]
fn in_a_container_the_page_cache_is_free_and_shared_memory_is_not() {
    let stat = ("memory.stat", "anon_thp 64\nanon 100\nfile 850\nshmem 50\n");
    let files = [("memory.max", "1000\n"), ("memory.current", "950\n"), stat];
    assert_eq!(room("0::/\n", V2, &files), Some(850));
    assert_eq!(room("0::/\n", V2, &files[..1]), Some(1000));
    assert_eq!(room("0::/\n", V2, &[("memory.max", "max\n"), stat]), None);
    assert_eq!(room("0::/\n", V2, &[("memory.max", "120\n"), stat]), Some(0));
}

#[test]
fn a_jobs_limit_is_shared_with_its_other_tasks() {
    let files = [
        ("job_7/memory.max", "1000\n"),
        ("job_7/memory.stat", "anon 700\n"),
        ("job_7/step_0/memory.max", "900\n"),
        ("job_7/step_0/memory.stat", "anon 10\n"),
        ("job_7/step_0/task_0/memory.max", "max\n"),
    ];
    assert_eq!(room("0::/job_7/step_0/task_0\n", V2, &files), Some(300));
    // A group has no memory files unless its parent hands the controller down.
    assert_eq!(room("0::/job_7/step_1/task_0\n", V2, &files), Some(300));
    assert_eq!(room("0::/job_70\n", V2, &files), None);
}

#[test]
fn a_limit_that_only_slows_counts_too_but_leaves_some_room() {
    let holding = |stat| {
        let limits = [("a/memory.max", "2000\n"), ("a/memory.high", "1000\n")];
        room("0::/a\n", V2, &[limits[0], limits[1], ("a/memory.stat", stat)])
    };
    assert_eq!(["anon 200", "anon 1200", "anon 1990"].map(holding), [800, 100, 10].map(Some));
}

#[test]
fn version_1_counts_where_a_machine_has_both() {
    let mounts = format!("{V2}\n37 36 0:33 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n{V1}");
    let files = [
        ("memory/memory.limit_in_bytes", NO_LIMIT),
        ("memory/job/memory.limit_in_bytes", "1000\n"),
        ("memory/job/memory.stat", "rss 0\ntotal_cache 600\ntotal_rss 300\ntotal_shmem 20\n"),
        ("memory/job/step/memory.limit_in_bytes", NO_LIMIT),
    ];
    assert_eq!(room("5:cpu:/\n4:memory:/job/step\n0::/\n", &mounts, &files), Some(680));
}

#[test]
fn a_container_may_see_only_its_own_group() {
    let files = [
        ("memory/memory.limit_in_bytes", NO_LIMIT),
        ("memory/memory.stat", "hierarchical_memory_limit 1000\ntotal_rss 100\n"),
        ("memory/unit/memory.limit_in_bytes", "500\n"),
    ];
    let own = V1.replace(" / ", r" /pod:a\134x2db ");
    assert_eq!(room(r"4:memory:/pod:a\x2db", &own, &files), Some(900));
    assert_eq!(room(r"4:memory:/pod:a\x2db/unit", &own, &files), Some(500));
    assert_eq!(room("4:memory:/elsewhere", &own, &files), Some(900));
    assert_eq!(room("4:memory:/../memory/unit", V1, &files), Some(900));
}

#[test]
fn without_groups_there_is_no_limit() {
    assert_eq!(room("", V2, &[("memory.max", "1000\n")]), None);
    assert_eq!(room("0::/\n", "", &[]), None);
}

#[cfg(target_os = "linux")]
#[test]
fn the_status_gives_what_is_mapped() {
    let pages = crate::runtime::Pages::zeroed(64 << 20).unwrap();
    let [all, data] = ["VmSize:", "VmData:"].map(|key| Linux(Path::new("/")).status(key).unwrap());
    assert!(all.min(data) >= pages.bytes().len() as u64);
}

#[test]
fn a_run_gets_a_share_of_what_is_free() {
    assert_eq!(share(1000, u64::MAX, None, 8), (800, 8));
    assert_eq!(share(1000, u64::MAX, Some(850), 8), (850, 8));
    assert_eq!(share(1000, u64::MAX, Some(5000), 8), (900, 8));
}

#[test]
fn threads_and_memory_fit_in_the_address_space_together() {
    for space in [200 << 20, 1 << 30, 6 << 30] {
        let (memory, threads) = share(u64::MAX, space, None, 64);
        assert!(memory + (2 * threads as u64 - 1) * THREAD_ADDRESS_SPACE <= space);
        assert!(memory >= space / 4);
    }
}

#[test]
fn the_pages_of_other_programs_are_not_free() {
    // A Mac with 16 GB: 9 in programs, 2 wired and 1 compressed. It calls all but those 3 available.
    assert_eq!(unused(16, 9 + 2 + 1, 13), Some(4));
    assert_eq!(unused(16, 17, 13), Some(0));
    assert_eq!(unused(16, 6, 10), Some(10));
    assert_eq!(unused(16, 16, 0), None);
}

#[test]
fn a_windows_job_limits_each_process_and_their_sum() {
    let room = |process_limit, job_limit| {
        job::JobObject { process_limit, job_limit, own: 100, others: 300 }.room()
    };
    assert_eq!(room(None, None), u64::MAX);
    assert_eq!(room(Some(1000), None), 900);
    assert_eq!(room(None, Some(1000)), 600);
    assert_eq!([500, 800].map(|each| room(Some(each), Some(1000))), [400, 600]);
    assert_eq!(room(None, Some(350)), 0);
}
