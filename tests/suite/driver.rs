//! Drives the real workbench through egui_kittest. Only the file dialogs are stand-ins.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use ergosphere::app::{Document, FileDialogs, FileKind, Folders, Workbench, wgpu_setup};
use ergosphere::scene::Scene;
use image::RgbaImage;

/// Answers the next dialog with a path given beforehand, and cancels any other.
#[derive(Default)]
struct ScriptedDialogs(Mutex<Option<PathBuf>>);

impl FileDialogs for ScriptedDialogs {
    fn open(&self, _: &str, _: FileKind) -> Result<Option<PathBuf>, String> {
        Ok(self.0.lock().unwrap().take())
    }

    fn save(&self, title: &str, kind: FileKind, _: &str) -> Result<Option<PathBuf>, String> {
        self.open(title, kind)
    }
}

pub struct Driver {
    pub harness: Harness<'static, Workbench>,
    pub folder: tempfile::TempDir,
    /// Stands in for the user's folders.
    pub home: tempfile::TempDir,
    dialogs: Arc<ScriptedDialogs>,
}

impl Driver {
    /// Opens a 1280x720 window on a scene.
    pub fn open(scene: Scene) -> Self {
        let dialogs = Arc::new(ScriptedDialogs::default());
        let builder = Harness::builder().with_size([1280.0, 720.0]).wgpu_setup(wgpu_setup());
        let (document, home) = (Document::opened(scene, None), tempfile::tempdir().unwrap());
        let folders = Some(Folders::inside(home.path()));
        let harness = builder
            .build_eframe(|context| Workbench::with_folders(context, document, dialogs.clone(), folders).unwrap());
        Self { harness, folder: tempfile::tempdir().unwrap(), home, dialogs }
    }

    pub fn scene(&self) -> &Scene {
        self.harness.state().scene()
    }

    /// Makes the next dialog answer with this file of the test's folder.
    pub fn will_choose(&self, name: &str) -> PathBuf {
        self.dialogs.0.lock().unwrap().insert(self.folder.path().join(name)).clone()
    }

    /// Runs frames until `done` holds.
    pub fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        self.harness.run_steps(2);
        self.until_some(what, |driver| done(driver).then_some(()));
        self.harness.run_steps(2);
    }

    /// Runs frames until `find` gives something. It sees the output of each.
    pub fn until_some<T>(&mut self, what: &str, find: impl Fn(&Self) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = find(self) {
                return found;
            }
            assert!(start.elapsed() < Duration::from_secs(120), "timed out waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
    }

    /// Runs frames until no dialog, save or export is under way.
    pub fn settle(&mut self) {
        self.until("the tasks", |driver| !driver.harness.state().is_busy());
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    pub fn click(&mut self, label: &str) {
        self.harness.get_by_role_and_label(Role::Button, label).click();
        self.settle();
    }

    pub fn choose_from_menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        // An item's label ends in its shortcut.
        self.harness.get_by_label_contains(&format!("{item} Ctrl")).click();
        self.settle();
    }

    /// Picks a preset from the side bar's list.
    pub fn choose_preset(&mut self, title: &str) {
        self.harness.get_by_role_and_label(Role::ComboBox, "Preset").click();
        self.settle();
        self.click(title);
    }

    pub fn press_keys(&mut self, modifiers: egui::Modifiers, key: egui::Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn slide(&mut self, label: &str, value: f64) {
        self.harness.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
        self.settle();
    }

    /// The middle of the window, which is all viewport.
    pub fn viewport(&mut self) -> RgbaImage {
        image::imageops::crop_imm(&self.harness.render().unwrap(), 400, 120, 560, 420).to_image()
    }
}
