//! The layout and the renderer put things where the map has them.

use ergosphere::export::{ImageSize, Picture, map::render_map};
use ergosphere::galaxy::layout::{Atlas, Highlights, Layer, Layout, Vista};
use ergosphere::render::{MapRenderer, Tile};
use ergosphere::scene::{ShippedPreset, Workspace};
use glam::{DVec3, Vec2};

use super::*;
use crate::support::GPU;

const SIZE: Vec2 = Vec2::new(800.0, 600.0);

fn atlas(settings: &Galaxy) -> Atlas {
    Atlas::new(settings.clone(), map_of(settings))
}

fn layout(changes: &str) -> Layout {
    let settings = settings(changes);
    Layout::new(&atlas(&settings), &settings, &Highlights::default(), SIZE, 100_000)
}

fn picture(settings: &Galaxy, width: u32, height: u32) -> Picture {
    let size = ImageSize::new(width, height).expect("the size is allowed");
    render_map(&GPU, &atlas(settings), settings, size, &Progress::default()).expect("the map renders")
}

fn pixel(picture: &Picture, point: Vec2) -> [u8; 3] {
    picture.pixels[point.y as usize * picture.size.x as usize + point.x as usize]
}

#[test]
fn the_camera_has_x_right_and_y_up_and_can_be_undone() {
    let plain = settings("stars=50");
    let camera = atlas(&plain).camera(&plain.view, SIZE);
    assert!(camera.project(DVec3::new(25_000.0, 50_000.0, 0.0)).distance(Vec2::new(539.5, 21.0)) < 0.01);

    let turned =
        settings("stars=50 count=3 thickness=0 view.tilt_deg=55 view.turn_deg=130 view.zoom=3 view.centre_x=0.4");
    let atlas = atlas(&turned);
    let camera = atlas.camera(&turned.view, SIZE);
    for (star, number) in atlas.map.stars().iter().zip(0..) {
        let (point, island) = (camera.project(star.position), &atlas.map.islands[star.galaxy as usize]);
        assert!(camera.unproject(point, island.centre, island).distance(star.position) < 0.1);
        assert_eq!(atlas.pick(&camera, point, 5.0), Some(number));
    }
}

#[test]
fn a_close_view_of_a_galaxy_hides_those_in_line_with_it() {
    let mut settings = settings("count=2 stars=100 thickness=1000");
    let atlas = atlas(&settings);
    let (centre, apart) = (atlas.map.islands[1].centre, atlas.map.islands[0].centre - atlas.map.islands[1].centre);
    settings.view.tilt_deg = apart.angle_between(DVec3::Z).to_degrees();
    settings.view.turn_deg = (-apart.x).atan2(-apart.y).to_degrees();
    for (scale, shown) in [(0.2, [true, true]), (1.0, [false, true])] {
        let camera = atlas.camera(&settings.view, SIZE);
        camera.aim(&mut settings.view, centre, scale * camera.scale_to_fit(50_000.0));
        assert_eq!(atlas.camera(&settings.view, SIZE).shown_galaxies(&atlas.map), shown);
    }
    assert_eq!(Layout::new(&atlas, &settings, &Highlights::default(), SIZE, 1000).sparks.len(), 100);
}

#[test]
fn labels_never_overlap_and_multiply_as_the_view_comes_closer() {
    let layouts = [1, 5].map(|zoom| layout(&format!("homes=6 layers.regions=true view.zoom={zoom}")));
    for layout in &layouts {
        let boxes: Vec<_> = layout.labels.iter().map(|label| label.bounds()).collect();
        assert!(pairs(&boxes).all(|(a, b)| a[0].cmpge(b[1]).any() || b[0].cmpge(a[1]).any()));
    }
    assert!(layouts[1].labels.len() > 2 * layouts[0].labels.len());
}

#[test]
fn each_layer_draws_and_the_scale_bar_is_as_long_as_it_says() {
    let bare =
        "homes=3 lanes.density=0.2 layers.lanes=false layers.labels=false layers.homes=false layers.scale_bar=false";
    let count = |layout: Layout| layout.marks.len() + layout.labels.len();
    assert_eq!(count(layout(bare)), 0);
    for layer in ["lanes", "labels", "regions", "homes", "chokepoints", "grid"] {
        assert!(count(layout(&format!("{bare} layers.{layer}=true"))) >= 3, "{layer}");
    }
    let with_bar = layout(&format!("{bare} layers.scale_bar=true"));
    assert_eq!(with_bar.labels[0].text, "20,000 ly");
    assert!((with_bar.marks[0].from.distance(with_bar.marks[0].to) - 0.4 * 279.0).abs() < 0.01);
}

#[test]
fn stars_are_drawn_in_their_places_and_colours() {
    for style in ["Chart", "Photograph"] {
        let settings = settings(&format!(
            "stars=40 view.style={style} view.glow=0 view.tilt_deg=30 layers.labels=false layers.lanes=false"
        ));
        let (picture, atlas) = (picture(&settings, 800, 600), atlas(&settings));
        for star in atlas.map.stars() {
            let point = atlas.camera(&settings.view, SIZE).project(star.position);
            let [red, green, blue] = pixel(&picture, point);
            assert!(green > 150, "{style}: {star:?}");
            let [red_fringe, _, blue_fringe] =
                if style == "Chart" { [red, green, blue] } else { pixel(&picture, point + 3.0) };
            assert!(
                (4500..9000).contains(&star.temperature_k) || (red_fringe > blue_fringe) == (star.temperature_k < 4500)
            );
        }
        assert!(pixel(&picture, Vec2::new(790.0, 10.0))[1] < 40);
    }
}

#[test]
fn a_large_tiled_picture_is_a_small_one_made_sharper() {
    let settings = settings("homes=4 layers.regions=true");
    let (small, large) = (picture(&settings, 960, 720), picture(&settings, 1920, 1440));
    let mean = |picture: &Picture, block: u32| {
        let side = picture.size.x / 24;
        let corner = glam::uvec2(block % 24, block / 24) * side;
        let greens =
            (0..side * side).map(|at| pixel(picture, (corner + glam::uvec2(at % side, at / side)).as_vec2())[1]);
        greens.map(f64::from).sum::<f64>() / f64::from(side * side)
    };
    let worst = (0..24 * 18).map(|block| (mean(&small, block) - mean(&large, block)).abs()).fold(0.0, f64::max);
    assert!(worst < 8.0, "{worst}");
}

#[test]
fn every_shape_ships_as_a_preset_that_shows_something() {
    let scenes: Vec<Scene> = ShippedPreset::all()
        .map(|preset| preset.scene())
        .filter(|scene| scene.workspace == Workspace::Galaxy)
        .collect();
    assert!(ergosphere::scene::Shape::ALL.iter().all(|&shape| scenes.iter().any(|scene| scene.galaxy.shape == shape)));
    for Scene { galaxy, .. } in &scenes {
        assert_eq!(map_of(galaxy).notices, [""; 0]);
        let lit = picture(galaxy, 320, 240).pixels.iter().filter(|pixel| pixel[1] > 50).count();
        assert!((1000..50_000).contains(&lit), "{:?}: {lit}", galaxy.shape);
    }
}

#[test]
fn a_large_map_shows_and_picks_what_a_look_at_every_star_would() {
    for changes in ["view.zoom=4 view.centre_x=0.4", "thickness=9000 view.zoom=9 view.tilt_deg=65 view.turn_deg=40"] {
        let settings = settings(&format!("stars=20000 view.style=Chart {changes}"));
        let (atlas, highlights) = (atlas(&settings), Highlights::default());
        let camera = atlas.camera(&settings.view, SIZE);
        let points: Vec<Vec2> = atlas.map.stars().iter().map(|star| camera.project(star.position)).collect();
        let all = Layout::new(&atlas, &settings, &highlights, SIZE, 20_000);
        let in_view: Vec<u32> = (0..20_000).filter(|&star| camera.sees(points[star as usize], 30.0)).collect();
        assert!((1000..10_000).contains(&in_view.len()) && all.stars == in_view, "{changes}");

        // Each lane with an end in the picture is drawn, in the order of the list.
        let is_inside = |star: &u32| camera.sees(points[*star as usize], 0.0);
        let mut drawn = all.marks.of(Layer::Lanes).iter();
        for lane in atlas.map.lanes.iter().filter(|lane| lane.iter().any(is_inside)) {
            let end = points[*lane.iter().find(|star| is_inside(star)).unwrap() as usize];
            assert!(drawn.any(|mark| mark.from.distance(end).min(mark.to.distance(end)) < 0.01), "{lane:?}");
        }

        // On a chart the brighter star has the wider dot.
        let few = Layout::new(&atlas, &settings, &highlights, SIZE, 300);
        let widths = |layout: &Layout| {
            let mut widths: Vec<f32> = layout.marks.of(Layer::Stars).iter().map(|mark| mark.width).collect();
            widths.sort_by(|a, b| b.total_cmp(a));
            widths
        };
        assert_eq!(widths(&few), widths(&all)[..300]);

        for pointer in (0..300).map(|step| (Vec2::new(0.618, 0.755) * step as f32).fract() * SIZE) {
            let distance = |star: &u32| points[*star as usize].distance(pointer);
            let nearest = (0..20_000).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            assert_eq!(atlas.pick(&camera, pointer, 12.0), nearest.filter(|star| distance(star) <= 12.0));
        }
    }
}

#[test]
fn the_processor_paints_crowds_of_stars_and_lanes_as_the_shaders_do() {
    for (changes, pixels_per_point) in
        [("view.glow=0", 1.0), ("view.glow=0", 5.0), ("view.style=Chart view.zoom=3", 1.5)]
    {
        let settings = settings(&format!("stars=30000 shape=Ellipsoid {changes}"));
        let atlas = atlas(&settings);
        let layout = Layout::new(&atlas, &settings, &Highlights::default(), SIZE, 30_000);
        let whole = Tile::whole((SIZE * pixels_per_point).as_uvec2());
        let tile = Tile { origin: (whole.size / 2).as_ivec2() - 101, size: glam::uvec2(300, 200), ..whole };
        let [painted, shaded] = [true, false].map(|paints_specks| {
            let mut renderer = MapRenderer::new(&GPU, &atlas.scenery);
            renderer.paints_specks = paints_specks;
            GPU.read::<[u8; 4]>(renderer.draw(&layout, pixels_per_point, tile)).unwrap().into_flattened()
        });
        let errors = || painted.iter().zip(&shaded).map(|(a, b)| f64::from(a.abs_diff(*b)));
        let (mean, worst) = (errors().sum::<f64>() / painted.len() as f64, errors().fold(0.0, f64::max));
        assert!(mean > 0.0 && mean < 1.0 && worst <= 8.0, "{changes} at {pixels_per_point}: {mean}, {worst}");
    }
}

#[test]
fn a_flat_maps_stars_keep_their_bearings_and_spread_over_the_sky() {
    for shape in ["Spiral", "Cluster"] {
        let atlas = atlas(&settings(&format!("stars=20000 shape={shape}")));
        // From halfway out, where there are stars all round.
        let viewpoint = atlas.map.stars().iter().map(|star| star.position).find(|at| at.length() < 25_000.0).unwrap();
        let others = atlas.map.stars().iter().filter(|star| star.position != viewpoint);
        let mut seen: Vec<_> = Vista::new(&atlas, viewpoint).stars().collect();
        for (seen, star) in seen.iter().zip(others) {
            let bearing = (star.position - viewpoint).truncate();
            assert!(seen.direction.truncate().normalize().distance(bearing.normalize()) < 1e-9);
        }
        seen.sort_by(|a, b| b.flux.total_cmp(&a.flux));
        for side in [-1.0, 1.0] {
            let far_from_the_plane = seen[..100].iter().filter(|star| side * star.direction.z > 0.1).count();
            assert!(far_from_the_plane >= 10, "{shape}: {far_from_the_plane}");
        }
    }
}
