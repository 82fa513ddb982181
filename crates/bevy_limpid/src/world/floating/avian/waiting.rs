//! Keeps a rigid body still until its shape and the water are known. Its cargo can still rest on it.
//!
//! Only the solver's copy of the rigid body is changed, so the game and its saves see nothing of it.

use avian3d::dynamics::solver::solver_body::{SolverBody, SolverBodyFlags, SolverBodyInertia};
use avian3d::prelude::{AngularVelocity, LinearVelocity, RigidBody};
use bevy::prelude::*;

use crate::world::floating::Floating;
use crate::world::floating::step_water::StepWater;
use crate::world::touch::BuiltShape;

/// The game moves a kinematic body, whatever the water does.
fn must_wait(built: &BuiltShape, kind: &RigidBody, water: &StepWater) -> bool {
    kind.is_dynamic() && (built.is_waiting() || !water.is_known())
}

pub(super) fn hold(
    mut things: Query<(&BuiltShape, &RigidBody, &mut SolverBody, &mut SolverBodyInertia), With<Floating>>,
    water: StepWater,
) {
    for (.., mut body, mut inertia) in things.iter_mut().filter(|(built, kind, ..)| must_wait(built, kind, &water)) {
        *body = SolverBody { flags: SolverBodyFlags::IS_KINEMATIC, ..SolverBody::DUMMY };
        *inertia = SolverBodyInertia::DUMMY;
    }
}

/// Restores the velocities that the rigid body had, before Avian writes them back.
pub(super) fn release(
    mut things: Query<(&BuiltShape, &RigidBody, &mut SolverBody, &LinearVelocity, &AngularVelocity), With<Floating>>,
    water: StepWater,
) {
    for (.., mut body, linear, angular) in things.iter_mut().filter(|(built, kind, ..)| must_wait(built, kind, &water))
    {
        *body = SolverBody { linear_velocity: linear.0, angular_velocity: angular.0, ..SolverBody::DUMMY };
    }
}
