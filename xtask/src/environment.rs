//! The environment variables that point a process at a private Vulkan driver.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// The variables that choose a Vulkan driver. Loaders before 1.3.207 know only the second.
pub const DRIVER_VARIABLES: [&str; 2] = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"];

/// Where a private driver lies.
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux needs a private driver"))]
pub struct DriverEnvironment {
    /// The driver's JSON manifest.
    pub manifest: PathBuf,
    /// The folder with the Vulkan loader, and any library that the driver cannot find by itself.
    pub libraries: PathBuf,
}

impl DriverEnvironment {
    /// Makes `command` and its children use this driver alone.
    pub fn apply_to(&self, command: &mut Command) {
        let mut search_path = self.libraries.clone().into_os_string();
        // An empty entry would put the current folder on the search path.
        if let Some(inherited) = env::var_os("LD_LIBRARY_PATH").filter(|path| !path.is_empty()) {
            search_path.push(":");
            search_path.push(inherited);
        }
        command.env("LD_LIBRARY_PATH", search_path).envs(DRIVER_VARIABLES.map(|name| (name, &self.manifest)));
    }

    /// Lines that do the same for a POSIX shell.
    pub fn shell_exports(&self) -> String {
        let (manifest, libraries) = (shell_quoted(&self.manifest), shell_quoted(&self.libraries));
        let drivers = DRIVER_VARIABLES.map(|name| format!("export {name}={manifest}\n")).concat();
        format!("{drivers}export LD_LIBRARY_PATH={libraries}\"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}\"\n")
    }
}

fn shell_quoted(path: &Path) -> String {
    format!("'{}'", path.to_string_lossy().replace('\'', r"'\''"))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn evaluated_by_a_shell(inherited_libraries: &str) -> String {
        let driver = DriverEnvironment { manifest: "/it's $HOME/a.json".into(), libraries: "/a b/lib".into() };
        let script = driver.shell_exports() + "printenv VK_DRIVER_FILES; printenv LD_LIBRARY_PATH";
        let output = Command::new("sh").args(["-c", &script]).env("LD_LIBRARY_PATH", inherited_libraries).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    #[test]
    fn exports_survive_quotes_spaces_and_dollars() {
        assert_eq!(evaluated_by_a_shell(""), "/it's $HOME/a.json\n/a b/lib\n");
    }

    #[test]
    fn exports_keep_the_shells_own_library_path() {
        assert!(evaluated_by_a_shell("/opt/lib").ends_with("\n/a b/lib:/opt/lib\n"));
    }
}
