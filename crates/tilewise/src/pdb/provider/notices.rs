//! What the user is told about tables. A batch hears each thing once, not for each board.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use crate::Size;
use crate::runtime::memory::bytes_text;
use crate::runtime::{Run, lock};

#[derive(Debug, Default)]
pub(crate) struct Notices(Mutex<HashSet<Notice>>);

#[derive(Debug, PartialEq, Eq, Hash)]
enum Notice {
    Unwritable,
    Busy(Size),
    Weaker(Size),
}

impl Notices {
    fn tell(&self, notice: Notice, run: &Run, text: impl FnOnce() -> String) {
        if lock(&self.0).insert(notice) {
            run.note(&text());
        }
    }

    /// Why tables could not be stored, if so.
    pub fn unwritten(&self, cause: Option<String>, run: &Run) {
        if let Some(cause) = cause {
            self.tell(Notice::Unwritable, run, || format!("{cause}; tables stay in memory"));
        }
    }

    /// Another process has locked the tables of this size. `plan` is what this one does about it.
    pub fn busy(&self, size: Size, folder: &Path, plan: &str, run: &Run) {
        self.tell(Notice::Busy(size), run, || {
            format!("another process is building {size} tables in {}; {plan}", folder.display())
        });
    }

    /// Reports that weaker tables are used, since the intended ones would take `needed` bytes.
    pub fn weaker(&self, size: Size, needed: u64, run: &Run) {
        self.tell(Notice::Weaker(size), run, || {
            let cause = match needed > run.memory {
                true => format!("the limit is {}", bytes_text(run.memory)),
                false => "the system refused it".to_owned(),
            };
            format!(
                "the {size} tables that suit this search need {} of memory, and {cause}; \
                 going on with a weaker heuristic, which is slower",
                bytes_text(needed)
            )
        });
    }
}
