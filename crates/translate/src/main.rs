//! Translates each WGSL file that is named to Metal, HLSL and SPIR-V, and a `*.es.wgsl` to GLSL ES 3.0 too.
//!
//! With `LIMPID_HLSL_DIR` set to a folder, each entry point's HLSL is kept there for `cargo xtask fxc`.

mod directx;
mod fxc;
mod webgl;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use naga::back::{msl, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let paths = std::env::args().skip(1);
    let failures = paths.filter(|path| translate(path).inspect_err(|error| eprintln!("{path}: {error:?}")).is_err());
    if failures.count() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn translate(path: &str) -> Result<()> {
    let module = naga::front::wgsl::parse_str(&std::fs::read_to_string(path)?)?;
    let info =
        Validator::new(ValidationFlags::all(), Capabilities::default() | Capabilities::SHADER_FLOAT16_IN_FLOAT32)
            .validate(&module)?;

    spv::write_vec(&module, &info, &spv::Options::default(), None)?;
    let metal = msl::Options { lang_version: (2, 3), ..Default::default() };
    for entry in msl::write_string(&module, &info, &metal, &Default::default())?.1.entry_point_names {
        entry?;
    }
    for entry in &module.entry_points {
        let hlsl = directx::translate(&module, &info, entry)?;
        if let Some((folder, name)) = std::env::var_os("LIMPID_HLSL_DIR").zip(Path::new(path).file_stem()) {
            std::fs::write(Path::new(&folder).join(format!("{}-{}.hlsl", name.display(), entry.name)), hlsl)?;
        }
    }
    fxc::check(&module, &info)?;
    if path.ends_with(".es.wgsl") {
        webgl::translate(&module, &info)?;
    }
    Ok(())
}
