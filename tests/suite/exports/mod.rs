//! Images and clips.
