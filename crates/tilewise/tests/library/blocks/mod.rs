//! Blocks and cars, against a plain search and published lengths.

mod plain;

use plain::{Case, Dice};
use tilewise::{Arrangement, Coach, Code, Heuristic, Limit, Method, Metric, Notation, Options};
use tilewise::{Outcome, Pieces, Questions, ReadOptions, Reader, Report, Slides, Solver};

const KLOTSKI: &str = "ABBC/ABBC/DEEF/DGHF/I..J";

/// Its widest layers have enough arrangements for several threads.
const ROOMY: &str = "AAB.C/A.BBC/DD.EE/.FFGG/H.F.I -> ?????/?????/?????/C??AA/C??A?";

fn posed(text: &str) -> (Arrangement, Options) {
    let hints = ReadOptions { pieces: Some(Pieces::Blocks), ..ReadOptions::default() };
    let ((start, goal), _) = Reader::puzzles(text.as_bytes(), &hints).single().unwrap();
    let mut options = Options::default();
    options.goal = goal.unwrap_or_default();
    (start, options)
}

/// The cost that `report` has proven least, or `None` for a proof that there is no solution.
fn proven(report: &Report) -> Option<u64> {
    match &report.outcome {
        Outcome::Solved(found) if found.is_optimal() => Some(found.cost()),
        Outcome::Unsolvable(_) => None,
        other => panic!("{other:?}"),
    }
}

/// So many random puzzles, each with the least cost and the count that the plain search finds.
fn cases(seed: u64, count: usize) -> impl Iterator<Item = (Case, Option<(u64, u64)>)> {
    let mut dice = Dice::new(seed);
    let cases = std::iter::repeat_with(move || Case::random(&mut dice));
    let solved = cases.filter_map(|case| Some((case.clone(), case.solve().ok()?)));
    solved.filter(|(_, best)| best.is_none_or(|(cost, _)| cost > 0)).take(count)
}

#[test]
fn the_classic_klotski_has_its_published_lengths() {
    let (start, mut options) = posed(KLOTSKI);
    for (metric, least) in [(None, 81), (Some(Metric::Multi), 90), (Some(Metric::Single), 116)] {
        for method in [Method::Auto, Method::Astar, Method::Bfs] {
            (options.metric, options.method) = (metric, method);
            assert_eq!(proven(&Solver::new().solve(&start, &options).unwrap()), Some(least));
        }
    }
}

#[test]
fn a_parsed_klotski_needs_an_option_only_with_a_goal() {
    let (start, mut options) = (KLOTSKI.parse::<Arrangement>().unwrap(), Options::default());
    assert_eq!(proven(&Solver::new().solve(&start, &options).unwrap()), Some(81));
    options.goal = "????/????/????/?BB?/?BB?".parse().unwrap();
    assert_eq!(
        Solver::new().solve(&start, &options).unwrap_err().failure().code,
        Code::UnclearPieces
    );
    options.pieces = Some(Pieces::Blocks);
    assert_eq!(proven(&Solver::new().solve(&start, &options).unwrap()), Some(81));
}

#[test]
fn a_piece_crosses_a_roomy_board() {
    // The square has to move, and so have the gates F and I, and L, M, P and Q on its home.
    let start = "AA..B..C/AA....E./==FF====/G.....H./==II====/.....K../.LM....N/OPQ..R..";
    let goal = "????????/????????/????????/????????/????????/????????/?AA?????/?AA?????";
    let (start, mut options) = posed(&format!("{start} -> {goal}"));
    options.memory_limit = Some(32 << 20);
    assert_eq!(proven(&Solver::new().solve(&start, &options).unwrap()), Some(7));
    options.node_limit = Some(100);
    assert_eq!(Solver::new().solve(&start, &options).unwrap().limit, Some(Limit::Nodes));
}

#[test]
fn costs_and_counts_are_those_of_a_plain_search() {
    let (solver, mut unsolvable, mut long) = (Solver::new(), 0, 0);
    for (index, (case, best)) in cases(1, 400).enumerate() {
        let (start, mut options) = case.posed();
        options.no_vectors = index % 2 == 0;
        let analysis = solver.analyse(&start, &Questions::default(), &options, &()).unwrap();
        let count = analysis.count().and_then(|count| count.to_u64());
        assert_eq!(
            proven(analysis.report()).zip(count),
            best,
            "{start} to {}: {:?}",
            options.goal,
            case.metric
        );
        unsolvable += usize::from(best.is_none());
        long += usize::from(best >= Some((5, 0)));

        let Some(found) = analysis.report().solution() else { continue };
        let text = Notation::Pieces.display(&start, found.slides()).to_string();
        let verdict = start.verify(&options, None, text.as_bytes()).unwrap();
        assert!(verdict.solved && case.is_goal(&Case::grid(&verdict.end)), "{start}: {text}");
        assert_eq!(verdict.cost.unwrap_or(verdict.length as u64), found.cost());
    }
    assert!(unsolvable > 15 && long > 15, "{unsolvable} unsolvable and {long} long");
}

#[test]
fn the_textbook_searches_prove_the_same_costs() {
    let solver = Solver::new();
    for (case, best) in cases(2, 120) {
        let (start, usual) = case.posed();
        let (least, is_whole) = (
            best.map(|it| it.0),
            case.start.iter().all(|it| b".=".contains(it) || case.goal.contains(it)),
        );
        let mut methods = vec![
            (Method::Astar, None),
            (Method::Astar, Some(Heuristic::Misplaced)),
            (Method::Dijkstra, None),
        ];
        methods.extend(is_whole.then_some((Method::Bidirectional, None)));
        methods.extend((least < Some(6)).then_some((Method::Ida, None)));
        for (method, heuristic) in methods {
            let mut options = usual.clone();
            (options.method, options.heuristic) = (method, heuristic);
            assert_eq!(
                proven(&solver.solve(&start, &options).unwrap()),
                least,
                "{start} {options:?}"
            );
        }
    }
}

#[test]
fn a_scramble_is_at_its_distance() {
    let solver = Solver::new();
    for (case, best) in cases(3, 80) {
        let (Some((cost, _)), (board, options)) = (best, case.posed()) else { continue };
        let distances = Some(cost as usize..=cost as usize);
        for start in solver.scramble_pieces(&board, distances, 2, Some(5), &options, &()).unwrap() {
            let start = Case { start: Case::grid(&start.unwrap()), ..case.clone() };
            assert!(start.solve().map_or(true, |best| best.unwrap().0 == cost), "{start:?}");
        }
    }
    // Too many arrangements meet this goal to list them.
    let (board, options) =
        posed("AAB..C./A.BB.../DD..EE./.FFGG../H.F..IJ -> ???????/???????/???????/?????AA/?????A?");
    for start in solver.scramble_pieces(&board, Some(3..=3), 3, Some(1), &options, &()).unwrap() {
        let start: Arrangement = start.unwrap();
        assert_eq!(proven(&solver.solve(&start, &options).unwrap()), Some(3));
    }
}

#[test]
fn mistakes_add_up_to_the_excess_and_shortening_removes_it() {
    let (solver, mut dice) = (Solver::new(), Dice::new(4));
    for (case, best) in cases(4, 80) {
        let (Some((least, _)), (start, options)) = (best, case.posed()) else { continue };
        // A player strays, and then follows the coach.
        let mut coach = Coach::new(Solver::new(), start.clone(), &options).unwrap();
        let mut played = Slides::new(start.size());
        for turn in 0.. {
            let text = format!(
                "{}:{}",
                char::from(b'A' + dice.below(6) as u8),
                ["d", "l", "r", "u"][dice.below(4)]
            );
            let stray = Notation::Pieces.parse(coach.board(), &text).ok().filter(|_| turn < 12);
            let Some(hint) = coach.plan().next() else { break };
            let slide = stray.and_then(|it| it.iter().next()).unwrap_or(hint);
            coach.play(slide).unwrap();
            played.push(slide);
            assert!(coach.is_optimal());
        }
        assert!(case.is_goal(&Case::grid(coach.board())));

        let text = Notation::Pieces.display(&start, &played).to_string();
        let verdict = start.verify(&options, None, text.as_bytes()).unwrap();
        let mut questions = Questions::default();
        questions.moves = Some(played.clone());
        let analysis = solver.analyse(&start, &questions, &options, &()).unwrap();
        let lost: u64 = analysis.mistakes().unwrap().iter().map(|mistake| mistake.loss).sum();
        assert_eq!(least + lost, verdict.cost.unwrap_or(verdict.length as u64), "{start}: {text}");

        let to_the_end = Case { goal: Case::grid(coach.board()), ..case };
        if let Ok(best) = to_the_end.solve() {
            let shorter = solver.shorten(&start, &played, &options, &()).unwrap();
            assert_eq!(proven(&shorter), best.map(|it| it.0));
        }
    }
}

#[test]
fn keys_of_several_words_and_many_alike_pieces_are_told_apart() {
    // With one empty cell, single cells slide as identical tiles do, which other engines prove.
    for (columns, rows) in [(5, 4), (7, 6), (11, 11)] {
        let grid = |name: &dyn Fn(usize) -> String| {
            let row =
                |row| Vec::from_iter((0..columns).map(|it| name(row * columns + it))).join(" ");
            Vec::from_iter((0..rows).map(row)).join("/")
        };
        let start = grid(&|cell| ((cell + 1) % (columns * rows)).to_string());
        let goal = grid(&|cell| if cell == 2 * columns + 3 { "1" } else { "?" }.into());
        let (blocks, mut options) = posed(&format!("{start} -> {goal}"));
        let by_blocks = Solver::new().solve(&blocks, &options).unwrap();
        options.method = Method::Astar;
        let by_tiles =
            Solver::new().solve(&blocks.made_of(Pieces::Tiles).unwrap(), &options).unwrap();
        assert_eq!(proven(&by_blocks), proven(&by_tiles));
    }
}

#[test]
fn answers_do_not_depend_on_the_threads() {
    let (start, mut options) = posed(ROOMY);
    let reports = [1, 2, 5].map(|threads| {
        options.threads = Some(threads);
        Solver::new().solve(&start, &options).unwrap()
    });
    assert!(reports[0].expanded > 50_000 && proven(&reports[0]).is_some(), "{:?}", reports[0]);
    assert!(
        reports
            .iter()
            .all(|it| (&it.outcome, it.expanded) == (&reports[0].outcome, reports[0].expanded))
    );
}

#[test]
fn a_limit_leaves_a_bound() {
    let (start, usual) = posed(ROOMY);
    let least = proven(&Solver::new().solve(&start, &usual).unwrap()).unwrap() as usize;
    let (mut few_nodes, mut little_memory) = (usual.clone(), usual);
    (few_nodes.node_limit, little_memory.memory_limit) = (Some(20_000), Some(1 << 20));
    for (options, limit) in [(few_nodes, Limit::Nodes), (little_memory, Limit::Memory)] {
        let report = Solver::new().solve(&start, &options).unwrap();
        assert_eq!((report.status(), report.limit), ("stopped", Some(limit)));
        assert!((3..=least).contains(&report.lower_bound().unwrap()), "{report:?}");
    }
}

#[test]
fn what_makes_no_sense_is_refused() {
    let (start, usual) = posed(KLOTSKI);
    let changes: [fn(&mut Options); _] = [
        |it| it.method = Method::Beam,
        |it| it.method = Method::Genetic,
        |it| it.method = Method::Constructive,
        |it| it.method = Method::Bidirectional,
        |it| (it.method, it.heuristic) = (Method::Astar, Some(Heuristic::LinearConflict)),
        |it| (it.method, it.move_order) = (Method::Bfs, "udlr".parse().ok()),
        |it| (it.method, it.tree) = (Method::Bfs, true),
        |it| (it.method, it.steps) = (Method::Bfs, true),
        |it| it.metric = Some(Metric::Heavy),
        |it| it.tile_costs = Some(vec![1; 10]),
        |it| it.effort = Some(2.0),
        |it| it.pieces = Some(Pieces::Tiles),
        |it| it.pieces = Some(Pieces::Cars),
    ];
    for change in changes {
        let mut options = usual.clone();
        change(&mut options);
        let code = Solver::new().solve(&start, &options).unwrap_err().failure().code;
        assert!(matches!(code, Code::BadOption | Code::Unsupported), "{options:?}");
    }
    let (tiles, mut options) = ("1 2/0 3".parse::<Arrangement>().unwrap(), usual);
    options.metric = Some(Metric::Piece);
    assert_eq!(Solver::new().solve(&tiles, &options).unwrap_err().code(), "unsupported");
    assert!(Notation::for_puzzle(&tiles, Some(Notation::Pieces)).is_err());
    assert!(Notation::for_puzzle(&start, Some(Notation::Cells)).is_err());
}
