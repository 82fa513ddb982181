//! The water's forces on one rigid body over one step, in its own axes.

use glam::{Mat3A, Vec3A, Vec3Swizzles};

use super::immersion::{Immersion, Spread};
use super::spatial::{Matrix6, Vector6, diagonal, outer};
use super::{Body, GRAVITY};

/// The share of critical damping that making waves gives a heaving body. Ships have 0.1 to 0.3.
const WAVE_DAMPING: f32 = 0.25;
/// Below this Froude number drag is linear, so that drift and spin come to an end: in the surface, where every motion
/// makes waves, and deep under it. Set by eye.
const SLOW_IN_SURFACE: f32 = 0.15;
const SLOW_AT_DEPTH: f32 = 0.02;
/// The ITTC 1957 friction line at a Reynolds number of 10⁷: a boat of 5 m at 2 m/s.
const SKIN_FRICTION: f32 = 0.003;
/// A bottom gathers its added mass as it goes this share of the body's size into the water. Set by eye.
const ENTRY_DEPTH: f32 = 0.08;

/// The water's load on a body is `load − inertia × acceleration`.
pub struct Forces {
    pub load: Vector6,
    /// Any added mass, and what keeps the step stable.
    pub inertia: Matrix6,
}

/// A rigid body in the water, for one step.
pub struct Flow<'a> {
    body: &'a Body,
    wet: &'a Immersion,
    step_seconds: f32,
    submerged: f32,
    /// The share of each silhouette that lies in the surface.
    facing: Vec3A,
    /// The mean depth of the bottom, over that at which it gathers its added mass.
    entry: f32,
}

impl<'a> Flow<'a> {
    /// Some of the body must be wet.
    pub fn new(body: &'a Body, wet: &'a Immersion, step_seconds: f32) -> Self {
        let resistance = &body.shape.resistance;
        Self {
            body,
            wet,
            step_seconds,
            submerged: (wet.volume / body.shape.volume()).min(1.0),
            facing: (wet.waterplane * wet.up.abs() / resistance.areas).min(Vec3A::ONE),
            entry: wet.volume / (wet.waterplane.max(0.0) * ENTRY_DEPTH * resistance.scale),
        }
    }

    /// The share of the volume that is under water.
    pub fn submerged(&self) -> f32 {
        self.submerged
    }

    /// Lift, drag, wave-making and slamming.
    ///
    /// They are integrated explicitly where one step cannot overshoot, which stays exact under forces that are unknown
    /// here. Beyond that they are made implicit (Baraff and Witkin 1998), only as far as is needed.
    pub fn forces(&self) -> Forces {
        self.forces_carrying(0.0)
    }

    /// The same, with added mass and the waves' push on it (Morison et al. 1950).
    pub fn forces_with_added_mass(&self) -> Forces {
        // A bottom in the surface has water on one side only.
        let bottom = self.facing * (0.5 * (1.0 - (-self.entry).exp()));
        let masses = self.added_masses() * (self.submerged + (1.0 - self.submerged) * bottom);
        // The water's acceleration is only estimated, and with more than this a plank would lag behind short waves.
        let masses = masses.min(Vec3A::splat(self.wet.volume * self.wet.density));
        let added = self.wet.spread(|part| part.volume).matrix_by_axis(masses / self.wet.volume);
        let push = added * Vector6 { linear: self.wet.acceleration, angular: Vec3A::ZERO };
        let others = self.forces_carrying(masses.dot(self.wet.up * self.wet.up));
        Forces { load: others.load + push, inertia: others.inertia + added }
    }

    /// `carried` is the added mass, kg, that the body is given along the surface's normal.
    fn forces_carrying(&self, carried: f32) -> Forces {
        let (step, up, density) = (self.step_seconds, self.wet.up, self.wet.density);
        let waterplane = self.wet.spread(|part| part.waterplane);
        let (bluff, drag) = self.drag();
        let damping = self.wave_damping();
        let stiffness = density * self.body.gravity;
        let response = (bluff.matrix_by_axis(drag) + waterplane.matrix_along(up) * (damping + stiffness * step)) * step
            + self.pendulum_stiffness() * (step * step);
        let implicit = (1.0 - self.overshoot(&response).recip()).max(0.0);
        let load = self.wet.lift * density
            + bluff.load_by_axis(drag)
            + waterplane.load_along(up) * (damping + implicit * stiffness * step);
        let (slam, gathered) = self.slam(carried);
        Forces { load: load + slam, inertia: response * implicit + gathered }
    }

    /// The added mass along each axis, when wholly under water, kg.
    fn added_masses(&self) -> Vec3A {
        self.body.shape.resistance.added_volumes * self.wet.density
    }

    /// The added mass of the bottom alone, moving along the surface's normal, kg.
    fn bottom_mass(&self) -> f32 {
        0.5 * self.added_masses().dot(self.facing * self.wet.up.abs())
    }

    /// Form and skin drag, ½ ρ C A |v| v along each axis, and the keel's lift. The parts share them by volume.
    fn drag(&self) -> (Spread, Vec3A) {
        let resistance = &self.body.shape.resistance;
        let areas = resistance.areas * self.facing.max(Vec3A::splat(self.submerged));
        // Each silhouette stands for two faces, of which a bottom is only one.
        let faces = areas + resistance.areas * self.submerged;
        let drag_areas = resistance.drag_coefficients * areas + SKIN_FRICTION * (faces.yzx() + faces.zxy());
        let per_speed_squared = drag_areas * (0.5 * self.wet.density * self.body.drag);

        let piercing = (self.wet.waterplane * resistance.scale / self.wet.volume).min(1.0);
        let slow = SLOW_AT_DEPTH.max(SLOW_IN_SURFACE * piercing).powi(2) * GRAVITY * resistance.scale;
        // A cork let go under water reaches its terminal speed within one step, and must meet that speed's drag.
        let spare_lift = (self.wet.volume * self.wet.density - self.body.mass.kg).max(0.0) * self.body.gravity;
        let terminal = spare_lift / per_speed_squared.dot(self.wet.up * self.wet.up);
        let least = (spare_lift / self.body.mass.kg * self.step_seconds).powi(2).min(terminal);

        let spread = self.wet.spread(|part| part.volume * (part.slip.length_squared() + slow).max(least).sqrt());
        let heading = spread.slip.normalize_or_zero().zyx();
        (spread, per_speed_squared * (1.0 + resistance.keel_lift * heading * heading) / self.wet.volume)
    }

    /// 2 ζ √(k m) for each square metre of the waterplane, N·s/m³.
    fn wave_damping(&self) -> f32 {
        let mass = self.wet.volume * self.wet.density + self.bottom_mass();
        // The floor is for a body that has all but gone under.
        let area = self.wet.waterplane.max(0.1 * self.body.shape.resistance.areas.min_element());
        2.0 * WAVE_DAMPING * self.body.drag * (self.wet.density * self.body.gravity * mass / area).sqrt()
    }

    /// An entering body shares its momentum with the added mass that it gathers (von Kármán 1929). This gives the load,
    /// and the mass gathered over the last step, which adds up to the same whatever the step.
    fn slam(&self, carried: f32) -> (Vector6, Matrix6) {
        let entering = self.wet.spread(|part| part.waterplane * (-part.slip.dot(self.wet.up)).max(0.0));
        if entering.weight <= f32::MIN_POSITIVE {
            return (Vector6::default(), Matrix6::ZERO);
        }
        let entry_before = self.entry * (1.0 - entering.weight * self.step_seconds / self.wet.volume).max(0.0);
        let [before, now] = [entry_before, self.entry].map(|entry| self.bottom_mass() * (1.0 - (-entry).exp()));
        // Added mass from earlier steps takes its share of the impact, whether or not the integrator carries it.
        let share = (self.body.mass.kg + carried) / (self.body.mass.kg + before.max(carried));
        let by_weight = (now - before) * share * self.body.drag / entering.weight;
        (
            entering.load_along(self.wet.up) * (by_weight / self.step_seconds),
            entering.matrix_along(self.wet.up) * by_weight,
        )
    }

    /// The most that lift, acting off the centre of mass, can resist a tilt, N·m/rad.
    fn pendulum_stiffness(&self) -> Matrix6 {
        let moment: Vec3A = self.wet.parts.iter().map(|part| part.arm * part.volume).sum();
        let stiffness = self.wet.density * self.body.gravity * moment.dot(self.wet.up).max(0.0);
        Matrix6 { angular: (Mat3A::IDENTITY - outer(self.wet.up, self.wet.up)) * stiffness, ..Matrix6::ZERO }
    }

    /// A bound on the factor by which one explicit step would overshoot: the trace of response over mass.
    fn overshoot(&self, response: &Matrix6) -> f32 {
        let inertia = diagonal(&self.body.mass.inertia.into());
        (diagonal(&response.linear) / self.body.mass.kg + diagonal(&response.angular) / inertia).element_sum()
    }
}
