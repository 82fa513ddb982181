//! The surface of the open sea at one time.

use std::sync::OnceLock;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fearless_simd_macros::simd;
use glam::{DVec2, Vec2, Vec3};

use super::decay::Decay;
use super::grid::{Grid, Linearised};
use super::orbits::Orbits;
use super::places::Places;
use super::search::{CLOSE_ENOUGH, find_water};
use super::synthesis::{Quantity, synthesise};
use crate::lanes::{Lanes, Pair, Triple, widest};
use crate::shared::{COPY_DECORRELATION, DISPLACING_CASCADES, FIRST_CARRIED_CASCADE, FLOW_SECONDS, WAVELET_CASCADE};
use crate::waves::cascade::CASCADES;
use crate::{Body, Sea};

/// The water at one point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// Height, m.
    pub height: f32,
    /// The upward unit normal.
    pub normal: Vec3,
    /// The velocity of the water there, m/s.
    pub velocity: Vec3,
    /// The index in [`Waters`](crate::Waters) of the body that answered.
    pub body: usize,
}

/// A [`SurfacePoint`] in each lane.
pub(super) struct SurfacePoints<S: Simd> {
    pub height: Lanes<S>,
    normal: Triple<S>,
    velocity: Triple<S>,
}

impl<S: Simd> SurfacePoints<S> {
    #[inline(always)]
    pub fn new(Linearised { value, along_x: a, along_z: b }: &Linearised<S>, velocity: Triple<S>) -> Self {
        let (stretch_x, stretch_z) = (1.0 + a.x, 1.0 + b.z);
        let level = Pair { x: b.y * a.z - stretch_z * a.y, y: b.x * a.y - b.y * stretch_x };
        // The floor keeps the normal upward on a crest that folds over.
        let up = (stretch_z * stretch_x - b.x * a.z).max(0.01);
        Self {
            height: value.y,
            normal: level.with_up(up) * (1.0 / (level.length_squared() + up * up).sqrt()),
            velocity,
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize, body: usize) -> SurfacePoint {
        SurfacePoint {
            height: self.height.0[lane],
            normal: self.normal.lane(lane),
            velocity: self.velocity.lane(lane),
            body,
        }
    }
}

/// How much of each of the sea's waves there is at each point.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a, S: Simd> {
    /// The weight of each displacing cascade, and then of the wavelets.
    pub gains: [Lanes<S>; WAVELET_CASCADE + 1],
    /// The current that carries them, m/s.
    pub flow: Pair<S>,
    pub orbits: &'a Orbits,
    /// The weights of the long and of the short Gerstner waves.
    pub authored: Pair<S>,
    /// The Gerstner waves and weights of the bodies that a river leaves and enters, near its ends.
    pub hosts: [Option<(&'a Orbits, Pair<S>)>; 2],
}

impl<'a, S: Simd> Weights<'a, S> {
    #[inline(always)]
    pub fn open(simd: S, orbits: &'a Orbits) -> Self {
        let (mut gains, authored) = ([Lanes::splat(simd, 1.0); _], Pair::splat(simd, Vec2::ONE));
        gains[WAVELET_CASCADE] = Lanes::splat(simd, 0.0);
        Self { gains, flow: Pair::zero(simd), orbits, authored, hosts: [None; 2] }
    }

    /// Adds the displacement by the Gerstner waves to `sum`.
    #[inline(always)]
    pub fn add_orbits(&self, rest: &Places<S>, sum: &mut Linearised<S>) {
        if !self.orbits.is_empty() {
            self.orbits.add_displacement(rest, self.authored, sum);
        }
        for (orbits, authored) in self.hosts.iter().flatten() {
            orbits.add_displacement(rest, *authored, sum);
        }
    }

    /// Adds the velocity of the Gerstner waves to `sum`: at the surface, or at the depth of `decay`.
    #[inline(always)]
    pub fn add_orbital_velocity(&self, rest: &Places<S>, decay: Option<Decay>, sum: &mut Triple<S>) {
        self.orbits.add_velocity(rest, self.authored, decay, sum);
        for (orbits, authored) in self.hosts.iter().flatten() {
            orbits.add_velocity(rest, *authored, decay, sum);
        }
    }
}

/// An open sea at one time, from [`Sea::at`]. Heights are measured from the still level.
///
/// The first query runs the FFTs, and later ones reuse them, from any thread. So keep one `Surface` for each time.
#[derive(Debug)]
pub struct Surface {
    pub(super) sea: Sea,
    seconds: f64,
    pub(super) orbits: Orbits,
    displacement: OnceLock<Vec<Grid>>,
    velocity: OnceLock<Vec<Grid>>,
    /// Their height, and its rate of change.
    wavelets: [OnceLock<Grid>; 2],
    reach: OnceLock<f32>,
    /// How far each of a current's two copies of the waves is through its time, from −½ to ½.
    flow_cycles: Vec2,
}

impl Sea {
    /// The surface at a time, s, ready for queries.
    pub fn at(&self, seconds: f64) -> Surface {
        Surface::new(self.clone(), seconds)
    }
}

impl Surface {
    fn new(sea: Sea, seconds: f64) -> Self {
        Self {
            orbits: Orbits::new(&sea.trochoids(seconds), seconds),
            sea,
            seconds,
            displacement: OnceLock::new(),
            velocity: OnceLock::new(),
            wavelets: Default::default(),
            reach: OnceLock::new(),
            flow_cycles: (Vec2::new(0.0, 0.5) + (seconds / FLOW_SECONDS).rem_euclid(1.0) as f32).fract() - 0.5,
        }
    }

    /// The time, s.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The height, m, above world (x, z). Cheaper than [`Self::sample`].
    pub fn height(&self, position: DVec2) -> f32 {
        dispatch!(widest(), simd => self.open_water(&Places::new(simd, &[position])).1.value.y.0[0])
    }

    /// The height, normal and velocity above world (x, z).
    pub fn sample(&self, position: DVec2) -> SurfacePoint {
        dispatch!(widest(), simd => {
            let (rest, moved) = self.open_water(&Places::new(simd, &[position]));
            SurfacePoints::new(&moved, self.velocity(&rest, &Weights::open(simd, &self.orbits))).lane(0, Body::OCEAN)
        })
    }

    /// A bound on how far the surface strays from the still level, m.
    pub(super) fn reach(&self) -> f32 {
        *self.reach.get_or_init(|| {
            let cascades: f32 = self.grids(Quantity::Displacement).iter().map(Grid::vertical_reach).sum();
            cascades + self.orbits.amplitudes.element_sum()
        })
    }

    #[simd]
    fn open_water<S: Simd>(&self, targets: &Places<S>) -> (Places<S>, Linearised<S>) {
        let weights = Weights::open(targets.token(), &self.orbits);
        find_water(
            targets,
            self.first_guess(targets, &weights),
            CLOSE_ENOUGH,
            #[inline(always)]
            |rest| self.displacement(rest, &weights),
        )
    }

    #[simd]
    pub(super) fn displacement<S: Simd>(&self, rest: &Places<S>, weights: &Weights<S>) -> Linearised<S> {
        let mut sum = Linearised::zero(rest.token());
        for grid in self.grids(Quantity::Displacement) {
            self.add_linearised(rest, grid, weights, &mut sum);
        }
        if weights.gains[WAVELET_CASCADE].above(0.0).any_true() {
            self.add_linearised(rest, self.wavelets(false), weights, &mut sum);
        }
        weights.add_orbits(rest, &mut sum);
        sum
    }

    #[inline(always)]
    pub(super) fn add_linearised<S: Simd>(
        &self,
        rest: &Places<S>,
        grid: &Grid,
        weights: &Weights<S>,
        sum: &mut Linearised<S>,
    ) {
        self.for_each_copy(
            grid.cascade,
            rest,
            weights,
            #[inline(always)]
            |places, weight| grid.add_linearised(places, weight, sum),
        );
    }

    #[inline(always)]
    pub(super) fn add_value<S: Simd>(&self, rest: &Places<S>, grid: &Grid, weights: &Weights<S>, sum: &mut Triple<S>) {
        self.for_each_copy(
            grid.cascade,
            rest,
            weights,
            #[inline(always)]
            |places, weight| *sum = grid.value(places).mul_add(weight, *sum),
        );
    }

    #[simd]
    pub(super) fn velocity<S: Simd>(&self, rest: &Places<S>, weights: &Weights<S>) -> Triple<S> {
        let mut sum = Triple::zero(rest.token());
        for grid in self.grids(Quantity::Velocity) {
            self.add_value(rest, grid, weights, &mut sum);
        }
        sum += self.wavelets_velocity(rest, weights);
        weights.add_orbital_velocity(rest, None, &mut sum);
        sum
    }

    #[inline(always)]
    pub(super) fn wavelets_velocity<S: Simd>(&self, rest: &Places<S>, weights: &Weights<S>) -> Triple<S> {
        let mut sum = Triple::zero(rest.token());
        if weights.gains[WAVELET_CASCADE].above(0.0).any_true() {
            self.add_value(rest, self.wavelets(true), weights, &mut sum);
        }
        sum
    }

    /// Calls `read` with where to read a cascade and with what weight: once in still water, and twice in a current.
    #[inline(always)]
    pub(super) fn for_each_copy<S: Simd>(
        &self,
        cascade: usize,
        rest: &Places<S>,
        weights: &Weights<S>,
        mut read: impl FnMut(&Places<S>, Lanes<S>),
    ) {
        let (gain, way) = (weights.gains[cascade], weights.flow * FLOW_SECONDS as f32);
        if gain.above(0.0).all_false() {
            return;
        }
        let is_carried = way.length_squared().above(0.0);
        if cascade < FIRST_CARRIED_CASCADE || is_carried.all_false() {
            return read(rest, gain);
        }
        let shares = carried_shares(self.flow_cycles, weights.flow, CASCADES[cascade].shortest_wavelength() as f32);
        read(&rest.moved(way * -self.flow_cycles.x), (gain * shares.x).if_else(is_carried, gain));
        read(&rest.moved(way * -self.flow_cycles.y), (gain * shares.y).if_else(is_carried, 0.0));
    }

    fn wavelets(&self, is_rate: bool) -> &Grid {
        self.wavelets[usize::from(is_rate)].get_or_init(|| {
            let statistics = self.sea.statistics(self.seconds);
            synthesise(&self.sea, self.seconds, &statistics, WAVELET_CASCADE, Quantity::Wavelets { is_rate })
        })
    }

    pub(super) fn grids(&self, quantity: Quantity) -> &[Grid] {
        let grids = if quantity == Quantity::Displacement { &self.displacement } else { &self.velocity };
        grids.get_or_init(|| {
            let statistics = self.sea.statistics(self.seconds);
            (0..DISPLACING_CASCADES)
                .filter(|&cascade| !statistics.cascades[cascade].is_flat())
                .map(|cascade| synthesise(&self.sea, self.seconds, &statistics, cascade, quantity))
                .collect()
        })
    }
}

/// The weights of the two copies of a cascade that a current carries, given how far each is through its time. They keep
/// the variance constant: copies that have drifted apart are uncorrelated, so their squares add.
#[inline(always)]
pub(super) fn carried_shares<S: Simd>(cycles: Vec2, flow: Pair<S>, shortest_wavelength: f32) -> Pair<S> {
    let (shares, gap) = (1.0 - 2.0 * cycles.abs(), flow * (FLOW_SECONDS as f32 / shortest_wavelength));
    let correlation = (gap.length_squared() * -COPY_DECORRELATION).exp();
    let variance = shares.length_squared() + 2.0 * shares.x * shares.y * correlation;
    Pair::splat(flow.x.simd(), shares) * (1.0 / variance.sqrt())
}
