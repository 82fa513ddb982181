//! The surface one point at a time, with the standard library's functions and no thought for speed.

mod cascade;
mod local_water;
mod surf;

use std::sync::Arc;

use glam::{DMat2, DVec2, DVec3, Vec3, Vec3Swizzles};

use self::local_water::{LocalWater, Still};
use crate::shared::{COPY_DECORRELATION, FIRST_CARRIED_CASCADE, FLOW_SECONDS, FULLY_BLENDED, WAVELET_CASCADE};
use crate::waves::cascade::CASCADES;
use crate::waves::{Statistics, Trochoid};
use crate::{Body, SurfacePoint, Waters};

pub struct Reference {
    waters: Arc<Waters>,
    seconds: f64,
    statistics: Statistics,
    trochoids: Vec<Trochoid>,
    /// For each cascade, its displacement and the rate of that.
    grids: [[Vec<DVec3>; 2]; WAVELET_CASCADE + 1],
}

impl Reference {
    pub fn new(waters: &Arc<Waters>, seconds: f64) -> Self {
        let sea = waters.sea();
        let grids = std::array::from_fn(|index| {
            [false, true].map(|is_rate| cascade::coefficients(sea, seconds, index, is_rate))
        });
        Self {
            waters: waters.clone(),
            seconds,
            statistics: sea.statistics(seconds),
            trochoids: sea.trochoids(seconds),
            grids,
        }
    }

    pub fn sample(&self, position: DVec2) -> Option<SurfacePoint> {
        let within = |body| {
            Some(Still::of(self.waters.body(body)?, position, self.statistics.upwind()))
                .filter(|still| still.edge > 0.0)
        };
        let samples = self.waters.near(position).filter_map(|body| {
            let mut guests = self.waters.guests(body).iter().filter_map(|&guest| within(guest));
            let still = within(body).filter(|_| guests.all(|guest| guest.blend.abs() >= FULLY_BLENDED))?;
            Some(self.unbounded(body, self.waters.body(body)?, position))
                .filter(|point| point.height > still.level - still.depth)
        });
        samples.max_by(|a, b| a.height.total_cmp(&b.height))
    }

    fn unbounded(&self, index: usize, body: &Body, target: DVec2) -> SurfacePoint {
        let miss = |rest: DVec2| target - rest - self.waves(&self.local_water(body, rest), rest, false).xz();
        let (mut rest, mut caution) = (target, 1.0);
        for _ in 0..40 {
            let [along_x, along_z] = self.tangents(&self.local_water(body, rest), rest);
            let stretch = DMat2::from_cols(along_x.xz(), along_z.xz());
            let step = if stretch.determinant() > 0.005 { stretch.inverse() * miss(rest) } else { miss(rest) };
            if step.length() < 1e-5 {
                break;
            }
            let next = rest + step * caution;
            (rest, caution) =
                if miss(next).length() < miss(rest).length() { (next, 1.0) } else { (rest, caution * 0.4) };
        }
        let local = self.local_water(body, rest);
        let ([along_x, along_z], Still { flow, level, level_slope, .. }) = (self.tangents(&local, rest), local.still);
        let normal = along_z.cross(along_x).as_vec3();
        SurfacePoint {
            body: index,
            height: self.waves(&local, rest, false).y as f32 + level + local.height,
            normal: normal.with_y(normal.y.max(0.01)).normalize(),
            velocity: self.waves(&local, rest, true).as_vec3()
                + local.velocity
                + Vec3::new(flow.x, flow.dot(level_slope), flow.y),
        }
    }

    /// Along x and z. The weights of the waves count as constant.
    fn tangents(&self, local: &LocalWater, rest: DVec2) -> [DVec3; 2] {
        const STEP: f64 = 1e-4;
        let slope = (local.still.level_slope + local.slope).as_dvec2();
        DVec2::AXES.map(|axis| {
            let change = self.waves(local, rest + axis * STEP, false) - self.waves(local, rest - axis * STEP, false);
            DVec3::new(axis.x, slope.dot(axis), axis.y) + change / (2.0 * STEP)
        })
    }

    /// The displacement by the cascades and the Gerstner waves, or the rate of that.
    fn waves(&self, local: &LocalWater, rest: DVec2, is_rate: bool) -> DVec3 {
        let cycles = (DVec2::new(0.0, 0.5) + self.seconds / FLOW_SECONDS).fract_gl() - 0.5;
        let (way, shares) = (local.still.flow.as_dvec2() * FLOW_SECONDS, 1.0 - 2.0 * cycles.abs());
        let cascades = (0..=WAVELET_CASCADE).map(|index| {
            let way = if index < FIRST_CARRIED_CASCADE { DVec2::ZERO } else { way };
            let copy = |which: usize| {
                cascade::at(&self.grids[index][usize::from(is_rate)], index, rest - way * cycles[which]) * shares[which]
            };
            let likeness = (-f64::from(COPY_DECORRELATION) * way.length_squared()
                / CASCADES[index].shortest_wavelength().powi(2))
            .exp();
            (copy(0) + copy(1)) * f64::from(if index == WAVELET_CASCADE { local.wavelets } else { local.gains[index] })
                / (shares.length_squared() + 2.0 * likeness * shares.x * shares.y).sqrt()
        });
        let authored = local.trochoids.iter().map(|wave| {
            let (sin, cos) = wave.phase(rest, self.seconds).sin_cos();
            let along = wave.wave_vector.normalize();
            let (forward, radius) = (
                DVec3::new(along.x, 0.0, along.y),
                wave.amplitude * f64::from(local.authored[usize::from(!wave.is_long())]),
            );
            radius
                * if is_rate {
                    (DVec3::Y * sin + forward * cos) * wave.angular_frequency
                } else {
                    DVec3::Y * cos - forward * sin
                }
        });
        cascades.chain(authored).sum()
    }
}
