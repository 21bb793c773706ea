//! The star map's parameters.

mod edits;
mod shapes;
mod stored;
mod view;

use std::path::PathBuf;

pub use edits::{Edits, PinnedStar, StarId};
pub use shapes::*;
pub use stored::{StoredFiles, StoredNames, StoredPicture};
pub use view::{MapLayers, MapStyle, MapView};

use super::{choice, control, section};

/// The most stars that a map may hold, over all its galaxies.
pub const MOST_STARS: u32 = 10_000_000;
/// The most player starts that a map may hold.
pub const MOST_HOMES: u32 = 64;
/// The largest radius of a galaxy.
pub const MOST_RADIUS_LY: f64 = 1e9;

section! {
    /// The star map.
    pub struct Galaxy as galaxy {
        /// The version of the generator. One version always makes the same map from the same preset.
        generator: u32 = 1 => control("Generator").range(1.0, 1.0).shown_if(false),
        /// How the stars are arranged.
        shape: Shape = Shape::Spiral => control("Shape").essential()
            .enabled_if(!galaxy.is_mixed(), "The universe has mixed shapes."),
        /// The exact number of stars in each galaxy.
        stars: u32 = 2000 => control("Stars").range(1.0, MOST_STARS.into()).slider(10.0, 1e5).logarithmic().essential(),
        /// The number of spiral arms.
        arms: u32 = 4 => control("Arms").range(1.0, 12.0).essential()
            .enabled_if(galaxy.has_arms(), "Only spiral and barred galaxies have arms."),
        /// Each seed gives another map of the same kind.
        seed: u32 = 1 => control("Seed").range(0.0, u32::MAX.into()).slider(0.0, 999.0).essential(),
        /// No star lies further than this from its galaxy's axis.
        radius: f64 = 50_000.0 => control("Radius").range(1.0, MOST_RADIUS_LY).slider(100.0, 2e5).logarithmic().unit("ly"),
        /// The depth of a disc; 0 is a flat map. Any other value makes clusters and ellipsoids fully round.
        thickness: f64 = 0.0 => control("Thickness").range(0.0, 1e9).slider(0.0, 20_000.0).unit("ly"),
        /// No two stars are closer than this. On auto it suits the shape, the radius and the number of stars.
        min_spacing: Option<f64> = None => control("Min. spacing").range(0.0, 1e6).slider(1.0, 5000.0).logarithmic().unit("ly"),
        /// The number of galaxies in the universe.
        count: u32 = 1 => control("Galaxies").range(1.0, 1000.0).slider(1.0, 30.0),
        /// The number of player starts.
        homes: u32 = 0 => control("Homes").range(0.0, MOST_HOMES.into()).slider(0.0, 16.0),
        /// Repeats the stars and lanes round the centre, once for each home, so that every start is the same.
        symmetric: bool = false => control("Symmetric").enabled_if(galaxy.can_be_symmetric(), "This needs one galaxy and at least two homes."),
        /// The number of named regions in each galaxy.
        regions: u32 = 9 => control("Regions").range(0.0, 64.0).slider(0.0, 24.0),
        /// How several galaxies share the map.
        universe: Universe = Universe::default() => control("Universe").shown_if(galaxy.count > 1),
        /// The arms and the hub.
        spiral: Spiral = Spiral::default() => control("Spiral").shown_if(galaxy.has_arms()),
        /// The bar of a barred spiral.
        bar: Bar = Bar::default() => control("Bar").shown_if(galaxy.uses(Shape::Barred)),
        /// The ring and its core.
        ring: Ring = Ring::default() => control("Ring").shown_if(galaxy.uses(Shape::Ring)),
        /// The shells of a cluster.
        cluster: Cluster = Cluster::default() => control("Cluster").shown_if(galaxy.uses(Shape::Cluster)),
        /// The axes of an ellipsoid.
        ellipsoid: Ellipsoid = Ellipsoid::default() => control("Ellipsoid").shown_if(galaxy.uses(Shape::Ellipsoid)),
        /// A group of clusters.
        multi_cluster: MultiCluster = MultiCluster::default() => control("Clusters").shown_if(galaxy.uses(Shape::MultiCluster)),
        /// The grid of sectors.
        sectors: Sectors = Sectors::default() => control("Sectors").shown_if(galaxy.uses(Shape::Sectors)),
        /// The Gaussian cloud whose stars shun each other.
        weighted_grid: WeightedGrid = WeightedGrid::default() => control("Weighted grid").shown_if(galaxy.uses(Shape::WeightedGrid)),
        /// The picture that gives the density.
        image: DensityImage = DensityImage::default() => control("Picture").shown_if(galaxy.uses(Shape::Image)),
        /// The lanes between stars.
        lanes: Lanes = Lanes::default() => control("Lanes"),
        /// The stars' names and spectral classes.
        catalogue: Catalogue = Catalogue::default() => control("Names and classes"),
        /// What is drawn over the stars.
        layers: MapLayers = MapLayers::default() => control("Layers"),
        /// The look of the map and the camera.
        view: MapView = MapView::default() => control("View"),
        /// Changes made by hand.
        edits: Edits = Edits::default() => control("Edits").shown_if(false),
        /// The density picture and the name list of an exported map. Each is used unless a file is named.
        stored: StoredFiles = StoredFiles::default() => control("Stored files").shown_if(false),
    }
}

impl Galaxy {
    /// The shapes that a mixed universe draws from.
    pub const MIXED_SHAPES: [Shape; 7] = {
        use Shape::*;
        [Spiral, Barred, Ellipsoid, Ring, WeightedGrid, Cluster, MultiCluster]
    };

    pub fn is_flat(&self) -> bool {
        self.thickness == 0.0
    }

    pub fn is_mixed(&self) -> bool {
        self.universe.mixed && self.count > 1
    }

    /// Whether a galaxy of the map may have this shape.
    pub fn uses(&self, shape: Shape) -> bool {
        if self.is_mixed() { Self::MIXED_SHAPES.contains(&shape) } else { self.shape == shape }
    }

    pub fn has_arms(&self) -> bool {
        self.uses(Shape::Spiral) || self.uses(Shape::Barred)
    }

    pub fn can_be_symmetric(&self) -> bool {
        self.count == 1 && self.homes >= 2
    }

    /// How many times the map repeats round its centre: 1 unless it is symmetric.
    pub fn fold(&self) -> u32 {
        if self.symmetric && self.can_be_symmetric() { self.homes } else { 1 }
    }

    /// These settings without those that only change how the map is drawn.
    pub fn recipe(&self) -> Self {
        Self { view: MapView::default(), layers: MapLayers::default(), ..self.clone() }
    }
}

section! {
    /// How several galaxies share the map.
    pub struct Universe {
        /// Gives the galaxies different shapes.
        mixed: bool = false => control("Mixed shapes"),
        /// The least gap between the rims of two galaxies.
        separation: f64 = 0.4 => control("Separation").range(0.0, 100.0).slider(0.0, 4.0).unit("radii"),
    }
}

section! {
    /// The lanes between stars.
    pub struct Lanes as lanes {
        /// Joins the stars with lanes.
        enabled: bool = true => control("Lanes"),
        /// At 0 there is one route between any two stars; at 1 every short lane that fits is there.
        density: f64 = 0.55 => control("Density").range(0.0, 1.0).enabled_if(lanes.enabled, "Lanes are off."),
        /// Longer lanes grow rarer, and past twice this length only those that hold the map together remain.
        preferred_length: Option<f64> = None => control("Ideal length").range(0.001, 1e9).slider(10.0, 20_000.0)
            .logarithmic().unit("ly").enabled_if(lanes.enabled, "Lanes are off."),
    }
}

choice! {
    /// The sound of generated names.
    pub enum NameStyle {
        /// Like Latin and Greek: Velora, Cassinus.
        Classical,
        /// Like the old names of the bright stars: Zubair, Mirzan.
        Desert,
        /// Soft and flowing: Lithiel, Faelin.
        Sylvan,
        /// Hard and clipped: Krozzak, Vurgath.
        Harsh,
        /// Open syllables: Kalomi, Tahuna.
        Island,
    }
}

choice! {
    /// How common each spectral class is.
    pub enum ClassMix {
        /// Every class turns up, and sunlike stars are common.
        Playable,
        /// As on the main sequence near the Sun: three stars in four are red dwarfs.
        Realistic,
        /// Mostly hot, blue stars.
        Young,
    }
}

section! {
    /// The stars' names and spectral classes.
    pub struct Catalogue {
        /// The sound of generated names.
        name_style: NameStyle = NameStyle::Classical => control("Name style"),
        /// A text file with a name on each line. Generated names take over when it runs out.
        name_list: Option<PathBuf> = None => control("Name list"),
        /// How common each spectral class is.
        class_mix: ClassMix = ClassMix::Playable => control("Class mix"),
    }
}
