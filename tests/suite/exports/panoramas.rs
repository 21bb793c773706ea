//! Cube maps, 360 pictures, and the star map as a sky.

use std::f64::consts::{PI, TAU};

use ergosphere::export::{ImageFormat, PendingStill, Skies};
use ergosphere::jobs::Progress;
use ergosphere::physics::blackbody;
use glam::{DVec3, UVec2, Vec2};
use image::RgbImage;

use super::{Desk, options};
use crate::support::{GPU, Light, run, scene};

/// The mean difference of two lines of pixels, out of 255.
fn gap(a: &[[u8; 3]], b: &[[u8; 3]]) -> f64 {
    crate::support::difference(a.as_flattened(), b.as_flattened())
}

/// The line of a face that is `depth` pixels in from a side, running clockwise around the face.
fn line(face: &RgbImage, side: char, depth: u32) -> Vec<[u8; 3]> {
    let (last_x, last_y) = (face.width() - 1, face.height() - 1);
    let at = |along: u32| match side {
        'N' => (along, depth),
        'E' => (last_x - depth, along),
        'S' => (last_x - along, last_y - depth),
        _ => (depth, last_y - along),
    };
    (0..face.height()).map(|along| face[at(along)].0).collect()
}

/// The step across a border must be no larger than those from one line to the next beside it.
fn assert_seamless(name: &str, (a, a_side): (&RgbImage, char), (b, b_side): (&RgbImage, char)) {
    let facing: Vec<_> = line(b, b_side, 0).into_iter().rev().collect();
    let step = |(face, side), depth| gap(&line(face, side, depth), &line(face, side, depth + 1));
    let beside = (0..6).flat_map(|depth| [step((a, a_side), depth), step((b, b_side), depth)]).fold(0.0, f64::max);
    let across = gap(&line(a, a_side, 0), &facing);
    assert!(across <= 1.3 * beside + 0.1, "{name}: {across} across, and up to {beside} beside");
}

/// The hole lies on a corner of the cube, in a strong glow.
const ON_A_CORNER: &str = "camera.distance=24 camera.yaw_deg=45 camera.pitch_deg=-30 look.bloom=0.6 look.dither=false sky.stars=30 particles.count=0";

#[test]
fn a_cube_maps_faces_meet_at_all_twelve_edges() {
    // Stars would hide a step in the glow.
    ["", "sky.source=Black"].into_iter().for_each(assert_faces_meet);
}

fn assert_faces_meet(settings: &str) {
    let (mut desk, scene) = (Desk::new(), scene(&format!("{ON_A_CORNER} camera.projection=Cubemap {settings}")));
    let pending =
        PendingStill::open(&scene.camera, &options(ImageFormat::Png, [160, 160], 2), &desk.path("sky.v2.png")).unwrap();
    pending.write(&mut desk.renderer, &scene, &Progress::default()).unwrap();
    let face = |name: &str| image::open(desk.path(&format!("sky.v2_{name}.png"))).unwrap().to_rgb8();
    for edge in [
        "pzE pxW", "pxE nzW", "nzE nxW", "nxE pzW", "pzN pyS", "pxN pyE", "nzN pyN", "nxN pyW", "pzS nyN", "pxS nyE",
        "nzS nyS", "nxS nyW",
    ] {
        let side = |at: usize| edge.as_bytes()[at].into();
        assert_seamless(edge, (&face(&edge[..2]), side(2)), (&face(&edge[4..6]), side(6)));
    }
    assert_eq!(std::fs::read_dir(desk.folder.path()).unwrap().count(), 6);
}

#[test]
fn a_360_picture_wraps_around_and_a_dome_has_black_corners() {
    let folder = tempfile::tempdir().unwrap();
    let rendered = |settings: &str, size: &str| {
        let sets: Vec<String> =
            format!("{ON_A_CORNER} {settings}").split(' ').map(|setting| format!("--set {setting}")).collect();
        let done = run(folder.path(), &format!("render -o out.png --samples 1 --size {size} {}", sets.join(" ")));
        assert_eq!(done.code, 0, "{done:?}");
        image::open(folder.path().join("out.png")).unwrap().to_rgb8()
    };
    let panorama = rendered("camera.projection=Equirectangular camera.yaw_deg=165", "400x200");
    assert_seamless("the back", (&panorama, 'E'), (&panorama, 'W'));
    let dome = rendered("camera.projection=Fisheye", "128x128");
    assert!(dome[(10, 10)].0 == [0; 3] && dome[(30, 30)].0 != [0; 3]);

    let refused = run(folder.path(), "render -o cube.png --size 64x32 --set camera.projection=Cubemap");
    assert!(refused.code == 2 && refused.stderr.contains("must be square"), "{refused:?}");
}

#[test]
fn a_cancelled_cube_map_leaves_every_face_as_it_was() {
    let (mut desk, scene) = (Desk::new(), scene(&format!("{ON_A_CORNER} camera.projection=Cubemap")));
    std::fs::write(desk.path("sky_px.png"), "old").unwrap();
    let pending =
        PendingStill::open(&scene.camera, &options(ImageFormat::Png, [64, 64], 40), &desk.path("sky.png")).unwrap();
    let progress = Progress::default();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while progress.fraction() < 0.3 {
                std::thread::yield_now();
            }
            progress.cancel();
        });
        assert!(pending.write(&mut desk.renderer, &scene, &progress).is_err());
    });
    assert_eq!(std::fs::read(desk.path("sky_px.png")).unwrap(), b"old");
    assert_eq!(std::fs::read_dir(desk.folder.path()).unwrap().count(), 1);
}

const MAP: &str =
    "galaxy.stars=60 galaxy.shape=Cluster galaxy.thickness=80000 galaxy.homes=2 sky.milky_way=0 sky.field_stars=0";

/// The exported map's stars: position and temperature.
fn exported_map(folder: &std::path::Path) -> (Vec<(DVec3, f64)>, Vec<u64>) {
    assert_eq!(run(folder, &format!("galaxy -o map.json --set {}", MAP.replace(' ', " --set "))).code, 0);
    let map: serde_json::Value = serde_json::from_slice(&std::fs::read(folder.join("map.json")).unwrap()).unwrap();
    let star = |star: &serde_json::Value| {
        (serde_json::from_value(star["position"].clone()).unwrap(), star["temperature_k"].as_f64().unwrap())
    };
    (map["stars"].as_array().unwrap().iter().map(star).collect(), serde_json::from_value(map["homes"].clone()).unwrap())
}

/// Where a direction of the map lies in a 360 picture that has +x in front and +z up.
fn point_of(direction: DVec3, size: UVec2) -> Vec2 {
    let share = [0.5 - direction.y.atan2(direction.x) / TAU, 0.5 - direction.z.asin() / PI];
    (glam::DVec2::from(share) * size.as_dvec2()).as_vec2()
}

#[test]
fn the_galaxys_stars_have_their_true_directions_brightness_and_colour() {
    const SIZE: UVec2 = UVec2::new(1024, 512);
    let (stars, _) = exported_map(tempfile::tempdir().unwrap().path());
    let camera = "hole.kind=None camera.projection=Equirectangular camera.inclination_deg=90";
    let scene = scene(&format!("{MAP} {camera} sky.source=Galaxy sky.viewpoint=Star sky.star=7 sky.stars=100"));
    let light =
        Light::drawn_by(&mut Skies::load(&scene, &Progress::default()).unwrap().renderer(&GPU), &scene, SIZE.x, SIZE.y);

    // A main-sequence star's radius is taken to be in proportion to its temperature.
    let others = stars.iter().filter(|(position, _)| *position != stars[7].0);
    let mut seen: Vec<(DVec3, f64, f64)> = others
        .map(|&(position, heat)| {
            let (direction, distance) = (position - stars[7].0).normalize_and_length();
            (direction, heat * heat * blackbody::xyz(heat).y / (distance * distance), heat)
        })
        .collect();
    seen.sort_by(|a, b| b.1.total_cmp(&a.1));
    let is_alone = |star: &&(DVec3, f64, f64)| {
        let point = point_of(star.0, SIZE);
        star.0.z.abs() < 0.9
            && (8.0..1016.0).contains(&point.x)
            && seen.iter().filter(|other| point_of(other.0, SIZE).distance(point) < 12.0).count() == 1
    };
    // The very brightest are dimmed, so that they do not flood the picture.
    let measured = seen[3..20].iter().filter(is_alone).map(|&(direction, flux, heat)| {
        let point = point_of(direction, SIZE);
        let near = || light.luminances().filter(move |(centre, _)| centre.distance(point) < 6.0);
        let total: f32 = near().map(|(_, luminance)| luminance).sum();
        let centroid = near().map(|(centre, luminance)| centre * luminance).sum::<Vec2>() / total;
        let colour = light.at(point.x as u32, point.y as u32).as_dvec3().normalize();
        assert!(
            centroid.distance(point) < 0.25 && colour.distance(blackbody::colour(heat).normalize()) < 0.02,
            "{direction}"
        );
        f64::from(total) * direction.truncate().length() / flux
    });
    let gains: Vec<f64> = measured.collect();
    assert!(gains.len() >= 8 && gains.iter().all(|gain| (gain / gains[0] - 1.0).abs() < 0.05), "{gains:?}");
}

#[test]
fn one_command_writes_a_skybox_for_each_home_or_listed_star() {
    let folder = tempfile::tempdir().unwrap();
    let (_, homes) = exported_map(folder.path());
    assert_eq!(run(folder.path(), "skyboxes map.json -o sky.png --size 32x32 --samples 1").code, 0);
    let mut wanted: Vec<String> = homes
        .iter()
        .flat_map(|home| ["px", "nx", "py", "ny", "pz", "nz"].map(|face| format!("sky-{home}_{face}.png")))
        .collect();
    wanted.push("map.json".into());
    assert!(
        wanted.iter().all(|name| folder.path().join(name).is_file())
            && std::fs::read_dir(folder.path()).unwrap().count() == 13
    );

    let panorama = "--set camera.projection=Equirectangular --set sky.stars=100 --size 256x128 --samples 1";
    assert_eq!(run(folder.path(), &format!("skyboxes map.json -o all.png --stars 7,9 {panorama}")).code, 0);
    let plain = "--set hole.kind=None --set camera.inclination_deg=90 --set sky.source=Galaxy --set sky.viewpoint=Star --set sky.star=9";
    assert_eq!(run(folder.path(), &format!("render map.json -o one.png {panorama} {plain}")).code, 0);
    let [seventh, ninth, rendered] =
        ["all-7.png", "all-9.png", "one.png"].map(|name| image::open(folder.path().join(name)).unwrap().to_rgb8());
    assert!(ninth == rendered && ninth != seventh);

    for (arguments, cause) in [
        ("--stars 3,60", "there is no star 60"),
        ("--set galaxy.homes=0", "has no homes"),
        ("--transparent", "would be empty"),
    ] {
        let refused = run(folder.path(), &format!("skyboxes map.json -o no.png {arguments}"));
        assert!(
            refused.code == 2 && refused.stderr.contains(cause) && !folder.path().join("no-3_px.png").exists(),
            "{refused:?}"
        );
    }
}
