//! Spheres that stand in the bent light.

use std::path::PathBuf;

use super::{choice, control, section};

choice! {
    /// What a sphere looks like.
    pub enum Surface {
        /// A star that glows as a blackbody.
        Star,
        /// A banded planet, lit by a distant sun.
        GasGiant,
        /// A planet of seas, land and cloud, lit by a distant sun.
        Terrestrial,
        /// Checks that shine by themselves, to show how the lens maps the sphere.
        Checker,
        /// An equirectangular picture of your own, lit by a distant sun.
        Image,
    }
}

section! {
    /// A sphere, still or on a path that repeats with the loop.
    pub struct Sphere as sphere {
        /// What the sphere looks like.
        surface: Surface = Surface::Star => control("Surface"),
        /// An equirectangular EXR, Radiance HDR, PNG or JPEG file.
        image: Option<PathBuf> = None => control("Surface image").shown_if(sphere.surface == Surface::Image),
        /// The star's temperature, which sets its colour.
        temperature_k: f64 = 9000.0 => control("Star colour").range(1000.0, 100_000.0).logarithmic().unit("K")
            .shown_if(sphere.surface == Surface::Star),
        /// Brightness of the sphere against the sky.
        brightness: f64 = 1.0 => control("Brightness").range(0.0, 1000.0).slider(0.01, 100.0).logarithmic(),
        /// The sphere's radius.
        radius: f64 = 1.5 => control("Radius").range(0.01, 1000.0).unit("M").slider(0.1, 30.0).logarithmic(),
        /// Distance from the centre. A negative one is opposite, or on a wormhole's far side.
        distance: f64 = 25.0 => control("From centre").range(-10_000.0, 10_000.0).unit("M").slider(-100.0, 100.0),
        /// Angle from the spin axis. The sphere is right behind the hole at 180° less the camera's inclination.
        inclination_deg: f64 = 98.0 => control("From axis").range(0.0, 180.0).unit("°"),
        /// Angle around the spin axis. On auto the first sphere is at 180°, and each next one 35° further on.
        azimuth_deg: Option<f64> = None => control("Around axis").slider(0.0, 360.0).unit("°"),
        /// How often the sphere circles the hole in a loop. A whole number loops without a jump.
        orbits: f64 = 0.0 => control("Orbits a loop").range(-100.0, 100.0).slider(-4.0, 4.0),
        /// How far the sphere moves inwards, and back, in a loop. It can pass through a wormhole.
        travel: f64 = 0.0 => control("Inward travel").range(0.0, 20_000.0).unit("M").slider(0.0, 100.0),
    }
}

section! {
    /// Up to four spheres, traced along the bent rays.
    pub struct Objects as objects {
        /// How many spheres there are.
        count: u32 = 0 => control("Spheres").range(0.0, 4.0),
        /// The angle of the planets' sun from the spin axis.
        sun_inclination_deg: f64 = 60.0 => control("Sun from axis").range(0.0, 180.0).unit("°").shown_if(objects.count > 0),
        /// The angle of the planets' sun around the spin axis.
        sun_azimuth_deg: f64 = -55.0 => control("Sun around axis").slider(-180.0, 180.0).unit("°").shown_if(objects.count > 0),
        /// The first sphere.
        first: Sphere = Sphere::default() => control("First sphere").shown_if(objects.count >= 1),
        /// The second sphere.
        second: Sphere = Sphere::default() => control("Second sphere").shown_if(objects.count >= 2),
        /// The third sphere.
        third: Sphere = Sphere::default() => control("Third sphere").shown_if(objects.count >= 3),
        /// The fourth sphere.
        fourth: Sphere = Sphere::default() => control("Fourth sphere").shown_if(objects.count >= 4),
    }
}

impl Objects {
    pub fn spheres(&self) -> impl Iterator<Item = &Sphere> {
        [&self.first, &self.second, &self.third, &self.fourth].into_iter().take(self.count as usize)
    }

    pub fn are_moving(&self) -> bool {
        self.spheres().any(|sphere| sphere.orbits != 0.0 || sphere.travel != 0.0)
    }

    /// The azimuth of the sphere with this index while it is on auto.
    pub fn usual_azimuth_deg(index: usize) -> f64 {
        180.0 + 35.0 * index as f64
    }
}
