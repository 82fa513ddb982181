//! Things that float or sink. The forces are `limpid_core`'s; they are applied in `FixedUpdate`, by a physics engine
//! or else by the core's own integrator.

#[cfg(feature = "avian3d")]
mod avian;
#[cfg(test)]
mod tests;
mod unaided;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use limpid_core::floating::{Body, FRESH_WATER, Motion};
use limpid_core::{Moment, OutOfRange};

pub use self::unaided::FloatingMotion;
use crate::touch::{BuiltShape, build_shapes};
use crate::warning::warn_about;
use crate::water::WaterState;
use crate::{Disturber, WaterClock, WaterSpace};

/// Makes an entity float or sink, by its [`WaterShape`](crate::WaterShape). The entity must have no parent.
///
/// With the `avian3d` feature, a `RigidBody` is moved by Avian. Anything else is moved by Limpid, which knows of
/// gravity, the water and the [`Ground`](crate::Ground), and lets things pass through each other.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[require(Disturber, FloatingMotion)]
pub struct Floating {
    /// Its mean density, kg/m³, with any air inside counted: 500 floats half under. A `RigidBody` that has its own
    /// `Mass` keeps it.
    pub density: f32,
    /// That of the water, kg/m³: 1,000 if fresh, and about 1,025 at sea.
    pub water_density: f32,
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
    /// Of this mean density, kg/m³, in fresh water.
    pub fn with_density(density: f32) -> Self {
        Self { density, water_density: FRESH_WATER, drag: 1.0, force: Vec3::ZERO, torque: Vec3::ZERO }
    }

    /// Checks that every value is finite and within its range.
    pub(crate) fn validate(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("density", self.density, 0.1..=1e5)?;
        OutOfRange::check("water_density", self.water_density, 1.0..=1e5)?;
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
        Some(Body { shape, mass, motion, water_density: self.water_density, drag: self.drag })
    }
}

/// Where [`Floating`] things feel the water, in `FixedUpdate`. Set their forces before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FloatingSystems;

/// The water at the start of this fixed step.
#[derive(SystemParam)]
struct FixedWater<'w> {
    state: Res<'w, WaterState>,
    clock: Res<'w, WaterClock>,
    space: Res<'w, WaterSpace>,
    fixed: Res<'w, Time<Fixed>>,
    game: Res<'w, Time<Virtual>>,
}

impl FixedWater<'_> {
    fn moment(&self) -> Option<std::sync::Arc<Moment>> {
        let behind = (self.game.elapsed() + self.fixed.delta()).saturating_sub(self.fixed.elapsed());
        self.state.at(self.clock.now() - behind.as_secs_f64() * self.clock.speed)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (build_shapes, unaided::step).chain().in_set(FloatingSystems))
        .add_systems(RunFixedMainLoop, unaided::show.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    #[cfg(feature = "avian3d")]
    app.add_systems(FixedUpdate, avian::apply.after(build_shapes).in_set(FloatingSystems));
}
