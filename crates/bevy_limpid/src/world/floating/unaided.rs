//! Moves floating things that have no physics engine.

use std::sync::Arc;

use bevy::prelude::*;
use limpid_core::floating::{Body, Loads, Mass, Motion, Shape, advance};

use super::carrying::HoldMotions;
use super::component::Floating;
use super::step_water::StepWater;
use crate::world::touch::{BuiltShape, Holds};
use crate::{WaterClock, WaterSpace};

#[cfg(feature = "avian3d")]
type Unaided = Without<avian3d::prelude::RigidBody>;
#[cfg(not(feature = "avian3d"))]
type Unaided = ();

/// How a [`Floating`] entity moves. Set the velocities to throw it, unless it is a `RigidBody`, which has its own.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::floating::unaided"]
pub struct FloatingMotion {
    /// The velocity of its centre of mass, m/s.
    pub velocity: Vec3,
    /// Its angular velocity, rad/s.
    pub spin: Vec3,
    pub(super) submerged: f32,
    /// Its motion before and after the last step.
    #[reflect(ignore)]
    steps: Option<[Motion; 2]>,
    /// The pose that was last written to its `Transform`.
    #[reflect(ignore)]
    shown: Option<Motion>,
    /// Its mass, with the shape and the density that it was worked out for.
    #[reflect(ignore)]
    mass: Option<(Arc<Shape>, f32, Mass)>,
}

impl FloatingMotion {
    /// Moving at this velocity, m/s.
    pub fn thrown(velocity: Vec3) -> Self {
        Self { velocity, ..default() }
    }

    /// The share of its volume that is under water.
    pub fn submerged(&self) -> f32 {
        self.submerged
    }

    /// The mass that its density gives it, kg, once its shape has loaded.
    pub fn kilograms(&self) -> Option<f32> {
        self.mass.as_ref().map(|(.., mass)| mass.kg)
    }

    pub(super) fn mass_of(&mut self, shape: &Arc<Shape>, density: f32) -> Mass {
        self.mass.take_if(|(former, held, _)| !Arc::ptr_eq(former, shape) || *held != density);
        self.mass.get_or_insert_with(|| (shape.clone(), density, shape.mass(density))).2
    }

    /// Whether the game has moved it, by more than the rounding of a `Transform` or of a shift of the origin.
    fn was_moved(&self, transform: &Transform, space: WaterSpace) -> bool {
        self.shown.is_none_or(|shown| {
            let rounding = 1e-3 + 1e-6 * f64::from(transform.translation.length()) * space.metres_per_unit;
            shown.position.distance(space.to_water(transform.translation)) > rounding
                || shown.rotation != transform.rotation
        })
    }

    fn put(&mut self, motion: Motion, transform: &mut Transform, space: WaterSpace) {
        (transform.translation, transform.rotation) = (space.to_world(motion.position).as_vec3(), motion.rotation);
        self.shown = Some(motion);
    }
}

/// Puts each floater back where its last step left it, since any dry place that it has is found from its `Transform`.
pub(super) fn rewind(
    mut things: Query<(&mut FloatingMotion, &mut Transform), (With<Floating>, Unaided)>,
    (space, clock): (Res<WaterSpace>, Res<WaterClock>),
) {
    let space = space.checked();
    for (mut state, mut transform) in things.iter_mut().filter(|_| clock.speed > 0.0) {
        if let Some([_, after]) = state.steps.filter(|_| !state.was_moved(&transform, space)) {
            state.put(after, &mut transform, space);
        }
    }
}

pub(super) fn step(
    mut things: Query<(Entity, &Floating, &BuiltShape, &mut FloatingMotion, &Transform), Unaided>,
    (water, holds, mut hold_motions): (StepWater, Holds, Local<HoldMotions>),
    (fixed, game): (Res<Time<Fixed>>, Res<Time<Virtual>>),
) {
    let (space, seconds) = (water.space.checked(), fixed.delta_secs() * water.clock.speed as f32);
    if things.is_empty() {
        *hold_motions = default();
        return;
    }
    let mut all_holds = holds.all();
    if seconds > 0.0 {
        hold_motions.measure(&mut all_holds, seconds, game.elapsed());
    }
    let (mut bodies, mut pushes, mut states): (Vec<Body>, Vec<Loads>, Vec<Mut<FloatingMotion>>) = default();
    for (entity, floating, built, mut state, transform) in &mut things {
        let placed =
            Motion { position: space.to_water(transform.translation), rotation: transform.rotation, ..default() };
        if state.was_moved(transform, space) {
            (state.steps, state.shown) = (None, Some(placed));
        }
        let motion = Motion { velocity: state.velocity, spin: state.spin, ..state.steps.map_or(placed, |[_, it]| it) };
        let body = floating.rigid_body(entity, built, &mut state, motion).filter(|_| water.is_known());
        state.steps = body.is_some().then_some([motion; 2]);
        let Some(mut body) = body else { continue };
        let near = holds.round(&all_holds, entity, &body.shape, motion.position);
        body.dry_places = near.into_iter().filter(|place| place.carries(&body)).collect();
        bodies.push(body);
        pushes.push(Loads { force: floating.force, torque: floating.torque, ..default() });
        states.push(state);
    }
    if seconds <= 0.0 || bodies.is_empty() {
        return;
    }
    let loads = advance(&mut bodies, &pushes, water.moment().as_deref(), seconds);
    for ((mut state, body), loads) in states.into_iter().zip(bodies).zip(loads) {
        state.steps = state.steps.map(|[before, _]| [before, body.motion]);
        (state.velocity, state.spin, state.submerged) = (body.motion.velocity, body.motion.spin, loads.submerged);
    }
}

/// Extrapolates the last step to this frame's time, so that floaters move smoothly and lie on the drawn surface.
pub(super) fn show(
    mut things: Query<(&mut FloatingMotion, &mut Transform), (With<Floating>, Unaided)>,
    (fixed, space, clock): (Res<Time<Fixed>>, Res<WaterSpace>, Res<WaterClock>),
) {
    let (space, share) = (space.checked(), 1.0 + fixed.overstep_fraction());
    for (mut state, mut transform) in things.iter_mut().filter(|_| clock.speed > 0.0) {
        let Some([before, after]) = state.steps.filter(|_| !state.was_moved(&transform, space)) else { continue };
        let position = before.position.lerp(after.position, share.into());
        let rotation = before.rotation.lerp(after.rotation, share);
        state.put(Motion { position, rotation, ..after }, &mut transform, space);
    }
}
