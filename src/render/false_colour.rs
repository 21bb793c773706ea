//! The pass that colours each pixel by a property of its ray, and the scales that it paints with.

use glam::DVec3;

use super::palette::curve;
use super::{Groups, Kernel, LensMap, Recorder, size_of_target, uniform};
use crate::physics::{Geometry, blackbody};
use crate::scene::{FalseColour, Gradient, GradientStop};

uniform! {
    struct Scale {
        least: f32,
        most: f32,
        inner_radius: f32,
        outer_radius: f32,
    }
}

/// The key to a false-colour view.
pub struct Legend {
    pub title: &'static str,
    /// Evenly spaced along the ramp.
    pub ticks: &'static [f32],
    /// sRGB, evenly spaced along the ramp.
    colours: &'static [[u8; 3]],
}

impl Legend {
    pub fn of(quantity: FalseColour) -> Option<Self> {
        const HEAT: &[[u8; 3]] = &[[12, 16, 48], [74, 26, 118], [176, 52, 104], [244, 128, 48], [252, 240, 168]];
        const GREENS: &[[u8; 3]] = &[[40, 14, 80], [48, 88, 148], [30, 152, 140], [116, 206, 84], [250, 232, 60]];
        const RED_TO_BLUE: &[[u8; 3]] =
            &[[255, 186, 140], [214, 66, 48], [66, 64, 72], [52, 128, 224], [176, 226, 255]];
        const DISTINCT: &[[u8; 3]] = &[[70, 130, 220], [246, 166, 60], [70, 200, 140], [228, 84, 140], [255, 255, 255]];
        let (title, ticks, colours): (_, &[f32], _) = match quantity {
            FalseColour::Off => return None,
            FalseColour::Error => ("Error against the exact ray, in pixels", &[0.01, 0.1, 1.0, 10.0, 100.0], HEAT),
            FalseColour::Steps => ("Steps", &[4.0, 16.0, 64.0, 256.0, 1024.0], GREENS),
            FalseColour::Redshift => ("Observed over emitted frequency", &[0.5, 0.707, 1.0, 1.414, 2.0], RED_TO_BLUE),
            FalseColour::Order => ("Earlier crossings of the disk's plane", &[0.0, 1.0, 2.0, 3.0, 4.0], DISTINCT),
        };
        Some(Self { title, ticks, colours })
    }

    /// The sRGB colour at a share of the ramp, with channels from 0 to 1.
    pub fn srgb_at(&self, share: f64) -> [f64; 3] {
        let stop = |(index, &colour)| GradientStop { at: index as f64 / (self.colours.len() - 1) as f64, colour };
        Gradient(self.colours.iter().enumerate().map(stop).collect()).srgb_at(share)
    }
}

/// Fills `light` with the colours of `map`. `exact` is what an error is measured against.
pub fn paint(
    recorder: &mut Recorder<'_>,
    (quantity, geometry): (FalseColour, &Geometry),
    (map, exact): (&LensMap, &LensMap),
    light: &wgpu::TextureView,
) {
    const LAST_TEXEL: u32 = 128;
    let Some(legend) = Legend::of(quantity) else { return };
    let linear =
        |texel| DVec3::from(legend.srgb_at(f64::from(texel) / f64::from(LAST_TEXEL)).map(blackbody::linear_from_srgb));
    let ramp = curve(recorder.gpu, "ramp", (0..=LAST_TEXEL).map(|texel| linear(texel).extend(1.0)));
    let scale = recorder.upload(&Scale {
        least: legend.ticks[0],
        most: legend.ticks[legend.ticks.len() - 1],
        inner_radius: geometry.inner_radius as f32,
        outer_radius: if geometry.has_disk { geometry.outer_radius as f32 } else { 0.0 },
    });
    recorder.dispatch(
        &Kernel::new("false_colour", "paint").with("QUANTITY", quantity as u32),
        &[
            ("scale", &scale),
            ("ramp", &ramp),
            ("ends", &map.pixels.ends),
            ("crossings", &map.pixels.crossings),
            ("exact_ends", &exact.pixels.ends),
            ("exact_crossings", &exact.pixels.crossings),
            ("light", light),
        ],
        Groups::covering(size_of_target(light)),
    );
}
