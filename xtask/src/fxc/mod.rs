//! Puts the shaders through FXC, which is Bevy's default compiler for DirectX 12 and refuses much that others take.

mod compiler;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashSet},
    ffi::OsString,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Instant,
};

use self::compiler::Compiler;
use crate::{
    cargo::Cargo,
    system::{self, AtPath, Result},
};

/// The test that gathers the variants and translates them.
const TEST: &str = "pictures::shaders::every_variant";

/// Turns on FXC's optimiser, as a release build does. It makes the large shaders ten times slower to compile.
const OPTIMISE: &str = "--optimise";

/// Compiles the shaders whose names hold all the words in `args`. Verdicts are kept by the hash of the HLSL.
pub fn check(cargo: &Cargo, args: &[OsString]) -> Result<ExitCode> {
    let (flags, words): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == OPTIMISE);
    let optimises = !flags.is_empty();
    let folder = system::cache_folder("fxc")?;
    let (compiler, verdicts) = (Compiler::new(&folder, optimises)?, system::cache_folder("fxc/verdicts")?);
    let mut files = translate(cargo)?;
    files.retain(|file| words.iter().all(|word| name_of(file).contains(&*word.to_string_lossy())));
    let shaders = distinct(&files)?;
    if shaders.is_empty() {
        return Err("no shader's name holds those words; try a part of its path, such as `passes-physical`".into());
    }

    let mut refused = 0;
    for (index, (file, hash)) in shaders.iter().enumerate() {
        let verdict = verdicts.join(format!("{hash:016x}-{optimises}"));
        if !verdict.exists() {
            let (start, errors, draft) = (Instant::now(), compiler.errors_in(file)?, verdict.with_extension("part"));
            eprintln!("{}/{} {:6.1} s  {}", index + 1, shaders.len(), start.elapsed().as_secs_f32(), name_of(file));
            fs::write(&draft, errors).and_then(|()| fs::rename(&draft, &verdict)).at(&verdict)?;
        }
        let errors = fs::read_to_string(&verdict).at(&verdict)?;
        if !errors.is_empty() {
            eprint!("FXC refuses {}\n{errors}", file.display());
            refused += 1;
        }
    }
    eprintln!(
        "FXC took {} of {} distinct shaders, from {} in all",
        shaders.len() - refused,
        shaders.len(),
        files.len()
    );
    Ok(if refused == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Writes a file of HLSL for each entry point of each variant.
fn translate(cargo: &Cargo) -> Result<Vec<PathBuf>> {
    let folder = system::cache_folder("fxc/hlsl")?;
    fs::remove_dir_all(&folder).and_then(|()| fs::create_dir(&folder)).at(&folder)?;
    system::run(
        cargo
            .command()
            .current_dir(cargo.root()?)
            .args(["test", "--test", "app", TEST])
            .env("LIMPID_HLSL_DIR", &folder),
    )?;
    let files = fs::read_dir(&folder).at(&folder)?.map(|entry| Ok(entry.at(&folder)?.path()));
    files.collect()
}

/// One of the files for each text that they hold, and that text's hash.
///
/// The largest variant of each entry point comes before the second of any, so that most faults show early.
fn distinct(files: &[PathBuf]) -> Result<Vec<(&PathBuf, u64)>> {
    let (mut seen, mut by_entry) = (HashSet::new(), BTreeMap::<_, Vec<_>>::new());
    for file in files {
        let (text, name, mut hasher) = (fs::read(file).at(file)?, name_of(file), DefaultHasher::new());
        (compiler::VERSION, &text).hash(&mut hasher);
        if seen.insert(hasher.finish()) {
            // A name is the shader's path, its flags and its entry point.
            let entry = [name.split('.').next(), name.rsplit('-').next()].map(|part| part.map(String::from));
            by_entry.entry(entry).or_default().push((Reverse(text.len()), file, hasher.finish()));
        }
    }
    by_entry.values_mut().for_each(|variants| variants.sort());
    let mut all: Vec<_> = by_entry.into_values().flat_map(|variants| variants.into_iter().enumerate()).collect();
    all.sort_by_key(|&(rank, (Reverse(size), ..))| (rank, size));
    Ok(all.into_iter().map(|(_, (_, file, hash))| (file, hash)).collect())
}

fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
