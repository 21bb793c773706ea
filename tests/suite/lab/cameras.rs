//! Turned, moving and panoramic cameras.

use std::f64::consts::{PI, TAU};

use ergosphere::physics::{Geometry, trace_point};
use ergosphere::render::{Renderer, Sight, View};
use glam::{DVec3, UVec2};

use super::{sights, sweep};
use crate::rays::assert_within_a_quarter_pixel;
use crate::support::{GPU, closest_gap, scene};

fn direction_of(sight: Sight) -> DVec3 {
    let Sight::Sky { direction, .. } = sight else { panic!("{sight:?}") };
    direction
}

#[test]
fn any_camera_holds_within_a_quarter_pixel() {
    for settings in [
        "camera.yaw_deg=15 camera.pitch_deg=-8 camera.roll_deg=30",
        "camera.yaw_deg=180 camera.distance=1.6 hole.spin=0.95 camera.fov_deg=140",
        "camera.yaw_deg=120 camera.distance=1.5 hole.spin=0.95 camera.inclination_deg=0 camera.fov_deg=140",
        "camera.motion=Falling camera.distance=2.2 hole.spin=0.9 camera.fov_deg=140",
        "camera.motion=Orbiting camera.distance=8 camera.fov_deg=120",
        "camera.projection=Equirectangular camera.distance=12",
        "camera.projection=Fisheye camera.distance=12 camera.pitch_deg=40 camera.dome_deg=220",
        "camera.projection=Cubemap camera.distance=9 camera.yaw_deg=30",
    ] {
        assert_within_a_quarter_pixel(settings, UVec2::new(640, 480), 150);
    }
}

#[test]
fn an_orbiting_camera_sees_the_aberration_and_doppler_shift_of_its_speed() {
    // At radius 6 it moves at half the speed of light, to the right.
    let speed: f64 = 0.5;
    for (angle, sight) in sweep("lensing.strength=0 camera.motion=Orbiting camera.distance=6 camera.yaw_deg=90", 1.2) {
        let Sight::Sky { direction, shift } = sight else { panic!("{sight:?}") };
        assert!((direction.y - (angle.cos() - speed) / (1.0 - speed * angle.cos())).abs() < 2e-4, "{angle}");
        assert!((shift - (1.0 - speed * speed).sqrt() / (1.0 - speed * angle.cos())).abs() < 1e-3, "{angle}");
    }
}

#[test]
fn a_falling_camera_sees_the_textbook_sky() {
    for radius in [20.0, 4.0, 2.1] {
        let speed = f64::sqrt(2.0 / radius);
        let settings = format!("camera.motion=Falling camera.distance={radius}");
        let Sight::Sky { shift, .. } = sights(&format!("{settings} camera.yaw_deg=180"), 1, 1)[0] else {
            panic!("no sky behind")
        };
        assert!((shift * (1.0 + speed) - 1.0).abs() < 1e-3, "{radius}: {shift}");

        let at_rest = (1.0 - 27.0 * (1.0 - 2.0 / radius) / (radius * radius)).sqrt().copysign(radius - 3.0);
        let edge = ((at_rest + speed) / (1.0 + speed * at_rest)).acos();
        let row = sweep(&settings, 0.9);
        let first_sky = row.iter().position(|(_, sight)| *sight != Sight::Horizon).unwrap();
        assert!(row[first_sky - 1].0 < edge + 1e-4 && edge - 1e-4 < row[first_sky].0, "{radius}: {edge}");
    }
}

#[test]
fn an_equirectangular_picture_is_longitude_and_latitude() {
    for (index, sight) in (0..).zip(sights("hole.kind=None camera.projection=Equirectangular", 128, 64)) {
        let (longitude, latitude) =
            (TAU * (f64::from(index % 128) - 63.5) / 128.0, PI * (31.5 - f64::from(index / 128)) / 64.0);
        let wanted = DVec3::new(-latitude.cos() * longitude.cos(), latitude.cos() * longitude.sin(), latitude.sin());
        assert!(direction_of(sight).distance(wanted) < 0.1 * TAU / 128.0, "pixel {index}");
    }
}

#[test]
fn a_dome_master_is_equidistant_and_black_outside_its_circle() {
    for (index, sight) in (0..).zip(sights("hole.kind=None camera.projection=Fisheye", 100, 100)) {
        let share = (f64::from(index % 100) - 49.5).hypot(f64::from(index / 100) - 49.5) / 50.0;
        match sight {
            Sight::Horizon => assert!(share > 1.0),
            sight => assert!(
                share < 1.0 && ((-direction_of(sight).x).acos() - share * PI / 2.0).abs() < 0.003,
                "pixel {index}"
            ),
        }
    }
}

#[test]
fn cube_faces_follow_the_convention_of_opengl_and_direct3d() {
    // The specifications' table, for a texel at (s, t) from -1 to 1, with t downwards. X is right, Y up and Z forward.
    type Face = (&'static str, fn(f64, f64) -> [f64; 3]);
    let faces: [Face; 6] = [
        ("Right", |s, t| [1.0, -t, -s]),
        ("Left", |s, t| [-1.0, -t, s]),
        ("Up", |s, t| [s, 1.0, t]),
        ("Down", |s, t| [s, -1.0, -t]),
        ("Front", |s, t| [s, -t, 1.0]),
        ("Back", |s, t| [-s, -t, -1.0]),
    ];
    let cross = sights("hole.kind=None camera.projection=Cubemap", 128, 96);
    for ((face, towards), (column, row)) in faces.into_iter().zip([(2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1)]) {
        for (index, sight) in
            (0..).zip(sights(&format!("hole.kind=None camera.projection=Cubemap camera.cube_face={face}"), 32, 32))
        {
            let [right, up, forward] =
                towards((f64::from(index % 32) - 15.5) / 16.0, (f64::from(index / 32) - 15.5) / 16.0);
            let wanted = DVec3::new(-forward, right, up).normalize();
            let on_cross = cross[(32 * row + index as usize / 32) * 128 + 32 * column + index as usize % 32];
            assert!(
                direction_of(sight).distance(wanted) < 0.005 && direction_of(on_cross).distance(wanted) < 0.005,
                "{face} {index}"
            );
        }
    }
}

#[test]
fn particles_show_where_their_rays_come_from_under_any_camera_and_model() {
    const SIZE: UVec2 = UVec2::new(480, 360);
    for settings in [
        "camera.projection=Equirectangular camera.yaw_deg=160",
        "camera.projection=Cubemap camera.yaw_deg=40 camera.pitch_deg=40",
        "camera.projection=Fisheye camera.motion=Orbiting",
        "lensing.model=Newtonian",
        "lensing.model=PaczynskiWiita",
        "lensing.model=ScreenWarp",
    ] {
        let scene = scene(&format!("particles.count=64 hole.spin=0 disk.enabled=false camera.fov_deg=80 {settings}"));
        let (geometry, mut renderer, mut view) = (Geometry::of(&scene), Renderer::new(&GPU), View::new(&GPU, SIZE));
        renderer.draw(&mut view, &scene, 0);
        let particles = renderer.swarm().unwrap().start_census(&GPU).wait().unwrap().particles;
        let images = view.canvas.particles().unwrap().read_images(&GPU).unwrap();
        let mut checked = [0, 0];
        for (order, images) in images.iter().enumerate() {
            for (particle, image) in
                particles.iter().zip(images).filter_map(|(particle, image)| Some((particle, (*image)?)))
            {
                let miss = |offset: glam::DVec2| {
                    let path = trace_point(&geometry, image.point.as_dvec2() + offset, SIZE)?.path;
                    closest_gap(&path, particle.position)
                };
                let misses = [glam::DVec2::ZERO, glam::DVec2::X, glam::DVec2::Y].map(miss);
                let [Some(here), Some(right), Some(below)] = misses else { continue };
                let pixel = right.distance(here).max(below.distance(here));
                assert!(
                    here.length() < 1.5 * pixel,
                    "{settings}: image {order} of {} misses by {here}",
                    particle.position
                );
                checked[order] += 1;
            }
        }
        assert!(checked.iter().all(|&count| count >= 25), "{settings}: {checked:?}");
    }
}
