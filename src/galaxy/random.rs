//! Random numbers and maths that give the same bits on every platform.
//!
//! Each star draws from a generator of its own, keyed by what it is for. So the order of the work and the number of
//! threads change nothing, and a star glides rather than jumps while a slider is dragged.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};
use rand_core::Rng;
use rand_pcg::Pcg64Mcg;

/// What numbers are drawn for. The values are part of the generator's version.
#[derive(Clone, Copy)]
pub enum Stream {
    Positions = 1,
    Shape = 2,
    Universe = 3,
    Names = 4,
    Classes = 5,
    Lanes = 6,
    Homes = 7,
    Regions = 8,
    Scenery = 9,
    Shuffle = 10,
    Heights = 11,
}

/// Names one sequence of random numbers.
#[derive(Clone, Copy)]
pub struct Key(u64);

impl Key {
    pub fn new(seed: u32, stream: Stream) -> Self {
        Self(0).with(seed).with(stream as u32)
    }

    /// A key of its own for each `part`, by the finaliser of SplitMix64.
    pub fn with(self, part: impl Into<u64>) -> Self {
        let mut bits = self.0.wrapping_add(part.into().wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// The key as a number in [0, 1), for when one is enough.
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    pub fn random(self) -> Random {
        Random(Pcg64Mcg::new(u128::from(self.0) << 64 | u128::from(self.0.rotate_left(29))))
    }
}

pub struct Random(Pcg64Mcg);

impl Random {
    /// Uniform in [0, 1).
    pub fn unit(&mut self) -> f64 {
        Key(self.0.next_u64()).unit()
    }

    /// Uniform in [-1, 1).
    pub fn signed(&mut self) -> f64 {
        2.0 * self.unit() - 1.0
    }

    /// Uniform among the whole numbers below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// A bell within (-1, 1) whose standard deviation is a third: the mean of three uniform numbers.
    pub fn bell(&mut self) -> f64 {
        const MASK: u64 = (1 << 21) - 1;
        let bits = self.0.next_u64();
        ((bits & MASK) + (bits >> 21 & MASK) + (bits >> 42 & MASK)) as i64 as f64 / (1.5 * MASK as f64) - 1.0
    }

    /// Uniform in the unit disc.
    pub fn in_disc(&mut self) -> DVec2 {
        loop {
            let point = DVec2::new(self.signed(), self.signed());
            if (1e-12..1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    /// Uniform on the unit circle if `flat`, and else on the unit sphere (Marsaglia 1972).
    pub fn direction(&mut self, flat: bool) -> DVec3 {
        let point = self.in_disc();
        let square = point.length_squared();
        if flat {
            (point / square.sqrt()).extend(0.0)
        } else {
            (point * 2.0 * (1.0 - square).sqrt()).extend(1.0 - 2.0 * square)
        }
    }

    /// Uniform in the unit disc if `flat`, and else in the unit ball.
    pub fn in_ball(&mut self, flat: bool) -> DVec3 {
        if flat { self.in_disc().extend(0.0) } else { self.direction(false) * libm::cbrt(self.unit()) }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The unit vector at an angle given in whole turns. It is several times faster than a portable sine and cosine.
pub fn heading(turns: f64) -> DVec2 {
    /// Adding this rounds to a whole number, which is left in the lowest bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    const QUARTERS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    let quarters = 4.0 * turns + ROUNDER;
    let angle = (turns - (quarters - ROUNDER) / 4.0) * TAU;
    // The Taylor series of the cosine and of sin(x) / x, which reach full precision within an eighth of a turn.
    let mut series = DVec2::ONE;
    for order in [16.0, 14.0, 12.0, 10.0, 8.0, 6.0, 4.0, 2.0] {
        series = 1.0 - series * (DVec2::new(order - 1.0, order + 1.0).recip() / order * (angle * angle));
    }
    QUARTERS[quarters.to_bits() as usize & 3].rotate(series * DVec2::new(1.0, angle))
}

/// Picks among alternatives in proportion to their weights.
pub struct Shares(Vec<f64>);

impl Shares {
    pub fn new(weights: impl IntoIterator<Item = f64>) -> Self {
        let mut sum = 0.0;
        let running = weights.into_iter().map(|weight| {
            sum += weight;
            sum
        });
        Self(running.collect())
    }

    /// The alternative at `quantile`, from 0 to 1. Evenly spaced quantiles give each its share to within one.
    pub fn at(&self, quantile: f64) -> usize {
        let total = self.0[self.0.len() - 1];
        self.0.partition_point(|&sum| sum <= quantile * total && sum < total)
    }
}

/// Rounds a positive number to two significant digits with `round`, to a value that prints that short.
pub fn two_digits(number: f64, round: fn(f64) -> f64) -> f64 {
    if number <= 0.0 {
        return 0.0;
    }
    let exponent = libm::log10(number).floor() as i32 - 1;
    let scale = libm::exp10(exponent.abs().into());
    if exponent < 0 { round(number * scale) / scale } else { round(number / scale) * scale }
}

#[test]
fn headings_match_the_standard_sine_and_cosine() {
    for turns in (-2000..2000).map(|step| f64::from(step) / 997.0) {
        assert!(heading(turns).distance(DVec2::from_angle(turns * TAU)) < 3e-15, "{turns}");
    }
}
