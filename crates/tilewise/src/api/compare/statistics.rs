//! Means with 95% confidence intervals, in constant memory.
//!
//! Runs on one board resemble each other, so the independent unit is the board: its runs are averaged,
//! and Student's t interval is taken over those averages. Only where there is a single board is it
//! taken over the runs. A share gets Wilson's score interval.

use std::f64::consts::FRAC_PI_2;

/// The 97.5% quantile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// Its lower end, which is never below what the figure can be.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// Independent pairs (y, x), for the ratio of their totals. With x = 1 that is the mean of y.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub count: usize,
    y: f64,
    x: f64,
    /// The sums of the products of deviations from the means, kept by Welford's method.
    yy: f64,
    xy: f64,
    xx: f64,
}

impl Sample {
    pub fn add(&mut self, y: f64, x: f64) {
        if self.count > 0 {
            let count = self.count as f64;
            let (dy, dx, weight) = (y - self.y / count, x - self.x / count, count / (count + 1.0));
            self.yy += weight * dy * dy;
            self.xy += weight * dx * dy;
            self.xx += weight * dx * dx;
        }
        (self.count, self.y, self.x) = (self.count + 1, self.y + y, self.x + x);
    }

    /// The ratio, where 0 over 0 counts as 1.
    fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| if self.x > 0.0 { self.y / self.x } else { 1.0 })
    }

    /// Half the width of the t interval. For a ratio, the variance is that of its linear approximation.
    fn margin(&self) -> Option<f64> {
        let (ratio, count) = (self.value().filter(|_| self.x > 0.0)?, self.count as f64);
        let residuals = (self.yy - 2.0 * ratio * self.xy + ratio * ratio * self.xx).max(0.0);
        let error = || (residuals * count / (count - 1.0)).sqrt() / self.x;
        (self.count > 1).then(|| student(self.count - 1) * error())
    }
}

/// One figure of a row, over boards that each have one run or several.
#[derive(Default)]
pub(super) struct Figure {
    /// Each board's mean.
    pub boards: Sample,
    /// The runs of the first board.
    first: Sample,
}

impl Figure {
    /// Adds a board, if any of its `runs` has the figure. For a plain mean its `divisor` is 1.
    pub fn add(&mut self, runs: &Sample, divisor: f64) {
        if self.boards.count == 0 {
            self.first = *runs;
        }
        runs.value().into_iter().for_each(|mean| self.boards.add(mean, divisor));
    }

    pub fn value(&self) -> Option<f64> {
        self.boards.value()
    }

    /// The interval in a row of so many `boards`, for a figure that cannot be below `least`.
    pub fn interval(&self, boards: usize, least: f64) -> Option<Interval> {
        let margin = match boards {
            1 if self.boards.x > 0.0 => self.first.margin()? / self.boards.x,
            _ => self.boards.margin()?,
        };
        let value = self.value()?;
        Some(Interval { low: (value - margin).max(least).min(value), high: value + margin })
    }

    /// The interval of a figure that is 0 or 1 in each of so many `runs`.
    ///
    /// With several boards, the runs count as the number of independent trials whose mean would vary
    /// as much (the effective sample size). A small sample may lack the rare board on which all runs
    /// fail, so the variance is estimated with one such board added, and one on which none does.
    pub fn share_interval(&self, runs: usize) -> Option<Interval> {
        let (share, boards, runs) = (self.value()?, self.boards.count as f64, runs as f64);
        let mut padded = self.boards;
        [0.0, 1.0].into_iter().for_each(|extreme| padded.add(extreme, 1.0));
        let (mean, variance) = (padded.value()?, padded.yy / padded.count as f64);
        let trials = match self.boards.count {
            1 => runs,
            _ => (boards * mean * (1.0 - mean) / variance).min(runs),
        };
        Some(wilson(share, trials))
    }
}

fn wilson(share: f64, trials: f64) -> Interval {
    let weight = Z * Z / trials;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let margin = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    Interval { low: (centre - margin).clamp(0.0, share), high: (centre + margin).clamp(share, 1.0) }
}

/// The 97.5% quantile of Student's t distribution with so many degrees of `freedom`, from 1.
fn student(freedom: usize) -> f64 {
    let degrees = freedom as f64;
    if freedom > 200 {
        // Fisher's expansion is here within a millionth.
        let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
        return Z + (Z.powi(3) + Z) / 4.0 / degrees + second / (degrees * degrees);
    }
    // The probability that |t| < √freedom × tan(angle) is a finite series in cos(angle).
    let probability = |angle: f64| {
        let (sine, cosine) = angle.sin_cos();
        let is_odd = freedom % 2 == 1;
        let (mut sum, mut term) = (0.0, if is_odd { cosine } else { 1.0 });
        for power in (freedom % 2..freedom - 1).step_by(2) {
            sum += term;
            term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
        }
        if is_odd { (angle + sine * sum) / FRAC_PI_2 } else { sine * sum }
    };
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    while high - low > 1e-13 {
        let middle = (low + high) / 2.0;
        *if probability(middle) < 0.95 { &mut low } else { &mut high } = middle;
    }
    degrees.sqrt() * low.tan()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::board::Random;

    fn figure(boards: &[Vec<f64>]) -> Figure {
        let mut figure = Figure::default();
        for values in boards {
            let mut runs = Sample::default();
            values.iter().for_each(|&value| runs.add(value, 1.0));
            figure.add(&runs, 1.0);
        }
        figure
    }

    fn assert_near(found: Option<Interval>, [low, high]: [f64; 2]) {
        let found = found.unwrap();
        assert!((found.low - low).abs() < 6e-5 && (found.high - high).abs() < 6e-5, "{found:?}");
    }

    #[test]
    fn quantiles_are_those_of_the_printed_tables() {
        let small = [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (30, 2.042)];
        for (freedom, printed) in
            small.into_iter().chain([(120, 1.980), (500, 1.965), (1 << 30, 1.960)])
        {
            assert!((student(freedom) - printed).abs() < 5e-4, "{freedom}");
        }
    }

    /// Student's data on sleep (1908), as boards and as the runs of one board.
    #[test]
    fn the_t_interval_is_the_published_one() {
        let gains = vec![1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4];
        let repeated = Vec::from_iter(gains.iter().map(|&gain| vec![gain; 50]));
        assert_near(figure(&repeated).interval(10, 0.0), [0.7001, 2.4599]);
        assert_near(figure(&[gains]).interval(1, 0.0), [0.7001, 2.4599]);
        assert_eq!(figure(&[vec![3.0]]).interval(1, 0.0), None);
    }

    /// The examples of Newcombe (1998).
    #[test]
    fn the_interval_of_a_share_is_the_published_one() {
        for (solved, runs, printed) in [
            (81, 263, [0.2553, 0.3662]),
            (15, 148, [0.0624, 0.1605]),
            (0, 20, [0.0, 0.1611]),
            (1, 29, [0.0061, 0.1718]),
        ] {
            let outcomes = Vec::from_iter((0..runs).map(|run| f64::from(run < solved)));
            let apart = Vec::from_iter(outcomes.iter().map(|&it| vec![it]));
            assert_near(figure(&apart).share_interval(runs), printed);
            assert_near(figure(&[outcomes]).share_interval(runs), printed);
        }
    }

    /// One board in ten is never solved, and the others nearly always.
    #[test]
    fn the_interval_of_a_share_allows_for_hard_boards_that_the_sample_lacks() {
        let mut random = Random::new(1);
        let is_covered = |_: &i32| {
            let boards = Vec::from_iter((0..20).map(|_| {
                let ease = if random.fraction() < 0.1 { 0.0 } else { 0.99 };
                Vec::from_iter((0..20).map(|_| f64::from(random.fraction() < ease)))
            }));
            figure(&boards).share_interval(400).is_some_and(|it| (it.low..it.high).contains(&0.891))
        };
        let covered = (0..1000).filter(is_covered).count();
        assert!(covered >= 930, "{covered}");
    }

    /// The boards differ far more than the runs on one do. Pooling the runs would cover about half.
    #[test]
    fn intervals_cover_the_truth_where_boards_differ() {
        let (mut random, mut covered) = (Random::new(1), [0; 3]);
        for _ in 0..1000 {
            let [mut mean, mut ratio, mut share]: [Figure; 3] = Default::default();
            for _ in 0..8 {
                let (ease, divisor) = (random.fraction(), 1.0 + random.fraction());
                let [mut values, mut outcomes] = [Sample::default(); 2];
                for _ in 0..20 {
                    values.add(divisor * (1.0 + ease) + random.fraction() - 0.5, 1.0);
                    outcomes.add(f64::from(random.fraction() < ease), 1.0);
                }
                mean.add(&values, 1.0);
                ratio.add(&values, divisor);
                share.add(&outcomes, 1.0);
            }
            let found = [mean.interval(8, 0.0), ratio.interval(8, 0.0), share.share_interval(160)];
            for ((count, found), truth) in covered.iter_mut().zip(found).zip([2.25, 1.5, 0.5]) {
                *count += u32::from(found.is_some_and(|it| it.low <= truth && truth <= it.high));
            }
        }
        assert!(covered.iter().all(|count| (920..=985).contains(count)), "{covered:?}");
    }
}
