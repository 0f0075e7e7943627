//! The provider's handling of variants, and of another process's lock.

use std::sync::Mutex;

use super::store::{Folder, TableKey};
use super::{Loader, Store, Tables};
use crate::runtime::{Pages, Run, lock};
use crate::{Event, Observer, Size};

#[derive(Default)]
struct Notes(Mutex<Vec<String>>);

impl Observer for Notes {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(text) = event {
            lock(&self.0).push(text.to_string());
        }
    }
}

fn key(number: u64) -> TableKey {
    TableKey::of_a_variant(Size::new(9, 9).unwrap(), "test", [number])
}

/// Asks for a table of 1,000 bytes, and returns whether it had to be built.
fn is_built(tables: &Tables, number: u64, run: &Run) -> bool {
    let (expected, mut is_built) = ([number as u8; 1000], false);
    let build = || {
        is_built = true;
        Pages::copy_of(&expected)
    };
    let content = Loader::new(tables, true, true, run).content(key(number), Some(1000), build);
    assert_eq!(content.unwrap().bytes(), expected);
    is_built
}

#[test]
fn a_variants_table_is_reused_and_stored_once_it_is_needed_twice() {
    let (folder, run) = (tempfile::tempdir().unwrap(), Run::new(&(), 1 << 20, 1));
    let cache = folder.path().join("not yet there");
    let new = || Tables::new(Store::in_folder(&cache));
    let tables = new();
    assert!(is_built(&tables.isolated(), 1, &run) && is_built(&tables, 2, &run));
    assert!(tables.stored(None).unwrap().is_empty());
    assert!(!is_built(&tables.isolated(), 1, &run));
    let stored = tables.stored(Some(&run)).unwrap();
    assert_eq!((stored.len(), stored[0].bytes, &stored[0].damage), (1, 1040, &None));
    assert!(!is_built(&new(), 1, &run) && is_built(&new(), 2, &run));

    std::fs::copy(&stored[0].path, cache.join(key(2).file_name())).unwrap();
    let damaged = tables.stored(Some(&run)).unwrap().into_iter().filter(|it| it.damage.is_some());
    assert_eq!(damaged.count(), 1);
    assert!(is_built(&new(), 2, &run));
    assert_eq!(tables.clear(), Ok(2 * 1040));
}

#[test]
fn the_tables_of_variants_keep_to_their_share_of_the_memory() {
    let (tables, run) = (Tables::default(), Run::new(&(), 20_000, 1));
    let memory = tables.memory_for_a_variant(&run);
    assert!((1..=3).all(|number| is_built(&tables, number, &run)));
    assert_eq!((tables.bytes_held(), tables.memory_for_a_variant(&run)), (2000, memory));
    assert!(memory + tables.bytes_held() <= run.memory);
    assert_eq!([2, 1, 2, 3].map(|it| is_built(&tables, it, &run)), [false, true, false, true]);
}

#[test]
fn a_multi_tile_search_goes_on_while_another_process_builds() {
    let (folder, size) = (tempfile::tempdir().unwrap(), Size::new(4, 4).unwrap());
    let _lock = Folder(folder.path().into()).lock(size).unwrap().unwrap();
    let (tables, notes) = (Tables::new(Store::in_folder(folder.path())), Notes::default());
    let family = tables.multi_tile_family(size, 15);
    tables.best(&family, (1 << 40, u64::MAX), &Run::new(&notes, 1 << 30, 1)).unwrap();
    assert!(lock(&notes.0)[0].ends_with("going on with smaller ones meanwhile"));
    assert!(tables.stored(None).unwrap().is_empty());
}
