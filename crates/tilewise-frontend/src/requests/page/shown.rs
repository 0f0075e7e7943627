//! What the page's lessons show, as JSON: the steps of a search, and a generation of the classic
//! genetic algorithm.

use serde::Serialize;
use tilewise::genetic::{ChildRecord, Gene, GenerationRecord, IndividualRecord};
use tilewise::genetic::{PairRecord, ParentDraw, ParentRecord};
use tilewise::steps::{Fate, Precedence, SearchStep, SearchSteps, StepLists};

/// The most nodes of the open list that a step names.
const MOST_LISTED: usize = 24;

/// The expansions that a file of `--steps` has. A node is named by its index in `nodes`.
#[derive(Serialize)]
pub(super) struct ShownSearch<'a> {
    nodes: Vec<ShownNode>,
    steps: Vec<ShownStep>,
    omitted: u64,
    goal: Option<usize>,
    ending: &'a str,
}

#[derive(Serialize)]
struct ShownNode {
    parent: Option<usize>,
    #[serde(rename = "move")]
    way: Option<char>,
    board: String,
    g: usize,
    h: f64,
    f: f64,
    fate: &'static str,
    known: Option<usize>,
    /// The fate in words.
    outcome: String,
}

#[derive(Serialize)]
struct ShownStep {
    node: usize,
    why: String,
    tied: usize,
    bound: Option<u64>,
    /// The first new node, and the one after the last.
    generated: [usize; 2],
    /// The head of the open list after the step, and the length of that list.
    open: Vec<usize>,
    waiting: usize,
}

impl<'a> From<&'a SearchSteps> for ShownSearch<'a> {
    fn from(search: &'a SearchSteps) -> Self {
        let (shown, rest) =
            search.steps.split_at(search.steps.len().min(SearchSteps::MOST_WRITTEN));
        let count = rest.first().map_or(search.nodes.len(), |next| next.generated.start);
        let mut nodes = Vec::from_iter((0..count).map(|id| ShownNode::new(search, id)));
        let (mut lists, mut steps) = (StepLists::new(search), Vec::new());
        for step in shown {
            lists.advance(search, step);
            steps.push(ShownStep::new(search, step, &lists));
            for child in step.generated.clone() {
                nodes[child].outcome = search.outcome(step, &search.nodes[child]);
            }
        }
        let (omitted, goal) =
            (search.omitted + rest.len() as u64, search.goal.filter(|_| rest.is_empty()));
        Self { nodes, steps, omitted, goal, ending: &search.ending }
    }
}

impl ShownNode {
    fn new(search: &SearchSteps, id: usize) -> Self {
        let node = &search.nodes[id];
        let (parent, way) = node.parent.map(|(parent, way)| (parent, way.letter())).unzip();
        let (fate, known) = match node.fate {
            Fate::Root => ("root", None),
            Fate::Queued { .. } => ("queued", None),
            Fate::Replaces { known, .. } => ("replaces", Some(known)),
            Fate::Repeats { known, .. } => ("repeats", Some(known)),
            Fate::Meets { known } => ("meets", Some(known)),
            Fate::Taken => ("taken", None),
            Fate::Goal => ("goal", None),
            _ => ("rejected", None),
        };
        let (board, outcome) = (search.board(id).to_string(), String::new());
        Self { parent, way, board, g: node.g, h: node.h, f: node.f, fate, known, outcome }
    }
}

impl ShownStep {
    fn new(search: &SearchSteps, step: &SearchStep, after: &StepLists) -> Self {
        let open = after.open.iter().flatten();
        Self {
            node: step.node,
            why: search.why(step),
            tied: if let Precedence::Head { tied } = step.precedence { tied } else { 0 },
            bound: step.bound,
            generated: [step.generated.start, step.generated.end],
            open: open.take(MOST_LISTED).copied().collect(),
            waiting: after.open.iter().map(|side| side.len()).sum(),
        }
    }
}

/// An individual is named by its index in `individuals`.
#[derive(Serialize)]
pub(super) struct ShownGeneration<'a> {
    individuals: Vec<ShownIndividual>,
    elite: &'a [usize],
    pairs: Vec<ShownPair<'a>>,
}

#[derive(Serialize)]
struct ShownIndividual {
    genome: String,
    /// A letter for each gene, and the places of those that lead off the board.
    moves: String,
    skipped: Vec<usize>,
    fitness: f64,
    best_after: usize,
    solves: bool,
}

#[derive(Serialize)]
struct ShownPair<'a> {
    parents: [ShownParent<'a>; 2],
    /// The first swapped bit, and the one after the last.
    swapped: Option<[usize; 2]>,
    children: [ShownChild<'a>; 2],
}

#[derive(Serialize)]
struct ShownParent<'a> {
    index: usize,
    share_left: Option<f64>,
    entrants: Option<&'a [usize]>,
}

#[derive(Serialize)]
struct ShownChild<'a> {
    runs: u64,
    flipped: &'a [usize],
    index: Option<usize>,
}

impl<'a> From<&'a GenerationRecord> for ShownGeneration<'a> {
    fn from(record: &'a GenerationRecord) -> Self {
        Self {
            individuals: record.individuals.iter().map(ShownIndividual::from).collect(),
            elite: &record.elite,
            pairs: record.pairs.iter().map(ShownPair::from).collect(),
        }
    }
}

impl From<&IndividualRecord> for ShownIndividual {
    fn from(individual: &IndividualRecord) -> Self {
        let &IndividualRecord { ref genome, ref genes, fitness, best_after, solves, .. } =
            individual;
        let letter =
            |&(Gene::Made(way) | Gene::OffBoard(way) | Gene::AfterGoal(way)): &Gene| way.letter();
        Self {
            genome: genome.iter().map(|&bit| if bit { '1' } else { '0' }).collect(),
            moves: genes.iter().map(letter).collect(),
            skipped: (0..genes.len())
                .filter(|&at| matches!(genes[at], Gene::OffBoard(_)))
                .collect(),
            fitness,
            best_after,
            solves,
        }
    }
}

impl<'a> From<&'a PairRecord> for ShownPair<'a> {
    fn from(pair: &'a PairRecord) -> Self {
        let parent = |ParentRecord { index, draw, .. }: &'a ParentRecord| {
            let (share_left, entrants) = match draw {
                ParentDraw::Wheel { share_left } => (Some(*share_left), None),
                ParentDraw::Tournament { entrants } => (None, Some(&entrants[..])),
                _ => (None, None),
            };
            ShownParent { index: *index, share_left, entrants }
        };
        let child = |it: &'a ChildRecord| ShownChild {
            runs: it.runs,
            flipped: &it.flipped,
            index: it.index,
        };
        Self {
            parents: pair.parents.each_ref().map(parent),
            swapped: pair.swapped.as_ref().map(|bits| [bits.start, bits.end]),
            children: pair.children.each_ref().map(child),
        }
    }
}
