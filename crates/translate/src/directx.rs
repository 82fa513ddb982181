//! HLSL as wgpu's DirectX 12 back end writes it for FXC (`wgpu-hal`, `dx12/device.rs`).

use naga::back::hlsl::{self, BindTarget};
use naga::back::pipeline_constants::process_overrides;
use naga::valid::ModuleInfo;
use naga::{AddressSpace, EntryPoint, ImageClass, Module, StorageAccess, TypeInner};

use crate::Result;

/// The first line names the profile and the entry point.
pub fn translate(module: &Module, info: &ModuleInfo, entry: &EntryPoint) -> Result<String> {
    // This also drops all that the entry point does not use.
    let (module, info) = process_overrides(module, info, Some((entry.stage, &entry.name)), &Default::default())?;
    let (options, mut hlsl) = (options_for(&module, &info), String::new());
    let stage = hlsl::PipelineOptions { entry_point: Some((entry.stage, entry.name.clone())) };
    let name =
        hlsl::Writer::new(&mut hlsl, &options, &stage).write(&module, &info, None)?.entry_point_names.remove(0)?;
    Ok(format!("// {}_{} {name}\n#line 3\n{hlsl}", entry.stage.to_hlsl_str(), options.shader_model.to_str()))
}

/// For a module with one entry point.
fn options_for(module: &Module, info: &ModuleInfo) -> hlsl::Options {
    let in_space = |space| BindTarget { space, ..Default::default() };
    let mut options = hlsl::Options {
        shader_model: hlsl::ShaderModel::V5_1,
        fake_missing_bindings: false,
        sampler_heap_target: hlsl::SamplerHeapBindTargets {
            standard_samplers: in_space(0),
            comparison_samplers: BindTarget { register: 2048, ..in_space(0) },
        },
        // Bevy turns off wgpu's run-time checks, and by default the clearing of workgroup memory.
        restrict_indexing: false,
        force_loop_bounding: false,
        zero_initialize_workgroup_memory: false,
        ..Default::default()
    };
    // Each kind of register is counted from 0, through all the bind groups.
    let [mut constants, mut readable, mut writable, mut samplers] = [0; 4];
    let next = |count: &mut u32| BindTarget { register: std::mem::replace(count, *count + 1), ..in_space(0) };
    for (handle, global) in module.global_variables.iter() {
        let Some(binding) = global.binding else { continue };
        let target = match (global.space, &module.types[global.ty].inner) {
            (AddressSpace::Uniform, _) => next(&mut constants),
            (AddressSpace::Storage { access }, _) if access.contains(StorageAccess::STORE) => next(&mut writable),
            (_, TypeInner::Image { class: ImageClass::Storage { .. }, .. }) => next(&mut writable),
            (_, TypeInner::Sampler { .. }) => {
                let group = hlsl::SamplerIndexBufferKey { group: binding.group };
                options.sampler_buffer_binding_map.entry(group).or_insert_with(|| next(&mut readable));
                BindTarget { space: 255, ..next(&mut samplers) }
            }
            _ => next(&mut readable),
        };
        // Bevy's modules leave unused variables on bindings that others use.
        if !info.get_entry_point(0)[handle].is_empty() || !options.binding_map.contains_key(&binding) {
            options.binding_map.insert(binding, target);
        }
    }
    options.special_constants_binding = Some(next(&mut constants));
    options
}
