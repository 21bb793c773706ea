//! How the map is drawn. Nothing here changes the map itself.

use crate::scene::{choice, control, section};

choice! {
    /// The look of the map.
    pub enum MapStyle {
        /// Starlight, glow and dust, as through a telescope.
        Photograph,
        /// A clean chart.
        Chart,
    }
}

section! {
    /// The look of the map and the camera, which is orthographic.
    pub struct MapView as view {
        /// The look of the map.
        style: MapStyle = MapStyle::Photograph => control("Style").essential(),
        /// The size of the stars.
        star_size: f64 = 1.0 => control("Star size").range(0.2, 4.0).logarithmic(),
        /// The light of the core and of the stars too faint to be on the map.
        glow: f64 = 1.0 => control("Glow").range(0.0, 4.0).enabled_if(view.style == MapStyle::Photograph, "A chart has no glow."),
        /// The darkness of the dust.
        dust: f64 = 1.0 => control("Dust").range(0.0, 4.0).enabled_if(view.style == MapStyle::Photograph, "A chart has no dust."),
        /// At 1 the whole map fits the picture.
        zoom: f64 = 1.0 => control("Zoom").range(MapView::LEAST_ZOOM, MapView::MOST_ZOOM).slider(0.5, 200.0).logarithmic(),
        /// At 0 the map is seen from above, and at 90 from its edge.
        tilt_deg: f64 = 0.0 => control("Tilt").range(0.0, 180.0).unit("°"),
        /// Turns the map about its z axis.
        turn_deg: f64 = 0.0 => control("Turn").range(-360.0, 360.0).slider(-180.0, 180.0).unit("°"),
        /// The x of the point in the middle of the picture, in radii of a galaxy.
        centre_x: f64 = 0.0 => control("Centre x").range(-MapView::FARTHEST_CENTRE, MapView::FARTHEST_CENTRE).unit("radii").shown_if(false),
        /// The y of the point in the middle of the picture, in radii of a galaxy.
        centre_y: f64 = 0.0 => control("Centre y").range(-MapView::FARTHEST_CENTRE, MapView::FARTHEST_CENTRE).unit("radii").shown_if(false),
        /// The z of the point in the middle of the picture, in radii of a galaxy.
        centre_z: f64 = 0.0 => control("Centre z").range(-MapView::FARTHEST_CENTRE, MapView::FARTHEST_CENTRE).unit("radii").shown_if(false),
    }
}

impl MapView {
    pub const LEAST_ZOOM: f64 = 0.1;
    pub const MOST_ZOOM: f64 = 10_000.0;
    pub const FARTHEST_CENTRE: f64 = 1e6;
}

section! {
    /// What is drawn over the stars.
    pub struct MapLayers {
        /// Draws the lanes and gateways. They fade in as the view comes close enough to follow them.
        lanes: bool = true => control("Lanes"),
        /// Names as many stars as there is room for.
        labels: bool = true => control("Labels"),
        /// Draws the regions' borders and names.
        regions: bool = false => control("Regions"),
        /// Rings and numbers the homes.
        homes: bool = true => control("Homes"),
        /// Marks the stars whose loss would cut the map in two.
        chokepoints: bool = false => control("Chokepoints"),
        /// Rings the stars that are pinned.
        pins: bool = true => control("Pins"),
        /// Draws a grid in the map's plane, or the cells of a map of sectors.
        grid: bool = false => control("Grid"),
        /// Draws a scale bar.
        scale_bar: bool = true => control("Scale bar"),
    }
}
