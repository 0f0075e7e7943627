//! Looks at the tiles round the numbers: where their edges are, and whether one stands out.

use super::grid_reading::GridReading;
use crate::io::scan::geometry::{Point, mean, median};
use crate::io::scan::raster::Raster;

/// The samples across one cell, and those along each of its edges.
const STEPS: i32 = 50;
const ALONG: i32 = 9;

fn difference(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|at| (a[at] - b[at]).abs()).sum()
}

/// How far the centre of a tile is from its number, in cells. It is not 0 for numbers in a corner.
///
/// On each side of the number, the tile's edge is the nearest line across which the colour changes
/// in most places of most cells.
pub fn centre_offset(reading: &GridReading, raster: &Raster) -> Point {
    [0, 1].map(|axis| {
        let edge_at = |step: i32| {
            median((0..reading.homes.len()).flat_map(|cell| {
                (0..ALONG).map(move |along| {
                    let [before, after] = [-0.6, 0.6].map(|side| {
                        let mut point = reading.point(cell);
                        point[axis] += (step as f32 + side) / STEPS as f32;
                        point[1 - axis] += (along - ALONG / 2) as f32 / ALONG as f32;
                        raster.pixel_at(reading.grid.map.apply(point)).map(f32::from)
                    });
                    difference(before, after)
                })
            }))
        };
        let sides = [-1, 1].map(|sign| Vec::from_iter((1..STEPS).map(|step| edge_at(sign * step))));
        let all = || sides.iter().flatten().copied();
        let least = (0.4 * all().fold(0.0, f32::max)).max(2.0 * median(all())).max(6.0);
        match sides.each_ref().map(|side| side.iter().position(|&edge| edge > least)) {
            [Some(before), Some(after)] if before + after > STEPS as usize * 2 / 3 => {
                let offset = (after as f32 - before as f32) / (2 * STEPS) as f32;
                if offset.abs() > 0.04 { offset } else { 0.0 }
            }
            _ => 0.0,
        }
    })
}

/// Whether the cell that is taken for empty has a colour unlike that of any tile.
pub fn blank_stands_out(reading: &GridReading, raster: &Raster) -> bool {
    let colour = |cell: usize| {
        let [x, y] = reading.point(cell);
        let points =
            (0..49).map(|at| [x + (at % 7 - 3) as f32 / 9.0, y + (at / 7 - 3) as f32 / 9.0]);
        let colours = Vec::from_iter(points.map(|it| raster.pixel_at(reading.grid.map.apply(it))));
        [0, 1, 2].map(|channel| median(colours.iter().map(|it| it[channel].into())))
    };
    let colours = Vec::from_iter((0..reading.homes.len()).map(colour));
    let loneliness = |cell: usize| {
        let others = (0..colours.len()).filter(|&other| other != cell);
        others.map(|other| difference(colours[cell], colours[other])).fold(f32::MAX, f32::min)
    };
    let tiles = (0..colours.len()).filter(|&cell| cell != reading.blank());
    loneliness(reading.blank()) > 30.0 + 3.0 * mean(tiles.map(loneliness))
}
