//! Presets as people save them, recovery, and installing.
