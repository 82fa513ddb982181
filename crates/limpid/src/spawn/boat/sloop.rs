//! A masthead sloop at her mooring: a coachroof, spars, furled sails and standing rigging.

use bevy::math::{FloatExt, Vec2, Vec3};

use super::cabin::Cabin;
use super::hull::Hull;
use super::yard::{Finish, Yard};

pub const HULL: Hull = Hull {
    size: Vec3::new(9.0, 1.9, 2.9),
    transom_width: 0.6,
    rakes: [0.045, 0.15],
    waist: 0.27,
    tuck: -0.14,
    fullness: 2.2,
    cockpit: [0.09, 0.32],
};
const COACHROOF: Cabin = Cabin { hull: &HULL, ends: [0.325, 0.74], width: 0.64, heights: [0.55, 0.32], rake: 0.25 };
/// Metres. Wires are twice as thick as real ones, so that they show from 40 m.
const MAST_HEIGHT: f32 = 9.5;
const WIRE_RADIUS: f32 = 0.008;

pub fn build() -> Yard {
    let mut yard = HULL.build();
    COACHROOF.build(&mut yard, Finish::White, 1.01);
    for round in [[0.31, 0.36], [0.42, 0.48], [0.545, 0.605], [0.655, 0.69]] {
        COACHROOF.windows(&mut yard, round, [0.4, 0.76], 2, Finish::Steel);
    }
    let companionway = |u: f32, v: f32| COACHROOF.point(Vec2::new(-1.01, (0.25 + 0.1 * v) * (2.0 * u - 1.0)), 1.15 * v);
    yard.patch(Finish::Varnish, [1, 1], companionway);
    yard.patch(Finish::Varnish, [4, 3], |u, v| {
        COACHROOF.roof(Vec2::new(0.45 * v - 1.0, 0.7 * u - 0.35)) + 0.02 * Vec3::Y
    });
    HULL.rail(&mut yard, [0.86, 0.99], 0.55, 3);
    HULL.rail(&mut yard, [0.01, 0.1], 0.55, 2);
    let rudder_head = HULL.deck(0.06, 0.0);
    yard.rod(Finish::Varnish, rudder_head, rudder_head + Vec3::new(1.1, 0.35, 0.0), 0.025);

    let mast = |t: f32| COACHROOF.roof(Vec2::new(0.4, 0.0)) + Vec3::new(-0.015, 1.0, 0.0) * MAST_HEIGHT * t;
    yard.tube(Finish::Varnish, 3, mast, |t| 0.08.lerp(0.05, t * t));
    let boom = |t: f32| mast(0.07) + Vec3::new(-3.7, 0.15, 0.0) * t;
    yard.rod(Finish::Varnish, boom(0.0), boom(1.0), 0.05);
    // The mainsail is piled highest at the mast, and pinched by its ties.
    let pile = |t: f32| 0.17.lerp(0.07, t) * (1.0 - 0.1 * (t * 31.4).cos());
    yard.tube(Finish::Canvas, 20, |t| boom(0.95 * t) + pile(t) * Vec3::Y, pile);
    yard.tube(Finish::Canvas, 3, |t| mast(0.07 + 0.1 * t) - 0.2 * (1.0 - t) * Vec3::X, |t| 0.17.lerp(0.095, t));
    let forestay = |t: f32| HULL.deck(0.985, 0.0).lerp(mast(0.99), t);
    yard.tube(Finish::White, 4, |t| forestay(0.06.lerp(0.94, t)), |t| 0.065.lerp(0.02, t));

    let mut wires = vec![[forestay(0.0), forestay(1.0)], [HULL.deck(0.0, 0.0), mast(1.0)], [boom(1.0), mast(1.0)]];
    wires.push([boom(0.95), HULL.deck(0.08, 0.0)]);
    for hand in [-1.0, 1.0] {
        let (spreader, chainplate) = (mast(0.52) + 0.8 * hand * Vec3::Z, |station| HULL.deck(station, 0.95 * hand));
        yard.rod(Finish::Varnish, mast(0.51), spreader, 0.022);
        wires.extend([[chainplate(0.6), spreader], [spreader, mast(0.98)], [chainplate(0.54), mast(0.5)]]);
    }
    for [from, to] in wires {
        yard.rod(Finish::Steel, from, to, WIRE_RADIUS);
    }
    yard
}
