//! Panels of points with error bars, joined by lines, over the same x axis.

use indicatif::HumanCount;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;
use tilewise::compare::Interval;

use super::{Area, CHARACTER_WIDTH, COLOURS, Drawn, FAINT, GRID, INK, TITLE_HEIGHT, page, text};

const PANEL: (i32, i32) = (500, 330);
/// The margins of a panel round its axes.
const LEFT: i32 = 104;
const RIGHT: i32 = 16;
const TOP: i32 = 12;
const BOTTOM: i32 = 58;
/// The height of a line of the legend or of the small print.
const LINE: i32 = 22;

pub struct Axis {
    pub name: String,
    /// The places that get a label if there is room, in rising order. They span all the points.
    pub ticks: Vec<(f64, String)>,
}

/// One measure, with the points of each series.
pub struct Panel {
    pub name: &'static str,
    pub is_logarithmic: bool,
    pub series: Vec<Vec<Point>>,
}

pub struct Point {
    pub x: f64,
    pub y: f64,
    pub interval: Option<Interval>,
    pub is_hollow: bool,
}

/// Two panels in each row, under a legend with the `names` of the series, and above small print.
pub fn chart(
    title: &str,
    axis: &Axis,
    names: &[String],
    panels: &[Panel],
    footnotes: &[&str],
) -> Drawn<String> {
    let entry = 50 + names.iter().map(|name| width_of(name)).max().unwrap_or(0);
    let columns = (2 * PANEL.0 / entry).max(1);
    let legend = LINE * names.len().div_ceil(columns as usize) as i32 + 12;
    let bottom = legend + PANEL.1 * panels.len().div_ceil(2) as i32;
    let height = TITLE_HEIGHT as i32 + bottom + LINE * footnotes.len() as i32 + 16;
    page((2 * PANEL.0 as u32 + 40, height as u32), title, |page| {
        for (index, name) in names.iter().enumerate() {
            let (x, y) = (entry * (index as i32 % columns), LINE * (index as i32 / columns) + 12);
            page.draw(&PathElement::new([(x, y), (x + 24, y)], colour(index).stroke_width(2)))?;
            mark(page, (x + 12, y), index, false)?;
            page.draw_text(name, &text(16, &INK, HPos::Left), (x + 30, y))?;
        }
        for (index, panel) in (0..).zip(panels) {
            let corner = (PANEL.0 * (index % 2), legend + PANEL.1 * (index / 2));
            draw_panel(&page.clone().shrink(corner, PANEL), axis, panel)?;
        }
        (0..).zip(footnotes).try_for_each(|(line, note)| {
            page.draw_text(note, &text(15, &FAINT, HPos::Left), (0, bottom + LINE * line + 12))
        })
    })
}

fn width_of(label: &str) -> i32 {
    CHARACTER_WIDTH as i32 * label.chars().count() as i32
}

fn colour(series: usize) -> RGBColor {
    COLOURS[series % COLOURS.len()]
}

/// A point of this `series`. Its shape tells apart the series of one colour.
fn mark(area: &Area, (x, y): (i32, i32), series: usize, is_hollow: bool) -> Drawn {
    let draw = |radius: i32, style: ShapeStyle| match series / COLOURS.len() % 3 {
        0 => area.draw(&Circle::new((x, y), radius, style)),
        1 => {
            area.draw(&Rectangle::new([(x - radius, y - radius), (x + radius, y + radius)], style))
        }
        _ => area.draw(&TriangleMarker::new((x, y), radius + 2, style)),
    };
    draw(4, colour(series).filled())?;
    if is_hollow { draw(3, WHITE.filled()) } else { Ok(()) }
}

/// A number for an axis: `0.001`, `1.25` or `10,000`.
fn label(value: f64) -> String {
    match value {
        999.5.. => HumanCount(value.round() as u64).to_string(),
        _ => ((value * 1e9).round() / 1e9 + 0.0).to_string(),
    }
}

/// The range of the y axis and its labelled places. On a logarithmic axis these are exponents.
fn y_axis(panel: &Panel) -> (f64, f64, Vec<(f64, String)>) {
    let values = panel.series.iter().flatten().flat_map(|point| {
        let Interval { low, high } =
            point.interval.unwrap_or(Interval { low: point.y, high: point.y });
        // A bar that reaches down to 0 would stretch a logarithmic axis without end.
        if panel.is_logarithmic {
            [low.max(point.y / 10.0), high].map(f64::log10)
        } else {
            [low, high]
        }
    });
    let range = values.filter(|it| it.is_finite()).map(|it| (it, it));
    let (low, high) = range.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 1.0));
    if panel.is_logarithmic {
        let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
        // On a short axis the powers of ten alone would be too few to read a value by.
        let factors: &[f64] = if high - low > 3.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let places = (low as i32..=high as i32)
            .flat_map(|power| factors.iter().map(move |it| f64::from(power) + it.log10()));
        let ticks = places.filter(|&it| it <= high).map(|it| (it, label(10f64.powf(it))));
        return (low, high, ticks.collect());
    }
    let padding = if high - low > 1e-6 { (high - low) / 15.0 } else { 0.05 };
    let (low, high) = (low - padding, high + padding);
    let places = RangedCoordf64::from(low..high).key_points(7usize);
    (low, high, places.into_iter().map(|it| (it, label(it))).collect())
}

fn draw_panel(area: &Area, axis: &Axis, panel: &Panel) -> Drawn {
    let (right, bottom) = (PANEL.0 - RIGHT, PANEL.1 - BOTTOM);
    let line = |from, to, style: ShapeStyle| area.draw(&PathElement::new([from, to], style));
    let (low, high, y_ticks) = y_axis(panel);
    let height =
        |y: f64| bottom - (((y - low) / (high - low)).max(0.0) * f64::from(bottom - TOP)) as i32;
    let y_of = |value: f64| height(if panel.is_logarithmic { value.log10() } else { value });
    let [first, last] = [axis.ticks.first(), axis.ticks.last()].map(|it| it.map_or(0.0, |it| it.0));
    let across = |x: f64| (x - first + 0.5) / (last - first + 1.0);
    let x_of = |x: f64| LEFT + (across(x) * f64::from(right - LEFT)) as i32;

    for (y, label) in &y_ticks {
        line((LEFT, height(*y)), (right, height(*y)), GRID.into())?;
        area.draw_text(label, &text(15, &FAINT, HPos::Right), (LEFT - 6, height(*y)))?;
    }
    let room = 6 + axis.ticks.iter().map(|(_, label)| width_of(label) * 3 / 4).max().unwrap_or(0);
    let mut free_from = 0;
    for (x, label) in axis.ticks.iter().map(|(x, label)| (x_of(*x), label)) {
        line((x, bottom), (x, bottom + 4), FAINT.into())?;
        if x >= free_from {
            area.draw_text(label, &text(15, &FAINT, HPos::Center), (x, bottom + 15))?;
            free_from = x + room;
        }
    }
    area.draw(&PathElement::new([(LEFT, TOP), (LEFT, bottom), (right, bottom)], FAINT))?;
    let name = text(17, &INK, HPos::Center);
    area.draw_text(&axis.name, &name, ((LEFT + right) / 2, bottom + 36))?;
    area.draw_text(
        panel.name,
        &name.transform(FontTransform::Rotate270),
        (16, (TOP + bottom) / 2),
    )?;

    let has_bars = panel.series.iter().flatten().any(|point| point.interval.is_some());
    let gap = if has_bars {
        ((x_of(first + 1.0) - x_of(first)) / (2 * panel.series.len() as i32)).min(7)
    } else {
        0
    };
    for (series, points) in panel.series.iter().enumerate() {
        // The series stand a little apart, so that their bars do not hide each other.
        let shift = gap * (2 * series as i32 + 1 - panel.series.len() as i32) / 2;
        let shown = points.iter().filter(|point| point.y > 0.0 || !panel.is_logarithmic);
        let placed = Vec::from_iter(shown.map(|it| ((x_of(it.x) + shift, y_of(it.y)), it)));
        let path = Vec::from_iter(placed.iter().map(|&(place, _)| place));
        area.draw(&PathElement::new(path, colour(series).stroke_width(2)))?;
        for ((x, y), point) in placed {
            if let Some([foot, top]) = point.interval.map(|it| [it.low, it.high].map(y_of)) {
                line((x, foot), (x, top), colour(series).into())?;
                // A bar that goes on below the axis has no foot.
                for end in [foot, top].into_iter().filter(|&end| end < bottom) {
                    line((x - 4, end), (x + 4, end), colour(series).into())?;
                }
            }
            mark(area, (x, y), series, point.is_hollow)?;
        }
    }
    Ok(())
}
