//! Small puzzles of every kind, and their least costs by a search that shares nothing with the
//! library.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap, HashSet};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tilewise::{Arrangement, Goal, Metric, Options, Piece, Pieces, Size, Slide};

#[derive(Clone, Debug)]
pub struct Case {
    pub size: Size,
    pub start: Vec<Piece>,
    /// The pieces that each cell may end with.
    accepted: Vec<Vec<Piece>>,
    pub options: Options,
}

/// The cheapest ways to a board, or to any goal.
#[derive(Clone, Debug, Default)]
pub struct Cheapest {
    pub cost: u64,
    pub count: u128,
    pub first_slides: BTreeSet<Slide>,
    /// All of them, unless they are too many.
    pub solutions: Vec<Vec<Slide>>,
}

impl Cheapest {
    /// Takes in the ways of `before`, each followed by `slides`.
    fn add(&mut self, before: &Self, slides: &[Slide], most_listed: usize) {
        self.count += before.count;
        self.first_slides.extend(&before.first_slides);
        self.first_slides.extend(slides.first().filter(|_| before.cost == 0));
        self.solutions.extend(before.solutions.iter().map(|way| [way, slides].concat()));
        self.solutions.truncate(most_listed);
    }
}

pub fn random(seed: u8) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])
}

fn shuffle(pieces: &mut [Piece], cells: &[usize], random: &mut TestRng) {
    for (at, &cell) in cells.iter().enumerate() {
        pieces.swap(cell, cells[random.random_range(0..=at)]);
    }
}

impl Case {
    /// With any mix of features, on one of `sizes`, of which at most `most_open` cells are open.
    pub fn draw(sizes: &[&str], most_open: usize, random: &mut TestRng) -> Self {
        let size: Size = sizes[random.random_range(0..sizes.len())].parse().unwrap();
        let mut open: Vec<usize> = (0..size.cells()).collect();
        while open.len() > most_open || open.len() > 3 && random.random_bool(0.3) {
            open.remove(random.random_range(0..open.len()));
        }
        let mut goal = vec![Piece::Wall; size.cells()];
        (1..).zip(&open).for_each(|(label, &cell)| goal[cell] = Piece::Tile(label));
        goal[open[open.len() - 1]] = Piece::Blank;

        let mut options = Options::default();
        options.pieces = Some(Pieces::Tiles);
        let named = [Goal::Standard, Goal::Rows, Goal::Columns, Goal::Fringe];
        let named = named.get(random.random_range(0..10)).cloned();
        if named.is_none() {
            let (colours, blanks) =
                ([2, 3, 5, 99][random.random_range(0..4)], random.random_bool(0.4));
            for &cell in &open {
                goal[cell] = match goal[cell] {
                    Piece::Tile(_) if blanks && random.random_bool(0.25) => Piece::Blank,
                    Piece::Tile(label) => Piece::Tile(1 + (label - 1) % colours),
                    piece => piece,
                };
            }
            shuffle(&mut goal, &open, random);
        }
        let mut case =
            Self { size, start: goal.clone(), accepted: Vec::new(), options: options.clone() };
        if random.random_bool(0.5) {
            shuffle(&mut case.start, &open, random);
        } else {
            case.walk(200, random);
        }
        if named.is_none() && random.random_bool(0.5) {
            open.iter()
                .filter(|_| random.random_bool(0.5))
                .for_each(|&cell| goal[cell] = Piece::Any);
        }
        let (width, pieces) = (size.width(), case.start.clone());
        let part = |cell: usize| match named {
            Some(Goal::Rows) => cell / width,
            Some(Goal::Columns) => cell % width,
            Some(Goal::Fringe) => (cell / width).min(cell % width),
            _ => cell,
        };
        let accepted = |cell: usize| match goal[cell] {
            Piece::Any => pieces.clone(),
            _ => (0..goal.len()).filter(|&it| part(it) == part(cell)).map(|it| goal[it]).collect(),
        };
        case.accepted = (0..goal.len()).map(accepted).collect();

        options.goal = named.unwrap_or_else(|| Arrangement::new(size, goal).unwrap().into());
        match random.random_range(0..5) {
            0 => options.metric = Some(Metric::Multi),
            1 => options.metric = Some(Metric::Heavy),
            2 => {
                let unit = random.random_range(1..4);
                let costs = (1..size.cells()).map(|_| unit * random.random_range(1..5));
                options.tile_costs = Some(costs.collect());
            }
            _ => {}
        }
        Self { options, ..case }
    }

    /// So many random moves from a `goal` that gives each cell its piece.
    pub fn near(goal: &str, metric: Metric, steps: usize, random: &mut TestRng) -> Self {
        let (goal, mut options) = (goal.parse::<Arrangement>().unwrap(), Options::default());
        let (size, start) = (goal.size(), Vec::from_iter(goal.pieces()));
        (options.goal, options.metric) = (goal.into(), Some(metric));
        options.pieces = Some(Pieces::Tiles);
        let accepted = start.iter().map(|&piece| vec![piece]).collect();
        let (mut case, mut seen) = (Self { size, start, accepted, options }, HashSet::new());
        for _ in 0..steps {
            seen.insert(case.start.clone());
            let mut next = case.successors(&case.start);
            next.retain(|it| !seen.contains(&it.0));
            if !next.is_empty() {
                case.start = next.swap_remove(random.random_range(0..next.len())).0;
            }
        }
        case
    }

    /// The same start, with the board after `slides` as its goal.
    pub fn ending_after(&self, slides: &[Slide]) -> Self {
        let mut end = self.start.clone();
        slides.iter().for_each(|slide| end.swap(slide.from, slide.to));
        Self { accepted: end.into_iter().map(|piece| vec![piece]).collect(), ..self.clone() }
    }

    /// The slides of so many random paid moves from the start.
    pub fn stroll(&self, steps: usize, random: &mut TestRng) -> Vec<Slide> {
        let (mut pieces, mut slides) = (self.start.clone(), Vec::new());
        for _ in 0..steps {
            let mut next = self.successors(&pieces);
            if !next.is_empty() {
                let (next, _, made) = next.swap_remove(random.random_range(0..next.len()));
                pieces = next;
                slides.extend(made);
            }
        }
        slides
    }

    pub fn walk(&mut self, steps: usize, random: &mut TestRng) {
        for _ in 0..steps {
            let mut next = self.successors(&self.start);
            if !next.is_empty() {
                self.start = next.swap_remove(random.random_range(0..next.len())).0;
            }
        }
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::new(self.size, self.start.iter().copied()).unwrap()
    }

    /// Each arrangement that one paid move leads to, its cost, and its slides.
    fn successors(&self, pieces: &[Piece]) -> Vec<(Vec<Piece>, u64, Vec<Slide>)> {
        let (width, height) = (self.size.width() as i32, self.size.height() as i32);
        let mut all = Vec::new();
        for blank in (0..pieces.len()).filter(|&cell| pieces[cell] == Piece::Blank) {
            for (dx, dy) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
                let (mut next, mut slides, mut to) = (pieces.to_vec(), Vec::new(), blank);
                loop {
                    let (x, y) = (to as i32 % width + dx, to as i32 / width + dy);
                    let from = (y * width + x) as usize;
                    let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
                    let Some(&Piece::Tile(label)) = next.get(from).filter(|_| is_inside) else {
                        break;
                    };
                    next.swap(from, to);
                    slides.push(Slide { from, to });
                    let cost = match (&self.options.tile_costs, self.options.metric) {
                        (Some(costs), _) => costs[label as usize - 1],
                        (_, Some(Metric::Heavy)) => label,
                        _ => 1,
                    };
                    all.push((next.clone(), cost.into(), slides.clone()));
                    if self.options.metric != Some(Metric::Multi) {
                        break;
                    }
                    to = from;
                }
            }
        }
        all
    }

    fn is_goal(&self, pieces: &[Piece]) -> bool {
        pieces.iter().zip(&self.accepted).all(|(piece, accepted)| accepted.contains(piece))
    }

    pub fn dijkstra(&self) -> Option<u64> {
        let (mut queue, mut done) =
            (BinaryHeap::from([Reverse((0, self.start.clone()))]), HashSet::new());
        while let Some(Reverse((cost, pieces))) = queue.pop() {
            if self.is_goal(&pieces) {
                return Some(cost);
            }
            if done.insert(pieces.clone()) {
                let next = self.successors(&pieces).into_iter().filter(|it| !done.contains(&it.0));
                queue.extend(next.map(|(next, step, _)| Reverse((cost + step, next))));
            }
        }
        None
    }

    /// All about the cheapest solutions, from Dijkstra's algorithm with every tie kept.
    pub fn cheapest(&self, most_listed: usize) -> Option<Cheapest> {
        let start = Cheapest { count: 1, solutions: vec![Vec::new()], ..Cheapest::default() };
        let mut ways = HashMap::from([(self.start.clone(), start)]);
        let mut queue = BinaryHeap::from([Reverse((0, self.start.clone()))]);
        let mut all: Option<Cheapest> = None;
        while let Some(Reverse((cost, pieces))) = queue.pop() {
            let here = ways[&pieces].clone();
            if all.as_ref().is_some_and(|all| all.cost < cost) {
                break;
            } else if here.cost < cost {
                continue;
            } else if self.is_goal(&pieces) {
                all.get_or_insert(Cheapest { cost, ..Cheapest::default() }).add(
                    &here,
                    &[],
                    most_listed,
                );
                continue;
            }
            let successors = self.successors(&pieces);
            // A solution ends at its first goal, also in the middle of a push.
            let ends =
                Vec::from_iter(successors.iter().filter(|it| self.is_goal(&it.0)).map(|it| &it.2));
            for (next, step, slides) in &successors {
                let cost = cost + step;
                if ends.iter().any(|&end| end != slides && slides.starts_with(end)) {
                    continue;
                } else if ways.get(next).is_none_or(|known| cost < known.cost) {
                    ways.insert(next.clone(), Cheapest { cost, ..Cheapest::default() });
                    queue.push(Reverse((cost, next.clone())));
                }
                let there = ways.get_mut(next).filter(|known| known.cost == cost);
                there.into_iter().for_each(|there| there.add(&here, slides, most_listed));
            }
        }
        all
    }

    /// The least cost of a solution that starts with `slides`.
    pub fn least_total(&self, mut slides: &[Slide]) -> u64 {
        let (mut case, mut spent) = (self.clone(), 0);
        while !slides.is_empty() {
            let successors = self.successors(&case.start);
            let rest = |next: &Vec<Piece>| Self { start: next.clone(), ..self.clone() }.dijkstra();
            let last = successors.iter().filter(|it| it.2.starts_with(slides));
            if let Some(rest) = last.map(|it| it.1 + rest(&it.0).unwrap()).min() {
                return spent + rest;
            }
            let made = successors.into_iter().filter(|it| slides.starts_with(&it.2));
            let (next, cost, made) = made.max_by_key(|it| it.2.len()).expect("a legal move");
            (case.start, spent, slides) = (next, spent + cost, &slides[made.len()..]);
        }
        case.dijkstra().unwrap()
    }

    /// The cost of `slides`, which have to be legal and to end at the goal.
    pub fn replay(&self, mut slides: &[Slide]) -> u64 {
        let (mut pieces, mut total) = (self.start.clone(), 0);
        while !slides.is_empty() {
            let made = self.successors(&pieces).into_iter().filter(|it| slides.starts_with(&it.2));
            let (next, cost, made) = made.max_by_key(|it| it.2.len()).expect("a legal move");
            (pieces, total, slides) = (next, total + cost, &slides[made.len()..]);
        }
        assert!(self.is_goal(&pieces), "{self:?}");
        total
    }
}
