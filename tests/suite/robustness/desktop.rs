//! The real binary in a real window, on an X display of its own. It has no file dialogs, so paths are typed.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ergosphere::scene::Scene;

use super::faults::with_faulty_driver;
use crate::support::{OWN_FILES, binary};

const SCREEN: (usize, usize) = (1024, 640);

/// Looks again and again until `find` gives something.
pub fn until<T>(what: &str, mut find: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = find() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(120), "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A helper that is asked to end with the test, so that it cleans up after itself.
struct Service(Child);

impl Drop for Service {
    fn drop(&mut self) {
        _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    display: String,
    services: Vec<Service>,
    folder: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        // A server prints its number once it is ready, and ends at once if the number is taken.
        let serve = |number| {
            let (display, mut command) = (format!(":{number}"), Command::new("Xvfb"));
            command.args([&display, "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0"]);
            command.arg(format!("{}x{}x24", SCREEN.0, SCREEN.1)).arg("-fbdir").arg(folder.path());
            let server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
            let mut server = Service(server.expect("`scripts/setup --tests` installs Xvfb"));
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().map(|_| (display, server))
        };
        let (display, server) = (64..128).find_map(serve).unwrap();
        let mut desktop = Self { display, services: vec![server], folder };
        let manager =
            desktop.enter(&mut Command::new("openbox")).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        desktop.services.insert(0, Service(manager));
        until("the window manager", || desktop.try_run("wmctrl -m"));
        desktop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn enter<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.display).env("HOME", self.folder()).env("XDG_RUNTIME_DIR", self.folder())
    }

    /// What an X tool printed, if it succeeded.
    pub fn try_run(&self, words: &str) -> Option<String> {
        let output = self.enter(Command::new("timeout").arg("60").args(words.split_whitespace())).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
    }

    pub fn run(&self, words: &str) -> String {
        self.try_run(words).unwrap_or_else(|| panic!("`{words}` failed"))
    }

    /// Starts a workbench, whose window may take a while to show.
    pub fn start(&self, arguments: &str) -> Workbench<'_> {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut command = binary(self.folder());
        with_faulty_driver(self.enter(&mut command)).args(arguments.split_whitespace());
        // No zenity and no portal. The shaders that Mesa compiles are kept from one test to the next.
        command.env("PATH", self.folder()).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).env("WINIT_X11_SCALE_FACTOR", "1");
        let process = command.stderr(File::create(&log).unwrap()).spawn().unwrap();
        Workbench { desktop: self, process, log }
    }

    /// The scenes that the autosaves hold.
    pub fn autosaved(&self) -> Vec<Scene> {
        self.recovery_folders().filter_map(|folder| Scene::load(&folder.join("scene.ron")).ok()).collect()
    }

    /// Whether a workbench has restored an autosave, and not changed it since.
    pub fn has_restored(&self) -> bool {
        self.recovery_folders().any(|folder| folder.join("restored").exists())
    }

    fn recovery_folders(&self) -> impl Iterator<Item = PathBuf> {
        let slots = fs::read_dir(self.path(OWN_FILES).join("ergosphere/recovery")).into_iter().flatten();
        slots.map(|slot| slot.unwrap().path())
    }

    /// The middle of the first wide, flat and vivid stretch in the middle of the screen: a dialog's main button.
    fn main_button(&self) -> Option<(usize, usize)> {
        let dump = fs::read(self.path("Xvfb_screen0")).unwrap();
        let pixels = dump[dump.len() - 4 * SCREEN.0 * SCREEN.1..].as_chunks::<4>().0;
        let is_vivid = |[blue, green, red, _]: [u8; 4]| red.max(green).max(blue) - red.min(green).min(blue) > 140;
        let is_button = |&(x, y): &(usize, usize)| {
            let stretch = &pixels[y * SCREEN.0 + x - 25..][..50];
            is_vivid(stretch[0]) && stretch.iter().all(|pixel| *pixel == stretch[0])
        };
        let places = (60..SCREEN.1).flat_map(|y| (SCREEN.0 / 2..SCREEN.0 * 2 / 3).map(move |x| (x, y)));
        places.into_iter().find(is_button).map(|(x, y)| (x, y + 6))
    }
}

/// Dropping it kills it.
pub struct Workbench<'a> {
    desktop: &'a Desktop,
    process: Child,
    log: tempfile::NamedTempFile,
}

impl Workbench<'_> {
    /// The window's id and title.
    fn listing(&self) -> Option<(String, String)> {
        self.desktop.try_run("wmctrl -lp")?.lines().find_map(|line| {
            let words: Vec<&str> = line.split_whitespace().collect();
            (words.get(2)? == &self.process.id().to_string()).then(|| (words[0].into(), words[4..].join(" ")))
        })
    }

    pub fn window(&self) -> String {
        until("the window", || self.listing()).0
    }

    fn is_titled(&self, name: &str) -> bool {
        self.listing().is_some_and(|(_, title)| title == format!("{name} - Ergosphere"))
    }

    pub fn until_titled(&self, name: &str) {
        until(&format!("the title `{name}`"), || self.is_titled(name).then_some(()));
    }

    fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// It moves the pointer meanwhile, since an idle window draws nothing and so meets no fault.
    pub fn until_logged(&self, phrase: &str) {
        until(phrase, || {
            self.desktop.run("xdotool mousemove_relative 1 0 mousemove_relative -- -1 0");
            self.log().contains(phrase).then_some(())
        });
    }

    /// Runs xdotool with the window in front.
    pub fn act(&self, actions: &str) {
        self.desktop.run(&format!("xdotool windowactivate --sync {} {actions}", self.window()));
    }

    /// Drags from the viewport's middle in this direction, until the title marks the scene as changed.
    pub fn drag(&self, name: &str, (x, y): (usize, usize)) {
        self.act(&format!("mousemove {} {} mousedown 1", SCREEN.0 / 2 + 60, SCREEN.1 / 2));
        let mut steps = (1..12).chain((1..12).rev()).cycle();
        until("the drag to count", || {
            let step = steps.next().unwrap();
            let (x, y) = (SCREEN.0 / 2 + 60 + step * x, SCREEN.1 / 2 + step * y);
            self.desktop.run(&format!("xdotool mousemove {x} {y}"));
            self.is_titled(&format!("{name} *")).then_some(())
        });
        self.desktop.run("xdotool mouseup 1");
    }

    pub fn click_main_button(&self) {
        let (x, y) = until("a dialog", || self.desktop.main_button());
        self.act(&format!("mousemove {x} {y} click 1"));
    }

    /// Answers the question that stands in for the file dialog with this title.
    pub fn type_path(&self, title: &str, path: &str) {
        self.until_logged(&format!("{title}: the window asks for a path"));
        self.act(&format!("type {path}"));
        self.act("key Return");
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        until("the workbench to end", || self.process.try_wait().unwrap()).code()
    }
}

impl Drop for Workbench<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        let log = self.log();
        if std::thread::panicking() {
            eprintln!("The workbench said: {log}");
        } else {
            assert!(!log.contains("panicked"), "{log}");
        }
    }
}
