//! Stellaris and Endless Sky. Their own parsers check only syntax, so ids, links and ranges are checked here.

use std::collections::{BTreeSet, HashMap};

use glam::DVec2;

use super::*;

/// A value of Paradox script.
#[derive(Debug)]
enum Script {
    Word(String),
    Block(Vec<(String, Script)>),
}

impl Script {
    fn parse(text: &str) -> Self {
        let (mut letters, mut tokens) = (text.chars().peekable(), Vec::new());
        while let Some(first) = letters.next() {
            let mut word = String::new();
            match first {
                '#' => _ = letters.find(|&letter| letter == '\n'),
                '"' => loop {
                    match letters.next().expect("the quote is closed") {
                        '"' => break tokens.push((word, true)),
                        '\\' => word.extend(letters.next()),
                        letter => word.push(letter),
                    }
                },
                '{' | '}' | '=' => tokens.push((first.into(), false)),
                _ if first.is_whitespace() => {}
                _ => {
                    word.push(first);
                    word.extend(std::iter::from_fn(|| letters.next_if(|&next| !next.is_whitespace() && next != '=')));
                    tokens.push((word, false));
                }
            }
        }
        let mut tokens = tokens.into_iter().chain([("}".into(), false)]);
        let script = Self::block(&mut tokens);
        assert_eq!(tokens.next(), None);
        script
    }

    /// Each token says whether it was quoted.
    fn block(tokens: &mut impl Iterator<Item = (String, bool)>) -> Self {
        let mut pairs = Vec::new();
        loop {
            match tokens.next().expect("the block is closed") {
                (brace, false) if brace == "}" => return Self::Block(pairs),
                (item, true) => pairs.push((String::new(), Self::Word(item))),
                (key, false) => {
                    assert_eq!(tokens.next(), Some(("=".into(), false)), "{key}");
                    pairs.push(match tokens.next().expect("the key has a value") {
                        (brace, false) if brace == "{" => (key, Self::block(tokens)),
                        (word, _) => (key, Self::Word(word)),
                    });
                }
            }
        }
    }

    fn all(&self, key: &str) -> Vec<&Self> {
        let Self::Block(pairs) = self else { return Vec::new() };
        pairs.iter().filter(|pair| pair.0 == key).map(|pair| &pair.1).collect()
    }

    /// The word at a path of keys between dots, or "".
    fn word(&self, path: &str) -> &str {
        match path.split('.').try_fold(self, |script, key| script.all(key).first().copied()) {
            Some(Self::Word(word)) => word,
            _ => "",
        }
    }

    fn number(&self, path: &str) -> f64 {
        self.word(path).parse().expect(path)
    }

    fn position(&self) -> DVec2 {
        DVec2::new(self.number("position.x"), self.number("position.y"))
    }
}

/// The scenario, and the notes.
fn stellaris(exporter: &Exporter, format: MapFormat) -> (Script, String) {
    let (folder, notes) = exporter.write(format);
    let file = folder.join(format!("map/setup_scenarios/{}.txt", format.name()));
    let Script::Block(mut roots) = Script::parse(&read(&file)) else { unreachable!() };
    assert!(roots.len() == 1 && roots[0].0 == "static_galaxy_scenario");
    (roots.remove(0).1, notes)
}

#[derive(Default)]
struct System {
    position: DVec2,
    links: Vec<String>,
    objects: Vec<String>,
}

/// The systems in the file's order, and the notes.
fn endless_sky(exporter: &Exporter) -> (Vec<(String, System)>, String) {
    let (folder, notes) = exporter.write(MapFormat::EndlessSky);
    let mut systems: Vec<(String, System)> = Vec::new();
    for line in read(&folder.join("data/map.txt")).lines() {
        let (mut rest, mut tokens) = (line.trim_start(), Vec::new());
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let (token, after) = match first {
                '"' | '`' => rest[1..].split_once(first).expect("the quote is closed"),
                _ => rest.split_once(' ').unwrap_or((rest, "")),
            };
            tokens.push(token);
            rest = after.trim_start();
        }
        let number = |text: &str| text.parse().expect("it is a number");
        match (&tokens[..], systems.last_mut()) {
            (&["system", name], _) => systems.push((name.into(), System::default())),
            (&["pos", x, y], Some((_, system))) => system.position = DVec2::new(number(x), number(y)),
            (&["link", name] | &["add", "link", name], Some((_, system))) => system.links.push(name.into()),
            (&["object", name], Some((_, system))) => system.objects.push(name.into()),
            _ => assert!(tokens.len() <= 2, "{line}"),
        }
    }
    (systems, notes)
}

#[test]
fn a_stellaris_mod_is_complete_and_holds_the_map_as_the_game_shows_it() {
    let exporter = Exporter::of(&settings("stars=450 homes=7"));
    let (map, (scenario, notes)) = (exporter.map(), stellaris(&exporter, MapFormat::Stellaris));
    assert_eq!(notes, "");
    let folder = exporter.path(MapFormat::Stellaris);
    let [inside, beside] =
        [folder.join("descriptor.mod"), folder.with_extension("mod")].map(|path| Script::parse(&read(&path)));
    assert_eq!([inside.word("name"), inside.word("path"), beside.word("path")], ["stellaris", "", "mod/stellaris"]);
    assert_eq!([scenario.word("random_hyperlanes"), scenario.word("num_empires.max")], ["no", "6"]);
    assert_eq!(scenario.all("supports_shape").len(), 10);

    let systems = scenario.all("system");
    let ids: Vec<u32> = systems.iter().map(|system| system.number("id") as u32).collect();
    assert!(
        ids.len() == 450 && BTreeSet::from_iter(ids.iter().copied()).into_iter().eq(0..450) && !ids[7..].is_sorted()
    );
    let scale = systems[0].position().length() / map.stars()[ids[0] as usize].position.length();
    for (place, (system, &id)) in systems.iter().zip(&ids).enumerate() {
        let star = &map.stars()[id as usize];
        assert_eq!(system.word("name"), star.name);
        assert!(system.position().distance(-scale * star.position.truncate()) < 0.1);
        let is_home = map.homes.iter().any(|home| home.star == id);
        assert_eq!(
            [place < 7, system.word("spawn_weight.base") == "1", !system.word("initializer").is_empty()],
            [is_home; 3]
        );
    }
    let lanes = scenario.all("add_hyperlane");
    assert!(lanes.iter().map(|lane| ["from", "to"].map(|end| lane.number(end) as u32)).eq(map.lanes.iter().copied()));
}

#[test]
fn the_paint_a_galaxy_profile_marks_homes_their_surroundings_and_room_for_fallen_empires() {
    let exporter = Exporter::of(&settings("stars=600 homes=12"));
    let (map, (scenario, _)) = (exporter.map(), stellaris(&exporter, MapFormat::PaintAGalaxy));
    let from_homes: Vec<_> = map.homes.iter().map(|home| jumps(600, &map.lanes, home.star)).collect();
    let (systems, mut zones) = (scenario.all("system"), 0.0);
    for system in &systems {
        let id = system.number("id") as usize;
        let (distance, home) = (0..12).map(|home| (from_homes[home][id], home)).min().unwrap();
        let weight = format!("value:painted_galaxy_spawn_weight|RANDOM_MODULO|10|RANDOM_VALUE|{}|", home % 10);
        assert_eq!(system.word("spawn_weight.add") == weight, distance == 0);
        assert_eq!(system.word("initializer") == "painted_galaxy_rl_basic", (1..=2).contains(&distance));
        if system.word("effect.set_star_flag") == "painted_galaxy_fe_spawn" {
            let Script::Word(flag) = system.all("effect")[0].all("set_star_flag")[1] else { panic!() };
            let has = |letter| f64::from(flag.rsplit('_').next().unwrap().contains(letter));
            let centre = system.position() + 50.0 * DVec2::new(has('w') - has('e'), has('s') - has('n')).normalize();
            assert!(systems.iter().all(|other| other.position().distance(centre) > 30.0));
            zones += 1.0;
        }
    }
    assert!(zones > 0.0 && zones == scenario.number("fallen_empire_max"));
}

#[test]
fn a_deep_crowded_map_is_flattened_spread_and_given_homes_with_a_note_for_each() {
    let exporter = Exporter::of(&settings("shape=Cluster stars=900 thickness=1 min_spacing=0"));
    let ((scenario, notes), (systems, more_notes)) =
        (stellaris(&exporter, MapFormat::Stellaris), endless_sky(&exporter));
    for notes in [notes, more_notes] {
        assert!(["flattened", "moved aside", "has 12 of its own"].iter().all(|note| notes.contains(note)), "{notes}");
    }
    let points: Vec<DVec2> = scenario.all("system").into_iter().map(Script::position).collect();
    assert!(points.len() == 900 && points.iter().all(|point| point.length() < 460.01));
    // Positions are written to a hundredth.
    assert!(pairs(&points).all(|(a, b)| a.distance(*b) > 4.98));
    assert!(pairs(&systems).all(|(a, b)| a.1.position.distance(b.1.position) > 19.98));
}

#[test]
fn an_endless_sky_plugin_links_both_ways_and_stays_clear_of_the_stock_map() {
    let exporter = Exporter::with_names("stars=200 homes=3", &AWKWARD_NAMES);
    let (map, (all, notes)) = (exporter.map(), endless_sky(&exporter));
    assert!(
        ["blanks: 3", "apostrophes: 1", "the same: 1", "ASCII: 2"].iter().all(|note| notes.contains(note)),
        "{notes}"
    );
    let ((door, _), systems) = (&all[0], &all[1..]);
    let by_name: HashMap<&String, &System> = all.iter().map(|(name, system)| (name, system)).collect();
    assert_eq!((door.as_str(), by_name.len(), systems[exporter.id_of("Sol")].0.as_str()), ("Sol", 217, "Sol "));
    assert!(all.iter().all(|(name, system)| system.links.iter().all(|link| by_name[link].links.contains(name))));
    assert_eq!(all.iter().map(|(_, system)| system.links.len()).sum::<usize>(), 2 * map.lanes.len() + 2);
    assert!(map.lanes.iter().all(|&[from, to]| systems[from as usize].1.links.contains(&systems[to as usize].0)));
    assert!(map.homes.iter().all(|home| systems[home.star as usize].1.objects.len() == 1));

    let at = |star: u32| systems[star as usize].1.position;
    assert!((0..216).all(|star| at(star).x <= -3000.0));
    let mut lengths: Vec<f64> = map.lanes.iter().map(|&[from, to]| at(from).distance(at(to))).collect();
    lengths.sort_by(f64::total_cmp);
    assert!((lengths[lengths.len() / 2] - 63.0).abs() < 1.0);
    // The last of the added stars is above the first, and to its right.
    let step = at(exporter.id_of("Sol") as u32) - at(exporter.id_of("=1+1") as u32);
    assert!(step.x > 0.0 && step.y < 0.0);
}

#[test]
fn markup_in_a_stellaris_name_is_replaced_with_a_note() {
    let (scenario, notes) = stellaris(&Exporter::with_names("stars=5 homes=2", &AWKWARD_NAMES), MapFormat::Stellaris);
    assert!(scenario.all("system").iter().any(|system| system.word("name") == "# } = { SKEYS (Root)"));
    assert!(notes.contains("S ( ) S L: 2 names"), "{notes}");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_name_stays_one_token(names in any_names()) {
        let exporter = Exporter::with_names("stars=3 regions=0 homes=3", &names);
        let ((scenario, _), (systems, _)) = (stellaris(&exporter, MapFormat::PaintAGalaxy), endless_sky(&exporter));
        let written: BTreeSet<String> = scenario.all("system").iter().map(|system| system.word("name").into()).collect();
        prop_assert_eq!(written, exporter.map().stars().iter().map(|star| blanked(&star.name)).collect());
        prop_assert_eq!(BTreeSet::from_iter(systems.iter().map(|(name, _)| name)).len(), names.len() + 4);
        for name in &names {
            let key = systems[1 + exporter.id_of(name)].0.replace('`', "'");
            prop_assert!(key.starts_with(&blanked(name).replace('`', "'")));
        }
    }
}
