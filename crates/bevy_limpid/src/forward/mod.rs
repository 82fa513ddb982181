//! The mobile and VR tiers: a copy of the picture, and then one pass that shades the water as it draws it.
//!
//! It keeps within WebGL2: no compute shaders, no storage buffers, and one sampler for each texture.

mod depth_search;
mod lamps;
mod order;
mod probe;
mod rings;

use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::renderer::RenderDevice;

pub(crate) use self::lamps::{GpuLamp, Lights, LightsSource, MOST_LAMPS};
pub(crate) use self::order::{draw_water, essentials, passes, surfaces};
pub(crate) use self::probe::{Probe, ProbeFaces};
pub(crate) use self::rings::Rings;
use crate::gpu::resources::Plane;

/// What a view keeps for these tiers alone.
pub(crate) struct ForwardView {
    /// The picture before the water. See `scene.wgsl`.
    pub scene: Plane,
    pub probe: Probe,
    pub rings: Rings,
}

impl ForwardView {
    pub fn new(device: &RenderDevice, viewport: UVec2) -> Self {
        Self { scene: Self::scene(device, viewport), probe: Probe::new(device), rings: Rings::new(device) }
    }

    pub fn scene(device: &RenderDevice, viewport: UVec2) -> Plane {
        Plane::new(
            device,
            "limpid scene",
            viewport.extend(1),
            TextureFormat::Rgba16Float,
            TextureUsages::RENDER_ATTACHMENT,
            1,
        )
    }
}
