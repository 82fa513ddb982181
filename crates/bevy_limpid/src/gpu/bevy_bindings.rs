//! Binds what Bevy knows of a view's light, under Bevy's own numbers, so that shaders can call Bevy's functions.

use bevy::ecs::system::SystemParam;
use bevy::pbr::resources::{
    AtmosphereTextures, AtmosphereTransform, AtmosphereTransforms, AtmosphereTransformsOffset, GpuAtmosphere,
};
use bevy::pbr::*;
use bevy::prelude::*;
use bevy::render::extract_component::{ComponentUniforms, DynamicUniformIndex};
use bevy::render::globals::GlobalsBuffer;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::{ViewUniform, ViewUniformOffset, ViewUniforms};

use super::{Common, Variant};

/// What a pass has as its first bind group. Bevy's two sets of numbers clash, so no pass has both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BevyGroup {
    Empty,
    /// Lights, shadows and fog, as in `bevy_pbr::mesh_view_bindings`.
    Lights,
    /// Directional lights and any atmosphere, as in `bevy_pbr::atmosphere::bindings`.
    Atmosphere,
}

impl BevyGroup {
    pub fn layout(self, variant: Variant) -> BindGroupLayoutDescriptor {
        let (color, comparison) =
            (TextureSampleType::Float { filterable: true }, sampler(SamplerBindingType::Comparison));
        let storage = storage_buffer_read_only_sized(false, None);
        let mut entries: Vec<(u32, BindGroupLayoutEntryBuilder)> = match self {
            Self::Empty => vec![],
            Self::Lights if !variant.has_compute => vec![(1, uniform_buffer::<GpuLights>(true))],
            Self::Lights => vec![
                (0, uniform_buffer::<ViewUniform>(true)),
                (1, uniform_buffer::<GpuLights>(true)),
                (2, texture_cube_array(TextureSampleType::Depth)),
                (3, comparison),
                (5, texture_2d_array(TextureSampleType::Depth)),
                (6, comparison),
                (8, storage),
                (9, storage),
                (10, storage),
                (11, uniform_buffer_sized(false, None)),
            ],
            Self::Atmosphere => vec![(4, uniform_buffer::<GpuLights>(true))],
        };
        if self == Self::Lights && variant.has_fog {
            entries.push((13, uniform_buffer::<GpuFog>(true)));
        }
        if self == Self::Atmosphere && variant.has_atmosphere {
            entries.extend([
                (0, uniform_buffer::<GpuAtmosphere>(true)),
                (1, uniform_buffer::<GpuAtmosphereSettings>(true)),
                (2, uniform_buffer::<AtmosphereTransform>(true)),
                (8, texture_2d(color)),
                (10, texture_2d(color)),
                (11, texture_3d(color)),
                (12, sampler(SamplerBindingType::Filtering)),
            ]);
        }
        entries.sort_by_key(|(binding, _)| *binding);
        let stages = if variant.has_compute {
            ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE
        } else {
            ShaderStages::FRAGMENT
        };
        let entries: Vec<BindGroupLayoutEntry> =
            entries.iter().map(|(binding, entry)| entry.build(*binding, stages)).collect();
        BindGroupLayoutDescriptor::new("limpid scene", &entries)
    }
}

pub(super) struct BoundGroup {
    pub group: BindGroup,
    pub offsets: Vec<u32>,
}

#[derive(SystemParam)]
pub(crate) struct BevyBindings<'w, 's> {
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
    common: Res<'w, Common>,
    view_uniforms: Res<'w, ViewUniforms>,
    lights: Res<'w, LightMeta>,
    lamps: Res<'w, GlobalClusterableObjectMeta>,
    globals: Res<'w, GlobalsBuffer>,
    fogs: Res<'w, FogMeta>,
    shadow_samplers: Res<'w, ShadowSamplers>,
    views: Query<
        'w,
        's,
        (
            &'static ViewUniformOffset,
            &'static ViewLightsUniformOffset,
            &'static ViewShadowBindings,
            &'static ViewClusterBindings,
            Option<(&'static DistanceFog, &'static ViewFogUniformOffset)>,
        ),
    >,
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

/// Resources by their binding numbers, and the dynamic offsets in order.
type Entries<'a> = (Vec<(u32, BindingResource<'a>)>, Vec<u32>);

impl BevyBindings<'_, '_> {
    /// `None` until Bevy has all the parts ready.
    pub(super) fn bind(&self, group: BevyGroup, view: Entity, variant: Variant) -> Option<BoundGroup> {
        let (mut resources, offsets) = match group {
            BevyGroup::Empty => Entries::default(),
            BevyGroup::Lights => self.lights(view, variant)?,
            BevyGroup::Atmosphere => self.atmosphere(view, variant)?,
        };
        // Offsets are matched to entries in order.
        resources.sort_by_key(|(binding, _)| *binding);
        let entries: Vec<BindGroupEntry> =
            resources.into_iter().map(|(binding, resource)| BindGroupEntry { binding, resource }).collect();
        let layout = self.cache.get_bind_group_layout(&group.layout(variant));
        Some(BoundGroup { group: self.device.create_bind_group("limpid scene", &layout, &entries), offsets })
    }

    fn lights(&self, view: Entity, variant: Variant) -> Option<Entries<'_>> {
        let (view_offset, lights_offset, shadows, clusters, fog) = self.views.get(view).ok()?;
        let mut offsets = vec![lights_offset.offset];
        let mut entries: Vec<(u32, BindingResource)> = vec![(1, self.lights.view_gpu_lights.binding()?)];
        if variant.has_compute {
            offsets.insert(0, view_offset.offset);
            entries.extend([
                (0, self.view_uniforms.uniforms.binding()?),
                (2, shadows.point_light_depth_texture_view.into_binding()),
                (3, self.shadow_samplers.point_light_comparison_sampler.into_binding()),
                (5, shadows.directional_light_depth_texture_view.into_binding()),
                (6, self.shadow_samplers.directional_light_comparison_sampler.into_binding()),
                (8, self.lamps.gpu_clustered_lights.binding()?),
                (9, clusters.clusterable_object_index_lists_binding()?),
                (10, clusters.offsets_and_counts_binding()?),
                (11, self.globals.buffer.binding()?),
            ]);
        }
        if variant.has_fog {
            let own = fog.and_then(|(_, fog)| Some((fog.offset, self.fogs.gpu_fogs.binding()?)));
            let (offset, binding) = own.unwrap_or_else(|| (0, self.common.blank_fog.as_entire_binding()));
            offsets.push(offset);
            entries.push((13, binding));
        }
        Some((entries, offsets))
    }

    fn atmosphere(&self, view: Entity, variant: Variant) -> Option<Entries<'_>> {
        let (_, lights_offset, ..) = self.views.get(view).ok()?;
        let mut offsets: Vec<u32> = Vec::new();
        let mut entries: Vec<(u32, BindingResource)> = vec![(4, self.lights.view_gpu_lights.binding()?)];
        if variant.has_atmosphere {
            let (atmosphere, settings, transform, tables) = self.atmosphere_views.get(view).ok()?;
            offsets.extend([atmosphere.index(), settings.index(), transform.index()]);
            entries.extend([
                (0, self.atmospheres.as_ref()?.binding()?),
                (1, self.settings.as_ref()?.binding()?),
                (2, self.transforms.as_ref()?.uniforms().binding()?),
                (8, tables.transmittance_lut.default_view.into_binding()),
                (10, tables.sky_view_lut.default_view.into_binding()),
                (11, tables.aerial_view_lut.default_view.into_binding()),
                (12, self.common.clamping.into_binding()),
            ]);
        }
        offsets.push(lights_offset.offset);
        Some((entries, offsets))
    }
}
