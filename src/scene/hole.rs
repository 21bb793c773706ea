//! The thing at the centre that bends light.

use super::{choice, control, section};

choice! {
    /// What stands at the centre.
    pub enum HoleKind {
        /// A Kerr black hole, with its disk, jets and particles.
        BlackHole,
        /// A tunnel to a second sky.
        Wormhole,
        /// An Alcubierre bubble that travels along the axis.
        WarpBubble,
        /// Nothing: a plain sky.
        None,
    }
}

section! {
    /// The thing at the centre.
    pub struct Hole as hole {
        /// What stands at the centre.
        kind: HoleKind = HoleKind::BlackHole => control("Lens").essential(),
        /// Grows the hole while the camera and the disk stay where they are. At mass 1 and spin 0 the horizon has radius 2.
        mass: f64 = 1.0 => control("Mass").range(0.1, 10.0).logarithmic().essential().shown_if(hole.is_black()),
        /// Angular momentum as a/M. A negative spin turns against the disk.
        spin: f64 = 0.6 => control("Spin").range(-0.999, 0.999).essential().shown_if(hole.is_black()),
        /// The wormhole.
        wormhole: Wormhole = Wormhole::default() => control("Wormhole").shown_if(hole.kind == HoleKind::Wormhole),
        /// The warp bubble.
        bubble: WarpBubble = WarpBubble::default() => control("Warp bubble").shown_if(hole.kind == HoleKind::WarpBubble),
    }
}

impl Hole {
    /// Only a black hole has a disk, jets and particles.
    pub fn is_black(&self) -> bool {
        self.kind == HoleKind::BlackHole
    }
}

choice! {
    /// How a wormhole's mouths flare out.
    pub enum WormholeShape {
        /// The metric that James, von Tunzelmann, Franklin and Thorne made for the film, with a lensing width.
        Interstellar,
        /// The textbook wormhole of Ellis, whose throat alone sets the flare.
        Ellis,
    }
}

section! {
    /// A wormhole: a cylinder between two flaring mouths.
    pub struct Wormhole as wormhole {
        /// How the mouths flare out.
        shape: WormholeShape = WormholeShape::Interstellar => control("Shape").essential(),
        /// The radius of the narrowest part.
        throat_radius: f64 = 6.0 => control("Throat radius").range(0.1, 100.0).unit("M").slider(1.0, 30.0)
            .logarithmic().essential(),
        /// The length of the cylinder. A long one shows the far sky over and over.
        length: f64 = 1.0 => control("Throat length").range(0.0, 1000.0).unit("M").slider(0.0, 60.0).essential(),
        /// The distance over which a mouth flares out. A wide mouth bends more of the near sky.
        lensing_width: f64 = 1.5 => control("Lensing width").range(0.01, 100.0).unit("M").slider(0.05, 20.0)
            .logarithmic().essential()
            .enabled_if(wormhole.shape == WormholeShape::Interstellar, "The throat's radius sets an Ellis wormhole's flare."),
    }
}

section! {
    /// An Alcubierre bubble, seen as it passes the centre on its way along +z.
    pub struct WarpBubble {
        /// The radius of the middle of the wall.
        radius: f64 = 8.0 => control("Bubble radius").range(0.1, 100.0).unit("M").slider(1.0, 30.0).logarithmic()
            .essential(),
        /// The distance over which space changes from still to moving.
        wall_thickness: f64 = 2.0 => control("Wall thickness").range(0.05, 100.0).unit("M").slider(0.2, 20.0)
            .logarithmic().essential(),
        /// The bubble's speed. Above that of light, it has horizons.
        speed: f64 = 0.8 => control("Warp speed").range(0.0, 10.0).slider(0.0, 3.0).unit("c").essential(),
    }
}
