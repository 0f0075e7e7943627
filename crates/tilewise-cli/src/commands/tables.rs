//! `tilewise tables`.

use std::time::Duration;

use bytesize::ByteSize;
use indicatif::HumanDuration;
use tilewise::{Limit, Metric, Solver, StoredTable};
use tilewise_frontend::options::{Chosen, job};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::Flags;

const EXAMPLES: &str = "\
Solving builds tables by itself, once the work repays them. They are kept in the folder that
TILEWISE_CACHE names, or else in the platform's cache folder.

Examples:
  tilewise tables build --size 4x4
  tilewise tables build --size 4x4 --metric multi
  tilewise tables build --size 5x5 --goal snail --memory-limit 1GiB";

/// Manage the lookup tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Prepare the strongest tables that fit in memory: under 2 GB, unless --memory-limit is more
    Build(Box<Flags<{ job::BUILD_TABLES }>>),
    /// Print the stored tables: file, bytes and content
    List,
    /// Check every stored table against its checksum
    Verify,
    /// Remove the stored tables
    Clear,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let (solver, _working) = (tilewise_frontend::solver(), console.working());
    match args.action {
        Action::Build(flags) => build(&solver, flags.read(console)?, console)?,
        Action::List => {
            let tables = solver.stored_tables()?;
            for table in &tables {
                console.line(format_args!(
                    "{}\t{}\t{}",
                    table.path.display(),
                    table.bytes,
                    table.description
                ));
            }
            console.say(total(&tables));
        }
        Action::Verify => return verify(&solver.verify_tables(console)?, console),
        Action::Clear => console.say(format_args!("freed {}", ByteSize(solver.clear_tables()?))),
    }
    Ok(Exit::Answered)
}

fn build(
    solver: &Solver,
    Chosen { options, hints }: Chosen,
    console: &Console,
) -> Result<(), Fatal> {
    let size = hints
        .usual_size()
        .ok_or_else(|| Fatal::usage("say which tables to build, as in --size 4x4"))?;
    options.check()?;
    // Without a folder to list, the build would be in vain.
    solver.stored_tables()?;
    let Some(plan) = solver.plan_tables(size, &options)? else {
        console.say(format_args!(
            "nothing to store for {size}: stored tables are for ordinary puzzles of up to 36 cells, \
             or 16 with --metric multi. Other tables, and those that take only moments within the \
             memory limit, are built when they are needed"
        ));
        return Ok(());
    };
    // Each table of the multi-tile metric holds the whole board.
    let kind = match options.metric {
        Some(Metric::Multi) => "for the multi-tile metric".into(),
        _ => format!("of up to {} tiles", plan.patterns.iter().max().unwrap_or(&0)),
    };
    console.say(format_args!(
        "{size}: {} tables {kind} take about {} on disk, and {} of memory and {} to build",
        plan.patterns.len(),
        ByteSize(plan.bytes),
        ByteSize(plan.peak_bytes),
        HumanDuration(plan.time.max(Duration::from_secs(1)))
    ));
    match solver.build_tables(size, &options, console)? {
        None => console.say(total(&solver.stored_tables()?)),
        Some(Limit::Memory) => {
            let message = "the system gave less memory than expected: set a lower --memory-limit";
            return Err(Fatal { exit: Exit::System, message: message.into() });
        }
        Some(_) => {}
    }
    Ok(())
}

fn verify(tables: &[StoredTable], console: &Console) -> Result<Exit, Fatal> {
    for table in tables {
        let verdict =
            table.damage.as_ref().map_or("ok".into(), |cause| format!("damaged: {cause}"));
        console.line(format_args!("{}\t{verdict}", table.path.display()));
    }
    match tables.iter().filter(|table| table.damage.is_some()).count() {
        0 => Ok(Exit::Answered),
        damaged => Err(Fatal {
            exit: Exit::System,
            message: format!(
                "{damaged} damaged; they are rebuilt when needed, or by `tilewise tables build`"
            ),
        }),
    }
}

fn total(tables: &[StoredTable]) -> String {
    let bytes = ByteSize(tables.iter().map(|table| table.bytes).sum());
    let folder = tilewise_frontend::cache_folder().unwrap_or_default();
    format!("{} holds {} tables, {bytes} in all", folder.display(), tables.len())
}
