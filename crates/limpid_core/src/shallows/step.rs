//! One step of the shallow-water equations in one tile, on a staggered grid (Stelling and Duinmeijer 2003).
//!
//! No operation is fused, so every width of vector gives the same values.

use fearless_simd::prelude::*;

use super::extent::{Gauge, Reading};
use super::plane::{Block, Plane, SIDE};
use super::{DRY, GRAVITY, Motion, Store, Tile};
use crate::lanes::Lanes;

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

/// x^(−4/3) to 0.01%, by two turns of Newton's method from a guess at the cube root's exponent.
#[inline(always)]
fn to_minus_four_thirds<S: Simd>(x: Lanes<S>) -> Lanes<S> {
    let third = (x.0.bitcast::<S::u32s>() >> 16) * 0x5555;
    let mut root = Lanes::<S>((S::u32s::splat(x.simd(), 0x54a2_fa8c) - third).bitcast());
    for _ in 0..2 {
        root = root * ((4.0 - x * root * root * root) * (1.0 / 3.0));
    }
    (root * root) * (root * root)
}

#[inline(always)]
fn near<'a>(tiles: &'a [Tile], index: usize, plane: impl Fn(&'a Tile) -> &'a Plane) -> Block<'a> {
    let mut planes = [plane(&tiles[index]); 9];
    for (to, &other) in planes.iter_mut().zip(&tiles[index].around) {
        *to = plane(&tiles[other as usize]);
    }
    Block(planes)
}

impl Step {
    /// The new velocity and discharge at a tile's faces. `rows` is [`Tile::rows_reached`].
    #[inline(always)]
    pub fn accelerate<S: Simd>(self, simd: S, tiles: &[Tile], index: usize, rows: u16, next: &mut Motion) {
        let (bed, depth) = (near(tiles, index, |it| &it.bed), near(tiles, index, |it| &it.store.depth));
        let (u, v) = (near(tiles, index, |it| &it.motion.velocity[0]), near(tiles, index, |it| &it.motion.velocity[1]));
        let p = near(tiles, index, |it| &it.motion.discharge[0]);
        let q = near(tiles, index, |it| &it.motion.discharge[1]);
        self.accelerate_along::<S, 0>(simd, &bed, &depth, [&u, &v], [&p, &q], rows, next);
        self.accelerate_along::<S, 1>(simd, &bed, &depth, [&v, &u], [&q, &p], rows, next);
    }

    /// `velocity` and `discharge` are along `AXIS`, and then across it.
    #[inline(always)]
    fn accelerate_along<S: Simd, const AXIS: usize>(
        self,
        simd: S,
        bed: &Block,
        depth: &Block,
        velocity: [&Block; 2],
        discharge: [&Block; 2],
        rows: u16,
        next: &mut Motion,
    ) {
        let pace = self.seconds / self.cell;
        let (friction, fastest) = (self.seconds * GRAVITY * self.manning * self.manning, FASTEST.min(0.5 / pace));
        let mut speeds_squared = Plane::default();
        for row in 0..SIDE {
            if rows >> row & 1 == 0 {
                (next.velocity[AXIS].0[row], next.discharge[AXIS].0[row]) = Default::default();
                continue;
            }
            for part in 0..SIDE / Lanes::<S>::COUNT {
                let column = part * Lanes::<S>::COUNT;
                // Offsets count from the cell ahead of the face.
                macro_rules! at {
                    ($block:expr, $along:expr, $across:expr) => {{
                        let (east, south) = if AXIS == 0 { ($along, $across) } else { ($across, $along) };
                        $block.at(simd, [row, column], east, south)
                    }};
                }
                let (behind, ahead, rise) = (at!(depth, -1, 0), at!(depth, 0, 0), at!(bed, 0, 0) - at!(bed, -1, 0));
                // Only water above the higher bed can cross, which keeps still water still on any bed.
                let over = [behind - rise.max(0.0), ahead + rise.min(0.0)];
                // Over a drop, it is drawn on as by a slope of 1.
                let step = (rise + (ahead - behind)).clamp(-behind - self.cell, ahead + self.cell);

                // A face that water has just reached starts at that water's velocity.
                let (own, passing) = (at!(velocity[0], 0, 0), at!(discharge[0], 0, 0));
                let (last, following, least) = (at!(velocity[0], -1, 0), at!(velocity[0], 1, 0), behind.min(ahead));
                let arriving = last.max(0.0).if_else(behind.above(ahead), following.min(0.0));
                let own = arriving.if_else(own.0.simd_eq(0.0) & least.below(DRY), own);

                // Each inflow brings its own velocity, which conserves momentum at a jump.
                let beside = [at!(velocity[0], 0, -1), at!(velocity[0], 0, 1)];
                let inflows = [
                    (0.5 * (at!(discharge[0], -1, 0) + passing)).max(0.0),
                    (-0.5 * (at!(discharge[0], 1, 0) + passing)).max(0.0),
                    (0.5 * (at!(discharge[1], -1, 0) + at!(discharge[1], 0, 0))).max(0.0)
                        + MIXING * passing.abs().min((beside[0] * least).abs()),
                    (-0.5 * (at!(discharge[1], -1, 1) + at!(discharge[1], 0, 1))).max(0.0)
                        + MIXING * passing.abs().min((beside[1] * least).abs()),
                ];
                let brought = (inflows[0] * (last - own) + inflows[1] * (following - own))
                    + (inflows[2] * (beside[0] - own) + inflows[3] * (beside[1] - own));
                let inflow = (inflows[0] + inflows[1]) + (inflows[2] + inflows[3]);
                let free =
                    own + pace * (brought / (0.5 * (behind + ahead)).max(DRY).max(pace * inflow) - GRAVITY * step);

                // The depth that crosses is the upstream cell's, carried on along its slope (van Leer 1974).
                let is_onward = free.above(0.0);
                let before = at!(depth, -2, 0).if_else(is_onward, at!(depth, 1, 0));
                let (upstream, after) = (behind.if_else(is_onward, ahead), ahead.if_else(is_onward, behind));
                let product = (upstream - before) * (after - upstream);
                let carried = product / (after - before) * (1.0 - pace * free.abs()).max(0.0);
                let crossing = (upstream + carried.if_else(product.above(0.0), 0.0))
                    .min(2.0 * over[0].if_else(is_onward, over[1]));

                let sideways = 0.25
                    * ((at!(velocity[1], -1, 0) + at!(velocity[1], 0, 0))
                        + (at!(velocity[1], -1, 1) + at!(velocity[1], 0, 1)));
                free.store(&mut next.velocity[AXIS].0[row][column..]);
                crossing.store(&mut next.discharge[AXIS].0[row][column..]);
                (free * free + sideways * sideways).store(&mut speeds_squared.0[row][column..]);
            }
        }

        // Manning's friction is implicit, so it never turns the water back. Its roots are slow, and in a loop of their
        // own the processor works on several rows at once.
        for part in 0..SIDE * SIDE / Lanes::<S>::COUNT {
            let first = part * Lanes::<S>::COUNT;
            if rows >> (first / SIDE) & 1 == 0 {
                continue;
            }
            let (velocity, discharge) =
                (&mut next.velocity[AXIS].values_mut()[first..], &mut next.discharge[AXIS].values_mut()[first..]);
            let (free, crossing) = (Lanes::load(simd, velocity), Lanes::load(simd, discharge));
            let speed = Lanes::load(simd, &speeds_squared.values()[first..]).sqrt();
            let drag = friction * speed * to_minus_four_thirds(crossing.max(DRY));
            let slowed = (free / (0.5 + (0.25 + drag).sqrt())).clamp(-fastest, fastest);
            let is_moving = crossing.above(DRY) & slowed.abs().above(SLOWEST);
            slowed.if_else(is_moving, 0.0).store(velocity);
            (slowed * crossing).if_else(is_moving, 0.0).store(discharge);
        }
    }

    /// The new depth and foam in a tile's cells. A cell that drains fast by several faces at once may go into debt,
    /// which counts as dry and keeps the volume exact.
    #[inline(always)]
    pub fn carry<S: Simd>(self, simd: S, tiles: &[Tile], index: usize, rows: u16, next: &mut Store) -> Reading {
        let (u, v) = (near(tiles, index, |it| &it.motion.velocity[0]), near(tiles, index, |it| &it.motion.velocity[1]));
        let p = near(tiles, index, |it| &it.motion.discharge[0]);
        let q = near(tiles, index, |it| &it.motion.discharge[1]);
        let (foam, depth) = (near(tiles, index, |it| &it.store.foam), &tiles[index].store.depth.0);
        let (pace, fading, mut gauge) = (self.seconds / self.cell, self.seconds * self.fading, Gauge::new(simd));
        for (row, depths) in depth.iter().enumerate() {
            if rows >> row & 1 == 0 {
                (next.depth.0[row], next.foam.0[row]) = (*depths, [0.0; SIDE]);
                continue;
            }
            for part in 0..SIDE / Lanes::<S>::COUNT {
                let column = part * Lanes::<S>::COUNT;
                macro_rules! at {
                    ($block:expr, $east:expr, $south:expr) => {
                        $block.at(simd, [row, column], $east, $south)
                    };
                }
                let inflows = [at!(p, 0, 0), -at!(p, 1, 0), at!(q, 0, 0), -at!(q, 0, 1)];
                let deep = Lanes::load(simd, &depths[column..])
                    + pace * ((inflows[0] + inflows[1]) + (inflows[2] + inflows[3]));
                deep.store(&mut next.depth.0[row][column..]);

                let own = at!(foam, 0, 0);
                let from = [at!(foam, -1, 0), at!(foam, 1, 0), at!(foam, 0, -1), at!(foam, 0, 1)];
                let (mut brought, mut inflow) = (Lanes::splat(simd, 0.0), Lanes::splat(simd, 0.0));
                for face in 0..4 {
                    brought += inflows[face].max(0.0) * (from[face] - own);
                    inflow += inflows[face].max(0.0);
                }
                let carried = own + pace * brought / deep.max(DRY).max(pace * inflow);
                let left = carried * (1.0 - (fading * (FOAM_FADING[0] + FOAM_FADING[1] * carried)).min(1.0)) - 1e-6;

                let (east, south) = (at!(u, 0, 0), at!(v, 0, 0));
                let slowing = (east - at!(u, 1, 0)) + (south - at!(v, 0, 1));
                let wave_speed = (GRAVITY * deep.max(0.0)).sqrt();
                let broken = (slowing - BREAKING[0] * wave_speed - BREAKING[1]) * (1.0 / BREAKING[2]);
                let shear = ((east - at!(u, 0, -1)) - (south - at!(v, -1, 0))).abs();
                let sheared = EDDY_LINE[2] * ((shear - EDDY_LINE[0]) * (1.0 / EDDY_LINE[1])).clamp(0.0, 1.0);
                let aerated = ((east * east + south * south).sqrt() - AERATING_SPEEDS[0])
                    * (1.0 / (AERATING_SPEEDS[1] - AERATING_SPEEDS[0]));
                let white = left.max(sheared).max(broken.max(aerated)).clamp(0.0, 1.0);
                white.if_else(deep.above(DRY), 0.0).store(&mut next.foam.0[row][column..]);
                gauge.add([row, column], deep, [east, south]);
            }
        }
        gauge.reading()
    }
}
