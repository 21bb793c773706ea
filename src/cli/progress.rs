//! A progress bar on standard error.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::jobs::Progress;

/// Does `work`, showing a bar if it takes a while and standard error is a terminal.
pub fn with_bar<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    const STEPS: f32 = 1000.0;
    let progress = Progress::default();
    let watched = &progress;
    std::thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style =
                ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}").expect("the template is valid");
            let bar = ProgressBar::new(STEPS as u64).with_style(style).with_message(label);
            while done.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((STEPS * watched.fraction()) as u64);
            }
            bar.finish_and_clear();
        });
        work(&progress)
    })
}
