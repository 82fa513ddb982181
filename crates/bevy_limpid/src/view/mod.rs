//! The state that each camera keeps for the water. `prepare` brings it up to date every frame.

mod dry_places;
mod feature;
mod lens;
mod lens_uniform;
mod prepare;
mod sea_uniform;
pub(crate) mod targets;
mod words;

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

pub(crate) use feature::Feature;
pub(crate) use prepare::prepare_views;
pub(crate) use sea_uniform::send_seas;

use self::lens::Moment;
use self::lens_uniform::ViewUniform;
use self::sea_uniform::SeaUniform;
use self::targets::{Shape, Targets};
use self::words::ViewWords;
use crate::bodies::{Batch, ShoreUniform};
use crate::fields::NearbyMaps;
use crate::forward::ForwardView;
use crate::frame::extract::ExtractedWater;
use crate::gpu::lists::Rows;
use crate::gpu::pass::Variant;
use crate::light::SkyMaps;
use crate::surface::Vantages;
use crate::surface::lod::Patch;
use crate::survey::Ceilings;
use crate::world::Side;

/// On each camera that has water in view.
#[derive(Component)]
pub(crate) struct WaterView {
    pub variant: Variant,
    pub patches: RawBufferVec<Patch>,
    pub uniform: UniformBuffer<ViewUniform>,
    pub sea: UniformBuffer<SeaUniform>,
    pub shore: UniformBuffer<ShoreUniform>,
    pub batches: Vec<Batch>,
    /// The rows of each batch.
    pub bodies: Vec<Rows>,
    pub trochoids: Rows,
    pub words: ViewWords,
    pub targets: Targets,
    pub sky: SkyMaps,
    pub nearby: NearbyMaps,
    pub bursts: Rows,
    pub ceilings: Option<Ceilings>,
    pub forward: Option<ForwardView>,
    /// In the water's space, m.
    pub eye: DVec3,
    /// Whether a camera in the air may be looking into the water down a shaft, or through a tank's side.
    pub sees_in_sideways: bool,
    pub have_images_changed: bool,
    /// Whether it has no mirror, second sun, lamps, transparent things beyond the surface, mist, rain, local gusts,
    /// duckweed, Gerstner waves or glassy swell.
    pub is_plain: bool,
    /// How many of the viewport's rows, from the top, no water reaches.
    pub dry_rows: u32,
    last_frame: Option<Moment>,
    vantages: Vantages,
}

impl WaterView {
    fn new(device: &RenderDevice, variant: Variant, shape: Shape) -> Self {
        Self {
            variant,
            patches: RawBufferVec::new(BufferUsages::VERTEX),
            uniform: default(),
            sea: default(),
            shore: default(),
            batches: default(),
            bodies: default(),
            trochoids: default(),
            words: ViewWords::new(device, variant.is_forward),
            targets: Targets::new(device, shape, variant.is_forward),
            sky: SkyMaps::new(device, 0, variant.is_forward),
            nearby: NearbyMaps::new(device, variant.is_forward),
            forward: variant.is_forward.then(|| ForwardView::new(device, shape.viewport)),
            eye: DVec3::ZERO,
            bursts: default(),
            ceilings: None,
            sees_in_sideways: false,
            have_images_changed: true,
            is_plain: false,
            dry_rows: 0,
            last_frame: None,
            vantages: default(),
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.uniform.get().features & feature as u32 != 0
    }

    /// Whether there can be water or mist in front of the transparent things on the camera's side of the surface.
    pub fn slices_near_things(&self, side: Side, water: &ExtractedWater) -> bool {
        side != Side::Air || self.sees_in_sideways || water.mist.is_some()
    }

    pub fn memory(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let buffers = [
            self.patches.buffer(),
            self.uniform.buffer(),
            self.sea.buffer(),
            self.shore.buffer(),
            self.trochoids.buffer(),
            self.bursts.buffer(),
        ];
        let buffers: u64 =
            buffers.into_iter().chain(self.bodies.iter().map(Rows::buffer)).flatten().map(|buffer| buffer.size()).sum();
        self.targets.memory().into_iter().chain([
            ("picture", self.forward.as_ref().map_or(0, |it| it.scene.bytes())),
            ("ripples", self.forward.as_ref().map_or(0, |it| it.rings.bytes())),
            ("sky", self.sky.bytes() + self.forward.as_ref().map_or(0, |it| it.probe.bytes())),
            ("relief", self.nearby.bytes()),
            ("ceilings", self.ceilings.as_ref().map_or(0, Ceilings::bytes)),
            ("tables", buffers + self.words.words.bytes()),
        ])
    }
}
