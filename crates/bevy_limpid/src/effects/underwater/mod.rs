//! What a camera in the water sees besides the surface: fog, shafts of light, motes and the meniscus.

use bevy::prelude::*;
use bevy::render::renderer::RenderContext;

use crate::fields::bodies::shared::WATER;
use crate::fields::nearby::shared::NEARBY;
use crate::fields::patterns::shared::PATTERNS;
use crate::gpu::shared::VOLUME_OUTPUT;
use crate::gpu::{Depth, Draw, Drawing, Geometry, Pass};
use crate::shading::caustics::shared::CAUSTIC_MAPS;
use crate::shading::in_scattering::shared::FROXELS;
use crate::shading::in_scattering::{Froxels, fill_froxels};
use crate::shading::lights::Lights;
use crate::shading::scene::has_volume;
use crate::shading::scene::shared::{BOUNDS, PYRAMID, SCENE_COLOR};
use crate::shading::sky::shared::SKY;
use crate::surface::samples::shared::{MASK, PIXELS};
use crate::view::shared::VIEW_DEPTH;
use crate::view::{AddWaterSystems, Need, Prepare, Step, ViewContext, WaterView};
use crate::world::Side;

/// Fills the froxels with shafts, shadows and the glow of lamps.
pub(crate) const FROXEL_LIGHTING: Step =
    Step::new("limpid_froxels", &[&MARCH], light_froxels).with_plugin(plugin).needed(Need::UnderWater);
/// Draws all that is seen through water alone, from the classified scene.
pub(crate) const FOG: Step = Step::new("limpid_fog", &[&FOG_PASS], draw_fog).needed(Need::UnderWater);
/// The mobile path's fog, from the copied scene. It draws any mist too.
pub(crate) const SIMPLE_FOG: Step =
    Step::draw("limpid_simple_fog", &[&SIMPLE_FOG_PASS], simple_fog).needed(Need::UnderWater);
pub(crate) const MENISCUS: Step =
    Step::new("limpid_meniscus", &[&MENISCUS_PASS], draw_meniscus).needed(Need::UnderWater);

/// Draws `COUNT` specks in a cube round the camera. Clear water shows only some of them.
pub(crate) const fn motes<const COUNT: u32>() -> Step {
    Step::draw("limpid_motes", &[&MOTES_PASS], draw_motes::<COUNT>)
}

const MARCH: Pass =
    Pass::compute("effects/underwater/froxels", "march", &[WATER, &[SKY, CAUSTIC_MAPS, VOLUME_OUTPUT]]).with_lights();
const FOG_PASS: Pass = Pass::draw(
    "effects/underwater/fog",
    "fog",
    &[WATER, &[SKY, BOUNDS, VIEW_DEPTH, SCENE_COLOR, PIXELS, PYRAMID, FROXELS, MASK, NEARBY]],
    Drawing::fullscreen(None),
);
const SIMPLE_FOG_PASS: Pass = Pass::draw(
    "effects/underwater/simple_fog",
    "fog",
    &[WATER, &[SKY, SCENE_COLOR, PATTERNS]],
    Drawing { geometry: Geometry::Fullscreen, depth: Depth::Ignored, ..Drawing::SPRITES },
);
const MOTES_PASS: Pass =
    Pass::draw("effects/underwater/motes", "fragment", &[WATER, &[SKY, NEARBY, MASK]], Drawing::SPRITES).with_lights();
const MENISCUS_PASS: Pass =
    Pass::draw("effects/underwater/meniscus", "meniscus", &[WATER, &[SKY, MASK]], Drawing::OVERLAY);

fn plugin(app: &mut App) {
    app.prepare_water(Prepare::Effects, |lights: Res<Lights>, mut views: Query<(&WaterView, &mut Froxels)>| {
        for (view, mut froxels) in &mut views {
            froxels.is_needed |= has_froxel_light(view, &lights) && view.path.has(&FROXEL_LIGHTING);
        }
    });
}

fn has_froxel_light(view: &WaterView, lights: &Lights) -> bool {
    view.side() != Side::Air && (view.setting.quality.light_shafts || lights.has_lamps())
}

fn light_froxels(view: &ViewContext, context: &mut RenderContext) {
    if has_froxel_light(view.state, view.world.resource()) {
        fill_froxels(view, context, &MARCH);
    }
}

fn draw_fog(view: &ViewContext, context: &mut RenderContext) {
    if view.side() != Side::Air || view.state.sees_in_sideways() {
        view.draw_over(context, &FOG_PASS, 1);
    }
}

fn simple_fog<'a>(view: &'a ViewContext) -> Option<Draw<'a>> {
    has_volume(view.state, view.world.resource()).then(|| view.triangles(&SIMPLE_FOG_PASS, 1))?
}

fn draw_motes<'a, const COUNT: u32>(view: &'a ViewContext) -> Option<Draw<'a>> {
    (view.side() != Side::Air && view.quality().motes).then(|| view.triangles(&MOTES_PASS, COUNT))?
}

fn draw_meniscus(view: &ViewContext, context: &mut RenderContext) {
    if view.side() == Side::Waterline {
        view.draw_over(context, &MENISCUS_PASS, 1);
    }
}
