//! The search from both ends, forced on, against searches that are plain enough to trust.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::*;
use crate::api::SavedProof;
use crate::engine::ida::round::Round;
use crate::engine::ida::tests::{plain, run, scrambled};
use crate::engine::ida::{ProofExtent, Prover, filter, shortest};
use crate::heuristic::tests::{distances, goals};
use crate::model::board::Random;
use crate::pdb::Tables;
use crate::runtime::arch::InstructionSet;
use crate::{Board, Event, Move, Moves, Observer};

/// With the strongest tier that `nodes` of search would have earned.
fn ends(puzzle: &Puzzle, tables: &Tables, nodes: u64) -> SidePair {
    let (family, mut run) = (tables.family(puzzle.size, puzzle.blank_home()).unwrap(), run(1));
    if puzzle.size.cells() > 16 {
        run.table_memory = 16 << 20;
    }
    tables.best(&family, (nodes, nodes), &run).unwrap();
    let databases =
        tables.backward_databases(&family, puzzle, (1 << 40, u64::MAX), &run).unwrap().unwrap();
    SidePair::new(puzzle, databases.at_goal[0].clone(), databases.at_start).unwrap()
}

/// The same sides, on move masks if their views can have any.
fn masked(mut ends: SidePair, store: &MaskStore) -> SidePair {
    if store.cost(&ends.views()).is_some() {
        ends.use_masks(store, &run(1)).unwrap();
        assert!(ends.forward.masks.is_some() && ends.backward.masks.is_some());
    }
    ends
}

/// A gate at every `spacing` moves from the goal, each with a part of the filter of about `bytes`.
fn cut(radii: [usize; 2], spacing: usize, bytes: usize) -> Cut {
    let is_gate = |distance| (1..100).contains(&distance) && distance % spacing == 0;
    let words = std::array::from_fn(|distance| usize::from(is_gate(distance)) * bytes / 8);
    Cut { radii, words, bits: bytes as f64, boards: 8.0, nodes: 0.0 }
}

/// Runs one round of `nodes` nodes. Returns false if there was nothing left to do.
fn play(
    bidirectional: &mut BidirectionalIteration,
    iteration: &mut Iteration,
    run: &Run,
    nodes: u64,
) -> bool {
    let (subtree_search, storing) = bidirectional.next();
    let iteration = storing.unwrap_or(iteration);
    let is_open = !iteration.open.is_empty();
    let _ = Round { subtree_search, run, threads: run.cores, nodes }.search(iteration);
    is_open
}

fn finish(
    mut bidirectional: BidirectionalIteration,
    mut iteration: Iteration,
    run: &Run,
) -> (Option<Moves>, u64) {
    while play(&mut bidirectional, &mut iteration, run, u64::MAX) {}
    (iteration.solution.map(Moves::from_iter), iteration.nodes[0])
}

/// Every cut at the shortest length finds `expected`, and none finds a solution before it. On move
/// masks it does the same, in the same nodes.
fn check_every_cut(
    puzzle: &Puzzle,
    expected: &Moves,
    (tables, store): (&Tables, &MaskStore),
    random: &mut Random,
) -> usize {
    let (mut cuts, run) = (0, run(1));
    for bound in [expected.len().saturating_sub(2), expected.len()] {
        let Some(total) = ends(puzzle, tables, 0).total_radius(bound) else { continue };
        for (radius, bytes) in (0..=total).flat_map(|radius| [(radius, 8), (radius, 1 << 10)]) {
            let cut = cut([total - radius, radius], [1, 1, 2, 5][random.below(4)], bytes);
            let search = |ends| {
                let bidirectional = BidirectionalIteration::new(ends, bound, cut.clone()).unwrap();
                finish(bidirectional, Iteration::new(bound), &run)
            };
            let outcome = search(ends(puzzle, tables, 0));
            let expected = (bound == expected.len()).then_some(expected);
            assert_eq!(outcome.0.as_ref(), expected, "{puzzle:?} {cut:?}");
            assert_eq!(
                search(masked(ends(puzzle, tables, 0), store)),
                outcome,
                "{puzzle:?} {cut:?}"
            );
            cuts += 1;
        }
    }
    cuts
}

#[test]
fn every_cut_agrees_with_exhaustive_search_for_the_blank_in_each_cell() {
    let (tables, mut random, mut cuts) = (Tables::default(), Random::new(1), 0);
    let store = MaskStore::default();
    for goal in ["2x3", "4x2", "3x3"].into_iter().flat_map(goals) {
        let distances = distances(&goal);
        let mut boards: Vec<&Board> = distances.keys().collect();
        boards.sort_by_key(|board| (usize::MAX - distances[*board], board.tiles()));
        for board in boards.iter().step_by(boards.len() / 12) {
            // The alphabetically first move that leads downhill, again and again.
            let (mut at, mut expected) = ((*board).clone(), Moves::new());
            while let Some((step, next)) = Move::ALL.into_iter().find_map(|step| {
                let mut next = at.clone();
                (next.slide(step).is_some() && distances[&next] < distances[&at])
                    .then_some((step, next))
            }) {
                at = next;
                expected.push(step);
            }
            cuts += check_every_cut(
                &Puzzle::new(board, &goal),
                &expected,
                (&tables, &store),
                &mut random,
            );
        }
    }
    assert!(cuts > 1000 && store.known() > 10_000, "{cuts}");
}

#[test]
fn every_cut_agrees_with_a_plain_search_on_every_shape_and_odd_goals() {
    let (tables, mut random, mut cuts) = (Tables::default(), Random::new(2), 0);
    let store = MaskStore::default();
    let sides = (2..=18).flat_map(|width| (2..=36 / width).map(move |height| (width, height)));
    for size in sides.filter_map(|(width, height)| crate::Size::new(width, height).ok()) {
        for moves in [24, 29] {
            let puzzle = scrambled(size, moves, &mut random);
            cuts += check_every_cut(&puzzle, &plain(&puzzle), (&tables, &store), &mut random);
        }
    }
    assert!(cuts > 500 && store.known() > 1000, "{cuts}");
}

/// The weakest tier of such a board has too many patterns for masks, so this takes a stronger one.
#[test]
fn every_cut_agrees_with_a_plain_search_on_masks_above_16_cells() {
    let (tables, store, mut random) = (Tables::default(), MaskStore::default(), Random::new(4));
    let mut puzzle = scrambled("5x4".parse().unwrap(), 0, &mut random);
    ends(&puzzle, &tables, 1 << 26);
    let (goal, mut cuts) = (puzzle.clone(), 0);
    for _ in 0..6 {
        puzzle.clone_from(&goal);
        (0..130).for_each(|_| _ = puzzle.slide(Move::ALL[random.below(4)]));
        cuts += check_every_cut(&puzzle, &plain(&puzzle), (&tables, &store), &mut random);
    }
    assert!(cuts > 10 && store.known() > 1000, "{cuts}");
}

/// A 4x4 board whose last iteration has tens of thousands of nodes on each side.
fn hard() -> (Puzzle, Moves) {
    let (tables, mut random) = (Tables::default(), Random::new(3));
    let is_hard = |puzzle: Puzzle| {
        let moves = shortest(&puzzle, ProofExtent::default(), &tables, &run(1)).moves?;
        let (bound, weakest) = (moves.len(), Tables::default());
        ends(&puzzle, &weakest, 0).total_radius(bound).filter(|&total| total >= 6)?;
        let mut bidirectional = halfway(&puzzle, bound, &weakest, 8);
        play(&mut bidirectional, &mut Iteration::new(bound), &run(1), 300_000);
        let is_stored = bidirectional.storing.open.is_empty();
        (is_stored && bidirectional.storing.nodes[0] > 60_000).then_some((puzzle, moves))
    };
    std::iter::repeat_with(|| scrambled("4x4".parse().unwrap(), 70, &mut random))
        .find_map(is_hard)
        .unwrap()
}

fn halfway(puzzle: &Puzzle, bound: usize, tables: &Tables, bytes: usize) -> BidirectionalIteration {
    let ends = ends(puzzle, tables, 0);
    let total = ends.total_radius(bound).unwrap();
    BidirectionalIteration::new(ends, bound, cut([total / 2, total - total / 2], 1, bytes)).unwrap()
}

#[test]
fn a_filter_only_prunes_and_vectors_search_the_same_nodes() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let search = |bytes, vectors| {
        let mut run = run(1);
        run.vectors = vectors;
        let bound = expected.len() - 2;
        finish(halfway(&puzzle, bound, &tables, bytes), Iteration::new(bound), &run)
    };
    let ([full, some, huge], vectors) = ([8, 16, 1 << 18], InstructionSet::all());
    let nodes = [full, some, huge].map(|bytes| search(bytes, None).1);
    assert!(nodes[0] > nodes[1] && nodes[1] >= nodes[2], "{nodes:?}");
    for set in vectors {
        assert_eq!(search(some, Some(set)), search(some, None), "{set:?}");
        let (mut run, bound) = (run(1), expected.len() - 2);
        run.vectors = Some(set);
        let mut bidirectional = halfway(&puzzle, bound, &tables, some);
        bidirectional.ends = masked(bidirectional.ends, &MaskStore::default());
        assert_eq!(
            finish(bidirectional, Iteration::new(bound), &run),
            search(some, None),
            "{set:?}"
        );
    }
}

/// The boards within a side's radius, by the definition: every view in full, and no automaton.
fn within(
    side: &SearchSide,
    board: &mut Puzzle,
    limits: [usize; 2],
    seen: &mut HashSet<(Puzzle, usize)>,
    depth: usize,
) {
    let [bound, radius] = limits;
    let ahead = side.ahead.start(board).estimate();
    let behind = side.behind.as_ref().unwrap().start(board).estimate();
    let error = (depth + ahead - side.estimate()) / 2 + (depth - behind) / 2;
    if depth + ahead > bound || error > radius || !seen.insert((board.clone(), depth)) {
        return;
    }
    for step in Move::ALL {
        if board.slide(step) {
            within(side, board, limits, seen, depth + 1);
            board.slide(step.opposite());
        }
    }
}

/// A child that one view behind finds bad may be saved by the other; the automaton must leave a way
/// to every board; and threads that share a word must not lose each other's bits.
#[test]
fn every_board_within_the_radius_is_stored_on_any_number_of_threads() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let (bound, mut seen) = (expected.len(), HashSet::new());
    let bidirectional = halfway(&puzzle, bound, &tables, 8);
    within(
        &bidirectional.ends.backward,
        &mut puzzle.goal(),
        [bound, bidirectional.cut.radii[1]],
        &mut seen,
        0,
    );
    assert!(seen.len() > 10_000, "{}", seen.len());
    // A board is stored at its true distance. Longer ways to it may be pruned.
    let is_nearest = |(board, depth): &&(Puzzle, usize)| {
        (0..*depth).all(|less| !seen.contains(&(board.clone(), less)))
    };
    let nearest = Vec::from_iter(seen.iter().filter(|(_, depth)| *depth > 0).filter(is_nearest));
    for (threads, has_masks) in [(1, false), (6, false), (1, true), (6, true)] {
        let mut bidirectional = halfway(&puzzle, bound, &tables, seen.len());
        if has_masks {
            bidirectional.ends = masked(bidirectional.ends, &MaskStore::default());
        }
        while !bidirectional.storing.open.is_empty() {
            play(&mut bidirectional, &mut Iteration::new(bound), &run(threads), 3000);
        }
        for (board, depth) in &nearest {
            let tiles: Vec<u8> = board.homes.iter().map(|&tile| tile as u8).collect();
            let entry = bidirectional.filter.entry(*depth as u8, filter::hash(&tiles, board.blank));
            assert!(bidirectional.filter.may_hold(entry), "{board:?}");
        }
    }
}

#[test]
fn threads_that_share_a_word_lose_no_bit() {
    let (filter, next) =
        (BloomFilter::new(&cut([0; 2], 99, 1 << 16).words, 20.0).unwrap(), AtomicUsize::new(0));
    // The top bits choose the word, so all the threads work on the same few at any moment.
    let hash = |number: usize| (number as u64 / 8) << 51 | Random::new(number as u64).bits() >> 13;
    crate::runtime::on_threads(4, || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        numbers
            .take_while(|&number| number < 1 << 16)
            .for_each(|number| filter.insert(filter.entry(99, hash(number))));
    });
    assert!((0..1 << 16).all(|number| filter.may_hold(filter.entry(99, hash(number)))));
}

struct Cancelled;

impl Observer for Cancelled {
    fn cancelled(&self) -> bool {
        true
    }
}

#[test]
fn a_filter_whose_build_was_interrupted_is_not_used() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let (mut bidirectional, mut iteration) =
        (halfway(&puzzle, expected.len(), &tables, 1 << 16), Iteration::new(expected.len()));
    play(&mut bidirectional, &mut iteration, &Run::new(&Cancelled, 1 << 30, 1), u64::MAX);
    assert!(matches!(
        bidirectional.next(),
        (SubtreeSearch::Patterns(_, SearchRole::Storing(..)), Some(_))
    ));
    assert_eq!(iteration, Iteration::new(expected.len()));
    assert_eq!(finish(bidirectional, iteration, &run(1)).0, Some(expected));
}

#[test]
fn stronger_tables_do_not_reach_a_meeting_under_way() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let (mut bidirectional, mut iteration) =
        (halfway(&puzzle, expected.len(), &tables, 1 << 16), Iteration::new(expected.len()));
    play(&mut bidirectional, &mut iteration, &run(1), 1);
    let stronger = ends(&puzzle, &tables, 1 << 30);
    assert!(stronger.forward.ahead.bytes > bidirectional.ends.forward.ahead.bytes);
    assert_eq!(finish(bidirectional, iteration, &run(1)).0, Some(expected));
}

#[test]
fn a_cut_that_leaves_a_gap_is_refused() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let total = ends(&puzzle, &tables, 0).total_radius(expected.len()).unwrap();
    let bidirectional = |radii| {
        BidirectionalIteration::new(ends(&puzzle, &tables, 0), expected.len(), cut(radii, 1, 8))
    };
    assert!(bidirectional([total - 1, 1]).is_some() && bidirectional([total - 1, 0]).is_none());
}

/// Subtrees are named from the start whatever the cut, so no change of it can turn them round.
#[test]
fn a_checkpoint_resumes_midway_with_other_cuts_tables_kernels_and_threads() {
    let (puzzle, expected) = hard();
    let (bound, tables) = (expected.len(), [Tables::default(), Tables::default()]);
    let mut saved = SavedProof::new(&Iteration::new(bound), None);
    let store = MaskStore::default();
    for turn in 0.. {
        let mut iteration = saved.iteration();
        let ends = ends(&puzzle, &tables[turn % 2], (turn as u64 % 2) << 30);
        let ends = if turn % 4 < 2 { masked(ends, &store) } else { ends };
        let total = ends.total_radius(bound).unwrap();
        let radius = (total / 2).saturating_sub(turn % 3);
        let mut bidirectional =
            BidirectionalIteration::new(ends, bound, cut([total - radius, radius], 1, 1 << 14))
                .unwrap();
        let before = iteration.nodes[0];
        while iteration.nodes[0] == before
            && play(&mut bidirectional, &mut iteration, &run(1 + turn % 2), 1)
        {}
        if iteration.open.is_empty() {
            assert!(turn > 2, "{turn}");
            return assert_eq!(iteration.solution.map(Moves::from_iter), Some(expected));
        }
        saved = SavedProof::new(&iteration, None);
    }
}

#[test]
fn a_forecast_is_near_the_nodes_and_a_cut_keeps_to_the_memory() {
    let ((puzzle, expected), tables) = (hard(), Tables::default());
    let (bound, root) = (expected.len() - 2, MovePath::new());
    let limited = |memory, share, affordable| {
        let request = CutRequest { bound, subtrees: &[&root], share, affordable, sample: 400 };
        let forecast = ends(&puzzle, &tables, 0).forecast(&request, &run(1)).unwrap().unwrap();
        forecast.cheapest_cut(memory).unwrap()
    };
    let cut = |memory, share| limited(memory, share, f64::MAX);
    for memory in [1 << 30, 1 << 10] {
        let (cut, run) = (cut(memory, 1.0), run(1));
        assert!(cut.bytes() <= memory);
        let bidirectional =
            BidirectionalIteration::new(ends(&puzzle, &tables, 0), bound, cut.clone()).unwrap();
        assert_eq!(finish(bidirectional, Iteration::new(bound), &run).0, None);
        let ratio = run.counts.generated.load(Relaxed) as f64 / cut.nodes;
        assert!((0.5..1.5).contains(&ratio), "{memory}: {ratio}");
    }
    assert!(cut(1 << 30, 1.0).nodes < cut(1 << 10, 1.0).nodes);
    // Where the limits end the search early, the goal's side must leave the start's some time.
    let free = cut(1 << 30, 1.0);
    assert!(limited(1 << 30, 1.0, free.nodes / 10.0).radii[1] < free.radii[1]);
    assert!(cut(1 << 30, 0.001).radii[1] < cut(1 << 30, 1.0).radii[1]);
}

/// Keeps each bound that is reported.
#[derive(Default)]
struct Bounds(std::sync::Mutex<Vec<usize>>);

impl Observer for Bounds {
    fn event(&self, event: &Event<'_>) {
        if let &Event::Searching { lower_bound, .. } = event {
            let mut bounds = self.0.lock().unwrap();
            bounds.push(lower_bound);
            bounds.dedup();
        }
    }
}

/// The automaton is sound only where no shorter solution exists, so no bound may be left out.
#[test]
fn the_prover_chooses_both_ends_by_itself_and_skips_no_bound() {
    let puzzle = scrambled("5x5".parse().unwrap(), 2000, &mut Random::new(7));
    let prove = |sharers, is_done: &dyn Fn(&Iteration) -> bool| {
        let (observer, tables) = (Bounds::default(), Tables::default());
        let mut run = Run::new(&observer, 1 << 30, 2);
        run.table_memory = 1 << 20;
        let mut prover = Prover::new(&puzzle, None, &tables, &run);
        prover.sharers = sharers;
        let mut iteration = Iteration::new(puzzle.manhattan());
        while !is_done(&iteration) {
            assert_eq!(prover.advance(&mut iteration), Ok(None));
        }
        (iteration, observer.0.lock().unwrap().clone())
    };
    let (both, bounds) = prove(None, &|iteration| iteration.nodes[1] > 4_000_000);
    assert!(bounds.windows(2).rev().take(4).all(|pair| pair[1] == pair[0] + 2), "{bounds:?}");
    // Storing a whole filter for a billionth of the search never pays.
    let enough = |iteration: &Iteration| iteration.nodes[0] > 2 * both.nodes[1];
    let (one, _) =
        prove(Some(1 << 30), &|iteration| iteration.bound == both.bound || enough(iteration));
    assert!(one.bound < both.bound, "{one:?}");
}
