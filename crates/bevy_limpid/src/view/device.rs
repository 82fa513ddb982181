//! What the graphics device can do, and so what each camera gets of the quality that it asks for.

use bevy::prelude::*;
use bevy::render::render_resource::DownlevelFlags;
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::render::{MainWorld, RenderApp, RenderStartup};

use crate::world::MESH_DETAILS;
use crate::{Reflections, Tier, WaterQuality};

/// What the graphics device can do. It is there once the renderer has started.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaterDevice {
    /// Whether it can draw [`Tier::Desktop`].
    pub(crate) has_compute: bool,
    /// Whether shaders can read a depth buffer that has several samples.
    pub(crate) reads_multisampled_depth: bool,
    /// Whether it is a phone, a tablet or a headset, on which [`Tier::Desktop`] would run too slowly.
    is_handheld: bool,
}

impl WaterDevice {
    pub(crate) fn new(adapter: &RenderAdapter, device: &RenderDevice) -> Self {
        let (flags, limits) = (adapter.get_downlevel_capabilities().flags, device.limits());
        Self {
            has_compute: flags.contains(DownlevelFlags::COMPUTE_SHADERS)
                && limits.max_storage_buffers_per_shader_stage >= 8
                && limits.max_storage_textures_per_shader_stage >= 4,
            // OpenGL ES gained this with compute shaders, so any device that is held to WebGL2's limits goes without.
            reads_multisampled_depth: adapter.get_info().backend.to_str() != "gl"
                && limits.max_compute_workgroups_per_dimension > 0,
            is_handheld: is_handheld(),
        }
    }

    /// The tier of a camera with no [`WaterQuality`].
    pub fn default_tier(&self) -> Tier {
        if self.has_compute && !self.is_handheld { Tier::Desktop } else { Tier::Mobile }
    }

    /// What a camera gets of what it asks for. Each thing that it cannot have is logged once.
    pub(crate) fn grant(&self, wanted: Option<&WaterQuality>) -> WaterQuality {
        let mut quality = wanted.cloned().unwrap_or_else(|| WaterQuality::of(self.default_tier()));
        if quality.tier == Tier::Desktop && !self.has_compute {
            info_once!("This device has no compute shaders, so the water is drawn as Tier::Mobile");
            return WaterQuality { tier: Tier::Mobile, ..quality }
                .less_what_mobile_lacks(WaterQuality::of(Tier::Mobile).mesh_detail);
        }
        if !MESH_DETAILS.contains(&quality.mesh_detail) {
            quality.mesh_detail = 1.0;
        }
        if quality.tier == Tier::Desktop {
            if quality.reflections == Reflections::Probe {
                info_once!("Tier::Desktop has no probe of the scene, so its reflections are in screen space");
                quality.reflections = Reflections::ScreenSpace;
            }
            return quality;
        }
        let granted = quality.clone().less_what_mobile_lacks(quality.mesh_detail);
        if granted != quality {
            info_once!(
                "Only Tier::Desktop has screen-space reflections, overhangs, wave shadows, light shafts and wet bands"
            );
        }
        granted
    }
}

pub(super) fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, examine).add_systems(ExtractSchedule, report);
}

fn examine(mut commands: Commands, adapter: Res<RenderAdapter>, device: Res<RenderDevice>) {
    commands.insert_resource(WaterDevice::new(&adapter, &device));
}

/// A device that replaces a lost one may be able to do less.
fn report(device: Res<WaterDevice>, mut main_world: ResMut<MainWorld>) {
    if device.is_changed() {
        main_world.insert_resource(*device);
    }
}

#[cfg(not(target_family = "wasm"))]
fn is_handheld() -> bool {
    cfg!(any(target_os = "android", target_os = "ios"))
}

/// A tablet's browser may give a desktop's name, but its main pointer is still a finger. A worker has no window to
/// ask, and gets the tier that runs everywhere.
#[cfg(target_family = "wasm")]
fn is_handheld() -> bool {
    let Some(window) = web_sys::window() else { return true };
    let name = window.navigator().user_agent().unwrap_or_default();
    ["Android", "Mobile", "iPad", "OculusBrowser"].iter().any(|word| name.contains(word))
        || window.match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

impl WaterQuality {
    fn less_what_mobile_lacks(self, mesh_detail: f32) -> Self {
        let reflections =
            if self.reflections == Reflections::ScreenSpace { Reflections::Sky } else { self.reflections };
        Self {
            reflections,
            mesh_detail,
            overhangs: false,
            wave_shadows: false,
            light_shafts: false,
            wet_band: false,
            ..self
        }
    }
}
