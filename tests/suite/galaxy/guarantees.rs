//! What every map has, and what is refused.

use std::collections::HashSet;

use ergosphere::galaxy::place;
use ergosphere::scene::{NameStyle, PinnedStar, Shape, StarId};
use proptest::prelude::*;

use super::*;

fn assert_guarantees(settings: &Galaxy, map: &StarMap) {
    assert_eq!(map.stars().len() as u32, settings.stars * settings.count);
    assert_eq!(settings.min_spacing.unwrap_or(map.spacing), map.spacing);
    assert!(closest_pair(map) >= map.spacing);
    assert!(is_connected(map));
    assert!(map.lanes.is_sorted_by(|a, b| a < b) && map.lanes.iter().all(|[a, b]| a < b));
    assert_eq!(map.stars().iter().map(|star| &star.name).collect::<HashSet<_>>().len(), map.stars().len());
    let homes: HashSet<u32> = map.homes.iter().map(|home| home.star).collect();
    assert_eq!(homes.len(), map.stars().len().min(settings.homes as usize));
    for (star, number) in map.stars().iter().zip(0..) {
        let island = &map.islands[star.galaxy as usize];
        assert!(island.local(star.position).truncate().length() <= settings.radius * (1.0 + 1e-7));
        assert!(star.position.distance(island.centre) <= island.reach * (1.0 + 1e-7));
        assert_eq!(map.region(number).map(|region| region.galaxy), (settings.regions > 0).then_some(star.galaxy));
    }
    if settings.is_flat() {
        assert!(map.stars().iter().all(|star| star.position.z == 0.0));
        assert!(!lanes_cross(map));
    }
}

/// Any shape, with each of its sliders at its default, at an end, or between.
fn any_settings() -> impl Strategy<Value = Galaxy> {
    let basics = (
        prop::sample::select(Shape::ALL),
        prop_oneof![1..4u32, 4..40u32, 40..260u32],
        prop_oneof![3 => Just(1), 1 => 2..5u32],
        prop::sample::select(vec![1.0, 77.0, 50_000.0, 3e6]),
        prop::sample::select(vec![0.0, 0.0, 0.001, 0.1, 3.0]),
        (any::<u32>(), 1..13u32, 0..7u32, prop::bool::weighted(0.25), any::<bool>()),
    );
    let sliders = prop::collection::vec(
        prop_oneof![3 => Just(None), 1 => Just(Some(0.0)), 1 => Just(Some(1.0)), 2 => (0.0..1.0).prop_map(Some)],
        60,
    );
    (basics, sliders).prop_map(
        |((shape, stars, count, radius, depth, (seed, arms, homes, symmetric, mixed)), sliders)| {
            let galaxy = Galaxy {
                shape,
                stars,
                count,
                radius,
                thickness: depth * radius,
                seed,
                arms,
                homes,
                symmetric,
                ..Galaxy::default()
            };
            let mut scene = Scene { galaxy, ..Scene::default() };
            scene.galaxy.universe.mixed = mixed;
            let is_slider = |key: &str| {
                key.starts_with("galaxy.")
                    && key.matches('.').count() == 2
                    && !key.contains(".view.")
                    && !key.ends_with("threshold")
            };
            for (parameter, share) in
                scene.parameters().into_iter().filter(|parameter| is_slider(&parameter.key)).zip(sliders)
            {
                let span = parameter.control.slider_span.unwrap_or(parameter.control.range);
                let Some(value) = share.map(|share: f64| span.start() + share * (span.end() - span.start())) else {
                    continue;
                };
                match parameter.value {
                    ergosphere::scene::Value::Real(number) => *number = value,
                    ergosphere::scene::Value::Count(count) => *count = value as u32,
                    _ => (),
                }
            }
            scene.galaxy
        },
    )
}

proptest! {
    #![proptest_config(crate::support::seeded(400))]

    #[test]
    fn count_spacing_connectivity_and_planarity_hold(settings in any_settings()) {
        assert_guarantees(&settings, &map_of(&settings));
    }

    #[test]
    fn a_tight_spacing_is_met_or_refused_with_what_works(mut settings in any_settings(), tightness in 0.3..4.0f64) {
        settings.min_spacing = Some((tightness * settings.radius / f64::from(settings.stars).sqrt()).min(1e6));
        match try_map(&settings) {
            Ok(map) => assert_guarantees(&settings, &map),
            Err(MapError::Crowded { working_spacing, working_radius, .. }) => {
                prop_assert!(working_spacing > 0.0);
                let closer = Galaxy { min_spacing: Some(working_spacing), ..settings.clone() };
                assert_guarantees(&closer, &map_of(&closer));
                let wider = Galaxy { radius: working_radius.unwrap(), ..settings };
                assert_guarantees(&wider, &map_of(&wider));
            }
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn every_shape_works_from_the_defaults_without_crowding() {
    for (shape, thickness) in Shape::ALL.iter().flat_map(|shape| [(shape, 0), (shape, 3000)]) {
        for stars in [1, 2, 3, 1000] {
            let settings = settings(&format!("shape={shape:?} thickness={thickness} stars={stars}"));
            let map = map_of(&settings);
            assert_guarantees(&settings, &map);
            assert_eq!(map.notices, [""; 0], "{shape:?}");
        }
        let settings = settings(&format!("shape={shape:?} thickness={thickness} stars=50000"));
        let placement = place(&settings, &MapAssets::default(), &Progress::default()).unwrap();
        assert!(placement.crowded_out < 100, "{shape:?} {thickness}: {}", placement.crowded_out);
    }
}

#[test]
fn spacing_holds_on_a_large_crowded_map() {
    for (changes, spacing) in [("min_spacing=290", 290.0), ("min_spacing=760 thickness=6000", 760.0)] {
        let mut positions: Vec<_> =
            map(&format!("stars=40000 {changes}")).stars().iter().map(|star| star.position).collect();
        assert_eq!(positions.len(), 40_000);
        positions.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (place, a) in positions.iter().enumerate() {
            assert!(
                positions[place + 1..].iter().take_while(|b| b.x - a.x < spacing).all(|b| a.distance(*b) >= spacing)
            );
        }
    }
}

fn map_of_points(points: impl Iterator<Item = [f64; 2]>) -> StarMap {
    let mut settings = settings("stars=1 lanes.density=1 min_spacing=0 homes=2");
    let star = |([x, y], number): ([f64; 2], u32)| PinnedStar {
        id: StarId::Star(0, number),
        name: format!("Point {number}"),
        position: [x, y, 0.0],
        galaxy: 0,
        temperature_k: 5000,
    };
    settings.edits.pinned = points.zip(0..).map(star).collect();
    map_of(&settings)
}

#[test]
fn collinear_stars_form_a_chain() {
    for (count, slope) in [(2, 0.0), (3, 1.0), (60, 0.0), (60, -2.0)] {
        let map = map_of_points((0..count).map(|n| f64::from(n * n)).map(|x| [x, slope * x]));
        assert_eq!(map.lanes.len() as i32, count - 1);
        assert!(is_connected(&map) && !lanes_cross(&map));
    }
}

#[test]
fn a_lattice_gets_no_diagonals_and_coincident_stars_are_connected() {
    let lattice = map_of_points((0..49).map(|n| [f64::from(n % 7), f64::from(n / 7)]));
    assert_eq!(lattice.lanes.len(), 2 * 7 * 6);
    assert!(!lanes_cross(&lattice));
    assert!(is_connected(&map_of_points((0..30).map(|n| [f64::from(n % 2), 0.0]))));
}

#[test]
fn impossible_requests_are_refused_before_any_work() {
    // Work that had begun would notice that it is cancelled.
    let cancelled = Progress::default();
    cancelled.cancel();
    let refusal = |changes| place(&settings(changes), &MapAssets::default(), &cancelled).err().unwrap().to_string();
    assert_eq!(refusal("stars=1e7"), "cancelled");
    assert!(refusal("stars=1e7 min_spacing=100").contains("galaxy.min_spacing=14 or galaxy.radius=360000 would work"));
    assert!(refusal("stars=1000001 count=10").contains("galaxy.stars=1000000 would work"));
    assert!(refusal("shape=Sectors sectors.limit=24").contains("galaxy.sectors.limit=25 would work"));
    assert!(Scene::default().set("galaxy.stars=10000001").is_err());
}

#[test]
fn a_request_that_runs_out_of_attempts_is_refused() {
    // These fill 56% of the disc: just past what random placement reaches, and short of the quick refusal.
    let Err(MapError::Crowded { working_spacing, .. }) = try_map(&settings("stars=20000 min_spacing=530")) else {
        panic!()
    };
    assert_eq!(map(&format!("stars=20000 min_spacing={working_spacing}")).stars().len(), 20_000);
}

#[test]
fn lanes_stars_and_names_draw_from_separate_streams() {
    let plain = map("homes=4");
    for change in ["lanes.density=0.1", "lanes.preferred_length=900", "lanes.enabled=false", "homes=7", "regions=2"] {
        assert_eq!(map(&format!("homes=4 {change}")).stars(), plain.stars(), "{change}");
    }
    assert_eq!(map("lanes.density=0").region_of, plain.region_of);
    let renamed = map("homes=4 catalogue.name_style=Harsh catalogue.class_mix=Young");
    assert!(renamed.stars().iter().zip(plain.stars()).all(|(a, b)| a.position == b.position));
    assert_eq!((renamed.lanes, renamed.homes), (plain.lanes, plain.homes));
}

#[test]
fn names_stay_unique_and_pronounceable_past_the_short_ones() {
    for style in NameStyle::ALL {
        let map = map(&format!("stars=90000 lanes.enabled=false regions=0 catalogue.name_style={style:?}"));
        let names: HashSet<String> = map.stars().iter().map(|star| star.name.to_lowercase()).collect();
        assert_eq!(names.len(), 90_000, "{style:?}");
        assert!(!names.iter().any(|name| name.contains("fag") || name.contains("nazi") || name.contains("anus")));
        let is_vowel = |letter: char| "aeiou".contains(letter);
        assert!(
            names.iter().all(|name| name.split(is_vowel).all(|consonants| consonants.len() <= 3) && name.len() <= 18)
        );
    }
}

#[test]
fn galaxies_keep_their_distance_and_are_joined_by_few_gateways() {
    for changes in ["thickness=0", "thickness=3000", "thickness=3000 universe.mixed=true", "universe.separation=3"] {
        let settings = settings(&format!("count=10 stars=300 {changes}"));
        let map = map_of(&settings);
        assert!(is_connected(&map));
        assert!((0..10).all(|galaxy| map.stars().iter().filter(|star| star.galaxy == galaxy).count() == 300));
        let least = (2.0 + settings.universe.separation) * settings.radius;
        assert!(
            pairs(&map.islands)
                .all(|(a, b)| a.centre.distance(b.centre) >= least && a.map_from_galaxy != b.map_from_galaxy)
        );
        assert_eq!(map.gateways().count(), 9);
        let shapes: HashSet<Shape> = map.islands.iter().map(|island| island.shape).collect();
        assert_eq!(shapes.len(), if settings.universe.mixed { 7 } else { 1 });
    }
}
