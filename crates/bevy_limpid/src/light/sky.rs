//! Boils each view's sky down to one small map and a list of suns, whatever the sky is made of.

use bevy::pbr::ExtractedAtmosphere;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::{FallbackImage, GpuImage};
use bevy::render::view::ExtractedView;

use super::scene::{SceneBindings, SceneLight, scene_layout};
use crate::WaterStats;
use crate::fields::{FieldPipelines, MipChain};
use crate::frame::extract::ExtractedCameraSetting;
use crate::frame::gpu::{field_texture, level_view, linear_sampler, queue_compute, texture_bytes, zeroed_buffer};
use crate::surface::WaterView;

/// Texels across the map of the upper sky: half a degree each at the horizon.
const MAP_SIZE: u32 = 256;
const MAP_LEVELS: u32 = 7;
/// Room for `SkyLight` in `sky.wgsl`.
const LIGHT_BYTES: usize = 1024;

/// See `sky_map.wgsl` for the fields.
#[derive(ShaderType, Clone, Default, PartialEq)]
struct SkySource {
    cube_from_world: Mat3,
    backdrop: Vec3,
    cube_scale: f32,
    eye: Vec3,
    exposure: f32,
}

#[derive(Resource)]
pub(crate) struct SkyPipelines {
    /// Finding the sun, drawing the map and summing its light: without an atmosphere, then with one.
    stages: [[CachedComputePipelineId; 3]; 2],
    pub clamping: Sampler,
}

impl SkyPipelines {
    pub fn new(device: &RenderDevice, cache: &PipelineCache) -> Self {
        let stages = [false, true].map(|has_atmosphere| {
            [("find_sun", true), ("draw_map", true), ("sum_light", false)].map(|(entry, writes_map)| {
                let defs = if has_atmosphere { vec!["ATMOSPHERE".into()] } else { vec![] };
                queue_compute(
                    cache,
                    "light/sky_map",
                    entry,
                    vec![scene_layout(has_atmosphere), layout(writes_map)],
                    defs,
                )
            })
        });
        Self { stages, clamping: linear_sampler(device, AddressMode::ClampToEdge, 1) }
    }
}

fn layout(writes_map: bool) -> BindGroupLayoutDescriptor {
    let color = TextureSampleType::Float { filterable: true };
    let output = texture_storage_2d_array(TextureFormat::Rgba16Float, StorageTextureAccess::WriteOnly);
    let entries = (
        (0, uniform_buffer::<SkySource>(false)),
        (1, storage_buffer_sized(false, None)),
        (2, texture_cube(color)),
        (3, sampler(SamplerBindingType::Filtering)),
        if writes_map { (4, output) } else { (5, texture_2d(color)) },
    );
    BindGroupLayoutDescriptor::new("limpid sky", &BindGroupLayoutEntries::with_indices(ShaderStages::COMPUTE, entries))
}

/// One view's sky.
pub(crate) struct SkyMap {
    texture: Texture,
    top: TextureView,
    pub view: TextureView,
    mips: MipChain,
    source: UniformBuffer<SkySource>,
    pub light: Buffer,
    /// What the map was last drawn from, if that cannot change unseen.
    drawn_from: Option<(TextureViewId, SkySource)>,
    /// Present in a frame whose sky is ready.
    pub lit: Option<Lit>,
}

pub(crate) struct Lit {
    pub scene: SceneBindings,
    pub cube: TextureView,
}

impl SkyMap {
    pub fn new(device: &RenderDevice, cache: &PipelineCache, pipelines: &SkyPipelines) -> Self {
        let texture = field_texture(device, "limpid sky", MAP_SIZE, 1, MAP_LEVELS);
        Self {
            top: level_view(&texture, 0),
            view: texture.create_view(&default()),
            mips: MipChain::new(device, cache, &texture, &pipelines.clamping),
            texture,
            source: default(),
            light: zeroed_buffer(
                device,
                "limpid sky light",
                LIGHT_BYTES,
                BufferUsages::STORAGE | BufferUsages::UNIFORM,
            ),
            drawn_from: None,
            lit: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture) + self.light.size()
    }
}

fn is_cube(image: &GpuImage) -> bool {
    image.texture_view_descriptor.as_ref().is_some_and(|view| view.dimension == Some(TextureViewDimension::Cube))
}

pub(crate) fn gather_sky(
    view: ViewQuery<(
        &mut WaterView,
        &ExtractedView,
        &ExtractedCamera,
        &ExtractedCameraSetting,
        Has<ExtractedAtmosphere>,
    )>,
    scene: SceneLight,
    (pipelines, field_pipelines): (If<Res<SkyPipelines>>, If<Res<FieldPipelines>>),
    (images, fallback): (Res<RenderAssets<GpuImage>>, Res<FallbackImage>),
    (cache, queue, stats): (Res<PipelineCache>, Res<RenderQueue>, Res<WaterStats>),
    mut context: RenderContext,
) {
    let _timer = stats.time();
    let entity = view.entity();
    let (water, view, camera, setting, has_atmosphere) = view.into_inner();
    let sky = &mut water.into_inner().sky;
    sky.lit = None;
    let device = context.render_device().clone();
    let stages = pipelines.stages[usize::from(has_atmosphere)].map(|id| cache.get_compute_pipeline(id));
    let ([Some(find_sun), Some(draw_map), Some(sum_light)], Some(mips), Some(scene)) = (
        stages,
        cache.get_compute_pipeline(field_pipelines.mips),
        scene.bind(entity, has_atmosphere, &pipelines.clamping, &device, &cache),
    ) else {
        return;
    };

    let cube = setting.cube.and_then(|cube| Some((cube, images.get(cube.image).filter(|image| is_cube(image))?)));
    let image = cube.map_or(&fallback.cube, |(_, image)| image);
    let source = SkySource {
        // Cube maps are left-handed.
        cube_from_world: Mat3::from_diagonal(Vec3::new(1.0, 1.0, -1.0))
            * cube.map_or(Mat3::IDENTITY, |(cube, _)| Mat3::from_quat(cube.rotation.inverse())),
        backdrop: if cube.is_none() && !has_atmosphere { setting.backdrop } else { Vec3::ZERO },
        cube_scale: cube.map_or(0.0, |(cube, _)| cube.luminance * camera.exposure),
        eye: if has_atmosphere { view.world_from_view.translation() } else { Vec3::ZERO },
        exposure: camera.exposure,
    };
    let is_live = image.texture.usage().intersects(TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT);
    let drawn_from =
        (!has_atmosphere && !is_live && !images.is_changed()).then(|| (image.texture_view.id(), source.clone()));
    let is_stale = drawn_from.is_none() || drawn_from != sky.drawn_from;
    sky.drawn_from = drawn_from;
    sky.source.set(source);
    sky.source.write_buffer(&device, &queue);
    let bind = |writes_map: bool| {
        let entries = BindGroupEntries::with_indices((
            (0, &sky.source),
            (1, sky.light.as_entire_binding()),
            (2, &image.texture_view),
            (3, &pipelines.clamping),
            if writes_map { (4, &sky.top) } else { (5, &sky.view) },
        ));
        device.create_bind_group("limpid sky", &cache.get_bind_group_layout(&layout(writes_map)), &entries)
    };

    const NAME: &str = "limpid_sky";
    let diagnostics = context.diagnostic_recorder();
    let diagnostics = diagnostics.as_deref();
    let mut pass =
        context.command_encoder().begin_compute_pass(&ComputePassDescriptor { label: Some(NAME), ..default() });
    let span = diagnostics.pass_span(&mut pass, NAME);
    if is_stale {
        pass.set_bind_group(0, &scene.bindings, &scene.offsets);
        pass.set_bind_group(1, &bind(true), &[]);
        if cube.is_some() {
            pass.set_pipeline(find_sun);
            pass.dispatch_workgroups(1, 1, 1);
        }
        pass.set_pipeline(draw_map);
        pass.dispatch_workgroups(MAP_SIZE / 8, MAP_SIZE / 8, 1);
        sky.mips.dispatch(&mut pass, mips);
    }
    pass.set_pipeline(sum_light);
    pass.set_bind_group(0, &scene.bindings, &scene.offsets);
    pass.set_bind_group(1, &bind(false), &[]);
    pass.dispatch_workgroups(1, 1, 1);
    span.end(&mut pass);
    sky.lit = Some(Lit { scene, cube: image.texture_view.clone() });
    stats.record(|frame| frame.passes.push(NAME));
}
