//! GIF and MP4.

use ergosphere::export::Clip;
use ergosphere::export::ClipFormat::{Frames, Gif};

use super::{Desk, plain, rgb, small_clip};
use crate::support::difference;

#[test]
fn a_gif_repeats_keeps_time_and_follows_a_change_of_colours() {
    let (mut desk, mut scene) = (Desk::new(), plain(""));
    scene.animation.tracks.set("disk.temperature_k", 0.1, 2000.0);
    scene.animation.tracks.set("disk.temperature_k", 0.13, 30_000.0);
    desk.clip(&scene, &small_clip(Gif, 6), "a.gif").unwrap();
    desk.clip(&scene, &Clip { format: Frames, ..small_clip(Gif, 6) }, "#.png").unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::fs::File::open(desk.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert!(frames.iter().map(|frame| frame.delay).eq([3, 4, 3, 3, 4, 3]));
    assert!(frames[0].palette == frames[1].palette && frames[0].palette != frames[5].palette);
    for (number, frame) in frames.iter().enumerate() {
        let colours: Vec<u8> = frame.buffer.chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect();
        let error = difference(&colours, &rgb(desk.path(&format!("{number}.png"))));
        assert!(error < 3.0, "{number}: {error}");
    }
}

/// Runs `animate` with a PATH that holds only this stand-in for ffmpeg, if any.
#[cfg(unix)]
fn animate_with(desk: &Desk, script: Option<&str>, arguments: &str) -> crate::support::Run {
    use std::os::unix::fs::PermissionsExt;
    let tools = tempfile::tempdir().unwrap();
    if let Some(script) = script {
        let ffmpeg = tools.path().join("ffmpeg");
        std::fs::write(&ffmpeg, format!("#!/bin/sh\nPATH=/bin:/usr/bin\n[ $1 = -version ] && exit\n{script}")).unwrap();
        std::fs::set_permissions(ffmpeg, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let arguments = format!("animate --set {} --samples 1 {arguments}", super::PLAIN.replace(' ', " --set "));
    let mut command = crate::support::binary(desk.folder.path());
    let done = crate::support::finish(
        command.env("PATH", tools.path()).env("TMPDIR", tools.path()).args(arguments.split(' ')),
    );
    assert!(super::names_in(tools.path()).iter().all(|name| name == "ffmpeg"), "scratch files were left");
    done
}

#[test]
#[cfg(unix)]
fn ffmpeg_is_given_the_frames_at_an_even_size_and_with_colour_tags() {
    let mut desk = Desk::new();
    let script = "echo \"$@\" > arguments; for last; do :; done; cat > \"$last\"";
    let done = animate_with(&desk, Some(script), "--output=-y.mp4 --size 63x35 --frames 3 --fps 29.97");
    assert!(done.code == 0 && done.stderr.contains("64x36"), "{done:?}");

    let arguments = std::fs::read_to_string(desk.path("arguments")).unwrap();
    let wanted =
        ["-pix_fmt rgba -video_size 64x36 -framerate 29.97", "out_color_matrix=bt709", "colorspace=bt709", "yuv420p"];
    assert!(wanted.iter().all(|words| arguments.contains(words)) && !arguments.contains("-y.mp4"), "{arguments}");
    desk.clip(&plain(""), &Clip { fps: 29.97, ..small_clip(Frames, 3) }, "#.png").unwrap();
    let frames =
        (0..3).flat_map(|number| image::open(desk.path(&format!("{number}.png"))).unwrap().into_rgba8().into_raw());
    assert!(frames.eq(std::fs::read(desk.path("-y.mp4")).unwrap()));
}

#[test]
#[cfg(unix)]
fn a_missing_or_failing_ffmpeg_is_reported_and_spares_the_old_file() {
    let desk = Desk::new();
    std::fs::write(desk.path("a.mp4"), "precious").unwrap();
    let faults = [
        (None, "", "apt install ffmpeg"),
        (Some("echo Unknown encoder libx264 >&2; exit 1"), "", "Unknown encoder libx264"),
        (Some("cat > /dev/null; echo No space left >&2; exit 1"), " --frames 1", "No space left"),
    ];
    for (script, length, phrase) in faults {
        let done = animate_with(&desk, script, &format!("-o a.mp4 --size 64x36{length}"));
        assert!(done.code == 1 && done.stderr.contains(phrase), "{done:?}");
    }
    assert_eq!(
        (std::fs::read_to_string(desk.path("a.mp4")).unwrap(), super::names_in(desk.folder.path()).len()),
        ("precious".into(), 1)
    );
}
