//! The colour of a blackbody, through the CIE 1931 2-degree observer.

use std::sync::LazyLock;

use glam::{DMat3, DVec3};

/// h c / k, in nanometre kelvins.
const SECOND_RADIATION_CONSTANT: f64 = 1.438_776_877e7;
/// h c / (k lambda) at 555 nm, where the eye is most sensitive.
pub const GREEN_TEMPERATURE_K: f64 = SECOND_RADIATION_CONSTANT / 555.0;
/// The luminance of linear sRGB.
pub const LUMINANCE: DVec3 = DVec3::new(0.2126, 0.7152, 0.0722);

const SRGB_FROM_XYZ: DMat3 =
    DMat3::from_cols_array(&[3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570]);

/// The colour matching functions, by the multi-lobe fit of Wyman, Sloan and Shirley (2013).
fn observer(wavelength_nm: f64) -> DVec3 {
    let lobe = |peak: f64, width_below: f64, width_above: f64| {
        let offset = wavelength_nm - peak;
        (-0.5 * (offset / if offset < 0.0 { width_below } else { width_above }).powi(2)).exp()
    };
    DVec3::new(
        1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
        0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
        1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8),
    )
}

/// CIE XYZ radiance, scaled so that Y is close to 1 / (exp([`GREEN_TEMPERATURE_K`] / T) - 1).
pub fn xyz(temperature_k: f64) -> DVec3 {
    const STEP_NM: usize = 5;
    const AREA_UNDER_Y_NM: f64 = 106.86;
    // The fit's Gaussian tails stray from the real observer beyond the deep red, where cool bodies would magnify them.
    static RESPONSES: LazyLock<Vec<(f64, DVec3)>> =
        LazyLock::new(|| (380..=700).step_by(STEP_NM).map(f64::from).map(|nm| (nm, observer(nm))).collect());
    let planck = |nm: f64| (555.0 / nm).powi(5) / (SECOND_RADIATION_CONSTANT / (nm * temperature_k)).exp_m1();
    let sum: DVec3 = RESPONSES.iter().map(|&(nm, response)| planck(nm) * response).sum();
    sum * STEP_NM as f64 / AREA_UNDER_Y_NM
}

/// Linear sRGB of luminance 1. The reddest bodies lie outside the gamut, and are clipped to it.
pub fn colour(temperature_k: f64) -> DVec3 {
    let rgb = (SRGB_FROM_XYZ * xyz(temperature_k)).max(DVec3::ZERO);
    rgb / rgb.dot(LUMINANCE)
}

/// Decodes an sRGB channel from 0 to 1.
pub fn linear_from_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chromaticity_lies_on_the_published_planckian_locus() {
        // 2856 K is CIE illuminant A.
        let locus = [
            (2000.0, 0.5267, 0.4133),
            (2856.0, 0.4476, 0.4074),
            (4000.0, 0.3805, 0.3768),
            (6500.0, 0.3135, 0.3237),
            (10_000.0, 0.2807, 0.2884),
            (1e7, 0.2399, 0.2342),
        ];
        for (temperature_k, x, y) in locus {
            let found = xyz(temperature_k) / xyz(temperature_k).element_sum();
            assert!((found.x - x).abs() < 0.003 && (found.y - y).abs() < 0.003, "{temperature_k} K: {found}");
        }
    }

    #[test]
    fn hot_bodies_brighten_in_proportion_to_temperature() {
        assert!((xyz(2e7).y / xyz(1e7).y - 2.0).abs() < 0.002);
    }
}
