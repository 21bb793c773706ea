//! H.264 in an MP4, through the user's ffmpeg.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::process::{Command, Stdio};

use glam::UVec2;

use crate::export::ExportError;

/// Left alone, ffmpeg converts with the BT.601 matrix and tags nothing, and players then guess other colours.
const OUTPUT_ARGUMENTS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -c:v libx264 -crf 16 -movflags +faststart+write_colr";

pub fn find_ffmpeg() -> Result<(), ExportError> {
    Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output().map(drop).map_err(|_| ExportError::NoFfmpeg)
}

/// Both sides of `size` must be even.
pub fn encode(mut writer: impl Write, texels: &mut dyn Read, size: UVec2, frames: usize, fps: f64) -> io::Result<()> {
    // ffmpeg works in a scratch folder. It never sees the user's path, which it might take for an option or a URL.
    let scratch = tempfile::Builder::new().prefix("ergosphere-").tempdir()?;
    let (movie, log) = (std::path::absolute(scratch.path().join("clip.mp4"))?, scratch.path().join("log"));
    let input = format!("-v error -f rawvideo -pix_fmt rgba -video_size {}x{} -framerate {fps} -i -", size.x, size.y);
    let mut ffmpeg = Command::new("ffmpeg")
        .args(input.split(' ').chain(OUTPUT_ARGUMENTS.split(' ')))
        .arg(&movie)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(&log)?)
        .spawn()?;

    let bytes = 4 * u64::from(size.element_product()) * frames as u64;
    let mut pipe = ffmpeg.stdin.take().expect("it was piped");
    let fed = io::copy(&mut BufReader::with_capacity(1 << 18, texels.take(bytes)), &mut pipe);
    drop(pipe);
    if fed.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait()?;
    if fed.is_err() || !status.success() {
        let log = std::fs::read(log)?;
        return Err(io::Error::other(format!("ffmpeg stopped ({status}): {}", String::from_utf8_lossy(&log).trim())));
    }
    io::copy(&mut File::open(movie)?, &mut writer).map(drop)
}
