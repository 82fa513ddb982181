//! The open sea's waves: six cascades, each a tile made by FFT. All views share their textures.

mod breaking;
pub(crate) mod shared;
mod synthesis;
mod uniform;
mod upload;

use bevy::prelude::*;
use bevy::render::render_resource::{AddressMode, Sampler, TextureUsages};
use bevy::render::renderer::RenderDevice;
use bevy::render::{GpuResourceAppExt, RenderApp};
use limpid_core::Sea;
use limpid_core::internal::{AREA, Raster, Statistics};
use limpid_core::shared::{CASCADE_COUNT, CASCADE_SIZE, DISPLACING_CASCADES};

use self::breaking::breaking_shares;
use self::shared::Waves;
use self::synthesis::{COLUMNS, ROWS, Synthesiser};
use crate::WaterStats;
use crate::gpu::{Gpu, HALVE, ShareExt, Spec, TextureArray, linear_sampler};
use crate::view::{AddWaterSystems, Drawn, ExtractedWater, Need, Prepare, Step, WaterView};

pub(crate) const SYNTHESIS: Step =
    Step::new("limpid_waves", &[&ROWS, &COLUMNS, &HALVE], synthesis::synthesise).needed(Need::Always);

// The FFT's WGSL is written for these.
const _: () = assert!(CASCADE_SIZE == 128 && CASCADE_COUNT == 6 && DISPLACING_CASCADES == 4);

/// The slopes' mips go down to 4 texels a side, by when a cascade's band has averaged away.
const SLOPE_LEVELS: u32 = 6;

/// The cascades' textures. They exist only while a camera can see water.
#[derive(Resource, Default)]
struct SharedWaves(Option<WaveTextures>);

struct WaveTextures {
    maker: Maker,
    /// Two sets of layers take turns, so that the last frame's is there for motion vectors.
    displacement: TextureArray,
    slopes: TextureArray,
    /// The sea and the time that they hold, once this frame's steps have run.
    held: Option<(Sea, f64)>,
    /// The first layer of this frame's displacement, and of the last frame's.
    displacement_layers: UVec2,
}

#[expect(clippy::large_enum_variant, reason = "there is only one")]
enum Maker {
    Gpu(Synthesiser),
    Cpu { memory: Vec<f32> },
}

/// The sampler that filters slopes to a pixel's footprint.
#[derive(Component, Default)]
struct WaveSampler(Option<Sampler>);

impl WaveTextures {
    fn of(world: &World) -> Option<&Self> {
        world.resource::<SharedWaves>().0.as_ref()
    }

    fn new(device: &RenderDevice, has_compute: bool) -> Self {
        let (maker, usage, cascades) = match has_compute {
            true => (Maker::Gpu(Synthesiser::new(device)), TextureUsages::STORAGE_BINDING, CASCADE_COUNT),
            false => {
                (Maker::Cpu { memory: vec![0.0; Raster::CASCADES * AREA] }, TextureUsages::COPY_DST, Raster::CASCADES)
            }
        };
        let array = |label, layers: usize, levels| {
            let size = UVec2::splat(CASCADE_SIZE as u32).extend(layers as u32);
            TextureArray::new(device, Spec { usage, levels, ..Spec::computed(label, size) })
        };
        Self {
            maker,
            displacement: array("limpid displacement", 2 * DISPLACING_CASCADES, 1),
            slopes: array("limpid slopes", cascades, SLOPE_LEVELS),
            held: None,
            displacement_layers: UVec2::ZERO,
        }
    }

    /// Brings them to this frame's time.
    fn advance(&mut self, water: &ExtractedWater, gpu: &Gpu, stats: &WaterStats) {
        let is_same_sea = self.held.as_ref().is_some_and(|(sea, _)| sea.is(&water.sea));
        // Steps that never ran, as while their pipelines compiled, have left nothing to go on from.
        let has_run = match &mut self.maker {
            Maker::Gpu(synthesiser) => !*synthesiser.is_due.get_mut(),
            Maker::Cpu { .. } => true,
        };
        let held = self.held.as_ref().filter(|(sea, _)| has_run && sea.seed() == water.sea.seed());
        let (since, last_layer) = (held.map(|(_, seconds)| *seconds), self.displacement_layers.x);
        if is_same_sea && since == Some(water.seconds) {
            self.displacement_layers = UVec2::splat(last_layer);
            return;
        }
        let layer = DISPLACING_CASCADES as u32 - last_layer;
        self.displacement_layers = uvec2(layer, if since.is_some() { last_layer } else { layer });
        self.held = Some((water.sea.clone(), water.seconds));
        let Maker::Gpu(synthesiser) = &mut self.maker else {
            stats.record(|frame| frame.passes.push("limpid_wave_upload"));
            return upload::upload(self, water, since, &gpu.queue);
        };
        if !is_same_sea {
            synthesiser.load(&water.sea, gpu);
        }
        synthesiser.queue_steps(water, since, layer, gpu);
    }

    fn bytes(&self) -> u64 {
        let buffers = if let Maker::Gpu(synthesiser) = &self.maker { synthesiser.bytes() } else { 0 };
        buffers + self.displacement.bytes() + self.slopes.bytes()
    }
}

/// Whether a cascade's slopes need a cubic spline. Bilinear creases show only where no shorter waves hide them.
fn needs_spline(statistics: &Statistics, cascade: usize) -> bool {
    let shorter: f64 = statistics.cascades[cascade + 1..].iter().map(|it| it.slope_variance()).sum();
    cascade < DISPLACING_CASCADES && shorter < 0.5 * statistics.cascades[cascade].slope_variance()
}

pub(super) fn plugin(app: &mut App) {
    app.share(&shared::SHARED)
        .keep_with::<Drawn, WaveSampler>()
        .prepare_water(Prepare::Shared, advance)
        .prepare_water(Prepare::Fields, prepare);
    app.sub_app_mut(RenderApp).init_gpu_resource::<SharedWaves>();
}

fn advance(
    water: Option<Res<ExtractedWater>>,
    mut shared: ResMut<SharedWaves>,
    views: Query<(&WaterView, Has<Drawn>)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    let Some(water) = water else {
        shared.0 = None;
        return;
    };
    if !views.is_empty() {
        let has_compute = views.iter().any(|(view, _)| view.variant.has_compute);
        shared.0.take_if(|it| matches!(it.maker, Maker::Gpu(_)) != has_compute);
        let textures = shared.0.get_or_insert_with(|| WaveTextures::new(&gpu.device, has_compute));
        if views.iter().any(|(_, is_drawn)| is_drawn) {
            textures.advance(&water, &gpu, &stats);
        }
    }
    stats.add_memory("waves", shared.0.as_ref().map_or(0, WaveTextures::bytes));
}

fn prepare(
    water: If<Res<ExtractedWater>>,
    shared: Res<SharedWaves>,
    mut views: Query<(&mut WaterView, &mut WaveSampler)>,
    device: Res<RenderDevice>,
) {
    let layers = shared.0.as_ref().map_or(UVec2::ZERO, |it| it.displacement_layers);
    for (mut view, mut sampler) in &mut views {
        // Set by eye, for what each path can afford.
        let anisotropy: u16 = if view.variant.has_compute { 8 } else { 4 };
        sampler.0.get_or_insert_with(|| linear_sampler(&device, AddressMode::Repeat, anisotropy));
        let waves = Waves::new(&water, view.camera.viewpoint.anchor, layers, anisotropy);
        view.found.has_rare_features |= waves.cascades.iter().any(|it| it.is_splined != 0);
        view.frame.write(&waves);
    }
}
