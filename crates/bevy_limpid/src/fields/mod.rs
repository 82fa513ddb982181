//! The fields on the GPU: waves, their memory of breaking, their caustics and their relief, and repeating patterns.

mod caustics;
mod mips;
mod nearby;
mod patterns;
mod simulation;
mod upload;

use bevy::pbr::GpuFog;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use limpid_core::Sea;
use limpid_core::internal::{AREA, Raster};
use limpid_core::shared::{CASCADE_COUNT, CASCADE_SIZE, DISPLACING_CASCADES};

pub(crate) use caustics::CAUSTIC_PASSES;
pub(crate) use mips::fill_mips;
pub(crate) use nearby::{NearbyMaps, RELIEF_PASSES};
pub(crate) use patterns::{Patterns, prepare_in_background};
pub(crate) use simulation::{needs_spline, simulate};

use self::caustics::Caustics;
use crate::bodies::Charts;
use crate::frame::extract::{ExtractedCameraSetting, ExtractedWater};
use crate::gpu::resources::{Map, Plane, linear_sampler, zeroed_buffer};
use crate::gpu::shaders::shader;
use crate::surface::patch_indices;
use crate::view::{Feature, WaterView};

// The WGSL is written for these.
const _: () = assert!(CASCADE_SIZE == 128 && CASCADE_COUNT == 6 && DISPLACING_CASCADES == 4);

/// Down to 4 texels a side, by when a cascade's band has averaged away.
const SLOPE_LEVELS: u32 = 6;
/// The most that the slopes' sampler stretches its footprint: on the desktop tier, and on the others.
pub(crate) const ANISOTROPY: [u16; 2] = [8, 4];

#[derive(Resource)]
pub(crate) struct FieldPipelines {
    rows: CachedComputePipelineId,
    columns: CachedComputePipelineId,
    mips: CachedComputePipelineId,
}

impl FieldPipelines {
    pub fn are_ready(&self, cache: &PipelineCache) -> bool {
        [self.rows, self.columns, self.mips].into_iter().all(|id| cache.get_compute_pipeline(id).is_some())
    }

    pub fn new(cache: &PipelineCache) -> Self {
        let queue = |path: &'static str, entry: &'static str, layout: BindGroupLayoutDescriptor| {
            let (label, entry_point) = (Some(format!("limpid {path} {entry}").into()), Some(entry.into()));
            cache.queue_compute_pipeline(ComputePipelineDescriptor {
                label,
                layout: vec![layout],
                shader: shader(path),
                entry_point,
                ..default()
            })
        };
        Self {
            rows: queue("fields/synthesis", "transform_rows", synthesis_layout()),
            columns: queue("fields/synthesis", "transform_columns", synthesis_layout()),
            mips: queue("fields/mips", "halve", mips::layout()),
        }
    }
}

fn synthesis_layout() -> BindGroupLayoutDescriptor {
    let output = texture_storage_2d_array(TextureFormat::Rgba16Float, StorageTextureAccess::WriteOnly);
    let entries = (
        uniform_buffer::<simulation::Step>(true),
        storage_buffer_read_only_sized(false, None),
        storage_buffer_sized(false, None),
        storage_buffer_sized(false, None),
        output,
        output,
    );
    BindGroupLayoutDescriptor::new(
        "limpid synthesis",
        &BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, entries),
    )
}

/// What all views share. It exists only while there is water.
#[derive(Resource)]
pub(crate) struct Fields {
    maker: Maker,
    /// Two sets of layers take turns, so that the last frame's is there for motion vectors.
    pub displacement: Map,
    pub slopes: Map,
    pub caustics: Option<Caustics>,
    /// For the desktop tier, and for the others.
    pub charts: [Option<Charts>; 2],
    pub patterns: Patterns,
    pub repeating: Sampler,
    /// Likewise.
    pub anisotropic: [Sampler; 2],
    pub clamping: Sampler,
    pub nearest: Sampler,
    pub patch_indices: Buffer,
    /// Stands in for a mirror's depth where there is no mirror.
    pub blank_depth: Plane,
    /// Likewise for a fog that the camera no longer has.
    pub blank_fog: Buffer,
    /// The sea and the moment that the textures hold.
    pub held: Option<(Sea, f64)>,
    /// The first layer of this frame's displacement, and of the last frame's.
    pub displacement_layers: [u32; 2],
}

/// What makes the waves. One of them serves all views.
#[expect(clippy::large_enum_variant, reason = "there is only one")]
enum Maker {
    Gpu {
        modes: Buffer,
        /// The spectra after their rows are transformed.
        halfway: Buffer,
        /// Each cascade's memory of breaking, in full precision, since a short frame changes it by very little.
        memory: Buffer,
        steps: DynamicUniformBuffer<simulation::Step>,
    },
    Cpu {
        memory: Vec<f32>,
    },
}

impl Fields {
    fn new(device: &RenderDevice, queue: &RenderQueue, has_compute: bool) -> Self {
        let storage = |label, size| zeroed_buffer(device, label, size, BufferUsages::STORAGE | BufferUsages::COPY_DST);
        let layers = |count: usize| UVec2::splat(CASCADE_SIZE as u32).extend(count as u32);
        let (maker, usage, cascades) = if has_compute {
            let maker = Maker::Gpu {
                modes: storage("limpid modes", CASCADE_COUNT * AREA * size_of::<simulation::GpuMode>()),
                halfway: storage("limpid halfway", (CASCADE_COUNT + DISPLACING_CASCADES) * AREA * size_of::<Vec4>()),
                memory: storage("limpid memory of breaking", CASCADE_COUNT * AREA * size_of::<f32>()),
                steps: default(),
            };
            (maker, TextureUsages::STORAGE_BINDING, CASCADE_COUNT)
        } else {
            (Maker::Cpu { memory: vec![0.0; Raster::CASCADES * AREA] }, TextureUsages::COPY_DST, Raster::CASCADES)
        };
        Self {
            maker,
            displacement: Map::with_usage(device, "limpid displacement", layers(2 * DISPLACING_CASCADES), 1, usage),
            slopes: Map::with_usage(device, "limpid slopes", layers(cascades), SLOPE_LEVELS, usage),
            caustics: None,
            charts: [None, None],
            patterns: Patterns::new(device, queue, 0),
            repeating: linear_sampler(device, AddressMode::Repeat, 1),
            anisotropic: ANISOTROPY.map(|most| linear_sampler(device, AddressMode::Repeat, most)),
            clamping: linear_sampler(device, AddressMode::ClampToEdge, 1),
            nearest: device.create_sampler(&default()),
            patch_indices: patch_indices(device),
            blank_depth: Plane::new(
                device,
                "limpid blank",
                UVec3::ONE,
                TextureFormat::Depth32Float,
                TextureUsages::RENDER_ATTACHMENT,
                1,
            ),
            blank_fog: zeroed_buffer(device, "limpid blank", GpuFog::min_size().get() as usize, BufferUsages::UNIFORM),
            held: None,
            displacement_layers: [0; 2],
        }
    }

    pub fn memory(&self) -> [(&'static str, u64); 4] {
        let buffers: u64 = match &self.maker {
            Maker::Gpu { modes, halfway, memory, steps } => {
                [modes, halfway, memory].into_iter().chain(steps.buffer()).map(|it| it.size()).sum()
            }
            Maker::Cpu { .. } => 0,
        };
        [
            ("waves", buffers + self.displacement.bytes() + self.slopes.bytes()),
            ("caustics", self.caustics.as_ref().map_or(0, Caustics::bytes)),
            ("patterns", self.patterns.bytes()),
            ("charts", self.charts.iter().flatten().map(|it| it.words.bytes()).sum()),
        ]
    }
}

/// Makes the fields when water appears, and frees all but the pipelines when it goes.
pub(crate) fn allocate(
    mut commands: Commands,
    water: Option<Res<ExtractedWater>>,
    fields: Option<ResMut<Fields>>,
    views: Query<&ExtractedCameraSetting, With<ExtractedView>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let Some(water) = water else {
        if fields.is_some() {
            commands.remove_resource::<Fields>();
        }
        return;
    };
    let is_used = [false, true].map(|is_forward| views.iter().any(|it| it.quality.tier.is_forward() == is_forward));
    if is_used == [false; 2] {
        return;
    }
    let mut fresh = None;
    let fields = fields.filter(|fields| matches!(fields.maker, Maker::Gpu { .. }) == is_used[0]);
    let fields = fields.map_or_else(|| fresh.insert(Fields::new(&device, &queue, is_used[0])), ResMut::into_inner);
    for ((charts, is_used), is_forward) in fields.charts.iter_mut().zip(is_used).zip([false, true]) {
        *charts = is_used.then(|| charts.take().unwrap_or_else(|| Charts::new(&device, is_forward, 0)));
        charts.iter_mut().for_each(|charts| charts.follow(water.waters(), &device, &queue));
    }
    fields.patterns.follow(water.air.breeze.texels(), &water.style_maps, &device, &queue);
    if let Some(fresh) = fresh {
        commands.insert_resource(fresh);
    }
}

pub(crate) fn allocate_caustics(mut fields: If<ResMut<Fields>>, views: Query<&WaterView>, device: Res<RenderDevice>) {
    let is_needed = views.iter().any(|view| view.has(Feature::Caustics) && !view.variant.is_forward);
    fields.caustics = is_needed.then(|| fields.caustics.take().unwrap_or_else(|| Caustics::new(&device)));
}
