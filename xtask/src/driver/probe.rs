//! Decides whether a driver can run Bevy, by asking it in a child process.
//!
//! A broken driver may crash, and the dynamic linker reads its search path only when a process starts.

use std::{env, process::Command};

use super::vulkan::{self, Device};
use crate::{environment::DriverEnvironment, system::Result};

/// The hidden task that runs [`print_devices`].
pub const PROBE_TASK: &str = "vulkan-devices";

/// The oldest major version whose lavapipe is known to work. That of 22.3 segfaults on Bevy's atmosphere.
pub const OLDEST_MESA: u32 = 25;

const HARDWARE: &str = "hardware";
const SOFTWARE: &str = "software";

/// The child's side: prints one line for each device.
pub fn print_devices() -> Result<()> {
    for Device { is_software, name, driver_info } in vulkan::devices()? {
        println!("{}\t{name}\t{driver_info}", if is_software { SOFTWARE } else { HARDWARE });
    }
    Ok(())
}

/// Succeeds if `driver` (or with `None`, the machine's own) has a usable device, and otherwise says why not.
pub fn check(driver: Option<&DriverEnvironment>) -> Result<()> {
    let mut child = Command::new(env::current_exe().map_err(|error| format!("cannot find xtask itself: {error}"))?);
    if let Some(driver) = driver {
        driver.apply_to(&mut child);
    }
    let output = child.arg(PROBE_TASK).output().map_err(|error| format!("cannot start the probe: {error}"))?;
    if output.status.success() {
        return judge(&String::from_utf8_lossy(&output.stdout));
    }
    Err(
        match String::from_utf8_lossy(&output.stderr).lines().next_back().and_then(|line| line.strip_prefix("error: "))
        {
            Some(problem) => problem.to_owned(),
            None => format!("the driver crashed ({})", output.status),
        },
    )
}

fn judge(listing: &str) -> Result<()> {
    let mut problem = String::from("Vulkan finds no device");
    for line in listing.lines() {
        // Drivers and layers may print lines of their own.
        match line.split('\t').collect::<Vec<_>>()[..] {
            [HARDWARE, _, _] => return Ok(()),
            [SOFTWARE, _, driver_info] if mesa_major(driver_info) >= Some(OLDEST_MESA) => return Ok(()),
            [SOFTWARE, name, driver_info] => {
                problem = format!("{name} is from `{driver_info}`, and Bevy needs Mesa {OLDEST_MESA} or newer");
            }
            _ => {}
        }
    }
    Err(problem)
}

/// Reads, say, `Mesa 22.3.6 (LLVM 15.0.6)`. Old lavapipes give their numeric driver version as 0.0.1.
fn mesa_major(driver_info: &str) -> Option<u32> {
    driver_info.strip_prefix("Mesa ")?.split('.').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD_LAVAPIPE: &str = "software\tllvmpipe (LLVM 15.0.6, 256 bits)\tMesa 22.3.6 (LLVM 15.0.6)\n";

    #[test]
    fn old_lavapipe_is_refused_by_name() {
        assert!(judge(OLD_LAVAPIPE).unwrap_err().contains("Mesa 22.3.6"));
    }

    #[test]
    fn new_lavapipe_is_usable() {
        assert_eq!(judge("software\tllvmpipe\tMesa 25.0.7-2~bpo12+1 (LLVM 15.0.6)\n"), Ok(()));
    }

    #[test]
    fn a_gpu_is_usable_with_any_mesa_and_beside_an_old_lavapipe() {
        assert_eq!(judge(&format!("{OLD_LAVAPIPE}hardware\tAMD Radeon RX 6600\tMesa 22.3.6\n")), Ok(()));
    }

    #[test]
    fn other_software_drivers_and_stray_lines_do_not_count() {
        for listing in ["", "software\tSwiftShader Device\t\n", "hardware acceleration is off\n"] {
            assert!(judge(listing).is_err(), "{listing}");
        }
    }
}
