//! What each judge reads and writes.

/// Where a judge's goal comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Standard,
    BlankFirst,
    Snail,
    /// A goal follows each board.
    InInput,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Solver {
    Shortest,
    ClassicGenetic,
    /// The one that `--method` names, with the rules of Columbia's assignment.
    Textbook,
}

pub struct Judge {
    pub name: &'static str,
    pub problem: &'static str,
    /// Columns and rows.
    pub size: (usize, usize),
    /// Whether the input starts with the number of cases.
    pub counted: bool,
    pub goal: Target,
    pub solver: Solver,
    /// The answer, in which `fill` replaces words such as `{moves}`.
    pub solved: &'static str,
    pub unsolvable: &'static str,
    /// The answer when the method gives up, for a judge that has one.
    pub not_found: Option<&'static str>,
    /// What comes before each answer but the first.
    pub between: &'static str,
}

const EIGHT: Judge = Judge {
    name: "poj1077",
    problem: "POJ 1077: 3x3 boards; a shortest solution",
    size: (3, 3),
    counted: false,
    goal: Target::Standard,
    solver: Solver::Shortest,
    solved: "{moves}",
    unsolvable: "unsolvable",
    not_found: None,
    between: "",
};

const LENGTH: Judge = Judge { solved: "{length}", unsolvable: "-1", ..EIGHT };

pub const JUDGES: &[Judge] = &[
    EIGHT,
    Judge { name: "hdu1043", problem: "HDU 1043: 3x3 boards; a shortest solution", ..EIGHT },
    Judge { name: "acwing179", problem: "AcWing 179: a 3x3 board; a shortest solution", ..EIGHT },
    Judge {
        name: "uva652",
        problem: "UVa 652: a count, then 3x3 boards; a shortest solution",
        counted: true,
        between: "\n",
        ..EIGHT
    },
    Judge { name: "acwing845", problem: "AcWing 845: a 3x3 board; the length", ..LENGTH },
    Judge {
        name: "hdu3567",
        problem: "HDU 3567: a count, then boards and goals; the length and the first shortest solution",
        counted: true,
        goal: Target::InInput,
        solved: "Case {case}: {length}\n{moves}",
        unsolvable: "Case {case}: -1\n",
        ..EIGHT
    },
    Judge {
        name: "luogu-p1379",
        problem: "Luogu P1379: a 3x3 board; the length to 123804765",
        goal: Target::Snail,
        ..LENGTH
    },
    Judge {
        name: "uva10181",
        problem: "UVa 10181: a count, then 4x4 grids; a shortest solution in capitals",
        size: (4, 4),
        counted: true,
        solved: "{MOVES}",
        unsolvable: "This puzzle is not solvable.",
        ..EIGHT
    },
    Judge { name: "aizu-13b", problem: "Aizu ALDS1_13_B: a 3x3 grid; the length", ..LENGTH },
    Judge {
        name: "aizu-13c",
        problem: "Aizu ALDS1_13_C: a 4x4 grid; the length",
        size: (4, 4),
        ..LENGTH
    },
    Judge {
        name: "leetcode773",
        problem: "LeetCode 773: a 3x2 array; the length",
        size: (3, 2),
        ..LENGTH
    },
    Judge {
        name: "poj1077-genetic",
        problem: "POJ 1077 by the classic genetic method: the moves and the generation",
        solver: Solver::ClassicGenetic,
        solved: "{moves}\ndeep： {generations}",
        not_found: Some("deep： {generations}"),
        ..EIGHT
    },
    Judge {
        name: "columbia",
        problem: "Columbia's AI assignment: a 3x3 board and --method; the path and the counts",
        goal: Target::BlankFirst,
        solver: Solver::Textbook,
        solved: "path_to_goal: [{words}]\ncost_of_path: {length}\nnodes_expanded: {expanded}\n\
                 search_depth: {length}\nmax_search_depth: {depth}\nrunning_time: {seconds}\n\
                 max_ram_usage: {megabytes}",
        between: "\n",
        ..EIGHT
    },
];
