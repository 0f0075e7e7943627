//! Plane geometry: upright rectangles, and homographies fitted by linear least squares.
//!
//! The pixel in column x and row y covers the square from (x, y) to (x + 1, y + 1).

use std::array::from_fn;

/// An x to the right and a y downwards.
pub type Point = [f32; 2];

pub fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The middle one of `values`, or 0 if there are none.
pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// The mean of `values`, or 0 if there are none.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0), |(sum, count), it| (sum + it, count + 1));
    sum / count.max(1) as f32
}

/// Sorts `items` by rising `key`, and keeps the first `most`.
pub fn keep_least<T>(items: &mut Vec<T>, most: usize, key: impl Fn(&T) -> f32) {
    // Sorting keys and not items lets all callers share one sort, which keeps WebAssembly small.
    let mut order = Vec::from_iter(items.iter().map(key).zip(0..));
    sort_keys(&mut order);
    let mut old = Vec::from_iter(items.drain(..).map(Some));
    items.extend(order.iter().take(most).filter_map(|&(_, index)| old[index].take()));
}

fn sort_keys(keys: &mut [(f32, usize)]) {
    keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The least x.
    pub left: f32,
    /// The least y.
    pub top: f32,
    /// The greatest x.
    pub right: f32,
    /// The greatest y.
    pub bottom: f32,
}

impl Area {
    pub(crate) fn around([x, y]: Point, width: f32, height: f32) -> Self {
        let (across, down) = (width / 2.0, height / 2.0);
        Self { left: x - across, top: y - down, right: x + across, bottom: y + down }
    }

    pub(crate) fn of_size(width: usize, height: usize) -> Self {
        Self { left: 0.0, top: 0.0, right: width as f32, bottom: height as f32 }
    }

    /// Its extent in x.
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// Its extent in y.
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub(crate) fn surface(self) -> f32 {
        self.width().max(0.0) * self.height().max(0.0)
    }

    pub(crate) fn centre(self) -> Point {
        [(self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0]
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    /// The rectangle with the same centre and these shares of the width and the height.
    pub(crate) fn scaled(self, across: f32, down: f32) -> Self {
        Self::around(self.centre(), across * self.width(), down * self.height())
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The surface that both cover.
    pub(crate) fn shared(self, other: Self) -> f32 {
        (self.right.min(other.right) - self.left.max(other.left)).max(0.0)
            * (self.bottom.min(other.bottom) - self.top.max(other.top)).max(0.0)
    }

    /// The intersection over the union.
    pub fn overlap(self, other: Self) -> f32 {
        let shared = self.shared(other);
        shared / (self.surface() + other.surface() - shared)
    }
}

/// A projective map of the plane, as its matrix.
#[derive(Clone, Copy, Debug)]
pub struct Homography(pub [[f64; 3]; 3]);

impl Homography {
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

    /// Multiplies each coordinate by its `scale`, and then adds its `shift`.
    pub fn scaling(scale: Point, shift: Point) -> Self {
        let ([a, b], [x, y]) = (scale.map(f64::from), shift.map(f64::from));
        Self([[a, 0.0, x], [0.0, b, y], [0.0, 0.0, 1.0]])
    }

    pub fn shift(by: Point) -> Self {
        Self::scaling([1.0; 2], by)
    }

    #[inline]
    pub fn apply(&self, [x, y]: Point) -> Point {
        let row =
            |at: usize| self.0[at][0] * f64::from(x) + self.0[at][1] * f64::from(y) + self.0[at][2];
        let scale = 1.0 / row(2);
        [(row(0) * scale) as f32, (row(1) * scale) as f32]
    }

    /// This map, followed by the `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(from_fn(|i| from_fn(|j| (0..3).map(|k| next.0[i][k] * self.0[k][j]).sum())))
    }

    /// The adjugate, which is the inverse up to a factor that a projective map ignores.
    pub fn inverse(&self) -> Self {
        let [a, b, c] = self.0;
        let columns = [cross(b, c), cross(c, a), cross(a, b)];
        Self(from_fn(|i| from_fn(|j| columns[j][i])))
    }

    /// How long a unit step in x and one in y become at `point`.
    pub fn stretch(&self, [x, y]: Point) -> [f32; 2] {
        [[0.5, 0.0], [0.0, 0.5]]
            .map(|[u, v]| distance(self.apply([x - u, y - v]), self.apply([x + u, y + v])))
    }

    /// The map that takes the first point of each pair nearest to the second. A `ridge` above 0
    /// draws it towards an affine map, so that three pairs are enough.
    pub fn fit(pairs: &[[Point; 2]], ridge: f64) -> Option<Self> {
        // Hartley's normalisation: each side gets its centroid at 0 and a mean radius of 1.
        let [from, to] = [0, 1].map(|side| {
            let centre = [0, 1].map(|axis| mean(pairs.iter().map(|pair| pair[side][axis])));
            let radius = mean(pairs.iter().map(|pair| distance(pair[side], centre)));
            Self::scaling([1.0 / radius; 2], centre.map(|it| -it / radius))
        });
        let mut system = [[0.0; 9]; 8];
        (system[6][6], system[7][7]) = (ridge, ridge);
        for &[source, target] in pairs {
            let [[x, y], [u, v]] =
                [from.apply(source), to.apply(target)].map(|it| it.map(f64::from));
            for row in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ] {
                for (sums, factor) in system.iter_mut().zip(row) {
                    sums.iter_mut().zip(row).for_each(|(sum, term)| *sum += factor * term);
                }
            }
        }
        let [a, b, c, d, e, f, g, h] = solve(system)?;
        Some(from.then(&Self([[a, b, c], [d, e, f], [g, h, 1.0]])).then(&to.inverse()))
    }
}

pub fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// Gauss-Jordan elimination. Normal equations are positive definite, so they need no pivoting.
fn solve(mut system: [[f64; 9]; 8]) -> Option<[f64; 8]> {
    for column in 0..8 {
        let pivot = Some(system[column][column]).filter(|&it| it > 1e-9)?;
        let unit = system[column].map(|it| it / pivot);
        for row in &mut system {
            *row = from_fn(|at| row[at] - row[column] * unit[at]);
        }
        system[column] = unit;
    }
    Some(system.map(|row| row[8]))
}
