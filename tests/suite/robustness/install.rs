//! What an installed binary offers besides its exports: adapters, completions and the reference.

use std::path::Path;

use crate::support::run;

#[test]
fn adapters_are_listed_and_chosen_by_number_or_name() {
    let folder = tempfile::tempdir().unwrap();
    let listed = run(folder.path(), "adapters").stdout;
    assert_eq!(listed.lines().filter(|line| line.starts_with('*')).count(), 1, "{listed}");
    let name = listed[2..].split("  ").nth(1).unwrap();
    for choice in ["1".to_owned(), name.split(' ').next().unwrap().to_uppercase()] {
        assert!(run(folder.path(), &format!("--adapter {choice} adapters")).stdout.starts_with("* 1"));
    }
    let timed = run(folder.path(), "bench trace --json --size 16x9 --adapter 1");
    assert!(timed.stdout.contains(name), "{timed:?}");

    for command in ["", "render -o out.png", "galaxy -o out.png"] {
        let done = run(folder.path(), &format!("{command} --adapter abacus"));
        assert!(done.code == 2 && done.stderr.contains("`abacus`") && done.stderr.contains(name), "{done:?}");
    }
    let foreign = if cfg!(target_os = "macos") { "dx12" } else { "metal" };
    let done = run(folder.path(), &format!("--backend {foreign} render -o out.png"));
    assert!(done.code == 1 && done.stderr.contains(&format!("none was found for {foreign}")), "{done:?}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_setting_before_the_command_is_not_ignored() {
    let done = run(Path::new("."), "--set hole.spin=0 preset show");
    assert!(done.code == 2 && done.stderr.contains("after the command"), "{done:?}");
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(Path::new("."), &format!("completions {shell}")).stdout;
        assert!(
            ["ergosphere", "animate", "motion-blur", "adapter"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn the_page_of_parameters_is_current() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/parameters.md")).unwrap();
    assert!(page.contains("| `camera.fov_deg` ◆ | Field of view |"));
    assert!(
        page.lines().eq(run(Path::new("."), "preset keys --markdown").stdout.lines()),
        "run: cargo run -- preset keys --markdown > docs/parameters.md"
    );
}
