//! The steps of the textbook searches, against lists that are kept as a student keeps them.

use tilewise::steps::{Fate, SearchSteps, StepLists};
use tilewise::{Board, Goal, GoalTest, Method, Move, Options, Report, Scrambler, Solver, Ties};

fn searched(board: &Board, options: &Options) -> (Report, SearchSteps) {
    let mut report = Solver::new().solve(board, options).unwrap();
    let steps = *report.steps.take().unwrap();
    (report, steps)
}

fn stepping(method: Method) -> Options {
    let mut options = Options::default();
    (options.method, options.steps) = (method, true);
    options
}

fn boards(size: &str) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), &Goal::Standard, Some(2)).unwrap()
}

/// Checks both lists after each step, and gives the number of nodes that were replaced.
fn check_lists(start: &Board, options: &Options) -> usize {
    let ((report, search), method) = (searched(start, options), options.method);
    let board = |id: usize| search.board(id).as_board().unwrap().clone();
    let priority = |(board, g): &(Board, usize)| {
        let h = Solver::new()
            .estimate(board, &"manhattan".parse().unwrap(), &Options::default())
            .unwrap();
        match method {
            Method::Astar => g + (h as f64 * options.weight.unwrap_or(1.0)) as usize,
            Method::Greedy => h,
            Method::Dfs => 0,
            _ => *g,
        }
    };
    let is_oldest = method == Method::Bfs || options.ties == Some(Ties::Oldest);
    let (mut open, mut closed) = (vec![((start.clone(), 0), 0)], Vec::<(Board, usize)>::new());
    let (mut lists, mut replaced) = (StepLists::new(&search), 0);
    for step in search.steps.iter().take(150) {
        let ((parent, g), _) = open.remove(0);
        assert_eq!(board(step.node), parent);
        closed.push((parent.clone(), g));
        for way in Move::ALL {
            let mut child = (parent.clone(), g + 1);
            if child.0.slide(way).is_none() {
                continue;
            }
            let known = open.iter().map(|it| &it.0).chain(&closed).find(|it| it.0 == child.0);
            if known.is_some_and(|known| method != Method::Astar || known.1 <= g + 1) {
                continue;
            } else if options.goal_test == Some(GoalTest::Generated)
                && child.0.is_solved(&Goal::Standard)
            {
                break;
            }
            replaced += usize::from(known.is_some());
            open.retain(|it| it.0.0 != child.0);
            closed.retain(|it| it.0 != child.0);
            let rank = priority(&child);
            open.insert(if is_oldest { open.len() } else { 0 }, (child, rank));
            open.sort_by_key(|it| it.1);
        }
        lists.advance(&search, step);
        let entry = |&id: &usize| (board(id), search.nodes[id].g);
        assert!(
            lists.open[0].iter().map(entry).eq(open.iter().map(|it| it.0.clone())),
            "{options:?}"
        );
        assert!(lists.closed[0].iter().map(entry).eq(closed.iter().cloned()), "{options:?}");
    }
    assert_eq!(search.steps.len() as u64 + search.omitted, report.expanded);
    assert!(search.omitted > 0 || board(search.goal.unwrap()).is_solved(&Goal::Standard));
    replaced
}

#[test]
fn the_lists_are_those_of_a_search_by_hand() {
    use Method::*;
    let mut replaced = 0;
    for method in [Astar, Dijkstra, Greedy, Bfs, Dfs] {
        let size = if matches!(method, Astar | Greedy) { "3x3" } else { "3x2" };
        for (choice, start) in (0..16).zip(boards(size)) {
            let mut options = stepping(method);
            options.goal_test = Some([GoalTest::Removed, GoalTest::Generated][choice & 1]);
            options.ties = (choice & 2 > 0 && !matches!(method, Bfs | Dfs)).then_some(Ties::Oldest);
            options.weight = (choice & 4 > 0 && method == Astar).then_some(2.5);
            options.undo_moves = choice & 8 > 0;
            replaced += check_lists(&start, &options);
        }
    }
    assert!(replaced > 0);
}

#[test]
fn every_method_accounts_for_each_node() {
    use Method::*;
    for method in
        [Astar, Dijkstra, Bfs, Dfs, Greedy, Ida, Ids, Bidirectional, HillClimbing, Annealing]
    {
        for (nth, start) in boards("3x2").take(8).enumerate() {
            let mut options = stepping(method);
            (options.seed, options.node_limit) = ((method == Annealing).then_some(1), Some(5000));
            options.undo_moves = nth % 2 == 1;
            let (report, search) = searched(&start, &options);
            let (mut lists, mut children) = (StepLists::new(&search), 0);
            for step in &search.steps {
                let side = search.nodes[step.node].side;
                assert!(lists.open[side].front().is_none_or(|&head| head == step.node));
                lists.advance(&search, step);
                for id in step.generated.clone() {
                    let (node, (parent, way)) =
                        (&search.nodes[id], search.nodes[id].parent.unwrap());
                    let mut board = search.board(parent).as_board().unwrap().clone();
                    board.slide(way).unwrap();
                    assert_eq!(search.board(id), board.clone().into());
                    if let Fate::Repeats { known, .. } | Fate::Meets { known } = node.fate {
                        assert!(known < id && search.board(known) == search.board(id));
                    }
                    let least_h = f64::from(method == Ids && !board.is_solved(&Goal::Standard));
                    let is_cut = step.bound.map(|bound| node.f + least_h > bound as f64);
                    assert!(is_cut.is_none_or(|is_cut| is_cut == (node.fate == Fate::Rejected)));
                    children += 1;
                }
            }
            assert_eq!((search.steps.len() as u64, children), (report.expanded, report.generated));
            assert_eq!(search.goal.is_some(), report.solution().is_some(), "{method}");
            if let (Bidirectional, Some(last)) = (method, search.goal) {
                assert!(matches!(search.nodes[last].fate, Fate::Meets { .. }));
            }
        }
    }
}

#[test]
fn undo_moves_generates_every_legal_move() {
    let mut options = stepping(Method::Astar);
    options.undo_moves = true;
    let (report, search) = searched(&"2 3 4/1 5 0/7 6 8".parse().unwrap(), &options);
    let legal = |id| search.board(id).as_board().unwrap().legal_moves().count() as u64;
    assert_eq!(search.steps.iter().map(|step| legal(step.node)).sum::<u64>(), report.generated);
    assert_eq!(report.solution().unwrap().length(), 19);
}

#[test]
fn a_long_table_says_what_it_omits_and_keeps_the_answer() {
    let (report, search) = searched(&"867254301".parse().unwrap(), &stepping(Method::Bfs));
    let moves = report.solution().unwrap().moves().to_string();
    let texts =
        [search.markdown().to_string(), search.csv().to_string(), search.html().to_string()];
    for (text, rows) in texts.iter().zip([1000, 1000, 200]) {
        assert!(text.contains(&format!("the first {rows} of {} expansions", report.expanded)));
        assert!(text.contains(&moves) && text.contains(" more") && text.len() < 4 << 20);
    }
    let (_, none) = searched(&"2 1/3 0".parse().unwrap(), &stepping(Method::Astar));
    assert!(none.html().to_string().contains("Answer: unsolvable"));
}

#[test]
fn a_picture_has_every_edge_and_fits_its_pages() {
    use Method::*;
    for method in [Astar, Bfs, Dfs, Ida, Bidirectional, Annealing] {
        let mut options = stepping(method);
        (options.tree, options.seed) = (true, (method == Annealing).then_some(1));
        let tree = searched(&"2 3 4/1 5 0/7 6 8".parse().unwrap(), &options).0.tree.unwrap();
        let (svg, lines) = (tree.svg().to_string(), tree.json_lines().to_string());
        let edges = lines.lines().take(1000).filter(|line| !line.contains("\"parent\":null"));
        assert_eq!(svg.matches("<path").count(), edges.count());
        let corners = |tag: &str| {
            let numbers =
                Vec::from_iter(tag.split('"').take(8).filter_map(|it| it.parse::<usize>().ok()));
            [numbers[0], numbers[1], numbers[0] + numbers[2], numbers[1] + numbers[3]]
        };
        let boxes = Vec::from_iter(svg.split("<rect x=").skip(1).map(corners));
        for (nth, &[left, top, right, bottom]) in boxes.iter().enumerate() {
            assert!(right <= 790 && top / 1050 == bottom / 1050, "{method}");
            let is_apart = |it: &[usize; 4]| {
                it[2] <= left || right <= it[0] || it[3] <= top || bottom <= it[1]
            };
            assert!(boxes[..nth].iter().all(is_apart), "{method}");
        }
    }
}
