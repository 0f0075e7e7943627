//! The value of an option, for front ends that give values of their own language in place of text.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use tilewise::{Failure, Size};

use super::{Chosen, Kind};
use crate::units;

/// The value that was given for one option. The language's "nothing" is `None`, the default.
pub trait Given {
    type Fault;

    /// The value, if it is text.
    fn text(&self) -> Option<String>;
    fn name(&self) -> Result<Option<String>, Self::Fault>;
    fn names(&self) -> Result<Option<Vec<String>>, Self::Fault>;
    fn flag(&self) -> Result<bool, Self::Fault>;
    fn number(&self) -> Result<Option<f64>, Self::Fault>;
    fn whole(&self) -> Result<Option<u64>, Self::Fault>;
    fn wholes(&self) -> Result<Option<Vec<u32>>, Self::Fault>;
    fn path(&self) -> Result<Option<PathBuf>, Self::Fault>;
    fn size(&self) -> Result<Option<Size>, Self::Fault>;

    fn seconds(&self) -> Result<Option<f64>, Self::Fault> {
        self.number()
    }

    /// The fault that names the option and its value.
    fn refusal(&self, advice: &str) -> Self::Fault;
    fn fault(failure: impl Into<Failure>) -> Self::Fault;

    /// Stores the value as an option of this `kind`.
    fn set(&self, kind: &Kind, chosen: &mut Chosen) -> Result<(), Self::Fault> {
        match *kind {
            Kind::Flag(field) => *field(chosen) = self.flag()?,
            Kind::Number(field) => *field(chosen) = self.number()?,
            Kind::Count(field) => *field(chosen) = self.count()?,
            Kind::LargeCount(field) => *field(chosen) = self.whole()?,
            Kind::Counts(field) => *field(chosen) = self.numbers()?,
            Kind::Time(field) => *field(chosen) = self.duration()?,
            Kind::Bytes(field) => *field(chosen) = self.bytes()?,
            Kind::Path(field) => *field(chosen) = self.path()?,
            Kind::Size(field) => *field(chosen) = self.size()?,
            Kind::Text(field) | Kind::Choice(field, _) => {
                if let Some(name) = self.name()? {
                    field(chosen).parse(&name).map_err(Self::fault)?;
                }
            }
            Kind::Choices(field, _) => {
                for name in self.choices()? {
                    field(chosen).parse(&name).map_err(Self::fault)?;
                }
            }
            Kind::Goal => {}
        }
        Ok(())
    }

    /// A list of names, or one text with commas.
    fn choices(&self) -> Result<Vec<String>, Self::Fault> {
        match self.text() {
            Some(text) => Ok(text.split(',').map(str::to_owned).collect()),
            None => self.names().map(Option::unwrap_or_default),
        }
    }

    fn count<T: TryFrom<u64>>(&self) -> Result<Option<T>, Self::Fault> {
        let fitted = |whole| T::try_from(whole).map_err(|_| self.refusal("it is too large"));
        self.whole()?.map(fitted).transpose()
    }

    /// Whole numbers in a list, or in one text with commas.
    fn numbers(&self) -> Result<Option<Vec<u32>>, Self::Fault> {
        let Some(text) = self.text() else { return self.wholes() };
        let numbers: Result<_, _> = text.split(',').map(|number| number.trim().parse()).collect();
        numbers.map(Some).map_err(|_| self.refusal("write whole numbers with commas between"))
    }

    /// Seconds, or text with a unit.
    fn duration(&self) -> Result<Option<Duration>, Self::Fault> {
        if let Some(text) = self.text() {
            return units::duration(&text).map(Some).map_err(|advice| self.refusal(&advice));
        }
        // Zero is refused with the other senseless options. Infinity is no limit.
        let seconds = self.seconds()?.map(|seconds| if seconds > 0.0 { seconds } else { 0.0 });
        Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    }

    /// One distance, or text with a range of them.
    fn distances(&self) -> Result<Option<RangeInclusive<usize>>, Self::Fault> {
        match self.text() {
            Some(text) => units::distances(&text).map(Some).map_err(|advice| self.refusal(&advice)),
            None => Ok(self.count()?.map(|distance| distance..=distance)),
        }
    }

    /// Bytes, or text with a unit.
    fn bytes(&self) -> Result<Option<u64>, Self::Fault> {
        let bytes = match self.text() {
            Some(text) => Some(units::bytes(&text)),
            None => self.whole()?.map(units::bare_bytes),
        };
        bytes.transpose().map_err(|advice| self.refusal(&advice))
    }
}
