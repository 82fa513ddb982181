//! The water at each patch of each body, from one batch of queries.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Body, GRAVITY};
use crate::chart::unpack;
use crate::waves::cascade::DISPLACING;
use crate::{Moment, SurfacePoint};

/// The water at one patch, in the world's axes.
#[derive(Clone, Copy)]
pub struct Probe {
    /// How far the surface is above the patch's centre, m.
    pub depth: f32,
    pub normal: Vec3,
    /// The part of the velocity that is the same at every depth, m/s.
    pub current: Vec3,
    /// The rest of it, at the surface, m/s.
    pub orbit: Vec3,
    /// Of the water at the surface, m/s².
    pub acceleration: Vec3,
    /// The waves' motion fades by e over the inverse of this, rad/m.
    pub wavenumber: f32,
    /// kg/m³.
    pub density: f32,
}

/// The waves of one body of water, as a whole.
#[derive(Clone, Copy)]
struct Swing {
    wavenumber: f32,
    /// A surface further than this from the still level, m, is another body's.
    reach: f32,
}

/// The water under the steepest wave falls at half of gravity (Stokes 1880).
const GREATEST_ACCELERATION: f32 = 0.5 * GRAVITY;
/// Still levels from two kinds of query can differ by this much, m, where a river joins its host.
const LEVEL_SLACK: f32 = 0.1;

/// One for each patch of each body, in order. `None` where it has no water.
pub fn probes(bodies: &[Body], water: &Moment) -> Vec<Option<Probe>> {
    let mut places = Vec::with_capacity(bodies.len());
    for body in bodies {
        let is_sound = body.is_sound();
        places.extend(body.shape.patches.iter().map(|patch| {
            let point = is_sound.then(|| body.in_world(patch.centre))?;
            Some((point, water.body_at(point)?))
        }));
    }
    let positions: Vec<DVec2> = places.iter().flatten().map(|(point, _)| point.xz()).collect();
    let mut samples = water.samples(&positions).into_iter();
    let mut swings: Vec<Option<Swing>> = Vec::new();
    let probe = |place: Option<(DVec3, (usize, f32))>| {
        let (point, (index, level)) = place?;
        let (surface, body) = (samples.next()??, water.waters().body(index)?);
        swings.resize(swings.len().max(index + 1), None);
        let swing = *swings[index].get_or_insert_with(|| Swing {
            wavenumber: mean_wavenumber(water, body),
            reach: water.reach(index) + LEVEL_SLACK,
        });
        let current = current(water, body, point.with_y(level.into()));
        // Where one body lies over another, the batch gave the upper.
        let is_own = (surface.height - level).abs() <= swing.reach;
        let surface = if is_own { surface } else { water.sample_of(index, point.xz())? };
        Some(Probe::new(point, surface, level, current, swing.wavenumber, body.density))
    };
    places.into_iter().map(probe).collect()
}

impl Probe {
    fn new(point: DVec3, surface: SurfacePoint, level: f32, current: Vec3, wavenumber: f32, density: f32) -> Self {
        // Linear waves fall at g k η. Pressure is even along the surface, so gravity less acceleration is normal to it.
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

/// The mean over a body's waves, weighted by their variance, rad/m.
fn mean_wavenumber(water: &Moment, body: &crate::Body) -> f32 {
    let (sea, gains) = (water.waters().sea(), water.greatest_gains(body));
    let cascades = sea.statistics(water.seconds()).cascades;
    let bands = cascades.iter().zip(gains.to_array()).take(DISPLACING).map(|(cascade, gain)| {
        let variance = cascade.height_variance;
        DVec2::new((variance * cascade.slope_variance()).sqrt(), variance) * f64::from(gain * gain)
    });
    let trochoids = if body.is_ocean { sea.trochoids(water.seconds()) } else { body.trochoids.clone() };
    let authored =
        trochoids.iter().map(|wave| DVec2::new(wave.wave_vector.length(), 1.0) * wave.amplitude.powi(2) / 2.0);
    let sums: DVec2 = bands.chain(authored).sum();
    (sums.x / sums.y.max(1e-12)) as f32
}

/// The flow of a river, as influences steer it, m/s.
fn current(water: &Moment, body: &crate::Body, point: DVec3) -> Vec3 {
    let place = body.chart_from_world.transform_point2(point.xz());
    let corners = body.chart.as_ref().and_then(|chart| chart.field.corners(place));
    let charted = corners.map_or(Vec2::ZERO, |corners| corners.mix(1, unpack));
    let influences = water.waters().influences().iter().filter_map(|influence| influence.at(point));
    let flow = influences.fold(charted, |flow, (strength, steered)| flow.lerp(steered.unwrap_or(flow), strength));
    Vec3::new(flow.x, 0.0, flow.y)
}
