//! The fields that most of the page's requests share.

use serde::Deserialize;
use serde_json::{Map, Value};
use tilewise::{Arrangement, Failure, Options};

use crate::options::{Chosen, Declaration, Given, Jobs, TABLE};
use crate::requests::Host;
use crate::requests::position::read;
use crate::requests::values::Argument;

/// A board with its size and goal, and the options that the table gives the route of the `JOB`.
#[derive(Deserialize)]
pub struct Posed<const JOB: Jobs> {
    board: String,
    size: Option<String>,
    goal: Option<String>,
    #[serde(flatten)]
    options: RouteOptions<JOB>,
}

/// It takes all the fields that are left, and refuses an unknown one.
#[derive(Deserialize)]
#[serde(try_from = "Map<String, Value>")]
struct RouteOptions<const JOB: Jobs>(Vec<(&'static Declaration, Value)>);

impl<const JOB: Jobs> TryFrom<Map<String, Value>> for RouteOptions<JOB> {
    type Error = String;

    fn try_from(fields: Map<String, Value>) -> Result<Self, String> {
        let known = |(name, value): (String, Value)| {
            let option = TABLE.iter().find(|it| it.name == name && it.scope.routes & JOB != 0);
            Ok((option.ok_or_else(|| format!("unknown field `{name}`"))?, value))
        };
        fields.into_iter().map(known).collect::<Result<_, _>>().map(Self)
    }
}

impl<const JOB: Jobs> Posed<JOB> {
    /// The board, and the host's options with its goal and the request's own.
    pub(super) fn pose(&self, host: Host) -> Result<(Arrangement, Options), Failure> {
        let size = self.size.as_deref().map(str::parse).transpose()?;
        let mut chosen = Chosen { options: host.options.clone(), ..Chosen::default() };
        for (option, value) in &self.options.0 {
            Argument { name: option.name, value }.set(&option.kind, &mut chosen)?;
        }
        let (board, goal) = read(&self.board, size, self.goal.as_deref(), chosen.hints.pieces)?;
        Ok((board, chosen.with_goal(Some(goal))?.options))
    }
}
