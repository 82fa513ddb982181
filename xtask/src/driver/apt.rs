//! Unpacks lavapipe from the machine's own apt sources, with no root and no change to apt's state.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use super::{LAVAPIPE, cache::Layout};
use crate::system::{self, AtPath, Result};

const MESA: &str = "mesa-vulkan-drivers";

/// Debian 12's own Mesa is too old.
const BACKPORTS: &str = "bookworm-backports";

/// Named one by one: apt does not look in backports for a dependency that is not installed, and with
/// `--target-release` it would fetch the machine's OpenGL drivers too.
const BACKPORTED: [&str; 3] = [MESA, "libdrm2", "libdrm-amdgpu1"];

/// Unpacks the loader, lavapipe and whatever they need that the machine lacks.
pub fn unpack(layout: &Layout) -> Result<PathBuf> {
    if !system::is_on_path("apt-get") {
        return Err("apt-get is not on PATH".into());
    }
    let apt = PrivateApt::new(&layout.scratch)?;
    apt.update();

    let repositories = apt.repositories()?;
    let mut packages = vec![MESA.to_owned()];
    if let Some(mirror) = debian_mirror(&repositories, "bookworm") {
        if debian_mirror(&repositories, BACKPORTS).is_none() {
            apt.add_source(&format!("deb {mirror} {BACKPORTS} main"))?;
            apt.update();
        }
        packages = BACKPORTED.map(|package| format!("{package}/{BACKPORTS}")).into();
    }
    packages.push("libvulkan1".into());

    let tree = layout.scratch.join("tree");
    for archive in apt.download(&packages)? {
        // A C library works only with its own dynamic linker, so the machine's has to do.
        if !file_name(&archive).starts_with("libc6_") {
            system::run(Command::new("dpkg").arg("-x").arg(archive).arg(&tree))?;
        }
    }
    gather_libraries(&tree, &layout.libraries)?;
    Ok(layout.libraries.join(LAVAPIPE))
}

/// apt with the machine's sources, keys, proxies and list of installed packages, writing only to `folder`.
struct PrivateApt<'a> {
    folder: &'a Path,
}

impl<'a> PrivateApt<'a> {
    fn new(folder: &'a Path) -> Result<Self> {
        for state in ["lists/partial", "archives/partial"] {
            fs::create_dir_all(folder.join(state)).at(folder)?;
        }
        // The files of sources.list.d are read where they are.
        let sources = fs::read("/etc/apt/sources.list").unwrap_or_default();
        fs::write(folder.join("sources.list"), sources).at(folder)?;
        fs::write(folder.join("apt.conf"), configuration(folder)).at(folder)?;
        Ok(Self { folder })
    }

    fn apt_get(&self) -> Command {
        let mut command = Command::new("apt-get");
        command.arg("--quiet").arg("--config-file").arg(self.folder.join("apt.conf"));
        command
    }

    /// One dead third-party source fails the whole update. If a source that matters is dead, the download says so.
    fn update(&self) {
        if let Err(problem) = system::run(self.apt_get().arg("update")) {
            eprintln!("warning: {problem}; going on with the package lists that arrived");
        }
    }

    /// One line for each package list: origin, codename and address, parted by `|`.
    fn repositories(&self) -> Result<String> {
        system::output_of(self.apt_get().args(["indextargets", "--format", "$(ORIGIN)|$(CODENAME)|$(REPO_URI)"]))
    }

    fn add_source(&self, line: &str) -> Result<()> {
        let path = self.folder.join("sources.list");
        let sources = fs::read(&path).at(&path)?;
        fs::write(&path, [line.as_bytes(), b"\n", &sources].concat()).at(&path)
    }

    /// Returns the archives of `packages` and of those dependencies that are missing or too old.
    fn download(&self, packages: &[String]) -> Result<Vec<PathBuf>> {
        let install = ["install", "--download-only", "--reinstall", "--no-install-recommends", "--yes"];
        system::run(self.apt_get().args(install).args(packages))?;
        let mut archives = entries(&self.folder.join("archives"))?;
        archives.retain(|path| file_name(path).ends_with(".deb"));
        Ok(archives)
    }
}

/// apt reads this after the machine's own configuration, whose update hooks would touch system caches.
fn configuration(folder: &Path) -> String {
    let folder = folder.display();
    format!(
        r#"#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Update::Post-Invoke-Stats;
#clear AptCli::Hooks;
Dir::Etc::sourcelist "{folder}/sources.list";
Dir::State::lists "{folder}/lists";
Dir::State::extended_states "{folder}/extended_states";
Dir::Cache "{folder}";
Dir::Cache::archives "{folder}/archives";
Dir::Cache::pkgcache "";
Dir::Cache::srcpkgcache "";
Dir::Log "{folder}";
Debug::NoLocking "true";
Acquire::Languages "none";
Acquire::IndexTargets::deb::DEP-11::DefaultEnabled "false";
"#
    )
}

/// The address of Debian's own repository for `codename`. Third parties use Debian's codenames too.
fn debian_mirror<'a>(repositories: &'a str, codename: &str) -> Option<&'a str> {
    repositories.lines().find_map(|line| {
        let mut fields = line.splitn(3, '|');
        let matches = matches!(fields.next()?, "Debian" | "Debian Backports") && fields.next()? == codename;
        fields.next().filter(|_| matches)
    })
}

/// Moves the libraries out of the multiarch folders of `tree`, leaving Mesa's other drivers and layers behind.
fn gather_libraries(tree: &Path, destination: &Path) -> Result<()> {
    for parent in [tree.join("lib"), tree.join("usr/lib")].iter().filter(|parent| parent.is_dir()) {
        for multiarch in entries(parent)?.iter().filter(|folder| file_name(folder).contains("-linux-")) {
            for library in entries(multiarch)?.iter().filter(|path| is_needed_library(file_name(path))) {
                fs::rename(library, destination.join(file_name(library))).at(library)?;
            }
        }
    }
    Ok(())
}

fn is_needed_library(name: &str) -> bool {
    name == LAVAPIPE || (name.contains(".so") && !name.starts_with("libvulkan_") && !name.starts_with("libVkLayer_"))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()).at(folder)
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mirror_is_debians_own_for_that_release() {
        let repositories = "Vendor|bookworm|https://vendor.example/apt/\n\
                            Debian|bookworm-security|https://mirror.example/security/\n\
                            Debian|bookworm|https://mirror.example/debian/\n";
        assert_eq!(debian_mirror(repositories, "bookworm"), Some("https://mirror.example/debian/"));
        assert_eq!(debian_mirror(repositories, BACKPORTS), None);
    }

    #[test]
    fn backports_that_the_machine_already_has_are_found() {
        assert!(debian_mirror("Debian Backports|bookworm-backports|https://mirror.example/", BACKPORTS).is_some());
    }

    #[test]
    fn lavapipe_is_the_only_driver_kept() {
        for name in ["libvulkan_lvp.so", "libvulkan.so.1", "libLLVM-15.so.1"] {
            assert!(is_needed_library(name), "{name}");
        }
        for name in ["libvulkan_radeon.so", "libVkLayer_MESA_overlay.so", "pkgconfig"] {
            assert!(!is_needed_library(name), "{name}");
        }
    }
}
