//! Which galaxies a map has, and where they stand.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};
use rayon::prelude::*;

use super::fit::{Fit, clearance, steps_per_ly};
use super::place::{Placer, Stop};
use super::random::{Key, Random, Stream, heading};
use super::shapes::{self, Form};
use super::{MapError, bounds};
use crate::assets::MapAssets;
use crate::jobs::{Cancelled, Progress};
use crate::scene::{Galaxy, MOST_STARS, Shape, StarId};

/// Galaxies past this many reuse the earlier ones' forms, with stars of their own.
const MOST_FORMS: usize = 14;

/// One galaxy of a map.
#[derive(Clone)]
pub struct Island {
    pub shape: Shape,
    pub centre: DVec3,
    pub map_from_galaxy: DMat3,
    /// Half its width, length and depth in its own frame, in light years.
    pub extent: DVec3,
    /// No generated star is further than this from the centre.
    pub reach: f64,
    pub(super) form: Arc<dyn Form>,
}

impl Island {
    /// A position on the map, in this galaxy's own frame.
    pub fn local(&self, position: DVec3) -> DVec3 {
        self.map_from_galaxy.transpose() * (position - self.centre)
    }
}

/// The generated stars' positions, before they have names or lanes.
pub struct Placement {
    pub islands: Vec<Island>,
    /// For each galaxy, its stars' positions on the map by their numbers.
    pub positions: Vec<Vec<DVec3>>,
    /// The spacing that holds, in light years.
    pub spacing: f64,
    /// How many stars found no room in their shape proper.
    pub crowded_out: usize,
}

/// The number of arms, which on a symmetric map must be a multiple of the homes.
pub fn arms(settings: &Galaxy) -> u32 {
    let fold = settings.fold();
    ((settings.arms + fold / 2) / fold).max(1) * fold
}

/// A position as a map holds it: rounded, and in the plane if the map is flat.
pub fn settled(position: DVec3, settings: &Galaxy) -> DVec3 {
    rounded(if settings.is_flat() { position.with_z(0.0) } else { position }, steps_per_ly(settings.radius))
}

fn rounded(position: DVec3, steps_per_ly: f64) -> DVec3 {
    position.map(|coordinate| (coordinate * steps_per_ly + 0.5f64.copysign(coordinate)) as i64 as f64 / steps_per_ly)
}

/// Where a pinned star stands: as stored, but in the plane if the map is flat.
pub(super) fn pinned_position([x, y, z]: [f64; 3], settings: &Galaxy) -> DVec3 {
    DVec3::new(x, y, if settings.is_flat() { 0.0 } else { z })
}

/// Places the galaxies and their stars.
pub fn place(settings: &Galaxy, assets: &MapAssets, progress: &Progress) -> Result<Placement, MapError> {
    let assets = &*super::stored::or_stored(assets, settings);
    let total = u64::from(settings.stars) * u64::from(settings.count);
    if total > MOST_STARS.into() {
        return Err(MapError::TooManyStars { stars: settings.stars, count: settings.count });
    }
    let forms = forms(settings, assets)?;
    let fit = Fit { settings, forms: forms.iter().map(|(_, form)| &**form).collect() };
    let spacing = fit.spacing();
    if fit.is_hopeless(spacing) {
        return Err(fit.refusal(spacing));
    }
    let islands = arrange(settings, &forms, spacing);

    let edits = &settings.edits;
    let mut absent: Vec<StarId> =
        edits.pinned.iter().map(|star| star.id).chain(edits.deleted.iter().copied()).collect();
    absent.sort_unstable();
    let steps_per_ly = steps_per_ly(settings.radius);
    let place_one = |(galaxy, island): (usize, &Island)| {
        let key = Key::new(settings.seed, Stream::Positions).with(galaxy as u32);
        let placer = Placer::new(settings, &*island.form, spacing, key, progress);
        let mut placed = placer.place()?;
        let pinned: Vec<DVec3> =
            edits.pinned.iter().map(|star| island.local(pinned_position(star.position, settings))).collect();
        placer.make_way(&mut placed, &pinned, |index| {
            absent.binary_search(&StarId::Star(galaxy as u32, index)).is_ok()
        })?;
        placed.positions.par_iter_mut().with_min_len(1 << 14).for_each(|position| {
            *position = rounded(island.centre + island.map_from_galaxy * *position, steps_per_ly);
        });
        Ok((placed.positions, placed.crowded_out))
    };
    match islands.par_iter().enumerate().map(place_one).collect::<Result<(Vec<_>, Vec<_>), Stop>>() {
        Ok((positions, crowded)) => Ok(Placement { islands, positions, spacing, crowded_out: crowded.iter().sum() }),
        Err(Stop::NoRoom) => Err(fit.refusal(spacing)),
        Err(Stop::Cancelled) => Err(Cancelled.into()),
    }
}

type ShapedForm = (Shape, Arc<dyn Form>);

fn forms(settings: &Galaxy, assets: &MapAssets) -> Result<Vec<ShapedForm>, MapError> {
    let key = Key::new(settings.seed, Stream::Shape);
    let mut shapes = Galaxy::MIXED_SHAPES;
    // The two spirals stay in front, so that even a small universe has them.
    key.random().shuffle(&mut shapes[2..]);
    let is_random = settings.is_mixed() || matches!(settings.shape, Shape::MultiCluster | Shape::Sectors);
    let build = |number: usize| {
        let key = key.with(number as u32);
        let (shape, arms) = match settings.is_mixed() {
            true if number > 0 => {
                (shapes[number % shapes.len()], 2 + key.random().below(settings.arms.max(2) as usize - 1) as u32)
            }
            true => (shapes[0], settings.arms),
            false => (settings.shape, arms(settings)),
        };
        Ok((shape, shapes::form(shape, arms, settings, assets, key)?.into()))
    };
    (0..if is_random { MOST_FORMS.min(settings.count as usize) } else { 1 }).map(build).collect()
}

/// Scatters the galaxies, turned at random, through a space that grows until they all have room.
fn arrange(settings: &Galaxy, forms: &[ShapedForm], spacing: f64) -> Vec<Island> {
    let flat = settings.is_flat();
    let gap = (settings.universe.separation * settings.radius).max(clearance(spacing, settings.radius));
    let mut random = Key::new(settings.seed, Stream::Universe).random();
    let mut islands: Vec<Island> = Vec::new();
    let mut space = 0.0;
    for (shape, form) in forms.iter().cycle().take(settings.count as usize) {
        let extent = form.scale(settings.radius, settings.thickness);
        let reach = if form.roundness().is_some() { extent.x } else { extent.with_y(0.0).length() };
        let map_from_galaxy = if settings.count > 1 { rotation(flat, &mut random) } else { DMat3::IDENTITY };
        let centre = loop {
            // Wider than high, like the window.
            let centre =
                random.in_disc().extend(if flat { 0.0 } else { random.signed() }) * DVec3::new(1.0, 0.7, 0.3) * space;
            // Apart as seen from above, so that no galaxy hides another in the first view.
            if islands.iter().all(|other| (other.centre - centre).truncate().length() >= other.reach + reach + gap) {
                break centre;
            }
            space += (reach + gap) * 0.02 / (islands.len() as f64).sqrt();
        };
        islands.push(Island { shape: *shape, centre, map_from_galaxy, extent, reach, form: form.clone() });
    }
    let [low, high] = bounds(islands.iter().map(|island| island.centre));
    islands.iter_mut().for_each(|island| island.centre -= (low + high) / 2.0);
    islands
}

/// A uniformly random rotation. On a flat map it keeps the plane, though it may turn the galaxy over.
fn rotation(flat: bool, random: &mut Random) -> DMat3 {
    let (first, second, share) = (heading(random.unit()), heading(random.unit()), random.unit());
    if flat {
        let face = if share < 0.5 { 1.0 } else { -1.0 };
        return DMat3::from_cols(first.extend(0.0), first.perp().extend(0.0) * face, DVec3::Z * face);
    }
    // Shoemake 1992.
    let (first, second) = (first * (1.0 - share).sqrt(), second * share.sqrt());
    DMat3::from_quat(DQuat::from_xyzw(first.x, first.y, second.x, second.y))
}
