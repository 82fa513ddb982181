//! The component that makes an entity float.

use bevy::prelude::*;
use limpid_core::OutOfRange;
use limpid_core::floating::{Body, Motion};
use limpid_core::shared::GRAVITY;

use super::unaided::FloatingMotion;
use crate::world::touch::{BuiltShape, Disturber};
use crate::world::warning::warn_about;

/// Makes an entity float or sink, by its [`WaterShape`](crate::WaterShape). The entity must have no parent.
///
/// With the `avian3d` feature, a `RigidBody` is moved by Avian, under its `Gravity` and `GravityScale`. Anything else
/// is moved by Limpid, which knows of Earth's gravity, the water, the [`Ground`](crate::Ground) and the floors of
/// [`DryVolume`](crate::DryVolume)s, and lets things pass through each other.
///
/// It stays where it is until its meshes have loaded and their hull has been worked out, which takes a few frames.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_limpid::floating"]
#[require(Disturber, FloatingMotion)]
pub struct Floating {
    /// Its mean density, kg/m³, with any air inside counted: 500 floats half under in fresh water. This gives a
    /// `RigidBody` its mass, in place of its colliders, unless it has a `Mass`.
    pub density: f32,
    /// Multiplies drag, damping and slamming.
    pub drag: f32,
    /// A force of the game's own, such as a propeller's, in newtons along the world's axes. It acts until it is changed.
    pub force: Vec3,
    /// A torque of the game's own, N·m. It too acts until it is changed.
    pub torque: Vec3,
}

impl Default for Floating {
    fn default() -> Self {
        Self::with_density(500.0)
    }
}

impl Floating {
    /// Of this mean density, kg/m³.
    pub fn with_density(density: f32) -> Self {
        Self { density, drag: 1.0, force: Vec3::ZERO, torque: Vec3::ZERO }
    }

    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("density", self.density, 0.1..=1e5)?;
        OutOfRange::check("drag", self.drag, 0.0..=100.0)?;
        OutOfRange::check("force and torque", self.force.length() + self.torque.length(), 0.0..=1e15)
    }

    /// The entity as a rigid body. `None` until its shape has loaded, and while a value is out of range.
    pub(super) fn rigid_body(
        &self,
        entity: Entity,
        built: &BuiltShape,
        held: &mut FloatingMotion,
        motion: Motion,
    ) -> Option<Body> {
        let warn =
            |error: &OutOfRange| warn_about(entity, error.field, format_args!("it does not float, since {error}"));
        self.validate().inspect_err(warn).ok()?;
        let shape = built.shape.clone()?;
        let mass = held.mass_of(&shape, self.density);
        Some(Body { shape, mass, motion, gravity: GRAVITY as f32, drag: self.drag, dry_places: Vec::new() })
    }
}

/// Lets the mass be worked out in the background, along with the shape.
pub(super) fn note_density(event: On<Insert, Floating>, mut things: Query<(&Floating, &mut BuiltShape)>) {
    if let Ok((floating, mut built)) = things.get_mut(event.entity) {
        built.density = Some(floating.density);
    }
}

pub(super) fn warn_of_missing_meshes(
    mut things: Query<(Entity, &mut BuiltShape), With<Floating>>,
    time: Res<Time<Virtual>>,
) {
    for (entity, mut built) in &mut things {
        if built.gives_up_on_meshes(time.elapsed()) {
            warn_about(
                entity,
                "meshes",
                "it stands still, since it has no mesh to float by: give it one, or a WaterShape",
            );
        }
    }
}
