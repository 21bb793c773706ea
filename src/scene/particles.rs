//! The particles. Their lengths and times are in scene units, in which light covers one length in one time.

use super::{choice, control, section};

choice! {
    /// Where particles come from.
    pub enum Emitter {
        /// A ring around the hole.
        Ring,
        /// A sphere around the hole, with orbits in every plane.
        Sphere,
        /// One nozzle at the side.
        Stream,
        /// A star, which holds together until the tide pulls it apart.
        Star,
    }
}

choice! {
    /// What pulls on particles.
    pub enum Gravity {
        /// The inverse square: orbits are closed ellipses.
        Newtonian,
        /// The potential -M / (r - 2M), which has a last stable orbit at 6 M.
        PaczynskiWiita,
        /// Geodesics of the Kerr metric, with precession, frame dragging and the plunge.
        Kerr,
    }
}

choice! {
    /// How a particle is stepped.
    pub enum ParticleIntegrator {
        /// First order. It gains energy, so orbits spiral outwards.
        Euler,
        /// First order and symplectic: the position moves first, and then the velocity.
        SemiImplicitEuler,
        /// Second order and symplectic: the energy error stays bounded.
        Leapfrog,
        /// The classic fourth-order Runge-Kutta method.
        Rk4,
    }
}

choice! {
    /// What a particle's colour shows.
    pub enum ParticleColour {
        /// A blackbody that is hotter further in, with its Doppler and gravitational shifts.
        Temperature,
        /// From blue when slow, through magenta, to gold when fast.
        Speed,
        /// From gold at birth, through magenta, to blue.
        Age,
        /// Plain white.
        White,
    }
}

const NONE: &str = "There are no particles.";

section! {
    /// Independent specks of matter.
    pub struct Particles as particles {
        /// How many there are; 0 turns them off. The graphics adapter sets a lower limit of its own.
        count: u32 = 5000 => control("Particle count").range(0.0, 1e8).slider(0.0, 1e6).logarithmic(),
        /// What a particle's colour shows.
        colour: ParticleColour = ParticleColour::Temperature => control("Colour by").enabled_if(particles.count > 0, NONE),
        /// The temperature at radius 10 M. It rises inwards as the -3/4 power of the radius.
        temperature_k: f64 = 5000.0 => control("Temperature").range(1000.0, 100_000.0).slider(1500.0, 40_000.0).logarithmic()
            .unit("K").shown_if(particles.colour == ParticleColour::Temperature).enabled_if(particles.count > 0, NONE),
        /// Brightness of a dot. Beyond 5,000 particles each one dims, so that a swarm does not burn out.
        brightness: f64 = 1.0 => control("Dot brightness").range(0.0, 1000.0).slider(0.01, 100.0).logarithmic()
            .enabled_if(particles.count > 0, NONE),
        /// Width of a dot, in thousandths of the image's height.
        size: f64 = 0.9 => control("Dot size").range(0.1, 10.0).logarithmic().enabled_if(particles.count > 0, NONE),
        /// How far back in time each trail reaches; 0 turns them off. A trail spans at most an eighth of an orbit.
        trail: f64 = 0.0 => control("Trails").range(0.0, 1000.0).unit("M").slider(0.0, 60.0)
            .enabled_if(particles.count > 0, NONE),
        /// Where they come from.
        emitter: ParticleEmitter = ParticleEmitter::default() => control("Particle source").enabled_if(particles.count > 0, NONE),
        /// How they move.
        motion: ParticleMotion = ParticleMotion::default() => control("Particle motion").enabled_if(particles.count > 0, NONE),
    }
}

section! {
    /// Where particles are born.
    pub struct ParticleEmitter as emitter {
        /// Where particles come from.
        shape: Emitter = Emitter::Ring => control("Emitter"),
        /// Distance of the emitter from the hole.
        radius: f64 = 20.0 => control("Emitter radius").range(1.0, 5000.0).unit("M").slider(3.0, 300.0).logarithmic(),
        /// Scatter of the places and velocities at birth, as a share of the radius and of the orbital speed. It sizes a star.
        spread: f64 = 0.08 => control("Spread").range(0.0, 1.0).slider(0.0, 0.5),
        /// Speed around the hole at birth: 1 gives a circular orbit, and a negative one turns against the disk.
        orbit: f64 = 0.95 => control("Orbital speed").range(-2.0, 2.0),
        /// Speed towards the hole at birth, as a share of the circular orbit's.
        infall: f64 = 0.0 => control("Inward speed").range(-2.0, 2.0),
        /// Tilts the emitter out of the disk's plane.
        tilt_deg: f64 = 0.0 => control("Tilt").range(-180.0, 180.0).unit("°").shown_if(emitter.shape != Emitter::Sphere),
        /// Where around the spin axis a stream or a star starts, and a tilted ring is highest.
        azimuth_deg: f64 = 90.0 => control("Direction").slider(-180.0, 180.0).unit("°").shown_if(emitter.shape != Emitter::Sphere),
        /// The distance at which the tide starts to strip the star. At half of it, nothing is left.
        tidal_radius: f64 = 12.0 => control("Tidal radius").range(1.0, 5000.0).unit("M").slider(3.0, 300.0)
            .logarithmic()
            .shown_if(emitter.shape == Emitter::Star),
        /// After this long a particle starts again. It is rounded to divide the animation's loop, and spans at most 32,768 steps.
        lifetime: f64 = 720.0 => control("Lifetime").range(1.0, 1e6).unit("M").slider(10.0, 10_000.0).logarithmic(),
        /// Whether the flow is already established at time 0. If not, it starts empty and fills.
        established: bool = true => control("Start full"),
        /// Picks another set of particles.
        seed: u32 = 1 => control("Particle seed").range(0.0, u32::MAX.into()).slider(0.0, 100.0),
    }
}

section! {
    /// How particles move, and when they are reborn.
    pub struct ParticleMotion as motion {
        /// What pulls on particles.
        gravity: Gravity = Gravity::Kerr => control("Gravity"),
        /// G M of the inverse-square law. On auto it is the hole's mass.
        pull: Option<f64> = None => control("Pull").range(0.01, 1e6).logarithmic().shown_if(motion.gravity == Gravity::Newtonian),
        /// The method that steps each particle.
        integrator: ParticleIntegrator = ParticleIntegrator::Rk4 => control("Method"),
        /// The length of a step. It changes the accuracy, not the pace.
        time_step: f64 = 0.5 => control("Time step").range(0.005, 20.0).unit("M").logarithmic(),
        /// The rate at which momentum decays, which makes orbits sink.
        friction: f64 = 0.0007 => control("Friction").range(0.0, 1.0).slider(0.0, 0.02),
        /// A particle that comes this close is captured. On auto it is 1.1 times the horizon.
        cut_off: Option<f64> = None => control("Cut-off").range(0.01, 1000.0).unit("M").slider(0.5, 50.0).logarithmic(),
        /// A faster particle got its energy from the integrator, and is reborn. On auto it is 1.5 times the speed of
        /// a fall from afar to the cut-off. Under Kerr gravity the speed is the proper one, which has no bound.
        speed_limit: Option<f64> = None => control("Speed limit").range(0.01, 1e5).slider(0.1, 100.0).logarithmic(),
        /// A particle has escaped at this many emitter radii.
        escape: f64 = 4.0 => control("Escape at").range(1.5, 100.0).logarithmic().unit("×"),
    }
}
