//! The answers without a search are replayed, and their verdicts compared with a search's.

use std::collections::{HashMap, HashSet};

use super::large::anytime;
use super::permutation::{by_permutation, construct};
use crate::model::board::{ANY, BLANK, Random, WALL};
use crate::model::problem::{Costs, Form, Problem, Rules, Variant};
use crate::portfolio::ordinary;
use crate::runtime::{Found, Run};
use crate::{Arrangement, Code, Failure, Limit, Metric, Size, Slides};

/// A start and a goal, as codes.
#[derive(Clone, Debug)]
struct Case {
    size: Size,
    start: Vec<u32>,
    goal: Vec<u32>,
}

/// Rows with `/` between them, and one character for each cell.
fn codes(text: &str) -> (Size, Vec<u32>) {
    let code = |letter: char| match letter {
        '=' => Some(WALL),
        '?' => Some(ANY),
        _ => letter.to_digit(36),
    };
    let (codes, rows) = (Vec::from_iter(text.chars().filter_map(code)), text.split('/').count());
    (Size::new(codes.len() / rows, rows).unwrap(), codes)
}

fn beside(size: Size, cell: usize) -> impl Iterator<Item = usize> {
    crate::Move::ALL.into_iter().filter_map(move |step| size.neighbour(cell, step))
}

impl Case {
    fn written(start: &str, goal: &str) -> Self {
        Self { size: codes(start).0, start: codes(start).1, goal: codes(goal).1 }
    }

    /// The start is the goal, with all its pieces named. `colours` 0 is for distinct tiles.
    fn solved(
        size: Size,
        walls: &[bool],
        blanks: usize,
        colours: usize,
        random: &mut Random,
    ) -> Self {
        let mut open = Vec::from_iter((0..size.cells()).filter(|&cell| !walls[cell]));
        random.shuffle(&mut open);
        let mut goal = vec![WALL; size.cells()];
        for (nth, &cell) in open.iter().enumerate() {
            let label = if colours == 0 { nth } else { 1 + random.below(colours) };
            goal[cell] = if nth < blanks { BLANK } else { label as u32 };
        }
        Self { size, start: goal.clone(), goal }
    }

    fn free(&mut self, share: f64, random: &mut Random) {
        let open = self.goal.iter_mut().filter(|code| **code != WALL);
        open.filter(|_| random.fraction() < share).for_each(|code| *code = ANY);
    }

    fn walk(&mut self, steps: usize, random: &mut Random) {
        let mut blanks =
            Vec::from_iter((0..self.start.len()).filter(|&it| self.start[it] == BLANK));
        for _ in 0..steps {
            let nth = random.below(blanks.len());
            let next = self.size.neighbour(blanks[nth], crate::Move::ALL[random.below(4)]);
            if let Some(next) = next.filter(|&it| ![WALL, BLANK].contains(&self.start[it])) {
                self.start.swap(std::mem::replace(&mut blanks[nth], next), next);
            }
        }
    }

    fn swap(&mut self, times: usize, random: &mut Random) {
        let open = Vec::from_iter((0..self.start.len()).filter(|&cell| self.start[cell] != WALL));
        for _ in 0..times {
            self.start.swap(open[random.below(open.len())], open[random.below(open.len())]);
        }
    }

    /// Why it is unsolvable, which a search does not refute; or else nothing, after a replay.
    fn checked_verdict(&self) -> Option<Code> {
        if let Some(why) = self.reason() {
            assert_ne!(self.is_solvable(), Some(true), "{}", self.text());
            return Some(why.code);
        }
        self.length(construct);
        let engine = |puzzle: &_, run: &Run| Ok(ordinary::constructive(puzzle, run));
        self.length(|variant, run| by_permutation(variant, run, engine).unwrap());
        None
    }

    /// By a plain breadth-first search, unless that meets too many boards.
    fn is_solvable(&self) -> Option<bool> {
        let (mut seen, mut boards) =
            (HashSet::from([self.start.clone()]), vec![self.start.clone()]);
        for done in 0..20_000 {
            let Some(board) = boards.get(done).cloned() else { return Some(false) };
            if board.iter().zip(&self.goal).all(|(has, asks)| has == asks || *asks == ANY) {
                return Some(true);
            }
            for blank in (0..board.len()).filter(|&cell| board[cell] == BLANK) {
                for tile in beside(self.size, blank).filter(|&cell| board[cell] != WALL) {
                    let mut next = board.clone();
                    next.swap(blank, tile);
                    boards.extend(seen.insert(next.clone()).then_some(next));
                }
            }
        }
        None
    }

    /// Gives `test` the problem and its variant, in the heavy metric so that there always is one.
    fn with<T>(&self, test: impl FnOnce(&Problem, &Variant) -> T) -> T {
        let pieces = |codes: &[u32]| Arrangement::from_codes(self.size, codes.to_vec()).unwrap();
        let costs = Costs { metric: Metric::Heavy, ..Costs::default() };
        let rules = Rules::new(&pieces(&self.goal).into(), costs, self.size).unwrap();
        let start = pieces(&self.start);
        let problem = Problem::new(&start, &rules).unwrap();
        let Form::Variant(variant) = &problem.form else { panic!("it is ordinary") };
        test(&problem, variant)
    }

    /// The length of what `solve` finds, after a replay.
    fn length(&self, solve: impl FnOnce(&Variant, &Run) -> Found<Slides>) -> usize {
        self.with(|problem, variant| {
            let found = solve(variant, &Run::new(&(), 1 << 30, 1));
            let slides = found.moves.unwrap_or_else(|| panic!("no answer to {}", self.text()));
            assert!(problem.replay(&slides).is_ok(), "a wrong answer to {}", self.text());
            assert_eq!(found.lower_bound, 0);
            slides.len()
        })
    }

    /// The length of the answer of the large-board schedule, after a replay.
    fn improved(&self, effort: f64) -> usize {
        self.length(|variant, _| {
            let mut run = Run::new(&(), 1 << 30, 1);
            run.effort = Some(effort);
            anytime(variant, &Default::default(), &run)
        })
    }

    fn text(&self) -> String {
        self.with(|problem, _| format!("'{}' for '{}'", problem.start, problem.rules.goal))
    }

    fn reason(&self) -> Option<Failure> {
        self.with(|problem, _| problem.why_unsolvable().as_ref().map(Failure::from))
    }
}

fn walls(size: Size, share: f64, random: &mut Random) -> Vec<bool> {
    let open = random.below(size.cells());
    (0..size.cells()).map(|cell| cell != open && random.fraction() < share).collect()
}

#[test]
fn theory_agrees_with_a_search_and_what_it_calls_solvable_is_solved() {
    let (mut random, mut verdicts) = (Random::new(1), HashMap::new());
    for _ in 0..4000 {
        let size = Size::new(1 + random.below(5), 1 + random.below(4)).unwrap();
        let share = (1.0 - 8.0 / size.cells() as f64) * 1.3 * random.fraction() + 0.05;
        let (blanks, colours) =
            ([1, 1, 1, 2, 2, 3, 4][random.below(7)], [0, 0, 2, 3, 7][random.below(5)]);
        let mut case =
            Case::solved(size, &walls(size, share, &mut random), blanks, colours, &mut random);
        case.free([0.0, 0.0, 0.2, 0.6][random.below(4)], &mut random);
        case.walk(300, &mut random);
        case.swap(random.below(4), &mut random);
        *verdicts.entry(case.checked_verdict()).or_insert(0) += 1;
    }
    assert!(verdicts[&None] > 1000);
    for code in [Code::Room, Code::Confined, Code::Order, Code::Parity] {
        assert!(verdicts[&Some(code)] > 20, "{verdicts:?}");
    }
}

#[test]
fn the_same_holds_for_several_blanks_among_corridors_and_forks() {
    let (mut random, size, mut unsolvable) = (Random::new(6), Size::new(6, 5).unwrap(), 0);
    for _ in 0..1500 {
        // A tree grows from the middle, and now and then closes a ring.
        let (mut walls, cells) = (vec![true; size.cells()], 6 + random.below(9));
        walls[14] = false;
        while walls.iter().filter(|&&it| !it).count() < cells {
            let cell = random.below(size.cells());
            let open = beside(size, cell).filter(|&it| !walls[it]).count();
            walls[cell] &= !(open == 1 || open > 1 && random.below(6) == 0);
        }
        let (blanks, colours) = (2 + random.below(4), [0, 0, 3][random.below(3)]);
        let mut case = Case::solved(size, &walls, blanks, colours, &mut random);
        case.free([0.0, 0.0, 0.3][random.below(3)], &mut random);
        case.walk(2000, &mut random);
        case.swap(random.below(3), &mut random);
        unsolvable += usize::from(case.checked_verdict().is_some());
    }
    assert!(unsolvable > 100);
}

#[test]
fn whatever_a_walk_makes_of_a_maze_is_solved() {
    let mut random = Random::new(2);
    for round in 0..600 {
        let size = Size::new(3 + random.below(12), 3 + random.below(12)).unwrap();
        let mut walls = walls(size, [0.0, 0.05, 0.15, 0.3][round % 4], &mut random);
        // Pillars leave no square of open cells, so that the last ring is a long one.
        let is_pillar = |(x, y): (usize, usize)| round % 3 == 0 && x % 2 == 1 && y % 2 == 1;
        (0..size.cells()).for_each(|cell| walls[cell] |= is_pillar(size.position(cell)));
        walls[0] = false;
        let (blanks, colours) = ([1, 1, 2, 3, 6][random.below(5)], [0, 0, 3, 40][random.below(4)]);
        let mut case = Case::solved(size, &walls, blanks, colours, &mut random);
        case.free([0.0, 0.0, 0.02, 0.5, 0.9][random.below(5)], &mut random);
        case.walk(20_000, &mut random);
        case.length(construct);
    }
}

#[test]
fn every_three_ways_between_two_cells_are_solved() {
    let mut random = Random::new(3);
    for (width, height) in (3..8).flat_map(|width| (2..7).map(move |height| (width, height))) {
        let size = Size::new(width, height).unwrap();
        for rung in 1..width - 1 {
            let is_wall = |(x, y)| ![0, rung, width - 1].contains(&x) && 0 < y && y < height - 1;
            let walls = Vec::from_iter((0..size.cells()).map(|it| is_wall(size.position(it))));
            let mut case = Case::solved(size, &walls, 1, 0, &mut random);
            case.walk(50_000, &mut random);
            case.length(construct);
        }
    }
}

#[test]
fn two_blanks_settle_the_parity() {
    assert!(Case::written("213/400", "123/400").length(construct) > 0);
}

#[test]
fn a_reason_names_the_cause_in_the_users_labels() {
    let cases = [
        ("10=23", "10=32", Code::Room, "tile 2 must leave row 1, column 4"),
        ("10=20", "20=10", Code::Room, "needs tile 2, which is at row 1, column 4"),
        ("00=10", "10=00", Code::Room, "needs tile 1"),
        ("10=00", "00=10", Code::Room, "needs 2 of the blanks, and has 1"),
        ("12=/340", "21=/340", Code::Order, "ring of 4 cells through row 1, column 1"),
        ("12/=0", "21/=0", Code::Order, "corridor that ends at row 1, column 1"),
        ("12=/034", "14=/032", Code::Confined, "only tile 4 can end on row 2, column 3"),
        ("213=/4560", "123=/4560", Code::Parity, "the part of 6 cells"),
        ("1200", "2?1?", Code::Order, "corridor"),
    ];
    for (start, goal, code, words) in cases {
        let why = Case::written(start, goal).reason().unwrap();
        assert!(why.code == code && why.to_string().contains(words), "{start}: {why}");
    }
}

/// A square board of distinct tiles in any order, whose goal names only the first `named`.
fn shuffled(side: usize, named: usize) -> Case {
    let size = Size::new(side, side).unwrap();
    let mut start = Vec::from_iter(0..size.cells() as u32);
    Random::new(4).shuffle(&mut start);
    let goal = (0..size.cells()).map(|cell| if cell < named { cell as u32 + 1 } else { ANY });
    Case { size, start, goal: goal.collect() }
}

#[test]
fn tiles_that_the_goal_leaves_free_are_not_sorted() {
    // A tile is fetched from, and carried, 2 * 40 steps at most, at five moves a step.
    assert!(shuffled(40, 40).length(construct) < 40 * 6 * 80);
}

#[test]
fn more_work_gives_a_cheaper_answer() {
    let (mut random, size) = (Random::new(5), Size::new(10, 10).unwrap());
    let mut case = Case::solved(size, &[false; 100], 2, 20, &mut random);
    random.shuffle(&mut case.start);
    assert!(case.improved(0.02) < case.length(construct));
}

#[test]
fn any_mix_of_walls_colours_blanks_and_free_cells_is_improved_by_legal_moves() {
    let mut random = Random::new(7);
    for round in 0..80 {
        let size = Size::new(3 + random.below(9), 3 + random.below(9)).unwrap();
        let walls = walls(size, [0.0, 0.05, 0.15, 0.3][round % 4], &mut random);
        let (blanks, colours) = ([1, 1, 2, 3, 6][random.below(5)], [0, 0, 3, 40][random.below(4)]);
        let mut case = Case::solved(size, &walls, blanks, colours, &mut random);
        case.free([0.0, 0.0, 0.02, 0.5][random.below(4)], &mut random);
        case.walk([100, 600][random.below(2)], &mut random);
        assert!(case.improved(0.001) <= case.length(construct));
    }
}

/// Of these 500 random steps about half are taken back at once, or run into a wall.
#[test]
fn a_walk_on_each_kind_of_board_is_taken_back_in_fewer_moves() {
    let (mut random, size) = (Random::new(8), Size::new(21, 21).unwrap());
    let kinds = [(20, 1, 0), (3, 1, 0), (2, 1, 0), (99, 1, 7), (99, 12, 0), (2, 40, 0)];
    for (spacing, blanks, colours) in kinds {
        let is_wall = |(x, y)| x % spacing == spacing / 2 && y % spacing == spacing / 2;
        let walls = Vec::from_iter((0..size.cells()).map(|cell| is_wall(size.position(cell))));
        let mut case = Case::solved(size, &walls, blanks, colours, &mut random);
        case.walk(500, &mut random);
        assert!(case.improved(0.1) <= 500, "{}", case.text());
    }
}

/// Every other cell of every other row is a wall, and so is a quarter of the cells between those.
fn maze(size: Size, random: &mut Random) -> Vec<bool> {
    let is_wall = |(x, y): (usize, usize)| {
        x % 2 + y % 2 == 2 || (x + y) % 2 == 1 && y > 0 && random.below(4) == 0
    };
    (0..size.cells()).map(|cell| size.position(cell)).map(is_wall).collect()
}

/// Carrying takes tens of thousands of moves on such boards.
#[test]
fn a_long_walk_in_a_maze_is_taken_back_in_about_as_many_moves() {
    let (mut random, size) = (Random::new(9), Size::new(21, 21).unwrap());
    for (blanks, colours, steps) in
        [(1, 0, 5000), (1, 7, 5000), (2, 0, 3000), (20, 0, 3000), (20, 7, 3000)]
    {
        let mut case = Case::solved(size, &maze(size, &mut random), blanks, colours, &mut random);
        case.walk(steps, &mut random);
        assert!(case.improved(0.1) <= 2000, "{}", case.text());
    }
}

/// No walk leads here, so a beam finds nothing to take back.
#[test]
fn two_swaps_far_apart_between_pillars_take_a_few_laps() {
    let size = Size::new(21, 21).unwrap();
    let is_pillar = |(x, y): (usize, usize)| x % 2 == 1 && y % 2 == 1;
    let walls = Vec::from_iter((0..size.cells()).map(|cell| is_pillar(size.position(cell))));
    let mut case = Case::solved(size, &walls, 1, 0, &mut Random::new(10));
    [44, 394].into_iter().for_each(|cell| case.start.swap(cell, cell + 1));
    assert!(case.improved(0.1) <= 1000, "{}", case.text());
}

#[test]
fn a_limit_ends_a_long_construction() {
    let (mut late, small) = (Run::new(&(), 1 << 30, 1), Run::new(&(), 1000, 1));
    late.time_limit = Some(std::time::Duration::ZERO);
    for (run, limit) in [(late, Limit::Time), (small, Limit::Memory)] {
        let found = shuffled(60, 1500).with(|_, variant| construct(variant, &run));
        assert_eq!((found.moves, found.limit), (None, Some(limit)));
    }
}
