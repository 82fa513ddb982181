//! Loose crates in the hold. The boat's `DryVolume` keeps them dry, and they float if they fall overboard.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_limpid::prelude::*;

use super::boat::START;
use super::save::{LoadSystems, Saved};
use super::sheet::{Part, block, part};
use super::shipyard::{HOLD_FLOOR, HOLD_SIZE};

/// Edge length of a crate, m.
pub const SIDE: f32 = 0.6;
/// Density of a crate, kg/m³.
const DENSITY: f32 = 400.0;

/// A crate.
#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(Transform)]
pub struct Cargo;

#[derive(Resource)]
struct CrateParts([Part; 2]);

impl FromWorld for CrateParts {
    fn from_world(world: &mut World) -> Self {
        const BATTEN: f32 = 0.07;
        let battens = Vec3::AXES.into_iter().flat_map(|along| {
            let size = Vec3::splat(BATTEN) + along * (SIDE - BATTEN);
            let corner = |(a, b): (f32, f32)| (along.yzx() * a + along.zxy() * b) * (SIDE - BATTEN) / 2.0;
            [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|signs| block(size, corner(signs)))
        });
        Self([
            part(world, [block(Vec3::splat(SIDE - 0.03), Vec3::ZERO)], Color::srgb(0.78, 0.62, 0.38), 0.8),
            part(world, battens, Color::srgb(0.58, 0.42, 0.23), 0.8),
        ])
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<CrateParts>().add_systems(Startup, stow).add_systems(Update, build.after(LoadSystems));
}

/// Whether a crate at `place` is in the boat's hold.
pub fn is_aboard(place: Vec3, boat: &Transform) -> bool {
    let from_floor = boat.compute_affine().inverse().transform_point3(place) - HOLD_FLOOR;
    (from_floor - Vec3::Y * HOLD_SIZE.y / 2.0).abs().cmplt(HOLD_SIZE / 2.0).all()
}

fn stow(mut commands: Commands) {
    for (x, z, turn) in [(-0.42, -0.8, 0.1), (0.42, -0.7, -0.15), (-0.42, 0.15, -0.05), (0.42, 0.25, 0.2)] {
        let place = START + HOLD_FLOOR + vec3(x, SIDE / 2.0, z);
        commands.spawn((Cargo, Saved, Transform::from_translation(place).with_rotation(Quat::from_rotation_y(turn))));
    }
}

/// Builds each crate that is new or has just been loaded.
fn build(mut commands: Commands, crates: Query<Entity, Added<Cargo>>, parts: Res<CrateParts>) {
    for entity in &crates {
        commands.entity(entity).insert((
            (RigidBody::Dynamic, Collider::cuboid(SIDE, SIDE, SIDE), TransformInterpolation),
            (Floating::with_density(DENSITY), WaterShape::Cuboid(Vec3::splat(SIDE))),
            (Visibility::default(), Children::spawn(SpawnIter(parts.0.clone().into_iter()))),
        ));
    }
}
