//! Draws the cloud, the falling rain and its rings.

use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;

use crate::fields::NearbyMaps;
use crate::gpu::job::Job;
use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Geometry, Pass};
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;

/// As in `rainfall.wgsl`: the streaks in the air, which as many splashes follow.
pub(crate) const STREAKS: u32 = 16_384;

const RINGS: Pass = Pass::compute("weather/rings", "make_rings", SceneGroup::Empty, &[Output]);
pub(crate) const CLOUDS: Pass = Pass::draw(
    "weather/cloud_layer",
    "clouds",
    SceneGroup::Empty,
    &[Patterns],
    Drawing { geometry: Geometry::Fullscreen, ..Drawing::SPRITES },
);
const GLOW: Pass = Pass::draw(
    "weather/cloud_layer",
    "glow",
    SceneGroup::Empty,
    &[ViewDepth],
    Drawing::fullscreen(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
);
pub(crate) const RAINFALL: Pass =
    Pass::draw("weather/rainfall", "fragment", SceneGroup::Lights, &[Sky, Nearby, Ceilings, Mask], Drawing::SPRITES);
pub(crate) const DESKTOP_PASSES: [&Pass; 2] = [&RINGS, &GLOW];

pub(crate) fn make_rings(job: &mut Job, nearby: &NearbyMaps) {
    job.cover(&RINGS, NearbyMaps::LAYER_SIZE, &[(Output, nearby.maps.levels[0].into_binding())]);
}

pub(crate) fn draw_clouds(painter: &Painter, context: &mut RenderContext) {
    if painter.view.variant.has_atmosphere && painter.water.air.conditions.sunlight() < 1.0 {
        painter.timed(context, "limpid_cloud_glow", |context| painter.fullscreen(context, &GLOW));
    }
    painter.sprites(context, "limpid_clouds", &CLOUDS, 1);
}

pub(crate) fn draw_rain(painter: &Painter, context: &mut RenderContext) {
    painter.sprites(context, "limpid_rain", &RAINFALL, 2 * STREAKS);
}
