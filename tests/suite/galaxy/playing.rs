//! Lanes, homes, routes and chokepoints.

use super::*;

/// Prim's algorithm over all pairs.
fn shortest_tree_length(map: &StarMap) -> f64 {
    let mut outside: Vec<_> = map.stars().iter().map(|star| (f64::INFINITY, star.position)).collect();
    let (mut newest, mut total) = (outside.swap_remove(0).1, 0.0);
    while !outside.is_empty() {
        outside.iter_mut().for_each(|(distance, position)| *distance = distance.min(position.distance(newest)));
        outside.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (distance, position) = outside.remove(outside.len() - 1);
        (newest, total) = (position, total + distance);
    }
    total
}

#[test]
fn density_runs_from_the_shortest_tree_upwards() {
    for changes in ["shape=Spiral", "shape=MultiCluster", "shape=Cluster thickness=1"] {
        let maps = [0.0, 0.5, 1.0].map(|density| map(&format!("stars=700 {changes} lanes.density={density}")));
        assert_eq!(maps[0].lanes.len(), 699);
        let total: f64 = maps[0].lanes.iter().map(|&lane| length(&maps[0], lane)).sum();
        assert!(total < 1.001 * shortest_tree_length(&maps[0]));
        for [sparse, dense] in maps.array_windows() {
            assert!(
                sparse.lanes.len() + 100 < dense.lanes.len()
                    && sparse.lanes.iter().all(|lane| dense.lanes.contains(lane))
            );
        }
    }
}

#[test]
fn an_overlong_lane_is_there_only_if_connectivity_needs_it() {
    let map = map("stars=800 shape=Ring lanes.density=1 lanes.preferred_length=1500");
    let overlong: Vec<Lane> = map.lanes.iter().copied().filter(|&lane| length(&map, lane) > 3000.0).collect();
    assert!(!overlong.is_empty());
    for lane in overlong {
        let others: Vec<Lane> = map.lanes.iter().copied().filter(|&other| other != lane).collect();
        assert_eq!(jumps(800, &others, lane[0])[lane[1] as usize], u32::MAX);
    }
}

/// Checks the fairness table, and returns the largest territory over the smallest, whoever wins the ties.
fn territory_ratio(map: &StarMap) -> f64 {
    let count = map.stars().len();
    let distances: Vec<Vec<u32>> = map.homes.iter().map(|home| jumps(count, &map.lanes, home.star)).collect();
    for (number, home) in map.homes.iter().enumerate() {
        let own = &distances[number];
        let rival = |star: usize| {
            (0..distances.len()).filter(|&other| other != number).map(|other| distances[other][star]).min()
        };
        let stars_where = |test: &dyn Fn(u32, u32) -> bool| {
            (0..count).filter(|&star| test(own[star], rival(star).unwrap_or(u32::MAX))).count() as u32
        };
        assert_eq!(home.territory, stars_where(&|own, rival| own < rival));
        assert_eq!(home.contested, stars_where(&|own, rival| own == rival));
        assert_eq!(home.nearby, stars_where(&|own, rival| own < rival && (1..=3).contains(&own)));
        assert_eq!(home.jumps_to_rival, rival(home.star as usize));
    }
    let most = map.homes.iter().map(|home| home.territory + home.contested).max().unwrap_or(0);
    f64::from(most) / f64::from(map.homes.iter().map(|home| home.territory).min().unwrap_or(0))
}

#[test]
fn eight_homes_on_a_thousand_spiral_stars_are_fair_and_far_apart() {
    for seed in 0..24 {
        let map = map(&format!(
            "stars=1000 homes=8 seed={seed} arms={} thickness={}",
            [4, 2, 3, 5, 4, 6][seed % 6],
            seed / 18 * 3000
        ));
        let ratio = territory_ratio(&map);
        assert!(ratio <= 1.5, "seed {seed}: {ratio}");
        assert!(map.homes.iter().all(|home| home.jumps_to_rival >= Some(10)), "seed {seed}: {:?}", map.homes);
    }
}

#[test]
fn homes_are_fair_on_large_maps_and_other_shapes() {
    for changes in [
        "stars=20000 homes=8",
        "shape=Ring homes=5",
        "shape=Cluster thickness=1 homes=4",
        "shape=Sectors homes=6",
        "homes=6",
        "homes=1",
    ] {
        let ratio = territory_ratio(&map(changes));
        assert!(ratio <= 1.5, "{changes}: {ratio}");
    }
}

#[test]
fn a_symmetric_map_is_the_same_from_every_home() {
    for (homes, stars, shape) in
        [(2, 600, "Barred"), (3, 601, "Spiral"), (4, 600, "Ellipsoid"), (6, 600, "Ring"), (7, 700, "MultiCluster")]
    {
        let map = map(&format!("symmetric=true homes={homes} stars={stars} shape={shape}"));
        let turn = glam::DMat3::from_rotation_z(std::f64::consts::TAU / f64::from(homes));
        let copy_of = |star: &ergosphere::galaxy::Star| {
            map.stars().iter().position(|other| other.position.distance(turn * star.position) < 0.001)
        };
        let copies: Vec<u32> = map.stars().iter().map(|star| copy_of(star).unwrap() as u32).collect();
        for lane in &map.lanes {
            let [a, b] = lane.map(|star| copies[star as usize]);
            assert!(map.lanes.contains(&[a.min(b), a.max(b)]), "{shape}");
        }
        territory_ratio(&map);
        for [home, next] in map.homes.array_windows() {
            assert_eq!(ergosphere::galaxy::Home { star: copies[home.star as usize], ..*home }, *next);
            assert_eq!(map.stars()[home.star as usize].temperature_k, map.stars()[next.star as usize].temperature_k);
        }
    }
    assert!(map("symmetric=true homes=4 stars=602").notices[0].contains("604 stars would be exactly symmetric"));
}

#[test]
fn a_route_follows_lanes_in_the_fewest_jumps() {
    let map = map("stars=400");
    let distances = jumps(400, &map.lanes, 17);
    for end in [17, 0, 200, 399] {
        let route = map.route(17, end).unwrap();
        assert_eq!((route[0], route[route.len() - 1], route.len() as u32), (17, end, distances[end as usize] + 1));
        assert!(route.array_windows().all(|&[a, b]| map.lanes.contains(&[a.min(b), a.max(b)])));
    }
    assert_eq!(super::map("lanes.enabled=false").route(0, 1), None);
}

#[test]
fn chokepoints_are_the_stars_whose_loss_cuts_others_off() {
    let map = map("stars=150 lanes.density=0.3");
    let is_chokepoint = |&star: &u32| {
        let others: Vec<Lane> = map.lanes.iter().copied().filter(|lane| !lane.contains(&star)).collect();
        let part = |&start: &u32| jumps(150, &others, start).iter().filter(|&&jumps| jumps != u32::MAX).count();
        149 - map.network.neighbours(star).iter().map(part).max().unwrap() >= 3
    };
    assert!(!map.chokepoints.is_empty());
    assert_eq!(map.chokepoints, (0..150).filter(is_chokepoint).collect::<Vec<_>>());
}

#[test]
fn regions_are_named_and_in_one_piece() {
    let map = map("regions=7 lanes.density=1 lanes.preferred_length=1e9");
    assert_eq!(map.regions.len(), 7);
    assert!(pairs(&map.regions).all(|(a, b)| a.name != b.name));
    let inner: Vec<Lane> = map.lanes.iter().copied().filter(|&[a, b]| map.region(a) == map.region(b)).collect();
    for region in &map.regions {
        let reached = jumps(2000, &inner, region.seat);
        assert!((0..2000).all(|star| (map.region(star) == Some(region)) == (reached[star as usize] != u32::MAX)));
    }
}
