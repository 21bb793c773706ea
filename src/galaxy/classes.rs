//! Spectral classes and temperatures.

use std::sync::LazyLock;

use glam::Vec3;

use super::random::{Key, Shares};
use crate::physics::blackbody;
use crate::scene::ClassMix;

/// The Harvard classes from hot to cool, each with the temperature in kelvin at which it starts.
pub const CLASSES: [(char, u32); 7] =
    [('O', 30_000), ('B', 10_000), ('A', 7500), ('F', 6000), ('G', 5200), ('K', 3700), ('M', 2400)];
const HOTTEST_K: u32 = 45_000;

pub fn class_of(temperature_k: u32) -> char {
    CLASSES.iter().find(|(_, coolest)| temperature_k >= *coolest).map_or('M', |(class, _)| *class)
}

/// Draws temperatures from a mix of classes.
pub struct Temperatures(Shares);

impl Temperatures {
    pub fn new(mix: ClassMix) -> Self {
        Self(Shares::new(match mix {
            ClassMix::Playable => [2.0, 7.0, 11.0, 16.0, 22.0, 21.0, 21.0],
            ClassMix::Realistic => [0.000_03, 0.12, 0.61, 3.0, 7.6, 12.0, 76.0],
            ClassMix::Young => [9.0, 29.0, 25.0, 15.0, 10.0, 7.0, 5.0],
        }))
    }

    /// A temperature in kelvin, to the nearest ten below.
    pub fn draw(&self, key: Key) -> u32 {
        let class = self.0.at(key.unit());
        let coolest = CLASSES[class].1;
        let hottest = if class == 0 { HOTTEST_K } else { CLASSES[class - 1].1 };
        coolest + (key.with(0u32).unit() * f64::from(hottest - coolest)) as u32 / 10 * 10
    }
}

#[derive(Clone, Copy)]
struct Colours {
    linear: Vec3,
    vivid: Vec3,
    srgb: [u8; 3],
}

/// The colours of blackbodies `STEP_K` apart.
static COLOURS: LazyLock<Vec<Colours>> = LazyLock::new(|| {
    let colours = (0..=HOTTEST_K / STEP_K).map(|step| blackbody::colour((step * STEP_K).max(1000).into()));
    colours
        .map(|colour| (colour / colour.max_element()).as_vec3())
        .map(|linear| Colours { linear, vivid: linear.powf(1.35), srgb: encode_srgb(linear) })
        .collect()
});
const STEP_K: u32 = 50;

fn colours_of(temperature_k: u32) -> Colours {
    COLOURS[((temperature_k.min(HOTTEST_K) + STEP_K / 2) / STEP_K) as usize]
}

/// A blackbody's colour as linear sRGB whose largest channel is 1.
pub fn colour_of(temperature_k: u32) -> Vec3 {
    colours_of(temperature_k).linear
}

/// That colour a little stronger than life, as in any astronomical photograph.
pub fn vivid_colour_of(temperature_k: u32) -> Vec3 {
    colours_of(temperature_k).vivid
}

/// A blackbody's colour as 8-bit sRGB.
pub fn srgb_of(temperature_k: u32) -> [u8; 3] {
    colours_of(temperature_k).srgb
}

/// Linear light from 0 to 1 as 8-bit sRGB.
pub fn encode_srgb(linear: Vec3) -> [u8; 3] {
    let encode =
        |linear: f32| if linear < 0.003_130_8 { 12.92 * linear } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 };
    linear.to_array().map(|linear| (255.0 * encode(linear)).round() as u8)
}
