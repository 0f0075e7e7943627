//! One of the methods that are compared.

use std::str::FromStr;

use super::DEFAULT_TIME_LIMIT;
use crate::api::options::{BEST_FIRST, COUNTED, QUEUED, SEEDED, TEXTBOOK};
use crate::{Code, Error, Method, Options};

/// One method with its settings. It displays, and parses, as the method's name and then, each after a
/// colon: a heuristic or a weight, a beam's width, or a genetic preset. Examples are
/// `astar:linear-conflict:1.5`, `beam:1000` and `genetic:classic`.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{name}")]
pub struct Contender {
    /// As the user wrote it, once it is known to hold nothing but names and numbers.
    name: String,
    settings: Options,
}

impl Contender {
    /// Its own settings, with as much of `shared` as applies.
    pub(super) fn options(&self, shared: &Options) -> Options {
        let mut options = self.settings.clone();
        (options.goal, options.pieces) = (shared.goal.clone(), shared.pieces);
        (options.metric, options.tile_costs) = (shared.metric, shared.tile_costs.clone());
        (options.threads, options.no_vectors) = (shared.threads, shared.no_vectors);
        let is_among = |methods: &[Method]| methods.contains(&self.settings.method);
        // The other methods end by themselves, and would take a limit as time to spend.
        options.time_limit = shared.time_limit.or(is_among(TEXTBOOK).then_some(DEFAULT_TIME_LIMIT));
        options.memory_limit = shared.memory_limit;
        options.node_limit = shared.node_limit.filter(|_| options.method != Method::Constructive);
        options.effort =
            shared.effort.filter(|_| is_among(COUNTED) && options.beam_width.is_none());
        options.seed = is_among(SEEDED).then_some(shared.seed.unwrap_or(0));
        options.move_order = shared.move_order.filter(|_| is_among(TEXTBOOK));
        options.undo_moves = shared.undo_moves && is_among(TEXTBOOK);
        options.goal_test = shared.goal_test.filter(|_| is_among(QUEUED));
        options.ties = shared.ties.filter(|_| is_among(BEST_FIRST));
        options
    }
}

impl FromStr for Contender {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        let mut parts = name.split(':');
        let method = parts.next().unwrap_or_default().parse()?;
        let mut settings = Options { method, ..Options::default() };
        for part in parts {
            let width = part
                .parse()
                .map_err(|_| Error::new(Code::BadOption, "beam takes a width, as in beam:1000"));
            let is_repeated = match (settings.method, part.parse::<f64>()) {
                (Method::Genetic, _) => settings.genetic.preset.replace(part.parse()?).is_some(),
                (Method::Beam, _) => settings.beam_width.replace(width?).is_some(),
                (_, Ok(weight)) => settings.weight.replace(weight).is_some(),
                (_, Err(_)) => settings.heuristic.replace(part.parse()?).is_some(),
            };
            if is_repeated {
                let advice = "put a comma between methods, as in astar:misplaced,astar";
                let cause = format!("{part} repeats a setting: {advice}");
                return Err(Error::new(Code::BadOption, cause));
            }
        }
        settings.check()?;
        Ok(Self { name, settings })
    }
}
