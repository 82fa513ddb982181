//! One step of time: the loads for a physics engine, or the whole motion.

use glam::{Mat3A, Quat, Vec3, Vec3A};

use super::forces::{Flow, Forces};
use super::immersion::Immersion;
use super::patch_water::at_patches;
use super::spatial::{Inverse, Matrix6, Vector6, invert};
use super::{Body, Loads, Motion, contact};
use crate::{Ground, Moment};

/// The water's loads on each rigid body, without gravity, for a physics engine to apply over a step of semi-implicit
/// Euler.
///
/// They are lift, drag, wave-making and slamming. They are softened where a light or small body would overshoot in one
/// step, on the assumption that the engine applies the body's `gravity`. Added mass acts only in slamming: the rest of
/// it depends on the engine's other forces, and a guess at those would float a laden raft too deep.
///
/// A body with no water, no mass or a number that is not finite has no loads, and nor has a step that is not positive.
pub fn loads(bodies: &[Body], water: &Moment, step_seconds: f32) -> Vec<Loads> {
    let mut loads = vec![Loads::default(); bodies.len()];
    for_each_wet(bodies, water, step_seconds, |index, flow| {
        let body = &bodies[index];
        loads[index] = Response::new(body, flow.forces(), Loads::default()).loads(body, flow.submerged());
    });
    loads
}

/// Moves each rigid body on by one step, under gravity, the water, its push, the ground and the floors of its dry
/// places. Returns the water's loads.
///
/// `pushes` are the game's own forces, such as a propeller's, in the order of the bodies; any that are missing or not
/// finite count as zero. Here added mass acts on every motion. Bodies pass through each other, and one with no mass or
/// a number that is not finite stays as it is. The same calls give the same motion.
pub fn advance(bodies: &mut [Body], pushes: &[Loads], water: Option<&Moment>, step_seconds: f32) -> Vec<Loads> {
    let push = |index: usize| pushes.get(index).copied().filter(Loads::is_finite).unwrap_or_default();
    let ground = water.map(|water| water.waters().ground());
    let mut loads = vec![Loads::default(); bodies.len()];
    let mut motions = vec![None; bodies.len()];
    if let Some(water) = water {
        for_each_wet(bodies, water, step_seconds, |index, flow| {
            let body = &bodies[index];
            let mut response = Response::new(body, flow.forces_with_added_mass(), push(index));
            motions[index] = response.step(body, ground, step_seconds);
            loads[index] = response.loads(body, flow.submerged());
        });
    }
    for (index, (body, motion)) in bodies.iter_mut().zip(motions).enumerate() {
        let dry = || {
            let none = Forces { load: Vector6::default(), inertia: Matrix6::ZERO };
            let can_move = is_a_step(step_seconds) && body.is_sound();
            can_move.then(|| Response::new(body, none, push(index)))?.step(body, ground, step_seconds)
        };
        body.motion = motion.or_else(dry).unwrap_or(body.motion);
    }
    loads
}

fn is_a_step(seconds: f32) -> bool {
    seconds.is_finite() && seconds > 0.0
}

fn for_each_wet(bodies: &[Body], water: &Moment, step_seconds: f32, mut visit: impl FnMut(usize, Flow)) {
    if !is_a_step(step_seconds) {
        return;
    }
    let samples = at_patches(bodies, water);
    let (mut immersion, mut rest) = (Immersion::default(), samples.as_slice());
    for (index, body) in bodies.iter().enumerate() {
        let (own, others) = rest.split_at(body.shape.patches.len());
        rest = others;
        immersion.measure(body, own);
        if immersion.volume > 0.0 {
            visit(index, Flow::new(body, &immersion, step_seconds));
        }
    }
}

/// How a rigid body responds to the water, gravity and a push, in its own axes.
struct Response {
    water: Forces,
    mobility: Inverse,
    acceleration: Vector6,
}

impl Response {
    fn new(body: &Body, water: Forces, push: Loads) -> Self {
        let (kg, inertia) = (body.mass.kg, body.mass.inertia.into());
        let mass = Matrix6 { linear: Mat3A::IDENTITY * kg, coupling: Mat3A::ZERO, angular: inertia };
        let mobility = (mass + water.inertia).inverse();
        let others = in_own_axes(body, push.force - Vec3::Y * (kg * body.gravity), push.torque);
        Self { acceleration: mobility.solve(water.load + others), water, mobility }
    }

    fn loads(&self, body: &Body, submerged: f32) -> Loads {
        let (load, rotation) = (self.water.load - self.water.inertia * self.acceleration, body.rotation());
        let loads =
            Loads { force: (rotation * load.linear).into(), torque: (rotation * load.angular).into(), submerged };
        Some(loads).filter(Loads::is_finite).unwrap_or_default()
    }

    /// The motion after a step of semi-implicit Euler, if it is finite. The ground's share joins the acceleration.
    fn step(&mut self, body: &Body, ground: Option<&Ground>, step_seconds: f32) -> Option<Motion> {
        let free = in_own_axes(body, body.motion.velocity, body.motion.spin) + self.acceleration * step_seconds;
        let mut own = free;
        let lift = contact::resolve(body, ground, &self.mobility, &mut own, step_seconds);
        self.acceleration = self.acceleration + (own - free) * step_seconds.recip();
        let velocity = Vec3::from(body.rotation() * own.linear);
        let turn = Quat::from_scaled_axis((own.angular * step_seconds).into());
        let rotation = (body.rotation() * turn).normalize();
        let spin = Vec3::from(rotation * precessed(body.mass.inertia.into(), own.angular, turn));
        let centre = body.centre_of_mass() + (velocity * step_seconds + Vec3::Y * lift).as_dvec3();
        let position = centre - (rotation * body.mass.centre).as_dvec3();
        (position.is_finite() && spin.is_finite()).then_some(Motion { position, rotation, velocity, spin })
    }
}

fn in_own_axes(body: &Body, linear: Vec3, angular: Vec3) -> Vector6 {
    let own_from_world = body.rotation().inverse();
    Vector6 { linear: own_from_world * Vec3A::from(linear), angular: own_from_world * Vec3A::from(angular) }
}

/// The spin, in a body's own axes, that keeps its angular momentum through a turn. The energy that the step would add
/// is taken out again.
fn precessed(inertia: Mat3A, spin: Vec3A, turn: Quat) -> Vec3A {
    let momentum = turn.inverse() * (inertia * spin);
    let next = invert(inertia) * momentum;
    let (before, after) = (spin.dot(inertia * spin), next.dot(momentum));
    if after > before { next * (before / after).sqrt() } else { next }
}
