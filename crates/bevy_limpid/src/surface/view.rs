//! The state that each camera keeps for the water, brought up to date every frame.

use bevy::camera::MainPassResolutionOverride;
use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::math::{DMat4, DVec3};
use bevy::pbr::ExtractedAtmosphere;
use bevy::prelude::*;
use bevy::render::camera::{ExtractedCamera, TemporalJitter};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;

use super::lod::{self, Patch, Relief, Viewpoint};
use super::pipeline::{SurfaceKey, SurfacePipelines};
use super::uniform::{GpuTrochoid, SeaUniform, ViewUniform};
use crate::WaterStats;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::light::{Background, SkyMap, SkyPipelines};

/// The anchor snaps to a grid of this many metres, so that every vertex near it is an exact `f32`.
const ANCHOR_GRID: f64 = 64.0;

/// On each camera that has water in view.
#[derive(Component)]
pub(crate) struct WaterView {
    pub(super) key: SurfaceKey,
    pub(super) pipeline: CachedRenderPipelineId,
    pub(super) patches: RawBufferVec<Patch>,
    pub(super) view: UniformBuffer<ViewUniform>,
    pub(super) sea: UniformBuffer<SeaUniform>,
    pub(super) trochoids: StorageBuffer<Vec<GpuTrochoid>>,
    pub sky: SkyMap,
    /// Made once the view's own textures are there to measure.
    pub background: Option<Background>,
    last_frame: Option<Moment>,
}

/// What motion vectors need of a frame.
#[derive(Clone, Copy)]
struct Moment {
    /// In the world, less the still level, m.
    eye: DVec3,
    clip_from_eye: DMat4,
    seconds: f64,
}

impl WaterView {
    pub fn bytes(&self) -> u64 {
        let buffers = [self.patches.buffer(), self.view.buffer(), self.sea.buffer(), self.trochoids.buffer()];
        let buffers: u64 = buffers.into_iter().flatten().map(|buffer| buffer.size()).sum();
        buffers + self.sky.bytes() + self.background.as_ref().map_or(0, Background::bytes)
    }
}

/// A camera, as the water's shaders see it.
struct Lens {
    viewpoint: Viewpoint,
    uniform: ViewUniform,
    moment: Moment,
}

impl Lens {
    fn new(
        view: &ExtractedView,
        camera: &ExtractedCamera,
        jitter: Option<&TemporalJitter>,
        resolution: Option<&MainPassResolutionOverride>,
        water: &ExtractedWater,
    ) -> Self {
        let size = resolution.map_or(view.viewport.zw(), |resolution| resolution.0).as_vec2();
        let mut jittered = view.clip_from_view;
        if let Some(jitter) = jitter {
            jitter.jitter_projection(&mut jittered, size);
        }
        let view_from_eye = DMat4::from_mat3(view.world_from_view.affine().matrix3.as_dmat3()).inverse();
        let clip_from_eye = jittered.as_dmat4() * view_from_eye;
        let eye = view.world_from_view.translation().as_dvec3() - DVec3::Y * f64::from(water.level);
        let anchor = (eye.xz() / ANCHOR_GRID).round() * ANCHOR_GRID;
        let viewpoint = Viewpoint {
            eye: eye - DVec3::new(anchor.x, 0.0, anchor.y),
            clip_from_eye,
            pixel: f64::from(2.0 / (view.clip_from_view.y_axis.y.abs() * size.y)),
            is_orthographic: view.clip_from_view.w_axis.w == 1.0,
            anchor,
        };
        let moment =
            Moment { eye, clip_from_eye: view.clip_from_view.as_dmat4() * view_from_eye, seconds: water.seconds };
        let uniform = ViewUniform {
            clip_from_eye: clip_from_eye.as_mat4(),
            eye_from_clip: clip_from_eye.inverse().as_mat4(),
            steady_clip_from_eye: moment.clip_from_eye.as_mat4(),
            last_clip_from_eye: moment.clip_from_eye.as_mat4(),
            viewport: view.viewport.xy().as_vec2().extend(size.x).extend(size.y),
            eye: viewpoint.eye.as_vec3(),
            clearance: relief(water).clearance(eye) as f32,
            eye_in_world: view.world_from_view.translation(),
            exposure: camera.exposure,
            forward: *view.world_from_view.forward(),
            is_orthographic: viewpoint.is_orthographic.into(),
            pixel: viewpoint.pixel as f32,
        };
        Self { viewpoint, uniform, moment }
    }
}

fn relief(water: &ExtractedWater) -> Relief<'_> {
    Relief { statistics: &water.statistics, trochoids: &water.trochoids }
}

pub(crate) fn prepare_views(
    mut commands: Commands,
    water: Option<Res<ExtractedWater>>,
    mut cameras: Query<(
        Entity,
        Option<&mut WaterView>,
        &ExtractedCameraSetting,
        Option<(&ExtractedView, &ExtractedCamera, &Msaa)>,
        (
            Option<&TemporalJitter>,
            Option<&MainPassResolutionOverride>,
            Has<MotionVectorPrepass>,
            Has<ExtractedAtmosphere>,
        ),
    )>,
    mut pipelines: If<ResMut<SurfacePipelines>>,
    sky_pipelines: If<Res<SkyPipelines>>,
    (device, queue, cache): (Res<RenderDevice>, Res<RenderQueue>, Res<PipelineCache>),
    stats: Res<WaterStats>,
) {
    let _timer = stats.time();
    for (entity, state, setting, active, (jitter, resolution, has_motion, has_atmosphere)) in &mut cameras {
        let in_view = water.as_deref().zip(active).and_then(|(water, (view, camera, msaa))| {
            let lens = Lens::new(view, camera, jitter, resolution, water);
            let is_seen = water.layers.intersects(&setting.layers) && lens.uniform.eye_from_clip.is_finite();
            let patches = if is_seen { lod::select(&lens.viewpoint, &relief(water)) } else { Vec::new() };
            let key = SurfaceKey { format: view.target_format, samples: msaa.samples(), has_motion, has_atmosphere };
            (!patches.is_empty()).then_some((water, lens, patches, key))
        });
        let Some((water, mut lens, patches, key)) = in_view else {
            if state.is_some() {
                commands.entity(entity).remove::<WaterView>();
            }
            continue;
        };

        let mut fresh = None;
        let state: &mut WaterView = match state {
            Some(state) => state.into_inner(),
            None => fresh.insert(WaterView {
                key,
                pipeline: CachedRenderPipelineId::INVALID,
                patches: RawBufferVec::new(BufferUsages::VERTEX),
                view: default(),
                sea: default(),
                trochoids: default(),
                sky: SkyMap::new(&device, &cache, &sky_pipelines),
                background: None,
                last_frame: None,
            }),
        };
        state.key = key;
        state.pipeline = pipelines.specialize(&cache, key);
        // Room for a power of two keeps a turning camera from making a new buffer every frame.
        state.patches.reserve(patches.len().next_power_of_two(), &device);
        *state.patches.values_mut() = patches;
        state.patches.write_buffer(&device, &queue);

        let last = state.last_frame.replace(lens.moment).unwrap_or(lens.moment);
        lens.uniform.last_clip_from_eye =
            (last.clip_from_eye * DMat4::from_translation(lens.moment.eye - last.eye)).as_mat4();
        state.view.set(lens.uniform);
        state.view.write_buffer(&device, &queue);

        let anchor = lens.viewpoint.anchor;
        state.sea.set(SeaUniform::new(water, anchor));
        let trochoids = water.trochoids.iter().map(|wave| GpuTrochoid::new(wave, anchor, water.seconds, last.seconds));
        // A binding cannot be empty.
        state.trochoids.set(trochoids.chain([default()]).collect());
        state.trochoids.write_buffer(&device, &queue);
        if let Some(fresh) = fresh {
            commands.entity(entity).insert(fresh);
        }
    }
}
