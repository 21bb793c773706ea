//! Commands on a machine that fails them: a lost or full device, a full disk and a read-only folder.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{binary, binary_under, finish};

/// Makes a command use `faulty_driver.c`.
pub fn with_faulty_driver(command: &mut Command) -> &mut Command {
    static MANIFEST: LazyLock<PathBuf> = LazyLock::new(|| {
        // Test processes that run at once must not write over each other's copy.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
        let (library, manifest) = (folder.join("faulty_driver.so"), folder.join("faulty_driver.json"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/suite/robustness/faulty_driver.c");
        // The loader unloads a driver between instances, which would make it forget its faults.
        let built =
            finish(Command::new("cc").args(["-shared", "-fPIC", "-Wl,-z,nodelete", source, "-o"]).arg(&library));
        assert_eq!(built.code, 0, "{built:?}");
        let driver = serde_json::json!({"api_version": "1.3.0", "library_path": library});
        fs::write(&manifest, serde_json::json!({"file_format_version": "1.0.0", "ICD": driver}).to_string()).unwrap();
        manifest
    });
    command.env("VK_ICD_FILENAMES", &*MANIFEST).env_remove("VK_DRIVER_FILES")
}

/// Starts a program whose writes fail past a file's first 512 bytes, as they do on a full disk.
const ON_A_FULL_DISK: &[&str] = &["/bin/sh", "-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""];

/// Makes a folder read-only, and gives a starter for which that counts even under root.
fn make_read_only(folder: &Path) -> &'static [&'static str] {
    fs::set_permissions(folder, fs::Permissions::from_mode(0o555)).unwrap();
    let is_root = folder.metadata().unwrap().uid() == 0;
    if is_root { &["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] } else { &[] }
}

const EXPORTS: [(&str, &str); 3] = [
    ("out.png", "render --size 64x36 --samples 2 --set particles.count=0 -o out.png"),
    ("out.gif", "animate --size 64x36 --samples 1 --frames 2 --set particles.count=0 -o out.gif"),
    ("out.png", "galaxy --size 64x36 --set galaxy.stars=50 -o out.png"),
];

/// Runs each export over an existing file, which must stay as it was.
fn assert_exports_fail(exports: &[(&str, &str)], code: i32, phrase: &str, command_in: impl Fn(&Path) -> Command) {
    for (name, arguments) in exports {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "precious").unwrap();
        let done = finish(command_in(folder.path()).args(arguments.split_whitespace()));
        let is_clear = done.stderr.contains(phrase) && !done.stderr.contains("panicked");
        assert!(done.code == code && is_clear, "{arguments}: {done:?}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "precious");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{arguments}");
        fs::set_permissions(folder.path(), fs::Permissions::from_mode(0o700)).unwrap();
    }
}

fn struck_by(fault: &'static str, spared_calls: u32) -> impl Fn(&Path) -> Command {
    move |folder| {
        fs::write(folder.join(fault), format!("{spared_calls} 1")).unwrap();
        let mut command = binary(folder);
        with_faulty_driver(&mut command);
        command
    }
}

#[test]
fn a_lost_device_is_an_error() {
    for spared_submissions in [0, 1] {
        assert_exports_fail(&EXPORTS, 1, "error: the graphics device was lost", struck_by("lose", spared_submissions));
    }
}

#[test]
fn a_device_without_memory_is_an_error() {
    assert_exports_fail(&EXPORTS, 1, "ran out of memory", struck_by("starve", 0));
    // Memory comes in large blocks, so only a large picture asks again once the device is open.
    let large = ("out.png", "render --size 1600x1200 --samples 1 --set particles.count=0 -o out.png");
    assert_exports_fail(&[large], 1, "ran out of memory", struck_by("starve", 1));
}

#[test]
fn a_full_disk_is_an_error() {
    assert_exports_fail(&EXPORTS, 1, "File too large", |folder| binary_under(ON_A_FULL_DISK, folder));
}

#[test]
fn a_read_only_folder_is_an_error() {
    assert_exports_fail(&EXPORTS, 2, "Permission denied", |folder| binary_under(make_read_only(folder), folder));
}
