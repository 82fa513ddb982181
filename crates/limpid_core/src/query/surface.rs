//! The surface at one moment.

use std::sync::OnceLock;

use glam::{DVec2, Mat2, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::grid::{Grid, Local};
use super::synthesis::{Quantity, synthesise};
use crate::Sea;
use crate::waves::Trochoid;
use crate::waves::cascade::DISPLACING;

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

/// A sea at one moment, from [`Sea::at`]. Heights are about the still level.
///
/// The first query runs the FFTs and later ones share them, from any thread, so keep one for each moment.
#[derive(Debug)]
pub struct Surface {
    sea: Sea,
    seconds: f64,
    trochoids: Vec<Trochoid>,
    displacement: OnceLock<Vec<Grid>>,
    velocity: OnceLock<Vec<Grid>>,
    reach: OnceLock<f32>,
}

/// The search for the water above a point stops once its next step is this short, m. That step is still taken, along
/// the tangent, which leaves an error of about its square.
const CLOSE_ENOUGH: f32 = 0.005;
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
        self.find_water(position).1.value.y
    }

    /// The height, normal and velocity above world (x, z).
    pub fn sample(&self, position: DVec2) -> SurfacePoint {
        let (rest, moved) = self.find_water(position);
        let normal = (Vec3A::Z + moved.along_z).cross(Vec3A::X + moved.along_x);
        SurfacePoint {
            height: moved.value.y,
            // The floor keeps the normal upward on a crest that folds over.
            normal: normal.with_y(normal.y.max(0.01)).normalize().into(),
            velocity: self.velocity(rest).into(),
        }
    }

    /// A bound on how far the surface strays from the still level, m.
    pub(super) fn reach(&self) -> f32 {
        *self.reach.get_or_init(|| {
            let cascades: f32 = self.grids(Quantity::Displacement).iter().map(Grid::vertical_reach).sum();
            cascades + self.trochoids.iter().map(|wave| wave.amplitude as f32).sum::<f32>()
        })
    }

    /// Waves move water sideways too. This finds, by Newton's method, where the water now above `target` rests.
    fn find_water(&self, target: DVec2) -> (DVec2, Local) {
        let mut rest = target;
        let mut moved = self.displacement(rest);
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
            let next_moved = self.displacement(next);
            if miss_of(next, &next_moved).length_squared() < miss.length_squared() {
                (rest, moved, caution) = (next, next_moved, 1.0);
            } else {
                caution *= 0.4;
            }
        }
        (rest, moved)
    }

    fn displacement(&self, rest: DVec2) -> Local {
        let cascades = self.grids(Quantity::Displacement).iter().map(|grid| grid.at(rest));
        let trochoids = self.trochoids.iter().map(|wave| {
            let (value, rate) = self.orbit(wave, rest);
            let k = wave.wave_vector.as_vec2();
            Local { value, along_x: rate * k.x, along_z: rate * k.y }
        });
        cascades.chain(trochoids).fold(Local::default(), |sum, part| sum + part)
    }

    fn velocity(&self, rest: DVec2) -> Vec3A {
        let cascades = self.grids(Quantity::Velocity).iter().map(|grid| grid.at(rest).value);
        let trochoids = self.trochoids.iter().map(|wave| self.orbit(wave, rest).1 * -wave.angular_frequency as f32);
        cascades.chain(trochoids).sum()
    }

    /// Where a Gerstner wave has carried the water round its circle, and the rate of that per radian of phase.
    fn orbit(&self, wave: &Trochoid, rest: DVec2) -> (Vec3A, Vec3A) {
        let (sin, cos) = (wave.phase(rest, self.seconds) as f32).sin_cos();
        let along = (wave.wave_vector.normalize() * wave.amplitude).as_vec2();
        let (forward, up) = (Vec3A::new(along.x, 0.0, along.y), Vec3A::Y * wave.amplitude as f32);
        (up * cos - forward * sin, -up * sin - forward * cos)
    }

    fn grids(&self, quantity: Quantity) -> &[Grid] {
        let grids = if quantity == Quantity::Displacement { &self.displacement } else { &self.velocity };
        grids.get_or_init(|| {
            let statistics = self.sea.statistics(self.seconds);
            (0..DISPLACING)
                .filter(|&cascade| statistics.cascades[cascade].height_variance > 1e-12)
                .map(|cascade| synthesise(&self.sea, self.seconds, &statistics, cascade, quantity))
                .collect()
        })
    }
}
