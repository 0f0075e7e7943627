//! A record of how the classic genetic method bred some of its generations.

use std::ops::Range;

use crate::engine::genetic::{self, Parts, Preset, RunRecord};
use crate::model::board::Random;
use crate::model::failure::refuse;
use crate::{Board, Code, Error, Failure, Method, Observer, Options, Solver, setting};

impl Solver {
    /// Makes the run that [`Solver::solve`] makes with these `options`, as far as the end of
    /// `generations`, and gives every individual and every decision of those.
    ///
    /// It needs [`Method::Genetic`] with [`Preset::Classic`] and no [`Parts`] of your own, and a
    /// solvable, ordinary puzzle. A board at its goal has no generations. A record that might not
    /// fit in the memory limit is refused at once, and the other limits cut it short.
    ///
    /// ```
    /// use tilewise::genetic::Preset;
    /// use tilewise::{Method, Options, Solver};
    ///
    /// let mut options = Options::default();
    /// (options.method, options.seed) = (Method::Genetic, Some(1));
    /// options.genetic.preset = Some(Preset::Classic);
    /// let board = "8 6 7/2 5 4/3 0 1".parse()?;
    /// let record = Solver::new().record_generations(&board, 3..5, &options, &())?;
    /// let [third, fourth] = &record.generations[..] else { panic!("it is not solved so soon") };
    /// assert_eq!(fourth.individuals[0], third.individuals[third.elite[0]]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn record_generations(
        &self,
        board: &Board,
        generations: Range<u64>,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<RunRecord, Error> {
        const WHAT: &str = "a record of generations";
        let settings = &options.genetic;
        options.check_method(&[Method::Genetic], WHAT)?;
        options.check()?;
        refuse(options.checkpoint.is_some(), "checkpoint", &format!(" does not apply to {WHAT}"))?;
        if settings.preset != Some(Preset::Classic) {
            let cause = "a record of generations needs " + setting("preset").to(Preset::Classic);
            return Err(Error::new(Code::BadOption, cause));
        } else if settings.parts != Parts::default() {
            let cause = format!("{WHAT} cannot follow a function of your own");
            return Err(Error::new(Code::Unsupported, cause));
        }
        let (task, mut rules) = (board.to_task(), None);
        let problem = task.problem(options, &mut rules)?;
        let ordinary = problem.as_ordinary(WHAT)?;
        if let Some(why) = problem.why_unsolvable() {
            return Err(Failure::from(&why)
                .after("an unsolvable board has no generations: ")
                .into());
        }
        let seed = options.seed.unwrap_or_else(Random::fresh_seed);
        let run = self.run(options, observer);
        let run = &run.holding(problem.footprint.total());
        Ok(genetic::record(&ordinary.puzzle, ordinary.goal, settings, seed, generations, run)?)
    }
}
