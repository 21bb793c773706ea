//! Rebuilds the crate when a shipped preset is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=presets");
}
