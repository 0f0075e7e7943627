//! Whatever happens to the cache, the answers stay right.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::program::{Ran, Sandbox, run};

/// Small enough for tables of six tiles, which build in a moment and are stored.
const LIMIT: [&str; 2] = ["--memory-limit", "16MiB"];
const SOLVE: [&str; 3] = ["solve", LIMIT[0], LIMIT[1]];
const BUILD: [&str; 6] = ["tables", "build", "--size", "4x4", LIMIT[0], LIMIT[1]];

static BOARDS: LazyLock<String> =
    LazyLock::new(|| run(&["scramble", "--size", "4x4", "--count", "24", "--seed", "9"], "").out);
static ANSWERS: LazyLock<String> = LazyLock::new(|| run(&SOLVE, &*BOARDS).out);

#[track_caller]
fn assert_right(ran: &Ran) {
    assert_eq!((ran.code, ran.lines().len(), &ran.out), (0, 24, &*ANSWERS), "{}", ran.err);
}

fn listed(sandbox: &Sandbox) -> Vec<PathBuf> {
    let ran = sandbox.run(&["tables", "list"], "");
    ran.out.lines().map(|line| line.split('\t').next().unwrap().into()).collect()
}

#[test]
fn small_boards_write_no_file() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["solve", "8 6 7/2 5 4/3 0 1"], "").out.len(), 32);
    assert_eq!(sandbox.run(&["tables", "build", "--size", "3x3"], "").code, 0);
    assert!(!sandbox.cache().exists());
}

#[test]
fn damaged_tables_are_noticed_and_rebuilt() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&BUILD, "").code, 0);
    let files = listed(&sandbox);
    assert_eq!(files.len(), 4);
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes[50] ^= 4,
        |bytes| bytes.truncate(100),
        |bytes| bytes[14] ^= 1,
        |bytes| bytes.clear(),
    ];
    for first in [0, 2] {
        let originals: Vec<Vec<u8>> = files.iter().map(|file| fs::read(file).unwrap()).collect();
        for ((file, mut bytes), damage) in
            files.iter().zip(originals.clone()).zip(damages.iter().cycle().skip(first))
        {
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        let verified = sandbox.run(&["tables", "verify"], "");
        assert_eq!((verified.code, verified.out.matches("damaged").count()), (4, 4));
        let ran = sandbox.run(&SOLVE, &*BOARDS);
        assert_right(&ran);
        assert_eq!(ran.err.matches("rebuilding").count(), 4, "{}", ran.err);
        assert!(files.iter().map(|file| fs::read(file).unwrap()).eq(originals));
    }
}

#[test]
fn a_killed_build_and_rival_builds_leave_sound_tables() {
    let sandbox = Sandbox::new();
    let mut killed = sandbox.command(&BUILD).spawn().unwrap();
    while fs::read_dir(sandbox.cache()).map_or(0, Iterator::count) < 2 {
        std::thread::yield_now();
    }
    killed.kill().unwrap();
    killed.wait().unwrap();
    let rivals = [(); 2].map(|()| sandbox.command(&BUILD).spawn().unwrap());
    assert_right(&sandbox.run(&SOLVE, &*BOARDS));
    for rival in rivals {
        assert!(rival.wait_with_output().unwrap().status.success());
    }
    assert_eq!(sandbox.run(&["tables", "verify"], "").code, 0);
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_time() {
    // A file in the folder's place stops even root, whom permissions do not.
    let sandbox = Sandbox::new();
    fs::write(sandbox.cache(), "").unwrap();
    let ran = sandbox.run(&SOLVE, &*BOARDS);
    assert_right(&ran);
    assert!(ran.err.contains("tables stay in memory"), "{}", ran.err);
    assert_eq!(sandbox.run(&BUILD, "").code, 4);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_half_written_table() {
    let sandbox = Sandbox::new();
    assert_right(&crate::program::feed(sandbox.limited("-f 100", &SOLVE), &*BOARDS));
    assert_eq!(crate::program::feed(sandbox.limited("-f 100", &BUILD), "").code, 4);
    assert_eq!(sandbox.run(&["tables", "verify"], "").code, 0);
    let mut names = fs::read_dir(sandbox.cache()).unwrap().map(|entry| entry.unwrap().path());
    assert!(names.all(|path| path.extension().unwrap() != "partial"));
}

#[test]
fn clear_removes_only_our_files() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&BUILD, "").code, 0);
    for name in ["Cargo.lock", "mine.v1.table"] {
        fs::write(sandbox.cache().join(name), "keep").unwrap();
    }
    assert_eq!(sandbox.run(&["tables", "clear"], "").code, 0);
    assert_eq!(fs::read_dir(sandbox.cache()).unwrap().count(), 2);
    assert!(listed(&sandbox).is_empty());
}

#[test]
fn a_builder_that_never_finishes_holds_nobody_up() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.cache()).unwrap();
    // This is all that others see of a suspended process.
    let lock = fs::File::create(sandbox.cache().join("4x4.lock")).unwrap();
    lock.lock().unwrap();
    let ran = sandbox.run(&SOLVE, &*BOARDS);
    assert_right(&ran);
    assert_eq!(ran.err.matches("another process is building 4x4 tables").count(), 1, "{ran:?}");
    assert!(ran.err.contains("going on with smaller ones"));

    sandbox.run(&["tables", "clear"], "");
    let lock = fs::File::create(sandbox.cache().join("4x4.lock")).unwrap();
    lock.lock().unwrap();
    let ran = sandbox.run(&BUILD, "");
    assert!(ran.code == 0 && ran.err.contains("waiting for them"), "{ran:?}");
    assert_eq!(listed(&sandbox).len(), 4);
}

#[test]
fn a_weaker_heuristic_than_planned_is_said_once() {
    let easy = "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12\n".repeat(3);
    for (limit, boards) in [("20KiB", &easy), ("1MiB", &*BOARDS)] {
        let ran = run(&["solve", "--memory-limit", limit], boards);
        assert_eq!((ran.code, ran.err.matches("a weaker heuristic").count()), (0, 1), "{ran:?}");
    }
    assert_eq!(run(&["solve"], easy).err, "");
}
