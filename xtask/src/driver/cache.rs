//! The folder that holds the private driver.
//!
//! A conda environment cannot be moved, so the driver is unpacked in place, and counts only once its marker exists.

use std::{
    ffi::OsString,
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{
    environment::DriverEnvironment,
    system::{AtPath, Result},
};

/// Where the cache lies, given `XDG_CACHE_HOME` and the home folder.
pub fn folder(xdg_cache_home: Option<OsString>, home: Option<PathBuf>) -> Result<PathBuf> {
    // The XDG specification says to ignore a relative path.
    let base = xdg_cache_home
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(home?.join(".cache")))
        .ok_or("there is no folder to keep a Vulkan driver in; set HOME or XDG_CACHE_HOME")?;
    // Search paths are split at the first two, and apt's configuration cannot quote the third.
    if base.to_str().is_none_or(|base| base.contains([':', ';', '"'])) {
        return Err(format!(
            "cannot keep a Vulkan driver in {}; set XDG_CACHE_HOME to a UTF-8 path with no `:`, `;` or `\"`",
            base.display()
        ));
    }
    Ok(base.join("limpid/vulkan"))
}

/// The folders that a source unpacks into.
pub struct Layout {
    /// Holds the other two, and anything else that the driver needs.
    pub root: PathBuf,
    /// Goes on the library search path.
    pub libraries: PathBuf,
    /// For downloads; deleted afterwards.
    pub scratch: PathBuf,
}

/// The cache, which no other process can use while this exists.
pub struct Cache {
    layout: Layout,
    _lock: File,
}

impl Cache {
    /// Opens the cache in `folder`, waiting for any other process that has it.
    pub fn lock(folder: &Path) -> Result<Self> {
        let lock_path = folder.join("lock");
        let lock = fs::create_dir_all(folder)
            .and_then(|()| File::create(&lock_path))
            .at(folder)
            .map_err(|problem| format!("{problem}; set XDG_CACHE_HOME to a folder that you can write to"))?;
        if let Err(failure) = lock.try_lock() {
            if matches!(failure, TryLockError::WouldBlock) {
                eprintln!("Waiting for another process to finish with {}", folder.display());
            }
            lock.lock().at(&lock_path)?;
        }
        let root = folder.join("mesa");
        Ok(Self { layout: Layout { libraries: root.join("lib"), scratch: root.join("scratch"), root }, _lock: lock })
    }

    /// The driver's folder.
    pub fn folder(&self) -> &Path {
        &self.layout.root
    }

    /// The driver, if a set-up ran to its end.
    pub fn finished(&self) -> Option<DriverEnvironment> {
        self.marker().exists().then(|| self.environment())
    }

    /// Replaces the contents with what `unpack` supplies, and marks them finished if `check` accepts them.
    ///
    /// `unpack` returns the path of the driver's library.
    pub fn fill(
        &self,
        unpack: impl FnOnce(&Layout) -> Result<PathBuf>,
        check: impl FnOnce(&DriverEnvironment) -> Result<()>,
    ) -> Result<DriverEnvironment> {
        self.clear()?;
        let Layout { libraries, scratch, .. } = &self.layout;
        fs::create_dir_all(libraries).at(libraries)?;
        fs::create_dir_all(scratch).at(scratch)?;
        let library = unpack(&self.layout)?;
        fs::remove_dir_all(scratch).at(scratch)?;

        let driver = self.environment();
        fs::write(&driver.manifest, manifest_for(&library)).at(&driver.manifest)?;
        check(&driver)?;
        fs::write(self.marker(), "").at(&self.marker())?;
        Ok(driver)
    }

    /// Removes the marker first, so that a half-deleted driver does not count either.
    fn clear(&self) -> Result<()> {
        for outcome in [fs::remove_file(self.marker()), fs::remove_dir_all(self.folder())] {
            if outcome.as_ref().is_err_and(|error| error.kind() != ErrorKind::NotFound) {
                return outcome.at(self.folder());
            }
        }
        Ok(())
    }

    fn marker(&self) -> PathBuf {
        self.folder().join("finished")
    }

    fn environment(&self) -> DriverEnvironment {
        DriverEnvironment { manifest: self.folder().join("icd.json"), libraries: self.layout.libraries.clone() }
    }
}

/// The packages' own manifests differ in name, and some point at system paths.
fn manifest_for(library: &Path) -> String {
    let library = library.to_string_lossy().replace('\\', r"\\");
    format!(r#"{{"file_format_version": "1.0.0", "ICD": {{"library_path": "{library}", "api_version": "1.4.0"}}}}"#)
}

#[cfg(test)]
mod tests {
    use std::{env, process};

    use super::*;

    fn with_cache(name: &str, test: impl FnOnce(&Cache)) {
        let folder = env::temp_dir().join(format!("limpid-xtask-{name}-{}", process::id()));
        test(&Cache::lock(&folder).unwrap());
        fs::remove_dir_all(folder).unwrap();
    }

    fn unpack_one_file(layout: &Layout) -> Result<PathBuf> {
        fs::write(layout.libraries.join("driver.so"), "").unwrap();
        Ok(layout.libraries.join("driver.so"))
    }

    #[test]
    fn a_driver_counts_only_after_it_passes_its_check() {
        with_cache("check", |cache| {
            assert!(cache.fill(unpack_one_file, |_| Err("too old".into())).is_err());
            assert!(cache.finished().is_none());
            cache.fill(unpack_one_file, |_| Ok(())).unwrap();
            assert!(cache.finished().is_some());
        });
    }

    #[test]
    fn an_interrupted_refill_keeps_nothing_of_the_old_driver() {
        with_cache("refill", |cache| {
            let old = cache.fill(unpack_one_file, |_| Ok(())).unwrap();
            assert!(cache.fill(|_| Err("interrupted".into()), |_| Ok(())).is_err());
            assert!(cache.finished().is_none());
            assert!(!old.libraries.join("driver.so").exists());
        });
    }

    #[test]
    fn the_folder_follows_the_xdg_specification() {
        let given = |xdg: Option<&str>| folder(xdg.map(OsString::from), Some("/home/ada".into()));
        assert_eq!(given(Some("/fast")).unwrap(), Path::new("/fast/limpid/vulkan"));
        for ignored in [None, Some(""), Some("relative")] {
            assert_eq!(given(ignored).unwrap(), Path::new("/home/ada/.cache/limpid/vulkan"));
        }
        assert!(given(Some("/a:b")).is_err());
        assert!(folder(None, None).is_err());
    }
}
