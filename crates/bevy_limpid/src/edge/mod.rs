//! Where the water meets things: the wet band, the foam, and the fade of the shoreline.

use bevy::render::render_resource::BlendState;
use bevy::render::renderer::RenderContext;

use crate::gpu::painter::Painter;
use crate::gpu::pass::{Drawing, Geometry, Pass};
use crate::gpu::slots::Slot::*;
use crate::light::SceneGroup;

pub(crate) const WET_BAND: Pass = Pass::draw(
    "edge/wet_band",
    "wet_band",
    SceneGroup::Lights,
    &[Sky, Bounds, Pixels, SampleDepth, Pyramid, Nearby, Patterns, SkyMaps, SkyCube, HazeMap],
    Drawing { geometry: Geometry::Own, ..Drawing::fullscreen(Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)) },
);

/// Darkens and glosses what the water has lately covered, whatever its material.
pub(crate) fn draw_wet_band(painter: &Painter, context: &mut RenderContext) {
    let Some(brush) = painter.brush(&WET_BAND) else { return };
    painter.timed(context, "limpid_wet_band", |context| {
        let mut pass = painter.begin(context, "limpid_wet_band", &[Some(painter.target.get_color_attachment())], None);
        brush.load(&mut pass);
        pass.draw(0..6, 0..1);
    });
    painter.count_draw(2);
}
