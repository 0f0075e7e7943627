use tilewise::Options;

use super::Recorder;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct PlotArgs {}

impl PlotArgs {
    pub fn recorder(&self, _options: &Options) -> Result<Option<Box<dyn Recorder>>, Failure> {
        Ok(None)
    }
}
