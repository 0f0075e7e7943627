//! The library's public surface: a program that names every item, with its exact type.
//!
//! If this stops compiling, so do users' programs. Add a line for each new item, and change one
//! only with an upgrade step in the changelog.

#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use tilewise::Reading;
use tilewise::genetic::{Crossover, Fitness, Operator, Preset, Selection, Settings};
use tilewise::genetic::{Parts, Random};
use tilewise::scan::{Image, Scan, ScanOptions, ScanStatus, TileKind, scan};
use tilewise::{Analysis, Coach, Count, Mistake, Pieces, Questions};
use tilewise::{Arrangement, Metric, Piece, Slide, Slides};
use tilewise::{
    Board, Entry, Error, Event, Expansion, Generation, Goal, Heuristic, Limit, Method, Move, Moves,
    Notation, Observer, Options, Outcome, Reader, Report, Scrambler, Size, Solution, Solver,
    Unsolvable, Verdict, picture,
};
use tilewise::{Code, Failure, Message, Setting, Task};
use tilewise::{GoalTest, MoveOrder, SearchTree, Ties};

type Result<T> = std::result::Result<T, Error>;

/// Each type has these traits, and `Send` and `Sync`.
macro_rules! traits {
    ([$($kind:ty),+]: $($bound:tt)+) => {
        const _: () = {
            const fn has<T: Send + Sync + $($bound)+>() {}
            $(has::<$kind>();)+
        };
    };
}

/// The struct has these fields.
macro_rules! fields {
    ($kind:ty { $($field:ident: $type:ty),+ $(,)? }) => {
        const _: fn(&$kind) = |value| { $(let _: &$type = &value.$field;)+ };
    };
}

traits!([Board, Size, Goal, Move, Moves, Limit]: Clone + Debug + Eq + Hash);
traits!([Unsolvable, Solution, Outcome, Entry, Verdict, Error]: Clone + Debug + Eq);
traits!([Report, Settings, Generation, Expansion]: Clone + Debug + PartialEq);
traits!([Options, Heuristic, Scrambler, Event]: Clone + Debug);
traits!([Size, Move]: Copy + Ord);
traits!([Limit]: Copy);
traits!([Board, Size, Goal, Moves, Heuristic]: Display + FromStr<Err = Error>);
traits!([Method, Notation, Preset, Fitness, Selection, Crossover, Operator]:
    Copy + Debug + Eq + Hash + Display + FromStr<Err = Error>);
traits!([Goal, Moves, Method, Notation, Preset, Options, Settings, Solver]: Debug + Default);
traits!([Unsolvable, Verdict]: Display);
traits!([Error, Limit]: std::error::Error);
traits!([Goal]: From<Board>);
traits!([Moves]: Extend<Move> + FromIterator<Move>);
traits!([Scrambler]: Iterator<Item = Board>);
traits!([Reader<&[u8]>]: Iterator<Item = Entry>);
traits!([()]: Observer);

const _: usize = Size::MAX_SIDE;
const _: fn(usize, usize) -> Result<Size> = Size::new;
const _: [fn(Size) -> usize; 3] = [Size::width, Size::height, Size::cells];

const _: fn(Size, Vec<u32>) -> Result<Board> = Board::new;
const _: fn(&str, Option<Size>) -> Result<Board> = Board::from_text;
const _: fn(&Board) -> Size = Board::size;
const _: fn(&Board) -> &[u32] = Board::tiles;
const _: fn(&Board) -> usize = Board::blank;
const _: fn(&mut Board, Move) -> Option<u32> = Board::slide;
const _: fn(&Board, u32) -> Option<Move> = Board::move_of;
const _: fn(&Board, &Moves) -> Result<Board> = Board::replay;
const _: fn(&Board, &Goal) -> bool = Board::is_solved;
const _: fn(&Board, &Goal) -> Result<bool> = Board::is_solvable;
const _: fn(&Board, &Goal) -> Result<Option<Unsolvable>> = Board::why_unsolvable;
const _: fn(&Board, &Goal, Option<Notation>, Box<dyn Read>) -> Result<Verdict> = Board::verify;

const _: fn(Board) -> [Goal; 4] =
    |board| [Goal::Standard, Goal::BlankFirst, Goal::Snail, Goal::Board(board)];
const _: fn(&str, Option<Size>) -> Result<Goal> = Goal::from_text;
const _: fn(&Goal, Size) -> Result<Board> = Goal::board;

const _: [Move; 4] = Move::ALL;
const _: fn(Move) = |(Move::Down | Move::Left | Move::Right | Move::Up)| {};
const _: fn(Move) -> Move = Move::opposite;
const _: fn(Move) -> char = Move::letter;

const _: fn() -> Moves = Moves::new;
const _: fn(&Moves) -> usize = Moves::len;
const _: fn(&Moves) -> bool = Moves::is_empty;
const _: fn(&mut Moves, Move) = Moves::push;
const _: fn(&Moves) -> (Option<Move>, usize) =
    |moves| (moves.iter().clone().next_back(), moves.iter().len());

const _: fn(Size, &Goal, Option<u64>) -> Result<Scrambler> = Scrambler::new;
const _: fn(&mut Scrambler) -> Board = Scrambler::board;

const _: fn(&Unsolvable) -> &Goal = Unsolvable::goal;
const _: fn(&Unsolvable) -> Option<(u32, u32)> = Unsolvable::swap;
const _: fn(&Unsolvable) -> Vec<Goal> = Unsolvable::reachable_goals;

const _: fn(Notation, &Board, &str) -> Result<Moves> = Notation::parse;
const _: fn(Notation, &Board, &Moves) -> String =
    |notation, board, moves| notation.display(board, moves).to_string();
fields!(Verdict {
    solved: bool,
    length: usize,
    end: Board,
    illegal: Option<String>,
    solves_as: Option<Notation>,
});

type AnyReader = Reader<Box<dyn Read>>;
const _: fn(Box<dyn Read>) -> AnyReader = Reader::new;
const _: [fn(AnyReader, Option<Size>) -> AnyReader; 2] = [Reader::size, Reader::preferred_size];
const _: fn(AnyReader, bool) -> AnyReader = Reader::live;
fields!(Entry { line: u64, error_line: u64, board: Result<Board>, notes: Vec<String>, });
const _: fn(AnyReader, Option<Goal>) -> AnyReader = Reader::join_goals;
const _: fn(AnyReader, &[Reading], Option<Notation>) -> AnyReader = Reader::read;
const _: [Reading; 5] =
    [Reading::Pairs, Reading::Columns, Reading::Moves, Reading::Strict, Reading::List];
traits!([Reading]: Copy + Debug + Eq + Hash + Display + FromStr<Err = Error>);
fields!(Entry { goal: Option<Goal>, });

mod reading {
    use tilewise::{Arrival, Pair, ReadOptions};

    use super::*;

    type Coded<T> = std::result::Result<T, Failure>;
    type Puzzles = Reader<Box<dyn Read>, Arrangement>;
    const _: fn(Box<dyn Read>, &ReadOptions) -> Puzzles = Reader::puzzles;
    const _: fn(&mut Puzzles) -> Option<Entry<Arrangement, Failure, Message>> = Puzzles::next;
    const _: fn(Puzzles) -> Puzzles = Puzzles::any_pieces;
    const _: fn(Puzzles, Option<Arrival>) -> Puzzles = Puzzles::pipe;
    const _: fn(Puzzles, bool) -> Puzzles = Puzzles::alone;
    const _: fn(Puzzles) -> Coded<(Pair, Vec<Message>)> = Puzzles::single;
    const _: fn(&mut Puzzles) -> Coded<usize> = Puzzles::case_count;
    type Kind = Option<tilewise::Pieces>;
    const _: fn(Option<Size>, Option<Goal>, Vec<Reading>, Option<Notation>, Kind) -> ReadOptions =
        |size, goal, ways, notation, pieces| ReadOptions { size, goal, ways, notation, pieces };
    const _: fn(ReadOptions) -> Coded<ReadOptions> = ReadOptions::checked;
    const _: fn(&ReadOptions) -> Coded<()> = ReadOptions::check_without_moves;
    const _: fn(&ReadOptions, &Arrangement, &Goal) -> Coded<()> = ReadOptions::check_pair;
    const _: fn(&ReadOptions) -> Option<Size> = ReadOptions::usual_size;
    const _: fn(&str) -> Option<Goal> = Goal::named;
    const _: fn(&str, &ReadOptions, bool) -> Coded<(Goal, Vec<Message>)> = Goal::read;
    const _: fn(&str) -> bool = Piece::is_blank_name;
    const _: fn(&Arrangement) -> String = |board| board.one_line().to_string();
    const _: fn(&Arrangement, u32) -> String = Arrangement::tile_name;
    const _: fn(&Arrangement, &Goal) -> Coded<()> = Arrangement::check_goal;
    const _: fn(Arrangement, Option<Goal>, &str) -> Coded<(Board, Option<Board>)> =
        Arrangement::into_ordinary;
    const _: fn(&Arrangement, Option<Notation>) -> Coded<Notation> = Notation::for_puzzle;
    const _: fn(&Arrangement, Option<Notation>, Box<dyn Read>) -> Coded<Slides> = Notation::read;
    const _: fn(Notation, &Arrangement, &Slides) -> String =
        |notation, start, slides| notation.display(start, slides).to_string();
    const _: fn(Notation, &Arrangement, Slide) -> String = Notation::write_slide;
    const _: fn(&Verdict) -> Message = Verdict::message;
}

const _: fn(fn(&Board) -> usize, bool) -> Heuristic = Heuristic::custom;

const _: fn(&Options) -> Result<()> = Options::check;
fields!(Options {
    goal: Goal,
    method: Method,
    heuristic: Option<Heuristic>,
    weight: Option<f64>,
    optimal: bool,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    threads: Option<usize>,
    seed: Option<u64>,
    genetic: Settings,
    beam_width: Option<usize>,
    checkpoint: Option<PathBuf>,
    no_vectors: bool,
});
fields!(Options { effort: Option<f64>, node_limit: Option<u64>, });
fields!(Settings {
    preset: Option<Preset>,
    population: Option<usize>,
    generations: Option<u64>,
    genome_length: Option<usize>,
    fitness: Option<Fitness>,
    crossover_rate: Option<f64>,
    mutation_rate: Option<f64>,
    without: Vec<Operator>,
    islands: Option<usize>,
    selection: Option<Selection>,
    crossover: Option<Crossover>,
    segment_bits: Option<usize>,
    mutation_bits: Option<usize>,
    mutation_growth: Option<usize>,
    elite: Option<usize>,
});

const _: fn() -> Solver = Solver::new;
const _: fn(&'static str) -> Solver = Solver::with_cache;
const _: fn(&Solver, &Board, &Options) -> Result<Report> = Solver::solve;
const _: fn(&Solver, &Board, &Options, &dyn Observer) -> Result<Report> = Solver::solve_observed;
const _: fn(
    &Solver,
    std::iter::Empty<(String, Result<Board>)>,
    &Options,
    &dyn Observer,
    Box<dyn FnMut(String, Result<Report>) -> ControlFlow<()> + Send>,
) -> Result<()> = Solver::solve_many;
const _: fn(&Solver, &Board, &Heuristic, &Options) -> Result<usize> = Solver::estimate;
const _: fn(&Solver, Size, &Options, &dyn Observer) -> Result<Option<Limit>> = Solver::build_tables;
const _: for<'a> fn(
    &'a Solver,
    Size,
    usize,
    Option<u64>,
    &'a Options,
    &'a dyn Observer,
) -> Result<
    Box<dyn Iterator<Item = std::result::Result<Board, Limit>> + Send + 'a>,
> = |solver, size, distance, seed, options, observer| {
    Ok(Box::new(solver.scramble(size, distance, seed, options, observer)?))
};

const _: fn(&Report) -> Option<&Solution> = Report::solution;
const _: fn(&Report) -> &'static str = Report::status;
const _: fn(&Report) -> Option<usize> = Report::lower_bound;
const _: fn(&Report) -> Option<String> = Report::reason;
const _: fn(&Report) -> Option<&'static str> = Report::code;
fields!(Report {
    outcome: Outcome,
    method: Method,
    limit: Option<Limit>,
    generated: u64,
    expanded: u64,
    most_held: Option<u64>,
    depth: Option<u64>,
    generations: Option<u64>,
    seed: Option<u64>,
    time: Duration,
});

const _: [fn(&Solution) -> usize; 2] = [Solution::length, Solution::lower_bound];
const _: fn(&Solution) -> &Moves = Solution::moves;
const _: fn(&Solution) -> bool = Solution::is_optimal;

const _: fn(Solution) -> Outcome = Outcome::Solved;
const _: fn(Unsolvable) -> Outcome = Outcome::Unsolvable;
const _: fn(Outcome) -> Option<(usize, String)> = |outcome| match outcome {
    Outcome::Stopped { lower_bound, reason, .. } => Some((lower_bound, reason)),
    _ => None,
};
const _: [Limit; 4] = [Limit::Time, Limit::Memory, Limit::Work, Limit::Cancelled];
const _: Limit = Limit::Nodes;
const _: [fn(Failure) -> Error; 4] = [Error::Input, Error::Options, Error::System, Error::Internal];
const _: fn(Code, String) -> Error = Error::new;
const _: fn(&Error) -> &'static str = Error::code;
const _: fn(&Error) -> &Failure = Error::failure;
traits!([Error]: From<Failure>);
traits!([Failure]: Clone + Debug + Eq + Display + From<Error> + std::ops::Deref<Target = str>);
fields!(Failure { code: Code, message: Message });
const _: fn(Code, Message) -> Failure = Failure::new;
const _: fn(Failure, String) -> Failure = Failure::after;
const _: fn(&Failure, fn(&Message) -> String) -> Error = Failure::worded;
traits!([Code]: Copy + Debug + Eq + Hash);
traits!([Message]: Clone + Debug + Default + Eq + Display + From<String> + From<Setting>);
const _: fn(&Message) -> &str = Message::as_str;
const _: fn(Message, Message) -> Message = Message::advice;
const _: fn(&Message) -> Message = Message::without_advice;
const _: fn(&Message, fn(&Setting) -> String) -> String = Message::worded;
const _: fn() -> Message =
    || "give " + Setting::named("size").to(3) + (Setting::named("goal") + "");
fields!(Setting { name: &'static str, value: Option<String>, });

const _: fn(&dyn Observer, &Event) = |observer, event| observer.event(event);
const _: [fn(&()) -> bool; 3] =
    [Observer::cancelled, Observer::wants_expansions, Observer::wants_generations];
const _: fn(Event) = |event| match event {
    Event::Building { name, done, .. } => {
        let _: (&str, f64) = (name, done);
    }
    Event::Searching { lower_bound, generated, done, .. } => {
        let _: (usize, u64, Option<f64>) = (lower_bound, generated, done);
    }
    Event::Improved { length, .. } => {
        let _: usize = length;
    }
    _ => {}
};
const _: fn(Generation) -> Event<'static> = Event::Generation;
const _: fn(Expansion<'static>) -> Event<'static> = Event::Expansion;
const _: fn(&'static str) -> Event<'static> = Event::Note;
fields!(Generation {
    number: u64,
    best_fitness: f64,
    mean_fitness: f64,
    diversity: f64,
    best_length: Option<usize>,
});
fields!(Expansion { id: u64, parent: Option<(u64, Move)>, board: &Board, g: usize, h: usize, f: u64, });

const _: fn(&Board, &Goal) -> Result<String> = picture::board_svg;
const _: fn(&Board, &Moves) -> Result<String> = picture::solution_svg;
const _: fn(&Board, &Moves) -> Result<Vec<u8>> = picture::solution_gif;

traits!([Arrangement]: Clone + Debug + Eq + Hash + Display + FromStr<Err = Error> + From<Board>);
traits!([Piece, Slide]: Copy + Debug + Ord + Hash);
traits!([Slides, Verdict<Arrangement>]: Clone + Debug + Eq);
traits!([Metric]: Copy + Debug + Default + Eq + Hash + Display + FromStr<Err = Error>);
traits!([Goal]: From<Arrangement>);
traits!([Verdict<Arrangement>]: Display);

const _: [Piece; 4] = [Piece::Blank, Piece::Tile(1), Piece::Wall, Piece::Any];
const _: fn(Size, Vec<Piece>) -> Result<Arrangement> = Arrangement::new;
const _: fn(&str, Option<Size>) -> Result<Arrangement> = Arrangement::from_text;
const _: fn(Arrangement) -> Arrangement = Arrangement::in_letters;
const _: fn(&Arrangement) -> bool = Arrangement::is_lettered;
const _: fn(&Arrangement) -> Size = Arrangement::size;
const _: fn(&Arrangement) -> (Option<Piece>, usize) =
    |start| (start.pieces().clone().next(), start.pieces().len());
const _: fn(&Arrangement) -> Option<&Board> = Arrangement::as_board;
const _: fn(&mut Arrangement, Slide) -> Option<u32> = Arrangement::slide;
const _: fn(&Arrangement, &Goal) -> Result<Option<Unsolvable>> = Arrangement::why_unsolvable;
const _: fn(
    &Arrangement,
    &Options,
    Option<Notation>,
    Box<dyn Read>,
) -> Result<Verdict<Arrangement>> = Arrangement::verify;
const _: fn(Arrangement) -> [Goal; 4] =
    |pieces| [Goal::Rows, Goal::Columns, Goal::Fringe, Goal::Arrangement(pieces)];

const _: Slide = Slide { from: 0usize, to: 1usize };
const _: fn(Size) -> Slides = Slides::new;
const _: fn(Size, usize, Moves) -> Slides = Slides::of_one_blank;
const _: fn(&mut Slides, Slide) -> bool = Slides::push;
const _: fn(&Slides) -> usize = Slides::len;
const _: fn(&Slides) -> bool = Slides::is_empty;
const _: fn(&Slides) -> &Moves = Slides::moves;
const _: fn(&Slides) -> (Option<Slide>, usize) =
    |slides| (slides.iter().clone().next(), slides.iter().len());
const _: fn(Notation, &Arrangement, &str) -> Result<Slides> =
    |notation, start, text| notation.parse(start, text);

fields!(Verdict { cost: Option<u64>, });
fields!(Verdict<Arrangement> { end: Arrangement, });
fields!(Options { pieces: Option<Pieces>, });

fields!(Options { metric: Option<Metric>, tile_costs: Option<Vec<u32>>, });
fields! {
    Report {
        metric: Metric,
    }
}
const _: fn(&Solution) -> &Slides = Solution::slides;
const _: fn(&Solution) -> u64 = Solution::cost;
const _: fn(&Solver, &Arrangement, &Options, &dyn Observer) -> Result<Report> =
    |solver, start, options, observer| solver.solve_observed(start, options, observer);
const _: for<'a> fn(
    &'a Solver,
    Size,
    Option<usize>,
    Option<u64>,
    &'a Options,
    &'a dyn Observer,
) -> Result<
    Box<dyn Iterator<Item = std::result::Result<Arrangement, Limit>> + Send + 'a>,
> = |solver, size, distance, seed, options, observer| {
    Ok(Box::new(solver.scramble(size, distance, seed, options, observer)?))
};
const _: fn(&Arrangement, &Goal) -> Result<String> = |start, goal| picture::board_svg(start, goal);
const _: fn(&Task, &Slides) -> Result<String> = picture::solution_svg;
const _: fn(&Task, &Slides) -> Result<Vec<u8>> = picture::solution_gif;

const _: fn(&Board) -> Vec<Move> = |board| board.legal_moves().collect();
const _: fn(fn(&[Board], &mut [f64]), usize, bool) -> Heuristic = Heuristic::batched;

traits!([Analysis, Coach, Count, Mistake, Questions]: Clone + Debug);
traits!([Analysis, Mistake]: PartialEq);
traits!([Count]: Default + Display + Hash + Ord);
traits!([Mistake]: Copy + Eq);
traits!([Questions]: Default);
fields!(Questions { solutions: Option<usize>, moves: Option<Slides>, });
fields!(Mistake { number: usize, slide: Slide, better: Option<Slide>, loss: u64, });
const _: fn(&Solver, &Arrangement, &Questions, &Options, &dyn Observer) -> Result<Analysis> =
    Solver::analyse;
const _: fn(&Analysis) -> &Report = Analysis::report;
const _: fn(&Analysis) -> Option<u64> = Analysis::distance;
const _: fn(&Analysis) -> Option<Vec<Move>> = Analysis::best_moves;
const _: fn(&Analysis) -> Option<&[Slide]> = Analysis::best_slides;
const _: fn(&Analysis) -> Option<&Count> = Analysis::count;
const _: fn(&Analysis) -> Option<&[Solution]> = Analysis::solutions;
const _: fn(&Analysis) -> Option<&[Mistake]> = Analysis::mistakes;
const _: fn(&Count) -> Option<u64> = Count::to_u64;
const _: fn(&Solver, &Arrangement, &Slides, &Options, &dyn Observer) -> Result<Report> =
    Solver::shorten;
const _: fn(Solver, Board, &Options) -> Result<Coach> = Coach::new;
const _: fn(Arc<Solver>, Arrangement, &Options) -> Result<Coach> = Coach::new;
const _: fn(&Coach) -> &Arrangement = Coach::board;
const _: fn(&Coach) -> Option<Move> = Coach::hint;
const _: fn(&Coach) -> tilewise::Hints<'_> = Coach::plan;
traits!([tilewise::Hints<'_>]: Clone + Debug + Iterator<Item = Slide>);
const _: fn(&Coach) -> usize = Coach::moves_left;
const _: fn(&Coach) -> bool = Coach::is_optimal;
const _: fn(&mut Coach, Move) -> Result<()> = Coach::play;
const _: fn(&mut Coach, Slide) -> Result<()> = Coach::play;
const _: fn(&mut Coach, &Slides, &dyn Observer) -> Result<()> = Coach::play_slides;
const _: fn(Arc<Solver>, Arrangement, &Options, &dyn Observer) -> Result<Coach> =
    Coach::new_observed;
const _: fn(Arc<Solver>, Arrangement, Slides, &Options) -> Result<Coach> = Coach::with_plan;
const _: fn(&mut Coach) -> Option<Slide> = Coach::undo;

mod any_puzzle {
    use tilewise::content::{AnyPieces, Content, MoveSequence, Numbers, WithGoal};
    use tilewise::{Distance, Play};

    use super::*;

    traits!([Task]: Clone + Debug + Eq + Hash + From<Board> + From<Arrangement>);
    traits!([Arrangement]: std::ops::Deref<Target = Board<AnyPieces>>);
    traits!([Numbers]: Content<Moves = Moves>);
    traits!([AnyPieces, WithGoal]: Content<Moves = Slides>);
    traits!([Moves, Slides]: MoveSequence);
    traits!([usize]: Distance<Start = Board>);
    traits!([Option<usize>]: Distance<Start = Arrangement>);
    traits!([Move, Slide]: Play);
    const _: fn(Task, Goal) -> Task = Task::with_goal;
    const _: fn(Task, Option<Goal>) -> Task = Task::with_goal;
    const _: fn(&Task) -> &Arrangement = Task::start;
    const _: fn(&Task) -> Option<&Goal> = Task::goal;
    const _: for<'a> fn(&'a Task, &'a Goal) -> &'a Goal = Task::goal_or;

    type Tasks = std::iter::Empty<(String, Result<Task>)>;
    type Deliver<A> = Box<dyn FnMut(String, Result<A>) -> ControlFlow<()> + Send>;
    const _: fn(&Solver, &Task, &Options) -> Result<Report> = Solver::solve;
    const _: fn(&Solver, &Task, &Options, &dyn Observer) -> Result<bool> = Solver::is_solvable;
    const _: fn(&Solver, Tasks, &Options, &dyn Observer, Deliver<Report>) -> Result<()> =
        Solver::solve_many;
    const _: fn(
        &Solver,
        Tasks,
        &Questions,
        &Options,
        &dyn Observer,
        Deliver<Analysis>,
    ) -> Result<()> = Solver::analyse_many;
    const _: fn(&Report) -> Option<Failure> = Report::failure;
    const _: fn(&Unsolvable) -> Failure = |why| why.into();
    const _: fn(Limit) -> Code = Limit::code;
    const _: fn(&Options, &[Method], Setting) -> Result<()> = Options::check_method;
}

mod tables {
    use tilewise::{StoredTable, TablePlan, TableStorage};

    use super::*;

    traits!([StoredTable, TablePlan]: Clone + Debug + Eq);
    fields!(StoredTable { path: PathBuf, description: String, bytes: u64, damage: Option<String> });
    fields!(TablePlan { patterns: Vec<usize>, bytes: u64, peak_bytes: u64, time: Duration });
    const _: fn(Box<dyn TableStorage>) -> Solver = Solver::with_storage;
    const _: fn(&Solver, Size, &Options) -> Result<Option<TablePlan>> = Solver::plan_tables;
    const _: fn(&Solver) -> Result<Vec<StoredTable>> = Solver::stored_tables;
    const _: fn(&Solver, &dyn Observer) -> Result<Vec<StoredTable>> = Solver::verify_tables;
    const _: fn(&Solver) -> Result<u64> = Solver::clear_tables;
    const _: fn(&dyn TableStorage, &str) -> std::io::Result<(Box<dyn Read>, u64)> =
        |storage, name| {
            let _: bool = storage.has(name);
            storage.put(name, [b"header", b"content"], &|| true).and_then(|()| storage.open(name))
        };
}

mod courses {
    use std::collections::VecDeque;
    use std::ops::Range;

    use tilewise::grade::{Grade, GradedFile, Mark, SetBoard};
    use tilewise::steps::{Fate, Precedence, SearchStep, SearchSteps, StepLists, StepNode};

    use super::*;

    traits!([SearchSteps, SearchStep, StepNode, StepLists, Fate, Precedence]: Clone + Debug + PartialEq);
    fields!(Options { steps: bool, undo_moves: bool });
    fields!(Report { steps: Option<Box<SearchSteps>> });
    fields!(SearchSteps { title: String, conventions: String, ending: String, answer: String });
    fields!(SearchSteps { nodes: Vec<StepNode>, steps: Vec<SearchStep>, omitted: u64, goal: Option<usize> });
    fields!(StepNode { parent: Option<(usize, Move)>, side: usize, g: usize, h: f64, f: f64 });
    fields!(StepNode { fate: Fate, is_on_solution: bool });
    fields!(SearchStep { node: usize, precedence: Precedence, bound: Option<u64>, generated: Range<usize> });
    fields!(StepLists { open: [VecDeque<usize>; 2], closed: [Vec<usize>; 2] });
    const _: [usize; 3] = [SearchSteps::MOST, SearchSteps::MOST_WRITTEN, SearchSteps::MOST_PRINTED];
    const _: fn(&SearchSteps, usize) -> Arrangement = SearchSteps::board;
    const _: fn(&SearchSteps) -> bool = SearchSteps::has_open_list;
    const _: fn(&SearchSteps, &StepNode) -> String = SearchSteps::costs;
    const _: fn(&SearchSteps, &SearchStep) -> String = SearchSteps::why;
    const _: fn(&SearchSteps, &SearchStep, &StepNode) -> String = SearchSteps::outcome;
    const _: fn(&SearchSteps) -> [String; 3] =
        |it| [it.markdown().to_string(), it.csv().to_string(), it.html().to_string()];
    const _: fn(&SearchSteps) -> StepLists = StepLists::new;
    const _: fn(&mut StepLists, &SearchSteps, &SearchStep) = StepLists::advance;
    const _: [Precedence; 4] =
        [Precedence::Start, Precedence::Head { tied: 0 }, Precedence::Taken, Precedence::Again];
    const _: [Fate; 8] = [
        Fate::Root,
        Fate::Queued { place: 0 },
        Fate::Replaces { known: 0, is_closed: true, place: 0 },
        Fate::Repeats { known: 0, is_closed: true },
        Fate::Taken,
        Fate::Rejected,
        Fate::Goal,
        Fate::Meets { known: 0 },
    ];

    traits!([Board, Task, std::result::Result<Task, Failure>]: SetBoard);
    const _: fn(&Board) -> std::result::Result<Task, Failure> = SetBoard::task;
    traits!([Grade, GradedFile]: Clone + Debug + Eq);
    traits!([Mark]: Copy + Debug + Eq + Hash + Display + FromStr<Err = Error>);
    fields!(GradedFile { grades: Vec<Grade>, notes: Vec<Message> });
    fields!(Grade { verdict: Mark, length: Option<usize>, cost: Option<u64>, excess: Option<u64> });
    fields!(Grade { reason: Option<Message>, line: Option<usize> });
    const _: [Mark; 9] = {
        use Mark::*;
        [Shortest, Longer, Solves, Unsolvable, Unfinished, Illegal, Wrong, Unreadable, Missing]
    };
    const _: fn(
        &Solver,
        &[Task],
        Vec<std::io::Result<&[u8]>>,
        &Options,
    ) -> Result<Vec<GradedFile>> = |solver, tasks, files, options| {
        solver.grade(tasks, files, Some(Notation::Tile), options, &())
    };
    const _: fn(&Solver, Size, &Options) -> Result<Vec<Arrangement>> = |solver, size, options| {
        solver.scramble_range(size, Some(1..=2), 1u64, Some(1), options, &())?.collect()
    };
}

mod blocks_and_cars {
    use tilewise::{Arrangement, Failure, Options, Pieces, ReadOptions, Solver};

    use super::Result;

    const _: usize = Pieces::MOST_CELLS;
    const _: fn(Arrangement, Pieces) -> std::result::Result<Arrangement, Failure> =
        Arrangement::made_of;
    const _: fn(&Arrangement) -> Pieces = Arrangement::kind_of_pieces;
    const _: fn(&Arrangement, u32) -> String = Arrangement::piece_name;
    const _: fn(&ReadOptions, Arrangement) -> std::result::Result<Arrangement, Failure> =
        ReadOptions::with_pieces;
    const _: fn(&Solver, &Arrangement, &Options) -> Result<Vec<Arrangement>> =
        |solver, board, options| {
            solver.scramble_pieces(board, Some(1..=2), 1u64, Some(1), options, &())?.collect()
        };
}

mod records_of_generations {
    use std::ops::Range;

    use tilewise::genetic::{ChildRecord, Gene, GenerationRecord, IndividualRecord, PairRecord};
    use tilewise::genetic::{ParentDraw, ParentRecord, RunRecord};

    use super::*;

    traits!([RunRecord, GenerationRecord, IndividualRecord, PairRecord]: Clone + Debug + PartialEq);
    traits!([ParentRecord, ParentDraw]: Clone + Debug + PartialEq);
    traits!([ChildRecord]: Clone + Debug + Eq);
    traits!([Gene]: Copy + Debug + Eq);
    const _: fn(&Solver, &Board, Range<u64>, &Options, &dyn Observer) -> Result<RunRecord> =
        Solver::record_generations;
    const _: fn(&GenerationRecord, usize, usize) -> Option<Vec<f64>> = GenerationRecord::wheel;
    fields!(RunRecord { seed: u64, generations: Vec<GenerationRecord>, limit: Option<Limit> });
    fields!(GenerationRecord {
        statistics: Generation,
        individuals: Vec<IndividualRecord>,
        elite: Vec<usize>,
        pairs: Vec<PairRecord>,
    });
    fields!(IndividualRecord {
        genome: Vec<bool>,
        genes: Vec<Gene>,
        fitness: f64,
        best_after: usize,
        solves: bool,
    });
    fields!(PairRecord {
        parents: [ParentRecord; 2],
        swapped: Option<Range<usize>>,
        children: [ChildRecord; 2],
    });
    fields!(ParentRecord { index: usize, draw: ParentDraw });
    fields!(ChildRecord { runs: u64, flipped: Vec<usize>, index: Option<usize> });
    const _: fn(Gene) -> Move = |(Gene::Made(it) | Gene::OffBoard(it) | Gene::AfterGoal(it))| it;
    const _: fn(f64, Vec<usize>) -> [ParentDraw; 2] = |share_left, entrants| {
        [ParentDraw::Wheel { share_left }, ParentDraw::Tournament { entrants }]
    };
}

mod checks_of_heuristics {
    use tilewise::{Counterexample, HeuristicCheck};

    use super::*;

    traits!([HeuristicCheck, Counterexample]: Clone + Debug + PartialEq + Display);
    const _: fn(&Solver, &Heuristic, Size, u64, &Options, &dyn Observer) -> Result<HeuristicCheck> =
        Solver::check_heuristic;
    fields!(HeuristicCheck {
        admissible: bool,
        consistent: bool,
        exhaustive: bool,
        boards: usize,
        mean_share: f64,
        overestimate: Option<Counterexample>,
        inconsistency: Option<Counterexample>,
    });
    fields!(Counterexample {
        board: Board,
        estimate: f64,
        distance: Option<usize>,
        after: Option<(Move, Board, f64)>,
    });
}

mod studies {
    use tilewise::compare::{Comparison, Contender, Grouping, MethodRow, Study, VariedOption};
    use tilewise::compare::{Interval, Intervals};

    use super::*;

    traits!([Study, Intervals]: Clone + Debug + Default);
    traits!([VariedOption]: Clone + Debug);
    traits!([Interval, Intervals, Grouping]: Copy + Debug + PartialEq);
    traits!([Grouping]: Display + FromStr<Err = Error>);
    const _: Grouping = Grouping::Distance;
    const _: fn(&str, Vec<f64>, fn(&mut Options, &f64)) -> VariedOption = VariedOption::new;
    const _: fn(&VariedOption) -> &str = VariedOption::option;
    const _: fn(Vec<Contender>, Options, Study) -> Result<Comparison> = Comparison::with_study;
    const _: fn(&Comparison) -> &Study = Comparison::study;
    const _: fn(&Comparison) -> &[Contender] = Comparison::contenders;
    const _: fn(Contender, String) -> Contender = Contender::named;
    const _: fn(Contender, Heuristic) -> Result<Contender> = Contender::with_heuristic;
    fields!(Study { by: Option<Grouping>, vary: Option<VariedOption>, runs: Option<usize> });
    fields!(Interval { low: f64, high: f64 });
    fields!(MethodRow {
        setting: Option<String>,
        distance: Option<u64>,
        attempts: usize,
        solved_share: Option<f64>,
        intervals: Intervals,
    });
    fields!(Intervals {
        solved_share: Option<Interval>,
        length: Option<Interval>,
        length_ratio: Option<Interval>,
        generated: Option<Interval>,
        expanded: Option<Interval>,
        branching_factor: Option<Interval>,
        most_held: Option<Interval>,
        depth: Option<Interval>,
        seconds: Option<Interval>,
        cost: Option<Interval>,
    });
}

mod comparisons {
    use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, MethodRow, News};

    use super::*;

    const _: &str = DEFAULT_METHODS;
    traits!([Contender]: Clone + Debug + Display + FromStr<Err = Error>);
    traits!([MethodRow]: Clone + Debug + PartialEq);
    const _: fn(Vec<Contender>, Options) -> Result<Comparison> = Comparison::new;
    const _: fn(
        &mut Comparison,
        &Solver,
        &[Task],
        &dyn Observer,
        fn(&Contender, News),
    ) -> Result<()> = Comparison::add;
    const _: fn(&Comparison, &Task) -> Result<Option<Unsolvable>> = Comparison::why_unsolvable;
    const _: fn(&Comparison) -> bool = Comparison::is_priced;
    const _: fn(&Comparison) -> Vec<MethodRow> = Comparison::rows;
    const _: fn(&Failure) -> [News<'_>; 3] =
        |it| [News::Starts { number: 1usize, board: 1usize }, News::Refuses(it), News::Fails(it)];
    fields!(MethodRow {
        method: String,
        boards: usize,
        solved: usize,
        proven: usize,
        length: Option<f64>,
        length_ratio: Option<f64>,
        length_ratio_exact: Option<bool>,
        generated: Option<f64>,
        expanded: Option<f64>,
        branching_factor: Option<f64>,
        most_held: Option<f64>,
        depth: Option<f64>,
        seconds: Option<f64>,
        reason: Option<String>,
        code: Option<&'static str>,
        cost: Option<f64>,
    });
}

/// An observer need not have any method.
struct Idle;

impl Observer for Idle {}

traits!([Idle]: Observer);

/// Each variant displays as its name, parses from it, and is listed.
macro_rules! names {
    ($kind:ident: $($variant:ident $name:literal)+) => {$(
        assert_eq!($kind::$variant.to_string(), $name);
        assert!(matches!($name.parse(), Ok($kind::$variant)) && $kind::NAMES.contains(&$name));
    )+};
}

#[test]
fn choices_keep_their_names() {
    names!(Method: Auto "auto" Astar "astar" Dijkstra "dijkstra" Bfs "bfs" Dfs "dfs"
        Greedy "greedy" Ida "ida" Beam "beam" Genetic "genetic" Constructive "constructive");
    names!(Heuristic: Misplaced "misplaced" Manhattan "manhattan" LinearConflict "linear-conflict"
        WalkingDistance "walking-distance" Pattern "pattern");
    names!(Notation: Blank "blank" Tile "tile" Numbers "numbers");
    names!(Method: Ids "ids" Bidirectional "bidirectional" HillClimbing "hill-climbing" Annealing "annealing");
    assert_eq!("ucs".parse(), Ok(Method::Dijkstra));
    names!(GoalTest: Generated "generated" Removed "removed");
    names!(Ties: Newest "newest" Oldest "oldest");
    names!(Fitness: Fitted "fitted");
    names!(Reading: Pairs "pairs" Columns "columns" Moves "moves" Strict "strict" List "list");
    names!(Notation: Cells "cells" Pieces "pieces");
    names!(Metric: Single "single" Multi "multi" Heavy "heavy" Piece "piece");
    names!(Pieces: Tiles "tiles" Blocks "blocks" Cars "cars");
    names!(Preset: Tuned "tuned" Classic "classic");
    names!(Fitness: Placed "placed" Manhattan "manhattan" Conflicts "conflicts");
    names!(Selection: Depleting "depleting" Roulette "roulette" Tournament "tournament");
    names!(Crossover: Segment "segment" OnePoint "one-point");
    names!(Operator: Cancelling "cancelling" Clearing "clearing" Reversal "reversal"
        Inheritance "inheritance" Luring "luring" Splicing "splicing");
}

#[test]
fn defaults_stay() {
    let options = Options::default();
    assert_eq!((options.goal, options.method), (Goal::Standard, Method::Auto));
    assert_eq!((Notation::default(), Preset::default()), (Notation::Blank, Preset::Tuned));
}

traits!([GoalTest, Ties, MoveOrder]: Copy + Eq + std::hash::Hash + std::fmt::Display + std::str::FromStr);
const _: [usize; 3] = [SearchTree::MOST_NODES, SearchTree::MOST_DRAWN, SearchTree::MOST_CELLS];
traits!([Parts, SearchTree]: Clone + Debug + PartialEq + Send + Sync);
traits!([Parts, Settings]: Default + std::panic::UnwindSafe + std::panic::RefUnwindSafe);

fn _courses(mut options: Options, report: Report) -> (Vec<Generation>, u64, [String; 3], Limit) {
    (options.move_order, options.tree) = (Some(MoveOrder::default()), true);
    (options.goal_test, options.ties) = (Some(GoalTest::Removed), Some(Ties::default()));
    options.genetic.parts = Parts::default()
        .fitness(|_: &Board| 0f64)
        .selection(|_: &[f64], count: usize, random: &mut Random| vec![random.below(2); count])
        .crossover(|_: &mut [bool], _: &mut [bool], _: &mut Random| {})
        .mutation(|genome: &mut [bool], random: &mut Random| genome[0] = random.fraction() < 0.5);
    let tree: SearchTree = report.tree.unwrap();
    let texts = [tree.svg().to_string(), tree.dot().to_string(), tree.json_lines().to_string()];
    let _: usize = tree.recorded();
    (report.history, tree.nodes(), texts, Limit::Stuck)
}

traits!([Solver, Report, Reader<&'static [u8]>]: std::panic::UnwindSafe + std::panic::RefUnwindSafe);
traits!([GoalTest, Ties, MoveOrder]: Debug + FromStr<Err = Error>);
traits!([Random]: Clone + Debug + Send + Sync);
const _: fn(Size) -> Result<Arrangement> = |size| Arrangement::new(size, (1..).map(Piece::Tile));
const _: fn(Board) -> Box<dyn Iterator<Item = Move>> = |board| Box::new(board.legal_moves());
const _: fn(Event) -> Option<u64> = |event| match event {
    Event::Improved { cost, .. } => cost,
    _ => None,
};
const _: fn(Event) -> Option<u64> = |event| match event {
    Event::Searching { best, .. } => best,
    _ => None,
};
const _: fn(&Report, &Analysis) -> (Option<&'static str>, Option<bool>) =
    |report, analysis| (report.stopped_by(), analysis.reaches_goal());
const _: fn() -> Heuristic = || Heuristic::fractional(|_: &Board| 0.5, true);

traits!([Image, Scan]: Clone + Debug);
traits!([Scan]: PartialEq);
traits!([ScanOptions<'static>]: Copy + Debug + Default);
traits!([ScanStatus, TileKind]: Copy + Debug + Eq + Hash + Display);
const _: u64 = Image::MAX_PIXELS;
const _: fn(&[u8]) -> Result<Image> = Image::decode;
const _: fn(u32, u32, &[u8]) -> Result<Image> = Image::from_rgba;
const _: fn(&[u8]) -> bool = Image::is_file;
const _: fn(&Image, &ScanOptions) -> Result<Scan> = scan;
const _: fn(&Scan) -> Task = Scan::task;
const _: [ScanStatus; 2] = [ScanStatus::Read, ScanStatus::Unsure];
const _: [TileKind; 2] = [TileKind::Numbers, TileKind::Picture];
fields!(ScanOptions { original: Option<&Image>, goal: Option<&Goal>, size: Option<Size>, corners: Option<[[f32; 2]; 4]> });
fields!(Scan {
    status: ScanStatus,
    kind: TileKind,
    board: Arrangement,
    goal: Option<Arrangement>,
    corners: [[f32; 2]; 4],
    doubts: Vec<usize>,
    homes: Vec<usize>,
});

#[test]
fn later_defaults_stay() {
    assert_eq!((Metric::default(), Ties::default()), (Metric::Single, Ties::Newest));
    assert_eq!(MoveOrder::default().to_string(), "dlru");
}

#[test]
fn codes_keep_their_words() {
    let recorded = "parity order room confined exhausted time-limit memory-limit node-limit budget \
        stuck interrupted malformed no-board not-text other-format too-large not-a-tile \
        unclear-shape unclear-pair unclear-pieces unclear-image \
        unpaired illegal-move repeated-tile tile-out-of-range wrong-size \
        goal-mismatch bad-option unsupported system internal";
    let words = Code::ALL.iter().map(|code| code.word());
    assert_eq!(Vec::from_iter(words), Vec::from_iter(recorded.split(' ')));
}
