//! Every action of the workbench, for the menus, the buttons, the keyboard, the palette and the help sheet alike.

use std::path::PathBuf;

use egui::{Key, KeyboardShortcut, Modifiers};

use super::viewport_keys;
use crate::scene::{ShippedPreset, Workspace};

/// What the user chose: a command, or a thing to open or to find.
#[derive(Clone, Debug)]
pub enum Action {
    Run(Command),
    OpenShipped(ShippedPreset),
    OpenFile(PathBuf),
    /// Saves the scene among the user's presets, under this name.
    AddPreset(String),
    Find {
        key: String,
        workspace: Workspace,
    },
}

/// How a command stands at the moment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Unavailable,
    Ready,
    /// What it switches is on.
    On,
}

const NONE: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Declares each command once, in its menu and its group there: its label, its keys and its help.
macro_rules! commands {
    ($( $menu:literal { $( [ $( $name:ident $label:literal ($( $modifiers:ident $key:ident ),*) $help:literal, )+ ] )+ } )+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command { $($($( $name, )+)+)+ }

        impl Command {
            /// The menus, each with its groups of commands.
            pub const MENUS: &[(&str, &[&[Self]])] = &[$( ($menu, &[$( &[$( Self::$name ),+] ),+]) ),+];
            pub const ALL: &[Self] = &[$($($( Self::$name, )+)+)+];

            pub fn label(self) -> &'static str {
                match self { $($($( Self::$name => $label, )+)+)+ }
            }

            pub fn help(self) -> &'static str {
                match self { $($($( Self::$name => $help, )+)+)+ }
            }

            /// The usual one first.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $($($( Self::$name => const { &[$( KeyboardShortcut::new($modifiers, Key::$key) ),*] }, )+)+)+ }
            }
        }
    };
}

commands! {
    "File" {
        [
            New "New" (CTRL N) "Start again from the default scene.",
            Gallery "Preset gallery…" (CTRL G) "Browse the presets by their pictures, and add your own.",
            Reload "Reload from disk" (NONE F5) "Read the preset's file again. Undo brings your changes back.",
            Open "Open…" (CTRL O) "Open a preset, or an exported PNG or star map.",
        ]
        [
            Save "Save" (CTRL S) "Save the scene to its preset file.",
            SaveAs "Save As…" (CTRL_SHIFT S) "Save the scene to a new preset file.",
        ]
        [
            ExportImage "Export image…" (CTRL E) "Save the viewport, without the panels, at any size.",
            CopyImage "Copy image" (CTRL I) "Copy the black hole to the clipboard, at the export's size.",
            ExportClip "Export clip…" (CTRL M) "Save the animation as an MP4, a GIF or frames.",
            ExportMap "Export map…" (CTRL_SHIFT E) "Save the star map as data, a poster or a game's mod.",
            ExportSkyboxes "Export skyboxes…" (CTRL_SHIFT B) "Save the sky as seen from each home on the star map.",
        ]
        [Quit "Quit" (CTRL Q) "Close the workbench.",]
    }
    "Edit" {
        [
            Undo "Undo" (CTRL Z) "Take back the last change.",
            Redo "Redo" (CTRL_SHIFT Z, CTRL Y) "Make the undone change again.",
        ]
        [
            CopyScene "Copy scene" (CTRL C) "Copy the whole scene as text.",
            PasteScene "Paste scene" (CTRL V) "Replace the scene with the one on the clipboard.",
            CopyCommandLine "Copy as command line" (CTRL_SHIFT C) "Copy the shortest command that makes this scene.",
        ]
        [
            Surprise "Surprise me" (CTRL D) "Roll the dice for every parameter that is not locked.",
            UnlockAll "Unlock all" () "Let Surprise me change every parameter again.",
        ]
        [Search "Search parameters" (CTRL F) "Find a parameter by its name, its key or what it does.",]
    }
    "View" {
        [
            ShowBlackHole "Black hole" (CTRL Num1) "Work on the black hole.",
            ShowGalaxy "Galaxy" (CTRL Num2) "Work on the star map.",
        ]
        [
            FaceCentre "Face the centre" (NONE Home) "Turn the camera to the hole, or show the whole map.",
            FlyOrOrbit "Fly or orbit" (NONE F) "Switch between flying freely and going round the hole.",
            SplitView "Split view" (CTRL B) "Compare two light models or integrators side by side.",
            InspectRays "Ray inspector" (CTRL J) "See the path of any pixel's ray.",
            FocusViewport "Go to the viewport" (NONE F6) "Give the viewport the keyboard, with Enter for a click.",
        ]
        [
            HidePanels "Hide the panels" (NONE F9, CTRL Space) "Give the whole window to the picture, or take it back.",
            FullScreen "Full screen" (NONE F11) "Fill the screen, or go back to a window.",
        ]
        [
            Larger "Larger interface" (CTRL Plus, CTRL Equals) "Enlarge the text and the controls.",
            Smaller "Smaller interface" (CTRL Minus) "Shrink the text and the controls.",
            UsualSize "Usual interface size" (CTRL Num0) "Go back to the desktop's own scale.",
        ]
    }
    "Time" {
        [
            PlayOrPause "Play or pause" (CTRL P, NONE Space) "Pausing lets the picture refine.",
            Step "Step" (CTRL Period) "Pause, and move on by one step of the particles.",
            Restart "Restart" (CTRL R) "Go back to time 0.",
        ]
        [
            Timeline "Timeline" (CTRL T) "Show or hide the keyframes.",
            Turntable "Turntable" (CTRL_SHIFT T) "Make the camera circle the hole once in each loop.",
        ]
    }
    "Help" {
        [
            Palette "Command palette…" (CTRL K, NONE F3) "Find any command, preset or parameter by typing.",
            Help "Keys and mouse" (NONE F1) "List every shortcut and gesture.",
        ]
    }
}

impl Command {
    /// Whether it acts on the black hole, and so brings that workspace forward.
    pub fn shows_black_hole(self) -> bool {
        use Command::*;
        matches!(self, CopyImage | ExportClip | Timeline | Turntable | FlyOrOrbit | SplitView | InspectRays)
    }

    /// Its usual shortcut in words, or nothing.
    pub fn keys(self, context: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| context.format_shortcut(shortcut)).unwrap_or_default()
    }

    /// Adds a button for it, with its help and its keys as the tooltip, and tells whether that was clicked.
    pub fn offer(self, ui: &mut egui::Ui, button: impl egui::Widget) -> bool {
        let explain = |ui: &mut egui::Ui| {
            ui.label(self.help());
            if !self.shortcuts().is_empty() {
                ui.weak(self.keys(ui.ctx()));
            }
        };
        ui.add(button).on_hover_ui(explain).clicked()
    }

    /// Takes the command whose keys were just pressed. Flying needs the space bar for itself.
    pub fn pressed(context: &egui::Context, is_flying: bool) -> Option<Self> {
        let is_typing = context.text_edit_focused();
        let has_plain_keys = viewport_keys::are_free(context);
        let applies = |command: Self, shortcut: &KeyboardShortcut| match (shortcut.modifiers, shortcut.logical_key) {
            (NONE, Key::Space) => has_plain_keys && !is_flying,
            (NONE, Key::F | Key::Home) => has_plain_keys,
            _ => !(is_typing && matches!(command, Self::Undo | Self::Redo | Self::CopyScene | Self::PasteScene)),
        };
        let all = Self::ALL.iter().flat_map(|&command| command.shortcuts().iter().map(move |keys| (command, keys)));
        let mut all: Vec<_> = all.filter(|&(command, shortcut)| applies(command, shortcut)).collect();
        // A shortcut without Shift also matches with it, so those that need it go first.
        all.sort_by_key(|(_, shortcut)| !shortcut.modifiers.shift);
        let is_text_selected = context
            .with_plugin(|labels: &mut egui::text_selection::LabelSelectionState| labels.has_selection())
            .unwrap_or(false);
        context.input_mut(|input| {
            // The window system reports Ctrl+C as an event of its own.
            if !is_typing && !is_text_selected && input.events.contains(&egui::Event::Copy) {
                return Some(Self::CopyScene);
            }
            all.into_iter().find(|(_, shortcut)| input.consume_shortcut(shortcut)).map(|(command, _)| command)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_commands_share_a_label_or_a_shortcut() {
        for (index, one) in Command::ALL.iter().enumerate() {
            for other in &Command::ALL[..index] {
                assert_ne!(one.label(), other.label());
                assert!(one.shortcuts().iter().all(|keys| !other.shortcuts().contains(keys)), "{one:?}, {other:?}");
            }
        }
    }
}
