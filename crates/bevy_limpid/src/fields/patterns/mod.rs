//! The repeating patterns that give foam, gusts, cloud and the stylised look their detail.

mod generate;
pub(crate) mod shared;

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{GpuResourceAppExt, RenderApp};

use self::generate::{CLOUD, FROTH_LEVELS, LACE_LEVELS, with_mips};
use self::shared::{FROTH, LACE, PAINTED_PATTERNS, WEATHER_PATTERNS};
use super::weather::Air;
use crate::WaterStats;
use crate::gpu::{Gpu, ShareExt, texture_bytes};
use crate::view::{AddWaterSystems, ExtractedWater, Prepare, WaterView};
use crate::world::noise::SIZE;
use crate::world::{Breeze, StyleTexels, WindTexels, background, generated_maps};

/// The most sets of stylised maps. With the other layers, they fit the 256 that every GPU allows.
const MOST_STYLES: usize = 250;

#[derive(Resource, Default)]
pub(crate) struct Patterns {
    /// It exists only while there is water.
    texture: Option<PatternTexture>,
    /// The maps of the stylised bodies, with no two alike.
    styles: Vec<StyleTexels>,
}

impl Patterns {
    /// The layer that holds a stylised body's maps.
    pub fn layer_of(&self, maps: &StyleTexels) -> u32 {
        PAINTED_PATTERNS + self.styles.iter().position(|it| Arc::ptr_eq(it, maps)).unwrap_or(0) as u32
    }
}

struct PatternTexture {
    texture: Texture,
    view: TextureView,
    /// What its layers hold.
    wind: Option<WindTexels>,
    styles: Vec<Option<StyleTexels>>,
}

impl PatternTexture {
    fn new(device: &RenderDevice, queue: &RenderQueue, styles: usize) -> Self {
        // OpenGL would mistake an array with a multiple of six layers for cube maps.
        let layers = PAINTED_PATTERNS + styles as u32;
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("limpid patterns"),
            size: Extent3d {
                width: SIZE as u32,
                height: SIZE as u32,
                depth_or_array_layers: layers + u32::from(layers.is_multiple_of(6)),
            },
            mip_level_count: SIZE.ilog2() + 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let patterns = Self { view: texture.create_view(&default()), texture, wind: None, styles: vec![None; styles] };
        patterns.write(queue, LACE, &LACE_LEVELS);
        patterns.write(queue, FROTH, &FROTH_LEVELS);
        patterns
    }

    fn write(&self, queue: &RenderQueue, layer: u32, levels: &[Vec<u8>]) {
        for (mip_level, bytes) in (0..).zip(levels) {
            let (side, origin) = (SIZE as u32 >> mip_level, Origin3d { x: 0, y: 0, z: layer });
            queue.write_texture(
                TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() },
                bytes,
                TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..default() },
                Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
    }

    fn update(&mut self, wind: &WindTexels, styles: &[StyleTexels], device: &RenderDevice, queue: &RenderQueue) {
        if styles.len() > self.styles.len() {
            *self = Self::new(device, queue, styles.len());
        }
        for (index, maps) in styles.iter().enumerate() {
            if self.styles[index].replace(maps.clone()).is_none_or(|held| !Arc::ptr_eq(&held, maps)) {
                self.write(queue, PAINTED_PATTERNS + index as u32, &with_mips(maps.to_vec()));
            }
        }
        if self.wind.replace(wind.clone()).is_none_or(|held| !Arc::ptr_eq(&held, wind)) {
            let texel =
                |index: usize| ((wind[index] * 127.0 + 128.0) / 255.0).extend(CLOUD[0][index]).extend(CLOUD[1][index]);
            self.write(queue, WEATHER_PATTERNS, &with_mips((0..SIZE * SIZE).map(texel).collect()));
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    // Generate the patterns now, so that the first frame with water need not wait for them.
    background::spawn(|| _ = LazyLock::force(&LACE_LEVELS)).detach();
    background::spawn(|| _ = LazyLock::force(&FROTH_LEVELS)).detach();
    background::spawn(|| _ = (Breeze::default().texels(), LazyLock::force(&CLOUD))).detach();
    app.share(&shared::SHARED).prepare_water(Prepare::Shared, update);
    app.sub_app_mut(RenderApp).init_gpu_resource::<Patterns>();
}

fn update(
    (water, air): (Option<Res<ExtractedWater>>, Res<Air>),
    mut patterns: ResMut<Patterns>,
    views: Query<&WaterView>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    let Some(water) = water else {
        *patterns = default();
        return;
    };
    let Patterns { texture, styles } = &mut *patterns;
    if !views.is_empty() {
        // Without compute, the caustics on the bed are taken from the generated maps.
        *styles = views.iter().any(|view| !view.variant.has_compute).then(generated_maps).into_iter().collect();
        for maps in water.style_maps() {
            match styles.iter().any(|it| Arc::ptr_eq(it, maps)) {
                true => {}
                false if styles.len() < MOST_STYLES => styles.push(maps.clone()),
                false => warn_once!("Stylised bodies have over {MOST_STYLES} sets of maps. The rest share the first"),
            }
        }
        let texture = texture.get_or_insert_with(|| PatternTexture::new(&gpu.device, &gpu.queue, styles.len()));
        texture.update(air.breeze.texels(), styles, &gpu.device, &gpu.queue);
    }
    stats.add_memory("patterns", texture.as_ref().map_or(0, |it| texture_bytes(&it.texture)));
}
