//! Tables against plain searches that share no code with them.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::build::build;
use super::layout::Layout;
use super::masks::MaskTable;
use super::pattern::{Pattern, PatternTable};
use super::table_set::TableSet;
use super::tier::AdditiveTier;
use crate::model::cell_set::{below, members};
use crate::pdb::automaton::Automaton;
use crate::pdb::open_cells::OpenCells;
use crate::pdb::store::Store;
use crate::pdb::{Loader, Tables};
use crate::runtime::Run;
use crate::{Metric, Move, Size};

/// A size, and after it the cells of any walls: `4x4 5 6`.
fn open_cells(text: &str) -> OpenCells {
    let mut words = text.split(' ');
    let size = words.next().unwrap().parse().unwrap();
    OpenCells { size, walls: words.map(|cell| 1 << cell.parse::<u32>().unwrap()).sum() }
}

fn table(size: &str, blank_home: usize, homes: &[usize], threads: usize) -> PatternTable {
    let homes = homes.iter().map(|home| 1 << home).sum();
    let (pattern, run) = (
        Pattern { open_cells: open_cells(size), blank_home, homes },
        Run::new(&(), 1 << 30, threads),
    );
    let layout = Arc::new(Layout::new(pattern.open_cells, pattern.tiles(), &run).unwrap());
    PatternTable::new(pattern, layout.clone(), build(pattern, &layout, "", &run).unwrap().into())
}

/// For each arrangement of the pattern's tiles and the blank (last), the fewest moves of them.
fn plain_distances(pattern: Pattern) -> HashMap<Vec<usize>, usize> {
    let goal: Vec<usize> = members(pattern.homes).chain([pattern.blank_home]).collect();
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((cells, distance)) = queue.pop_front() {
        if distances.contains_key(&cells) {
            continue;
        }
        let blank = cells.len() - 1;
        for to in Move::ALL
            .into_iter()
            .filter_map(|step| pattern.open_cells.neighbour(cells[blank], step))
        {
            let mut next = cells.clone();
            next[blank] = to;
            match cells.iter().position(|&cell| cell == to) {
                Some(tile) => {
                    next[tile] = cells[blank];
                    queue.push_back((next, distance + 1));
                }
                None => queue.push_front((next, distance)),
            }
        }
        distances.insert(cells, distance);
    }
    distances
}

fn check_table(table: &PatternTable) {
    let Pattern { open_cells: OpenCells { size, .. }, blank_home, homes } = table.pattern;
    for (cells, distance) in plain_distances(table.pattern) {
        let mut board = vec![blank_home as u32; size.cells()];
        members(homes).zip(&cells).for_each(|(home, &cell)| board[cell] = home as u32);
        assert_eq!(table.measure(&board, cells[cells.len() - 1]).1, distance, "{size} {cells:?}");
    }
}

#[test]
fn pattern_distances_equal_a_plain_search() {
    let patterns: [(&str, usize, &[usize]); 8] = [
        ("4x4 5 6", 15, &[0, 1, 4, 14]),
        ("3x4 4 9", 11, &[0, 7, 10]),
        ("6x6 0 7 20 21 34", 35, &[1, 28]),
        ("3x3", 4, &[0, 1, 2, 3, 8]),
        ("3x4", 0, &[1, 3, 4, 11]),
        ("2x5", 3, &[0, 1, 2, 5, 9]),
        ("5x5", 12, &[7, 24]),
        ("6x6", 35, &[29, 34]),
    ];
    for (size, blank_home, homes) in patterns {
        check_table(&table(size, blank_home, homes, 2));
    }
}

#[test]
fn every_move_mask_agrees_with_a_plain_search() {
    let patterns: [(&str, usize, &[usize]); 6] = [
        ("3x3", 8, &[0, 1, 2, 3, 4, 5, 6]),
        ("3x3", 4, &[0, 1, 2, 3, 8]),
        ("4x4 5 6", 15, &[0, 1, 4, 14]),
        ("3x4", 0, &[1, 3, 4, 11]),
        ("2x5", 3, &[0, 1, 2, 5, 9]),
        ("5x5", 12, &[7, 23, 24]),
    ];
    for (size, blank_home, homes) in patterns {
        let table = Arc::new(table(size, blank_home, homes, 1));
        let (open_cells, distances) = (table.pattern.open_cells, plain_distances(table.pattern));
        let masks = MaskTable::new(table, &Run::new(&(), 1 << 30, 2)).unwrap();
        for (cells, distance) in &distances {
            let (tiles, blank) = (&cells[..homes.len()], cells[homes.len()]);
            let index = tiles.iter().rfold(0, |index, cell| index * open_cells.size.cells() + cell);
            for (tile, way) in (0..tiles.len()).flat_map(|tile| Move::ALL.map(|way| (tile, way))) {
                if open_cells.neighbour(tiles[tile], way) == Some(blank) {
                    let mut next = cells.clone();
                    next.swap(tile, homes.len());
                    let lowers = masks.mask(index as u32) >> (4 * tile + way as usize) & 1 == 1;
                    assert_eq!(lowers, distances[&next] < *distance, "{size} {cells:?} {way:?}");
                }
            }
        }
    }
}

/// A release wrote these files. They never change: every later release must open them.
#[test]
fn files_of_format_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["3x4-pattern-0-36.v1.table", "3x4-automaton-14.v1.table"] {
        std::fs::copy(format!("tests/format-1/{name}"), folder.path().join(name)).unwrap();
    }
    let (tables, run) = (Tables::new(Store::in_folder(folder.path())), Run::new(&(), 1 << 30, 1));
    let loader = &mut Loader::new(&tables, true, false, &run);
    let pattern = Pattern { open_cells: open_cells("3x4"), blank_home: 0, homes: 0x36 };
    check_table(&TableSet::new(vec![pattern]).unwrap().load(loader).unwrap()[0]);
    let content = &std::fs::read("tests/format-1/3x4-automaton-14.v1.table").unwrap()[40..];
    assert!(Automaton::from_bytes(pattern.open_cells, content).is_some());
    assert_eq!(Automaton::load(pattern.open_cells, 14, loader).unwrap().to_bytes(), content);
}

/// Stored files hold these bits, so a change here needs a new format version.
#[test]
fn stored_content_is_pinned_and_independent_of_threads() {
    let hash = twox_hash::XxHash3_64::oneshot;
    for threads in [1, 3] {
        assert_eq!(
            hash(table("4x4", 0, &[1, 2, 3, 4, 5, 6], threads).bits.bytes()),
            3469841651122952358
        );
    }
    let walled = table("4x4 5", 15, &[0, 1, 4, 14], 1);
    assert_eq!(
        format!("{} {:x}", walled.pattern.key().file_name(), hash(walled.bits.bytes())),
        "4x4-variant-8600f4de285660f96bae4700b05fc2a0.v1.table 4e2a307d7dc8e05c"
    );
    let automaton = Automaton::build(open_cells("4x4"), 1 << 14, &Run::new(&(), 1 << 30, 1));
    assert_eq!(hash(&automaton.unwrap().to_bytes()), 11389211426305309525);
}

#[test]
fn the_automaton_keeps_each_first_shortest_path_and_prunes_others() {
    let size: Size = "3x3".parse().unwrap();
    let automaton = Automaton::build(size.into(), 1 << 15, &Run::new(&(), 1 << 30, 1)).unwrap();
    for blank in [0, 1, 4] {
        let start: [u8; 9] = std::array::from_fn(|cell| cell as u8);
        let mut depths = HashMap::from([(start, 0)]);
        let mut queue = VecDeque::from([(start, blank, automaton.transitions().start(blank))]);
        while let Some((board, blank, state)) = queue.pop_front() {
            for step in Move::ALL {
                let Some(to) = size.neighbour(blank, step) else {
                    assert_eq!(automaton.transitions().after(state, step), None);
                    continue;
                };
                let (mut next, depth) = (board, depths[&board] + 1);
                next.swap(blank, to);
                if let Entry::Vacant(new) = depths.entry(next) {
                    new.insert(depth);
                    queue.push_back((
                        next,
                        to,
                        automaton.transitions().after(state, step).unwrap(),
                    ));
                } else {
                    assert!(depth > 10 || automaton.transitions().after(state, step).is_none());
                }
            }
        }
        assert_eq!(depths.len(), 181_440);
    }
}

#[test]
fn every_view_of_every_tier_covers_each_tile_once() {
    let sizes = (2..=18)
        .flat_map(|width| (2..=36 / width).map(move |height| Size::new(width, height).unwrap()));
    for size in sizes {
        for blank_home in [size.cells() - 1, size.cells() / 2] {
            let tiers = AdditiveTier::all(size.into(), blank_home);
            assert!(tiers[0].tables.cost.peak < 8 << 20, "{size}");
            for view in tiers.iter().flat_map(|tier| &tier.views) {
                let (turn, patterns) = (view[0].0, Vec::from_iter(view.iter().map(|it| it.1)));
                let cells = patterns.iter().map(|pattern| pattern.homes).sum::<u64>();
                assert_eq!(cells + (1 << turn.cell(size, blank_home)), below(size.cells()));
                assert_eq!(
                    patterns.iter().map(|pattern| pattern.tiles()).sum::<usize>(),
                    size.cells() - 1
                );
            }
        }
    }
}

#[test]
fn a_stored_automaton_with_an_illegal_move_is_refused() {
    let size: Size = "4x3".parse().unwrap();
    let bytes =
        Automaton::build(size.into(), 1 << 13, &Run::new(&(), 1 << 30, 1)).unwrap().to_bytes();
    assert_eq!(Automaton::from_bytes(size.into(), &bytes).unwrap().to_bytes(), bytes);
    assert!(Automaton::from_bytes(size.transposed().into(), &bytes).is_none());
    assert!(Automaton::from_bytes(open_cells("4x3 5"), &bytes).is_none());
    for transition in size.cells()..bytes.len() / 4 - 4 {
        let mut from_another_cell = bytes.clone();
        from_another_cell[4 * transition] ^= 4;
        assert!(Automaton::from_bytes(size.into(), &from_another_cell).is_none());
    }
}

#[test]
fn a_batch_loads_stored_tables_that_no_one_board_has_time_for() {
    let (folder, size) = (tempfile::tempdir().unwrap(), "4x4".parse().unwrap());
    let tables = || Tables::new(Store::in_folder(folder.path()));
    let (built, mut run) = (tables(), Run::new(&(), 16 << 20, 1));
    built.build(Metric::Single, size, 15, &run).unwrap().unwrap();

    let (fresh, stored) = (tables(), built.bytes_held());
    let family = fresh.family(size, 15).unwrap();
    fresh.best(&family, (0, 0), &run).unwrap();
    family.policy.searched(1 << 20);
    // Far too little to load them in.
    run = Run::new(&(), 16 << 20, 1);
    run.time_limit = Some(std::time::Duration::from_micros(10));
    assert!(fresh.best(&family, (0, u64::MAX), &run).unwrap().0.bytes < stored);
    run.boards_to_come = 10_000_000;
    assert_eq!(fresh.best(&family, (0, u64::MAX), &run).unwrap().0.bytes, stored);
}

/// Node counts, and the names of stored tables, follow from these views. A tier for which no
/// search exists would be missing here.
#[test]
fn every_shape_and_blank_cell_has_the_released_tiers() {
    let sizes = (2..=18)
        .flat_map(|width| (2..=36 / width).map(move |height| Size::new(width, height).unwrap()));
    let (mut text, mut count) = (String::new(), 0);
    for size in sizes {
        for tier in
            (0..size.cells()).flat_map(|blank_home| AdditiveTier::all(size.into(), blank_home))
        {
            for view in &tier.views {
                let (turn, patterns) = (view[0].0, view.iter().map(|it| it.1));
                let cells: Vec<_> = (0..size.cells()).map(|cell| turn.cell(size, cell)).collect();
                text += &format!("{size} {cells:?}");
                for Pattern { open_cells: OpenCells { size, .. }, blank_home, homes } in patterns {
                    text += &format!(" {size} {blank_home} {homes}");
                }
                text.push(';');
            }
            text.push('\n');
            count += 1;
        }
    }
    assert_eq!(
        (count, twox_hash::XxHash3_64::oneshot(text.as_bytes())),
        (8187, 2192593235071986483)
    );
}

#[test]
fn seven_tables_aim_at_every_5x5_board_and_the_goal_has_two_of_them() {
    let size = open_cells("5x5");
    let tier = AdditiveTier::all(size, 24).into_iter().find(|tier| tier.views.len() == 4).unwrap();
    let (backward, added) = tier.backward();
    let used =
        (0..25).flat_map(|blank| backward.views(blank)).flatten().map(|(_, pattern)| pattern);
    assert_eq!(used.collect::<std::collections::HashSet<_>>().len(), 7);
    assert_eq!(added.as_ref().unwrap().patterns.len(), 5);
}
