//! The water's place in Bevy's frame. This is the one list of its passes and their order.

mod cameras;
pub(crate) mod extract;
pub(crate) mod gpu;
pub(crate) mod shaders;
mod stats;
mod transparents;

use bevy::camera::CameraUpdateSystems;
use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::oit::resolve::node::oit_resolve;
use bevy::core_pipeline::schedule::{Core3d, Core3dSystems, camera_driver};
use bevy::prelude::*;
use bevy::render::render_resource::DownlevelFlags;
use bevy::render::renderer::{RenderAdapter, RenderGraph, RenderGraphSystems};
use bevy::render::{Render, RenderApp, RenderSystems};

pub use stats::{FrameStats, WaterStats};

use crate::{fields, light, surface};

/// Draws the water for every 3D camera. It does nothing in an app with no renderer.
pub struct WaterRenderPlugin;

impl Plugin for WaterRenderPlugin {
    fn build(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_some() {
            shaders::load(app);
            fields::prepare_in_background();
            app.add_systems(PostUpdate, cameras::fit_for_water.before(CameraUpdateSystems));
        }
    }

    fn finish(&self, app: &mut App) {
        let stats = app.world_mut().get_resource_or_init::<WaterStats>().clone();
        let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
        let adapter = render_app.world().resource::<RenderAdapter>();
        if !adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS) {
            error!("Limpid draws no water: it needs compute shaders, which this adapter lacks. Queries still work");
            return;
        }
        render_app
            .insert_resource(stats)
            .init_resource::<transparents::SetAside>()
            .add_systems(ExtractSchedule, (extract::extract_water, extract::extract_views))
            .add_systems(
                Render,
                (
                    (gpu::allocate, surface::prepare_views).chain().in_set(RenderSystems::PrepareResources),
                    gpu::finish_frame.in_set(RenderSystems::Cleanup),
                ),
            )
            .add_systems(RenderGraph, fields::simulate.in_set(RenderGraphSystems::Render).before(camera_driver))
            .add_systems(
                Core3d,
                (
                    // The water must follow the atmosphere's sky, and the only public point that surely does is the
                    // end of the transparent pass. So that pass runs empty, and again once the water is down.
                    transparents::set_aside.after(main_opaque_pass_3d).before(main_transparent_pass_3d),
                    (
                        light::gather_sky,
                        light::copy_background,
                        surface::draw,
                        transparents::put_back,
                        transparents::draw,
                    )
                        .chain()
                        .after(main_transparent_pass_3d)
                        .before(oit_resolve),
                )
                    .in_set(Core3dSystems::MainPass),
            );
    }
}
