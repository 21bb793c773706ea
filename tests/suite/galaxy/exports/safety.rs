//! An export that fails, is refused or is cancelled leaves everything as it was.

use std::collections::BTreeMap;
use std::{fs, io};

use super::*;

/// Every file and folder below one, with its contents.
fn snapshot(folder: &Path) -> io::Result<BTreeMap<PathBuf, Vec<u8>>> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            all.extend(snapshot(&path)?);
        }
        all.insert(path.clone(), fs::read(path).unwrap_or_default());
    }
    Ok(all)
}

fn refusal(path: &Path, format: MapFormat) -> String {
    MapTarget::open(path, format).err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn every_format_survives_a_cancel_replaces_its_own_export_and_repeats_itself() {
    let (first, second) = (Exporter::of(&settings("stars=40")), Exporter::of(&settings("stars=41")));
    let everything = || snapshot(first.folder.path()).unwrap();
    for format in MapFormat::ALL {
        let target = || MapTarget::open(&first.path(format), format).unwrap();
        first.write(format);
        let (before, progress) = (everything(), Progress::default());
        progress.cancel();
        assert_eq!(second.write_to(target(), &progress).unwrap_err().to_string(), "cancelled");
        assert!(everything() == before, "{format:?}");

        let progress = Progress::default();
        second.write_to(target(), &progress).unwrap();
        assert!(
            progress.fraction() == 1.0 && everything() != before && everything().keys().eq(before.keys()),
            "{format:?}"
        );
        first.write(format);
        assert!(everything() == before, "{format:?}");
    }
}

#[test]
fn a_cancel_midway_leaves_the_old_file() {
    let exporter = Exporter::of(&settings("stars=30000 regions=0"));
    let path = exporter.path(MapFormat::Graphml);
    let attempt = |_| {
        let progress = Progress::default();
        fs::write(&path, "precious").unwrap();
        std::thread::scope(|scope| {
            let job = scope.spawn(|| exporter.write_to(MapTarget::open(&path, MapFormat::Graphml)?, &progress));
            while progress.fraction() == 0.0 && !job.is_finished() {
                std::thread::yield_now();
            }
            progress.cancel();
            job.join().unwrap().err()
        })
    };
    // On a busy machine the export may finish before this thread has its turn.
    assert_eq!((0..20).find_map(attempt).unwrap().to_string(), "cancelled");
    assert_eq!(snapshot(exporter.folder.path()).unwrap(), [(path, b"precious".into())].into());
}

#[test]
fn only_an_earlier_export_or_an_empty_folder_is_replaced() {
    let (exporter, format) = (Exporter::of(&settings("stars=20")), MapFormat::Stellaris);
    let (folder, companion) = (exporter.path(format), exporter.path(format).with_extension("mod"));
    fs::write(&companion, "name=\"Another\"").unwrap();
    assert!(refusal(&folder, format).contains("another mod"));
    fs::create_dir(&folder).unwrap();
    fs::rename(&companion, folder.join("descriptor.mod")).unwrap();
    assert!(refusal(&folder, format).contains("it holds descriptor.mod"));
    fs::remove_file(folder.join("descriptor.mod")).unwrap();
    exporter.write(format);

    // The launcher rewrites both descriptors, and a dialog can choose only a file.
    for descriptor in [companion, folder.join("descriptor.mod")] {
        fs::write(&descriptor, "name=\"Rewritten\"").unwrap();
        exporter.write_to(MapTarget::open(&descriptor, format).unwrap(), &Progress::default()).unwrap();
        assert!(read(&descriptor).contains("name=\"stellaris\""));
    }

    // A file that arrives during the work is as safe as one that was there before.
    let target = MapTarget::open(&folder, format).unwrap();
    fs::write(folder.join("map/mine.txt"), "precious").unwrap();
    let before = snapshot(&folder).unwrap();
    assert!(exporter.write_to(target, &Progress::default()).unwrap_err().to_string().contains("mine.txt"));
    assert!(refusal(&folder, format).contains("mine.txt") && snapshot(&folder).unwrap() == before);
    assert!(refusal(&folder.join("map/mine.txt"), format).contains("not a folder"));
}

#[test]
fn a_mod_whose_last_file_cannot_be_placed_is_rolled_back() {
    let (first, format) = (Exporter::of(&settings("stars=20")), MapFormat::Stellaris);
    let (folder, _) = first.write(format);
    let (target, companion) = (MapTarget::open(&folder, format).unwrap(), folder.with_extension("mod"));
    fs::remove_file(&companion).unwrap();
    fs::create_dir(&companion).unwrap();
    let before = snapshot(&folder).unwrap();
    let error = Exporter::of(&settings("stars=21")).write_to(target, &Progress::default()).unwrap_err();
    assert!(error.to_string().contains("stellaris.mod failed") && snapshot(&folder).unwrap() == before, "{error}");
}

#[test]
fn a_map_does_not_replace_a_preset() {
    let file = tempfile::NamedTempFile::new().unwrap();
    ergosphere::export::write_preset(&Scene::default(), file.path()).unwrap();
    assert!(refusal(file.path(), MapFormat::Ron).contains("it is a preset"));
}

#[test]
fn a_map_of_one_star_or_of_none_is_written_or_refused() {
    let mut settings = settings("stars=1");
    let lone = Exporter::of(&settings);
    settings.edits.deleted.push(StarId::Star(0, 0));
    let empty = Exporter::of(&settings);
    for format in MapFormat::ALL {
        assert!(lone.write(format).0.exists());
        let refusal = empty.try_write(format).err().map(|error| error.to_string().ends_with("it has no stars"));
        assert_eq!(refusal, (format.is_folder() || format == MapFormat::Glb).then_some(true), "{format:?}");
        assert_eq!(empty.path(format).exists(), refusal.is_none());
    }
}
