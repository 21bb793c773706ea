//! What opens over the whole window: the palette, the gallery or the help sheet, one at a time.

use std::mem::discriminant;

use super::Workbench;
use crate::app::command::{Command, Status};
use crate::app::help_sheet;
use crate::app::palette::{self, Palette};

pub enum Sheet {
    Palette(Palette),
    Gallery,
    Help,
}

impl Workbench {
    pub(super) fn toggle_sheet(&mut self, sheet: Sheet) {
        let was_open = self.sheet.take().is_some_and(|open| discriminant(&open) == discriminant(&sheet));
        if !was_open && !matches!(sheet, Sheet::Help) {
            self.library.refresh();
        }
        self.sheet = (!was_open).then_some(sheet);
    }

    pub(super) fn shows_gallery(&self) -> bool {
        matches!(self.sheet, Some(Sheet::Gallery))
    }

    pub(super) fn show_sheet(&mut self) {
        if !self.shows_gallery() {
            self.gallery.rest();
        }
        let (context, Some(mut sheet)) = (self.context.clone(), self.sheet.take()) else { return };
        let (action, should_close) = match &mut sheet {
            Sheet::Palette(palette) => {
                let mut commands = Command::ALL.to_vec();
                commands.retain(|&command| self.status_of(command) != Status::Unavailable);
                let entries = palette::entries(&context, commands, &self.library, &mut self.document.scene);
                let should_close;
                (self.from_palette, should_close) = palette.show(&context, entries);
                (None, should_close)
            }
            Sheet::Gallery => self.gallery.show(&context, &self.library, self.document.name()),
            Sheet::Help => (None, help_sheet::show(&context)),
        };
        if should_close {
            context.request_repaint();
        } else {
            self.sheet = Some(sheet);
        }
        if let Some(action) = action {
            self.act(action);
        }
    }

    pub(super) fn take_from_palette(&mut self) {
        let lingers =
            self.context.memory(|memory| memory.top_modal_layer()).is_some_and(|layer| layer.id == palette::id());
        match self.from_palette.take_if(|_| !lingers) {
            Some(action) => self.act(action),
            None if self.from_palette.is_some() => self.context.request_repaint(),
            None => {}
        }
    }
}
