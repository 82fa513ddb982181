//! `limpid check`: audits scenes, presets and textures, with no GPU.

mod bodies;
mod budgets;
mod keys;
mod textures;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use clap::Args;
use limpid_core::format::Preset;
use limpid_core::keys::{Document, Table, read_text};
use limpid_core::{InputError, Wind};
use serde::Serialize;

use self::textures::Uses;
use crate::failure::Failure;
use crate::saving::print;
use crate::scene::{Scene, Shape, SkyKind, decode_map};
use crate::spawn::{self, Fleet};
use crate::walk::{files_in, is_preset, name_of};

/// The arguments of `limpid check`.
#[derive(Args, Debug)]
pub(crate) struct CheckArgs {
    /// Scenes, presets, textures, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Fails on a warning too
    #[arg(long)]
    pub strict: bool,
    /// Prints a JSON array of the findings
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Severity {
    /// The file cannot be used.
    Error,
    /// It can, but is unlikely to be what was meant.
    Warning,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    file: String,
    line: Option<usize>,
    severity: Severity,
    rule: &'static str,
    cause: String,
    remedy: String,
}

/// Sorted by file and line. A finding that is reached through several files is listed once.
#[derive(Default)]
struct Findings(BTreeSet<Finding>);

impl Findings {
    fn warn(&mut self, rule: &'static str, fault: InputError) {
        self.add(Severity::Warning, rule, fault);
    }

    /// Adds an error. A line keeps only its first error, which replaces its warnings.
    fn refuse(&mut self, rule: &'static str, fault: InputError) {
        let place = (fault.file.display().to_string(), fault.line, Severity::Error);
        if !self.0.iter().any(|it| (&it.file, it.line, it.severity) == (&place.0, place.1, place.2)) {
            self.0.retain(|it| (&it.file, it.line) != (&place.0, place.1));
            self.add(Severity::Error, rule, fault);
        }
    }

    fn add(
        &mut self,
        severity: Severity,
        rule: &'static str,
        InputError { file, line, cause, remedy, .. }: InputError,
    ) {
        self.0.insert(Finding { file: file.display().to_string(), line, severity, rule, cause, remedy });
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        writeln!(f, "{}{line}: {severity} [{}]: {}\n  remedy: {}", self.file, self.rule, self.cause, self.remedy)
    }
}

/// Prints the findings, and fails if any is an error.
pub(crate) fn run(args: CheckArgs) -> Result<(), Failure> {
    let is_wanted = |path: &Path| textures::is_texture(path) || is_preset(path) || looks_like_scene(path);
    let (built_in, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        args.paths.iter().cloned().partition(|path| Scene::built_in(path).is_some() && !path.is_dir());
    let files = [built_in, files_in(&paths, is_wanted)?].concat();
    if files.is_empty() {
        return Err(Failure::usage("there is no scene, preset or texture there", "name a folder that holds some"));
    }

    let (mut findings, mut uses) = (Findings::default(), Uses::default());
    for path in &files {
        if textures::is_texture(path) {
            uses.add_loose(path);
        } else if let Err(error) = check_file(path, &mut findings, &mut uses) {
            findings.refuse("invalid", error);
        }
    }
    uses.check(&mut findings);

    let findings = findings.0;
    print(&match args.json {
        true => serde_json::to_string_pretty(&findings).map_err(Failure::other)? + "\n",
        false => findings.iter().map(Finding::to_string).collect(),
    })?;
    let errors = findings.iter().filter(|it| it.severity == Severity::Error).count();
    let summary = format!("files: {}, errors: {errors}, warnings: {}", files.len(), findings.len() - errors);
    if errors > 0 || (args.strict && !findings.is_empty()) {
        return Err(Failure::Usage(summary));
    }
    eprintln!("{summary}");
    Ok(())
}

/// A game's folders hold other TOML too. One that cannot be read may be a scene, and so is reported.
fn looks_like_scene(path: &Path) -> bool {
    let is_foreign = |text: String| {
        let keys = text.parse::<toml::Table>();
        keys.is_ok_and(|keys| !Scene::CONTROLS.iter().any(|control| keys.contains_key(control.key)))
    };
    name_of(path).ends_with(".toml") && !read_text(path).is_ok_and(is_foreign)
}

fn check_file(path: &Path, findings: &mut Findings, uses: &mut Uses) -> Result<(), InputError> {
    if is_preset(path) {
        return check_preset(path, findings, uses);
    }
    if name_of(path).ends_with(".hdr") {
        return spawn::check_sky(path);
    }
    let text = Scene::text_of(path)?;
    let document = Document::parse(&text, path)?;
    let root = document.root();
    keys::check(root, Scene::CONTROLS, findings, uses);
    let scene = Scene::parse(&text, path)?;
    let waters: Vec<Table> = root.tables("water", Ok)?;
    bodies::check(&scene, root, &waters, findings);
    budgets::check(&scene, root, findings);
    for guess in scene.terrain.iter().flat_map(|terrain| &terrain.guesses) {
        findings.warn(guess.rule, root.error_at("terrain", format!("the heightmap {}", guess.cause), &guess.remedy));
    }
    if scene.sky.kind == SkyKind::Hdr {
        spawn::check_sky(&scene.sky.file).unwrap_or_else(|error| findings.refuse("invalid", error));
    }
    let models: Vec<_> = scene.objects.iter().filter(|it| matches!(it.shape, Shape::Model(_))).collect();
    let has_floating_model = models.iter().any(|it| it.density.is_some());
    // Only a model can turn out to hold no volume.
    let float = |_| if has_floating_model { Fleet::new(&scene.objects).map(drop) } else { Ok(()) };
    match spawn::triangles_of(&models).and_then(float) {
        Err(Failure::Input(error)) => Err(error),
        Err(other) => {
            let message = other.to_string();
            let parts = message.split_once("\n  remedy: ");
            let (cause, remedy) = parts.unwrap_or((&message, "export its models again as uncompressed glTF 2.0"));
            Err(root.error(cause, remedy))
        }
        Ok(()) => Ok(()),
    }
}

fn check_preset(path: &Path, findings: &mut Findings, uses: &mut Uses) -> Result<(), InputError> {
    let text = read_text(path)?;
    let document = Document::parse(&text, path)?;
    keys::check(document.root(), Preset::CONTROLS, findings, uses);
    let preset = Preset::parse(&text, path)?;
    bodies::check_folding(document.root(), &preset.waves, Wind::default().from_deg, findings);
    // A map that is missing has been reported at its key.
    for map in [preset.normal_map, preset.caustic_map].into_iter().flatten().filter(|map| map.is_file()) {
        if let Err((cause, remedy)) = decode_map(&map) {
            findings.refuse("invalid", document.root().error_at("stylized", cause, remedy));
        }
    }
    Ok(())
}
