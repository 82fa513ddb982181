//! The water's place in Bevy's frame. `extract` carries it to the render world, and `order` lists a view's passes.

mod cameras;
pub(crate) mod extract;
mod order;
mod recovery;
mod stacks;
pub(crate) mod standby;
mod tier;
mod warm_up;

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::core_3d::{Transparent3d, main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::oit::resolve::node::oit_resolve;
use bevy::core_pipeline::schedule::{Core2d, Core3d, Core3dSystems, camera_driver};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::pbr::{Transmissive3d, main_transmissive_pass_3d};
use bevy::prelude::*;
use bevy::render::camera::sort_cameras;
use bevy::render::render_phase::sort_phase_system;
use bevy::render::renderer::{RenderAdapter, RenderDevice, RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};

pub use tier::WaterDevice;

use crate::gpu::shaders;
use crate::{WaterStats, WaterSystems, fields, light, ripples, transparents, view};

/// Draws the water for every 3D camera. It does nothing in an app with no renderer.
pub struct WaterRenderPlugin;

impl Plugin for WaterRenderPlugin {
    fn build(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_some() {
            shaders::load(app);
            fields::prepare_in_background();
            let fit = (cameras::fit_for_water, light::follow_with_mirrors);
            app.add_systems(
                PostUpdate,
                fit.after(WaterSystems).before(CameraUpdateSystems).before(TransformSystems::Propagate),
            );
        }
    }

    fn finish(&self, app: &mut App) {
        let stats = app.world_mut().get_resource_or_init::<WaterStats>().clone();
        let world = app.world();
        let Some((adapter, device)) = world.get_resource::<RenderAdapter>().zip(world.get_resource::<RenderDevice>())
        else {
            return;
        };
        let device = WaterDevice::new(adapter, device);
        let Some(render_app) = app.insert_resource(device).get_sub_app_mut(RenderApp) else { return };
        render_app
            .insert_resource(stats)
            .init_resource::<stacks::Stacks>()
            .init_resource::<transparents::SetAside>()
            .init_resource::<transparents::Plans>()
            .init_resource::<transparents::TransparentBounds>()
            .add_systems(RenderStartup, recovery::start_afresh)
            .add_systems(ExtractSchedule, (warm_up::extract, stacks::extract, recovery::report_device))
            .add_systems(
                ExtractSchedule,
                (extract::extract_water, transparents::extract_bounds, extract::extract_views).chain_ignore_deferred(),
            )
            .add_systems(
                Render,
                (
                    stacks::arrange.in_set(RenderSystems::CreateViews).after(sort_cameras),
                    standby::choose.in_set(RenderSystems::Queue),
                    transparents::plan
                        .in_set(RenderSystems::PhaseSort)
                        .after(sort_phase_system::<Transparent3d>)
                        .after(sort_phase_system::<Transmissive3d>),
                    (fields::allocate, ripples::prepare, view::prepare_views, fields::allocate_caustics)
                        .chain()
                        .in_set(RenderSystems::PrepareResources),
                    finish_frame.in_set(RenderSystems::Cleanup),
                ),
            )
            .add_systems(
                RenderGraph,
                (fields::simulate, view::send_seas).chain().in_set(RenderGraphSystems::Render).before(camera_driver),
            )
            .add_systems(Core2d, stacks::hand_over.after(upscaling))
            .add_systems(Core3d, stacks::hand_over.after(upscaling))
            .add_systems(
                Core3d,
                (
                    // The water must follow the atmosphere's sky, and the only public point that surely does is the
                    // end of the transparent pass. So that pass runs empty, and its items are drawn later.
                    transparents::set_aside
                        .after(main_opaque_pass_3d)
                        .before(main_transmissive_pass_3d)
                        .before(main_transparent_pass_3d),
                    (
                        order::draw_water,
                        transparents::lend_glass,
                        transparents::draw_glass,
                        order::draw_foreground,
                        transparents::put_back,
                    )
                        .chain()
                        .after(main_transparent_pass_3d)
                        .before(oit_resolve),
                )
                    .in_set(Core3dSystems::MainPass),
            );
    }
}

fn finish_frame(
    fields: Option<Res<fields::Fields>>,
    views: Query<(&view::WaterView, Option<&ripples::Ripples>)>,
    stats: Res<WaterStats>,
) {
    let of_views =
        views.iter().flat_map(|(view, ripples)| view.memory().chain(ripples.map(|it| ("ripples", it.bytes()))));
    for (name, bytes) in fields.iter().flat_map(|fields| fields.memory()).chain(of_views) {
        stats.add_memory(name, bytes);
    }
    stats.finish_frame(fields.is_some());
}
