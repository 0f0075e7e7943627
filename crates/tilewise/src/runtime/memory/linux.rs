//! What Linux tells of a process's memory: its control group's limits, and what it has mapped.
//!
//! A container, a Slurm job or a systemd unit is a control group. Groups nest like folders, and a
//! limit on any of them holds for the sum of all the processes below it.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The files under a root folder, which is `/` except in tests.
pub(super) struct Linux<'a>(pub &'a Path);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Version {
    One,
    Two,
}

impl Linux<'_> {
    fn about_self(&self, name: &str) -> String {
        read(&self.0.join("proc/self").join(name))
    }

    /// A size in bytes from the process's status, such as `VmSize:`.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix limits the address space"))]
    pub fn status(&self, key: &str) -> Option<u64> {
        field(&self.about_self("status"), key).map(|kib| kib.saturating_mul(1024))
    }

    /// The bytes that the process's control group, and each one above it, still has room for.
    pub fn room_in_groups(&self) -> Option<u64> {
        let (version, top, group) = self.group()?;
        group.ancestors().filter_map(|group| room(version, &top.join(group))).min()
    }

    /// The folder of the topmost group that can be seen, and the way from there to the process's.
    fn group(&self) -> Option<(Version, PathBuf, PathBuf)> {
        let (groups, mounts) = (self.about_self("cgroup"), self.about_self("mountinfo"));
        // Each line is `number:controllers:path`. A machine may use both versions at once.
        let groups = || groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(':'));
        let (version, group) = match groups().find(|(controllers, _)| names_memory(controllers)) {
            Some((_, group)) => (Version::One, group),
            None => (Version::Two, groups().find(|(controllers, _)| controllers.is_empty())?.1),
        };
        let mounts = || mounts.lines().filter_map(|line| mount(version, line));
        let within = |(shown, folder): (String, String)| {
            let way = Path::new(group).strip_prefix(shown).ok()?;
            let descends = way.components().all(|step| step != Component::ParentDir);
            descends.then(|| (folder, way.to_owned()))
        };
        // Some containers mount their own group, and name it as the host does.
        let (folder, way) =
            mounts().find_map(within).or_else(|| Some((mounts().next()?.1, PathBuf::new())))?;
        Some((version, self.0.join(folder.trim_start_matches('/')), way))
    }
}

/// If this line of `mountinfo` is for groups that limit memory: the group it shows, and where.
fn mount(version: Version, line: &str) -> Option<(String, String)> {
    let (place, file_system) = line.split_once(" - ")?;
    let kind = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup", _, options] if names_memory(options) => Version::One,
        ["cgroup2", ..] => Version::Two,
        _ => return None,
    };
    let unescaped = |path: &str| path.replace(r"\040", " ").replace(r"\134", r"\");
    let mut paths = place.split(' ').skip(3).map(unescaped);
    paths.next().zip(paths.next()).filter(|_| kind == version)
}

fn names_memory(list: &str) -> bool {
    list.split(',').any(|name| name == "memory")
}

/// What one group's own limits leave. It has none if their files are missing or say `max`.
fn room(version: Version, group: &Path) -> Option<u64> {
    let limit = |name| read(&group.join(name)).trim().parse::<u64>().ok();
    let stat = read(&group.join("memory.stat"));
    // The group's usage is of no use here: it counts the page cache, which gives way at once.
    let left = |limit: u64, held: [&str; 2]| {
        held.iter().filter_map(|key| field(&stat, key)).fold(limit, u64::saturating_sub)
    };
    let rooms = match version {
        // The second one knows of groups above those that a container can see.
        Version::One => [limit("memory.limit_in_bytes"), field(&stat, "hierarchical_memory_limit")]
            .map(|limit| Some(left(limit?, ["total_rss", "total_shmem"]))),
        Version::Two => {
            let left = |limit| left(limit, ["anon", "shmem"]);
            // Past `high` a process is only slowed, so a full group is no reason to refuse all work.
            let high = limit("memory.high").map(|high| left(high).max(high / 10));
            [limit("memory.max").map(left), high]
        }
    };
    rooms.into_iter().flatten().min()
}

/// Empty if it cannot be read.
fn read(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

/// The number after `key`, in a text with one key on each line.
fn field(text: &str, key: &str) -> Option<u64> {
    let mut lines = text.lines().map(str::split_whitespace);
    lines
        .find_map(|mut words| words.next().filter(|&word| word == key).and(words.next()))?
        .parse()
        .ok()
}
