//! Runs a path's steps for one view.

use std::ops::Deref;

use bevy::core_pipeline::prepass::ViewPrepassTextures;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use bevy::render::renderer::RenderContext;

use super::standby::Standby;
use super::step::Work;
use super::{Drawn, ExtractedWater, LookKinds, Situation, Step, WaterVariant, WaterView};
use crate::gpu::{BevyBindings, Draw, PassContext, Pipelines, Variant};
use crate::world::Side;
use crate::{WarmUp, WaterQuality, WaterStats};

/// What a step is given. It derefs to the [`PassContext`] that runs its passes.
pub(crate) struct ViewContext<'w> {
    passes: PassContext<'w>,
    pub water: &'w ExtractedWater,
    pub state: &'w WaterView,
}

impl<'w> Deref for ViewContext<'w> {
    type Target = PassContext<'w>;

    fn deref(&self) -> &Self::Target {
        &self.passes
    }
}

impl<'w> ViewContext<'w> {
    /// `None` for a view that is not drawn, or until Bevy's own resources fit it.
    pub fn new(world: &'w World, view: Entity, bevy: &'w BevyBindings) -> Option<Self> {
        let entity = world.get_entity(view).ok().filter(|it| it.contains::<Drawn>())?;
        let (water, state) = (world.get_resource()?, entity.get::<WaterView>()?);
        let view = Self { passes: PassContext::new(world, entity, state.variant, bevy)?, water, state };
        let has_motion = view.get::<ViewPrepassTextures>().is_some_and(|prepass| prepass.motion_vectors.is_some());
        (has_motion == state.variant.has_motion && view.can_read_scene()).then_some(view)
    }

    pub fn quality(&self) -> &'w WaterQuality {
        &self.state.setting.quality
    }

    pub fn side(&self) -> Side {
        self.state.side()
    }

    /// Whether the camera could be under water before a new pipeline had compiled.
    pub fn may_dive(&self) -> bool {
        /// Above the crests, m. Set by eye.
        const DIVING_HEIGHT: f32 = 10.0;
        let immersion = self.state.setting.immersion;
        -immersion.depth < immersion.reference.reach + DIVING_HEIGHT
    }

    /// Whether the surface's waves, sky and view of the scene are there. Without them the first water would be black.
    pub fn can_show_surface(&self) -> bool {
        let before_shading = Situation { side: Side::Air, looks: LookKinds::default() };
        self.state.path.essentials(self.variant, before_shading).all(|pass| self.is_ready(pass))
    }

    /// Starts to compile what the view needs now, and what it may need at any moment. Call it first in each frame.
    pub fn prewarm_path(&self) {
        let WaterView { path, looks, water_variant, .. } = self.state;
        if let Some(standby) = self.get::<Standby>() {
            standby.forget_passes();
        }
        let side = if self.may_dive() && self.side() == Side::Air { Side::Waterline } else { self.side() };
        let mut sides: Vec<Side> = vec![self.side(), side];
        sides.dedup();
        for side in sides {
            let situation = Situation { side, looks: looks.kinds() };
            path.essentials(self.variant, situation).for_each(|pass| _ = self.prewarm(pass));
        }
        if self.world.contains_resource::<WarmUp>() {
            let all = [*water_variant, WaterVariant::Coast, WaterVariant::General];
            let variants = all.map(|it| Variant { defs: it.defs(), ..self.variant });
            for variant in variants.into_iter().flat_map(|it| [it.with_optional(false), it.with_optional(true)]) {
                for pass in path.passes(variant) {
                    if !self.world.resource::<Pipelines>().get(pass, variant, self.cache()).is_ready(self.cache()) {
                        self.note_unfinished();
                    }
                }
            }
        }
    }

    /// Runs some steps of the view's path, and adds what they did to the frame's statistics.
    pub fn run(&self, steps: &[Step], context: &mut RenderContext) {
        let mut draws: Vec<Draw> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            self.name.set(step.name);
            match step.work {
                Work::Passes(run) => run(self, context),
                Work::Draw(draw) => draws.extend(draw(self)),
            }
            let shared_pass = self.state.path.shared_pass;
            let goes_on =
                shared_pass.is_some() && matches!(steps.get(index + 1), Some(Step { work: Work::Draw(_), .. }));
            if !goes_on && !draws.is_empty() {
                self.name.set(shared_pass.unwrap_or(step.name));
                self.draw_in_scene(context, &std::mem::take(&mut draws));
            }
        }
        let (record, stats) = (self.record.take(), self.world.resource::<WaterStats>());
        stats.record(|frame| {
            frame.draw_calls += record.draw_calls;
            frame.triangles += record.triangles;
            frame.passes.extend(record.timed);
        });
        if record.is_unfinished {
            stats.note_unfinished();
        }
        if let Some(standby) = self.get::<Standby>() {
            standby.note_passes(record.asked_for);
        }
    }

    fn can_read_scene(&self) -> bool {
        let can_read = self.target.main_texture().usage().contains(TextureUsages::TEXTURE_BINDING)
            && (self.depth.texture.usage().contains(TextureUsages::TEXTURE_BINDING) || !self.variant.can_read_depth);
        if !can_read {
            warn_once!("A camera draws no water, because its CameraMainTextureUsages lack TEXTURE_BINDING: add it");
        }
        can_read
    }
}
