//! Makes the sky's map, each reflection probe's and the map of haze, in compute shaders.

use std::sync::{Mutex, PoisonError};

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use bevy::render::texture::{FallbackImage, GpuImage};

use super::shared::{Probes, SKY_CUBE, SKY_MAPS, SKY_TEXELS, SkySource};
use super::{SkyMaps, SkySetting};
use crate::WaterStats;
use crate::fields::patterns::shared::PATTERNS;
use crate::fields::weather::Air;
use crate::gpu::shared::{CLAMPING, OUTPUT, SCRATCH, SOURCE};
use crate::gpu::{Gpu, HALVE, Pass, Slot, Spec, TextureArray};
use crate::view::shared::UNIFORMS;
use crate::view::{AddWaterSystems, ExtractedWater, Need, Prepare, Step, ViewContext, WaterView};

pub(crate) const COMPUTED: Step =
    Step::new("limpid_sky", &[&FIND_SUN, &DRAW_MAP, &SUM_LIGHT, &DRAW_HAZE, &HALVE], gather)
        .with_state::<DrawnFrom>()
        .needed(Need::Always);

/// Bearings and distances in the map of haze.
const HAZE_SIZE: UVec2 = uvec2(128, 120);

const SHADER: &str = "shading/sky/computed";
const DRAWING: &[&[Slot]] = &[UNIFORMS, &[SOURCE, SCRATCH, SKY_CUBE, PATTERNS, OUTPUT]];
const FIND_SUN: Pass = Pass::compute(SHADER, "find_sun", DRAWING).with_atmosphere();
const DRAW_MAP: Pass = Pass::compute(SHADER, "draw_map", DRAWING).with_atmosphere();
const SUM_LIGHT: Pass = Pass::compute(SHADER, "sum_light", &[UNIFORMS, &[SOURCE, SCRATCH, SKY_MAPS]]).with_atmosphere();
const DRAW_HAZE: Pass = Pass::compute("shading/sky/haze_map", "draw_haze", &[UNIFORMS, &[OUTPUT]])
    .with_atmosphere()
    .only_if(|variant| variant.has_atmosphere);

/// What each map was last drawn from, if it is a source whose changes can be detected.
#[derive(Component, Default)]
struct DrawnFrom(Mutex<Vec<Option<(TextureViewId, SkySource)>>>);

pub(super) fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Shading, prepare);
}

fn prepare(
    (water, images): (If<Res<ExtractedWater>>, Res<RenderAssets<GpuImage>>),
    mut views: Query<(&mut WaterView, &SkySetting, &mut SkyMaps, &mut DrawnFrom)>,
    (gpu, stats): (Gpu, Res<WaterStats>),
) {
    for (mut view, setting, mut sky, mut drawn_from) in &mut views {
        let layers = 1 + setting.probes.len();
        let drawn_from = drawn_from.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if images.is_changed() || drawn_from.len() != layers {
            *drawn_from = vec![None; layers];
        }
        stats.add_memory(
            "sky",
            sky.keep(&gpu.device, layers as u32, TextureUsages::STORAGE_BINDING, BufferUsages::STORAGE),
        );
        if view.variant.has_atmosphere {
            let spec = Spec::computed("limpid haze", HAZE_SIZE.extend(2));
            stats.add_memory("sky", TextureArray::keep(&mut sky.haze, &gpu.device, spec).bytes());
        }
        let probes = Probes::new(&setting.probes, view.camera.pose.eye, water.space);
        view.frame.write(&probes);
    }
}

fn gather(view: &ViewContext, context: &mut RenderContext) {
    let Some(SkyMaps { maps: Some(maps), haze, light: Some(light) }) = view.get() else { return };
    let (Some(setting), Some(DrawnFrom(drawn_from))) = (view.get::<SkySetting>(), view.get()) else { return };
    let (has_atmosphere, has_clouds) = (view.variant.has_atmosphere, view.world.resource::<Air>().has_clouds());
    let mut drawn_from = drawn_from.lock().unwrap_or_else(PoisonError::into_inner);
    let cubes = [setting.cube].into_iter().chain(setting.probes.iter().map(|probe| Some(probe.cube)));

    let is_whole = view.compute(context, |dispatcher| {
        let light = (SCRATCH, light.as_entire_binding());
        let mut own_source: Option<Buffer> = None;
        let mut is_any_drawn = false;
        for ((layer, cube), drawn_from) in (0..).zip(cubes).zip(drawn_from.iter_mut()) {
            let cube = cube.and_then(|cube| Some((cube, cube.loaded(view.world)?)));
            let image = cube.map_or(&view.world.resource::<FallbackImage>().cube, |(_, image)| image);
            let source = SkySource::new(view, setting, cube.map(|(cube, _)| cube), layer > 0);
            let is_live =
                image.texture.usage().intersects(TextureUsages::STORAGE_BINDING | TextureUsages::RENDER_ATTACHMENT);
            let can_change = is_live || (layer == 0 && (has_atmosphere || has_clouds));
            let now = (!can_change).then(|| (image.texture_view.id(), source));
            let is_stale = now.is_none() || now != *drawn_from;
            *drawn_from = now;
            if !is_stale && layer > 0 {
                continue;
            }

            let buffer = view.uniform(&source);
            if is_stale {
                let output = maps.layer(layer);
                let bound = [
                    light.clone(),
                    (SOURCE, buffer.as_entire_binding()),
                    (SKY_CUBE, image.texture_view.into_binding()),
                    (OUTPUT, output.into_binding()),
                ];
                if layer == 0 && cube.is_some() {
                    dispatcher.dispatch(&FIND_SUN, UVec3::ONE, &bound);
                }
                dispatcher.cover(&DRAW_MAP, uvec3(SKY_TEXELS, SKY_TEXELS, 1), &bound);
                is_any_drawn = true;
            }
            own_source.get_or_insert(buffer);
        }
        if is_any_drawn {
            dispatcher.fill_mips(maps, CLAMPING);
        }
        if let Some(source) = &own_source {
            dispatcher.dispatch(&SUM_LIGHT, UVec3::ONE, &[light, (SOURCE, source.as_entire_binding())]);
        }
        if let Some(haze) = haze.as_ref().filter(|_| has_atmosphere) {
            dispatcher.cover(&DRAW_HAZE, HAZE_SIZE.extend(1), &[(OUTPUT, haze.levels[0].into_binding())]);
        }
    });
    if !is_whole {
        drawn_from.fill(None);
    }
}
