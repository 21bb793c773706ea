//! Each shape is the distribution that it claims to be.

use std::f64::consts::TAU;

use ergosphere::galaxy::Star;
use glam::DVec2;

use super::*;

const RADIUS: f64 = 50_000.0;

fn stars(changes: &str) -> Vec<Star> {
    map(&format!("lanes.enabled=false regions=0 {changes}")).roster.stars
}

fn share(stars: &[Star], test: impl Fn(&Star) -> bool) -> f64 {
    stars.iter().filter(|star| test(star)).count() as f64 / stars.len() as f64
}

/// Fails unless a share of `count` draws is within four standard errors of its chance.
fn assert_chance(found: f64, chance: f64, count: usize) {
    assert!(
        (found - chance).abs() <= 4.0 * (chance * (1.0 - chance) / count as f64).sqrt(),
        "{found} against {chance}"
    );
}

#[test]
fn the_strongest_harmonic_is_the_arm_count() {
    for (arms, logarithmic) in (1..=12).flat_map(|arms| [(arms, false), (arms, true)]) {
        let stars = stars(&format!("stars=6000 arms={arms} spiral.logarithmic={logarithmic}"));
        // Summed over narrow rings, which needs no knowledge of the winding.
        let power = |harmonic: &u32| {
            let mut rings = [DVec2::ZERO; 60];
            for star in &stars {
                let angle = star.position.truncate().to_angle();
                rings[(star.position.length() / RADIUS * 59.9) as usize] +=
                    DVec2::from_angle(f64::from(*harmonic) * angle);
            }
            rings[20..].iter().map(|sum| sum.length_squared()).sum::<f64>()
        };
        assert_eq!((1..=24).max_by(|a, b| power(a).total_cmp(&power(b))), Some(arms));
    }
}

#[test]
fn sharp_arms_lie_on_their_curves() {
    let sharp = "arms=7 min_spacing=0 spiral.arm_width=0 spiral.fuzz_deg=0 spiral.hub_radius=0.2 spiral.hub_stars=0.25 spiral.twist_deg=300";
    for logarithmic in [false, true] {
        let stars = stars(&format!("{sharp} spiral.logarithmic={logarithmic}"));
        assert!((share(&stars, |star| star.position.length() < 0.2 * RADIUS) - 0.25).abs() < 0.002);
        for star in stars.iter().filter(|star| star.position.length() > 0.2 * RADIUS) {
            let distance = star.position.length() / RADIUS;
            let wound = if logarithmic { (distance / 0.2).log(5.0) } else { (distance - 0.2) / 0.8 };
            let arm = (star.position.truncate().to_angle() - wound * 300f64.to_radians()) / (TAU / 7.0);
            assert!((arm - arm.round()).abs() < 1e-6);
        }
    }
}

fn shell_counts(stars: &[Star], shells: usize) -> Vec<f64> {
    let mut counts = vec![0.0; shells];
    stars.iter().for_each(|star| counts[(star.position.length() / RADIUS * shells as f64) as usize] += 1.0);
    counts
}

#[test]
fn an_uncrowded_cluster_has_gaussian_shells_cut_at_six_deviations() {
    let stars = stars(
        "shape=Cluster thickness=1 stars=30000 min_spacing=0 cluster.shells=100 cluster.deviation=0.1 cluster.jitter=0",
    );
    assert!(stars.iter().all(|star| (star.position.length() / 500.0 % 1.0 - 0.5).abs() < 1e-5));
    let weights: Vec<f64> = (0..60).map(|shell| (-(f64::from(shell) + 0.5).powi(2) / 200.0).exp()).collect();
    let counts = shell_counts(&stars, 100);
    for (count, weight) in counts.iter().zip(&weights) {
        assert!((count - 30_000.0 * weight / weights.iter().sum::<f64>()).abs() <= 1.0);
    }
    assert_eq!(counts[..60].iter().sum::<f64>(), 30_000.0);
    // On a sphere, each coordinate of a uniform direction is itself uniform.
    for (axis, band) in (0..3).flat_map(|axis| (0..8).map(move |band| (axis, band))) {
        assert_chance(
            share(&stars, |star| ((star.position.normalize()[axis] + 1.0) * 4.0) as i32 == band),
            0.125,
            30_000,
        );
    }
}

#[test]
fn jitter_hides_the_shells_and_a_full_shell_spills_outwards() {
    let cluster = "shape=Cluster thickness=1 stars=8000 cluster.shells=40 cluster.deviation=0.15";
    let loose = stars(&format!("{cluster} min_spacing=0"));
    assert_chance(share(&loose, |star| star.position.length() / 1250.0 % 1.0 < 0.2), 0.2, 8000);
    let (loose, tight) = (shell_counts(&loose, 40), shell_counts(&stars(&format!("{cluster} min_spacing=900")), 40));
    assert!(tight[0] < 20.0 && loose[0] > 900.0);
    assert!((1..=40).all(|shells| tight[..shells].iter().sum::<f64>() <= loose[..shells].iter().sum::<f64>()));
}

#[test]
fn rings_bars_and_ellipsoids_keep_to_their_bounds() {
    let ring = stars("shape=Ring ring.width=0.3 ring.core_stars=0");
    assert!(ring.iter().all(|star| star.position.length() >= 0.7 * RADIUS - 1.0));
    let bar = stars("shape=Barred min_spacing=0 spiral.hub_stars=0 bar.stars=1 bar.length=0.5 bar.width=0.2");
    assert!(bar.iter().all(|star| (star.position.truncate() / DVec2::new(25_000.0, 5000.0)).length() <= 1.0));
    let ellipsoid = stars(
        "shape=Ellipsoid thickness=1 min_spacing=0 ellipsoid.concentration=0 ellipsoid.axis_y=0.5 ellipsoid.axis_z=0.2",
    );
    let depth = |star: &Star| (star.position / glam::DVec3::new(1.0, 0.5, 0.2)).length() / RADIUS;
    assert!(ellipsoid.iter().all(|star| depth(star) <= 1.0));
    assert_chance(share(&ellipsoid, |star| depth(star) < 0.5), 0.125, 2000);
    let slab = stars("thickness=2000");
    assert!(slab.iter().all(|star| star.position.z.abs() <= 1000.0) && slab.iter().any(|star| star.position.z > 700.0));
}

#[test]
fn a_group_has_as_many_clumps_as_asked_for() {
    let map = map(
        "shape=MultiCluster multi_cluster.clusters=5 multi_cluster.size=0.2 multi_cluster.strays=0 lanes.density=0",
    );
    assert_eq!(map.lanes.iter().filter(|&&lane| length(&map, lane) > 0.15 * RADIUS).count(), 4);
}

#[test]
fn no_sector_passes_its_limit() {
    for (count, limit, variation) in [(500, 45, 1.0), (480, 40, 1.0), (7, 1, 0.0), (100, 9, 0.0)] {
        let mut counts = [[0; 4]; 3];
        for star in stars(&format!(
            "shape=Sectors stars={count} sectors.columns=4 sectors.rows=3 sectors.limit={limit} sectors.variation={variation}"
        )) {
            counts[((star.position.y + 30_000.0) / 20_000.0) as usize]
                [((star.position.x + 40_000.0) / 20_000.0) as usize] += 1;
        }
        assert_eq!(counts.as_flattened().iter().max(), Some(&limit));
    }
}

#[test]
fn the_weighted_grid_is_gaussian_and_its_stars_shun_each_other() {
    let free = stars("shape=WeightedGrid stars=20000 min_spacing=0 weighted_grid.deviation=0.2 weighted_grid.aspect=1");
    assert_chance(share(&free, |star| star.position.x.abs() < 0.2 * RADIUS), 0.6827, 20_000);
    let near_pairs = |penalty: f64| {
        let stars = stars(&format!("shape=WeightedGrid stars=1500 min_spacing=200 weighted_grid.penalty={penalty}"));
        pairs(&stars).filter(|(a, b)| a.position.distance(b.position) < 400.0).count() as f64
    };
    assert!((0.35..0.7).contains(&(near_pairs(0.5) / near_pairs(0.0))));
    assert_eq!(near_pairs(1.0), 0.0);
    // Memory that followed the volume would need 10^24 cells here.
    assert_eq!(stars("shape=WeightedGrid radius=1e9 thickness=1e9 min_spacing=1").len(), 2000);
}

#[test]
fn class_mixes_have_their_shares() {
    let realistic = stars("stars=20000 catalogue.class_mix=Realistic");
    assert_chance(share(&realistic, |star| star.class() == 'M' && star.temperature_k < 3700), 0.765, 20_000);
    assert_chance(share(&realistic, |star| star.class() == 'G'), 0.076, 20_000);
    let playable = stars("stars=2000");
    assert!("OBAFGKM".chars().all(|class| (0.01..0.3).contains(&share(&playable, |star| star.class() == class))));
}

#[test]
fn the_census_finds_an_even_disc_even() {
    let map = map("shape=Ellipsoid stars=20000 radius=100 min_spacing=0 ellipsoid.axis_y=1 ellipsoid.concentration=0");
    let census = ergosphere::galaxy::Census::of(&map);
    for (ring, density) in census.radial_density.iter().enumerate() {
        let chance = (2 * ring + 1) as f64 / 400.0;
        assert_chance(density * chance * TAU / 2.0 * 1e4 / 20_000.0, chance, 20_000);
    }
    assert_eq!(
        (0..).zip(&census.degrees).map(|(degree, stars)| degree * stars).sum::<u32>() as usize,
        2 * map.lanes.len()
    );
}
