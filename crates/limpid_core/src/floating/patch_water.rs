//! The water at each patch of each rigid body, from one batch of queries.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Body, GRAVITY};
use crate::shared::FIELD_FLOW_WORD;
use crate::water_map::unpack;
use crate::{Moment, SurfacePoint};

/// The water at one patch, in the world's axes.
#[derive(Clone, Copy)]
pub struct PatchWater {
    /// How far the surface is above the patch's centre, m.
    pub depth: f32,
    pub normal: Vec3,
    /// The part of the velocity that is the same at every depth, m/s.
    pub current: Vec3,
    /// The rest of it, at the surface, m/s.
    pub orbit: Vec3,
    /// The water's acceleration at the surface, m/s².
    pub acceleration: Vec3,
    /// The waves' motion fades with depth z as e^−kz. This is k, rad/m.
    pub wavenumber: f32,
    /// kg/m³.
    pub density: f32,
}

/// The water under the steepest wave falls at half of gravity (Stokes 1880).
const GREATEST_ACCELERATION: f32 = 0.5 * GRAVITY;

/// The water at each patch of each rigid body, in order. `None` where there is none.
pub fn at_patches(bodies: &[Body], water: &Moment) -> Vec<Option<PatchWater>> {
    let mut places = Vec::with_capacity(bodies.len());
    for body in bodies {
        let is_sound = body.is_sound();
        places.extend(body.shape.patches.iter().map(|patch| {
            let point = is_sound.then(|| body.in_world(patch.centre))?;
            Some((point, water.body_at(point)?))
        }));
    }
    let mut samples = water.samples_for(&places.iter().flatten().copied().collect::<Vec<_>>()).into_iter();
    let mut wavenumbers: Vec<Option<f32>> = Vec::new();
    let at_patch = |place: Option<(DVec3, (usize, f32))>| {
        let (point, (index, level)) = place?;
        let (surface, body) = (samples.next()??, water.waters().body(index)?);
        wavenumbers.resize(wavenumbers.len().max(index + 1), None);
        let wavenumber = *wavenumbers[index].get_or_insert_with(|| water.mean_wavenumber(body));
        let current = current(water, body, point.with_y(level.into()));
        Some(PatchWater::new(point, surface, level, current, wavenumber, body.density))
    };
    places.into_iter().map(at_patch).collect()
}

impl PatchWater {
    fn new(point: DVec3, surface: SurfacePoint, level: f32, current: Vec3, wavenumber: f32, density: f32) -> Self {
        // A linear wave accelerates its surface by −g k η. Pressure is constant along the surface, so gravity minus
        // acceleration is normal to it.
        let rising = (-GRAVITY * wavenumber * (surface.height - level)).max(-GREATEST_ACCELERATION);
        let felt = surface.normal * (GRAVITY + rising) / surface.normal.y;
        Self {
            depth: (f64::from(surface.height) - point.y) as f32,
            normal: surface.normal,
            current,
            orbit: surface.velocity - current,
            acceleration: (felt - Vec3::Y * GRAVITY).clamp_length_max(GREATEST_ACCELERATION),
            wavenumber,
            density,
        }
    }
}

/// The flow of a river, as influences steer it, m/s.
fn current(water: &Moment, body: &crate::Body, point: DVec3) -> Vec3 {
    let place = body.map_from_world.transform_point2(point.xz());
    let corners = body.water_map.as_ref().and_then(|water_map| water_map.field.corners(place));
    let baked = corners.map_or(Vec2::ZERO, |corners| corners.mix(FIELD_FLOW_WORD, unpack));
    let influences = water.waters().influences().iter().filter_map(|influence| influence.at(point));
    let flow = influences.fold(baked, |flow, (strength, steered)| flow.lerp(steered.unwrap_or(flow), strength));
    Vec3::new(flow.x, 0.0, flow.y)
}
