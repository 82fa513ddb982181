//! GLSL ES 3.0, and what WebGL2 asks of a shader besides.

use naga::back::glsl;
use naga::valid::ModuleInfo;
use naga::{AddressSpace, Handle, Module, Type, TypeInner};

use crate::Result;

/// WebGL2 binds only uniforms whose size is a multiple of this, in bytes.
const UNIFORM_STEP: u32 = 16;
/// WebGL allows four levels of structs, and ANGLE counts a uniform's block as one.
const DEEPEST_UNIFORM: u32 = 3;

pub fn translate(module: &Module, info: &ModuleInfo) -> Result<()> {
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    for (index, entry) in module.entry_points.iter().enumerate() {
        let stage =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        glsl::Writer::new(String::new(), module, info, &options, &stage, Default::default())?.write()?;

        for (handle, global) in module.global_variables.iter().filter(|(_, it)| it.space == AddressSpace::Uniform) {
            if info.get_entry_point(index)[handle].is_empty() {
                continue;
            }
            let name = global.name.as_deref().unwrap_or_default();
            if levels_of_structs(module, global.ty) > DEEPEST_UNIFORM {
                return Err(format!("`{name}` has more than {DEEPEST_UNIFORM} levels of structs; flatten it").into());
            }
            let size = module.types[global.ty].inner.size(module.to_ctx());
            if !size.is_multiple_of(UNIFORM_STEP) {
                return Err(format!("`{name}` has {size} bytes; pad it to a multiple of {UNIFORM_STEP}").into());
            }
        }
    }
    Ok(())
}

fn levels_of_structs(module: &Module, ty: Handle<Type>) -> u32 {
    match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => {
            1 + members.iter().map(|member| levels_of_structs(module, member.ty)).max().unwrap_or(0)
        }
        TypeInner::Array { base, .. } => levels_of_structs(module, *base),
        _ => 0,
    }
}
