//! What the water needs to know of a camera, beyond what Bevy extracts.

use bevy::camera::visibility::RenderLayers;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;

use crate::view::WaterDevice;
use crate::view::cameras::SeesWater;
use crate::world::{Immersion, WaterState};
use crate::{Mirror, Tier, WaterQuality, WaterSpace};

/// VR cameras that are closer together than this, m, are one player's eyes.
const WIDEST_EYES: f64 = 0.25;

#[derive(Component, Clone)]
pub(crate) struct CameraSetting {
    /// The camera in the main world.
    pub main: Entity,
    pub quality: WaterQuality,
    /// Whether `quality` is an earlier one, which is held while the pipelines of the new tier compile.
    pub is_held: bool,
    pub layers: RenderLayers,
    pub immersion: Immersion,
    /// The point of the still surface round which it needs the most detail.
    pub focus: DVec3,
    /// From its eye to the point between that and the other of its pair, m.
    pub to_mesh_centre: DVec3,
}

pub(super) fn extract_cameras(
    mut commands: Commands,
    cameras: Extract<
        Query<
            (
                (Entity, RenderEntity),
                &Camera,
                &GlobalTransform,
                Option<&WaterQuality>,
                Option<&Immersion>,
                Option<&RenderLayers>,
            ),
            (With<SeesWater>, Without<Mirror>),
        >,
    >,
    resources: Extract<(Res<WaterState>, Res<WaterSpace>)>,
    device: Res<WaterDevice>,
) {
    let (state, space) = (&resources.0, resources.1.checked());
    if state.waters.is_none() {
        return;
    }
    for ((main, entity), camera, transform, quality, immersion, layers) in &cameras {
        let (quality, immersion) = (device.grant(quality), immersion.copied().unwrap_or_default());
        let level = f64::from(immersion.reference.level);
        let (eye, forward) = (space.to_water(transform.translation()), transform.forward().as_dvec3());
        // An orthographic camera can stand anywhere along its line of sight.
        let is_orthographic = camera.clip_from_view().w_axis.w == 1.0;
        let ahead = if is_orthographic && forward.y.abs() > 0.05 { (level - eye.y) / forward.y } else { 0.0 };
        let eyes = cameras.iter().filter(|(_, camera, _, other, ..)| {
            quality.tier == Tier::Vr && camera.is_active && other.is_some_and(|other| other.tier == Tier::Vr)
        });
        let eyes = eyes.map(|(_, _, place, ..)| space.to_water(place.translation()) - eye);
        let eyes: Vec<DVec3> = eyes.filter(|offset| offset.length() < WIDEST_EYES).collect();
        commands.entity(entity).insert(CameraSetting {
            main,
            quality,
            is_held: false,
            layers: layers.cloned().unwrap_or_default(),
            immersion,
            focus: (eye + forward * ahead).with_y(level),
            to_mesh_centre: eyes.iter().sum::<DVec3>() / eyes.len().max(1) as f64,
        });
    }
}
