//! The list of a desktop view's passes, in order. `forward` has that of the other tiers.

use std::cell::Cell;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, ViewQuery};

use super::warm_up::{essentials, surfaces, warm_up};
use crate::fields::Fields;
use crate::gpu::painter::Painter;
use crate::light::SceneLight;
use crate::view::{Feature, WaterView};
use crate::world::Side;
use crate::{WarmUp, WaterStats, edge, forward, light, spray, surface, survey, transparents, volume, weather};

#[derive(SystemParam)]
pub(super) struct CurrentWater<'w, 's> {
    view: ViewQuery<'w, 's, &'static WaterView>,
    scene: SceneLight<'w, 's>,
}

impl CurrentWater<'_, '_> {
    /// `None` until the waves and Bevy's own resources are there.
    fn painter<'w>(&self, world: &'w World) -> Option<Painter<'w>> {
        let entity = world.entity(self.view.entity());
        let (view, fields) =
            (entity.get::<WaterView>()?, world.get_resource::<Fields>().filter(|it| it.held.is_some())?);
        let painter = Painter {
            world,
            entity: entity.id(),
            water: world.get_resource()?,
            fields,
            view,
            setting: entity.get()?,
            standby: entity.get()?,
            camera: entity.get()?,
            target: entity.get()?,
            depth: entity.get()?,
            prepass: entity.get(),
            resolution: entity.get(),
            scene: self.scene.bind(entity.id(), view.variant, fields)?,
            is_whole: Cell::new(true),
        };
        let has_motion = painter.prepass.is_some_and(|prepass| prepass.motion_vectors.is_some());
        (has_motion == view.variant.has_motion && painter.can_read_picture()).then_some(painter)
    }
}

/// Everything up to and including the surface.
pub(super) fn draw_water(world: &World, current: CurrentWater, stats: Res<WaterStats>, mut context: RenderContext) {
    let _timer = stats.time_aside();
    let Some(painter) = &current.painter(world) else { return stats.note_unfinished() };
    let (view, context, immersion) = (painter.view, &mut context, painter.setting.immersion);
    let is_wet = immersion.side != Side::Air;
    painter.standby.begin_frame();
    if painter.standby.looks.kinds() == [true; 2] {
        // A body with the other look may come into view at any moment.
        painter.foresee(&surfaces(view.variant, &painter.standby.looks, immersion.side));
    }
    if world.contains_resource::<WarmUp>() {
        warm_up(painter);
    }
    if let Some(own) = &view.forward {
        forward::draw_water(painter, own, context);
        return stats.note_whether_whole(painter.is_whole.get());
    }
    if painter.may_dive() {
        painter.foresee(&[&[&surface::SIDE][..], &light::undersides(view), &volume::UNDERWATER_PASSES].concat());
    }

    light::gather_sky(painter, context);
    if painter.water.air.has_clouds() {
        weather::draw_clouds(painter, context);
    }
    view.nearby.chart(painter, context);
    if let Some(ceilings) = &view.ceilings {
        ceilings.chart(painter, context);
    }
    if immersion.side == Side::Waterline || (is_wet && view.variant.has_dry_places) {
        surface::draw_mask(painter, context);
    }
    surface::draw_samples(painter, context);
    survey::classify(painter, context);
    if let Some(caustics) = painter.fields.caustics.as_ref().filter(|_| view.has(Feature::Caustics)) {
        caustics.focus(painter, context);
    }
    survey::relight(painter, context);
    if painter.setting.quality.wet_band && view.has(Feature::Physical) && immersion.side != Side::Water {
        edge::draw_wet_band(painter, context);
    }
    if is_wet && (view.has(Feature::Shafts) || view.has(Feature::Lamps)) {
        volume::light_beams(painter, context);
    }
    if is_wet || view.sees_in_sideways {
        volume::draw_fog(painter, context);
    }
    if view.has(Feature::Beyond) {
        transparents::draw_beyond(painter, context);
    }
    // Without its sky or its view of the scene, the first water would be black.
    let is_lit = || painter.is_whole.get() || essentials(view.variant, Side::Air).iter().all(|it| painter.is_ready(it));
    painter.foresee(&surface::essentials(view.variant));
    if light::shade(painter, context) && is_lit() {
        surface::paint(painter, context);
    }
    if painter.water.mist.is_some() && immersion.side != Side::Water {
        volume::draw_mist(painter, context);
    }
    stats.note_whether_whole(painter.is_whole.get());
}

/// What is in front of the surface, once Bevy has drawn the glass there.
pub(super) fn draw_foreground(
    world: &World,
    current: CurrentWater,
    stats: Res<WaterStats>,
    mut context: RenderContext,
) {
    let Some(painter) = &current.painter(world) else { return };
    let (context, side) = (&mut context, painter.setting.immersion.side);
    transparents::draw_near(painter, context);
    if painter.view.variant.is_forward {
        return stats.note_whether_whole(painter.is_whole.get());
    }
    let _timer = stats.time_aside();
    if side != Side::Air && painter.setting.quality.motes {
        volume::draw_motes(painter, context);
    }
    if painter.setting.quality.spray {
        spray::draw(painter, context);
    }
    if side != Side::Water && painter.setting.quality.falling_rain && painter.water.air.is_raining() {
        weather::draw_rain(painter, context);
    }
    if side == Side::Waterline {
        volume::draw_meniscus(painter, context);
    }
    stats.note_whether_whole(painter.is_whole.get());
}
