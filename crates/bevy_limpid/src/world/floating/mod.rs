//! Things that float or sink. The forces are `limpid_core`'s; they are applied in each step of a physics engine,
//! or else in `FixedUpdate` by the core's own integrator.

#[cfg(feature = "avian3d")]
mod avian;
mod carrying;
#[cfg(test)]
mod tests;
mod unaided;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use limpid_core::floating::{Body, Motion};
use limpid_core::shared::GRAVITY;
use limpid_core::{Moment, OutOfRange};

pub use self::unaided::FloatingMotion;
use crate::world::touch::{BuiltShape, build_shapes};
use crate::world::warning::warn_about;
use crate::world::water::{WaterState, dry};
use crate::{Disturber, WaterClock, WaterSpace};

/// Makes an entity float or sink, by its [`WaterShape`](crate::WaterShape). The entity must have no parent.
///
/// With the `avian3d` feature, a `RigidBody` is moved by Avian, under its `Gravity` and `GravityScale`. Anything else
/// is moved by Limpid, which knows of Earth's gravity, the water, the [`Ground`](crate::Ground) and the floors of
/// [`DryVolume`](crate::DryVolume)s, and lets things pass through each other.
///
/// It stays where it is until its meshes have loaded and their hull has been worked out, which takes a few frames.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Disturber, FloatingMotion)]
pub struct Floating {
    /// Its mean density, kg/m³, with any air inside counted: 500 floats half under in fresh water. This gives a
    /// `RigidBody` its mass, in place of its colliders, unless it has a `Mass`.
    pub density: f32,
    /// Multiplies drag, damping and slamming.
    pub drag: f32,
    /// A force of the game's own, such as a propeller's, in newtons along the world's axes. It acts until it is changed.
    pub force: Vec3,
    /// Likewise a torque, N·m.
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

    /// `None` until its shape has loaded, and while a value is out of range.
    fn body(&self, entity: Entity, built: &BuiltShape, held: &mut FloatingMotion, motion: Motion) -> Option<Body> {
        let warn =
            |error: &OutOfRange| warn_about(entity, error.field, format_args!("it does not float, since {error}"));
        self.validate().inspect_err(warn).ok()?;
        let shape = built.shape.clone()?;
        let mass = held.mass_of(&shape, self.density);
        Some(Body { shape, mass, motion, gravity: GRAVITY as f32, drag: self.drag, dry_places: Vec::new() })
    }
}

/// Where [`Floating`] things feel the water, in `FixedUpdate`; a `RigidBody` feels it in Avian's next step. Set their
/// forces before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FloatingSystems;

/// How long before the frame's moment the present step of physics starts, in seconds of the game's time.
#[derive(Resource, Default)]
struct StepLag(f64);

fn enter_fixed_step(mut lag: ResMut<StepLag>, fixed: Res<Time<Fixed>>, game: Res<Time<Virtual>>) {
    lag.0 = (game.elapsed() + fixed.delta()).saturating_sub(fixed.elapsed()).as_secs_f64();
}

/// Physics that runs outside the fixed steps takes one step to a frame.
fn leave_fixed_steps(mut lag: ResMut<StepLag>, game: Res<Time<Virtual>>) {
    lag.0 = game.delta_secs_f64();
}

/// The water at the start of this step of physics.
#[derive(SystemParam)]
struct StepWater<'w> {
    state: Res<'w, WaterState>,
    clock: Res<'w, WaterClock>,
    space: Res<'w, WaterSpace>,
    lag: Res<'w, StepLag>,
}

impl StepWater<'_> {
    /// Until the first charts are there, a boat on a lake would fall through it.
    fn is_known(&self) -> bool {
        self.state.has_surveyed || !self.state.is_surveying
    }

    fn moment(&self) -> Option<std::sync::Arc<Moment>> {
        self.state.at(self.clock.now() - self.lag.0 * self.clock.speed)
    }
}

pub(crate) fn plugin(app: &mut App) {
    let step = (dry::build_hulls, build_shapes, unaided::rewind, unaided::step).chain().in_set(FloatingSystems);
    let after_steps = (unaided::show, leave_fixed_steps).in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<StepLag>()
        .add_systems(FixedFirst, enter_fixed_step)
        .add_systems(FixedUpdate, step)
        .add_systems(RunFixedMainLoop, after_steps);
    #[cfg(feature = "avian3d")]
    app.add_plugins(avian::plugin);
}
