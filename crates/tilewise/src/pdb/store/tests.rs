use std::fs;
use std::sync::Once;

use super::*;
use crate::pdb::Tables;
use crate::runtime::atomic_file;
use crate::{Event, Observer};

const CONTENT: &[u8] = b"the content of a table";

fn key() -> TableKey {
    TableKey::Automaton(Size::new(4, 3).unwrap(), 9)
}

fn run(observer: &dyn Observer) -> Run<'_> {
    Run::new(observer, 1 << 20, 1)
}

fn names(store: &Store) -> Vec<String> {
    store.folder.as_ref().unwrap().names().unwrap().collect()
}

/// Asks the function whether to cancel, which a write does before each block.
struct Meanwhile<F>(F);

impl<F: Fn() -> bool + Sync> Observer for Meanwhile<F> {
    fn event(&self, _: &Event<'_>) {}

    fn cancelled(&self) -> bool {
        self.0()
    }
}

#[test]
fn a_file_has_the_same_bytes_on_every_platform() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::in_folder(folder.path());
    store.write(key(), b"", &run(&())).unwrap().unwrap();
    let fields = b"TILEWISE\x01\0\0\0\x02\x04\x03\0\x09\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";
    let published_hash_of_nothing = 0x2d06_8005_38d3_94c2_u64.to_le_bytes();
    let file = fs::read(folder.path().join("4x3-automaton-9.v1.table")).unwrap();
    assert_eq!(file, [fields.as_slice(), &published_hash_of_nothing].concat());
}

#[test]
fn two_writers_without_a_lock_both_succeed() {
    let folder = tempfile::tempdir().unwrap();
    let (store, once) = (Store::in_folder(folder.path()), Once::new());
    let rival = Meanwhile(|| {
        once.call_once(|| store.write(key(), CONTENT, &run(&())).unwrap().unwrap());
        false
    });
    store.write(key(), CONTENT, &run(&rival)).unwrap().unwrap();
    let stored = store.read(key(), None, &run(&())).unwrap();
    assert_eq!((stored.bytes(), names(&store)), (CONTENT, vec![key().file_name()]));
}

#[test]
fn what_a_killed_writer_left_goes_with_the_next_write_or_clear() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::in_folder(folder.path());
    let leave = || drop(atomic_file::partial(&store.path(key())).unwrap().keep().unwrap());
    leave();
    store.write(key(), CONTENT, &run(&())).unwrap().unwrap();
    assert_eq!(names(&store), [key().file_name()]);
    leave();
    assert_eq!(
        Tables::new(Store::in_folder(folder.path())).clear(),
        Ok((HEADER + CONTENT.len()) as u64)
    );
    assert!(names(&store).is_empty());
}

#[test]
fn a_lock_is_busy_until_its_holder_lets_go() {
    let folder = tempfile::tempdir().unwrap();
    let (store, size) = (Folder(folder.path().into()), Size::new(4, 3).unwrap());
    let held = store.lock(size).unwrap().unwrap();
    assert_eq!(store.lock(size).err(), Some(Busy(folder.path())));
    drop(held);
    assert!(store.lock(size).unwrap().is_some());
}

#[cfg(unix)]
#[test]
fn a_lock_file_that_can_only_be_read_still_serves() {
    let folder = tempfile::tempdir().unwrap();
    let (store, size) = (Folder(folder.path().into()), Size::new(4, 3).unwrap());
    // It stands for another user's file. Even root cannot open a folder for writing.
    fs::create_dir(store.lock_path(size)).unwrap();
    assert_eq!(store.check_writable(size), Ok(()));
    assert!(store.lock(size).unwrap().is_some());
}
