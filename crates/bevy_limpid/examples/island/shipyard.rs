//! The meshes and colliders of a workboat, 6.4 m long, with an open hold amidships. Its bow is towards −Z.

use std::f32::consts::{FRAC_PI_2, TAU};

use avian3d::prelude::*;
use bevy::prelude::*;

use super::sheet::{Part, block, part, sheet};

/// The middle of the hold's floor, which is below the waterline, and the size of the hold, m.
pub const HOLD_FLOOR: Vec3 = vec3(0.0, -0.25, 0.1);
pub const HOLD_SIZE: Vec3 = vec3(1.8, 0.95, 2.6);
/// Where the aft deck ends and the foredeck begins, as fractions of the length from stern to bow.
const BULKHEADS: [f32; 2] = [0.25, 0.656];
const WHEELHOUSE: Vec3 = vec3(0.0, 1.2, 2.15);

/// The meshes and the collider that all boats share.
#[derive(Resource)]
pub struct Shipyard {
    /// The hull's outer skin, used for buoyancy and for the `DryVolume`.
    pub hull: Handle<Mesh>,
    pub parts: Vec<Part>,
    pub collider: Collider,
}

/// A point of the hull's skin. `along` runs from 0 at the stern to 1 at the bow, and `across` from 0 at the port
/// gunwale, under the keel, to 1 at the starboard one.
fn skin(along: f32, across: f32) -> Vec3 {
    let beyond = |start: f32| ((along - start) / (1.0 - start)).max(0.0);
    let half_beam = 1.2 * (1.0 - beyond(0.45).powf(2.4)) - 0.8 * (0.4 - along).max(0.0).powi(2);
    let (gunwale, keel) = (0.68 + 0.45 * beyond(0.4).powi(2), -0.5 + 0.4 * beyond(0.75).powi(3));
    let (out, down) = ((2.0 * across - 1.0) * FRAC_PI_2).sin_cos();
    let depth = down.max(0.0).powf(0.55);
    let rake = 0.7 * beyond(0.7).powi(2) * depth;
    vec3(half_beam * out.signum() * out.abs().sqrt(), gunwale.lerp(keel, depth), 3.0 - 6.4 * along + rake)
}

/// A wall across the full width of the hull.
fn bulkhead(along: f32) -> Mesh {
    sheet([20, 1], |u, v| skin(along, u).lerp(skin(along, 0.0).with_x(0.0), v))
}

fn deck(from: f32, to: f32) -> Mesh {
    sheet([10, 1], |u, v| skin(from.lerp(to, u), 0.0).lerp(skin(from.lerp(to, u), 1.0), v))
}

/// One convex piece for each end, and a box for the hold's floor and for each of its sides.
fn collider() -> Collider {
    let end = |from: f32, to: f32| {
        let points = (0..45).map(|index| skin(from.lerp(to, (index / 9) as f32 / 4.0), (index % 9) as f32 / 8.0));
        (Vec3::ZERO, Quat::IDENTITY, Collider::convex_hull(points.collect()).expect("each end has a volume"))
    };
    let slab =
        |size: Vec3, offset: Vec3| (HOLD_FLOOR + offset, Quat::IDENTITY, Collider::cuboid(size.x, size.y, size.z));
    let side = |sign: f32| slab(HOLD_SIZE.with_x(0.25), vec3(sign * (HOLD_SIZE.x + 0.25), HOLD_SIZE.y, 0.0) / 2.0);
    let floor = slab(HOLD_SIZE.with_y(0.25), Vec3::NEG_Y * 0.125);
    Collider::compound(vec![end(0.0, BULKHEADS[0]), end(BULKHEADS[1], 1.0), floor, side(-1.0), side(1.0)])
}

impl FromWorld for Shipyard {
    fn from_world(world: &mut World) -> Self {
        let rail = |across: f32| sheet([24, 8], |u, v| skin(u, across) + 0.06 * Vec2::from_angle(TAU * v).extend(0.0));
        let strake = |from: f32, to: f32| sheet([24, 1], |u, v| skin(u, from.lerp(to, v)) * vec3(1.01, 1.0, 1.002));
        let lining = sheet([10, 20], |u, v| skin(BULKHEADS[0].lerp(BULKHEADS[1], u), v) * vec3(0.96, 0.97, 1.0));
        let woodwork = [rail(0.0), rail(1.0), deck(0.0, BULKHEADS[0]), deck(BULKHEADS[1], 1.0), lining];
        let floor = block(HOLD_SIZE.with_y(0.04), HOLD_FLOOR - Vec3::Y * 0.02);
        let house = [block(vec3(1.3, 1.1, 1.1), WHEELHOUSE), block(vec3(0.06, 1.1, 0.06), WHEELHOUSE + Vec3::Y)];
        let panes = [vec3(1.32, 0.36, 0.8), vec3(1.0, 0.36, 1.12)].map(|it| block(it, WHEELHOUSE + Vec3::Y * 0.24));
        let roof = block(vec3(1.5, 0.07, 1.35), WHEELHOUSE + Vec3::Y * 0.58);

        let (red, white, wood) =
            (Color::srgb(0.7, 0.14, 0.08), Color::srgb(0.85, 0.84, 0.8), Color::srgb(0.5, 0.35, 0.2));
        let hull = part(world, [sheet([24, 20], skin), bulkhead(0.0)], red, 0.4);
        Self {
            hull: hull.0.0.clone(),
            collider: collider(),
            parts: vec![
                hull,
                part(world, [strake(0.0, 0.012), strake(0.988, 1.0)], white, 0.4),
                part(world, woodwork.into_iter().chain(BULKHEADS.map(bulkhead)), wood, 0.7),
                part(world, [floor], Color::srgb(0.3, 0.22, 0.14), 0.8),
                part(world, house, white, 0.5),
                part(world, panes, Color::srgb(0.03, 0.06, 0.08), 0.1),
                part(world, [roof], red, 0.5),
            ],
        }
    }
}
