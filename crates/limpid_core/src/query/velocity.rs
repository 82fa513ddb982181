//! The water's velocity below the surface, by linear wave theory (Airy 1845).
//!
//! Each wave's orbits shrink with depth at a rate set by its own wavenumber. An FFT holds only one depth, so the
//! cascades' modes are summed directly here.

use std::f32::consts::TAU;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::Moment;
use super::choice::Choice;
use super::decay::Decay;
use super::layout::Layout;
use super::places::Places;
use super::surface::{Surface, Weights};
use super::synthesis::{CYCLES, Quantity, Terms};
use super::trains::Detail;
use crate::Body;
use crate::lanes::{Lanes, Pair, Triple, widest};
use crate::shared::{CASCADE_SIZE, DISPLACING_CASCADES};
use crate::surf::Dispersion;
use crate::waves::MOST_CYCLES;
use crate::waves::cascade::CASCADES;

/// Swash has no still water under it, and counts as this deep, m.
const LEAST_BED_DEPTH: f32 = 0.01;
/// A cascade is skipped where its longest waves are more than this many radians above the point: e⁻⁹ is 10⁻⁴.
const FADED: f32 = 9.0;
/// The middle of the wavelets' band, rad/m. They are too slight for each mode's own decay to matter.
const WAVELET_WAVENUMBER: f32 = 10.0;

impl Moment {
    /// The velocity of the water at a point, m/s: the current, plus the waves' orbits, which fade with depth. `None` in
    /// the air, and under the bed.
    pub fn velocity(&self, point: DVec3) -> Option<Vec3> {
        self.choose(Choice::Highest).velocity(point)
    }

    /// [`Self::velocity`] in one body, `depth` metres under its surface.
    pub(super) fn velocity_of(&self, body: usize, position: DVec2, depth: f32) -> Option<Vec3> {
        let (index, body) = (body, self.waters.body(body)?);
        dispatch!(widest(), simd => Some(self.velocity_under(&Places::new(simd, &[position]), index, body, depth)))
    }

    #[simd]
    fn velocity_under<S: Simd>(&self, target: &Places<S>, index: usize, body: &Body, depth: f32) -> Vec3 {
        let (simd, start) = (target.token(), self.local_water(target, index, body, Detail::Weights));
        let (_, moved) = self.rest_of(target, &start, index, body);
        let (moved, bed) = (moved.value.lane(0), start.still.depth.0[0].max(LEAST_BED_DEPTH));

        // The water here has been displaced as that at the surface has, but less. Undo that, to find where it rests.
        let wavenumber = Lanes::splat(simd, self.mean_wavenumber(body));
        let left = Decay::new(depth, (bed + moved.y).max(LEAST_BED_DEPTH)).of(wavenumber);
        let rest = target.moved(Pair::splat(simd, -moved.xz()) * left.x);
        let decay = Decay::new(depth - moved.y * (1.0 - left.y.0[0]), bed);

        let local = self.local_water(&rest, index, body, Detail::Motion);
        let mut velocity = local.weights.flow.with_up(local.weights.flow.dot(local.level_slope));
        velocity += self.surface.cascades_velocity(&rest, &local.weights, decay);
        let wavelets = self.surface.wavelets_velocity(&rest, &local.weights);
        velocity += Decay::applied(decay.of(Lanes::splat(simd, WAVELET_WAVENUMBER)), wavelets);
        local.weights.add_orbital_velocity(&rest, Some(decay), &mut velocity);
        let surf_wavenumber = self.surf_wavenumber(bed);
        velocity += Decay::applied(decay.of(Lanes::splat(simd, surf_wavenumber)), local.surge.velocity);
        velocity.lane(0)
    }

    /// The wavenumber, rad/m, of the surf's mean frequency in water of this depth, m.
    fn surf_wavenumber(&self, depth: f32) -> f32 {
        let surfs = self.waters.body(Body::OCEAN).into_iter().flat_map(|ocean| ocean.surf.at(self.seconds()));
        let trains = surfs.flat_map(|(surf, weight)| surf.trains.iter().map(move |train| (train, weight)));
        let sums: Vec2 =
            trains.map(|(it, weight)| Vec2::new(it.angular_frequency as f32, 1.0) * it.variance() * weight).sum();
        if sums.y > 0.0 { Dispersion::new(sums.x / sums.y, depth).wavenumber } else { 0.0 }
    }
}

impl Surface {
    /// The velocity that the cascades give to the water that rests at one place and depth.
    #[simd]
    fn cascades_velocity<S: Simd>(&self, rest: &Places<S>, weights: &Weights<S>, decay: Decay) -> Triple<S> {
        let (simd, statistics) = (rest.token(), self.sea.statistics(self.seconds()));
        let mut sum = Triple::zero(simd);
        for cascade in 0..DISPLACING_CASCADES {
            let least_wavenumber =
                cascade.checked_sub(1).map_or(0.0, |it| TAU / CASCADES[it].shortest_wavelength() as f32);
            if statistics.cascades[cascade].is_flat() || least_wavenumber * decay.depth() > FADED {
                continue;
            }
            let terms = Terms::new(&self.sea, self.seconds(), &statistics, cascade, Quantity::Velocity);
            self.for_each_copy(
                cascade,
                rest,
                weights,
                #[inline(always)]
                |places, weight| {
                    let (texel, ..) = Layout::of(cascade).texel(places);
                    let tile = Vec2::new(texel.x.0[0], texel.y.0[0]) / CASCADE_SIZE as f32;
                    sum += Triple::splat(simd, summed(simd, &terms, tile, decay)) * weight;
                },
            );
        }
        sum
    }
}

/// One cascade's field at a point of its tile, given from 0 to 1, with each mode decayed.
#[simd]
fn summed<S: Simd>(simd: S, terms: &Terms, tile: Vec2, decay: Decay) -> Vec3 {
    let mut sum = Triple::zero(simd);
    for column in (0..=MOST_CYCLES).step_by(Lanes::<S>::COUNT) {
        let across = Lanes::load(simd, &CYCLES[column..]);
        // Each term also stands for its conjugate, except in the first column, which holds both.
        let copies = (across + 1.0).min(2.0);
        for (pairs, cycles) in terms.modes.iter().zip(-(MOST_CYCLES as isize)..) {
            let along = cycles as f32;
            let left = decay.of((across * across + along * along).sqrt() * terms.mode_spacing) * copies;
            let upward = terms.upward(simd, pairs, column).rotate((across * tile.x + along * tile.y).cos_sin());
            let [x, z] = &pairs.directions;
            let direction = Pair { x: Lanes::load(simd, &x[column..]), y: Lanes::load(simd, &z[column..]) };
            sum += Decay::applied(left, (direction * (upward.perp().x * terms.chop)).with_up(upward.x));
        }
    }
    (0..Lanes::<S>::COUNT).map(|lane| sum.lane(lane)).sum()
}
