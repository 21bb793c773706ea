//! The accretion disk and the jets.

use serde::{Deserialize, Serialize};

use super::{Scene, Structured, choice, control, section};

choice! {
    /// What is painted on the disk.
    pub enum DiskStyle {
        /// Turbulent gas that glows as a blackbody, with the Page-Thorne temperature profile.
        Physical,
        /// Colours of your own from the inner edge to the outer, with spun trails.
        Gradient,
        /// Bright rings, a sine of the radius.
        Rings,
        /// A turning checkerboard that shows how the lens maps the disk.
        Checker,
    }
}

/// A colour of a [`Gradient`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradientStop {
    /// From 0 at the inner edge to 1 at the outer.
    pub at: f64,
    /// sRGB.
    pub colour: [u8; 3],
}

/// Colours across the disk, in any order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Gradient(pub Vec<GradientStop>);

impl Gradient {
    pub const MOST_STOPS: usize = 16;

    /// The sRGB colour at a place, with channels from 0 to 1.
    pub fn srgb_at(&self, at: f64) -> [f64; 3] {
        let below = self.0.iter().filter(|stop| stop.at <= at).max_by(|a, b| a.at.total_cmp(&b.at));
        let above = self.0.iter().filter(|stop| stop.at > at).min_by(|a, b| a.at.total_cmp(&b.at));
        let (Some(below), Some(above)) = (below.or(above), above.or(below)) else { return [0.0; 3] };
        let share = if above.at > below.at { (at - below.at) / (above.at - below.at) } else { 0.0 };
        std::array::from_fn(|channel| {
            (f64::from(below.colour[channel]) * (1.0 - share) + f64::from(above.colour[channel]) * share) / 255.0
        })
    }
}

impl Default for Gradient {
    fn default() -> Self {
        let stops = [(0.0, [255, 255, 255]), (0.15, [255, 190, 110]), (0.45, [205, 50, 12]), (1.0, [0, 0, 0])];
        Self(stops.map(|(at, colour)| GradientStop { at, colour }).into())
    }
}

impl Structured for Gradient {
    const ALLOWED: &'static str =
        "a list of 1 to 16 stops such as [(at: 0.5, colour: (255, 80, 0))], with `at` from 0 to 1";

    fn is_valid(&self) -> bool {
        (1..=Self::MOST_STOPS).contains(&self.0.len()) && self.0.iter().all(|stop| (0.0..=1.0).contains(&stop.at))
    }
}

const DISK_OFF: &str = "The disk is off.";

section! {
    /// The gas that orbits in the plane z = 0, anticlockwise seen from above.
    pub struct Disk as disk {
        /// Whether there is a disk.
        enabled: bool = true => control("Show disk"),
        /// Where the disk begins. On auto it follows the innermost stable circular orbit (ISCO); gas inside that orbit plunges.
        inner_radius: Option<f64> = None => control("Inner radius").range(0.1, 1000.0).unit("M").slider(1.0, 50.0)
            .logarithmic()
            .essential().enabled_if(disk.enabled, DISK_OFF),
        /// Where the disk ends.
        outer_radius: f64 = 18.0 => control("Outer radius").range(0.1, 2000.0).unit("M").slider(2.0, 100.0)
            .logarithmic()
            .essential().enabled_if(disk.enabled, DISK_OFF),
        /// What is painted on the disk.
        style: DiskStyle = DiskStyle::Physical => control("Style").enabled_if(disk.enabled, DISK_OFF),
        /// Temperature of the hottest ring outside 6 M. It sets the colours, while the brightness stays much the same.
        temperature_k: f64 = 4700.0 => control("Disk temperature").range(1000.0, 1e7).slider(1500.0, 40_000.0)
            .logarithmic().unit("K").essential().enabled_if(disk.enabled, DISK_OFF)
            .enabled_if(matches!(disk.style, DiskStyle::Physical | DiskStyle::Rings), "This style has colours of its own."),
        /// How fast the gas cools away from the hottest ring: 1 is the Page-Thorne profile, and 0 one temperature throughout.
        cooling: f64 = 1.0 => control("Cooling").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF)
            .shown_if(matches!(disk.style, DiskStyle::Physical | DiskStyle::Rings)),
        /// Colours from the inner edge to the outer.
        gradient: Gradient = Gradient::default() => control("Gradient").enabled_if(disk.enabled, DISK_OFF)
            .shown_if(disk.style == DiskStyle::Gradient),
        /// How many rings, or rows of checks, lie between the edges.
        bands: u32 = 8 => control("Bands").range(1.0, 64.0).enabled_if(disk.enabled, DISK_OFF)
            .shown_if(matches!(disk.style, DiskStyle::Rings | DiskStyle::Checker)),
        /// Brightness of the disk against the sky.
        brightness: f64 = 1.0 => control("Disk brightness").range(0.0, 100.0).slider(0.01, 100.0).logarithmic()
            .enabled_if(disk.enabled, DISK_OFF),
        /// How much the Doppler and gravitational shifts change colour: 1 is nature, and 0 the look of the film Interstellar.
        colour_shift: f64 = 1.0 => control("Colour shift").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF),
        /// How much those shifts change brightness: 1 is nature, and 0 makes both sides alike.
        beaming: f64 = 1.0 => control("Beaming").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF),
        /// Contrast of the filaments.
        turbulence: f64 = 0.6 => control("Turbulence").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF)
            .shown_if(matches!(disk.style, DiskStyle::Physical | DiskStyle::Gradient)),
        /// How much of what lies behind the disk is hidden.
        opacity: f64 = 0.95 => control("Opacity").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF),
        /// The share of the disk's width over which it thins out towards its edges.
        edge_softness: f64 = 0.6 => control("Edge softness").range(0.0, 1.0).enabled_if(disk.enabled, DISK_OFF),
        /// Height over radius. Above 0 the disk is a volume that emits and absorbs, which takes longer to draw.
        thickness: f64 = 0.0 => control("Thickness").range(0.0, 0.5).enabled_if(disk.enabled, DISK_OFF),
        /// Shows each part of the disk as it was when its light set out.
        light_delay: bool = true => control("Light delay").enabled_if(disk.enabled, DISK_OFF),
    }
}

impl Disk {
    /// Whether it is drawn as a volume. Any thinner, it cannot be told from a plane.
    pub fn is_thick(&self) -> bool {
        self.enabled && self.thickness >= 1e-4
    }
}

section! {
    /// Two glowing outflows along the spin axis.
    pub struct Jets as jets {
        /// Whether there are jets. They take longer to draw.
        enabled: bool = false => control("Show jets"),
        /// Brightness of the jets.
        brightness: f64 = 1.0 => control("Jet brightness").range(0.0, 100.0).slider(0.01, 100.0).logarithmic()
            .shown_if(jets.enabled),
        /// How far each jet reaches.
        length: f64 = 60.0 => control("Jet length").range(5.0, 2000.0).unit("M").slider(10.0, 300.0).logarithmic()
            .shown_if(jets.enabled),
        /// Half the angle that a jet spans at its far end, seen from the hole.
        opening_deg: f64 = 5.0 => control("Opening").range(1.0, 30.0).unit("°").shown_if(jets.enabled),
        /// Speed of the outflow. A faster jet is brighter when it approaches and fainter when it recedes.
        speed: f64 = 0.6 => control("Jet speed").range(0.0, 0.99).unit("c").shown_if(jets.enabled),
        /// The jets have the colour of a blackbody this hot.
        temperature_k: f64 = 25_000.0 => control("Jet colour").range(1000.0, 100_000.0).logarithmic().unit("K")
            .shown_if(jets.enabled),
    }
}

impl Scene {
    pub fn has_thin_disk(&self) -> bool {
        self.hole.is_black() && self.disk.enabled && !self.disk.is_thick()
    }

    /// Whether there is a thick disk or jets.
    pub fn has_volumes(&self) -> bool {
        self.hole.is_black() && (self.disk.is_thick() || self.jets.enabled)
    }

    pub fn particle_count(&self) -> u32 {
        if self.hole.is_black() { self.particles.count } else { 0 }
    }
}
