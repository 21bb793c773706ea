//! Encodes on one thread what another is rendering.

use std::io::{self, Cursor, Read};
use std::sync::mpsc;

use super::ExportError;
use super::strips::StripSink;
use crate::jobs::{Cancelled, Progress};

/// The rendered strips as one stream. It fails rather than ends, so an encoder never takes a part for the whole.
pub struct Texels<'a> {
    strips: mpsc::Receiver<Vec<u8>>,
    strip: Cursor<Vec<u8>>,
    progress: &'a Progress,
}

impl Read for Texels<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.progress.check().map_err(io::Error::other)?;
        if self.strip.position() == self.strip.get_ref().len() as u64 {
            // Freed before the wait, since a strip can take hundreds of megabytes.
            self.strip = Cursor::default();
            self.strip = Cursor::new(self.strips.recv().map_err(io::Error::other)?);
        }
        self.strip.read(buffer)
    }
}

/// Runs `render` here and `encode` beside it, with at most one strip in the hands of each.
pub fn overlap(
    progress: &Progress,
    render: impl FnOnce(StripSink<'_>) -> Result<(), ExportError>,
    encode: impl FnOnce(&mut Texels<'_>) -> Result<(), ExportError> + Send,
) -> Result<(), ExportError> {
    std::thread::scope(|scope| {
        let (sender, strips) = mpsc::sync_channel(0);
        let encoder = scope.spawn(move || encode(&mut Texels { strips, strip: Cursor::default(), progress }));
        let rendered = render(&mut move |strip| sender.send(strip).map_err(|_| Cancelled.into()));
        let encoded = encoder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // When either side fails the other does too, and only the first failure names the cause.
        encoded.map_err(|failure| match rendered {
            Ok(()) | Err(ExportError::Cancelled(_)) => progress.check().map_or_else(ExportError::from, |()| failure),
            Err(cause) => cause,
        })
    })
}
