//! Where a boat's weight must lie for it to float level and right itself.

use glam::{Mat3, Vec3, Vec3A};

use super::Shape;
use crate::FRESH_WATER;

/// The heels at which the boat must still turn back, degrees.
const HEELS: [f32; 5] = [10.0, 60.0, 110.0, 145.0, 170.0];
/// The least metacentric height, as a share of the beam. Ships have 0.04 to 0.1; more is stiffer in a steep sea.
const STIFFNESS: f32 = 0.12;
/// A hull that would need its ballast more than this many of its depths under the keel is a raft, and goes without.
const DEEPEST: f32 = 2.0;

/// The centre of mass: under the level hull's centre of buoyancy, and so low that every heel has a righting arm.
pub fn centre(shape: &Shape, density: f32) -> Vec3 {
    // The floor leaves something to take a centroid of.
    let displaced = shape.volume * (density / FRESH_WATER).clamp(1e-3, 1.0);
    let upright = centre_of_buoyancy(shape, Vec3::Y, displaced);
    let abeam = if shape.size.x < shape.size.z { Vec3::X } else { Vec3::Z };
    let metacentre = |heel: f32| {
        let (sin, cos) = heel.to_radians().sin_cos();
        let [port, starboard] =
            [1.0, -1.0].map(|side| centre_of_buoyancy(shape, Vec3::Y * cos + abeam * sin * side, displaced));
        // Where the line of the lift crosses the centreline, averaged over the two sides.
        port.midpoint(starboard).y + (starboard - port).dot(abeam) / 2.0 * cos / sin
    };
    let lowest = HEELS.map(metacentre).into_iter().fold(f32::MAX, f32::min);
    let height = (lowest - STIFFNESS * shape.size.dot(abeam)).min(upright.y);
    if height > shape.min.y - DEEPEST * shape.size.y { upright.with_y(height) } else { upright }
}

/// The mean of r rᵀ over the volume, m², with r measured from `centre`.
pub fn variance_about(shape: &Shape, centre: Vec3) -> Mat3 {
    let parts = shape.cells.iter().map(|cell| {
        let arm = cell.centre - centre;
        let own = Mat3::from_diagonal(cell.size * cell.size / 12.0);
        (own + Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z)) * (cell.volume() / shape.volume)
    });
    parts.sum()
}

/// The centroid of the lowest `displaced` cubic metres, with the level found by bisection.
fn centre_of_buoyancy(shape: &Shape, up: Vec3, displaced: f32) -> Vec3 {
    let middle = shape.min + shape.size / 2.0;
    let under = |level: f32| {
        let wet = shape.cells.iter().filter_map(|cell| cell.under(up.into(), level - up.dot(cell.centre - middle)));
        wet.fold((0.0, Vec3A::ZERO), |(volume, moment), wet| (volume + wet.volume, moment + wet.centre * wet.volume))
    };
    let reach = up.abs().dot(shape.size) / 2.0;
    let (mut low, mut high) = (-reach, reach);
    for _ in 0..12 {
        let level = low.midpoint(high);
        *(if under(level).0 < displaced { &mut low } else { &mut high }) = level;
    }
    let (volume, moment) = under(high);
    (moment / volume).into()
}
