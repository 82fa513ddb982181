//! The surface at one moment.

use std::sync::OnceLock;

use glam::{DVec2, Mat2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::grid::{Grid, Local};
use super::synthesis::{Quantity, synthesise};
use crate::Sea;
use crate::waves::Trochoid;
use crate::waves::cascade::{CASCADES, DISPLACING};

/// The water at one point of the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SurfacePoint {
    /// Height, m.
    pub height: f32,
    /// The upward unit normal.
    pub normal: Vec3,
    /// The velocity of the water there, m/s.
    pub velocity: Vec3,
}

impl SurfacePoint {
    pub(super) fn new(moved: &Local, velocity: Vec3) -> Self {
        let normal = (Vec3A::Z + moved.along_z).cross(Vec3A::X + moved.along_x);
        // The floor keeps the normal upward on a crest that folds over.
        Self { height: moved.value.y, normal: normal.with_y(normal.y.max(0.01)).normalize().into(), velocity }
    }
}

/// How much of each of the sea's waves there is at one point.
pub(super) struct Weights<'a> {
    /// Of each displacing cascade.
    pub gains: Vec4,
    /// The current that carries them, m/s.
    pub flow: Vec2,
    pub trochoids: &'a [Trochoid],
    /// Of the long and the short ones.
    pub authored: Vec2,
}

/// An open sea at one moment, from [`Sea::at`]. Heights are about the still level.
///
/// The first query runs the FFTs and later ones share them, from any thread, so keep one for each moment.
#[derive(Debug)]
pub struct Surface {
    sea: Sea,
    seconds: f64,
    trochoids: Vec<Trochoid>,
    displacement: OnceLock<Vec<(usize, Grid)>>,
    velocity: OnceLock<Vec<(usize, Grid)>>,
    reach: OnceLock<f32>,
}

/// The search for the water above a point stops once its next step is this short, m. That step is still taken, along
/// the tangent, which leaves an error of about its square.
const CLOSE_ENOUGH: f32 = 0.005;
/// A current carries two copies of the waves in turn, each for this long, s (Vlachos 2010).
/// Longer, and they would shear.
pub const FLOW_SECONDS: f64 = 2.0;
/// Longer waves outrun any current.
const FIRST_CARRIED: usize = 2;
/// It takes three steps as a rule; only a crest that folds over takes more.
const MOST_STEPS: usize = 16;

impl Surface {
    pub(crate) fn new(sea: Sea, seconds: f64) -> Self {
        let trochoids = sea.trochoids(seconds);
        Self {
            sea,
            seconds,
            trochoids,
            displacement: OnceLock::new(),
            velocity: OnceLock::new(),
            reach: OnceLock::new(),
        }
    }

    /// The moment, s.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The height, m, above world (x, z). Cheaper than [`Self::sample`].
    pub fn height(&self, position: DVec2) -> f32 {
        Self::find_water(position, |rest| self.displacement(rest, &self.open())).1.value.y
    }

    /// The height, normal and velocity above world (x, z).
    pub fn sample(&self, position: DVec2) -> SurfacePoint {
        let (rest, moved) = Self::find_water(position, |rest| self.displacement(rest, &self.open()));
        SurfacePoint::new(&moved, self.velocity(rest, &self.open()).into())
    }

    pub(super) fn trochoids(&self) -> &[Trochoid] {
        &self.trochoids
    }

    fn open(&self) -> Weights<'_> {
        Weights { gains: Vec4::ONE, flow: Vec2::ZERO, trochoids: &self.trochoids, authored: Vec2::ONE }
    }

    /// A bound on how far the surface strays from the still level, m.
    pub(super) fn reach(&self) -> f32 {
        *self.reach.get_or_init(|| {
            let cascades: f32 = self.grids(Quantity::Displacement).iter().map(|(_, grid)| grid.vertical_reach()).sum();
            cascades + self.trochoids.iter().map(|wave| wave.amplitude as f32).sum::<f32>()
        })
    }

    /// Waves move water sideways too. This finds, by Newton's method, where the water now above `target` rests.
    pub(super) fn find_water(target: DVec2, displacement: impl Fn(DVec2) -> Local) -> (DVec2, Local) {
        let mut rest = target;
        let mut moved = displacement(rest);
        let miss_of = |rest: DVec2, moved: &Local| (target - rest).as_vec2() - moved.value.xz();
        let mut caution: f32 = 1.0;
        for _ in 0..MOST_STEPS {
            let miss = miss_of(rest, &moved);
            let stretch = Mat2::from_cols(Vec2::X + moved.along_x.xz(), Vec2::Y + moved.along_z.xz());
            // At a cusp the stretch has no useful inverse, and a plain step is safer.
            let step = if stretch.determinant() > 0.005 { stretch.inverse() * miss } else { miss };
            if step.length_squared() < CLOSE_ENOUGH * CLOSE_ENOUGH {
                moved.value += moved.along_x * step.x + moved.along_z * step.y;
                return (rest + step.as_dvec2(), moved);
            }
            let next = rest + (step * caution).as_dvec2();
            let next_moved = displacement(next);
            if miss_of(next, &next_moved).length_squared() < miss.length_squared() {
                (rest, moved, caution) = (next, next_moved, 1.0);
            } else {
                caution *= 0.4;
            }
        }
        (rest, moved)
    }

    pub(super) fn displacement(&self, rest: DVec2, weights: &Weights) -> Local {
        weights.trochoids.iter().fold(self.cascades(Quantity::Displacement, rest, weights), |sum, wave| {
            let ((value, rate), k) = (self.orbit(wave, rest), wave.wave_vector.as_vec2());
            sum + Local { value, along_x: rate * k.x, along_z: rate * k.y }
                * weights.authored[usize::from(!wave.is_long())]
        })
    }

    pub(super) fn velocity(&self, rest: DVec2, weights: &Weights) -> Vec3A {
        weights.trochoids.iter().fold(self.cascades(Quantity::Velocity, rest, weights).value, |sum, wave| {
            sum - self.orbit(wave, rest).1
                * wave.angular_frequency as f32
                * weights.authored[usize::from(!wave.is_long())]
        })
    }

    fn cascades(&self, quantity: Quantity, rest: DVec2, weights: &Weights) -> Local {
        let grids = self.grids(quantity).iter().filter(|(index, _)| weights.gains[*index] > 0.0);
        grids.fold(Local::default(), |sum, (index, grid)| {
            let gain = weights.gains[*index];
            if *index < FIRST_CARRIED || weights.flow == Vec2::ZERO {
                return sum + grid.at(rest) * gain;
            }
            // The twin of `carried` in WGSL. Copies that have drifted apart are unrelated, and add by their squares.
            let cycles = (Vec2::new(0.0, 0.5) + (self.seconds / FLOW_SECONDS).rem_euclid(1.0) as f32).fract() - 0.5;
            let (way, shares) = (weights.flow * FLOW_SECONDS as f32, 1.0 - 2.0 * cycles.abs());
            let likeness =
                (-1.5 * way.length_squared() / (CASCADES[*index].shortest_wavelength() as f32).powi(2)).exp();
            let shares = shares * gain / (shares.length_squared() + 2.0 * likeness * shares.x * shares.y).sqrt();
            sum + grid.at(rest - (way * cycles.x).as_dvec2()) * shares.x
                + grid.at(rest - (way * cycles.y).as_dvec2()) * shares.y
        })
    }

    /// Where a Gerstner wave has carried the water round its circle, and the rate of that per radian of phase.
    fn orbit(&self, wave: &Trochoid, rest: DVec2) -> (Vec3A, Vec3A) {
        let (sin, cos) = (wave.phase(rest, self.seconds) as f32).sin_cos();
        let along = (wave.wave_vector.normalize() * wave.amplitude).as_vec2();
        let (forward, up) = (Vec3A::new(along.x, 0.0, along.y), Vec3A::Y * wave.amplitude as f32);
        (up * cos - forward * sin, -up * sin - forward * cos)
    }

    fn grids(&self, quantity: Quantity) -> &[(usize, Grid)] {
        let grids = if quantity == Quantity::Displacement { &self.displacement } else { &self.velocity };
        grids.get_or_init(|| {
            let statistics = self.sea.statistics(self.seconds);
            (0..DISPLACING)
                .filter(|&cascade| statistics.cascades[cascade].height_variance > 1e-12)
                .map(|cascade| (cascade, synthesise(&self.sea, self.seconds, &statistics, cascade, quantity)))
                .collect()
        })
    }
}
