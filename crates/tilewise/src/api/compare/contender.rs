//! One of the methods that are compared.

use std::str::FromStr;
use std::time::Duration;

use super::study::{Change, VariedOption};
use crate::api::options::{BEST_FIRST, COUNTED, QUEUED, SEEDED, TEXTBOOK, check_uses};
use crate::{Code, Error, Failure, Heuristic, Method, Options, setting};

/// The time for each board of a method that might otherwise never end.
pub(super) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// One method with its settings. It displays, and parses, as the method's name and then, each after a
/// colon: a heuristic or a weight, a beam's width, or a genetic preset. Examples are
/// `astar:linear-conflict:1.5`, `beam:1000` and `genetic:classic`.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{name}{}", change.as_ref().map(|it| format!(" with {}", it.setting)).unwrap_or_default())]
pub struct Contender {
    pub(super) name: String,
    settings: Options,
    /// Its value of the option that a study varies.
    pub(super) change: Option<Change>,
}

impl Contender {
    /// The same under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The same with a heuristic, which may be your own. It fails if the method takes none, or has one.
    pub fn with_heuristic(mut self, heuristic: Heuristic) -> Result<Self, Error> {
        if self.settings.heuristic.replace(heuristic).is_some() {
            return Err(Error::new(Code::BadOption, format!("{self} has a heuristic already")));
        }
        self.settings.check().map(|()| self)
    }

    /// A contender for each value of the option, or only itself if it does not take the option.
    pub(super) fn varied(
        self,
        vary: &VariedOption,
        shared: &Options,
    ) -> Result<Vec<Self>, Failure> {
        let with = |change: &Change| Self { change: Some(change.clone()), ..self.clone() };
        let all = Vec::from_iter(vary.changes.iter().map(with));
        if all.iter().any(|each| check_uses(&each.options(shared)).is_err()) {
            return Ok(vec![self]);
        } else if vary.overwrites(&self.settings).is_some() {
            let cause = format!(
                " would replace the {} of {self}: name the method without it",
                vary.option()
            );
            return Err(Failure::new(Code::BadOption, setting("vary") + cause));
        }
        Ok(all)
    }

    pub(super) fn uses_chance(&self) -> bool {
        SEEDED.contains(&self.settings.method)
    }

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
        options.seed = self.uses_chance().then_some(shared.seed.unwrap_or(0));
        options.move_order = shared.move_order.filter(|_| is_among(TEXTBOOK));
        options.undo_moves = shared.undo_moves && is_among(TEXTBOOK);
        options.goal_test = shared.goal_test.filter(|_| is_among(QUEUED));
        options.ties = shared.ties.filter(|_| is_among(BEST_FIRST));
        self.change.iter().for_each(|change| (change.apply)(&mut options));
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
        Ok(Self { name, settings, change: None })
    }
}
