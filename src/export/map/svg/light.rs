//! A map's light without a shader: gradients for bulges and halos, and a small picture for each disc. The colours follow
//! `shaders/map_light.wgsl`, dimmed to make up for the dust that is not drawn.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat2, Vec2, Vec3};

use super::marks::{circle, path};
use super::{Short, paint};
use crate::export::map::writing::Hex;
use crate::export::map::xml::{Attributes, Xml};
use crate::galaxy::layout::{Cloud, DENSITY_SIDE, Layout, RASTER_REACH, Scenery, Spark};
use crate::galaxy::{CLASSES, encode_srgb, srgb_of};
use crate::scene::MapStyle;

const OLD_STARS: Vec3 = Vec3::new(1.0, 0.70, 0.42);
const MIDDLE_AGED_STARS: Vec3 = Vec3::new(0.62, 0.64, 0.82);
const YOUNG_STARS: Vec3 = Vec3::new(0.30, 0.52, 1.0);
const CHART_WASH: [u8; 3] = [27, 37, 59];
/// Light only ever brightens what is behind it.
pub const ADDED: &Attributes<'static> = &[("style", &"mix-blend-mode:screen")];

pub fn sky(style: MapStyle) -> &'static str {
    if style == MapStyle::Chart { "#0c111c" } else { "#020305" }
}

fn exposed(light: Vec3) -> [u8; 3] {
    encode_srgb(1.0 - (-light).exp())
}

/// The most transparent paint that looks like this light against a black sky.
fn over_black(light: Vec3) -> [u8; 4] {
    let colour = exposed(light);
    let opacity = colour.into_iter().max().unwrap_or(0);
    let hue = if opacity > 8 { colour.map(f32::from).into() } else { (light + 1e-9).powf(0.45) };
    let [red, green, blue] = (hue * 255.0 / hue.max_element()).to_array().map(|channel| channel as u8);
    [red, green, blue, opacity]
}

fn wash(share: f32) -> [u8; 4] {
    [CHART_WASH[0], CHART_WASH[1], CHART_WASH[2], (255.0 * share) as u8]
}

/// A round gradient with `colour` at each share of its radius.
fn gradient(xml: &mut Xml<impl Write>, id: &str, colour: impl Fn(f32) -> [u8; 4]) -> io::Result<()> {
    const STOPS: u8 = 20;
    xml.parent("radialGradient", &[("id", &id)], |xml| {
        // Light changes fastest near the middle.
        (0..=STOPS).map(|stop| (f32::from(stop) / f32::from(STOPS)).powf(1.5)).try_for_each(|offset| {
            let (colour, opacity) = paint(colour(offset));
            xml.empty("stop", &[("offset", &Short(offset)), ("stop-color", &colour), ("stop-opacity", &opacity)])
        })
    })
}

/// Writes the gradients and pictures that [`glow`] and [`spark`] refer to.
pub fn define(xml: &mut Xml<impl Write>, layout: &Layout, scenery: &Scenery) -> io::Result<()> {
    let is_chart = layout.style == MapStyle::Chart;
    gradient(xml, "bulge", |distance| {
        let window = 1.0 - distance * distance;
        let profile = 14.0 * (-6.6 * (distance * distance + 0.0003).powf(0.25)).exp() * window * window;
        if is_chart { wash(0.8 * window.powi(3)) } else { over_black(0.75 * OLD_STARS * profile) }
    })?;
    for (class, coolest) in CLASSES.into_iter().filter(|_| !is_chart) {
        let [red, green, blue] = srgb_of(coolest + coolest / 12);
        gradient(xml, &format!("halo-{class}"), |distance| {
            [red, green, blue, (210.0 * (1.0 - distance).powi(3)) as u8]
        })?;
    }
    for (number, densities) in scenery.densities.chunks(DENSITY_SIDE * DENSITY_SIDE).enumerate() {
        if let Some(disc) = layout.discs.iter().find(|disc| disc.picture as usize == number) {
            let link =
                format!("data:image/png;base64,{}", BASE64_STANDARD.encode(disc_picture(densities, disc, is_chart)?));
            let (id, side, corner) = (format!("disc-{number}"), DENSITY_SIDE, -(DENSITY_SIDE as f32) / 2.0);
            let place: &Attributes<'_> = &[("x", &corner), ("y", &corner), ("width", &side), ("height", &side)];
            xml.empty(
                "image",
                &[place, &[("id", &id), ("image-rendering", &"optimizeQuality"), ("xlink:href", &link)]].concat(),
            )?;
        }
    }
    Ok(())
}

/// A disc from above, as a PNG file.
fn disc_picture(densities: &[[f32; 2]], disc: &Cloud, is_chart: bool) -> io::Result<Vec<u8>> {
    let side = DENSITY_SIDE as u32;
    let picture = image::RgbaImage::from_fn(side, side, |x, y| {
        let [arms, old] = densities[(y * side + x) as usize].map(|density| density / (0.75 + 0.25 * density));
        if is_chart {
            return wash(0.6 * (2.0 * old).min(1.0) + 0.4 * arms.min(1.0)).into();
        }
        let radius = ((Vec2::new(x as f32, y as f32) + 0.5) / side as f32 * 2.0 - 1.0).length() * RASTER_REACH as f32;
        let maturity = (1.1 - radius / disc.core.max(1e-3)).clamp(0.0, 1.0);
        let older = 0.05 * old * MIDDLE_AGED_STARS.lerp(OLD_STARS, maturity.max(0.3 * old.min(1.0)));
        over_black(older + 0.14 * (1.0 - maturity) * arms * YOUNG_STARS).into()
    });
    let mut png = io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).map_err(io::Error::other)?;
    Ok(png.into_inner())
}

/// Writes the discs and the bulges.
pub fn glow(xml: &mut Xml<impl Write>, layout: &Layout) -> io::Result<()> {
    let opacity = |cloud: &Cloud| Short(cloud.brightness.powf(0.45).min(1.0));
    let transform = |cloud: &Cloud, body_from_page: Mat2| {
        let ([a, b, c, d], centre) = (body_from_page.inverse().to_cols_array(), cloud.centre);
        format!("matrix({a} {b} {c} {d} {} {})", Short(centre.x), Short(centre.y))
    };
    for disc in &layout.discs {
        // Seen from its edge, a disc is still as deep as it is thick.
        let facing = disc.sight.z.abs().max(disc.half_depth).copysign(disc.sight.z);
        let in_plane = |step: Vec3| step.truncate() - disc.sight.truncate() * step.z / facing;
        let texels_per_radius = DENSITY_SIDE as f32 / 2.0 / RASTER_REACH as f32;
        let transform = transform(disc, Mat2::from_cols(in_plane(disc.right), in_plane(disc.down)) * texels_per_radius);
        let link = format!("#disc-{}", disc.picture);
        xml.empty("use", &[("xlink:href", &link), ("transform", &transform), ("opacity", &opacity(disc))])?;
    }
    for bulge in &layout.bulges {
        // An ellipsoid's outline is its unit circle across the line of sight. A larger circle rounds better.
        const RADIUS: f32 = 100.0;
        let (first, second) = bulge.sight.any_orthonormal_pair();
        let across = |step: Vec3| Vec2::new(step.dot(first), step.dot(second)) * RADIUS;
        let transform = transform(bulge, Mat2::from_cols(across(bulge.right), across(bulge.down)));
        circle(
            xml,
            Vec2::ZERO,
            RADIUS,
            &[("transform", &transform), ("fill", &"url(#bulge)"), ("opacity", &opacity(bulge))],
        )?;
    }
    Ok(())
}

/// Writes a star of a photograph: a dot, and if it is bright, a halo and spikes in a group with it.
pub fn spark(xml: &mut Xml<impl Write>, spark: &Spark, class: char, identity: &Attributes<'_>) -> io::Result<()> {
    let peak = spark.light.max_element();
    // About where the core has faded to a third of white.
    let radius = spark.width * (1.5 * (2.0 + 3.0 * peak).ln()).sqrt();
    let (colour, opacity) = paint(over_black(spark.light * (2.2 / peak).min(1.0)));
    let fill: &Attributes<'_> = &[("fill", &colour), ("fill-opacity", &opacity)];
    if peak < 1.6 {
        return circle(xml, spark.centre, radius, &[fill, identity].concat());
    }
    xml.parent("g", identity, |xml| {
        circle(xml, spark.centre, 0.85 * spark.reach, &[("fill", &format!("url(#halo-{class})"))])?;
        if spark.spikes > 0.05 {
            let tips = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y, Vec2::X].into_iter();
            let corners = tips.flat_map(|tip| [tip * 0.8 * spark.reach, (tip + tip.perp()) * 0.4 * spark.width]);
            let outline = path(&corners.take(9).map(|corner| spark.centre + corner).collect::<Vec<_>>());
            xml.empty("path", &[("d", &outline), ("fill", &colour), ("fill-opacity", &Short(0.7 * spark.spikes))])?;
        }
        circle(xml, spark.centre, radius, &[("fill", &Hex::of(exposed(spark.light * (4.0 / peak).min(1.0))))])
    })
}
