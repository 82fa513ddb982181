//! Boils each view's sky down to one small map and a list of suns, whatever the sky is made of.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::texture::{FallbackImage, GpuImage};

use super::SceneGroup;
use crate::gpu::painter::Painter;
use crate::gpu::pass::Pass;
use crate::gpu::resources::{Map, zeroed_buffer};
use crate::gpu::slots::Slot;

/// Texels across the map of the upper sky: half a degree each at the horizon.
pub(crate) const MAP_SIZE: u32 = 256;
pub(crate) const MAP_LEVELS: u32 = 7;
/// Bearings and distances in the map of haze.
const HAZE_SIZE: UVec2 = uvec2(128, 120);
/// Room for `SkyLight` in `sky.wgsl`.
pub(crate) const LIGHT_BYTES: usize = 1024;

const DRAWING: &[Slot] = &[Slot::Source, Slot::Scratch, Slot::SkyCube, Slot::Patterns, Slot::Output];
const FIND_SUN: Pass = Pass::compute("light/sky_map", "find_sun", SceneGroup::Atmosphere, DRAWING);
const DRAW_MAP: Pass = Pass::compute("light/sky_map", "draw_map", SceneGroup::Atmosphere, DRAWING);
const SUM_LIGHT: Pass =
    Pass::compute("light/sky_map", "sum_light", SceneGroup::Atmosphere, &[Slot::Source, Slot::Scratch, Slot::SkyMaps]);
pub(crate) const DRAW_HAZE: Pass =
    Pass::compute("light/haze_map", "draw_haze", SceneGroup::Atmosphere, &[Slot::Output]);
pub(crate) const SKY_PASSES: [&Pass; 3] = [&FIND_SUN, &DRAW_MAP, &SUM_LIGHT];

/// A cube map of the sky.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SkyCube {
    pub image: AssetId<Image>,
    /// Cd/m² for a texel of 1.
    pub luminance: f32,
    pub rotation: Quat,
}

impl SkyCube {
    /// Its image, once that is loaded and set up as a cube.
    pub fn loaded<'a>(&self, images: &'a RenderAssets<GpuImage>) -> Option<&'a GpuImage> {
        let is_cube = |view: &TextureViewDescriptor| view.dimension == Some(TextureViewDimension::Cube);
        images.get(self.image).filter(|image| image.texture_view_descriptor.as_ref().is_some_and(is_cube))
    }
}

/// See `sky_source.wgsl` for the fields.
#[derive(ShaderType, Clone, PartialEq)]
pub(crate) struct SkySource {
    cube_from_world: Mat3,
    backdrop: Vec3,
    cube_scale: f32,
    is_probe: u32,
}

impl SkySource {
    pub fn new(painter: &Painter, cube: Option<SkyCube>, is_probe: bool) -> Self {
        let has_sky = cube.is_some() || painter.view.variant.has_atmosphere;
        Self {
            // Cube maps are left-handed.
            cube_from_world: Mat3::from_diagonal(vec3(1.0, 1.0, -1.0))
                * cube.map_or(Mat3::IDENTITY, |cube| Mat3::from_quat(cube.rotation.inverse())),
            backdrop: if has_sky { Vec3::ZERO } else { painter.setting.backdrop },
            cube_scale: cube.map_or(0.0, |cube| cube.luminance * painter.camera.exposure),
            is_probe: is_probe.into(),
        }
    }
}

/// One view's sky and probes.
pub(crate) struct SkyMaps {
    pub maps: Map,
    pub haze: Map,
    pub light: Buffer,
    /// What each map was last drawn from, if that cannot change unseen.
    drawn_from: Mutex<Vec<Option<(TextureViewId, SkySource)>>>,
}

impl SkyMaps {
    pub fn new(device: &RenderDevice, probes: usize, is_forward: bool) -> Self {
        // OpenGL would take one layer for a plain texture.
        let (layers, haze, written, filled) = match is_forward {
            true => (2, UVec2::ONE, TextureUsages::RENDER_ATTACHMENT, BufferUsages::COPY_DST),
            false => (1 + probes as u32, HAZE_SIZE, TextureUsages::STORAGE_BINDING, BufferUsages::STORAGE),
        };
        Self {
            maps: Map::with_usage(device, "limpid sky", uvec3(MAP_SIZE, MAP_SIZE, layers), MAP_LEVELS, written),
            haze: Map::with_usage(device, "limpid haze", haze.extend(2), 1, written),
            light: zeroed_buffer(device, "limpid sky light", LIGHT_BYTES, filled | BufferUsages::UNIFORM),
            drawn_from: Mutex::new(vec![None; 1 + probes]),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.maps.bytes() + self.haze.bytes() + self.light.size()
    }
}

pub(crate) fn gather_sky(painter: &Painter, context: &mut RenderContext) {
    let (sky, setting, has_atmosphere) = (&painter.view.sky, painter.setting, painter.view.variant.has_atmosphere);
    let has_clouds = painter.water.air.has_clouds();
    let images = painter.world.resource_ref::<RenderAssets<GpuImage>>();
    let mut drawn_from = sky.drawn_from.lock().unwrap_or_else(PoisonError::into_inner);
    let cubes = [setting.cube].into_iter().chain(setting.probes.iter().map(|probe| Some(probe.cube)));

    let is_whole = painter.compute(context, "limpid_sky", |job| {
        let light = (Slot::Scratch, sky.light.as_entire_binding());
        let mut own_source: Option<Buffer> = None;
        let mut is_any_drawn = false;
        for ((layer, cube), drawn_from) in (0..).zip(cubes).zip(drawn_from.iter_mut()) {
            let cube = cube.and_then(|cube| Some((cube, cube.loaded(&images)?)));
            let image = cube.map_or(&painter.world.resource::<FallbackImage>().cube, |(_, image)| image);
            let source = SkySource::new(painter, cube.map(|(cube, _)| cube), layer > 0);
            let is_live =
                image.texture.usage().intersects(TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT);
            let can_change =
                is_live || (layer == 0 && (has_atmosphere || has_clouds)) || painter.view.have_images_changed;
            let now = (!can_change).then(|| (image.texture_view.id(), source.clone()));
            let is_stale = now.is_none() || now != *drawn_from;
            *drawn_from = now;
            if !is_stale && layer > 0 {
                continue;
            }

            let buffer = painter.uniform(&source);
            if is_stale {
                let output = sky.maps.layer(layer);
                let bound = [
                    light.clone(),
                    (Slot::Source, buffer.as_entire_binding()),
                    (Slot::SkyCube, image.texture_view.into_binding()),
                    (Slot::Output, output.into_binding()),
                ];
                if layer == 0 && cube.is_some() {
                    job.dispatch(&FIND_SUN, UVec3::ONE, &bound);
                }
                job.cover(&DRAW_MAP, uvec3(MAP_SIZE, MAP_SIZE, 1), &bound);
                is_any_drawn = true;
            }
            own_source.get_or_insert(buffer);
        }
        if is_any_drawn {
            job.fill_mips(&sky.maps, &painter.fields.clamping);
        }
        if let Some(source) = &own_source {
            job.dispatch(&SUM_LIGHT, UVec3::ONE, &[light, (Slot::Source, source.as_entire_binding())]);
        }
        if has_atmosphere {
            job.cover(&DRAW_HAZE, HAZE_SIZE.extend(1), &[(Slot::Output, sky.haze.levels[0].into_binding())]);
        }
    });
    if !is_whole {
        drawn_from.fill(None);
    }
}
