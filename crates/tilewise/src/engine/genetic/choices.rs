//! The presets and operators that can be chosen by name.
//!
//! They configure the genetic algorithms, which are neither complete nor optimal.

use crate::model::choice::choice;

choice! {
    /// A whole genetic algorithm, with defaults for all of its parameters.
    #[derive(Default)]
    Preset, "preset":
    /// Reliable, and close to the shortest length.
    #[default]
    Tuned = "tuned",
    /// The textbook algorithm on bit strings. It stops at its first solution.
    Classic = "classic",
}

choice! {
    /// How near a board is to the goal.
    Fitness, "fitness":
    /// For `Classic`: the tiles in place, low numbers counting most.
    Placed = "placed",
    /// The sum of the tiles' distances from their goal cells.
    Manhattan = "manhattan",
    /// For `Tuned`: distances, long ones counting extra, and tiles that must pass each other.
    Conflicts = "conflicts",
    /// For `Tuned`, with sides of 2 to 16: weights for tiles and their pairs, fitted by self-play.
    Fitted = "fitted",
}

choice! {
    /// How `Classic` chooses parents.
    Selection, "selection":
    /// Roulette in which each win costs an average individual's share of the wheel.
    Depleting = "depleting",
    /// Plain roulette: each spin chooses in proportion to fitness.
    Roulette = "roulette",
    /// Each parent is the fittest of three individuals that are drawn with equal chances.
    Tournament = "tournament",
}

choice! {
    /// How `Classic` mixes two genomes.
    Crossover, "crossover":
    /// They swap a short run of bits.
    Segment = "segment",
    /// They swap everything after a cut.
    OnePoint = "one-point",
}

choice! {
    /// A part of a preset that can be left out, to see what it contributes.
    Operator, "operator":
    /// For `Classic`: moves that undo each other are dropped from the answer.
    Cancelling = "cancelling",
    /// For `Tuned`: of the children that end on the same board, only the fittest survives.
    Clearing = "clearing",
    /// For `Tuned`: half of the populations evolve from the goal towards the start.
    Reversal = "reversal",
    /// For `Tuned`: crossover and mutation, by which a solution inherits its first and last moves.
    Inheritance = "inheritance",
    /// For `Tuned`: until there is a solution, a stalled population's blank is drawn to misplaced
    /// tiles.
    Luring = "luring",
    /// For `Tuned`: solutions are crossed where their paths meet, and their loops are cut.
    Splicing = "splicing",
}
