//! Charts, drawn as SVG.

pub mod points;

use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use tilewise::Failure;
use tilewise::compare::Interval;
use tilewise_frontend::Target;

const INK: RGBColor = RGBColor(0x22, 0x2b, 0x36);
const FAINT: RGBColor = RGBColor(0x66, 0x70, 0x7c);
const GRID: RGBColor = RGBColor(0xe3, 0xe7, 0xeb);
/// Blue and orange first. They stay apart for the colour-blind.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0x2b, 0x74, 0xb9),
    RGBColor(0xe6, 0x8a, 0x2e),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0x56, 0xb4, 0xe9),
    INK,
];

/// The most runs in one chart.
pub const MOST_HISTORIES: usize = COLOURS.len();

const TITLE_HEIGHT: u32 = 48;
const BAR_HEIGHT: u32 = 28;
const BAR_PANEL_WIDTH: u32 = 270;
/// About the width of a character of a label, in pixels.
const CHARACTER_WIDTH: u32 = 8;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Where `--plot` goes.
pub struct ChartFile(pub Target);

impl ChartFile {
    pub fn new(path: &Path) -> Result<Self, Failure> {
        Ok(Self(Target::in_format("plot", path, &["svg"])?))
    }

    pub fn write(&self, draw: impl FnOnce() -> Drawn<String>) -> Result<(), Failure> {
        let chart = draw().map_err(|cause| self.0.unwritable(&std::io::Error::other(cause)))?;
        self.0.write(chart)
    }
}

fn text(size: u32, colour: &'static RGBColor, anchor: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", size)).color(colour).pos(Pos::new(anchor, VPos::Center))
}

/// A white page with a title, and whatever `draw` puts beneath it.
fn page(size: (u32, u32), title: &str, draw: impl FnOnce(&Area) -> Drawn) -> Drawn<String> {
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        page.fill(&WHITE)?;
        page.draw_text(title, &text(22, &INK, HPos::Left), (20, 28))?;
        draw(&page.margin(TITLE_HEIGHT, 10, 20, 20))?;
        page.present()?;
    }
    Ok(svg)
}

struct Curve<'a> {
    name: &'a str,
    points: Vec<(u64, f64)>,
}

/// A genetic run's name, and its generations: the number, best and mean fitness, and diversity.
pub type History = (String, Vec<(u64, f64, f64, f64)>);

/// The fitness and diversity of one run, or of several side by side.
pub fn histories(title: &str, runs: &[History]) -> Drawn<String> {
    let of_each = |value: fn(&(u64, f64, f64, f64)) -> f64| {
        let points =
            |rows: &[_]| rows.iter().map(|row: &(_, _, _, _)| (row.0, value(row))).collect();
        Vec::from_iter(runs.iter().map(|(name, rows)| Curve { name, points: points(rows) }))
    };
    let (best, mean, diversity) = (of_each(|it| it.1), of_each(|it| it.2), of_each(|it| it.3));
    if runs.len() > 1 {
        let panels =
            [("Best fitness", &best[..]), ("Mean fitness", &mean), ("Diversity", &diversity)];
        return curves(title, "Generation", &panels);
    }
    let both = best.into_iter().chain(mean).zip(["best", "mean"]);
    let both = Vec::from_iter(both.map(|(curve, name)| Curve { name, ..curve }));
    curves(title, "Generation", &[("Fitness", &both), ("Diversity", &diversity)])
}

/// Panels of curves, one above the other, over the same x axis.
fn curves(title: &str, x_name: &str, panels: &[(&str, &[Curve])]) -> Drawn<String> {
    page((860, TITLE_HEIGHT + 270 * panels.len() as u32), title, |page| {
        for (area, &(name, curves)) in page.split_evenly((panels.len(), 1)).iter().zip(panels) {
            area.draw_text(name, &text(17, &INK, HPos::Left), (60, 14))?;
            let mut x = 820;
            for (curve, colour) in curves.iter().zip(COLOURS).rev() {
                if curves.len() > 1 {
                    x -= 50 + CHARACTER_WIDTH as i32 * curve.name.chars().count() as i32;
                    area.draw(&PathElement::new([(x, 14), (x + 20, 14)], colour.stroke_width(3)))?;
                    area.draw_text(curve.name, &text(16, &INK, HPos::Left), (x + 26, 14))?;
                }
            }
            draw_curves(&area.margin(32, 0, 0, 10), x_name, curves)?;
        }
        Ok(())
    })
}

fn draw_curves(area: &Area, x_name: &str, curves: &[Curve]) -> Drawn {
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let last = points().map(|point| point.0).max().unwrap_or(0).max(1);
    let (low, high) = points().fold((f64::MAX, f64::MIN), |(l, h), p| (l.min(p.1), h.max(p.1)));
    let padding = if high > low { (high - low) / 15.0 } else { high.abs().max(1.0) / 10.0 };
    let mut chart = ChartBuilder::on(area)
        .x_label_area_size(44)
        .y_label_area_size(60)
        .build_cartesian_2d(0..last, low - padding..high + padding)?;
    let label = TextStyle::from(("sans-serif", 15)).color(&FAINT);
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .y_labels(7)
        .y_label_formatter(&|&y| ((y * 1e6).round() / 1e6 + 0.0).to_string())
        .bold_line_style(GRID)
        .axis_style(FAINT)
        .label_style(label.clone())
        .axis_desc_style(label)
        .x_desc(x_name)
        .draw()?;
    for (curve, colour) in curves.iter().zip(COLOURS).rev() {
        let line = LineSeries::new(curve.points.iter().copied(), colour.filled().stroke_width(2));
        chart.draw_series(line.point_size(if last < 40 { 3 } else { 0 }))?;
    }
    Ok(())
}

/// One measure, with a bar for each row.
pub struct Bars {
    pub name: &'static str,
    pub is_logarithmic: bool,
    pub bars: Vec<Bar>,
}

pub struct Bar {
    /// Zero draws the text alone.
    pub value: f64,
    pub interval: Option<Interval>,
    pub text: String,
    /// Drawn in the second colour.
    pub is_flagged: bool,
}

/// Panels of horizontal bars, side by side, with a line of small print beneath.
pub fn bars(title: &str, rows: &[String], panels: &[Bars], footnote: &str) -> Drawn<String> {
    let longest = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0) as u32;
    let names_width = CHARACTER_WIDTH * longest + 10;
    let bottom = BAR_HEIGHT * (rows.len() as u32 + 1) + 8;
    let width = 40 + names_width + BAR_PANEL_WIDTH * panels.len() as u32;
    page((width, TITLE_HEIGHT + bottom + 44), title, |page| {
        let (names, rest) = page.split_horizontally(names_width);
        for (row, name) in rows.iter().enumerate() {
            let end = (names_width as i32 - 12, middle_of(row));
            names.draw_text(name, &text(17, &INK, HPos::Right), end)?;
        }
        for (area, panel) in rest.split_evenly((1, panels.len())).iter().zip(panels) {
            draw_bars(area, panel, bottom as i32)?;
        }
        rest.draw_text(footnote, &text(15, &FAINT, HPos::Left), (0, bottom as i32 + 20))
    })
}

fn middle_of(row: usize) -> i32 {
    (BAR_HEIGHT as i32) * (2 * row as i32 + 3) / 2 + 6
}

fn draw_bars(area: &Area, panel: &Bars, bottom: i32) -> Drawn {
    let scale = |value: f64| if panel.is_logarithmic { value.log10() } else { value };
    let values = || panel.bars.iter().filter(|bar| bar.value > 0.0).map(|bar| scale(bar.value));
    let tops = panel.bars.iter().filter_map(|bar| bar.interval).filter(|it| it.high > 0.0);
    let high = values().chain(tops.map(|it| scale(it.high))).fold(f64::MIN, f64::max);
    // A logarithmic axis starts at a power of ten, far enough down to show the shortest bar.
    let low =
        if panel.is_logarithmic { (values().fold(high, f64::min) - 0.2).floor() } else { 0.0 };
    let x = |value: f64| ((value - low) / (high - low) * f64::from(BAR_PANEL_WIDTH - 100)) as i32;
    let rule = |x, colour| area.draw(&PathElement::new([(x, 32), (x, bottom)], colour));
    area.draw_text(panel.name, &text(17, &INK, HPos::Left), (0, 16))?;
    if panel.is_logarithmic && high > low {
        (low as i32..=high.floor() as i32).try_for_each(|power| rule(x(power.into()), GRID))?;
    }
    for (row, bar) in panel.bars.iter().enumerate() {
        let (end, y) = (if bar.value > 0.0 { x(scale(bar.value)) } else { 0 }, middle_of(row));
        let colour = COLOURS[usize::from(bar.is_flagged)];
        area.draw(&Rectangle::new([(0, y - 9), (end, y + 9)], colour.filled()))?;
        let whisker = bar.interval.map(|it| [it.low, it.high].map(|end| x(scale(end)).max(0)));
        if let Some([left, right]) = whisker {
            area.draw(&PathElement::new([(left, y), (right, y)], INK))?;
            [left, right]
                .into_iter()
                .try_for_each(|x| area.draw(&PathElement::new([(x, y - 4), (x, y + 4)], INK)))?;
        }
        let end = whisker.map_or(end, |[_, right]| right);
        area.draw_text(&bar.text, &text(15, &INK, HPos::Left), (end + 6, y))?;
    }
    rule(0, FAINT)
}
