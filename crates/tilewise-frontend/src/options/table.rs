//! The table of options. A new one also needs a line in the type stubs, `_options.py` and
//! `index.d.ts`, which `tests/stubs.rs` holds to this table.

use std::sync::LazyLock;

use tilewise::genetic::{Crossover, Fitness, Operator, Preset, Selection};
use tilewise::{GoalTest, Heuristic, Method, Metric, Notation, Pieces, Reading, Ties};

use super::job::*;
use super::{Declaration, Jobs, Kind, Scope};

/// The jobs that search for moves on the user's boards.
const SEARCHING: Jobs = SOLVE | ANALYSE | SHORTEN | COACH | COMPARE | GRADE;
/// The jobs that read boards.
const READING: Jobs = SEARCHING | VERIFY | IS_SOLVABLE;
/// The jobs that are about a puzzle.
const PUZZLES: Jobs = READING | SCRAMBLE | BUILD_TABLES;
/// The jobs whose work may reach a limit.
const LIMITED: Jobs = SEARCHING | SCRAMBLE | IS_SOLVABLE;

/// Under each heading of the help, a row has the option's help, its name, the placeholder for its
/// value, its [`Kind`] with the field that it sets, and the fields of its [`Scope`].
macro_rules! table {
    ($($heading:expr => {$(
        $(#[doc = $help:literal])+
        $name:ident $($placeholder:literal)?:
        $kind:ident $(($($field:ident).+ $(, $choices:expr)?))? $(, $where:ident: $jobs:expr)+;
    )+})+) => {
        vec![$($(Declaration {
            name: stringify!($name),
            flag: stringify!($name).replace('_', "-"),
            kind: Kind::$kind $((|chosen| &mut chosen.$($field).+ $(, $choices)?))?,
            help: concat!($($help),+).trim_start(),
            heading: $heading,
            placeholder: None $(.or(Some($placeholder)))?,
            scope: Scope { $($where: $jobs,)+ ..Scope::default() },
        },)+)+]
    };
}

/// Every option that sets a field of the library's options, or says how boards are read.
pub static TABLE: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
    let methods = [Method::NAMES, &["ucs"]].concat().leak();
    table! {
        None => {
            /// standard (1..N, then the blank), blank-first, snail, rows, columns, fringe, or a
            /// board or file, in which ? is any tile [default: standard]
            goal "G": Goal, jobs: PUZZLES;
            /// Columns by rows, such as 4x3. Needed only where the text does not show the shape
            size "WxH": Size(hints.size), jobs: PUZZLES;
            /// What the text cannot show, with commas between. pairs: a start, then its goal; list:
            /// every board is one to solve; columns: column by column; moves: scrambles from the
            /// goal; strict: integers only, one board a line
            read "R": Choices(hints.ways, Reading::NAMES), jobs: READING;
            /// tiles: each cell slides by itself; blocks: the cells with one label are one rigid
            /// piece; cars: straight blocks that move only along their length. Klotski and
            /// Fogleman's lines of Rush Hour need none
            pieces "P": Choice(hints.pieces, Pieces::NAMES), jobs: PUZZLES,
                routes: SOLVE | ANALYSE | COACH | IS_SOLVABLE;
            /// What moves cost. single: 1 each; multi: 1 for tiles that are pushed together; heavy:
            /// the tile's number; piece: 1 for any path of a block or car, which get it
            /// [default: single]
            metric "M": Choice(options.metric, Metric::NAMES), jobs: PUZZLES & !IS_SOLVABLE,
                routes: SOLVE | ANALYSE | COACH;
            /// What a move of tile 1 costs, of tile 2, and so on. It implies --metric heavy
            tile_costs "C,C,...": Counts(options.tile_costs), jobs: PUZZLES & !IS_SOLVABLE;
            /// auto is proven shortest up to 16 cells, and very short above [default: auto]
            method "M": Choice(options.method, methods), jobs: SOLVE, routes: SOLVE;
            /// For astar, greedy, ida, hill-climbing and annealing [default: manhattan]
            heuristic "H": Choice(options.heuristic, Heuristic::NAMES), jobs: SOLVE, routes: SOLVE;
            /// For astar and ida: accept an answer up to W times the shortest length
            weight "W": Number(options.weight), jobs: SOLVE;
            /// For beam: the boards kept at each depth [default: follows the size]
            beam_width "N": Count(options.beam_width), jobs: SOLVE;
            /// Prove the answer shortest, however long that takes
            optimal: Flag(options.optimal), jobs: SOLVE | COACH;
            /// Keep the finished answers here, and with --optimal the proof in progress. The same
            /// command goes on from there
            checkpoint "FILE": Path(options.checkpoint), jobs: SOLVE;
        }
        Some("Output") => {
            /// blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to push;
            /// cells: from and to, as in 5-4, which several blanks need and get; pieces: G:dl, for
            /// blocks and cars [default: blank]
            notation "N": Choice(hints.notation, Notation::NAMES), jobs: READING;
            /// Record the search tree. The command line has its own flag, which names a file
            tree: Flag(options.tree), jobs: SOLVE, no_flag: SOLVE;
            /// Record the steps of the search. The command line's flag names a file here too
            steps: Flag(options.steps), jobs: SOLVE, no_flag: SOLVE;
        }
        Some("Limits") => {
            /// For each board, such as 500ms, 10s or 2m. Gives the best answer found by then
            time_limit "T": Time(options.time_limit), jobs: LIMITED | SERVE;
            /// Such as 512MiB or 4GiB [default: most of the memory that is available]
            memory_limit "M": Bytes(options.memory_limit), jobs: LIMITED | SERVE | BUILD_TABLES;
            /// [default: one for each core]
            threads "N": Count(options.threads), jobs: LIMITED | SERVE | BUILD_TABLES;
            /// For auto above 16 cells, beam, genetic and annealing: F times the default work. It
            /// is counted, not timed, and with it --time-limit only cuts the work short
            effort "F": Number(options.effort), jobs: SEARCHING & !ANALYSE;
            /// For each board: stop after about N generated nodes
            node_limit "N": LargeCount(options.node_limit), jobs: LIMITED;
            /// Use no vector instructions. The answers are the same, only slower
            no_vectors: Flag(options.no_vectors), jobs: LIMITED;
        }
        Some("Textbook searches") => {
            /// The order in which children are visited, such as udlr [default: generated as dlru]
            move_order "O": Text(options.move_order), jobs: SOLVE | COMPARE;
            /// When a board is tested for the goal [default: removed for astar and dijkstra;
            /// generated for bfs, dfs and greedy]
            goal_test "T": Choice(options.goal_test, GoalTest::NAMES), jobs: SOLVE | COMPARE;
            /// For astar, dijkstra and greedy: which of equal boards goes first [default: newest]
            ties "T": Choice(options.ties, Ties::NAMES), jobs: SOLVE | COMPARE;
            /// Also generate the move that undoes the last, as a plain tree search does
            undo_moves: Flag(options.undo_moves), jobs: SOLVE | COMPARE;
        }
        Some("Genetic method") => {
            /// Repeats a run, also of annealing. Without it a seed is drawn and reported
            seed "N": LargeCount(options.seed), jobs: SOLVE | COMPARE, routes: SOLVE;
            /// tuned is reliable; classic is the textbook algorithm [default: tuned]
            preset "P": Choice(options.genetic.preset, Preset::NAMES), jobs: SOLVE, routes: SOLVE;
            /// Individuals in a generation [classic: 150; tuned: on each island, follows the size]
            population "N": Count(options.genetic.population), jobs: SOLVE;
            /// The most generations [classic: 1000; tuned: follows the size, or the time limit]
            generations "N": LargeCount(options.genetic.generations), jobs: SOLVE;
            /// The most moves in a genome [classic: 70; tuned: follows the board]
            genome_length "MOVES": Count(options.genetic.genome_length), jobs: SOLVE;
            /// How near a board is to the goal [classic: placed; tuned: fitted, or above 16x16
            /// conflicts]
            fitness "F": Choice(options.genetic.fitness, Fitness::NAMES), jobs: SOLVE;
            /// How often parents are crossed, from 0 to 1 [classic: 0.75; tuned: 0.4]
            crossover_rate "P": Number(options.genetic.crossover_rate), jobs: SOLVE;
            /// How often inherited genes mutate, from 0 to 1 [classic: 0.09; tuned: 0.8]
            mutation_rate "P": Number(options.genetic.mutation_rate), jobs: SOLVE;
            /// Leave out parts of the preset, to see what they contribute
            without "OPERATOR": Choices(options.genetic.without, Operator::NAMES), jobs: SOLVE;
            /// For tuned: populations that evolve side by side [default: 4]
            islands "N": Count(options.genetic.islands), jobs: SOLVE;
            /// For classic: how parents are chosen [default: depleting]
            selection "S": Choice(options.genetic.selection, Selection::NAMES), jobs: SOLVE;
            /// For classic: how two genomes are mixed [default: segment]
            crossover "C": Choice(options.genetic.crossover, Crossover::NAMES), jobs: SOLVE;
            /// For classic: the most bits that segment crossover swaps [default: 20]
            segment_bits "N": Count(options.genetic.segment_bits), jobs: SOLVE;
            /// For classic: a mutation flips runs of fewer bits than this [default: 10]
            mutation_bits "N": Count(options.genetic.mutation_bits), jobs: SOLVE;
            /// For classic: more runs that a mutation flips with every ten generations [default: 2]
            mutation_growth "N": Count(options.genetic.mutation_growth), jobs: SOLVE;
            /// For classic: how many of the fittest are copied unchanged [default: 10]
            elite "N": Count(options.genetic.elite), jobs: SOLVE;
        }
    }
});
