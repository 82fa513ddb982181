//! A harbour launch: a wheelhouse, a cuddy ahead of it, rails and fenders.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};

use super::cabin::Cabin;
use super::hull::Hull;
use super::yard::{ACROSS, Finish, Yard};

pub const HULL: Hull = Hull {
    size: Vec3::new(6.5, 1.3, 2.3),
    transom_width: 0.8,
    rakes: [0.02, 0.09],
    waist: 0.25,
    tuck: -0.3,
    fullness: 3.0,
    cockpit: [0.06, 0.4],
};
const WHEELHOUSE: Cabin = Cabin { hull: &HULL, ends: [0.405, 0.64], width: 0.7, heights: [1.2, 1.1], rake: 0.22 };
const CUDDY: Cabin = Cabin { hull: &HULL, ends: [0.58, 0.82], width: 0.62, heights: [0.42, 0.27], rake: 0.12 };

pub fn build() -> Yard {
    let mut yard = HULL.build();
    WHEELHOUSE.build(&mut yard, Finish::White, 1.14);
    for round in [[0.1, 0.2], [0.31, 0.49], [0.52, 0.69], [0.8, 0.985]] {
        WHEELHOUSE.windows(&mut yard, round, [0.52, 0.9], 8, Finish::Varnish);
    }
    let door = |u: f32, v, proud: f32| WHEELHOUSE.point(Vec2::new(-1.0 - proud, 0.56 * u - 0.28), v);
    yard.patch(Finish::Varnish, [1, 1], |u, v| door(u, 0.95 * v, 0.01));
    yard.patch(Finish::Glass, [1, 1], |u, v| door(0.15 + 0.7 * u, 0.54 + 0.34 * v, 0.02));
    CUDDY.build(&mut yard, Finish::White, 1.02);
    for round in [[0.42, 0.5], [0.58, 0.65]] {
        CUDDY.windows(&mut yard, round, [0.35, 0.75], 2, Finish::Steel);
    }
    HULL.rail(&mut yard, [0.66, 0.985], 0.45, 4);

    let mast = |height: f32| WHEELHOUSE.roof(Vec2::new(0.3, 0.0)) + Vec3::new(-0.12, 1.0, 0.0) * height;
    yard.rod(Finish::Varnish, mast(0.0), mast(0.8), 0.025);
    yard.rod(Finish::Varnish, mast(0.5) - 0.3 * Vec3::Z, mast(0.5) + 0.3 * Vec3::Z, 0.015);
    yard.rod(Finish::White, mast(0.8), mast(0.88), 0.045);
    let lifebuoy =
        |t: f32| WHEELHOUSE.roof(Vec2::new(-0.5, 0.0)) + 0.24 * Vec3::new((TAU * t).cos(), 0.15, (TAU * t).sin());
    yard.tube(Finish::Orange, 12, lifebuoy, |_| 0.055);
    let samson_post = HULL.deck(0.9, 0.0);
    yard.rod(Finish::Varnish, samson_post, samson_post + 0.2 * Vec3::Y, 0.05);

    for (station, hand) in [0.18, 0.42].into_iter().flat_map(|station| [(station, Vec3::ONE), (station, ACROSS)]) {
        let edge = HULL.deck(station, 1.0);
        let fender = |t: f32| (edge + Vec3::new(0.0, -0.08 - 0.4 * t, 0.08 - 0.04 * t)) * hand;
        yard.tube(Finish::White, 6, fender, |t| 0.08 - 0.05 * (2.0 * t - 1.0).powi(4));
        yard.rod(Finish::White, fender(0.0), (edge + Vec3::new(0.0, 0.06, 0.03)) * hand, 0.01);
    }
    yard
}
