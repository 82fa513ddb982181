//! The two orders of steps, and their places in Bevy's frame.

mod desktop;
mod mobile;
#[cfg(test)]
mod tests;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::oit::resolve::node::oit_resolve;
use bevy::core_pipeline::schedule::{Core3d, Core3dSystems};
use bevy::pbr::main_transmissive_pass_3d;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::render::renderer::{CurrentView, RenderAdapter, RenderContext, RenderDevice, ViewQuery};
use bevy::render::{Render, RenderApp, RenderSystems};

use self::desktop::DESKTOP;
use self::mobile::MOBILE;
use crate::effects::transparents;
use crate::gpu::{self, BevyBindings};
use crate::shading::mirror::IsMirror;
use crate::view::{self, Drawn, ExtractedWater, Path, Paths, Step, ViewContext, WaterDevice, WaterView};
use crate::{Tier, WaterStats, fields, shading, surface};

/// Draws the water for every 3D camera. It does nothing in an app with no renderer.
pub struct WaterRenderPlugin;

/// Places for a game's own passes, in Bevy's `Core3d` schedule. They run in this order for every 3D camera, whether it
/// sees water or not, but not for a [`Mirror`](crate::Mirror) camera.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaterRenderSystems {
    /// The opaque objects and the sky are drawn. The water will refract and reflect what is drawn here, if it writes
    /// depth.
    BeforeWater,
    /// The surface is drawn, with its depth. Glass and transparent objects in front of it are not yet.
    AfterSurface,
    /// All of Limpid is drawn, and post-processing has not begun.
    AfterEverything,
}

fn path_of(tier: Tier) -> &'static Path {
    match tier {
        Tier::Desktop => &DESKTOP,
        Tier::Mobile | Tier::Vr => &MOBILE,
    }
}

impl Plugin for WaterRenderPlugin {
    fn build(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_none() {
            return;
        }
        app.add_plugins((gpu::plugin, view::plugin, fields::plugin, surface::plugin, shading::plugin));
        gpu::add_generated(app, "limpid::maths::constants", &limpid_core::shared::wgsl());
        let mut built: HashSet<&str> = HashSet::new();
        for step in DESKTOP.steps().chain(MOBILE.steps()).filter(|step| built.insert(step.name)) {
            (step.plugin)(app);
        }
        gpu::add_frame_uniform(app);

        use WaterRenderSystems::*;
        let stats = app.world_mut().get_resource_or_init::<WaterStats>().clone();
        let places = (BeforeWater, AfterSurface, AfterEverything).chain().run_if(is_games_camera);
        let glass = (transparents::lend_glass, transparents::draw_glass).chain();
        app.sub_app_mut(RenderApp)
            .insert_resource(stats)
            .insert_resource(Paths(path_of))
            .add_systems(Render, finish_frame.in_set(RenderSystems::Cleanup))
            // The water must follow the atmosphere's sky, and the only public point that surely does is the end of the
            // transparent pass. So that pass runs empty, and its items are drawn later.
            .configure_sets(
                Core3d,
                places.after(main_transparent_pass_3d).before(oit_resolve).in_set(Core3dSystems::MainPass),
            )
            .add_systems(Core3d, before_scene.before(Core3dSystems::Prepass))
            .add_systems(
                Core3d,
                (
                    transparents::set_aside
                        .after(main_opaque_pass_3d)
                        .before(main_transmissive_pass_3d)
                        .before(main_transparent_pass_3d),
                    water.after(BeforeWater).before(AfterSurface),
                    (glass, foreground, transparents::put_back).chain().after(AfterSurface).before(AfterEverything),
                )
                    .in_set(Core3dSystems::MainPass),
            );
    }

    fn finish(&self, app: &mut App) {
        let world = app.world();
        if let Some((adapter, device)) = world.get_resource::<RenderAdapter>().zip(world.get_resource::<RenderDevice>())
        {
            app.insert_resource(WaterDevice::new(adapter, device));
        }
    }
}

/// A mirror camera draws before its own camera, so it would read the last frame's water.
fn is_games_camera(view: Res<CurrentView>, mirrors: Query<(), With<IsMirror>>) -> bool {
    !mirrors.contains(view.0)
}

fn before_scene(world: &World, current: ViewQuery<&Drawn>, bevy: BevyBindings, context: RenderContext) {
    run(world, current.entity(), &bevy, context, |view| {
        view.prewarm_path();
        view.state.path.before_scene
    });
}

fn water(world: &World, current: ViewQuery<&Drawn>, bevy: BevyBindings, context: RenderContext) {
    run(world, current.entity(), &bevy, context, |view| view.state.path.water);
}

fn foreground(world: &World, current: ViewQuery<&Drawn>, bevy: BevyBindings, context: RenderContext) {
    run(world, current.entity(), &bevy, context, |view| view.state.path.foreground);
}

fn run(
    world: &World,
    view: Entity,
    bevy: &BevyBindings,
    mut context: RenderContext,
    steps: fn(&ViewContext) -> &'static [Step],
) {
    let stats = world.resource::<WaterStats>();
    let _timer = stats.time_aside();
    match ViewContext::new(world, view, bevy) {
        Some(view) => view.run(steps(&view), &mut context),
        None => stats.note_unfinished(),
    }
}

fn finish_frame(
    water: Option<Res<ExtractedWater>>,
    views: Query<(), With<WaterView>>,
    stats: Res<WaterStats>,
    mut has_begun: Local<bool>,
) {
    // A camera that is minimised or switched off has no water in view, but there must have been a camera.
    *has_begun = water.is_some() && (*has_begun || !views.is_empty());
    stats.finish_frame(*has_begun);
}
