//! How a rigid body lies in the water. Everything is in its own axes, about its centre of mass.

use glam::{Mat3A, Vec3A};

use super::patch_water::PatchWater;
use super::spatial::{Matrix6, Vector6, outer};
use super::{Body, DryPlace};

/// The part of one cell that is under water.
pub struct Part {
    /// Its centroid, m.
    pub arm: Vec3A,
    /// m³.
    pub volume: f32,
    /// The area of it that the surface cuts, m².
    pub waterplane: f32,
    /// Its velocity through the water, m/s.
    pub slip: Vec3A,
}

/// The wet parts of a rigid body. One value is reused for each in turn.
#[derive(Default)]
pub struct Immersion {
    pub parts: Vec<Part>,
    /// m³.
    pub volume: f32,
    /// m².
    pub waterplane: f32,
    /// The mean over the water that is displaced, kg/m³.
    pub density: f32,
    /// The surface's mean normal.
    pub up: Vec3A,
    /// The pressure of the undisturbed water, over its density: Archimedes' lift, tilted and eased by the waves.
    pub lift: Vector6,
    /// The mean acceleration of the water that is displaced, m/s².
    pub acceleration: Vec3A,
}

impl Immersion {
    /// `samples` is the water at each of the rigid body's patches.
    pub fn measure(&mut self, body: &Body, samples: &[Option<PatchWater>]) {
        self.parts.clear();
        *self = Self { parts: std::mem::take(&mut self.parts), ..Self::default() };
        let own_from_world = Mat3A::from_quat(body.rotation().inverse());
        let own = |vector| own_from_world * Vec3A::from(vector);
        let (velocity, spin) = (own(body.motion.velocity), own(body.motion.spin));
        for (patch, water) in body.shape.patches.iter().zip(samples) {
            let Some(water) = water else { continue };
            let (up, current, orbit) = (own(water.normal), own(water.current), own(water.orbit));
            let (acceleration, along_surface) = (own(water.acceleration), orbit.reject_from_normalized(up));
            let level = water.depth * water.normal.y + up.dot(patch.centre.into());
            for cell in &body.shape.cells()[patch.cells.clone()] {
                let Some(wet) = cell.under(up, level - up.dot(cell.centre.into())) else { continue };
                // The centroid of a sliver would lie on a hold's floor, and so a point higher up is asked about.
                let is_in = |place: &DryPlace| place.contains(body.in_world(cell.centre.midpoint(wet.centre.into())));
                if body.dry_places.iter().any(is_in) {
                    continue;
                }
                let arm = wet.centre - Vec3A::from(body.mass.centre);
                let left = fading(water.wavenumber * (level - up.dot(wet.centre)));
                // Waves are irrotational, so the surface tilts as fast as their motion fades with depth.
                let tilting = water.wavenumber * along_surface.dot(wet.centre - Vec3A::from(patch.centre));
                let slip = velocity + spin.cross(arm) - current - (orbit + up * tilting) * left;
                self.parts.push(Part { arm, volume: wet.volume, waterplane: wet.waterplane, slip });
                self.volume += wet.volume;
                self.waterplane += wet.waterplane;
                self.density += water.density * wet.volume;
                self.up += up * wet.volume;
                self.acceleration += acceleration * (left * wet.volume);
                let felt = own_from_world.y_axis * body.gravity + acceleration * left;
                self.lift = self.lift + Vector6::at(arm, felt * wet.volume);
            }
        }
        self.up = self.up.normalize_or_zero();
        self.density /= self.volume.max(f32::MIN_POSITIVE);
        self.acceleration /= self.volume.max(f32::MIN_POSITIVE);
    }

    /// The sums over the parts, each with some weight.
    pub fn spread(&self, weight: impl Fn(&Part) -> f32) -> Spread {
        let mut sums = Spread::NONE;
        for part in &self.parts {
            let weight = weight(part);
            let arm = part.arm * weight;
            sums.weight += weight;
            sums.arm += arm;
            sums.arm_by_arm += outer(arm, part.arm);
            sums.slip += part.slip * weight;
            sums.arm_by_slip += outer(arm, part.slip);
        }
        sums
    }
}

/// e^−kd, the share of a deep-water wave's motion that is left at a depth (Airy 1845), to within 0.02.
fn fading(radians: f32) -> f32 {
    let x = radians.max(0.0);
    (1.0 + x * (1.0 + x * (0.5 + x * 0.235))).recip()
}

/// Weighted sums over the wet parts. They are enough to give the total effect of a damper at each part, along any
/// direction.
pub struct Spread {
    pub weight: f32,
    pub arm: Vec3A,
    arm_by_arm: Mat3A,
    pub slip: Vec3A,
    arm_by_slip: Mat3A,
}

impl Spread {
    const NONE: Self =
        Self { weight: 0.0, arm: Vec3A::ZERO, arm_by_arm: Mat3A::ZERO, slip: Vec3A::ZERO, arm_by_slip: Mat3A::ZERO };

    /// The load of dashpots that act along one direction, each as strong as its weight.
    pub fn load_along(&self, direction: Vec3A) -> Vector6 {
        Vector6 {
            linear: -direction * self.slip.dot(direction),
            angular: direction.cross(self.arm_by_slip * direction),
        }
    }

    /// How that load falls as the body's motion rises.
    pub fn matrix_along(&self, direction: Vec3A) -> Matrix6 {
        let crossed = |m: Mat3A| {
            Mat3A::from_cols(m.x_axis.cross(direction), m.y_axis.cross(direction), m.z_axis.cross(direction))
        };
        Matrix6 {
            linear: outer(direction * self.weight, direction),
            coupling: outer(self.arm.cross(direction), direction),
            angular: crossed(crossed(self.arm_by_arm).transpose()),
        }
    }

    /// The load of dashpots that have these strengths along the body's axes, times their weights.
    pub fn load_by_axis(&self, strengths: Vec3A) -> Vector6 {
        let (arms, [x, y, z]) = (&self.arm_by_slip, Vec3A::AXES.map(|axis| axis * strengths));
        Vector6 {
            linear: -self.slip * strengths,
            angular: x.cross(arms.x_axis) + y.cross(arms.y_axis) + z.cross(arms.z_axis),
        }
    }

    /// How that load falls as the body's motion rises: the sum of [`Self::matrix_along`] each axis, written out.
    pub fn matrix_by_axis(&self, strengths: Vec3A) -> Matrix6 {
        let ([x, y, z], arm, arms) = (strengths.to_array(), self.arm, &self.arm_by_arm);
        let (xy, xz, yz) = (-z * arms.x_axis.y, -y * arms.x_axis.z, -x * arms.y_axis.z);
        let (xx, yy, zz) = (arms.x_axis.x, arms.y_axis.y, arms.z_axis.z);
        Matrix6 {
            linear: Mat3A::from_diagonal((strengths * self.weight).into()),
            coupling: Mat3A::from_cols(arm.cross(Vec3A::X * x), arm.cross(Vec3A::Y * y), arm.cross(Vec3A::Z * z)),
            angular: Mat3A::from_cols(
                Vec3A::new(y * zz + z * yy, xy, xz),
                Vec3A::new(xy, x * zz + z * xx, yz),
                Vec3A::new(xz, yz, x * yy + y * xx),
            ),
        }
    }
}
