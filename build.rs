//! Rebuilds the crate when an embedded preset or shader changes.

fn main() {
    println!("cargo::rerun-if-changed=presets");
    println!("cargo::rerun-if-changed=shaders");
}
