//! The study of a comparison, whose varied option is any row of the table.

use std::path::PathBuf;

use tilewise::compare::{Study, VariedOption};
use tilewise::{Code, Failure, Options, Setting, Size};

use super::{Chosen, Declaration, Given, camel_case, job, of};

/// The value that leaves an option unset.
const DEFAULT: &str = "default";

/// Whether a time or an amount of memory may be a bare number, of seconds or bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Units {
    /// As on the command line.
    Required,
    /// As in Python and JavaScript.
    Optional,
}

/// The study of the options `by`, `vary` and `runs`, where `vary` is `OPTION=V,V,...`.
pub fn study(
    by: Option<&str>,
    vary: Option<&str>,
    runs: Option<usize>,
    units: Units,
) -> Result<Study, Failure> {
    let mut study = Study::default();
    study.by = by.map(str::parse).transpose()?;
    study.vary = vary.map(|text| variation(text, units)).transpose()?;
    study.runs = runs;
    Ok(study)
}

fn refusal(complaint: String) -> Failure {
    Failure::new(Code::BadOption, Setting::named("vary") + complaint)
}

/// Whether `option` changes how a search goes, and not the puzzle, the method or the output.
fn can_vary(option: &Declaration) -> bool {
    option.scope.jobs & job::VERIFY == 0
        && !["method", "checkpoint", "tree", "steps"].contains(&option.name)
}

fn variation(text: &str, units: Units) -> Result<VariedOption, Failure> {
    let form = || refusal(" takes an option and its values, as in mutation-rate=0,0.05,0.2".into());
    let (name, values) = text.split_once('=').ok_or_else(form)?;
    let name = name.trim().trim_start_matches("--");
    let options = || of(job::SOLVE).filter(|option| can_vary(option));
    // Each front end's spelling will do.
    let spelled = |it: &&Declaration| [it.name, &it.flag, &camel_case(it.name)].contains(&name);
    let option = options().find(spelled).ok_or_else(|| {
        let known = Vec::from_iter(options().map(|option| &*option.flag)).join(", ");
        refusal(format!(" does not take {name:?}: choose from {known}"))
    })?;
    let values = Vec::from_iter(values.split(',').map(|value| value.trim().to_owned()));
    for text in &values {
        Written { option, text, units }.store(&mut Options::default())?;
    }
    // Each value has just been read without a fault.
    let set = move |options: &mut Options, text: &String| {
        _ = Written { option, text, units }.store(options)
    };
    Ok(VariedOption::new(&option.flag, values, set))
}

/// One value of an option, as text.
struct Written<'a> {
    option: &'static Declaration,
    text: &'a str,
    units: Units,
}

impl Written<'_> {
    fn store(&self, options: &mut Options) -> Result<(), Failure> {
        if self.text.eq_ignore_ascii_case(DEFAULT) {
            return Ok(());
        }
        let mut chosen = Chosen { options: options.clone(), ..Chosen::default() };
        self.set(&self.option.kind, &mut chosen).map(|()| *options = chosen.options)
    }

    fn parsed<T: std::str::FromStr>(&self, kind: &str) -> Result<Option<T>, Failure> {
        let value = self.text.to_ascii_lowercase().parse();
        value.map(Some).map_err(|_| self.refusal(&format!("it must be {kind}")))
    }
}

impl Given for Written<'_> {
    type Fault = Failure;

    /// Commas stand between the values, so a list of names has `+` in their place.
    fn text(&self) -> Option<String> {
        let is_number = self.units == Units::Optional && self.text.parse::<f64>().is_ok();
        (!is_number).then(|| self.text.replace('+', ","))
    }

    fn name(&self) -> Result<Option<String>, Failure> {
        Ok(Some(self.text.to_owned()))
    }

    fn names(&self) -> Result<Option<Vec<String>>, Failure> {
        Ok(Some(self.text.split('+').map(str::to_owned).collect()))
    }

    fn flag(&self) -> Result<bool, Failure> {
        self.parsed("true or false").map(Option::unwrap_or_default)
    }

    fn number(&self) -> Result<Option<f64>, Failure> {
        self.parsed("a number")
    }

    fn whole(&self) -> Result<Option<u64>, Failure> {
        self.parsed("a whole number")
    }

    fn wholes(&self) -> Result<Option<Vec<u32>>, Failure> {
        Ok(self.parsed("a whole number")?.map(|number| vec![number]))
    }

    fn path(&self) -> Result<Option<PathBuf>, Failure> {
        Ok(Some(self.text.into()))
    }

    fn size(&self) -> Result<Option<Size>, Failure> {
        self.parsed("a size")
    }

    fn refusal(&self, advice: &str) -> Failure {
        refusal(format!(": invalid value {:?} for {}: {advice}", self.text, self.option.flag))
    }

    fn fault(failure: impl Into<Failure>) -> Failure {
        failure.into()
    }
}
