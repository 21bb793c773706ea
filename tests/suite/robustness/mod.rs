//! Presets as people save them, recovery, and installing.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod faults;
mod frozen;
mod install;
mod scenes;
#[cfg(target_os = "linux")]
mod window;
