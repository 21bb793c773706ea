//! Undo, the palette, search, locks and the gallery.
