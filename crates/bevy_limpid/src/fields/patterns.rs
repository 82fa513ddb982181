//! The repeating patterns that give foam, gusts and cloud their detail.
//!
//! Foam's channels hold how white it is, not a value to threshold, so their mips are right at any distance.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use crate::gpu::resources::texture_bytes;
use crate::look::StyleTexels;
use crate::weather::{Breeze, WindTexels};
use crate::world::background;
use crate::world::noise::{SIZE, distance_to_hole, distance_to_wall, equalised, fractal};

/// Red, green and blue: one web of foam as threads, as lace and whole. Alpha: streaks along u.
static LACE: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let [webs, streaks] = [webs, streaks].map(equalised);
    // The top `share` of a pattern has foam, thicker towards its peaks.
    let white = |rank: f32, share: f32| 1.0 - (-3.0 * (rank - 1.0 + share).max(0.0) / share.sqrt()).exp();
    let texel =
        |(&web, streak): (&f32, &f32)| vec4(white(web, 0.16), white(web, 0.45), white(web, 1.0), streak.powi(6));
    with_mips(webs.iter().zip(&streaks).map(texel).collect())
});

/// The cloud's broad shapes, and its billows.
static CLOUD: LazyLock<[Vec<f32>; 2]> =
    LazyLock::new(|| [equalised(|at| fractal(at, IVec2::splat(9), 5, 0.52, 11)), equalised(billows)]);

fn with_mips(mut level: Vec<Vec4>) -> Vec<Vec<u8>> {
    let each = (0..=SIZE.ilog2()).map(|mip| SIZE >> mip).map(|size| {
        let bytes =
            level.iter().flat_map(|texel| texel.to_array().map(|value| (value * 255.0).round() as u8)).collect();
        let corners = (0..size / 2).flat_map(|y| (0..size / 2).map(move |x| 2 * (y * size + x)));
        level = corners.map(|i| (level[i] + level[i + 1] + level[i + size] + level[i + size + 1]) / 4.0).collect();
        bytes
    });
    each.collect()
}

/// Starts on the patterns, so that the first frame with water does not wait for them.
pub(crate) fn prepare_in_background() {
    background::spawn(|| _ = LazyLock::force(&LACE)).detach();
    background::spawn(|| _ = (Breeze::default().texels(), LazyLock::force(&CLOUD))).detach();
}

/// Its layers are the foam's lace; the wind's map in red and green, with the cloud in blue and alpha; and the maps of
/// stylised bodies.
pub(crate) struct Patterns {
    texture: Texture,
    pub view: TextureView,
    wind: Option<WindTexels>,
    styles: Vec<Option<StyleTexels>>,
}

impl Patterns {
    /// The layer after those of the lace and the weather.
    const FIRST_STYLE: u32 = 2;
    /// Any more bodies with maps of their own share the last.
    const MOST_STYLES: usize = 32;

    /// The layer that will hold `maps`, which are added to `all` if they are new.
    pub fn layer_for(maps: &StyleTexels, all: &mut Vec<StyleTexels>) -> u32 {
        let known = all.iter().position(|it| Arc::ptr_eq(it, maps));
        if known.is_none() && all.len() < Self::MOST_STYLES {
            all.push(maps.clone());
        }
        Self::FIRST_STYLE + known.unwrap_or(all.len() - 1) as u32
    }

    pub fn new(device: &RenderDevice, queue: &RenderQueue, styles: usize) -> Self {
        // OpenGL would take a multiple of six layers for cubes.
        let layers = Self::FIRST_STYLE + styles as u32;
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
        patterns.write(queue, 0, &LACE);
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

    pub fn follow(&mut self, wind: &WindTexels, styles: &[StyleTexels], device: &RenderDevice, queue: &RenderQueue) {
        if styles.len() > self.styles.len() {
            *self = Self::new(device, queue, styles.len());
        }
        for (index, maps) in styles.iter().enumerate() {
            if self.styles[index].replace(maps.clone()).is_none_or(|held| !Arc::ptr_eq(&held, maps)) {
                self.write(queue, Self::FIRST_STYLE + index as u32, &with_mips(maps.to_vec()));
            }
        }
        if self.wind.replace(wind.clone()).is_none_or(|held| !Arc::ptr_eq(&held, wind)) {
            let texel =
                |index: usize| ((wind[index] * 127.0 + 128.0) / 255.0).extend(CLOUD[0][index]).extend(CLOUD[1][index]);
            self.write(queue, 1, &with_mips((0..SIZE * SIZE).map(texel).collect()));
        }
    }

    pub fn bytes(&self) -> u64 {
        texture_bytes(&self.texture)
    }
}

// The scales and weights of the patterns are tuned by eye.

/// Nets of every size, as bubbles leave when they burst, sheared by eddies and worn thin here and there.
fn webs(at: Vec2) -> f32 {
    let bent = at + 0.07 * Vec2::from_array([1, 2].map(|seed| fractal(at, IVec2::splat(5), 4, 0.5, seed)));
    let nets = [(7, 0.75, 7.0, 20), (17, 0.75, 5.5, 21), (41, 0.6, 4.0, 22)].map(|(cells, weight, thinness, seed)| {
        let left = (0.75 + 1.2 * fractal(at, IVec2::splat(cells / 2 + 2), 1, 1.0, seed)).clamp(0.1, 1.2);
        weight * left * (-thinness * distance_to_wall(bent, cells)).exp()
    });
    nets.iter().sum::<f32>() + 0.3 * distance_to_hole(bent, 97) + 0.2 * fractal(at, IVec2::splat(5), 2, 0.7, 3)
}

/// The lines along which two stretched noises are zero, broken here and there.
fn streaks(at: Vec2) -> f32 {
    let bent = at + Vec2::Y * 0.014 * fractal(at, IVec2::new(6, 8), 4, 0.6, 4);
    let lines = |cells: IVec2, seed: u32| {
        let left = (0.6 + 1.6 * fractal(at, IVec2::new(cells.x + 2, cells.y / 2), 2, 0.6, seed + 10)).clamp(0.0, 1.2);
        left * (-9.0 * fractal(bent, cells, 2, 0.5, seed).abs()).exp()
    };
    lines(IVec2::new(2, 17), 6)
        + 0.75 * lines(IVec2::new(4, 53), 7)
        + 0.25 * fractal(bent, IVec2::new(9, 60), 2, 0.7, 5)
}

/// Rounded heaps on heaps.
fn billows(at: Vec2) -> f32 {
    let heaps = [(9, 1.0), (21, 0.5), (47, 0.25)].map(|(cells, weight)| weight * distance_to_hole(at, cells));
    2.2 * fractal(at, IVec2::splat(6), 5, 0.55, 12) - heaps.iter().sum::<f32>()
}
