//! The sky, and how light becomes a picture.

use std::path::PathBuf;

use super::{choice, control, section};

choice! {
    /// What lies at infinity.
    pub enum SkySource {
        /// Point stars and a Milky Way, made from the seed.
        Stars,
        /// An equirectangular picture of your own.
        Image,
        /// The star map of the Galaxy workspace, seen from inside.
        Galaxy,
        /// Lines of latitude and longitude, with a colour for each quarter.
        Grid,
        /// Nothing.
        Black,
    }
}

choice! {
    /// A place in the star map.
    pub enum Viewpoint {
        /// The centre of the first galaxy.
        Centre,
        /// One of the map's stars, by its id. Adding or deleting a star renumbers those after it.
        Star,
        /// A position on the map, which no edit changes.
        Place,
    }
}

section! {
    /// The background.
    pub struct Sky as sky {
        /// What lies at infinity.
        source: SkySource = SkySource::Stars => control("Sky"),
        /// An equirectangular EXR, Radiance HDR, PNG or JPEG file.
        image: Option<PathBuf> = None => control("Sky image").shown_if(sky.source == SkySource::Image),
        /// Where in the galaxy the hole stands.
        viewpoint: Viewpoint = Viewpoint::Centre => control("Seen from").shown_if(sky.source == SkySource::Galaxy),
        /// The id of the star whose place the hole takes, as in the exported map.
        star: u32 = 0 => control("Star id").range(0.0, u32::MAX.into()).slider(0.0, 1000.0)
            .shown_if(sky.source == SkySource::Galaxy && sky.viewpoint == Viewpoint::Star),
        /// The x of the hole's position on the map.
        x_ly: f64 = 0.0 => control("Place x").range(-1e12, 1e12).slider(-5e4, 5e4).unit("ly").shown_if(sky.is_at_place()),
        /// The y of the hole's position on the map.
        y_ly: f64 = 0.0 => control("Place y").range(-1e12, 1e12).slider(-5e4, 5e4).unit("ly").shown_if(sky.is_at_place()),
        /// The z of the hole's position on the map.
        z_ly: f64 = 0.0 => control("Place z").range(-1e12, 1e12).slider(-5e4, 5e4).unit("ly").shown_if(sky.is_at_place()),
        /// Brightness of the whole sky.
        brightness: f64 = 1.0 => control("Sky brightness").range(0.0, 1000.0).slider(0.01, 100.0).logarithmic()
            .shown_if(sky.source != SkySource::Black),
        /// Brightness of the point stars.
        stars: f64 = 1.0 => control("Point stars").range(0.0, 100.0).slider(0.0, 4.0)
            .shown_if(sky.has_stars()),
        /// Brightness of made-up faint stars between the map's own. At 0 every star is on the map.
        field_stars: f64 = 1.0 => control("Field stars").range(0.0, 10.0).slider(0.0, 4.0)
            .shown_if(sky.source == SkySource::Galaxy),
        /// Brightness of the Milky Way, or of the galaxy's glow.
        milky_way: f64 = 1.0 => control("Milky Way").range(0.0, 100.0).slider(0.0, 4.0)
            .shown_if(sky.has_stars()),
        /// Brightness of clouds of glowing gas all over the sky.
        nebula: f64 = 0.0 => control("Nebula").range(0.0, 100.0).slider(0.0, 4.0).shown_if(sky.source == SkySource::Stars),
        /// Picks another set of stars and dust clouds.
        seed: u32 = 1 => control("Sky seed").range(0.0, u32::MAX.into()).slider(0.0, 100.0)
            .shown_if(sky.source == SkySource::Stars),
        /// Turns the sky about the spin axis. With all three angles 0, the middle of the sky lies behind the hole at azimuth 0.
        yaw_deg: f64 = 0.0 => control("Sky yaw").slider(-180.0, 180.0).unit("°").shown_if(sky.source != SkySource::Black),
        /// Raises the middle of the sky.
        pitch_deg: f64 = 0.0 => control("Sky pitch").slider(-180.0, 180.0).unit("°").shown_if(sky.source != SkySource::Black),
        /// Tilts the sky anticlockwise about its middle.
        roll_deg: f64 = 0.0 => control("Sky roll").slider(-180.0, 180.0).unit("°").shown_if(sky.source != SkySource::Black),
    }
}

impl Sky {
    fn is_at_place(&self) -> bool {
        (self.source, self.viewpoint) == (SkySource::Galaxy, Viewpoint::Place)
    }

    pub fn has_stars(&self) -> bool {
        matches!(self.source, SkySource::Stars | SkySource::Galaxy)
    }
}

choice! {
    /// The curve that fits light into a display's range.
    pub enum ToneMap {
        /// Filmic: bright colours fade to white and keep their hue.
        AgX,
        /// Strong contrast, with yellow highlights.
        Aces,
        /// Soft and plain: x / (1 + x) in each channel.
        Reinhard,
    }
}

section! {
    /// The step from linear light to the display.
    pub struct Look {
        /// Each stop doubles the light.
        exposure: f64 = 0.0 => control("Exposure").range(-20.0, 20.0).slider(-6.0, 6.0).unit("EV").essential(),
        /// The share of the light that the lens scatters into a glow.
        bloom: f64 = 0.12 => control("Bloom").range(0.0, 1.0),
        /// The curve that fits light into the display's range.
        tone_map: ToneMap = ToneMap::AgX => control("Tone map"),
        /// Strength of the colours: 0 is black and white.
        saturation: f64 = 1.0 => control("Saturation").range(0.0, 2.0),
        /// Adds noise of one 8-bit step, which hides bands in smooth glows.
        dither: bool = true => control("Dither"),
    }
}
