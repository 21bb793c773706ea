//! Each shape's own parameters. Lengths are shares of the galaxy's radius, so that a shape scales as a whole.

use std::path::PathBuf;

use crate::scene::{choice, control, section};

choice! {
    /// How a galaxy's stars are arranged.
    pub enum Shape {
        /// Arms that wind out from a hub.
        Spiral,
        /// Arms that start from a bar through the hub.
        Barred,
        /// A ring round a separate core.
        Ring,
        /// Concentric shells whose shares of the stars follow a Gaussian.
        Cluster,
        /// A smooth body with three axes.
        Ellipsoid,
        /// A group of clusters.
        MultiCluster,
        /// A grid of cells, each with a limit on its stars.
        Sectors,
        /// A Gaussian cloud in which each star makes its surroundings less likely.
        WeightedGrid,
        /// Stars are densest where a picture is brightest.
        Image,
    }
}

section! {
    /// The arms and the hub.
    pub struct Spiral {
        /// How far an arm turns between the hub and the rim.
        twist_deg: f64 = 260.0 => control("Twist").range(-3600.0, 3600.0).slider(-720.0, 720.0).unit("°"),
        /// Winds the arms at a constant pitch, as in real galaxies, rather than in proportion to the distance.
        logarithmic: bool = false => control("Logarithmic winding"),
        /// The width of an arm, as a share of the angle from one arm to the next.
        arm_width: f64 = 0.25 => control("Arm width").range(0.0, 1.0),
        /// How far stars stray to either side of their arm.
        fuzz_deg: f64 = 9.0 => control("Fuzz").range(0.0, 180.0).slider(0.0, 45.0).unit("°"),
        /// How much the arms thin out towards the rim.
        taper: f64 = 0.6 => control("Taper").range(0.0, 1.0),
        /// The radius of the hub, as a share of the galaxy's.
        hub_radius: f64 = 0.18 => control("Hub radius").range(0.0, 0.9),
        /// The share of the stars that lie in the hub.
        hub_stars: f64 = 0.1 => control("Hub stars").range(0.0, 1.0),
    }
}

section! {
    /// The bar of a barred spiral.
    pub struct Bar {
        /// How far the bar reaches from the centre, as a share of the radius.
        length: f64 = 0.38 => control("Length").range(0.05, 0.9),
        /// The bar's width, as a share of its length.
        width: f64 = 0.28 => control("Width").range(0.02, 1.0),
        /// The share of the stars outside the hub that lie in the bar.
        stars: f64 = 0.12 => control("Bar stars").range(0.0, 1.0),
    }
}

section! {
    /// The ring and its core.
    pub struct Ring {
        /// The ring's width, inwards from the rim, as a share of the radius.
        width: f64 = 0.45 => control("Width").range(0.01, 1.0),
        /// The radius of the core, as a share of the galaxy's.
        core_radius: f64 = 0.2 => control("Core radius").range(0.0, 0.9),
        /// The share of the stars that lie in the core.
        core_stars: f64 = 0.08 => control("Core stars").range(0.0, 1.0),
    }
}

section! {
    /// The shells of a cluster.
    pub struct Cluster {
        /// The radius in units: shells lie one unit apart.
        shells: u32 = 60 => control("Shells").range(1.0, 100_000.0).slider(1.0, 200.0).logarithmic(),
        /// The Gaussian's standard deviation, as a share of the radius. It is cut at six of them, or at the rim.
        deviation: f64 = 0.3 => control("Deviation").range(0.01, 1.0),
        /// The distance at which the Gaussian peaks, as a share of the radius. Above 0 it hollows the cluster.
        peak: f64 = 0.0 => control("Peak").range(0.0, 1.0),
        /// How far stars stray from their shell; at 1 the shells cannot be seen.
        jitter: f64 = 1.0 => control("Jitter").range(0.0, 1.0),
    }
}

section! {
    /// The axes of an ellipsoid.
    pub struct Ellipsoid {
        /// The semi-axis along x, as a share of the radius.
        axis_x: f64 = 1.0 => control("X axis").range(0.05, 1.0),
        /// The semi-axis along y, as a share of the radius.
        axis_y: f64 = 0.65 => control("Y axis").range(0.05, 1.0),
        /// The semi-axis along z, as a share of the radius. A flat map has none.
        axis_z: f64 = 0.45 => control("Z axis").range(0.05, 1.0),
        /// At 0 the stars fill the body evenly; at 1 they gather at its centre.
        concentration: f64 = 0.6 => control("Concentration").range(0.0, 1.0),
    }
}

section! {
    /// A group of clusters.
    pub struct MultiCluster {
        /// The number of clusters.
        clusters: u32 = 7 => control("Clusters").range(1.0, 200.0).slider(1.0, 30.0),
        /// The size of the clusters; at 1 neighbours about touch.
        size: f64 = 1.0 => control("Size").range(0.1, 2.0),
        /// How much the clusters differ in size.
        variation: f64 = 0.5 => control("Variation").range(0.0, 1.0),
        /// The share of the stars that lie between the clusters.
        strays: f64 = 0.04 => control("Strays").range(0.0, 1.0),
    }
}

section! {
    /// The grid of sectors.
    pub struct Sectors {
        /// The number of sectors along x.
        columns: u32 = 10 => control("Columns").range(1.0, 500.0).slider(1.0, 40.0),
        /// The number of sectors along y.
        rows: u32 = 8 => control("Rows").range(1.0, 500.0).slider(1.0, 40.0),
        /// The most stars that a sector may hold. On auto it is half as many again as the mean.
        limit: Option<f64> = None => control("Limit").range(1.0, 1e7).slider(1.0, 1000.0).logarithmic().unit("stars"),
        /// How much the sectors differ in density.
        variation: f64 = 0.7 => control("Variation").range(0.0, 1.0),
    }
}

impl Sectors {
    /// The most stars that a sector may hold in a galaxy of `stars` stars.
    pub fn limit_for(&self, stars: u32) -> f64 {
        self.limit.unwrap_or((1.5 * f64::from(stars) / f64::from(self.columns * self.rows)).ceil()).floor()
    }
}

section! {
    /// The Gaussian cloud whose stars shun each other.
    pub struct WeightedGrid {
        /// The Gaussian's standard deviation along x, as a share of the radius.
        deviation: f64 = 0.42 => control("Deviation").range(0.02, 1.0),
        /// The cloud's width as a share of its length. A twist shows only below 1.
        aspect: f64 = 0.45 => control("Aspect").range(0.05, 1.0),
        /// How far the cloud is turned at the rim.
        twist_deg: f64 = 240.0 => control("Twist").range(-3600.0, 3600.0).slider(-720.0, 720.0).unit("°"),
        /// How far round a star others are less likely.
        reach: f64 = 2.0 => control("Reach").range(1.0, 4.0).unit("spacings"),
        /// How much less likely each star within reach makes a place.
        penalty: f64 = 0.4 => control("Penalty").range(0.0, 1.0),
    }
}

section! {
    /// The picture that gives the density.
    pub struct DensityImage {
        /// A PNG or JPEG picture. Without one, a compass rose stands in.
        file: Option<PathBuf> = None => control("File"),
        /// Puts the stars where the picture is dark. Transparent parts stay empty either way.
        invert: bool = false => control("Invert"),
        /// The power to which brightness is raised; above 1, stars favour the brightest parts.
        contrast: f64 = 1.0 => control("Contrast").range(0.1, 8.0).logarithmic(),
        /// Parts no brighter than this stay empty.
        threshold: f64 = 0.04 => control("Threshold").range(0.0, 0.99),
    }
}
