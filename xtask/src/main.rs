//! The workspace's tasks: `cargo xtask run`, `test`, `peers`, `gallery`, `web`, `fxc`, `targets` and `driver`.
//!
//! Standard output belongs to the program that a task runs. Everything said here goes to standard error.

mod cargo;
#[cfg(target_os = "linux")]
mod driver;
mod environment;
mod fxc;
mod gallery;
mod system;
mod targets;
mod tasks;
mod toolchain;
mod web;

use std::{env, ffi::OsString, process::ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGS...]

  run [ARGS...]    Run the limpid app. With no ARGS, show the sea: in a window, or as sea.png with no display
  test [ARGS...]   Run the tests. ARGS go to `cargo test`
  peers [ARGS...]  Measure Limpid beside other Bevy water crates
  gallery [NAME...]
                   Draw the manual's pictures and its video, which needs ffmpeg, and write its reference page
  web [--release]  Build the demo page into site/, for WebGPU and WebGL2
  fxc [--optimise] [WORD...]
                   Compile the shaders whose names hold every WORD with FXC, DirectX's compiler. It needs pip, and Wine
  targets          Run `cargo check` on the libraries for Windows and macOS
  driver           Print the shell exports that select the software Vulkan driver, if it is needed

On Linux with no usable Vulkan driver, `run`, `test`, `peers` and `gallery` first unpack a software one into
${XDG_CACHE_HOME:-~/.cache}/limpid/vulkan. Set VK_DRIVER_FILES to choose a driver yourself.";

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    let task = args.next().unwrap_or_default();
    let args: Vec<OsString> = args.collect();

    let outcome = match &*task.to_string_lossy() {
        "run" => tasks::run(&args),
        "test" => tasks::test(&args),
        "peers" => tasks::peers(&args),
        "gallery" => tasks::gallery(&args),
        "web" if args.is_empty() || args == ["--release"] => web::build(!args.is_empty()),
        "web" => return reject("`web` takes only `--release`"),
        "fxc" => tasks::fxc(&args),
        "targets" if args.is_empty() => targets::check(),
        "targets" => return reject("`targets` takes no arguments"),
        "driver" if args.is_empty() => tasks::driver(),
        "driver" => return reject("`driver` takes no arguments"),
        #[cfg(target_os = "linux")]
        driver::PROBE_TASK => driver::print_devices().map(|()| ExitCode::SUCCESS),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(ExitCode::SUCCESS)
        }
        "" => return reject("name a task"),
        unknown => return reject(&format!("there is no task `{unknown}`")),
    };
    outcome.unwrap_or_else(|message| {
        eprintln!("error: {message}");
        ExitCode::FAILURE
    })
}

fn reject(problem: &str) -> ExitCode {
    eprintln!("error: {problem}\n\n{USAGE}");
    ExitCode::from(BAD_INPUT)
}
