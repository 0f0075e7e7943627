//! Costs that do not fit in 32 bits.
//!
//! If each tile costs a multiple of what it did, so does each solution. So the same puzzle with
//! small costs, which the other tests check against a plain search, says what is right.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tilewise::{Arrangement, Event, Method, Observer, Options, Piece, Questions, Size, Solver};

const SCALE: u32 = 500_000;

/// Where the blank and the tiles 2 and 3 stand, by label, row and column. All other tiles are 1.
type Marks = &'static [(u32, usize, usize)];

/// The sides of a ring, and the marks of its start and its goal.
type Ring = ((usize, usize), Marks, Marks);

const MANY_WAYS: Ring = (
    (17, 16),
    &[(0, 0, 1), (3, 0, 12), (2, 11, 0), (2, 15, 16)],
    &[(0, 0, 2), (3, 15, 0), (2, 15, 9), (2, 15, 10)],
);
const TWO_TILES: Ring =
    ((17, 16), &[(0, 1, 0), (3, 1, 16), (2, 15, 2)], &[(0, 0, 4), (2, 12, 16), (3, 14, 16)]);

/// It has over 64 cells, and so gets the engines of large boards.
const LONG: Ring = ((28, 28), &[(0, 0, 5), (2, 0, 3)], &[(0, 27, 0), (2, 27, 24)]);

/// The cells round the edge of a board, and one more inside a corner, where tiles can pass.
fn posed(((width, height), start, goal): Ring, scale: u32) -> (Arrangement, Options) {
    let arrangement = |marks: Marks| {
        let piece = |(row, column)| match marks.iter().find(|it| (it.1, it.2) == (row, column)) {
            Some((0, ..)) => Piece::Blank,
            Some(&(label, ..)) => Piece::Tile(label),
            None if row % (height - 1) * (column % (width - 1)) <= 1 => Piece::Tile(1),
            None => Piece::Wall,
        };
        let pieces = (0..width * height).map(|cell| piece((cell / width, cell % width)));
        Arrangement::new(Size::new(width, height).unwrap(), pieces).unwrap()
    };
    let mut options = Options::default();
    options.goal = arrangement(goal).into();
    options.tile_costs = Some(vec![2 * scale, scale, scale]);
    (arrangement(start), options)
}

#[test]
fn an_analysis_of_a_costly_ring_has_its_moves_and_its_count() {
    let analyse = |ring, scale| {
        let (start, options) = posed(ring, scale);
        Solver::new().analyse(&start, &Questions::default(), &options, &()).unwrap()
    };
    for (ring, distance) in [(MANY_WAYS, 4_487_000_000), (TWO_TILES, 4_464_000_000)] {
        let (cheap, costly) = (analyse(ring, 1), analyse(ring, SCALE));
        assert_eq!(cheap.distance(), Some(distance / u64::from(SCALE)));
        assert_eq!(costly.distance(), Some(distance));
        assert_eq!((costly.best_slides(), costly.count()), (cheap.best_slides(), cheap.count()));
        assert!(costly.count().unwrap().to_u64() > Some(0));
    }
}

struct HighestBound(AtomicU64);

impl Observer for HighestBound {
    fn event(&self, event: &Event<'_>) {
        if let Event::Searching { lower_bound, .. } = event {
            self.0.fetch_max(*lower_bound as u64, Relaxed);
        }
    }
}

#[test]
fn each_search_counts_a_costly_ring_in_full() {
    for (ring, method) in [
        (TWO_TILES, Method::Auto),
        (TWO_TILES, Method::Astar),
        (TWO_TILES, Method::Dijkstra),
        (TWO_TILES, Method::Dfs),
        (LONG, Method::Astar),
        (LONG, Method::Greedy),
    ] {
        let figures = |scale| {
            let ((start, mut options), told) = (posed(ring, scale), HighestBound(0.into()));
            (options.method, options.optimal) = (method, method == Method::Auto);
            let report = Solver::new().solve_observed(&start, &options, &told).unwrap();
            let solution = report.solution().unwrap();
            let figures =
                [solution.cost(), solution.lower_bound() as u64, report.depth.unwrap_or(0)];
            (figures, told.0.into_inner())
        };
        let ((cheap, _), (costly, told)) = (figures(1), figures(SCALE));
        assert_eq!(costly, cheap.map(|it| it * u64::from(SCALE)), "{method}");
        assert!(costly[0] > u32::MAX.into() && told <= costly[1], "{method}: {costly:?}");
        assert!(method != Method::Dijkstra || told > i32::MAX as u64, "{told}");
    }
}
