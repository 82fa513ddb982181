//! Draws the manual's pictures, and writes its reference page.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use crate::{
    cargo::Cargo,
    system::{self, AtPath, Result},
};

/// A scene's comment can give its own flags, between this and a backtick.
const FLAGS_MARK: &str = "Drawn at `";
/// Each film's name, and what `limpid render` is given for it.
const FILMS: [(&str, &str); 2] = [
    ("comparison", "standard-material.toml --beside bench-open --size 1280x360 --frames 240 --fps 24"),
    ("surf", "surf --size 960x540 --frames 240 --fps 24"),
];

/// Makes what `names` names, or everything.
pub fn draw(cargo: &Cargo, names: &[OsString]) -> Result<ExitCode> {
    let root = Path::new(&cargo.workspace_manifest()?).with_file_name("");
    let (pictures, reference) = (root.join("docs/pictures"), root.join("docs/reference.md"));
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|it| it == name);
    let limpid = |words: &str| -> Command {
        let mut command = cargo.command();
        command.args(["run", "--quiet", "--package", "limpid", "--"]).args(words.split_whitespace());
        command
    };

    let page = system::output_of(&mut limpid("schema --markdown"))?;
    fs::write(&reference, page).at(&reference)?;
    for scene in [scenes_in(&root.join("crates/limpid/scenes"))?, scenes_in(&pictures)?].concat() {
        let name = scene.file_stem().unwrap_or_default().to_string_lossy();
        if !is_wanted(&name) || name.starts_with("bench-") || name == "standard-material" {
            continue;
        }
        if system::output_of(limpid("check").arg(&scene)).is_err() {
            eprintln!("Keeping the picture of {name}: `limpid check {}` says what it lacks", scene.display());
            continue;
        }
        let text = fs::read_to_string(&scene).at(&scene)?;
        let flags = text.split_once(FLAGS_MARK).and_then(|(_, rest)| rest.split('`').next()).unwrap_or_default();
        system::run(limpid(&format!("render {flags} -o")).args([pictures.join(format!("{name}.jpg")), scene.clone()]))?;
    }
    for (name, flags) in FILMS.into_iter().filter(|(name, _)| is_wanted(name)) {
        let mut command = limpid(&format!("render {flags}"));
        system::run(command.args(["-o", "master.mp4"]).current_dir(&pictures))?;
        // Every clone carries it, so it is squeezed harder than `render` does.
        let squeeze = format!("-v error -y -i master.mp4 -crf 31 -movflags +faststart {name}.mp4");
        system::run(Command::new("ffmpeg").args(squeeze.split_whitespace()).current_dir(&pictures))?;
        let master = pictures.join("master.mp4");
        fs::remove_file(&master).at(&master)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn scenes_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = folder.read_dir().at(folder)?.map(|entry| entry.map(|it| it.path()).at(folder));
    let mut files: Vec<PathBuf> = files.collect::<Result<_>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == "toml"));
    files.sort();
    Ok(files)
}
