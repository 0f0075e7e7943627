//! The rows as a chart: bars for methods, and curves for a study of distances or of an option.

use std::fmt;

use tilewise::compare::{Comparison, Interval, MethodRow};
use tilewise::{Size, Task};

use super::table;
use crate::console::plain_text;
use crate::plot::points::{self, Axis, Panel, Point};
use crate::plot::{self, Bar, Bars, Drawn};

/// One figure of the rows, with its interval.
#[derive(Clone, Copy)]
struct Measure {
    name: &'static str,
    is_logarithmic: bool,
    of: fn(&MethodRow) -> (Option<f64>, Option<Interval>),
}

macro_rules! measure {
    ($field:ident, $name:expr, $is_logarithmic:literal) => {
        Measure {
            name: $name,
            is_logarithmic: $is_logarithmic,
            of: |row| (row.$field, row.intervals.$field),
        }
    };
}

const NODES: Measure = measure!(generated, "Nodes generated (log scale)", true);
const SECONDS: Measure = measure!(seconds, "Seconds (log scale)", true);
const BRANCHING: Measure = measure!(branching_factor, "Effective branching factor", false);
const SOLVED: Measure = measure!(solved_share, "Share solved", false);

/// The chart of `--plot`, as SVG.
pub fn comparison_chart(comparison: &Comparison, title: &Title) -> Drawn<String> {
    let (rows, study, title) = (comparison.rows(), comparison.study(), title.to_string());
    let name =
        if comparison.is_priced() { "Cost over the cheapest" } else { "Length over the shortest" };
    let ratio = measure!(length_ratio, name, false);
    let intervals = study.runs.map(|_| "Error bars are 95% confidence intervals.");
    if study.by.is_none() && study.vary.is_none() {
        return bars(&title, &rows, ratio, intervals);
    }

    let has_misses = rows.iter().any(|row| row.reason.is_some());
    let mut notes = vec!["Means per board."];
    notes.extend(intervals);
    notes.extend(has_misses.then_some("Hollow points: not all were solved."));
    let mut notes = vec![notes.join(" ")];
    if rows.iter().any(|row| row.length_ratio_exact == Some(false)) {
        notes.push("Where no shortest solution is known, the ratio is to a lower bound.".into());
    }
    let ((axis, series), measures) = match study.vary.as_ref().filter(|_| study.by.is_none()) {
        Some(vary) => (by_setting(&rows, vary.option()), vec![SOLVED, ratio, NODES, SECONDS]),
        None => {
            let mut measures = vec![NODES, BRANCHING, SECONDS, ratio];
            measures.extend(has_misses.then_some(SOLVED));
            let unknown = rows.iter().any(|row| row.distance.is_none());
            notes.extend(unknown.then(|| "Boards of unknown distance are left out.".into()));
            (by_distance(&rows, comparison.is_priced()), measures)
        }
    };
    let panel = |Measure { name, is_logarithmic, of }| {
        let point = |&(x, row): &(f64, &MethodRow)| {
            let (y, interval) = of(row);
            Some(Point { x, y: y?, interval, is_hollow: row.reason.is_some() })
        };
        let series = series.iter().map(|(_, rows)| rows.iter().filter_map(point).collect());
        Panel { name, is_logarithmic, series: series.collect() }
    };
    let names = Vec::from_iter(series.iter().map(|(name, _)| plain_text(name.clone())));
    let notes = Vec::from_iter(notes.iter().map(String::as_str));
    points::chart(&title, &axis, &names, &Vec::from_iter(measures.into_iter().map(panel)), &notes)
}

/// A curve's name, and its rows with their places on the x axis.
type Series<'a> = (String, Vec<(f64, &'a MethodRow)>);

/// A curve for each method and setting.
fn by_distance(rows: &[MethodRow], is_priced: bool) -> (Axis, Vec<Series<'_>>) {
    let known = Vec::from_iter(rows.iter().filter_map(|row| Some((row.distance? as f64, row))));
    let mut ticks = Vec::from_iter(known.iter().map(|&(x, _)| (x, x.to_string())));
    ticks.sort_by(|one, other| one.0.total_cmp(&other.0));
    ticks.dedup();
    let curves = known.chunk_by(|(x, one), (next_x, next)| {
        x < next_x && (&one.method, &one.setting) == (&next.method, &next.setting)
    });
    let name = |row: &MethodRow| {
        row.setting.iter().fold(row.method.clone(), |name, setting| format!("{name}, {setting}"))
    };
    let series = curves.map(|rows| (name(rows[0].1), rows.to_vec())).collect();
    let name = if is_priced { "Least cost" } else { "Distance (moves of a shortest solution)" };
    (Axis { name: name.into(), ticks }, series)
}

/// A curve for each method, with the values evenly spaced. One that does not take the option is level.
fn by_setting<'a>(rows: &'a [MethodRow], option: &str) -> (Axis, Vec<Series<'a>>) {
    let (mut values, mut series) = (Vec::new(), Vec::<Series>::new());
    for value in rows.iter().filter_map(table::value) {
        if !values.contains(&value) {
            values.push(value);
        }
    }
    for row in rows {
        let place = values.iter().position(|&value| Some(value) == table::value(row));
        match (place, series.last_mut()) {
            (Some(place @ 1..), Some((_, curve))) => curve.push((place as f64, row)),
            (Some(_), _) => series.push((row.method.clone(), vec![(0.0, row)])),
            (None, _) => {
                let level = (0..values.len().max(1)).map(|place| (place as f64, row));
                series.push((row.method.clone(), level.collect()));
            }
        }
    }
    let ticks = values.iter().enumerate().map(|(place, &value)| (place as f64, value.into()));
    (Axis { name: option.into(), ticks: ticks.collect() }, series)
}

fn bars(title: &str, rows: &[MethodRow], ratio: Measure, intervals: Option<&str>) -> Drawn<String> {
    let panel = |Measure { name, is_logarithmic, of }, text: &dyn Fn(&MethodRow) -> String| {
        let bars = rows.iter().map(|row| {
            let ((value, interval), is_flagged) = (of(row), row.reason.is_some());
            Bar { value: value.unwrap_or(0.0), interval, text: text(row), is_flagged }
        });
        Bars { name, is_logarithmic, bars: bars.collect() }
    };
    let panels = [
        panel(NODES, &|row| table::count(row.generated)),
        panel(Measure { name: "Time (log scale)", ..SECONDS }, &|row| table::time(row.seconds)),
        panel(ratio, &table::ratio),
    ];
    let name = |row: &MethodRow| match row.reason {
        Some(_) => format!("{} ({}/{})", row.method, row.solved, row.attempts),
        None => row.method.clone(),
    };
    let names: Vec<_> = rows.iter().map(name).map(plain_text).collect();
    let mut footnote = vec!["Means per board. A grid line is a factor of ten."];
    footnote.extend(intervals);
    if rows.iter().any(|row| row.reason.is_some()) {
        footnote.push("Orange: solved only the share in brackets.");
    }
    plot::bars(title, &names, &panels, &footnote.join(" "))
}

/// What the title says of the boards.
#[derive(Default)]
pub struct Title {
    boards: usize,
    /// While they all have the same.
    size: Option<Size>,
}

impl Title {
    pub fn add(&mut self, boards: &[Task]) {
        for size in boards.iter().map(|task| task.start().size()) {
            self.size = (self.boards == 0 || self.size == Some(size)).then_some(size);
            self.boards += 1;
        }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.boards == 1 { "" } else { "s" };
        write!(f, "Methods compared on {} board{plural}", self.boards)?;
        self.size.map_or(Ok(()), |size| write!(f, " of {size}"))
    }
}
