//! The ways to draw the water, and which of them a device can do.

use bevy::prelude::*;
use bevy::render::render_resource::DownlevelFlags;
use bevy::render::renderer::{RenderAdapter, RenderDevice};

use crate::warning::warn_about;
use crate::{Reflections, WaterQuality};

/// The range of [`WaterQuality::mesh_detail`].
const MESH_DETAILS: std::ops::RangeInclusive<f32> = 0.02..=4.0;

/// A way to draw the water. Every tier draws the same surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Tier {
    /// In compute shaders, with every feature.
    #[default]
    Desktop,
    /// In one pass, within the limits of WebGL2.
    Mobile,
    /// Likewise, with nothing that twinkles or swims. Two such cameras within 25 cm share one mesh.
    Vr,
}

impl Tier {
    /// The most bodies of water that one view draws.
    pub fn most_bodies(self) -> usize {
        // A pixel has 12 bits for its body.
        4096
    }

    /// The most Gerstner waves that the bodies in one view have between them.
    pub fn most_gerstner_waves(self) -> usize {
        if self.is_forward() { 512 } else { usize::MAX }
    }

    /// The most point and spot lights that shine on the water in one view.
    pub fn most_lamps(self) -> usize {
        if self.is_forward() { crate::forward::MOST_LAMPS } else { usize::MAX }
    }

    /// Whether it shades as it draws the mesh, with no compute shaders.
    pub(crate) fn is_forward(self) -> bool {
        self != Self::Desktop
    }
}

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
    pub(super) fn new(adapter: &RenderAdapter, device: &RenderDevice) -> Self {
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
                .less_what_forward_lacks(WaterQuality::of(Tier::Mobile).mesh_detail);
        }
        if !MESH_DETAILS.contains(&quality.mesh_detail) {
            quality.mesh_detail = 1.0;
        }
        if !quality.tier.is_forward() {
            if quality.reflections == Reflections::Probe {
                info_once!("Tier::Desktop has no probe of the scene, so its reflections are in screen space");
                quality.reflections = Reflections::ScreenSpace;
            }
            return quality;
        }
        let granted = quality.clone().less_what_forward_lacks(quality.mesh_detail);
        if granted != quality {
            info_once!(
                "Only Tier::Desktop has screen-space reflections, overhangs, wave shadows, light shafts and wet bands"
            );
        }
        granted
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

pub(super) fn check_qualities(cameras: Query<(Entity, &WaterQuality), Changed<WaterQuality>>) {
    for (entity, quality) in &cameras {
        if let Err(error) = limpid_core::OutOfRange::check("mesh_detail", quality.mesh_detail, MESH_DETAILS) {
            warn_about(entity, error.field, format_args!("its WaterQuality has a detail of 1, since {error}"));
        }
    }
}

impl WaterQuality {
    fn less_what_forward_lacks(self, mesh_detail: f32) -> Self {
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
