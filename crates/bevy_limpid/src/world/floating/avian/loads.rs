//! Hands the water's loads to Avian.

use avian3d::prelude::{
    ComputedAngularInertia, ComputedCenterOfMass, ComputedMass, Forces, Gravity, GravityScale, ReadRigidBodyForces,
    RigidBody, RigidBodyDisabled, Sleeping, WriteRigidBodyForces,
};
use bevy::prelude::*;
use limpid_core::floating::{Body, Mass, Motion, loads};

use crate::world::floating::step_water::StepWater;
use crate::world::floating::{Floating, FloatingMotion};
use crate::world::touch::{BuiltShape, Holds};

pub(super) fn apply(
    mut things: Query<(Entity, &Floating, &BuiltShape, &mut FloatingMotion, Forces), Without<RigidBodyDisabled>>,
    masses: Query<(&ComputedMass, &ComputedCenterOfMass, &ComputedAngularInertia, Option<&GravityScale>)>,
    states: Query<(&RigidBody, Has<Sleeping>)>,
    (water, holds): (StepWater, Holds),
    (gravity, time): (Res<Gravity>, Res<Time>),
) {
    if things.is_empty() || !water.is_known() {
        return;
    }
    let (space, all_holds) = (water.space.checked(), holds.all());
    let (unit, mut bodies, mut targets): (f32, Vec<Body>, Vec<_>) = (space.unit(), Vec::new(), Vec::new());
    for (entity, floating, built, mut state, forces) in &mut things {
        let motion = Motion {
            position: space.to_water(forces.position().0),
            rotation: forces.rotation().0,
            velocity: forces.linear_velocity() * unit,
            spin: forces.angular_velocity(),
        };
        (state.velocity, state.spin) = (motion.velocity, motion.spin);
        let Some(body) = floating.rigid_body(entity, built, &mut state, motion) else { continue };
        let Ok((kg, centre, inertia, scale)) = masses.get(entity) else { continue };
        // An infinite inertia, which keeps a body from turning, reads as zero. The shape's then stands in for it.
        let inertia = Some(inertia.tensor().to_mat3() * (unit * unit)).filter(|it| it.x_axis.x > 0.0);
        let inertia = inertia.unwrap_or(body.mass.inertia * (kg.value() / body.mass.kg));
        bodies.push(Body {
            mass: Mass { kg: kg.value(), centre: centre.0 * unit, inertia },
            // The surface stays level, so only the downward part of gravity gives lift.
            gravity: (-gravity.0.y * unit * scale.map_or(1.0, |it| it.0)).max(0.0),
            dry_places: holds.round(&all_holds, entity, &body.shape, motion.position),
            ..body
        });
        targets.push((entity, floating, state, forces));
    }
    let moment = water.moment().filter(|_| !bodies.is_empty());
    let all = moment.map_or_else(Vec::new, |moment| loads(&bodies, &moment, time.delta_secs()));
    for (index, (entity, floating, mut state, mut forces)) in targets.into_iter().enumerate() {
        let loads = all.get(index).copied().unwrap_or_default();
        state.submerged = loads.submerged;
        let Ok((RigidBody::Dynamic, is_asleep)) = states.get(entity) else { continue };
        // A force of zero does not wake a rigid body, so one that is asleep on land stays asleep.
        forces.apply_force((loads.force + floating.force) / unit);
        forces.apply_torque((loads.torque + floating.torque) / (unit * unit));
        // Any other force wakes it for the next step. It must be cleared, or it would be added to that step's own.
        if is_asleep && (loads.force + floating.force, loads.torque + floating.torque) != (Vec3::ZERO, Vec3::ZERO) {
            forces.reset_accumulated_linear_acceleration();
            forces.reset_accumulated_angular_acceleration();
        }
    }
}
