//! The flags of `solve` that name files to write.

use std::path::PathBuf;

use tilewise::Options;

use crate::record::Records;

#[derive(clap::Args)]
#[command(next_help_heading = "Files, for one board, or with {n} in the name for each")]
#[group(skip)]
pub struct FileArgs {
    /// Draw the solution as an animated .svg or .gif, for boards up to 20x20
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// For the textbook searches, up to 100 cells: write each expansion with the open and closed
    /// lists, the first thousand as .md or .csv, or the first 200 as .html to print
    #[arg(long, value_name = "FILE")]
    steps: Option<PathBuf>,

    /// For astar, dijkstra, bfs, dfs and greedy, up to 100 cells: write the first million
    /// expansions as JSON lines, or for .dot the first thousand as a Graphviz tree
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,

    /// For the textbook searches, up to 100 cells: write every node that is generated, the first
    /// thousand as .svg or .dot, or the first million as .jsonl
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,

    /// For genetic: write the fitness, diversity and best length of each generation as CSV
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,

    /// For genetic: draw the fitness and diversity of each generation as an .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl FileArgs {
    /// The files, none of which may replace one that is `read`. It sets the `options`
    /// that they need.
    pub fn records(&self, options: &mut Options, read: &[PathBuf]) -> Records {
        let mut records = Records::default();
        for (option, name) in [
            ("picture", &self.picture),
            ("steps", &self.steps),
            ("trace", &self.trace),
            ("tree", &self.tree),
            ("history", &self.history),
            ("plot", &self.plot),
        ] {
            name.iter().for_each(|name| records.add(option, name, options));
        }
        let read = read.iter().map(PathBuf::as_path).filter(|name| name.exists());
        records.spare(read.chain(options.checkpoint.as_deref()));
        records
    }
}
