//! The boat that the player drives.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::save::{LoadSystems, Saved};
use super::shipyard::Shipyard;

/// The boat's starting position, just outside the bay.
pub const START: Vec3 = vec3(12.0, 0.1, 128.0);
/// The hull's mean density, kg/m³. When empty, it floats with about 30% of its volume under water.
pub const DENSITY: f32 = 300.0;
/// Force at full throttle, N.
const THRUST: f32 = 7000.0;
/// How far the propeller turns to steer, rad.
const HELM: f32 = 0.75;
/// Distance from the hull's centre to the propeller, m.
const STERN: f32 = 2.8;

/// The player's boat. A save holds only this marker, its transform and its velocity.
#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct Boat;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shipyard>()
        .add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn((Boat, Saved, Transform::from_translation(START)))
        })
        .add_systems(Update, fit_out.after(LoadSystems))
        .add_systems(FixedUpdate, drive.before(FloatingSystems));
}

/// Builds each boat that is new or has just been loaded.
fn fit_out(mut commands: Commands, boats: Query<Entity, Added<Boat>>, yard: Res<Shipyard>) {
    for boat in &boats {
        commands.entity(boat).insert((
            (RigidBody::Dynamic, yard.collider.clone(), TransformInterpolation),
            (Floating::with_density(DENSITY), WaterShape::Mesh(yard.hull.clone())),
            DryVolume::Mesh(yard.hull.clone()),
            (Visibility::default(), Children::spawn(SpawnIter(yard.parts.clone().into_iter()))),
        ));
    }
}

/// The propeller pushes at the stern, and turns to steer. Out of the water it does nothing.
fn drive(boat: Single<(&mut Floating, &FloatingMotion, &Rotation), With<Boat>>, keys: Res<ButtonInput<KeyCode>>) {
    let held = |codes: [KeyCode; 2]| f32::from(keys.any_pressed(codes));
    let helm = held([KeyCode::KeyD, KeyCode::ArrowRight]) - held([KeyCode::KeyA, KeyCode::ArrowLeft]);
    let throttle = held([KeyCode::KeyW, KeyCode::ArrowUp]) - 0.5 * held([KeyCode::KeyS, KeyCode::ArrowDown]);

    let (mut floating, motion, rotation) = boat.into_inner();
    let ahead = rotation.0 * Vec3::NEG_Z;
    let thrust = if motion.submerged() > 0.0 { THRUST * throttle } else { 0.0 };
    floating.force = Quat::from_rotation_y(HELM * helm) * ahead * thrust;
    floating.torque = (-ahead * STERN).cross(floating.force);
}
