use tilewise::Options;

use super::Recorder;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct TraceArgs {}

impl TraceArgs {
    pub fn recorder(&self, _options: &Options) -> Result<Option<Box<dyn Recorder>>, Failure> {
        Ok(None)
    }
}
