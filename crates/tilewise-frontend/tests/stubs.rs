//! The handwritten type stubs of Python and JavaScript, against the table of options.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use tilewise_frontend::options::{self, Jobs, Kind, camel_case, job};

/// A file of types, in which each field and each alias starts a line.
struct Stub {
    text: String,
    /// The word before the name of a record type.
    keyword: &'static str,
    spell: fn(&str) -> String,
}

impl Stub {
    fn new(path: &str, keyword: &'static str, spell: fn(&str) -> String) -> Self {
        let text = fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR")));
        Self { text: text.unwrap(), keyword, spell }
    }

    /// The fields of the record type `name` with their types, the inherited ones too.
    fn fields(&self, name: &str) -> BTreeMap<&str, &str> {
        let is_head =
            |line: &str| words(line).skip_while(|&it| it != self.keyword).nth(1) == Some(name);
        let mut lines = self.text.lines().skip_while(|line| !is_head(line));
        let bases = words(lines.next().unwrap_or_default()).filter(|&word| word != name);
        let mut fields: BTreeMap<_, _> = bases.flat_map(|base| self.fields(base)).collect();
        let body = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
        let declared = body.filter_map(|line| line.trim().split_once(": "));
        let named = declared.map(|(name, kind)| (name.trim_end_matches('?'), kind));
        fields.extend(named.filter(|(name, _)| words(name).eq([*name])));
        fields
    }

    /// The strings that the type `kind` lists, itself or in an alias that it names.
    fn literals<'a>(&'a self, kind: &'a str) -> BTreeSet<&'a str> {
        let alias = |name: &str| {
            let python =
                || self.text.split_once(&format!("\n{name}: TypeAlias ="))?.1.lines().next();
            python()
                .or_else(|| self.text.split_once(&format!(" type {name} ="))?.1.split(';').next())
        };
        let texts = words(kind).filter_map(alias).chain([kind]);
        texts.flat_map(|text| text.split('"').skip(1).step_by(2)).collect()
    }

    /// Checks that the type `name` has the options of `job`, but for those that are `missing`, and
    /// beside them only the `own` ones. Where it lists an option's choices, it must list them all.
    fn check(&self, name: &str, job: Jobs, own: &str, missing: &str) {
        let fields = self.fields(name);
        let taken =
            || options::of(job).filter(|option| !words(missing).any(|it| it == option.name));
        let expected =
            taken().map(|option| (self.spell)(option.name)).chain(words(own).map(String::from));
        let found = fields.keys().map(|name| name.to_string());
        assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(expected), "{name}");
        for option in taken() {
            let listed = self.literals(fields[(self.spell)(option.name).as_str()]);
            if let Kind::Choice(_, choices) | Kind::Choices(_, choices) = option.kind
                && !listed.is_empty()
            {
                assert_eq!(listed, choices.iter().copied().collect(), "{name}: {}", option.name);
            }
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

#[test]
fn python_declares_the_options_of_the_table() {
    let stub =
        Stub::new("crates/tilewise-python/python/tilewise/_options.py", "class", str::to_owned);
    assert!(stub.literals("Metric | None").contains("heavy"));
    stub.check(
        "Options",
        job::SOLVE,
        "progress admissible batch mutation picture trace history plot",
        "",
    );
    stub.check("ProofOptions", job::ANALYSE, "progress", "");
    stub.check("WorkOptions", job::SHORTEN, "progress", "");
    stub.check("WorkOptions", job::GRADE, "progress", "");
    // These two functions name one more option among their parameters.
    stub.check("WorkOptions", job::COACH, "progress", "optimal");
    stub.check("CourseOptions", job::COMPARE, "progress", "seed");
}

#[test]
fn javascript_declares_the_options_of_the_table() {
    let stub = Stub::new("web/package/index.d.ts", "interface", camel_case);
    assert!(stub.literals("Method").contains("annealing"));
    // WebAssembly has no files.
    stub.check("Options", job::SOLVE, "signal onProgress history", "checkpoint");
    stub.check("AnalyseOptions", job::ANALYSE, "signal onProgress moves solutions", "");
    stub.check("ShortenOptions", job::SHORTEN, "signal onProgress", "");
    stub.check("ShortenOptions", job::GRADE, "signal onProgress", "");
    stub.check("CoachOptions", job::COACH, "signal onProgress", "");
    stub.check("CompareOptions", job::COMPARE, "signal onProgress by vary runs", "");
    stub.check("ScrambleOptions", job::SCRAMBLE, "signal onProgress seed distance board", "");
}
