//! The state that each camera keeps for the water. `prepare` brings it up to date every frame.

mod feature;
mod lens;
mod lens_uniform;
mod prepare;
mod sea_uniform;
pub(crate) mod targets;

use std::sync::Arc;

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use limpid_core::Hull;

pub(crate) use feature::Feature;
pub(crate) use prepare::prepare_views;
pub(crate) use sea_uniform::send_seas;

use self::lens::Moment;
use self::lens_uniform::ViewUniform;
use self::sea_uniform::SeaUniform;
use self::targets::{Shape, Targets};
use crate::bodies::ShoreUniform;
use crate::fields::NearbyMaps;
use crate::forward::ForwardView;
use crate::gpu::lists::{Rows, Words};
use crate::gpu::pass::Variant;
use crate::light::SkyMaps;
use crate::surface::Vantages;
use crate::surface::lod::Patch;
use crate::survey::Ceilings;
use crate::water::DryPlace;

/// On each camera that has water in view.
#[derive(Component)]
pub(crate) struct WaterView {
    pub variant: Variant,
    pub patches: RawBufferVec<Patch>,
    pub uniform: UniformBuffer<ViewUniform>,
    pub sea: UniformBuffer<SeaUniform>,
    pub shore: UniformBuffer<ShoreUniform>,
    pub bodies: Rows,
    pub trochoids: Rows,
    pub dry_columns: Words,
    pub targets: Targets,
    pub sky: SkyMaps,
    pub nearby: NearbyMaps,
    pub bursts: Rows,
    pub ceilings: Option<Ceilings>,
    pub forward: Option<ForwardView>,
    /// In the water's space, m.
    pub eye: DVec3,
    /// Whether a camera in the air may be looking down a shaft into the water.
    pub sees_through_dry_place: bool,
    pub have_images_changed: bool,
    /// Whether it has no mirror, second sun, lamps, transparent things beyond the surface, mist, rain, local gusts,
    /// duckweed, Gerstner waves or glassy swell.
    pub is_plain: bool,
    /// How many of the viewport's rows, from the top, no water reaches.
    pub dry_rows: u32,
    /// Those whose columns are in `dry_columns`.
    hulls: Option<Vec<Arc<Hull>>>,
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
            bodies: default(),
            trochoids: default(),
            dry_columns: Words::new(device, variant.is_forward, 0),
            targets: Targets::new(device, shape, variant.is_forward),
            sky: SkyMaps::new(device, 0, variant.is_forward),
            nearby: NearbyMaps::new(device, variant.is_forward),
            forward: variant.is_forward.then(|| ForwardView::new(device, shape.viewport)),
            eye: DVec3::ZERO,
            bursts: default(),
            ceilings: None,
            sees_through_dry_place: false,
            have_images_changed: true,
            is_plain: false,
            dry_rows: 0,
            hulls: None,
            last_frame: None,
            vantages: default(),
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.uniform.get().features & feature as u32 != 0
    }

    pub fn memory(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let buffers = [
            self.patches.buffer(),
            self.uniform.buffer(),
            self.sea.buffer(),
            self.shore.buffer(),
            self.bodies.buffer(),
            self.trochoids.buffer(),
            self.bursts.buffer(),
        ];
        let buffers: u64 = buffers.into_iter().flatten().map(|buffer| buffer.size()).sum();
        self.targets.memory().into_iter().chain([
            ("picture", self.forward.as_ref().map_or(0, |it| it.scene.bytes())),
            ("ripples", self.forward.as_ref().map_or(0, |it| it.rings.bytes())),
            ("sky", self.sky.bytes() + self.forward.as_ref().map_or(0, |it| it.probe.bytes())),
            ("relief", self.nearby.bytes()),
            ("ceilings", self.ceilings.as_ref().map_or(0, Ceilings::bytes)),
            ("tables", buffers + self.dry_columns.bytes()),
        ])
    }

    fn send_hulls(&mut self, places: &[&DryPlace], device: &RenderDevice, queue: &RenderQueue) {
        let hulls = || places.iter().map(|place| &place.hull);
        if self.hulls.as_ref().is_some_and(|held| held.iter().map(Arc::as_ptr).eq(hulls().map(Arc::as_ptr))) {
            return;
        }
        self.hulls = Some(hulls().cloned().collect());
        let columns =
            hulls().flat_map(|hull| hull.columns()).map(|&[low, high]| u32::from(low) | u32::from(high) << 16);
        self.dry_columns.fill(&columns.collect::<Vec<u32>>(), device, queue);
    }
}
