//! The flags that the table of options gives a command, and the argument that names its boards.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use tilewise::{Reading, Size};
use tilewise_frontend::options::{self, Chosen, Declaration, Jobs, Kind};
use tilewise_frontend::{bytes, duration};

use crate::console::Console;
use crate::fatal::Fatal;
use crate::{arguments, input};

/// The options of the command that does the `JOB`.
pub struct Flags<const JOB: Jobs> {
    chosen: Chosen,
    goal: Option<OsString>,
}

impl<const JOB: Jobs> Flags<JOB> {
    /// What the flags say. This reads the goal, which may be a file.
    pub fn read(&self, console: &Console) -> Result<Chosen, Fatal> {
        let goal = self.goal.as_ref().map(|it| input::goal(it, &self.chosen.hints, console));
        Ok(self.chosen.clone().with_goal(goal.transpose()?)?)
    }

    fn declared() -> impl Iterator<Item = &'static Declaration> {
        options::of(JOB).filter(|option| option.scope.no_flag & JOB == 0)
    }
}

impl<const JOB: Jobs> clap::Args for Flags<JOB> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::declared().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const JOB: Jobs> clap::FromArgMatches for Flags<JOB> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (mut chosen, mut goal) = (Chosen::default(), None);
        for &Declaration { name, ref kind, .. } in Self::declared() {
            let chosen = &mut chosen;
            match *kind {
                Kind::Flag(field) => *field(chosen) = matches.get_flag(name),
                Kind::Number(field) => *field(chosen) = matches.get_one(name).copied(),
                Kind::Count(field) => *field(chosen) = matches.get_one(name).copied(),
                Kind::LargeCount(field) | Kind::Bytes(field) => {
                    *field(chosen) = matches.get_one(name).copied();
                }
                Kind::Counts(field) => {
                    *field(chosen) = matches.get_many(name).map(|all| all.copied().collect());
                }
                Kind::Time(field) => *field(chosen) = matches.get_one(name).copied(),
                Kind::Path(field) => *field(chosen) = matches.get_one(name).cloned(),
                Kind::Size(field) => *field(chosen) = matches.get_one(name).copied(),
                Kind::Text(field) | Kind::Choice(field, _) | Kind::Choices(field, _) => {
                    let refusal = |it| clap::Error::raw(clap::error::ErrorKind::InvalidValue, it);
                    for text in matches.get_many::<String>(name).into_iter().flatten() {
                        field(chosen).parse(text).map_err(refusal)?;
                    }
                }
                Kind::Goal => goal = matches.get_one(name).cloned(),
            }
        }
        Ok(Self { chosen, goal })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(option: &'static Declaration) -> Arg {
    let flag = Arg::new(option.name).long(option.flag.as_str()).value_name(option.placeholder);
    let flag = flag.help(option.help).help_heading(option.heading);
    let list = |flag: Arg| flag.action(ArgAction::Append).value_delimiter(',');
    let among =
        |flag: Arg, names| flag.ignore_case(true).value_parser(PossibleValuesParser::new(names));
    match option.kind {
        Kind::Flag(_) => flag.action(ArgAction::SetTrue),
        Kind::Number(_) => flag.value_parser(value_parser!(f64)).allow_negative_numbers(true),
        Kind::Count(_) => flag.value_parser(value_parser!(usize)),
        Kind::LargeCount(_) => flag.value_parser(value_parser!(u64)),
        Kind::Counts(_) => list(flag).value_parser(value_parser!(u32)),
        Kind::Time(_) => flag.value_parser(duration),
        Kind::Bytes(_) => flag.value_parser(bytes),
        Kind::Path(_) => flag.value_parser(value_parser!(PathBuf)),
        Kind::Size(_) => flag.value_parser(value_parser!(Size)),
        // The text is parsed here too, so that a mistake is reported with its flag.
        Kind::Text(field) => flag.value_parser(move |text: &str| {
            field(&mut Chosen::default()).parse(text).map(|()| text.to_owned())
        }),
        Kind::Choice(_, names) => among(flag, names),
        Kind::Choices(_, names) => among(list(flag), names),
        Kind::Goal => flag.value_parser(ValueParser::os_string()).allow_hyphen_values(true),
    }
}

/// The boards of a command that takes any number of them, and its options.
#[derive(clap::Args)]
pub struct InputArgs<const JOB: Jobs> {
    /// Boards written out, files of boards, or images of one. None, or -, reads standard input
    #[arg(value_name = "BOARD | FILE", value_parser = arguments::source())]
    sources: Vec<OsString>,

    #[command(flatten)]
    pub flags: Flags<JOB>,
}

impl<const JOB: Jobs> InputArgs<JOB> {
    pub fn sources(&self) -> Vec<OsString> {
        input::rejoined(&self.sources, self.given().hints.ways.contains(&Reading::Pairs))
    }

    /// The names of the files that the command may read: its sources, and its goal.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = self.sources().into_iter().chain(self.flags.goal.clone());
        names.map(|name| if name == "-" { "/dev/stdin".into() } else { name.into() }).collect()
    }

    /// What the flags say, but for the goal.
    pub fn given(&self) -> &Chosen {
        &self.flags.chosen
    }
}
