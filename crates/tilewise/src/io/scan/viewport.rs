//! The part of an image to search: all of it, a straightened quadrilateral, or a turned copy.

use std::borrow::Cow;

use super::geometry::{Area, Homography, Point, distance};
use super::raster::Raster;
use crate::Size;

/// The share of a straightened grid's side that is kept round it, since given corners are inexact.
const MARGIN: f32 = 0.08;

/// An image to search, and what the caller knows about its grid.
pub struct Viewport<'a> {
    pub raster: Cow<'a, Raster>,
    /// From this raster to the one that it was made of.
    pub outwards: Homography,
    pub size: Option<Size>,
    /// Where the grid is said to be.
    pub outline: Option<Area>,
}

impl<'a> Viewport<'a> {
    pub fn whole(raster: &'a Raster, size: Option<Size>) -> Self {
        Self { raster: Cow::Borrowed(raster), outwards: Homography::IDENTITY, size, outline: None }
    }

    /// The quadrilateral with these corners as an upright rectangle, if they run clockwise round a
    /// convex one.
    pub fn inside(raster: &Raster, corners: [Point; 4], size: Option<Size>) -> Option<Self> {
        let turns_right = |at: usize| {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(at + step) % 4]);
            (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
        };
        if !(0..4).all(turns_right) {
            return None;
        }
        let [a, b, c, d] = corners;
        let sides = [distance(a, b).max(distance(d, c)), distance(a, d).max(distance(b, c))];
        let scale = (1000.0 / sides[0].max(sides[1])).min(1.0);
        let [width, height] = sides.map(|side| (side * scale).max(64.0));
        let [left, top] = [width, height].map(|side| (side * MARGIN).round());
        let outline = Area { left, top, right: left + width, bottom: top + height };
        let pairs = [0, 1, 2, 3].map(|at| [outline.corners()[at], corners[at]]);
        let outwards = Homography::fit(&pairs, 0.0)?;
        let [width, height] = [width + 2.0 * left, height + 2.0 * top].map(|it| it as usize);
        let raster = Cow::Owned(raster.warped(&outwards, width, height));
        Some(Self { raster, outwards, size, outline: Some(outline) })
    }

    /// A part of this view as `inwards` maps it, scaled to at most `side` pixels each way. What would
    /// land further from the centre than the part is long is left out.
    pub fn mapped(&self, part: Area, inwards: &Homography, side: f32) -> Viewport<'static> {
        let (centre, reach) = (inwards.apply(part.centre()), part.width().max(part.height()));
        let near = |point: Point| {
            let point = inwards.apply(point);
            let within = |axis: usize| (point[axis] - centre[axis]).clamp(-reach, reach);
            Area::around([centre[0] + within(0), centre[1] + within(1)], 0.0, 0.0)
        };
        let bounds = part.corners().into_iter().map(near).fold(near(part.centre()), Area::union);
        let step = (bounds.width().max(bounds.height()) / side).max(1.0);
        let outwards =
            Homography::scaling([step; 2], [bounds.left, bounds.top]).then(&inwards.inverse());
        let [width, height] = [bounds.width(), bounds.height()].map(|it| (it / step) as usize + 1);
        let raster = Cow::Owned(self.raster.warped(&outwards, width, height));
        Viewport { raster, outwards, size: self.size, outline: None }
    }

    /// The size and the place of the grid, if the caller gave both.
    pub fn given_grid(&self) -> Option<(Size, Area)> {
        self.size.zip(self.outline)
    }

    /// Whether a grid that was found, with this size and these bounds, fits what the caller gave.
    pub fn admits(&self, size: Size, bounds: Area) -> bool {
        self.size.is_none_or(|it| it == size)
            && self.outline.is_none_or(|it| it.overlap(bounds) > 0.6)
    }
}
