//! The real simulation shaders against celestial mechanics.

use std::f64::consts::{PI, TAU};

use ergosphere::physics::{Flow, Geometry, Kerr};
use ergosphere::render::particles::{Census, Effort, Particle, Swarm};
use ergosphere::scene::Scene;
use glam::DVec3;

use crate::support::{GPU, scene};

/// A swarm that is stepped by hand.
struct Run {
    scene: Scene,
    flow: Flow,
    swarm: Swarm,
    step: u32,
}

impl Run {
    /// `emitter.` and `motion.` keys need no `particles.` before them.
    fn of(settings: &str) -> Self {
        let scene = scene(&settings.replace("emitter.", "particles.emitter.").replace("motion.", "particles.motion."));
        let swarm = Swarm::new(&GPU, scene.particles.count);
        Self { flow: Flow::of(&scene, &Geometry::of(&scene)), scene, swarm, step: 0 }
    }

    /// One particle, from the x axis at time 0, that lives for 32,768 steps without friction.
    fn single(settings: &str) -> Self {
        let plain = "particles.count=1 emitter.shape=Stream emitter.spread=0 emitter.azimuth_deg=0 emitter.established=false \
                     emitter.lifetime=1e6 motion.friction=0 animation.speed=1000 animation.loop_seconds=1000 hole.spin=0 emitter.orbit=1";
        Self::of(&format!("{plain} {settings}"))
    }

    fn census_after(&mut self, steps: u32) -> Census {
        self.step += steps;
        self.scene.time = f64::from(self.step) / self.flow.clock.steps_per_second;
        self.swarm.advance(&GPU, &self.scene, Effort::COMPLETE);
        self.swarm.start_census(&GPU).wait().unwrap()
    }

    /// The first particle, and how long it has lived.
    fn after(&mut self, steps: u32) -> (Particle, f64) {
        let particle = self.census_after(steps).particles[0];
        (particle, f64::from(particle.age.unwrap()) * self.scene.particles.motion.time_step)
    }

    /// Relative changes of energy and angular momentum, every `steps`.
    fn drifts(&mut self, steps: u32, count: usize) -> Vec<[f64; 2]> {
        let flow = self.flow;
        let mut held = |steps| {
            let (particle, _) = self.after(steps);
            flow.conserved(particle.position, particle.momentum)
        };
        let first = held(16);
        let drifts = std::iter::repeat_with(|| held(steps))
            .map(|now| [now.energy / first.energy, now.angular_momentum / first.angular_momentum]);
        drifts.take(count).map(|ratios| ratios.map(|ratio| (ratio - 1.0).abs())).collect()
    }
}

/// Kepler's equation, for unit mass and a start at the far end of the orbit, on the x axis.
fn kepler_position(apoapsis: f64, share_of_circular_speed: f64, time: f64) -> DVec3 {
    let eccentricity = 1.0 - share_of_circular_speed.powi(2);
    let semi_major = apoapsis / (1.0 + eccentricity);
    let mean_anomaly = PI + time / semi_major.powf(1.5);
    let anomaly = (0..200).fold(mean_anomaly, |anomaly: f64, _| mean_anomaly + eccentricity * anomaly.sin());
    -semi_major * DVec3::new(anomaly.cos() - eccentricity, (1.0 - eccentricity.powi(2)).sqrt() * anomaly.sin(), 0.0)
}

#[test]
fn an_ellipse_closes_after_keplers_period() {
    // Semi-major axis 20 / 1.36, and G M = 4.
    let period = TAU * ((20.0f64 / 1.36).powi(3) / 4.0).sqrt();
    let mut run = Run::single(&format!(
        "motion.gravity=Newtonian motion.pull=4 emitter.orbit=0.8 motion.time_step={}",
        period / 800.0
    ));
    let (start, _) = run.after(16);
    assert!(run.after(400).0.position.distance(start.position) > 20.0);
    assert!(run.after(400).0.position.distance(start.position) < 1e-3);
}

#[test]
fn each_integrator_converges_at_its_order() {
    for (integrator, step, order) in
        [("Euler", 0.1, 1.0), ("SemiImplicitEuler", 0.1, 1.0), ("Leapfrog", 2.0, 2.0), ("Rk4", 8.0, 4.0)]
    {
        let run = |gravity: &str, step: f64| {
            let settings = format!(
                "motion.gravity={gravity} motion.integrator={integrator} motion.time_step={step} emitter.orbit=0.7"
            );
            let mut run = Run::single(&format!("{settings} emitter.radius=30 hole.spin=0.9"));
            // Errors of different orders can cancel at any one moment, so several are sampled.
            let mut age = run.after(16).0.age.unwrap();
            [256.0, 288.0, 320.0, 352.0]
                .map(|time| run.after((time / step) as u32 - std::mem::replace(&mut age, (time / step) as u32)))
        };
        let [coarse, fine] = [step, step / 2.0].map(|step| {
            run("Newtonian", step)
                .iter()
                .map(|(particle, time)| particle.position.distance(kepler_position(30.0, 0.7, *time)))
                .sum::<f64>()
        });
        assert!(((coarse / fine).log2() - order).abs() < 0.15 * order, "{integrator}: {coarse} and {fine}");

        // Kerr orbits have no simple closed form, so each run is measured against the next finer one.
        let runs = [step, step / 2.0, step / 4.0].map(|step| run("Kerr", step));
        let [coarse, fine] = [0, 1]
            .map(|at| runs[at].iter().zip(runs[at + 1]).map(|(a, b)| a.0.position.distance(b.0.position)).sum::<f64>());
        assert!(((coarse / fine).log2() - order).abs() < 0.15 * order, "{integrator} in Kerr: {coarse} and {fine}");
    }
}

#[test]
fn leapfrogs_energy_error_stays_bounded_while_eulers_grows() {
    for gravity in ["Newtonian", "PaczynskiWiita", "Kerr"] {
        // About 10 orbits in each half.
        let halves = |integrator: &str, step: f64| {
            let mut run = Run::single(&format!(
                "motion.gravity={gravity} motion.integrator={integrator} emitter.orbit=0.9 hole.spin=0.7 \
 motion.escape=100 motion.time_step={step}"
            ));
            let drifts = run.drifts((37.0 / step) as u32, 240);
            [&drifts[..120], &drifts[120..]].map(|half| half.iter().map(|drift| drift[0]).fold(0.0, f64::max))
        };
        let (leapfrog, euler) = (halves("Leapfrog", 1.5), halves("Euler", 0.5));
        assert!(leapfrog[1] < 1.2 * leapfrog[0] && leapfrog[1] < 1e-3, "{gravity}: {leapfrog:?}");
        assert!(euler[1] > 1.1 * euler[0] && euler[1] > 0.3, "{gravity}: {euler:?}");
    }
}

#[test]
fn a_tilted_kerr_orbit_keeps_its_energy_and_carter_constant() {
    let drifts =
        Run::single("hole.spin=0.99 emitter.radius=9 emitter.orbit=0.9 emitter.tilt_deg=60 motion.time_step=0.25")
            .drifts(157, 40);
    assert!(drifts.as_flattened().iter().all(|&drift| drift < 2e-4), "{drifts:?}");
}

#[test]
fn the_periapsis_advances_by_six_pi_over_p() {
    let mut run = Run::single("emitter.radius=600 emitter.orbit=0.8 motion.time_step=20");
    let samples: Vec<DVec3> = (0..500).map(|_| run.after(16).0.position).collect();
    let (nearest, farthest) =
        samples.iter().fold((f64::MAX, 0f64), |(least, most), at| (least.min(at.length()), most.max(at.length())));
    let semi_latus_rectum = 2.0 / (1.0 / nearest + 1.0 / farthest);
    // The direction of each periapsis, from the parabola through the three samples around it.
    let directions: Vec<f64> = samples
        .windows(3)
        .filter(|three| three[1].length() < three[0].length().min(three[2].length()))
        .map(|three| {
            let [before, after] = [0, 2].map(|end| {
                (
                    three[1].truncate().angle_to(three[end].truncate()),
                    three[end].length_recip() - three[1].length_recip(),
                )
            });
            let vertex = (before.1 * after.0.powi(2) - after.1 * before.0.powi(2))
                / (2.0 * (before.1 * after.0 - after.1 * before.0));
            (-three[1].truncate()).to_angle() + vertex
        })
        .collect();
    let advance = (directions[2] - directions[0]) / 2.0;
    assert!((advance / (6.0 * PI / semi_latus_rectum) - 1.0).abs() < 0.02, "{advance} at p = {semi_latus_rectum}");
}

#[test]
fn orbits_are_stable_just_outside_the_isco_and_plunge_just_inside() {
    for (laws, isco) in [
        ("hole.spin=0", 6.0),
        ("hole.spin=0.9", 2.3209),
        ("hole.spin=-0.9", 8.7174),
        ("motion.gravity=PaczynskiWiita", 6.0),
    ] {
        let captures = |share: f64| {
            let mut run = Run::single(&format!(
                "{laws} emitter.radius={} emitter.infall=0.001 motion.time_step=0.25",
                share * isco
            ));
            run.census_after(16_000).deaths.captured
        };
        assert!(captures(1.04) == 0 && captures(0.97) > 0, "{laws}");
    }
}

#[test]
fn a_particle_without_angular_momentum_turns_with_the_dragged_frame() {
    let mut run = Run::single("hole.spin=0.9 emitter.radius=4 emitter.orbit=0 motion.time_step=0.01");
    let (particle, time) = run.after(50);
    let rate = particle.position.truncate().to_angle() / time;
    assert!((rate / Kerr { mass: 1.0, spin: 0.9 }.zamo(4.0, 0.0).dragging - 1.0).abs() < 1e-3, "{rate}");
}

#[test]
fn friction_is_a_rate_whatever_the_step() {
    for (integrator, step) in [("SemiImplicitEuler", 0.1), ("Leapfrog", 1.0), ("Rk4", 0.02)] {
        let mut run = Run::single(&format!(
            "motion.gravity=Newtonian motion.friction=0.004 motion.integrator={integrator} motion.time_step={step}"
        ));
        let (particle, time) = run.after((80.0 / step) as u32);
        let kept = particle.position.cross(particle.momentum).z / 20f64.sqrt();
        assert!((kept / (-0.004 * time).exp() - 1.0).abs() < 1e-3, "{integrator}: {kept}");
    }
}

#[test]
fn each_way_to_die_is_counted_and_followed_by_a_rebirth() {
    let fates = [
        ("emitter.orbit=0", [true, false, false]),
        ("emitter.orbit=2", [false, true, false]),
        ("emitter.orbit=0.5 motion.speed_limit=0.3", [false, false, true]),
    ];
    for (settings, expected) in fates {
        let deaths = Run::single(&format!("motion.gravity=Newtonian {settings}")).census_after(2000).deaths;
        assert_eq!(
            [deaths.captured, deaths.escaped, deaths.too_fast].map(|count| count.min(2)),
            expected.map(|happens| 2 * u32::from(happens))
        );
    }
}

#[test]
fn a_flow_opens_established_or_fills_gradually() {
    let living = |run: &mut Run, steps| {
        run.census_after(steps).particles.iter().filter(|particle| particle.age.is_some()).count()
    };
    assert!(living(&mut Run::of("particles.count=1000"), 0) > 950);
    let mut filling = Run::of("particles.count=1000 emitter.established=false");
    let counts = [0, 360, 360].map(|steps| living(&mut filling, steps));
    assert!(counts[0] < 20 && counts[1].abs_diff(250) < 30 && counts[2].abs_diff(500) < 30, "{counts:?}");
}

#[test]
fn playing_scrubbing_and_seeking_reach_the_very_same_particles() {
    for settings in [
        "",
        "emitter.shape=Star emitter.orbit=0.6 motion.integrator=Leapfrog",
        "emitter.established=false emitter.lifetime=100",
    ] {
        let settings = format!("particles.count=300 {settings}");
        let mut played = Run::of(&settings);
        let mut draft = played.scene.clone();
        draft.hole.spin = -0.3;
        // Small budgets, changed rules, a jump back and the loop's end all lie on the way.
        for (frame, time) in [3.0, 3.01, 3.4, 20.0, 19.0, 59.9, 60.2, 71.0].into_iter().enumerate() {
            (played.scene.time, draft.time) = (time, time);
            let scene = if frame == 2 { &draft } else { &played.scene };
            played.swarm.advance(&GPU, scene, Effort { most_work: 90_000, may_carry_on: frame < 4 });
        }
        while played.swarm.readiness() < 1.0 {
            played.swarm.advance(&GPU, &played.scene, Effort { most_work: 7000, may_carry_on: false });
        }
        let mut sought = Swarm::new(&GPU, 300);
        sought.advance(&GPU, &played.scene, Effort::COMPLETE);
        let [played, sought] = [played.swarm, sought].map(|swarm| swarm.start_census(&GPU).wait().unwrap().particles);
        assert!(played == sought, "{settings}");
    }
}

#[test]
fn a_star_holds_together_until_the_tide_takes_it() {
    let mut run = Run::of(
        "particles.count=500 emitter.shape=Star emitter.established=false emitter.radius=40 emitter.orbit=0.5 emitter.tidal_radius=24 \
 motion.friction=0 motion.gravity=Newtonian",
    );
    let mut bound = |steps| run.census_after(steps).particles.iter().filter(|particle| particle.is_in_star).count();
    assert_eq!([bound(100), bound(800)], [500, 0]);
}

#[test]
fn no_extreme_loses_a_particle_in_100_000_steps() {
    let extremes = [
        "motion.time_step=20 hole.spin=0.999 hole.mass=0.1 emitter.radius=1 emitter.spread=1 motion.speed_limit=1e5 motion.cut_off=0.01 motion.integrator=Leapfrog",
        "motion.time_step=20 hole.spin=-0.999 emitter.shape=Sphere emitter.orbit=-2 emitter.infall=2 motion.cut_off=0.01 motion.escape=100",
        "motion.time_step=20 motion.gravity=Newtonian motion.pull=1e6 motion.cut_off=0.01 emitter.orbit=0 motion.speed_limit=1e5 motion.integrator=Euler",
        "motion.time_step=0.005 motion.gravity=PaczynskiWiita hole.mass=10 lensing.strength=3 emitter.radius=1 motion.friction=1 emitter.shape=Star emitter.spread=1",
        "motion.time_step=20 motion.gravity=PaczynskiWiita emitter.radius=5000 motion.cut_off=1000 motion.speed_limit=0.01 motion.integrator=SemiImplicitEuler",
    ];
    for settings in extremes {
        let mut run = Run::of(&format!(
            "particles.count=200 emitter.lifetime=1e6 animation.speed=1000 animation.loop_seconds=3600 emitter.established=false {settings}"
        ));
        for _ in 0..10 {
            run.census_after(10_000);
        }
        // Births come between rounds, so this is the step on which every slot must be taken.
        let census = run.census_after(0);
        assert_eq!(census.step, 100_000);
        assert!(
            census.particles.iter().all(|particle| particle.position.is_finite() && particle.momentum.is_finite()),
            "{settings}"
        );
        assert_eq!(census.particles.iter().filter(|particle| !particle.is_vacant).count(), 200, "{settings}");
    }
}

#[test]
fn the_classic_applet_takes_the_classic_step_whatever_the_mass() {
    for mass in [4.0, 1.0] {
        let mut run = Run::of("particles.count=1000");
        run.scene = Scene::load_named("classic-applet".as_ref()).unwrap();
        run.scene.hole.mass = mass;
        run.flow = Flow::of(&run.scene, &Geometry::of(&run.scene));
        let (before, after) = (run.census_after(1).particles, run.census_after(1).particles);
        let survivors =
            || before.iter().zip(&after).filter(|(before, after)| before.age.is_some() && after.age.is_some());
        assert!(survivors().count() > 900);
        for (before, after) in survivors() {
            let position = before.position + 0.1 * before.momentum;
            let velocity = 0.999 * (before.momentum - 0.1 * 10_000.0 * position / position.length().powi(3));
            assert!(
                after.position.distance(position) < 1e-4
                    && after.momentum.distance(velocity) < 1e-5 * velocity.length()
            );
        }
    }
}
