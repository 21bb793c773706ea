//! Every action of the workbench, for the menus, the buttons and the keyboard alike.

use egui::{Key, KeyboardShortcut, Modifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    ExportImage,
    CopyImage,
    ExportClip,
    ExportMap,
    ExportSkyboxes,
    Quit,
    Undo,
    Redo,
    ShowBlackHole,
    ShowGalaxy,
    PlayOrPause,
    Step,
    Restart,
    Timeline,
    Turntable,
}

impl Command {
    /// The menus, each with its groups of commands.
    pub const MENUS: &[(&str, &[&[Self]])] = &[
        (
            "File",
            &[
                &[Self::New, Self::Open, Self::Save, Self::SaveAs],
                &[Self::ExportImage, Self::CopyImage, Self::ExportClip, Self::ExportMap, Self::ExportSkyboxes],
                &[Self::Quit],
            ],
        ),
        ("Edit", &[&[Self::Undo, Self::Redo]]),
        (
            "View",
            &[
                &[Self::ShowBlackHole, Self::ShowGalaxy],
                &[Self::PlayOrPause, Self::Step, Self::Restart],
                &[Self::Timeline, Self::Turntable],
            ],
        ),
    ];

    /// The label, the tooltip and the keys.
    fn description(self) -> (&'static str, &'static str, Modifiers, Key) {
        let (control, with_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        match self {
            Self::New => ("New", "Start again from the default scene.", control, Key::N),
            Self::Open => ("Open…", "Open a preset, or an exported PNG or star map.", control, Key::O),
            Self::Save => ("Save", "Save the scene to its preset file.", control, Key::S),
            Self::SaveAs => ("Save As…", "Save the scene to a new preset file.", with_shift, Key::S),
            Self::ExportImage => {
                ("Export image…", "Save the viewport, without the panels, at any size.", control, Key::E)
            }
            Self::CopyImage => {
                ("Copy image", "Copy the black hole to the clipboard, at the export's size.", control, Key::I)
            }
            Self::ExportClip => ("Export clip…", "Save the animation as an MP4, a GIF or frames.", control, Key::M),
            Self::ExportMap => {
                ("Export map…", "Save the star map as data, a poster or a game's mod.", with_shift, Key::E)
            }
            Self::ExportSkyboxes => {
                ("Export skyboxes…", "Save the sky as seen from each home on the star map.", with_shift, Key::B)
            }
            Self::Quit => ("Quit", "Close the workbench.", control, Key::Q),
            Self::Undo => ("Undo", "Take back the last change.", control, Key::Z),
            Self::Redo => ("Redo", "Make the undone change again.", with_shift, Key::Z),
            Self::ShowBlackHole => ("Black hole", "Work on the black hole.", control, Key::Num1),
            Self::ShowGalaxy => ("Galaxy", "Work on the star map.", control, Key::Num2),
            Self::PlayOrPause => ("Play or pause", "Pausing lets the picture refine.", control, Key::P),
            Self::Step => ("Step", "Pause, and move on by one step of the particles.", control, Key::Period),
            Self::Restart => ("Restart", "Go back to time 0.", control, Key::R),
            Self::Timeline => ("Timeline", "Show or hide the keyframes.", control, Key::T),
            Self::Turntable => ("Turntable", "Make the camera circle the hole once in each loop.", with_shift, Key::T),
        }
    }

    pub fn label(self) -> &'static str {
        self.description().0
    }

    pub fn tooltip(self) -> &'static str {
        self.description().1
    }

    /// Whether it acts on the black hole, and so brings that workspace forward.
    pub fn shows_black_hole(self) -> bool {
        matches!(self, Self::CopyImage | Self::ExportClip | Self::Timeline | Self::Turntable)
    }

    pub fn shortcut(self) -> KeyboardShortcut {
        let (.., modifiers, key) = self.description();
        KeyboardShortcut::new(modifiers, key)
    }

    /// Takes the command whose keys were just pressed.
    pub fn pressed(context: &egui::Context) -> Option<Self> {
        let mut commands: Vec<Self> = Self::MENUS.iter().flat_map(|(_, groups)| groups.concat()).collect();
        // A shortcut without Shift also matches with it, so those that need it go first.
        commands.sort_by_key(|command| !command.shortcut().modifiers.shift);
        context.input_mut(|input| commands.into_iter().find(|command| input.consume_shortcut(&command.shortcut())))
    }
}
