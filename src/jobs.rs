//! Progress and cancellation for long work.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, mpsc};

/// The work was cancelled before it finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Shared between a piece of work and whoever waits for it. Clones see the same state.
#[derive(Clone)]
pub struct Progress {
    state: Arc<ProgressState>,
    /// The shares of the whole work at which this part of it starts and ends.
    span: (f32, f32),
}

impl Default for Progress {
    fn default() -> Self {
        Self { state: Arc::default(), span: (0.0, 1.0) }
    }
}

#[derive(Default)]
struct ProgressState {
    fraction_bits: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Records the share of the work that is done, and tells the worker whether to go on.
    pub fn report(&self, fraction: f32) -> Result<(), Cancelled> {
        self.state.fraction_bits.store(self.share_of_whole(fraction).to_bits(), Ordering::Relaxed);
        self.check()
    }

    /// The progress of the part of this work between two shares, which that part reports as 0 to 1.
    pub fn part(&self, start: f32, end: f32) -> Self {
        Self { state: Arc::clone(&self.state), span: (self.share_of_whole(start), self.share_of_whole(end)) }
    }

    /// The progress of one of `count` equal steps.
    pub fn step(&self, index: usize, count: usize) -> Self {
        self.part(index as f32 / count as f32, (index + 1) as f32 / count as f32)
    }

    fn share_of_whole(&self, fraction: f32) -> f32 {
        self.span.0 + (self.span.1 - self.span.0) * fraction.clamp(0.0, 1.0)
    }

    /// Tells the worker whether to go on.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.state.cancelled.load(Ordering::Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// The share of the whole work last reported, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.state.fraction_bits.load(Ordering::Relaxed))
    }

    pub fn cancel(&self) {
        self.state.cancelled.store(true, Ordering::Relaxed);
    }
}

/// The job's thread panicked, which is a bug.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("an internal error stopped the work; the terminal has the details")]
pub struct Crashed;

/// Work on its own thread. Dropping the job cancels it, so a newer request replaces an older one by assignment.
pub struct Job<T> {
    progress: Progress,
    outcome: mpsc::Receiver<Result<T, Crashed>>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts `work`, and calls `wake` once its outcome can be polled.
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static, wake: impl FnOnce() + Send + 'static) -> Self {
        let progress = Progress::default();
        let workers_progress = progress.clone();
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&workers_progress))).map_err(|_| Crashed);
            if sender.send(outcome).is_ok() {
                wake();
            }
        });
        Self { progress, outcome }
    }

    /// Takes the outcome of the job in `slot` if it has finished, and empties the slot. Never waits.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        let outcome = slot.as_ref()?.outcome.try_recv().ok()?;
        *slot = None;
        Some(outcome)
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finish<T: Send + 'static>(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Result<T, Crashed> {
        let (wake, woken) = mpsc::channel();
        let mut slot = Some(Job::spawn(work, move || wake.send(()).unwrap()));
        woken.recv().unwrap();
        let outcome = Job::take_finished(&mut slot).unwrap();
        assert!(slot.is_none());
        outcome
    }

    #[test]
    fn the_outcome_is_ready_on_waking() {
        assert_eq!(finish(|_| 7).unwrap(), 7);
    }

    #[test]
    fn a_panic_is_an_outcome() {
        assert!(finish(|_| -> u8 { panic!("on purpose") }).is_err());
    }

    #[test]
    fn a_part_reports_its_share_of_the_whole() {
        let whole = Progress::default();
        whole.part(0.5, 1.0).step(1, 4).report(0.5).unwrap();
        assert_eq!(whole.fraction(), 0.6875);
    }

    #[test]
    fn dropping_a_job_cancels_it() {
        let job = Job::spawn(|_| (), || ());
        let progress = job.progress().clone();
        assert_eq!(progress.report(0.5), Ok(()));
        drop(job);
        assert_eq!(progress.check(), Err(Cancelled));
    }
}
