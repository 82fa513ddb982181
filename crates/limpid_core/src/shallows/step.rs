//! One step of the shallow-water equations in one tile, on a staggered grid (Stelling and Duinmeijer 2003).
//!
//! The loops are plain arithmetic with no fused operations, which the compiler turns into vectors. So every width of
//! vector gives the same bits.

use super::plane::{Plane, SIDE, Window};
use super::{DRY, GRAVITY, Motion, Store, Tile};

/// No water runs faster, m/s. It is the speed after a free fall of 30 m.
pub(crate) const FASTEST: f32 = 25.0;
/// Slower water stands still, m/s, which keeps the sums clear of slow subnormal numbers.
const SLOWEST: f32 = 1e-9;
/// Eddies mix momentum sideways at this share of the water's speed, and so drive the backwater behind a rock. Set by
/// eye.
const MIXING: f32 = 0.07;
/// Water breaks where it slows, across one cell, by over this share of a wave's speed plus this many m/s. It is all
/// white when it slows by the last figure more, m/s. Set by eye.
const BREAKING: [f32; 3] = [0.14, 0.3, 1.1];
/// The same for the shear across one cell, m/s, and the most foam that gathers on such an eddy line. Set by eye.
const EDDY_LINE: [f32; 3] = [0.7, 2.0, 0.2];
/// Water starts to draw in air at the first speed, m/s, and is all white at the second. Set by eye.
const AERATING_SPEEDS: [f32; 2] = [5.5, 14.0];
/// Thin foam fades at the first rate, 1/s, and thick foam at the sum of both. Set by eye.
const FOAM_FADING: [f32; 2] = [0.3, 1.1];

/// A tile with a margin of one cell, and of two.
type Near = Window<NEAR>;
type Wide = Window<{ NEAR + 2 }>;
const NEAR: usize = SIDE + 2;

/// What is the same for every cell in a step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub seconds: f32,
    /// Metres.
    pub cell: f32,
    pub manning: f32,
    /// How many times as fast as usual foam fades.
    pub fading: f32,
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn saturate(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

/// x^(−4/3) to 0.01%, by two turns of Newton's method from a guess at the cube root's exponent.
#[inline(always)]
fn to_minus_four_thirds(x: f32) -> f32 {
    let mut root = f32::from_bits(0x54a2_fa8c_u32.wrapping_sub((x.to_bits() >> 16).wrapping_mul(0x5555)));
    for _ in 0..2 {
        root *= (4.0 - x * root * root * root) * (1.0 / 3.0);
    }
    (root * root) * (root * root)
}

#[inline(always)]
fn near<'a, const N: usize>(tiles: &'a [Tile], index: usize, plane: impl Fn(&'a Tile) -> &'a Plane) -> Window<N> {
    let around = &tiles[index].around;
    Window::gather(
        #[inline(always)]
        |place| plane(&tiles[around[place] as usize]),
    )
}

impl Step {
    /// The new velocity and discharge at a tile's faces.
    #[inline(always)]
    pub fn accelerate(self, tiles: &[Tile], index: usize, next: &mut Motion) {
        let (bed, depth) = (near(tiles, index, |it| &it.bed), near(tiles, index, |it| &it.store.depth));
        let (u, v) = (near(tiles, index, |it| &it.motion.velocity[0]), near(tiles, index, |it| &it.motion.velocity[1]));
        let p = near(tiles, index, |it| &it.motion.discharge[0]);
        let q = near(tiles, index, |it| &it.motion.discharge[1]);
        self.accelerate_along::<0>(&bed, &depth, [&u, &v], [&p, &q], next);
        self.accelerate_along::<1>(&bed, &depth, [&v, &u], [&q, &p], next);
    }

    /// `velocity` and `discharge` are along `AXIS`, and then across it.
    #[inline(always)]
    fn accelerate_along<const AXIS: usize>(
        self,
        bed: &Near,
        depth: &Wide,
        velocity: [&Near; 2],
        discharge: [&Near; 2],
        next: &mut Motion,
    ) {
        let pace = self.seconds / self.cell;
        let (friction, fastest) = (self.seconds * GRAVITY * self.manning * self.manning, min(FASTEST, 0.5 / pace));
        for row in 0..SIDE {
            for column in 0..SIDE {
                // Offsets count from 1, which is the cell ahead of the face.
                let at = |window: &Near, along: usize, across: usize| match AXIS {
                    0 => window.0[row + across][column + along],
                    _ => window.0[row + along][column + across],
                };
                let deep = |along: usize| match AXIS {
                    0 => depth.0[row + 2][column + along],
                    _ => depth.0[row + along][column + 2],
                };
                let (behind, ahead, rise) = (deep(1), deep(2), at(bed, 1, 1) - at(bed, 0, 1));
                // Only water above the higher bed can cross, which keeps still water still on any bed.
                let over = [behind - max(rise, 0.0), ahead + min(rise, 0.0)];
                // Over a drop, it is drawn on as by a slope of 1.
                let step = min(max(rise + (ahead - behind), -behind - self.cell), ahead + self.cell);

                // A face that water has just reached starts at that water's velocity.
                let (own, passing) = (at(velocity[0], 1, 1), at(discharge[0], 1, 1));
                let arriving =
                    if behind > ahead { max(at(velocity[0], 0, 1), 0.0) } else { min(at(velocity[0], 2, 1), 0.0) };
                let own = if (own == 0.0) & (min(behind, ahead) < DRY) { arriving } else { own };

                // Each inflow brings its own velocity, which conserves momentum at a jump.
                let beside = [at(velocity[0], 1, 0), at(velocity[0], 1, 2)];
                let mixing = |other: f32| MIXING * min(passing.abs(), other.abs() * min(behind, ahead).abs());
                let inflows = [
                    max(0.5 * (at(discharge[0], 0, 1) + passing), 0.0),
                    max(-0.5 * (at(discharge[0], 2, 1) + passing), 0.0),
                    max(0.5 * (at(discharge[1], 0, 1) + at(discharge[1], 1, 1)), 0.0) + mixing(beside[0]),
                    max(-0.5 * (at(discharge[1], 0, 2) + at(discharge[1], 1, 2)), 0.0) + mixing(beside[1]),
                ];
                let brought = (inflows[0] * (at(velocity[0], 0, 1) - own) + inflows[1] * (at(velocity[0], 2, 1) - own))
                    + (inflows[2] * (beside[0] - own) + inflows[3] * (beside[1] - own));
                let inflow = (inflows[0] + inflows[1]) + (inflows[2] + inflows[3]);
                let free =
                    own + pace * (brought / max(max(0.5 * (behind + ahead), DRY), pace * inflow) - GRAVITY * step);

                // The depth that crosses is the upstream cell's, carried on along its slope (van Leer 1974).
                let [before, upstream, after, open] =
                    if free > 0.0 { [deep(0), behind, ahead, over[0]] } else { [deep(3), ahead, behind, over[1]] };
                let (product, sum) = ((upstream - before) * (after - upstream), after - before);
                let carried = if product > 0.0 { product / sum * max(1.0 - pace * free.abs(), 0.0) } else { 0.0 };
                let crossing = min(upstream + carried, 2.0 * open);

                // Manning's friction is implicit, so it never turns the water back.
                let sideways = 0.25
                    * ((at(velocity[1], 0, 1) + at(velocity[1], 1, 1))
                        + (at(velocity[1], 0, 2) + at(velocity[1], 1, 2)));
                let drag =
                    friction * (free * free + sideways * sideways).sqrt() * to_minus_four_thirds(max(crossing, DRY));
                let slowed = min(max(free / (0.5 + (0.25 + drag).sqrt()), -fastest), fastest);
                let is_moving = (crossing > DRY) & (slowed.abs() > SLOWEST);
                next.velocity[AXIS].0[row][column] = if is_moving { slowed } else { 0.0 };
                next.discharge[AXIS].0[row][column] = if is_moving { slowed * crossing } else { 0.0 };
            }
        }
    }

    /// The new depth and foam in a tile's cells. A cell that drains fast by several faces at once may go into debt,
    /// which counts as dry and keeps the volume exact.
    #[inline(always)]
    pub fn carry(self, tiles: &[Tile], index: usize, next: &mut Store) {
        let (u, v) = (
            near::<NEAR>(tiles, index, |it| &it.motion.velocity[0]).0,
            near::<NEAR>(tiles, index, |it| &it.motion.velocity[1]).0,
        );
        let p = near::<NEAR>(tiles, index, |it| &it.motion.discharge[0]).0;
        let q = near::<NEAR>(tiles, index, |it| &it.motion.discharge[1]).0;
        let (foam, depth) = (near::<NEAR>(tiles, index, |it| &it.store.foam).0, &tiles[index].store.depth.0);
        let (pace, fading) = (self.seconds / self.cell, self.seconds * self.fading);
        for row in 0..SIDE {
            for column in 0..SIDE {
                let (z, x) = (row + 1, column + 1);
                let inflows = [p[z][x], -p[z][x + 1], q[z][x], -q[z + 1][x]];
                let deep = depth[row][column] + pace * ((inflows[0] + inflows[1]) + (inflows[2] + inflows[3]));
                next.depth.0[row][column] = deep;

                let (own, from) = (foam[z][x], [foam[z][x - 1], foam[z][x + 1], foam[z - 1][x], foam[z + 1][x]]);
                let (mut brought, mut inflow) = (0.0, 0.0);
                for face in 0..4 {
                    brought += max(inflows[face], 0.0) * (from[face] - own);
                    inflow += max(inflows[face], 0.0);
                }
                let carried = own + pace * brought / max(max(deep, DRY), pace * inflow);
                let left = carried * (1.0 - min(fading * (FOAM_FADING[0] + FOAM_FADING[1] * carried), 1.0)) - 1e-6;

                let slowing = (u[z][x] - u[z][x + 1]) + (v[z][x] - v[z + 1][x]);
                let wave_speed = (GRAVITY * max(deep, 0.0)).sqrt();
                let broken = (slowing - BREAKING[0] * wave_speed - BREAKING[1]) * (1.0 / BREAKING[2]);
                let shear = ((u[z][x] - u[z - 1][x]) - (v[z][x] - v[z][x - 1])).abs();
                let sheared = EDDY_LINE[2] * saturate((shear - EDDY_LINE[0]) * (1.0 / EDDY_LINE[1]));
                let aerated = ((u[z][x] * u[z][x] + v[z][x] * v[z][x]).sqrt() - AERATING_SPEEDS[0])
                    * (1.0 / (AERATING_SPEEDS[1] - AERATING_SPEEDS[0]));
                let white = saturate(max(max(left, sheared), max(broken, aerated)));
                next.foam.0[row][column] = if deep > DRY { white } else { 0.0 };
            }
        }
    }
}
