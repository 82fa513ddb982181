//! Binds what Bevy knows of a view's light: its lights, shadow maps and atmosphere.
//!
//! The numbers are those of `bevy_pbr::atmosphere::bindings`, so that shaders can call the atmosphere's own functions.

use bevy::ecs::system::SystemParam;
use bevy::pbr::resources::{
    AtmosphereTextures, AtmosphereTransform, AtmosphereTransforms, AtmosphereTransformsOffset, GpuAtmosphere,
};
use bevy::pbr::{
    GpuAtmosphereSettings, GpuLights, LightMeta, ShadowSamplers, ViewLightsUniformOffset, ViewShadowBindings,
};
use bevy::prelude::*;
use bevy::render::extract_component::{ComponentUniforms, DynamicUniformIndex};
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

pub(crate) fn scene_layout(has_atmosphere: bool) -> BindGroupLayoutDescriptor {
    let color = TextureSampleType::Float { filterable: true };
    let always = [
        (4, uniform_buffer::<GpuLights>(true)),
        (20, texture_2d_array(TextureSampleType::Depth)),
        (21, sampler(SamplerBindingType::Comparison)),
    ];
    let atmosphere = [
        (0, uniform_buffer::<GpuAtmosphere>(true)),
        (1, uniform_buffer::<GpuAtmosphereSettings>(true)),
        (2, uniform_buffer::<AtmosphereTransform>(true)),
        (8, texture_2d(color)),
        (10, texture_2d(color)),
        (11, texture_3d(color)),
        (12, sampler(SamplerBindingType::Filtering)),
    ];
    let entries = always.into_iter().chain(atmosphere.into_iter().filter(|_| has_atmosphere));
    let stages = ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE;
    let entries: Vec<BindGroupLayoutEntry> = entries.map(|(binding, entry)| entry.build(binding, stages)).collect();
    BindGroupLayoutDescriptor::new("limpid scene", &entries)
}

pub(crate) struct SceneBindings {
    pub bindings: BindGroup,
    pub offsets: Vec<u32>,
}

#[derive(SystemParam)]
pub(crate) struct SceneLight<'w, 's> {
    lights: Res<'w, LightMeta>,
    shadow_samplers: Res<'w, ShadowSamplers>,
    views: Query<'w, 's, (&'static ViewLightsUniformOffset, &'static ViewShadowBindings)>,
    atmospheres: Option<Res<'w, ComponentUniforms<GpuAtmosphere>>>,
    settings: Option<Res<'w, ComponentUniforms<GpuAtmosphereSettings>>>,
    transforms: Option<Res<'w, AtmosphereTransforms>>,
    atmosphere_views: Query<
        'w,
        's,
        (
            &'static DynamicUniformIndex<GpuAtmosphere>,
            &'static DynamicUniformIndex<GpuAtmosphereSettings>,
            &'static AtmosphereTransformsOffset,
            &'static AtmosphereTextures,
        ),
    >,
}

impl SceneLight<'_, '_> {
    /// `None` until Bevy has all the parts ready.
    pub(super) fn bind(
        &self,
        view: Entity,
        has_atmosphere: bool,
        sampler: &Sampler,
        device: &RenderDevice,
        cache: &PipelineCache,
    ) -> Option<SceneBindings> {
        let (lights_offset, shadows) = self.views.get(view).ok()?;
        let mut offsets: Vec<u32> = Vec::new();
        let mut resources: Vec<(u32, BindingResource)> = vec![
            (4, self.lights.view_gpu_lights.binding()?),
            (20, shadows.directional_light_depth_texture_view.into_binding()),
            (21, self.shadow_samplers.directional_light_comparison_sampler.into_binding()),
        ];
        if has_atmosphere {
            let (atmosphere, settings, transform, tables) = self.atmosphere_views.get(view).ok()?;
            offsets.extend([atmosphere.index(), settings.index(), transform.index()]);
            resources.extend([
                (0, self.atmospheres.as_ref()?.binding()?),
                (1, self.settings.as_ref()?.binding()?),
                (2, self.transforms.as_ref()?.uniforms().binding()?),
                (8, tables.transmittance_lut.default_view.into_binding()),
                (10, tables.sky_view_lut.default_view.into_binding()),
                (11, tables.aerial_view_lut.default_view.into_binding()),
                (12, sampler.into_binding()),
            ]);
        }
        offsets.push(lights_offset.offset);
        let entries: Vec<BindGroupEntry> =
            resources.into_iter().map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        let layout = cache.get_bind_group_layout(&scene_layout(has_atmosphere));
        Some(SceneBindings { bindings: device.create_bind_group("limpid scene", &layout, &entries), offsets })
    }
}
