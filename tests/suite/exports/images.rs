//! Stills in each format, read back by other decoders than wrote them where the crates allow.

use std::assert_matches;

use ergosphere::export::ImageFormat::{DeepPng, Exr, Jpeg, Png};
use ergosphere::export::{ExportError, ImageOptions, PendingStill};
use ergosphere::jobs::Progress;
use ergosphere::render::View;
use ergosphere::scene::Scene;

use super::{Desk, PLAIN, channels_of, largest_difference, names_in, options, plain, rgb};
use crate::support::{GPU, Light, binary, difference, run, scene};

/// What the viewport would show, drawn as one tile.
fn untiled(desk: &mut Desk, scene: &Scene, size: [u32; 2], samples: u32) -> Vec<u8> {
    let mut view = View::new(&GPU, size.into());
    (0..samples).for_each(|sample| desk.renderer.draw(&mut view, scene, sample));
    picture_of(&view)
}

fn picture_of(view: &View) -> Vec<u8> {
    GPU.read::<[u8; 4]>(view.canvas.picture()).unwrap().iter().flat_map(|texel| texel[..3].to_vec()).collect()
}

#[test]
fn each_format_holds_the_viewports_picture() {
    let (mut desk, scene, size) = (Desk::new(), plain("look.dither=false"), [97, 55]);
    let wanted = untiled(&mut desk, &scene, size, 2);
    assert_eq!(*rgb(desk.still(&scene, options(Png, size, 2))), wanted);

    let deep = image::open(desk.still(&scene, options(DeepPng, size, 2))).unwrap();
    let deep = deep.as_rgb16().unwrap();
    assert!(deep.iter().zip(&wanted).all(|(&deep, &byte)| deep.abs_diff(257 * u16::from(byte)) <= 130));
    assert!(deep.iter().collect::<std::collections::BTreeSet<_>>().len() > 2000);

    let errors = [100, 92, 20].map(|jpeg_quality| {
        difference(&rgb(desk.still(&scene, ImageOptions { jpeg_quality, ..options(Jpeg, size, 2) })), &wanted)
    });
    assert!(errors[0] < 1.0 && errors[1] < 4.0 && errors.is_sorted() && errors[2] > 4.0, "{errors:?}");
}

#[test]
fn an_exr_holds_the_linear_light_times_the_exposure() {
    let scene = plain("look.bloom=0 look.exposure=2");
    let channels = channels_of(Desk::new().still(&scene, options(Exr, [97, 155], 1)));
    assert!(channels.keys().eq(["B", "G", "R"]) && channels["R"].iter().any(|&red| red > 8.0));
    for (index, light) in Light::of(&scene, 97, 155).pixels.iter().enumerate() {
        for (name, wanted) in ["R", "G", "B"].into_iter().zip((4.0 * light).to_array()) {
            assert!((channels[name][index] - wanted).abs() <= 1e-3 * wanted + 1e-6, "{name} of {index}");
        }
    }
}

#[test]
fn a_large_image_takes_the_same_glow_from_its_miniature() {
    let (mut desk, size) = (Desk::new(), [2050, 2049]);
    let scene = scene("particles.count=500 look.bloom=0.5");
    let (tiled, wanted) = (rgb(desk.still(&scene, options(Png, size, 1))), untiled(&mut desk, &scene, size, 1));
    let (mean, largest) = (difference(&tiled, &wanted), largest_difference(&tiled, &wanted));
    // A coarser picture of the filaments is a few percent dimmer, and this is four times the usual bloom.
    assert!(mean < 1.0 && largest <= 8, "{mean} {largest}");
}

#[test]
fn a_tiled_image_equals_an_untiled_one() {
    let mut desk = Desk::new();
    // A side of more than 4096 pixels is tiled, however short the other is.
    for (size, samples, settings) in [([4101, 45], 1, "camera.fov_deg=0.8"), ([45, 4101], 4, "camera.roll_deg=60")] {
        let scene = scene(&format!("particles.count=500 look.bloom=0.5 {settings}"));
        let tiled = rgb(desk.still(&scene, options(Png, size, samples)));
        assert!(largest_difference(&tiled, &untiled(&mut desk, &scene, size, samples)) <= 1, "{size:?}");
        assert!(tiled.iter().any(|&channel| channel > 150));
    }
}

#[test]
fn layers_sum_to_the_image_and_each_holds_its_own_light() {
    let mut desk = Desk::new();
    let mut layers = |scene: &Scene, size| {
        channels_of(desk.still(scene, ImageOptions { has_layers: true, ..options(Exr, size, 2) }))
    };
    let full = plain("particles.count=300 jets.enabled=true look.saturation=0.7");
    for size in [[96, 54], [8, 4100]] {
        let channels = layers(&full, size);
        assert_eq!(channels.len(), 15);
        for letter in ["R", "G", "B"] {
            let parts = ["disk", "sky", "particles", "bloom"].map(|layer| &channels[&format!("{layer}.{letter}")]);
            for (index, whole) in channels[letter].iter().enumerate() {
                let sum: f32 = parts.iter().map(|part| part[index]).sum();
                assert!((sum - whole).abs() <= 2e-3 * whole + 1e-6, "{letter} of {index}: {sum} against {whole}");
            }
        }
    }
    let switches = [
        ("disk.G", "disk.enabled=false jets.enabled=false"),
        ("sky.G", "sky.source=Black"),
        ("particles.G", "particles.count=0"),
        ("bloom.G", "look.bloom=0"),
    ];
    for (dark_layer, settings) in switches {
        let mut scene = full.clone();
        settings.split(' ').for_each(|setting| scene.set(setting).unwrap());
        let channels = layers(&scene, [96, 54]);
        for (layer, _) in switches {
            assert_eq!(
                channels[layer].iter().all(|&light| light == 0.0),
                layer == dark_layer,
                "{layer} with {settings}"
            );
        }
    }
}

#[test]
fn the_shadow_alone_is_opaque_and_of_the_textbook_size() {
    let scene = plain("disk.enabled=false hole.spin=0 camera.distance=1000 camera.fov_deg=1");
    let path = |desk: &mut Desk| desk.still(&scene, ImageOptions { is_transparent: true, ..options(Png, [96, 96], 8) });
    let picture = image::open(path(&mut Desk::new())).unwrap().into_rgba8();
    assert_eq!((picture[(48, 48)].0, picture[(2, 2)].0), ([0, 0, 0, 255], [0; 4]));
    let area: f64 = picture.pixels().map(|pixel| f64::from(pixel[3]) / 255.0).sum();
    let radius = 27f64.sqrt() / 1000.0 * 48.0 / 0.5f64.to_radians().tan();
    assert!((area / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.01, "{area}");
}

#[test]
fn a_transparent_exr_over_the_sky_is_the_opaque_image() {
    let (mut desk, opaque) = (Desk::new(), options(Exr, [96, 54], 1));
    let settings = "look.bloom=0 disk.opacity=0.5 particles.count=300";
    let front = channels_of(desk.still(&plain(settings), ImageOptions { is_transparent: true, ..opaque }));
    let sky = channels_of(desk.still(&plain("look.bloom=0 disk.opacity=0 disk.brightness=0"), opaque));
    let whole = channels_of(desk.still(&plain(settings), opaque));
    assert!(front["A"].iter().filter(|alpha| (0.3..0.7).contains(*alpha)).count() > 200);
    for (index, wanted) in whole["B"].iter().enumerate() {
        let composed = front["B"][index] + (1.0 - front["A"][index]) * sky["B"][index];
        assert!((composed - wanted).abs() <= 3e-3 * wanted + 1e-4, "{index}: {composed} against {wanted}");
    }
}

#[test]
fn a_transparent_png_over_black_keeps_its_glow() {
    let (mut desk, opaque) = (Desk::new(), options(Png, [96, 54], 1));
    let wanted = rgb(desk.still(&plain("look.dither=false sky.source=Black"), opaque));
    for format in [Png, DeepPng] {
        let path = desk.still(&plain("look.dither=false"), ImageOptions { is_transparent: true, format, ..opaque });
        let picture = image::open(path).unwrap().into_rgba32f();
        let over_black = picture
            .pixels()
            .flat_map(|pixel| [0, 1, 2].map(|channel| (255.0 * pixel[channel] * pixel[3]).round() as u8));
        assert!(largest_difference(&over_black.collect::<Vec<_>>(), &wanted) <= 1);
        // Above the disk there is only glow, which fades away from it.
        let [far, near] = [0, 8].map(|y| picture[(48, y)][3]);
        assert!(0.0 < far && far < near && near < 0.5, "{far}, {near}");
    }
}

#[test]
fn a_cancelled_export_leaves_the_old_file() {
    let mut desk = Desk::new();
    let path = desk.path("old");
    std::fs::write(&path, "precious").unwrap();
    for format in [Png, Jpeg, Exr] {
        // It would take minutes.
        let (options, progress) = (options(format, [16, 4100], 4096), Progress::default());
        let outcome = std::thread::scope(|scope| {
            let export = scope.spawn(|| {
                PendingStill::open(&plain("").camera, &options, &path)?.write(&mut desk.renderer, &plain(""), &progress)
            });
            while progress.fraction() == 0.0 && !export.is_finished() {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            progress.cancel();
            export.join().unwrap()
        });
        assert_matches!(outcome, Err(ExportError::Cancelled(_)));
    }
    assert_eq!((std::fs::read_to_string(path).unwrap(), names_in(desk.folder.path()).len()), ("precious".into(), 1));
}

#[test]
fn render_takes_its_format_from_the_name_and_the_flags() {
    let desk = Desk::new();
    let render = format!("render --size 32x18 --samples 1 --set {}", PLAIN.replace(' ', " --set "));
    for output in ["a.JPEG", "a.exr --layers --transparent"] {
        assert_eq!(run(desk.folder.path(), &format!("{render} -o {output}")).code, 0);
    }
    assert!(std::fs::read(desk.path("a.JPEG")).unwrap().starts_with(&[0xff, 0xd8]));
    assert_eq!(channels_of(desk.path("a.exr")).len(), 16);
    let piped =
        binary(desk.folder.path()).args(format!("{render} -o - --depth 16 --alpha").split(' ')).output().unwrap();
    assert_eq!(image::load_from_memory(&piped.stdout).unwrap().as_rgba16().unwrap().dimensions(), (32, 18));
}

#[test]
fn options_that_do_not_go_together_are_refused_before_any_work() {
    let desk = Desk::new();
    let faults = [
        ("render -o a.jpg --transparent", "JPEG cannot be transparent"),
        ("render -o a.png --layers", "only an EXR"),
        ("render -o a.jpg --depth 16", "a JPEG 8"),
        ("render -o a.jpg --quality 0", "1..=100"),
        ("render -o a.png --shutter 1 --samples 1", "at least 2 samples"),
        ("render -o a.png --shutter NaN", "from 0 to 3600"),
        ("render -o a.exr --passes a.exr", "a file each"),
        ("animate -o a.png", "####"),
        ("animate -o #-#.png", "one run of #"),
        ("animate -o ##.jpg", "clip.gif"),
        ("animate -o nowhere/a.gif", "nowhere/a.gif"),
        ("animate -o a.gif --fps 60", "at most 50"),
        ("animate -o a.gif --fps 0", "from 1 to 240"),
        ("animate -o a.mp4 --transparent", "opaque"),
        ("animate -o f/##.png --frames 10 --range 5-10", "0-9"),
        ("animate -o f/##.png --range 5-2", "5-2"),
        ("animate -o a.gif --frames 3 --loop", "lasts 0.100 s"),
    ];
    for (arguments, phrase) in faults {
        // Without an adapter, any work would end in another failure.
        let done =
            crate::support::finish(binary(desk.folder.path()).env("WGPU_BACKEND", "gl").args(arguments.split(' ')));
        assert!(done.code == 2 && done.stderr.contains(phrase), "{arguments}: {done:?}");
    }
    assert!(names_in(desk.folder.path()).is_empty());
}

#[test]
fn every_tile_blurs_the_same_moments() {
    let scene = plain(
        "sky.source=Black disk.enabled=false particles.count=300 particles.size=10 look.bloom=0 camera.fov_deg=6",
    );
    let (mut desk, size) = (Desk::new(), [4104, 96]);
    let tiled = rgb(desk.still(&scene, ImageOptions { shutter_seconds: 0.5, ..options(Png, size, 2) }));
    let mut view = View::new(&GPU, size.into());
    (0..2).for_each(|sample| desk.renderer.draw(&mut view, &scene.at(0.25 * f64::from(sample)), sample));
    assert!(largest_difference(&tiled, &picture_of(&view)) <= 2);
    assert!(largest_difference(&tiled, &untiled(&mut desk, &scene, size, 2)) > 30);
}
