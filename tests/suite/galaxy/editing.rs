//! Edits by hand do what they say, disturb nothing else, and last.

use ergosphere::galaxy::{Edit, EditError, Star};
use ergosphere::scene::StarId;
use glam::DVec3;

use super::*;

fn edited(settings: &mut Galaxy, edit: Edit) -> StarMap {
    map_of(settings).edit(settings, edit).expect("the edit is allowed");
    map_of(settings)
}

fn star(map: &StarMap, id: StarId) -> Option<&Star> {
    map.roster.find(id).map(|place| &map.stars()[place as usize])
}

/// The stars of `before` that are elsewhere, renamed or gone in `after`.
fn changed(before: &StarMap, after: &StarMap) -> Vec<StarId> {
    let is_changed =
        |old: &&Star| star(after, old.id).is_none_or(|new| (new.position, &new.name) != (old.position, &old.name));
    before.stars().iter().filter(is_changed).map(|star| star.id).collect()
}

fn home_ids(map: &StarMap) -> Vec<StarId> {
    map.homes.iter().map(|home| map.stars()[home.star as usize].id).collect()
}

#[test]
fn an_edit_changes_its_own_star_alone() {
    for changes in
        ["stars=500 min_spacing=2200 homes=5", "count=3 stars=200 thickness=3000", "shape=WeightedGrid stars=400"]
    {
        let before = map(changes);
        let id = before.stars()[250].id;
        let after = |edit| edited(&mut settings(changes), edit);
        let pinned = after(Edit::Pin(250));
        assert_eq!((changed(&before, &pinned), &pinned.lanes), (vec![], &before.lanes));
        for edit in [Edit::Delete(250), Edit::Rename(250, "Home".into()), Edit::Move(250, DVec3::X * 9e5)] {
            let map = after(edit);
            assert_eq!(changed(&before, &map), [id]);
            assert!(is_connected(&map));
            assert_eq!(home_ids(&map), home_ids(&before));
        }
    }
}

#[test]
fn generated_stars_make_way_for_a_new_one() {
    let mut settings = settings("stars=500 min_spacing=2000");
    let before = map_of(&settings);
    let place = before.stars()[100].position + DVec3::X;
    let after = edited(&mut settings, Edit::Add(place));
    assert_eq!(after.stars().len(), 501);
    assert!(star(&after, StarId::Added(0)).unwrap().position.distance(place) < 1e-3);
    assert_eq!(changed(&before, &after), [before.stars()[100].id]);
    assert!(closest_pair(&after) >= 2000.0 && is_connected(&after) && !lanes_cross(&after) && after.notices.is_empty());
}

#[test]
fn edits_survive_saving_and_any_slider() {
    let mut settings = settings("stars=300 homes=3");
    let first = edited(&mut settings, Edit::Rename(10, " \"Sol\", <α> ".into()));
    let far = (0..300).find(|&other| other != 10 && !first.network.neighbours(10).contains(&other)).unwrap();
    edited(&mut settings, Edit::ToggleLane(10, far));
    let before = edited(&mut settings, Edit::ToggleHome(10));
    let (sol, other) = (before.stars()[10].clone(), before.stars()[far as usize].id);
    assert_eq!((sol.name.as_str(), before.homes.len()), ("\"Sol\", <α>", 4));

    let text = Scene { galaxy: settings.clone(), ..Scene::default() }.to_ron(None);
    for change in ["seed=2", "stars=5", "shape=Cluster", "count=2", "homes=0", "radius=9000", "thickness=500"] {
        let mut scene = Scene::from_ron(&text, ".".as_ref()).unwrap();
        scene.set(&format!("galaxy.{change}")).unwrap();
        let map = map_of(&scene.galaxy);
        assert_eq!(scene.galaxy.edits, settings.edits);
        assert_eq!(star(&map, sol.id), Some(&sol), "{change}");
        let [sol, other] = [sol.id, other].map(|id| map.roster.find(id).unwrap());
        assert!(
            map.network.neighbours(sol).contains(&other) && map.homes.iter().any(|home| home.star == sol),
            "{change}"
        );
    }
}

#[test]
fn an_edit_that_loses_its_star_is_listed_and_comes_back() {
    let mut settings = settings("stars=300 edits=(deleted:[Star(0,250)],cut_lanes:[(Star(0,1),Star(0,299))])");
    settings.stars = 100;
    let fewer = map_of(&settings);
    assert_eq!(fewer.stars().len(), 100);
    assert_eq!(fewer.lost_edits, ["the deletion of Star(0, 250)", "the cut lane from Star(0, 1) to Star(0, 299)"]);
    settings.stars = 300;
    assert_eq!(map_of(&settings).stars().len(), 299);
}

#[test]
fn the_map_says_which_guarantee_an_edit_broke() {
    let mut tree = settings("stars=100 lanes.density=0");
    let [a, b] = map_of(&tree).lanes[40];
    assert_eq!(edited(&mut tree, Edit::ToggleLane(a, b)).notices, ["Cut lanes split the map into 2 parts."]);
    assert!(is_connected(&edited(&mut tree, Edit::ToggleLane(a, b))));
    assert!(edited(&mut tree, Edit::ToggleLane(0, 99)).notices[0].ends_with("crosses another."));

    let mut close = settings("stars=100");
    edited(&mut close, Edit::Add(DVec3::ZERO));
    assert!(edited(&mut close, Edit::Add(DVec3::X)).notices[0].contains("closer together than the spacing"));
}

#[test]
fn a_frozen_map_ignores_the_seed() {
    let mut settings = settings("stars=300 homes=3");
    let before = edited(&mut settings, Edit::Freeze);
    settings.seed += 1;
    let after = map_of(&settings);
    assert_eq!((after.stars(), home_ids(&after), &after.lanes), (before.stars(), home_ids(&before), &before.lanes));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut settings = settings("stars=50");
    let map = map_of(&settings);
    let taken = map.stars()[1].name.to_uppercase();
    assert_eq!(map.edit(&mut settings, Edit::Rename(0, taken.clone())), Err(EditError::NameTaken(taken)));
    assert_eq!(map.edit(&mut settings, Edit::Rename(0, " ".into())), Err(EditError::EmptyName));
    assert_eq!(map.edit(&mut settings, Edit::Move(0, DVec3::NAN)), Err(EditError::TooFar));
    assert_eq!(settings.edits.count(), 0);
    let not_a_number =
        "galaxy.edits=(pinned:[(id:Added(0),name:\"A\",position:(NaN,0,0),galaxy:0,temperature_k:5000)])";
    assert!(Scene::default().set(not_a_number).is_err());
    assert!(Scene::default().set(&not_a_number.replace("NaN", "1")).is_ok());
}

#[test]
fn knowing_the_unedited_homes_changes_nothing() {
    let mut settings = settings("stars=400 homes=4");
    let mut latest = map_of(&settings);
    for edit in [Edit::Delete(7), Edit::Delete(latest.homes[0].star), Edit::Pin(3), Edit::ToggleHome(9)] {
        latest.edit(&mut settings, edit).unwrap();
        assert_eq!(latest.unedited_homes.as_ref().map(Vec::len), Some(4));
        latest =
            StarMap::generate_knowing(latest.unedited_homes, &settings, &MapAssets::default(), &Progress::default())
                .unwrap();
        assert_eq!(latest.homes, map_of(&settings).homes);
    }
}

#[test]
fn a_search_ignores_case_in_any_script_and_puts_the_closest_names_first() {
    let mut settings = settings("stars=50");
    let plain = map_of(&settings);
    for (star, name) in [(0, "Old Xyq"), (1, "Xyqua"), (2, "xYq"), (3, "ΣΕΙΡΙΟΣ")] {
        plain.edit(&mut settings, Edit::Rename(star, name.into())).unwrap();
    }
    let map = map_of(&settings);
    let found = |query, most| -> Vec<&str> {
        map.search(query, most).into_iter().map(|star| map.stars()[star as usize].name.as_str()).collect()
    };
    assert_eq!(found(" XyQ", 8), ["xYq", "Xyqua", "Old Xyq"]);
    assert_eq!(found("xyq", 2), ["xYq", "Xyqua"]);
    assert_eq!([found("ΣΕΙΡΙΟΣ", 8), found("σειριος", 8)], [["ΣΕΙΡΙΟΣ"]; 2]);
}
