//! The options of the genetic method.

use tilewise::genetic::Settings;

#[derive(clap::Args)]
#[command(next_help_heading = "Genetic method")]
pub struct GeneticArgs {
    /// Repeats a run. Without it a seed is drawn and reported
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl GeneticArgs {
    pub fn settings(&self) -> Settings {
        Settings::default()
    }
}
