//! The workbench, inside what keeps its work safe: the autosave, recovery, and a way to name a file without a dialog.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::App;
use egui::ViewportCommand;

use super::Restart;
use super::autosave::Autosave;
use super::leftover::{Leftover, Verdict};
use super::typed_path::PathPrompt;
use crate::app::{Document, Folders, Workbench};
use crate::render::{Gpu, GpuError};

pub struct Session {
    workbench: Workbench,
    device: Option<wgpu::Device>,
    autosave: Autosave,
    next_look: Instant,
    prompt: PathPrompt,
    /// An earlier workbench's unsaved scene, until the user says what becomes of it.
    leftover: Option<Leftover>,
    restart: Option<Restart>,
    /// Closing was asked for in the last frame. If that stays the last, the user has answered for any changes.
    is_closing: bool,
    closes_once_shown: bool,
}

impl Session {
    pub fn new(
        context: &eframe::CreationContext<'_>,
        mut document: Document,
        restart: Option<Restart>,
    ) -> Result<Self, GpuError> {
        let root = Folders::of_user().map(|folders| folders.state.join("recovery"));
        let mut autosave = Autosave::new(&context.egui_ctx, root.clone());
        let mut news: Vec<String> =
            restart.iter().map(|restart| format!("The workbench started again, because {}.", restart.cause)).collect();
        let mut leftover = root.and_then(|root| Leftover::find(&root, &mut document, restart.is_some(), &mut news));
        if let Some(found) = leftover.take_if(|found| found.may_restore_unasked()) {
            let slot;
            (slot, document) = found.into_parts();
            autosave.adopt(slot, &document);
            if document.is_modified() {
                news.push(format!("Recovered the unsaved changes to {}.", document.name()));
            }
        }
        let (prompt, dialogs) = PathPrompt::new(&context.egui_ctx);
        let mut workbench = Workbench::new(context, document, Arc::new(dialogs))?;
        news.into_iter().for_each(|text| workbench.tell(text));
        let device = context.wgpu_render_state.as_ref().map(|state| state.device.clone());
        Ok(Self {
            workbench,
            device,
            autosave,
            next_look: Instant::now(),
            prompt,
            leftover,
            restart,
            is_closing: false,
            closes_once_shown: false,
        })
    }

    fn settle_leftover(&mut self, context: &egui::Context) {
        // The workbench first asks about its own changes, and the user may cancel there.
        if let Some(restored) = self.leftover.take_if(|leftover| leftover.is_open_in(&mut self.workbench)) {
            self.autosave.adopt(restored.into_parts().0, self.workbench.document());
        }
        match self.leftover.as_mut().and_then(|leftover| leftover.ask(context)) {
            Some(Verdict::Restore(document)) => {
                self.workbench.offer(*document);
                context.request_repaint();
            }
            Some(Verdict::Discard) => self.leftover.take().into_iter().for_each(|gone| gone.into_parts().0.discard()),
            Some(Verdict::Later) => self.leftover = None,
            None => {}
        }
    }

    /// Looking for edits takes a pass over every pinned star, so a run of frames shares one look.
    fn keep_work_soon(&mut self, context: &egui::Context) {
        // The frame that ends a run must look, or asking for one more would never end.
        let is_in_a_run = context.has_requested_repaint() || context.input(|input| !input.events.is_empty());
        match self.next_look.checked_duration_since(Instant::now()) {
            Some(wait) if is_in_a_run => context.request_repaint_after(wait),
            _ => self.keep_work(context),
        }
    }

    fn keep_work(&mut self, context: &egui::Context) {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(250);
        self.next_look = Instant::now() + BETWEEN_LOOKS;
        if let Some(wait) = self.autosave.follow(self.workbench.document()) {
            context.request_repaint_after(wait);
        }
        if let Some(fault) = self.autosave.take_fault() {
            eprintln!("note: {fault}");
            self.workbench.report(fault);
            context.request_repaint();
        }
    }
}

impl App for Session {
    fn logic(&mut self, context: &egui::Context, frame: &mut eframe::Frame) {
        self.workbench.logic(context, frame);
        let (is_closing, is_hidden) =
            context.input(|input| (input.viewport().close_requested(), input.viewport().visible() == Some(false)));
        self.is_closing = is_closing;
        if !is_hidden {
            return;
        }
        self.keep_work(context);
        // A minimised window runs no frames, so it could not ask about unsaved changes or an export.
        if is_closing && (self.workbench.document().is_modified() || self.workbench.is_busy()) {
            (self.is_closing, self.closes_once_shown) = (false, true);
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                context.send_viewport_cmd(command);
            }
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        if std::mem::take(&mut self.closes_once_shown) {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.prompt.show(&context);
        self.workbench.ui(ui, frame);
        self.settle_leftover(&context);
        self.keep_work_soon(&context);
        // One texture that found no memory makes every later frame black, along with any message in it.
        self.device.iter().for_each(Gpu::leave_if_collapsed);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.workbench.clear_color(visuals)
    }

    fn raw_input_hook(&mut self, context: &egui::Context, input: &mut egui::RawInput) {
        self.workbench.raw_input_hook(context, input);
    }

    fn on_exit(&mut self) {
        self.workbench.on_exit();
    }
}

impl Drop for Session {
    /// Every end but a kill comes through here: closing, logging out, a collapsed device and a bug.
    fn drop(&mut self) {
        let (document, has_crashed) = (self.workbench.document(), std::thread::panicking());
        // The restart shows the same scene, whether or not it has changes.
        let may_restart =
            self.device.iter().any(Gpu::has_collapsed) && !self.restart.as_ref().is_some_and(Restart::is_recent);
        if !has_crashed && (self.is_closing || !document.is_modified()) {
            self.autosave.discard();
        } else if (may_restart || document.is_modified()) && !self.autosave.holds(document) {
            self.autosave.write(document);
        }
    }
}
