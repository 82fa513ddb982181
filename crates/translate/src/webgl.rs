//! GLSL ES 3.0, and what WebGL2 asks of a shader besides.

use naga::back::glsl;
use naga::valid::ModuleInfo;
use naga::{AddressSpace, Module};

use crate::Result;

/// WebGL2 binds only uniforms whose size is a multiple of this, in bytes.
const UNIFORM_STEP: u32 = 16;

pub fn translate(module: &Module, info: &ModuleInfo) -> Result<()> {
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    for (index, entry) in module.entry_points.iter().enumerate() {
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        glsl::Writer::new(String::new(), module, info, &options, &stage, Default::default())?.write()?;

        for (handle, global) in module.global_variables.iter().filter(|(_, it)| it.space == AddressSpace::Uniform) {
            let size = module.types[global.ty].inner.size(module.to_ctx());
            if !size.is_multiple_of(UNIFORM_STEP) && !info.get_entry_point(index)[handle].is_empty() {
                let name = global.name.as_deref().unwrap_or_default();
                return Err(format!("`{name}` has {size} bytes; pad it to a multiple of {UNIFORM_STEP}").into());
            }
        }
    }
    Ok(())
}
